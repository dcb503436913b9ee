// One size of one growth case, in a process of its own with a cap on its memory and its time.
//
//     growth WHAT BACKEND TIMES
//
// prints the median milliseconds to load the work, draw it and destroy it, and the most KiB it
// took.
#define _POSIX_C_SOURCE 200809L

#include "harness/support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

enum { ROUNDS = 3, FRAMES = 4, SPRITE_SIDE = 32, MOST_SECONDS = 120 };
static const rlim_t MOST_BYTES = (rlim_t)2 << 30;

typedef struct Work {
    int images, sprites, map_side, width, height;
} Work;

static const Work USUAL = {1000, 8000, 128, 1280, 720};
static rst_renderer *renderer;

static rst_image create_sprite(int number) {
    rst_color pixels[SPRITE_SIDE * SPRITE_SIDE];
    for (int at = 0; at < LENGTH_OF(pixels); at++)
        pixels[at] = (rst_color){(uint8_t)number, (uint8_t)at, 90, at % 7 ? 255 : 0};
    rst_image_desc desc = {.struct_size = sizeof desc, .width = SPRITE_SIDE, .height = SPRITE_SIDE};
    rst_image image;
    check(rst_image_create(renderer, &desc, pixels, sizeof pixels, &image));
    return image;
}

static rst_scanline create_map(int side, rst_image floor) {
    rst_scanline_desc desc = {.struct_size = sizeof desc, .width = side, .height = side};
    rst_scanline_sprite sprite = {.quad.image = floor};
    rst_tile *tiles = allocate((size_t)side * side, sizeof *tiles);
    rst_scanline map;
    check(rst_scanline_create(renderer, &desc, &map));
    check(rst_scanline_set_sprites(renderer, map, 0, &sprite, 1, sizeof sprite));
    check(rst_scanline_set_tiles(renderer, map, (rst_rect){0}, tiles, (size_t)side * side,
                                 sizeof *tiles));
    return map;
}

// There is a sprite for each image at least, so that every image is drawn.
static void do_work(Work work) {
    rst_image *images = allocate(work.images, sizeof *images);
    for (int i = 0; i < work.images; i++) images[i] = create_sprite(i);
    int count = work.sprites > work.images ? work.sprites : work.images;
    rst_quad *quads = allocate(count, sizeof *quads);
    for (int i = 0; i < count; i++)
        quads[i] = (rst_quad){.image = images[i % work.images],
                              .x = (int)(i * 7919u % work.width),
                              .y = (int)(i * 10477u % (work.height - 1))};
    rst_scanline map = create_map(work.map_side, images[0]);

    rst_image_desc target = {
        .struct_size = sizeof target, .width = work.width, .height = work.height};
    rst_canvas_desc desc = {.struct_size = sizeof desc};
    rst_canvas canvas;
    rst_list list;
    check(rst_image_create(renderer, &target, NULL, 0, &desc.target));
    check(rst_canvas_create(renderer, &desc, &canvas));
    check(rst_list_create(renderer, &list));
    for (int number = 0; number < FRAMES; number++) {
        rst_scanline_frame frame = {
            .struct_size = sizeof frame,
            .view = {.x = number, .viewport = {0, 0, work.width, work.height}}};
        check(rst_scanline_fill_list(renderer, map, &frame, NULL, list));
        check(rst_canvas_set_view(renderer, canvas, &frame.view));
        check(rst_canvas_clear(renderer, canvas, (rst_color){0, 0, 0, 255}, 0));
        check(rst_canvas_draw_list(renderer, canvas, list));
        check(rst_canvas_draw_quads(renderer, canvas, quads, count, sizeof *quads));
        check(rst_renderer_finish(renderer));
    }
    check(rst_list_destroy(renderer, list));
    check(rst_canvas_destroy(renderer, canvas));
    check(rst_image_destroy(renderer, desc.target));
    check(rst_scanline_destroy(renderer, map));
    for (int i = 0; i < work.images; i++) check(rst_image_destroy(renderer, images[i]));
    release_memory();
}

static long peak_kib(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

static double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int argc, char **argv) {
    if (argc != 4) die("usage: growth images|sprites|map|target|all BACKEND TIMES");
    if (setrlimit(RLIMIT_DATA, &(struct rlimit){MOST_BYTES, MOST_BYTES}) != 0 ||
        setrlimit(RLIMIT_CPU, &(struct rlimit){MOST_SECONDS, MOST_SECONDS}) != 0)
        die("the caps cannot be set");
    Work work = USUAL;
    int times = atoi(argv[3]);
    bool all = strcmp(argv[1], "all") == 0;
    if (all || strcmp(argv[1], "images") == 0) work.images *= times;
    if (all || strcmp(argv[1], "sprites") == 0) work.sprites *= times;
    if (all || strcmp(argv[1], "map") == 0) work.map_side = (int)round(work.map_side * sqrt(times));
    if (all || strcmp(argv[1], "target") == 0) {
        work.width = (int)round(work.width * sqrt(times));
        work.height = (int)round(work.height * sqrt(times));
    }
    rst_renderer_desc desc = {
        .struct_size = sizeof desc, .backend = (rst_backend)atoi(argv[2]), .threads = 1};
    check(rst_renderer_create(&desc, &renderer));
    // What a driver takes to start and to compile shaders is no part of the work.
    do_work((Work){2, 64, 4, 64, 64});
    long before = peak_kib();
    double ms[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        double start = now_ms();
        do_work(work);
        ms[round] = now_ms() - start;
    }
    qsort(ms, ROUNDS, sizeof *ms, ascending);
    printf("%f %ld\n", ms[ROUNDS / 2], peak_kib() - before);
    return rst_renderer_destroy(renderer);
}
