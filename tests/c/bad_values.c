/* Unknown enum values and flags, short buffers and values that contradict each other are refused.
 */

#include "fixture.h"

#include <math.h>

#define UNKNOWN_FLAG 0x40000000
#define UNKNOWN_BITS "flags has unknown bits 0x40000000"
#define IMAGE(...) DESC(rst_image_desc, .width = 2, .height = 2, __VA_ARGS__)
#define LETTERS(...) ((rst_quad){.image = letters, __VA_ARGS__})
#define LAYER(...) ONE(rst_layer, .image = color_screen, __VA_ARGS__)

static const rst_paint paint = {.struct_size = sizeof paint};
static const rst_output output = {.struct_size = sizeof output, .width = 2, .height = 2};
static const rst_rect dot = {0, 0, 1, 1};
static uint8_t bytes[512];

static void unknown_enum_values(void) {
    rst_renderer *other = NULL;
    rst_image image;
    INVALID("backend is 99", rst_renderer_create(DESC(rst_renderer_desc, .backend = 99), &other));
    INVALID("simd_limit is 99",
            rst_renderer_create(DESC(rst_renderer_desc, .simd_limit = 99), &other));
    CHECK(other == NULL);
    INVALID("backend is 99", rst_renderer_set_backend(renderer, 99));
    INVALID("format is 99", rst_image_create(renderer, IMAGE(.format = 99), NULL, 0, &image));
    INVALID("format is 99",
            rst_image_read(renderer, letters, DESC(rst_transfer, .format = 99), bytes, 99));
    INVALID("blend is 4", draw(canvas, LETTERS(.blend = 4)));
    INVALID("filter is 3", draw(canvas, LETTERS(.filter = 3)));
    INVALID("blend is 4", rst_canvas_fill_rect(renderer, canvas, DESC(rst_paint, .blend = 4), dot));
    INVALID("blend is 4",
            rst_canvas_fill_gradient(renderer, canvas, DESC(rst_gradient, .blend = 4)));
    INVALID("recipe is 3",
            rst_table_build(renderer, table, DESC(rst_table_recipe, .recipe = 3, .palette = reds)));
    INVALID("align is 3", rst_canvas_draw_text(renderer, canvas, &paint,
                                               DESC(rst_text_layout, .align = 3), "a", 1));
    INVALID("fit is 4", rst_renderer_compose(renderer, &output, LAYER(.fit = 4), bytes, 16));
    INVALID("filter is 3", rst_renderer_compose(renderer, &output, LAYER(.filter = 3), bytes, 16));
    const rst_output *unknown = DESC(rst_output, .width = 1, .height = 1, .format = 99);
    INVALID("format is 99", rst_renderer_compose(renderer, unknown, NULL, 0, 0, bytes, 16));
    INVALID("shadow is 3", rst_scanline_set_shadow(renderer, world, 3, NULL, 0));
}

static void unknown_flags(void) {
    const rst_font_desc *font_desc = DESC(rst_font_desc, .atlas = letters, .flags = UNKNOWN_FLAG);
    const rst_scanline_desc *map = DESC(rst_scanline_desc, .flags = UNKNOWN_FLAG);
    rst_image image;
    rst_font font;
    rst_scanline made;
    INVALID(UNKNOWN_BITS,
            rst_image_create(renderer, IMAGE(.flags = UNKNOWN_FLAG), NULL, 0, &image));
    INVALID(UNKNOWN_BITS, draw(canvas, LETTERS(.flags = UNKNOWN_FLAG)));
    INVALID(UNKNOWN_BITS,
            rst_canvas_fill_rect(renderer, canvas, DESC(rst_paint, .flags = UNKNOWN_FLAG), dot));
    INVALID(UNKNOWN_BITS,
            rst_canvas_fill_gradient(renderer, canvas, DESC(rst_gradient, .flags = UNKNOWN_FLAG)));
    INVALID(UNKNOWN_BITS, rst_font_create(renderer, font_desc, NULL, 0, 0, &font));
    INVALID(UNKNOWN_BITS, rst_scanline_create(renderer, map, &made));
    INVALID(UNKNOWN_BITS,
            rst_scanline_set_tiles(renderer, world, dot, ONE(rst_tile, .flags = UNKNOWN_FLAG)));
    INVALID(UNKNOWN_BITS,
            rst_scanline_fill_list(renderer, world, DESC(rst_scanline_frame, .flags = UNKNOWN_FLAG),
                                   NULL, list));
    INVALID("bits 0x80",
            rst_scanline_set_tiles(renderer, world, dot, ONE(rst_tile, .floor.flags = 128)));
    INVALID("bits 0x80",
            rst_scanline_set_sprites(renderer, world, 0, ONE(rst_scanline_sprite, .flags = 128)));
    INVALID("reserved is 1",
            rst_canvas_fill_rect(renderer, canvas, DESC(rst_paint, .reserved = 1), dot));
    INVALID("reserved is 1",
            rst_image_read(renderer, letters, DESC(rst_transfer, .reserved = 1), bytes, 4));
    INVALID("reserved is 1",
            rst_renderer_compose(renderer, &output, LAYER(.reserved = 1), bytes, 16));
}

