// d = T[s][d] on an indexed target, which no GPU peer can draw.
#include "cases.h"

static void load_sprites(Stage *stage) {
    Crowd *crowd = crowd_create(stage, PIXEL_ART, USUAL_KINDS, usual_crowd_size(stage));
    rst_table tables[] = {build_table(stage, RST_RECIPE_ALPHA, 256),
                          build_table(stage, RST_RECIPE_ADD, 256)};
    for (int i = 0; i < crowd->count; i++) crowd->quads[i].table = tables[i % 4 == 0];
    crowd_publish(stage);
}

// Panes of tinted glass, over enough sprites to give them something to tint.
static void load_filters(Stage *stage) {
    int sprites = usual_crowd_size(stage) / 4, panes = sprites / 12;
    Crowd *crowd = crowd_create(stage, PIXEL_ART, sprites / 4, sprites + panes);
    rst_table glass = build_table(stage, RST_RECIPE_ALPHA, 256);
    for (int i = sprites; i < crowd->count; i++) {
        rst_quad pane = {.x = crowd->quads[i].x, .y = crowd->quads[i].y, .table = glass};
        pane.width = random_between(&crowd->seed, 40, 400);
        pane.height = random_between(&crowd->seed, 20, 300);
        pane.index = (uint8_t)random_between(&crowd->seed, 0, 255);
        crowd->quads[i] = pane;
    }
    crowd_publish(stage);
}

void run_table_cases(void) {
    static const Case cases[] = {{.name = "canvas-table-sprites", .load = load_sprites},
                                 {.name = "canvas-table-filters", .load = load_filters}};
    for (int i = 0; i < LENGTH_OF(cases); i++) {
        Case test = cases[i];
        test.indexed = true;
        test.describe = scroll_over_list;
        test.tolerance = &EXACT;
        test.target[CPU] = USUAL_TARGET;
        run_small_and_large(test);
    }
}
