#include "props.h"

#include "shapes.h"
#include "textures.h"

static const surface HULL = {TEXTURE_PANELS, 110, .color = {1.15f, 1.15f, 1.15f}};
static const surface WING = {TEXTURE_PANELS, 90, .color = {1.2f, 0.35f, 0.25f}};
static const surface ENGINE = {TEXTURE_GIRDER, 60, .color = {0.7f, 0.7f, 0.75f}};
static const surface CANOPY = {TEXTURE_GLASS, 60, .color = {0.3f, 0.8f, 1.2f}};

static void add_fin(builder *builder, rst_vector a, rst_vector b, rst_vector c, rst_vector d) {
    builder_add_quad(builder, &WING, a, b, c, d);
    builder_add_quad(builder, &WING, d, c, b, a);
}

static void build_ship(builder *builder) {
    static const station body[] = {{-48, 0}, {-48, 9}, {-34, 16}, {4, 17}, {38, 9}, {66, 0}};
    static const station pod[] = {{-50, 0}, {-54, 7}, {-44, 10}, {-10, 9}, {2, 0}};
    static const station canopy[] = {{-12, 0}, {-2, 8}, {14, 9}, {36, 0}};
    const rst_vector forward = {0, 0, 1};
    builder->ambient = vec(0.42f, 0.42f, 0.48f);
    builder->toward_sun = vec_unit(vec(-0.4f, 1, -0.4f));
    builder->sunlight = vec(0.6f, 0.58f, 0.5f);
    shape_lathe(builder, &HULL, vec(0, 0, 0), forward, body, COUNT_OF(body), 8);
    shape_lathe(builder, &CANOPY, vec(0, 12, 0), forward, canopy, COUNT_OF(canopy), 8);
    for (float side = -1; side <= 1; side += 2) {
        shape_lathe(builder, &ENGINE, vec(25 * side, -3, 0), forward, pod, COUNT_OF(pod), 8);
        add_fin(builder, vec(10 * side, 0, 26), vec(64 * side, -14, -26), vec(64 * side, -10, -48),
                vec(10 * side, 4, -34));
        add_fin(builder, vec(64 * side, -14, -26), vec(70 * side, 10, -46), vec(70 * side, 10, -58),
                vec(64 * side, -10, -48));
        add_fin(builder, vec(7 * side, 12, -14), vec(20 * side, 38, -44), vec(20 * side, 38, -56),
                vec(7 * side, 10, -42));
    }
    builder_finish_group(builder, 0, "Ship");
}

// x and y are from -1 to 1.
static float glow_brightness(glow glow, float x, float y) {
    float distance = hypotf(x, y), ball = powf(saturate(1 - distance), 2);
    switch (glow) {
    case GLOW_BALL:
        return 1.5f * ball;
    case GLOW_STAR:
        return 2.5f * ball * ball +
               saturate(1 - distance) * saturate(1 - 16 * fminf(fabsf(x), fabsf(y)));
    case GLOW_RING:
        return smooth_step(0.22f, 0, fabsf(distance - 0.72f));
    default:
        return smooth_step(0.95f, 0.8f, distance);
    }
}

static void create_glows(props *props, rst_renderer *renderer, demo_error *error) {
    enum { WIDTH = GLOW_COUNT * GLOW_SIDE, TEXELS = WIDTH * GLOW_SIDE };
    rst_color *pixels = level_allocate(&props->level, TEXELS, sizeof *pixels, error);
    if (!pixels) return;
    for (int at = 0; at < TEXELS; at++) {
        float x = (float)(2 * (at % GLOW_SIDE) + 1) / GLOW_SIDE - 1;
        float y = (float)(2 * (at / WIDTH) + 1) / GLOW_SIDE - 1;
        float white = glow_brightness((glow)(at % WIDTH / GLOW_SIDE), x, y);
        pixels[at] = color_of(vec(white, white, white));
    }
    rst_image_desc image = {.struct_size = sizeof image, .width = WIDTH, .height = GLOW_SIDE};
    demo_check(error, rst_image_create(renderer, &image, pixels, TEXELS * sizeof *pixels,
                                       &props->glow_image));
    // Smaller mip levels would mix one glow with the next.
    rst_texture_desc texture = {.struct_size = sizeof texture,
                                .image = props->glow_image,
                                .filter = RST_FILTER_LINEAR,
                                .levels = 3};
    demo_check(error, rst_texture_create(renderer, &texture, &props->glow_texture));
    for (int i = 0; i < GLOW_COUNT; i++)
        props->glows[i] = (rst_piece){.source = {i * GLOW_SIDE, 0, GLOW_SIDE, GLOW_SIDE},
                                      .x = -GLOW_SIDE / 2,
                                      .y = -GLOW_SIDE / 2};
}

void props_create(props *props, rst_renderer *renderer, const portal_level *keep,
                  demo_error *error) {
    props->level.textures = keep->textures;
    props->level.texture_count = keep->texture_count;
    builder builder = builder_open(&props->level, 1, error);
    build_ship(&builder);
    builder_close(&builder);
    if (demo_ok(error) &&
        world_create(&props->world, renderer, &props->level, LOOK_TEXTURED, error))
        create_glows(props, renderer, error);
}

void props_destroy(props *props) {
    if (props->world.renderer) {
        rst_texture_destroy(props->world.renderer, props->glow_texture);
        rst_image_destroy(props->world.renderer, props->glow_image);
    }
    world_destroy(&props->world);
    level_free(&props->level);
}
