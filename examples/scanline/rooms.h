// The plans of rooms, and how they are furnished.

#ifndef SCANLINE_ROOMS_H
#define SCANLINE_ROOMS_H

#include "hospital.h"

#define ROOM_SIDE 5

typedef struct room_plan {
    int floor, wall, overlay;
    // Two characters to a tile: what is there, and which way it faces (v, >, ^ or <). Capitals
    // are people, `|` is the aisle that someone paces, and the rest are the symbols of props.
    const char *rows[ROOM_SIDE];
} room_plan;

// Both take any number, and give one of their plans.
const room_plan *walled_room(int choice);
const room_plan *open_room(int choice);

typedef struct room {
    const room_plan *plan;
    // Its north-west tile.
    rst_point corner;
    // East swaps the plan's rows and columns, and so puts the door on the east side.
    facing facing;
} room;

// The map's tile for a column and a row of a room's plan.
rst_point room_tile(room room, int column, int row);

// Adds a room's props and people. With a door, its walker goes in and out.
void room_furnish(hospital *hospital, room room, bool has_door);

#endif
