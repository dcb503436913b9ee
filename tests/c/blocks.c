/* Every call of the stacked-blocks scene and the scanline scene's box order, with bad input too. */

#include "fixture.h"

#define AT(x, y, z) ((rst_point3){x, y, z})
#define BOUNDS(x0, y0, z0, x1, y1, z1) ((rst_bounds){{x0, y0, z0}, {x1, y1, z1}})
#define ALL_CELLS BOUNDS(0, 0, 0, 0, 0, 0)
#define FRAME(...) DESC(rst_blocks_frame, .view.viewport = {0, 0, SIDE, SIDE}, __VA_ARGS__)
#define CAST(...)                                                                                  \
    DESC(rst_blocks_cast, .bodies = &(rst_body){__VA_ARGS__}, .body_count = 1,                     \
         .body_size = sizeof(rst_body), .quads = &dot, .quad_count = 1, .quad_size = sizeof dot)

static const rst_quad dot = {.y = -1, .width = 2, .height = 1, .index = 'o'};
static rst_blocks blocks;

static void test_use(void) {
    const rst_blocks_desc *desc = DESC(rst_blocks_desc, .width = 2, .height = 1, .block_width = 4);
    const uint16_t cells[] = {0, 1};
    uint16_t read[] = {9, 9};
    CHECK_OK(rst_blocks_create(renderer, desc, &blocks));
    CHECK_OK(rst_blocks_set_kinds(
        renderer, blocks, 1, ONE(rst_block_kind, .quad = {.width = 4, .height = 4, .index = '#'})));
    CHECK_OK(rst_blocks_set_cells(renderer, blocks, ALL_CELLS, cells, 2));
    CHECK_OK(rst_blocks_get_cells(renderer, blocks, ALL_CELLS, read, 2));
    CHECK(read[0] == 0 && read[1] == 1);

    const rst_blocks_cast *behind =
        CAST(.tag = 7, .bounds = {{0, 128, 0}, {128, 256, 256}}, .quad_count = 1);
    CHECK_OK(rst_blocks_fill_list(renderer, blocks, FRAME(.flags = RST_FRAME_PICK_BLOCKS), behind,
                                  list));
    CHECK_OK(rst_canvas_draw_list(renderer, canvas, list));
    CHECK(screen_is(".... ..## .o## ..##"));
    rst_hit hit;
    CHECK_OK(rst_canvas_pick(renderer, canvas, list, POINT(1, 2), &hit));
    CHECK(hit.tag == 7 && hit.role == RST_ROLE_ENTITY);
    CHECK_OK(rst_canvas_pick(renderer, canvas, list, POINT(2, 2), &hit));
    CHECK(hit.tag == 1 && hit.role == RST_ROLE_BLOCK);

    rst_point3 position, cell;
    rst_point pixel;
    CHECK_OK(rst_blocks_cell_to_position(renderer, blocks, AT(3, 1, 2), &position));
    CHECK_OK(rst_blocks_position_to_world(renderer, blocks, 0, position, &pixel));
    CHECK(position.x == 768 && position.z == 512 && pixel.x == 6 && pixel.y == 2);
    CHECK_OK(rst_blocks_world_to_position(renderer, blocks, 0, pixel, position.z, &position));
    CHECK_OK(rst_blocks_position_to_cell(renderer, blocks, position, &cell));
    CHECK(cell.x == 3 && cell.y == 1 && cell.z == 2);
}

static void test_bad_worlds(void) {
#define WORLD(...) DESC(rst_blocks_desc, .width = 2, .height = 2, __VA_ARGS__)
    rst_blocks other;
    INVALID("desc is a null", rst_blocks_create(renderer, NULL, &other));
    INVALID("out is a null", rst_blocks_create(renderer, WORLD(.layers = 1), NULL));
    INVALID("at least 1x1", rst_blocks_create(renderer, DESC(rst_blocks_desc, .width = 1), &other));
    INVALID("unknown bits", rst_blocks_create(renderer, WORLD(.flags = 2), &other));
    INVALID("must be even", rst_blocks_create(renderer, WORLD(.block_width = 9), &other));
    INVALID("past block_height", rst_blocks_create(renderer, WORLD(.top_height = 65), &other));
    INVALID("lift is -1", rst_blocks_create(renderer, WORLD(.lift = -1), &other));
    PAST("RST_MAX_TILE_SIDE", rst_blocks_create(renderer, WORLD(.pitch = INT32_MAX), &other));
    PAST("RST_MAX_BLOCK_LAYERS", rst_blocks_create(renderer, WORLD(.layers = INT32_MAX), &other));
    PAST("RST_MAX_BLOCK_CELLS",
         rst_blocks_create(
             renderer, DESC(rst_blocks_desc, .width = 2048, .height = 2048, .layers = 65), &other));
}

