#include "assets.h"

#include <stdlib.h>

enum { BLEND_TABLES = 3 };

static uint8_t swatch_pixel(int x, int y) { return (uint8_t)(x + y); }

static const struct {
    int width, height;
    rst_format format;
    uint32_t flags;
    // Null leaves the image blank.
    uint8_t (*pixel)(int x, int y);
} recipes[IMAGES] = {
    [IMAGE_SCREEN] = {SCREEN_WIDTH, SCREEN_HEIGHT, RST_FORMAT_INDEX8, 0, NULL},
    [IMAGE_PANEL] = {PANEL_WIDTH, PANEL_HEIGHT, RST_FORMAT_RGBA8, 0, NULL},
    [IMAGE_LANDSCAPE] = {SCREEN_WIDTH, WINDOW_SILL, RST_FORMAT_INDEX8, 0, landscape_pixel},
    [IMAGE_HALL] = {SCREEN_WIDTH, SCREEN_HEIGHT, RST_FORMAT_INDEX8, RST_IMAGE_KEY, hall_pixel},
    [IMAGE_GLASS] = {2 * WINDOW_RADIUS, WINDOW_RADIUS, RST_FORMAT_INDEX8, 0, glass_pixel},
    [IMAGE_FLAME] = {FLAME_WIDTH, FLAME_HEIGHT, RST_FORMAT_INDEX8, RST_IMAGE_KEY, flame_pixel},
    [IMAGE_WIZARD] = {2 * FIGURE_WIDTH, WIZARD_HEIGHT, RST_FORMAT_INDEX8, RST_IMAGE_KEY,
                      wizard_pixel},
    [IMAGE_GHOST] = {FIGURE_WIDTH, GHOST_HEIGHT, RST_FORMAT_INDEX8, RST_IMAGE_KEY, ghost_pixel},
    [IMAGE_LIGHT_MAP] = {SCREEN_WIDTH, SCREEN_HEIGHT, RST_FORMAT_INDEX8, 0, NULL},
    [IMAGE_SWATCHES] = {256, 1, RST_FORMAT_INDEX8, 0, swatch_pixel},
};

static void create_image(assets *assets, image_name name, demo_error *error) {
    rst_image_desc desc = {.struct_size = sizeof desc,
                           .flags = recipes[name].flags,
                           .width = recipes[name].width,
                           .height = recipes[name].height,
                           .format = recipes[name].format,
                           .key_index = CLEAR};
    int size = recipes[name].pixel ? desc.width * desc.height : 0;
    uint8_t *pixels = size ? demo_allocate(error, (size_t)size, 1) : NULL;
    for (int i = 0; pixels && i < size; i++)
        pixels[i] = recipes[name].pixel(i % desc.width, i / desc.width);
    demo_check(error, rst_image_create(assets->renderer, &desc, pixels, (size_t)size,
                                       &assets->images[name]));
    free(pixels);
}

static void create_tables(assets *assets, demo_error *error) {
    rst_renderer *renderer = assets->renderer;
    // A shadow or a pane that came out in a cycling colour would flicker.
    rst_table_recipe recipe = {.struct_size = sizeof recipe,
                               .recipe = RST_RECIPE_LIGHT,
                               .palette = assets->palette,
                               .fade_color = {10, 8, 28, 255},
                               .first_excluded = FIRST_CYCLING,
                               .excluded_count = 256 - FIRST_CYCLING};
    demo_check(error, rst_table_create(renderer, LIGHT_LEVELS, NULL, 0, &assets->light));
    demo_check(error, rst_table_build(renderer, assets->light, &recipe));

    demo_check(error,
               rst_table_create(renderer, BLEND_TABLES * 256, NULL, 0, &assets->translucency));
    recipe.recipe = RST_RECIPE_ALPHA;
    for (uint32_t i = 0; i < BLEND_TABLES; i++) {
        recipe.first_row = i * 256;
        recipe.opacity = (i + 1) * 256 / (BLEND_TABLES + 1);
        demo_check(error, rst_table_build(renderer, assets->translucency, &recipe));
    }
}

void assets_create(assets *assets, rst_renderer *renderer, demo_error *error) {
    assets->renderer = renderer;
    for (image_name name = 0; name < IMAGES; name++) create_image(assets, name, error);
    demo_check(error, rst_palette_create(renderer, NULL, 0, &assets->palette));
    colors_set(renderer, assets->palette, 0, error);
    create_tables(assets, error);

    rst_canvas_desc screen = {.struct_size = sizeof screen,
                              .target = assets->images[IMAGE_SCREEN],
                              .translucency = assets->translucency};
    demo_check(error, rst_canvas_create(renderer, &screen, &assets->screen));
    rst_canvas_desc panel = {.struct_size = sizeof panel,
                             .target = assets->images[IMAGE_PANEL],
                             .palette = assets->palette};
    demo_check(error, rst_canvas_create(renderer, &panel, &assets->panel));
}

void assets_destroy(assets *assets) {
    rst_renderer *renderer = assets->renderer;
    rst_canvas_destroy(renderer, assets->screen);
    rst_canvas_destroy(renderer, assets->panel);
    rst_table_destroy(renderer, assets->light);
    rst_table_destroy(renderer, assets->translucency);
    rst_palette_destroy(renderer, assets->palette);
    for (image_name name = 0; name < IMAGES; name++)
        rst_image_destroy(renderer, assets->images[name]);
}
