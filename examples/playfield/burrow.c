#include "burrow.h"

#include <string.h>

enum { RELEASE_TICKS = 22, HIGHEST_STEP = 6, FUSE_TICKS = 30, SCORCH_RADIUS = BLAST_RADIUS + 7 };

static const rst_terrain level[] = {
    {{0, 150, 420, 106}, RST_TERRAIN_GRASS, 4},  {{380, 190, 400, 66}, RST_TERRAIN_MOUNTAIN, 7},
    {{760, 196, 240, 60}, RST_TERRAIN_GRASS, 2}, {{30, 76, 190, 26}, RST_TERRAIN_GRASS, 11},
    {{0, 12, 32, 160}, RST_TERRAIN_ICE, 0},      {{208, 44, 32, 64}, RST_TERRAIN_ICE, 0},
    {{300, 112, 64, 64}, RST_TERRAIN_ICE, 0},    {{968, 96, 32, 112}, RST_TERRAIN_ICE, 0},
    {{440, 64, 96, 16}, RST_TERRAIN_ICE, 0}};

// The player's part: the first creature to walk to a column from some tick on takes up a task.
static const struct {
    int column;
    uint32_t from_tick;
    task task;
    int ticks;
} orders[] = {{170, 260, DIGGING, 200},        {297, 0, BASHING, 150},
              {400, 0, BUILDING, 150},         {250, 700, FUSING, FUSE_TICKS},
              {110, 820, FUSING, FUSE_TICKS},  {590, 0, BASHING, 400},
              {490, 1010, FUSING, FUSE_TICKS}, {800, 1500, FUSING, FUSE_TICKS}};

static bool is_solid(burrow *burrow, int x, int y, demo_error *error) {
    uint64_t count = 0;
    demo_check(error, rst_playfield_count_solid(burrow->renderer, burrow->field,
                                                (rst_rect){x, y, 1, 1}, &count));
    return count != 0;
}

static void dig(burrow *burrow, int x, int y, int radius, demo_error *error) {
    demo_check(error,
               rst_playfield_dig(burrow->renderer, burrow->field, (rst_point){x, y}, radius));
}

static void restart(burrow *burrow, demo_error *error) {
    demo_check(error, rst_playfield_set_terrain(burrow->renderer, burrow->field, level,
                                                COUNT_OF(level), sizeof *level));
    burrow->tick = burrow->last_blast = burrow->orders_given = 0;
    memset(burrow->creatures, 0, sizeof burrow->creatures);
    burrow->hatch = (rst_point){80, 36};
    burrow->door = (rst_point){900, 0};
    while (demo_ok(error) && !is_solid(burrow, burrow->door.x, burrow->door.y + 1, error))
        burrow->door.y++;
}

void burrow_create(burrow *burrow, rst_renderer *renderer, demo_error *error) {
    enum { SIDE = 2 * SCORCH_RADIUS + 1 };
    rst_color soot[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        int dx = i % SIDE - SCORCH_RADIUS, dy = i / SIDE - SCORCH_RADIUS;
        int depth = SCORCH_RADIUS * SCORCH_RADIUS - dx * dx - dy * dy;
        soot[i] = (rst_color){16, 8, 8, (uint8_t)(depth < 0 ? 0 : depth > 230 ? 230 : depth)};
    }
    rst_image_desc image = {.struct_size = sizeof image, .width = SIDE, .height = SIDE};
    rst_playfield_desc desc = {
        .struct_size = sizeof desc, .width = LEVEL_WIDTH, .height = LEVEL_HEIGHT};
    burrow->renderer = renderer;
    demo_check(error, rst_image_create(renderer, &image, soot, sizeof soot, &burrow->scorch));
    demo_check(error, rst_playfield_create(renderer, &desc, &burrow->field));
    restart(burrow, error);
}

void burrow_destroy(burrow *burrow) {
    rst_playfield_destroy(burrow->renderer, burrow->field);
    rst_image_destroy(burrow->renderer, burrow->scorch);
}

