#include "textures.h"

enum { SIDE = 256, PLAIN_SIDE = 4 };

static float lot(int x, int y, int seed) { return (float)demo_noise(x, y, seed, 1024) / 1023; }

static float smooth_noise(float x, float y, int cells, int seed) {
    x = (x - floorf(x)) * (float)cells;
    y = (y - floorf(y)) * (float)cells;
    int left = (int)x, top = (int)y, right = (left + 1) % cells, bottom = (top + 1) % cells;
    float across = smooth_step(0, 1, x - (float)left), down = smooth_step(0, 1, y - (float)top);
    float upper = lot(left, top, seed) * (1 - across) + lot(right, top, seed) * across;
    float lower = lot(left, bottom, seed) * (1 - across) + lot(right, bottom, seed) * across;
    return upper * (1 - down) + lower * down;
}

float fractal_noise(float x, float y, int cells, int octaves, int seed) {
    float sum = 0, total = 0, weight = 1;
    for (int octave = 0; octave < octaves; octave++, weight *= 0.55f) {
        sum += weight * smooth_noise(x, y, cells << octave, seed + octave);
        total += weight;
    }
    return sum / total;
}

static float mottle(int x, int y, int cells, int octaves, int seed) {
    return fractal_noise((float)x / SIDE, (float)y / SIDE, cells, octaves, seed);
}

// The shade of a raised slab with a groove around it, lit from its top left.
static float bevel(int x, int y, int width, int height) {
    if (x < 2 || y < 2) return 0.35f;
    if (x < 4 || y < 4) return 1.25f;
    return x >= width - 3 || y >= height - 3 ? 0.65f : 1;
}

static float rivet(int x, int y) {
    return x * x + y * y > 10 ? 1 : x + y < 0 ? 1.35f : x + y > 1 ? 0.5f : 1;
}

static rst_vector grey(float shade) { return vec(shade, shade, shade); }

// Plates of two sizes, some with a vent.
static rst_vector panels(int x, int y) {
    int width = y < 128 ? 128 : 64, across = x % width, down = y % 128;
    float shade = 0.6f + 0.14f * lot(x / width, y / 128, 1) + 0.2f * mottle(x, y, 8, 3, 2);
    shade *= bevel(across, down, width, 128);
    shade *= rivet(across < width / 2 ? across - 12 : across - width + 11,
                   down < 64 ? down - 12 : down - 117);
    if (x >= 160 && x < 226 && y >= 34 && y < 94) shade *= y % 10 < 4 ? 1.1f : 0.3f;
    return vec_scale(vec(0.94f, 0.97f, 1), shade);
}

static rst_vector tiles(int x, int y) {
    float vein = fabsf(mottle(x, y, 4, 3, 7) - 0.5f);
    float shade = ((x / 128 + y / 128) % 2 ? 0.8f : 0.58f) + 0.16f * smooth_step(0, 0.05f, vein);
    return grey(shade * bevel(x % 128, y % 128, 128, 128) * (0.95f + 0.05f * lot(x, y, 8)));
}

static rst_vector girder(int x, int y) {
    float shade = (0.55f + 0.3f * mottle(x, y, 16, 2, 11)) * bevel(8, y % 64, 64, 64);
    return grey(shade * rivet(x % 32 - 16, y % 64 - 32));
}

static rst_vector bricks(int x, int y) {
    int row = y / 64, shifted = (x + row % 2 * 64) % SIDE;
    float shade = 0.5f + 0.18f * lot(shifted / 128, row, 14) + 0.34f * mottle(x, y, 16, 3, 15);
    return vec_scale(vec(1, 0.95f, 0.86f), shade * bevel(shifted % 128, y % 64, 128, 64));
}

static rst_vector ground(int x, int y) {
    return grey(0.5f + 0.5f * mottle(x, y, 8, 4, 20) + 0.1f * lot(x, y, 24));
}

// Rows of made-up letters, each a few strokes on a grid of three by three.
static rst_vector runes(int x, int y) {
    int across = x % 64 - 15, down = y % 64 - 15;
    bool inside = across >= 0 && down >= 0 && across < 37 && down < 37;
    int column = x / 64 * 3 + across / 16, row = y / 64 * 3 + down / 16;
    bool upright = across % 16 < 5 && down < 32 && lot(column, row, 30) > 0.45f;
    bool level = down % 16 < 5 && across < 32 && lot(column, row, 31) > 0.45f;
    if (inside && (upright || level)) return vec(0.55f, 1, 1);
    float shade = (0.65f + 0.35f * mottle(x, y, 8, 2, 32)) * bevel(x % 64, y % 64, 64, 64);
    return vec_scale(vec(0.95f, 0.7f, 0.3f), shade);
}

static rst_vector grille(int x, int y) {
    int rising = (x + y) % 64, falling = (x - y + SIDE) % 64;
    if (x < 14 || y < 14) return grey(0.7f * bevel(x + 2, y + 2, SIDE, SIDE));
    if (rising < 16) return grey(0.85f - 0.03f * (float)rising);
    return grey(falling < 16 ? 0.75f - 0.03f * (float)falling : 0);
}

static rst_vector glass(int x, int y) {
    float streak = smooth_step(0.5f, 0.8f, mottle(x + y, 0, 8, 2, 40));
    return grey(y % 128 < 5 ? 1 : 0.45f + 0.4f * streak);
}

// From 1 along winding cracks to 0 between them.
static float cracks(int x, int y, int cells, int seed) {
    return saturate(1 - 5 * fabsf(mottle(x, y, cells, 3, seed) - 0.5f));
}

static rst_vector lava(int x, int y) {
    float heat = cracks(x, y, 4, 50);
    return vec(0.45f + 0.7f * heat, 0.06f + 0.7f * heat * heat * heat, 0.25f * powf(heat, 8));
}

static rst_vector water(int x, int y) {
    float glint = powf(cracks(x, 2 * y, 6, 60), 6);
    return vec_mix(vec(0.5f, 0.7f, 0.85f), vec(0.95f, 1, 1), 0.75f * glint);
}

static rst_vector clouds(int x, int y) {
    return grey(smooth_step(0.48f, 0.78f, mottle(x, y, 4, 5, 70)));
}

static rst_vector plain(int x, int y) { return (void)x, (void)y, grey(1); }

void textures_paint(portal_level *level, demo_error *error) {
    static rst_vector (*const painters[TEXTURE_COUNT])(int x, int y) = {
        panels, tiles, girder, bricks, ground, runes, grille, glass, lava, water, clouds, plain};
    level->textures = level_allocate(level, TEXTURE_COUNT, sizeof *level->textures, error);
    for (int i = 0; i < TEXTURE_COUNT && demo_ok(error); i++) {
        int side = i == TEXTURE_PLAIN ? PLAIN_SIDE : SIDE;
        rst_color *pixels = level_allocate(level, (size_t)side * side, sizeof *pixels, error);
        for (int at = 0; pixels && at < side * side; at++)
            pixels[at] = color_of(painters[i](at % side, at / side));
        level->textures[level->texture_count++] = (level_texture){
            .pixels = pixels, .width = side, .height = side, .keyed = i == TEXTURE_GRILLE};
    }
}
