// The levels of the portal cases, and the frames that Rastrum and the OpenGL peer both draw.
#ifndef BENCH_PORTAL_TOUR_H
#define BENCH_PORTAL_TOUR_H

#include "harness/case.h"
#include "portal/world.h"

// The last has ten times the groups of the first, and looks the same.
typedef enum TourLevel { WARREN, FISHY, WIDE_WARREN, TOUR_LEVEL_COUNT } TourLevel;

#define FISHY_FILE BENCH_SAMPLES "/forsaken/fishy/fishy.mxv"

// The game's own.
enum { NEAR_PLANE = 25, FAR_PLANE = 12288 };

typedef struct TourStop {
    place eye;
    // The level's lamps, and a few lights that fly near the camera.
    rst_light *lights;
    size_t light_count;
} TourStop;

// Moving the camera and the lights is the game's work, so it is done beforehand.
typedef struct PortalTour {
    level_world world;
    TourStop stops[FRAME_COUNT];
} PortalTour;

// Makes or reads a level, once for the whole run.
const portal_level *tour_level(TourLevel which);

// Loads a level into a renderer. The tour is then ended with `world_destroy`.
void tour_load(PortalTour *tour, rst_renderer *renderer, TourLevel which);

#endif
