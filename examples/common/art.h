// All that a demo is drawn with: the palette, the remaps, the sprites and the elements that
// entities are made of.

#ifndef COMMON_ART_H
#define COMMON_ART_H

#include "sketch.h"

#define MAX_SPRITES 1024
#define MAX_ELEMENTS 4096
#define MAX_REMAPS 32
#define SHADOW_TRANSPARENCY 191

typedef struct art {
    rst_renderer *renderer;
    rst_palette palette;
    rst_table remaps;
    rst_image sprites[MAX_SPRITES];
    rst_element elements[MAX_ELEMENTS];
    uint32_t remap_count, sprite_count, element_count;
    sketch sketch;
} art;

// A run of `art.elements`: one frame of one entity.
typedef struct drawing {
    uint32_t first, count;
} drawing;

// Starts an all-zero `art` off with its palette and an empty sketch.
void art_create(art *art, rst_renderer *renderer, demo_error *error);

void art_destroy(art *art);

// Makes a sprite of the sketch, trimmed, and clears the sketch. The quad is placed from the centre
// of the tile.
rst_quad art_take_sprite(art *art, demo_error *error);

// Makes an outlined sprite of a model.
rst_quad art_take_model(art *art, const solid *model, facing facing, demo_error *error);

// Makes an outlined sprite of rows of letters, `pitch` bytes apart. Each of `letters` has
// the colour at its place in `colors`, and any other is transparent. The quad is placed from the
// first letter.
rst_quad art_spell_sprite(art *art, const char *rows, size_t pitch, rst_point size,
                          const char *letters, const uint8_t *colors, demo_error *error);

// Adds a remap that turns the ramp of each of `from` into that of `to`, and gives its row.
uint16_t art_add_remap(art *art, const uint8_t *from, const uint8_t *to, size_t count,
                       demo_error *error);

// Adds an element to a drawing, which is empty or the last one added to.
void art_add_element(art *art, drawing *drawing, rst_element element, demo_error *error);

#endif