static void test_bad_edits(void) {
#define KIND(...) ONE(rst_block_kind, __VA_ARGS__)
    uint16_t cells[] = {1, 2};
    INVALID("empty cell", rst_blocks_set_kinds(renderer, blocks, 0, KIND(.flags = 0)));
    INVALID("past number 65535", rst_blocks_set_kinds(renderer, blocks, 65536, KIND(.flags = 0)));
    INVALID("kinds is a null",
            rst_blocks_set_kinds(renderer, blocks, 2, NULL, 1, sizeof(rst_block_kind)));
    INVALID("kind 9 is not defined", rst_blocks_set_kinds(renderer, blocks, 2, KIND(.turned = 9)));
    INVALID("leaves the cell",
            rst_blocks_set_kinds(renderer, blocks, 2, KIND(.bounds.max.x = 257)));
    INVALID("transparency",
            rst_blocks_set_kinds(renderer, blocks, 2,
                                 KIND(.flags = RST_KIND_SOLID, .quad.transparency = 1)));
    INVALID("cells[1]: kind 2", rst_blocks_set_cells(renderer, blocks, ALL_CELLS, cells, 2));
    INVALID("count is 1", rst_blocks_set_cells(renderer, blocks, ALL_CELLS, cells, 1));
    INVALID("outside", rst_blocks_set_cells(renderer, blocks, BOUNDS(0, 0, 1, 1, 1, 2), cells, 1));
    INVALID("cells is a null", rst_blocks_get_cells(renderer, blocks, ALL_CELLS, NULL, 2));
    CHECK_OK(rst_blocks_get_cells(renderer, blocks, ALL_CELLS, cells, 2));
    CHECK(cells[0] == 0 && cells[1] == 1);
}

static void test_bad_frames(void) {
    const rst_blocks_frame *frame = FRAME(.flags = 0);
    const int32_t far = RST_MAX_BOX_COORDINATE;
    rst_point3 position;
    rst_point pixel;
    size_t count;
    INVALID("frame is a null", rst_blocks_fill_list(renderer, blocks, NULL, NULL, list));
    INVALID("rotation is 4",
            rst_blocks_fill_list(renderer, blocks, FRAME(.rotation = 4), NULL, list));
    INVALID("bodies[0]: bounds runs",
            rst_blocks_fill_list(renderer, blocks, frame, CAST(.bounds.min.y = 1), list));
    /* A run of no quads may start anywhere. */
    rst_list other_list;
    CHECK_OK(rst_list_create(renderer, &other_list));
    CHECK_OK(
        rst_blocks_fill_list(renderer, blocks, frame, CAST(.first_quad = UINT32_MAX), other_list));
    INVALID("run past", rst_blocks_fill_list(renderer, blocks, frame, CAST(.quad_count = 2), list));
    INVALID("unknown bits",
            rst_blocks_fill_list(renderer, blocks, frame, CAST(.flags = RST_ENTITY_EARLY), list));
    PAST("RST_MAX_BOX_COORDINATE",
         rst_blocks_fill_list(renderer, blocks, frame, CAST(.bounds.min.z = INT32_MIN), list));
    CHECK_OK(rst_list_get_count(renderer, list, &count));
    CHECK(count == 2);
    CHECK_OK(rst_blocks_fill_list(
        renderer, blocks, frame,
        CAST(.bounds = {{-far, -far, 0}, {far, far, far}}, .quad_count = 1), list));

    PAST("RST_MAX_MAP_SIDE",
         rst_blocks_cell_to_position(renderer, blocks, AT(INT32_MIN, 0, 0), &position));
    INVALID("out is a null", rst_blocks_position_to_cell(renderer, blocks, AT(0, 0, 0), NULL));
    INVALID("rotation is 9",
            rst_blocks_position_to_world(renderer, blocks, 9, AT(0, 0, 0), &pixel));
    PAST("RST_MAX_BOX_COORDINATE",
         rst_blocks_world_to_position(renderer, blocks, 0, POINT(0, 0), INT32_MIN, &position));
    CHECK_OK(rst_blocks_destroy(renderer, blocks));
    STALE("world", rst_blocks_destroy(renderer, blocks));
    STALE("world", rst_blocks_fill_list(renderer, blocks, frame, NULL, list));
}

static void test_scanline_boxes(void) {
    rst_scanline map;
    rst_scanline_desc desc = {.struct_size = sizeof desc,
                              .width = 1,
                              .height = 1,
                              .flags = RST_SCANLINE_BOX_ORDER | RST_SCANLINE_SIDE_OBJECT_ORDER};
    INVALID("exclude each other", rst_scanline_create(renderer, &desc, &map));
    desc.flags = RST_SCANLINE_BOX_ORDER;
    CHECK_OK(rst_scanline_create(renderer, &desc, &map));
    const rst_entity entity = {.bounds.max.x = -1};
    const rst_scanline_cast *cast = DESC(rst_scanline_cast, .entities = &entity, .entity_count = 1,
                                         .entity_size = sizeof entity);
    const rst_scanline_frame *frame = DESC(rst_scanline_frame, .view.viewport = {0, 0, SIDE, SIDE});
    INVALID("entities[0]: bounds runs", rst_scanline_fill_list(renderer, map, frame, cast, list));
}

static void test_all(void) {
    test_use();
    test_bad_worlds();
    test_bad_edits();
    test_bad_frames();
    test_scanline_boxes();
}

int main(void) { return run_on_each_backend(test_all); }
