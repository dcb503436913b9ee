#include "art.h"

#include <string.h>

void art_create(art *art, rst_renderer *renderer, demo_error *error) {
    rst_color colors[256];
    palette_fill(colors);
    art->renderer = renderer;
    demo_check(error, rst_palette_create(renderer, colors, 256, &art->palette));
    demo_check(error, rst_table_create(renderer, MAX_REMAPS, NULL, 0, &art->remaps));
    sketch_clear(&art->sketch);
}

void art_destroy(art *art) {
    for (uint32_t i = 0; i < art->sprite_count; i++)
        rst_image_destroy(art->renderer, art->sprites[i]);
    rst_table_destroy(art->renderer, art->remaps);
    rst_palette_destroy(art->renderer, art->palette);
}

rst_quad art_take_sprite(art *art, demo_error *error) {
    rst_rect bounds = art->sketch.bounds;
    rst_quad quad = {.x = bounds.x, .y = bounds.y, .width = bounds.width, .height = bounds.height};
    rst_image_desc desc = {
        .struct_size = sizeof desc,
        .flags = RST_IMAGE_KEY,
        .width = bounds.width,
        .height = bounds.height,
        .format = RST_FORMAT_INDEX8,
        .pitch = SKETCH_SIDE,
        .key_index = TRANSPARENT,
    };
    const uint8_t *pixels = sketch_pixel(&art->sketch, bounds.x, bounds.y);
    size_t size = (size_t)bounds.height * SKETCH_SIDE;
    if (art->sprite_count == MAX_SPRITES)
        demo_fail(error, "the art has more than %d sprites", MAX_SPRITES);
    else if (demo_check(error, rst_image_create(art->renderer, &desc, pixels, size, &quad.image)))
        art->sprites[art->sprite_count++] = quad.image;
    sketch_clear(&art->sketch);
    return quad;
}

rst_quad art_take_model(art *art, const solid *model, facing facing, demo_error *error) {
    sketch_model(&art->sketch, model, facing);
    sketch_outline(&art->sketch);
    return art_take_sprite(art, error);
}

rst_quad art_spell_sprite(art *art, const char *rows, size_t pitch, rst_point size,
                          const char *letters, const uint8_t *colors, demo_error *error) {
    for (int y = 0; y < size.y; y++, rows += pitch) {
        for (int x = 0; x < size.x; x++) {
            const char *letter = strchr(letters, rows[x]);
            if (letter) sketch_dot(&art->sketch, x, y, colors[letter - letters]);
        }
    }
    sketch_outline(&art->sketch);
    return art_take_sprite(art, error);
}

uint16_t art_add_remap(art *art, const uint8_t *from, const uint8_t *to, size_t count,
                       demo_error *error) {
    uint8_t remap[256];
    for (int index = 0; index < 256; index++) remap[index] = (uint8_t)index;
    for (size_t i = 0; i < count; i++) remap_ramp(remap, from[i], to[i]);
    demo_check(error, rst_table_update(art->renderer, art->remaps, art->remap_count, remap, 256));
    return (uint16_t)art->remap_count++;
}

void art_add_element(art *art, drawing *drawing, rst_element element, demo_error *error) {
    if (art->element_count == MAX_ELEMENTS) {
        demo_fail(error, "the art has more than %d elements", MAX_ELEMENTS);
        return;
    }
    if (drawing->count++ == 0) drawing->first = art->element_count;
    art->elements[art->element_count++] = element;
}
