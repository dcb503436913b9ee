/* Every call of the elevation scene, with bad input too. Blocks are two pixels a side. */

#include "fixture.h"

#define FRAME(...) DESC(rst_elevation_frame, .view.viewport = {0, 0, SIDE, SIDE}, __VA_ARGS__)
#define MAP(...) DESC(rst_map_desc, .id = 1, .height = 1, __VA_ARGS__)
#define LAYOUT(...) DESC(rst_layout_desc, .height = 1, __VA_ARGS__)
#define TILESET(...) DESC(rst_tileset_desc, .image = letters, .palette = reds, __VA_ARGS__)
#define CAST(...)                                                                                  \
    DESC(rst_elevation_cast, .objects = &(rst_object){.location.map = 1, __VA_ARGS__},             \
         .object_count = 1, .object_size = sizeof(rst_object))
#define BLOCKSET(number) DESC(rst_blockset_desc, .id = number)
#define NONE NULL, 0, 0

static rst_elevation overworld;
static const rst_block blocks[] = {{0, 1, 0}, {1, 1, 0}};
static const rst_cell cells[] = {{0, 0, 0}, {0, 1, 0}, {0, 2, 0}};

static rst_status supply(rst_asset asset) {
    static const rst_sub_layer layers[] = {{.flags = 0}, {.flags = RST_SLOT_FLIP_X}};
    switch (asset) {
    case RST_ASSET_MAP:
        return rst_elevation_set_map(renderer, overworld, MAP(.width = 1),
                                     ONE(rst_connection, RST_SIDE_EAST, 1, 0));
    case RST_ASSET_LAYOUT:
        return rst_elevation_set_layout(renderer, overworld,
                                        LAYOUT(.width = 1, .border_width = 1, .border_height = 1),
                                        cells, 2, sizeof *cells);
    case RST_ASSET_BLOCKSET:
        return rst_elevation_set_blockset(renderer, overworld, BLOCKSET(0), blocks, 2,
                                          sizeof *blocks, layers, 2, sizeof *layers);
    default:
        return rst_elevation_set_tileset(renderer, overworld, TILESET(.id = 0),
                                         ONE(rst_tile_step, .period = 9));
    }
}

static int shows(const char *rows) {
    return rst_canvas_draw_list(renderer, color_canvas, list) == RST_OK && reds_are(rows);
}

static void test_use(void) {
    rst_elevation_event event;
    int requests = 0;
    const rst_elevation_desc *desc = DESC(rst_elevation_desc, .tile_width = 2, .tile_height = 2,
                                          .block_columns = 1, .block_rows = 1);
    CHECK_OK(rst_elevation_create(renderer, desc, &overworld));
    INVALID("no view yet", rst_elevation_fill_list(renderer, overworld, NULL, list));
    CHECK_OK(rst_elevation_move_view(renderer, overworld, FRAME(.map = 1)));
    while (CHECK_OK(rst_elevation_poll(renderer, overworld, &event)) &&
           event.kind != RST_EVENT_NONE)
        if (event.kind == RST_EVENT_NEEDED) requests += CHECK_OK(supply(event.asset));
    CHECK(requests == 4);
    CHECK_OK(rst_elevation_fill_list(
        renderer, overworld, CAST(.quad = {.width = 1, .height = 1, .color = {'o', 0, 0, 255}}),
        list));
    CHECK(shows("abab odod baba dcdc"));

    rst_cell cell;
    CHECK_OK(rst_elevation_set_cells(renderer, overworld, 1, WHOLE, &cells[1], 1, sizeof cell));
    CHECK_OK(rst_elevation_get_cells(renderer, overworld, 1, WHOLE, &cell, 1, sizeof cell));
    CHECK_OK(rst_elevation_fill_list(renderer, overworld, NULL, list));
    CHECK(cell.block == 1 && shows("baba dcdc baba dcdc"));

    rst_location to;
    rst_elevation_stats stats = {.struct_size = sizeof stats};
    CHECK_OK(rst_elevation_locate(renderer, overworld, (rst_location){1, {1, 0}}, &to));
    CHECK_OK(rst_elevation_get_stats(renderer, overworld, &stats));
    CHECK(to.map == 1 && to.cell.x == 0 && stats.maps == 1 && stats.pictures == 2);
}

