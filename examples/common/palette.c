#include "palette.h"

#include "../demo.h"

// In the order of the ramps.
static const uint32_t plain_colors[] = {
    0x41444f, 0x92949b, 0xa9b8c6, 0xe9ecee, 0xe6d9b6, 0xbd8a4e, 0x7a4e30,
    0xb4664c, 0xd2403c, 0xe98c36, 0xedca4e, 0x72a846, 0x3f8c48, 0xa5d3b4,
    0x36a09c, 0xa3cbe8, 0x4674c4, 0x8d62ae, 0xe8aab4, 0xf2c29c, 0xb07a52,
};

// Shades run to a cool dark and a warm light, as they would under a lamp.
static const uint32_t darkest = 0x0c0a1e, lightest = 0xfffdf2;

uint8_t shade(int color, int steps) {
    int first = color - color % RAMP_SHADES, last = first + RAMP_SHADES - 1;
    color += steps;
    return (uint8_t)(color < first ? first : color > last ? last : color);
}

static uint8_t channel(uint32_t plain, int shift, int steps) {
    int from = plain >> shift & 255, to = (steps < 0 ? darkest : lightest) >> shift & 255;
    int percent = steps < 0 ? -steps * (6 - steps / 2) : steps * 14;
    return (uint8_t)(from + (to - from) * percent / 100);
}

void palette_fill(rst_color colors[256]) {
    for (size_t index = 0; index < 256; index++) {
        size_t ramp = index / RAMP_SHADES;
        uint32_t plain = ramp < COUNT_OF(plain_colors) ? plain_colors[ramp] : darkest;
        int steps = (int)(index % RAMP_SHADES) - PLAIN_SHADE;
        colors[index] = (rst_color){channel(plain, 16, steps), channel(plain, 8, steps),
                                    channel(plain, 0, steps), 255};
    }
}

void remap_ramp(uint8_t remap[256], int from, int to) {
    for (int steps = -PLAIN_SHADE; steps < RAMP_SHADES - PLAIN_SHADE; steps++)
        remap[from + steps] = shade(to, steps);
}
