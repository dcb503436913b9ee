/* Each function of the header does what it says, on each backend. */

#include "fixture.h"

static const rst_paint ink = {.struct_size = sizeof ink, .index = '#'};

static void renderers(void) {
    rst_backend_info info = {.struct_size = sizeof info};
    rst_stats before = {.struct_size = sizeof before}, after = before;
    CHECK(rst_version() == RST_VERSION);
    CHECK_OK(rst_renderer_get_backend(renderer, &info));
    CHECK(info.backend == backend && info.description[0] &&
          memchr(info.description, 0, sizeof info.description));

    CHECK_OK(rst_renderer_flush(renderer));
    CHECK_OK(rst_renderer_get_stats(renderer, &before));
    CHECK_OK(draw(canvas, (rst_quad){.image = letters}));
    CHECK_OK(draw(canvas, (rst_quad){.image = letters, .x = 99}));
    CHECK_OK(rst_renderer_finish(renderer));
    CHECK_OK(rst_renderer_get_stats(renderer, &after));
    CHECK(after.quads == before.quads + 2 && after.culled == before.culled + 1);
    CHECK(after.batches == before.batches + 1);
    CHECK((after.uploaded_bytes > 0) == (backend != RST_BACKEND_SOFTWARE));
    CHECK(screen_is("ab.. cd.. .... ...."));
}

static void images(void) {
    const rst_image_desc *keyed =
        DESC(rst_image_desc, .width = 2, .height = 2, .pitch = 3, .format = RST_FORMAT_INDEX8,
             .flags = RST_IMAGE_KEY, .key_index = '-');
    rst_image_desc desc = {.struct_size = sizeof desc};
    rst_image image;
    uint8_t covered = 1, hole = 1;
    CHECK_OK(rst_image_create(renderer, keyed, "w- yz", 5, &image));
    CHECK_OK(rst_image_get_desc(renderer, image, &desc));
    CHECK(desc.width == 2 && desc.format == RST_FORMAT_INDEX8 && desc.flags == RST_IMAGE_KEY &&
          desc.key_index == '-');
    CHECK_OK(rst_image_get_coverage(renderer, image, POINT(0, 0), &covered));
    CHECK_OK(rst_image_get_coverage(renderer, image, POINT(1, 0), &hole));
    CHECK(covered == 255 && hole == 0);

    CHECK_OK(draw(canvas, (rst_quad){.image = image}));
    CHECK_OK(rst_image_update(renderer, image, DESC(rst_transfer, .area = {0, 1, 2, 1}), "YZ", 2));
    CHECK_OK(rst_image_copy(renderer, image, WHOLE, screen, POINT(2, 2)));
    CHECK_OK(rst_image_destroy(renderer, image));
    CHECK(screen_is("w... yz.. ..w- ..YZ"));
}

static void palettes(void) {
    const rst_color three[] = {{1, 0, 0, 255}, {2, 0, 0, 255}, {3, 0, 0, 255}};
    rst_color read[4], pixels[PIXELS];
    rst_palette palette;
    CHECK_OK(rst_palette_create(renderer, three, 3, &palette));
    CHECK_OK(rst_palette_rotate(renderer, palette, 0, 3, 1));
    CHECK_OK(rst_palette_read(renderer, palette, 0, read, 4));
    CHECK(read[0].r == 3 && read[1].r == 1 && read[2].r == 2 && read[3].r == 0 && read[3].a == 255);

    CHECK_OK(rst_palette_update(renderer, palette, 'a', three, 3));
    CHECK_OK(rst_canvas_set_palette(renderer, color_canvas, palette));
    CHECK_OK(draw(color_canvas, (rst_quad){.image = letters}));
    CHECK_OK(rst_palette_destroy(renderer, palette));
    CHECK_OK(rst_image_read(renderer, color_screen, NULL, pixels, sizeof pixels));
    CHECK(pixels[0].r == 1 && pixels[1].r == 2 && pixels[SIDE].r == 3 && pixels[2].a == 0);
}

static void tables(void) {
    uint8_t row[256];
    rst_table remap;
    CHECK_OK(rst_table_create(renderer, 2, NULL, 0, &remap));
    CHECK_OK(rst_table_read(renderer, remap, 1, row, sizeof row));
    row['a'] = 'A';
    CHECK_OK(rst_table_update(renderer, remap, 1, row, sizeof row));
    CHECK_OK(draw(canvas, (rst_quad){.image = letters, .remap = remap, .remap_row = 1}));
    CHECK_OK(rst_table_destroy(renderer, remap));
    CHECK(screen_is("Ab.. cd.. .... ...."));

    CHECK_OK(rst_table_build(renderer, table, DESC(rst_table_recipe, .palette = reds)));
    CHECK_OK(rst_table_read(renderer, table, 100, row, sizeof row));
    CHECK(row[0] == 50 && row[200] == 150);
}

