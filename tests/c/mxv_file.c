// Tests the readers of .mxv, .stp, .rtl and .bsp files on a level that it writes itself, and on
// Forsaken's sample levels where they are present. Run it from the repository's root.

#include "check.h"
#include "portal/lamps.h"
#include "portal/level_file.h"
#include "portal/script.h"

#include <stdlib.h>
#include <string.h>

#define SAMPLES "../shared/data/forsaken/"
#define U16(...) put_u16s((uint16_t[]){__VA_ARGS__}, COUNT_OF(((uint16_t[]){__VA_ARGS__})))
#define FLOATS(...) put_floats((float[]){__VA_ARGS__}, COUNT_OF(((float[]){__VA_ARGS__})))

static uint8_t bytes[4096];
static size_t size;
// Where some of the fields of the file that was last written are.
static struct {
    size_t name, group_count, position, texture, index, layout, plane, tree, branch, start_group,
        script, animated_vertex, state, kind, radius, child;
} at;
static portal_level level;

static void put(const void *data, size_t count) {
    memcpy(bytes + size, data, count);
    size += count;
}

static void put_zeros(size_t count) {
    while (count--) bytes[size++] = 0;
}

static void put_u16s(const uint16_t *values, size_t count) {
    for (size_t i = 0; i < count; i++) put((uint8_t[]){values[i] & 255, values[i] >> 8}, 2);
}

static void put_u32(uint32_t value) { U16(value & 0xffff, value >> 16); }

static void put_floats(const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        put_u32(bits);
    }
}

static void start_file(uint32_t version) {
    size = 0;
    put("PRJX", 4);
    put_u32(version);
}

// A square, as two batches of a triangle each.
static void put_mesh(uint16_t flags, float z) {
    U16(0, flags, 4);
    for (int i = 0; i < 4; i++) {
        at.position = size;
        FLOATS(i == 1 || i == 2, i < 2, z);
        put_u32(0xdeadbeef);
        put_u32(0x80102030 + (uint32_t)i);
        put_u32(0xdeadbeef);
        FLOATS(0.25f * (float)i, 0.5f);
    }
    U16(2);
    for (uint16_t batch = 0; batch < 2; batch++) {
        U16(0, 1, 3);
        at.texture = size;
        U16(1 - batch, 1);
        at.index = size;
        U16(0, 1 + batch, 2 + batch, 0x100);
        FLOATS(0, 0, NAN);
    }
}

// A portal in the plane x + y + z = 6, with a face that lacks each coordinate. The last is a quad.
static void put_group(const char *name) {
    put(name, strlen(name) + 1);
    FLOATS(0, 0, 0, 9, 9, 9);
    U16(1, 1);
    FLOATS(1, 2, 3.002f);
    U16(3);
    for (uint32_t face = 0; face < 3; face++) {
        put_u32(face == 2 ? 4 | 1 : 2 * face);
        at.plane = size;
        FLOATS(0.5f, 0.5f, 0.5f, -3, 1, 2, 0, 0, 4, 0, 4, 4);
    }
}

static void put_start_point(float x, uint16_t group) {
    FLOATS(x, 2, 3, 5, 0, 0, 0, 2, 0);
    at.start_group = size;
    U16(group, 0);
}

// Frame 0 for 200 ms, 1 and 2 twice over for 100 ms each, and all that again for ever.
static const uint16_t SCRIPT[] = {0x8001, 100,    0x8003, 0,      0xffff, 0x8002, 200,
                                  0,      0x8003, 7,      2,      1,      2,      0x8004,
                                  7,      11,     0x8000, 0x8004, 0,      5,      0xffff};

