// The peers. Each function enters every set-up that can draw the work; the race finds the fastest.
#ifndef BENCH_PEERS_H
#define BENCH_PEERS_H

#include "harness/race.h"
#include "script.h"

#include <SDL3/SDL.h>
#include <pixman.h>

// All the peers of a device, on the lists that the case describes.
void enter_sprite_peers(Race *race, Stage *model, Device device);
// For a case that has only its baseline to meet: notes the work in frame 0.
void enter_no_peers(Race *race, Stage *model, Device device);
// Takes the race's sprite count and overdraw from a script.
void note_workload(Race *race, const Script *script);

void enter_sdl_blits(Race *race, const Script *script);
void enter_sdl_renderers(Race *race, const Script *script, Device device);
void enter_pixman(Race *race, const Script *script);
// Enters nothing unless every sprite has an ink.
void enter_pixman_glyphs(Race *race, const Script *script);
void enter_table_loops(Race *race, const Script *script);

// Whole frames that a game drew by itself, to be stretched over the output.
typedef struct Footage {
    int width, height;
    bool indexed, linear;
    uint32_t palette[256];
    // Indices, or opaque pixels.
    void *frames[FRAME_COUNT];
} Footage;

void enter_upload_peers(Race *race, const Footage *footage, Device device);

// ---- Shared by the peers ----

// Ends the run unless a call to SDL worked.
void check_sdl(bool worked);
// The palette is for SDL_PIXELFORMAT_INDEX8. Null pixels are allocated.
SDL_Surface *create_surface(int width, int height, SDL_PixelFormat format, void *pixels,
                            SDL_Palette *palette);
SDL_Palette *create_sdl_palette(const uint32_t *colors);
void read_surface(SDL_Surface *surface, uint32_t *pixels);
// A sprite's pixels with straight alpha.
uint32_t *straight_pixels(const Sprite *sprite);

static inline SDL_ScaleMode scale_mode(bool linear) {
    return linear ? SDL_SCALEMODE_LINEAR : SDL_SCALEMODE_NEAREST;
}

static inline SDL_Rect sdl_rect(rst_rect rect) {
    return (SDL_Rect){rect.x, rect.y, rect.width, rect.height};
}

// An opaque image that is stretched to `width` by `height` when it is composited.
pixman_image_t *stretched_pixman_image(SDL_Surface *surface, int width, int height, bool linear);
void clear_with_pixman(SDL_Surface *target, const Script *script);
// Shares a surface's pixels.
pixman_image_t *pixman_view(SDL_Surface *surface);

// An SDL renderer with a target of its own.
typedef struct Screen {
    const char *name;
    SDL_Renderer *renderer;
    // The target of the software renderer, or else of a GPU one.
    SDL_Surface *surface;
    SDL_Texture *texture;
    void (*wait)(SDL_Renderer *renderer);
} Screen;

// How many of SDL's renderers there are for a device.
int screen_count(Device device);
// Gives false if this renderer is not available.
bool screen_open(Screen *screen, Device device, int number, int width, int height);
SDL_Texture *screen_create_texture(Screen *screen, SDL_PixelFormat format, SDL_TextureAccess access,
                                   int width, int height);
// Returns once the pixels are finished.
void screen_finish(Screen *screen);
void screen_read(Screen *screen, uint32_t *pixels);
void screen_close(Screen *screen);
void close_gpu_renderers(void);

#endif
