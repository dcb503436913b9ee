/* Every call of textures, meshes and mesh lists, with bad input too. */

#include "fixture.h"

#include <math.h>

#define TEXTURE(...) DESC(rst_texture_desc, .image = letters, .palette = reds, __VA_ARGS__)
#define DRAW(...)                                                                                  \
    .draws = &(rst_mesh_draw){__VA_ARGS__}, .draw_count = 1, .draw_size = sizeof(rst_mesh_draw)
#define LIGHT(...)                                                                                 \
    .lights = &(rst_light){__VA_ARGS__}, .light_count = 1, .light_size = sizeof(rst_light)
#define APERTURE(...)                                                                              \
    .apertures = &(rst_aperture){__VA_ARGS__}, .aperture_count = 1,                                \
    .aperture_size = sizeof(rst_aperture)
#define PASS(...) DESC(rst_mesh_pass, __VA_ARGS__)
/* Over dots, in the target's own pixels. */
#define FLAT(...)                                                                                  \
    PASS(.flags = RST_PASS_CLEAR_COLOR, .clear_color = {'.', 0, 0, 255},                           \
         .camera.flags = RST_CAMERA_SCREEN, __VA_ARGS__)
/* A pass that must be refused. */
#define BAD_PASS(cause, ...)                                                                       \
    INVALID(cause, rst_canvas_draw_meshes(renderer, color_canvas, __VA_ARGS__))

static const rst_vertex square[] = {{{0, 0, 0}, {255, 255, 255, 255}, 0, 0},
                                    {{2, 0, 0}, {255, 255, 255, 255}, 1, 0},
                                    {{2, 2, 0}, {255, 255, 255, 255}, 1, 1},
                                    {{0, 2, 0}, {255, 255, 255, 255}, 0, 1}};
static const uint16_t halves[] = {0, 1, 2, 0, 2, 3};
static rst_texture texture;
static rst_mesh mesh;
static rst_mesh_list mesh_list;

static int shows(const rst_mesh_pass *pass, const char *rows) {
    return CHECK_OK(rst_canvas_draw_meshes(renderer, color_canvas, pass)) && reds_are(rows);
}

static void test_use(void) {
    CHECK_OK(rst_texture_create(renderer, TEXTURE(.flags = 0), &texture));
    CHECK_OK(rst_mesh_create(renderer, square, 4, halves, 6, sizeof *halves, &mesh));
    const rst_mesh_pass *textured = FLAT(DRAW(.mesh = mesh, .material.texture = texture));
    CHECK(shows(textured, "ab.. cd.. .... ...."));
    CHECK_OK(rst_texture_update(renderer, texture,
                                TEXTURE(.flags = RST_TEXTURE_KEY, .key_color = {'b', 0, 0, 0})));
    CHECK(shows(textured, "a... cd.. .... ...."));

    rst_vertex wider[] = {square[1], square[2]};
    wider[0].position.x = wider[1].position.x = 4;
    CHECK_OK(rst_mesh_update(renderer, mesh, 1, wider, 2));
    CHECK(shows(textured, "aa.. ccdd .... ...."));

    const uint32_t long_halves[] = {0, 1, 2, 0, 2, 3};
    CHECK(shows(FLAT(DRAW(.transform = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 2, 0, 1},
                          .material = {.flags = RST_MATERIAL_TINT, .tint = {'#', 0, 0, 255}}),
                     .vertices = square, .vertex_count = 4, .indices = long_halves,
                     .index_count = 6, .index_size = sizeof *long_halves),
                ".... .... .##. .##."));

    /* A triangle with no area is no fault, and draws nothing. */
    const rst_vertex flat[] = {square[0], square[2], square[2]};
    CHECK(shows(FLAT(DRAW(.tag = 1), .vertices = flat, .vertex_count = 3), ".... .... .... ...."));
}

