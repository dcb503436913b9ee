// SDL's renderers, each drawing off screen, and the cheapest way to wait for each.
#include "peers.h"

#include <stdio.h>

// With no window, presenting only submits the commands.
static void wait_for_gpu(SDL_Renderer *renderer) {
    check_sdl(SDL_SetRenderTarget(renderer, NULL) && SDL_RenderPresent(renderer));
    check_sdl(SDL_WaitForGPUIdle(SDL_GetGPURendererDevice(renderer)));
}

// This renderer submits only to present or to read, and reading one pixel is the less work.
static void wait_for_vulkan(SDL_Renderer *renderer) {
    SDL_Surface *pixel = SDL_RenderReadPixels(renderer, &(SDL_Rect){0, 0, 1, 1});
    check_sdl(pixel);
    SDL_DestroySurface(pixel);
}

static void wait_for_opengl(SDL_Renderer *renderer) {
    static SDL_FunctionPointer gl_finish;
    if (!gl_finish) check_sdl((gl_finish = SDL_GL_GetProcAddress("glFinish")));
    check_sdl(SDL_FlushRenderer(renderer));
    gl_finish();
}

static void wait_for_software(SDL_Renderer *renderer) { check_sdl(SDL_FlushRenderer(renderer)); }

// These last the whole run, so that their shaders are compiled once.
static struct GpuRenderer {
    const char *name, *driver;
    bool needs_window;
    void (*wait)(SDL_Renderer *renderer);
    bool tried;
    SDL_Renderer *renderer;
} gpu_renderers[] = {
    {.name = "SDL3 gpu", .driver = "gpu", .wait = wait_for_gpu},
    {.name = "SDL3 vulkan", .driver = "vulkan", .needs_window = true, .wait = wait_for_vulkan},
    {.name = "SDL3 opengl", .driver = "opengl", .needs_window = true, .wait = wait_for_opengl},
};

static void start(struct GpuRenderer *gpu) {
    gpu->tried = true;
    // SDL would otherwise turn Ctrl-C into an event that nothing reads.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (SDL_Init(SDL_INIT_VIDEO)) {
        SDL_Window *window =
            gpu->needs_window ? SDL_CreateWindow(gpu->name, 64, 64, SDL_WINDOW_HIDDEN) : NULL;
        gpu->renderer = gpu->needs_window ? SDL_CreateRenderer(window, gpu->driver)
                                          : SDL_CreateGPURenderer(NULL, NULL);
    }
    if (!gpu->renderer) printf("%s is left out: %s\n", gpu->name, SDL_GetError());
}

void close_gpu_renderers(void) {
    for (int i = 0; i < LENGTH_OF(gpu_renderers); i++)
        if (gpu_renderers[i].renderer) SDL_DestroyRenderer(gpu_renderers[i].renderer);
    SDL_Quit();
}

int screen_count(Device device) { return device == GPU ? LENGTH_OF(gpu_renderers) : 1; }

bool screen_open(Screen *screen, Device device, int number, int width, int height) {
    if (device == CPU) {
        *screen = (Screen){.name = "SDL3 software renderer", .wait = wait_for_software};
        screen->surface = create_surface(width, height, SDL_PIXELFORMAT_XRGB8888, NULL, NULL);
        check_sdl((screen->renderer = SDL_CreateSoftwareRenderer(screen->surface)));
        return true;
    }
    struct GpuRenderer *gpu = &gpu_renderers[number];
    if (!gpu->tried) start(gpu);
    if (!gpu->renderer) return false;
    *screen = (Screen){.name = gpu->name, .renderer = gpu->renderer, .wait = gpu->wait};
    screen->texture = screen_create_texture(screen, SDL_PIXELFORMAT_ARGB8888,
                                            SDL_TEXTUREACCESS_TARGET, width, height);
    return true;
}

SDL_Texture *screen_create_texture(Screen *screen, SDL_PixelFormat format, SDL_TextureAccess access,
                                   int width, int height) {
    SDL_Texture *texture = SDL_CreateTexture(screen->renderer, format, access, width, height);
    check_sdl(texture);
    check_sdl(SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_NONE));
    check_sdl(SDL_SetTextureScaleMode(texture, SDL_SCALEMODE_NEAREST));
    return texture;
}

void screen_finish(Screen *screen) { screen->wait(screen->renderer); }

void screen_read(Screen *screen, uint32_t *pixels) {
    check_sdl(SDL_SetRenderTarget(screen->renderer, screen->texture));
    SDL_Surface *surface = SDL_RenderReadPixels(screen->renderer, NULL);
    check_sdl(surface);
    read_surface(surface, pixels);
    SDL_DestroySurface(surface);
}

void screen_close(Screen *screen) {
    if (screen->texture) {
        SDL_DestroyTexture(screen->texture);
    } else {
        SDL_DestroyRenderer(screen->renderer);
        SDL_DestroySurface(screen->surface);
    }
}
