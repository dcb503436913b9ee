// The textures of the levels that are made and not read. All of them repeat.

#ifndef PORTAL_TEXTURES_H
#define PORTAL_TEXTURES_H

#include "level.h"

enum {
    TEXTURE_PANELS,
    TEXTURE_TILES,
    TEXTURE_GIRDER,
    TEXTURE_BRICKS,
    TEXTURE_GROUND,
    TEXTURE_RUNES,
    // Keyed.
    TEXTURE_GRILLE,
    TEXTURE_GLASS,
    TEXTURE_LAVA,
    TEXTURE_WATER,
    TEXTURE_CLOUDS,
    TEXTURE_PLAIN,
    TEXTURE_COUNT,
};

// Gives a level that has no textures all of these.
void textures_paint(portal_level *level, demo_error *error);

// Smooth noise from 0 to 1, with finer detail laid over it. It has `cells` bumps as x or y goes
// from 0 to 1, and then repeats.
float fractal_noise(float x, float y, int cells, int octaves, int seed);

#endif
