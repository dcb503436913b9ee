// A level, loaded into Rastrum.

#ifndef PORTAL_WORLD_H
#define PORTAL_WORLD_H

#include "level.h"

typedef enum world_look {
    LOOK_TEXTURED,
    // Only what is solid, with no texture or light. Red is the group's number.
    LOOK_GROUP_IDS,
} world_look;

typedef struct world_mesh {
    rst_mesh handle;
    // For a mesh that moves: the vertices that the renderer has, and then room for as many again.
    rst_vertex *shown;
} world_mesh;

typedef struct world_group {
    // One for each of the level's.
    world_mesh *meshes;
    // Each has a tag of its own, from WORLD_FIRST_TAG on.
    rst_mesh_draw *parts;
    size_t part_count;
} world_group;

#define WORLD_FIRST_TAG 1024

typedef struct level_world {
    rst_renderer *renderer;
    // Must outlive the world.
    const portal_level *level;
    rst_portals portals;
    rst_texture *textures;
    world_group *groups;
    uint64_t part_count;
} level_world;

// Makes a bilinear texture with every mip level.
rst_texture world_create_texture(rst_renderer *renderer, const level_texture *texture,
                                 demo_error *error);

// Fills an all-zero world. A level with no sight trees gets generated ones.
bool world_create(level_world *world, rst_renderer *renderer, const portal_level *level,
                  world_look look, demo_error *error);

// Also for a world that is all-zero, or that failed half way.
void world_destroy(level_world *world);

// Sets animated polygons and liquids as they are at a time.
void world_animate(level_world *world, double seconds, demo_error *error);

// Moves a place in a straight line, and through any portals on the way.
place world_move(const level_world *world, place from, rst_vector to, demo_error *error);

// The game's camera: 90 degrees wide, with its near plane at 25.
rst_portals_frame world_frame(const place *eye, rst_rect viewport);

#endif
