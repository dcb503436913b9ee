// Tests the .map reader on made-up records, and on CorsixTH's sample maps where they are present.
// Run it from the repository's root. It is built with examples/demo.c and
// examples/scanline/map_file.c.

#include "../../examples/scanline/map_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SAMPLES "../shared/data/corsixth/"
#define EXPECT_EQUAL(actual, expected) expect_equal(actual, expected, #actual, __LINE__)

enum { AREA = MAP_SIDE * MAP_SIDE, CAMERAS_AT = 163876, HELIPORTS_AT = 163884 };
enum { OBJECT = 1, FLOOR_CODE, NORTH_CODE, WEST_CODE };

static int passed, failed;
// What is being looked at, for a failure's message.
static char subject[64];
// The extra byte is for a file that is too long.
static uint8_t bytes[MAP_FILE_BYTES + 1];
static map_file map;

static void expect_equal(long long actual, long long expected, const char *expression, int line) {
    if (actual == expected) {
        passed++;
        return;
    }
    failed++;
    printf("%s:%d: %s: %s is %lld, not %lld\n", __FILE__, line, subject, expression, actual,
           expected);
}

static void start_blank_file(const char *test) {
    snprintf(subject, sizeof subject, "%s", test);
    memset(bytes, 0, sizeof bytes);
    bytes[0] = 1;
}

static uint8_t *record(int x, int y) { return &bytes[34 + 8 * (128 * y + x)]; }

static void put_u16(size_t at, int value) {
    bytes[at] = (uint8_t)value;
    bytes[at + 1] = (uint8_t)(value >> 8);
}

static bool parses(size_t size) {
    demo_error error = {{0}};
    return map_file_parse("test.map", bytes, size, &map, &error) && demo_ok(&error);
}

// The copy has exactly `size` bytes, so that a sanitizer sees any read past them.
static bool is_refused(size_t size, const char *cause) {
    demo_error error = {{0}};
    uint8_t *copy = malloc(size ? size : 1);
    bool parsed = map_file_parse("test.map", memcpy(copy, bytes, size), size, &map, &error);
    free(copy);
    return !parsed && strstr(error.line, "test.map") && strstr(error.line, cause);
}

// The format's table in its usual notation: `a-b:s` makes codes a to b the sprites from s on.
static int documented_sprite(int code) {
    const char *runs = "0-79:1 80-127:82 128-129:132 130-131:136 132-133:140 140-141:142 "
                       "146-147:142 148-149:213 150-150:156 151-159:204 160-160:179 161-171:175 "
                       "172-172:179 173-174:179 175-175:180 176-193:186 195-196:130 197-198:134 "
                       "199-200:138 201-210:146 212-219:157 220-230:215";
    int first, last, sprite, used;
    for (; sscanf(runs, "%d-%d:%d%n", &first, &last, &sprite, &used) == 3; runs += used)
        if (code >= first && code <= last) return sprite + code - first;
    return 0;
}

static void test_every_code(void) {
    start_blank_file("codes");
    for (int code = 0; code < 256; code++) {
        // The north wall keeps the pond rule out of it.
        uint8_t *floor = record(code % 128, code / 128),
                *walls = record(code % 128, 2 + code / 128);
        floor[FLOOR_CODE] = walls[NORTH_CODE] = walls[WEST_CODE] = (uint8_t)code;
        floor[NORTH_CODE] = 80;
    }
    EXPECT_EQUAL(parses(MAP_FILE_BYTES), true);
    for (int code = 0; code < 256; code++) {
        snprintf(subject, sizeof subject, "code %d", code);
        bool is_divider = code == 140 || code == 141;
        int wall = code == 0 || is_divider ? 0 : documented_sprite(code);
        EXPECT_EQUAL(map.tiles[code / 128][code % 128].floor, documented_sprite(code));
        EXPECT_EQUAL(map.tiles[2 + code / 128][code % 128].north_wall, wall);
        EXPECT_EQUAL(map.tiles[2 + code / 128][code % 128].west_wall, wall);
    }
}

