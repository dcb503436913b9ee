#include "overworld.h"

#include <stdlib.h>

enum { WATER_STEP_MS = 250, FLOWER_STEP_MS = 500 };

// The cells that each person walks round.
static const rst_rect routes[PLACES][FOLK_IN_PLAN] = {
    {{5, 6, 10, 2}, {12, 9, 3, 5}, {5, 16, 6, 0}, {11, 1, 1, 6}, {3, 11, 6, 1}, {16, 7, 5, 0}},
    {{4, 1, 4, 3}, {13, 8, 9, 1}, {1, 11, 4, 2}, {11, 10, 1, 6}, {5, 5, 3, 2}, {7, 11, 3, 3}}};

void overworld_create(overworld *overworld, rst_renderer *renderer, rst_point repeats,
                      demo_error *error) {
    overworld->repeats = repeats;
    art_create(&overworld->art, renderer, error);
    folk_art_create(&overworld->folk, &overworld->art, error);
    sheets_draw(overworld->sheets, &overworld->art.sketch);
    for (uint32_t place = 0; place < PLACES; place++)
        looks_build(&overworld->looks[place], place, overworld->sheets);
    demo_check(error, rst_elevation_create(renderer, NULL, &overworld->world));
}

void overworld_destroy(overworld *overworld) {
    rst_elevation_destroy(overworld->art.renderer, overworld->world);
    art_destroy(&overworld->art);
}

static rst_status supply_map(overworld *overworld, uint32_t id) {
    uint32_t other = id == VILLAGE ? LAKE : VILLAGE;
    rst_connection connections[] = {{RST_SIDE_NORTH, other, 0},
                                    {RST_SIDE_SOUTH, other, 0},
                                    {RST_SIDE_WEST, other, 0},
                                    {RST_SIDE_EAST, other, 0}};
    rst_map_desc desc = {.struct_size = sizeof desc,
                         .id = id,
                         .width = PLAN_WIDTH * overworld->repeats.x,
                         .height = PLAN_HEIGHT * overworld->repeats.y,
                         .layout = id,
                         .flags = RST_MAP_DAY_TINT};
    return rst_elevation_set_map(overworld->art.renderer, overworld->world, &desc, connections,
                                 COUNT_OF(connections), sizeof *connections);
}

static void supply_layout(overworld *overworld, uint32_t id, demo_error *error) {
    rst_layout_desc desc = {.struct_size = sizeof desc,
                            .id = id,
                            .width = PLAN_WIDTH * overworld->repeats.x,
                            .height = PLAN_HEIGHT * overworld->repeats.y};
    int count = desc.width * desc.height;
    rst_cell *cells = demo_allocate(error, (size_t)count, sizeof *cells);
    for (int i = 0; cells && i < count; i++) {
        int x = i % desc.width, y = i / desc.width;
        uint32_t place = (id + (uint32_t)(x / PLAN_WIDTH + y / PLAN_HEIGHT)) % PLACES;
        cells[i] = overworld->looks[place].cells[y % PLAN_HEIGHT * PLAN_WIDTH + x % PLAN_WIDTH];
    }
    demo_check(error, rst_elevation_set_layout(overworld->art.renderer, overworld->world, &desc,
                                               cells, (size_t)count, sizeof *cells));
    free(cells);
}

static rst_status supply_blockset(overworld *overworld, uint32_t id) {
    const looks *looks = &overworld->looks[id];
    rst_blockset_desc desc = {.struct_size = sizeof desc, .id = id};
    return rst_elevation_set_blockset(
        overworld->art.renderer, overworld->world, &desc, looks->blocks, looks->block_count,
        sizeof(rst_block), looks->sub_layers, looks->sub_layer_count, sizeof(rst_sub_layer));
}

// Adds the steps that take a square through the `frames` that start with it.
static rst_tile_step *animate(rst_tile_step *steps, int square, int frames, int step_ms) {
    for (int quarter = 0; quarter < 4; quarter++)
        for (int frame = 1; frame < frames; frame++)
            *steps++ = (rst_tile_step){tile_of(square, quarter), tile_of(square + frame, quarter),
                                       (uint32_t)(frame * step_ms), (uint32_t)(frames * step_ms)};
    return steps;
}

static void supply_tileset(overworld *overworld, uint32_t id, demo_error *error) {
    rst_renderer *renderer = overworld->art.renderer;
    rst_tile_step steps[4 * (WATER_FRAMES + FLOWER_FRAMES)], *end = steps;
    if (id == SHEET_GROUND) {
        end = animate(end, SQUARE_WATER, WATER_FRAMES, WATER_STEP_MS);
        end = animate(end, SQUARE_FLOWERS, FLOWER_FRAMES, FLOWER_STEP_MS);
    }
    rst_image_desc image = {.struct_size = sizeof image,
                            .flags = RST_IMAGE_KEY,
                            .width = SHEET_SIDE,
                            .height = SHEET_SIDE,
                            .format = RST_FORMAT_INDEX8,
                            .key_index = TRANSPARENT};
    rst_tileset_desc desc = {
        .struct_size = sizeof desc, .id = id, .palette = overworld->art.palette};
    demo_check(error, rst_image_create(renderer, &image, &overworld->sheets[id], sizeof(sheet),
                                       &desc.image));
    demo_check(error, rst_elevation_set_tileset(renderer, overworld->world, &desc, steps,
                                                (size_t)(end - steps), sizeof *steps));
    rst_image_destroy(renderer, desc.image);
}

void overworld_move_view(overworld *overworld, const rst_elevation_frame *frame,
                         demo_error *error) {
    rst_renderer *renderer = overworld->art.renderer;
    demo_check(error, rst_elevation_move_view(renderer, overworld->world, frame));
    rst_elevation_event event;
    while (demo_check(error, rst_elevation_poll(renderer, overworld->world, &event)) &&
           event.kind != RST_EVENT_NONE) {
        if (event.kind != RST_EVENT_NEEDED) continue;
        if (event.asset == RST_ASSET_MAP) demo_check(error, supply_map(overworld, event.id));
        if (event.asset == RST_ASSET_LAYOUT) supply_layout(overworld, event.id, error);
        if (event.asset == RST_ASSET_BLOCKSET)
            demo_check(error, supply_blockset(overworld, event.id));
        if (event.asset == RST_ASSET_TILESET) supply_tileset(overworld, event.id, error);
    }
}

void overworld_folk(const overworld *overworld, uint32_t map, rst_point copy, uint32_t frame,
                    rst_object objects[FOLK_IN_PLAN]) {
    uint32_t place = (map + (uint32_t)(copy.x + copy.y)) % PLACES;
    for (int i = 0; i < FOLK_IN_PLAN; i++) {
        rst_rect route = routes[place][i];
        stance stance = walk_round(route.width * SQUARE, route.height * SQUARE,
                                   (uint64_t)frame / 2 + (uint64_t)(37 * i + 20));
        stance.position.x += (copy.x * PLAN_WIDTH + route.x) * SQUARE;
        stance.position.y += (copy.y * PLAN_HEIGHT + route.y) * SQUARE;
        objects[i] =
            folk_object(&overworld->folk, 1 + (i + (int)place) % (FOLK_OUTFITS - 1), map, stance);
    }
}