static void short_buffers(void) {
    rst_image image;
    rst_table made;
    rst_color colors[2] = {{0, 0, 0, 0}, {0, 0, 0, 0}};
    rst_tile tiles[3] = {{.tag = 0}};
    rst_quad quad;
    memset(bytes, 'x', sizeof bytes);
    INVALID("pixels_size is 15, needs 16",
            rst_image_create(renderer, IMAGE(.pitch = 0), bytes, 15, &image));
    INVALID("pixels_size is 0, needs 16",
            rst_image_create(renderer, IMAGE(.pitch = 0), bytes, 0, &image));
    INVALID("pixels_size is 18, needs 19",
            rst_image_create(renderer, IMAGE(.pitch = 11), bytes, 18, &image));
    INVALID("needs 4294967303",
            rst_image_create(renderer, IMAGE(.pitch = UINT32_MAX), bytes, 99, &image));
    INVALID("pitch is 7, needs at least 8",
            rst_image_create(renderer, IMAGE(.pitch = 7), bytes, 99, &image));
    INVALID("pixels_size is 3, needs 4", rst_image_update(renderer, letters, NULL, bytes, 3));
    INVALID("pixels_size is 15, needs 16", rst_image_read(renderer, screen, NULL, bytes, 15));
    INVALID("pixels_size is 15, needs 16",
            rst_renderer_compose(renderer, &output, NULL, 0, 0, bytes, 15));
    INVALID("entries_size is 511, needs 512", rst_table_create(renderer, 2, bytes, 511, &made));
    INVALID("entries_size is 255", rst_table_update(renderer, table, 0, bytes, 255));
    INVALID("past the table's 256", rst_table_update(renderer, table, 255, bytes, 512));
    INVALID("past the table's 256", rst_table_read(renderer, table, UINT32_MAX, bytes, 256));
    CHECK(bytes[0] == 'x');
    INVALID("past a palette's 256", rst_palette_update(renderer, reds, 255, colors, 2));
    INVALID("past a palette's 256", rst_palette_read(renderer, reds, UINT32_MAX, colors, 2));
    INVALID("past a palette's 256", rst_palette_rotate(renderer, reds, 1, 256, 1));
    INVALID("past the list's 0", rst_list_read(renderer, list, 0, &quad, 1, sizeof quad));
    INVALID("index is 1", rst_list_insert(renderer, list, 1, ONE(rst_quad, .x = 0)));
    INVALID("count is 3", rst_scanline_set_tiles(renderer, world, WHOLE, tiles, 3, sizeof *tiles));
    INVALID("count is 3", rst_scanline_get_tiles(renderer, world, WHOLE, tiles, 3, sizeof *tiles));
}

static void quads_that_cannot_be_drawn(void) {
    INVALID("outside 2x2", draw(canvas, LETTERS(.source = {1, 1, 2, 1})));
    INVALID("outside 2x2", draw(canvas, LETTERS(.source = {INT32_MAX, 0, INT32_MAX, 1})));
    INVALID("negative", draw(canvas, LETTERS(.width = -1, .height = 1)));
    INVALID("negative", draw(canvas, LETTERS(.flags = RST_QUAD_CLIP, .clip = {0, 0, -1, 1})));
    INVALID("own target", draw(canvas, (rst_quad){.image = screen}));
    INVALID("own target", draw(canvas, LETTERS(.mask = screen)));
    INVALID("remap_row is 256", draw(canvas, LETTERS(.remap = table, .remap_row = 256)));
    INVALID("need an RGBA target", draw(canvas, LETTERS(.blend = RST_BLEND_ADD)));
    INVALID("need an RGBA target", draw(canvas, LETTERS(.filter = RST_FILTER_LINEAR)));
    INVALID("need an RGBA target", draw(canvas, LETTERS(.flags = RST_QUAD_TINT)));
    INVALID("translucency", draw(canvas, LETTERS(.transparency = 9)));
    INVALID("RGBA image cannot", draw(canvas, (rst_quad){.image = color_screen}));
    INVALID("need a palette", draw(color_canvas, LETTERS(.x = 0)));
    INVALID("not indexed", draw(color_canvas, LETTERS(.palette = reds, .table = table)));
    INVALID("no indices", draw(color_canvas, (rst_quad){.remap = table}));
    INVALID("needs an indexed image", draw(color_canvas, (rst_quad){.flags = RST_QUAD_KEY}));
}

