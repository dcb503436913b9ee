#include "portal_warren.h"

#include "portal/builder.h"
#include "portal/textures.h"

// Sizes are in cells. Rooms have x and z as axes 0 and 2, and a door is two cells by two.
enum { ROWS = 8, ROOM = 8, PITCH = 12, DOOR = 2, DOOR_SILL = 1, CELL = 128, ROUGHNESS = 22 };

static const surface FLOOR = {TEXTURE_TILES, 256, .color = {1, 1, 1}};
static const surface WALL = {TEXTURE_BRICKS, 256, .color = {1, 1, 1}};
static const surface CEILING = {TEXTURE_GROUND, 256, .color = {1, 1, 1}};
static const surface PILLAR = {TEXTURE_RUNES, 256, .color = {1, 1, 1}};
static const surface LINING = {TEXTURE_PANELS, 256, .color = {1, 1, 1}};
static const surface FENCE = {TEXTURE_GRILLE, 256, .color = {1, 1, 1}};
static const surface PANE = {TEXTURE_GLASS, 256, .color = {0.1f, 0.3f, 0.4f},
                             .material.blend = RST_MESH_BLEND_ADD};

// A corner of a cell.
typedef struct Node {
    int at[3];
} Node;

typedef struct Box {
    Node min, max;
} Box;

typedef struct Warren {
    builder builder;
    int columns;
} Warren;

// A room, and then the corridors that leave it toward +x and +z.
static uint32_t group_of(int column, int row, int part) { return (column * ROWS + row) * 3 + part; }

static Box room_box(int column, int row) {
    int x = column * PITCH, z = row * PITCH;
    return (Box){{{x, 0, z}}, {{x + ROOM, 4 + demo_noise(column, row, 1, 2), z + ROOM}}};
}

// The corridor that leaves a room along an axis. At the edge of the level it is a dead end.
static Box corridor_box(int column, int row, int axis) {
    Box box = room_box(column, row);
    box.min.at[axis] += ROOM;
    box.max.at[axis] += PITCH - ROOM;
    box.min.at[2 - axis] += 2 + demo_noise(column, row, 2 + axis, ROOM - DOOR - 3);
    box.max.at[2 - axis] = box.min.at[2 - axis] + DOOR;
    box.min.at[1] = DOOR_SILL;
    box.max.at[1] = DOOR_SILL + DOOR;
    return box;
}

// Nodes are moved a little, but not out of the plane of a room's wall. Within it they move around
// one room in sixteen, whose doors are then concave: about the share that the game's levels have.
static rst_vector position_of(Node node) {
    bool in_wall[3] = {node.at[0] % PITCH % ROOM == 0, false, node.at[2] % PITCH % ROOM == 0};
    bool is_rough =
        !(in_wall[0] || in_wall[2]) || (node.at[0] / PITCH % 4 == 2 && node.at[2] / PITCH % 4 == 3);
    float at[3];
    for (int axis = 0; axis < 3; axis++) {
        int shift = demo_noise(node.at[0], node.at[2], 3 * node.at[1] + axis, 2 * ROUGHNESS + 1);
        at[axis] =
            (float)(node.at[axis] * CELL + (is_rough && !in_wall[axis] ? shift - ROUGHNESS : 0));
    }
    return vec(at[0], at[1], at[2]);
}

static rst_vector middle_of(Box box) {
    return vec_mix(position_of(box.min), position_of(box.max), 0.5f);
}

// Steps along the two axes that follow `axis`.
static rst_vector beside(Node node, int axis, int u, int v) {
    node.at[(axis + 1) % 3] += u;
    node.at[(axis + 2) % 3] += v;
    return position_of(node);
}

static bool is_in_door(Node node, int axis, const Box *door) {
    bool inside = door != NULL;
    for (int other = 0; other < 3 && inside; other++)
        inside = other == axis ||
                 (node.at[other] >= door->min.at[other] && node.at[other] < door->max.at[other]);
    return inside;
}

// The cells of a box's section at `depth` along an axis, facing that way or back.
static void add_side(builder *builder, const surface *surface, Box box, int axis, int depth,
                     bool faces_back, const Box *door) {
    int first = (axis + 1) % 3, second = (axis + 2) % 3;
    Node node = box.min;
    node.at[axis] = depth;
    for (; node.at[first] < box.max.at[first]; node.at[first]++)
        for (node.at[second] = box.min.at[second]; node.at[second] < box.max.at[second];
             node.at[second]++)
            if (!is_in_door(node, axis, door))
                builder_add_quad(builder, surface, position_of(node),
                                 beside(node, axis, !faces_back, faces_back),
                                 beside(node, axis, 1, 1),
                                 beside(node, axis, faces_back, !faces_back));
}

static void add_door(builder *builder, Box corridor, int axis, int depth, bool against,
                     uint32_t group) {
    static const int around[][2] = {{0, 0}, {0, 1}, {0, 2}, {1, 2}, {2, 2}, {2, 1}, {2, 0}, {1, 0}};
    ring ring = {.count = COUNT_OF(around)};
    corridor.min.at[axis] = depth;
    for (int i = 0; i < ring.count; i++)
        ring.points[i] = beside(corridor.min, axis, around[i][0], around[i][1]);
    builder_add_portal(builder, &ring, against, group);
}

