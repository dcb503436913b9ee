// Takes a level's files through the demos' readers, and on through what the demos do with them.

#include "portal/flight.h"
#include "portal/lamps.h"
#include "portal/level_file.h"
#include "portal/world.h"
#include "scanline/level.h"

#include <stdlib.h>

enum { WIDTH = 48, HEIGHT = 32 };

// A reader must give a cause exactly when it fails.
static bool agreed(bool result, const demo_error *error) {
    if (result != demo_ok(error)) abort();
    return result;
}

bool fuzz_map_file(const uint8_t *bytes, size_t size) {
    static map_file map;
    demo_error error = {{0}};
    hospital hospital = {0};
    bool is_loaded = map_file_parse("a.map", bytes, size, &map, &error) &&
                     level_furnish(&hospital, &map, &error);
    hospital_destroy(&hospital);
    return agreed(is_loaded, &error);
}

static void draw(level_world *world, demo_error *error) {
    rst_renderer *renderer = world->renderer;
    rst_image_desc image = {.struct_size = sizeof image, .width = WIDTH, .height = HEIGHT};
    rst_canvas_desc desc = {.struct_size = sizeof desc};
    rst_canvas canvas = {0};
    rst_mesh_list list = {0};
    demo_check(error, rst_image_create(renderer, &image, NULL, 0, &desc.target));
    demo_check(error, rst_canvas_create(renderer, &desc, &canvas));
    demo_check(error, rst_mesh_list_create(renderer, &list));
    rst_light *lights = demo_allocate(error, world->level->lamp_count + 1, sizeof *lights);
    for (uint64_t number = 7; number < 100000 && demo_ok(error); number *= 40) {
        double seconds = (double)number / DEMO_FRAMES_PER_SECOND;
        place eye = flight_among_starts(world->level, number);
        rst_portals_frame frame = world_frame(&eye, (rst_rect){0, 0, WIDTH, HEIGHT});
        rst_portals_cast cast = {.struct_size = sizeof cast,
                                 .lights = lights,
                                 .light_count = lamps_shine(world->level, seconds, lights),
                                 .light_size = sizeof *lights};
        world_animate(world, seconds, error);
        demo_check(error, rst_portals_fill_list(renderer, world->portals, &frame, &cast, list));
        demo_check(error, rst_canvas_draw_mesh_list(renderer, canvas, list));
    }
    free(lights);
}

bool fuzz_mxv_files(rst_renderer *renderer, const uint8_t *const files[4], const size_t sizes[4]) {
    level_parser *const parsers[] = {mxv_parse, stp_parse, rtl_parse, bsp_parse};
    portal_level level = {0};
    for (size_t file = 0; file < COUNT_OF(parsers); file++) {
        demo_error error = {{0}};
        bool is_read = parsers[file]("a.file", files[file], sizes[file], &level, &error);
        if (!agreed(is_read, &error) && file == 0) return false;
    }
    demo_error error = {{0}};
    level_world world = {0};
    static rst_color pixels[4] = {{9, 9, 9, 255}};
    for (uint32_t at = 0; at < level.texture_count; at++)
        level.textures[at] = (level_texture){NULL, pixels, 2, 2, level.textures[at].keyed};
    if (world_create(&world, renderer, &level, LOOK_TEXTURED, &error)) draw(&world, &error);
    world_destroy(&world);
    level_free(&level);
    return demo_ok(&error);
}
