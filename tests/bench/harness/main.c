// The command line, and one race for each case and device that the filter lets through.
#include "peers/peers.h"
#include "report.h"

#include <stdio.h>
#include <string.h>

// One way of running Rastrum. A GPU backend counts the calling thread alone.
typedef struct Lane {
    const char *name;
    rst_backend backend;
    int threads;
    rst_simd_limit simd;
    // For a 2D scene. A lane with a limit runs no other case.
    double scene_target;
} Lane;

enum { LANES_PER_DEVICE = 3 };

static Lane lanes[DEVICE_COUNT][LANES_PER_DEVICE] = {
    [CPU] = {{"software", RST_BACKEND_SOFTWARE, 1, RST_SIMD_BEST, 3},
             {"software", RST_BACKEND_SOFTWARE, 2, RST_SIMD_BEST, 5},
             {"software-avx2", RST_BACKEND_SOFTWARE, 1, RST_SIMD_AVX2, 2.5}},
    [GPU] = {{"vulkan", RST_BACKEND_VULKAN, 1, RST_SIMD_BEST, 2.5},
             {"wgpu", RST_BACKEND_WGPU, 1, RST_SIMD_BEST, 2.5}},
};
static const char *filter = "";
static int race_count, failure_count;

static bool is_wanted(const Case *test, const Lane *lane) {
    if (!lane->name || (lane->simd != RST_SIMD_BEST && !test->is_scene)) return false;
    char label[sizeof test->name + 16];
    snprintf(label, sizeof label, "%s/%s", test->name, lane->name);
    return strstr(label, filter) != NULL;
}

// Says once what each backend runs on.
static void introduce(const Lane *lane, const Stage *stage) {
    static bool introduced[RST_BACKEND_WGPU + 1];
    if (introduced[lane->backend]) return;
    introduced[lane->backend] = true;
    rst_backend_info info = {.struct_size = sizeof info};
    check(rst_renderer_get_backend(stage->renderer, &info));
    printf("Rastrum %s runs on %s\n", lane->name, info.description);
}

static Entry *enter_lane(Race *race, const Lane *lane, const Baseline *baseline) {
    if (!is_wanted(race->test, lane)) return NULL;
    Stage *stage = stage_open(race->test, lane->backend, lane->threads, lane->simd);
    if (!stage) {
        fprintf(stderr, "FAILED %s/%s: %s\n", race->test->name, lane->name, rst_last_error());
        failure_count++;
        return NULL;
    }
    introduce(lane, stage);
    stage->player.setup = lane->name;
    if (baseline) {
        stage->player.name = baseline->name;
        stage->draw = baseline->draw;
    }
    return race_enter_ours(race, &stage->player);
}

static void check_workload(Race *race) {
    const Case *test = race->test;
    if (race->sprites >= test->least_sprites && race->overdraw >= test->least_overdraw) return;
    fprintf(stderr, "FAILED %s: has %d sprites and %.2f times overdraw, needs %d and %g\n",
            test->name, race->sprites, race->overdraw, test->least_sprites, test->least_overdraw);
    race->failed = true;
}

static void run_race(const Case *test, Device device) {
    Stage *model = stage_open(test, RST_BACKEND_SOFTWARE, 1, RST_SIMD_BEST);
    if (!model) die("%s", rst_last_error());
    Race *race = race_open(model);
    race->device = device;
    Entry *ours[LANES_PER_DEVICE], *baselines[LANES_PER_DEVICE] = {0};
    for (int i = 0; i < LANES_PER_DEVICE; i++) ours[i] = enter_lane(race, &lanes[device][i], NULL);
    if (test->baseline) {
        if (test->baseline->has_own_picture) race_expect(race, model, test->baseline->draw);
        for (int i = 0; i < LANES_PER_DEVICE; i++)
            if (ours[i]) baselines[i] = enter_lane(race, &lanes[device][i], test->baseline);
    }
    (test->enter_peers ? test->enter_peers : enter_sprite_peers)(race, model, device);
    check_workload(race);

    if (!race->failed) {
        race_run(race);
        report_peers(race);
        for (int i = 0; i < LANES_PER_DEVICE; i++) {
            const Lane *lane = &lanes[device][i];
            if (!ours[i]) continue;
            const Entry *peer = baselines[i] ? baselines[i] : race_rival(race, lane->threads);
            double target = test->is_scene ? lane->scene_target : test->target[device];
            report_row(test->name, lane->name, lane->threads, ours[i], peer, target);
        }
    }
    race_count++;
    failure_count += race->failed;
    race_close(race);
    model->player.destroy(&model->player);
    release_memory();
}

void run_case(Case test, int width, int height) {
    size_t length = strlen(test.name);
    snprintf(test.name + length, sizeof test.name - length, "-%dx%d", width, height);
    test.width = width;
    test.height = height;
    for (Device device = CPU; device < DEVICE_COUNT; device++) {
        bool wanted = false;
        for (int i = 0; i < LANES_PER_DEVICE; i++) wanted |= is_wanted(&test, &lanes[device][i]);
        if (wanted && (test.is_scene || test.target[device] > 0)) run_race(&test, device);
    }
}

bool claim_own_race(const char *name) {
    Case test = {0};
    snprintf(test.name, sizeof test.name, "%s", name);
    bool wanted = is_wanted(&test, &lanes[CPU][0]);
    race_count += wanted;
    return wanted;
}

void run_small_and_large(Case test) {
    run_case(test, SMALL_WIDTH, SMALL_HEIGHT);
    run_case(test, LARGE_WIDTH, LARGE_HEIGHT);
}

int main(int argc, char **argv) {
    const char *json_path = NULL;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--json") == 0 && i + 1 < argc)
            json_path = argv[++i];
        else if (strncmp(argv[i], "--", 2) != 0 && !*filter)
            filter = argv[i];
        else
            die("usage: tests/bench/run [--json FILE] [FILTER]");
    }
    lanes[CPU][1].threads = SDL_min(SDL_GetNumLogicalCPUCores(), RST_MAX_THREADS);

    report_open(json_path);
    run_all_cases();
    report_close();
    close_gpu_renderers();
    if (race_count == 0) die("no \"case/backend\" contains \"%s\"", filter);
    if (failure_count > 0) die("%d failed, and have no rows", failure_count);
    return 0;
}
