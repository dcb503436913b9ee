#define GLFW_INCLUDE_NONE

#include "host.h"

#include <rastrum_glfw.h>

static GLFWwindow *window;

bool host_open(int width, int height) {
    glfwInitHint(GLFW_WAYLAND_LIBDECOR, GLFW_WAYLAND_DISABLE_LIBDECOR);
    if (!glfwInit()) return false;
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_DECORATED, GLFW_FALSE);
    window = glfwCreateWindow(width, height, "test", NULL, NULL);
    return window != NULL;
}

void host_close(void) { glfwTerminate(); }

void host_pump(void) { glfwPollEvents(); }

void host_resize(int width, int height) { glfwSetWindowSize(window, width, height); }

void host_minimise(void) { glfwIconifyWindow(window); }

rst_window_desc host_desc(void) { return rst_glfw_get_desc(window); }

rst_output host_output(void) { return rst_glfw_get_output(window); }

rst_point host_pointer(void) {
    double x, y;
    glfwGetCursorPos(window, &x, &y);
    return rst_glfw_get_pixel(window, x, y);
}
