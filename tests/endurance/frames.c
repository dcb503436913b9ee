/* Frames that each create, draw and destroy one of everything hold memory level, through swaps.
 *
 *     frames COUNT
 */

#include "../c/fixture.h"

#include <malloc.h>
#include <stdlib.h>

enum { ROUNDS = 5, FRAMES_BETWEEN_SWAPS = 100, KIB = 1024 };
/* Caches and pools fill up in the first round, and allocators are never quite level. */
enum { MOST_HEAP_GAINED = 256 * KIB, MOST_RESIDENT_GAINED = 32 * KIB * KIB };

static long heap_bytes(void) {
    struct mallinfo2 heap = mallinfo2();
    return (long)(heap.uordblks + heap.hblkhd);
}

static long resident_bytes(void) {
    long pages = 0;
    FILE *file = fopen("/proc/self/statm", "r");
    CHECK(file && fscanf(file, "%*d %ld", &pages) == 1 && fclose(file) == 0);
    return pages * 4 * KIB;
}

static void draw_scenes(rst_image sprite, rst_list quads, rst_canvas on) {
    const rst_view view = {.viewport = {0, 0, SIDE, SIDE}};
    rst_scanline hospital;
    rst_blocks valley;
    rst_playfield burrow;
    rst_elevation town;
    CHECK_OK(
        rst_scanline_create(renderer, DESC(rst_scanline_desc, .width = 2, .height = 2), &hospital));
    CHECK_OK(rst_scanline_set_sprites(renderer, hospital, 0,
                                      ONE(rst_scanline_sprite, .quad.image = sprite)));
    CHECK_OK(rst_scanline_fill_list(renderer, hospital, DESC(rst_scanline_frame, .view = view),
                                    NULL, quads));
    CHECK_OK(rst_scanline_destroy(renderer, hospital));

    CHECK_OK(rst_blocks_create(renderer, DESC(rst_blocks_desc, .width = 2, .height = 2), &valley));
    CHECK_OK(rst_blocks_set_kinds(renderer, valley, 1, ONE(rst_block_kind, .quad.image = sprite)));
    CHECK_OK(
        rst_blocks_fill_list(renderer, valley, DESC(rst_blocks_frame, .view = view), NULL, quads));
    CHECK_OK(rst_blocks_destroy(renderer, valley));

    CHECK_OK(rst_elevation_create(renderer, NULL, &town));
    CHECK_OK(rst_elevation_set_tileset(renderer, town, DESC(rst_tileset_desc, .image = sprite),
                                       NULL, 0, 0));
    CHECK_OK(rst_elevation_set_blockset(renderer, town, DESC(rst_blockset_desc, .id = 0),
                                        ONE(rst_block, .sub_layer_count = 1),
                                        ONE(rst_sub_layer, .tile = 0)));
    CHECK_OK(rst_elevation_set_layout(
        renderer, town, DESC(rst_layout_desc, .width = 1, .height = 1), ONE(rst_cell, .block = 0)));
    CHECK_OK(rst_elevation_set_map(renderer, town, DESC(rst_map_desc, .width = 1, .height = 1),
                                   NULL, 0, 0));
    CHECK_OK(rst_elevation_move_view(renderer, town, DESC(rst_elevation_frame, .view = view)));
    CHECK_OK(rst_elevation_fill_list(renderer, town, NULL, quads));
    CHECK_OK(rst_canvas_draw_list(renderer, on, quads));
    CHECK_OK(rst_elevation_destroy(renderer, town));

    CHECK_OK(rst_playfield_create(renderer, DESC(rst_playfield_desc, .image = sprite), &burrow));
    CHECK_OK(rst_playfield_dig(renderer, burrow, POINT(1, 1), 1));
    CHECK_OK(rst_playfield_fill_list(renderer, burrow, DESC(rst_playfield_frame, .view = view),
                                     NULL, quads));
    CHECK_OK(rst_canvas_draw_list(renderer, on, quads));
    CHECK_OK(rst_playfield_destroy(renderer, burrow));
}

static void draw_portal_world(rst_image sprite, rst_canvas on) {
    static const rst_vertex corners[] = {
        {.position = {-9, -9, 2}}, {.position = {0, 9, 2}}, {.position = {9, -9, 2}}};
    rst_mesh_draw part = {.tag = 1};
    rst_portals keep;
    rst_mesh_list draws;
    CHECK_OK(rst_texture_create(renderer, DESC(rst_texture_desc, .image = sprite),
                                &part.material.texture));
    CHECK_OK(rst_mesh_create(renderer, corners, 3, NULL, 0, 0, &part.mesh));
    CHECK_OK(rst_mesh_list_create(renderer, &draws));
    CHECK_OK(rst_portals_create(renderer, DESC(rst_portals_desc, .group_count = 1), &keep));
    CHECK_OK(rst_portals_set_group(
        renderer, keep, 0,
        DESC(rst_group_desc, .parts = &part, .part_count = 1, .part_size = sizeof part)));
    CHECK_OK(rst_portals_fill_list(renderer, keep,
                                   DESC(rst_portals_frame, .camera.viewport = {0, 0, SIDE, SIDE}),
                                   NULL, draws));
    CHECK_OK(rst_canvas_draw_mesh_list(renderer, on, draws));
    CHECK_OK(rst_portals_destroy(renderer, keep));
    CHECK_OK(rst_mesh_list_destroy(renderer, draws));
    CHECK_OK(rst_mesh_destroy(renderer, part.mesh));
    CHECK_OK(rst_texture_destroy(renderer, part.material.texture));
}

