/* A null pointer is refused by name wherever one is not allowed. */

#include "fixture.h"

#define NULL_IS(name, call) INVALID(name " is a null pointer", call)

static const rst_image_desc dot = {.struct_size = sizeof dot, .width = 1, .height = 1};
static const rst_paint paint = {.struct_size = sizeof paint};
static const rst_output output = {.struct_size = sizeof output, .width = 1, .height = 1};
static uint8_t bytes[256];

static void renderers(void) {
    rst_image image = {77};
    NULL_IS("out", rst_renderer_create(NULL, NULL));
    NULL_IS("renderer", rst_renderer_set_backend(NULL, RST_BACKEND_SOFTWARE));
    NULL_IS("renderer", rst_renderer_flush(NULL));
    NULL_IS("renderer", rst_renderer_finish(NULL));
    NULL_IS("renderer", rst_image_create(NULL, &dot, NULL, 0, &image));
    NULL_IS("renderer", rst_image_destroy(NULL, letters));
    NULL_IS("renderer", rst_canvas_draw_quads(NULL, canvas, ONE(rst_quad, .image = letters)));
    NULL_IS("out", rst_renderer_get_backend(renderer, NULL));
    NULL_IS("out", rst_renderer_get_stats(renderer, NULL));
    CHECK(image.id == 77);
    CHECK_OK(rst_renderer_destroy(NULL));
}

static void resources(void) {
    rst_image image;
    rst_palette palette;
    rst_table made;
    NULL_IS("desc", rst_image_create(renderer, NULL, NULL, 0, &image));
    NULL_IS("pixels", rst_image_create(renderer, &dot, NULL, 4, &image));
    NULL_IS("out", rst_image_create(renderer, &dot, NULL, 0, NULL));
    NULL_IS("out", rst_image_get_desc(renderer, letters, NULL));
    NULL_IS("pixels", rst_image_update(renderer, letters, NULL, NULL, 4));
    NULL_IS("pixels", rst_image_read(renderer, letters, NULL, NULL, 4));
    NULL_IS("out", rst_image_get_coverage(renderer, letters, POINT(0, 0), NULL));
    NULL_IS("colors", rst_palette_create(renderer, NULL, 1, &palette));
    NULL_IS("out", rst_palette_create(renderer, NULL, 0, NULL));
    NULL_IS("colors", rst_palette_update(renderer, reds, 0, NULL, 1));
    NULL_IS("colors", rst_palette_read(renderer, reds, 0, NULL, 1));
    NULL_IS("entries", rst_table_create(renderer, 1, NULL, 256, &made));
    NULL_IS("out", rst_table_create(renderer, 1, bytes, 256, NULL));
    NULL_IS("entries", rst_table_update(renderer, table, 0, NULL, 256));
    NULL_IS("entries", rst_table_read(renderer, table, 0, NULL, 256));
    NULL_IS("recipe", rst_table_build(renderer, table, NULL));
}

static void drawing(void) {
    rst_canvas made;
    rst_quad quad = {.image = letters};
    rst_transform transform = {.angle = 1};
    NULL_IS("desc", rst_canvas_create(renderer, NULL, &made));
    NULL_IS("out", rst_canvas_create(renderer, DESC(rst_canvas_desc, .target = screen), NULL));
    NULL_IS("quads", rst_canvas_draw_quads(renderer, canvas, NULL, 1, sizeof quad));
    NULL_IS("out", rst_canvas_pick(renderer, canvas, list, POINT(0, 0), NULL));
    NULL_IS("transforms", rst_quad_transform(renderer, NULL, &quad, 1, sizeof quad));
    NULL_IS("quads", rst_quad_transform(renderer, &transform, NULL, 1, sizeof quad));
    NULL_IS("out", rst_view_to_world(&(rst_view){.zoom = 1}, POINT(0, 0), NULL));
    NULL_IS("paint", rst_canvas_fill_rect(renderer, canvas, NULL, RECT(0, 0, 1, 1)));
    NULL_IS("paint", rst_canvas_fill_checker(renderer, canvas, NULL, RECT(0, 0, 1, 1)));
    NULL_IS("paint", rst_canvas_draw_outline(renderer, canvas, NULL, RECT(0, 0, 1, 1), 1));
    NULL_IS("paint", rst_canvas_draw_lines(renderer, canvas, NULL, ONE(rst_line, .x1 = 2)));
    NULL_IS("lines", rst_canvas_draw_lines(renderer, canvas, &paint, NULL, 1, sizeof(rst_line)));
    NULL_IS("gradient", rst_canvas_fill_gradient(renderer, canvas, NULL));
    NULL_IS("out", rst_list_create(renderer, NULL));
    NULL_IS("quads", rst_list_append(renderer, list, NULL, 1, sizeof quad));
    NULL_IS("quads", rst_list_insert(renderer, list, 0, NULL, 1, sizeof quad));
    NULL_IS("out", rst_list_get_count(renderer, list, NULL));
    CHECK_OK(rst_list_append(renderer, list, &quad, 1, sizeof quad));
    NULL_IS("quads", rst_list_read(renderer, list, 0, NULL, 1, sizeof quad));
}