static void other_contradictions(void) {
    const rst_line good_then_bad[] = {{.x1 = 3}, {.x1 = 3, .dash = -1}};
    rst_image image;
    INVALID("at least 1x1",
            rst_image_create(renderer, DESC(rst_image_desc, .width = 1), NULL, 0, &image));
    INVALID("does not suit",
            rst_image_update(renderer, letters, DESC(rst_transfer, .format = RST_FORMAT_RGB24),
                             bytes, 99));
    INVALID("outside 2x2", rst_image_update(renderer, letters,
                                            DESC(rst_transfer, .area = {-1, 0, 1, 1}), bytes, 99));
    INVALID("destination stores",
            rst_image_copy(renderer, color_screen, WHOLE, screen, POINT(0, 0)));
    INVALID("clip stack is empty", rst_canvas_pop_clip(renderer, canvas));
    INVALID("view.zoom is -1", rst_canvas_set_view(renderer, canvas, &(rst_view){.zoom = -1}));
    INVALID("view.x is NaN", rst_canvas_set_view(renderer, canvas, &(rst_view){.x = NAN}));
    INVALID("not finite", rst_quad_transform(renderer, &(rst_transform){.angle = INFINITY},
                                             ONE(rst_quad, .image = letters)));
    INVALID("lines[1]",
            rst_canvas_draw_lines(renderer, canvas, &paint, good_then_bad, 2, sizeof(rst_line)));
    INVALID("not UTF-8 at byte 1",
            rst_canvas_draw_text(renderer, canvas, &paint, NULL, "a\xff", 2));
    INVALID("scale is NaN",
            rst_renderer_compose(renderer, &output, LAYER(.fit = RST_FIT_SCALE, .scale = NAN),
                                 bytes, 16));
    INVALID("sprite 7 is not defined",
            rst_scanline_set_tiles(renderer, world, dot, ONE(rst_tile, .floor.sprite = 7)));
}

/* The list must keep its one quad. */
static void refuse_entity(const char *cause, rst_entity entity) {
    const rst_scanline_frame *frame = DESC(rst_scanline_frame, .view.viewport = {0, 0, 9, 9});
    const rst_element element = {.part_class = RST_PART_CLASSES};
    const rst_scanline_cast *cast = DESC(
        rst_scanline_cast, .entities = &entity, .entity_count = 1, .entity_size = sizeof entity,
        .elements = &element, .element_count = 1, .element_size = sizeof element,
        .split_tiles = &POINT(0, INT32_MAX), .split_tile_count = 1);
    size_t count = 0;
    INVALID(cause, rst_scanline_fill_list(renderer, world, frame, cast, list));
    CHECK(rst_list_get_count(renderer, list, &count) == RST_OK && count == 1);
}

static void bad_entities(void) {
    CHECK_OK(rst_list_append(renderer, list, ONE(rst_quad, .tag = 1)));
    refuse_entity("entities[0]: " UNKNOWN_BITS, (rst_entity){.flags = UNKNOWN_FLAG});
    refuse_entity("tile (2, 0) is outside the 2x2 map", (rst_entity){.tile = {2, 0}});
    refuse_entity("no parent", (rst_entity){.flags = RST_ENTITY_CHILD});
    refuse_entity("2 elements from 0 on", (rst_entity){.element_count = 2});
    refuse_entity("elements[0]: part_class is 16", (rst_entity){.element_count = 1});
    refuse_entity("2 split tiles from 0 on", (rst_entity){.split_tile_count = 2});
    refuse_entity("outside the 2x2 map", (rst_entity){.tile = {1, 1}, .split_tile_count = 1});
}

static void all(void) {
    unknown_enum_values();
    unknown_flags();
    short_buffers();
    quads_that_cannot_be_drawn();
    other_contradictions();
    bad_entities();
}

int main(void) { return run_on_each_backend(all); }
