#include "sheets.h"

#include <stdlib.h>
#include <string.h>

const prop props[PROP_COUNT] = {{'T', {0, 0, 2, 3}, 2}, {'B', {2, 0, 2, 3}, 2},
                                {'F', {4, 0, 2, 3}, 2}, {'l', {6, 0, 1, 2}, 1},
                                {'H', {0, 3, 4, 4}, 2}, {'I', {4, 3, 4, 4}, 2}};

static int grass(int x, int y, int seed) {
    int roll = demo_noise(x, y / 2, seed, seed ? 11 : 30);
    return GRASS + 1 + (roll == 0) - (roll == 1);
}

// How far a pixel of a rim's square is from the grass.
static int from_grass(int x, int y) {
    int i = x % TILE, j = y % TILE, wobble = demo_noise(x / 2, y / 2, 3, 3) / 2;
    if (x < TILE && y < TILE)
        return (i + j - 4 < i ? (i + j - 4 < j ? i + j - 4 : j) : i < j ? i : j) + wobble;
    return (y < TILE ? j : x < TILE ? i : i + j) + wobble;
}

static int flowers(int x, int y, int frame) {
    static const int petals[] = {RED + 1, WHITE + 2};
    int clump = y / TILE, dx = (x + clump * TILE) % SQUARE - 4 - frame, dy = y % TILE - 3;
    if (dx == 0 && dy == 0) return YELLOW;
    if (dx * dx + dy * dy <= 4 && abs(dx) + abs(dy) <= 2) return petals[clump] - (dy > 0);
    return dy >= 2 && dy <= 4 && abs(dx + frame) == 4 - dy ? LEAF : TRANSPARENT;
}

static int rock(int x, int y) {
    int dx = 2 * x - 15, dy = 2 * y - 17, reach = dx * dx + 2 * dy * dy;
    if (reach > 210) return TRANSPARENT;
    return reach > 150 ? GREY - 5 : shade(GREY + 1, -(dx + 2 * dy) / 8);
}

static int ground_pixel(int square, int x, int y) {
    int rim = from_grass(x, y), blade = abs((x + y / TILE * 2) % 4 - 2) * 2, down = y % TILE;
    switch (square) {
    case SQUARE_GRASS:
    case SQUARE_TUFTS:
        return grass(x, y, square);
    case SQUARE_PATH:
        return CREAM - (demo_noise(x / 2, y, 1, 14) == 0);
    case SQUARE_VERGE:
        return rim < 2 ? GRASS + 1 : rim < 3 ? CREAM - 2 : TRANSPARENT;
    case SQUARE_SHORE:
        return rim < 2 ? GRASS + 1 : rim < 4 ? TAN + 3 - rim : rim < 5 ? SKY : TRANSPARENT;
    case SQUARE_BRIDGE:
        return x % 4 == 3 ? BROWN : WOOD + demo_noise(x / 4, y / 8, 0, 2);
    case SQUARE_TALL_GRASS:
        return down < blade ? LEAF - 1 : LEAF + 3 - (down - blade) / 2;
    case SQUARE_FENCE:
        if (x % 8 >= 2 && x % 8 <= 5 && y >= 3 + (x % 8 == 2 || x % 8 == 5))
            return y == 15 ? GRASS - 2 : x % 8 == 5 ? WHITE - 4 : WHITE + 1;
        return y == 7 || y == 11 ? WHITE - 1 : y == 8 || y == 12 ? WHITE - 5 : TRANSPARENT;
    case SQUARE_ROCK:
        return rock(x, y);
    }
    if (square >= SQUARE_FLOWERS) return flowers(x, y, square - SQUARE_FLOWERS);
    int along = (x + y / 4 * 5 + (square - SQUARE_WATER) * (y / 4 % 2 ? 4 : 12)) % SQUARE;
    bool is_crest = along < 6 && y % 4 == (along == 0 || along == 5);
    return is_crest ? BLUE + 3 : BLUE + 1;
}

