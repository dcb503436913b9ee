#include "screen.h"

#include <string.h>

enum { GLYPH = 8, MARGIN = 4, PADDING = 5 };

void screen_create(screen *screen, rst_renderer *renderer, rst_point size, rst_palette palette,
                   demo_error *error) {
    screen->renderer = renderer;
    screen->area = (rst_rect){0, 0, size.x, size.y};
    rst_image_desc image = {.struct_size = sizeof image, .width = size.x, .height = size.y};
    demo_check(error, rst_image_create(renderer, &image, NULL, 0, &screen->target));
    rst_canvas_desc canvas = {
        .struct_size = sizeof canvas, .target = screen->target, .palette = palette};
    demo_check(error, rst_canvas_create(renderer, &canvas, &screen->canvas));
    demo_check(error, rst_list_create(renderer, &screen->list));
}

void screen_destroy(screen *screen) {
    rst_list_destroy(screen->renderer, screen->list);
    rst_canvas_destroy(screen->renderer, screen->canvas);
    rst_image_destroy(screen->renderer, screen->target);
}

void screen_draw_list(screen *screen, const rst_view *view, const demo_controls *controls,
                      rst_color background, demo_error *error) {
    demo_check(error, rst_canvas_set_view(screen->renderer, screen->canvas, view));
    controls_highlight(controls, screen->renderer, screen->canvas, view, screen->list, error);
    demo_check(error, rst_canvas_clear(screen->renderer, screen->canvas, background, 0));
    demo_check(error, rst_canvas_draw_list(screen->renderer, screen->canvas, screen->list));
    demo_check(error, rst_canvas_set_view(screen->renderer, screen->canvas, &(rst_view){0}));
}

void screen_write(screen *screen, rst_point at, int scale, rst_color color, const char *text,
                  demo_error *error) {
    for (int drop = scale; drop >= 0; drop -= scale) {
        rst_paint paint = {.struct_size = sizeof paint,
                           .color = drop ? (rst_color){8, 6, 24, 200} : color};
        rst_text_layout layout = {
            .struct_size = sizeof layout, .x = at.x + drop, .y = at.y + drop, .scale = scale};
        demo_check(error, rst_canvas_draw_text(screen->renderer, screen->canvas, &paint, &layout,
                                               text, strlen(text)));
    }
}

void screen_caption(screen *screen, int scale, const char *title, const char *line,
                    demo_error *error) {
    int letters = (int)(strlen(title) > strlen(line) ? strlen(title) : strlen(line));
    rst_gradient panel = {.struct_size = sizeof panel,
                          .area = {MARGIN * scale, MARGIN * scale,
                                   (letters * GLYPH + 2 * PADDING) * scale,
                                   (2 * GLYPH + 3 + 2 * PADDING) * scale},
                          .from_color = {40, 52, 110, 225},
                          .to_color = {14, 16, 44, 190}};
    rst_paint rim = {.struct_size = sizeof rim, .color = {236, 226, 190, 255}};
    demo_check(error, rst_canvas_fill_gradient(screen->renderer, screen->canvas, &panel));
    demo_check(error,
               rst_canvas_draw_outline(screen->renderer, screen->canvas, &rim, panel.area, scale));
    rst_point at = {(MARGIN + PADDING) * scale, (MARGIN + PADDING) * scale};
    screen_write(screen, at, scale, (rst_color){255, 220, 110, 255}, title, error);
    at.y += (GLYPH + 3) * scale;
    screen_write(screen, at, scale, (rst_color){240, 240, 245, 255}, line, error);
}
