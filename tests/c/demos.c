/* Every demo starts, draws and ends on each backend, so that the sanitizers see all of their code.
 */

#include "demo.h"
#include "fixture.h"

enum { WIDTH = 320, HEIGHT = 200 };

static void try_demo(const demo *demo) {
    static rst_color pixels[WIDTH * HEIGHT];
    demo_error error = {{0}};
    void *state =
        demo->create(&(demo_desc){.renderer = renderer, .width = WIDTH, .height = HEIGHT}, &error);
    for (uint32_t frame = 0; state && frame < 2000; frame += 700) {
        demo_picture picture = {0};
        int edges = 0;
        demo->draw(state, frame, &(demo_controls){.has_pointer = frame > 0, .pointer = {160, 100}},
                   &picture, &error);
        CHECK_OK(rst_renderer_compose(renderer, DESC(rst_output, .width = WIDTH, .height = HEIGHT),
                                      picture.layers, picture.layer_count, sizeof *picture.layers,
                                      pixels, sizeof pixels));
        for (int at = 1; at < WIDTH * HEIGHT; at++) edges += pixels[at].g != pixels[at - 1].g;
        CHECK(edges > WIDTH);
    }
    demo->destroy(state);
    check_at(__FILE__, __LINE__, demo_ok(&error), "the demo", error.line);
}

static void all(void) {
    const demo *demos[] = {&demo_scanline,  &demo_canvas,    &demo_blocks,
                           &demo_elevation, &demo_playfield, &demo_portal};
    for (size_t n = 0; n < COUNT_OF(demos); n++) try_demo(demos[n]);
}

int main(void) { return run_on_each_backend(all); }
