/* A value past a stated limit is refused with the limit's name, and no value crashes a call. */

#include "fixture.h"

static const rst_paint paint = {.struct_size = sizeof paint, .index = '#'};

static void sizes(void) {
    const int side = RST_MAX_IMAGE_SIDE;
    const rst_renderer_desc *crowd = DESC(rst_renderer_desc, .threads = RST_MAX_THREADS + 1);
    rst_renderer *other;
    rst_image image;
    rst_table made;
    rst_scanline map;
    uint8_t pixel[4];
    PAST("RST_MAX_THREADS", rst_renderer_create(crowd, &other));
    PAST("RST_MAX_IMAGE_SIDE",
         rst_image_create(renderer, DESC(rst_image_desc, .width = side + 1, .height = 1), NULL, 0,
                          &image));
    PAST("RST_MAX_IMAGE_BYTES",
         rst_image_create(renderer, DESC(rst_image_desc, .width = side, .height = side), NULL, 0,
                          &image));
    PAST("RST_MAX_IMAGE_SIDE",
         rst_renderer_compose(renderer, DESC(rst_output, .width = 1, .height = side + 1), NULL, 0,
                              0, pixel, 4));
    PAST("RST_MAX_TABLE_ROWS", rst_table_create(renderer, RST_MAX_TABLE_ROWS + 1, NULL, 0, &made));
    PAST("RST_MAX_MAP_SIDE",
         rst_scanline_create(
             renderer, DESC(rst_scanline_desc, .width = RST_MAX_MAP_SIDE + 1, .height = 1), &map));
    PAST("RST_MAX_COUNT",
         rst_scanline_create(renderer, DESC(rst_scanline_desc, .width = 4096, .height = 4096),
                             &map));
    PAST("RST_MAX_TILE_SIDE", rst_scanline_create(renderer,
                                                  DESC(rst_scanline_desc, .width = 1, .height = 1,
                                                       .tile_width = RST_MAX_TILE_SIDE + 1),
                                                  &map));

    CHECK_OK(rst_image_create(renderer, DESC(rst_image_desc, .width = side, .height = 257), NULL, 0,
                              &image));
    PAST("RST_MAX_REPEAT_BYTES",
         draw(color_canvas, (rst_quad){.image = image, .flags = RST_QUAD_REPEAT}));
    PAST("RST_MAX_REPEAT_BYTES",
         draw(canvas, (rst_quad){.image = letters, .mask = image, .flags = RST_QUAD_REPEAT_MASK}));
    CHECK_OK(draw(color_canvas,
                  (rst_quad){.image = image, .source = {0, 0, 1, 256}, .flags = RST_QUAD_REPEAT}));
}

static void counts(void) {
    static const rst_point tiles[RST_MAX_SPLIT_TILES + 1];
    const rst_quad quad = {.image = letters};
    const rst_entity entity = {.split_tile_count = RST_MAX_SPLIT_TILES + 1};
    const rst_scanline_frame *frame = DESC(rst_scanline_frame, .view.viewport = {0, 0, 9, 9});
    const rst_scanline_cast *cast = DESC(rst_scanline_cast, .entities = &entity, .entity_count = 1,
                                         .entity_size = sizeof entity, .split_tiles = tiles,
                                         .split_tile_count = RST_MAX_SPLIT_TILES + 1);
    PAST("RST_MAX_SPLIT_TILES", rst_scanline_fill_list(renderer, world, frame, cast, list));
    /* A count is checked before any element is read. */
    PAST("RST_MAX_COUNT",
         rst_canvas_draw_quads(renderer, canvas, &quad, RST_MAX_COUNT + 1, sizeof quad));
    PAST("RST_MAX_COUNT", rst_list_append(renderer, list, &quad, SIZE_MAX, sizeof quad));

    int pushed = 0;
    while (pushed < RST_MAX_CLIP_DEPTH &&
           rst_canvas_push_clip(renderer, canvas, RECT(0, 0, 9, 9)) == RST_OK)
        pushed++;
    CHECK(pushed == RST_MAX_CLIP_DEPTH);
    PAST("RST_MAX_CLIP_DEPTH", rst_canvas_push_clip(renderer, canvas, RECT(0, 0, 1, 1)));
    while (rst_canvas_pop_clip(renderer, canvas) == RST_OK) pushed--;
    CHECK(pushed == 0);
}

/* Every two of a pile of boxes overlap, so the work would grow with the square of their number. */
static void pile(void) {
    enum { COUNT = 200000 };
    static rst_body bodies[COUNT];
    const rst_quad picture = {.image = letters};
    rst_blocks blocks;
    for (int n = 0; n < COUNT; n++) bodies[n].quad_count = 1;
    CHECK_OK(rst_blocks_create(renderer, DESC(rst_blocks_desc, .width = 1, .height = 1), &blocks));
    PAST("RST_MAX_BOX_PAIRS",
         rst_blocks_fill_list(renderer, blocks,
                              DESC(rst_blocks_frame, .view.viewport = {0, 0, 99, 99}),
                              DESC(rst_blocks_cast, .bodies = bodies, .body_count = COUNT,
                                   .body_size = sizeof *bodies, .quads = &picture, .quad_count = 1,
                                   .quad_size = sizeof picture),
                              list));
}

