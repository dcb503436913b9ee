// The demo's own level. A small sphere in a hall opens on a vale, which fills the same space as all
// the rest. From a gate in the vale, tunnels lead back to the hall by way of a reactor.

#ifndef PORTAL_KEEP_H
#define PORTAL_KEEP_H

#include "shapes.h"

enum { GROUP_HALL, GROUP_VALE, GROUP_INTAKE, GROUP_REACTOR, GROUP_CONDUIT, KEEP_GROUP_COUNT };

#define SPHERE_MIDDLE vec(0, 0, 334)
#define SPHERE_RADIUS 250.0f
#define SPHERE_DOOR_RADIUS 154.0f
// The height of the hall's deck, and the foot of its left (-1) or right (1) glass tank.
#define DECK_HEIGHT (-290.0f)
#define TANK_FOOT(side) vec(470.0f * (float)(side), DECK_HEIGHT, 300)
#define SUN_POSITION vec(1150, 720, 7600)
#define BEACON_POSITION vec(950, 900, 2400)

// Fills an all-zero level.
bool keep_build(portal_level *level, demo_error *error);

// The opening at one of the route's AT_* waypoints, facing along the route.
ring keep_door(int waypoint);

// The vale's part of `keep_build`.
void vale_build(builder *builder);

#endif
