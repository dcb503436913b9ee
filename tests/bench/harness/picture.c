#include "picture.h"

#include <stdlib.h>

// Copies and table look-ups leave nothing to round.
const Tolerance EXACT = {0, 0};

// SDL's RLE blits take straight alpha, divide by 256 and round down. That loses up to two levels
// in each translucent layer, and layers pile up.
const Tolerance BLEND_ROUNDING = {6, 0};

// A pixel centre on the edge between two texels may take either, and SDL and pixman keep 7 bits of
// a bilinear weight. Neighbouring texels of the test frame differ by less than this.
const Tolerance FRAME_SAMPLING = {4, 0};

// A pixel centre on the edge between two texels may take either. The smooth art's rims change by
// about 32 levels a texel, and by more only where two rims meet.
const Tolerance NEAREST_TIES = {32, 0.0002};

// Peers keep fewer bits of a weight, and SDL's blits mix straight alpha, which darkens a rim.
const Tolerance BILINEAR_WEIGHTS = {8, 0.002};

// SDL's software renderer puts a turned sprite on whole pixels, which moves it by up to one: the
// same step, but along every rim.
const Tolerance SNAPPED_TURNS = {32, 0.01};

// Meshes are drawn with floats. A pixel on a triangle's edge may go to either side, and one where
// two mip levels meet may take either.
const Tolerance MESH_SAMPLING = {4, 0.01};

// The same, and keyed texels darken their neighbours in OpenGL, as they do in the original.
const Tolerance OPENGL_SAMPLING = {4, 0.02};

double stray_share(const uint32_t *a, const uint32_t *b, size_t count, int levels) {
    size_t strays = 0;
    for (size_t i = 0; i < count; i++) {
        bool stray = false;
        for (int shift = 0; shift < 24; shift += 8)
            stray |= abs((int)(a[i] >> shift & 255) - (int)(b[i] >> shift & 255)) > levels;
        strays += stray;
    }
    return (double)strays / (double)count;
}

uint32_t pack_color(rst_color color) {
    return (uint32_t)color.a << 24 | (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
}

void apply_palette(const uint8_t *indices, const uint32_t *palette, size_t count, uint32_t *out) {
    for (size_t i = 0; i < count; i++) out[i] = palette[indices[i]];
}
