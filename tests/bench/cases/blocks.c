// The blocks demo's valley, and how the cost of ordering boxes grows with their number.
#include "blocks/valley.h"
#include "cases.h"
#include "peers/peers.h"

enum { DEMO_FRAME_STEP = 5 };

// Moving the bodies is the game's work, so it is done beforehand.
typedef struct Tour {
    valley valley;
    rst_blocks_frame frames[FRAME_COUNT];
    rst_blocks_cast casts[FRAME_COUNT];
} Tour;

static void load_valley(Stage *stage) {
    Tour *tour = stage->state = allocate(1, sizeof *tour);
    rst_point size = {stage->test->width, stage->test->height};
    demo_error error = {{0}};
    valley_create(&tour->valley, stage->renderer, size, &error);
    for (int i = 0; i < FRAME_COUNT && demo_ok(&error); i++) {
        tour->frames[i] = (rst_blocks_frame){
            .struct_size = sizeof(rst_blocks_frame),
            .view = valley_view(&tour->valley, size, i * DEMO_FRAME_STEP, 0, &error)};
        rst_blocks_cast *cast = &tour->casts[i];
        *cast = valley_cast(&tour->valley, i * DEMO_FRAME_STEP, 0);
        cast->bodies = duplicate(cast->bodies, cast->body_count, cast->body_size);
        cast->quads = duplicate(cast->quads, cast->quad_count, cast->quad_size);
    }
    if (!demo_ok(&error)) die("%s", error.line);
    stage->covered = true;
    stage_use_palette(stage, tour->valley.art.palette);
}

static void unload_valley(Stage *stage) { valley_destroy(&((Tour *)stage->state)->valley); }

static void describe_valley(Stage *stage, int frame) {
    const Tour *tour = stage->state;
    stage->view = tour->frames[frame].view;
    check(rst_blocks_fill_list(stage->renderer, tour->valley.world, &tour->frames[frame],
                               &tour->casts[frame], stage->list));
}

// The original paints every block in view, buried or not. The peers still get them ready sorted.
static void enter_painters(Race *race, Stage *model, Device device) {
    valley *valley = &((Tour *)model->state)->valley;
    for (int i = 0; i < KIND_COUNT; i++) valley->kinds[i].flags = 0;
    check(rst_blocks_set_kinds(model->renderer, valley->world, 1, valley->kinds, KIND_COUNT,
                               sizeof *valley->kinds));
    enter_sprite_peers(race, model, device);
}

enum { MANY_BOXES = 150000, BOX_PIXELS = 16, BOX_LAYERS = 4, BOX_LOOKS = 15 };

// The first tenth of the bodies are spread as evenly as all of them are.
typedef struct Swarm {
    rst_blocks world;
    rst_quad looks[BOX_LOOKS];
    rst_body *bodies;
} Swarm;

static rst_quad create_cube(Stage *stage, int ramp) {
    uint8_t texels[BOX_PIXELS][BOX_PIXELS] = {{0}};
    for (int x = 0; x < BOX_PIXELS; x++) {
        int inset = (x < BOX_PIXELS / 2 ? BOX_PIXELS / 2 - x : x + 1 - BOX_PIXELS / 2) / 2;
        for (int y = inset; y < BOX_PIXELS - inset; y++)
            texels[y][x] = (uint8_t)(16 * ramp + (y < BOX_PIXELS / 2 - inset ? 15
                                                  : x < BOX_PIXELS / 2       ? 9
                                                                             : 4));
    }
    rst_image_desc desc = {.struct_size = sizeof desc,
                           .flags = RST_IMAGE_KEY,
                           .width = BOX_PIXELS,
                           .height = BOX_PIXELS,
                           .format = RST_FORMAT_INDEX8};
    rst_quad quad = {
        .x = -BOX_PIXELS / 2, .y = -BOX_PIXELS * 3 / 4, .width = BOX_PIXELS, .height = BOX_PIXELS};
    check(rst_image_create(stage->renderer, &desc, texels, sizeof texels, &quad.image));
    return quad;
}

