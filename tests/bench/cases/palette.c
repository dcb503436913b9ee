// Palette cycling should cost nothing, so its peer is our own frame with the palette held still.
#include "cases.h"
#include "peers/peers.h"

enum { SPRITE_COUNT = 2000, FIRST_CYCLED = 128, CYCLED_COUNT = 16 };

// The same time, give or take the noise of measuring it.
static const double NO_SLOWER = 0.9;

static void load(Stage *stage) {
    crowd_create(stage, PIXEL_ART, SPRITE_COUNT, SPRITE_COUNT);
    crowd_publish(stage);
    stage->state = allocate(1, sizeof(int));
}

// The entries go round once in FRAME_COUNT frames, so frame 0 has the still palette.
static void draw_cycling(Stage *stage, int frame) {
    int *last_frame = stage->state;
    check(rst_palette_rotate(stage->renderer, stage->palette, FIRST_CYCLED, CYCLED_COUNT,
                             (frame - *last_frame) * CYCLED_COUNT / FRAME_COUNT));
    *last_frame = frame;
    stage_draw_list(stage, frame);
}

static void count_sprites(Race *race, Stage *model, Device device) {
    (void)device;
    note_workload(race, script_record(model, 1));
}

void run_palette_cases(void) {
    static const Baseline STILL = {.name = "still palette", .draw = stage_draw_list};
    run_small_and_large((Case){.name = "canvas-palette-cycling",
                               .load = load,
                               .describe = scroll_over_list,
                               .draw = draw_cycling,
                               .enter_peers = count_sprites,
                               .baseline = &STILL,
                               .target = {NO_SLOWER, NO_SLOWER}});
}
