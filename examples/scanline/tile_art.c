#include "tile_art.h"

#include "floor_art.h"
#include "map_file.h"
#include "prop_models.h"

enum { SPRITE_COUNT = 256, HALF_TILE = TILE_UNITS / 2, WALL_STYLE_SPRITES = 8 };
enum { FIRST_HEDGE = 165, FIRST_TREE = 192, FIRST_LAMP = 205, FIRST_SHRUB = 211 };

typedef struct wall_style {
    uint8_t upper, lower, rail;
    bool is_brick;
} wall_style;

// From sprite 82 on. Maps use the fifth and sixth for the outside and inside of the building.
static const wall_style wall_styles[] = {
    {CREAM + 1, WOOD, BROWN, false},   {SKY + 1, BLUE + 1, WHITE, false},
    {MINT + 1, TEAL, WHITE, false},    {PINK + 2, PINK - 1, WHITE, false},
    {BRICK, GREY, STEEL, true},        {CREAM + 1, MINT, TEAL, false},
    {YELLOW + 3, ORANGE, WHITE, false}};

static void draw_wall_part(sketch *sketch, int color, int x0, int x1, int z0, int z1, facing side) {
    sketch_solid(sketch, (solid)BOX(color, x0, x1, WALL_BACK, WALL_FACE, z0, z1), side);
}

static void draw_bricks(sketch *sketch, int color, facing side) {
    for (int z = 18; z + 4 <= WALL_HEIGHT; z += 4) {
        for (int x = -HALF_TILE - z % 8 + 2; x < HALF_TILE; x += 8) {
            int left = x < -HALF_TILE ? -HALF_TILE : x;
            int right = x + 7 > HALF_TILE ? HALF_TILE : x + 7;
            draw_wall_part(sketch, shade(color, demo_noise(x, z, 0, 3) - 1), left, right, z, z + 3,
                           side);
        }
    }
}

static void draw_window(sketch *sketch, facing side) {
    draw_wall_part(sketch, WHITE + 2, -12, 12, 20, 41, side);
    for (int x = -10; x < 10; x++) {
        if (x == -1 || x == 0) continue;
        int glint = 29 + x % 11;
        draw_wall_part(sketch, SKY - 2, x, x + 1, 22, 39, side);
        draw_wall_part(sketch, SKY + 1, x, x + 1, glint < 22 ? 22 : glint, glint + 3, side);
        for (int z = 34; z < 39; z += 2) draw_wall_part(sketch, STEEL, x, x + 1, z, z + 1, side);
    }
    sketch_solid(sketch, (solid)BOX(WHITE, -13, 13, WALL_FACE, WALL_FACE + 2, 19, 20), side);
}

// Counts from the first wall. The sprites from 157 on flank the entrance, and are plain.
static int wall_number(int sprite) {
    return (sprite >= 157 ? WALL_BRICK + (sprite - 157) % 2 : sprite) - WALL_CREAM;
}

bool wall_is_plain(int sprite) {
    int kind = wall_number(sprite) % WALL_STYLE_SPRITES / 2;
    return kind == 0 || kind == 3;
}

static void draw_wall(sketch *sketch, int sprite) {
    int number = wall_number(sprite);
    const wall_style *style = &wall_styles[number / WALL_STYLE_SPRITES % COUNT_OF(wall_styles)];
    facing side = number % 2 ? EAST : SOUTH;

    int upper = style->is_brick ? CREAM - 3 : style->upper;
    draw_wall_part(sketch, upper, -HALF_TILE, HALF_TILE, 0, WALL_HEIGHT, side);
    if (style->is_brick) draw_bricks(sketch, style->upper, side);
    draw_wall_part(sketch, style->lower, -HALF_TILE, HALF_TILE, 0, 16, side);
    for (int x = -HALF_TILE; x < HALF_TILE; x += 8)
        draw_wall_part(sketch, shade(style->lower, -1), x, x + 1, 0, 16, side);
    draw_wall_part(sketch, style->rail, -HALF_TILE, HALF_TILE, 16, 18, side);
    draw_wall_part(sketch, shade(style->lower, -4), -HALF_TILE, HALF_TILE, 0, 3, side);
    draw_wall_part(sketch, WHITE + 2, -HALF_TILE, HALF_TILE, WALL_HEIGHT - 1, WALL_HEIGHT, side);
    if (!wall_is_plain(sprite)) draw_window(sketch, side);
    // The cap starts early, to close the gap where two walls leave one corner.
    solid cap = LID(WALL_CAP, WALL_BACK, HALF_TILE, WALL_BACK, WALL_FACE, WALL_HEIGHT);
    sketch_solid(sketch, cap, side);
}