static void test_bad_textures(void) {
    rst_texture other;
    rst_image image;
    INVALID("desc is a null", rst_texture_create(renderer, NULL, &other));
    INVALID("out is a null", rst_texture_create(renderer, TEXTURE(.flags = 0), NULL));
    INVALID("renderer is a null", rst_texture_create(NULL, TEXTURE(.flags = 0), &other));
    INVALID("struct_size is 4",
            rst_texture_create(renderer, &(rst_texture_desc){.struct_size = 4}, &other));
    INVALID("image", rst_texture_create(renderer, DESC(rst_texture_desc, .flags = 0), &other));
    INVALID("palette",
            rst_texture_create(renderer, DESC(rst_texture_desc, .image = letters), &other));
    INVALID("unknown bits", rst_texture_create(renderer, TEXTURE(.flags = 8), &other));
    INVALID("filter is 2",
            rst_texture_create(renderer, TEXTURE(.filter = RST_FILTER_SHARP), &other));
    INVALID("anisotropy is 17",
            rst_texture_create(renderer, TEXTURE(.filter = RST_FILTER_LINEAR, .anisotropy = 17),
                               &other));
    INVALID("needs RST_FILTER_LINEAR",
            rst_texture_update(renderer, texture, TEXTURE(.anisotropy = 2)));
    INVALID("desc is a null", rst_texture_update(renderer, texture, NULL));
    INVALID("struct_size is 0", rst_texture_update(renderer, texture, &(rst_texture_desc){0}));
    INVALID("texture", rst_texture_update(renderer, (rst_texture){0}, TEXTURE(.flags = 0)));
    STALE("texture", rst_texture_update(renderer, (rst_texture){mesh.id}, TEXTURE(.flags = 0)));
    CHECK(shows(FLAT(DRAW(.mesh = mesh, .material.texture = texture)), "aa.. ccdd .... ...."));

    CHECK_OK(rst_image_create(renderer,
                              DESC(rst_image_desc, .width = RST_MAX_TEXTURE_SIDE + 1, .height = 1),
                              NULL, 0, &image));
    const rst_texture_desc *desc = DESC(rst_texture_desc, .image = image);
    PAST("RST_MAX_TEXTURE_SIDE", rst_texture_create(renderer, desc, &other));
    CHECK_OK(rst_image_destroy(renderer, image));
    STALE("image", rst_texture_create(renderer, desc, &other));

    /* An older program's descriptor ends sooner, and what follows it is not read. */
    rst_texture_desc older = *TEXTURE(.filter = 99);
    older.struct_size = offsetof(rst_texture_desc, key_color);
    CHECK_OK(rst_texture_create(renderer, &older, &other));
}

static void test_bad_meshes(void) {
    rst_mesh other;
    INVALID("vertices is a null", rst_mesh_create(renderer, NULL, 4, halves, 6, 2, &other));
    INVALID("indices is a null", rst_mesh_create(renderer, square, 4, NULL, 6, 2, &other));
    INVALID("out is a null", rst_mesh_create(renderer, square, 4, halves, 6, 2, NULL));
    INVALID("index_size is 3", rst_mesh_create(renderer, square, 4, halves, 3, 3, &other));
    INVALID("indices[5] is 3", rst_mesh_create(renderer, square, 3, halves, 6, 2, &other));
    INVALID("vertices[0] holds NaN",
            rst_mesh_create(renderer, &(rst_vertex){.position.y = NAN}, 1, NULL, 0, 2, &other));
    INVALID("vertices[0] holds inf",
            rst_mesh_update(renderer, mesh, 0, &(rst_vertex){.u = INFINITY}, 1));
    PAST("RST_MAX_COORDINATE",
         rst_mesh_update(renderer, mesh, 0, &(rst_vertex){.position.x = 1e30f}, 1));
    INVALID("vertices is a null", rst_mesh_update(renderer, mesh, 0, NULL, 1));
    INVALID("run past", rst_mesh_update(renderer, mesh, 1, square, 4));
    INVALID("run past", rst_mesh_update(renderer, mesh, UINT32_MAX, square, 2));
    CHECK(shows(FLAT(DRAW(.mesh = mesh, .material.texture = texture)), "aa.. ccdd .... ...."));
}