static void take_up(creature *creature, task task, int ticks) {
    creature->task = task;
    creature->ticks_left = ticks;
}

static void walk(burrow *burrow, creature *creature, demo_error *error) {
    rst_point *at = &creature->at;
    int x = at->x + creature->heading, rise = 0;
    while (rise <= HIGHEST_STEP && is_solid(burrow, x, at->y - rise, error)) rise++;
    if (rise > HIGHEST_STEP) {
        creature->heading = -creature->heading;
        return;
    }
    *at = (rst_point){x, at->y - rise};
    for (int drop = 0; !is_solid(burrow, x, at->y + 1, error); drop++, at->y++) {
        if (drop < HIGHEST_STEP) continue;
        take_up(creature, FALLING, 0);
        return;
    }
    if (x == burrow->door.x) take_up(creature, HOME, 0);
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        bool is_due = !(burrow->orders_given >> i & 1) && burrow->tick >= orders[i].from_tick;
        if (!is_due || x != orders[i].column || creature->heading < 0) continue;
        burrow->orders_given |= 1u << i;
        take_up(creature, orders[i].task, orders[i].ticks);
    }
}

static void blow_up(burrow *burrow, creature *creature, demo_error *error) {
    rst_stamp scorch = {
        .struct_size = sizeof scorch,
        .image = burrow->scorch,
        .position = {creature->at.x - SCORCH_RADIUS, creature->at.y - 9 - SCORCH_RADIUS},
        .mode = RST_STAMP_STAIN};
    dig(burrow, creature->at.x, creature->at.y - 9, BLAST_RADIUS, error);
    demo_check(error, rst_playfield_stamp(burrow->renderer, burrow->field, &scorch));
    burrow->last_blast = burrow->tick;
    take_up(creature, BLOWN_UP, 0);
}

static void act(burrow *burrow, creature *creature, demo_error *error) {
    rst_point *at = &creature->at;
    int left = --creature->ticks_left;
    switch (creature->task) {
    case FALLING:
        for (int i = 0; i < 2 && creature->task == FALLING; i++)
            if (is_solid(burrow, at->x, at->y + 1, error))
                take_up(creature, WALKING, 0);
            else
                at->y++;
        break;
    case WALKING:
        walk(burrow, creature, error);
        break;
    case DIGGING:
        if (left % 2) break;
        dig(burrow, at->x, ++at->y - 6, 6, error);
        if (left <= 0 || !is_solid(burrow, at->x, at->y + 1, error)) take_up(creature, FALLING, 0);
        break;
    case BASHING:
        if (left % 2) break;
        dig(burrow, ++at->x + 3, at->y - 7, 7, error);
        if (left <= 0 || !is_solid(burrow, at->x + 11, at->y - 7, error))
            take_up(creature, FALLING, 0);
        break;
    case BUILDING:
        if (left % 6) break;
        demo_check(error, rst_playfield_build(burrow->renderer, burrow->field,
                                              (rst_rect){at->x, at->y, 7, 2},
                                              (rst_color){136, 95, 17, 255}));
        *at = (rst_point){at->x + 3, at->y - 1};
        if (left <= 0) take_up(creature, WALKING, 0);
        break;
    case FUSING:
        if (left <= 0) blow_up(burrow, creature, error);
        break;
    default:
        break;
    }
}

void burrow_play_to(burrow *burrow, uint32_t tick, demo_error *error) {
    if (tick < burrow->tick) restart(burrow, error);
    for (; burrow->tick < tick && demo_ok(error); burrow->tick++) {
        for (uint32_t i = 0; i < CREATURES; i++) {
            if (burrow->tick == i * RELEASE_TICKS)
                burrow->creatures[i] = (creature){burrow->hatch, 1, FALLING, 0};
            act(burrow, &burrow->creatures[i], error);
        }
    }
}
