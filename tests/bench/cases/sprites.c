// Sprites at their own size.
#include "cases.h"

enum { LIGHT_LEVELS = 8, TINY_SIDE = 4, HUGE_LAYERS = 3 };
static const double INDEXED_GPU_TARGET = 4;

static Crowd *create_usual_crowd(Stage *stage) {
    Style style = stage->test->indexed ? PIXEL_ART : SOFT_ART;
    return crowd_create(stage, style, USUAL_KINDS, usual_crowd_size(stage));
}

static void load_plain(Stage *stage) {
    create_usual_crowd(stage);
    crowd_publish(stage);
}

static void load_lit(Stage *stage) {
    Crowd *crowd = create_usual_crowd(stage);
    rst_table light = build_table(stage, RST_RECIPE_LIGHT, LIGHT_LEVELS);
    for (int i = 0; i < crowd->count; i++) {
        crowd->quads[i].remap = light;
        crowd->quads[i].remap_row = (uint16_t)random_between(&crowd->seed, 0, LIGHT_LEVELS - 2);
    }
    crowd_publish(stage);
}

// Sparks: the middle few texels of each sprite, and many more of them.
static void load_tiny(Stage *stage) {
    Crowd *crowd = crowd_create(stage, PIXEL_ART, USUAL_KINDS, 6 * usual_crowd_size(stage));
    for (rst_quad *quad = crowd->quads; quad < crowd->quads + crowd->count; quad++) {
        quad->source = (rst_rect){quad->width / 2, quad->height / 2, TINY_SIDE, TINY_SIDE};
        quad->width = quad->height = TINY_SIDE;
    }
    crowd_publish(stage);
}

// Parallax layers as large as the view, each of them a crowd over a transparent ground.
static void load_huge(Stage *stage) {
    Crowd *crowd = create_usual_crowd(stage);
    for (int layer = 0, share = crowd->count / 8; layer < HUGE_LAYERS; layer++) {
        rst_quad quad = {.image = create_target(stage->renderer, stage->test->width + SCROLL_RANGE,
                                                stage->test->height + SCROLL_RANGE, false)};
        rst_canvas_desc desc = {.struct_size = sizeof desc, .target = quad.image};
        rst_canvas canvas;
        check(rst_canvas_create(stage->renderer, &desc, &canvas));
        check(rst_canvas_draw_quads(stage->renderer, canvas, crowd->quads + layer * share, share,
                                    sizeof quad));
        check(rst_list_append(stage->renderer, stage->list, &quad, 1, sizeof quad));
    }
}

static void draw_one_by_one(Stage *stage, int frame) {
    const Crowd *crowd = stage->state;
    scroll_over_list(stage, frame);
    stage_clear(stage);
    for (int i = 0; i < crowd->count; i++)
        check(rst_canvas_draw_quads(stage->renderer, stage->canvas, &crowd->quads[i], 1,
                                    sizeof *crowd->quads));
}

void run_sprite_cases(void) {
    static const Case cases[] = {
        {.name = "canvas-indexed-keyed", .indexed = true, .load = load_plain},
        {.name = "canvas-indexed-lit", .indexed = true, .load = load_lit},
        {.name = "canvas-rgba-soft", .load = load_plain},
        {.name = "canvas-tiny", .load = load_tiny},
        {.name = "canvas-huge", .load = load_huge},
        {.name = "canvas-call-per-sprite", .load = load_plain, .draw = draw_one_by_one},
    };
    for (int i = 0; i < LENGTH_OF(cases); i++) {
        Case test = cases[i];
        test.describe = scroll_over_list;
        test.tolerance = test.indexed ? &EXACT : &BLEND_ROUNDING;
        test.target[CPU] = USUAL_TARGET;
        test.target[GPU] = test.indexed ? INDEXED_GPU_TARGET : USUAL_TARGET;
        run_small_and_large(test);
    }
}