static void coordinates(void) {
    const int far = RST_MAX_COORDINATE;
    PAST("RST_MAX_COORDINATE", draw(canvas, (rst_quad){.image = letters, .x = far + 1}));
    PAST("RST_MAX_COORDINATE", draw(canvas, (rst_quad){.image = letters, .y = INT32_MIN}));
    PAST("RST_MAX_COORDINATE", draw(canvas, (rst_quad){.width = INT32_MAX, .height = 1}));
    PAST("RST_MAX_COORDINATE",
         rst_canvas_draw_lines(renderer, canvas, &paint, ONE(rst_line, .x0 = INT32_MIN)));
    PAST("RST_MAX_COORDINATE", rst_canvas_set_view(renderer, canvas, &(rst_view){.y = 1e300}));
    PAST("RST_MAX_ZOOM",
         rst_canvas_set_view(renderer, canvas, &(rst_view){.zoom = RST_MAX_ZOOM + 1}));
    PAST("RST_MAX_ZOOM", rst_canvas_set_view(renderer, canvas, &(rst_view){.zoom = 0.003}));
    PAST("RST_MAX_ZOOM", rst_canvas_draw_text(renderer, canvas, &paint,
                                              DESC(rst_text_layout, .scale = 257), "a", 1));
    PAST("2^60", draw(canvas, (rst_quad){.image = letters, .u = INT64_MIN}));

    CHECK_OK(rst_canvas_draw_lines(renderer, canvas, &paint,
                                   ONE(rst_line, .x0 = -far, .y0 = -far, .x1 = far, .y1 = far)));
    CHECK(screen_is("#... .#.. ..#. ...#"));
    CHECK_OK(rst_canvas_set_view(renderer, canvas, &(rst_view){.x = far, .y = -far}));
    CHECK_OK(draw(canvas, (rst_quad){.image = letters, .x = far, .y = -far}));
    CHECK_OK(rst_canvas_set_view(renderer, canvas, NULL));
    CHECK(screen_is("ab.. cd.. .... ...."));
}

static uint32_t seed;

static int32_t extreme(void) {
    static const int32_t values[] = {
        0,         0,        0, 1, 1, 2, 3, -1, 32768, RST_MAX_COORDINATE, -RST_MAX_COORDINATE,
        INT32_MAX, INT32_MIN};
    seed = seed * 1664525u + 1013904223u;
    return values[(seed >> 8) % (sizeof values / sizeof *values)];
}

static rst_rect extreme_rect(void) { return RECT(extreme(), extreme(), extreme(), extreme()); }

static rst_point extreme_point(void) { return POINT(extreme(), extreme()); }

static rst_quad extreme_quad(void) {
    rst_rect area = extreme_rect(), steps = extreme_rect();
    uint32_t flags = seed >> 12 & 0x380f;
    return (rst_quad){.image = letters,
                      .mask = extreme() ? (rst_image){0} : color_screen,
                      .flags = flags,
                      .x = area.x,
                      .y = area.y,
                      .width = area.width,
                      .height = area.height,
                      .clip = extreme_rect(),
                      .mask_x = (int16_t)extreme(),
                      .u = extreme() * (int64_t)65536,
                      .du_dx = steps.x,
                      .dv_dx = steps.y,
                      .du_dy = steps.width,
                      .dv_dy = steps.height};
}

