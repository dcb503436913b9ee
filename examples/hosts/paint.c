#include "paint.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 320, HEIGHT = 200 };

// Failed calls come here too.
static void RST_CALL print_line(void *user, rst_log_level level, const char *line) {
    (void)user;
    fprintf(level == RST_LOG_INFO ? stdout : stderr, "%s\n", line);
}

void paint_check(rst_status status) {
    if (status == RST_OK) return;
    fprintf(stderr, "giving up after %s\n", rst_last_error());
    exit(EXIT_FAILURE);
}

static rst_layer layer_of(const paint_game *game, rst_image image) {
    return (rst_layer){
        .image = image, .palette = game->palette, .aspect_width = 4, .aspect_height = 3};
}

static void draw_dab(paint_game *game, rst_point at) {
    rst_paint paint = {.struct_size = sizeof paint, .color = {255, 230, 120, 255}};
    rst_rect square = {at.x - 1, at.y - 1, 3, 3};
    paint_check(rst_canvas_fill_rect(game->renderer, game->canvas, &paint, square));
}

static void draw_sheet(paint_game *game) {
    const char *keys = "Drag: paint  B: backend  V: vsync";
    rst_paint white = {.struct_size = sizeof white, .color = {255, 255, 255, 255}};
    rst_text_layout corner = {.struct_size = sizeof corner, .x = 4, .y = 4};
    paint_check(rst_canvas_clear(game->renderer, game->canvas, (rst_color){0}, 0));
    paint_check(
        rst_canvas_draw_text(game->renderer, game->canvas, &white, &corner, keys, strlen(keys)));
    for (int i = 0; i < game->dab_count; i++) draw_dab(game, game->dabs[i]);
}

void paint_open(paint_game *game) {
    static uint8_t rings[HEIGHT][WIDTH];
    rst_color colors[256];
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) rings[y][x] = (uint8_t)((x * x + 2 * y * y) / 160);
    for (int i = 0; i < 256; i++)
        colors[i] = (rst_color){20, (uint8_t)(abs(i - 128) / 2), (uint8_t)(abs(i - 128) + 50), 255};

    rst_renderer_desc desc = {.struct_size = sizeof desc, .log = print_line};
    rst_image_desc image = {.struct_size = sizeof image, .width = WIDTH, .height = HEIGHT};
    *game = (paint_game){.has_vsync = true};
    paint_check(rst_renderer_create(&desc, &game->renderer));
    paint_check(rst_image_create(game->renderer, &image, NULL, 0, &game->sheet));
    image.format = RST_FORMAT_INDEX8;
    paint_check(rst_image_create(game->renderer, &image, rings, sizeof rings, &game->backdrop));
    paint_check(rst_palette_create(game->renderer, colors, 256, &game->palette));
    rst_canvas_desc canvas = {.struct_size = sizeof canvas, .target = game->sheet};
    paint_check(rst_canvas_create(game->renderer, &canvas, &game->canvas));
    draw_sheet(game);
}

// A backend that cannot be had is logged, and the old one keeps drawing.
static void swap_backend(paint_game *game) {
    rst_backend_info now = {.struct_size = sizeof now};
    paint_check(rst_renderer_get_backend(game->renderer, &now));
    rst_backend next = now.backend % RST_BACKEND_WGPU + 1;
    while (next != now.backend && rst_renderer_set_backend(game->renderer, next) != RST_OK)
        next = next % RST_BACKEND_WGPU + 1;
}

void paint_press(paint_game *game, int key) {
    if (key == 'b') swap_backend(game);
    if (key == 'v')
        paint_check(rst_renderer_set_vsync(game->renderer, game->has_vsync = !game->has_vsync));
}

void paint_dab(paint_game *game, const rst_output *output, rst_point pixel) {
    rst_layer layer = layer_of(game, game->sheet);
    if (game->dab_count == PAINT_MOST_DABS || output->width == 0 || output->height == 0) return;
    rst_point *dab = &game->dabs[game->dab_count++];
    paint_check(
        rst_layer_get_texel(game->renderer, output, &layer, sizeof layer, pixel, dab, NULL));
    draw_dab(game, *dab);
}

void paint_present(paint_game *game, const rst_output *output) {
    // The sheet is the only target, so it is all that a lost GPU can take with it.
    rst_image lost;
    size_t lost_count;
    paint_check(rst_renderer_take_lost_images(game->renderer, &lost, 1, &lost_count));
    if (lost_count > 0) draw_sheet(game);

    rst_layer layers[] = {layer_of(game, game->backdrop), layer_of(game, game->sheet)};
    paint_check(rst_palette_rotate(game->renderer, game->palette, 0, 256, 1));
    paint_check(rst_renderer_present(game->renderer, output, layers, 2, sizeof *layers));
}
