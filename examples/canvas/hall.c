// The hall as it would look in full light, its stained glass and its flames.

#include "pictures.h"

#include <stdlib.h>

enum { SURROUND = 6, VANISHING_Y = 60 };

static uint8_t masonry(int x, int y) {
    int row = y / 9, along = x + row % 2 * 10;
    if (y % 9 == 0 || along % 20 == 0) return STONE + 9;
    int bevel = y % 9 == 1 || along % 20 == 1 ? 3 : y % 9 == 8 ? -3 : 0;
    return (uint8_t)(STONE + 17 + demo_noise(along / 20, row, 0, 5) + bevel +
                     demo_noise(x / 2, y, 1, 2));
}

static uint8_t flagstones(int x, int y) {
    // Perspective: distances shrink by how far the row is below the vanishing point.
    int below = y - VANISHING_Y, across = (x - SCREEN_WIDTH / 2) * 128 / below + 640;
    int away = 24000 / below, from_middle = abs(away - 204);
    if (from_middle < 20) {
        bool in_diamond = abs(across % 32 - 16) + from_middle == 10;
        return from_middle > 16 || in_diamond ? GOLD + 10
                                              : (uint8_t)(RED + 8 + demo_noise(x, y, 2, 2));
    }
    int plain = (across / 32 + away / 20) % 2 ? STONE + 24 : STONE + 13;
    return (uint8_t)(plain + demo_noise(x / 3, y, 3, 2));
}

// Panes are numbered by ring, and then round from the left.
static int pane(int x, int y) {
    int dx = 2 * (x - WINDOW_RADIUS) + 1, dy = 2 * (WINDOW_RADIUS - y);
    int square = (dx * dx + dy * dy) / 4, ring = (square > 110) + (square > 620);
    int sectors = ring == 0 ? 0 : 3 * ring, turn = sectors * dy / (abs(dx) + dy + 1);
    return ring * 16 + (dx < 0 || ring == 0 ? turn : 2 * sectors - 1 - turn);
}

static bool between_panes(int x, int y) {
    return pane(x, y) != pane(x + 1, y) || pane(x, y) != pane(x, y - 1);
}

// From the middle of the nearest torch, and from its top.
static uint8_t torch_or_banner(int dx, int dy) {
    if (dy >= 0 && dy < 4 && abs(dx) <= 5 - dy) return (uint8_t)(GOLD + 9 - dy - dx / 2);
    if (dy >= 4 && dy < 18 && abs(dx) <= 1) return (uint8_t)(dy == 10 ? PEARL + 3 : GOLD + 3 - dx);
    int drop = dy + 62;
    if (drop == 0 && abs(dx) <= 9) return GOLD + 11;
    if (drop < 1 || drop > 36 - abs(dx) || abs(dx) > 7) return CLEAR;
    bool is_gilt = abs(dx) == 7 || drop == 36 - abs(dx) || 2 * abs(dx) + abs(drop - 15) < 8;
    return (uint8_t)(is_gilt ? GOLD + 12 : BLUE + 8 + (dx + 8) / 2 % 2);
}

uint8_t hall_pixel(int x, int y) {
    if (y >= FLOOR_TOP) return flagstones(x, y);
    if (y >= FLOOR_TOP - 5) return (uint8_t)(STONE + 26 - 4 * (y - FLOOR_TOP + 5));
    int dx = (x + BAY - FIRST_TORCH) % BAY - BAY / 2;
    uint8_t ornament = torch_or_banner(dx < 0 ? dx + BAY / 2 : dx - BAY / 2, y - TORCH_TOP);
    if (ornament != CLEAR) return ornament;
    if (x < FIRST_TORCH || x >= SCREEN_WIDTH - FIRST_TORCH) return masonry(x, y);

    int dy = y < WINDOW_SPRING ? WINDOW_SPRING - y : 0, outer = WINDOW_RADIUS + SURROUND;
    int square = dx * dx + dx + dy * dy;
    if (square >= outer * outer || y >= WINDOW_SILL + 6) return masonry(x, y);
    if (y >= WINDOW_SILL)
        return y < WINDOW_SILL + 3 ? STONE + 29 : y < WINDOW_SILL + 5 ? STONE + 20 : STONE + 7;
    if (square < WINDOW_RADIUS * WINDOW_RADIUS) return y == WINDOW_SPRING ? INK + 4 : CLEAR;
    if (square >= (outer - 1) * (outer - 1)) return STONE + 8;
    bool at_joint = dy ? between_panes(dx + WINDOW_RADIUS, WINDOW_RADIUS - dy) : y % 12 == 10;
    return at_joint ? STONE + 14 : (uint8_t)(STONE + 25 + demo_noise(x, y, 4, 2));
}

uint8_t glass_pixel(int x, int y) {
    static const uint8_t tints[3][2] = {
        {GOLD + 13, GOLD + 13}, {RED + 11, GOLD + 11}, {GREEN + 12, BLUE + 12}};
    return between_panes(x, y) ? INK : tints[pane(x, y) / 16][pane(x, y) % 2];
}

uint8_t flame_pixel(int x, int y) {
    static const int half_widths[FLAME_HEIGHT] = {0, 0, 0, 1, 1, 1, 2, 2, 3,
                                                  3, 4, 4, 4, 5, 5, 5, 4, 3};
    int inside = half_widths[y] - abs(x - FLAME_WIDTH / 2);
    if (inside < 0) return CLEAR;
    if (inside >= 3) return GOLD + 15;
    return (uint8_t)(FIRE +
                     (FLAME_HEIGHT - y + 2 * inside + demo_noise(x, 0, 5, 3)) % CYCLE_LENGTH);
}
