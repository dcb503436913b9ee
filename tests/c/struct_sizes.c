/* A program built with an older header has shorter structs, and one with a newer header longer. */

#include "fixture.h"

#define NEWER(type)                                                                                \
    struct {                                                                                       \
        type known;                                                                                \
        uint64_t later;                                                                            \
    }

static void descriptors_in(void) {
    rst_image image;
    rst_image_desc got = {.struct_size = sizeof got};
    /* What lies past the stated size would be refused if it were read. */
    rst_image_desc older = {
        .struct_size = offsetof(rst_image_desc, format), .width = 3, .height = 5, .format = 99};
    CHECK_OK(rst_image_create(renderer, &older, NULL, 0, &image));
    CHECK_OK(rst_image_get_desc(renderer, image, &got));
    CHECK(got.width == 3 && got.height == 5 && got.format == RST_FORMAT_RGBA8);

    NEWER(rst_paint) newer = {{.struct_size = sizeof newer, .index = '#'}, 0};
    CHECK_OK(rst_canvas_fill_rect(renderer, canvas, &newer.known, RECT(0, 0, 2, 1)));
    CHECK(screen_is("##.. .... .... ...."));
    newer.later = 1;
    INVALID("paint sets fields that this version lacks",
            rst_canvas_fill_rect(renderer, canvas, &newer.known, RECT(0, 0, 2, 1)));

    static const uint32_t impossible[] = {0, 4, 18, 1 << 20};
    for (size_t n = 0; n < sizeof impossible / sizeof *impossible; n++) {
        older.struct_size = got.struct_size = impossible[n];
        INVALID("desc: struct_size is", rst_image_create(renderer, &older, NULL, 0, &image));
        INVALID("out: struct_size is", rst_image_get_desc(renderer, letters, &got));
    }
}

static void descriptors_out(void) {
    rst_image_desc older = {.struct_size = offsetof(rst_image_desc, height), .height = 77};
    CHECK_OK(rst_image_get_desc(renderer, letters, &older));
    CHECK(older.struct_size == offsetof(rst_image_desc, height) && older.width == 2 &&
          older.height == 77);

    NEWER(rst_image_desc) newer = {{.struct_size = sizeof newer}, 77};
    CHECK_OK(rst_image_get_desc(renderer, letters, &newer.known));
    CHECK(newer.known.struct_size == sizeof newer && newer.known.height == 2 && newer.later == 0);
}

static void arrays_in(void) {
    const int32_t older[2][4] = {{0, 0, 3, 0}, {3, 1, 3, 4}};
    const rst_paint *paint = DESC(rst_paint, .index = '#');
    CHECK_OK(
        rst_canvas_draw_lines(renderer, canvas, paint, (const rst_line *)older, 2, sizeof *older));
    CHECK(screen_is("###. ...# ...# ...#"));

    NEWER(rst_quad) newer[2] = {{{.image = letters}, 0}, {{.image = letters, .x = 2, .y = 2}, 0}};
    CHECK_OK(rst_canvas_draw_quads(renderer, canvas, &newer->known, 2, sizeof *newer));
    CHECK(screen_is("ab.. cd.. ..ab ..cd"));
    newer[1].later = 1;
    INVALID("quads sets fields that this version lacks",
            rst_canvas_draw_quads(renderer, canvas, &newer->known, 2, sizeof *newer));
    INVALID("the element size is 0", rst_canvas_draw_quads(renderer, canvas, &newer->known, 1, 0));
    INVALID("the element size is 1",
            rst_canvas_draw_quads(renderer, canvas, &newer->known, sizeof(rst_quad), 1));
}

static void arrays_out(void) {
    const rst_quad quads[] = {{.tag = 1, .image = letters}, {.tag = 2, .dv_dy = 9}};
    CHECK_OK(rst_list_append(renderer, list, quads, 2, sizeof *quads));

    uint64_t tags[3] = {0, 0, 77};
    CHECK_OK(rst_list_read(renderer, list, 0, (rst_quad *)tags, 2, sizeof *tags));
    CHECK(tags[0] == 1 && tags[1] == 2 && tags[2] == 77);

    NEWER(rst_quad) newer[2] = {{{.tag = 0}, 77}, {{.tag = 0}, 77}};
    CHECK_OK(rst_list_read(renderer, list, 0, &newer->known, 2, sizeof *newer));
    CHECK(newer[1].known.tag == 2 && newer[1].known.dv_dy == 9 && newer[0].later == 0 &&
          newer[1].later == 0);

    const rst_transform transforms[] = {{.x = 1}, {.x = 2}};
    newer[1] = newer[0];
    CHECK_OK(rst_quad_transform(renderer, transforms, &newer->known, 2, sizeof *newer));
    CHECK(newer[0].known.x == 1 && newer[1].known.x == 2 && newer[1].known.tag == 1);
}

static void all(void) {
    descriptors_in();
    descriptors_out();
    arrays_in();
    arrays_out();
}

int main(void) { return run_on_each_backend(all); }