static void test_bad_assets(void) {
    const size_t size = sizeof *cells;
    rst_elevation other;
    INVALID("tile_width is -1",
            rst_elevation_create(renderer, DESC(rst_elevation_desc, .tile_width = -1), &other));
    PAST("RST_MAX_TILE_SIDE",
         rst_elevation_create(renderer, DESC(rst_elevation_desc, .block_rows = INT32_MAX), &other));
    PAST("RST_MAX_ELEVATIONS",
         rst_elevation_create(renderer, DESC(rst_elevation_desc, .elevations = 257), &other));

    INVALID("desc is a null", rst_elevation_set_map(renderer, overworld, NULL, NONE));
    INVALID("its layout 0 is 1x1",
            rst_elevation_set_map(renderer, overworld, MAP(.width = 2), NONE));
    INVALID("side is 4", rst_elevation_set_map(renderer, overworld, MAP(.width = 1),
                                               ONE(rst_connection, .side = 4)));
    PAST("RST_MAX_MAP_SIDE", rst_elevation_set_map(renderer, overworld, MAP(.width = 1),
                                                   ONE(rst_connection, .offset = INT32_MIN)));
    INVALID("count is 2",
            rst_elevation_set_layout(renderer, overworld, LAYOUT(.width = 1), cells, 2, size));
    INVALID("map 1 is 1x1",
            rst_elevation_set_layout(renderer, overworld, LAYOUT(.width = 2), cells, 2, size));
    INVALID("block 2 of blockset 0",
            rst_elevation_set_layout(renderer, overworld, LAYOUT(.width = 1), cells + 2, 1, size));

    INVALID("run past", rst_elevation_set_blockset(renderer, overworld, BLOCKSET(0),
                                                   ONE(rst_block, .sub_layer_count = 1), NONE));
    INVALID("block 1 of blockset 0", rst_elevation_set_blockset(renderer, overworld, BLOCKSET(0),
                                                                ONE(rst_block, 0, 0, 0), NONE));
    INVALID("elevation is 8", rst_elevation_set_blockset(renderer, overworld, BLOCKSET(5), NONE,
                                                         ONE(rst_sub_layer, .elevation = 8)));
    INVALID("outside a block", rst_elevation_set_blockset(renderer, overworld, BLOCKSET(5), NONE,
                                                          ONE(rst_sub_layer, .row = 1)));
    INVALID("tile 1 of tileset 0",
            rst_elevation_set_blockset(renderer, overworld, BLOCKSET(5), ONE(rst_block, 0, 1, 0),
                                       ONE(rst_sub_layer, .tile = 1)));
    INVALID("palette is a null",
            rst_elevation_set_tileset(renderer, overworld, DESC(rst_tileset_desc, .image = letters),
                                      NONE));
    INVALID("below period", rst_elevation_set_tileset(renderer, overworld, TILESET(.id = 0),
                                                      ONE(rst_tile_step, .period = 0)));
    INVALID("has 1 tiles", rst_elevation_set_tileset(renderer, overworld, TILESET(.id = 0),
                                                     ONE(rst_tile_step, .shown = 1, .period = 1)));

    INVALID("map 2 is not loaded",
            rst_elevation_set_cells(renderer, overworld, 2, WHOLE, cells, 1, size));
    INVALID("block 2 of",
            rst_elevation_set_cells(renderer, overworld, 1, WHOLE, cells + 2, 1, size));
    INVALID("outside 1x1",
            rst_elevation_get_cells(renderer, overworld, 1, RECT(1, 0, 1, 1), NULL, 1, size));
}

