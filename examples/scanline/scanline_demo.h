// The scanline demo in separate steps, for a host that times them or reads the list. Other hosts
// need only `demo_scanline`.

#ifndef SCANLINE_DEMO_H
#define SCANLINE_DEMO_H

#include "cast.h"

// The camera is back at its start after this many frames.
#define SCANLINE_CAMERA_PERIOD 2400

typedef struct scanline_demo {
    rst_renderer *renderer;
    // RGBA, of the output's size.
    rst_image target;
    rst_canvas canvas;
    rst_scanline world;
    // The quads of the last frame drawn. Their images are keyed and indexed, and their palette is
    // `art.art.palette`.
    rst_list list;
    // Both are set by scanline_demo_advance.
    rst_scanline_frame frame;
    rst_scanline_cast cast;
    // All-zero until a host sets them.
    demo_controls controls;
    // The world pixel in the middle of frame 0.
    rst_point home;
    // Whether any frame can show the map's edge. If not, the floors cover every pixel.
    bool needs_clear;
    hospital hospital;
    rst_entity *entities;
    cast_art art;
} scanline_demo;

scanline_demo *scanline_demo_create(const demo_desc *desc, demo_error *error);

// The game's part of a frame: moves the camera and writes the entities. It makes no Rastrum call.
void scanline_demo_advance(scanline_demo *demo, uint32_t frame);

// Rastrum's part: fills the list and draws it, over every pixel of the target.
bool scanline_demo_draw(scanline_demo *demo, demo_error *error);

void scanline_demo_destroy(scanline_demo *demo);

#endif
