// A player for race.py: each frame moves 10,000 round sprites of 16 kinds, and draws them.
#define _POSIX_C_SOURCE 200112L

#include <rastrum.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { WIDTH = 1920, HEIGHT = 1080, SPRITES = 10000, KINDS = 16, SIDE = 32 };

static void check(rst_status status) {
    if (status == RST_OK) return;
    fprintf(stderr, "%s\n", rst_last_error());
    exit(EXIT_FAILURE);
}

static double now_ms(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static rst_image create_sprite(rst_renderer *renderer, int kind) {
    rst_color pixels[SIDE][SIDE] = {0};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            if ((x - 16) * (x - 16) + (y - 16) * (y - 16) < 240)
                pixels[y][x] =
                    (rst_color){(uint8_t)(x * 7), (uint8_t)(y * 5), (uint8_t)(kind * 15), 255};
    rst_image_desc desc = {.struct_size = sizeof desc, .width = SIDE, .height = SIDE};
    rst_image image;
    check(rst_image_create(renderer, &desc, pixels, sizeof pixels, &image));
    return image;
}

int main(void) {
    static rst_quad quads[SPRITES];
    static uint32_t pixels[HEIGHT][WIDTH];
    rst_renderer_desc desc = {
        .struct_size = sizeof desc, .backend = RST_BACKEND_SOFTWARE, .threads = 1};
    rst_image_desc target_desc = {
        .struct_size = sizeof target_desc, .width = WIDTH, .height = HEIGHT};
    rst_canvas_desc canvas_desc = {.struct_size = sizeof canvas_desc};
    rst_renderer *renderer;
    rst_canvas canvas;
    check(rst_renderer_create(&desc, &renderer));
    check(rst_image_create(renderer, &target_desc, NULL, 0, &canvas_desc.target));
    check(rst_canvas_create(renderer, &canvas_desc, &canvas));
    for (int n = 0; n < SPRITES; n++)
        quads[n].image = n < KINDS ? create_sprite(renderer, n) : quads[n % KINDS].image;

    for (int frame; scanf("%d", &frame) == 1; fflush(stdout)) {
        double start = now_ms();
        for (int n = 0; n < SPRITES; n++) {
            quads[n].x = (n * 7919 + frame * 3) % (WIDTH - SIDE);
            quads[n].y = (n * 104729 + frame) % (HEIGHT - SIDE - 1);
        }
        check(rst_canvas_clear(renderer, canvas, (rst_color){0, 0, 0, 255}, 0));
        check(rst_canvas_draw_quads(renderer, canvas, quads, SPRITES, sizeof *quads));
        check(rst_renderer_finish(renderer));
        printf("%f\n", now_ms() - start);
    }
    check(rst_image_read(renderer, canvas_desc.target, NULL, pixels, sizeof pixels));
    check(rst_renderer_destroy(renderer));
    return fwrite(pixels, sizeof pixels, 1, stdout) != 1;
}
