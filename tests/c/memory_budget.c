/* Whatever the renderer keeps counts against its budget. Past that, a call is refused and changes
 * nothing. */

#include "fixture.h"

enum { MIB = 1 << 20, MANY = 20000 };

#define NO_ROOM(call)                                                                              \
    (used_before = memory_used(),                                                                  \
     check_refusal(__FILE__, __LINE__, call, RST_ERROR_OUT_OF_MEMORY, "memory budget", #call),     \
     CHECK(memory_used() - used_before < 4096))

static uint64_t used_before;

static uint64_t memory_used(void) {
    uint64_t used = 0;
    CHECK_OK(rst_renderer_get_memory_used(renderer, &used));
    return used;
}

static void leave(uint64_t bytes) {
    CHECK_OK(rst_renderer_set_memory_budget(renderer, memory_used() + bytes));
}

static void the_default_ends_a_leak(void) {
    const rst_image_desc *quarter_gib = DESC(rst_image_desc, .width = 8192, .height = 8192);
    const int fitting = sizeof(void *) == 8 ? 15 : 3;
    rst_image images[16];
    for (int n = 0; n < fitting; n++)
        CHECK_OK(rst_image_create(renderer, quarter_gib, NULL, 0, &images[n]));
    NO_ROOM(rst_image_create(renderer, quarter_gib, NULL, 0, &images[fitting]));
    for (int n = 0; n < fitting; n++) CHECK_OK(rst_image_destroy(renderer, images[n]));
    CHECK(memory_used() < MIB);
}

static void resources(void) {
    static const rst_quad quads[MANY];
    static const rst_vertex vertices[3 * MANY];
    rst_image large;
    rst_canvas on;
    rst_table rows;
    rst_font font;
    rst_texture texture;
    rst_mesh mesh;
    rst_palette palette;
    size_t count = 9;
    CHECK_OK(rst_image_create(renderer, DESC(rst_image_desc, .width = 1024, .height = 512), NULL, 0,
                              &large));
    CHECK_OK(rst_canvas_create(renderer, DESC(rst_canvas_desc, .target = large), &on));
    leave(MIB);
    NO_ROOM(rst_table_create(renderer, 8192, NULL, 0, &rows));
    NO_ROOM(rst_font_create(renderer,
                            DESC(rst_font_desc, .atlas = large, .cell_width = 1, .cell_height = 1),
                            NULL, 0, 0, &font));
    NO_ROOM(rst_texture_create(renderer, DESC(rst_texture_desc, .image = large), &texture));
    NO_ROOM(rst_mesh_create(renderer, vertices, 3 * MANY, NULL, 0, 0, &mesh));
    NO_ROOM(
        rst_canvas_draw_meshes(renderer, on, DESC(rst_mesh_pass, .flags = RST_PASS_CLEAR_DEPTH)));
    NO_ROOM(rst_list_append(renderer, list, quads, MANY, sizeof *quads));
    CHECK(rst_list_get_count(renderer, list, &count) == RST_OK && count == 0);

    int made = 0;
    while (made < MANY && rst_palette_create(renderer, NULL, 0, &palette) == RST_OK) made++;
    CHECK(made > 100 && made < MANY);
    NO_ROOM(rst_palette_create(renderer, NULL, 0, &palette));
    CHECK_OK(rst_image_destroy(renderer, large));
    CHECK_OK(rst_palette_create(renderer, NULL, 0, &palette));
}

static int32_t read_large_map(void *user, const char *path, const void **bytes, size_t *size) {
    static const char MAP[] = "<map width='4000' height='4000' tilewidth='2' "
                              "tileheight='2'><layer><data encoding='csv'>0</data></layer></map>";
    (void)user, (void)path;
    *bytes = MAP, *size = sizeof MAP - 1;
    return 0;
}

static void worlds(void) {
    static const rst_cell cells[512 * 512];
    static const rst_element elements[MANY];
    rst_scanline hospital;
    rst_blocks valley;
    rst_playfield burrow;
    rst_elevation town;
    rst_portals keep;
    rst_tiled map;
    leave(MIB);
    NO_ROOM(rst_scanline_create(renderer, DESC(rst_scanline_desc, .width = 512, .height = 512),
                                &hospital));
    NO_ROOM(rst_scanline_set_elements(renderer, world, elements, MANY, sizeof *elements));
    NO_ROOM(rst_scanline_set_sprites(renderer, world, 60000, ONE(rst_scanline_sprite, .flags = 0)));
    NO_ROOM(rst_blocks_create(
        renderer, DESC(rst_blocks_desc, .width = 64, .height = 64, .layers = 512), &valley));
    NO_ROOM(rst_playfield_create(renderer, DESC(rst_playfield_desc, .width = 1024, .height = 512),
                                 &burrow));
    NO_ROOM(rst_portals_create(renderer, DESC(rst_portals_desc, .group_count = MANY), &keep));
    NO_ROOM(rst_tiled_create(renderer,
                             DESC(rst_tiled_desc, .path = "a.tmx", .read = read_large_map), &map));
    CHECK_OK(rst_elevation_create(renderer, NULL, &town));
    NO_ROOM(rst_elevation_set_layout(renderer, town,
                                     DESC(rst_layout_desc, .width = 512, .height = 512), cells,
                                     512 * 512, sizeof *cells));
}

/* A few numbers can ask for millions of quads. */
static void working_memory(void) {
    static rst_line lines[MANY];
    rst_playfield dot;
    size_t count = 0;
    CHECK_OK(rst_playfield_create(renderer,
                                  DESC(rst_playfield_desc, .width = 1, .height = 1,
                                       .flags = RST_PLAYFIELD_WRAP_X | RST_PLAYFIELD_WRAP_Y),
                                  &dot));
    CHECK_OK(rst_list_append(renderer, list, ONE(rst_quad, .image = letters)));
    leave(MIB);
    NO_ROOM(rst_playfield_fill_list(
        renderer, dot, DESC(rst_playfield_frame, .view.viewport = {0, 0, 1000, 1000}), NULL, list));
    CHECK(rst_list_get_count(renderer, list, &count) == RST_OK && count == 1);

    rst_image wide;
    rst_canvas on;
    CHECK_OK(
        rst_image_create(renderer, DESC(rst_image_desc, .width = 64, .height = 1), NULL, 0, &wide));
    CHECK_OK(rst_canvas_create(renderer, DESC(rst_canvas_desc, .target = wide), &on));
    for (int n = 0; n < MANY; n++) lines[n] = (rst_line){.x1 = 64, .dash = 1};
    NO_ROOM(rst_canvas_draw_lines(renderer, on, DESC(rst_paint, .color.a = 9), lines, MANY,
                                  sizeof *lines));
    CHECK_OK(rst_renderer_set_memory_budget(renderer, 1));
    CHECK(next_frame_is_normal());
    CHECK_OK(rst_renderer_set_memory_budget(renderer, 0));
    CHECK_OK(rst_playfield_fill_list(
        renderer, dot, DESC(rst_playfield_frame, .view.viewport = {0, 0, 100, 100}), NULL, list));
}

static void all(void) {
    rst_backend_info info = {.struct_size = sizeof info};
    the_default_ends_a_leak();
    resources();
    worlds();
    working_memory();
    /* The budget is the host's, so a GPU is not given up for it. */
    static rst_color pixels[1024 * 512];
    const rst_output *output =
        DESC(rst_output, .width = 1024, .height = 512, .format = RST_FORMAT_RGB24);
    leave(MIB);
    for (int attempt = 0; attempt < 3; attempt++)
        NO_ROOM(rst_renderer_compose(renderer, output, NULL, 0, 0, pixels, sizeof pixels));
    CHECK(rst_renderer_get_backend(renderer, &info) == RST_OK && info.backend == backend);
}

int main(void) { return run_on_each_backend(all); }
