// Rastrum in an SDL2 window. Escape closes it.
//
//     cc -Iinclude examples/hosts/{sdl2,paint}.c $(pkg-config --cflags --libs sdl2) -lrastrum

#include "paint.h"

#include <rastrum_sdl2.h>

int main(int argc, char **argv) {
    static paint_game game;
    const int anywhere = SDL_WINDOWPOS_UNDEFINED;
    const Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    (void)argc, (void)argv;
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return SDL_Log("%s", SDL_GetError()), 1;
    SDL_Window *window = SDL_CreateWindow("Rastrum in SDL2", anywhere, anywhere, 640, 480, flags);
    if (!window) return SDL_Log("%s", SDL_GetError()), 1;
    paint_open(&game);
    paint_check(rst_sdl2_attach(game.renderer, window));

    for (bool is_running = true; is_running;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            bool is_key = event.type == SDL_KEYDOWN && !event.key.repeat;
            if (event.type == SDL_QUIT || (is_key && event.key.keysym.sym == SDLK_ESCAPE))
                is_running = false;
            if (is_key) paint_press(&game, event.key.keysym.sym);
            if (event.type == SDL_MOUSEMOTION && event.motion.state & SDL_BUTTON_LMASK) {
                rst_output output = rst_sdl2_get_output(window);
                paint_dab(&game, &output,
                          rst_sdl2_get_pixel(window, event.motion.x, event.motion.y));
            }
        }
        rst_output output = rst_sdl2_get_output(window);
        paint_present(&game, &output);
    }

    // The renderer goes before its window.
    rst_renderer_destroy(game.renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
}
