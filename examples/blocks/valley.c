#include "valley.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PLOTS = 15, SWAY = 96, SWAY_PERIOD = 1500, MOST_QUADS_EACH = 4 };

// clang-format off
static const char plan[PLOT_SIDE][PLOT_SIDE + 1] = {
    "1.T..*....=..T..._~~_.F1",
    "..........=.*...._~~_..1",
    "..OMMMMMO.=.nbn.._~~_.T.",
    "T.M.c.*.M.=.bHb.._~~_...",
    "..M.....P.=.nbn.B_~~_*..",
    "..M.*===A==......_~~_..F",
    "*.M..=.cP.=l.*.._~~~_.11",
    "..M..=..M.=...T._~~~_121",
    "..OMPAPMO.=....._~~~_.11",
    "T....=....=.c.*.._~~_...",
    "..*.l=.*..=l....._~~_T..",
    "=================####===",
    "....*..T..=.....=####=..",
    ".T........=.----=_~~_.*.",
    "...11..*..=|WWWW=_~~_.nb",
    "..1121....=|WWWW=_~~_.bn",
    ".112F21.B.=|WWWW=_~~_...",
    ".1233211..=======_~~_.T.",
    "F1234321..=.*...._~~_...",
    ".123321F..=..nb.._~~~_..",
    ".1F2221..*=..bn.T_~~~_.F",
    "..1111....=.c...._~~~_..",
    "T...F...T.=...*.._~~_.11",
    "......*...=......_~~_.12",
};

// Each letter of the plan, then its stack from the bottom. A `g` is any of the three grasses.
static const char *const stacks[] = {
    ".sdg",     "=sdp",     "_sa",      "~sw",      "#sw#",     "*sdg*",     "TsdgT",    "BsdgB",
    "FsddgF",   "lsdgl",    "csdgc",    "-sdg-",    "|sdg|",    "WsddW",     "1sddg",    "2ssddg",
    "3sssddg",  "4ssssddg", "Msdmmm!",  "Psdmmmm!", "Asdp  m",  "Osdmmmmm^", "bsdmbt",   "nsdmnt",
    "Hsdmbn^"};
// clang-format on

// Rectangles of cells that people walk round, and how many do.
static const struct {
    rst_rect cells;
    int walkers;
} routes[] = {{{5, 5, 5, 6}, 7}, {{10, 11, 6, 6}, 6}, {{16, 11, 5, 1}, 3}, {{10, 17, 0, 12}, 3}};

enum { WALKERS = 19, BOATS = 3, BODIES_IN_PLOT = WALKERS + BOATS + 1 };

// clang-format off
static const solid boat[] = {
    BOX(WOOD - 1, -6, 6, -22, 22, 0, 3), BOX(RED, -9, 9, -18, 18, 2, 8), BOX(RED, -5, 5, -24, 24, 3, 8),
    LID(WOOD + 1, -7, 7, -17, 17, 8), BOX(WHITE, -5, 5, -8, 8, 8, 18), BOX(BLUE, -6, 6, -9, 9, 18, 20),
    DRUM(BROWN + 1, 0, 13, 8, 15, 8), DRUM(BROWN + 1, 0, -13, 8, 15, 8), END};
static const solid balloon[] = {
    DRUM(WOOD, 0, 0, 0, 9, 14), ROD(BROWN, 3, -3, 9, 7, -7, 30, 1), ROD(BROWN, -3, 3, 9, -7, 7, 30, 1),
    BALL(ORANGE, 0, 0, 32, 26), BALL(RED, 0, 0, 50, 46), DRUM(YELLOW, 0, 0, 46, 52, 47),
    BALL(RED, 0, 0, 54, 44), END};
// clang-format on

static uint16_t cell_at(int x, int y, int z) {
    const char *const *stack = stacks;
    while (**stack != plan[y % PLOT_SIDE][x % PLOT_SIDE]) stack++;
    char letter = (size_t)z + 1 < strlen(*stack) ? (*stack)[z + 1] : ' ';
    return (uint16_t)(kind_of(letter) + (letter == 'g' ? demo_noise(x, y, z, 3) : 0));
}

