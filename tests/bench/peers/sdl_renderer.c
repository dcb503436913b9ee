// Sprites through SDL's render API: from one atlas on a GPU, where a change of texture ends a
// batch, and from a texture each in software, where an atlas is far slower. A race from
// scene to submit has a texture each on a GPU too, as ports do.
#include "peers.h"

#include <math.h>
#include <string.h>

enum { ATLAS_WIDTH = 4096 };

typedef struct Cell {
    SDL_Texture *texture;
    int x, y;
} Cell;

typedef struct Drawer {
    Player player;
    const Script *script;
    Span span;
    Screen screen;
    // One for each sprite.
    Cell *cells;
    SDL_Texture *atlas;
    // The picture before it is enlarged, if the script has a magnification.
    SDL_Texture *small;
} Drawer;

static SDL_Texture *load_texture(Screen *screen, int width, int height, const uint32_t *pixels,
                                 SDL_BlendMode blend) {
    SDL_PixelFormat format =
        blend == SDL_BLENDMODE_NONE ? SDL_PIXELFORMAT_XRGB8888 : SDL_PIXELFORMAT_ARGB8888;
    SDL_Texture *texture =
        screen_create_texture(screen, format, SDL_TEXTUREACCESS_STATIC, width, height);
    check_sdl(SDL_UpdateTexture(texture, NULL, pixels, width * 4));
    check_sdl(SDL_SetTextureBlendMode(texture, blend));
    return texture;
}