// Two groups. The first has a solid mesh and a translucent one, and the second has none.
static void write_mxv(void) {
    start_file(3);
    U16(2);
    at.name = size;
    put("Wall.BMP\0floor.bmp", 19);
    at.group_count = size;
    U16(2, 2);
    put_mesh(0, 7);
    put_mesh(1, 8);
    U16(0);

    at.layout = size;
    U16(2);
    put_group("Hall");
    put_group("Yard");
    at.tree = size;
    U16(1, 1);
    at.branch = size;
    U16(0, 0, 0, /* and from the second group: */ 0, 0);
    for (int relation = 0; relation < 3; relation++) {
        put_zeros(2 * 16);
        if (relation == 1)
            U16(2, 0, 1, 1, 1);
        else
            U16(0, 0);
    }
    put_zeros(2 * 2 * 4);

    U16(1);
    FLOATS(256);
    U16(2);
    for (uint16_t cells = 2; cells <= 3; cells++) {
        FLOATS(0, 0, 0);
        U16(cells, 1, 1, 2, 0, 1);
        put_zeros(4 * cells);
    }
    put_zeros(2 * 4);
    U16(0);

    U16(1);
    put_start_point(1, 1);
    U16(1);
    put_zeros(2 * 12);
    U16(1, 3, 2, COUNT_OF(SCRIPT));
    at.script = size;
    put_u16s(SCRIPT, COUNT_OF(SCRIPT));
    U16(0, /* and in the second mesh: */ 1, 0, 3, 1);
    at.animated_vertex = size;
    U16(2);
    FLOATS(0, 0.1f, 0.2f, 0.3f, 0.4f, 0.5f);
    U16(1);
    put_zeros(2 * 4);
    U16(1, 1);
    at.state = size;
    U16(0, 1, 0, 0, 0xffff);
}

static void write_stp(void) {
    start_file(1);
    U16(2);
    put_start_point(10, 0);
    put_start_point(20, 1);
}

static void put_lamp_head(uint16_t kind, uint16_t starts) {
    at.kind = size;
    U16(kind, 1);
    FLOATS(1, 2, 3);
    at.radius = size;
    FLOATS(500, 1, 0.4f, 0);
    U16(starts);
    FLOATS(10);
}

static void write_rtl(void) {
    start_file(2);
    U16(4);
    put_lamp_head(LAMP_FIXED, 1);
    U16(CURVE_LINEAR, 0);
    FLOATS(2, 0);
    put_lamp_head(LAMP_PULSING, 0);
    U16(CURVE_LINEAR);
    FLOATS(1, 1, 1, 1);
    put_lamp_head(LAMP_FLICKERING, 2);
    FLOATS(0.9f, 0.5f, 0.1f, 0.2f);
    put_lamp_head(LAMP_SPOT, 0);
    FLOATS(0, 0, 2, 0, 1, 0, 60, 4);
}

// The first group's middle node is never reached, and is nonsense.
static void write_bsp(void) {
    start_file(1);
    U16(2, 3);
    FLOATS(1, 0, 0, 5);
    at.child = size;
    U16(2, 0, 0, 0, 0, 0);
    FLOATS(NAN, 0, 0, 0);
    U16(1, 0, 99, 0, 0, 0);
    FLOATS(0, 1, 0, -5);
    put_zeros(12);
    U16(0);
}

// The copy has exactly `length` bytes, so that a sanitizer sees any read past them.
static demo_error parse(level_parser *parse, size_t length) {
    demo_error error = {{0}};
    uint8_t *copy = malloc(length ? length : 1);
    if (parse == mxv_parse) level_free(&level);
    bool parsed = parse("test.file", memcpy(copy, bytes, length), length, &level, &error);
    free(copy);
    if (parsed != demo_ok(&error)) CHECK(!"the result and the error agree");
    return error;
}

static bool parses(level_parser *parser, size_t length) {
    demo_error error = parse(parser, length);
    if (!demo_ok(&error)) puts(error.line);
    return demo_ok(&error);
}

static bool is_refused(level_parser *parser, size_t length, const char *cause) {
    demo_error error = parse(parser, length);
    bool holds = strstr(error.line, "test.file") && strstr(error.line, cause);
    if (!holds) printf("%lu bytes gave \"%s\"\n", (unsigned long)length, error.line);
    return holds;
}

static bool refuses_every_cut(level_parser *parser, size_t below) {
    for (size_t length = 0; length < below; length++)
        if (!is_refused(parser, length, "is truncated")) return false;
    return true;
}

static bool refuses_u16(level_parser *parser, size_t offset, uint16_t value, const char *cause) {
    uint8_t low = bytes[offset], high = bytes[offset + 1];
    bytes[offset] = value & 255, bytes[offset + 1] = value >> 8;
    bool holds = is_refused(parser, size, cause);
    bytes[offset] = low, bytes[offset + 1] = high;
    return holds;
}

static bool is_near(rst_vector a, rst_vector b) { return vec_length(vec_sub(a, b)) < 0.001f; }

static bool has_color(rst_color color, int r, int g, int b) {
    return color.r == r && color.g == g && color.b == b && color.a == 255;
}

