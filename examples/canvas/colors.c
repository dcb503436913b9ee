#include "colors.h"

// Each passes through its four colours at even intervals.
static const struct {
    int first, count;
    uint32_t stops[4];
} ramps[] = {
    {CLEAR, 16, {0x000000, 0x0e0b1c, 0x1d1830, 0x2c2644}},
    {STONE, 32, {0x15111f, 0x54434a, 0xa88a6a, 0xf6dfa8}},
    {DUSK, 32, {0x141647, 0x5b3585, 0xe0657a, 0xffd98a}},
    {HILLS, 16, {0x0b1226, 0x1f2a50, 0x4b3f7c, 0x9a6c9c}},
    {RED, 16, {0x1c0a18, 0x6e1428, 0xc8303a, 0xff9a7a}},
    {GOLD, 16, {0x24140e, 0x80481a, 0xe0a030, 0xfff4b0}},
    {GREEN, 16, {0x08161a, 0x14523a, 0x3ca85a, 0xc0f0a0}},
    {BLUE, 16, {0x0a0e2c, 0x1c3288, 0x3c74dc, 0xa8d8ff}},
    {FLESH, 16, {0x241418, 0x7a4434, 0xd08c64, 0xffdcb8}},
    {PEARL, 16, {0x181822, 0x5c5c70, 0xb0b0c0, 0xffffff}},
    {VIOLET, 16, {0x180c28, 0x54247c, 0xa850b8, 0xf4b8f0}},
    {ICE, 16, {0x101c28, 0x3c6470, 0x84bcbc, 0xe0fff4}},
    {LAKE, CYCLE_LENGTH, {0x5a3c80, 0xffd490, 0xc8607c, 0x46367a}},
    {WATERFALL, CYCLE_LENGTH, {0x4868b8, 0x7ca0e0, 0xe8f0ff, 0x5c7cc8}},
    {FIRE, CYCLE_LENGTH, {0xe04414, 0xff9c20, 0xffe870, 0xf06418}},
    {STARS, CYCLE_LENGTH, {0x6c5ca8, 0xffffff, 0x9c8cd0, 0x54489c}},
};

// Frames per step, for each range from FIRST_CYCLING on.
static const uint32_t cycle_delays[] = {9, 4, 3, 14};

static uint8_t channel(const uint32_t stops[4], int shift, int step, int last_step) {
    int stop = step == last_step ? 2 : 3 * step / last_step;
    int from = stops[stop] >> shift & 255, to = stops[stop + 1] >> shift & 255;
    return (uint8_t)(from + (to - from) * (3 * step - stop * last_step) / last_step);
}

void colors_set(rst_renderer *renderer, rst_palette palette, uint32_t frame, demo_error *error) {
    rst_color colors[256];
    for (size_t i = 0; i < COUNT_OF(ramps); i++) {
        const uint32_t *stops = ramps[i].stops;
        for (int step = 0, last = ramps[i].count - 1; step <= last; step++)
            colors[ramps[i].first + step] =
                (rst_color){channel(stops, 16, step, last), channel(stops, 8, step, last),
                            channel(stops, 0, step, last), 255};
    }
    demo_check(error, rst_palette_update(renderer, palette, 0, colors, 256));
    for (uint32_t i = 0; i < COUNT_OF(cycle_delays); i++)
        demo_check(error, rst_palette_rotate(renderer, palette, FIRST_CYCLING + i * CYCLE_LENGTH,
                                             CYCLE_LENGTH,
                                             (int32_t)(frame / cycle_delays[i] % CYCLE_LENGTH)));
}

uint8_t dither(int x, int y, int sixteenths, int steps) {
    static const int thresholds[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    int step = (sixteenths + thresholds[y % 4][x % 4]) / 16;
    return (uint8_t)(step < 0 ? 0 : step < steps ? step : steps - 1);
}
