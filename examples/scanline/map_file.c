#include "map_file.h"

#include "../common/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Byte offsets in the file, which is little-endian.
enum { RECORDS_AT = 34, PARCELS_AT = 131106, CAMERAS_AT = 163876, HELIPORTS_AT = 163884 };
enum { RECORD_BYTES = 8 };
enum { POND_SPRITE = 69, FIRST_POND_PLANT = 71, LAST_POND_PLANT = 73 };

// Codes from `first` to `last` are the sprites from `sprite` on.
static const struct {
    uint8_t first, last, sprite;
} code_runs[] = {
    {0, 79, 1},      {80, 127, 82},   {128, 129, 132}, {130, 131, 136}, {132, 133, 140},
    {140, 141, 142}, {146, 147, 142}, {148, 149, 213}, {150, 150, 156}, {151, 159, 204},
    {160, 160, 179}, {161, 171, 175}, {172, 172, 179}, {173, 174, 179}, {175, 175, 180},
    {176, 193, 186}, {195, 196, 130}, {197, 198, 134}, {199, 200, 138}, {201, 210, 146},
    {212, 219, 157}, {220, 230, 215},
};

static uint8_t sprite_of(uint8_t code) {
    for (size_t i = 0; i < COUNT_OF(code_runs); i++)
        if (code >= code_runs[i].first && code <= code_runs[i].last)
            return (uint8_t)(code_runs[i].sprite + code - code_runs[i].first);
    return 0;
}

// Codes 140 and 141 divide parcels of land; the game adds those walls itself.
static bool is_no_wall(uint8_t code) { return code == 0 || code == 140 || code == 141; }

static uint16_t read_u16(const uint8_t *bytes) { return (uint16_t)(bytes[0] | bytes[1] << 8); }

static rst_point read_tile_number(const uint8_t *bytes) {
    return (rst_point){read_u16(bytes) % MAP_SIDE, read_u16(bytes) / MAP_SIDE};
}

static map_tile read_tile(const uint8_t *record, const uint8_t *parcel) {
    map_tile tile = {
        .object = record[1],
        .floor = sprite_of(record[2]),
        .north_wall = is_no_wall(record[3]) ? 0 : sprite_of(record[3]),
        .west_wall = is_no_wall(record[4]) ? 0 : sprite_of(record[4]),
        .hospital = !(record[5] & 1) && !(record[7] & 16),
        .parcel = read_u16(parcel),
    };
    // A tall plant has to be drawn with the walls, or later floors would cover it.
    if (is_no_wall(record[3]) && tile.floor >= FIRST_POND_PLANT && tile.floor <= LAST_POND_PLANT) {
        tile.north_wall = tile.floor;
        tile.floor = POND_SPRITE;
    }
    return tile;
}

bool map_file_parse(const char *name, const uint8_t *bytes, size_t size, map_file *map,
                    demo_error *error) {
    if (size < MAP_FILE_BYTES)
        return demo_fail(error, "%s is truncated: it has %lu bytes, and a .map file has %d", name,
                         (unsigned long)size, MAP_FILE_BYTES);
    if (bytes[0] < 1 || bytes[0] > MAP_MAX_PLAYERS)
        return demo_fail(error, "%s is not a .map file: its player count is %d, must be 1 to %d",
                         name, bytes[0], MAP_MAX_PLAYERS);
    map->player_count = bytes[0];
    for (int player = 0; player < MAP_MAX_PLAYERS; player++) {
        rst_point camera = read_tile_number(bytes + CAMERAS_AT + 2 * player);
        if (player < map->player_count && camera.y >= MAP_SIDE)
            return demo_fail(error, "%s is malformed: player %d's camera (%d, %d) is off the map",
                             name, player + 1, (int)camera.x, (int)camera.y);
        map->cameras[player] = camera;
        map->heliports[player] = read_tile_number(bytes + HELIPORTS_AT + 2 * player);
    }
    for (int i = 0; i < MAP_SIDE * MAP_SIDE; i++)
        map->tiles[i / MAP_SIDE][i % MAP_SIDE] =
            read_tile(bytes + RECORDS_AT + RECORD_BYTES * i, bytes + PARCELS_AT + 2 * i);
    return true;
}

bool map_file_read(const char *path, map_file *map, demo_error *error) {
    FILE *file = open_to_read(path);
    if (!file) return demo_fail(error, "cannot open %s: %s", path, strerror(errno));
    uint8_t *bytes = demo_allocate(error, MAP_FILE_BYTES, 1);
    bool parsed = false;
    if (bytes) {
        size_t size = fread(bytes, 1, MAP_FILE_BYTES, file);
        parsed = ferror(file) ? demo_fail(error, "cannot read %s: %s", path, strerror(errno))
                              : map_file_parse(path, bytes, size, map, error);
    }
    free(bytes);
    fclose(file);
    return parsed;
}

rst_tile map_tile_for_scene(map_tile tile) {
    return (rst_tile){.floor.sprite = tile.floor,
                      .north_wall.sprite = tile.north_wall,
                      .west_wall.sprite = tile.west_wall};
}
