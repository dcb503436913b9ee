// Prepares a peer's sprite by drawing one quad on an empty image, so that every way of colouring a
// quad is covered without a second copy of its arithmetic.
#include "script.h"

#include <SDL3/SDL.h>
#include <string.h>

// Gives the pixels or indices of a quad that is drawn over transparency, or over `index`.
static void *draw_alone(Stage *model, const rst_quad *quad, const rst_view *view, uint8_t index) {
    rst_renderer *renderer = model->renderer;
    int width = view->viewport.width, height = view->viewport.height;
    rst_canvas_desc desc = {.struct_size = sizeof desc, .palette = model->palette};
    desc.target = create_target(renderer, width, height, model->test->indexed);
    rst_canvas canvas;
    check(rst_canvas_create(renderer, &desc, &canvas));
    check(rst_canvas_set_view(renderer, canvas, view));
    check(rst_canvas_clear(renderer, canvas, (rst_color){0}, index));
    check(rst_canvas_draw_quads(renderer, canvas, quad, 1, sizeof *quad));

    size_t size = (size_t)width * height * (model->test->indexed ? 1 : 4);
    void *pixels = allocate(size, 1);
    check(rst_image_read(renderer, desc.target, NULL, pixels, size));
    check(rst_canvas_destroy(renderer, canvas));
    check(rst_image_destroy(renderer, desc.target));
    return pixels;
}

// A pixel is present if it comes out the same over two backgrounds.
static void bake_indexed(Sprite *sprite, Stage *model, const rst_quad *quad, const rst_view *view) {
    int count = sprite->width * sprite->height;
    uint8_t *indices = draw_alone(model, quad, view, 0), *again = draw_alone(model, quad, view, 1);
    uint32_t palette[256];
    read_palette(model, palette);
    sprite->indices = indices;
    sprite->pixels = allocate(count, sizeof *sprite->pixels);
    uint8_t used[256] = {0};
    for (int i = 0; i < count; i++) {
        if (indices[i] != again[i]) continue;
        used[indices[i]] = 1;
        sprite->pixels[i] = palette[indices[i]];
    }
    const uint8_t *unused = memchr(used, 0, sizeof used);
    if (!unused) die("%s: a sprite leaves no index for a colour key", model->test->name);
    sprite->key = (uint8_t)(unused - used);
    for (int i = 0; i < count; i++)
        if (!sprite->pixels[i]) indices[i] = sprite->key;
}

static void trim(Sprite *sprite) {
    int left = sprite->width, top = sprite->height, right = 0, bottom = 0;
    for (int y = 0; y < sprite->height; y++) {
        for (int x = 0; x < sprite->width; x++) {
            if (!sprite->pixels[y * sprite->width + x]) continue;
            left = SDL_min(left, x), right = SDL_max(right, x + 1);
            top = SDL_min(top, y), bottom = y + 1;
        }
    }
    int width = SDL_max(right - left, 0), height = SDL_max(bottom - top, 0);
    for (int y = 0; y < height; y++) {
        int from = (top + y) * sprite->width + left;
        memmove(sprite->pixels + y * width, sprite->pixels + from, width * sizeof(uint32_t));
        if (sprite->indices) memmove(sprite->indices + y * width, sprite->indices + from, width);
    }
    sprite->trim = (rst_point){left, top};
    sprite->width = width;
    sprite->height = height;
}

static void classify(Sprite *sprite) {
    bool has_holes = false, varies = false;
    for (int i = 0; i < sprite->width * sprite->height; i++) {
        uint8_t alpha = (uint8_t)(sprite->pixels[i] >> 24);
        has_holes |= alpha == 0;
        if (!sprite->alpha) sprite->alpha = alpha;
        varies |= alpha != 0 && alpha != sprite->alpha;
    }
    if (varies)
        sprite->coverage = SOFT;
    else if (sprite->alpha < 255)
        sprite->coverage = EVENLY_TRANSLUCENT;
    else
        sprite->coverage = has_holes ? KEYED : OPAQUE;
}

static uint32_t find_ink(Stage *model, const rst_quad *quad) {
    if (!quad->image.id || quad->flags & RST_QUAD_COLOR_FROM_INDEX) return 0;
    rst_image_desc desc = {.struct_size = sizeof desc};
    check(rst_image_get_desc(model->renderer, quad->image, &desc));
    return desc.format == RST_FORMAT_ALPHA8 ? pack_color(quad->color) | 0xFF000000 : 0;
}

Sprite sprite_bake(Stage *model, const rst_quad *quad, const rst_view *view, bool trimmed) {
    Sprite sprite = {.width = view->viewport.width, .height = view->viewport.height};
    sprite.ink = find_ink(model, quad);
    sprite.is_fill = !quad->image.id && !quad->mask.id;
    if (model->test->indexed)
        bake_indexed(&sprite, model, quad, view);
    else
        sprite.pixels = draw_alone(model, quad, view, 0);
    if (trimmed) trim(&sprite);
    classify(&sprite);
    return sprite;
}
