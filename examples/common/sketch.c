// The ray through pixel (px, py) is x = t + across, y = t - across, z = t - down in quarter units,
// where across = 2 px + 1 and down = 4 py + 2. The eye is at great t.

#include "sketch.h"

#include <stdlib.h>
#include <string.h>

enum { ORIGIN = SKETCH_SIDE / 2, OUTLINE_DEPTH = INT16_MIN };

static int min(int a, int b) { return a < b ? a : b; }
static int max(int a, int b) { return a > b ? a : b; }

static int square_root(int square) {
    int root = 0;
    for (int bit = 1 << 10; bit; bit >>= 1)
        if ((root + bit) * (root + bit) <= square) root += bit;
    return root;
}

void sketch_clear(sketch *sketch) {
    memset(sketch->pixels, TRANSPARENT, sizeof sketch->pixels);
    sketch->bounds = (rst_rect){0};
}

uint8_t *sketch_pixel(sketch *sketch, int x, int y) {
    return &sketch->pixels[ORIGIN + y][ORIGIN + x];
}

static void plot(sketch *sketch, int x, int y, int depth, uint8_t color) {
    // The margin leaves room for an outline, and for its look at the neighbours.
    if (max(abs(x), abs(y)) >= ORIGIN - 3) return;
    uint8_t *pixel = sketch_pixel(sketch, x, y);
    int16_t *nearest = &sketch->depths[ORIGIN + y][ORIGIN + x];
    if (*pixel != TRANSPARENT && depth < *nearest) return;
    *pixel = color;
    *nearest = (int16_t)depth;

    rst_rect old = sketch->bounds.width ? sketch->bounds : (rst_rect){x, y, 1, 1};
    int left = min(old.x, x), top = min(old.y, y);
    sketch->bounds = (rst_rect){left, top, max(old.x + old.width, x + 1) - left,
                                max(old.y + old.height, y + 1) - top};
}

void sketch_dot(sketch *sketch, int x, int y, uint8_t color) {
    if (color != TRANSPARENT) plot(sketch, x, y, INT16_MAX, color);
}

static void cast_at_box(sketch *sketch, const solid *box, int px, int py) {
    int across = 2 * px + 1, down = 4 * py + 2;
    int east = 4 * box->x1 - across, south = 4 * box->y1 + across, top = 4 * box->z1 + down;
    int t = min(top, min(east, south));
    if (t < max(4 * box->z0 + down, max(4 * box->x0 - across, 4 * box->y0 + across))) return;
    bool on_rim = box->shape == SHAPE_BOX && min(east, south) - top < 4;
    int light = t == top ? 1 + on_rim : t == south ? -1 : -3;
    plot(sketch, px, py, 3 * t - down, shade(box->color, light));
}

static void cast_at_drum(sketch *sketch, const solid *drum, int px, int py) {
    int radius = 2 * drum->width, down = 4 * py + 2;
    int aside = 4 * (px - drum->x0 + drum->y0) + 2;
    if (abs(aside) > radius) return;
    int axis = 2 * (drum->x0 + drum->y0), top = 4 * drum->z1 + down;
    int bulge = square_root(radius * radius - aside * aside) / 2;
    int t = min(top, axis + bulge);
    if (t < max(axis - bulge, 4 * drum->z0 + down)) return;
    int light = t == top ? 1 : -abs(aside + radius / 2) * 3 / radius;
    plot(sketch, px, py, 3 * t - down, shade(drum->color, light));
}

// The centre is in quarter units.
static void draw_ball(sketch *sketch, const solid *style, int x, int y, int z) {
    int radius = 2 * style->width, column = x - y, row = (x + y) / 2 - z;
    for (int py = (row - radius) / 4 - 1; py <= (row + radius) / 4; py++) {
        for (int px = (column - radius) / 4 - 1; px <= (column + radius) / 4; px++) {
            int dx = 4 * px + 2 - column, dy = 4 * py + 2 - row;
            int leaf = style->shape == SHAPE_BUSH ? demo_noise((px + py % 2) / 2, py / 2, z, 4) : 0;
            int reach = radius - 3 * leaf, rise = reach * reach - dx * dx - dy * dy;
            if (rise < 0) continue;
            rise = square_root(rise);
            int light = (3 * rise - 2 * dx - 2 * dy + 4 * radius) / radius - 7;
            plot(sketch, px, py, x + y + z + rise * 3 / 2, shade(style->color, light + leaf / 2));
        }
    }
}