// Each body has a cell to itself, and each layer is moved off the grid by its own amount.
static void load_swarm(Stage *stage) {
    Swarm *swarm = stage->state = allocate(1, sizeof *swarm);
    rst_blocks_desc desc = {.struct_size = sizeof desc,
                            .flags = RST_BLOCKS_STAGGERED,
                            .width = 1,
                            .height = 1,
                            .block_width = BOX_PIXELS};
    check(rst_blocks_create(stage->renderer, &desc, &swarm->world));
    for (int i = 0; i < BOX_LOOKS; i++) swarm->looks[i] = create_cube(stage, i + 1);

    const int margin = SCROLL_RANGE + BOX_LAYERS * BOX_PIXELS, pitch = BOX_PIXELS / 4;
    int columns = (stage->test->width - margin) / BOX_PIXELS,
        rows = (stage->test->height - margin) / pitch;
    bool *is_taken = allocate(columns * rows, BOX_LAYERS);
    swarm->bodies = allocate(MANY_BOXES, sizeof *swarm->bodies);
    Seed seed = 1;
    for (int count = 0; count < MANY_BOXES;) {
        int at = random_between(&seed, 0, columns * rows * BOX_LAYERS - 1), layer = at % BOX_LAYERS;
        if (is_taken[at]) continue;
        is_taken[at] = true;
        rst_point3 min, cell = {at / BOX_LAYERS % columns + SCROLL_RANGE / BOX_PIXELS,
                                at / BOX_LAYERS / columns + SCROLL_RANGE / pitch, layer};
        check(rst_blocks_cell_to_position(stage->renderer, swarm->world, cell, &min));
        min.x += layer * 96, min.y += layer * 160 % RST_CELL_UNITS;
        rst_point3 max = {min.x + RST_CELL_UNITS, min.y + RST_CELL_UNITS, min.z + RST_CELL_UNITS};
        swarm->bodies[count++] =
            (rst_body){.bounds = {min, max}, .first_quad = at % BOX_LOOKS, .quad_count = 1};
    }
}

static void describe_boxes(Stage *stage, int frame, size_t count) {
    const Swarm *swarm = stage->state;
    scroll_over_list(stage, frame);
    rst_blocks_frame look = {.struct_size = sizeof look, .view = stage->view};
    rst_blocks_cast cast = {.struct_size = sizeof cast,
                            .bodies = swarm->bodies,
                            .body_count = count,
                            .body_size = sizeof(rst_body),
                            .quads = swarm->looks,
                            .quad_count = BOX_LOOKS,
                            .quad_size = sizeof(rst_quad)};
    check(rst_blocks_fill_list(stage->renderer, swarm->world, &look, &cast, stage->list));
}

static void describe_swarm(Stage *stage, int frame) { describe_boxes(stage, frame, MANY_BOXES); }

static void draw_a_tenth(Stage *stage, int frame) {
    describe_boxes(stage, frame, MANY_BOXES / 10);
    stage_draw_described(stage);
}

void run_blocks_cases(void) {
    run_small_and_large((Case){.name = "blocks",
                               .load = load_valley,
                               .unload = unload_valley,
                               .describe = describe_valley,
                               .enter_peers = enter_painters,
                               .tolerance = &BLEND_ROUNDING,
                               .is_scene = true});
    static const Baseline a_tenth = {
        .name = "a tenth of the boxes", .draw = draw_a_tenth, .has_own_picture = true};
    run_case((Case){.name = "blocks-ten-times-the-boxes",
                    .load = load_swarm,
                    .describe = describe_swarm,
                    .enter_peers = enter_no_peers,
                    .baseline = &a_tenth,
                    .target = {1 / 13.0, 1 / 13.0},
                    .least_sprites = MANY_BOXES},
             3840, 2160);
}
