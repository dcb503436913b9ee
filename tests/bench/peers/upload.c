// The peers' ways of stretching a game's own frame over the output.
#include "peers.h"

typedef struct Presenter {
    Player player;
    const Footage *footage;
    SDL_Palette *palette;
    // The game's pixels, which the peers read where they lie.
    SDL_Surface *frames[FRAME_COUNT];
    // An indexed frame after its palette.
    SDL_Surface *colors;
    SDL_Surface *output;
    Screen screen;
    SDL_Texture *texture;
} Presenter;

// The frame in colour. An unscaled one goes through its palette straight to the output, and gives
// null.
static SDL_Surface *in_color(Presenter *presenter, int frame) {
    const Footage *footage = presenter->footage;
    if (!footage->indexed) return presenter->frames[frame];
    SDL_Surface *output = presenter->output;
    bool unscaled = output && output->w == footage->width && output->h == footage->height;
    apply_palette(footage->frames[frame], footage->palette,
                  (size_t)footage->width * footage->height,
                  (unscaled ? output : presenter->colors)->pixels);
    return unscaled ? NULL : presenter->colors;
}

static void blit(Presenter *presenter, SDL_Surface *source) {
    SDL_ScaleMode mode = scale_mode(presenter->footage->linear);
    check_sdl(SDL_BlitSurfaceScaled(source, NULL, presenter->output, NULL, mode));
}

static void draw_by_one_blit(Player *self, int frame) {
    Presenter *presenter = (Presenter *)self;
    blit(presenter, presenter->frames[frame]);
}

static void draw_by_loop_and_blit(Player *self, int frame) {
    Presenter *presenter = (Presenter *)self;
    SDL_Surface *source = in_color(presenter, frame);
    if (source) blit(presenter, source);
}

static void draw_by_pixman(Player *self, int frame) {
    Presenter *presenter = (Presenter *)self;
    SDL_Surface *source = in_color(presenter, frame), *output = presenter->output;
    if (!source) return;
    pixman_image_t *to = pixman_view(output);
    pixman_image_t *from =
        stretched_pixman_image(source, output->w, output->h, presenter->footage->linear);
    pixman_image_composite32(PIXMAN_OP_SRC, from, NULL, to, 0, 0, 0, 0, 0, 0, output->w, output->h);
    pixman_image_unref(from);
    pixman_image_unref(to);
}

static void draw_by_renderer(Player *self, int frame) {
    Presenter *presenter = (Presenter *)self;
    Screen *screen = &presenter->screen;
    bool paletted = presenter->texture->format == SDL_PIXELFORMAT_INDEX8;
    SDL_Surface *source = paletted ? presenter->frames[frame] : in_color(presenter, frame);
    SDL_UpdateTexture(presenter->texture, NULL, source->pixels, source->pitch);
    SDL_SetRenderTarget(screen->renderer, screen->texture);
    SDL_RenderTexture(screen->renderer, presenter->texture, NULL, NULL);
    screen_finish(screen);
}

static void read_output(Player *self, uint32_t *pixels) {
    Presenter *presenter = (Presenter *)self;
    if (presenter->output)
        read_surface(presenter->output, pixels);
    else
        screen_read(&presenter->screen, pixels);
}

static void destroy(Player *self) {
    Presenter *presenter = (Presenter *)self;
    if (presenter->texture) {
        SDL_DestroyTexture(presenter->texture);
        screen_close(&presenter->screen);
    }
    for (int i = 0; i < FRAME_COUNT; i++) SDL_DestroySurface(presenter->frames[i]);
    SDL_DestroySurface(presenter->colors);
    SDL_DestroySurface(presenter->output);
    SDL_DestroyPalette(presenter->palette);
}

static Presenter *create(const Footage *footage, const char *name, const char *setup,
                         void (*draw)(Player *, int)) {
    Presenter *presenter = allocate(1, sizeof *presenter);
    presenter->player = (Player){name, setup, draw, read_output, destroy};
    presenter->footage = footage;
    presenter->palette = create_sdl_palette(footage->palette);
    SDL_PixelFormat format = footage->indexed ? SDL_PIXELFORMAT_INDEX8 : SDL_PIXELFORMAT_XRGB8888;
    for (int i = 0; i < FRAME_COUNT; i++)
        presenter->frames[i] = create_surface(footage->width, footage->height, format,
                                              footage->frames[i], presenter->palette);
    presenter->colors =
        create_surface(footage->width, footage->height, SDL_PIXELFORMAT_XRGB8888, NULL, NULL);
    return presenter;
}

static void enter_direct(Race *race, Presenter *presenter) {
    presenter->output =
        create_surface(race->test->width, race->test->height, SDL_PIXELFORMAT_XRGB8888, NULL, NULL);
    race_enter_peer(race, &presenter->player);
}

static void enter_renderer(Race *race, const Footage *footage, Device device, int number,
                           bool paletted) {
    Screen screen;
    if (!screen_open(&screen, device, number, race->test->width, race->test->height)) return;
    Presenter *presenter = create(
        footage, screen.name, paletted ? "paletted texture" : "32-bit texture", draw_by_renderer);
    presenter->screen = screen;
    // The GPU renderers all have ARGB, and would convert a format that they lack.
    SDL_PixelFormat format = device == GPU ? SDL_PIXELFORMAT_ARGB8888 : SDL_PIXELFORMAT_XRGB8888;
    presenter->texture =
        screen_create_texture(&screen, paletted ? SDL_PIXELFORMAT_INDEX8 : format,
                              SDL_TEXTUREACCESS_STREAMING, footage->width, footage->height);
    if (paletted) check_sdl(SDL_SetTexturePalette(presenter->texture, presenter->palette));
    check_sdl(SDL_SetTextureScaleMode(presenter->texture, scale_mode(footage->linear)));
    race_enter_peer(race, &presenter->player);
}

void enter_upload_peers(Race *race, const Footage *footage, Device device) {
    race->sprites = 1;
    race->overdraw = 1;
    for (int number = 0; number < screen_count(device); number++) {
        enter_renderer(race, footage, device, number, false);
        if (footage->indexed) enter_renderer(race, footage, device, number, true);
    }
    if (device == GPU) return;
    const char *setup = footage->indexed ? "after a palette loop" : "one call";
    enter_direct(race, create(footage, "pixman", setup, draw_by_pixman));
    enter_direct(race, create(footage, "SDL3 blits", "one call", draw_by_one_blit));
    if (footage->indexed)
        enter_direct(race, create(footage, "SDL3 blits", setup, draw_by_loop_and_blit));
}
