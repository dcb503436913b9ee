#include "scanline_demo.h"

#include "../common/controls.h"
#include "level.h"
#include "own_hospital.h"
#include "tile_art.h"

#include <stdlib.h>

// The camera's figure of eight reaches this many pixels from home.
enum { SWAY_X = 384, SWAY_Y = 128 };

static void create_target(scanline_demo *demo, const demo_desc *desc, demo_error *error) {
    rst_image_desc image = {
        .struct_size = sizeof image, .width = desc->width, .height = desc->height};
    demo_check(error, rst_image_create(demo->renderer, &image, NULL, 0, &demo->target));
    rst_canvas_desc canvas = {
        .struct_size = sizeof canvas, .target = demo->target, .palette = demo->art.art.palette};
    demo_check(error, rst_canvas_create(demo->renderer, &canvas, &demo->canvas));
    demo_check(error, rst_list_create(demo->renderer, &demo->list));
    demo->frame = (rst_scanline_frame){.struct_size = sizeof demo->frame,
                                       .view.viewport = {0, 0, desc->width, desc->height}};
}

static void create_world(scanline_demo *demo, const demo_desc *desc, demo_error *error) {
    hospital *hospital = &demo->hospital;
    // The diamond of a map with n tiles a side holds a rectangle if 32 n >= width / 2 + height.
    int side_seen = (desc->width / 2 + SWAY_X + desc->height + 2 * SWAY_Y) / TILE_UNITS + 2;
    if (desc->level ? !level_load(hospital, desc->level, error)
                    : !own_hospital_build(hospital, side_seen, error))
        return;
    demo->needs_clear = desc->level || hospital->side < side_seen;
    demo->entities =
        demo_allocate(error, hospital->prop_count + hospital->person_count + 1, sizeof(rst_entity));

    rst_scanline_desc map = {
        .struct_size = sizeof map, .width = hospital->side, .height = hospital->side};
    demo_check(error, rst_scanline_create(demo->renderer, &map, &demo->world));
    tile_art_create(&demo->art.art, demo->world, error);
    demo_check(error, rst_scanline_set_elements(demo->renderer, demo->world, demo->art.art.elements,
                                                demo->art.art.element_count, sizeof(rst_element)));
    demo_check(error,
               rst_scanline_set_tiles(demo->renderer, demo->world, (rst_rect){0}, hospital->tiles,
                                      (size_t)(map.width * map.height), sizeof(rst_tile)));
    demo_check(error, rst_scanline_tile_to_world(demo->renderer, demo->world, hospital->centre,
                                                 &demo->home));
}

scanline_demo *scanline_demo_create(const demo_desc *desc, demo_error *error) {
    scanline_demo *demo = demo_allocate(error, 1, sizeof *demo);
    if (!demo) return NULL;
    demo->renderer = desc->renderer;
    art_create(&demo->art.art, demo->renderer, error);
    prop_art_create(&demo->art.props, &demo->art.art, error);
    people_art_create(&demo->art.people, &demo->art.art, error);
    create_target(demo, desc, error);
    if (demo_ok(error)) create_world(demo, desc, error);
    if (demo_ok(error)) return demo;
    scanline_demo_destroy(demo);
    return NULL;
}

void scanline_demo_advance(scanline_demo *demo, uint32_t frame) {
    rst_view *view = &demo->frame.view;
    view->x = demo->home.x - view->viewport.width / 2 +
              demo_wave(frame, SCANLINE_CAMERA_PERIOD) * SWAY_X / 1024;
    view->y = demo->home.y - view->viewport.height / 2 +
              demo_wave(frame, SCANLINE_CAMERA_PERIOD / 2) * SWAY_Y / 1024;
    view->zoom = 1;
    *view = controls_move_view(&demo->controls, *view);
    demo->cast = cast_frame(&demo->hospital, &demo->art, frame, demo->entities);
}

bool scanline_demo_draw(scanline_demo *demo, demo_error *error) {
    rst_renderer *renderer = demo->renderer;
    demo_check(error, rst_scanline_fill_list(renderer, demo->world, &demo->frame, &demo->cast,
                                             demo->list));
    demo_check(error, rst_canvas_set_view(renderer, demo->canvas, &demo->frame.view));
    const demo_controls *controls = &demo->controls;
    controls_highlight(controls, renderer, demo->canvas, &demo->frame.view, demo->list, error);
    bool has_moved = controls->pan_x != 0 || controls->pan_y != 0 || demo->frame.view.zoom != 1;
    if (demo->needs_clear || has_moved)
        demo_check(error,
                   rst_canvas_clear(renderer, demo->canvas, (rst_color){12, 10, 30, 255}, 0));
    demo_check(error, rst_canvas_draw_list(renderer, demo->canvas, demo->list));
    return demo_ok(error);
}

void scanline_demo_destroy(scanline_demo *demo) {
    if (!demo) return;
    rst_scanline_destroy(demo->renderer, demo->world);
    rst_list_destroy(demo->renderer, demo->list);
    rst_canvas_destroy(demo->renderer, demo->canvas);
    rst_image_destroy(demo->renderer, demo->target);
    art_destroy(&demo->art.art);
    hospital_destroy(&demo->hospital);
    free(demo->entities);
    free(demo);
}

static void *create(const demo_desc *desc, demo_error *error) {
    return scanline_demo_create(desc, error);
}

static bool draw(void *state, uint32_t frame, const demo_controls *controls, demo_picture *picture,
                 demo_error *error) {
    scanline_demo *demo = state;
    *picture = (demo_picture){.layer_count = 1, .layers = {{.image = demo->target}}};
    demo->controls = *controls;
    scanline_demo_advance(demo, frame);
    return scanline_demo_draw(demo, error);
}

static void destroy(void *state) { scanline_demo_destroy(state); }

const demo demo_scanline = {create, draw, destroy};