static void test_mxv_contents(void) {
    write_mxv();
    if (!CHECK(parses(mxv_parse, size) && level.group_count == 2)) return;
    CHECK(level.texture_count == 2 && strcmp(level.textures[0].file_name, "wall.png") == 0);
    const level_group *hall = &level.groups[0], *yard = &level.groups[1];
    CHECK(strcmp(yard->name, "Yard") == 0 && hall->mesh_count == 2 && yard->mesh_count == 0);
    const level_mesh *glass = &hall->meshes[1];
    CHECK(hall->meshes[0].material.blend == RST_MESH_BLEND_SOLID);
    CHECK(glass->material.blend == RST_MESH_BLEND_ADD && glass->vertex_count == 4);
    const rst_vertex *vertex = &glass->vertices[1];
    CHECK(is_near(vertex->position, vec(1, 1, 8)) && vertex->u == 0.25f && vertex->v == 0.5f);
    CHECK(has_color(vertex->color, 0x10, 0x20, 0x31));
    CHECK(glass->index_count == 6 && !memcmp(glass->indices, (uint16_t[]){0, 1, 2, 0, 2, 3}, 12));
    CHECK(glass->batch_count == 2 && glass->batches[0].texture == 1);
    CHECK(glass->batches[1].first == 3 && glass->batches[1].count == 3);

    CHECK(hall->portal_count == 1 && hall->portals->group == 1 && yard->portals->group == 0);
    CHECK(hall->corner_count == 12 && hall->portals->corner_count == 12);
    CHECK(is_near(hall->corners[0], vec(3, 1, 2)) && is_near(hall->corners[3], vec(1, 3, 2)));
    CHECK(hall->corners[6].z == 3.002f && is_near(hall->corners[11], vec(4, 4, -2)));
    CHECK(level.has_sight && hall->sight_count == 2 && yard->sight_count == 1);
    CHECK(hall->sight[0].child_count == 1 && hall->sight[1].child_count == 0);
    CHECK(hall->lit_from_count == 2 && yard->lit_from_count == 1 && yard->lit_from[0] == 1);

    CHECK(level.start_count == 1 && level.starts->group == 1);
    CHECK(is_near(level.starts->axes.forward, vec(1, 0, 0)));
    CHECK(hall->meshes[0].animation_count == 0 && glass->animation_count == 1);
    const level_animation *animation = glass->animations;
    CHECK(animation->frame_count == 3 && animation->vertices[0] == 2 && animation->uvs[5] == 0.5f);
    CHECK(animation->stopped && level.script_count == 1);
}

static uint32_t frame_at(const level_script *script, double ms) {
    return script_frame_at(script, ms / 1000 * 60 / 71);
}

static void test_scripts(void) {
    const level_script script = {(uint16_t *)SCRIPT, COUNT_OF(SCRIPT)};
    static const uint32_t frames[] = {0, 0, 1, 2, 1, 2};
    for (double lap = 0; lap < 1e8; lap = 7 * lap + 1)
        for (int i = 0; i < 6; i++) CHECK(frame_at(&script, 600 * lap + 100 * i + 50) == frames[i]);
    CHECK(frame_at(&(level_script){(uint16_t[]){3, 4, SCRIPT_STOP, 5}, 4}, 1e6) == 4);
    uint16_t idle[] = {6, SCRIPT_SET_COUNTER, 0, SCRIPT_FOR_EVER, SCRIPT_LOOP, 0, 4};
    CHECK(frame_at(&(level_script){idle, COUNT_OF(idle)}, 1e6) == 6);
}