static void test_bad_draws(void) {
    BAD_PASS("draws[0]: primitive is 2", FLAT(DRAW(.mesh = mesh, .primitive = 2)));
    BAD_PASS("not a multiple of 3", FLAT(DRAW(.mesh = mesh, .count = 4)));
    BAD_PASS("run past", FLAT(DRAW(.mesh = mesh, .first = 4, .count = 3)));
    BAD_PASS("run past", FLAT(DRAW(.mesh = mesh, .first = UINT32_MAX, .count = 3)));
    BAD_PASS("aperture is 1", FLAT(DRAW(.mesh = mesh, .aperture = 1)));
    BAD_PASS("lights", FLAT(DRAW(.mesh = mesh, .light_count = 1)));
    BAD_PASS("transform holds NaN", FLAT(DRAW(.mesh = mesh, .transform = {NAN})));
    BAD_PASS("not affine", FLAT(DRAW(.mesh = mesh, .transform = {1, 0, 0, 1})));
    BAD_PASS("unknown bits", FLAT(DRAW(.mesh = mesh, .material.flags = 512)));
    BAD_PASS("blend is 5", FLAT(DRAW(.mesh = mesh, .material.blend = 5)));
    BAD_PASS("source_factor is 10", FLAT(DRAW(.mesh = mesh, .material.source_factor = 10)));
    BAD_PASS("target_factor is 10", FLAT(DRAW(.mesh = mesh, .material.target_factor = 10)));
    BAD_PASS("cull is 4", FLAT(DRAW(.mesh = mesh, .material.cull = 4)));
    BAD_PASS("depth_test is 8", FLAT(DRAW(.mesh = mesh, .material.depth_test = 8)));
    BAD_PASS("reserved", FLAT(DRAW(.mesh = mesh, .material.reserved = {0, 0, 1})));
    BAD_PASS("keeps depth and writes it",
             FLAT(DRAW(.mesh = mesh,
                       .material.flags = RST_MATERIAL_KEEP_DEPTH | RST_MATERIAL_WRITE_DEPTH)));
}

static void test_bad_passes(void) {
    const rst_mesh_draw second_is_bad[] = {{.mesh = mesh}, {.mesh = mesh, .primitive = 9}};
    BAD_PASS("pass is a null", NULL);
    BAD_PASS("struct_size is 4", &(rst_mesh_pass){.struct_size = 4});
    BAD_PASS("unknown bits", PASS(.flags = 4));
    BAD_PASS("clear_nearness is NaN", PASS(.flags = RST_PASS_CLEAR_DEPTH, .clear_nearness = NAN));
    BAD_PASS("draws is a null", FLAT(.draw_count = 1, .draw_size = sizeof(rst_mesh_draw)));
    BAD_PASS("element size is 0", FLAT(.draws = second_is_bad, .draw_count = 1));
    BAD_PASS("draws[1]",
             FLAT(.draws = second_is_bad, .draw_count = 2, .draw_size = sizeof *second_is_bad));
    BAD_PASS("vertices is a null", FLAT(.vertex_count = 3));
    BAD_PASS("spans is a null", FLAT(.span_count = 1));
    BAD_PASS("holds NaN",
             FLAT(DRAW(.primitive = RST_PRIMITIVE_LINES),
                  .vertices = (rst_vertex[2]){{.position.z = NAN}}, .vertex_count = 2));
    BAD_PASS("indices[5] is 3", FLAT(DRAW(.tag = 1), .vertices = square, .vertex_count = 3,
                                     .indices = halves, .index_count = 6, .index_size = 2));
    BAD_PASS("lights[0]: position holds NaN", FLAT(LIGHT(.position.x = NAN)));
    BAD_PASS("radius is -1", FLAT(LIGHT(.radius = -1)));
    BAD_PASS("cone is 361", FLAT(LIGHT(.cone = 361, .direction.z = 1)));
    BAD_PASS("direction is zero", FLAT(LIGHT(.cone = 90)));
    BAD_PASS("apertures[0]: planes", FLAT(APERTURE(.planes[2].offset = NAN)));
    BAD_PASS("spans", FLAT(APERTURE(.span_count = 1)));

    BAD_PASS("unknown bits", PASS(.camera.flags = 8));
    BAD_PASS("position holds NaN", PASS(.camera.position.x = NAN));
    BAD_PASS("forward holds inf", PASS(.camera.forward.x = INFINITY));
    BAD_PASS("view holds NaN", PASS(.camera.view = {NAN}));
    BAD_PASS("projection holds NaN", PASS(.camera.projection = {NAN}));
    BAD_PASS("field_of_view is 180", PASS(.camera.field_of_view = 180));
    BAD_PASS("near_plane is -1", PASS(.camera.near_plane = -1));
    BAD_PASS("far_plane is 2", PASS(.camera = {.near_plane = 3, .far_plane = 2}));
    BAD_PASS("viewport", PASS(.camera.viewport = {0, 0, -1, 4}));
    INVALID("RGBA", rst_canvas_draw_meshes(renderer, canvas, FLAT(DRAW(.mesh = mesh))));
    /* None of those cleared or drew. */
    CHECK(reds_are("aa.. ccdd .... ...."));

    rst_mesh_pass older = *FLAT(.draw_count = 1);
    older.struct_size = offsetof(rst_mesh_pass, draws);
    CHECK(shows(&older, ".... .... .... ...."));
}

