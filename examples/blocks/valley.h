// The valley: one plan, repeated over as many cells as the view needs, and all that moves in it.

#ifndef BLOCKS_VALLEY_H
#define BLOCKS_VALLEY_H

#include "../common/people_art.h"
#include "block_art.h"

enum { PLOT_SIDE = 24, VALLEY_LAYERS = 9, GROUND_LAYERS = 3 };

typedef struct valley {
    rst_blocks world;
    // Along each side.
    int plots;
    rst_block_kind kinds[KIND_COUNT];
    // Boats lie along y, and then along x.
    rst_quad boats[2], balloon;
    // The last cast's.
    rst_body *bodies;
    rst_quad *quads;
    people_art people;
    art art;
} valley;

// Fills an all-zero `valley` that is large enough for a view of this size, at any rotation.
void valley_create(valley *valley, rst_renderer *renderer, rst_point size, demo_error *error);

void valley_destroy(valley *valley);

// The view of a frame, centred near the castle of the middle plot.
rst_view valley_view(const valley *valley, rst_point size, uint32_t frame, uint32_t rotation,
                     demo_error *error);

// Moves everyone. The arrays hold until the next call.
rst_blocks_cast valley_cast(valley *valley, uint32_t frame, uint32_t rotation);

#endif
