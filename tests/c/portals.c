/* Every call of the portal scene, with bad input too. */

#include "fixture.h"

#include <math.h>

#define AT(x, y, z) ((rst_vector){x, y, z})
#define GROUP(...) DESC(rst_group_desc, __VA_ARGS__)
#define PART(...)                                                                                  \
    .parts = &(rst_mesh_draw){__VA_ARGS__}, .part_count = 1, .part_size = sizeof(rst_mesh_draw)
#define PORTAL(...)                                                                                \
    .portals = &(rst_portal){__VA_ARGS__}, .portal_count = 1, .portal_size = sizeof(rst_portal)
#define DOOR .corners = door, .corner_count = 6
#define NODE(...) .nodes = &(rst_bsp_node){__VA_ARGS__}, .node_count = 1
#define FRAME(...)                                                                                 \
    DESC(rst_portals_frame, .background.r = '.', .camera.viewport = {0, 0, SIDE, SIDE}, __VA_ARGS__)
/* A cast of one, as in CAST(model, .group = 1). */
#define CAST(kind, ...)                                                                            \
    DESC(rst_portals_cast, .kind##s = &(rst_##kind){__VA_ARGS__}, .kind##_count = 1,               \
         .kind##_size = sizeof(rst_##kind))
#define PAINTED(red) .material = {.flags = RST_MATERIAL_TINT, .tint = {red, 0, 0, 255}}
#define WHITE                                                                                      \
    { 255, 255, 255, 255 }
#define BAD_GROUP(cause, ...)                                                                      \
    INVALID(cause, rst_portals_set_group(renderer, portals, 0, __VA_ARGS__))
#define BAD_FILL(cause, ...)                                                                       \
    INVALID(cause, rst_portals_fill_list(renderer, portals, __VA_ARGS__, mesh_list))

/* From the origin, the door fills the middle four pixels, and the wall all of them. */
static const rst_vector door[] = {{-5, 5, 10}, {5, 5, 10},  {5, -5, 10},
                                  {-5, 5, 10}, {5, -5, 10}, {-5, -5, 10}};
static const rst_vertex wall[] = {
    {{-30, 30, 20}, WHITE, 0, 0}, {{150, 30, 20}, WHITE, 0, 0}, {{-30, -150, 20}, WHITE, 0, 0}};
static const char *const THROUGH_THE_DOOR = "aaaa abba abba aaaa";
static rst_portals portals;
static rst_mesh mesh;
static rst_mesh_list mesh_list;

static int shows(const rst_portals_frame *frame, const rst_portals_cast *cast, const char *rows) {
    return CHECK_OK(rst_portals_fill_list(renderer, portals, frame, cast, mesh_list)) &&
           CHECK_OK(rst_canvas_draw_mesh_list(renderer, color_canvas, mesh_list)) && reds_are(rows);
}

/* Two groups fill the same space, and the second's wall is the further. The third is empty. */
static void build_world(void) {
    CHECK_OK(rst_mesh_create(renderer, wall, 3, NULL, 0, 2, &mesh));
    CHECK_OK(rst_mesh_list_create(renderer, &mesh_list));
    CHECK_OK(rst_portals_create(renderer, DESC(rst_portals_desc, .group_count = 3), &portals));
    CHECK_OK(rst_portals_set_group(renderer, portals, 0,
                                   GROUP(PART(.tag = 1, .mesh = mesh, PAINTED('a')),
                                         PORTAL(1, 0, 6), DOOR, NODE(.plane = {{0, 0, -1}, 20}))));
    CHECK_OK(rst_portals_set_group(
        renderer, portals, 1,
        GROUP(PART(.tag = 2, .mesh = mesh, PAINTED('b'),
                   .transform = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1}),
              NODE(.plane = {{0, 0, 1}, -10}))));
}