static void add_light(builder *builder, Box box, int seed) {
    float hue = (float)demo_noise(box.min.at[0], box.min.at[2], seed, 100) / 100;
    builder->ambient = vec(0.12f, 0.12f, 0.16f);
    builder_add_light(builder, middle_of(box), 1500, vec(1.1f - hue, 0.6f, 0.1f + hue));
}

// Two pillars. One room in four also has a fence, and another a pane of glass.
static void furnish(builder *builder, Box room, int column, int row) {
    for (int corner = 1; corner < ROOM; corner += ROOM - 3) {
        int x = room.min.at[0] + corner, z = room.min.at[2] + corner;
        Box pillar = {{{x, 0, z}}, {{x + 1, room.max.at[1], z + 1}}};
        for (int axis = 0; axis < 3; axis += 2) {
            add_side(builder, &PILLAR, pillar, axis, pillar.min.at[axis], true, NULL);
            add_side(builder, &PILLAR, pillar, axis, pillar.max.at[axis], false, NULL);
        }
    }
    int kind = (column + 2 * row) % 4;
    Box screen = {{{room.min.at[0] + 2, 0, 0}}, {{room.min.at[0] + 5, 2, 0}}};
    for (int faces_back = 0; faces_back < 2 && kind < 2; faces_back++)
        add_side(builder, kind ? &PANE : &FENCE, screen, 2, room.min.at[2] + 5, faces_back, NULL);
}

static void build_room(Warren *warren, int column, int row) {
    builder *builder = &warren->builder;
    Box room = room_box(column, row);
    add_light(builder, room, 5);
    add_side(builder, &FLOOR, room, 1, 0, false, NULL);
    add_side(builder, &CEILING, room, 1, room.max.at[1], true, NULL);
    for (int axis = 0; axis < 3; axis += 2) {
        int part = 1 + axis / 2, west = column - (axis == 0), south = row - (axis == 2);
        Box out = corridor_box(column, row, axis), in = corridor_box(west, south, axis);
        bool has_way_in = west >= 0 && south >= 0;
        add_side(builder, &WALL, room, axis, room.max.at[axis], true, &out);
        add_side(builder, &WALL, room, axis, room.min.at[axis], false, has_way_in ? &in : NULL);
        add_door(builder, out, axis, room.max.at[axis], false, group_of(column, row, part));
        if (has_way_in)
            add_door(builder, in, axis, room.min.at[axis], true, group_of(west, south, part));
    }
    furnish(builder, room, column, row);
    builder_finish_group(builder, group_of(column, row, 0), "Room");
}

static void build_corridor(Warren *warren, int column, int row, int axis) {
    builder *builder = &warren->builder;
    Box box = corridor_box(column, row, axis);
    add_light(builder, box, 6);
    for (int across = 0; across < 3; across++) {
        if (across == axis) continue;
        add_side(builder, &LINING, box, across, box.min.at[across], false, NULL);
        add_side(builder, &LINING, box, across, box.max.at[across], true, NULL);
    }
    int east = column + (axis == 0), north = row + (axis == 2);
    add_door(builder, box, axis, box.min.at[axis], true, group_of(column, row, 0));
    if (east < warren->columns && north < ROWS)
        add_door(builder, box, axis, box.max.at[axis], false, group_of(east, north, 0));
    else
        add_side(builder, &LINING, box, axis, box.max.at[axis], true, NULL);
    builder_finish_group(builder, group_of(column, row, 1 + axis / 2), "Corridor");
}

// A group is lit from its neighbours.
static void connect_lights(portal_level *level, level_group *group, demo_error *error) {
    group->lit_from = level_allocate(level, group->portal_count, sizeof(uint32_t), error);
    for (uint32_t i = 0; group->lit_from && i < group->portal_count; i++)
        group->lit_from[group->lit_from_count++] = group->portals[i].group;
}

// From room to room, turning all the while. Every other view is along a corridor, from its mouth.
static place start_point(int number) {
    int column = 1 + number % 3, row = 2 + number / 2;
    Box room = room_box(column, row);
    rst_vector forward = vec_turn(vec(0, -0.1f, 1), vec(0, 1, 0), 0.7f + 0.9f * (float)number);
    rst_vector position = vec_along(middle_of(room), forward, -200);
    if (number % 2) {
        int axis = number % 4 - 1;
        forward = axis == 0 ? vec(1, 0.03f, 0.1f) : vec(-0.1f, 0.03f, 1);
        position = vec_along(middle_of(corridor_box(column, row, axis)), forward, -900);
    }
    return (place){group_of(column, row, 0), position, axes_facing(forward, vec(0.1f, 1, 0.1f))};
}

void warren_build(portal_level *level, int columns, int start_count, demo_error *error) {
    textures_paint(level, error);
    Warren warren = {builder_open(level, group_of(columns, 0, 0), error), columns};
    for (int at = 0; at < columns * ROWS; at++) {
        build_room(&warren, at / ROWS, at % ROWS);
        build_corridor(&warren, at / ROWS, at % ROWS, 0);
        build_corridor(&warren, at / ROWS, at % ROWS, 2);
    }
    builder_close(&warren.builder);
    for (uint32_t g = 0; g < level->group_count; g++)
        connect_lights(level, &level->groups[g], error);
    level->starts = level_allocate(level, start_count, sizeof *level->starts, error);
    for (int i = 0; level->starts && i < start_count; i++)
        level->starts[level->start_count++] = start_point(i);
}
