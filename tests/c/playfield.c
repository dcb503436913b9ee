/* Every call of the playfield scene, with bad input too. */

#include "fixture.h"

#define FRAME(...) DESC(rst_playfield_frame, .view.viewport = {0, 0, SIDE, SIDE}, __VA_ARGS__)
#define STAMP(...) DESC(rst_stamp, .image = letters, .palette = reds, __VA_ARGS__)
#define RED(letter) ((rst_color){letter, 0, 0, 255})

static rst_playfield field;

static void test_use(void) {
    rst_scenery scenery = {.struct_size = sizeof scenery};
    uint64_t solid;
    CHECK_OK(
        rst_playfield_create(renderer, DESC(rst_playfield_desc, .width = 6, .height = 3), &field));
    CHECK_OK(rst_playfield_get_scenery(renderer, field, &scenery));
    CHECK(scenery.width == 6 && scenery.height == 3 && scenery.pixels_size >= 3 * scenery.pitch);
    /* Each edit shows through the pointer that was taken before it. */
    const uint8_t *pixel = scenery.pixels + scenery.pitch + 4;
    CHECK_OK(rst_playfield_set_terrain(
        renderer, field, ONE(rst_terrain, .area = {1, 1, 1, 1}, .style = RST_TERRAIN_ICE)));
    CHECK(pixel[0] == 204 && pixel[3] == 255);
    CHECK_OK(rst_playfield_build(renderer, field, RECT(-9, 1, 99, 99), RED('#')));
    CHECK(pixel[0] == '#');
    INVALID("belongs to a scene", rst_image_destroy(renderer, scenery.image));
    CHECK_OK(rst_playfield_dig(renderer, field, POINT(1, 0), 1));
    CHECK(pixel[3] == 0);
    CHECK_OK(
        rst_playfield_stamp(renderer, field, STAMP(.position = {2, 0}, .mode = RST_STAMP_BEHIND)));
    CHECK_OK(rst_playfield_count_solid(renderer, field, RECT(0, 0, 4, 4), &solid));
    CHECK(solid == 13);

    const rst_quad sprite = {.width = 1, .height = 1, .color = RED('o')},
                   bar = {.width = 9, .height = 9, .color = RED('=')};
    const rst_stroke rope = {.line = {3, 2, 5, 2, 0, 0}, .color = RED('-')};
    const rst_playfield_cast *cast =
        DESC(rst_playfield_cast, .sprites = &sprite, .sprite_count = 1, .strokes = &rope,
             .stroke_count = 1, .bar = &bar, .bar_count = 1, .sprite_size = sizeof sprite,
             .bar_size = sizeof bar, .stroke_size = sizeof rope);
    CHECK_OK(rst_playfield_fill_list(
        renderer, field, FRAME(.top_color = RED('.'), .bottom_color = RED('.'), .bar_height = 1),
        cast, list));
    CHECK_OK(rst_canvas_draw_list(renderer, color_canvas, list));
    CHECK(reds_are("o.ab #.## ###- ===="));
    CHECK_OK(rst_playfield_build(renderer, field, RECT(1, 1, 1, 1), RED('!')));
    CHECK(pixel[0] == '!');

    rst_point scroll;
    rst_playfield_fit fit;
    int32_t shake;
    CHECK_OK(rst_playfield_clamp_scroll(renderer, field, FRAME(.view.x = 50), &scroll));
    CHECK_OK(rst_playfield_compute_fit(POINT(1920, 1080), 0, &fit));
    CHECK_OK(rst_playfield_compute_shake(1, &shake));
    CHECK(scroll.x == 2 && fit.zoom == 3 && fit.width == 640 && fit.rows_used == 960 && shake == 8);
}

