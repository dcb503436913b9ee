// What a game does to its window. Each scenario that is named on the command line is run on every
// adapter, or once if it goes through them by itself.

#define _POSIX_C_SOURCE 200809L

#include "game.h"

#include <malloc.h>
#include <unistd.h>

enum { SOFTWARE, VULKAN, WGPU, OPENGL, LANES };
static const char *const lane_names[LANES] = {"software", "vulkan", "wgpu", "wgpu over OpenGL"};
static rst_adapter lanes[LANES];

// wgpu needs an EGL configuration with pixel buffers, which Debian 12's Mesa lacks on Wayland.
static int lane_count(void) { return is_wayland() ? OPENGL : LANES; }

static bool find_lanes(void) {
    rst_adapter all[32];
    size_t count = 0;
    CHECK_OK(rst_adapter_enumerate(all, 32, sizeof *all, &count));
    while (count-- > 0) {
        int lane = strstr(all[count].name, "over OpenGL") ? OPENGL : (int)all[count].backend - 1;
        if (all[count].is_available) lanes[lane] = all[count];
    }
    for (int lane = 0; lane < LANES; lane++) {
        check_context = lane_names[lane];
        if (!CHECK(lanes[lane].is_available)) return false;
    }
    return true;
}

// The screen has the composition, greys keep their bytes, and nothing is read back on the way.
static void picture(const rst_adapter *adapter) {
    if (!open_game(adapter, 800, 600)) return;
    CHECK(comes_to_show(800, 600));
    uint32_t grey = 0;
    while (!checks_failed && grey < 256 &&
           display_color(found_at.x + (int)grey, found_at.y + RAMP_TOP) == grey * 0x010101)
        grey++;
    CHECK(grey == 256);
    present(game_output());
    rst_stats frame = present(game_output());
    CHECK(frame.downloaded_bytes == 0 && frame.uploaded_bytes == 0);
    CHECK(frame.frames_shown + frame.frames_skipped == 1);
    CHECK(frame.frame_nanoseconds >= frame.draw_nanoseconds + frame.wait_nanoseconds);

    // No toolkit makes a window with no pixels, but one may report it.
    static const rst_point sizes[] = {{640, 480}, {640, 0}, {0, 0}, {1, 1}, {333, 277}, {800, 600}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        rst_output output = {
            .struct_size = sizeof output, .width = sizes[i].x, .height = sizes[i].y};
        if (output.height == 0) {
            frame = present(output);
            CHECK(frame.frames_skipped == 1 && frame.frames_shown == 0);
        } else {
            host_resize(output.width, output.height);
            CHECK(comes_to_show(output.width, output.height));
        }
    }
    for (uint32_t has_vsync = 0; has_vsync <= 1; has_vsync++) {
        CHECK_OK(rst_renderer_set_vsync(renderer, has_vsync));
        layers[LAYER_CURSOR].offset.x += 11;
        CHECK(comes_to_show(800, 600));
    }
    CHECK(runs_on(adapter));
    close_game();
}

// A game that changes its video mode closes the window, and the display with it.
static void another_window(const rst_adapter *adapter) {
    if (!open_game(adapter, 320, 240)) return;
    CHECK(comes_to_show(320, 240));
    rst_window_desc desc = host_desc();
    CHECK(rst_renderer_attach_window(renderer, &desc) == RST_ERROR_INVALID_ARGUMENT);
    rst_output output = game_output();
    CHECK_OK(rst_renderer_detach_window(renderer));
    host_close();
    compose(output);
    CHECK(host_open(400, 300) && attach() && comes_to_show(400, 300) && runs_on(adapter));
    close_game();
}

// The game goes on presenting at its old size, as one does that has not heard of the change.
static void minimised(const rst_adapter *adapter) {
    // The header's bound, and as much again for a busy machine.
    const double longest = 2;
    if (!open_game(adapter, 320, 240)) return;
    CHECK(comes_to_show(320, 240));
    rst_output output = game_output();
    uint64_t skipped = 0;
    host_minimise();
    for (int frame = 0; frame < 100; frame++) {
        host_pump();
        double start = now();
        skipped += present(output).frames_skipped;
        CHECK(now() - start < longest);
    }
    CHECK(skipped > 50 && !display_find(compose(output), 320, 240, &found_at));
    CHECK_OK(rst_renderer_set_vsync(renderer, 0));
    for (int frame = 0; frame < 10; frame++) present(output);
    close_game();
}

// Whether the pointer, put on a pixel of the picture, comes to be on this texel of the world.
static bool points_at(int x, int y, rst_point expected) {
    rst_output output = game_output();
    rst_point texel = {-1, -1};
    display_point_at(found_at.x + x, found_at.y + y);
    for (double start = now(); !checks_failed && now() - start < PATIENCE; nap()) {
        host_pump();
        CHECK_OK(rst_layer_get_texel(renderer, &output, &layers[LAYER_WORLD], sizeof *layers,
                                     host_pointer(), &texel, NULL));
        if (texel.x == expected.x && texel.y == expected.y) return true;
    }
    return false;
}

