#include "cast.h"

#include "keep.h"
#include "lamps.h"

#include <string.h>

// One frame's work. Nothing is simulated: all is worked out from the frame's number.
typedef struct traffic {
    cast *cast;
    const level_world *keep;
    const props *props;
    const lap *lap;
    int64_t frame;
    double seconds;
    demo_error *error;
} traffic;

static const struct ship {
    // In frames along the lap, from the camera.
    int lead;
    rst_vector offset, flame;
} SHIPS[] = {{118, {30, -74, 0}, {0.3f, 0.6f, 1}},
             {250, {-55, 30, 0}, {1, 0.55f, 0.2f}},
             {-75, {30, -35, 0}, {0.4f, 1, 0.4f}},
             {REMOTE_LEAD + 35, {0, -60, 0}, {1, 0.4f, 0.9f}}};

void cast_begin(cast *cast, const portal_level *level, double seconds) {
    cast->desc = (rst_portals_cast){.struct_size = sizeof cast->desc,
                                    .models = cast->models,
                                    .model_size = sizeof(rst_model),
                                    .polygons = cast->polygons,
                                    .polygon_size = sizeof(rst_polygon),
                                    .particles = cast->particles,
                                    .particle_size = sizeof(rst_particle),
                                    .piece_size = sizeof(rst_piece),
                                    .lights = cast->lights,
                                    .light_count = lamps_shine(level, seconds, cast->lights),
                                    .light_size = sizeof(rst_light)};
}

// Takes the next place in one of the cast's arrays, or the last again with an error.
static size_t claim(traffic *traffic, size_t *count, size_t most) {
    if (*count < most) return (*count)++;
    demo_fail(traffic->error, "the cast is too large");
    return most - 1;
}

static rst_material added(const traffic *traffic) {
    return (rst_material){.texture = traffic->props->glow_texture,
                          .flags = RST_MATERIAL_UNPICKABLE,
                          .blend = RST_MESH_BLEND_ADD};
}

static rst_particle *add_particle(traffic *traffic, uint32_t group, rst_vector position, glow glow,
                                  float size, rst_vector color) {
    cast *cast = traffic->cast;
    rst_particle *particle =
        &cast->particles[claim(traffic, &cast->desc.particle_count, MAX_PARTICLES)];
    *particle = (rst_particle){.group = group,
                               .position = position,
                               .scale_x = size / GLOW_SIDE,
                               .scale_y = size / GLOW_SIDE,
                               .first_piece = glow,
                               .piece_count = 1,
                               .material = added(traffic)};
    particle->material.flags |= RST_MATERIAL_TINT;
    particle->material.tint = color_of(color);
    return particle;
}

static void add_light(traffic *traffic, uint32_t group, rst_vector position, float radius,
                      rst_vector color) {
    cast *cast = traffic->cast;
    cast->lights[claim(traffic, &cast->desc.light_count, MAX_LIGHTS)] =
        (rst_light){position, radius, .color = color_of(color), .group = group};
}

static void add_polygon(traffic *traffic, rst_polygon polygon) {
    cast *cast = traffic->cast;
    cast->polygons[claim(traffic, &cast->desc.polygon_count, MAX_POLYGONS)] = polygon;
}

// An offset from a place may lie through a portal, so it is reached by moving there.
static place offset_place(traffic *traffic, place from, rst_vector offset) {
    return world_move(traffic->keep, from, axes_point(&from.axes, from.position, offset),
                      traffic->error);
}

static place ship_place(traffic *traffic, const struct ship *ship, int frames_ago) {
    int64_t frame = traffic->frame + ship->lead - frames_ago;
    float sway = sinf(FULL_TURN * phase_of((double)frame, LAP_FRAMES / 8.0));
    place at = offset_place(traffic, lap_place(traffic->lap, frame),
                            vec_along(ship->offset, vec(14, 8, 0), sway));
    at.axes = axes_facing(at.axes.forward, vec_along(at.axes.up, at.axes.right, 0.3f * sway));
    return at;
}

