// From creation to the first frame in a window, and a swap with 256 MiB of images, against SDL3's
// renderers. Each sample is a new process, which has loaded no driver: this program runs itself,
// with the trial named in its environment.
#include "cases.h"
#include "harness/report.h"
#include "peers/peers.h"

#include <rastrum_sdl3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TRIAL_VARIABLE "BENCH_PRESENT_TRIAL"
#define RESULT_MARK "trial: "

enum { WIDTH = 640, HEIGHT = 480, MOST_IMAGES = 64 };
static const double TARGET = 1;

// A frame is a grid of images, each of one colour.
typedef struct Work {
    const char *name;
    int columns, image_width, image_height;
    // Whether another backend has drawn a frame before the clock starts.
    bool is_swap;
    int rounds;
} Work;

static const Work WORKS[] = {{"present-first-frame", 1, WIDTH, HEIGHT, false, 15},
                             {"present-swap-256-mib", 8, 1024, 1024, true, 3}};

typedef struct Runner {
    const char *name;
    Device device;
    // Rastrum's backend, or else SDL's renderer.
    rst_backend backend;
    const char *driver;
} Runner;

// Vulkan follows each of these.
enum { OUR_SOFTWARE = 0, THEIR_SOFTWARE = 3 };
static const Runner RUNNERS[] = {{"software", CPU, RST_BACKEND_SOFTWARE, NULL},
                                 {"vulkan", GPU, RST_BACKEND_VULKAN, NULL},
                                 {"wgpu", GPU, RST_BACKEND_WGPU, NULL},
                                 {"SDL3 software renderer", CPU, 0, "software"},
                                 {"SDL3 vulkan", GPU, 0, "vulkan"},
                                 {"SDL3 gpu", GPU, 0, "gpu"},
                                 {"SDL3 opengl", GPU, 0, "opengl"}};

// ---- One trial ----

typedef struct Trial {
    const Work *work;
    int count;
    uint32_t *pixels[MOST_IMAGES];
    SDL_Window *window;
    rst_renderer *ours;
    rst_layer layers[MOST_IMAGES];
    SDL_Renderer *theirs;
} Trial;

static rst_rect cell_of(const Work *work, int image) {
    int width = WIDTH / work->columns, height = HEIGHT / work->columns;
    return (rst_rect){image % work->columns * width, image / work->columns * height, width, height};
}

static uint32_t color_of(int image) {
    return 0xff000000u | (uint32_t)(40 + 3 * image) << 16 | (uint32_t)(200 - image) << 8 | 77;
}

static void draw_ours(Trial *trial, const Runner *runner, int count) {
    const Work *work = trial->work;
    if (trial->ours) {
        check(rst_renderer_set_backend(trial->ours, runner->backend));
    } else {
        rst_renderer_desc desc = {.struct_size = sizeof desc, .backend = runner->backend};
        rst_image_desc image = {.struct_size = sizeof image,
                                .width = work->image_width,
                                .height = work->image_height,
                                .format = RST_FORMAT_BGRX8};
        check(rst_renderer_create(&desc, &trial->ours));
        check(rst_renderer_set_vsync(trial->ours, 0));
        check(rst_sdl3_attach(trial->ours, trial->window));
        for (int i = 0; i < trial->count; i++) {
            trial->layers[i] = (rst_layer){.area = cell_of(work, i), .fit = RST_FIT_STRETCH};
            check(rst_image_create(trial->ours, &image, trial->pixels[i],
                                   4 * (size_t)image.width * image.height,
                                   &trial->layers[i].image));
        }
    }
    rst_output output = rst_sdl3_get_output(trial->window);
    check(rst_renderer_present(trial->ours, &output, trial->layers, count, sizeof(rst_layer)));
    check(rst_renderer_finish(trial->ours));
}

// An SDL renderer takes its textures with it, so the game has to give them to the next.
static void draw_theirs(Trial *trial, const Runner *runner, int count) {
    const Work *work = trial->work;
    if (trial->theirs) SDL_DestroyRenderer(trial->theirs);
    if (SDL_WindowHasSurface(trial->window)) SDL_DestroyWindowSurface(trial->window);
    check_sdl((trial->theirs = SDL_CreateRenderer(trial->window, runner->driver)));
    if (count < trial->count) check_sdl(SDL_RenderClear(trial->theirs));
    for (int i = 0; i < trial->count; i++) {
        SDL_Texture *texture =
            SDL_CreateTexture(trial->theirs, SDL_PIXELFORMAT_XRGB8888, SDL_TEXTUREACCESS_STATIC,
                              work->image_width, work->image_height);
        rst_rect cell = cell_of(work, i);
        check_sdl(texture && SDL_SetTextureScaleMode(texture, SDL_SCALEMODE_NEAREST));
        check_sdl(SDL_UpdateTexture(texture, NULL, trial->pixels[i], 4 * work->image_width));
        if (i < count)
            check_sdl(SDL_RenderTexture(trial->theirs, texture, NULL,
                                        &(SDL_FRect){cell.x, cell.y, cell.width, cell.height}));
    }
    check_sdl(SDL_RenderPresent(trial->theirs));
}

// Asks the X server whether the last pixel of an image's cell has its colour.
static bool window_shows(const Trial *trial, int image) {
    // How Xlib's XImage starts.
    typedef struct Shot {
        int width, height, offset, format;
        uint32_t *pixels;
    } Shot;
    typedef Shot *GetImage(void *, unsigned long, int, int, unsigned, unsigned, unsigned long, int);
    enum { Z_PIXMAP = 2 };
    static GetImage *get_image;
    if (!get_image)
        get_image = (GetImage *)SDL_LoadFunction(SDL_LoadObject("libX11.so.6"), "XGetImage");
    check_sdl(get_image);
    rst_window_desc native = rst_sdl3_get_desc(trial->window);
    rst_rect cell = cell_of(trial->work, image);
    Shot *shot = get_image(native.display, native.x11_window, cell.x + cell.width - 1,
                           cell.y + cell.height - 1, 1, 1, ~0ul, Z_PIXMAP);
    return shot && ((*shot->pixels ^ color_of(image)) & 0xffffff) == 0;
}

