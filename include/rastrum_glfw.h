// Optional: gives Rastrum a GLFW window. Create it with the hint GLFW_CLIENT_API at GLFW_NO_API.
// examples/hosts/glfw.c is a whole program.
//
// On Linux it expects X11 in GLFW 3.3, and both X11 and Wayland in later versions. For a GLFW that
// has only one, first define GLFW_EXPOSE_NATIVE_X11 or GLFW_EXPOSE_NATIVE_WAYLAND.

#ifndef RASTRUM_GLFW_H
#define RASTRUM_GLFW_H

#include "rastrum.h"

#include <GLFW/glfw3.h>
#include <string.h>

#if defined(_WIN32)
#ifndef GLFW_EXPOSE_NATIVE_WIN32
#define GLFW_EXPOSE_NATIVE_WIN32
#endif
#elif defined(__APPLE__)
#ifndef GLFW_EXPOSE_NATIVE_COCOA
#define GLFW_EXPOSE_NATIVE_COCOA
#endif
#elif !defined(GLFW_EXPOSE_NATIVE_X11) && !defined(GLFW_EXPOSE_NATIVE_WAYLAND)
#define GLFW_EXPOSE_NATIVE_X11
#ifdef GLFW_PLATFORM_WAYLAND
#define GLFW_EXPOSE_NATIVE_WAYLAND
#endif
#endif
#include <GLFW/glfw3native.h>

// Before GLFW 3.4 a build has only one platform.
#ifdef GLFW_PLATFORM
#define RST_GLFW_RUNS_ON(platform) (glfwGetPlatform() == (platform))
#else
#define RST_GLFW_RUNS_ON(platform) 1
#endif

// A window's native handles. `system` is zero on a platform that has none.
static inline rst_window_desc rst_glfw_get_desc(GLFWwindow *window) {
    GLFWmonitor *own = glfwGetWindowMonitor(window), *monitor = own ? own : glfwGetPrimaryMonitor();
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    rst_window_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.refresh_millihertz =
        mode && mode->refreshRate > 0 ? (uint32_t)mode->refreshRate * 1000 : 0;
#ifdef GLFW_EXPOSE_NATIVE_X11
    if (RST_GLFW_RUNS_ON(GLFW_PLATFORM_X11)) {
        desc.system = RST_WINDOW_XLIB;
        desc.display = glfwGetX11Display();
        desc.x11_window = (uint32_t)glfwGetX11Window(window);
        desc.x11_screen = DefaultScreen(glfwGetX11Display());
    }
#endif
#ifdef GLFW_EXPOSE_NATIVE_WAYLAND
    if (RST_GLFW_RUNS_ON(GLFW_PLATFORM_WAYLAND)) {
        desc.system = RST_WINDOW_WAYLAND;
        desc.display = glfwGetWaylandDisplay();
        desc.window = glfwGetWaylandWindow(window);
    }
#endif
#ifdef GLFW_EXPOSE_NATIVE_WIN32
    if (RST_GLFW_RUNS_ON(GLFW_PLATFORM_WIN32)) {
        desc.system = RST_WINDOW_WIN32;
        desc.window = glfwGetWin32Window(window);
    }
#endif
#ifdef GLFW_EXPOSE_NATIVE_COCOA
    if (RST_GLFW_RUNS_ON(GLFW_PLATFORM_COCOA)) {
        desc.system = RST_WINDOW_APPKIT;
        desc.window = (void *)glfwGetCocoaWindow(window);
    }
#endif
    return desc;
}

// As rst_renderer_attach_window.
static inline rst_status rst_glfw_attach(rst_renderer *renderer, GLFWwindow *window) {
    rst_window_desc desc = rst_glfw_get_desc(window);
    return rst_renderer_attach_window(renderer, &desc);
}

// The output to present this frame: the window's size in pixels, or empty while it is out of sight.
static inline rst_output rst_glfw_get_output(GLFWwindow *window) {
    rst_output output;
    memset(&output, 0, sizeof output);
    output.struct_size = sizeof output;
    if (glfwGetWindowAttrib(window, GLFW_VISIBLE) && !glfwGetWindowAttrib(window, GLFW_ICONIFIED))
        glfwGetFramebufferSize(window, &output.width, &output.height);
    return output;
}

// The output pixel at a cursor position, for rst_layer_get_texel.
static inline rst_point rst_glfw_get_pixel(GLFWwindow *window, double x, double y) {
    rst_output output = rst_glfw_get_output(window);
    rst_point size = {0, 0}, pixel = {0, 0};
    glfwGetWindowSize(window, &size.x, &size.y);
    rst_output_get_pixel(&output, size, x, y, &pixel);
    return pixel;
}

#endif
