// The valley's kinds of block.

#ifndef BLOCKS_BLOCK_ART_H
#define BLOCKS_BLOCK_ART_H

#include "../common/art.h"

// A letter for each kind, from number 1 on: stone, dirt, three grasses, sand, cobbles, masonry,
// plaster, a window, tiles, water, a bridge, a roof, battlements, three trees, wheat, flowers, a
// lamp, crates, and a fence along each axis.
#define KIND_LETTERS "sdghiapmbntw#^!TBFW*lc-|"

enum { KIND_COUNT = sizeof KIND_LETTERS - 1, BLOCK_UNIT = RST_CELL_UNITS / TILE_UNITS };

// The number of a letter's kind. A space is air.
uint16_t kind_of(char letter);

// Draws the kinds, in the order of their numbers.
void block_art_create(rst_block_kind kinds[KIND_COUNT], art *art, demo_error *error);

#endif
