// The two places, each a plan of letters that is turned into cells and the blocks that they need.

#ifndef ELEVATION_PLANS_H
#define ELEVATION_PLANS_H

#include "sheets.h"

enum { VILLAGE, LAKE, PLACES };
enum { PLAN_WIDTH = 24, PLAN_HEIGHT = 18, PLAN_CELLS = PLAN_WIDTH * PLAN_HEIGHT };
// A cell has ground, a rim, and at most four props.
enum { MOST_SUB_LAYERS = PLAN_CELLS * 6 * 4 };

// A place's layout and blockset, which both have the place's number.
typedef struct looks {
    rst_cell cells[PLAN_CELLS];
    rst_block blocks[PLAN_CELLS];
    rst_sub_layer sub_layers[MOST_SUB_LAYERS];
    uint32_t block_count, sub_layer_count;
} looks;

// Fills an all-zero `looks`.
void looks_build(looks *looks, uint32_t place, const sheet sheets[SHEETS]);

// The tile of a sheet that is one of a square's quarters, which are numbered row by row.
uint32_t tile_of(int square, int quarter);

#endif
