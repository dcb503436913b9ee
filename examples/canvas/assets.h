// What the canvas demo makes once: its images, palette, tables and canvases.

#ifndef CANVAS_ASSETS_H
#define CANVAS_ASSETS_H

#include "pictures.h"

enum { LIGHT_LEVELS = 24, PANEL_WIDTH = 272, PANEL_HEIGHT = 27 };

typedef enum image_name {
    IMAGE_SCREEN,
    IMAGE_PANEL,
    IMAGE_LANDSCAPE,
    IMAGE_HALL,
    IMAGE_GLASS,
    IMAGE_FLAME,
    IMAGE_WIZARD,
    IMAGE_GHOST,
    // Its indices are rows of the light table.
    IMAGE_LIGHT_MAP,
    // Each index once, in order.
    IMAGE_SWATCHES,
    IMAGES
} image_name;

typedef struct assets {
    rst_renderer *renderer;
    rst_image images[IMAGES];
    rst_palette palette;
    // Row 0 is full light, and each row after it is darker.
    rst_table light;
    // Three blend tables, for a quarter, a half and three quarters.
    rst_table translucency;
    // On IMAGE_SCREEN, which is indexed, and on IMAGE_PANEL, which is RGBA.
    rst_canvas screen, panel;
} assets;

// Fills an all-zero `assets`.
void assets_create(assets *assets, rst_renderer *renderer, demo_error *error);

void assets_destroy(assets *assets);

#endif
