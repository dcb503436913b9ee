/* Paths are UTF-8, in the library and in the demos. tests/cross/run makes these files. */

#include "../c/check.h"
#include "common/files.h"

#include <rastrum.h>
#include <string.h>

#define MAP "cartes é/地図.tmx"

int main(void) {
    rst_renderer_desc software = {.struct_size = sizeof software, .backend = RST_BACKEND_SOFTWARE};
    rst_renderer *renderer;
    if (!CHECK_OK(rst_renderer_create(&software, &renderer))) return check_summary();

    rst_tiled_desc desc = {.struct_size = sizeof desc, .path = MAP};
    rst_tiled_tile tile = {.struct_size = sizeof tile};
    rst_tiled map = {0};
    uint8_t pixels[8] = {0};
    CHECK_OK(rst_tiled_create(renderer, &desc, &map));
    CHECK_OK(rst_tiled_get_tile(renderer, map, 1, 0, &tile));
    CHECK_OK(rst_image_read(renderer, tile.image, NULL, pixels, sizeof pixels));
    CHECK(pixels[0] == 40 && pixels[4] == 200);

    desc.path = "nulle part é.tmx";
    CHECK(rst_tiled_create(renderer, &desc, &map) != RST_OK && strstr(rst_last_error(), desc.path));
    CHECK_OK(rst_renderer_destroy(renderer));

    FILE *file = open_to_read(MAP);
    CHECK(file && fgetc(file) == '<' && fclose(file) == 0);
    return check_summary();
}
