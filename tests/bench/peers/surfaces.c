// SDL surfaces, which also hold pixman's pixels.
#include "peers.h"

void check_sdl(bool worked) {
    if (!worked) die("SDL: %s", SDL_GetError());
}

SDL_Surface *create_surface(int width, int height, SDL_PixelFormat format, void *pixels,
                            SDL_Palette *palette) {
    int pitch = width * SDL_BYTESPERPIXEL(format);
    if (!pixels) pixels = allocate(height, pitch);
    SDL_Surface *surface = SDL_CreateSurfaceFrom(width, height, format, pixels, pitch);
    check_sdl(surface);
    if (format == SDL_PIXELFORMAT_INDEX8) check_sdl(SDL_SetSurfacePalette(surface, palette));
    return surface;
}

SDL_Palette *create_sdl_palette(const uint32_t *colors) {
    SDL_Color entries[256];
    for (int i = 0; i < 256; i++)
        entries[i] = (SDL_Color){colors[i] >> 16 & 255, colors[i] >> 8 & 255, colors[i] & 255, 255};
    SDL_Palette *palette = SDL_CreatePalette(256);
    check_sdl(palette && SDL_SetPaletteColors(palette, entries, 0, 256));
    return palette;
}

void read_surface(SDL_Surface *surface, uint32_t *pixels) {
    SDL_Surface *copy = create_surface(surface->w, surface->h, SDL_PIXELFORMAT_XRGB8888, pixels, 0);
    check_sdl(SDL_SetSurfaceBlendMode(surface, SDL_BLENDMODE_NONE));
    check_sdl(SDL_BlitSurface(surface, NULL, copy, NULL));
    SDL_DestroySurface(copy);
}

uint32_t *straight_pixels(const Sprite *sprite) {
    int count = sprite->width * sprite->height;
    uint32_t *pixels = allocate(count, sizeof *pixels);
    for (int i = 0; i < count; i++) {
        uint32_t pixel = sprite->pixels[i], alpha = pixel >> 24;
        pixels[i] = alpha << 24;
        for (int shift = 0; alpha && shift < 24; shift += 8)
            pixels[i] |= ((pixel >> shift & 255) * 255 + alpha / 2) / alpha << shift;
    }
    return pixels;
}
