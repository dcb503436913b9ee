// A small integer ray caster that turns solids into 8-bit isometric sprites.
//
// A tile is 32 units square with the origin at its centre. x runs east, y south and z up, and a
// point is seen at pixel (x - y, (x + y) / 2 - z).

#ifndef COMMON_SKETCH_H
#define COMMON_SKETCH_H

#include "../demo.h"
#include "palette.h"

#define TILE_UNITS 32
#define SKETCH_SIDE 256

typedef enum facing { SOUTH, EAST, NORTH, WEST } facing;

typedef enum shape { SHAPE_END, SHAPE_BOX, SHAPE_LID, SHAPE_DRUM, SHAPE_ROD, SHAPE_BUSH } shape;

// Models are lists of these that end in END, and are written facing south.
typedef struct solid {
    shape shape;
    int color, x0, x1, y0, y1, z0, z1, width;
} solid;

// clang-format off
#define BOX(color, x0, x1, y0, y1, z0, z1) {SHAPE_BOX, color, x0, x1, y0, y1, z0, z1, 0}
// A level rectangle with no sides.
#define LID(color, x0, x1, y0, y1, z) {SHAPE_LID, color, x0, x1, y0, y1, z, z, 0}
// An upright cylinder. Widths are in pixels.
#define DRUM(color, x, y, z0, z1, width) {SHAPE_DRUM, color, x, x, y, y, z0, z1, width}
#define ROD(color, x0, y0, z0, x1, y1, z1, width) {SHAPE_ROD, color, x0, x1, y0, y1, z0, z1, width}
#define BALL(color, x, y, z, width) ROD(color, x, y, z, x, y, z, width)
// A ragged ball of leaves.
#define BUSH(color, x, y, z, width) {SHAPE_BUSH, color, x, x, y, y, z, z, width}
#define END {SHAPE_END, 0, 0, 0, 0, 0, 0, 0, 0}
// clang-format on

typedef struct sketch {
    uint8_t pixels[SKETCH_SIDE][SKETCH_SIDE];
    // x + y + z in quarter units: greater is nearer.
    int16_t depths[SKETCH_SIDE][SKETCH_SIDE];
    // The tightest rectangle around what is drawn, in pixels from the origin.
    rst_rect bounds;
} sketch;

// Gives the colour at (x, y), each from 0 to 31, of a floor of some style.
typedef uint8_t floor_pattern(const void *style, int x, int y);

void sketch_clear(sketch *sketch);

// The address of a pixel, counted from the origin. Rows are SKETCH_SIDE bytes apart.
uint8_t *sketch_pixel(sketch *sketch, int x, int y);

// Sets one pixel, counted from the origin, in front of all that is there.
void sketch_dot(sketch *sketch, int x, int y, uint8_t color);

void sketch_solid(sketch *sketch, solid solid, facing facing);

void sketch_model(sketch *sketch, const solid *model, facing facing);

// Draws the shadow that a model casts on the floor, up to `limit` units east and south.
void sketch_model_shadow(sketch *sketch, const solid *model, facing facing, rst_point limit);

// Fills the tile's diamond, which meets its neighbours' with no gap and no overlap.
void sketch_floor(sketch *sketch, floor_pattern *pattern, const void *style);

// Surrounds what is drawn with a line in dark shades of its own colours.
void sketch_outline(sketch *sketch);

#endif
