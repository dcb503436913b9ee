// Where the camera is: on a script, or where the player has flown it.

#ifndef PORTAL_FLIGHT_H
#define PORTAL_FLIGHT_H

#include "route.h"
#include "world.h"

enum { FRAMES_PER_WAYPOINT = 120, LAP_FRAMES = WAYPOINT_COUNT * FRAMES_PER_WAYPOINT };

// A lap of the route, frame by frame. A place does not tell its group, so the lap is flown once.
typedef struct lap {
    place places[LAP_FRAMES];
} lap;

void lap_fly(lap *lap, const level_world *keep, demo_error *error);

// For any frame, also before the first.
place lap_place(const lap *lap, int64_t frame);

// For a level from a file: goes from one start point to the next, and looks around at each.
enum { FRAMES_PER_START = 4 * DEMO_FRAMES_PER_SECOND };
place flight_among_starts(const portal_level *level, uint64_t frame);

// Flies by the player's controls. Walls stop the camera if the level has BSP trees.
place flight_steer(const level_world *world, place from, const demo_controls *controls,
                   demo_error *error);

#endif