static void test_views(void) {
    CHECK(shows(FRAME(.group = 1), NULL, "bbbb bbbb bbbb bbbb"));
    CHECK(shows(FRAME(.group = 2), NULL, ".... .... .... ...."));
    CHECK(shows(FRAME(.group = RST_NO_GROUP), NULL, "aaaa aaaa aaaa aaaa"));
    CHECK(shows(FRAME(.group = 0), NULL, THROUGH_THE_DOOR));

    rst_visit visits[3] = {{.group = 77}, {.group = 77}, {.group = 77}};
    size_t count;
    CHECK_OK(rst_portals_get_visits(renderer, portals, visits, 1, sizeof *visits, &count));
    CHECK(count == 2 && visits[0].group == 0 && visits[0].parent == -1 && visits[1].group == 77);
    CHECK_OK(rst_portals_get_visits(renderer, portals, visits, 3, sizeof *visits, &count));
    CHECK(visits[1].group == 1 && visits[1].parent == 0 && visits[1].portal == 0);
    CHECK(visits[1].bounds.x == 1 && visits[1].bounds.height == 2 && visits[2].group == 77);

    rst_mesh_hit hit;
    CHECK_OK(rst_mesh_list_pick(renderer, mesh_list, POINT(2, 1), &hit));
    CHECK(hit.tag == 2 && fabsf(hit.position.z - 25) < 0.01f);
    CHECK_OK(rst_mesh_list_pick(renderer, mesh_list, POINT(0, 1), &hit));
    CHECK(hit.tag == 1);

    rst_mesh_pass pass = {.struct_size = sizeof pass};
    CHECK_OK(rst_mesh_list_get_pass(renderer, mesh_list, &pass));
    CHECK(pass.draw_count >= 2 && pass.draws[hit.index].tag == 1);
    CHECK_OK(rst_canvas_clear(renderer, color_canvas, (rst_color){0, 0, 0, 0}, 0));
    CHECK_OK(rst_canvas_draw_meshes(renderer, color_canvas, &pass));
    CHECK(reds_are(THROUGH_THE_DOOR));
}

/* Each object lies behind the left half of the door, and shows only if it is in the group there. */
static void test_objects(void) {
    const rst_vertex corners[] = {{{-9, 9, 18}, WHITE, 0, 0},
                                  {{0, 9, 18}, WHITE, 0, 0},
                                  {{0, -9, 18}, WHITE, 0, 0},
                                  {{-9, -9, 18}, WHITE, 0, 0}};
    rst_mesh model;
    CHECK_OK(rst_mesh_create(renderer, corners, 4, (uint16_t[]){0, 1, 2, 0, 2, 3}, 6, 2, &model));
    for (uint32_t group = 1; group < 3; group++) {
        const char *rows = group == 1 ? "aaaa aoba aoba aaaa" : THROUGH_THE_DOOR;
        const rst_portals_frame *frame = FRAME(.group = 0);
        CHECK(
            shows(frame, CAST(model, .group = group, .draw = {.mesh = model, PAINTED('o')}), rows));
        CHECK(shows(frame,
                    CAST(polygon, .group = group,
                         .corners = {corners[0], corners[1], corners[2], corners[3]}, PAINTED('o')),
                    rows));
        CHECK(shows(frame,
                    CAST(particle, .group = group, .position = {-4.5f, 0, 18}, .scale_x = 9,
                         .scale_y = 18, PAINTED('o')),
                    rows));
    }
}

static void test_queries(void) {
    uint32_t group = 77, groups[2] = {77, 77};
    size_t count;
    CHECK_OK(rst_portals_move(renderer, portals, 0, AT(0, 0, 0), AT(1, 2, 15), &group));
    CHECK(group == 1);
    CHECK_OK(rst_portals_move(renderer, portals, 0, AT(6, 0, 0), AT(6, 0, 15), &group));
    CHECK(group == 0);
    CHECK_OK(rst_portals_find_groups(renderer, portals, AT(0, 0, 15), groups, 1, &count));
    CHECK(count == 2 && groups[0] == 0 && groups[1] == 77);
    CHECK_OK(rst_portals_find_groups(renderer, portals, AT(0, 0, 30), groups, 2, &count));
    CHECK(count == 1 && groups[0] == 1);

    rst_sight_node nodes[2];
    CHECK_OK(rst_portals_generate_sight(renderer, portals));
    CHECK_OK(rst_portals_get_sight(renderer, portals, 0, nodes, 2, &count));
    CHECK(count == 1 && nodes[0].portal == 0 && nodes[0].child_count == 0);
    CHECK_OK(
        rst_portals_set_sight(renderer, portals, 0, &(rst_sight_node){0, RST_SIGHT_UNKNOWN}, 1));
    CHECK_OK(rst_portals_get_sight(renderer, portals, 0, nodes, 2, &count));
    CHECK(count == 1 && nodes[0].child_count == RST_SIGHT_UNKNOWN);
}

