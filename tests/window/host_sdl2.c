#include "host.h"

#include <rastrum_sdl2.h>

static SDL_Window *window;

bool host_open(int width, int height) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return false;
    window = SDL_CreateWindow("test", 0, 0, width, height,
                              SDL_WINDOW_BORDERLESS | SDL_WINDOW_ALLOW_HIGHDPI);
    return window != NULL;
}

void host_close(void) {
    SDL_DestroyWindow(window);
    SDL_Quit();
}

void host_pump(void) {
    for (SDL_Event event; SDL_PollEvent(&event);) continue;
}

void host_resize(int width, int height) { SDL_SetWindowSize(window, width, height); }

void host_minimise(void) { SDL_MinimizeWindow(window); }

rst_window_desc host_desc(void) { return rst_sdl2_get_desc(window); }

rst_output host_output(void) { return rst_sdl2_get_output(window); }

rst_point host_pointer(void) {
    int x, y;
    SDL_GetMouseState(&x, &y);
    return rst_sdl2_get_pixel(window, x, y);
}