static void scaled(const rst_adapter *adapter) {
    double scale = atof(getenv("DISPLAY_SCALE") ? getenv("DISPLAY_SCALE") : "1");
    int width = (int)(GAME_WIDTH * scale), height = (int)(GAME_HEIGHT * scale);
    if (!open_game(adapter, GAME_WIDTH, GAME_HEIGHT)) return;
    CHECK(comes_to_show(width, height));
    rst_output output = game_output();
    rst_rect area = {0};
    CHECK_OK(rst_layer_get_rect(renderer, &output, &layers[LAYER_WORLD], sizeof *layers, &area));
    CHECK(area.x == 0 && area.y == 0 && area.width == width && area.height == height);
    CHECK(points_at(width / 4, height / 2, (rst_point){GAME_WIDTH / 4, GAME_HEIGHT / 2}));
    CHECK(points_at(0, 0, (rst_point){0, 0}));
    CHECK(points_at(width - 1, 0, (rst_point){GAME_WIDTH - 1, 0}));
    CHECK(points_at(0, height - 1, (rst_point){0, GAME_HEIGHT - 1}));
    CHECK(points_at(width - 1, height - 1, (rst_point){GAME_WIDTH - 1, GAME_HEIGHT - 1}));
    close_game();
}

// The step at which the cursor is on the screen now, or -1.
static int cursor_step(int steps) {
    rst_point unused;
    display_find(&(uint32_t){0}, 1, 1, &unused);
    for (int step = 0; step < steps; step++) {
        int x = found_at.x + step * CURSOR_SIDE, y = found_at.y + layers[LAYER_CURSOR].offset.y;
        if (display_color(x, y) == 0xffffff) return step;
    }
    return -1;
}

// With a queue of one, a frame that has been presented is all that the screen can lack.
static void lag(const rst_adapter *adapter) {
    enum { STEPS = 30 };
    // Weston has a frame of its own on its way to the X server.
    const int most = is_wayland() ? 2 : 1;
    if (!open_game(adapter, 320, 240)) return;
    CHECK_OK(rst_renderer_set_queue_length(renderer, 1));
    layers[LAYER_CURSOR].offset.x = 0;
    CHECK(comes_to_show(320, 240));
    int sent[STEPS + 2] = {0}, count = 2;
    double start = now();
    for (int step = 1; step < STEPS; step++) {
        host_pump();
        layers[LAYER_CURSOR].offset.x = step * CURSOR_SIDE;
        if (!present(game_output()).frames_shown) continue;
        sent[count++] = step;
        CHECK(cursor_step(STEPS) >= sent[count - 1 - most]);
    }
    // Vsync holds the rate down to the display's 60 Hz.
    CHECK(count > STEPS / 2 && now() - start > (STEPS - 4) / 60.0);
    close_game();
}

// The display is said to be slow, so that only waiting for it could take this long.
static void vsync(const rst_adapter *adapter) {
    if (!open_game(adapter, 320, 240)) return;
    rst_window_desc desc = host_desc();
    desc.refresh_millihertz = 1000;
    CHECK_OK(rst_renderer_detach_window(renderer));
    CHECK_OK(rst_renderer_attach_window(renderer, &desc));
    present(game_output());
    CHECK_OK(rst_renderer_set_vsync(renderer, 0));
    double start = now();
    for (int frame = 0; frame < 20; frame++) CHECK(present(game_output()).frames_shown == 1);
    CHECK(now() - start < 10);
    close_game();
}

static void swap_to(int lane) {
    check_context = lane_names[lane];
    CHECK_OK(rst_renderer_set_adapter(renderer, lanes[lane].backend, lanes[lane].number));
    CHECK(runs_on(&lanes[lane]));
}

// Goes round the lanes, and checks after each swap that the screen comes to have the first picture
// again. In between it has another, so that a window left as it was would not pass.
static void swap_through(const int *order, int length, int rounds, void (*after_round)(int round)) {
    static uint32_t pictures[2][320 * 240];
    if (!open_game(&lanes[order[length - 1]], 320, 240)) return;
    for (int i = 0; i < 2; i++) {
        layers[LAYER_CURSOR].offset.x = 40 * i;
        memcpy(pictures[i], compose(game_output()), sizeof *pictures);
    }
    for (int swaps = 0; swaps < rounds * length && !checks_failed; swaps++) {
        swap_to(order[swaps % length]);
        layers[LAYER_CURSOR].offset.x = 40 * (swaps % 2);
        CHECK(comes_to_have(pictures[swaps % 2], 320, 240));
        if (after_round && (swaps + 1) % length == 0) after_round(swaps / length);
    }
    close_game();
}

// A round in which each lane follows each other.
static const int PAIRS[] = {VULKAN, WGPU,   VULKAN, SOFTWARE, WGPU,   SOFTWARE, OPENGL,
                            VULKAN, OPENGL, WGPU,   OPENGL,   OPENGL, SOFTWARE};