static prop_kind scenery_of(int sprite) {
    if (sprite < FIRST_HEDGE) return PROP_REEDS;
    if (sprite < FIRST_TREE) return PROP_HEDGE;
    if (sprite >= FIRST_LAMP) return sprite < FIRST_SHRUB ? PROP_LAMP_POST : PROP_SHRUB;
    static const prop_kind trees[] = {PROP_TREE, PROP_SHRUB, PROP_BLOSSOM, PROP_FIR};
    return trees[sprite % COUNT_OF(trees)];
}

static void draw_sprite(sketch *sketch, int sprite) {
    bool is_pond_plant = sprite >= 71 && sprite <= 73;
    if (map_sprite_is_wall(sprite)) {
        draw_wall(sketch, sprite);
    } else if (sprite < WALL_CREAM && !is_pond_plant) {
        floor_art_draw(sketch, sprite);
    } else {
        sketch_model(sketch, prop_models[scenery_of(sprite)].solids, sprite % 2 ? EAST : SOUTH);
        sketch_outline(sketch);
    }
}

static uint8_t floor_shadow(const void *style, int x, int y) {
    bool is_full = *(const rst_shadow *)style == RST_SHADOW_FULL;
    return is_full || x + y < TILE_UNITS ? BLACK : TRANSPARENT;
}

static void draw_shadow(sketch *sketch, rst_shadow shadow) {
    if (shadow != RST_SHADOW_WALL) {
        sketch_floor(sketch, floor_shadow, &shadow);
        return;
    }
    for (int x = 0; x < TILE_UNITS; x++)
        sketch_solid(sketch,
                     (solid)BOX(BLACK, x - HALF_TILE, x - HALF_TILE + 1, WALL_FACE, WALL_FACE, 0,
                                WALL_HEIGHT * (TILE_UNITS - x) / TILE_UNITS),
                     SOUTH);
}

void tile_art_create(art *art, rst_scanline world, demo_error *error) {
    for (int number = 0; number < SPRITE_COUNT; number++) {
        draw_sprite(&art->sketch, number);
        rst_scanline_sprite sprite = {
            .flags = map_sprite_is_wall(number) ? RST_SPRITE_CASTS_SHADOW : 0,
            .quad = art_take_sprite(art, error),
        };
        // From the tile's centre to the corner of a sprite that stands on its bottom vertex.
        sprite.quad.x += TILE_UNITS;
        sprite.quad.y += sprite.quad.height - HALF_TILE;
        demo_check(error, rst_scanline_set_sprites(art->renderer, world, (uint32_t)number, &sprite,
                                                   1, sizeof sprite));
    }
    for (rst_shadow shadow = RST_SHADOW_HALF; shadow <= RST_SHADOW_WALL; shadow++) {
        draw_shadow(&art->sketch, shadow);
        rst_quad quad = art_take_sprite(art, error);
        quad.x += TILE_UNITS;
        quad.y += HALF_TILE;
        quad.transparency = SHADOW_TRANSPARENCY;
        demo_check(error,
                   rst_scanline_set_shadow(art->renderer, world, shadow, &quad, sizeof quad));
    }
}
