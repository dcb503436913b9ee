// Portal worlds: whole frames against OpenGL, the share of them that finding what is in sight
// takes, and the cost of groups that are out of sight.
#include "cases.h"
#include "peers/opengl.h"
#include "portal_tour.h"

#include <stdio.h>

// The variant is the TourLevel.
typedef struct Tours {
    PortalTour own;
    // For the wide warren: the narrow one.
    PortalTour narrow;
    rst_mesh_list list;
    void (*read_target)(Player *self, uint32_t *pixels);
} Tours;

static void load(Stage *stage) {
    Tours *tours = stage->state = allocate(1, sizeof *tours);
    tour_load(&tours->own, stage->renderer, stage->test->variant);
    if (stage->test->variant == WIDE_WARREN) tour_load(&tours->narrow, stage->renderer, WARREN);
    check(rst_mesh_list_create(stage->renderer, &tours->list));
}

static void unload(Stage *stage) {
    Tours *tours = stage->state;
    world_destroy(&tours->own.world);
    world_destroy(&tours->narrow.world);
}

static void fill_list_from(Stage *stage, const PortalTour *tour, int frame) {
    const TourStop *stop = &tour->stops[frame];
    rst_portals_frame look = world_frame(&stop->eye, stage->view.viewport);
    look.camera.near_plane = NEAR_PLANE;
    look.camera.far_plane = FAR_PLANE;
    rst_portals_cast cast = {.struct_size = sizeof cast,
                             .lights = stop->lights,
                             .light_count = stop->light_count,
                             .light_size = sizeof(rst_light)};
    check(rst_portals_fill_list(stage->renderer, tour->world.portals, &look, &cast,
                                ((Tours *)stage->state)->list));
}

static void fill_list(Stage *stage, int frame) {
    fill_list_from(stage, &((Tours *)stage->state)->own, frame);
}

static void draw_list(Stage *stage) {
    check(rst_canvas_draw_mesh_list(stage->renderer, stage->canvas, ((Tours *)stage->state)->list));
}

static void draw_frame(Stage *stage, int frame) {
    fill_list(stage, frame);
    draw_list(stage);
}

static void draw_narrow_warren(Stage *stage, int frame) {
    fill_list_from(stage, &((Tours *)stage->state)->narrow, frame);
    draw_list(stage);
}

static void draw_and_read(Player *self, uint32_t *pixels) {
    Stage *stage = (Stage *)self;
    draw_list(stage);
    ((Tours *)stage->state)->read_target(self, pixels);
}

// A list that is only filled is checked by drawing it afterwards.
static void load_for_lists(Stage *stage) {
    load(stage);
    ((Tours *)stage->state)->read_target = stage->player.read;
    stage->player.read = draw_and_read;
}

static void note_work(Race *race, Stage *model, Device device) {
    (void)device;
    const Tours *tours = model->state;
    size_t visits = 0, indices = 0, count;
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        fill_list(model, frame);
        check(rst_portals_get_visits(model->renderer, tours->own.world.portals, NULL, 0,
                                     sizeof(rst_visit), &count));
        visits += count;
        rst_mesh_pass pass = {.struct_size = sizeof pass};
        check(rst_mesh_list_get_pass(model->renderer, tours->list, &pass));
        for (size_t i = 0; i < pass.draw_count; i++) indices += pass.draws[i].count;
    }
    snprintf(race->work, sizeof race->work,
             "%u groups; in the mean frame, %.1f visits and %zu triangles",
             tours->own.world.level->group_count, (double)visits / FRAME_COUNT,
             indices / 3 / FRAME_COUNT);
}

static void enter_opengl(Race *race, Stage *model, Device device) {
    note_work(race, model, device);
    enter_opengl_peers(race, model->test->variant, device);
}

static Case portal_case(const char *level_name, const char *suffix, TourLevel level) {
    Case test = {.variant = level,
                 .load = load,
                 .unload = unload,
                 .draw = draw_frame,
                 .enter_peers = note_work,
                 .has_uneven_frames = true,
                 .gpu_tolerance = &MESH_SAMPLING};
    snprintf(test.name, sizeof test.name, "portal-%s%s", level_name, suffix);
    return test;
}

static void run_level(const char *name, TourLevel level) {
    Case frames = portal_case(name, "", level);
    frames.enter_peers = enter_opengl;
    frames.tolerance = &OPENGL_SAMPLING;
    frames.target[CPU] = 3;
    frames.target[GPU] = 1;
    run_small_and_large(frames);

    static const Baseline whole_frame = {.name = "the whole frame", .draw = draw_frame};
    Case lists = portal_case(name, "-list", level);
    lists.load = load_for_lists;
    lists.draw = fill_list;
    lists.baseline = &whole_frame;
    lists.target[CPU] = 10;
    run_small_and_large(lists);
}

void run_portal_cases(void) {
    run_level("warren", WARREN);
    FILE *fishy = fopen(FISHY_FILE, "rb");
    if (fishy) {
        fclose(fishy);
        run_level("fishy", FISHY);
    } else {
        puts("\nThe portal-fishy cases are left out: " FISHY_FILE " is absent.");
    }

    static const Baseline narrow = {.name = "a tenth of the groups", .draw = draw_narrow_warren};
    Case wide = portal_case("ten-times-the-groups", "", WIDE_WARREN);
    wide.baseline = &narrow;
    wide.target[CPU] = wide.target[GPU] = 1 / 1.2;
    // The smaller the frame, the more any cost of the groups shows.
    run_case(wide, SMALL_WIDTH, SMALL_HEIGHT);
}
