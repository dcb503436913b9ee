/* A renderer with one object of each kind, on each backend in turn, and the check for refusals. */

#ifndef FIXTURE_H
#define FIXTURE_H

#include "check.h"
#include "rastrum.h"

#include <string.h>

/* A pointer to a descriptor with its size set. */
#define DESC(type, ...) (&(type){.struct_size = sizeof(type), __VA_ARGS__})
/* One struct, as the pointer, count and element size of an array. */
#define ONE(type, ...) &(type){__VA_ARGS__}, 1, sizeof(type)
#define RECT(x, y, width, height) ((rst_rect){x, y, width, height})
#define POINT(x, y) ((rst_point){x, y})
#define WHOLE RECT(0, 0, 0, 0)

enum { SIDE = 4, PIXELS = SIDE * SIDE };

static rst_renderer *renderer;
static rst_backend backend;
/* SIDE by SIDE indices, and a canvas on them. */
static rst_image screen;
static rst_canvas canvas;
/* The same in RGBA. */
static rst_image color_screen;
static rst_canvas color_canvas;
/* The indices "ab" over "cd". */
static rst_image letters;
/* Entry n has red n. */
static rst_palette reds;
/* 256 rows that change nothing. */
static rst_table table;
static rst_list list;
/* Two by two empty tiles. */
static rst_scanline world;

static inline rst_status create_target(rst_format format, rst_image *image, rst_canvas *out) {
    rst_status status = rst_image_create(
        renderer, DESC(rst_image_desc, .width = SIDE, .height = SIDE, .format = format), NULL, 0,
        image);
    if (status != RST_OK) return status;
    return rst_canvas_create(renderer, DESC(rst_canvas_desc, .target = *image), out);
}

static inline rst_status draw(rst_canvas on, rst_quad quad) {
    return rst_canvas_draw_quads(renderer, on, &quad, 1, sizeof quad);
}

static inline rst_status wipe_screen(void) {
    return rst_canvas_clear(renderer, canvas, (rst_color){0, 0, 0, 0}, '.');
}

/* Whether the screen's indices spell these rows, which have a space between them. It is wiped. */
static inline int screen_is(const char *rows) {
    char shown[] = "???? ???? ???? ????";
    const rst_transfer *spaced = DESC(rst_transfer, .pitch = SIDE + 1);
    if (rst_image_read(renderer, screen, spaced, shown, sizeof shown - 1) != RST_OK) return 0;
    if (strcmp(shown, rows) != 0) printf("the screen is \"%s\"\n", shown);
    return wipe_screen() == RST_OK && strcmp(shown, rows) == 0;
}

/* Whether the reds of the RGBA screen spell these rows. */
static inline int reds_are(const char *rows) {
    rst_color pixels[PIXELS];
    char shown[] = "???? ???? ???? ????";
    if (rst_image_read(renderer, color_screen, NULL, pixels, sizeof pixels) != RST_OK) return 0;
    for (int n = 0; n < PIXELS; n++) shown[n + n / SIDE] = (char)pixels[n].r;
    if (strcmp(shown, rows) != 0) printf("the reds are \"%s\"\n", shown);
    return strcmp(shown, rows) == 0;
}

/* Also shows that nothing else has been drawn since the screen was wiped. */
static inline int next_frame_is_normal(void) {
    return draw(canvas, (rst_quad){.image = letters, .x = 1, .y = 2}) == RST_OK &&
           screen_is(".... .... .ab. .cd.");
}

static inline void check_refusal(const char *file, int line, rst_status status, rst_status expected,
                                 const char *cause, const char *call) {
    const char *message = rst_last_error();
    const char *function = strncmp(call, "draw(", 5) == 0 ? "rst_canvas_draw_quads(" : call;
    size_t length = strcspn(function, "(");
    int names_function = strncmp(message, function, length) == 0 && message[length] == ':';
    char detail[600];
    snprintf(detail, sizeof detail, "gave %d, \"%.512s\"", (int)status, message);
    check_at(file, line, status == expected && names_function && strstr(message, cause), call,
             detail);
    check_at(file, line, next_frame_is_normal(), "the frame after", call);
}

/* Each checks the status, the message's function and cause, and the next frame. */
#define INVALID(cause, call)                                                                       \
    check_refusal(__FILE__, __LINE__, call, RST_ERROR_INVALID_ARGUMENT, cause, #call)
#define STALE(name, call)                                                                          \
    check_refusal(__FILE__, __LINE__, call, RST_ERROR_STALE_HANDLE, name " is a stale", #call)
#define UNAVAILABLE(cause, call)                                                                   \
    check_refusal(__FILE__, __LINE__, call, RST_ERROR_UNAVAILABLE, cause, #call)
#define PAST(limit, call) check_refusal(__FILE__, __LINE__, call, RST_ERROR_LIMIT, limit, #call)

static inline int open_fixture(rst_backend wanted) {
    static const char *const names[] = {"auto", "software", "vulkan", "wgpu"};
    rst_color colors[256];
    for (int n = 0; n < 256; n++) colors[n] = (rst_color){(uint8_t)n, 0, 0, 255};
    backend = wanted;
    check_context = names[backend];
    const rst_image_desc *two_by_two =
        DESC(rst_image_desc, .width = 2, .height = 2, .format = RST_FORMAT_INDEX8);
    const rst_scanline_desc *map = DESC(rst_scanline_desc, .width = 2, .height = 2);
    return CHECK_OK(rst_renderer_create(DESC(rst_renderer_desc, .backend = backend), &renderer)) &&
           CHECK_OK(create_target(RST_FORMAT_INDEX8, &screen, &canvas)) &&
           CHECK_OK(create_target(RST_FORMAT_RGBA8, &color_screen, &color_canvas)) &&
           CHECK_OK(rst_image_create(renderer, two_by_two, "abcd", 4, &letters)) &&
           CHECK_OK(rst_palette_create(renderer, colors, 256, &reds)) &&
           CHECK_OK(rst_table_create(renderer, 256, NULL, 0, &table)) &&
           CHECK_OK(rst_list_create(renderer, &list)) &&
           CHECK_OK(rst_scanline_create(renderer, map, &world)) && CHECK_OK(wipe_screen());
}

/* A backend that does not open is a failure. Gives the program's exit status. */
static inline int run_on_each_backend(void (*test)(void)) {
    for (rst_backend each = RST_BACKEND_SOFTWARE; each <= LAST_BACKEND; each++) {
        if (!open_fixture(each)) continue;
        test();
        CHECK_OK(rst_renderer_destroy(renderer));
    }
    return check_summary();
}

#endif
