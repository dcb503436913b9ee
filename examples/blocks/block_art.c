#include "block_art.h"

#include "../common/trees.h"

#include <stdlib.h>
#include <string.h>

enum { HALF = TILE_UNITS / 2, WATER_LEVEL = 26 };

// Gives the colour of a face at (i, j), each from 0 to 31. On a side, j counts down from the top.
typedef int face_pattern(bool is_top, int i, int j, int seed);

static int speckled(int color, int i, int j, int seed) {
    int roll = demo_noise(i / 2, j / 2, seed, 12);
    return shade(color, (roll == 0) - (roll > 9));
}

// Stones in courses, each with its own shade.
static int coursed(int color, int i, int j, int length, int height) {
    int along = (i + j / height % 2 * length / 2) % TILE_UNITS;
    if (j % height == height - 1 || along % length == 0) return shade(color, -2);
    return shade(color, demo_noise(along / length, j / height, color, 3) / 2);
}

static int stone(bool is_top, int i, int j, int seed) {
    int stratum = (j + demo_noise(i / 6, 0, seed, 3)) % 11;
    return speckled(GREY - (!is_top && stratum == 0) * 2, i, j, seed);
}

static int dirt(bool is_top, int i, int j, int seed) {
    return demo_noise(i / 3, j / 2, seed, 25) ? speckled(BROWN + 1 + is_top, i, j, seed) : GREY;
}

static int grass(bool is_top, int i, int j, int seed) {
    int turf = 5 + demo_noise(i / 2, 0, seed, 4);
    if (is_top || j < turf) return speckled(GRASS - (is_top && (i == 0 || j == 0)), i, j, seed);
    return shade(dirt(false, i, j, seed), -2 * (j < turf + 2));
}

static int sand(bool is_top, int i, int j, int seed) {
    return speckled(CREAM - 1 - !is_top, i, j, seed);
}

static int cobbles(bool is_top, int i, int j, int seed) {
    return is_top || j < 4 ? coursed(CREAM - 2, i, j, 8, 8) : dirt(false, i, j, seed);
}

static int masonry(bool is_top, int i, int j, int seed) {
    (void)seed;
    return coursed(STEEL, i, j, 16, is_top ? 16 : 8);
}

static int plaster(bool is_top, int i, int j, int seed) {
    if (is_top) return coursed(WOOD, i, j, 32, 4);
    return i < 2 || i > 29 || j < 3 ? BROWN : speckled(CREAM + 2, i, j, seed);
}

static int window(bool is_top, int i, int j, int seed) {
    int from_middle = abs(2 * i - 31) / 2;
    if (is_top || from_middle > 8 || j < 8 || j > 25) return plaster(is_top, i, j, seed);
    if (from_middle > 6 || from_middle == 0 || j < 10 || j > 23 || j == 16) return BROWN;
    return j < 16 ? SKY : BLUE + 1;
}

static int tiles(bool is_top, int i, int j, int seed) {
    return is_top ? coursed(BRICK, i, j, 8, 8) : plaster(false, i, j, seed);
}

static int water(bool is_top, int i, int j, int seed) {
    bool glints = is_top && demo_noise((i - j + 32) / 7, i + j, seed, 22) == 0;
    return glints ? SKY : BLUE + 1;
}

// Casts the sketch's rays at a block, so that blocks meet with no gap and no overlap.
static void draw_block(sketch *sketch, face_pattern *pattern, int height, int seed) {
    for (int py = -HALF - height; py < HALF; py++) {
        for (int px = -TILE_UNITS; px < TILE_UNITS; px++) {
            int across = 2 * px + 1, down = 4 * py + 2;
            int side = 4 * HALF - abs(across), top = 4 * height + down, t = top < side ? top : side;
            if (t < down || t < -side) continue;
            int x = (t + across + 4 * HALF) / 4, y = (t - across + 4 * HALF) / 4;
            int color = t == top ? pattern(true, x, y, seed)
                                 : pattern(false, across < 0 ? x : y, (top - t) / 4, seed);
            sketch_dot(sketch, px, py, shade(color, t == top ? 0 : across < 0 ? -2 : -4));
        }
    }
}

static void draw_plants(sketch *sketch, int count, int stem, int height, const uint8_t heads[3]) {
    for (int i = 0; i < count; i++) {
        int x = demo_noise(i, 0, height, 26) - 13, y = demo_noise(i, 1, height, 26) - 13;
        int top = height - demo_noise(i, 2, height, 4);
        solid plant[] = {ROD(stem, x, y, 0, x, y, top, 2), BALL(heads[i % 3], x, y, top + 1, 4),
                         END};
        sketch_model(sketch, plant, SOUTH);
    }
}

// clang-format off
static const solid bridge[] = {
    BOX(WOOD, -16, -9, -16, 16, 28, 32), BOX(WOOD - 1, -8, -1, -16, 16, 28, 32),
    BOX(WOOD + 1, 0, 7, -16, 16, 28, 32), BOX(WOOD, 8, 15, -16, 16, 28, 32),
    BOX(BROWN, -16, 16, -15, 15, 28, 30), END};
