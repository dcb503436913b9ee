// Sprites strewn over a world a little larger than the target.
#include "cases.h"

enum { PIXELS_PER_SPRITE = 400 };

int usual_crowd_size(const Stage *stage) {
    return (stage->test->width + SCROLL_RANGE) * (stage->test->height + SCROLL_RANGE) /
           PIXELS_PER_SPRITE;
}

Crowd *crowd_create(Stage *stage, Style style, int kinds, int count) {
    Crowd *crowd = stage->state = allocate(1, sizeof *crowd);
    *crowd = (Crowd){.quads = allocate(count, sizeof(rst_quad)), .count = count, .seed = 1};
    Seed *seed = &crowd->seed;
    for (int i = 0; i < count; i++) {
        rst_quad quad = i < kinds ? create_sprite(stage, seed, style)
                                  : crowd->quads[random_between(seed, 0, kinds - 1)];
        quad.x = random_between(seed, 0, stage->test->width + SCROLL_RANGE) - quad.width / 2;
        quad.y = random_between(seed, 0, stage->test->height + SCROLL_RANGE) - quad.height / 2;
        quad.flags = random_between(seed, 0, 3) == 0 ? RST_QUAD_FLIP_X : 0;
        crowd->quads[i] = quad;
    }
    return crowd;
}

void crowd_publish(Stage *stage) {
    const Crowd *crowd = stage->state;
    check(rst_list_clear(stage->renderer, stage->list));
    check(rst_list_append(stage->renderer, stage->list, crowd->quads, crowd->count,
                          sizeof *crowd->quads));
}

void scroll_over_list(Stage *stage, int frame) {
    rst_point scroll = scroll_at(frame);
    stage->view.x = scroll.x;
    stage->view.y = scroll.y;
}
