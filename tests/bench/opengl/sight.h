// The original's visibility: each portal's tree is walked with a rectangle of the screen.
#ifndef OPENGL_SIGHT_H
#define OPENGL_SIGHT_H

#include "cases/portal_tour.h"

// A group in sight, and the rectangle around all that is seen of it.
typedef struct Window {
    uint32_t group;
    // In pixels.
    float left, top, right, bottom;
    // Of the nearest corner of a portal to it.
    float depth;
} Window;

typedef struct Sight Sight;

// Copies a world's trees.
Sight *sight_create(const level_world *world);

// Gives the number of groups in sight, and their windows from near to far.
int sight_find_windows(Sight *sight, const place *eye, rst_point size, const Window **windows);

#endif
