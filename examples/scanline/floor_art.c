#include "floor_art.h"

#include "tile_art.h"

// The cells of a 3x3 grid on the tile that are paved, where grass meets a path.
enum { NW = 1, NE = 4, SW = 64, SE = 256, N = 7, W = 73, E = 292, S = 448 };

typedef struct floor_style {
    // The sprite numbers that have this style.
    int first, last;
    floor_pattern *pattern;
    int color, second_color;
    // The side of a slab or a chequer, or the paved cells of grass.
    int detail;
} floor_style;

static uint8_t speckled(int color, int x, int y, int rarity) {
    int noise = demo_noise(x, y, color, rarity);
    return shade(color, noise == 0 ? -1 : noise == 1);
}

static uint8_t slabs(const void *opaque, int x, int y) {
    const floor_style *style = opaque;
    int side = style->detail;
    int color = (x / side + y / side) % 2 ? style->second_color : style->color;
    return x % side == 0 || y % side == 0 ? shade(style->color, -2) : speckled(color, x, y, 40);
}

static uint8_t carpet(const void *opaque, int x, int y) {
    const floor_style *style = opaque;
    bool in_motif = (x % 16 == 8 && y % 16 / 3 == 2) || (y % 16 == 7 && (x + 2) % 16 / 3 == 3);
    return in_motif ? (uint8_t)style->second_color : speckled(style->color, x, y, 6);
}

static uint8_t planks(const void *opaque, int x, int y) {
    const floor_style *style = opaque;
    int row = y / 4, along = (x + row * 12) % TILE_UNITS;
    return shade(style->color, y % 4 == 0 || along == 0 ? -2 : demo_noise(row, 0, 0, 2));
}

static uint8_t grass(const void *opaque, int x, int y) {
    const floor_style *style = opaque;
    int row = (y >= 6) + (y >= 26), column = (x >= 6) + (x >= 26);
    if (style->detail >> (3 * row + column) & 1) return speckled(GREY + 2, x, y, 12);
    if (demo_noise(x, y, style->first, 400) == 0) return (uint8_t)style->second_color;
    return shade(style->color, -demo_noise(x / 2, y / 2, style->first, 2) -
                                   (demo_noise(x, y, style->first, 7) == 0));
}

static uint8_t road(const void *opaque, int x, int y) {
    const floor_style *style = opaque;
    int across = style->detail == N ? y : x, along = x + y - across;
    bool on_line = style->detail && across < 2 && along < 16;
    return on_line ? (uint8_t)style->second_color : speckled(style->color, x, y, 5);
}

static uint8_t water(const void *opaque, int x, int y) {
    const floor_style *style = opaque;
    bool on_ripple = (x + y) % 4 == 0 && demo_noise((x - y + 32) / 6, x + y, 0, 4) == 0;
    return (uint8_t)(on_ripple ? style->second_color : style->color);
}

// The first match counts.
static const floor_style styles[] = {
    {0, 1, grass, GRASS, YELLOW, 0},
    {2, 2, grass, GRASS, GRASS + 2, 0},
    {3, 3, grass, GRASS, GRASS + 1, 0},
    {4, 5, slabs, GREY + 2, GREY + 3, 16},
    {6, 6, grass, GRASS, WHITE, SE},
    {7, 7, grass, GRASS, WHITE, S},
    {8, 8, grass, GRASS, WHITE, SW},
    {9, 9, grass, GRASS, WHITE, W},
    {10, 10, grass, GRASS, WHITE, NW},
    {11, 11, grass, GRASS, WHITE, N},
    {12, 12, grass, GRASS, WHITE, NE},
    {13, 13, grass, GRASS, WHITE, E},
    {14, 14, grass, GRASS, WHITE, S | E},
    {15, 15, slabs, CREAM - 3, CREAM - 2, 16},
    {FLOOR_CORRIDOR, FLOOR_CORRIDOR, slabs, STEEL + 1, STEEL + 2, 16},
    {FLOOR_BLUE_TILES, FLOOR_BLUE_TILES, slabs, SKY - 1, WHITE - 1, 16},
    {FLOOR_RED_CARPET, FLOOR_RED_CARPET, carpet, BRICK - 1, ORANGE, 0},
    {FLOOR_MINT_TILES, FLOOR_MINT_TILES, slabs, MINT - 1, MINT, 8},
    {FLOOR_PARQUET, FLOOR_PARQUET, planks, WOOD + 1, 0, 0},
    {FLOOR_BLUE_CARPET, FLOOR_BLUE_CARPET, carpet, SKY - 4, SKY - 2, 0},
    {FLOOR_CHEQUERS, FLOOR_CHEQUERS, slabs, WHITE - 1, GREY, 16},
    {FLOOR_LINO, FLOOR_LINO, slabs, CREAM - 1, CREAM, 16},
    {OVERLAY_BLUEPRINT, OVERLAY_BLUEPRINT, slabs, BLUE - 1, BLUE - 1, 32},
    {FLOOR_TERRACOTTA, FLOOR_TERRACOTTA, slabs, BRICK + 2, BRICK + 3, 8},
    {41, 41, road, CHARCOAL + 1, WHITE, N},
    {43, 43, road, CHARCOAL + 1, WHITE, W},
    {42, 58, road, CHARCOAL + 1, WHITE, 0},
    {61, 61, grass, GRASS, WHITE, N | W},
    {62, 62, grass, GRASS, WHITE, N | E},
    {63, 63, grass, GRASS, WHITE, S | W},
    {66, 66, slabs, MINT, WHITE - 1, 16},
    {70, 70, carpet, TEAL - 1, MINT, 0},
    {74, 76, planks, WOOD + 2, 0, 0},
    {59, 81, water, BLUE + 1, SKY, 0},
    {0, 255, slabs, CREAM - 2, CREAM - 1, 8},
};

void floor_art_draw(sketch *sketch, int sprite) {
    const floor_style *style = styles;
    while (sprite < style->first || sprite > style->last) style++;
    sketch_floor(sketch, style->pattern, style);
}
