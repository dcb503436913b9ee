// The game's own picture of its world: tiles, props and people. It knows nothing of drawing order.

#ifndef SCANLINE_HOSPITAL_H
#define SCANLINE_HOSPITAL_H

#include "prop_models.h"

typedef enum role { DOCTOR, NURSE, SURGEON, HANDYMAN, PATIENT } role;
typedef enum activity { WALKING, WAITING, SITTING } activity;

// What a tile is used for. No two routes share a tile, so people never walk through each other.
typedef enum tile_use { OUTDOORS, VACANT, FURNISHED, OCCUPIED } tile_use;

typedef struct prop {
    prop_kind kind;
    rst_point tile;
    facing facing;
    int fabric;
    // For a door: the index of the person that it opens for.
    size_t user;
} prop;

typedef struct person {
    role role;
    activity activity;
    // A walker goes clockwise from tile (x, y) round (x + width, y + height), or there and back if
    // either is zero. Others stay on (x, y).
    rst_rect route;
    // How far along the route a walker is at frame 0, in units.
    int head_start;
    facing facing;
    // For someone on the first tile of a long seat: its second tile.
    rst_point seat_second_tile;
    // Chooses the clothes, the head and the timing of gestures.
    int looks;
    bool is_fading;
} person;

typedef struct hospital {
    // The map is square. Both arrays go row by row.
    int side;
    rst_tile *tiles;
    tile_use *uses;
    // The tile that the camera starts on. Chance is seeded from here.
    rst_point centre;
    prop *props;
    person *people;
    size_t prop_count, person_count;
} hospital;

// Makes an all-zero hospital an empty map.
bool hospital_create(hospital *hospital, int side, demo_error *error);

void hospital_destroy(hospital *hospital);

rst_tile *hospital_tile(const hospital *hospital, rst_point tile);

tile_use *hospital_use(const hospital *hospital, rst_point tile);

// A number below `range` that is fixed for a tile and a `question`.
int hospital_chance(const hospital *hospital, rst_point tile, int question, int range);

// Adds a prop, and most likely people on it if it is a seat. Props face south or east, and people
// on a stool any way.
void hospital_add_prop(hospital *hospital, prop_kind kind, rst_point tile, facing facing,
                       int fabric);

void hospital_add_bystander(hospital *hospital, role role, rst_point tile, facing facing);

// Spreads `count` walkers along a route.
void hospital_add_walkers(hospital *hospital, rst_rect route, int count);

// Adds a door in a tile's north wall (facing south) or west wall, for the last person added.
void hospital_add_door(hospital *hospital, rst_point tile, facing facing, int fabric);

// Hangs things on the walls and drops litter, once all else is in place.
void hospital_add_clutter(hospital *hospital);

#endif
