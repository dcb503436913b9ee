#include "level.h"

#include "rooms.h"

#include <stdlib.h>

enum { SHORTEST_WALK = 2, LONGEST_WALK = 7, INDOOR_PLANS = 3 };
enum { ASK_PLAN = 400, ASK_TURNED, ASK_WALK };

// Whether a rectangle of tiles is vacant hospital ground, with no wall inside it.
static bool is_clear(const hospital *hospital, rst_rect area) {
    if (area.x + area.width > hospital->side || area.y + area.height > hospital->side) return false;
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            rst_point at = {area.x + x, area.y + y};
            const rst_tile *tile = hospital_tile(hospital, at);
            if (*hospital_use(hospital, at) != VACANT || (y && tile->north_wall.sprite) ||
                (x && tile->west_wall.sprite))
                return false;
        }
    }
    return true;
}

// A room is followed by a lane on its south side and one on its east side.
static void try_room(hospital *hospital, rst_point corner) {
    if (!is_clear(hospital, (rst_rect){corner.x, corner.y, ROOM_SIDE + 1, ROOM_SIDE + 1})) return;
    int choice = hospital_chance(hospital, corner, ASK_PLAN, 1000);
    room room = {choice % 2 ? walled_room(choice / 2) : open_room(choice / 2 % INDOOR_PLANS),
                 corner, hospital_chance(hospital, corner, ASK_TURNED, 2) ? EAST : SOUTH};
    room_furnish(hospital, room, false);
    hospital_add_walkers(hospital, (rst_rect){corner.x, corner.y + ROOM_SIDE, ROOM_SIDE, 0}, 1);
    hospital_add_walkers(hospital, (rst_rect){corner.x + ROOM_SIDE, corner.y, 0, ROOM_SIDE - 1}, 1);
}

static void try_walk(hospital *hospital, rst_point start) {
    int choice = hospital_chance(hospital, start, ASK_WALK, 4);
    if (choice > 1) return;
    for (int length = LONGEST_WALK; length >= SHORTEST_WALK; length--) {
        int width = choice ? length : 0, height = length - width;
        if (is_clear(hospital, (rst_rect){start.x, start.y, width + 1, height + 1})) {
            hospital_add_walkers(hospital, (rst_rect){start.x, start.y, width, height}, 1);
            return;
        }
    }
}

bool level_furnish(hospital *hospital, const map_file *map, demo_error *error) {
    if (!hospital_create(hospital, MAP_SIDE, error)) return false;
    const int area = MAP_SIDE * MAP_SIDE;
    hospital->centre = map->cameras[0];
    for (int i = 0; i < area; i++) {
        map_tile tile = map->tiles[i / MAP_SIDE][i % MAP_SIDE];
        hospital->tiles[i] = map_tile_for_scene(tile);
        hospital->uses[i] = tile.hospital ? VACANT : OUTDOORS;
    }
    for (int i = 0; i < area; i++) try_room(hospital, (rst_point){i % MAP_SIDE, i / MAP_SIDE});
    for (int i = 0; i < area; i++) try_walk(hospital, (rst_point){i % MAP_SIDE, i / MAP_SIDE});
    hospital_add_clutter(hospital);
    return true;
}

bool level_load(hospital *hospital, const char *path, demo_error *error) {
    map_file *map = demo_allocate(error, 1, sizeof *map);
    bool loaded = map && map_file_read(path, map, error) && level_furnish(hospital, map, error);
    free(map);
    return loaded;
}
