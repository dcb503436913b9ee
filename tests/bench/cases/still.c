// A still camera and a few things that move, against our own frame with every pixel redrawn.
#include "cases.h"
#include "peers/peers.h"

#include <stdio.h>

static const double TARGET = 4, LEAST_CHANGE = 0.045;
enum { SPRITES_PER_MOVER = 56 };

// Notes how much of the picture changes between frames, as the rectangles of the quads that do.
static void note_change(Race *race, Stage *model, Device device) {
    enter_no_peers(race, model, device);
    int width = race->test->width, height = race->test->height;
    rst_quad *lists[2];
    size_t counts[2];
    for (int i = 0; i < 2; i++) {
        model->test->describe(model, 1 + i);
        check(rst_list_get_count(model->renderer, model->list, &counts[i]));
        lists[i] = allocate(counts[i], sizeof(rst_quad));
        check(
            rst_list_read(model->renderer, model->list, 0, lists[i], counts[i], sizeof(rst_quad)));
    }
    rst_rect view = {(int)model->view.x, (int)model->view.y, width, height};
    uint32_t *changed = allocate((size_t)width * height, sizeof *changed);
    for (int i = 0; i < 2; i++) {
        for (const rst_quad *quad = lists[i]; quad < lists[i] + counts[i]; quad++) {
            size_t same = 0;
            while (same < counts[!i] && SDL_memcmp(quad, &lists[!i][same], sizeof *quad)) same++;
            if (same < counts[!i]) continue;
            rst_rect seen = shown_part(quad, view);
            for (int y = seen.y - view.y; y < seen.y - view.y + seen.height; y++)
                SDL_memset4(changed + y * width + seen.x - view.x, 1, seen.width);
        }
    }
    double share = 0;
    for (int i = 0; i < width * height; i++) share += (double)changed[i] / width / height;
    snprintf(race->work, sizeof race->work, "%d sprites; those that change cover %.1f%%",
             race->sprites, 100 * share);
    if (share < LEAST_CHANGE) die("%s: %s, too little", race->test->name, race->work);
}

void run_still_case(Case test, void (*draw_scrolling)(Stage *stage, int frame)) {
    Baseline full = {.name = "a full redraw", .draw = draw_scrolling, .has_own_picture = true};
    test.baseline = &full;
    test.enter_peers = note_change;
    test.is_scene = false;
    test.target[CPU] = test.target[GPU] = TARGET;
    run_small_and_large(test);
}

static void load(Stage *stage) {
    Style style = stage->test->indexed ? PIXEL_ART : SOFT_ART;
    crowd_create(stage, style, USUAL_KINDS, usual_crowd_size(stage));
}

// Gives the movers their places in a frame, or with a sign of -1 takes them back.
static void move(Crowd *crowd, int frame, int sign) {
    for (int i = 0; i < crowd->count; i += SPRITES_PER_MOVER) {
        crowd->quads[i].x += sign * 2 * frame;
        crowd->quads[i].y += sign * frame;
    }
}

static void describe(Stage *stage, int frame) {
    move(stage->state, frame, 1);
    crowd_publish(stage);
    move(stage->state, frame, -1);
}

static void draw(Stage *stage, int frame) {
    Crowd *crowd = stage->state;
    stage_clear(stage);
    move(crowd, frame, 1);
    check(rst_canvas_draw_quads(stage->renderer, stage->canvas, crowd->quads, crowd->count,
                                sizeof *crowd->quads));
    move(crowd, frame, -1);
}

static void draw_scrolling(Stage *stage, int frame) {
    stage->view.x = frame;
    draw(stage, frame);
    stage->view.x = 0;
}

void run_still_cases(void) {
    static const Case cases[] = {{.name = "canvas-still-rgba"},
                                 {.name = "canvas-still-indexed", .indexed = true}};
    for (int i = 0; i < LENGTH_OF(cases); i++) {
        Case test = cases[i];
        test.load = load;
        test.describe = describe;
        test.draw = draw;
        run_still_case(test, draw_scrolling);
    }
}
