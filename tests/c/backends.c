/* The list of adapters, the player's override, the log, the figures and the calls on a window. */

#define _POSIX_C_SOURCE 200112L

#include "fixture.h"

#include <stdlib.h>

#ifdef _WIN32
#define setenv(name, value, overwrite) _putenv_s(name, value)
#endif

static rst_backend_info info_of(rst_renderer *of) {
    rst_backend_info info = {.struct_size = sizeof info};
    CHECK_OK(rst_renderer_get_backend(of, &info));
    return info;
}

/* It has to come before anything has loaded a driver. */
static void software_loads_no_driver(void) {
#ifdef __linux__
    static const char *const parts[] = {"vulkan", "libEGL", "libGL", "libX", "libxcb", "wayland"};
    char line[1024];
    if (!open_fixture(RST_BACKEND_SOFTWARE)) return;
    CHECK(next_frame_is_normal());
    FILE *maps = fopen("/proc/self/maps", "r");
    while (CHECK(maps) && fgets(line, sizeof line, maps))
        for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
            if (strrchr(line, '/')) CHECK(!strstr(strrchr(line, '/'), parts[i]));
    fclose(maps);
    CHECK_OK(rst_renderer_destroy(renderer));
#endif
}

static void adapters(void) {
    rst_adapter all[32], two[2] = {{.number = 77}, {.number = 77}};
    size_t count = 0, again = 0;
    CHECK_OK(rst_adapter_enumerate(all, 32, sizeof *all, &count));
    CHECK_OK(rst_adapter_enumerate(two, 1, sizeof *two, &again));
    CHECK(again == count && two[0].number == 1 && two[1].number == 77);
    CHECK(all[0].backend == RST_BACKEND_SOFTWARE && all[0].kind == RST_ADAPTER_CPU);
    CHECK(count >= 3 && all[count - 1].backend == RST_BACKEND_WGPU);

    if (!open_fixture(RST_BACKEND_SOFTWARE)) return;
    for (const rst_adapter *it = all; it < all + count; it++) {
        CHECK(it->is_available ? it->name[0] && !it->reason[0] : it->reason[0]);
        if (it->backend > LAST_BACKEND || !it->is_available) continue;
        CHECK_OK(rst_renderer_set_adapter(renderer, it->backend, it->number));
        rst_backend_info info = info_of(renderer);
        CHECK(info.backend == it->backend && info.adapter == it->number);
        CHECK(strcmp(info.description, it->name) == 0 && next_frame_is_normal());
    }
    for (rst_backend each = RST_BACKEND_SOFTWARE; each <= LAST_BACKEND; each++)
        UNAVAILABLE("no adapter 99", rst_renderer_set_adapter(renderer, each, 99));
    INVALID("no backend is named", rst_renderer_set_adapter(renderer, RST_BACKEND_AUTO, 1));
    INVALID("count is a null", rst_adapter_enumerate(all, 1, sizeof *all, NULL));
    INVALID("adapters is a null", rst_adapter_enumerate(NULL, 1, sizeof *all, &count));
    CHECK_OK(rst_renderer_destroy(renderer));
}

static void override(void) {
    static const char *const values[] = {"Software", "vulkan", "WGPU:1"};
    rst_renderer *other = NULL;
    if (!open_fixture(RST_BACKEND_SOFTWARE)) return;
    for (rst_backend each = RST_BACKEND_SOFTWARE; each <= LAST_BACKEND; each++) {
        setenv("RASTRUM_BACKEND", values[each - 1], 1);
        CHECK_OK(rst_renderer_create(NULL, &other));
        CHECK(info_of(other).backend == each);
        CHECK_OK(rst_renderer_set_backend(other, RST_BACKEND_SOFTWARE));
        CHECK(info_of(other).backend == RST_BACKEND_SOFTWARE);
        CHECK_OK(rst_renderer_destroy(other));
    }
    setenv("RASTRUM_BACKEND", "glide", 1);
    UNAVAILABLE("RASTRUM_BACKEND is \"glide\"", rst_renderer_create(NULL, &other));
    setenv("RASTRUM_BACKEND", "software:2", 1);
    UNAVAILABLE("RASTRUM_BACKEND=software:2", rst_renderer_set_backend(renderer, RST_BACKEND_AUTO));
    setenv("RASTRUM_BACKEND", "auto", 1);
    CHECK_OK(rst_renderer_set_backend(renderer, RST_BACKEND_AUTO));
    CHECK_OK(rst_renderer_destroy(renderer));
}

typedef struct heard {
    rst_renderer *renderer;
    rst_status from_inside;
    rst_log_level level;
    char line[512];
} heard;

static void RST_CALL hear(void *user, rst_log_level level, const char *line) {
    heard *last = user;
    last->level = level;
    snprintf(last->line, sizeof last->line, "%s", line);
    if (last->renderer) last->from_inside = rst_renderer_flush(last->renderer);
}