static void test_bad_frames(void) {
    rst_location to;
    INVALID("minute is 1440", rst_elevation_move_view(renderer, overworld, FRAME(.minute = 1440)));
    INVALID("margin is -1", rst_elevation_move_view(renderer, overworld, FRAME(.margin = -1)));
    PAST("RST_MAX_COUNT",
         rst_elevation_move_view(renderer, overworld,
                                 DESC(rst_elevation_frame, .view.viewport = {0, 0, 9000, 9000})));
    INVALID("out is a null", rst_elevation_poll(renderer, overworld, NULL));
    INVALID("out is a null", rst_elevation_get_stats(renderer, overworld, NULL));
    INVALID("on neither map 1",
            rst_elevation_locate(renderer, overworld, (rst_location){1, {0, 1}}, &to));
    INVALID("objects[0]: elevation is 8",
            rst_elevation_fill_list(renderer, overworld, CAST(.elevation = 8), list));
    INVALID("shadow is -1x0",
            rst_elevation_fill_list(renderer, overworld, CAST(.shadow.width = -1), list));
    PAST("RST_MAX_COORDINATE",
         rst_elevation_fill_list(renderer, overworld, CAST(.offset.x = INT32_MAX), list));
    INVALID("unknown bits",
            rst_elevation_draw_overlay(renderer, overworld, DESC(rst_elevation_overlay, .flags = 8),
                                       NULL, color_canvas));
    CHECK(shows("baba dcdc baba dcdc"));
    CHECK_OK(rst_elevation_fill_list(renderer, overworld, NULL, list));
    CHECK(shows("baba dcdc baba dcdc"));

    /* Each cell is a corner of the view, whose red is 51 at four fifths over black. */
    CHECK_OK(rst_canvas_clear(renderer, color_canvas, (rst_color){0, 0, 0, 255}, 0));
    CHECK_OK(rst_elevation_draw_overlay(renderer, overworld,
                                        DESC(rst_elevation_overlay, .flags = RST_OVERLAY_STATUS),
                                        NULL, color_canvas));
    CHECK(reds_are(")))) )))) )))) ))))"));
    INVALID("not RGBA", rst_elevation_draw_overlay(renderer, overworld, NULL, NULL, canvas));
    /* The canvas has its own view again. */
    CHECK(shows("baba dcdc baba dcdc"));

    rst_quad block;
    CHECK_OK(rst_list_read(renderer, list, 0, &block, 1, sizeof block));
    INVALID("belongs to a scene", rst_image_destroy(renderer, block.image));
    CHECK_OK(rst_elevation_destroy(renderer, overworld));
    STALE("world", rst_elevation_destroy(renderer, overworld));
    STALE("image", rst_canvas_draw_list(renderer, color_canvas, list));
}

static void test_too_many_places(void) {
    const rst_connection both_ways[] = {{RST_SIDE_EAST, 1, 0}, {RST_SIDE_SOUTH, 1, 0}};
    CHECK_OK(rst_elevation_create(renderer, NULL, &overworld));
    CHECK_OK(rst_elevation_set_map(renderer, overworld, MAP(.width = 1), both_ways, 2,
                                   sizeof *both_ways));
    CHECK_OK(rst_elevation_move_view(renderer, overworld, FRAME(.map = 1, .margin = 8000)));
    PAST("RST_MAX_PLACEMENTS", rst_elevation_fill_list(renderer, overworld, NULL, list));
    CHECK_OK(rst_elevation_move_view(renderer, overworld, FRAME(.map = 1)));
    CHECK_OK(rst_elevation_fill_list(renderer, overworld, NULL, list));
}

/* The events after a map is supplied twice, with or without a refused call in between. */
static int count_events(int is_interrupted) {
    rst_elevation_event event;
    int count = 0;
    CHECK_OK(rst_elevation_create(renderer, NULL, &overworld));
    CHECK_OK(rst_elevation_move_view(renderer, overworld, FRAME(.map = 1)));
    CHECK_OK(rst_elevation_set_map(renderer, overworld, MAP(.width = 1, .layout = 7), NONE));
    if (is_interrupted)
        INVALID("elevation is 8",
                rst_elevation_fill_list(renderer, overworld, CAST(.elevation = 8), list));
    CHECK_OK(rst_elevation_set_map(renderer, overworld, MAP(.width = 1, .layout = 8), NONE));
    while (rst_elevation_poll(renderer, overworld, &event) == RST_OK &&
           event.kind != RST_EVENT_NONE)
        count++;
    return count;
}

static void test_all(void) {
    test_use();
    test_bad_assets();
    test_bad_frames();
    test_too_many_places();
    CHECK(count_events(0) == count_events(1));
}

int main(void) { return run_on_each_backend(test_all); }
