// A reader for the tile layers of Theme Hospital's .map files.

#ifndef MAP_FILE_H
#define MAP_FILE_H

#include "../demo.h"

#define MAP_SIDE 128
#define MAP_FILE_BYTES 163948
#define MAP_MAX_PLAYERS 4

typedef struct map_tile {
    // Sprite numbers. A wall of 0 is no wall.
    uint8_t floor, north_wall, west_wall;
    // The type of the object that starts here, or 0.
    uint8_t object;
    // Hospital ground, which can include doorsteps.
    bool hospital;
    uint16_t parcel;
} map_tile;

typedef struct map_file {
    int player_count;
    // Tiles, one for each player.
    rst_point cameras[MAP_MAX_PLAYERS], heliports[MAP_MAX_PLAYERS];
    // By y, then x.
    map_tile tiles[MAP_SIDE][MAP_SIDE];
} map_file;

// `name` is only for the error.
bool map_file_parse(const char *name, const uint8_t *bytes, size_t size, map_file *map,
                    demo_error *error);

bool map_file_read(const char *path, map_file *map, demo_error *error);

rst_tile map_tile_for_scene(map_tile tile);

// Whether a wall sprite is masonry, which casts shadows, and not scenery.
static inline bool map_sprite_is_wall(int sprite) { return sprite >= 82 && sprite <= 164; }

#endif
