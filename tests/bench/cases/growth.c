// Time and memory at ten times the images, sprites, map or target, or all four. ../growth/ does the
// work.
#define _POSIX_C_SOURCE 200112L

#include "cases.h"
#include "harness/report.h"

#include <stdio.h>

enum { TIMES = 10, TURNS = 3 };
static const char *const BACKENDS[] = {"auto", "software", "vulkan", "wgpu"};

typedef struct Cost {
    Entry time;
    double kib;
} Cost;

static void measure(const char *what, rst_backend backend, int times, Cost *cost) {
    char command[4096];
    snprintf(command, sizeof command, "'%s/growth' %s %u %d", BENCH_FOLDER, what, backend, times);
    FILE *run = popen(command, "r");
    double *ms = &cost->time.samples[cost->time.sample_count++];
    if (!run || fscanf(run, "%lf %lf", ms, &cost->kib) != 2 || pclose(run) != 0)
        die("%s failed", command);
}

static void race(const char *what) {
    char name[64];
    snprintf(name, sizeof name, "growth-ten-times-%s", what);
    if (!claim_own_race(name)) return;
    printf("\n%s: loading, four frames and destroying, in a new process\n", name);
    for (rst_backend backend = RST_BACKEND_SOFTWARE; backend <= RST_BACKEND_WGPU; backend++) {
        Cost usual = {.time.player = &(Player){.name = "the usual size"}}, larger = {0};
        for (int turn = 0; turn < TURNS; turn++) {
            measure(what, backend, 1, &usual);
            measure(what, backend, TIMES, &larger);
        }
        take_median(&usual.time);
        take_median(&larger.time);
        report_row(name, BACKENDS[backend], 1, &larger.time, &usual.time, 1.0 / TIMES);
        printf("  %30s %6.1f MiB, %.2fx the usual size's %.1f; limit %dx %s\n", "",
               larger.kib / 1024, larger.kib / usual.kib, usual.kib / 1024, TIMES,
               larger.kib <= TIMES * usual.kib ? "met" : "MISSED");
    }
}

void run_growth_cases(void) {
    static const char *const works[] = {"images", "sprites", "map", "target", "all"};
    for (int i = 0; i < LENGTH_OF(works); i++) race(works[i]);
}
