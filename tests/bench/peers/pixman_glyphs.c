// pixman's glyph cache, which draws a run of one colour in one call.
#include "peers.h"

typedef struct Typesetter {
    Player player;
    const Script *script;
    pixman_glyph_cache_t *cache;
    // One solid colour for each sprite.
    pixman_image_t **inks;
    // One for each placement.
    pixman_glyph_t *glyphs[FRAME_COUNT];
    // For the first placement of each run of one colour, the run's length.
    int *run_lengths[FRAME_COUNT];
    SDL_Surface *surface;
    pixman_image_t *target;
} Typesetter;

static const void *insert_glyph(pixman_glyph_cache_t *cache, Sprite *sprite) {
    pixman_image_t *image =
        pixman_image_create_bits(PIXMAN_a8, sprite->width, sprite->height, 0, 0);
    uint8_t *alpha = (uint8_t *)pixman_image_get_data(image);
    for (int y = 0; y < sprite->height; y++, alpha += pixman_image_get_stride(image))
        for (int x = 0; x < sprite->width; x++)
            alpha[x] = (uint8_t)(sprite->pixels[y * sprite->width + x] >> 24);
    const void *glyph = pixman_glyph_cache_insert(cache, NULL, sprite, 0, 0, image);
    pixman_image_unref(image);
    return glyph;
}

static void typeset(Typesetter *setter, int frame) {
    const Shot *shot = &setter->script->shots[frame];
    Sprite *sprites = setter->script->sprites;
    setter->glyphs[frame] = allocate(shot->count, sizeof(pixman_glyph_t));
    setter->run_lengths[frame] = allocate(shot->count, sizeof(int));
    for (int i = 0, first = 0; i < shot->count; i++) {
        const Placement *at = &shot->placements[i];
        Sprite *sprite = &sprites[at->sprite];
        const void *glyph = pixman_glyph_cache_lookup(setter->cache, NULL, sprite);
        if (!glyph) glyph = insert_glyph(setter->cache, sprite);
        setter->glyphs[frame][i] =
            (pixman_glyph_t){at->to.x - at->from.x, at->to.y - at->from.y, glyph};
        if (sprite->ink != sprites[shot->placements[first].sprite].ink) first = i;
        setter->run_lengths[frame][first]++;
    }
}

static void draw(Player *self, int frame) {
    Typesetter *setter = (Typesetter *)self;
    const Shot *shot = &setter->script->shots[frame];
    clear_with_pixman(setter->surface, setter->script);
    for (int i = 0; i < shot->count; i += setter->run_lengths[frame][i])
        pixman_composite_glyphs_no_mask(PIXMAN_OP_OVER, setter->inks[shot->placements[i].sprite],
                                        setter->target, 0, 0, 0, 0, setter->cache,
                                        setter->run_lengths[frame][i], &setter->glyphs[frame][i]);
}

static void read_target(Player *self, uint32_t *pixels) {
    read_surface(((Typesetter *)self)->surface, pixels);
}

static void destroy(Player *self) {
    Typesetter *setter = (Typesetter *)self;
    for (int i = 0; i < setter->script->sprite_count; i++) pixman_image_unref(setter->inks[i]);
    pixman_glyph_cache_thaw(setter->cache);
    pixman_glyph_cache_destroy(setter->cache);
    pixman_image_unref(setter->target);
    SDL_DestroySurface(setter->surface);
}

void enter_pixman_glyphs(Race *race, const Script *script) {
    if (script->has_warps || script->magnification > 1) return;
    for (int i = 0; i < script->sprite_count; i++)
        if (!script->sprites[i].ink) return;

    Typesetter *setter = allocate(1, sizeof *setter);
    setter->player = (Player){"pixman", "glyph cache", draw, read_target, destroy};
    setter->script = script;
    setter->surface =
        create_surface(script->width, script->height, SDL_PIXELFORMAT_XRGB8888, NULL, NULL);
    setter->target = pixman_view(setter->surface);
    setter->inks = allocate(script->sprite_count, sizeof *setter->inks);
    for (int i = 0; i < script->sprite_count; i++) {
        uint32_t ink = script->sprites[i].ink;
        pixman_color_t color = {(ink >> 16 & 255) * 257, (ink >> 8 & 255) * 257, (ink & 255) * 257,
                                UINT16_MAX};
        setter->inks[i] = pixman_image_create_solid_fill(&color);
    }
    setter->cache = pixman_glyph_cache_create();
    pixman_glyph_cache_freeze(setter->cache);
    for (int frame = 0; frame < FRAME_COUNT; frame++) typeset(setter, frame);
    race_enter_peer(race, &setter->player);
}