// The software renderer's blits are far faster with straight alpha.
static void load_separately(Drawer *drawer) {
    for (int i = 0; i < drawer->script->sprite_count; i++) {
        const Sprite *sprite = &drawer->script->sprites[i];
        drawer->cells[i].texture =
            load_texture(&drawer->screen, sprite->width, sprite->height, straight_pixels(sprite),
                         sprite->coverage == OPAQUE ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    }
}

// Packs shelves, with a transparent texel between sprites for bilinear sampling.
static void load_atlas(Drawer *drawer) {
    const Script *script = drawer->script;
    int x = 0, y = 0, height = 1;
    for (int i = 0; i < script->sprite_count; i++) {
        const Sprite *sprite = &script->sprites[i];
        if (sprite->width > ATLAS_WIDTH) die("a sprite is wider than the atlas");
        if (x + sprite->width > ATLAS_WIDTH) x = 0, y = height;
        drawer->cells[i] = (Cell){NULL, x, y};
        x += sprite->width + 1;
        height = SDL_max(height, y + sprite->height + 1);
    }
    uint32_t *pixels = allocate((size_t)ATLAS_WIDTH * height, sizeof *pixels);
    for (int i = 0; i < script->sprite_count; i++) {
        const Sprite *sprite = &script->sprites[i];
        uint32_t *corner = pixels + drawer->cells[i].y * ATLAS_WIDTH + drawer->cells[i].x;
        for (int row = 0; row < sprite->height; row++)
            memcpy(corner + row * ATLAS_WIDTH, sprite->pixels + row * sprite->width,
                   sprite->width * sizeof *pixels);
    }
    drawer->atlas = load_texture(&drawer->screen, ATLAS_WIDTH, height, pixels,
                                 SDL_BLENDMODE_BLEND_PREMULTIPLIED);
    for (int i = 0; i < script->sprite_count; i++) drawer->cells[i].texture = drawer->atlas;
}

static SDL_FRect float_rect(rst_rect rect) {
    return (SDL_FRect){(float)rect.x, (float)rect.y, (float)rect.width, (float)rect.height};
}

static void draw_warped(SDL_Renderer *renderer, Cell cell, const Sprite *sprite, const Warp *warp) {
    SDL_FRect from = float_rect((rst_rect){cell.x, cell.y, sprite->width, sprite->height});
    SDL_FRect to = float_rect(warp->box);
    SDL_SetTextureScaleMode(cell.texture, scale_mode(warp->linear));
    if (!warp->turned) {
        SDL_RenderTexture(renderer, cell.texture, &from, &to);
        return;
    }
    // SDL turns a rectangle about its centre: find where the warp puts the sprite's.
    double u = sprite->width / 2.0 - warp->u, v = sprite->height / 2.0 - warp->v;
    double determinant = warp->du_dx * warp->dv_dy - warp->du_dy * warp->dv_dx;
    to.w = (float)(sprite->width / sqrt(determinant));
    to.h = (float)(sprite->height / sqrt(determinant));
    to.x += (float)((u * warp->dv_dy - v * warp->du_dy) / determinant) - to.w / 2;
    to.y += (float)((v * warp->du_dx - u * warp->dv_dx) / determinant) - to.h / 2;
    double degrees = atan2(warp->du_dy, warp->du_dx) * 180 / SDL_PI_D;
    SDL_RenderTextureRotated(renderer, cell.texture, &from, &to, degrees, NULL, SDL_FLIP_NONE);
}

// Sends a GPU the changed part of each edited sprite, before anything is drawn from the atlas.
static void send_edits(Drawer *drawer) {
    for (int i = 0; drawer->atlas && i < drawer->script->sprite_count; i++) {
        const Sprite *sprite = &drawer->script->sprites[i];
        SDL_Rect part = {drawer->cells[i].x, drawer->cells[i].y, sprite->edited_size.x,
                         sprite->edited_size.y};
        if (part.w) SDL_UpdateTexture(drawer->atlas, &part, sprite->pixels, sprite->width * 4);
    }
}

static void draw(Player *self, int frame) {
    Drawer *drawer = (Drawer *)self;
    const Script *script = drawer->script;
    const Shot *shot = &script->shots[frame];
    SDL_Renderer *renderer = drawer->screen.renderer;
    double started_ms = thread_ms();
    send_edits(drawer);
    SDL_SetRenderTarget(renderer, drawer->small ? drawer->small : drawer->screen.texture);
    uint32_t background = script->background;
    SDL_SetRenderDrawColor(renderer, background >> 16 & 255, background >> 8 & 255,
                           background & 255, 255);
    if (script->needs_clear) SDL_RenderClear(renderer);
    for (int i = 0; i < shot->count; i++) {
        const Placement *at = &shot->placements[i];
        Cell cell = drawer->cells[at->sprite];
        if (at->warp) {
            draw_warped(renderer, cell, &script->sprites[at->sprite], at->warp);
            continue;
        }
        SDL_FRect to = float_rect(at->to);
        SDL_FRect from = {(float)(cell.x + at->from.x), (float)(cell.y + at->from.y), to.w, to.h};
        SDL_RenderTexture(renderer, cell.texture, &from, &to);
    }
    if (drawer->small) {
        SDL_SetRenderTarget(renderer, drawer->screen.texture);
        SDL_RenderTexture(renderer, drawer->small, NULL, NULL);
    }
    if (drawer->span != WHOLE_FRAME) {
        check_sdl(SDL_FlushRenderer(renderer));
        race_report_ms(thread_ms() - started_ms);
    }
    screen_finish(&drawer->screen);
}

static void read_screen(Player *self, uint32_t *pixels) {
    screen_read(&((Drawer *)self)->screen, pixels);
}

static void destroy(Player *self) {
    Drawer *drawer = (Drawer *)self;
    if (drawer->atlas) SDL_DestroyTexture(drawer->atlas);
    for (int i = 0; !drawer->atlas && i < drawer->script->sprite_count; i++)
        SDL_DestroyTexture(drawer->cells[i].texture);
    if (drawer->small) SDL_DestroyTexture(drawer->small);
    screen_close(&drawer->screen);
}

static void enter(Race *race, const Script *script, Device device, int number) {
    Drawer *drawer = allocate(1, sizeof *drawer);
    Screen *screen = &drawer->screen;
    if (!screen_open(screen, device, number, race->test->width, race->test->height)) return;
    drawer->span = race->test->span;
    bool has_atlas = device == GPU && drawer->span != SCENE_TO_SUBMIT;
    const char *setup = has_atlas ? "one atlas" : "a texture per sprite";
    drawer->player = (Player){screen->name, setup, draw, read_screen, destroy};
    drawer->script = script;
    drawer->cells = allocate(script->sprite_count, sizeof *drawer->cells);
    (has_atlas ? load_atlas : load_separately)(drawer);
    if (script->magnification > 1) {
        SDL_PixelFormat format = device == GPU ? screen->texture->format : screen->surface->format;
        drawer->small = screen_create_texture(screen, format, SDL_TEXTUREACCESS_TARGET,
                                              script->width, script->height);
        drawer->player.setup = "1:1, then scaling";
    }
    bool snaps = device == CPU && script->has_turns;
    race_enter(race, &drawer->player, snaps ? &SNAPPED_TURNS : race->test->tolerance);
}

void enter_sdl_renderers(Race *race, const Script *script, Device device) {
    for (int number = 0; number < screen_count(device); number++)
        enter(race, script, device, number);
}
