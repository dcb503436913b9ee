// The art of what moves: a ship, and an atlas of glows for particles and lens flares.

#ifndef PORTAL_PROPS_H
#define PORTAL_PROPS_H

#include "world.h"

typedef enum glow { GLOW_BALL, GLOW_STAR, GLOW_RING, GLOW_DISC, GLOW_COUNT } glow;

// In texels. The glows lie side by side, white on black, to be added.
enum { GLOW_SIDE = 64 };

typedef struct props {
    // Its one group is the ship, which points along +z.
    portal_level level;
    level_world world;
    rst_image glow_image;
    rst_texture glow_texture;
    rst_piece glows[GLOW_COUNT];
} props;

// Fills an all-zero `props`. The ship shares the textures of `keep`, which must outlive it.
void props_create(props *props, rst_renderer *renderer, const portal_level *keep,
                  demo_error *error);

void props_destroy(props *props);

#endif
