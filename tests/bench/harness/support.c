#define _POSIX_C_SOURCE 200112L

#include "support.h"

#include <SDL3/SDL.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { CACHE_LINE = 64 };

// Each block's first cache line points to the block before it.
static void *newest_block;

void die(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void check(rst_status status) {
    if (status != RST_OK) die("%s", rst_last_error());
}

void *allocate(size_t count, size_t size) {
    void **block = SDL_aligned_alloc(CACHE_LINE, CACHE_LINE + count * size);
    if (!block) die("out of memory");
    *block = newest_block;
    newest_block = block;
    return memset((char *)block + CACHE_LINE, 0, count * size);
}

void *duplicate(const void *array, size_t count, size_t size) {
    return memcpy(allocate(count, size), array, count * size);
}

void release_memory(void) {
    while (newest_block) {
        void **block = newest_block;
        newest_block = *block;
        SDL_aligned_free(block);
    }
}

rst_rect intersect(rst_rect a, rst_rect b) {
    int left = SDL_max(a.x, b.x), right = SDL_min(a.x + a.width, b.x + b.width);
    int top = SDL_max(a.y, b.y), bottom = SDL_min(a.y + a.height, b.y + b.height);
    if (left >= right || top >= bottom) return (rst_rect){0};
    return (rst_rect){left, top, right - left, bottom - top};
}

rst_rect shown_part(const rst_quad *quad, rst_rect view) {
    rst_rect seen = intersect((rst_rect){quad->x, quad->y, quad->width, quad->height}, view);
    return quad->flags & RST_QUAD_CLIP ? intersect(seen, quad->clip) : seen;
}

double thread_ms(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return 1e3 * (double)time.tv_sec + (double)time.tv_nsec / 1e6;
}
