// Sprites that each have their own scale or angle.
#include "cases.h"

enum { LINEAR = 1, ROTATED = 2 };

typedef struct Spinners {
    Crowd *crowd;
    rst_transform *transforms;
    rst_quad *placed;
} Spinners;

// These are larger and dearer than plain sprites, so there are fewer.
static Crowd *create_crowd(Stage *stage) {
    int count = usual_crowd_size(stage) / 4;
    Crowd *crowd =
        crowd_create(stage, SMOOTH_ART, count < USUAL_KINDS ? count : USUAL_KINDS, count);
    for (int i = 0; i < count; i++) {
        crowd->quads[i].flags = 0;
        if (stage->test->variant & LINEAR) crowd->quads[i].filter = RST_FILTER_LINEAR;
    }
    return crowd;
}

static double random_scale(Crowd *crowd) { return random_between(&crowd->seed, 60, 220) / 100.0; }

static void load_scaled(Stage *stage) {
    Crowd *crowd = create_crowd(stage);
    for (int i = 0; i < crowd->count; i++) {
        double scale = random_scale(crowd);
        crowd->quads[i].width = (int)(crowd->quads[i].width * scale);
        crowd->quads[i].height = (int)(crowd->quads[i].height * scale);
    }
    crowd_publish(stage);
}

static void load_rotated(Stage *stage) {
    Crowd *crowd = create_crowd(stage);
    Spinners *spinners = stage->state = allocate(1, sizeof *spinners);
    *spinners = (Spinners){crowd, allocate(crowd->count, sizeof(rst_transform)),
                           allocate(crowd->count, sizeof(rst_quad))};
    for (int i = 0; i < crowd->count; i++) {
        const rst_quad *quad = &crowd->quads[i];
        double x = quad->width / 2.0, y = quad->height / 2.0, scale = random_scale(crowd);
        double angle = random_between(&crowd->seed, 0, 3599) / 10.0;
        spinners->transforms[i] =
            (rst_transform){quad->x + x, quad->y + y, x, y, scale, scale, angle};
    }
}

// A game turns its sprites anew in each frame, so rst_quad_transform is part of the work.
static void describe_rotated(Stage *stage, int frame) {
    Spinners *spinners = stage->state;
    int count = spinners->crowd->count;
    for (int i = 0; i < count; i++) spinners->placed[i] = spinners->crowd->quads[i];
    check(rst_quad_transform(stage->renderer, spinners->transforms, spinners->placed, count,
                             sizeof(rst_quad)));
    check(rst_list_clear(stage->renderer, stage->list));
    check(rst_list_append(stage->renderer, stage->list, spinners->placed, count, sizeof(rst_quad)));
    scroll_over_list(stage, frame);
}

void run_transform_cases(void) {
    static const Case cases[] = {{.name = "canvas-scaled-nearest"},
                                 {.name = "canvas-scaled-linear", .variant = LINEAR},
                                 {.name = "canvas-rotated-nearest", .variant = ROTATED},
                                 {.name = "canvas-rotated-linear", .variant = ROTATED | LINEAR}};
    for (int i = 0; i < LENGTH_OF(cases); i++) {
        Case test = cases[i];
        test.load = test.variant & ROTATED ? load_rotated : load_scaled;
        test.describe = test.variant & ROTATED ? describe_rotated : scroll_over_list;
        test.tolerance = test.variant & LINEAR ? &BILINEAR_WEIGHTS : &NEAREST_TIES;
        test.target[CPU] = test.target[GPU] = USUAL_TARGET;
        run_small_and_large(test);
    }
}
