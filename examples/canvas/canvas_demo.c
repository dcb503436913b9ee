// A wizard's hall, drawn as a game of 1993 would: 320x200 indices, shown at 4:3, with every effect
// done by a table or by the palette.

#include "../common/controls.h"
#include "assets.h"

#include <stdlib.h>
#include <string.h>

enum { FIGURE_SCALE = 2, WIZARD_FEET = 180, WALK_PERIOD = 1500, GHOST_PERIOD = 1100 };
enum { SHADOW_LEVEL = 11, DARKEST_LEVEL = 16 };

typedef struct canvas_demo {
    assets assets;
    rst_point output;
    // For picking among the figures.
    rst_list figures;
    uint8_t light_map[SCREEN_HEIGHT][SCREEN_WIDTH];
} canvas_demo;

typedef struct lamp {
    int x, y, reach;
} lamp;

static void draw_quad(const assets *assets, rst_quad quad, demo_error *error) {
    demo_check(error,
               rst_canvas_draw_quads(assets->renderer, assets->screen, &quad, 1, sizeof quad));
}

// Glass is a blend table: d = T[s][d].
static void draw_hall(const assets *assets, demo_error *error) {
    draw_quad(assets, (rst_quad){.image = assets->images[IMAGE_LANDSCAPE]}, error);
    for (int bay = 0; bay < TORCHES - 1; bay++)
        draw_quad(assets,
                  (rst_quad){.image = assets->images[IMAGE_GLASS],
                             .x = FIRST_TORCH + bay * BAY + BAY / 2 - WINDOW_RADIUS,
                             .y = WINDOW_SPRING - WINDOW_RADIUS,
                             .transparency = 64},
                  error);
    draw_quad(assets, (rst_quad){.image = assets->images[IMAGE_HALL]}, error);
}

// Each pixel of the light map picks a row of the light table. The hall is the mask, so that the
// view outside keeps its own light.
static void draw_light(canvas_demo *demo, lamp staff, uint32_t frame, demo_error *error) {
    const assets *assets = &demo->assets;
    lamp lamps[TORCHES + 1] = {[TORCHES] = staff};
    for (int i = 0; i < TORCHES; i++)
        lamps[i] = (lamp){FIRST_TORCH + i * BAY, TORCH_TOP - 6,
                          30 + demo_noise(i, (int)(frame / 6), 0, 3)};
    for (int y = 0; y < SCREEN_HEIGHT; y++) {
        for (int x = 0; x < SCREEN_WIDTH; x++) {
            int darkness = 16 * (DARKEST_LEVEL + 3);
            for (size_t i = 0; i < COUNT_OF(lamps); i++) {
                int dx = x - lamps[i].x, dy = y - lamps[i].y,
                    reach = lamps[i].reach * lamps[i].reach;
                darkness -= 16 * DARKEST_LEVEL * reach / (reach + dx * dx + dy * dy);
            }
            demo->light_map[y][x] = dither(x, y, darkness, DARKEST_LEVEL + 1);
        }
    }
    rst_image light_map = assets->images[IMAGE_LIGHT_MAP];
    demo_check(error, rst_image_update(assets->renderer, light_map, NULL, demo->light_map,
                                       sizeof demo->light_map));
    draw_quad(
        assets,
        (rst_quad){.image = light_map, .table = assets->light, .mask = assets->images[IMAGE_HALL]},
        error);
    for (int i = 0; i < TORCHES; i++)
        draw_quad(assets,
                  (rst_quad){.image = assets->images[IMAGE_FLAME],
                             .x = lamps[i].x - FLAME_WIDTH / 2,
                             .y = TORCH_TOP - FLAME_HEIGHT},
                  error);
}

// Goes to and fro across the screen, facing the way it goes.
static rst_quad pacing_figure(rst_image image, int height, int bottom, uint32_t time,
                              uint32_t period) {
    bool goes_left = (time % period + period / 4) % period >= period / 2;
    return (rst_quad){.image = image,
                      .source = {0, 0, FIGURE_WIDTH, height},
                      .x = (SCREEN_WIDTH - FIGURE_WIDTH * FIGURE_SCALE) / 2 +
                           demo_wave(time, period) / 9,
                      .y = bottom - height * FIGURE_SCALE,
                      .width = FIGURE_WIDTH * FIGURE_SCALE,
                      .height = height * FIGURE_SCALE,
                      .flags = goes_left ? RST_QUAD_FLIP_X : 0};
}

