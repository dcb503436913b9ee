// Rastrum in an SDL3 window. Escape closes it.
//
//     cc -Iinclude examples/hosts/{sdl3,paint}.c $(pkg-config --cflags --libs sdl3) -lrastrum

#include "paint.h"

#include <rastrum_sdl3.h>

int main(void) {
    static paint_game game;
    SDL_WindowFlags flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY;
    SDL_Window *window =
        SDL_Init(SDL_INIT_VIDEO) ? SDL_CreateWindow("Rastrum in SDL3", 640, 480, flags) : NULL;
    if (!window) return SDL_Log("%s", SDL_GetError()), 1;
    paint_open(&game);
    paint_check(rst_sdl3_attach(game.renderer, window));

    for (bool is_running = true; is_running;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            bool is_key = event.type == SDL_EVENT_KEY_DOWN && !event.key.repeat;
            if (event.type == SDL_EVENT_QUIT || (is_key && event.key.key == SDLK_ESCAPE))
                is_running = false;
            if (is_key) paint_press(&game, (int)event.key.key);
            if (event.type == SDL_EVENT_MOUSE_MOTION && event.motion.state & SDL_BUTTON_LMASK) {
                rst_output output = rst_sdl3_get_output(window);
                paint_dab(&game, &output,
                          rst_sdl3_get_pixel(window, event.motion.x, event.motion.y));
            }
        }
        rst_output output = rst_sdl3_get_output(window);
        paint_present(&game, &output);
    }

    // The renderer goes before its window.
    rst_renderer_destroy(game.renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
}
