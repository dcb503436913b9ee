// The game that each host runs: draw on a cycling 320x200 backdrop with the mouse. B swaps the
// backend and V turns vsync on and off. A failure is printed, and ends the program.

#ifndef HOSTS_PAINT_H
#define HOSTS_PAINT_H

#include <rastrum.h>
#include <stdbool.h>

enum { PAINT_MOST_DABS = 4096 };

typedef struct paint_game {
    rst_renderer *renderer;
    // Indexed, and uploaded once.
    rst_image backdrop;
    rst_palette palette;
    // A target that keeps what is drawn on it, and all that it takes to draw it again.
    rst_image sheet;
    rst_canvas canvas;
    rst_point dabs[PAINT_MOST_DABS];
    int dab_count;
    bool has_vsync;
} paint_game;

void paint_check(rst_status status);

// Creates the renderer, and all that the game draws with.
void paint_open(paint_game *game);

// Takes a letter in lower case.
void paint_press(paint_game *game, int key);

// Paints at a pixel of the output.
void paint_dab(paint_game *game, const rst_output *output, rst_point pixel);

// Draws a frame and presents it.
void paint_present(paint_game *game, const rst_output *output);

#endif