enum { PAIRS_WITHOUT_OPENGL = 6, ALL_PAIRS = sizeof PAIRS / sizeof *PAIRS };

static void every_pair(void) {
    swap_through(PAIRS, lane_count() == LANES ? ALL_PAIRS : PAIRS_WITHOUT_OPENGL, 1, NULL);
}

enum { ROUNDS = 20, WARM_ROUNDS = 3 };

static int count_lines(const char *path) {
    FILE *file = fopen(path, "r");
    int lines = 0;
    for (int c; file && (c = fgetc(file)) != EOF;) lines += c == '\n';
    if (file) fclose(file);
    return lines;
}

static long resident_kib(void) {
    long pages = 0;
    malloc_trim(0);
    FILE *file = fopen("/proc/self/statm", "r");
    CHECK(file && fscanf(file, "%*d %ld", &pages) == 1);
    if (file) fclose(file);
    return pages * sysconf(_SC_PAGESIZE) / 1024;
}

// The validation layer's own memory grows with each device, so this is for a run without it.
static void check_level(int round) {
    // What is resident also has the allocator's slack, in each thread that a driver has started.
    const long most_heap_kib = 512, most_resident_kib = 8 * 1024, most_mappings = 50;
    static struct usage {
        long heap_kib, resident_kib, mappings;
        int next_file;
    } first;
    struct mallinfo2 heap = mallinfo2();
    struct usage last = {(long)(heap.uordblks + heap.hblkhd) / 1024, resident_kib(),
                         count_lines("/proc/self/maps"), dup(STDOUT_FILENO)};
    close(last.next_file);
    if (round == WARM_ROUNDS - 1) first = last;
    if (round < ROUNDS - 1) return;
    printf("the last %d swaps added %ld KiB of heap, %ld KiB resident and %ld mappings\n",
           PAIRS_WITHOUT_OPENGL * (ROUNDS - WARM_ROUNDS), last.heap_kib - first.heap_kib,
           last.resident_kib - first.resident_kib, last.mappings - first.mappings);
    CHECK(last.heap_kib - first.heap_kib < most_heap_kib);
    CHECK(last.resident_kib - first.resident_kib < most_resident_kib);
    CHECK(last.mappings - first.mappings < most_mappings && last.next_file == first.next_file);
}

static void many_swaps(void) { swap_through(PAIRS, PAIRS_WITHOUT_OPENGL, ROUNDS, NULL); }

static void level_memory(void) { swap_through(PAIRS, PAIRS_WITHOUT_OPENGL, ROUNDS, check_level); }

// It hides the driver for good, so it has to come last.
static void no_vulkan(void) {
    if (!open_game(&lanes[SOFTWARE], 320, 240)) return;
    setenv("VK_ICD_FILENAMES", "no-such-driver.json", 1);
    setenv("VK_DRIVER_FILES", "no-such-driver.json", 1);
    for (int round = 0; round < (lane_count() == LANES ? 2 : 1); round++) {
        rst_backend running = round ? RST_BACKEND_WGPU : RST_BACKEND_SOFTWARE;
        rst_backend_info info = {.struct_size = sizeof info};
        CHECK_OK(rst_renderer_set_backend(renderer, running));
        CHECK(rst_renderer_set_backend(renderer, RST_BACKEND_VULKAN) == RST_ERROR_UNAVAILABLE);
        CHECK(strstr(rst_last_error(), "Vulkan is unavailable: no driver"));
        CHECK_OK(rst_renderer_get_backend(renderer, &info));
        CHECK(info.backend == running);
        CHECK(running == RST_BACKEND_SOFTWARE || strstr(info.description, "over OpenGL"));
        layers[LAYER_CURSOR].offset.x += 11;
        CHECK(comes_to_show(320, 240));
    }
    close_game();
}

static const struct scenario {
    const char *name;
    void (*on_each)(const rst_adapter *adapter);
    void (*once)(void);
} scenarios[] = {
    {"picture", picture, NULL},
    {"another-window", another_window, NULL},
    {"minimised", minimised, NULL},
    {"scaled", scaled, NULL},
    {"lag", lag, NULL},
    {"vsync", vsync, NULL},
    {"every-pair", NULL, every_pair},
    {"many-swaps", NULL, many_swaps},
    {"level-memory", NULL, level_memory},
    {"no-vulkan", NULL, no_vulkan},
};

static bool run(const char *name) {
    for (size_t i = 0; i < sizeof scenarios / sizeof *scenarios; i++) {
        if (strcmp(name, scenarios[i].name) != 0) continue;
        if (scenarios[i].once) scenarios[i].once();
        for (int lane = 0; scenarios[i].on_each && lane < lane_count(); lane++) {
            check_context = lane_names[lane];
            scenarios[i].on_each(&lanes[lane]);
        }
        return true;
    }
    return false;
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    if (CHECK(display_open()) && find_lanes())
        for (int i = 1; i < argc; i++) {
            double start = now();
            CHECK(run(argv[i]));
            printf("%s, %.1f s\n", argv[i], now() - start);
        }
    return check_summary();
}