void valley_create(valley *valley, rst_renderer *renderer, rst_point size, demo_error *error) {
    art *art = &valley->art;
    art_create(art, renderer, error);
    people_art_create(&valley->people, art, error);
    block_art_create(valley->kinds, art, error);
    valley->boats[0] = art_take_model(art, boat, SOUTH, error);
    valley->boats[1] = art_take_model(art, boat, EAST, error);
    valley->balloon = art_take_model(art, balloon, SOUTH, error);

    // A diamond of n cells a side holds a rectangle if 32 n >= width / 2 + height.
    int plots = ((size.x / 2 + size.y + 4 * SWAY) / TILE_UNITS / PLOT_SIDE + 1) | 1;
    valley->plots = plots = plots < MOST_PLOTS ? plots : MOST_PLOTS;
    int side = plots * PLOT_SIDE;
    size_t bodies = (size_t)(plots * plots * BODIES_IN_PLOT), count = 0;
    valley->bodies = demo_allocate(error, bodies, sizeof(rst_body));
    valley->quads = demo_allocate(error, bodies * MOST_QUADS_EACH, sizeof(rst_quad));
    uint16_t *cells = demo_allocate(error, (size_t)(side * side), VALLEY_LAYERS * sizeof *cells);
    for (int z = 0; cells && z < VALLEY_LAYERS; z++)
        for (int at = 0; at < side * side; at++) cells[count++] = cell_at(at % side, at / side, z);

    rst_blocks_desc desc = {
        .struct_size = sizeof desc, .width = side, .height = side, .layers = VALLEY_LAYERS};
    demo_check(error, rst_blocks_create(renderer, &desc, &valley->world));
    demo_check(error, rst_blocks_set_kinds(renderer, valley->world, 1, valley->kinds, KIND_COUNT,
                                           sizeof *valley->kinds));
    demo_check(error, rst_blocks_set_cells(renderer, valley->world, (rst_bounds){0}, cells, count));
    free(cells);
}

void valley_destroy(valley *valley) {
    rst_blocks_destroy(valley->art.renderer, valley->world);
    art_destroy(&valley->art);
    free(valley->bodies);
    free(valley->quads);
}

rst_view valley_view(const valley *valley, rst_point size, uint32_t frame, uint32_t rotation,
                     demo_error *error) {
    int corner = valley->plots / 2 * PLOT_SIDE;
    rst_point3 home = {(corner + 11) * RST_CELL_UNITS, (corner + 9) * RST_CELL_UNITS,
                       (GROUND_LAYERS + 1) * RST_CELL_UNITS};
    rst_point middle = {0};
    demo_check(error, rst_blocks_position_to_world(valley->art.renderer, valley->world, rotation,
                                                   home, &middle));
    return (rst_view){.x = middle.x - size.x / 2 + demo_wave(frame, SWAY_PERIOD) * 2 * SWAY / 1024,
                      .y = middle.y - size.y / 2 + demo_wave(frame, SWAY_PERIOD / 2) * SWAY / 2048,
                      .zoom = 1,
                      .viewport = {0, 0, size.x, size.y}};
}

// Adds a body with no quads yet. `base` is the middle of its base, and all is in the sketch's
// units.
static rst_body *add_body(valley *valley, rst_blocks_cast *cast, rst_point3 base, rst_point3 size) {
    rst_point3 min = {(base.x - size.x / 2) * BLOCK_UNIT, (base.y - size.y / 2) * BLOCK_UNIT,
                      base.z * BLOCK_UNIT};
    rst_body *body = &valley->bodies[cast->body_count++];
    *body = (rst_body){.tag = cast->body_count,
                       .bounds = {min,
                                  {min.x + size.x * BLOCK_UNIT, min.y + size.y * BLOCK_UNIT,
                                   min.z + size.z * BLOCK_UNIT}},
                       .first_quad = (uint32_t)cast->quad_count};
    return body;
}

