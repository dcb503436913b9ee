// Other people's art, which the code was not tuned on: Freedoom's sprites, a map of Flare's, and
// two of Tiled's sample maps. tests/bench/run unpacks the first two outside the repository.
#include "cases.h"
#include "peers/peers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WAD BENCH_ART "/usr/share/games/doom/freedoom2.wad"
#define FLARE BENCH_ART "/usr/share/games/flare/mods/"
#define FLARE_MAP FLARE "empyrean_campaign/maps/black_oak_city.txt"

static void *load_file(const char *path) {
    size_t size;
    void *bytes = SDL_LoadFile(path, &size);
    if (!bytes) die("%s: %s", path, SDL_GetError());
    void *kept = duplicate(bytes, size + 1, 1);
    SDL_free(bytes);
    return kept;
}

// ---- Freedoom ----

// Its palette has this black twice.
enum { DOOM_KEY = 247, DOOM_LIGHTS = 4, MOST_PATCHES = 4096, PIXELS_PER_PATCH = 1000 };

static int number_at(const uint8_t *bytes, int size) {
    return size == 0 ? 0 : *bytes | number_at(bytes + 1, size - 1) << 8;
}

// A WAD's directory has 16 bytes for each lump: its offset, its size and its name.
static const uint8_t *find_lump(const uint8_t *wad, const char *name) {
    for (int i = 0; i < number_at(wad + 4, 4); i++) {
        const uint8_t *entry = wad + number_at(wad + 8, 4) + 16 * i;
        if (strncmp((const char *)entry + 8, name, 8) == 0) return entry;
    }
    die("%s has no %s", WAD, name);
    return NULL;
}

// A patch is columns of posts: a top, a length, and that many indices between two spare bytes.
static rst_quad load_patch(Stage *stage, const uint8_t *patch) {
    rst_quad quad = {.width = number_at(patch, 2), .height = number_at(patch + 2, 2)};
    size_t count = (size_t)quad.width * quad.height;
    uint8_t *texels = memset(allocate(count, 1), DOOM_KEY, count);
    for (int x = 0; x < quad.width; x++)
        for (const uint8_t *post = patch + number_at(patch + 8 + 4 * x, 4); *post != 255;
             post += post[1] + 4)
            for (int y = 0; y < post[1] && post[0] + y < quad.height; y++)
                texels[(post[0] + y) * quad.width + x] = post[3 + y] == DOOM_KEY ? 0 : post[3 + y];
    rst_image_desc desc = {.struct_size = sizeof desc,
                           .width = quad.width,
                           .height = quad.height,
                           .format = RST_FORMAT_INDEX8,
                           .flags = RST_IMAGE_KEY,
                           .key_index = DOOM_KEY};
    check(rst_image_create(stage->renderer, &desc, texels, count, &quad.image));
    return quad;
}

// A crowd of all its sprites, each at one of a few of its light levels.
static void load_freedoom(Stage *stage) {
    const uint8_t *wad = load_file(WAD), *rgb = wad + number_at(find_lump(wad, "PLAYPAL"), 4);
    rst_color colors[256];
    for (int i = 0; i < 256; i++)
        colors[i] = (rst_color){rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2], 255};
    check(rst_palette_update(stage->renderer, stage->palette, 0, colors, 256));
    stage->background = colors[0];
    rst_table light;
    check(rst_table_create(stage->renderer, 32, wad + number_at(find_lump(wad, "COLORMAP"), 4),
                           32 * 256, &light));
    rst_quad *patches = allocate(MOST_PATCHES, sizeof *patches);
    int kinds = 0, width = stage->test->width + SCROLL_RANGE;
    const uint8_t *end = find_lump(wad, "S_END");
    for (const uint8_t *at = find_lump(wad, "S_START"); at < end && kinds < MOST_PATCHES; at += 16)
        if (number_at(at + 4, 4) > 0) patches[kinds++] = load_patch(stage, wad + number_at(at, 4));
    Seed seed = 1;
    for (int i = 0; i < width * (stage->test->height + SCROLL_RANGE) / PIXELS_PER_PATCH; i++) {
        rst_quad quad = patches[random_between(&seed, 0, kinds - 1)];
        quad.x = random_between(&seed, 0, width) - quad.width / 2;
        quad.y = random_between(&seed, 0, stage->test->height + SCROLL_RANGE) - quad.height / 2;
        quad.remap = light;
        quad.remap_row = (uint16_t)(4 * random_between(&seed, 0, DOOM_LIGHTS - 1));
        check(rst_list_append(stage->renderer, stage->list, &quad, 1, sizeof quad));
    }
}

// ---- Flare ----

enum { FLARE_SIDE = 100, FLARE_TILES = 1024 };

