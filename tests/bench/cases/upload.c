// A port's first step: it draws its own frame, and has it stretched over the output.
#include "cases.h"
#include "peers/peers.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const Footage KINDS[] = {
    {.width = 320, .height = 200, .indexed = true},
    {.width = 320, .height = 200, .indexed = true, .linear = true},
    {.width = 640, .height = 480, .indexed = true},
    {.width = 640, .height = 480, .indexed = true, .linear = true},
    {.width = 640, .height = 480},
    {.width = 640, .height = 480, .linear = true},
};

typedef struct Port {
    Footage footage;
    size_t frame_size, output_size;
    rst_image image;
    // The caller's buffer.
    uint32_t *output;
} Port;

// A scrolling plasma, whose index changes by at most three from one texel to the next.
static void *create_frame(const Footage *footage, int frame) {
    int count = footage->width * footage->height;
    rst_point scroll = scroll_at(frame);
    double *across = allocate(footage->width, sizeof *across);
    for (int x = 0; x < footage->width; x++) across[x] = 63 * sin((x + scroll.x) / 25.0);
    uint8_t *indices = allocate(count, 1);
    for (int y = 0; y < footage->height; y++) {
        double down = 128 + 63 * sin((y + scroll.y) / 22.0);
        for (int x = 0; x < footage->width; x++)
            indices[y * footage->width + x] = (uint8_t)(across[x] + down);
    }
    if (footage->indexed) return indices;
    uint32_t *pixels = allocate(count, sizeof *pixels);
    apply_palette(indices, footage->palette, count, pixels);
    return pixels;
}

static void read_output(Player *self, uint32_t *pixels) {
    const Port *port = ((Stage *)self)->state;
    memcpy(pixels, port->output, port->output_size);
}

static void load(Stage *stage) {
    Port *port = stage->state = allocate(1, sizeof *port);
    Footage *footage = &port->footage;
    *footage = KINDS[stage->test->variant];
    rst_color colors[256];
    for (int i = 0; i < 256; i++) colors[i] = (rst_color){i, 255 - i, 64 + i / 2, 255};
    check(rst_palette_update(stage->renderer, stage->palette, 0, colors, 256));
    read_palette(stage, footage->palette);
    for (int i = 0; i < FRAME_COUNT; i++) footage->frames[i] = create_frame(footage, i);
    port->frame_size = (size_t)footage->width * footage->height * (footage->indexed ? 1 : 4);

    rst_image_desc desc = {.struct_size = sizeof desc,
                           .width = footage->width,
                           .height = footage->height,
                           .format = footage->indexed ? RST_FORMAT_INDEX8 : RST_FORMAT_BGRX8};
    check(rst_image_create(stage->renderer, &desc, NULL, 0, &port->image));
    if (stage->device == GPU) return;
    port->output_size = sizeof *port->output * stage->test->width * stage->test->height;
    port->output = allocate(port->output_size, 1);
    stage->player.read = read_output;
}

static void draw(Stage *stage, int frame) {
    const Port *port = stage->state;
    int width = stage->test->width, height = stage->test->height;
    rst_filter filter = port->footage.linear ? RST_FILTER_LINEAR : RST_FILTER_NEAREST;
    check(rst_image_update(stage->renderer, port->image, NULL, port->footage.frames[frame],
                           port->frame_size));
    if (stage->device == GPU) {
        // Composing would read back, so the picture stays in a target, as the peers' does.
        rst_quad quad = {.image = port->image, .width = width, .height = height, .filter = filter};
        quad.blend = RST_BLEND_REPLACE;
        check(rst_canvas_draw_quads(stage->renderer, stage->canvas, &quad, 1, sizeof quad));
        return;
    }
    rst_layer layer = {
        .image = port->image, .palette = stage->palette, .fit = RST_FIT_STRETCH, .filter = filter};
    rst_output output = {
        .struct_size = sizeof output, .format = RST_FORMAT_BGRX8, .width = width, .height = height};
    check(rst_renderer_compose(stage->renderer, &output, &layer, 1, sizeof layer, port->output,
                               port->output_size));
}

static void enter_peers(Race *race, Stage *model, Device device) {
    enter_upload_peers(race, &((Port *)model->state)->footage, device);
}

void run_upload_cases(void) {
    for (int i = 0; i < LENGTH_OF(KINDS); i++) {
        const Footage *kind = &KINDS[i];
        Case test = {.variant = i,
                     .load = load,
                     .draw = draw,
                     .enter_peers = enter_peers,
                     .tolerance = &FRAME_SAMPLING,
                     .target = {USUAL_TARGET, USUAL_TARGET}};
        snprintf(test.name, sizeof test.name, "canvas-upload-%s-%dx%d-%s-to",
                 kind->indexed ? "indexed" : "32bit", kind->width, kind->height,
                 kind->linear ? "linear" : "nearest");
        // At its own size, a frame has nothing to filter.
        if (!kind->linear || kind->width != SMALL_WIDTH) run_case(test, SMALL_WIDTH, SMALL_HEIGHT);
        run_case(test, LARGE_WIDTH, LARGE_HEIGHT);
    }
}