static void add_quad(valley *valley, rst_blocks_cast *cast, rst_body *body, rst_quad quad) {
    valley->quads[cast->quad_count++] = quad;
    body->quad_count++;
}

static void add_walker(valley *valley, rst_blocks_cast *cast, stance stance, uint32_t rotation) {
    static const facing after_turn[] = {
        [EAST] = SOUTH, [SOUTH] = WEST, [WEST] = NORTH, [NORTH] = EAST};
    rst_point3 feet = {stance.position.x, stance.position.y, GROUND_LAYERS * TILE_UNITS};
    rst_body *body = add_body(valley, cast, feet, (rst_point3){14, 14, 46});
    for (uint32_t turn = 0; turn < rotation; turn++) stance.facing = after_turn[stance.facing];
    if (stance.facing == EAST || stance.facing == WEST) body->flags = RST_ENTITY_FLIP_X;

    int outfit = OUTFIT_HANDYMAN + demo_noise((int)body->tag, 0, 0, OUTFITS - OUTFIT_HANDYMAN);
    int head = body->tag % 3 ? HEAD_SHORT_HAIR : HEAD_LONG_HAIR;
    bool is_away = stance.facing == NORTH || stance.facing == WEST;
    drawing drawing = valley->people.drawings[outfit][is_away][stance.pose];
    for (uint32_t i = 0; i < drawing.count; i++) {
        const rst_element *element = &valley->art.elements[drawing.first + i];
        if (element->part == 0 || element->part == head)
            add_quad(valley, cast, body, element->quad);
    }
}

static void add_plot(valley *valley, rst_blocks_cast *cast, rst_point corner, uint32_t frame,
                     uint32_t rotation) {
    const int plot = PLOT_SIDE * TILE_UNITS;
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        rst_rect cells = routes[i].cells;
        // People keep a little to their right, and so pass each other.
        int width = cells.width * TILE_UNITS + 16, height = cells.height * TILE_UNITS + 16;
        for (int walker = 0; walker < routes[i].walkers; walker++) {
            int head_start = 2 * (width + height) * walker / routes[i].walkers + walker % 3 * 20;
            stance stance =
                walk_round(width, height, (uint64_t)frame * 2 / 3 + (uint64_t)head_start);
            stance.position.x += corner.x + cells.x * TILE_UNITS + 8;
            stance.position.y += corner.y + cells.y * TILE_UNITS + 8;
            add_walker(valley, cast, stance, rotation);
        }
    }
    for (int i = 0; i < BOATS; i++) {
        int along = (int)((frame / 3 + 170u + (uint32_t)(i * plot / BOATS)) % (uint32_t)plot);
        rst_point3 keel = {corner.x + 19 * TILE_UNITS, corner.y + along, TILE_UNITS + 26};
        add_quad(valley, cast, add_body(valley, cast, keel, (rst_point3){20, 50, 22}),
                 valley->boats[rotation % 2]);
    }
    rst_point3 basket = {corner.x + (int)((frame / 4 + 560u) % (uint32_t)plot),
                         corner.y + 9 * TILE_UNITS, 7 * TILE_UNITS + demo_wave(frame, 300) / 128};
    add_quad(valley, cast, add_body(valley, cast, basket, (rst_point3){26, 26, 76}),
             valley->balloon);
}

rst_blocks_cast valley_cast(valley *valley, uint32_t frame, uint32_t rotation) {
    rst_blocks_cast cast = {.struct_size = sizeof cast,
                            .bodies = valley->bodies,
                            .body_size = sizeof(rst_body),
                            .quads = valley->quads,
                            .quad_size = sizeof(rst_quad)};
    for (int plot = 0; plot < valley->plots * valley->plots; plot++) {
        rst_point corner = {plot % valley->plots * PLOT_SIDE * TILE_UNITS,
                            plot / valley->plots * PLOT_SIDE * TILE_UNITS};
        add_plot(valley, &cast, corner, frame, rotation);
    }
    return cast;
}
