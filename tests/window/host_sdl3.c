#include "host.h"

#include <rastrum_sdl3.h>

static SDL_Window *window;

bool host_open(int width, int height) {
    if (!SDL_Init(SDL_INIT_VIDEO)) return false;
    // Where a window is measured in pixels, it is for the game to make it larger.
    float scale = SDL_GetDisplayContentScale(SDL_GetPrimaryDisplay());
    window = SDL_CreateWindow("test", (int)((float)width * scale), (int)((float)height * scale),
                              SDL_WINDOW_BORDERLESS | SDL_WINDOW_HIGH_PIXEL_DENSITY);
    return window != NULL;
}

void host_close(void) {
    SDL_DestroyWindow(window);
    SDL_Quit();
}

void host_pump(void) {
    for (SDL_Event event; SDL_PollEvent(&event);) continue;
}

void host_resize(int width, int height) {
    SDL_SetWindowSize(window, width, height);
    SDL_SyncWindow(window);
}

void host_minimise(void) { SDL_MinimizeWindow(window); }

rst_window_desc host_desc(void) { return rst_sdl3_get_desc(window); }

rst_output host_output(void) { return rst_sdl3_get_output(window); }

rst_point host_pointer(void) {
    float x, y;
    SDL_GetMouseState(&x, &y);
    return rst_sdl3_get_pixel(window, x, y);
}