static void test_bad_input(void) {
    rst_playfield other;
    rst_playfield_fit fit;
    rst_point scroll;
    uint64_t solid;
    INVALID("at least 1x1",
            rst_playfield_create(renderer, DESC(rst_playfield_desc, .width = 4), &other));
    INVALID("palette is a null",
            rst_playfield_create(renderer, DESC(rst_playfield_desc, .image = letters), &other));
    PAST("RST_MAX_IMAGE_SIDE",
         rst_playfield_create(renderer, DESC(rst_playfield_desc, .width = 99999, .height = 1),
                              &other));
    INVALID("terrain[0]: style is 3",
            rst_playfield_set_terrain(renderer, field, ONE(rst_terrain, .style = 3)));
    PAST("RST_MAX_COORDINATE",
         rst_playfield_set_terrain(renderer, field, ONE(rst_terrain, .area.x = INT32_MIN)));
    INVALID("radius is -1", rst_playfield_dig(renderer, field, POINT(0, 0), -1));
    PAST("RST_MAX_IMAGE_SIDE", rst_playfield_dig(renderer, field, POINT(0, 0), INT32_MAX));
    INVALID("negative", rst_playfield_build(renderer, field, RECT(0, 0, -1, 1), RED(0)));
    INVALID("stamp is a null", rst_playfield_stamp(renderer, field, NULL));
    INVALID("mode is 4", rst_playfield_stamp(renderer, field, STAMP(.mode = 4)));
    INVALID("outside 2x2", rst_playfield_stamp(renderer, field, STAMP(.source = {1, 1, 2, 2})));
    INVALID("out is a null", rst_playfield_count_solid(renderer, field, WHOLE, NULL));
    PAST("RST_MAX_COORDINATE",
         rst_playfield_count_solid(renderer, field, RECT(0, 0, INT32_MAX, 1), &solid));
    INVALID("out is a null", rst_playfield_get_scenery(renderer, field, NULL));
    INVALID("bar_height is -1",
            rst_playfield_clamp_scroll(renderer, field, FRAME(.bar_height = -1), &scroll));
    INVALID("unknown bits",
            rst_playfield_fill_list(renderer, field, FRAME(.flags = 1), NULL, list));
    INVALID("bar is a null",
            rst_playfield_fill_list(
                renderer, field, FRAME(.flags = 0),
                DESC(rst_playfield_cast, .bar_count = 1, .bar_size = sizeof(rst_quad)), list));
    INVALID("negative", rst_playfield_compute_fit(POINT(-1, 9), 0, &fit));
    INVALID("out is a null", rst_playfield_compute_shake(0, NULL));
    CHECK_OK(rst_canvas_draw_list(renderer, color_canvas, list));
    CHECK(reds_are("o.ab #!## ###- ===="));

    CHECK_OK(rst_playfield_dig(renderer, field, POINT(0, 0), RST_MAX_IMAGE_SIDE));
    CHECK_OK(rst_playfield_count_solid(renderer, field, RECT(0, 0, 6, 3), &solid));
    CHECK(solid == 0);
    CHECK_OK(rst_playfield_destroy(renderer, field));
    STALE("world", rst_playfield_destroy(renderer, field));
    STALE("world", rst_playfield_dig(renderer, field, POINT(0, 0), 1));
}

/* Edits far larger than a level that wraps either take no longer than the level, or are refused. */
static void test_many_laps(void) {
    const rst_terrain terrain[] = {{.area = {0, 0, 1, 1}}, {.area = {0, 0, 9000, 9000}}};
    uint64_t solid = 0;
    CHECK_OK(rst_playfield_create(renderer,
                                  DESC(rst_playfield_desc, .width = 5, .height = 4,
                                       .flags = RST_PLAYFIELD_WRAP_X | RST_PLAYFIELD_WRAP_Y),
                                  &field));
    CHECK_OK(rst_playfield_build(renderer, field,
                                 RECT(-7, 3, RST_MAX_COORDINATE, RST_MAX_COORDINATE), RED(1)));
    PAST("RST_MAX_LAPS", rst_playfield_set_terrain(renderer, field, terrain, 2, sizeof *terrain));
    CHECK(rst_playfield_count_solid(renderer, field, RECT(0, 0, 5, 4), &solid) == RST_OK &&
          solid == 20);
    CHECK_OK(rst_playfield_dig(renderer, field, POINT(99, -99), RST_MAX_IMAGE_SIDE));
    CHECK(rst_playfield_count_solid(renderer, field, RECT(0, 0, 5, 4), &solid) == RST_OK &&
          solid == 0);
}

static void test_all(void) {
    test_use();
    test_bad_input();
    test_many_laps();
}

int main(void) { return run_on_each_backend(test_all); }
