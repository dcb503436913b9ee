// Rastrum in a GLFW window. Escape closes it.
//
//     cc -Iinclude examples/hosts/{glfw,paint}.c $(pkg-config --cflags --libs glfw3) -lrastrum

#define GLFW_INCLUDE_NONE

#include "paint.h"

#include <rastrum_glfw.h>
#include <stdio.h>

static paint_game game;

static void on_error(int code, const char *message) {
    fprintf(stderr, "GLFW error %#x: %s\n", (unsigned)code, message);
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    (void)scancode, (void)modifiers;
    if (action != GLFW_PRESS) return;
    if (key == GLFW_KEY_ESCAPE) glfwSetWindowShouldClose(window, GLFW_TRUE);
    paint_press(&game, key - GLFW_KEY_A + 'a');
}

static void on_move(GLFWwindow *window, double x, double y) {
    rst_output output = rst_glfw_get_output(window);
    if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS)
        paint_dab(&game, &output, rst_glfw_get_pixel(window, x, y));
}

int main(void) {
    glfwSetErrorCallback(on_error);
    if (!glfwInit()) return 1;
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    GLFWwindow *window = glfwCreateWindow(640, 480, "Rastrum in GLFW", NULL, NULL);
    if (!window) return 1;
    paint_open(&game);
    paint_check(rst_glfw_attach(game.renderer, window));
    glfwSetKeyCallback(window, on_key);
    glfwSetCursorPosCallback(window, on_move);

    while (!glfwWindowShouldClose(window)) {
        glfwPollEvents();
        rst_output output = rst_glfw_get_output(window);
        paint_present(&game, &output);
    }

    // The renderer goes before its window.
    rst_renderer_destroy(game.renderer);
    glfwTerminate();
    return 0;
}
