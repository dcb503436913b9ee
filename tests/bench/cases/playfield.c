// The playfield demo's level while it is being dug, and what a crater costs.
#include "cases.h"
#include "peers/peers.h"
#include "playfield/overlay.h"

enum { FIRST_TICK = 1040, DIG_RADIUS = 6 };

// The creatures move beforehand. Each frame then digs the same hole again, so that the scenery is
// edited as in play and frame 0 is always the same picture.
static const rst_point HOLE = {260, 200};

typedef struct Tour {
    burrow burrow;
    overlay overlay;
    rst_playfield_frame frames[FRAME_COUNT];
    rst_playfield_cast casts[FRAME_COUNT];
    // At the design's own size.
    rst_image design;
    rst_canvas design_canvas;
} Tour;

static void load_game(Stage *stage) {
    Tour *tour = stage->state = allocate(1, sizeof *tour);
    rst_playfield_fit fit;
    check(rst_playfield_compute_fit((rst_point){stage->test->width, stage->test->height}, 0, &fit));
    // The rows that the game would leave black show more sky, so that all are drawn.
    stage->view.zoom = fit.zoom;
    stage->view.y = LEVEL_HEIGHT + BAR_HEIGHT - stage->test->height / fit.zoom;
    demo_error error = {{0}};
    overlay_create(&tour->overlay, stage->renderer, &error);
    burrow_create(&tour->burrow, stage->renderer, &error);
    for (int i = 0; i < FRAME_COUNT && demo_ok(&error); i++) {
        burrow_play_to(&tour->burrow, FIRST_TICK + i, &error);
        tour->frames[i] = overlay_frame(&tour->burrow, scroll_at(i).x, stage->view, &error);
        rst_rect seen = {scroll_at(i).x, 0, fit.width, LEVEL_HEIGHT};
        rst_playfield_cast *cast = &tour->casts[i];
        *cast = overlay_cast(&tour->overlay, &tour->burrow, seen, &error);
        cast->sprites = duplicate(cast->sprites, cast->sprite_count, cast->sprite_size);
        // Peers cannot scale a sprite inside a zoomed view, so the icons and the map are left out.
        rst_quad *bar = allocate(cast->bar_count, cast->bar_size), *next = bar;
        for (size_t j = 0; j < cast->bar_count; j++)
            if (!cast->bar[j].image.id) *next++ = cast->bar[j];
        cast->bar = bar, cast->bar_count = (size_t)(next - bar);
        tour->frames[i].shake = 0;
    }
    if (!demo_ok(&error)) die("%s", error.line);
    stage->covered = true;
    stage_use_palette(stage, tour->overlay.art.palette);
    tour->design = create_target(stage->renderer, fit.width, stage->test->height / fit.zoom, false);
    rst_canvas_desc canvas = {
        .struct_size = sizeof canvas, .target = tour->design, .palette = stage->palette};
    check(rst_canvas_create(stage->renderer, &canvas, &tour->design_canvas));
    rst_scenery scenery = {.struct_size = sizeof scenery};
    check(rst_playfield_get_scenery(stage->renderer, tour->burrow.field, &scenery));
    stage->edited = scenery.image;
    stage->edited_size = (rst_point){2 * DIG_RADIUS + 1, 2 * DIG_RADIUS + 1};
}

static void describe_game(Stage *stage, int frame) {
    const Tour *tour = stage->state;
    stage->view = tour->frames[frame].view;
    check(rst_playfield_dig(stage->renderer, tour->burrow.field, HOLE, DIG_RADIUS));
    check(rst_playfield_fill_list(stage->renderer, tour->burrow.field, &tour->frames[frame],
                                  &tour->casts[frame], stage->list));
}

