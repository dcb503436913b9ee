// A renderer in the host's window, with a picture that uses every kind of layer.

#ifndef WINDOW_GAME_H
#define WINDOW_GAME_H

#include "../c/check.h"
#include "display.h"
#include "host.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { GAME_WIDTH = 640, GAME_HEIGHT = 480, RAMP_TOP = 8, CURSOR_SIDE = 8 };
enum { LAYER_WORLD, LAYER_PANEL, LAYER_RAMP, LAYER_CURSOR, LAYERS };
enum { MOST_PIXELS = 1280 * 960 };

// How long a busy machine may take to show a frame or to pass on an event, in seconds.
static const double PATIENCE = 20;

static rst_renderer *renderer;
static rst_layer layers[LAYERS];
static int warnings;
// Where the picture was last found on the screen.
static rst_point found_at;

static bool is_wayland(void) { return getenv("WAYLAND_DISPLAY") != NULL; }

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void nap(void) { nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL); }

// A recovery would hide a fault, so it counts as one.
static void count_warning(void *user, rst_log_level level, const char *line) {
    (void)user;
    if (level == RST_LOG_WARNING) warnings += printf("%s: %s\n", check_context, line) > 0;
}

static rst_image create_image(int width, int height, rst_format format, const void *pixels,
                              size_t size) {
    rst_image_desc desc = {
        .struct_size = sizeof desc, .width = width, .height = height, .format = format};
    rst_image image = {0};
    CHECK_OK(rst_image_create(renderer, &desc, pixels, size, &image));
    return image;
}

// The panel is painted only here, so it is right later only if its contents are kept.
static void create_layers(void) {
    static uint8_t world[GAME_HEIGHT][GAME_WIDTH];
    rst_color colors[256], greys[256];
    rst_palette palette = {0};
    rst_canvas canvas = {0};
    for (int i = 0; i < 256; i++) {
        colors[i] = (rst_color){(uint8_t)i, (uint8_t)(i * 7), (uint8_t)(255 - i * 3), 255};
        greys[i] = (rst_color){(uint8_t)i, (uint8_t)i, (uint8_t)i, 255};
    }
    for (int y = 0; y < GAME_HEIGHT; y++)
        for (int x = 0; x < GAME_WIDTH; x++) world[y][x] = (uint8_t)(x * x / 37 + y * 5);
    CHECK_OK(rst_palette_create(renderer, colors, 256, &palette));
    rst_image indices =
        create_image(GAME_WIDTH, GAME_HEIGHT, RST_FORMAT_INDEX8, world, sizeof world);
    rst_image panel = create_image(60, 20, RST_FORMAT_RGBA8, NULL, 0);
    rst_image ramp = create_image(256, 1, RST_FORMAT_RGBA8, greys, sizeof greys);
    rst_canvas_desc desc = {.struct_size = sizeof desc, .target = panel};
    CHECK_OK(rst_canvas_create(renderer, &desc, &canvas));
    CHECK_OK(rst_canvas_clear(renderer, canvas, (rst_color){200, 30, 60, 150}, 0));

    layers[LAYER_WORLD] = (rst_layer){.image = indices, .palette = palette};
    layers[LAYER_PANEL] =
        (rst_layer){.image = panel, .fit = RST_FIT_SCALE, .scale = 3, .offset = {21, 50}};
    layers[LAYER_RAMP] = (rst_layer){.image = ramp, .fit = RST_FIT_SCALE, .offset = {0, RAMP_TOP}};
    layers[LAYER_CURSOR] = (rst_layer){.image = ramp,
                                       .source = {255, 0, 1, 1},
                                       .fit = RST_FIT_SCALE,
                                       .scale = CURSOR_SIDE,
                                       .offset = {40, 140}};
}

static bool attach(void) {
    rst_window_desc desc = host_desc();
    return CHECK(desc.system == (is_wayland() ? RST_WINDOW_WAYLAND : RST_WINDOW_XLIB)) &&
           CHECK_OK(rst_renderer_attach_window(renderer, &desc));
}

static bool open_game(const rst_adapter *adapter, int width, int height) {
    rst_renderer_desc desc = {.struct_size = sizeof desc,
                              .backend = adapter->backend,
                              .adapter = adapter->number,
                              .log = count_warning};
    display_park_pointer();
    if (checks_failed || !CHECK(host_open(width, height)) ||
        !CHECK_OK(rst_renderer_create(&desc, &renderer)))
        return false;
    create_layers();
    return attach();
}

static bool runs_on(const rst_adapter *adapter) {
    rst_backend_info info = {.struct_size = sizeof info};
    CHECK_OK(rst_renderer_get_backend(renderer, &info));
    return info.backend == adapter->backend && info.adapter == adapter->number;
}

static void close_game(void) {
    CHECK(warnings == 0);
    CHECK_OK(rst_renderer_destroy(renderer));
    host_close();
}

static rst_output game_output(void) {
    rst_output output = host_output();
    output.format = RST_FORMAT_BGRX8;
    output.background = (rst_color){30, 90, 160, 0};
    return output;
}

// Gives the frame's figures.
static rst_stats present(rst_output output) {
    rst_stats frame = {.struct_size = sizeof frame};
    CHECK_OK(rst_renderer_present(renderer, &output, layers, LAYERS, sizeof *layers));
    CHECK_OK(rst_renderer_get_frame_stats(renderer, &frame));
    return frame;
}

// The composition to memory, until the next.
static const uint32_t *compose(rst_output output) {
    static uint32_t pixels[MOST_PIXELS];
    CHECK_OK(rst_renderer_compose(renderer, &output, layers, LAYERS, sizeof *layers, pixels,
                                  sizeof pixels));
    return pixels;
}

// Presents until the window is this many pixels large and the screen has a picture; or with none,
// the composition to memory. All that follows a failure would only wait as long again.
static bool comes_to_have(const uint32_t *picture, int width, int height) {
    for (double start = now(), parked = start; !checks_failed && now() - start < PATIENCE; nap()) {
        host_pump();
        rst_output output = game_output();
        present(output);
        if (output.width == width && output.height == height &&
            display_find(picture ? picture : compose(output), width, height, &found_at))
            return true;
        if (now() - parked > 1) parked = now(), display_park_pointer();
    }
    return false;
}

static bool comes_to_show(int width, int height) { return comes_to_have(NULL, width, height); }

#endif
