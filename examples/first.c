// A first program: makes a sprite, draws it three times, reads the pixels back and writes a PPM.
//
//     first [FILE.ppm]

#include <rastrum.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 160, HEIGHT = 80 };

static void check(rst_status status) {
    if (status == RST_OK) return;
    fprintf(stderr, "%s\n", rst_last_error());
    exit(EXIT_FAILURE);
}

int main(int argc, char **argv) {
    static const rst_color colors[] = {{0, 0, 0, 255}, {220, 50, 60, 255}, {255, 220, 220, 255}};
    static const uint8_t heart[6][7] = {
        {0, 1, 1, 0, 1, 1, 0}, {1, 2, 1, 1, 1, 1, 1}, {1, 1, 1, 1, 1, 1, 1},
        {0, 1, 1, 1, 1, 1, 0}, {0, 0, 1, 1, 1, 0, 0}, {0, 0, 0, 1, 0, 0, 0},
    };
    rst_renderer *renderer;
    check(rst_renderer_create(NULL, &renderer));

    // Fields that are left out are zero, which is always the default: here, index 0 is the key.
    rst_image_desc sprite_desc = {.struct_size = sizeof sprite_desc,
                                  .flags = RST_IMAGE_KEY,
                                  .width = 7,
                                  .height = 6,
                                  .format = RST_FORMAT_INDEX8};
    rst_image sprite;
    check(rst_image_create(renderer, &sprite_desc, heart, sizeof heart, &sprite));

    rst_image_desc target_desc = {
        .struct_size = sizeof target_desc, .width = WIDTH, .height = HEIGHT};
    rst_canvas_desc canvas_desc = {.struct_size = sizeof canvas_desc};
    rst_canvas canvas;
    check(rst_image_create(renderer, &target_desc, NULL, 0, &canvas_desc.target));
    check(rst_palette_create(renderer, colors, 3, &canvas_desc.palette));
    check(rst_canvas_create(renderer, &canvas_desc, &canvas));

    rst_quad quads[] = {
        {.image = sprite, .x = 16, .y = 37},
        {.image = sprite, .x = 40, .y = 16, .width = 56, .height = 48},
        {.image = sprite, .x = 84, .y = 16, .width = 56, .height = 48, .transparency = 127},
    };
    check(rst_canvas_clear(renderer, canvas, (rst_color){30, 40, 80, 255}, 0));
    check(rst_canvas_draw_quads(renderer, canvas, quads, 3, sizeof quads[0]));

    static uint8_t pixels[HEIGHT][WIDTH][3];
    rst_transfer transfer = {.struct_size = sizeof transfer, .format = RST_FORMAT_RGB24};
    check(rst_image_read(renderer, canvas_desc.target, &transfer, pixels, sizeof pixels));
    check(rst_renderer_destroy(renderer));

    const char *path = argc > 1 ? argv[1] : "first.ppm";
    FILE *file = fopen(path, "wb");
    if (!file || fprintf(file, "P6\n%d %d\n255\n", WIDTH, HEIGHT) < 0 ||
        fwrite(pixels, sizeof pixels, 1, file) != 1 || fclose(file) != 0) {
        perror(path);
        return EXIT_FAILURE;
    }
    printf("Wrote %s\n", path);
    return EXIT_SUCCESS;
}
