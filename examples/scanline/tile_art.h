// A picture for every sprite number that a tile can hold, and the three shadows. The numbers are
// Theme Hospital's, so that its maps look right.

#ifndef SCANLINE_TILE_ART_H
#define SCANLINE_TILE_ART_H

#include "../common/art.h"

#define WALL_HEIGHT 46
// Walls stand just outside their tile, so that they meet cleanly at corners.
#define WALL_BACK (-19)
#define WALL_FACE (-16)
#define WALL_CAP (STEEL - 6)

enum {
    FLOOR_GRASS = 1,
    FLOOR_PAVING = 4,
    FLOOR_CORRIDOR = 16,
    FLOOR_BLUE_TILES,
    FLOOR_RED_CARPET,
    FLOOR_MINT_TILES,
    FLOOR_PARQUET,
    FLOOR_BLUE_CARPET,
    FLOOR_CHEQUERS,
    FLOOR_LINO,
    OVERLAY_BLUEPRINT,
    FLOOR_TERRACOTTA,
};

// Each style of wall is a run of sprites: north, then west, for each kind in turn.
enum {
    WALL_CREAM = 82,
    WALL_BLUE = 90,
    WALL_MINT = 98,
    WALL_PINK = 106,
    WALL_BRICK = 114,
    WALL_OCHRE = 130
};
enum { WALL_PLAIN = 0, WALL_WINDOW = 2 };

// Whether a wall sprite has no window.
bool wall_is_plain(int sprite);

// Draws the sprites and gives them to a map.
void tile_art_create(art *art, rst_scanline world, demo_error *error);

#endif
