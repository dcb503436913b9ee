// The two tilesets. Each is a sheet of squares of 16 pixels, and a square is four tiles.

#ifndef ELEVATION_SHEETS_H
#define ELEVATION_SHEETS_H

#include "../common/art.h"

enum { TILE = 8, SQUARE = 2 * TILE, SHEET_SQUARES = 8, SHEET_SIDE = SHEET_SQUARES * SQUARE };

enum { SHEET_GROUND, SHEET_PROPS, SHEETS };

// The squares of SHEET_GROUND, row by row.
enum {
    SQUARE_GRASS,
    SQUARE_TUFTS,
    SQUARE_PATH,
    // Each of these has four rims for a top-left quarter: a corner, a top, a side and a notch.
    SQUARE_VERGE,
    SQUARE_SHORE,
    SQUARE_BRIDGE,
    SQUARE_TALL_GRASS,
    SQUARE_FENCE,
    SQUARE_WATER,
    WATER_FRAMES = 4,
    SQUARE_FLOWERS = SQUARE_WATER + WATER_FRAMES,
    FLOWER_FRAMES = 2,
    SQUARE_ROCK = SQUARE_FLOWERS + FLOWER_FRAMES,
    GROUND_SQUARES
};

// Something on SHEET_PROPS. A plan has its letter at its bottom-left cell.
typedef struct prop {
    char letter;
    // In squares.
    rst_rect source;
    // The rows from its top that people pass behind, which go on elevation 1.
    int raised_rows;
} prop;

enum { PROP_COUNT = 6 };
extern const prop props[PROP_COUNT];

typedef struct sheet {
    uint8_t pixels[SHEET_SIDE][SHEET_SIDE];
} sheet;

void sheets_draw(sheet sheets[SHEETS], sketch *sketch);

#endif