static void text(void) {
    const rst_font_desc *grid =
        DESC(rst_font_desc, .atlas = letters, .cell_width = 1, .cell_height = 1);
    rst_font font;
    rst_text_size size;
    NULL_IS("desc", rst_font_create(renderer, NULL, NULL, 0, 0, &font));
    NULL_IS("glyphs", rst_font_create(renderer, grid, NULL, 1, sizeof(rst_glyph), &font));
    NULL_IS("out", rst_font_create(renderer, grid, NULL, 0, 0, NULL));
    NULL_IS("text", rst_text_measure(renderer, NULL, NULL, 1, &size));
    NULL_IS("out", rst_text_measure(renderer, NULL, "a", 1, NULL));
    NULL_IS("paint", rst_canvas_draw_text(renderer, canvas, NULL, NULL, "a", 1));
    NULL_IS("text", rst_canvas_draw_text(renderer, canvas, &paint, NULL, NULL, 1));
}

static void composition(void) {
    const rst_layer layer = {.image = color_screen};
    const size_t size = sizeof layer;
    rst_rect rect;
    rst_point at = {0, 0};
    NULL_IS("output", rst_renderer_compose(renderer, NULL, &layer, 1, size, bytes, 4));
    NULL_IS("layers", rst_renderer_compose(renderer, &output, NULL, 1, size, bytes, 4));
    NULL_IS("pixels", rst_renderer_compose(renderer, &output, &layer, 1, size, NULL, 4));
    NULL_IS("output", rst_layer_get_rect(renderer, NULL, &layer, size, &rect));
    NULL_IS("layer", rst_layer_get_rect(renderer, &output, NULL, size, &rect));
    NULL_IS("out", rst_layer_get_rect(renderer, &output, &layer, size, NULL));
    NULL_IS("output", rst_layer_get_texel(renderer, NULL, &layer, size, at, &at, NULL));
    NULL_IS("layer", rst_layer_get_texel(renderer, &output, NULL, size, at, &at, NULL));
    NULL_IS("out", rst_layer_get_texel(renderer, &output, &layer, size, at, NULL, NULL));
}

static void scanline(void) {
    const rst_scanline_frame *frame = DESC(rst_scanline_frame, .view.viewport = {0, 0, 9, 9});
    const rst_scanline_cast *no_entities =
        DESC(rst_scanline_cast, .entity_count = 1, .entity_size = sizeof(rst_entity));
    const rst_scanline_cast *no_elements =
        DESC(rst_scanline_cast, .element_count = 1, .element_size = sizeof(rst_element));
    const rst_scanline_cast *no_tiles = DESC(rst_scanline_cast, .split_tile_count = 1);
    const rst_scanline_desc *desc = DESC(rst_scanline_desc, .width = 1, .height = 1);
    const size_t sprite_size = sizeof(rst_scanline_sprite);
    rst_scanline made;
    NULL_IS("desc", rst_scanline_create(renderer, NULL, &made));
    NULL_IS("out", rst_scanline_create(renderer, desc, NULL));
    NULL_IS("sprites", rst_scanline_set_sprites(renderer, world, 0, NULL, 1, sprite_size));
    NULL_IS("tiles", rst_scanline_set_tiles(renderer, world, WHOLE, NULL, 4, sizeof(rst_tile)));
    NULL_IS("tiles", rst_scanline_get_tiles(renderer, world, WHOLE, NULL, 4, sizeof(rst_tile)));
    NULL_IS("out", rst_scanline_tile_to_world(renderer, world, POINT(0, 0), NULL));
    NULL_IS("out", rst_scanline_world_to_tile(renderer, world, POINT(0, 0), NULL));
    NULL_IS("frame", rst_scanline_fill_list(renderer, world, NULL, NULL, list));
    NULL_IS("entities", rst_scanline_fill_list(renderer, world, frame, no_entities, list));
    NULL_IS("elements", rst_scanline_fill_list(renderer, world, frame, no_elements, list));
    NULL_IS("split_tiles", rst_scanline_fill_list(renderer, world, frame, no_tiles, list));
}

static void empty_arrays_may_be_null(void) {
    CHECK_OK(rst_canvas_draw_quads(renderer, canvas, NULL, 0, 0));
    CHECK_OK(rst_canvas_draw_lines(renderer, canvas, &paint, NULL, 0, 0));
    CHECK_OK(rst_canvas_draw_text(renderer, canvas, &paint, NULL, NULL, 0));
    CHECK_OK(rst_quad_transform(renderer, NULL, NULL, 0, 0));
    CHECK_OK(rst_list_append(renderer, list, NULL, 0, 0));
    CHECK_OK(rst_list_read(renderer, list, 0, NULL, 0, 0));
    CHECK_OK(rst_palette_update(renderer, reds, 256, NULL, 0));
    CHECK_OK(rst_table_update(renderer, table, 0, NULL, 0));
    CHECK_OK(rst_scanline_set_sprites(renderer, world, 0, NULL, 0, 0));
    CHECK_OK(rst_renderer_compose(renderer, &output, NULL, 0, 0, bytes, 4));
    CHECK(next_frame_is_normal());
}

static void all(void) {
    renderers();
    resources();
    drawing();
    text();
    composition();
    scanline();
    empty_arrays_may_be_null();
}

int main(void) { return run_on_each_backend(all); }
