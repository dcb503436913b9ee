// The canvas demo's palette: ramps from dark to light, and then the ranges that cycle.

#ifndef CANVAS_COLORS_H
#define CANVAS_COLORS_H

#include "../demo.h"

#define CYCLE_LENGTH 8

// The first index of each ramp. Index 0 is the key of every picture.
enum {
    CLEAR = 0,
    INK = 1,
    STONE = 16,
    DUSK = 48,
    HILLS = 80,
    RED = 96,
    GOLD = 112,
    GREEN = 128,
    BLUE = 144,
    FLESH = 160,
    PEARL = 176,
    VIOLET = 192,
    ICE = 208,
    FIRST_CYCLING = 224,
    LAKE = FIRST_CYCLING,
    WATERFALL = LAKE + CYCLE_LENGTH,
    FIRE = WATERFALL + CYCLE_LENGTH,
    STARS = FIRE + CYCLE_LENGTH
};

// Sets a whole palette to the colours of one frame.
void colors_set(rst_renderer *renderer, rst_palette palette, uint32_t frame, demo_error *error);

// Rounds `sixteenths` of a step to a whole one by ordered dither, and keeps it below `steps`.
uint8_t dither(int x, int y, int sixteenths, int steps);

#endif