static void test_bad_worlds(void) {
    rst_portals other;
    INVALID("desc is a null", rst_portals_create(renderer, NULL, &other));
    INVALID("out is a null",
            rst_portals_create(renderer, DESC(rst_portals_desc, .group_count = 1), NULL));
    INVALID("struct_size is 4",
            rst_portals_create(renderer, &(rst_portals_desc){.struct_size = 4}, &other));
    INVALID("slack is NaN",
            rst_portals_create(renderer, DESC(rst_portals_desc, .group_count = 1, .slack = NAN),
                               &other));
    INVALID("reserved",
            rst_portals_create(renderer, DESC(rst_portals_desc, .group_count = 1, .reserved = 1),
                               &other));
    PAST("RST_MAX_GROUPS",
         rst_portals_create(renderer, DESC(rst_portals_desc, .group_count = UINT32_MAX), &other));
    /* An older program's descriptor ends sooner, and what follows it is not read. */
    CHECK_OK(rst_portals_create(
        renderer, &(rst_portals_desc){offsetof(rst_portals_desc, slack), 1, NAN, 1}, &other));
}

static void test_bad_groups(void) {
    BAD_GROUP("desc is a null", NULL);
    BAD_GROUP("struct_size is 4", &(rst_group_desc){.struct_size = 4});
    INVALID("group is 3", rst_portals_set_group(renderer, portals, 3, GROUP(.part_count = 0)));
    BAD_GROUP("parts is a null", GROUP(.part_count = 1, .part_size = sizeof(rst_mesh_draw)));
    BAD_GROUP("element size is 0", GROUP(.portals = &(rst_portal){0}, .portal_count = 1));
    BAD_GROUP("corners is a null", GROUP(.corner_count = 3));
    BAD_GROUP("nodes is a null", GROUP(.node_count = 1));
    BAD_GROUP("lit_from is a null", GROUP(.lit_from_count = 1));
    BAD_GROUP("parts[0]: mesh", GROUP(PART(.tag = 1)));
    BAD_GROUP("the world sets them", GROUP(PART(.mesh = mesh, .aperture = 1)));
    BAD_GROUP("blend is 9", GROUP(PART(.mesh = mesh, .material.blend = 9)));
    BAD_GROUP("run past", GROUP(PART(.mesh = mesh, .count = 6)));
    BAD_GROUP("portals[0]: group is 3", GROUP(PORTAL(3, 0, 6), DOOR));
    BAD_GROUP("not a multiple of 3", GROUP(PORTAL(1, 0, 4), DOOR));
    BAD_GROUP("corners", GROUP(PORTAL(1, UINT32_MAX, 3), DOOR));
    BAD_GROUP("holds NaN",
              GROUP(PORTAL(1, 0, 3), .corners = (rst_vector[3]){{NAN, 0, 0}}, .corner_count = 3));
    BAD_GROUP("has the child 1", GROUP(NODE(.plane.normal.x = 1, .back = 1)));
    BAD_GROUP("holds NaN", GROUP(NODE(.plane.offset = NAN)));
    BAD_GROUP("lit_from is 3", GROUP(.lit_from = &(uint32_t){3}, .lit_from_count = 1));
}

