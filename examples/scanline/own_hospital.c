// From west to east, and from north to south, a block is a lane, two rooms, a row of seats and
// another lane. The lanes make a ring that people walk round.

#include "own_hospital.h"

#include "prop_art.h"
#include "rooms.h"
#include "tile_art.h"

enum { SEATS_AT = 1 + 2 * ROOM_SIDE, BLOCK_SIDE = SEATS_AT + 2, RING_WALKERS = 14 };
// Larger outputs show the hospital's edge.
enum { MAX_BLOCKS = 31 };
enum { ASK_PLAN = 300, ASK_TURNED, ASK_SEAT, ASK_FABRIC };

static void lay_floor(hospital *hospital, room room) {
    for (int i = 0; i < ROOM_SIDE * ROOM_SIDE; i++) {
        rst_tile *tile = hospital_tile(hospital, room_tile(room, i % ROOM_SIDE, i / ROOM_SIDE));
        tile->floor.sprite = (uint16_t)room.plan->floor;
        if (room.plan->overlay)
            tile->overlay = (rst_slot){.sprite = (uint16_t)room.plan->overlay, .transparency = 127};
    }
}

// Only the south and east faces of walls are seen, so a room paints over a shared wall of the room
// to its north or west.
static void raise_walls(hospital *hospital, room room) {
    rst_point corner = room.corner;
    for (int across = 0; across <= ROOM_SIDE; across += ROOM_SIDE) {
        for (int along = 0; along < ROOM_SIDE; along++) {
            bool has_window = across && along % 2;
            int north = room.plan->wall + (has_window ? WALL_WINDOW : WALL_PLAIN);
            hospital_tile(hospital, (rst_point){corner.x + along, corner.y + across})
                ->north_wall.sprite = (uint16_t)north;
            hospital_tile(hospital, (rst_point){corner.x + across, corner.y + along})
                ->west_wall.sprite = (uint16_t)(north + 1);
        }
    }
}

static void build_room(hospital *hospital, const room_plan *plan, rst_point corner, facing facing) {
    room room = {plan, corner, facing};
    lay_floor(hospital, room);
    if (plan->wall) raise_walls(hospital, room);
    room_furnish(hospital, room, plan->wall != 0);
}

static void furnish_corridor(hospital *hospital, rst_point tile, facing facing, int fabric) {
    static const prop_kind kinds[] = {PROP_BENCH, PROP_BENCH, PROP_BENCH, PROP_BENCH, PROP_BENCH,
                                      PROP_BENCH, PROP_PLANT, PROP_PALM,  PROP_DRINKS};
    if (*hospital_use(hospital, tile) != VACANT) return;
    size_t choice = (size_t)hospital_chance(hospital, tile, ASK_SEAT, COUNT_OF(kinds) * 7 / 4);
    if (choice < COUNT_OF(kinds))
        hospital_add_prop(hospital, kinds[choice], tile, facing, fabric);
    else if (choice == COUNT_OF(kinds))
        hospital_add_bystander(hospital, PATIENT, tile, facing);
}

static void build_block(hospital *hospital, rst_point block) {
    int x = block.x + 1, y = block.y + 1;
    int plan = hospital_chance(hospital, block, ASK_PLAN, 1000);
    facing either = hospital_chance(hospital, block, ASK_TURNED, 2) ? EAST : SOUTH;
    // The north-west room has no way out to the seats, so it is left open to the lanes.
    build_room(hospital, open_room(plan), (rst_point){x, y}, either);
    build_room(hospital, walled_room(plan), (rst_point){x + ROOM_SIDE, y}, EAST);
    build_room(hospital, walled_room(plan + 2), (rst_point){x, y + ROOM_SIDE}, SOUTH);
    build_room(hospital, walled_room(plan + 3), (rst_point){x + ROOM_SIDE, y + ROOM_SIDE}, either);

    int fabric = hospital_chance(hospital, block, ASK_FABRIC, FABRICS);
    for (int along = 0; along < 2 * ROOM_SIDE; along++) {
        furnish_corridor(hospital, (rst_point){x + along, block.y + SEATS_AT}, SOUTH, fabric);
        furnish_corridor(hospital, (rst_point){block.x + SEATS_AT, y + along}, EAST, fabric);
    }
    rst_rect ring = {block.x, block.y, BLOCK_SIDE - 1, BLOCK_SIDE - 1};
    hospital_add_walkers(hospital, ring, RING_WALKERS);
}

bool own_hospital_build(hospital *hospital, int least_side, demo_error *error) {
    // An odd count keeps the same block in the middle at every size.
    int blocks = (least_side + BLOCK_SIDE - 1) / BLOCK_SIDE | 1;
    if (blocks > MAX_BLOCKS) blocks = MAX_BLOCKS;
    int side = blocks * BLOCK_SIDE;
    if (!hospital_create(hospital, side, error)) return false;

    hospital->centre = (rst_point){side / 2, side / 2};
    for (int i = 0; i < side * side; i++) {
        hospital->tiles[i].floor.sprite = FLOOR_CORRIDOR;
        hospital->uses[i] = VACANT;
    }
    for (int y = 0; y < side; y += BLOCK_SIDE)
        for (int x = 0; x < side; x += BLOCK_SIDE) build_block(hospital, (rst_point){x, y});
    hospital_add_clutter(hospital);
    return true;
}
