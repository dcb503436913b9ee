/* Each 2D demo pans, zooms and lights up what is under the pointer, and then is as it was. */

#include "check.h"
#include "demo.h"

#include <string.h>

enum { WIDTH = 480, HEIGHT = 320, PIXELS = WIDTH * HEIGHT, FRAME = 30 };

static rst_renderer *renderer;
static uint32_t plain[PIXELS], changed[PIXELS];

static void draw(const demo *demo, void *state, demo_controls controls, uint32_t *pixels) {
    demo_error error = {{0}};
    demo_picture picture = {0};
    rst_output output = {.struct_size = sizeof output, .width = WIDTH, .height = HEIGHT};
    check_at(__FILE__, __LINE__, demo->draw(state, FRAME, &controls, &picture, &error), "draw",
             error.line);
    CHECK_OK(rst_renderer_compose(renderer, &output, picture.layers, picture.layer_count,
                                  sizeof *picture.layers, pixels, sizeof plain));
}

/* How many pixels of the plain picture are found this far up and to the left in the changed one. */
static int matches(int right, int down) {
    int count = 0;
    for (int y = down; y < HEIGHT; y++)
        for (int x = right; x < WIDTH; x++)
            count += plain[y * WIDTH + x] == changed[(y - down) * WIDTH + x - right];
    return count;
}

static void try_demo(const char *name, const demo *demo) {
    demo_error error = {{0}};
    demo_desc desc = {.renderer = renderer, .width = WIDTH, .height = HEIGHT};
    void *state = demo->create(&desc, &error);
    check_context = name;
    if (!CHECK(state)) return;
    draw(demo, state, (demo_controls){0}, plain);

    draw(demo, state, (demo_controls){.pan_x = 24, .pan_y = 12}, changed);
    CHECK(matches(24, 12) > PIXELS / 2 && matches(24, 12) > matches(0, 0));
    for (double zoom = 0.25; zoom < 5; zoom *= 3) {
        draw(demo, state, (demo_controls){.zoom = zoom}, changed);
        CHECK(matches(0, 0) < PIXELS * 3 / 4);
        draw(demo, state,
             (demo_controls){.zoom = zoom, .pan_x = -8192, .pan_y = 8192, .has_pointer = true},
             changed);
    }

    int lit = 0;
    for (int y = 20; y < HEIGHT; y += 40)
        for (int x = 15; x < WIDTH; x += 30) {
            draw(demo, state, (demo_controls){.pointer = {x, y}, .has_pointer = true}, changed);
            int different = PIXELS - matches(0, 0);
            CHECK(different < PIXELS / 8);
            lit += different > 0;
        }
    CHECK(lit > 0);
    draw(demo, state, (demo_controls){0}, changed);
    CHECK(memcmp(plain, changed, sizeof plain) == 0);
    demo->destroy(state);
}

int main(void) {
    rst_renderer_desc desc = {.struct_size = sizeof desc, .backend = RST_BACKEND_SOFTWARE};
    if (!CHECK_OK(rst_renderer_create(&desc, &renderer))) return check_summary();
    try_demo("scanline", &demo_scanline);
    try_demo("canvas", &demo_canvas);
    try_demo("blocks", &demo_blocks);
    try_demo("elevation", &demo_elevation);
    try_demo("playfield", &demo_playfield);
    CHECK_OK(rst_renderer_destroy(renderer));
    return check_summary();
}
