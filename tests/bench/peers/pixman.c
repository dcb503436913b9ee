// pixman, on a 32-bit target.
#include "peers.h"

typedef struct Compositor {
    Player player;
    const Script *script;
    pixman_image_t **sprites;
    SDL_Surface *target_surface, *output_surface;
    // `enlarged` is the target as a source, if the script has a magnification.
    pixman_image_t *target, *enlarged, *output;
} Compositor;

pixman_image_t *pixman_view(SDL_Surface *surface) {
    return pixman_image_create_bits(PIXMAN_x8r8g8b8, surface->w, surface->h, surface->pixels,
                                    surface->pitch);
}

// The image must then be composited from the warp's box.
static void warp_pixman_image(pixman_image_t *image, const Warp *warp) {
    // pixman gives a tie to the texel before it; one step more gives it to the one after, as we do.
    pixman_transform_t transform = {{
        {pixman_double_to_fixed(warp->du_dx), pixman_double_to_fixed(warp->du_dy),
         pixman_double_to_fixed(warp->u) + pixman_fixed_e},
        {pixman_double_to_fixed(warp->dv_dx), pixman_double_to_fixed(warp->dv_dy),
         pixman_double_to_fixed(warp->v) + pixman_fixed_e},
        {0, 0, pixman_fixed_1},
    }};
    pixman_image_set_transform(image, &transform);
    pixman_image_set_filter(image, warp->linear ? PIXMAN_FILTER_BILINEAR : PIXMAN_FILTER_NEAREST,
                            NULL, 0);
}

pixman_image_t *stretched_pixman_image(SDL_Surface *surface, int width, int height, bool linear) {
    pixman_image_t *image = pixman_view(surface);
    if (surface->w == width && surface->h == height) return image;
    Warp warp = {.du_dx = (double)surface->w / width,
                 .dv_dy = (double)surface->h / height,
                 .linear = linear};
    warp_pixman_image(image, &warp);
    pixman_image_set_repeat(image, PIXMAN_REPEAT_PAD);
    return image;
}

void clear_with_pixman(SDL_Surface *target, const Script *script) {
    if (script->needs_clear)
        pixman_fill(target->pixels, target->w, 32, 0, 0, target->w, target->h, script->background);
}

static void draw(Player *self, int frame) {
    Compositor *compositor = (Compositor *)self;
    const Script *script = compositor->script;
    const Shot *shot = &script->shots[frame];
    clear_with_pixman(compositor->target_surface, script);
    for (int i = 0; i < shot->count; i++) {
        const Placement *at = &shot->placements[i];
        pixman_image_t *sprite = compositor->sprites[at->sprite];
        if (at->warp) warp_pixman_image(sprite, at->warp);
        pixman_image_composite32(PIXMAN_OP_OVER, sprite, NULL, compositor->target, at->from.x,
                                 at->from.y, 0, 0, at->to.x, at->to.y, at->to.width, at->to.height);
    }
    if (script->magnification > 1)
        pixman_image_composite32(PIXMAN_OP_SRC, compositor->enlarged, NULL, compositor->output, 0,
                                 0, 0, 0, 0, 0, compositor->output_surface->w,
                                 compositor->output_surface->h);
}

static void read_output(Player *self, uint32_t *pixels) {
    read_surface(((Compositor *)self)->output_surface, pixels);
}

static void destroy(Player *self) {
    Compositor *compositor = (Compositor *)self;
    for (int i = 0; i < compositor->script->sprite_count; i++)
        pixman_image_unref(compositor->sprites[i]);
    pixman_image_unref(compositor->target);
    pixman_image_unref(compositor->enlarged);
    pixman_image_unref(compositor->output);
    SDL_DestroySurface(compositor->target_surface);
    SDL_DestroySurface(compositor->output_surface);
}

void enter_pixman(Race *race, const Script *script) {
    int width = race->test->width, height = race->test->height;
    bool magnified = script->magnification > 1;
    SDL_Surface *output = create_surface(width, height, SDL_PIXELFORMAT_XRGB8888, NULL, NULL);
    SDL_Surface *target = create_surface(script->width, script->height, SDL_PIXELFORMAT_XRGB8888,
                                         magnified ? NULL : output->pixels, NULL);
    Compositor *compositor = allocate(1, sizeof *compositor);
    *compositor = (Compositor){.player = {magnified ? "pixman, then scaling" : "pixman",
                                          "premultiplied alpha", draw, read_output, destroy},
                               .script = script,
                               .sprites = allocate(script->sprite_count, sizeof(pixman_image_t *)),
                               .target_surface = target,
                               .output_surface = output,
                               .target = pixman_view(target),
                               .enlarged = stretched_pixman_image(target, width, height, false),
                               .output = pixman_view(output)};
    for (int i = 0; i < script->sprite_count; i++) {
        const Sprite *sprite = &script->sprites[i];
        // pixman turns source-over into a copy for a format with no alpha.
        compositor->sprites[i] = pixman_image_create_bits(
            sprite->coverage == OPAQUE ? PIXMAN_x8r8g8b8 : PIXMAN_a8r8g8b8, sprite->width,
            sprite->height, sprite->pixels, sprite->width * 4);
    }
    race_enter_peer(race, &compositor->player);
}