static void test_pond_plants(void) {
    static const struct {
        uint8_t floor_code, north_code, floor, north_wall;
    } cases[] = {{69, 0, 70, 0},
                 {70, 0, 69, 71},
                 {71, 140, 69, 72},
                 {72, 141, 69, 73},
                 {73, 0, 74, 0},
                 {70, 80, 71, 82},
                 // A code with no sprite is still not one of the three that make room.
                 {70, 255, 71, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        start_blank_file("pond plants");
        record(5, 9)[FLOOR_CODE] = cases[i].floor_code;
        record(5, 9)[NORTH_CODE] = cases[i].north_code;
        EXPECT_EQUAL(parses(MAP_FILE_BYTES), true);
        EXPECT_EQUAL(map.tiles[9][5].floor, cases[i].floor);
        EXPECT_EQUAL(map.tiles[9][5].north_wall, cases[i].north_wall);
    }
}

static void test_other_fields(void) {
    start_blank_file("other fields");
    bytes[0] = 4;
    record(127, 127)[OBJECT] = 58;
    record(0, 0)[5] = 1;
    record(1, 0)[7] = 16;
    memcpy(record(2, 0) + 5, "\xfe\xff\xef", 3);
    put_u16(131106 + 2 * (128 * 3 + 7), 0x1234);
    put_u16(CAMERAS_AT + 6, 128 * 127 + 5);
    put_u16(HELIPORTS_AT + 2, 128 * 20 + 30);
    EXPECT_EQUAL(parses(MAP_FILE_BYTES + 1), true);
    EXPECT_EQUAL(map.player_count, 4);
    EXPECT_EQUAL(map.tiles[127][127].object, 58);
    EXPECT_EQUAL(map.tiles[0][0].hospital, false);
    EXPECT_EQUAL(map.tiles[0][1].hospital, false);
    EXPECT_EQUAL(map.tiles[0][2].hospital, true);
    EXPECT_EQUAL(map.tiles[3][7].parcel, 0x1234);
    EXPECT_EQUAL(map.cameras[3].x, 5);
    EXPECT_EQUAL(map.cameras[3].y, 127);
    EXPECT_EQUAL(map.heliports[1].x, 30);
    EXPECT_EQUAL(map.heliports[1].y, 20);
}

static void test_bad_files(void) {
    static const size_t lengths[] = {0, 1, 33, 34, 131106, CAMERAS_AT, MAP_FILE_BYTES - 1};
    start_blank_file("bad files");
    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        EXPECT_EQUAL(is_refused(lengths[i], "truncated"), true);
    bytes[0] = 0;
    EXPECT_EQUAL(is_refused(MAP_FILE_BYTES, "player count is 0"), true);
    bytes[0] = 5;
    EXPECT_EQUAL(is_refused(MAP_FILE_BYTES, "player count is 5"), true);
    bytes[0] = 2;
    put_u16(CAMERAS_AT + 2, AREA);
    EXPECT_EQUAL(is_refused(MAP_FILE_BYTES, "player 2's camera (0, 128)"), true);
    // The camera of a player who is not there is never used.
    bytes[0] = 1;
    EXPECT_EQUAL(parses(MAP_FILE_BYTES), true);

    demo_error error = {{0}};
    EXPECT_EQUAL(map_file_read("absent.map", &map, &error), false);
    EXPECT_EQUAL(strstr(error.line, "cannot open absent.map") != NULL, true);
}

// Gives the map that was last read to a scene, and reads its tiles back with their shadow marks.
static bool derive_shadows(rst_tile tiles[AREA]) {
    static rst_scanline_sprite sprites[256];
    for (int i = 0; i < 256; i++)
        sprites[i] =
            (rst_scanline_sprite){.flags = map_sprite_is_wall(i) ? RST_SPRITE_CASTS_SHADOW : 0,
                                  .quad = {.width = 64, .height = 32}};
    for (int i = 0; i < AREA; i++)
        tiles[i] = map_tile_for_scene(map.tiles[i / MAP_SIDE][i % MAP_SIDE]);
    rst_renderer_desc software = {.struct_size = sizeof software, .backend = RST_BACKEND_SOFTWARE};
    rst_scanline_desc desc = {.struct_size = sizeof desc, .width = MAP_SIDE, .height = MAP_SIDE};
    rst_renderer *renderer = NULL;
    rst_scanline world;
    bool failure =
        rst_renderer_create(&software, &renderer) || rst_scanline_create(renderer, &desc, &world) ||
        rst_scanline_set_sprites(renderer, world, 0, sprites, 256, sizeof *sprites) ||
        rst_scanline_set_tiles(renderer, world, (rst_rect){0}, tiles, AREA, sizeof *tiles) ||
        rst_scanline_get_tiles(renderer, world, (rst_rect){0}, tiles, AREA, sizeof *tiles);
    if (failure) puts(rst_last_error());
    rst_renderer_destroy(renderer);
    return !failure;
}

typedef struct census {
    int floors, distinct_floors, north_walls, west_walls, full_shadows, half_shadows, wall_shadows;
    // As in zlib, of each tile's floor, north and west sprite numbers.
    uint32_t crc;
} census;

static uint32_t crc_add(uint32_t crc, uint16_t byte) {
    crc = ~crc ^ byte;
    for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
    return ~crc;
}

static census take_census(const rst_tile tiles[AREA]) {
    census found = {0};
    bool seen[256] = {false};
    for (const rst_tile *tile = tiles; tile < tiles + AREA; tile++) {
        uint32_t floor_marks = tile->flags & (RST_TILE_SHADOW_FULL | RST_TILE_SHADOW_HALF);
        found.floors += tile->floor.sprite != 0;
        found.distinct_floors += !seen[tile->floor.sprite];
        seen[tile->floor.sprite] = true;
        found.north_walls += tile->north_wall.sprite != 0;
        found.west_walls += tile->west_wall.sprite != 0;
        found.full_shadows += (floor_marks & RST_TILE_SHADOW_FULL) != 0;
        found.half_shadows += floor_marks == RST_TILE_SHADOW_HALF;
        found.wall_shadows += (tile->flags & RST_TILE_SHADOW_WALL) != 0;
        found.crc = crc_add(crc_add(found.crc, tile->floor.sprite), tile->north_wall.sprite);
        found.crc = crc_add(found.crc, tile->west_wall.sprite);
    }
    return found;
}

static void test_sample(const char *path, rst_point camera, census expected) {
    static rst_tile tiles[AREA];
    demo_error error = {{0}};
    snprintf(subject, sizeof subject, "%s", path);
    if (!map_file_read(path, &map, &error)) puts(error.line);
    EXPECT_EQUAL(demo_ok(&error), true);
    EXPECT_EQUAL(map.cameras[0].x, camera.x);
    EXPECT_EQUAL(map.cameras[0].y, camera.y);
    EXPECT_EQUAL(derive_shadows(tiles), true);
    census found = take_census(tiles);
    EXPECT_EQUAL(found.floors, expected.floors);
    EXPECT_EQUAL(found.distinct_floors, expected.distinct_floors);
    EXPECT_EQUAL(found.north_walls, expected.north_walls);
    EXPECT_EQUAL(found.west_walls, expected.west_walls);
    EXPECT_EQUAL(found.full_shadows, expected.full_shadows);
    EXPECT_EQUAL(found.half_shadows, expected.half_shadows);
    EXPECT_EQUAL(found.wall_shadows, expected.wall_shadows);
    EXPECT_EQUAL(found.crc, expected.crc);
}

// The expected values are those of the samples' README.
static void test_samples(void) {
    FILE *readme = fopen(SAMPLES "README.md", "r");
    if (!readme) {
        puts("NOT CHECKED: the sample maps, as " SAMPLES " is absent");
        return;
    }
    fclose(readme);
    test_sample(SAMPLES "Example.map", (rst_point){52, 53},
                (census){AREA, 27, 144, 124, 125, 11, 5, 0xfe17c255});
    EXPECT_EQUAL(map.tiles[31][35].floor, 66);
    EXPECT_EQUAL(map.tiles[31][35].north_wall, 122);
    EXPECT_EQUAL(map.tiles[31][35].west_wall, 123);
    test_sample(SAMPLES "avatar.map", (rst_point){65, 61},
                (census){AREA, 27, 252, 120, 125, 17, 6, 0x34b9484e});
    test_sample(SAMPLES "finisham.map", (rst_point){69, 63},
                (census){AREA, 39, 390, 245, 246, 25, 12, 0x70d24416});
}

int main(void) {
    test_every_code();
    test_pond_plants();
    test_other_fields();
    test_bad_files();
    test_samples();
    printf("%d passed, %d failed\n", passed, failed);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
