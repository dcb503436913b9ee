// The indoor groups of the demo's own level.

#include "keep.h"

#include "route.h"
#include "textures.h"

#define GLOWS .material.flags = RST_MATERIAL_UNLIT
#define CLEAR                                                                                      \
    .material = {.blend = RST_MESH_BLEND_ADD,                                                      \
                 .cull = RST_CULL_NONE,                                                            \
                 .flags = RST_MATERIAL_UNLIT | RST_MATERIAL_UNPICKABLE}

static const surface PANELS = {TEXTURE_PANELS, 300, .color = {1, 1, 1}};
static const surface BRICKS = {TEXTURE_BRICKS, 280, .color = {1, 1, 1}};
static const surface TILES = {TEXTURE_TILES, 256, .color = {0.9f, 0.95f, 1}};
static const surface GIRDER = {TEXTURE_GIRDER, 200, .color = {0.75f, 0.75f, 0.8f}};
static const surface RUNES = {TEXTURE_RUNES, 200, .color = {0.75f, 0.7f, 0.6f}};
static const surface GRILLE = {TEXTURE_GRILLE, 256, .color = {0.6f, 0.6f, 0.65f},
                               .material.cull = RST_CULL_NONE};
static const surface LAVA = {TEXTURE_LAVA, 700, .color = {1, 1, 1}, GLOWS, .flow = 0.04f};
static const surface COOLANT = {TEXTURE_WATER, 500, .color = {0.3f, 1, 0.4f}, GLOWS, .flow = 0.1f};
static const surface BLUE_LAMP = {TEXTURE_GLASS, 120, .color = {0.7f, 1, 1}, GLOWS};
static const surface NEON = {TEXTURE_PLAIN, 256, .color = {0.55f, 0.95f, 1}, GLOWS};
static const surface AMBER_NEON = {TEXTURE_PLAIN, 256, .color = {1, 0.72f, 0.3f}, GLOWS};
static const surface GLASS = {TEXTURE_GLASS, 300, .color = {0.08f, 0.36f, 0.4f}, CLEAR};
static const surface FIELD = {TEXTURE_CLOUDS, 300, .color = {0.1f, 0.6f, 0.3f}, CLEAR,
                              .flow = 0.3f};

static const lining GIRDERS = {&GIRDER, &GIRDER, &GIRDER};
static const rst_vector UP = {0, 1, 0}, NORTH = {0, 0, 1};

static ring tunnel_ring(float along, float inset) {
    return ring_octagon(route_point(along), route_direction(along), 210 - inset, 180 - inset,
                        90 - inset / 2);
}

ring keep_door(int waypoint) {
    float along = (float)waypoint;
    if (waypoint == AT_SPHERE)
        return ring_circle(route_point(along), NORTH, SPHERE_DOOR_RADIUS, MAX_RING_POINTS);
    if (waypoint == AT_GATE)
        return ring_circle(route_point(along), route_direction(along), 190, MAX_RING_POINTS);
    return tunnel_ring(along, 0);
}

// Goes on from the last ring to another, which takes its place.
static void extend(builder *builder, const lining *lining, ring *last, ring next, int steps) {
    shape_passage(builder, lining, last, &next, steps);
    *last = next;
}

static void add_door(builder *builder, int waypoint, bool against, uint32_t group) {
    ring door = keep_door(waypoint);
    builder_add_portal(builder, &door, against, group);
}

static void build_tunnel(builder *builder, int from, int to, const surface *lamp) {
    enum { RIBS_PER_WAYPOINT = 3 };
    const lining plates = {&TILES, &PANELS, &PANELS}, lit_rib = {&GIRDER, lamp, &GIRDER};
    int ribs = (to - from) * RIBS_PER_WAYPOINT;
    builder->ambient = vec(0.14f, 0.15f, 0.2f);
    for (int rib = 0; rib < ribs; rib++) {
        float along = (float)from + ((float)rib + 0.5f) / RIBS_PER_WAYPOINT;
        if (rib % 2 == 0) builder_add_light(builder, route_point(along), 620, lamp->color);
        if (rib % 2 == 0) builder_add_light(builder, route_point(along), 420, lamp->color);
    }
    ring last = keep_door(from);
    for (int rib = 0; rib < ribs; rib++) {
        float along = (float)from + ((float)rib + 0.5f) / RIBS_PER_WAYPOINT;
        extend(builder, &plates, &last, tunnel_ring(along - 0.04f, 0), 2);
        extend(builder, &GIRDERS, &last, tunnel_ring(along - 0.025f, 22), 1);
        extend(builder, rib % 2 ? &GIRDERS : &lit_rib, &last, tunnel_ring(along + 0.025f, 22), 1);
        extend(builder, &GIRDERS, &last, tunnel_ring(along + 0.04f, 0), 1);
    }
    extend(builder, &plates, &last, keep_door(to), 1);
}

