// Optional: gives Rastrum an SDL3 window. Create it with no renderer, and with none of the flags
// for OpenGL, Vulkan or Metal. examples/hosts/sdl3.c is a whole program.

#ifndef RASTRUM_SDL3_H
#define RASTRUM_SDL3_H

#include "rastrum.h"

#include <SDL3/SDL.h>

// A window's native handles. `system` is zero under a video driver that has none.
static inline rst_window_desc rst_sdl3_get_desc(SDL_Window *window) {
    SDL_PropertiesID all = SDL_GetWindowProperties(window);
    const SDL_DisplayMode *mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(window));
    rst_window_desc desc;
    SDL_zero(desc);
    desc.struct_size = sizeof desc;
    desc.refresh_millihertz = mode ? (uint32_t)(mode->refresh_rate * 1000) : 0;
    if (SDL_HasProperty(all, SDL_PROP_WINDOW_X11_DISPLAY_POINTER)) {
        desc.system = RST_WINDOW_XLIB;
        desc.display = SDL_GetPointerProperty(all, SDL_PROP_WINDOW_X11_DISPLAY_POINTER, NULL);
        desc.x11_window =
            (uint32_t)SDL_GetNumberProperty(all, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0);
        desc.x11_screen = (int32_t)SDL_GetNumberProperty(all, SDL_PROP_WINDOW_X11_SCREEN_NUMBER, 0);
    } else if (SDL_HasProperty(all, SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER)) {
        desc.system = RST_WINDOW_WAYLAND;
        desc.display = SDL_GetPointerProperty(all, SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER, NULL);
        desc.window = SDL_GetPointerProperty(all, SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER, NULL);
    } else if (SDL_HasProperty(all, SDL_PROP_WINDOW_WIN32_HWND_POINTER)) {
        desc.system = RST_WINDOW_WIN32;
        desc.display = SDL_GetPointerProperty(all, SDL_PROP_WINDOW_WIN32_INSTANCE_POINTER, NULL);
        desc.window = SDL_GetPointerProperty(all, SDL_PROP_WINDOW_WIN32_HWND_POINTER, NULL);
    } else if (SDL_HasProperty(all, SDL_PROP_WINDOW_COCOA_WINDOW_POINTER)) {
        desc.system = RST_WINDOW_APPKIT;
        desc.window = SDL_GetPointerProperty(all, SDL_PROP_WINDOW_COCOA_WINDOW_POINTER, NULL);
    }
    return desc;
}

// As rst_renderer_attach_window.
static inline rst_status rst_sdl3_attach(rst_renderer *renderer, SDL_Window *window) {
    rst_window_desc desc = rst_sdl3_get_desc(window);
    return rst_renderer_attach_window(renderer, &desc);
}

// The output to present this frame: the window's size in pixels, or empty while it is out of sight.
static inline rst_output rst_sdl3_get_output(SDL_Window *window) {
    rst_output output;
    SDL_zero(output);
    output.struct_size = sizeof output;
    if (!(SDL_GetWindowFlags(window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)))
        SDL_GetWindowSizeInPixels(window, &output.width, &output.height);
    return output;
}

// The output pixel at the position of a mouse event, for rst_layer_get_texel.
static inline rst_point rst_sdl3_get_pixel(SDL_Window *window, float x, float y) {
    rst_output output = rst_sdl3_get_output(window);
    rst_point size = {0, 0}, pixel = {0, 0};
    SDL_GetWindowSize(window, &size.x, &size.y);
    rst_output_get_pixel(&output, size, x, y, &pixel);
    return pixel;
}

#endif
