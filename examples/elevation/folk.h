// The people of the overworld.

#ifndef ELEVATION_FOLK_H
#define ELEVATION_FOLK_H

#include "../common/people_art.h"

enum { FOLK_OUTFITS = 6, FOLK_POSES = 2 };

typedef struct folk_art {
    // Facing south, east and north. West is east's mirror image.
    rst_quad poses[WEST][FOLK_POSES];
    uint16_t outfits[FOLK_OUTFITS];
} folk_art;

void folk_art_create(folk_art *folk, art *art, demo_error *error);

// Someone on a map, whose `position` is in pixels from its corner.
rst_object folk_object(const folk_art *folk, int outfit, uint32_t map, stance stance);

#endif