static void test_bad_mxv(void) {
    write_mxv();
    CHECK(refuses_every_cut(mxv_parse, size));
    CHECK(level.group_count == 0 && !level.newest_block);
    CHECK(is_refused(mxv_parse, size + 1, "more bytes follow"));
    CHECK(refuses_u16(mxv_parse, 0, 0, "does not start with PRJX"));
    CHECK(refuses_u16(mxv_parse, 4, 2, "has version 2"));
    CHECK(refuses_u16(mxv_parse, 8, 0xffff, "is truncated"));
    CHECK(refuses_u16(mxv_parse, at.name, '/' << 8 | '.', "not that of a plain file"));
    CHECK(refuses_u16(mxv_parse, at.group_count, 0, "no groups"));
    CHECK(refuses_u16(mxv_parse, at.group_count, 129, "129 groups"));
    CHECK(refuses_u16(mxv_parse, at.position + 2, 0x7fc0, "a number is nan"));
    CHECK(refuses_u16(mxv_parse, at.texture, 2, "texture 2 of 2"));
    CHECK(refuses_u16(mxv_parse, at.index, 4, "vertex 4 of 4"));
    CHECK(refuses_u16(mxv_parse, at.layout, 1, "layout is unknown"));
    CHECK(refuses_u16(mxv_parse, at.plane + 10, 0, "plane does not give its corners"));
    CHECK(refuses_u16(mxv_parse, at.tree, 2, "group 2 of 2"));
    CHECK(refuses_u16(mxv_parse, at.branch, 1, "portal 1 of 1"));
    CHECK(refuses_u16(mxv_parse, at.branch + 2, 1, "trees disagree"));
    CHECK(refuses_u16(mxv_parse, at.start_group, 2, "start points"));
    CHECK(refuses_u16(mxv_parse, at.script, 0x8005, "unknown command"));
    CHECK(refuses_u16(mxv_parse, at.script + 2 * 3, 8, "counter past"));
    CHECK(refuses_u16(mxv_parse, at.script + 2 * 15, 99, "jumps past its end"));
    CHECK(refuses_u16(mxv_parse, at.script + 2 * 20, 0x8001, "ends inside a command"));
    CHECK(refuses_u16(mxv_parse, at.animated_vertex, 4, "animated polygons"));
    CHECK(refuses_u16(mxv_parse, at.state + 2, 0, "animated polygon 0 of 0"));

    // Whatever a byte is changed to, the reader returns, and says so if it refuses.
    for (size_t i = 0; i < size; i++)
        for (int bit = 0; bit < 8; bit++) {
            bytes[i] ^= 1 << bit;
            parse(mxv_parse, size);
            bytes[i] ^= 1 << bit;
        }

    size = at.tree;
    for (uint16_t depth = 0; depth < 200; depth++) U16(1 - depth % 2, 1, 0);
    CHECK(is_refused(mxv_parse, size, "a tree is over 64 deep"));
}

static void test_start_points(void) {
    write_stp();
    CHECK(refuses_every_cut(stp_parse, size - 40) && level.start_count == 1);
    CHECK(refuses_u16(stp_parse, at.start_group, 2, "group 2 of 2"));
    CHECK(parses(stp_parse, size - 1) && level.start_count == 1 && level.starts->position.x == 10);
    CHECK(parses(stp_parse, size) && level.start_count == 2 && level.starts[1].group == 1);
}

static void test_lamps(void) {
    write_rtl();
    CHECK(refuses_every_cut(rtl_parse, size) && level.lamp_count == 0);
    CHECK(refuses_u16(rtl_parse, at.kind + 2, 2, "group 2 of 2"));
    CHECK(refuses_u16(rtl_parse, at.radius + 2, 0xbf80, "is -1"));
    if (!CHECK(parses(rtl_parse, size) && level.lamp_count == 4)) return;
    rst_light lights[4];
    // The first waits 10 s and rises in 2, and the third waits for the game.
    CHECK(lamps_shine(&level, 3.5, lights) == 1 && lights[0].cone == 60);
    CHECK(lamps_shine(&level, 1, lights) == 2 && has_color(lights[0].color, 255, 102, 0));
    CHECK(is_near(lights[1].direction, vec(1, 0, 0)) && lights[1].radius == 500);
    CHECK(lamps_shine(&level, 10.8, lights) == 3 && lights[0].color.r == 102);
    CHECK(lights[1].color.r == 51 && lights[1].group == 1);
    bytes[at.kind] = 9;
    CHECK(parses(rtl_parse, size) && level.lamp_count == 3);
}

static void test_trees(void) {
    write_bsp();
    CHECK(refuses_every_cut(bsp_parse, size) && level.groups[0].node_count == 0);
    CHECK(refuses_u16(bsp_parse, 8, 1, "has 1 groups, and the level has 2"));
    CHECK(refuses_u16(bsp_parse, at.child, 3, "has node 3 as a child"));
    CHECK(refuses_u16(bsp_parse, at.child + 2 * 28, 2, "node 2 of 3 has node 2"));
    if (!CHECK(parses(bsp_parse, size) && level.groups[0].node_count == 3)) return;
    const rst_bsp_node *nodes = level.groups[0].nodes;
    CHECK(nodes[0].front == 2 && nodes[0].back == 0 && nodes[2].plane.offset == -5);
    CHECK(nodes[1].front == 0 && nodes[1].back == 0 && level.groups[1].node_count == 0);
}

