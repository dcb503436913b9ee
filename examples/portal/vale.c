// The place inside the sphere: a lake among mountains, at sunset.

#include "keep.h"

#include "route.h"
#include "textures.h"

enum { LAND_CELLS = 64, WATER_CELLS = 40, SKY_BANDS = 16, TREE_TRIES = 900 };
#define LAND_CELL 170.0f
#define WATER_HEIGHT (-330.0f)
#define SKY_RADIUS 9000.0f

static const surface LAND = {TEXTURE_GROUND, 520, .color = {1, 1, 1}};
static const surface STONE = {TEXTURE_BRICKS, 220, .color = {1, 1, 1}};
static const surface GOLD = {TEXTURE_RUNES, 150, .color = {1.4f, 1.4f, 1.4f}};
static const surface FIR = {TEXTURE_GROUND, 90, .color = {0.2f, 0.48f, 0.3f}};
static const surface SKY = {TEXTURE_PLAIN, 4096, .color = {1, 1, 1},
                            .material.flags = RST_MATERIAL_UNLIT | RST_MATERIAL_UNPICKABLE};
static const surface CLOUDS = {TEXTURE_CLOUDS, 9000, .color = {1, 1, 1}, .flow = 0.004f,
                               .material = {.blend = RST_MESH_BLEND_ADD,
                                            .flags = RST_MATERIAL_UNLIT | RST_MATERIAL_UNPICKABLE}};
static const surface WATER = {TEXTURE_WATER,
                              600,
                              .color = {1, 1, 1},
                              .transparency = 0.22f,
                              .material.blend = RST_MESH_BLEND_OVER,
                              .ripple = 9,
                              .flow = 0.02f};

static const rst_vector UP = {0, 1, 0}, LAKE = {750, WATER_HEIGHT, 2350};

static float level_distance(rst_vector a, rst_vector b) { return hypotf(a.x - b.x, a.z - b.z); }

// The cosine of the angle from the sun, as seen from the sphere's door.
static float sunward(rst_vector at) { return vec_dot(vec_unit(at), vec_unit(SUN_POSITION)); }

static float raise_island(float height, rst_vector at, rst_vector middle, float top, float radius) {
    float share = smooth_step(radius, radius / 3, level_distance(at, middle));
    return height + (top - height) * share;
}

static rst_vector land_at(float x, float z) {
    rst_vector at = {x, 0, z};
    float rough = fractal_noise(x / 12000, z / 12000, 8, 4, 80);
    float ridge = 1 - 2 * fabsf(fractal_noise(x / 12000, z / 12000, 6, 3, 90) - 0.5f);
    float outward = level_distance(at, LAKE) + 1200 * (rough - 0.5f);
    // The mountains part where the sun goes down.
    float peaks = smooth_step(2500, 4700, outward) * smooth_step(1.003f, 0.93f, sunward(at));
    float height = -560 + 380 * smooth_step(1400, 2700, outward) + 200 * (rough - 0.5f) +
                   2500 * peaks * ridge * ridge * (0.4f + rough);
    height = raise_island(height, at, BEACON_POSITION, -150, 620);
    height = raise_island(height, at, route_point(AT_SPHERE), -240, 750);
    return vec(x, raise_island(height, at, route_point(AT_GATE), -270, 480), z);
}

static rst_vector land_normal(float x, float z) {
    return vec_unit(vec_cross(vec_sub(land_at(x, z + 90), land_at(x, z - 90)),
                              vec_sub(land_at(x + 90, z), land_at(x - 90, z))));
}

// Sand, grass, rock and snow, and then haze with distance.
static rst_vertex land_vertex(const builder *builder, int column, int row) {
    float x = LAKE.x + LAND_CELL * (float)(column - LAND_CELLS / 2);
    float z = LAKE.z + LAND_CELL * (float)(row - LAND_CELLS / 2);
    rst_vector at = land_at(x, z), normal = land_normal(x, z);
    surface soil = LAND;
    soil.color =
        vec_mix(vec(1, 0.88f, 0.6f), vec(0.4f, 0.72f, 0.26f), smooth_step(-330, -250, at.y));
    soil.color = vec_mix(soil.color, vec(0.66f, 0.56f, 0.56f), smooth_step(0.88f, 0.7f, normal.y));
    soil.color = vec_mix(soil.color, vec(1.4f, 1.35f, 1.4f), smooth_step(1000, 1500, at.y));
    rst_vertex vertex = builder_vertex(builder, &soil, at, normal);
    rst_vector lit = vec_scale(vec(vertex.color.r, vertex.color.g, vertex.color.b), 1 / 255.0f);
    float haze = 0.55f * smooth_step(2200, 5500, level_distance(at, LAKE));
    vertex.color = color_of(vec_mix(lit, vec(0.72f, 0.58f, 0.85f), haze));
    vertex.u = x / LAND.size;
    vertex.v = z / LAND.size;
    return vertex;
}

static rst_vertex water_vertex(const builder *builder, int column, int row) {
    rst_vector at = vec_add(LAKE, vec(160 * (float)(column - WATER_CELLS / 2), 0,
                                      160 * (float)(row - WATER_CELLS / 2)));
    rst_vertex vertex = builder_vertex(builder, &WATER, at, UP);
    float glitter = smooth_step(0.96f, 1, sunward(vec(at.x, 0.09f * at.z, at.z)));
    uint8_t alpha = vertex.color.a;
    vertex.color = color_of(vec_mix(vec(0.25f, 0.55f, 0.85f), vec(1, 0.8f, 0.62f), glitter));
    vertex.color.a = alpha;
    return vertex;
}

