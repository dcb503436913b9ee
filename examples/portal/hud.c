#include "hud.h"

#include <stdio.h>
#include <string.h>

// Sizes are in units of `scale_of` pixels.
enum { GLYPH = 8, MARGIN = 10, ROW = 17, MENU_WIDTH = 150, SLIDER_WIDTH = 62, TITLE_HEIGHT = 30 };

static const rst_color GREEN = {128, 255, 160, 255}, YELLOW = {255, 224, 96, 255},
                       GREY = {200, 210, 225, 255}, RIM = {110, 190, 230, 255},
                       SHADE = {6, 12, 30, 170};

// Those with a level are sliders.
static const struct {
    const char *label;
    float level;
} ROWS[] = {{"NEW GAME", 0}, {"SOUND", 0.8f}, {"MUSIC", 0.45f}, {"GAMMA", 0.6f}, {"QUIT", 0}};

static int scale_of(const screen *screen) {
    int across = screen->area.width / 480, down = screen->area.height / 360;
    int scale = across < down ? across : down;
    return scale > 1 ? scale : 1;
}

static void fill(screen *screen, rst_rect area, rst_color color, demo_error *error) {
    rst_paint paint = {.struct_size = sizeof paint, .color = color};
    demo_check(error, rst_canvas_fill_rect(screen->renderer, screen->canvas, &paint, area));
}

static void outline(screen *screen, rst_rect area, rst_color color, demo_error *error) {
    rst_paint paint = {.struct_size = sizeof paint, .color = color};
    demo_check(error, rst_canvas_draw_outline(screen->renderer, screen->canvas, &paint, area,
                                              scale_of(screen)));
}

// Gives where the filled part ends.
static int draw_bar(screen *screen, rst_rect area, float level, rst_color color,
                    demo_error *error) {
    rst_gradient part = {.struct_size = sizeof part,
                         .flags = RST_GRADIENT_HORIZONTAL,
                         .area = {area.x, area.y, (int)(level * (float)area.width), area.height},
                         .from_color = {color.r / 3, color.g / 3, color.b / 3, 255},
                         .to_color = color};
    fill(screen, area, SHADE, error);
    demo_check(error, rst_canvas_fill_gradient(screen->renderer, screen->canvas, &part));
    return area.x + part.area.width;
}

static void draw_row(screen *screen, rst_rect box, size_t row, bool chosen, uint32_t frame,
                     demo_error *error) {
    int scale = scale_of(screen);
    rst_color color = chosen ? YELLOW : GREY;
    fill(screen, box, chosen ? (rst_color){40, 80, 130, 210} : SHADE, error);
    outline(screen, box, chosen ? YELLOW : RIM, error);
    screen_write(screen, (rst_point){box.x + 6 * scale, box.y + 4 * scale}, scale, color,
                 ROWS[row].label, error);
    if (ROWS[row].level == 0) return;
    rst_rect track = {box.x + box.width - (SLIDER_WIDTH + 8) * scale, box.y + 6 * scale,
                      SLIDER_WIDTH * scale, 3 * scale};
    float level = ROWS[row].level + (chosen ? (float)demo_wave(frame, 40) / 7000 : 0);
    int knob = draw_bar(screen, track, level, RIM, error);
    fill(screen, (rst_rect){knob - 2 * scale, box.y + 3 * scale, 4 * scale, 9 * scale}, color,
         error);
}

void hud_draw_menu(screen *screen, uint32_t frame, const demo_controls *controls,
                   demo_error *error) {
    int scale = scale_of(screen), rows = COUNT_OF(ROWS);
    float gone = smooth_step(MENU_FRAMES - 24, MENU_FRAMES, (float)frame);
    rst_rect box = {(MARGIN - (int)(gone * (MENU_WIDTH + MARGIN))) * scale,
                    screen->area.height - (MARGIN + rows * ROW + TITLE_HEIGHT) * scale,
                    MENU_WIDTH * scale, (TITLE_HEIGHT - 2) * scale};
    fill(screen, box, SHADE, error);
    outline(screen, box, RIM, error);
    screen_write(screen, (rst_point){box.x + 11 * scale, box.y + 7 * scale}, 2 * scale, YELLOW,
                 "ORB KEEP", error);

    box.y += TITLE_HEIGHT * scale;
    box.height = (ROW - 2) * scale;
    // The script goes down the sliders, and comes back to start the game.
    int chosen = (int)frame / 40 % (rows - 1);
    rst_point at = controls->pointer;
    if (controls->has_pointer && at.x >= box.x && at.x < box.x + box.width && at.y >= box.y)
        chosen = (at.y - box.y) / (ROW * scale);
    for (int row = 0; row < rows; row++, box.y += ROW * scale)
        draw_row(screen, box, (size_t)row, row == chosen, frame, error);
}