static void logging(void) {
    heard last = {0};
    rst_renderer *made = NULL;
    CHECK_OK(rst_renderer_create(
        DESC(rst_renderer_desc, .backend = RST_BACKEND_SOFTWARE, .log = hear, .log_user = &last),
        &made));
    CHECK(last.level == RST_LOG_INFO && strstr(last.line, "drawing with software"));
    last.renderer = made;
    CHECK(rst_renderer_set_backend(made, 99) == RST_ERROR_INVALID_ARGUMENT);
    CHECK(last.level == RST_LOG_ERROR && strcmp(last.line, rst_last_error()) == 0);
    CHECK(last.from_inside == RST_ERROR_BUSY);
    CHECK_OK(rst_renderer_destroy(made));
}

static rst_stats end_frame(void) {
    rst_stats frame = {.struct_size = sizeof frame};
    rst_color pixels[PIXELS];
    CHECK_OK(rst_renderer_compose(renderer, DESC(rst_output, .width = SIDE, .height = SIDE),
                                  ONE(rst_layer, .image = screen, .palette = reds), pixels,
                                  sizeof pixels));
    CHECK_OK(rst_renderer_get_frame_stats(renderer, &frame));
    return frame;
}

static void figures(void) {
    const int is_gpu = backend != RST_BACKEND_SOFTWARE;
    end_frame();
    rst_stats idle = end_frame();
    CHECK_OK(draw(canvas, (rst_quad){.image = letters}));
    CHECK_OK(draw(canvas, (rst_quad){.image = letters, .x = 100}));
    rst_stats busy = end_frame();
    CHECK(busy.quads == idle.quads + 2 && busy.culled == 1 && idle.culled == 0);
    CHECK((busy.uploaded_bytes > 0) == is_gpu && idle.uploaded_bytes == 0);
    CHECK(busy.downloaded_bytes == (is_gpu ? 4 * PIXELS : 0));
    CHECK(busy.frames_shown == 1 && busy.frames_skipped == 0 && busy.draw_nanoseconds > 0);
    CHECK(busy.frame_nanoseconds >= busy.draw_nanoseconds + busy.wait_nanoseconds);
    CHECK_OK(wipe_screen());
}

static void no_window(void) {
    const rst_output *output = DESC(rst_output, .width = 1, .height = 1);
    rst_image lost = {77};
    size_t count = 77;
    INVALID("no window is attached", rst_renderer_present(renderer, output, NULL, 0, 0));
    INVALID("desc is a null", rst_renderer_attach_window(renderer, NULL));
    INVALID("system is 0",
            rst_renderer_attach_window(renderer, DESC(rst_window_desc, .system = 0)));
    rst_window_desc *x11 = DESC(rst_window_desc, .system = RST_WINDOW_XLIB);
    rst_window_desc *win32 = DESC(rst_window_desc, .system = RST_WINDOW_WIN32);
#ifdef _WIN32
    INVALID("window is a null", rst_renderer_attach_window(renderer, win32));
    UNAVAILABLE("this platform", rst_renderer_attach_window(renderer, x11));
#else
    INVALID("display is a null", rst_renderer_attach_window(renderer, x11));
    UNAVAILABLE("this platform", rst_renderer_attach_window(renderer, win32));
#endif
    PAST("RST_MAX_QUEUE_LENGTH", rst_renderer_set_queue_length(renderer, RST_MAX_QUEUE_LENGTH + 1));
    INVALID("images is a null", rst_renderer_take_lost_images(renderer, NULL, 1, &count));
    CHECK_OK(rst_renderer_take_lost_images(renderer, &lost, 1, &count));
    CHECK(count == 0 && lost.id == 77);
    CHECK_OK(rst_renderer_detach_window(renderer));
}

/* A window of 640x480 units on a display of each scale. */
static void pointer(void) {
    for (int halves = 2; halves <= 4; halves++) {
        const rst_output *output = DESC(rst_output, .width = 320 * halves, .height = 240 * halves);
        rst_point first, last, outside;
        CHECK_OK(rst_output_get_pixel(output, POINT(640, 480), 0.4, 0, &first));
        CHECK_OK(rst_output_get_pixel(output, POINT(640, 480), 639.9, 479.9, &last));
        CHECK_OK(rst_output_get_pixel(output, POINT(640, 480), -0.1, 480, &outside));
        CHECK(first.x == 0 && last.x == output->width - 1 && last.y == output->height - 1);
        CHECK(outside.x == -1 && outside.y == output->height);
        INVALID("window_size is 0x1", rst_output_get_pixel(output, POINT(0, 1), 0, 0, &first));
    }
}

static void on_a_backend(void) {
    figures();
    no_window();
    pointer();
}

int main(void) {
    software_loads_no_driver();
    adapters();
    override();
    logging();
    return run_on_each_backend(on_a_backend);
}
