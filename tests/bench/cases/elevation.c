// The elevation demo's overworld at 1:1 with its tiles animating, and the same view of a larger
// map.
#include "cases.h"
#include "elevation/overworld.h"
#include "peers/peers.h"

enum { MS_PER_FRAME = 125, NOON = 12 * 60 };

// A map of this many plans holds the large view, and the other has ten times its area.
static const rst_point REPEATS[] = {{6, 5}, {20, 15}};

typedef struct Tour {
    overworld overworlds[LENGTH_OF(REPEATS)];
    rst_object *objects[FRAME_COUNT];
    size_t object_count;
} Tour;

// The variant is the index in REPEATS of the case's own map.
static void load(Stage *stage) {
    Tour *tour = stage->state = allocate(1, sizeof *tour);
    demo_error error = {{0}};
    for (int i = 0; i <= stage->test->variant; i++)
        overworld_create(&tour->overworlds[i], stage->renderer, REPEATS[i], &error);
    if (!demo_ok(&error)) die("%s", error.line);
    int columns = (stage->test->width + SCROLL_RANGE) / (PLAN_WIDTH * SQUARE) + 1;
    int copies = columns * ((stage->test->height + SCROLL_RANGE) / (PLAN_HEIGHT * SQUARE) + 1);
    tour->object_count = (size_t)copies * FOLK_IN_PLAN;
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        tour->objects[frame] = allocate(tour->object_count, sizeof(rst_object));
        for (int i = 0; i < copies; i++)
            overworld_folk(tour->overworlds, VILLAGE, (rst_point){i % columns, i / columns},
                           8 * frame, &tour->objects[frame][i * FOLK_IN_PLAN]);
    }
    stage->covered = true;
    stage_use_palette(stage, tour->overworlds->art.palette);
}

static void unload(Stage *stage) {
    for (int i = 0; i <= stage->test->variant; i++)
        overworld_destroy(&((Tour *)stage->state)->overworlds[i]);
}

// At noon there is no tint, which the peers could not draw.
static void describe_map(Stage *stage, int frame, int size) {
    Tour *tour = stage->state;
    scroll_over_list(stage, frame);
    rst_elevation_frame look = {.struct_size = sizeof look,
                                .view = stage->view,
                                .time = (uint64_t)frame * MS_PER_FRAME,
                                .map = VILLAGE,
                                .minute = NOON};
    demo_error error;
    error.line[0] = '\0';
    overworld_move_view(&tour->overworlds[size], &look, &error);
    if (!demo_ok(&error)) die("%s", error.line);
    rst_elevation_cast cast = {.struct_size = sizeof cast,
                               .objects = tour->objects[frame],
                               .object_count = tour->object_count,
                               .object_size = sizeof(rst_object)};
    check(
        rst_elevation_fill_list(stage->renderer, tour->overworlds[size].world, &cast, stage->list));
}

static void describe(Stage *stage, int frame) { describe_map(stage, frame, stage->test->variant); }

static void draw_smaller_map(Stage *stage, int frame) {
    describe_map(stage, frame, 0);
    stage_draw_described(stage);
}

void run_elevation_cases(void) {
    run_small_and_large((Case){.name = "elevation",
                               .load = load,
                               .unload = unload,
                               .describe = describe,
                               .tolerance = &BLEND_ROUNDING,
                               .is_scene = true});
    static const Baseline smaller = {.name = "a tenth of the map", .draw = draw_smaller_map};
    run_case((Case){.name = "elevation-ten-times-the-map",
                    .variant = 1,
                    .load = load,
                    .unload = unload,
                    .describe = describe,
                    .enter_peers = enter_no_peers,
                    .baseline = &smaller,
                    .target = {1 / 1.2, 1 / 1.2}},
             LARGE_WIDTH, LARGE_HEIGHT);
}
