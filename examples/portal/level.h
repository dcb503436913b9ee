// A portal world as plain data, which the file readers and the builder both fill.

#ifndef PORTAL_LEVEL_H
#define PORTAL_LEVEL_H

#include "../demo.h"
#include "vector.h"

typedef struct level_texture {
    // The name of its PNG file, with no folder. Null if it has none.
    const char *file_name;
    // Straight alpha, with the gamma applied. Null until it is loaded.
    rst_color *pixels;
    int32_t width, height;
    // Whether black is transparent.
    bool keyed;
} level_texture;

// A keyed pixel is dropped if its alpha is this or less.
#define LEVEL_KEY_THRESHOLD 100

// A run of a mesh's indices with one texture.
typedef struct level_batch {
    uint32_t texture, first, count;
} level_batch;

// Says which frame to show when. See script.h.
typedef struct level_script {
    uint16_t *words;
    uint32_t word_count;
} level_script;

// Some vertices of a mesh, whose UVs a script swaps.
typedef struct level_animation {
    uint32_t script, frame_count, vertex_count;
    uint16_t *vertices;
    // A u and a v for each vertex, frame by frame.
    float *uvs;
    bool stopped;
} level_animation;

typedef struct level_mesh {
    // All but the texture, which each batch names.
    rst_material material;
    rst_vertex *vertices;
    uint16_t *indices;
    level_batch *batches;
    level_animation *animations;
    uint32_t vertex_count, index_count, batch_count, animation_count;
    // For a liquid: the height of its waves, and the repeats of its texture that pass in a second.
    float ripple, flow;
} level_mesh;

typedef struct level_group {
    char name[32];
    level_mesh *meshes;
    rst_portal *portals;
    rst_vector *corners;
    // A tree for each portal, if the level has any.
    rst_sight_node *sight;
    // The groups whose lights reach this one.
    uint32_t *lit_from;
    rst_bsp_node *nodes;
    uint32_t mesh_count, portal_count, corner_count, sight_count, lit_from_count, node_count;
} level_group;

// Where a camera or a ship is, and how it is turned.
typedef struct place {
    uint32_t group;
    rst_vector position;
    axes axes;
} place;

typedef enum lamp_kind { LAMP_FIXED, LAMP_PULSING, LAMP_FLICKERING, LAMP_SPOT } lamp_kind;

typedef enum lamp_curve { CURVE_INSTANT, CURVE_LINEAR, CURVE_SINE, CURVE_SMOOTH } lamp_curve;

// A light that is part of the level. Times are in seconds.
typedef struct level_lamp {
    lamp_kind kind;
    // At its brightest, and before it turns.
    rst_light light;
    // It is dark until then: for ever, if it waits for the game to switch it on.
    float delay;
    // A fixed lamp rises once. A pulsing one goes round all four times, and a flickering one keeps
    // to `on` and `off` as the least.
    lamp_curve curve;
    float rise, on, fall, off;
    // For a flickering lamp: its chances in each frame.
    float stays_on, stays_off;
    // What a spot light turns about, and how long a turn takes. Zero does not turn.
    rst_vector axis;
    float period;
} level_lamp;

// It starts all-zero, and owns all that it points to.
typedef struct portal_level {
    level_texture *textures;
    level_group *groups;
    level_script *scripts;
    place *starts;
    level_lamp *lamps;
    uint32_t texture_count, group_count, script_count, start_count, lamp_count;
    // Whether the groups have their sight trees.
    bool has_sight;
    union level_block *newest_block;
} portal_level;

// Gives zeroed memory that lasts as long as the level, or null and an error.
void *level_allocate(portal_level *level, size_t count, size_t size, demo_error *error);

// The same, holding a copy of an array.
void *level_copy(portal_level *level, const void *array, size_t count, size_t size,
                 demo_error *error);

// Leaves the level all-zero.
void level_free(portal_level *level);

#endif
