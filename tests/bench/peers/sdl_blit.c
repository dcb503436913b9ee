// SDL's surface blits, on a 32-bit or an 8-bit target.
#include "peers.h"

// How a sprite with transparency is stored. Alpha is straight: SDL 3.4 has neither runs nor SIMD
// for premultiplied blits.
typedef enum Storage { ALPHA, ALPHA_RLE, KEY, KEY_RLE } Storage;

// Indices have no alpha, and SDL cannot scale runs.
enum { INDICES = 1, SCALING = 2 };

typedef struct Setup {
    const char *name;
    // By Coverage. Opaque sprites are always plain copies.
    Storage storage[OPAQUE];
    // What it can draw besides 32-bit copies.
    int suits;
} Setup;

static const Setup SETUPS[] = {
    {"RLE, colour keys", {KEY_RLE, KEY_RLE, ALPHA_RLE}, INDICES},
    {"colour keys", {KEY, ALPHA, ALPHA}, INDICES | SCALING},
    {"RLE, alpha", {ALPHA_RLE, ALPHA_RLE, ALPHA_RLE}, 0},
    {"RLE colour keys, plain alpha", {KEY_RLE, ALPHA, ALPHA}, 0},
    {"alpha", {ALPHA, ALPHA, ALPHA}, SCALING},
};

typedef struct Blitter {
    Player player;
    const Script *script;
    SDL_Palette *palette;
    SDL_Surface **sprites;
    // The same surface, unless the script has a magnification.
    SDL_Surface *target, *output;
} Blitter;

static SDL_Surface *load_sprite(const Sprite *sprite, const Setup *setup, SDL_Palette *palette) {
    bool opaque = sprite->coverage == OPAQUE;
    Storage storage = opaque ? ALPHA : setup->storage[sprite->coverage];
    bool keyed = storage == KEY || storage == KEY_RLE;
    SDL_PixelFormat format = opaque || keyed ? SDL_PIXELFORMAT_XRGB8888 : SDL_PIXELFORMAT_ARGB8888;
    void *pixels = sprite->indices ? (void *)sprite->indices : straight_pixels(sprite);
    if (sprite->indices) format = SDL_PIXELFORMAT_INDEX8;
    if (keyed && !sprite->indices) {
        // The key is black, so black that is present moves up one level of blue.
        uint32_t *colors = pixels;
        for (int i = 0; i < sprite->width * sprite->height; i++)
            if (colors[i]) colors[i] = SDL_max(colors[i] & 0xFFFFFF, 1);
    }
    SDL_Surface *surface = create_surface(sprite->width, sprite->height, format, pixels, palette);

    bool copied = opaque || (keyed && sprite->coverage == KEYED);
    check_sdl(SDL_SetSurfaceBlendMode(surface, copied ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND));
    if (opaque) return surface;
    if (keyed) {
        check_sdl(SDL_SetSurfaceColorKey(surface, true, sprite->key));
        check_sdl(SDL_SetSurfaceAlphaMod(surface, sprite->alpha));
    }
    bool has_runs = (storage == KEY_RLE || storage == ALPHA_RLE) && !sprite->edited_size.x;
    check_sdl(SDL_SetSurfaceRLE(surface, has_runs));
    return surface;
}

static void draw(Player *self, int frame) {
    Blitter *blitter = (Blitter *)self;
    const Script *script = blitter->script;
    const Shot *shot = &script->shots[frame];
    if (script->needs_clear)
        SDL_FillSurfaceRect(blitter->target, NULL, script->indexed ? 0 : script->background);
    for (int i = 0; i < shot->count; i++) {
        const Placement *at = &shot->placements[i];
        SDL_Surface *sprite = blitter->sprites[at->sprite];
        if (at->warp) {
            SDL_Rect box = sdl_rect(at->warp->box);
            SDL_BlitSurfaceScaled(sprite, NULL, blitter->target, &box,
                                  scale_mode(at->warp->linear));
        } else {
            SDL_Rect to = sdl_rect(at->to), from = {at->from.x, at->from.y, to.w, to.h};
            SDL_BlitSurfaceUnchecked(sprite, &from, blitter->target, &to);
        }
    }
    if (blitter->output != blitter->target)
        SDL_StretchSurface(blitter->target, NULL, blitter->output, NULL, SDL_SCALEMODE_NEAREST);
}

static void read_output(Player *self, uint32_t *pixels) {
    read_surface(((Blitter *)self)->output, pixels);
}

static void destroy(Player *self) {
    Blitter *blitter = (Blitter *)self;
    for (int i = 0; i < blitter->script->sprite_count; i++) SDL_DestroySurface(blitter->sprites[i]);
    if (blitter->output != blitter->target) SDL_DestroySurface(blitter->output);
    SDL_DestroySurface(blitter->target);
    SDL_DestroyPalette(blitter->palette);
}

static void enter(Race *race, const Script *script, const Setup *setup) {
    Blitter *blitter = allocate(1, sizeof *blitter);
    const char *name = script->magnification > 1 ? "SDL3 blits, then scaling" : "SDL3 blits";
    blitter->player = (Player){name, setup->name, draw, read_output, destroy};
    blitter->script = script;
    // One palette for all, so that SDL copies indices as they are.
    SDL_Palette *palette = blitter->palette = create_sdl_palette(script->palette);
    SDL_PixelFormat format = script->indexed ? SDL_PIXELFORMAT_INDEX8 : SDL_PIXELFORMAT_XRGB8888;
    blitter->output = create_surface(race->test->width, race->test->height, format, NULL, palette);
    blitter->target = blitter->output;
    if (script->magnification > 1)
        blitter->target = create_surface(script->width, script->height, format, NULL, palette);
    blitter->sprites = allocate(script->sprite_count, sizeof *blitter->sprites);
    for (int i = 0; i < script->sprite_count; i++)
        blitter->sprites[i] = load_sprite(&script->sprites[i], setup, palette);
    race_enter_peer(race, &blitter->player);
}

void enter_sdl_blits(Race *race, const Script *script) {
    for (const Setup *setup = SETUPS; setup < SETUPS + LENGTH_OF(SETUPS); setup++)
        if ((!script->indexed || setup->suits & INDICES) &&
            (!script->has_warps || setup->suits & SCALING))
            enter(race, script, setup);
}