static int house_pixel(int roof, int x, int y) {
    int from_middle = abs(2 * x - 63) / 2, eaves = 31 - (y < 10 ? 10 - y : 0) / 2;
    if (x >= 46 && x < 54 && y < 12) return y < 3 ? GREY - 3 : BRICK - (y % 3 == 0) * 2 - (x > 51);
    if (y < 4 || from_middle > (y < 36 ? eaves : 28)) return TRANSPARENT;
    if (y < 36) {
        if (y == 4 || y >= 34 || from_middle == eaves) return roof - 5;
        bool is_seam = y % 5 == 3 || (x + y / 5 % 2 * 4) % 8 == 0;
        return shade(roof, 2 - y / 12 - 2 * is_seam);
    }
    if (x >= 18 && x < 30 && y >= 44)
        return x == 18 || x == 29 || y == 44 ? BROWN - 3
               : x == 27 && y == 54          ? YELLOW
                                             : WOOD - (x % 3 == 0);
    if (x >= 37 && x < 54 && y >= 43 && y < 55) {
        if (x % 8 == 5 || y == 43 || y == 54) return BROWN;
        return (x + y) % 8 < 2 ? WHITE + 2 : SKY - (y > 49);
    }
    if (from_middle >= 27 || y == 63) return BROWN - 1;
    return y >= 58 ? GREY - ((x + y / 3 * 3) % 6 == 0) * 2 : CREAM + 2 - (y < 39) * 4;
}

// clang-format off
static const solid oak[] = {
    DRUM(BROWN, 0, 0, 0, 12, 7), BUSH(LEAF - 1, -3, 3, 17, 20), BUSH(LEAF - 1, 3, -3, 17, 20),
    BUSH(LEAF + 1, 0, 0, 26, 28), END};
static const solid cherry[] = {
    DRUM(BROWN, 0, 0, 0, 12, 6), BUSH(PINK - 1, -3, 3, 18, 20), BUSH(PINK - 1, 3, -3, 18, 20),
    BUSH(PINK + 1, 0, 0, 26, 26), END};
static const solid pine[] = {
    DRUM(BROWN, 0, 0, 0, 8, 6), BUSH(TEAL - 3, 0, 0, 15, 27), BUSH(TEAL - 2, 0, 0, 25, 21),
    BUSH(TEAL - 1, 0, 0, 34, 13), END};
static const solid lantern[] = {
    DRUM(CHARCOAL, 0, 0, 0, 2, 6), DRUM(CHARCOAL, 0, 0, 0, 17, 2), BALL(YELLOW + 2, 0, 0, 20, 8), END};
// clang-format on

static void draw_model(sheet *sheet, sketch *sketch, const solid *model, rst_rect squares) {
    int width = squares.width * SQUARE, height = squares.height * SQUARE;
    sketch_model(sketch, model, SOUTH);
    sketch_outline(sketch);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int dx = x - width / 2, dy = y - height + 5;
            uint8_t color = *sketch_pixel(sketch, dx, dy);
            bool is_shaded = (2 * dx + 1) * (2 * dx + 1) + 28 * dy * dy < width * width / 2;
            sheet->pixels[squares.y * SQUARE + y][squares.x * SQUARE + x] =
                color == TRANSPARENT && is_shaded ? GRASS - 2 : color;
        }
    }
    sketch_clear(sketch);
}

void sheets_draw(sheet sheets[SHEETS], sketch *sketch) {
    static const solid *const models[] = {oak, cherry, pine, lantern};
    memset(sheets, TRANSPARENT, SHEETS * sizeof *sheets);
    for (int y = 0; y < SHEET_SIDE; y++) {
        for (int x = 0; x < SHEET_SIDE; x++) {
            int square = y / SQUARE * SHEET_SQUARES + x / SQUARE;
            int house_y = y - props[COUNT_OF(models)].source.y * SQUARE;
            if (square < GROUND_SQUARES)
                sheets[SHEET_GROUND].pixels[y][x] =
                    (uint8_t)ground_pixel(square, x % SQUARE, y % SQUARE);
            if (house_y >= 0 && house_y < 64)
                sheets[SHEET_PROPS].pixels[y][x] =
                    (uint8_t)house_pixel(x < 64 ? RED : TEAL, x % 64, house_y);
        }
    }
    for (size_t i = 0; i < COUNT_OF(models); i++)
        draw_model(&sheets[SHEET_PROPS], sketch, models[i], props[i].source);
}
