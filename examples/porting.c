// A tiny isometric game moves to Rastrum in three steps, and checks that each shows what its own
// renderer drew. docs/porting.md quotes this file.

#include <rastrum.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// ---- The game as it was ----

enum { SCREEN_WIDTH = 320, SCREEN_HEIGHT = 200, WINDOW_WIDTH = 1280, WINDOW_HEIGHT = 720 };
enum { MAP_SIDE = 4, CAMERA_X = -160, CAMERA_Y = -56, KEY = 255 };
// Sprites are all one size, and stand on the bottom vertex of their tile.
enum { SPRITE_SIDE = 64, FLOOR = 0, WALL, HERO, SPRITES };

static uint8_t sprite_pixels[SPRITES][SPRITE_SIDE][SPRITE_SIDE];
static uint8_t frame_buffer[SCREEN_HEIGHT][SCREEN_WIDTH];
static rst_color colors[256];
static const uint8_t west_walls[MAP_SIDE][MAP_SIDE] = {
    {WALL}, {WALL, 0, WALL}, {WALL, 0, WALL}, {WALL}};
// Partly behind a wall.
static const rst_point hero_tile = {1, 2};

static void load_art(void) {
    for (int i = 0; i < 256; i++)
        colors[i] = (rst_color){(uint8_t)i, (uint8_t)(i * 3), (uint8_t)(i * 7), 255};
    for (int y = 0; y < SPRITE_SIDE; y++) {
        for (int x = 0; x < SPRITE_SIDE; x++) {
            int above_edge = 48 - x / 2 - y;
            sprite_pixels[FLOOR][y][x] =
                abs(2 * x - 63) + 2 * abs(2 * y - 95) <= 64 ? (uint8_t)y : KEY;
            sprite_pixels[WALL][y][x] =
                x < 32 && above_edge > 0 && above_edge < 32 ? (uint8_t)(100 + x) : KEY;
            sprite_pixels[HERO][y][x] = abs(x - 32) < 10 && y < 50 ? (uint8_t)(180 + y) : KEY;
        }
    }
}

typedef void blitter(int sprite, int x, int y);

static void own_blit(int sprite, int left, int top) {
    for (int y = 0; y < SPRITE_SIDE; y++)
        for (int x = 0; x < SPRITE_SIDE; x++)
            if (sprite_pixels[sprite][y][x] != KEY)
                frame_buffer[top + y][left + x] = sprite_pixels[sprite][y][x];
}

static void blit_on_tile(blitter *blit, int sprite, int x, int y) {
    blit(sprite, 32 * (x - y) - 32 - CAMERA_X, 16 * (x + y) + 32 - SPRITE_SIDE - CAMERA_Y);
}

static void own_draw_world(blitter *blit) {
    for (int i = 0; i < MAP_SIDE * MAP_SIDE; i++)
        blit_on_tile(blit, FLOOR, i % MAP_SIDE, i / MAP_SIDE);
    for (int scanline = 0; scanline < 2 * MAP_SIDE - 1; scanline++) {
        for (int x = 0, y = scanline; x < MAP_SIDE && y >= 0; x++, y--) {
            if (y < MAP_SIDE && west_walls[y][x]) blit_on_tile(blit, west_walls[y][x], x, y);
            if (x == hero_tile.x && y == hero_tile.y) blit_on_tile(blit, HERO, x, y);
        }
    }
}

static void check(rst_status status) {
    if (status == RST_OK) return;
    fprintf(stderr, "%s\n", rst_last_error());
    exit(EXIT_FAILURE);
}

// ---- Step 1: present the game's own frame ----

static rst_renderer *renderer;
static rst_image screen;
static rst_palette palette;
static uint8_t window[WINDOW_HEIGHT][WINDOW_WIDTH][4];

static void open_screen(void) {
    rst_image_desc desc = {.struct_size = sizeof desc,
                           .width = SCREEN_WIDTH,
                           .height = SCREEN_HEIGHT,
                           .format = RST_FORMAT_INDEX8};
    check(rst_renderer_create(NULL, &renderer));
    check(rst_image_create(renderer, &desc, NULL, 0, &screen));
    check(rst_palette_create(renderer, colors, 256, &palette));
}

static void present(void) {
    rst_output output = {
        .struct_size = sizeof output, .width = WINDOW_WIDTH, .height = WINDOW_HEIGHT};
    rst_layer layer = {.image = screen, .palette = palette, .aspect_width = 4, .aspect_height = 3};
    check(rst_renderer_compose(renderer, &output, &layer, 1, sizeof layer, window, sizeof window));
}

static void draw_own_frame(void) {
    own_draw_world(own_blit);
    check(rst_image_update(renderer, screen, NULL, frame_buffer, sizeof frame_buffer));
}

// ---- Step 2: draw quads ----

static rst_canvas canvas;
static rst_image sprites[SPRITES];

static void load_sprites(void) {
    rst_canvas_desc canvas_desc = {.struct_size = sizeof canvas_desc, .target = screen};
    rst_image_desc desc = {.struct_size = sizeof desc,
                           .flags = RST_IMAGE_KEY,
                           .width = SPRITE_SIDE,
                           .height = SPRITE_SIDE,
                           .format = RST_FORMAT_INDEX8,
                           .key_index = KEY};
    check(rst_canvas_create(renderer, &canvas_desc, &canvas));
    for (int i = 0; i < SPRITES; i++)
        check(rst_image_create(renderer, &desc, sprite_pixels[i], sizeof sprite_pixels[i],
                               &sprites[i]));
}

