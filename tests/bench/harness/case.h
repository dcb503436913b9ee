// What a case is made of. A new one is a file in cases/ and a line in cases/all.c.
#ifndef BENCH_CASE_H
#define BENCH_CASE_H

#include "picture.h"

// Every player goes round this many frames, no two alike, so none can keep the last one's pixels.
enum { FRAME_COUNT = 8 };

typedef enum Device { CPU, GPU, DEVICE_COUNT } Device;

// What is timed. For the last two, that is the calling thread's own time until a GPU has the work.
typedef enum Span { WHOLE_FRAME, LIST_TO_SUBMIT, SCENE_TO_SUBMIT } Span;

typedef struct Case Case;
typedef struct Race Race;
typedef struct Stage Stage;

// One way of drawing a case's frames: ours, or one set-up of a peer. It opens a larger struct.
typedef struct Player Player;
struct Player {
    const char *name;
    const char *setup;
    // Returns once the pixels are finished. This alone is timed.
    void (*draw)(Player *self, int frame);
    void (*read)(Player *self, uint32_t *pixels);
    // Optional.
    void (*destroy)(Player *self);
};

// A case, loaded into one Rastrum renderer.
struct Stage {
    Player player;
    const Case *test;
    Device device;
    // The timed work, short of waiting for it.
    void (*draw)(Stage *stage, int frame);
    rst_renderer *renderer;
    rst_image target;
    rst_canvas canvas;
    // The canvas's palette: 256 different colours, so that equal colours mean equal indices.
    rst_palette palette;
    // What the target is cleared to. An indexed one is cleared to 0.
    rst_color background;
    // Set if the sprites cover every pixel. Then nobody clears.
    bool covered;
    // Optional: an image of which a part of this size changes in every frame.
    rst_image edited;
    rst_point edited_size;
    rst_view view;
    rst_list list;
    // The thread's time at which the timed span began.
    double started_ms;
    // The case's own.
    void *state;
};

// Rastrum as its own peer: the same case on the same backend, drawn another way.
typedef struct Baseline {
    const char *name;
    void (*draw)(Stage *stage, int frame);
    // It does less work, so it is checked against the software backend's picture of that work.
    bool has_own_picture;
} Baseline;

struct Case {
    // Starts with the scene or area. The size is added to it.
    char name[64];
    int width, height;
    bool indexed;
    // Tells apart the cases that share these functions.
    int variant;
    // Creates the resources. It must make the same ones each time.
    void (*load)(Stage *stage);
    // Optional: frees what neither the renderer nor allocate owns.
    void (*unload)(Stage *stage);
    // Sets the stage's view and list for a frame. The peers' sprite lists are made from these.
    void (*describe)(Stage *stage, int frame);
    // Optional: the timed work, in place of stage_draw_list.
    void (*draw)(Stage *stage, int frame);
    // Optional: enters the peers, in place of enter_sprite_peers. `model` is there to be read.
    void (*enter_peers)(Race *race, Stage *model, Device device);
    // Optional. Each row is then compared with its own baseline alone.
    const Baseline *baseline;
    const Tolerance *tolerance;
    // Optional: how far a GPU backend may be from the software backend, if not EXACT.
    const Tolerance *gpu_tolerance;
    // Set if the frames are different views, some much more work than others. Then each is
    // compared, and a time is the mean of a lap of them all.
    bool has_uneven_frames;
    // The ratio peer_ms / ours_ms to reach. Zero leaves the device out.
    double target[DEVICE_COUNT];
    // In place of that, for a 2D scene: each lane has its own, and one more is held to AVX2.
    bool is_scene;
    Span span;
    // The case fails if a frame holds less work than this.
    int least_sprites;
    double least_overdraw;
};

// Races a case at one size, on the backends that the filter lets through.
void run_case(Case test, int width, int height);
enum { SMALL_WIDTH = 640, SMALL_HEIGHT = 480, LARGE_WIDTH = 1920, LARGE_HEIGHT = 1080 };
void run_small_and_large(Case test);
// For a software case that times itself: counts it as a race if the filter lets it through.
bool claim_own_race(const char *name);
void run_all_cases(void);

// Gives null, with the reason in rst_last_error, if the backend cannot be had.
Stage *stage_open(const Case *test, rst_backend backend, int threads, rst_simd_limit simd);
void stage_use_palette(Stage *stage, rst_palette palette);
// Sets the canvas to the stage's view, and clears it.
void stage_clear(Stage *stage);
// Clears, and draws the list as it is.
void stage_draw_described(Stage *stage);
// Describes a frame, clears, and draws the list.
void stage_draw_list(Stage *stage, int frame);
// A whole-pixel camera offset, from 0 to SCROLL_RANGE on each axis.
enum { SCROLL_RANGE = 64 };
rst_point scroll_at(int frame);

rst_image create_target(rst_renderer *renderer, int width, int height, bool indexed);
void read_palette(const Stage *stage, uint32_t *colors);

#endif
