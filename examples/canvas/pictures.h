// The canvas demo's art. Each picture is a function from a pixel to its index.

#ifndef CANVAS_PICTURES_H
#define CANVAS_PICTURES_H

#include "colors.h"

enum { SCREEN_WIDTH = 320, SCREEN_HEIGHT = 200, FLOOR_TOP = 146 };
// The wall repeats every bay, and has a window in the middle of each and a torch at each end.
enum { BAY = 96, FIRST_TORCH = 16, TORCH_TOP = 88, TORCHES = 4 };
enum { WINDOW_RADIUS = 32, WINDOW_SPRING = 58, WINDOW_SILL = 126 };
enum {
    FLAME_WIDTH = 11,
    FLAME_HEIGHT = 18,
    FIGURE_WIDTH = 20,
    WIZARD_HEIGHT = 26,
    GHOST_HEIGHT = 18
};

uint8_t landscape_pixel(int x, int y);

// The wall and the floor, with holes for the windows.
uint8_t hall_pixel(int x, int y);

// The stained glass in the arch of one window: 2 WINDOW_RADIUS by WINDOW_RADIUS.
uint8_t glass_pixel(int x, int y);

uint8_t flame_pixel(int x, int y);

// Two frames, side by side, facing right.
uint8_t wizard_pixel(int x, int y);

uint8_t ghost_pixel(int x, int y);

#endif
