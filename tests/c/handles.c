/* A handle that is destroyed, foreign, of another kind or null is refused by name. */

#include "fixture.h"

typedef struct handles {
    rst_image image;
    rst_palette palette;
    rst_table table;
    rst_canvas canvas;
    rst_list list;
    rst_font font;
    rst_scanline world;
} handles;

static const rst_paint paint = {.struct_size = sizeof paint};
static uint8_t bytes[256];

static handles create_all(rst_renderer *owner) {
    handles made = {{0}, {0}, {0}, {0}, {0}, {0}, {0}};
    const rst_image_desc *dot = DESC(rst_image_desc, .width = 1, .height = 1);
    const rst_scanline_desc *map = DESC(rst_scanline_desc, .width = 1, .height = 1);
    CHECK_OK(rst_image_create(owner, dot, NULL, 0, &made.image));
    const rst_font_desc *grid =
        DESC(rst_font_desc, .atlas = made.image, .cell_width = 1, .cell_height = 1);
    CHECK_OK(rst_palette_create(owner, NULL, 0, &made.palette));
    CHECK_OK(rst_table_create(owner, 256, NULL, 0, &made.table));
    CHECK_OK(rst_canvas_create(owner, DESC(rst_canvas_desc, .target = made.image), &made.canvas));
    CHECK_OK(rst_list_create(owner, &made.list));
    CHECK_OK(rst_font_create(owner, grid, NULL, 0, 0, &made.font));
    CHECK_OK(rst_scanline_create(owner, map, &made.world));
    return made;
}

static void destroy_all(handles all) {
    CHECK_OK(rst_image_destroy(renderer, all.image));
    CHECK_OK(rst_palette_destroy(renderer, all.palette));
    CHECK_OK(rst_table_destroy(renderer, all.table));
    CHECK_OK(rst_canvas_destroy(renderer, all.canvas));
    CHECK_OK(rst_list_destroy(renderer, all.list));
    CHECK_OK(rst_font_destroy(renderer, all.font));
    CHECK_OK(rst_scanline_destroy(renderer, all.world));
}

static void bad_image(rst_image bad) {
    const rst_output *output = DESC(rst_output, .width = 1, .height = 1);
    const rst_font_desc *grid =
        DESC(rst_font_desc, .atlas = bad, .cell_width = 1, .cell_height = 1);
    rst_canvas made;
    rst_font font;
    STALE("image", rst_image_destroy(renderer, bad));
    STALE("image", rst_image_get_desc(renderer, bad, DESC(rst_image_desc, .flags = 0)));
    STALE("image", rst_image_update(renderer, bad, NULL, bytes, sizeof bytes));
    STALE("image", rst_image_read(renderer, bad, NULL, bytes, sizeof bytes));
    STALE("image", rst_image_get_coverage(renderer, bad, POINT(0, 0), bytes));
    STALE("source", rst_image_copy(renderer, bad, WHOLE, screen, POINT(0, 0)));
    STALE("destination", rst_image_copy(renderer, letters, WHOLE, bad, POINT(0, 0)));
    STALE("target", rst_canvas_create(renderer, DESC(rst_canvas_desc, .target = bad), &made));
    STALE("atlas", rst_font_create(renderer, grid, NULL, 0, 0, &font));
    STALE("quads[0]: image", draw(canvas, (rst_quad){.image = bad, .x = 9999}));
    STALE("quads[0]: mask", draw(canvas, (rst_quad){.image = letters, .mask = bad}));
    STALE("layers[0]: image",
          rst_renderer_compose(renderer, output, ONE(rst_layer, .image = bad), bytes, 4));
    STALE(
        "sprites[0]: image",
        rst_scanline_set_sprites(renderer, world, 1, ONE(rst_scanline_sprite, .quad.image = bad)));

    const rst_quad good_then_bad[] = {{.image = letters}, {.image = bad}};
    STALE("quads[1]: image",
          rst_canvas_draw_quads(renderer, canvas, good_then_bad, 2, sizeof(rst_quad)));
    CHECK_OK(rst_list_append(renderer, list, good_then_bad, 2, sizeof(rst_quad)));
    STALE("list[1]: image", rst_canvas_draw_list(renderer, canvas, list));
    CHECK_OK(rst_list_clear(renderer, list));
}