// A shadow is the figure's shape, squashed, darkening what is under it: d = light[level][d].
static void draw_shadow(const assets *assets, rst_quad figure, int top, demo_error *error) {
    figure.y = top;
    figure.height /= 3;
    figure.flags |= RST_QUAD_FLIP_Y | RST_QUAD_SILHOUETTE;
    figure.table = assets->light;
    figure.index = SHADOW_LEVEL;
    draw_quad(assets, figure, error);
}

static void draw_text(const assets *assets, rst_canvas canvas, rst_text_layout layout,
                      uint8_t index, const char *text, demo_error *error) {
    rst_paint paint = {.struct_size = sizeof paint, .flags = RST_QUAD_COLOR_FROM_INDEX};
    layout.struct_size = sizeof layout;
    // A drop shadow first, one pixel down and to the right.
    for (int drop = 1; drop >= 0; drop--) {
        rst_text_layout moved = layout;
        moved.x += drop;
        moved.y += drop;
        paint.index = drop ? INK : index;
        demo_check(error, rst_canvas_draw_text(assets->renderer, canvas, &paint, &moved, text,
                                               strlen(text)));
    }
}

static void draw_speech(const assets *assets, rst_quad speaker, uint32_t frame, demo_error *error) {
    static const char *const lines[] = {"The water is a palette cycle.",
                                        "The glass is a lookup table.", "So are light and shadow.",
                                        "The ghost, too, I hope."};
    rst_rect box = {speaker.x + speaker.width, speaker.y + 8, 136, 24};
    if (speaker.x > SCREEN_WIDTH / 2 - speaker.width / 2) box.x = speaker.x - box.width;
    rst_paint glass = {.struct_size = sizeof glass, .index = BLUE + 3, .transparency = 64};
    rst_paint border = {.struct_size = sizeof border, .index = GOLD + 10};
    demo_check(error, rst_canvas_fill_rect(assets->renderer, assets->screen, &glass, box));
    demo_check(error, rst_canvas_draw_outline(assets->renderer, assets->screen, &border, box, 1));
    rst_text_layout layout = {
        .align = RST_ALIGN_CENTER, .x = box.x + 4, .y = box.y + 4, .width = box.width - 8};
    draw_text(assets, assets->screen, layout, PEARL + 15, lines[frame / 240 % COUNT_OF(lines)],
              error);
}

// Draws a rim for the figure under the pointer, which is then drawn over it.
static void draw_rim(canvas_demo *demo, const rst_quad figures[2], const demo_controls *controls,
                     demo_error *error) {
    const assets *assets = &demo->assets;
    rst_hit hit = {.index = -1};
    if (!controls->has_pointer) return;
    demo_check(error, rst_list_clear(assets->renderer, demo->figures));
    demo_check(error,
               rst_list_append(assets->renderer, demo->figures, figures, 2, sizeof *figures));
    demo_check(error, rst_canvas_pick(assets->renderer, assets->screen, demo->figures,
                                      controls->pointer, &hit));
    for (int side = 0; side < 4 && hit.index >= 0; side++) {
        rst_quad rim = figures[hit.index];
        *(side % 2 ? &rim.x : &rim.y) += side < 2 ? -1 : 1;
        rim.flags |= RST_QUAD_SILHOUETTE;
        rim.index = GOLD + 15;
        draw_quad(assets, rim, error);
    }
}