static void draw_rod(sketch *sketch, const solid *rod) {
    int dx = rod->x1 - rod->x0, dy = rod->y1 - rod->y0, dz = rod->z1 - rod->z0;
    int steps = 2 * (abs(dx) + abs(dy) + abs(dz)), parts = max(steps, 1);
    for (int i = 0; i <= steps; i++)
        draw_ball(sketch, rod, 4 * rod->x0 + 4 * dx * i / parts, 4 * rod->y0 + 4 * dy * i / parts,
                  4 * rod->z0 + 4 * dz * i / parts);
}

static solid turned(solid from, facing facing) {
    solid to = from;
    if (facing == NORTH || facing == WEST) {
        bool is_rod = from.shape == SHAPE_ROD;
        to.y0 = is_rod ? -from.y0 : -from.y1;
        to.y1 = is_rod ? -from.y1 : -from.y0;
    }
    if (facing == EAST || facing == WEST) {
        to.x0 = to.y0, to.x1 = to.y1;
        to.y0 = from.x0, to.y1 = from.x1;
    }
    return to;
}

void sketch_solid(sketch *sketch, solid solid, facing facing) {
    solid = turned(solid, facing);
    if (solid.shape == SHAPE_ROD || solid.shape == SHAPE_BUSH) {
        draw_rod(sketch, &solid);
        return;
    }
    int margin = solid.width / 2 + 1;
    int top = (solid.x0 + solid.y0) / 2 - solid.z1, bottom = (solid.x1 + solid.y1) / 2 - solid.z0;
    for (int py = top - margin; py <= bottom + margin; py++)
        for (int px = solid.x0 - solid.y1 - margin; px <= solid.x1 - solid.y0 + margin; px++)
            (solid.shape == SHAPE_DRUM ? cast_at_drum : cast_at_box)(sketch, &solid, px, py);
}

void sketch_model(sketch *sketch, const solid *model, facing facing) {
    for (; model->shape != SHAPE_END; model++) sketch_solid(sketch, *model, facing);
}

void sketch_model_shadow(sketch *sketch, const solid *model, facing facing, rst_point limit) {
    for (; model->shape != SHAPE_END; model++) {
        solid caster = turned(*model, facing);
        int spread = 2 + caster.width / 4, length = caster.z1 / 4, edge = -TILE_UNITS / 2;
        solid patch = LID(BLACK, max(min(caster.x0, caster.x1) - spread, edge),
                          min(max(caster.x0, caster.x1) + spread + length, limit.x),
                          max(min(caster.y0, caster.y1) - spread, edge),
                          min(max(caster.y0, caster.y1) + spread, limit.y), 0);
        sketch_solid(sketch, patch, SOUTH);
    }
}

void sketch_floor(sketch *sketch, floor_pattern *pattern, const void *style) {
    const int side = 4 * TILE_UNITS;
    for (int py = -TILE_UNITS / 2; py < TILE_UNITS / 2; py++) {
        for (int px = -TILE_UNITS; px < TILE_UNITS; px++) {
            int x = 4 * py + 2 * px + 3 + side / 2, y = 4 * py - 2 * px + 1 + side / 2;
            if (min(x, y) < 0 || max(x, y) >= side) continue;
            uint8_t color = pattern(style, x / 4, y / 4);
            if (color != TRANSPARENT) plot(sketch, px, py, x + y - side, color);
        }
    }
}

void sketch_outline(sketch *sketch) {
    static const rst_point neighbours[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    rst_rect inside = sketch->bounds;
    for (int y = inside.y; y < inside.y + inside.height; y++) {
        for (int x = inside.x; x < inside.x + inside.width; x++) {
            uint8_t color = *sketch_pixel(sketch, x, y);
            if (color == TRANSPARENT || sketch->depths[ORIGIN + y][ORIGIN + x] == OUTLINE_DEPTH)
                continue;
            for (size_t i = 0; i < COUNT_OF(neighbours); i++)
                plot(sketch, x + neighbours[i].x, y + neighbours[i].y, OUTLINE_DEPTH,
                     shade(color, 1 - color % RAMP_SHADES));
        }
    }
}