static void canvases(void) {
    const rst_view view = {.x = 10, .y = 20, .zoom = 2};
    rst_canvas second;
    rst_point at;
    CHECK_OK(rst_canvas_create(renderer, DESC(rst_canvas_desc, .target = screen), &second));
    CHECK_OK(rst_canvas_set_view(renderer, second, &view));
    CHECK_OK(rst_canvas_push_clip(renderer, second, RECT(10, 20, 2, 1)));
    CHECK_OK(draw(second, (rst_quad){.image = letters, .x = 10, .y = 20}));
    CHECK_OK(rst_canvas_pop_clip(renderer, second));
    CHECK_OK(draw(second, (rst_quad){.image = letters, .x = 11, .y = 21}));
    CHECK_OK(rst_canvas_destroy(renderer, second));
    CHECK(screen_is("aabb aabb ..aa ..aa"));
    CHECK_OK(rst_view_to_world(&view, POINT(3, -1), &at));
    CHECK(at.x == 11 && at.y == 19);

    rst_quad quad = {.image = letters};
    const rst_transform quarter_turn = {.x = 2, .y = 2, .pivot_x = 1, .pivot_y = 1, .angle = 90};
    CHECK_OK(rst_quad_transform(renderer, &quarter_turn, &quad, 1, sizeof quad));
    CHECK_OK(draw(canvas, quad));
    CHECK(screen_is(".... .ca. .db. ...."));
}

static void shapes(void) {
    const rst_rect all = {0, 0, SIDE, SIDE};
    CHECK_OK(rst_canvas_fill_rect(renderer, canvas, &ink, RECT(1, 0, 2, 1)));
    CHECK(screen_is(".##. .... .... ...."));
    CHECK_OK(rst_canvas_fill_checker(renderer, canvas, &ink, all));
    CHECK(screen_is("#.#. .#.# #.#. .#.#"));
    CHECK_OK(rst_canvas_draw_outline(renderer, canvas, &ink, all, 0));
    CHECK(screen_is("#### #..# #..# ####"));
    CHECK_OK(rst_canvas_draw_lines(renderer, canvas, &ink, ONE(rst_line, .x0 = 3, .y1 = 3)));
    CHECK(screen_is("...# ..#. .#.. ...."));
    CHECK_OK(rst_canvas_fill_gradient(
        renderer, canvas, DESC(rst_gradient, .area = all, .from_index = '0', .to_index = '9')));
    CHECK(screen_is("0000 3333 6666 9999"));
}

static void text(void) {
    const rst_glyph glyphs[] = {{.code = 'x', .advance = 1, .source = {0, 0, 1, 1}},
                                {.code = 'y', .advance = 2, .source = {0, 1, 2, 1}}};
    rst_text_layout layout = {.struct_size = sizeof layout, .x = 1};
    rst_text_size size;
    CHECK_OK(rst_font_create(renderer, DESC(rst_font_desc, .atlas = letters), glyphs, 2,
                             sizeof *glyphs, &layout.font));
    CHECK_OK(rst_text_measure(renderer, &layout, "xy\nx", 4, &size));
    CHECK(size.width == 3 && size.height == 2 && size.lines == 2);
    CHECK_OK(rst_canvas_draw_text(renderer, canvas, &ink, &layout, "xy\nx", 4));
    CHECK_OK(rst_font_destroy(renderer, layout.font));
    CHECK(screen_is(".acd .a.. .... ...."));
}

static void lists(void) {
    rst_list own;
    rst_quad read;
    rst_hit hit;
    size_t count;
    CHECK_OK(rst_list_create(renderer, &own));
    CHECK_OK(rst_list_append(renderer, own, ONE(rst_quad, .tag = 7, .image = letters)));
    CHECK_OK(rst_list_insert(renderer, own, 0, ONE(rst_quad, .tag = 8, .image = letters, .x = 1)));
    CHECK_OK(rst_list_read(renderer, own, 1, &read, 1, sizeof read));
    CHECK(read.tag == 7 && rst_list_get_count(renderer, own, &count) == RST_OK && count == 2);
    CHECK_OK(rst_canvas_draw_list(renderer, canvas, own));
    CHECK(screen_is("abb. cdd. .... ...."));
    CHECK_OK(rst_canvas_pick(renderer, canvas, own, POINT(1, 1), &hit));
    CHECK(hit.tag == 7 && hit.index == 1);
    CHECK_OK(rst_list_clear(renderer, own));
    CHECK_OK(rst_canvas_pick(renderer, canvas, own, POINT(1, 1), &hit));
    CHECK(hit.index == -1);
    CHECK_OK(rst_list_destroy(renderer, own));
}