// A long room with a rib between each bay and the next.
typedef struct nave {
    rst_vector start, forward;
    float width, height, bay;
    int bays;
    lining lining;
} nave;

static ring nave_ring(const nave *nave, float along, float inset) {
    return ring_octagon(vec_along(nave->start, nave->forward, along), nave->forward,
                        nave->width - inset, nave->height - inset, 220 - inset / 2);
}

static void build_nave(builder *builder, const nave *nave, ring *last) {
    const lining lit_rib = {&GIRDER, &GIRDER, &NEON};
    extend(builder, &nave->lining, last, nave_ring(nave, 0, 0), 3);
    for (int bay = 1; bay < nave->bays; bay++) {
        float along = nave->bay * (float)bay;
        extend(builder, &nave->lining, last, nave_ring(nave, along - 45, 0), 3);
        extend(builder, &GIRDERS, last, nave_ring(nave, along - 25, 50), 1);
        extend(builder, &lit_rib, last, nave_ring(nave, along + 25, 50), 1);
        extend(builder, &GIRDERS, last, nave_ring(nave, along + 45, 0), 1);
    }
    extend(builder, &nave->lining, last, nave_ring(nave, nave->bay * (float)nave->bays, 0), 3);
}

// A glass tube around a glowing rod, from the deck to the roof.
static void add_tank(builder *builder, rst_vector foot, const surface *rod) {
    static const station base[] = {{0, 120}, {50, 120}, {90, 92}, {90, 0}};
    static const station cap[] = {{520, 0},   {520, 92}, {560, 120},
                                  {610, 120}, {640, 45}, {780, 45}};
    shape_lathe(builder, &GIRDER, foot, UP, base, COUNT_OF(base), 12);
    shape_lathe(builder, &GIRDER, foot, UP, cap, COUNT_OF(cap), 12);
    shape_lathe(builder, rod, foot, UP, (station[]){{90, 14}, {520, 14}}, 2, 6);
    shape_lathe(builder, &GLASS, foot, UP, (station[]){{90, 85}, {520, 85}}, 2, 16);
}

static void add_sphere(builder *builder) {
    enum { BANDS = 14 };
    rst_vector door = route_point(AT_SPHERE);
    float depth = SPHERE_MIDDLE.z - door.z, opening = atan2f(SPHERE_DOOR_RADIUS, depth);
    station outline[BANDS + 1] = {{0, SPHERE_DOOR_RADIUS}};
    for (int i = 1; i <= BANDS; i++) {
        float angle = opening + (FULL_TURN / 2 - opening) * (float)i / BANDS;
        outline[i] = (station){depth - SPHERE_RADIUS * cosf(angle),
                               i < BANDS ? SPHERE_RADIUS * sinf(angle) : 0};
    }
    shape_lathe(builder, &RUNES, door, NORTH, outline, COUNT_OF(outline), MAX_RING_POINTS);
    shape_torus(builder, &NEON, door, NORTH, SPHERE_DOOR_RADIUS + 3, 5);

    static const station plinth[] = {{-130, 210}, {18, 210}, {18, 160},
                                     {40, 150},   {40, 80},  {64, 100}};
    shape_lathe(builder, &BRICKS, vec(0, DECK_HEIGHT, SPHERE_MIDDLE.z), UP, plinth,
                COUNT_OF(plinth), 16);
}

static void build_hall(builder *builder) {
    const nave nave = {{0, 0, -1100}, NORTH, 720, 420, 560, 4, {&LAVA, &BRICKS, &PANELS}};
    builder->ambient = vec(0.13f, 0.13f, 0.21f);
    for (int i = 0; i < 5; i++) {
        float z = -1050 + 540 * (float)i;
        builder_add_light(builder, vec(0, -330, z), 950, vec(1.2f, 0.45f, 0.1f));
        if (i % 4) builder_add_light(builder, vec(0, 330, z), 1250, vec(0.45f, 0.7f, 1));
    }
    builder_add_light(builder, vec(-260, 120, -120), 900, vec(1.3f, 1.1f, 0.8f));
    for (int side = -1; side <= 1; side += 2)
        builder_add_light(builder, vec_along(TANK_FOOT(side), UP, 280), 620, vec(0.2f, 1.3f, 1.4f));

    ring last = keep_door(AT_HALL);
    build_nave(builder, &nave, &last);
    // A round window in the far wall.
    const lining wall = {&BRICKS, &BRICKS, &BRICKS};
    extend(builder, &wall, &last, ring_circle(vec(0, 40, 1140), NORTH, 270, MAX_RING_POINTS), 3);
    shape_lid(builder, &GRILLE, &last);
    extend(builder, &GIRDERS, &last, ring_circle(vec(0, 40, 1220), NORTH, 250, MAX_RING_POINTS), 1);
    shape_lid(builder, &BLUE_LAMP, &last);

    shape_deck(builder, &TILES, vec(-640, DECK_HEIGHT, -1152), 3, 18, 128);
    shape_deck(builder, &GRILLE, vec(-256, DECK_HEIGHT, -1152), 4, 18, 128);
    shape_deck(builder, &TILES, vec(256, DECK_HEIGHT, -1152), 3, 18, 128);
    add_sphere(builder);
    for (int side = -1; side <= 1; side += 2) add_tank(builder, TANK_FOOT(side), &NEON);
    add_door(builder, AT_SPHERE, false, GROUP_VALE);
    add_door(builder, AT_HALL, true, GROUP_CONDUIT);
    builder_finish_group(builder, GROUP_HALL, "Hall of the Sphere");
}

