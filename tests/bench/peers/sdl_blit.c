// SDL's surface blits, on a 32-bit or an 8-bit target.
#include "peers.h"

// How a sprite with transparency is stored.
typedef enum Storage { PREMULTIPLIED, STRAIGHT, STRAIGHT_RLE, KEY, KEY_RLE } Storage;

typedef struct Setup {
    const char *name;
    // By Coverage. Opaque sprites are always plain copies.
    Storage storage[SOFT + 1];
} Setup;

#define SETUP(name, keyed, even, soft)                                                             \
    {                                                                                              \
        name, { [KEYED] = keyed, [EVENLY_TRANSLUCENT] = even, [SOFT] = soft }                      \
    }

static const Setup RLE_KEYS = SETUP("RLE, colour keys", KEY_RLE, KEY_RLE, STRAIGHT_RLE);
static const Setup RLE_ALPHA = SETUP("RLE, alpha", STRAIGHT_RLE, STRAIGHT_RLE, STRAIGHT_RLE);
static const Setup RLE_MIXED = SETUP("RLE colour keys, plain alpha", KEY_RLE, STRAIGHT, STRAIGHT);
static const Setup KEYS = SETUP("colour keys", KEY, STRAIGHT, STRAIGHT);
static const Setup ALPHA = SETUP("straight alpha", STRAIGHT, STRAIGHT, STRAIGHT);
static const Setup PREMULTIPLIED_ALPHA =
    SETUP("premultiplied alpha", PREMULTIPLIED, PREMULTIPLIED, PREMULTIPLIED);

typedef struct Blitter {
    Player player;
    const Script *script;
    SDL_Palette *palette;
    SDL_Surface **sprites;
    // The same surface, unless the script has a magnification.
    SDL_Surface *target, *output;
} Blitter;

static SDL_Surface *load_sprite(const Sprite *sprite, Storage storage, SDL_Palette *palette) {
    bool opaque = sprite->coverage == OPAQUE, keyed = storage == KEY || storage == KEY_RLE;
    SDL_PixelFormat format = opaque || keyed ? SDL_PIXELFORMAT_XRGB8888 : SDL_PIXELFORMAT_ARGB8888;
    void *pixels = storage == PREMULTIPLIED ? sprite->pixels : straight_pixels(sprite);
    if (sprite->indices) format = SDL_PIXELFORMAT_INDEX8, pixels = sprite->indices;
    if (keyed && !sprite->indices) {
        // The key is black, so black that is present moves up one level of blue.
        uint32_t *colors = pixels;
        for (int i = 0; i < sprite->width * sprite->height; i++)
            if (colors[i]) colors[i] = SDL_max(colors[i] & 0xFFFFFF, 1);
    }
    SDL_Surface *surface = create_surface(sprite->width, sprite->height, format, pixels, palette);

    SDL_BlendMode blend =
        storage == PREMULTIPLIED ? SDL_BLENDMODE_BLEND_PREMULTIPLIED : SDL_BLENDMODE_BLEND;
    if (opaque || (keyed && sprite->coverage == KEYED)) blend = SDL_BLENDMODE_NONE;
    check_sdl(SDL_SetSurfaceBlendMode(surface, blend));
    if (opaque) return surface;
    if (keyed) {
        check_sdl(SDL_SetSurfaceColorKey(surface, true, sprite->key));
        check_sdl(SDL_SetSurfaceAlphaMod(surface, sprite->alpha));
    }
    check_sdl(SDL_SetSurfaceRLE(surface, storage == KEY_RLE || storage == STRAIGHT_RLE));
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
    for (int i = 0; i < script->sprite_count; i++) {
        const Sprite *sprite = &script->sprites[i];
        blitter->sprites[i] = load_sprite(sprite, setup->storage[sprite->coverage], palette);
    }
    race_enter_peer(race, &blitter->player);
}

void enter_sdl_blits(Race *race, const Script *script) {
    // SDL cannot scale runs.
    if (!script->has_warps) {
        enter(race, script, &RLE_KEYS);
        enter(race, script, &KEYS);
    }
    if (script->indexed) return;
    if (!script->has_warps) {
        enter(race, script, &RLE_ALPHA);
        enter(race, script, &RLE_MIXED);
    }
    enter(race, script, &ALPHA);
    enter(race, script, &PREMULTIPLIED_ALPHA);
}
