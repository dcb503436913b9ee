// The scanline demo's own hospital, from the scene to finished pixels.
#include "cases.h"
#include "scanline/scanline_demo.h"

#include <string.h>

// The variant is the zoom, in percent. Frames are taken from the demo far enough apart that the
// camera moves between any two.
enum { FIRST_DEMO_FRAME = 40, DEMO_FRAME_STEP = 5 };

static const double GPU_TARGET = 1.5;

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

static Case hospital_case(const char *name, int zoom_percent, double gpu_target) {
    Case test = {.variant = zoom_percent,
                 .load = load,
                 .unload = unload,
                 .describe = describe,
                 .tolerance = &BLEND_ROUNDING,
                 .target = {[CPU] = USUAL_TARGET, [GPU] = gpu_target}};
    strcpy(test.name, name);
    return test;
}

void run_scanline_cases(void) {
    Case plain = hospital_case("scanline", 100, GPU_TARGET), crowded = plain;
    crowded.least_sprites = 6000;
    crowded.least_overdraw = 4.5;
    run_case(plain, SMALL_WIDTH, SMALL_HEIGHT);
    run_case(crowded, LARGE_WIDTH, LARGE_HEIGHT);
    run_case(plain, 3840, 2160);
    run_case(hospital_case("scanline-zoom-2", 200, USUAL_TARGET), LARGE_WIDTH, LARGE_HEIGHT);
    run_case(hospital_case("scanline-zoom-0.5", 50, USUAL_TARGET), LARGE_WIDTH, LARGE_HEIGHT);
}