// As the demo does, and the peers may: all is drawn at the design's size, and then enlarged once.
static void draw_game(Stage *stage, int frame) {
    const Tour *tour = stage->state;
    describe_game(stage, frame);
    if (stage->view.zoom == 1) {
        stage_draw_described(stage);
        return;
    }
    rst_view unzoomed = {.x = stage->view.x, .y = stage->view.y};
    rst_quad enlarged = {.image = tour->design,
                         .width = stage->test->width,
                         .height = stage->test->height,
                         .blend = RST_BLEND_REPLACE};
    check(rst_canvas_set_view(stage->renderer, tour->design_canvas, &unzoomed));
    check(rst_canvas_draw_list(stage->renderer, tour->design_canvas, stage->list));
    check(rst_canvas_draw_quads(stage->renderer, stage->canvas, &enlarged, 1, sizeof enlarged));
}

// The view is tiny, so that a frame is little but its craters and their upload.
enum { CRATERS = 50, CRATER_VIEW = 64, FIELD_WIDTH = 1300, FIELD_HEIGHT = 650 };

typedef struct Quarry {
    int radius, width, height;
    rst_playfield field;
} Quarry;

// The variant is the index of the case's own, and the first is the baseline. The second has ten
// times the area in each crater, and the third ten times the area in the level.
static const Quarry QUARRIES[] = {{.radius = 12, FIELD_WIDTH, FIELD_HEIGHT},
                                  {.radius = 38, FIELD_WIDTH, FIELD_HEIGHT},
                                  {.radius = 12, 4111, 2056}};

static void load_quarries(Stage *stage) {
    Quarry *quarries = stage->state = duplicate(QUARRIES, LENGTH_OF(QUARRIES), sizeof *QUARRIES);
    for (int i = 0; i < LENGTH_OF(QUARRIES); i++) {
        Quarry *quarry = &quarries[i];
        if (i != 0 && i != stage->test->variant) continue;
        rst_playfield_desc desc = {
            .struct_size = sizeof desc, .width = quarry->width, .height = quarry->height};
        rst_terrain ice = {.area = {0, 0, desc.width, desc.height}, .style = RST_TERRAIN_ICE};
        check(rst_playfield_create(stage->renderer, &desc, &quarry->field));
        check(rst_playfield_set_terrain(stage->renderer, quarry->field, &ice, 1, sizeof ice));
    }
}

static void describe_quarry(Stage *stage, int frame, int number) {
    const Quarry *quarry = (Quarry *)stage->state + number;
    for (int i = 0; i < CRATERS; i++) {
        rst_point center = {50 + i % 10 * FIELD_WIDTH / 10, 50 + i / 10 * FIELD_HEIGHT / 5};
        check(rst_playfield_dig(stage->renderer, quarry->field, center, quarry->radius));
    }
    scroll_over_list(stage, frame);
    rst_playfield_frame look = {.struct_size = sizeof look, .view = stage->view};
    check(rst_playfield_fill_list(stage->renderer, quarry->field, &look, NULL, stage->list));
}

static void describe_craters(Stage *stage, int frame) {
    describe_quarry(stage, frame, stage->test->variant);
}

static void draw_first_quarry(Stage *stage, int frame) {
    describe_quarry(stage, frame, 0);
    stage_draw_described(stage);
}

static void run_crater_case(Case test, double most_times) {
    static const Baseline first = {
        .name = "a tenth of the area", .draw = draw_first_quarry, .has_own_picture = true};
    test.load = load_quarries;
    test.describe = describe_craters;
    test.enter_peers = enter_no_peers;
    test.baseline = &first;
    test.target[CPU] = test.target[GPU] = 1 / most_times;
    run_case(test, CRATER_VIEW, CRATER_VIEW);
}

void run_playfield_cases(void) {
    run_small_and_large((Case){.name = "playfield",
                               .load = load_game,
                               .describe = describe_game,
                               .draw = draw_game,
                               .tolerance = &BLEND_ROUNDING,
                               .is_scene = true});
    run_crater_case((Case){.name = "playfield-craters-of-ten-times-the-area", .variant = 1}, 10);
    run_crater_case((Case){.name = "playfield-craters-in-ten-times-the-level", .variant = 2}, 1.2);
}
