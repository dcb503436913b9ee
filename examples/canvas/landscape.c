// The view from the windows. Its water and stars move only because the palette does.

#include "pictures.h"

#include <stdlib.h>

enum { SHORE = 104, SUN_X = 164, SUN_Y = 88, SUN_RADIUS = 11, FALL_X = 62, FALL_TOP = 76 };

// Straight lines between random heights `spacing` apart.
static int ridge(int x, int spacing, int height, int seed) {
    int left = demo_noise(x / spacing, 0, seed, height);
    int right = demo_noise(x / spacing + 1, 0, seed, height);
    return left + (right - left) * (x % spacing) / spacing;
}

static uint8_t sky(int x, int y) {
    int dx = x - SUN_X, dy = (y - SUN_Y) * 6 / 5;
    if (dx * dx + dy * dy < SUN_RADIUS * SUN_RADIUS) return GOLD + 15;
    if (y < 76 && abs(dx) > 40 && demo_noise(x, y, 1, 70) == 0)
        return (uint8_t)(STARS + demo_noise(x, y, 2, CYCLE_LENGTH));
    bool in_cloud = y > 62 && y < 84 && ridge(x + y / 2 * 57, 22, 20, y / 2) > 15;
    return DUSK + dither(x, y, (y - 30) * 8 - abs(dx) + (in_cloud ? 50 : 0), 32);
}

static uint8_t lake(int x, int y) {
    int depth = y - SHORE, ripple = demo_noise((x + y * 5) / (3 + depth / 4), y, 3, 64);
    bool glitters = abs(x - SUN_X) < 4 + depth / 2 + ripple % 7;
    if (glitters || ripple < 3) return (uint8_t)(LAKE + ripple % CYCLE_LENGTH);
    return DUSK + dither(x, y, 250 - depth * 6 - abs(x - SUN_X) + ripple, 32);
}

static bool in_waterfall(int x, int y) {
    int spray = y > SHORE + 3 ? demo_noise(x, y, 4, 9) : 0;
    return y >= FALL_TOP && y < SHORE + 10 && abs(x - FALL_X) < 5 + (y - FALL_TOP) / 9 + spray;
}

uint8_t landscape_pixel(int x, int y) {
    if (in_waterfall(x, y))
        return (uint8_t)(WATERFALL + (y / 2 + demo_noise(x, 0, 5, CYCLE_LENGTH)) % CYCLE_LENGTH);
    int cliff = FALL_TOP - ridge(x, 5, 4, 6) + (x > 78 ? (x - 78) * 2 : 0);
    if (y >= cliff && y < SHORE + 7)
        return y < cliff + 2 + demo_noise(x, 0, 7, 4)
                   ? (uint8_t)(GREEN + 3 + demo_noise(x, y, 7, 3))
                   : (uint8_t)(HILLS + 2 + demo_noise(x / 3, (y + x) / 5, 8, 4));
    if (y >= SHORE) return lake(x, y);
    int valley = abs(x - SUN_X);
    if (y >= SHORE - valley / 9 - ridge(x, 2, 5, 9)) return HILLS + 3;
    int peak = SHORE - 5 - valley / 6 - ridge(x, 13, 14, 10) - ridge(x, 3, 3, 11);
    if (y >= peak) return HILLS + dither(x, y, 150 + (y - peak) * 4, 16);
    return sky(x, y);
}
