// Creatures dig through a level, again and again. All is drawn at the design's own size, and the
// composition enlarges it by a whole number.

#include "../common/screen.h"
#include "overlay.h"

#include <stdio.h>
#include <stdlib.h>

// Frame 0 is well into a game, and there are two frames to a tick.
enum { FIRST_TICK = 1040, GAME_TICKS = 2250, SCROLL_FROM_TICK = 900 };

typedef struct playfield_demo {
    screen screen;
    rst_point output;
    rst_playfield_fit fit;
    burrow burrow;
    overlay overlay;
} playfield_demo;

static void destroy(void *state) {
    playfield_demo *demo = state;
    if (!demo) return;
    screen_destroy(&demo->screen);
    burrow_destroy(&demo->burrow);
    art_destroy(&demo->overlay.art);
    free(demo);
}

static void *create(const demo_desc *desc, demo_error *error) {
    if (desc->level) return demo_fail(error, "the playfield demo takes no level"), NULL;
    playfield_demo *demo = demo_allocate(error, 1, sizeof *demo);
    if (!demo) return NULL;
    demo->output = (rst_point){desc->width, desc->height};
    const int height = LEVEL_HEIGHT + BAR_HEIGHT;
    demo_check(error, rst_playfield_compute_fit((rst_point){desc->width, desc->height}, height,
                                                &demo->fit));
    overlay_create(&demo->overlay, desc->renderer, error);
    burrow_create(&demo->burrow, desc->renderer, error);
    screen_create(&demo->screen, desc->renderer, (rst_point){demo->fit.width, height},
                  demo->overlay.art.palette, error);
    if (demo_ok(error)) return demo;
    destroy(demo);
    return NULL;
}

static void write_status(playfield_demo *demo, demo_error *error) {
    static const char *const skills[SKILLS] = {"Dig", "Bash", "Step", "Boom"};
    int out = 0, home = 0;
    for (int i = 0; i < CREATURES; i++) {
        task task = demo->burrow.creatures[i].task;
        out += task != WAITING && task < BLOWN_UP, home += task == HOME;
    }
    unsigned seconds = (GAME_TICKS - demo->burrow.tick) * 2 / DEMO_FRAMES_PER_SECOND;
    char status[64];
    snprintf(status, sizeof status, "Out %d   Home %d   Time %u:%02u", out, home, seconds / 60,
             seconds % 60);
    screen_write(&demo->screen, (rst_point){SKILL_LEFT, LEVEL_HEIGHT + 6}, 1,
                 (rst_color){150, 240, 130, 255}, status, error);
    for (int i = 0; i < SKILLS; i++) {
        rst_point at = {SKILL_LEFT + i * SKILL_WIDTH + (i ? 4 : 8), LEVEL_HEIGHT + SKILL_TOP + 3};
        screen_write(&demo->screen, at, 1, (rst_color){240, 230, 200, 255}, skills[i], error);
    }
}

static bool draw(void *state, uint32_t number, const demo_controls *controls, demo_picture *picture,
                 demo_error *error) {
    playfield_demo *demo = state;
    screen *screen = &demo->screen;
    uint32_t tick = (FIRST_TICK + number / 2) % GAME_TICKS;
    burrow_play_to(&demo->burrow, tick, error);

    int scroll = ((int)tick - SCROLL_FROM_TICK) / 3;
    rst_view view = {.viewport = screen->area};
    // A pan scrolls the level as far as that goes, and then moves the picture.
    int home = (int)overlay_frame(&demo->burrow, scroll, view, error).view.x;
    int across = (int)(controls->pan_x / demo->fit.zoom);
    rst_playfield_frame frame = overlay_frame(&demo->burrow, home + across, view, error);
    demo_controls rest = *controls;
    rest.pan_x = (home + across - frame.view.x) * demo->fit.zoom;
    rst_layer layer = {.image = screen->target, .fit = RST_FIT_SCALE, .scale = demo->fit.zoom};
    layer = controls_move_layer(&rest, layer, demo->output);
    rest = controls_on_layer(&rest, screen->renderer, &layer, demo->output, error);

    rst_rect seen = {(int)frame.view.x, 0, screen->area.width, LEVEL_HEIGHT};
    rst_playfield_cast cast = overlay_cast(&demo->overlay, &demo->burrow, seen, error);
    demo_check(error, rst_playfield_fill_list(screen->renderer, demo->burrow.field, &frame, &cast,
                                              screen->list));
    screen_draw_list(screen, &frame.view, &rest, (rst_color){0, 0, 0, 255}, error);
    write_status(demo, error);
    *picture = (demo_picture){.layer_count = 1, .layers = {layer}};
    return demo_ok(error);
}

const demo demo_playfield = {create, draw, destroy};
