// Makes a level's groups out of polygons, one group at a time, and bakes light into their vertices.
// Corners go clockwise as seen from the front.

#ifndef PORTAL_BUILDER_H
#define PORTAL_BUILDER_H

#include "level.h"

// What a polygon is covered with. A group has one mesh for each of these that it uses.
typedef struct surface {
    uint32_t texture;
    // The world units that one repeat of the texture covers.
    float size;
    // Multiplies the baked light. An unlit material has this alone.
    rst_vector color;
    // 1 minus the alpha.
    float transparency;
    rst_material material;
    // See `level_mesh`.
    float ripple, flow;
} surface;

typedef struct baked_light {
    rst_vector position, color;
    float radius;
} baked_light;

enum { MAX_BAKED_LIGHTS = 24, MAX_RING_POINTS = 32 };

// A closed outline that runs clockwise, as seen by one who looks along the way that it faces.
typedef struct ring {
    int count;
    rst_vector points[MAX_RING_POINTS];
} ring;

typedef struct builder {
    portal_level *level;
    demo_error *error;
    // The light on the polygons that follow. It starts dark in each group.
    rst_vector ambient, toward_sun, sunlight;
    baked_light lights[MAX_BAKED_LIGHTS];
    int light_count;
    struct draft *draft;
} builder;

// Gives a level its groups, all empty. After a failure, the builder's other calls do nothing.
builder builder_open(portal_level *level, uint32_t group_count, demo_error *error);

void builder_close(builder *builder);

// Makes a group of all that was added since the last one.
void builder_finish_group(builder *builder, uint32_t index, const char *name);

void builder_add_light(builder *builder, rst_vector position, float radius, rst_vector color);

// A vertex with the light baked in, and with the texture laid flat on the plane of `normal`.
rst_vertex builder_vertex(const builder *builder, const surface *surface, rst_vector position,
                          rst_vector normal);

// Two triangles. One is left out if two of its corners are the same.
void builder_add_vertices(builder *builder, const surface *surface, const rst_vertex corners[4]);

void builder_add_quad(builder *builder, const surface *surface, rst_vector a, rst_vector b,
                      rst_vector c, rst_vector d);

// A way out to another group, for one who goes through the ring the way that it faces or against
// it.
void builder_add_portal(builder *builder, const ring *ring, bool against, uint32_t group);

#endif
