// The X server's screen, as a player would see it. Weston runs in a window on it.

#ifndef WINDOW_DISPLAY_H
#define WINDOW_DISPLAY_H

#include <rastrum.h>
#include <stdbool.h>

bool display_open(void);
// Takes a screenshot, and finds where it has exactly this picture of 0xRRGGBB pixels. Their top
// bytes are ignored.
bool display_find(const uint32_t *pixels, int width, int height, rst_point *at);
// The colour of one pixel, in the last screenshot.
uint32_t display_color(int x, int y);
void display_point_at(int x, int y);
// Moves the pointer to one bottom corner and the other by turns, as Weston draws it in the picture.
void display_park_pointer(void);

#endif