static void draw_screen(canvas_demo *demo, uint32_t frame, const demo_controls *controls,
                        demo_error *error) {
    const assets *assets = &demo->assets;
    rst_quad wizard = pacing_figure(assets->images[IMAGE_WIZARD], WIZARD_HEIGHT, WIZARD_FEET,
                                    frame % WALK_PERIOD + WALK_PERIOD * 9 / 10, WALK_PERIOD);
    wizard.source.x = (int32_t)(frame / 12 % 2) * FIGURE_WIDTH;
    rst_quad ghost =
        pacing_figure(assets->images[IMAGE_GHOST], GHOST_HEIGHT, 124 + demo_wave(frame, 150) / 200,
                      frame % GHOST_PERIOD + GHOST_PERIOD * 2 / 5, GHOST_PERIOD);
    lamp staff = {wizard.x + (wizard.flags & RST_QUAD_FLIP_X ? 6 : wizard.width - 6), wizard.y + 24,
                  44};

    draw_hall(assets, error);
    draw_light(demo, staff, frame, error);
    draw_shadow(assets, wizard, WIZARD_FEET - 1, error);
    draw_shadow(assets, ghost, FLOOR_TOP + 3, error);
    draw_rim(demo, (rst_quad[]){ghost, wizard}, controls, error);
    ghost.transparency = 127;
    draw_quad(assets, ghost, error);
    draw_quad(assets, wizard, error);
    draw_speech(assets, wizard, frame, error);
    rst_text_layout title = {.align = RST_ALIGN_CENTER, .x = SCREEN_WIDTH / 2, .y = 3, .scale = 2};
    draw_text(assets, assets->screen, title, GOLD + 13, "The Hall of Tables", error);
}

// The interface is RGBA, and shows the palette as it is now.
static void draw_panel(const assets *assets, demo_error *error) {
    rst_renderer *renderer = assets->renderer;
    rst_quad swatches = {
        .image = assets->images[IMAGE_SWATCHES], .x = 8, .y = 15, .width = 256, .height = 8};
    demo_check(error, rst_canvas_clear(renderer, assets->panel, (rst_color){10, 8, 28, 176}, 0));
    demo_check(error,
               rst_canvas_draw_quads(renderer, assets->panel, &swatches, 1, sizeof swatches));
    draw_text(assets, assets->panel, (rst_text_layout){.x = 8, .y = 4}, PEARL + 13, "Palette",
              error);
    draw_text(assets, assets->panel, (rst_text_layout){.align = RST_ALIGN_RIGHT, .x = 264, .y = 4},
              GOLD + 12, "the last 32 cycle", error);
}

static bool draw(void *state, uint32_t frame, const demo_controls *controls, demo_picture *picture,
                 demo_error *error) {
    canvas_demo *demo = state;
    const assets *assets = &demo->assets;
    rst_layer screen = {.image = assets->images[IMAGE_SCREEN],
                        .palette = assets->palette,
                        .aspect_width = 4,
                        .aspect_height = 3,
                        .filter = RST_FILTER_SHARP};
    screen = controls_move_layer(controls, screen, demo->output);
    demo_controls on_screen =
        controls_on_layer(controls, assets->renderer, &screen, demo->output, error);
    colors_set(assets->renderer, assets->palette, frame, error);
    draw_screen(demo, frame, &on_screen, error);
    draw_panel(assets, error);

    int scale = 1 + demo->output.y / 900;
    rst_layer panel = {.image = assets->images[IMAGE_PANEL],
                       .fit = RST_FIT_SCALE,
                       .scale = scale,
                       .offset = {(demo->output.x - PANEL_WIDTH * scale) / 2,
                                  demo->output.y - (PANEL_HEIGHT + 4) * scale}};
    *picture = (demo_picture){.layer_count = 2, .layers = {screen, panel}};
    return demo_ok(error);
}

static void destroy(void *state) {
    canvas_demo *demo = state;
    if (!demo) return;
    rst_list_destroy(demo->assets.renderer, demo->figures);
    assets_destroy(&demo->assets);
    free(demo);
}

static void *create(const demo_desc *desc, demo_error *error) {
    if (desc->level) {
        demo_fail(error, "the canvas demo takes no level");
        return NULL;
    }
    canvas_demo *demo = demo_allocate(error, 1, sizeof *demo);
    if (!demo) return NULL;
    demo->output = (rst_point){desc->width, desc->height};
    demo_check(error, rst_list_create(desc->renderer, &demo->figures));
    assets_create(&demo->assets, desc->renderer, error);
    if (demo_ok(error)) return demo;
    destroy(demo);
    return NULL;
}

const demo demo_canvas = {create, draw, destroy};