static void draw_crosshair(screen *screen, demo_error *error) {
    int scale = scale_of(screen), x = screen->area.width / 2, y = screen->area.height / 2;
    rst_line lines[4];
    for (int i = 0; i < 4; i++) {
        int across = (i % 2 * 2 - 1) * scale, down = (i / 2 * 2 - 1) * scale;
        lines[i] = (rst_line){x + 4 * across, y + 4 * down, x + 9 * across, y + 9 * down, scale, 0};
    }
    rst_paint paint = {.struct_size = sizeof paint, .color = GREEN, .transparency = 50};
    demo_check(error, rst_canvas_draw_lines(screen->renderer, screen->canvas, &paint, lines,
                                            COUNT_OF(lines), sizeof *lines));
}

static void draw_gauge(screen *screen, int line, const char *label, float level, rst_color color,
                       demo_error *error) {
    int scale = scale_of(screen), y = screen->area.height - (MARGIN + 12 * line + GLYPH) * scale;
    screen_write(screen, (rst_point){MARGIN * scale, y}, scale, color, label, error);
    rst_rect bar = {(MARGIN + 7 * GLYPH) * scale, y, 80 * scale, GLYPH * scale};
    draw_bar(screen, bar, level, color, error);
    outline(screen, bar, color, error);
}

static void write_at_right(screen *screen, int line, const char *text, rst_color color,
                           demo_error *error) {
    int scale = scale_of(screen);
    rst_point at = {screen->area.width - (MARGIN + (int)strlen(text) * GLYPH) * scale,
                    screen->area.height - (MARGIN + 12 * line + GLYPH) * scale};
    screen_write(screen, at, scale, color, text, error);
}

void hud_draw_gauges(screen *screen, uint32_t frame, const char *group_name, size_t visits,
                     demo_error *error) {
    draw_crosshair(screen, error);
    draw_gauge(screen, 1, "SHIELD", 0.7f + (float)demo_wave(frame, 900) / 4096, RIM, error);
    draw_gauge(screen, 0, "HULL", 0.9f, GREEN, error);
    char count[40];
    snprintf(count, sizeof count, "VISITS: %lu", (unsigned long)visits);
    write_at_right(screen, 1, group_name, YELLOW, error);
    write_at_right(screen, 0, count, GREY, error);
}

void hud_frame_inset(screen *screen, rst_rect inset, const char *name, demo_error *error) {
    int scale = scale_of(screen);
    outline(screen, inset, RIM, error);
    screen_write(screen, (rst_point){inset.x + 4 * scale, inset.y + 4 * scale}, scale, GREY, name,
                 error);
}

void hud_draw_flare(screen *screen, const props *props, rst_point sun, demo_error *error) {
    // Each lies a share of the way from the sun to its mirror image, and its size is a share of the
    // screen's height.
    static const struct {
        glow glow;
        float along, size;
        rst_color color;
    } ghosts[] = {
        {GLOW_STAR, 0, 0.42f, {130, 100, 60, 255}},  {GLOW_RING, 0, 0.2f, {30, 16, 6, 255}},
        {GLOW_DISC, 0.3f, 0.04f, {46, 36, 10, 255}}, {GLOW_DISC, 0.62f, 0.08f, {12, 36, 20, 255}},
        {GLOW_BALL, 0.8f, 0.07f, {70, 40, 90, 255}}, {GLOW_DISC, 1, 0.13f, {14, 18, 44, 255}},
        {GLOW_RING, 1.3f, 0.26f, {34, 18, 22, 255}}};
    rst_quad quads[COUNT_OF(ghosts)];
    for (size_t i = 0; i < COUNT_OF(ghosts); i++) {
        int size = 1 + (int)(ghosts[i].size * (float)screen->area.height);
        quads[i] = (rst_quad){
            .image = props->glow_image,
            .source = props->glows[ghosts[i].glow].source,
            .x =
                sun.x + (int)(ghosts[i].along * (float)(screen->area.width - 2 * sun.x)) - size / 2,
            .y = sun.y + (int)(ghosts[i].along * (float)(screen->area.height - 2 * sun.y)) -
                 size / 2,
            .width = size,
            .height = size,
            .flags = RST_QUAD_TINT,
            .color = ghosts[i].color,
            .blend = RST_BLEND_ADD,
            .filter = RST_FILTER_LINEAR};
    }
    demo_check(error, rst_canvas_draw_quads(screen->renderer, screen->canvas, quads,
                                            COUNT_OF(quads), sizeof *quads));
}
