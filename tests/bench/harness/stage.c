// Rastrum as a player.
#include "race.h"

rst_point scroll_at(int frame) { return (rst_point){3 + 7 * frame, 2 + 3 * frame}; }

rst_image create_target(rst_renderer *renderer, int width, int height, bool indexed) {
    rst_image_desc desc = {.struct_size = sizeof desc, .width = width, .height = height};
    desc.format = indexed ? RST_FORMAT_INDEX8 : RST_FORMAT_BGRA8_PREMULTIPLIED;
    rst_image image;
    check(rst_image_create(renderer, &desc, NULL, 0, &image));
    return image;
}

// Sixteen ramps of sixteen shades, as in many old games.
static rst_palette create_palette(rst_renderer *renderer) {
    rst_color colors[256];
    for (int i = 0; i < 256; i++) {
        int ramp = i / 16, light = 4 + i % 16;
        colors[i] = (rst_color){(uint8_t)(light * (4 + ramp % 4 * 3)),
                                (uint8_t)(light * (4 + ramp / 4 * 3)), (uint8_t)(light * 8), 255};
    }
    rst_palette palette;
    check(rst_palette_create(renderer, colors, 256, &palette));
    return palette;
}

void read_palette(const Stage *stage, uint32_t *colors) {
    rst_color entries[256];
    check(rst_palette_read(stage->renderer, stage->palette, 0, entries, 256));
    for (int i = 0; i < 256; i++) colors[i] = pack_color(entries[i]);
}

void stage_clear(Stage *stage) {
    check(rst_canvas_set_view(stage->renderer, stage->canvas, &stage->view));
    // As the manual advises: a zoomed-in list is faster after a clear.
    if (!stage->covered || stage->view.zoom > 1)
        check(rst_canvas_clear(stage->renderer, stage->canvas, stage->background, 0));
}

void stage_use_palette(Stage *stage, rst_palette palette) {
    stage->palette = palette;
    check(rst_canvas_set_palette(stage->renderer, stage->canvas, palette));
}

void stage_draw_described(Stage *stage) {
    stage_clear(stage);
    check(rst_canvas_draw_list(stage->renderer, stage->canvas, stage->list));
}

void stage_draw_list(Stage *stage, int frame) {
    stage->test->describe(stage, frame);
    if (stage->test->span == LIST_TO_SUBMIT) stage->started_ms = thread_ms();
    stage_draw_described(stage);
}

static void draw(Player *self, int frame) {
    Stage *stage = (Stage *)self;
    bool ends_at_submit = stage->test->span != WHOLE_FRAME;
    if (ends_at_submit) stage->started_ms = thread_ms();
    stage->draw(stage, frame);
    if (ends_at_submit) {
        check(rst_renderer_flush(stage->renderer));
        race_report_ms(thread_ms() - stage->started_ms);
    }
    check(rst_renderer_finish(stage->renderer));
}

static void read_target(Player *self, uint32_t *pixels) {
    Stage *stage = (Stage *)self;
    rst_transfer transfer = {.struct_size = sizeof transfer,
                             .format = RST_FORMAT_BGRA8_PREMULTIPLIED,
                             .palette = stage->palette};
    size_t size = sizeof *pixels * stage->test->width * stage->test->height;
    check(rst_image_read(stage->renderer, stage->target, &transfer, pixels, size));
}

static void destroy(Player *self) {
    Stage *stage = (Stage *)self;
    if (stage->test->unload) stage->test->unload(stage);
    check(rst_renderer_destroy(stage->renderer));
}

Stage *stage_open(const Case *test, rst_backend backend, int threads, rst_simd_limit simd) {
    rst_renderer_desc desc = {
        .struct_size = sizeof desc, .backend = backend, .threads = threads, .simd_limit = simd};
    rst_renderer *renderer;
    if (rst_renderer_create(&desc, &renderer) != RST_OK) return NULL;

    Stage *stage = allocate(1, sizeof *stage);
    *stage = (Stage){.player = {"Rastrum", "", draw, read_target, destroy},
                     .test = test,
                     .device = backend == RST_BACKEND_SOFTWARE ? CPU : GPU,
                     .draw = test->draw ? test->draw : stage_draw_list,
                     .renderer = renderer,
                     .target = create_target(renderer, test->width, test->height, test->indexed),
                     .palette = create_palette(renderer),
                     .view = {.zoom = 1, .viewport = {0, 0, test->width, test->height}}};
    rst_canvas_desc canvas = {
        .struct_size = sizeof canvas, .target = stage->target, .palette = stage->palette};
    check(rst_canvas_create(renderer, &canvas, &stage->canvas));
    check(rst_palette_read(renderer, stage->palette, 0, &stage->background, 1));
    check(rst_list_create(renderer, &stage->list));
    test->load(stage);
    return stage;
}