static rst_image load_png(Stage *stage, const char *path) {
    SDL_Surface *read = SDL_LoadPNG(path);
    SDL_Surface *sheet = read ? SDL_ConvertSurface(read, SDL_PIXELFORMAT_RGBA32) : NULL;
    if (!sheet) die("%s: %s", path, SDL_GetError());
    rst_image_desc desc = {
        .struct_size = sizeof desc, .width = sheet->w, .height = sheet->h, .pitch = sheet->pitch};
    rst_image image;
    check(rst_image_create(stage->renderer, &desc, sheet->pixels, (size_t)sheet->pitch * sheet->h,
                           &image));
    SDL_DestroySurface(read);
    SDL_DestroySurface(sheet);
    return image;
}

// The ground and the objects of the middle of a city, from back to front.
static void load_flare(Stage *stage) {
    rst_image sheet = load_png(stage, FLARE "fantasycore/images/tilesets/tileset_grassland.png");
    rst_quad *tiles = allocate(FLARE_TILES, sizeof *tiles);
    char *text = load_file(FLARE "fantasycore/tilesetdefs/tileset_grassland.txt");
    for (int id, x, y; (text = strstr(text + 1, "\ntile="));) {
        rst_rect part;
        if (sscanf(text, " tile=%d,%d,%d,%d,%d,%d,%d", &id, &part.x, &part.y, &part.width,
                   &part.height, &x, &y) != 7 ||
            id < 0 || id >= FLARE_TILES)
            die("a tile of Flare's cannot be read");
        tiles[id] = (rst_quad){.image = sheet, .source = part, .x = -x, .y = -y};
    }
    text = load_file(FLARE_MAP);
    rst_rect seen = {0, 0, stage->test->width + SCROLL_RANGE, stage->test->height + SCROLL_RANGE};
    for (int layer = 0; layer < 2; layer++) {
        static long cells[FLARE_SIDE][FLARE_SIDE];
        if (!(text = strstr(text, "data="))) die("%s lacks a layer", FLARE_MAP);
        text += strlen("data");
        for (int i = 0; i < FLARE_SIDE * FLARE_SIDE; i++)
            cells[i / FLARE_SIDE][i % FLARE_SIDE] = strtol(text + 1, &text, 10);
        for (int sum = 0; sum < 2 * FLARE_SIDE - 1; sum++) {
            for (int x = SDL_max(sum - FLARE_SIDE + 1, 0); x <= SDL_min(sum, FLARE_SIDE - 1); x++) {
                rst_quad quad = tiles[cells[sum - x][x] % FLARE_TILES];
                quad.x += 32 * (2 * x - sum) + seen.width / 2;
                quad.y += 16 * (sum - FLARE_SIDE) + seen.height / 2;
                rst_rect area = {quad.x, quad.y, quad.source.width, quad.source.height};
                if (intersect(area, seen).width)
                    check(rst_list_append(stage->renderer, stage->list, &quad, 1, sizeof quad));
            }
        }
    }
}

// ---- Tiled ----

static const char *const TILED_MAPS[] = {
    BENCH_SAMPLES "/tiled/tiled-editor/examples/desert.tmx",
    BENCH_SAMPLES "/tiled/tiled-editor/examples/isometric_staggered_grass_and_water.tmx"};

static void load_tiled(Stage *stage) {
    rst_tiled_desc desc = {.struct_size = sizeof desc, .path = TILED_MAPS[stage->test->variant]};
    check(rst_tiled_create(stage->renderer, &desc, stage->state = allocate(1, sizeof(rst_tiled))));
}

static void describe_tiled(Stage *stage, int frame) {
    scroll_over_list(stage, frame);
    rst_tiled_frame look = {.struct_size = sizeof look, .view = stage->view};
    check(rst_tiled_fill_list(stage->renderer, *(rst_tiled *)stage->state, &look, stage->list));
}

static void run_if_present(Case test, const char *file, int width, int height) {
    test.describe = test.describe ? test.describe : scroll_over_list;
    test.tolerance = test.indexed ? &EXACT : &BLEND_ROUNDING;
    test.target[CPU] = test.target[GPU] = USUAL_TARGET;
    if (!SDL_GetPathInfo(file, NULL)) {
        printf("\n%s is left out: %s is absent\n", test.name, file);
        return;
    }
    run_case(test, SMALL_WIDTH, SMALL_HEIGHT);
    run_case(test, width, height);
}

void run_real_art_cases(void) {
    run_if_present((Case){.name = "art-freedoom-indexed", .load = load_freedoom, .indexed = true},
                   WAD, LARGE_WIDTH, LARGE_HEIGHT);
    run_if_present((Case){.name = "art-freedoom-rgba", .load = load_freedoom}, WAD, LARGE_WIDTH,
                   LARGE_HEIGHT);
    run_if_present((Case){.name = "art-flare", .load = load_flare}, FLARE_MAP, LARGE_WIDTH,
                   LARGE_HEIGHT);
    static const Case maps[] = {{.name = "art-tiled-desert"},
                                {.name = "art-tiled-staggered", .variant = 1}};
    for (int i = 0; i < LENGTH_OF(maps); i++) {
        Case test = maps[i];
        test.load = load_tiled;
        test.describe = describe_tiled;
        // About the most that both maps fill.
        run_if_present(test, TILED_MAPS[i], 1200, 720);
    }
}