static void draw_frame(int number) {
    static const rst_color pixels[16 * 16] = {{'x', 0, 0, 255}};
    rst_text_layout layout = {.struct_size = sizeof layout};
    rst_quad quad = {.image = letters, .x = 1, .y = 2};
    rst_image target, sprite;
    rst_canvas on;
    rst_list quads;
    CHECK_OK(create_target(RST_FORMAT_RGBA8, &target, &on));
    CHECK_OK(rst_image_create(renderer, DESC(rst_image_desc, .width = 8 + number % 9, .height = 16),
                              pixels, sizeof pixels, &sprite));
    CHECK_OK(rst_palette_create(renderer, pixels, 1, &quad.palette));
    CHECK_OK(rst_table_create(renderer, 1, NULL, 0, &quad.remap));
    CHECK_OK(rst_font_create(
        renderer,
        DESC(rst_font_desc, .atlas = sprite, .cell_width = 4, .cell_height = 4, .first_code = 'a'),
        NULL, 0, 0, &layout.font));
    CHECK_OK(rst_list_create(renderer, &quads));

    draw_portal_world(sprite, on);
    draw_scenes(sprite, quads, on);
    CHECK_OK(draw(on, quad));
    CHECK_OK(rst_canvas_draw_text(renderer, on, DESC(rst_paint, .index = 0), &layout, "ab", 2));
    CHECK_OK(draw(canvas, quad));
    CHECK(screen_is(".... .... .ab. .cd."));

    CHECK_OK(rst_list_destroy(renderer, quads));
    CHECK_OK(rst_font_destroy(renderer, layout.font));
    CHECK_OK(rst_table_destroy(renderer, quad.remap));
    CHECK_OK(rst_palette_destroy(renderer, quad.palette));
    CHECK_OK(rst_image_destroy(renderer, sprite));
    CHECK_OK(rst_canvas_destroy(renderer, on));
    CHECK_OK(rst_image_destroy(renderer, target));
}

/* A swap frees all that a backend holds, so what the second half of a stint gains is checked too.
 */
static long gain_in_stint(rst_backend wanted, int frames) {
    long halfway = 0;
    CHECK_OK(rst_renderer_set_backend(renderer, wanted));
    for (int number = 0; number < frames && !checks_failed; number++) {
        int swaps = wanted == RST_BACKEND_SOFTWARE && number < frames / 4;
        if (swaps && number % FRAMES_BETWEEN_SWAPS == 0)
            CHECK_OK(rst_renderer_set_backend(renderer, wanted));
        if (number == frames / 2) halfway = heap_bytes();
        draw_frame(number);
    }
    return heap_bytes() - halfway;
}

int main(int argc, char **argv) {
    long frames = argc == 2 ? atol(argv[1]) : 0, heap = 0, resident = 0, most_in_stint = 0;
    uint64_t used = 0, used_at_first = 0;
    if (!CHECK(frames >= 1000) || !open_fixture(RST_BACKEND_SOFTWARE)) return check_summary();
    for (int round = 0; round < ROUNDS; round++) {
        /* The GPUs, which are slow where they run on the CPU, get a tenth of the frames each. */
        for (rst_backend each = RST_BACKEND_WGPU; each >= RST_BACKEND_SOFTWARE; each--) {
            long gain = gain_in_stint(
                each, (int)(frames / ROUNDS / 10 * (each == RST_BACKEND_SOFTWARE ? 8 : 1)));
            most_in_stint = gain > most_in_stint ? gain : most_in_stint;
        }
        CHECK_OK(rst_renderer_get_memory_used(renderer, &used));
        if (round == 0) heap = heap_bytes(), resident = resident_bytes(), used_at_first = used;
    }
    heap = heap_bytes() - heap, resident = resident_bytes() - resident;
    printf("%ld frames: after the first fifth, the heap gained %ld KiB and the process %ld; in "
           "half a stint, at most %ld\n",
           frames, heap / KIB, resident / KIB, most_in_stint / KIB);
    CHECK(used == used_at_first);
    CHECK(heap < MOST_HEAP_GAINED && most_in_stint < MOST_HEAP_GAINED);
    CHECK(resident < MOST_RESIDENT_GAINED);
    CHECK_OK(rst_renderer_destroy(renderer));
    return check_summary();
}
