// A walk east along an endless road, through a day that lasts a minute and a half.

#include "../common/screen.h"
#include "overworld.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    DESIGN_HEIGHT = 288,
    ROAD_ROW = 9,
    START_COLUMN = 13,
    START_MINUTE = 15 * 60,
    FRAMES_PER_MINUTE = 4
};

typedef struct elevation_demo {
    screen screen;
    int zoom;
    overworld overworld;
} elevation_demo;

static void destroy(void *state) {
    elevation_demo *demo = state;
    if (!demo) return;
    screen_destroy(&demo->screen);
    overworld_destroy(&demo->overworld);
    free(demo);
}

static void *create(const demo_desc *desc, demo_error *error) {
    if (desc->level) return demo_fail(error, "the elevation demo takes no level"), NULL;
    elevation_demo *demo = demo_allocate(error, 1, sizeof *demo);
    if (!demo) return NULL;
    demo->zoom = desc->height < DESIGN_HEIGHT ? 1 : desc->height / DESIGN_HEIGHT;
    overworld_create(&demo->overworld, desc->renderer, (rst_point){1, 1}, error);
    screen_create(&demo->screen, desc->renderer, (rst_point){desc->width, desc->height},
                  demo->overworld.art.palette, error);
    if (demo_ok(error)) return demo;
    destroy(demo);
    return NULL;
}

static bool draw(void *state, uint32_t number, const demo_controls *controls, demo_picture *picture,
                 demo_error *error) {
    elevation_demo *demo = state;
    screen *screen = &demo->screen;
    // The hero's map is the current one, and the view is counted from its corner.
    const uint64_t map_width = PLAN_WIDTH * SQUARE,
                   walked = (uint64_t)number + START_COLUMN * SQUARE;
    stance hero = {
        {(int)(walked % map_width), ROAD_ROW * SQUARE}, EAST, (int)(walked / 4 % WALK_POSES)};
    rst_elevation_frame frame = {
        .struct_size = sizeof frame,
        .flags = RST_FRAME_JUMP_TO_MINUTE | (controls->has_pointer ? RST_FRAME_PICK_BLOCKS : 0),
        .view = {hero.position.x + (SQUARE - screen->area.width / demo->zoom) / 2,
                 hero.position.y + (SQUARE - screen->area.height / demo->zoom) / 2, demo->zoom,
                 screen->area},
        .time = (uint64_t)number * 1000 / DEMO_FRAMES_PER_SECOND,
        .map = (uint32_t)(walked / map_width % PLACES),
        .minute = (START_MINUTE + number / FRAMES_PER_MINUTE) % (24 * 60)};
    frame.view = controls_move_view(controls, frame.view);
    overworld_move_view(&demo->overworld, &frame, error);

    rst_object objects[PLACES * FOLK_IN_PLAN + 1];
    for (uint32_t map = 0; map < PLACES; map++)
        overworld_folk(&demo->overworld, map, (rst_point){0, 0}, number,
                       &objects[map * FOLK_IN_PLAN]);
    objects[COUNT_OF(objects) - 1] = folk_object(&demo->overworld.folk, 0, frame.map, hero);
    objects[COUNT_OF(objects) - 1].flags |= RST_OBJECT_ONCE;
    rst_elevation_cast cast = {.struct_size = sizeof cast,
                               .objects = objects,
                               .object_count = COUNT_OF(objects),
                               .object_size = sizeof *objects};
    demo_check(error, rst_elevation_fill_list(screen->renderer, demo->overworld.world, &cast,
                                              screen->list));
    screen_draw_list(screen, &frame.view, controls, (rst_color){0, 0, 0, 255}, error);

    char clock[16];
    snprintf(clock, sizeof clock, "%02u:%02u", (unsigned)frame.minute / 60,
             (unsigned)frame.minute % 60);
    screen_caption(screen, demo->zoom, frame.map == VILLAGE ? "Bramble Cross" : "Heron Lake", clock,
                   error);
    *picture = (demo_picture){.layer_count = 1, .layers = {{.image = screen->target}}};
    return demo_ok(error);
}

const demo demo_elevation = {create, draw, destroy};