static bool has_loaded_a_driver(void) {
    char line[1024];
    bool has = false;
    FILE *maps = fopen("/proc/self/maps", "r");
    if (!maps) die("cannot read /proc/self/maps");
    while (fgets(line, sizeof line, maps))
        has |= strstr(line, "/libvulkan") || strstr(line, "/libGL") || strstr(line, "/libEGL");
    fclose(maps);
    return has;
}

// The clock stops when the X server has the picture.
static void run_trial(const Work *work, const Runner *runner) {
    Trial trial = {.work = work, .count = work->columns * work->columns};
    size_t area = (size_t)work->image_width * work->image_height;
    for (int i = 0; i < trial.count; i++) {
        trial.pixels[i] = allocate(area, sizeof(uint32_t));
        SDL_memset4(trial.pixels[i], color_of(i), area);
    }
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "x11");
    // SDL's software renderer would otherwise start OpenGL to show its frames.
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    check_sdl(SDL_Init(SDL_INIT_VIDEO));
    check_sdl((trial.window = SDL_CreateWindow(work->name, WIDTH, HEIGHT, 0)));
    check_sdl(SDL_SyncWindow(trial.window));

    void (*draw)(Trial *, const Runner *, int) = runner->driver ? draw_theirs : draw_ours;
    int other = (runner->driver ? THEIR_SOFTWARE : OUR_SOFTWARE) + (runner->device == CPU);
    // The frame before a swap lacks the last image, by which the frame after it is known.
    if (work->is_swap) draw(&trial, &RUNNERS[other], trial.count - 1);
    if (window_shows(&trial, trial.count - 1)) die("%s: the picture is there too soon", work->name);
    Uint64 start = SDL_GetTicksNS();
    draw(&trial, runner, trial.count);
    while (!window_shows(&trial, trial.count - 1))
        if (SDL_GetTicksNS() - start > 60 * SDL_NS_PER_SECOND)
            die("%s: nothing is shown", work->name);
    double ms = (double)(SDL_GetTicksNS() - start) / 1e6;

    for (int i = 0; i < trial.count; i++)
        if (!window_shows(&trial, i)) die("%s: %s has a wrong picture", work->name, runner->name);
    if (runner->backend == RST_BACKEND_SOFTWARE && !work->is_swap && has_loaded_a_driver())
        die("%s: software has loaded a GPU driver", work->name);
    printf(RESULT_MARK "%f\n", ms);
    fflush(stdout);
    _Exit(0);
}

// ---- The race ----

// Negative if the trial failed.
static double time_trial(int work, int runner) {
    char trial[16];
    snprintf(trial, sizeof trial, "%d %d", work, runner);
    SDL_SetEnvironmentVariable(SDL_GetEnvironment(), TRIAL_VARIABLE, trial, true);
    SDL_Process *process =
        SDL_CreateProcess((const char *[]){"/proc/self/exe", WORKS[work].name, NULL}, true);
    check_sdl(process);
    char *said = SDL_ReadProcess(process, NULL, NULL),
         *result = said ? strstr(said, RESULT_MARK) : NULL;
    double ms = result ? atof(result + strlen(RESULT_MARK)) : -1;
    SDL_free(said);
    SDL_DestroyProcess(process);
    return ms;
}

static void race(int work) {
    enum { COUNT = LENGTH_OF(RUNNERS) };
    const char *name = WORKS[work].name;
    Entry *entries = allocate(COUNT, sizeof *entries), *best[DEVICE_COUNT] = {0};
    Player players[COUNT];
    for (int round = 0; round < WORKS[work].rounds; round++)
        for (int i = 0; i < COUNT; i++)
            entries[i].samples[entries[i].sample_count++] = time_trial(work, i);

    printf("\n%s: %dx%d pixels, in a new process\n", name, WIDTH, HEIGHT);
    for (int i = 0; i < COUNT; i++) {
        Entry *entry = &entries[i], **fastest = &best[RUNNERS[i].device];
        players[i] = (Player){.name = RUNNERS[i].name};
        entry->player = &players[i];
        take_median(entry);
        bool has_failed = entry->samples[0] < 0;
        if (!RUNNERS[i].driver) {
            if (has_failed) die("%s/%s failed", name, RUNNERS[i].name);
        } else if (has_failed) {
            printf("  %s is left out\n", RUNNERS[i].name);
        } else {
            printf("  %-30s %9.3f\n", RUNNERS[i].name, entry->ms);
            if (!*fastest || entry->ms < (*fastest)->ms) *fastest = entry;
        }
    }
    for (int i = 0; !RUNNERS[i].driver; i++) {
        Device device = RUNNERS[i].device;
        if (!best[device]) die("%s: no peer is available", name);
        int threads = device == CPU ? SDL_min(SDL_GetNumLogicalCPUCores(), 8) : 1;
        report_row(name, RUNNERS[i].name, threads, &entries[i], best[device], TARGET);
    }
    release_memory();
}

void run_present_cases(void) {
    const char *trial = getenv(TRIAL_VARIABLE);
    int work, runner;
    if (trial && sscanf(trial, "%d %d", &work, &runner) == 2)
        run_trial(&WORKS[work], &RUNNERS[runner]);
    for (work = 0; work < LENGTH_OF(WORKS); work++)
        if (claim_own_race(WORKS[work].name)) race(work);
}