static void bad_palette(rst_palette bad) {
    const rst_transfer *as_colors = DESC(rst_transfer, .format = RST_FORMAT_RGB24, .palette = bad);
    rst_color color = {0, 0, 0, 0};
    STALE("palette", rst_palette_destroy(renderer, bad));
    STALE("palette", rst_palette_update(renderer, bad, 0, &color, 1));
    STALE("palette", rst_palette_rotate(renderer, bad, 0, 2, 1));
    STALE("palette", rst_palette_read(renderer, bad, 0, &color, 1));
    STALE("palette", rst_canvas_set_palette(renderer, canvas, bad));
    STALE("palette", rst_table_build(renderer, table, DESC(rst_table_recipe, .palette = bad)));
    STALE("palette", rst_image_read(renderer, letters, as_colors, bytes, sizeof bytes));
    STALE("palette", draw(color_canvas, (rst_quad){.image = letters, .palette = bad}));
}

static void bad_table(rst_table bad) {
    const rst_canvas_desc *desc = DESC(rst_canvas_desc, .target = screen, .translucency = bad);
    rst_canvas made;
    STALE("table", rst_table_destroy(renderer, bad));
    STALE("table", rst_table_update(renderer, bad, 0, bytes, 256));
    STALE("table", rst_table_read(renderer, bad, 0, bytes, 256));
    STALE("table", rst_table_build(renderer, bad, DESC(rst_table_recipe, .palette = reds)));
    STALE("translucency", rst_canvas_create(renderer, desc, &made));
    STALE("remap", draw(canvas, (rst_quad){.image = letters, .remap = bad}));
    STALE("table", draw(canvas, (rst_quad){.image = letters, .table = bad}));
}

static void bad_canvas(rst_canvas bad) {
    const rst_rect dot = {0, 0, 1, 1};
    rst_hit hit;
    STALE("canvas", rst_canvas_destroy(renderer, bad));
    STALE("canvas", rst_canvas_set_view(renderer, bad, NULL));
    STALE("canvas", rst_canvas_set_palette(renderer, bad, reds));
    STALE("canvas", rst_canvas_push_clip(renderer, bad, dot));
    STALE("canvas", rst_canvas_pop_clip(renderer, bad));
    STALE("canvas", draw(bad, (rst_quad){.image = letters}));
    STALE("canvas", rst_canvas_draw_list(renderer, bad, list));
    STALE("canvas", rst_canvas_pick(renderer, bad, list, POINT(0, 0), &hit));
    STALE("canvas", rst_canvas_clear(renderer, bad, (rst_color){0, 0, 0, 0}, 0));
    STALE("canvas", rst_canvas_fill_rect(renderer, bad, &paint, dot));
    STALE("canvas", rst_canvas_fill_checker(renderer, bad, &paint, dot));
    STALE("canvas", rst_canvas_fill_gradient(renderer, bad, DESC(rst_gradient, .area = dot)));
    STALE("canvas", rst_canvas_draw_outline(renderer, bad, &paint, dot, 1));
    STALE("canvas", rst_canvas_draw_lines(renderer, bad, &paint, ONE(rst_line, .x1 = 1)));
    STALE("canvas", rst_canvas_draw_text(renderer, bad, &paint, NULL, "a", 1));
}