static void add_ship(traffic *traffic, size_t number) {
    enum { TRAIL = 10 };
    const struct ship *ship = &SHIPS[number];
    const world_group *model = traffic->props->world.groups;
    cast *cast = traffic->cast;
    place at = ship_place(traffic, ship, 0);
    const rst_vector columns[] = {at.axes.right, at.axes.up, at.axes.forward, at.position};
    for (size_t i = 0; i < model->part_count; i++) {
        rst_model part = {.group = at.group, .draw = model->parts[i]};
        part.draw.tag = TAG_FIRST_SHIP + number;
        for (int column = 0; column < 4; column++)
            memcpy(&part.draw.transform[4 * column], &columns[column], sizeof *columns);
        part.draw.transform[15] = 1;
        cast->models[claim(traffic, &cast->desc.model_count, MAX_MODELS)] = part;
    }
    for (int puff = 0; puff < 2 * TRAIL; puff++) {
        float fade = 1 - (float)(puff / 2) / TRAIL;
        place flame = offset_place(traffic, ship_place(traffic, ship, puff / 2),
                                   vec(puff % 2 ? 25 : -25, -3, -58));
        add_particle(traffic, flame.group, flame.position, puff < 2 ? GLOW_STAR : GLOW_BALL,
                     puff < 2 ? 40 : 8 + 12 * fade,
                     vec_scale(ship->flame, puff < 2 ? 1 : 0.5f * fade));
    }
    place wake = offset_place(traffic, at, vec(0, 0, -140));
    add_light(traffic, wake.group, wake.position, 380, vec_scale(ship->flame, 0.22f));
}

// The first ship fires now and then. A bolt is two crossed quads and a light.
static void add_bolt(traffic *traffic) {
    enum { PERIOD = 110, LIFE = 45 };
    int age = (int)((traffic->frame + 50) % PERIOD);
    if (age >= LIFE) return;
    place at =
        offset_place(traffic, ship_place(traffic, SHIPS, age), vec(0, 0, 130 + 30 * (float)age));
    rst_vector color = vec_scale(vec(1, 0.35f, 0.2f), smooth_step(LIFE, LIFE - 10, (float)age));
    for (int upright = 0; upright < 2; upright++) {
        rst_polygon quad = {.group = at.group, .material = added(traffic)};
        for (int i = 0; i < 4; i++) {
            float u = i == 1 || i == 2, v = i >= 2, across = 60 * (u - 0.5f);
            rst_vector offset = {upright ? 0 : across, upright ? across : 0, 320 * (v - 0.5f)};
            quad.corners[i] = (rst_vertex){axes_point(&at.axes, at.position, offset),
                                           color_of(color), (GLOW_BALL + u) / GLOW_COUNT, v};
        }
        add_polygon(traffic, quad);
    }
    add_particle(traffic, at.group, at.position, GLOW_STAR, 70, color);
    add_light(traffic, at.group, at.position, 480, vec_scale(color, 0.7f));
}

static float jitter(int a, int b, int seed) { return (float)demo_noise(a, b, seed, 201) / 100 - 1; }

// Lines that crackle from a tank to the sphere.
static void add_arc(traffic *traffic, int side) {
    enum { LINKS = 9 };
    rst_vector from = vec_add(TANK_FOOT(side), vec(-90 * (float)side, 540, 0)), last = from;
    rst_vector to = vec_along(SPHERE_MIDDLE, vec_unit(vec_sub(from, SPHERE_MIDDLE)), SPHERE_RADIUS);
    int flash = (int)(traffic->frame / 4);
    for (int link = 1; link <= LINKS; link++) {
        rst_vector stray = {0, jitter(flash, link, side), jitter(flash, link, 3 * side)};
        rst_vector next = vec_along(vec_mix(from, to, (float)link / LINKS), stray, 16);
        rst_color color = {190, 235, 255, 255};
        add_polygon(traffic,
                    (rst_polygon){.group = GROUP_HALL,
                                  .corner_count = 2,
                                  .corners = {{last, .color = color}, {next, .color = color}}});
        last = next;
    }
    add_particle(traffic, GROUP_HALL, to, GLOW_STAR, 90, vec(0.5f, 0.8f, 1))->pull = 40;
}