// A sample whose README gives no count of something has -1.
typedef struct census {
    int groups, portals, vertices, triangles, textures, starts, lamps, translucent, animated, spots;
} census;

static bool read_sample(const char *name, census expected) {
    char path[128];
    snprintf(path, sizeof path, SAMPLES "%s/%s.mxv", name, name);
    check_context = name;
    demo_error error = {{0}};
    level_free(&level);
    if (!check_at(__FILE__, __LINE__, level_read(path, &level, &error), path, error.line))
        return false;
    census found = {.groups = (int)level.group_count,
                    .textures = (int)level.texture_count,
                    .starts = (int)level.start_count,
                    .lamps = (int)level.lamp_count};
    for (const level_group *group = level.groups; group < level.groups + found.groups; group++) {
        found.portals += (int)group->portal_count;
        for (const level_mesh *mesh = group->meshes; mesh < group->meshes + group->mesh_count;
             mesh++) {
            found.vertices += (int)mesh->vertex_count;
            found.triangles += (int)mesh->index_count / 3;
            found.translucent += mesh->material.blend ? (int)mesh->index_count / 3 : 0;
            found.animated += (int)mesh->animation_count;
        }
    }
    for (int i = 0; i < found.lamps; i++) found.spots += level.lamps[i].kind == LAMP_SPOT;
    if (expected.translucent < 0) found.translucent = -1;
    if (expected.animated < 0) found.animated = -1;
    if (expected.spots < 0) found.spots = -1;
    return CHECK(memcmp(&found, &expected, sizeof found) == 0);
}

static void test_samples(void) {
    FILE *readme = fopen(SAMPLES "README.md", "r");
    if (!readme) {
        puts("NOT CHECKED: the sample levels, as " SAMPLES " is absent");
        return;
    }
    fclose(readme);
    read_sample("endscene", (census){1, 0, 1415, 816, 4, 2, 1, -1, -1, -1});
    read_sample("biodome", (census){23, 54, 6954, 4214, 6, 17, 5, 16, 69, -1});
    read_sample("fishy", (census){86, 242, 29542, 20320, 4, 5, 52, 304, -1, 3});
    if (!read_sample("pandora", (census){18, 46, 3182, 2192, 4, 16, 5, -1, 11, -1})) return;
    const level_mesh *mesh = level.groups[0].meshes;
    CHECK(is_near(mesh->vertices->position, vec(812.376f, -1200.071f, 2016)));
    CHECK(has_color(mesh->vertices->color, 0, 0, 0));
    CHECK(mesh->vertices->u == 0 && mesh->vertices->v == 0.5f);
    CHECK(memcmp(mesh->indices, (uint16_t[]){0, 1, 2}, 6) == 0);
    static const uint32_t behind[] = {1, 16, 12, 5, 11};
    if (!CHECK(level.groups[4].portal_count == COUNT_OF(behind))) return;
    for (size_t i = 0; i < COUNT_OF(behind); i++)
        CHECK(level.groups[4].portals[i].group == behind[i]);
}

// Every texture is this: black, and then a ramp.
static bool load_ramp(const char *path, demo_bitmap *out, demo_error *error) {
    static const uint8_t pixels[] = {0, 0, 0, 255, 1, 64, 255, 255};
    bool is_wall = strcmp(path, "levels/one/textures/wall.png") == 0;
    CHECK(is_wall || strcmp(path, "levels/one/textures/floor.png") == 0);
    *out = (demo_bitmap){demo_allocate(error, 1, sizeof pixels), 2, 1, is_wall};
    return out->pixels && memcpy(out->pixels, pixels, sizeof pixels);
}

static void test_folder(void) {
    demo_error error = {{0}};
    if (!CHECK(level_read_textures("levels/one/one.mxv", load_ramp, &level, &error))) return;
    CHECK(level.textures[0].keyed && !level.textures[1].keyed && level.textures[0].width == 2);
    CHECK(has_color(level.textures[0].pixels[0], 0, 0, 0));
    CHECK(has_color(level.textures[0].pixels[1], 14, 125, 255));
    level_free(&level);
    CHECK(!level_read("no/such.mxv", &level, &error) && strstr(error.line, "cannot open no/such"));
}

int main(void) {
    test_scripts();
    test_bad_mxv();
    test_mxv_contents();
    if (level.group_count > 0) {
        test_start_points();
        test_lamps();
        test_trees();
        test_folder();
    }
    test_samples();
    level_free(&level);
    return check_summary();
}
