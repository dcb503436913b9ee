// Sprites at their own size.
#include "cases.h"

enum { LIGHT_LEVELS = 8 };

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
        {.name = "canvas-call-per-sprite", .load = load_plain, .draw = draw_one_by_one},
    };
    for (int i = 0; i < LENGTH_OF(cases); i++) {
        Case test = cases[i];
        test.describe = scroll_over_list;
        test.tolerance = test.indexed ? &EXACT : &BLEND_ROUNDING;
        test.target[CPU] = test.target[GPU] = USUAL_TARGET;
        run_small_and_large(test);
    }
}