#define SURVIVES(call)                                                                             \
    if (is_fault(call)) return check_at(__FILE__, __LINE__, 0, #call, rst_last_error())

static int is_fault(rst_status status) {
    return status != RST_OK && status != RST_ERROR_INVALID_ARGUMENT && status != RST_ERROR_LIMIT;
}

static int survives_extreme_drawing(void) {
    const rst_rect rect = extreme_rect();
    const rst_point at = extreme_point();
    const rst_view view = {extreme(), extreme(), extreme() / 3.0,
                           extreme() ? WHOLE : extreme_rect()};
    const rst_line line = {rect.x, rect.y, rect.width, rect.height, extreme(), extreme()};
    const rst_transform transform = {at.x,      at.y,     extreme(), extreme(), extreme() / 3.0,
                                     extreme(), extreme()};
    const rst_text_layout *layout = DESC(rst_text_layout, .x = at.x, .y = at.y, .width = extreme(),
                                         .scale = extreme(), .align = seed % 3);
    rst_quad quad = extreme_quad();
    rst_point out;
    uint8_t bytes[PIXELS];
    SURVIVES(rst_view_to_world(&view, at, &out));
    SURVIVES(rst_canvas_set_view(renderer, canvas, &view));
    SURVIVES(draw(canvas, quad));
    SURVIVES(rst_quad_transform(renderer, &transform, &quad, 1, sizeof quad));
    SURVIVES(draw(canvas, quad));
    SURVIVES(rst_canvas_push_clip(renderer, canvas, rect));
    SURVIVES(rst_canvas_pop_clip(renderer, canvas));
    SURVIVES(rst_canvas_fill_checker(renderer, canvas, &paint, rect));
    SURVIVES(rst_canvas_draw_outline(renderer, canvas, &paint, rect, extreme()));
    SURVIVES(rst_canvas_fill_gradient(renderer, canvas,
                                      DESC(rst_gradient, .area = rect, .to_index = 255)));
    SURVIVES(rst_canvas_draw_lines(renderer, canvas, &paint, &line, 1, sizeof line));
    SURVIVES(rst_canvas_draw_text(renderer, canvas, &paint, layout, "a b\nc", 5));
    SURVIVES(rst_image_copy(renderer, screen, extreme() ? WHOLE : rect, screen, at));
    SURVIVES(rst_image_get_coverage(renderer, letters, at, bytes));
    SURVIVES(rst_image_read(renderer, screen, DESC(rst_transfer, .area = rect), bytes, PIXELS));
    SURVIVES(rst_palette_rotate(renderer, reds, (uint32_t)rect.x, (uint32_t)rect.y, at.x));
    return 1;
}

static int survives_extreme_layers_and_scenes(void) {
    const rst_output *output = DESC(rst_output, .width = 2, .height = 2);
    const rst_layer layer = {.image = color_screen,
                             .area = extreme_rect(),
                             .offset = extreme_point(),
                             .scale = extreme(),
                             .aspect_width = (uint16_t)extreme(),
                             .aspect_height = (uint16_t)extreme(),
                             .fit = seed >> 9 & 3};
    const rst_element element = {.quad = extreme_quad()};
    const rst_entity entities[] = {
        {.offset = extreme_point(),
         .element_count = 1,
         .flags = seed >> 9 & 0x23,
         .split_tile_count = seed >> 20 & 1},
        {.offset = extreme_point(), .element_count = 1, .flags = RST_ENTITY_CHILD}};
    const rst_scanline_cast *cast =
        DESC(rst_scanline_cast, .entities = entities, .entity_count = 2,
             .entity_size = sizeof *entities, .elements = &element, .element_count = 1,
             .element_size = sizeof element, .split_tiles = &POINT(1, 0), .split_tile_count = 1);
    const rst_scanline_frame *frame =
        DESC(rst_scanline_frame, .view = {extreme(), extreme(), 1, {0, 0, 99, 99}});
    const rst_tile tile = {.floor.sprite = 1,
                           .north_wall.sprite = 1,
                           .flags = RST_TILE_TALL_WEST | RST_TILE_TALL_NORTH};
    rst_point out;
    rst_hit hit;
    uint8_t bytes[16];
    SURVIVES(rst_renderer_compose(renderer, output, &layer, 1, sizeof layer, bytes, sizeof bytes));
    SURVIVES(
        rst_layer_get_texel(renderer, output, &layer, sizeof layer, extreme_point(), &out, NULL));
    SURVIVES(rst_scanline_set_sprites(renderer, world, 1,
                                      ONE(rst_scanline_sprite, .quad = extreme_quad())));
    SURVIVES(
        rst_scanline_set_shadow(renderer, world, seed % 3, &element.quad, sizeof element.quad));
    SURVIVES(rst_scanline_set_tiles(renderer, world, extreme_rect(), &tile, 1, sizeof tile));
    SURVIVES(rst_scanline_tile_to_world(renderer, world, extreme_point(), &out));
    SURVIVES(rst_scanline_world_to_tile(renderer, world, extreme_point(), &out));
    SURVIVES(rst_scanline_fill_list(renderer, world, frame, cast, list));
    SURVIVES(rst_canvas_draw_list(renderer, canvas, list));
    SURVIVES(rst_canvas_pick(renderer, canvas, list, extreme_point(), &hit));
    return 1;
}

static void all(void) {
    sizes();
    counts();
    coordinates();
    if (backend == RST_BACKEND_SOFTWARE) pile();

    /* The checks are the core's, so the GPUs need only enough rounds to draw some of what passes.
     */
    int rounds = backend == RST_BACKEND_SOFTWARE ? 50000 : 1000;
    seed = 1;
    while (rounds > 0 && survives_extreme_drawing() && survives_extreme_layers_and_scenes())
        rounds--;
    CHECK(rounds == 0);
    CHECK_OK(rst_canvas_set_view(renderer, canvas, NULL));
    CHECK_OK(wipe_screen());
    CHECK(next_frame_is_normal());
}

int main(void) { return run_on_each_backend(all); }
