// An endless overworld: a village and a lake, each connected to the other on all four sides. The
// scene asks for what the view needs, and this answers.

#ifndef ELEVATION_OVERWORLD_H
#define ELEVATION_OVERWORLD_H

#include "folk.h"
#include "plans.h"

// The people who live in one copy of a plan.
enum { FOLK_IN_PLAN = 6 };

typedef struct overworld {
    rst_elevation world;
    // How many times a map repeats its plan, across and down.
    rst_point repeats;
    looks looks[PLACES];
    sheet sheets[SHEETS];
    folk_art folk;
    art art;
} overworld;

// Fills an all-zero `overworld`.
void overworld_create(overworld *overworld, rst_renderer *renderer, rst_point repeats,
                      demo_error *error);

void overworld_destroy(overworld *overworld);

// Moves the view, and supplies all that it needs.
void overworld_move_view(overworld *overworld, const rst_elevation_frame *frame, demo_error *error);

// Writes the people of one copy of a map's plan, as they are in a frame.
void overworld_folk(const overworld *overworld, uint32_t map, rst_point copy, uint32_t frame,
                    rst_object objects[FOLK_IN_PLAN]);

#endif
