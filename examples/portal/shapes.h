// Rings, and the shapes that a builder can make of them.

#ifndef PORTAL_SHAPES_H
#define PORTAL_SHAPES_H

#include "builder.h"

ring ring_circle(rst_vector middle, rst_vector forward, float radius, int count);

// Has MAX_RING_POINTS, so that it can be joined to a circle of as many. Sizes are from the middle.
ring ring_octagon(rst_vector middle, rst_vector forward, float width, float height, float chamfer);

// What the inside of a passage is covered with.
typedef struct lining {
    const surface *floor, *wall, *ceiling;
} lining;

// The inside of a passage from one ring to the next, which has as many points.
void shape_passage(builder *builder, const lining *lining, const ring *from, const ring *to,
                   int steps);

// Fills a ring, for one who looks the way that it faces.
void shape_lid(builder *builder, const surface *surface, const ring *ring);

// A level rectangle that faces up, from its least corner, in square cells.
void shape_deck(builder *builder, const surface *surface, rst_vector corner, int columns, int rows,
                float cell);

// A point of an outline that is turned about an axis.
typedef struct station {
    float along, radius;
} station;

// The outside of a round solid, with the texture wrapped around it.
void shape_lathe(builder *builder, const surface *surface, rst_vector base, rst_vector axis,
                 const station *outline, size_t count, int sides);

void shape_torus(builder *builder, const surface *surface, rst_vector middle, rst_vector axis,
                 float radius, float thickness);

#endif