static void test_lists(void) {
    rst_mesh_pass pass = {.struct_size = sizeof pass};
    rst_mesh_hit hit;
    INVALID("out is a null", rst_mesh_list_create(renderer, NULL));
    CHECK_OK(rst_mesh_list_create(renderer, &mesh_list));
    CHECK_OK(rst_mesh_list_get_pass(renderer, mesh_list, &pass));
    CHECK_OK(rst_mesh_list_pick(renderer, mesh_list, POINT(INT32_MIN, INT32_MAX), &hit));
    CHECK(pass.draw_count == 0 && hit.index == -1);
    CHECK_OK(rst_canvas_draw_mesh_list(renderer, color_canvas, mesh_list));
    INVALID("out is a null", rst_mesh_list_get_pass(renderer, mesh_list, NULL));
    INVALID("struct_size is 0", rst_mesh_list_get_pass(renderer, mesh_list, &(rst_mesh_pass){0}));
    INVALID("out is a null", rst_mesh_list_pick(renderer, mesh_list, POINT(0, 0), NULL));
    rst_mesh_pass older = {.struct_size = offsetof(rst_mesh_pass, draws), .draw_count = 77};
    CHECK_OK(rst_mesh_list_get_pass(renderer, mesh_list, &older));
    CHECK(older.draw_count == 77);
}

static void test_stale_handles(void) {
    rst_mesh_pass pass = {.struct_size = sizeof pass};
    rst_mesh_hit hit;
    STALE("canvas", rst_canvas_draw_meshes(renderer, (rst_canvas){mesh.id}, &pass));
    STALE("canvas", rst_canvas_draw_mesh_list(renderer, (rst_canvas){mesh.id}, mesh_list));
    STALE("list", rst_canvas_draw_mesh_list(renderer, color_canvas, (rst_mesh_list){list.id}));

    /* A draw that is still waiting keeps what it was made with. */
    const rst_mesh_pass *textured = FLAT(DRAW(.mesh = mesh, .material.texture = texture));
    CHECK_OK(rst_canvas_draw_meshes(renderer, color_canvas, textured));
    CHECK_OK(rst_texture_destroy(renderer, texture));
    STALE("texture", rst_canvas_draw_meshes(renderer, color_canvas, textured));
    CHECK_OK(rst_mesh_destroy(renderer, mesh));
    CHECK(reds_are("aa.. ccdd .... ...."));
    STALE("texture", rst_texture_destroy(renderer, texture));
    STALE("texture", rst_texture_update(renderer, texture, TEXTURE(.flags = 0)));
    STALE("mesh", rst_mesh_destroy(renderer, mesh));
    STALE("mesh", rst_mesh_update(renderer, mesh, 0, square, 1));
    STALE("mesh", rst_canvas_draw_meshes(renderer, color_canvas, FLAT(DRAW(.mesh = mesh))));

    CHECK_OK(rst_mesh_list_destroy(renderer, mesh_list));
    STALE("list", rst_mesh_list_destroy(renderer, mesh_list));
    STALE("list", rst_mesh_list_get_pass(renderer, mesh_list, &pass));
    STALE("list", rst_mesh_list_pick(renderer, mesh_list, POINT(0, 0), &hit));
    STALE("list", rst_canvas_draw_mesh_list(renderer, color_canvas, mesh_list));
    CHECK_OK(rst_texture_destroy(renderer, (rst_texture){0}));
    CHECK_OK(rst_mesh_destroy(renderer, (rst_mesh){0}));
    CHECK_OK(rst_mesh_list_destroy(renderer, (rst_mesh_list){0}));
}

static void test_all(void) {
    test_use();
    test_bad_textures();
    test_bad_meshes();
    test_bad_draws();
    test_bad_passes();
    test_lists();
    test_stale_handles();
}

int main(void) { return run_on_each_backend(test_all); }