// Each goes round its own rise, and fades at both ends of it.
static float life_of(const traffic *traffic, int seed, double period) {
    return phase_of(traffic->seconds + period * jitter(seed, 0, 7), period);
}

static void add_hall_effects(traffic *traffic) {
    for (int i = 0; i < 60; i++) {
        float life = life_of(traffic, i, 3 + i % 3);
        rst_vector at = {230 * jitter(i, 1, 0) + 25 * sinf(9 * life + (float)i),
                         DECK_HEIGHT + 330 * life, 1000 * jitter(i, 2, 0)};
        add_particle(traffic, GROUP_HALL, at, GLOW_BALL, 11,
                     vec_scale(vec(1, 0.55f, 0.15f), sinf(life * FULL_TURN / 2)));
    }
    for (int i = 0; i < 32; i++) {
        rst_vector rise = {50 * jitter(i, 3, 0), 100 + 410 * life_of(traffic, i, 2.5),
                           50 * jitter(i, 4, 0)};
        add_particle(traffic, GROUP_HALL, vec_add(TANK_FOOT(i % 2 * 2 - 1), rise), GLOW_RING,
                     (float)(12 + i % 5 * 3), vec(0.3f, 0.7f, 0.7f));
    }
    for (int side = -1; side <= 1; side += 2) add_arc(traffic, side);

    // Three lights circle the sphere.
    static const rst_vector colors[] = {{1, 0.3f, 0.8f}, {0.3f, 1, 0.5f}, {0.4f, 0.5f, 1}};
    for (int i = 0; i < 3; i++) {
        float angle = FULL_TURN * (phase_of(traffic->seconds, 6) + (float)i / 3) + 0.9f;
        rst_vector at = vec_add(SPHERE_MIDDLE, vec(310 * sinf(angle), 280 * cosf(angle) + 20,
                                                   60 * sinf(2 * angle) - 120));
        add_particle(traffic, GROUP_HALL, at, GLOW_STAR, 110, colors[i])->roll = 115 * angle;
        add_light(traffic, GROUP_HALL, at, 420, vec_scale(colors[i], 0.4f));
    }
}

static void add_vale_effects(traffic *traffic) {
    add_particle(traffic, GROUP_VALE, SUN_POSITION, GLOW_BALL, 3000, vec(0.5f, 0.3f, 0.1f));
    rst_particle *sun =
        add_particle(traffic, GROUP_VALE, SUN_POSITION, GLOW_DISC, 520, vec(1, 1, 0.8f));
    sun->tag = TAG_SUN;
    sun->pull = 100;
    sun->material.flags &= ~(uint32_t)RST_MATERIAL_UNPICKABLE;

    float turn = phase_of(traffic->seconds, 5);
    add_particle(traffic, GROUP_VALE, BEACON_POSITION, GLOW_STAR, 520, vec(0.4f, 0.9f, 1))->roll =
        360 * turn;
    for (int i = 0; i < 40; i++) {
        float life = life_of(traffic, i, 7);
        rst_vector out = vec_turn(vec(0, -1000 * (1 - life), 380 - 300 * life), vec(0, 1, 0),
                                  FULL_TURN * 2 * life + (float)(i % 2) * FULL_TURN / 2);
        add_particle(traffic, GROUP_VALE, vec_add(BEACON_POSITION, out), GLOW_STAR, 70,
                     vec_scale(vec(0.4f, 0.9f, 1), sinf(life * FULL_TURN / 2)));
    }
}

void cast_add_traffic(cast *cast, const level_world *keep, const props *props, const lap *lap,
                      uint32_t frame, demo_error *error) {
    traffic traffic = {cast, keep, props, lap, frame, (double)frame / DEMO_FRAMES_PER_SECOND,
                       error};
    cast->desc.pieces = props->glows;
    cast->desc.piece_count = GLOW_COUNT;
    for (size_t i = 0; i < COUNT_OF(SHIPS); i++) add_ship(&traffic, i);
    add_bolt(&traffic);
    add_hall_effects(&traffic);
    add_vale_effects(&traffic);
}