static void test_bad_queries(void) {
    const rst_vector origin = {0, 0, 0};
    rst_sight_node node = {0, 0};
    rst_visit visit;
    uint32_t group;
    size_t count;
    INVALID("nodes is a null", rst_portals_set_sight(renderer, portals, 0, NULL, 1));
    INVALID("group is 3", rst_portals_set_sight(renderer, portals, 3, &node, 1));
    INVALID("portal is 1", rst_portals_set_sight(renderer, portals, 0, &(rst_sight_node){1, 0}, 1));
    INVALID("lacks", rst_portals_set_sight(renderer, portals, 0, &(rst_sight_node){0, 1}, 1));
    INVALID("group is 3", rst_portals_get_sight(renderer, portals, 3, &node, 1, &count));
    INVALID("nodes is a null", rst_portals_get_sight(renderer, portals, 0, NULL, 1, &count));
    INVALID("count is a null", rst_portals_get_sight(renderer, portals, 0, &node, 1, NULL));
    INVALID("group is 3", rst_portals_move(renderer, portals, 3, origin, origin, &group));
    INVALID("start holds NaN",
            rst_portals_move(renderer, portals, 0, AT(NAN, 0, 0), origin, &group));
    INVALID("end holds inf",
            rst_portals_move(renderer, portals, 0, origin, AT(0, INFINITY, 0), &group));
    INVALID("out is a null", rst_portals_move(renderer, portals, 0, origin, origin, NULL));
    INVALID("point holds NaN",
            rst_portals_find_groups(renderer, portals, AT(0, 0, NAN), &group, 1, &count));
    INVALID("groups is a null",
            rst_portals_find_groups(renderer, portals, origin, NULL, 1, &count));
    INVALID("count is a null", rst_portals_find_groups(renderer, portals, origin, &group, 1, NULL));
    INVALID("visits is a null",
            rst_portals_get_visits(renderer, portals, NULL, 1, sizeof visit, &count));
    INVALID("element size is 0", rst_portals_get_visits(renderer, portals, &visit, 1, 0, &count));
    INVALID("count is a null",
            rst_portals_get_visits(renderer, portals, &visit, 1, sizeof visit, NULL));
}

static void test_bad_frames(void) {
    const rst_portals_frame *frame = FRAME(.group = 0);
    CHECK(shows(frame, NULL, THROUGH_THE_DOOR));
    BAD_FILL("frame is a null", NULL, NULL);
    BAD_FILL("frame: struct_size is 4", &(rst_portals_frame){.struct_size = 4}, NULL);
    BAD_FILL("unknown bits", FRAME(.flags = 4), NULL);
    BAD_FILL("group is 3", FRAME(.group = 3), NULL);
    BAD_FILL("viewport is all zero", DESC(rst_portals_frame, .group = 0), NULL);
    BAD_FILL("position holds NaN", FRAME(.camera.position.y = NAN), NULL);
    BAD_FILL("RST_CAMERA_SCREEN", FRAME(.camera.flags = RST_CAMERA_SCREEN), NULL);
    BAD_FILL("needs a perspective",
             FRAME(.camera.projection = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}), NULL);

    BAD_FILL("cast: struct_size is 4", frame, &(rst_portals_cast){.struct_size = 4});
    BAD_FILL("models is a null", frame,
             DESC(rst_portals_cast, .model_count = 1, .model_size = sizeof(rst_model)));
    BAD_FILL("element size is 0", frame,
             DESC(rst_portals_cast, .lights = &(rst_light){.radius = 1}, .light_count = 1));
    BAD_FILL("models[0]: group is 3", frame, CAST(model, .group = 3, .draw.mesh = mesh));
    BAD_FILL("unknown bits", frame, CAST(model, .flags = 2, .draw.mesh = mesh));
    BAD_FILL("transform holds NaN", frame, CAST(model, .draw = {.mesh = mesh, .transform = {NAN}}));
    BAD_FILL("polygons[0]: corner_count is 5", frame, CAST(polygon, .corner_count = 5));
    BAD_FILL("corners[3] holds NaN", frame, CAST(polygon, .corners[3].position.x = NAN));
    BAD_FILL("cull is 9", frame,
             CAST(polygon, .corner_count = 3, .corners = {wall[0], wall[1], wall[2]},
                  .material.cull = 9));
    BAD_FILL("particles[0]: position holds NaN", frame, CAST(particle, .position.x = NAN));
    /* A run of no pieces may start anywhere. */
    rst_mesh_list other;
    CHECK_OK(rst_mesh_list_create(renderer, &other));
    CHECK_OK(rst_portals_fill_list(renderer, portals, frame,
                                   CAST(particle, .first_piece = UINT32_MAX), other));
    BAD_FILL("holds inf", frame, CAST(particle, .roll = INFINITY));
    BAD_FILL("pieces", frame, CAST(particle, .piece_count = 1));
    BAD_FILL("lights[0]: group is 3", frame, CAST(light, .radius = 1, .group = 3));
    BAD_FILL("radius holds NaN", frame, CAST(light, .radius = NAN));
    /* None of those, nor the groups that were refused, changed the list or the world. */
    CHECK_OK(rst_canvas_clear(renderer, color_canvas, (rst_color){0, 0, 0, 0}, 0));
    CHECK_OK(rst_canvas_draw_mesh_list(renderer, color_canvas, mesh_list));
    CHECK(reds_are(THROUGH_THE_DOOR));
    CHECK(shows(frame, NULL, THROUGH_THE_DOOR));
}