// Rows go up from below the horizon, and columns go round.
static rst_vector sky_direction(int column, int row) {
    float share = (float)(row - 2) / (SKY_BANDS - 2);
    float rise = FULL_TURN / 4 * share * (0.35f + 0.65f * fabsf(share));
    float level = row == SKY_BANDS ? 0 : cosf(rise);
    return vec_turn(vec(0, sinf(rise), level), UP,
                    FULL_TURN * (float)(column % MAX_RING_POINTS) / MAX_RING_POINTS);
}

static rst_vertex sky_vertex(const builder *builder, int column, int row) {
    (void)builder;
    rst_vector way = sky_direction(column, row), at = vec_along(LAKE, way, SKY_RADIUS);
    rst_vector horizon =
        vec_mix(vec(0.8f, 0.6f, 0.75f), vec(1, 0.62f, 0.3f), smooth_step(0.3f, 1, sunward(at)));
    rst_vector color = vec_mix(horizon, vec(0.36f, 0.52f, 0.86f), smooth_step(0.03f, 0.42f, way.y));
    color = vec_mix(color, vec(0.12f, 0.2f, 0.55f), smooth_step(0.35f, 1, way.y));
    return (rst_vertex){.position = at, .color = color_of(color)};
}

// The clouds are drawn as if on a level sheet, and fade toward the horizon.
static rst_vertex cloud_vertex(const builder *builder, int column, int row) {
    (void)builder;
    rst_vector way = sky_direction(column, row + 3);
    rst_vector color = vec_scale(vec(0.7f, 0.42f, 0.26f), smooth_step(0.03f, 0.25f, way.y));
    return (rst_vertex){vec_along(LAKE, way, 0.95f * SKY_RADIUS), color_of(color),
                        0.45f * way.x / (way.y + 0.2f), 0.45f * way.z / (way.y + 0.2f)};
}

typedef rst_vertex vertex_maker(const builder *builder, int column, int row);

static void add_sheet(builder *builder, const surface *surface, vertex_maker *make, int columns,
                      int rows) {
    rst_vertex lines[2][LAND_CELLS + 1];
    for (int row = 0; row <= rows; row++) {
        rst_vertex *line = lines[row % 2], *last = lines[1 - row % 2];
        for (int i = 0; i <= columns; i++) line[i] = make(builder, i, row);
        for (int i = 0; i < columns && row > 0; i++)
            builder_add_vertices(builder, surface,
                                 (rst_vertex[]){last[i], line[i], line[i + 1], last[i + 1]});
    }
}

static void add_firs(builder *builder) {
    for (int i = 0; i < TREE_TRIES; i++) {
        rst_vector foot = land_at(LAKE.x + (float)(demo_noise(i, 0, 1, 7000) - 3500),
                                  LAKE.z + (float)(demo_noise(i, 0, 2, 7000) - 3500));
        bool is_clear = foot.y > -250 && foot.y < 150 && demo_noise(i, 0, 3, 3) == 0 &&
                        level_distance(foot, route_point(AT_SPHERE)) > 650;
        float size = (float)(50 + demo_noise(i, 0, 4, 40));
        const station outline[] = {
            {-20, size}, {1.6f * size, 0.4f * size}, {1.4f * size, 0.7f * size}, {3.6f * size, 0}};
        if (is_clear) shape_lathe(builder, &FIR, foot, UP, outline, COUNT_OF(outline), 5);
    }
}

static void add_tower(builder *builder) {
    static const station shaft[] = {{-1100, 190}, {-900, 170}, {-880, 130}, {-330, 95},
                                    {-280, 150},  {-220, 150}, {-220, 0}};
    static const station spire[] = {{-220, 110}, {-150, 60}, {-30, 0}};
    shape_lathe(builder, &STONE, BEACON_POSITION, UP, shaft, COUNT_OF(shaft), 12);
    shape_lathe(builder, &GOLD, BEACON_POSITION, UP, spire, COUNT_OF(spire), 12);
}

// A ring on a plinth, around one of the two ways out.
static void add_gate(builder *builder, rst_vector middle, rst_vector forward, float radius) {
    const station plinth[] = {
        {-420, 170}, {-radius - 50, 130}, {-radius - 25, 60}, {-radius - 25, 0}};
    shape_torus(builder, &GOLD, middle, forward, radius + 24, 26);
    shape_lathe(builder, &STONE, middle, UP, plinth, COUNT_OF(plinth), 8);
}

void vale_build(builder *builder) {
    builder->ambient = vec(0.5f, 0.48f, 0.64f);
    builder->toward_sun = vec_unit(vec(-0.45f, 0.5f, 0.6f));
    builder->sunlight = vec(0.95f, 0.66f, 0.32f);
    add_gate(builder, route_point(AT_SPHERE), vec(0, 0, 1), SPHERE_DOOR_RADIUS);
    add_gate(builder, route_point(AT_GATE), route_direction(AT_GATE), 190);
    add_tower(builder);
    add_firs(builder);
    add_sheet(builder, &LAND, land_vertex, LAND_CELLS, LAND_CELLS);
    add_sheet(builder, &SKY, sky_vertex, MAX_RING_POINTS, SKY_BANDS);
    add_sheet(builder, &CLOUDS, cloud_vertex, MAX_RING_POINTS, SKY_BANDS - 3);
    add_sheet(builder, &WATER, water_vertex, WATER_CELLS, WATER_CELLS);
}
