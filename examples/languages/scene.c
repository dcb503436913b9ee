// Draws a small isometric scene on each backend in turn, and writes it to scene.ppm.

#include <rastrum.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 320, HEIGHT = 176, SIDE = 4 };

static rst_renderer *renderer;
static rst_scanline world;
static rst_canvas canvas;
static rst_image target;
static rst_list list;

static void check(rst_status status) {
    if (status == RST_OK) return;
    fprintf(stderr, "%s\n", rst_last_error());
    exit(EXIT_FAILURE);
}

static void create_world(void) {
    static uint8_t shape[32][64];
    for (int y = 0; y < 32; y++)
        for (int x = 0; x < 64; x++)
            shape[y][x] = abs(2 * x - 63) + 2 * abs(2 * y - 31) < 64 ? 255 : 0;
    rst_image_desc desc = {
        .struct_size = sizeof desc, .width = 64, .height = 32, .format = RST_FORMAT_ALPHA8};
    rst_image diamond;
    check(rst_image_create(renderer, &desc, shape, sizeof shape, &diamond));

    rst_scanline_desc map = {.struct_size = sizeof map, .width = SIDE, .height = SIDE};
    rst_scanline_sprite floors[] = {{.quad = {.image = diamond, .color = {70, 140, 90, 255}}},
                                    {.quad = {.image = diamond, .color = {200, 190, 140, 255}}}};
    rst_tile tiles[SIDE * SIDE] = {0};
    for (int n = 0; n < SIDE * SIDE; n++) tiles[n].floor.sprite = (uint16_t)((n + n / SIDE) % 2);
    check(rst_scanline_create(renderer, &map, &world));
    check(rst_scanline_set_sprites(renderer, world, 0, floors, 2, sizeof *floors));
    check(
        rst_scanline_set_tiles(renderer, world, (rst_rect){0}, tiles, SIDE * SIDE, sizeof *tiles));
}

static void draw(uint8_t pixels[HEIGHT][WIDTH][3]) {
    rst_scanline_frame frame = {.struct_size = sizeof frame,
                                .view = {.x = -160, .y = -24, .viewport = {0, 0, WIDTH, HEIGHT}}};
    rst_element body = {
        .quad = {.x = -6, .y = -12, .width = 12, .height = 32, .color = {220, 50, 60, 255}}};
    rst_entity pawn = {.tile = {1, 2}, .element_count = 1};
    rst_scanline_cast cast = {.struct_size = sizeof cast,
                              .entities = &pawn,
                              .entity_count = 1,
                              .entity_size = sizeof pawn,
                              .elements = &body,
                              .element_count = 1,
                              .element_size = sizeof body};
    rst_transfer rgb = {.struct_size = sizeof rgb, .format = RST_FORMAT_RGB24};
    check(rst_scanline_fill_list(renderer, world, &frame, &cast, list));
    check(rst_canvas_set_view(renderer, canvas, &frame.view));
    check(rst_canvas_clear(renderer, canvas, (rst_color){30, 40, 80, 255}, 0));
    check(rst_canvas_draw_list(renderer, canvas, list));
    check(rst_image_read(renderer, target, &rgb, pixels, HEIGHT * WIDTH * 3));
}

int main(void) {
    rst_renderer_desc desc = {.struct_size = sizeof desc, .backend = RST_BACKEND_SOFTWARE};
    rst_image_desc target_desc = {
        .struct_size = sizeof target_desc, .width = WIDTH, .height = HEIGHT};
    check(rst_renderer_create(&desc, &renderer));
    check(rst_image_create(renderer, &target_desc, NULL, 0, &target));
    rst_canvas_desc canvas_desc = {.struct_size = sizeof canvas_desc, .target = target};
    check(rst_canvas_create(renderer, &canvas_desc, &canvas));
    check(rst_list_create(renderer, &list));
    create_world();

    static uint8_t picture[HEIGHT][WIDTH][3], again[HEIGHT][WIDTH][3];
    draw(picture);
    for (rst_backend backend = RST_BACKEND_VULKAN; backend <= RST_BACKEND_WGPU; backend++) {
        if (rst_renderer_set_backend(renderer, backend) != RST_OK) {
            puts(rst_last_error());
            continue;
        }
        draw(again);
        printf("Backend %u draws %s picture\n", (unsigned)backend,
               memcmp(picture, again, sizeof again) == 0 ? "the same" : "another");
    }
    check(rst_renderer_destroy(renderer));

    FILE *file = fopen("scene.ppm", "wb");
    if (file && fprintf(file, "P6\n%d %d\n255\n", WIDTH, HEIGHT) > 0 &&
        fwrite(picture, sizeof picture, 1, file) == 1 && fclose(file) == 0)
        return EXIT_SUCCESS;
    perror("scene.ppm");
    return EXIT_FAILURE;
}
