// The C loops that a port writes for blend tables: a test of each texel, or runs of present texels
// found beforehand, as in Doom's patches.
#include "peers.h"

#include <string.h>

typedef struct Run {
    int16_t x, y, length;
} Run;

typedef struct Painter {
    Player player;
    const Script *script;
    uint8_t *target;
    // For each sprite, ending with an empty run. Null in the set-up that tests each texel.
    Run **runs;
} Painter;

static Run *find_runs(const Sprite *sprite) {
    Run *runs = allocate((sprite->width + 1) / 2 * sprite->height + 1, sizeof *runs), *next = runs;
    for (int y = 0; y < sprite->height; y++) {
        const uint8_t *row = sprite->indices + y * sprite->width;
        for (int x = 0; x < sprite->width; x++) {
            int start = x;
            while (x < sprite->width && row[x] != sprite->key) x++;
            if (x > start) *next++ = (Run){(int16_t)start, (int16_t)y, (int16_t)(x - start)};
        }
    }
    return runs;
}

// `corner` is where the placement starts on the target, here and below.
static void paint_filter(uint8_t *restrict corner, int pitch, const Sprite *sprite, rst_rect to) {
    const uint8_t *filter = sprite->table + sprite->indices[0] * 256;
    for (int y = 0; y < to.height; y++, corner += pitch)
        for (int x = 0; x < to.width; x++) corner[x] = filter[corner[x]];
}

static void paint_texels(uint8_t *restrict corner, int pitch, const Sprite *sprite, Placement at) {
    const uint8_t *source = sprite->indices + at.from.y * sprite->width + at.from.x;
    const uint8_t *table = sprite->table, key = sprite->key;
    for (int y = 0; y < at.to.height; y++, corner += pitch, source += sprite->width) {
        if (table) {
            for (int x = 0; x < at.to.width; x++)
                if (source[x] != key) corner[x] = table[source[x] * 256 + corner[x]];
        } else {
            for (int x = 0; x < at.to.width; x++)
                corner[x] = source[x] != key ? source[x] : corner[x];
        }
    }
}

static void paint_runs(uint8_t *restrict corner, int pitch, const Sprite *sprite, Placement at,
                       const Run *run) {
    const uint8_t *table = sprite->table;
    for (; run->length && run->y < at.from.y + at.to.height; run++) {
        int start = SDL_max(run->x, at.from.x);
        int length = SDL_min(run->x + run->length, at.from.x + at.to.width) - start;
        if (run->y < at.from.y || length <= 0) continue;
        const uint8_t *source = sprite->indices + run->y * sprite->width + start;
        uint8_t *out = corner + (run->y - at.from.y) * pitch + (start - at.from.x);
        for (int x = 0; x < length; x++) out[x] = table[source[x] * 256 + out[x]];
    }
}

static void draw(Player *self, int frame) {
    Painter *painter = (Painter *)self;
    const Script *script = painter->script;
    const Shot *shot = &script->shots[frame];
    if (script->needs_clear) memset(painter->target, 0, (size_t)script->width * script->height);
    for (int i = 0; i < shot->count; i++) {
        Placement at = shot->placements[i];
        const Sprite *sprite = &script->sprites[at.sprite];
        uint8_t *corner = painter->target + at.to.y * script->width + at.to.x;
        if (sprite->table && sprite->is_fill)
            paint_filter(corner, script->width, sprite, at.to);
        else if (sprite->table && painter->runs)
            paint_runs(corner, script->width, sprite, at, painter->runs[at.sprite]);
        else
            paint_texels(corner, script->width, sprite, at);
    }
}

static void read_target(Player *self, uint32_t *pixels) {
    Painter *painter = (Painter *)self;
    const Script *script = painter->script;
    apply_palette(painter->target, script->palette, (size_t)script->width * script->height, pixels);
}

static void enter(Race *race, const Script *script, const char *setup, Run **runs) {
    Painter *painter = allocate(1, sizeof *painter);
    *painter = (Painter){.player = {"plain C", setup, draw, read_target, NULL},
                         .script = script,
                         .target = allocate(script->height, script->width),
                         .runs = runs};
    race_enter_peer(race, &painter->player);
}

void enter_table_loops(Race *race, const Script *script) {
    Run **runs = allocate(script->sprite_count, sizeof *runs);
    for (int i = 0; i < script->sprite_count; i++) runs[i] = find_runs(&script->sprites[i]);
    enter(race, script, "runs", runs);
    enter(race, script, "colour keys", NULL);
}
