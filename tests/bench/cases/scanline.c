// The scanline demo's own hospital, from the scene to finished pixels.
#include "cases.h"
#include "scanline/scanline_demo.h"

#include <string.h>

// The variant is the zoom, in percent. Frames are taken from the demo far enough apart that the
// camera moves between any two.
enum { FIRST_DEMO_FRAME = 40, DEMO_FRAME_STEP = 5 };
// With a still camera, this makes about 5% of the picture change.
enum { ENTITIES_PER_MOVER = 34 };

// Moving the people is the game's work, so it is done beforehand.
typedef struct Tour {
    scanline_demo *demo;
    rst_scanline_frame frames[FRAME_COUNT];
    rst_scanline_cast casts[FRAME_COUNT];
} Tour;

static void load(Stage *stage) {
    stage->view.zoom = stage->test->variant / 100.0;
    // The demo builds a hospital that fills this many world pixels.
    demo_desc desc = {.renderer = stage->renderer,
                      .width = (int)(stage->test->width / stage->view.zoom),
                      .height = (int)(stage->test->height / stage->view.zoom)};
    demo_error error = {{0}};
    Tour *tour = stage->state = allocate(1, sizeof *tour);
    scanline_demo *demo = tour->demo = scanline_demo_create(&desc, &error);
    if (!demo) die("%s", error.line);
    stage->covered = !demo->needs_clear;
    stage_use_palette(stage, demo->art.art.palette);

    for (int i = 0; i < FRAME_COUNT; i++) {
        scanline_demo_advance(demo, FIRST_DEMO_FRAME + i * DEMO_FRAME_STEP);
        tour->frames[i] = demo->frame;
        tour->frames[i].view.zoom = stage->view.zoom;
        tour->frames[i].view.viewport = stage->view.viewport;
        tour->casts[i] = demo->cast;
        tour->casts[i].entities =
            duplicate(demo->cast.entities, demo->cast.entity_count, sizeof(rst_entity));
    }
}

static void unload(Stage *stage) { scanline_demo_destroy(((Tour *)stage->state)->demo); }

static void describe(Stage *stage, int frame) {
    const Tour *tour = stage->state;
    stage->view = tour->frames[frame].view;
    check(rst_scanline_fill_list(stage->renderer, tour->demo->world, &tour->frames[frame],
                                 &tour->casts[frame], stage->list));
}

static Case hospital_case(const char *name, int zoom_percent) {
    Case test = {.variant = zoom_percent,
                 .load = load,
                 .unload = unload,
                 .describe = describe,
                 .tolerance = &BLEND_ROUNDING,
                 .is_scene = true};
    strcpy(test.name, name);
    return test;
}

static void run_submit_case(const char *name, Span span, double target) {
    Case test = hospital_case(name, 100);
    test.is_scene = false;
    test.span = span;
    test.target[GPU] = target;
    run_small_and_large(test);
}

// The hospital of frame 0 under its camera, in which only some entities go on moving.
static void load_still(Stage *stage) {
    load(stage);
    Tour *tour = stage->state;
    stage->covered = false;
    for (int frame = 1; frame < FRAME_COUNT; frame++) {
        rst_scanline_cast *cast = &tour->casts[frame];
        *cast = tour->casts[0];
        rst_entity *entities = duplicate(cast->entities, cast->entity_count, sizeof *entities);
        for (size_t i = 0; i < cast->entity_count; i += ENTITIES_PER_MOVER)
            entities[i].offset.x += 2 * frame, entities[i].offset.y += frame;
        cast->entities = entities;
        tour->frames[frame] = tour->frames[0];
    }
}

// The same frames under a camera that moves, so that nothing can be kept.
static void draw_scrolling(Stage *stage, int frame) {
    rst_view *view = &((Tour *)stage->state)->frames[frame].view, still = *view;
    view->x += frame;
    stage_draw_list(stage, frame);
    *view = still;
}

void run_scanline_cases(void) {
    Case plain = hospital_case("scanline", 100), crowded = plain;
    crowded.least_sprites = 6000;
    crowded.least_overdraw = 4.5;
    run_case(plain, SMALL_WIDTH, SMALL_HEIGHT);
    run_case(crowded, LARGE_WIDTH, LARGE_HEIGHT);
    run_case(plain, 3840, 2160);
    run_case(hospital_case("scanline-zoom-2", 200), LARGE_WIDTH, LARGE_HEIGHT);
    run_case(hospital_case("scanline-zoom-0.5", 50), LARGE_WIDTH, LARGE_HEIGHT);
    run_submit_case("scanline-list-to-submit", LIST_TO_SUBMIT, 2);
    run_submit_case("scanline-scene-to-submit", SCENE_TO_SUBMIT, 10);
    Case still = hospital_case("scanline-still", 100);
    still.load = load_still;
    run_still_case(still, draw_scrolling);
}