static void build_reactor(builder *builder) {
    const nave nave = {{1900, 0, 450}, {0, 0, -1}, 620, 440, 500, 3, {&COOLANT, &PANELS, &PANELS}};
    builder->ambient = vec(0.1f, 0.13f, 0.14f);
    for (int bay = 0; bay < nave.bays; bay++) {
        rst_vector middle = vec_along(nave.start, nave.forward, nave.bay * ((float)bay + 0.5f));
        builder_add_light(builder, vec_along(middle, UP, -330), 1100, vec(0.2f, 1.1f, 0.35f));
        builder_add_light(builder, vec_along(middle, UP, 150), 1000, vec(0.8f, 0.6f, 0.4f));
    }
    ring last = keep_door(AT_REACTOR);
    // This lies in the portal's own plane, and is seen from both sides of it.
    shape_lid(builder, &FIELD, &last);
    build_nave(builder, &nave, &last);
    extend(builder, &nave.lining, &last, keep_door(AT_REACTOR_END), 3);
    shape_deck(builder, &GRILLE, vec(1900 - 576, DECK_HEIGHT, -1080), 9, 12, 128);
    for (int i = 0; i < 2 * nave.bays; i++)
        add_tank(builder, vec(i % 2 ? 2260 : 1540, DECK_HEIGHT, 200 - nave.bay * (float)(i / 2)),
                 &AMBER_NEON);
    add_door(builder, AT_REACTOR, true, GROUP_INTAKE);
    add_door(builder, AT_REACTOR_END, false, GROUP_CONDUIT);
    builder_finish_group(builder, GROUP_REACTOR, "Reactor");
}

static void add_lamps(portal_level *level, demo_error *error) {
    const level_lamp lamps[] = {
        {LAMP_SPOT,
         {{1900, 250, -300}, 1536, {1, -0.4f, 0}, 80, {230, 30, 10, 255}, GROUP_REACTOR},
         .axis = UP,
         .period = 2},
        {LAMP_PULSING,
         {route_point(14), 700, .color = {200, 20, 10, 255}, .group = GROUP_CONDUIT},
         .curve = CURVE_SMOOTH,
         .rise = 0.4f,
         .fall = 0.6f},
        {LAMP_FLICKERING,
         {route_point(9), 500, .color = {60, 70, 90, 255}, .group = GROUP_INTAKE},
         .stays_on = 0.9f,
         .stays_off = 0.5f},
    };
    level->lamps = level_copy(level, lamps, COUNT_OF(lamps), sizeof *lamps, error);
    level->lamp_count = level->lamps ? COUNT_OF(lamps) : 0;
}

bool keep_build(portal_level *level, demo_error *error) {
    textures_paint(level, error);
    builder builder = builder_open(level, KEEP_GROUP_COUNT, error);
    build_hall(&builder);

    vale_build(&builder);
    add_door(&builder, AT_SPHERE, true, GROUP_HALL);
    add_door(&builder, AT_GATE, false, GROUP_INTAKE);
    builder_finish_group(&builder, GROUP_VALE, "The Inner Vale");

    build_tunnel(&builder, AT_GATE, AT_REACTOR, &NEON);
    add_door(&builder, AT_GATE, true, GROUP_VALE);
    add_door(&builder, AT_REACTOR, false, GROUP_REACTOR);
    builder_finish_group(&builder, GROUP_INTAKE, "Intake");

    build_reactor(&builder);

    build_tunnel(&builder, AT_REACTOR_END, AT_HALL, &AMBER_NEON);
    add_door(&builder, AT_REACTOR_END, true, GROUP_REACTOR);
    add_door(&builder, AT_HALL, false, GROUP_HALL);
    builder_finish_group(&builder, GROUP_CONDUIT, "Conduit");

    builder_close(&builder);
    add_lamps(level, error);
    return demo_ok(error);
}
