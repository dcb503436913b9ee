// Optional: gives Rastrum an SDL2 window. Create it with no renderer, and with none of the flags
// for OpenGL, Vulkan or Metal. examples/hosts/sdl2.c is a whole program.

#ifndef RASTRUM_SDL2_H
#define RASTRUM_SDL2_H

#include "rastrum.h"

#include <SDL.h>
#include <SDL_syswm.h>

// A window's native handles. `system` is zero under a video driver that has none.
static inline rst_window_desc rst_sdl2_get_desc(SDL_Window *window) {
    SDL_DisplayMode mode;
    SDL_SysWMinfo native;
    rst_window_desc desc;
    SDL_zero(desc);
    desc.struct_size = sizeof desc;
    if (SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window), &mode) == 0)
        desc.refresh_millihertz = (uint32_t)mode.refresh_rate * 1000;
    SDL_VERSION(&native.version);
    if (!SDL_GetWindowWMInfo(window, &native)) return desc;
#ifdef SDL_VIDEO_DRIVER_X11
    if (native.subsystem == SDL_SYSWM_X11) {
        desc.system = RST_WINDOW_XLIB;
        desc.display = native.info.x11.display;
        desc.x11_window = (uint32_t)native.info.x11.window;
        desc.x11_screen = DefaultScreen(native.info.x11.display);
    }
#endif
#ifdef SDL_VIDEO_DRIVER_WAYLAND
    if (native.subsystem == SDL_SYSWM_WAYLAND) {
        desc.system = RST_WINDOW_WAYLAND;
        desc.display = native.info.wl.display;
        desc.window = native.info.wl.surface;
    }
#endif
#ifdef SDL_VIDEO_DRIVER_WINDOWS
    if (native.subsystem == SDL_SYSWM_WINDOWS) {
        desc.system = RST_WINDOW_WIN32;
        desc.display = native.info.win.hinstance;
        desc.window = native.info.win.window;
    }
#endif
#ifdef SDL_VIDEO_DRIVER_COCOA
    if (native.subsystem == SDL_SYSWM_COCOA) {
        desc.system = RST_WINDOW_APPKIT;
        desc.window = (void *)native.info.cocoa.window;
    }
#endif
    return desc;
}

// As rst_renderer_attach_window.
static inline rst_status rst_sdl2_attach(rst_renderer *renderer, SDL_Window *window) {
    rst_window_desc desc = rst_sdl2_get_desc(window);
    return rst_renderer_attach_window(renderer, &desc);
}

// The output to present this frame: the window's size in pixels, or empty while it is out of sight.
static inline rst_output rst_sdl2_get_output(SDL_Window *window) {
    rst_output output;
    SDL_zero(output);
    output.struct_size = sizeof output;
    if (SDL_GetWindowFlags(window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) return output;
#if SDL_VERSION_ATLEAST(2, 26, 0)
    SDL_GetWindowSizeInPixels(window, &output.width, &output.height);
#else
    SDL_GL_GetDrawableSize(window, &output.width, &output.height);
#endif
    return output;
}

// The output pixel at the position of a mouse event, for rst_layer_get_texel.
static inline rst_point rst_sdl2_get_pixel(SDL_Window *window, int x, int y) {
    rst_output output = rst_sdl2_get_output(window);
    rst_point size = {0, 0}, pixel = {0, 0};
    SDL_GetWindowSize(window, &size.x, &size.y);
    // SDL2 rounds positions down to whole units, so the middle of one is the best guess.
    rst_output_get_pixel(&output, size, x + 0.5, y + 0.5, &pixel);
    return pixel;
}

#endif
