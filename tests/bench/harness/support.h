// Failure, memory and rectangles, for every part of the benchmark.
#ifndef BENCH_SUPPORT_H
#define BENCH_SUPPORT_H

#include <rastrum.h>
#include <stdbool.h>

#define LENGTH_OF(array) ((int)(sizeof(array) / sizeof *(array)))

// Ends the run with one line, formatted as by printf.
void die(const char *format, ...);
// Ends the run unless a call to Rastrum worked.
void check(rst_status status);

// Zeroed memory on a cache line's boundary. It lasts until release_memory, which ends each race.
void *allocate(size_t count, size_t size);
// A copy of an array, in such memory.
void *duplicate(const void *array, size_t count, size_t size);
void release_memory(void);

// The processor time that this thread has had.
double thread_ms(void);

// An empty result has a width and a height of zero.
rst_rect intersect(rst_rect a, rst_rect b);
// The pixels that a quad with its size spelled out draws on, within a view.
rst_rect shown_part(const rst_quad *quad, rst_rect view);

#endif
