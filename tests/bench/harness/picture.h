// Pictures, and how closely two must agree. A pixel is 0xAARRGGBB, premultiplied: the layout in
// which SDL and pixman are fastest.
#ifndef BENCH_PICTURE_H
#define BENCH_PICTURE_H

#include "support.h"

typedef struct Tolerance {
    // The most that red, green or blue may differ by.
    int levels;
    // The share of pixels that may differ by more.
    double stray_share;
} Tolerance;

extern const Tolerance EXACT, BLEND_ROUNDING, FRAME_SAMPLING, NEAREST_TIES, BILINEAR_WEIGHTS,
    SNAPPED_TURNS, MESH_SAMPLING, OPENGL_SAMPLING;

// The share of pixels that differ by more than `levels`.
double stray_share(const uint32_t *a, const uint32_t *b, size_t count, int levels);

uint32_t pack_color(rst_color color);
void apply_palette(const uint8_t *indices, const uint32_t *palette, size_t count, uint32_t *out);

#endif
