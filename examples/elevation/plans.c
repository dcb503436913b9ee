#include "plans.h"

#include <string.h>

// clang-format off
static const char plans[PLACES][PLAN_HEIGHT][PLAN_WIDTH + 1] = {
    {"...........==...........",
     "...........==.....*.....",
     "T.T........==.........F.",
     "...........==...........",
     "T...H...*..==.I...B...F.",
     ".....=..**.==..=........",
     "B....===========..*...T.",
     "..*..=....l==l.=........",
     "========================",
     "========================",
     "..#####....==..=...o....",
     "...***.....==..=........",
     "...***.....==..=.~~~~...",
     "T..........==..=.~~~~~..",
     "....I...B..=====..~~~~..",
     "F....=.....==...*.......",
     ".....========...,,,,..T.",
     "F.T........==...,,,,T..."},
    {"...........==...........",
     "....,,,,...==....~~.....",
     "F...,,,,,..==...~~~~~...",
     "....,,,,,..==..~~~~~~~..",
     "F....,,,...==..~~~~~~~..",
     "..F......o.==...~~~~~...",
     "F.....T....==.*..~~~..T.",
     "...*.......==....~~~....",
     "================bbbbb===",
     "================bbbbb===",
     "......*....==....~~~....",
     "..,,,......==..~~~~~~...",
     ".,,,,,..B..==.~~~~~~~~..",
     ".,,,,,.....==.~~~~~~~~..",
     "..,,,..*...==..~~~~~~.o.",
     "T..........==...~~~.....",
     "..T...T....==.*.......F.",
     "T...T...F..==.....B.F..."},
};
// clang-format on

static char letter_at(uint32_t place, int x, int y) {
    return plans[place][(y + PLAN_HEIGHT) % PLAN_HEIGHT][(x + PLAN_WIDTH) % PLAN_WIDTH];
}

uint32_t tile_of(int square, int quarter) {
    int column = square % SHEET_SQUARES * 2 + quarter % 2,
        row = square / SHEET_SQUARES * 2 + quarter / 2;
    return (uint32_t)(row * 2 * SHEET_SQUARES + column);
}

static void add_tile(looks *looks, int quarter, rst_sub_layer layer) {
    layer.column = (uint8_t)(quarter % 2);
    layer.row = (uint8_t)(quarter / 2);
    looks->sub_layers[looks->sub_layer_count++] = layer;
}

static bool is_blank(const sheet *sheet, uint32_t tile) {
    uint32_t left = tile * TILE % SHEET_SIDE, top = tile * TILE / SHEET_SIDE * TILE;
    for (uint32_t i = 0; i < TILE * TILE; i++)
        if (sheet->pixels[top + i / TILE][left + i % TILE] != TRANSPARENT) return false;
    return true;
}

static void add_square(looks *looks, const sheet *sheets, uint32_t sheet, int square,
                       bool is_raised) {
    for (int quarter = 0; quarter < 4; quarter++) {
        rst_sub_layer layer = {
            .tileset = sheet, .tile = tile_of(square, quarter), .elevation = is_raised};
        if (!is_blank(&sheets[sheet], layer.tile)) add_tile(looks, quarter, layer);
    }
}

// Lays grass over the edges of a cell whose neighbours are none of `alike`. One set of rims serves
// all four quarters, by flipping.
static void add_rims(looks *looks, uint32_t place, rst_point at, const char *alike, int square) {
    for (int quarter = 0; quarter < 4; quarter++) {
        int x = at.x + (quarter % 2 ? 1 : -1), y = at.y + (quarter / 2 ? 1 : -1);
        bool beside = strchr(alike, letter_at(place, x, at.y));
        bool beyond = strchr(alike, letter_at(place, at.x, y));
        if (beside && beyond && strchr(alike, letter_at(place, x, y))) continue;
        uint8_t flips = (quarter % 2 ? RST_SLOT_FLIP_X : 0) | (quarter / 2 ? RST_SLOT_FLIP_Y : 0);
        add_tile(looks, quarter,
                 (rst_sub_layer){.tile = tile_of(square, beside + 2 * beyond), .flags = flips});
    }
}

static void add_ground(looks *looks, const sheet *sheets, uint32_t place, rst_point at) {
    static const char letters[] = "=~b,*#o";
    static const int squares[] = {SQUARE_PATH,    SQUARE_WATER, SQUARE_BRIDGE, SQUARE_TALL_GRASS,
                                  SQUARE_FLOWERS, SQUARE_FENCE, SQUARE_ROCK};
    char letter = letter_at(place, at.x, at.y);
    const char *known = strchr(letters, letter);
    int grass = demo_noise(at.x, at.y, 0, 4) ? SQUARE_GRASS : SQUARE_TUFTS;
    if (!strchr("=~b,", letter)) add_square(looks, sheets, SHEET_GROUND, grass, false);
    if (known) add_square(looks, sheets, SHEET_GROUND, squares[known - letters], false);
    if (letter == '=') add_rims(looks, place, at, "=bHI", SQUARE_VERGE);
    if (letter == '~') add_rims(looks, place, at, "~b", SQUARE_SHORE);
}

// Adds the parts of props that reach a cell, from the furthest. Gives whether one stands on it.
static bool add_props(looks *looks, const sheet *sheets, uint32_t place, rst_point at) {
    bool is_taken = false;
    for (int below = 0; at.y + below < PLAN_HEIGHT; below++) {
        for (const prop *prop = props; prop < props + PROP_COUNT; prop++) {
            int row = prop->source.height - 1 - below;
            for (int column = 0; row >= 0 && column < prop->source.width; column++) {
                if (letter_at(place, at.x - column, at.y + below) != prop->letter) continue;
                int square = (prop->source.y + row) * SHEET_SQUARES + prop->source.x + column;
                add_square(looks, sheets, SHEET_PROPS, square, row < prop->raised_rows);
                is_taken |= row >= prop->raised_rows;
            }
        }
    }
    return is_taken;
}

// Makes a block of the sub-layers from `first` on, unless an earlier one is the same.
static uint16_t finish_block(looks *looks, uint32_t first, char letter) {
    rst_block block = {first, looks->sub_layer_count - first, (uint32_t)letter};
    for (uint16_t number = 0; number < looks->block_count; number++) {
        const rst_block *old = &looks->blocks[number];
        if (old->sub_layer_count == block.sub_layer_count &&
            memcmp(&looks->sub_layers[old->first_sub_layer], &looks->sub_layers[first],
                   block.sub_layer_count * sizeof(rst_sub_layer)) == 0) {
            looks->sub_layer_count = first;
            return number;
        }
    }
    looks->blocks[looks->block_count] = block;
    return (uint16_t)looks->block_count++;
}

void looks_build(looks *looks, uint32_t place, const sheet sheets[SHEETS]) {
    for (int i = 0; i < PLAN_CELLS; i++) {
        rst_point at = {i % PLAN_WIDTH, i / PLAN_WIDTH};
        char letter = letter_at(place, at.x, at.y);
        uint32_t first = looks->sub_layer_count;
        add_ground(looks, sheets, place, at);
        bool is_blocked = add_props(looks, sheets, place, at) || strchr("~#o", letter);
        looks->cells[i] = (rst_cell){place, finish_block(looks, first, letter),
                                     is_blocked ? RST_CELL_IMPASSABLE : 0};
    }
}
