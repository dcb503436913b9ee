// Seeded art, shaped like a game's sprites.
#include "cases.h"

#include <math.h>

enum { MOST_HOLES = 2 };

// Lengths are in half-widths and half-heights, from the centre.
typedef struct Blob {
    int width, height, lobes, hole_count;
    double phase;
    struct {
        double x, y, radius;
    } holes[MOST_HOLES];
} Blob;

int random_between(Seed *seed, int least, int most) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return least + (int)((*seed >> 33) % (uint64_t)(most - least + 1));
}

// Most sprites are items and figures, and a few are scenery.
static Blob random_blob(Seed *seed) {
    int roll = random_between(seed, 0, 19), side = roll < 8 ? 12 : roll < 19 ? 28 : 64;
    Blob blob = {0};
    blob.width = random_between(seed, side, 2 * side);
    blob.height = random_between(seed, side, 2 * side);
    blob.lobes = random_between(seed, 2, 5);
    blob.phase = random_between(seed, 0, 628) / 100.0;
    blob.hole_count = random_between(seed, 0, MOST_HOLES);
    for (int i = 0; i < blob.hole_count; i++) {
        blob.holes[i].x = random_between(seed, -50, 50) / 100.0;
        blob.holes[i].y = random_between(seed, -50, 50) / 100.0;
        blob.holes[i].radius = random_between(seed, 10, 25) / 100.0;
    }
    return blob;
}

// Roughly how many texels inside the blob a texel is. The image's outermost texels are outside.
static double depth_at(const Blob *blob, int column, int row) {
    double x = 2.0 * column / (blob->width - 1) - 1, y = 2.0 * row / (blob->height - 1) - 1;
    double depth = 0.88 + 0.12 * sin(blob->lobes * atan2(y, x) + blob->phase) - hypot(x, y);
    for (int i = 0; i < blob->hole_count; i++)
        depth =
            fmin(depth, hypot(x - blob->holes[i].x, y - blob->holes[i].y) - blob->holes[i].radius);
    return depth * fmin(blob->width, blob->height) / 2;
}

rst_quad create_sprite(Stage *stage, Seed *seed, Style style) {
    Blob blob = random_blob(seed);
    int count = blob.width * blob.height, ramp = random_between(seed, 1, 15);
    size_t texel_size = style == PIXEL_ART ? 1 : 4;
    uint8_t *texels = allocate(count, texel_size);
    double rim = style == SMOOTH_ART ? 5 : 1.5;
    for (int i = 0; i < count; i++) {
        int column = i % blob.width, row = i / blob.width;
        double depth = depth_at(&blob, column, row);
        if (depth <= 0) continue;
        // From 0 to 1, lit from the top left.
        double light = 0.8 - 0.3 * column / blob.width - 0.3 * row / blob.height;
        if (style != SMOOTH_ART) light += random_between(seed, -15, 15) / 100.0;
        if (style == PIXEL_ART) {
            texels[i] = (uint8_t)(16 * ramp + 16 * light);
            continue;
        }
        uint8_t *texel = &texels[4 * i];
        texel[0] = (uint8_t)(light * (75 + ramp % 4 * 60));
        texel[1] = (uint8_t)(light * (75 + ramp / 4 * 60));
        texel[2] = (uint8_t)(light * 160);
        texel[3] = (uint8_t)(255 * fmin(depth / rim, 1));
    }
    rst_image_desc desc = {.struct_size = sizeof desc, .width = blob.width, .height = blob.height};
    if (style == PIXEL_ART) desc.format = RST_FORMAT_INDEX8, desc.flags = RST_IMAGE_KEY;
    rst_quad quad = {.width = blob.width, .height = blob.height};
    check(rst_image_create(stage->renderer, &desc, texels, count * texel_size, &quad.image));
    return quad;
}

rst_table build_table(Stage *stage, rst_recipe recipe, int rows) {
    rst_table table;
    check(rst_table_create(stage->renderer, rows, NULL, 0, &table));
    rst_table_recipe desc = {
        .struct_size = sizeof desc, .recipe = recipe, .palette = stage->palette};
    check(rst_table_build(stage->renderer, table, &desc));
    return table;
}
