/* Writes frames of every demo, drawn in software, to DEMO-FRAME.ppm in the current folder.
 * DEMOS is `DEMO(name)` for each. */

#include "demo.h"

#include <stdio.h>
#include <stdlib.h>

/* No multiple of a vector's width. */
enum { WIDTH = 803, HEIGHT = 601 };

static const uint32_t FRAMES[] = {0, 40, 333, 1500};

static demo_error error;

static void require(bool holds) {
    if (holds) return;
    fprintf(stderr, "%s\n", error.line);
    exit(EXIT_FAILURE);
}

static void write_frame(rst_renderer *renderer, const demo_picture *picture, const char *path) {
    static uint8_t pixels[HEIGHT][WIDTH][3];
    rst_output output = {
        .struct_size = sizeof output, .format = RST_FORMAT_RGB24, .width = WIDTH, .height = HEIGHT};
    require(demo_check(&error, rst_renderer_compose(renderer, &output, picture->layers,
                                                    picture->layer_count, sizeof *picture->layers,
                                                    pixels, sizeof pixels)));
    FILE *file = fopen(path, "wb");
    require((file && fprintf(file, "P6\n%d %d\n255\n", WIDTH, HEIGHT) > 0 &&
             fwrite(pixels, sizeof pixels, 1, file) == 1 && fclose(file) == 0) ||
            demo_fail(&error, "cannot write %s", path));
}

static void write_frames(rst_renderer *renderer, const demo *shown, const char *name) {
    demo_desc desc = {.renderer = renderer, .width = WIDTH, .height = HEIGHT};
    void *state = shown->create(&desc, &error);
    require(state != NULL);
    for (size_t i = 0; i < COUNT_OF(FRAMES); i++) {
        demo_picture picture = {0};
        char path[64];
        snprintf(path, sizeof path, "%s-%u.ppm", name, (unsigned)FRAMES[i]);
        require(shown->draw(state, FRAMES[i], &(demo_controls){0}, &picture, &error));
        write_frame(renderer, &picture, path);
    }
    shown->destroy(state);
}

int main(void) {
    rst_renderer_desc desc = {.struct_size = sizeof desc, .backend = RST_BACKEND_SOFTWARE};
    rst_backend_info info = {.struct_size = sizeof info};
    rst_renderer *renderer;
    require(demo_check(&error, rst_renderer_create(&desc, &renderer)));
    require(demo_check(&error, rst_renderer_get_backend(renderer, &info)));
    printf("Drawing with %s\n", info.description);
#define DEMO(name) write_frames(renderer, &demo_##name, #name);
    DEMOS
    return rst_renderer_destroy(renderer);
}