static void composition(void) {
    const rst_output *output =
        DESC(rst_output, .width = 6, .height = 4, .background = {9, 0, 0, 0});
    const rst_layer layer = {.image = letters, .palette = reds};
    rst_color pixels[4][6];
    rst_rect rect;
    rst_point texel;
    uint32_t shown = 7;
    CHECK_OK(
        rst_renderer_compose(renderer, output, &layer, 1, sizeof layer, pixels, sizeof pixels));
    CHECK(pixels[0][0].r == 9 && pixels[0][0].a == 255 && pixels[0][1].r == 'a' &&
          pixels[3][4].r == 'd');
    CHECK_OK(rst_layer_get_rect(renderer, output, &layer, sizeof layer, &rect));
    CHECK(rect.x == 1 && rect.y == 0 && rect.width == 4 && rect.height == 4);
    CHECK_OK(
        rst_layer_get_texel(renderer, output, &layer, sizeof layer, POINT(5, 1), &texel, &shown));
    CHECK(texel.x == 1 && texel.y == 0 && shown == 0);
}

static void scanline(void) {
    const rst_scanline_desc *desc =
        DESC(rst_scanline_desc, .width = 2, .height = 1, .tile_width = 4, .tile_height = 2);
    const rst_quad shadow = {.width = 1, .height = 1, .index = 's'};
    const rst_element element = {.quad = {.width = 1, .height = 1, .y = 2, .index = 'H'}};
    rst_entity walker = {.tag = 5, .element_count = 1};
    const rst_scanline_cast *cast = DESC(rst_scanline_cast, .entities = &walker, .entity_count = 1,
                                         .entity_size = sizeof walker, .elements = &element,
                                         .element_count = 1, .element_size = sizeof element);
    const rst_scanline_frame *frame = DESC(rst_scanline_frame, .view.viewport = {0, 0, SIDE, SIDE});
    rst_tile tiles[2] = {{.tag = 0}, {.floor.sprite = 1, .flags = RST_TILE_TALL_WEST}};
    rst_scanline map;
    rst_point at;
    rst_hit hit;
    CHECK_OK(rst_scanline_create(renderer, desc, &map));
    CHECK_OK(rst_scanline_set_sprites(renderer, map, 1,
                                      ONE(rst_scanline_sprite, .quad.image = letters)));
    CHECK_OK(rst_scanline_set_shadow(renderer, map, RST_SHADOW_HALF, &shadow, sizeof shadow));
    CHECK_OK(rst_scanline_set_tiles(renderer, map, WHOLE, tiles, 2, sizeof *tiles));
    CHECK_OK(rst_scanline_get_tiles(renderer, map, RECT(1, 0, 1, 1), tiles, 1, sizeof *tiles));
    CHECK(tiles[0].floor.sprite == 1 &&
          tiles[0].flags == (RST_TILE_TALL_WEST | RST_TILE_SHADOW_HALF));
    CHECK_OK(rst_scanline_tile_to_world(renderer, map, POINT(1, 0), &at));
    CHECK(at.x == 2 && at.y == 1);
    CHECK_OK(rst_scanline_world_to_tile(renderer, map, POINT(2, 2), &at));
    CHECK(at.x == 1 && at.y == 0);

    CHECK_OK(rst_scanline_fill_list(renderer, map, frame, cast, list));
    CHECK_OK(rst_canvas_draw_list(renderer, canvas, list));
    CHECK(screen_is(".... sb.. Hd.. ...."));

    walker.flags = RST_ENTITY_STORED;
    CHECK_OK(rst_scanline_set_elements(
        renderer, map, ONE(rst_element, .quad = {.width = 1, .height = 1, .y = 2, .index = 'S'})));
    CHECK_OK(rst_scanline_fill_list(renderer, map, frame, cast, list));
    CHECK_OK(rst_scanline_destroy(renderer, map));
    CHECK_OK(rst_canvas_draw_list(renderer, canvas, list));
    CHECK(screen_is(".... sb.. Sd.. ...."));
    CHECK_OK(rst_canvas_pick(renderer, canvas, list, POINT(0, 2), &hit));
    CHECK(hit.tag == 5 && hit.role == RST_ROLE_ENTITY);
}

static void swapping_backends(void) {
    const rst_backend next = backend % LAST_BACKEND + 1;
    rst_backend_info info = {.struct_size = sizeof info};
    CHECK_OK(draw(canvas, (rst_quad){.image = letters}));
    CHECK_OK(rst_renderer_set_backend(renderer, next));
    CHECK_OK(rst_renderer_get_backend(renderer, &info));
    CHECK(info.backend == next);
    CHECK_OK(draw(canvas, (rst_quad){.image = letters, .x = 2}));
    CHECK(screen_is("abab cdcd .... ...."));
}

static void all(void) {
    renderers();
    images();
    palettes();
    tables();
    canvases();
    shapes();
    text();
    lists();
    composition();
    scanline();
    swapping_backends();
}

int main(void) { return run_on_each_backend(all); }