/* The door leads back into the group that has it, and no ray can take it twice. */
static void test_loop(void) {
    uint32_t group;
    CHECK_OK(rst_portals_set_group(renderer, portals, 2,
                                   GROUP(PART(.mesh = mesh, PAINTED('c')), PORTAL(2, 0, 6), DOOR)));
    CHECK(shows(FRAME(.group = 2), NULL, "cccc cccc cccc cccc"));
    CHECK_OK(rst_portals_generate_sight(renderer, portals));
    CHECK(shows(FRAME(.group = 2), NULL, "cccc cccc cccc cccc"));
    CHECK_OK(rst_portals_move(renderer, portals, 2, AT(0, 0, 0), AT(1, 2, 15), &group));
    CHECK(group == 2);
}

static void test_stale_handles(void) {
    const rst_portals_frame *frame = FRAME(.group = 0);
    const rst_vector origin = {0, 0, 0};
    uint32_t group;
    size_t count;
    STALE("list", rst_portals_fill_list(renderer, portals, frame, NULL, (rst_mesh_list){list.id}));
    CHECK_OK(rst_mesh_destroy(renderer, mesh));
    STALE("mesh", rst_portals_fill_list(renderer, portals, frame, NULL, mesh_list));
    STALE("mesh", rst_canvas_draw_mesh_list(renderer, color_canvas, mesh_list));
    STALE("mesh", rst_mesh_list_pick(renderer, mesh_list, POINT(0, 0), &(rst_mesh_hit){0}));
    STALE("mesh", rst_portals_set_group(renderer, portals, 0, GROUP(PART(.mesh = mesh))));

    CHECK_OK(rst_portals_destroy(renderer, portals));
    STALE("world", rst_portals_destroy(renderer, portals));
    STALE("world", rst_portals_set_group(renderer, portals, 0, GROUP(.part_count = 0)));
    STALE("world", rst_portals_set_sight(renderer, portals, 0, NULL, 0));
    STALE("world", rst_portals_generate_sight(renderer, portals));
    STALE("world", rst_portals_get_sight(renderer, portals, 0, NULL, 0, &count));
    STALE("world", rst_portals_move(renderer, portals, 0, origin, origin, &group));
    STALE("world", rst_portals_find_groups(renderer, portals, origin, NULL, 0, &count));
    STALE("world", rst_portals_fill_list(renderer, portals, frame, NULL, mesh_list));
    STALE("world", rst_portals_get_visits(renderer, portals, NULL, 0, sizeof(rst_visit), &count));
    INVALID("world", rst_portals_generate_sight(renderer, (rst_portals){0}));
    CHECK_OK(rst_portals_destroy(renderer, (rst_portals){0}));
}

static void test_all(void) {
    build_world();
    test_views();
    test_objects();
    test_queries();
    test_bad_worlds();
    test_bad_groups();
    test_bad_queries();
    test_bad_frames();
    test_loop();
    test_stale_handles();
}

int main(void) { return run_on_each_backend(test_all); }
