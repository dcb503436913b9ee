// Draws the portal cases' frames as the original game does, through OpenGL on llvmpipe.
// peers/opengl.h says how it is run.
#define _GNU_SOURCE
#include "painter.h"
#include "peers/opengl.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <SDL3/SDL.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Threads that start later inherit this.
static void confine_to_one_core(void) {
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET(sched_getcpu(), &cores);
    if (sched_setaffinity(0, sizeof cores, &cores) != 0) die("cannot keep to one core");
}

// With no window, and with no checks for errors.
static const char *open_context(void) {
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", true);
    setenv("GALLIUM_DRIVER", "llvmpipe", true);
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    const EGLint options[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_OPENGL_NO_ERROR_KHR,
                              EGL_TRUE, EGL_NONE};
    EGLContext context = eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API)
                             ? eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, options)
                             : EGL_NO_CONTEXT;
    if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        die("cannot open OpenGL: EGL's error is %#x", eglGetError());
    const char *name = (const char *)glGetString(GL_RENDERER);
    if (!name || !strstr(name, "llvmpipe")) die("OpenGL is not on llvmpipe");
    return name;
}

// Rastrum works out the frames and a generated level's trees, and is gone before any is drawn.
static Sight *load_tour(TourLevel which, TourStop *stops) {
    rst_renderer_desc desc = {
        .struct_size = sizeof desc, .backend = RST_BACKEND_SOFTWARE, .threads = 1};
    rst_renderer *renderer;
    check(rst_renderer_create(&desc, &renderer));
    PortalTour tour = {0};
    tour_load(&tour, renderer, which);
    memcpy(stops, tour.stops, sizeof tour.stops);
    Sight *sight = sight_create(&tour.world);
    world_destroy(&tour.world);
    check(rst_renderer_destroy(renderer));
    return sight;
}

static void answer(const void *bytes, size_t size) {
    if (fwrite(bytes, size, 1, stdout) != 1 || fflush(stdout) != 0) die("nothing reads the peer");
}

int main(int argc, char **argv) {
    if (argc != 5) die("usage: opengl-peer LEVEL WIDTH HEIGHT CORES");
    TourLevel which = (TourLevel)(abs(atoi(argv[1])) % TOUR_LEVEL_COUNT);
    rst_point size = {atoi(argv[2]), atoi(argv[3])};
    if (atoi(argv[4]) == 1) confine_to_one_core();
    TourStop stops[FRAME_COUNT];
    Sight *sight = load_tour(which, stops);
    char name[PEER_NAME_SIZE] = {0};
    snprintf(name, sizeof name, "%s", open_context());
    Painter *painter = painter_create(tour_level(which), size);
    uint32_t *pixels = allocate((size_t)size.x * size.y, sizeof *pixels);
    answer(name, sizeof name);

    for (int request; (request = getchar()) != EOF;) {
        if (request == PEER_SEND_PIXELS) {
            glReadPixels(0, 0, size.x, size.y, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, pixels);
            answer(pixels, sizeof *pixels * size.x * size.y);
            continue;
        }
        const TourStop *stop = &stops[request % FRAME_COUNT];
        Uint64 start = SDL_GetTicksNS();
        const Window *windows;
        int count = sight_find_windows(sight, &stop->eye, size, &windows);
        painter_draw(painter, stop, windows, count);
        glFinish();
        double ms = (double)(SDL_GetTicksNS() - start) / 1e6;
        answer(&ms, sizeof ms);
    }
    return 0;
}
