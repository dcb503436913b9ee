#include "tiled_maps.h"

#include "demo.h"
#include "harness/support.h"

#include <SDL3/SDL.h>
#include <stdio.h>

// The sheet has a row of variants for each kind of ground, and then rows of props.
enum { VARIANTS = 8, GROUNDS = 4, PROPS = 16, ROWS = GROUNDS + PROPS / VARIANTS, PATCH = 6 };

static rst_color sheet_texel(int x, int y) {
    int row = y / TILED_TILE, tile = row * VARIANTS + x / TILED_TILE;
    int kind = row < GROUNDS ? row : tile, shade = 9 * demo_noise(x, y, 1, 4);
    int across = x % TILED_TILE - TILED_TILE / 2, down = y % TILED_TILE - TILED_TILE / 2;
    int alpha = row < GROUNDS ? 255 : 6 * (60 + 3 * tile - across * across - down * down);
    return (rst_color){shade + demo_noise(kind, 0, 2, 200), shade + demo_noise(kind, 1, 2, 200),
                       shade + demo_noise(kind, 2, 2, 200), SDL_clamp(alpha, 0, 255)};
}

static void write_sheet(void) {
    SDL_Surface *sheet =
        SDL_CreateSurface(VARIANTS * TILED_TILE, ROWS * TILED_TILE, SDL_PIXELFORMAT_RGBA32);
    if (!sheet) die("%s", SDL_GetError());
    for (int y = 0; y < sheet->h; y++)
        for (int x = 0; x < sheet->w; x++)
            ((rst_color *)((char *)sheet->pixels + y * sheet->pitch))[x] = sheet_texel(x, y);
    if (!SDL_SavePNG(sheet, BENCH_FOLDER "/sheet.png")) die("%s", SDL_GetError());
    SDL_DestroySurface(sheet);
}

static int ground_at(int x, int y) {
    return 1 + VARIANTS * demo_noise(x / PATCH, y / PATCH, 3, GROUNDS) +
           demo_noise(x, y, 4, VARIANTS);
}

static int prop_at(int x, int y) {
    return demo_noise(x, y, 5, 5) ? 0 : 1 + GROUNDS * VARIANTS + demo_noise(x, y, 6, PROPS);
}

static void write_layer(FILE *file, int side, int (*cell_at)(int x, int y)) {
    fprintf(file, "<layer width='%d' height='%d'><data encoding='csv'>", side, side);
    for (int i = 0; i < side * side; i++)
        fprintf(file, i ? ",%d" : "%d", cell_at(i % side, i / side));
    fputs("</data></layer>\n", file);
}

const char *write_tiled_map(int side) {
    static char path[sizeof BENCH_FOLDER + 32];
    snprintf(path, sizeof path, "%s/%d.tmx", BENCH_FOLDER, side);
    write_sheet();
    FILE *file = fopen(path, "w");
    if (!file) die("cannot create %s", path);
    fprintf(file,
            "<map orientation='orthogonal' width='%d' height='%d' tilewidth='%d' tileheight='%d'>\n"
            "<tileset firstgid='1' name='sheet' tilewidth='%d' tileheight='%d'>"
            "<image source='sheet.png'/></tileset>\n",
            side, side, TILED_TILE, TILED_TILE, TILED_TILE, TILED_TILE);
    write_layer(file, side, ground_at);
    write_layer(file, side, prop_at);
    if (fputs("</map>\n", file) < 0 || fclose(file) != 0) die("cannot write %s", path);
    return path;
}
