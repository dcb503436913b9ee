// A case's frames as a peer would like them: sprites that need no more preparation, and for each
// frame a sorted, culled and clipped list of where they go. All of it is made outside the timing.
#ifndef BENCH_SCRIPT_H
#define BENCH_SCRIPT_H

#include "harness/case.h"

// The cheapest way in which a sprite can be drawn.
typedef enum Coverage {
    // Each pixel is opaque or absent.
    KEYED,
    // Each pixel is absent or has the sprite's one `alpha`.
    EVENLY_TRANSLUCENT,
    SOFT,
    OPAQUE,
} Coverage;

// Already flipped, remapped, tinted, faded, masked, clipped and zoomed.
typedef struct Sprite {
    int width, height;
    // Transparent borders are trimmed off: this is from the old corner to the new.
    rst_point trim;
    Coverage coverage;
    uint8_t alpha;
    uint32_t *pixels;
    // On an indexed target: the indices, in which `key` stands for an absent pixel.
    uint8_t *indices;
    uint8_t key;
    // If it is an alpha image drawn in one colour, that colour made opaque. Otherwise zero.
    uint32_t ink;
    // If not zero, a part of this size changes in every frame. Peers are spared the change itself,
    // but a GPU has to be sent that part, and runs would have to be encoded again.
    rst_point edited_size;
    // Whether it is a filled rectangle.
    bool is_fill;
    // If not null, the sprite writes table[s * 256 + d].
    const uint8_t *table;
} Sprite;

// Scaling and turning, which peers do as they draw, since a game changes them freely.
typedef struct Warp {
    // The pixels around the sprite, unclipped.
    rst_rect box;
    // Texels, for a position (x, y) from the box's corner: u + x * du_dx + y * du_dy.
    double u, v, du_dx, dv_dx, du_dy, dv_dy;
    bool turned, linear;
} Warp;

typedef struct Placement {
    int sprite;
    // The target's pixels.
    rst_rect to;
    // Where `to` starts in the sprite, or in the warp's box.
    rst_point from;
    // Null for a copy.
    const Warp *warp;
} Placement;

typedef struct Shot {
    Placement *placements;
    int count;
} Shot;

typedef struct Script {
    int width, height;
    // If not 1, the picture is then enlarged this many times, with nearest sampling.
    int magnification;
    bool indexed, needs_clear, has_tables, has_warps, has_turns;
    uint32_t background;
    uint32_t palette[256];
    Sprite *sprites;
    int sprite_count;
    Shot shots[FRAME_COUNT];
    // As in Race.
    int least_visible;
    double least_overdraw;
} Script;

// Reads each frame's list back from Rastrum. A `magnification` other than 1 takes over that much
// of the view's zoom, and needs a camera on whole pixels.
Script *script_record(Stage *model, int magnification);

// Draws a quad at the origin through `view`, whose viewport holds it, and keeps the pixels.
Sprite sprite_bake(Stage *model, const rst_quad *quad, const rst_view *view, bool trimmed);

#endif
