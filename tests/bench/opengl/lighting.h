// The original's lighting: on the CPU, for each vertex, in each frame.
#ifndef OPENGL_LIGHTING_H
#define OPENGL_LIGHTING_H

#include "cases/portal_tour.h"

typedef struct Bounds {
    rst_vector min, max;
} Bounds;

Bounds bounds_of(const level_mesh *mesh);

// Writes the colours of a mesh of a group, or gives false if no light reaches it.
bool light_mesh(const portal_level *level, uint32_t group, const level_mesh *mesh, Bounds bounds,
                const TourStop *stop, rst_color *colors);

#endif
