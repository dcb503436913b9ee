// All that moves in one frame: a level's lamps, and in the demo's own level ships, bolts and
// sparks.

#ifndef PORTAL_CAST_H
#define PORTAL_CAST_H

#include "flight.h"
#include "props.h"

enum { MAX_MODELS = 32, MAX_POLYGONS = 64, MAX_PARTICLES = 384 };
enum { MAX_LIGHTS = RST_MAX_DRAW_LIGHTS + 32 };

// The level's own parts have tags from WORLD_FIRST_TAG on.
enum { TAG_SUN = 1, TAG_FIRST_SHIP };

// How many frames further along the lap the remote camera is.
enum { REMOTE_LEAD = 430 };

typedef struct cast {
    // Points to the arrays below.
    rst_portals_cast desc;
    rst_model models[MAX_MODELS];
    rst_polygon polygons[MAX_POLYGONS];
    rst_particle particles[MAX_PARTICLES];
    rst_light lights[MAX_LIGHTS];
} cast;

// Starts a frame with those of a level's lamps that are on.
void cast_begin(cast *cast, const portal_level *level, double seconds);

// Adds what moves in the demo's own level.
void cast_add_traffic(cast *cast, const level_world *keep, const props *props, const lap *lap,
                      uint32_t frame, demo_error *error);

#endif
