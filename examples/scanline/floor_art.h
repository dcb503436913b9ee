// Floors and ground, for the sprite numbers below those of the walls.

#ifndef SCANLINE_FLOOR_ART_H
#define SCANLINE_FLOOR_ART_H

#include "../common/sketch.h"

void floor_art_draw(sketch *sketch, int sprite);

#endif
