// How a host runs a demo. The host owns the renderer, the clock and the window; the demo draws on
// images of its own and says how to lay them out.

#ifndef DEMO_H
#define DEMO_H

#include <rastrum.h>
#include <stdbool.h>

// The rate at which a host should count frames.
#define DEMO_FRAMES_PER_SECOND 60
#define DEMO_MAX_LAYERS 4

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// The first failure, as one line. It starts all-zero, and stays empty while all is well.
typedef struct demo_error {
    char line[512];
} demo_error;

// A picture from a file.
typedef struct demo_bitmap {
    // Straight RGBA, tightly packed. The demo gives it to `free`.
    uint8_t *pixels;
    int32_t width, height;
    // Whether the file had an alpha channel or a transparent colour. If not, alpha is 255.
    bool has_alpha;
} demo_bitmap;

// Where the camera of a 3D demo is, in the level's own units and axes.
typedef struct demo_pose {
    uint32_t group;
    float position[3];
    // Not zero, and of any length.
    float direction[3];
} demo_pose;

typedef struct demo_desc {
    // Must outlive the demo.
    rst_renderer *renderer;
    // The output that the layers are meant for, in pixels.
    int32_t width, height;
    // A level file, or null for the demo's own world.
    const char *level;
    // Reads a PNG file, or gives false and an error. Null if the host cannot.
    bool (*load_png)(const char *path, demo_bitmap *out, demo_error *error);
    // For a 3D demo: where the camera stays until it is flown, or null for the demo's own path.
    const demo_pose *pose;
    // For a 3D demo: draws each group in a flat colour that encodes its number.
    bool group_ids;
} demo_desc;

// What the player is doing. All-zero is nothing.
typedef struct demo_controls {
    // How far a 2D demo's view has been moved in all, in output pixels at a zoom of 1.
    double pan_x, pan_y;
    // Enlarges a 2D demo's view about the middle of the output. Zero is 1.
    double zoom;
    // The output pixel under the pointer, if `has_pointer`. The thing there is highlighted.
    rst_point pointer;
    bool has_pointer;
    // A 3D demo's flight since the last frame: seconds at full speed along the camera's right, up
    // and forward, and radians turned to the right and upward.
    float right, up, forward, yaw, pitch;
} demo_controls;

// A finished frame, for rst_renderer_present or rst_renderer_compose. It starts all-zero.
typedef struct demo_picture {
    size_t layer_count;
    rst_layer layers[DEMO_MAX_LAYERS];
    // Set by a 3D demo whose camera has left its own path, so that a host can start it again at
    // another size in the same place.
    bool has_pose;
    demo_pose pose;
} demo_picture;

typedef struct demo {
    // Gives the demo's state, or null and an error.
    void *(*create)(const demo_desc *desc, demo_error *error);
    // While the controls are all-zero, a frame's picture depends on its number alone, so frames may
    // come in any order.
    bool (*draw)(void *state, uint32_t frame, const demo_controls *controls, demo_picture *picture,
                 demo_error *error);
    // Frees the state and all that it made in the renderer. Null does nothing.
    void (*destroy)(void *state);
} demo;

extern const demo demo_scanline, demo_canvas, demo_blocks, demo_elevation, demo_playfield,
    demo_portal;

// For the demos themselves. As only the first failure is kept, a run of calls needs one test, at
// its end.

static inline bool demo_ok(const demo_error *error) { return error->line[0] == '\0'; }

// Records a failure, formatted as by printf. Gives false.
bool demo_fail(demo_error *error, const char *format, ...);

// Records the cause if a Rastrum call failed. Gives whether it worked.
bool demo_check(demo_error *error, rst_status status);

// Gives zeroed memory, or null and an error.
void *demo_allocate(demo_error *error, size_t count, size_t size);

// A number below `range` that looks random and is the same on every platform.
int demo_noise(int x, int y, int seed, int range);

// A sine from -1024 to 1024, made of parabolas.
int demo_wave(uint32_t time, uint32_t period);

#endif
