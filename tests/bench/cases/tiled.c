// Tiled maps: the whole command against Tiled's own, and a frame of ten times the map.
#include "cases.h"
#include "harness/report.h"
#include "peers/peers.h"
#include "tiled_maps.h"

#include <stdio.h>

static const double COMMAND_TARGET = 4, MOST_SIZE_RATIO = 1.5;
// Qt rounds its blends differently.
enum { QT_LEVELS = 3 };

static double time_command(const char *const *arguments) {
    Uint64 start = SDL_GetTicksNS();
    SDL_Process *process = SDL_CreateProcess(arguments, false);
    int status = -1;
    if (!process || !SDL_WaitProcess(process, true, &status) || status != 0)
        die("%s failed with status %d. %s", arguments[0], status, SDL_GetError());
    SDL_DestroyProcess(process);
    return (double)(SDL_GetTicksNS() - start) / 1e6;
}

// The maps are opaque, so their pixels are as good as premultiplied.
static SDL_Surface *load_picture(const char *path, int side, double *bytes) {
    SDL_PathInfo file;
    SDL_Surface *read = SDL_LoadPNG(path);
    SDL_Surface *picture = read ? SDL_ConvertSurface(read, SDL_PIXELFORMAT_ARGB8888) : NULL;
    if (!picture || !SDL_GetPathInfo(path, &file)) die("%s: %s", path, SDL_GetError());
    if (picture->w != side || picture->h != side) die("%s has the wrong size", path);
    SDL_DestroySurface(read);
    *bytes = (double)file.size;
    return picture;
}

static void compare_files(const char *name, const char *ours, const char *theirs, int side) {
    double our_bytes, their_bytes;
    SDL_Surface *a = load_picture(ours, side, &our_bytes);
    SDL_Surface *b = load_picture(theirs, side, &their_bytes);
    printf("\n%s: %dx%d pixels, in a PNG of %.2f times the peer's size\n", name, side, side,
           our_bytes / their_bytes);
    if (stray_share(a->pixels, b->pixels, (size_t)side * side, QT_LEVELS) > 0)
        die("%s: the pictures disagree", name);
    if (our_bytes > MOST_SIZE_RATIO * their_bytes) die("%s: the PNG is too large", name);
    SDL_DestroySurface(a);
    SDL_DestroySurface(b);
}

static void race_commands(const char *name, int side, int rounds) {
    if (!claim_own_race(name)) return;
    const char *map = write_tiled_map(side);
    const char *our_file = BENCH_FOLDER "/ours.png", *their_file = BENCH_FOLDER "/theirs.png";
    const char *our_command[] = {BENCH_COMMAND, "render", map, "--out", our_file, NULL};
    const char *their_command[] = {"tmxrasterizer", "--no-smoothing", map, their_file, NULL};
    // Qt starts soonest when it has no display to connect to.
    SDL_SetEnvironmentVariable(SDL_GetEnvironment(), "QT_QPA_PLATFORM", "offscreen", true);
    Entry ours = {0}, theirs = {.player = &(Player){.name = "tmxrasterizer"}};
    for (int i = 0; i < rounds; i++) {
        ours.samples[ours.sample_count++] = time_command(our_command);
        theirs.samples[theirs.sample_count++] = time_command(their_command);
    }
    take_median(&ours);
    take_median(&theirs);
    compare_files(name, our_file, their_file, side * TILED_TILE);
    report_row(name, "software", SDL_GetNumLogicalCPUCores(), &ours, &theirs, COMMAND_TARGET);
}

// The second has ten times the cells.
static const int SIDES[] = {324, 1024};

static void load_maps(Stage *stage) {
    rst_tiled *maps = stage->state = allocate(LENGTH_OF(SIDES), sizeof *maps);
    for (int i = 0; i < LENGTH_OF(SIDES); i++) {
        rst_tiled_desc desc = {.struct_size = sizeof desc, .path = write_tiled_map(SIDES[i])};
        check(rst_tiled_create(stage->renderer, &desc, &maps[i]));
    }
    stage->covered = true;
}

static void describe_map(Stage *stage, int frame, int number) {
    scroll_over_list(stage, frame);
    rst_tiled_frame look = {.struct_size = sizeof look, .view = stage->view};
    rst_tiled map = ((rst_tiled *)stage->state)[number];
    check(rst_tiled_fill_list(stage->renderer, map, &look, stage->list));
}

static void describe_larger_map(Stage *stage, int frame) { describe_map(stage, frame, 1); }

static void draw_smaller_map(Stage *stage, int frame) {
    describe_map(stage, frame, 0);
    stage_draw_described(stage);
}

void run_tiled_cases(void) {
    race_commands("tiled-command-small", 30, 15);
    race_commands("tiled-command-very-large", 256, 3);
    static const Baseline smaller = {.name = "a tenth of the map", .draw = draw_smaller_map};
    run_case((Case){.name = "tiled-ten-times-the-map",
                    .load = load_maps,
                    .describe = describe_larger_map,
                    .enter_peers = enter_no_peers,
                    .baseline = &smaller,
                    .target = {1 / 1.2, 1 / 1.2}},
             LARGE_WIDTH, LARGE_HEIGHT);
}
