#include "hospital.h"

#include "map_file.h"
#include "tile_art.h"

#include <stdlib.h>

// Furniture or litter, and on each of two walls either two fittings or the two parts of a door.
// Each tile has room for one person.
enum { MAX_PROPS_PER_TILE = 5 };
// One in so many people is turning invisible.
enum { FADING_INTERVAL = 8 };
enum {
    ASK_LOOKS = 100,
    ASK_SEATED,
    ASK_ROLE,
    ASK_START,
    ASK_LITTER,
    ASK_FITTING,
    ASK_HANGING = 110
};

bool hospital_create(hospital *hospital, int side, demo_error *error) {
    size_t area = (size_t)side * (size_t)side;
    hospital->side = side;
    hospital->tiles = demo_allocate(error, area, sizeof(rst_tile));
    hospital->uses = demo_allocate(error, area, sizeof(tile_use));
    hospital->props = demo_allocate(error, area * MAX_PROPS_PER_TILE, sizeof(prop));
    hospital->people = demo_allocate(error, area, sizeof(person));
    return demo_ok(error);
}

void hospital_destroy(hospital *hospital) {
    free(hospital->tiles);
    free(hospital->uses);
    free(hospital->props);
    free(hospital->people);
}

rst_tile *hospital_tile(const hospital *hospital, rst_point tile) {
    return &hospital->tiles[tile.y * hospital->side + tile.x];
}

tile_use *hospital_use(const hospital *hospital, rst_point tile) {
    return &hospital->uses[tile.y * hospital->side + tile.x];
}

int hospital_chance(const hospital *hospital, rst_point tile, int question, int range) {
    return demo_noise(tile.x - hospital->centre.x, tile.y - hospital->centre.y, question, range);
}

static person *add_person(hospital *hospital, role role, activity activity, rst_point tile,
                          int seed) {
    person *added = &hospital->people[hospital->person_count++];
    *added = (person){
        .role = role,
        .activity = activity,
        .route = {tile.x, tile.y, 0, 0},
        .looks = hospital_chance(hospital, tile, ASK_LOOKS + 1000 * seed, 1 << 20),
        .is_fading = hospital->person_count % FADING_INTERVAL == 0,
    };
    return added;
}

static void add_sitter(hospital *hospital, prop_kind seat, rst_point tile, facing facing,
                       rst_point second_tile) {
    if (hospital_chance(hospital, tile, ASK_SEATED, 3) == 0) return;
    person *sitter =
        add_person(hospital, seat == PROP_ARMCHAIR ? DOCTOR : PATIENT, SITTING, tile, 0);
    sitter->facing = facing;
    sitter->seat_second_tile = second_tile;
}

void hospital_add_prop(hospital *hospital, prop_kind kind, rst_point tile, facing facing,
                       int fabric) {
    hospital->props[hospital->prop_count++] =
        (prop){.kind = kind, .tile = tile, .facing = facing % 2, .fabric = fabric};
    if (prop_models[kind].placement != STANDING) return;
    rst_point step = prop_second_tile(kind, facing), second = {tile.x + step.x, tile.y + step.y};
    *hospital_use(hospital, tile) = *hospital_use(hospital, second) = FURNISHED;
    if (!prop_models[kind].is_seat) return;
    add_sitter(hospital, kind, tile, facing, step);
    if (step.x || step.y) add_sitter(hospital, kind, second, facing, (rst_point){0, 0});
}

void hospital_add_bystander(hospital *hospital, role role, rst_point tile, facing facing) {
    add_person(hospital, role, WAITING, tile, 0)->facing = facing;
    *hospital_use(hospital, tile) = OCCUPIED;
}

void hospital_add_walkers(hospital *hospital, rst_rect route, int count) {
    static const role roles[] = {DOCTOR,  NURSE,   HANDYMAN, DOCTOR,
                                 PATIENT, PATIENT, PATIENT,  PATIENT};
    rst_point corner = {route.x, route.y};
    int gap = 2 * (route.width + route.height) * TILE_UNITS / count;
    for (int i = 0; i < count; i++) {
        int role = hospital_chance(hospital, corner, ASK_ROLE + 1000 * i, COUNT_OF(roles));
        person *walker = add_person(hospital, roles[role], WALKING, corner, i);
        // Each keeps more than a tile behind the next.
        int slack = gap - TILE_UNITS * 5 / 4;
        walker->route = route;
        walker->head_start =
            i * gap + hospital_chance(hospital, corner, ASK_START + 1000 * i, slack);
    }
    for (int y = 0; y <= route.height; y++)
        for (int x = 0; x <= route.width; x++)
            if (x == 0 || y == 0 || x == route.width || y == route.height)
                *hospital_use(hospital, (rst_point){route.x + x, route.y + y}) = OCCUPIED;
}

void hospital_add_door(hospital *hospital, rst_point tile, facing facing, int fabric) {
    rst_tile *doorway = hospital_tile(hospital, tile);
    (facing == SOUTH ? &doorway->north_wall : &doorway->west_wall)->sprite = 0;
    doorway->flags |= facing == SOUTH ? RST_TILE_TALL_NORTH : RST_TILE_TALL_WEST;
    hospital_add_prop(hospital, PROP_DOOR_FRAME, tile, facing, fabric);
    hospital_add_prop(hospital, PROP_DOOR_SHUT, tile, facing, fabric);
    hospital->props[hospital->prop_count - 1].user = hospital->person_count - 1;
}

static void decorate_wall(hospital *hospital, rst_point tile, int sprite, facing facing) {
    static const prop_kind fittings[] = {PROP_RADIATOR, PROP_RADIATOR, PROP_BIN, PROP_EXTINGUISHER};
    static const prop_kind hangings[] = {PROP_PICTURE, PROP_NOTICES, PROP_RED_CROSS};
    if (!map_sprite_is_wall(sprite)) return;
    size_t fitting = (size_t)hospital_chance(hospital, tile, ASK_FITTING + (int)facing, 5);
    size_t hanging = (size_t)hospital_chance(hospital, tile, ASK_HANGING + (int)facing, 5);
    if (wall_is_plain(sprite) && hanging < COUNT_OF(hangings))
        hospital_add_prop(hospital, hangings[hanging], tile, facing, 0);
    if (*hospital_use(hospital, tile) != FURNISHED && fitting < COUNT_OF(fittings))
        hospital_add_prop(hospital, fittings[fitting], tile, facing, 0);
}

void hospital_add_clutter(hospital *hospital) {
    static const prop_kind litter[] = {PROP_CAN, PROP_PAPERS, PROP_CAN, PROP_PAPERS, PROP_PUDDLE};
    for (int i = 0; i < hospital->side * hospital->side; i++) {
        rst_point tile = {i % hospital->side, i / hospital->side};
        if (hospital->uses[i] == OUTDOORS) continue;
        decorate_wall(hospital, tile, hospital->tiles[i].north_wall.sprite, SOUTH);
        decorate_wall(hospital, tile, hospital->tiles[i].west_wall.sprite, EAST);
        size_t piece = (size_t)hospital_chance(hospital, tile, ASK_LITTER, 40);
        if (hospital->uses[i] != FURNISHED && piece < COUNT_OF(litter))
            hospital_add_prop(hospital, litter[piece], tile, piece % 3 ? SOUTH : EAST, 0);
    }
}
