// The loop that the demo's own level is built along, and that its ships fly. A place on it is a
// number: each whole one is a waypoint.

#ifndef PORTAL_ROUTE_H
#define PORTAL_ROUTE_H

#include "vector.h"

// The waypoints where one group ends and the next begins.
enum {
    AT_SPHERE = 2,
    AT_GATE = 8,
    AT_REACTOR = 10,
    AT_REACTOR_END = 12,
    AT_HALL = 16,
    WAYPOINT_COUNT = 17
};

rst_vector route_point(float along);

// Of length 1.
rst_vector route_direction(float along);

#endif
