// What a demo of a scene draws on: an RGBA image, a canvas and a list.

#ifndef COMMON_SCREEN_H
#define COMMON_SCREEN_H

#include "controls.h"

typedef struct screen {
    rst_renderer *renderer;
    rst_image target;
    rst_canvas canvas;
    rst_list list;
    // All of the target.
    rst_rect area;
} screen;

// Fills an all-zero `screen`.
void screen_create(screen *screen, rst_renderer *renderer, rst_point size, rst_palette palette,
                   demo_error *error);

void screen_destroy(screen *screen);

// Clears the target and draws the list through a view, with the thing under the pointer lit up.
// Then it goes back to the target's own pixels.
void screen_draw_list(screen *screen, const rst_view *view, const demo_controls *controls,
                      rst_color background, demo_error *error);

// Writes a text with a drop shadow, at the target's own pixels.
void screen_write(screen *screen, rst_point at, int scale, rst_color color, const char *text,
                  demo_error *error);

// Writes a title and a line under it, on a see-through panel in the top-left corner.
void screen_caption(screen *screen, int scale, const char *title, const char *line,
                    demo_error *error);

#endif