static const solid roof[] = {
    BOX(BRICK, -16, 16, -16, 16, 0, 5), BOX(BRICK, -13, 13, -13, 13, 5, 10),
    BOX(BRICK, -10, 10, -10, 10, 10, 15), BOX(BRICK, -7, 7, -7, 7, 15, 20),
    BOX(BRICK, -4, 4, -4, 4, 20, 25), DRUM(YELLOW, 0, 0, 25, 31, 3), END};
static const solid battlements[] = {
    BOX(STEEL, -16, -6, -16, -6, 0, 10), BOX(STEEL, 6, 16, -16, -6, 0, 10),
    BOX(STEEL, -16, -6, 6, 16, 0, 10), BOX(STEEL, 6, 16, 6, 16, 0, 10), END};
static const solid lamp[] = {
    DRUM(CHARCOAL, 0, 0, 0, 4, 8), DRUM(CHARCOAL, 0, 0, 0, 40, 3), BALL(YELLOW + 2, 0, 0, 44, 10), END};
static const solid crates[] = {
    BOX(WOOD, -12, 12, -12, 12, 0, 14), BOX(WOOD + 1, -7, 7, -7, 7, 14, 26), END};
static const solid fence[] = {
    BOX(WOOD, -16, 16, -1, 1, 5, 8), BOX(WOOD, -16, 16, -1, 1, 12, 15),
    BOX(WOOD - 1, -10, -6, -2, 2, 0, 18), BOX(WOOD - 1, 6, 10, -2, 2, 0, 18), END};
// clang-format on

static const struct {
    face_pattern *pattern;
    const solid *model;
    // In the sketch's units. All-zero is the whole cell, as high as the picture.
    rst_bounds bounds;
} recipes[KIND_COUNT] = {
    {.pattern = stone},
    {.pattern = dirt},
    {.pattern = grass},
    {.pattern = grass},
    {.pattern = grass},
    {.pattern = sand},
    {.pattern = cobbles},
    {.pattern = masonry},
    {.pattern = plaster},
    {.pattern = window},
    {.pattern = tiles},
    {.pattern = water, .bounds = {{0, 0, 0}, {32, 32, WATER_LEVEL}}},
    {.model = bridge, .bounds = {{0, 0, 28}, {32, 32, 32}}},
    {.model = roof},
    {.model = battlements},
    {.model = tree_model, .bounds = {{0, 0, 0}, {32, 32, 76}}},
    {.model = blossom_model, .bounds = {{0, 0, 0}, {32, 32, 66}}},
    {.model = fir_model, .bounds = {{0, 0, 0}, {32, 32, 70}}},
    {.model = NULL},
    {.model = NULL},
    {.model = lamp, .bounds = {{12, 12, 0}, {20, 20, 50}}},
    {.model = crates},
    {.model = fence, .bounds = {{0, 14, 0}, {32, 18, 18}}},
    {.model = fence, .bounds = {{14, 0, 0}, {18, 32, 18}}},
};

uint16_t kind_of(char letter) {
    static const char letters[] = " " KIND_LETTERS;
    return (uint16_t)(strchr(letters, letter) - letters);
}

static rst_point3 in_cell_units(rst_point3 at) {
    return (rst_point3){at.x * BLOCK_UNIT, at.y * BLOCK_UNIT, at.z * BLOCK_UNIT};
}

void block_art_create(rst_block_kind kinds[KIND_COUNT], art *art, demo_error *error) {
    static const uint8_t ears[] = {YELLOW, YELLOW + 1, ORANGE + 2},
                         petals[] = {RED + 1, WHITE + 2, YELLOW};
    sketch *sketch = &art->sketch;
    for (int i = 0; i < KIND_COUNT; i++) {
        char letter = KIND_LETTERS[i];
        rst_block_kind kind = {
            .bounds = {in_cell_units(recipes[i].bounds.min), in_cell_units(recipes[i].bounds.max)}};
        if (recipes[i].pattern) {
            draw_block(sketch, recipes[i].pattern, letter == 'w' ? WATER_LEVEL : TILE_UNITS, i);
            kind.flags = letter == 'w' ? 0 : RST_KIND_SOLID;
        } else if (recipes[i].model) {
            sketch_model(sketch, recipes[i].model, letter == '|' ? EAST : SOUTH);
            if (strchr("TBFlc-|", letter)) sketch_outline(sketch);
        } else if (letter == 'W') {
            draw_plants(sketch, 70, YELLOW - 2, 16, ears);
        } else {
            draw_plants(sketch, 9, LEAF, 6, petals);
        }
        if (letter == '-' || letter == '|') kind.turned = kind_of(letter == '-' ? '|' : '-');
        // From the middle of the block's base to where a picture of this height stands.
        kind.quad = art_take_sprite(art, error);
        kind.quad.x += TILE_UNITS;
        kind.quad.y -= HALF - kind.quad.height;
        kinds[i] = kind;
    }
}