static void quad_blit(int sprite, int x, int y) {
    rst_quad quad = {.image = sprites[sprite], .x = x, .y = y};
    check(rst_canvas_draw_quads(renderer, canvas, &quad, 1, sizeof quad));
}

static void draw_quads(void) {
    check(rst_canvas_clear(renderer, canvas, (rst_color){0}, 0));
    own_draw_world(quad_blit);
}

// ---- Step 3: hand over the order ----

enum { HERO_TAG = 1 };

static rst_scanline world;
static rst_list list;

static void load_map(void) {
    rst_scanline_desc desc = {.struct_size = sizeof desc, .width = MAP_SIDE, .height = MAP_SIDE};
    rst_scanline_sprite tile_sprites[] = {
        [FLOOR].quad.image = sprites[FLOOR], [WALL].quad.image = sprites[WALL]};
    rst_tile tiles[MAP_SIDE * MAP_SIDE];
    for (int i = 0; i < MAP_SIDE * MAP_SIDE; i++)
        tiles[i] = (rst_tile){.floor.sprite = FLOOR,
                              .west_wall.sprite = west_walls[i / MAP_SIDE][i % MAP_SIDE]};
    check(rst_scanline_create(renderer, &desc, &world));
    check(rst_scanline_set_sprites(renderer, world, 0, tile_sprites, 2, sizeof tile_sprites[0]));
    check(rst_scanline_set_tiles(renderer, world, (rst_rect){0}, tiles, MAP_SIDE * MAP_SIDE,
                                 sizeof tiles[0]));
    check(rst_list_create(renderer, &list));
}

static void draw_scene(void) {
    rst_element picture = {.quad = {.image = sprites[HERO], .x = -32, .y = 32 - SPRITE_SIDE}};
    rst_entity hero = {.tag = HERO_TAG, .tile = hero_tile, .element_count = 1};
    rst_scanline_cast cast = {.struct_size = sizeof cast,
                              .entities = &hero,
                              .entity_count = 1,
                              .entity_size = sizeof hero,
                              .elements = &picture,
                              .element_count = 1,
                              .element_size = sizeof picture};
    rst_scanline_frame frame = {
        .struct_size = sizeof frame,
        .view = {.x = CAMERA_X, .y = CAMERA_Y, .viewport = {0, 0, SCREEN_WIDTH, SCREEN_HEIGHT}}};
    check(rst_scanline_fill_list(renderer, world, &frame, &cast, list));
    check(rst_canvas_set_view(renderer, canvas, &frame.view));
    check(rst_canvas_clear(renderer, canvas, (rst_color){0}, 0));
    check(rst_canvas_draw_list(renderer, canvas, list));
}

static uint64_t tag_at(rst_point screen_pixel) {
    rst_hit hit;
    check(rst_canvas_pick(renderer, canvas, list, screen_pixel, &hit));
    return hit.index < 0 ? 0 : hit.tag;
}

// ---- The checks ----

static int passed, failed;

static void expect(int holds, const char *claim) {
    printf("%s: %s\n", holds ? "ok" : "FAILED", claim);
    *(holds ? &passed : &failed) += 1;
}

// Whether the window has the game's own frame at 4:3, judged at the centre of each of its pixels.
static int shows_own_frame(void (*draw)(void)) {
    enum { SHOWN_WIDTH = WINDOW_HEIGHT * 4 / 3, BAR = (WINDOW_WIDTH - SHOWN_WIDTH) / 2 };
    // What an earlier step drew must not count for this one.
    static uint8_t scribble[SCREEN_HEIGHT][SCREEN_WIDTH];
    memset(scribble, KEY, sizeof scribble);
    check(rst_image_update(renderer, screen, NULL, scribble, sizeof scribble));
    draw();
    present();
    int same = 1;
    for (int y = 0; y < SCREEN_HEIGHT; y++) {
        const int row = (2 * y + 1) * WINDOW_HEIGHT / (2 * SCREEN_HEIGHT);
        for (int x = 0; x < SCREEN_WIDTH; x++) {
            const int column = BAR + (2 * x + 1) * SHOWN_WIDTH / (2 * SCREEN_WIDTH);
            same &= memcmp(window[row][column], &colors[frame_buffer[y][x]], 4) == 0;
        }
    }
    return same;
}

int main(void) {
    load_art();
    open_screen();
    expect(shows_own_frame(draw_own_frame), "step 1 presents the game's own frame");
    load_sprites();
    expect(shows_own_frame(draw_quads), "step 2 draws the same with quads");
    load_map();
    expect(shows_own_frame(draw_scene), "step 3 draws the same with a scene");
    rst_point head = {32 * (hero_tile.x - hero_tile.y) - CAMERA_X,
                      16 * (hero_tile.x + hero_tile.y) - 28 - CAMERA_Y};
    expect(tag_at(head) == HERO_TAG && tag_at((rst_point){0, 0}) == 0, "the hero can be picked");
    check(rst_renderer_destroy(renderer));
    printf("%d passed, %d failed\n", passed, failed);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