static void bad_list_font_and_world(handles bad) {
    const rst_scanline_frame *frame = DESC(rst_scanline_frame, .view.viewport = {0, 0, 9, 9});
    const rst_text_layout *layout = DESC(rst_text_layout, .font = bad.font);
    rst_quad quad = {.image = letters};
    rst_tile tile = {.tag = 0};
    rst_point at = {0, 0};
    rst_text_size size;
    size_t count;
    STALE("list", rst_list_destroy(renderer, bad.list));
    STALE("list", rst_list_clear(renderer, bad.list));
    STALE("list", rst_list_append(renderer, bad.list, &quad, 1, sizeof quad));
    STALE("list", rst_list_insert(renderer, bad.list, 0, &quad, 1, sizeof quad));
    STALE("list", rst_list_get_count(renderer, bad.list, &count));
    STALE("list", rst_list_read(renderer, bad.list, 0, &quad, 1, sizeof quad));
    STALE("list", rst_canvas_draw_list(renderer, canvas, bad.list));
    STALE("list", rst_scanline_fill_list(renderer, world, frame, NULL, bad.list));
    STALE("font", rst_font_destroy(renderer, bad.font));
    STALE("font", rst_text_measure(renderer, layout, "a", 1, &size));
    STALE("font", rst_canvas_draw_text(renderer, canvas, &paint, layout, "a", 1));
    STALE("world", rst_scanline_destroy(renderer, bad.world));
    STALE("world", rst_scanline_set_sprites(renderer, bad.world, 0, NULL, 0, 0));
    STALE("world", rst_scanline_set_shadow(renderer, bad.world, RST_SHADOW_HALF, NULL, 0));
    STALE("world", rst_scanline_set_tiles(renderer, bad.world, WHOLE, &tile, 1, sizeof tile));
    STALE("world", rst_scanline_get_tiles(renderer, bad.world, WHOLE, &tile, 1, sizeof tile));
    STALE("world", rst_scanline_tile_to_world(renderer, bad.world, at, &at));
    STALE("world", rst_scanline_world_to_tile(renderer, bad.world, at, &at));
    STALE("world", rst_scanline_fill_list(renderer, bad.world, frame, NULL, list));
}

static void refuse_all(handles bad) {
    bad_image(bad.image);
    bad_palette(bad.palette);
    bad_table(bad.table);
    bad_canvas(bad.canvas);
    bad_list_font_and_world(bad);
}

static void outliving_what_they_name(void) {
    handles made = create_all(renderer);
    const rst_text_layout *layout = DESC(rst_text_layout, .font = made.font);
    CHECK_OK(rst_canvas_set_palette(renderer, color_canvas, made.palette));
    CHECK_OK(rst_palette_destroy(renderer, made.palette));
    CHECK_OK(rst_image_destroy(renderer, made.image));
    STALE("palette", draw(color_canvas, (rst_quad){.image = letters}));
    STALE("the canvas's target", draw(made.canvas, (rst_quad){.width = 1, .height = 1}));
    STALE("the font's atlas", rst_canvas_draw_text(renderer, color_canvas, &paint, layout, "a", 1));
}

static void all(void) {
    handles destroyed = create_all(renderer);
    destroy_all(destroyed);
    refuse_all(destroyed);
    handles in_their_slots = create_all(renderer);
    refuse_all(destroyed);
    destroy_all(in_their_slots);

    rst_renderer *other = NULL;
    CHECK_OK(rst_renderer_create(DESC(rst_renderer_desc, .backend = RST_BACKEND_SOFTWARE), &other));
    refuse_all(create_all(other));
    CHECK_OK(rst_renderer_destroy(other));

    refuse_all((handles){
        {table.id}, {list.id}, {letters.id}, {screen.id}, {reds.id}, {world.id}, {canvas.id}});
    outliving_what_they_name();

    const handles null = {{0}, {0}, {0}, {0}, {0}, {0}, {0}};
    destroy_all(null);
    INVALID("image is a null handle", rst_image_read(renderer, null.image, NULL, bytes, 4));
    INVALID("canvas is a null handle", draw(null.canvas, (rst_quad){.image = letters}));
    INVALID("table is a null handle", rst_table_read(renderer, null.table, 0, bytes, 256));
    INVALID("list is a null handle", rst_list_clear(renderer, null.list));
}

int main(void) { return run_on_each_backend(all); }
