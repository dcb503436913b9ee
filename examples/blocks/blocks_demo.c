// A valley of stacked blocks. The view turns every few seconds, and every fifth one is cut away.

#include "../common/screen.h"
#include "valley.h"

#include <stdio.h>
#include <stdlib.h>

enum { FRAMES_PER_VIEW = 6 * DEMO_FRAMES_PER_SECOND, VIEWS = 5 };

typedef struct blocks_demo {
    screen screen;
    valley valley;
} blocks_demo;

static void destroy(void *state) {
    blocks_demo *demo = state;
    if (!demo) return;
    screen_destroy(&demo->screen);
    valley_destroy(&demo->valley);
    free(demo);
}

static void *create(const demo_desc *desc, demo_error *error) {
    if (desc->level) return demo_fail(error, "the blocks demo takes no level"), NULL;
    blocks_demo *demo = demo_allocate(error, 1, sizeof *demo);
    if (!demo) return NULL;
    rst_point size = {desc->width, desc->height};
    valley_create(&demo->valley, desc->renderer, size, error);
    screen_create(&demo->screen, desc->renderer, size, demo->valley.art.palette, error);
    if (demo_ok(error)) return demo;
    destroy(demo);
    return NULL;
}

static bool draw(void *state, uint32_t number, const demo_controls *controls, demo_picture *picture,
                 demo_error *error) {
    blocks_demo *demo = state;
    screen *screen = &demo->screen;
    uint32_t view = number / FRAMES_PER_VIEW % VIEWS;
    rst_blocks_frame frame = {.struct_size = sizeof frame,
                              .rotation = view % 4,
                              .cut_height = view == VIEWS - 1 ? GROUND_LAYERS + 1 : 0};
    rst_point size = {screen->area.width, screen->area.height};
    frame.view = controls_move_view(
        controls, valley_view(&demo->valley, size, number, frame.rotation, error));
    rst_blocks_cast cast = valley_cast(&demo->valley, number, frame.rotation);
    demo_check(error, rst_blocks_fill_list(screen->renderer, demo->valley.world, &frame, &cast,
                                           screen->list));
    screen_draw_list(screen, &frame.view, controls, (rst_color){110, 160, 215, 255}, error);

    static const char *const sides[] = {"south-east", "north-east", "north-west", "south-west"};
    char line[40];
    snprintf(line, sizeof line, "%s the %s", frame.cut_height ? "Cut, from" : "From",
             sides[frame.rotation]);
    screen_caption(screen, size.y >= 600 ? 2 : 1, "Millrace Valley", line, error);
    *picture = (demo_picture){.layer_count = 1, .layers = {{.image = screen->target}}};
    return demo_ok(error);
}

const demo demo_blocks = {create, draw, destroy};
