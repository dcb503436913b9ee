#include "portal_tour.h"

#include "portal/lamps.h"
#include "portal/level_file.h"
#include "portal_warren.h"

#include <SDL3/SDL.h>
#include <string.h>

enum { WARREN_COLUMNS = 8 };

// Where each is from the camera. The last is its headlight.
static const rst_light FLYING_LIGHTS[] = {
    {.position = {-120, 20, 200}, .radius = 500, .color = {200, 60, 20, 255}},
    {.position = {90, -30, 450}, .radius = 600, .color = {20, 140, 40, 255}},
    {.position = {0, 10, 900}, .radius = 700, .color = {40, 60, 200, 255}},
    {.position = {0, -10, 10}, .radius = 1536, .cone = 70, .color = {70, 70, 60, 255}},
};

static bool load_png(const char *path, demo_bitmap *out, demo_error *error) {
    SDL_Surface *file = SDL_LoadPNG(path);
    SDL_Surface *rgba = file ? SDL_ConvertSurface(file, SDL_PIXELFORMAT_RGBA32) : NULL;
    if (!rgba) die("%s: %s", path, SDL_GetError());
    *out = (demo_bitmap){demo_allocate(error, rgba->h, rgba->pitch), rgba->w, rgba->h,
                         SDL_ISPIXELFORMAT_ALPHA(file->format)};
    if (out->pixels) memcpy(out->pixels, rgba->pixels, (size_t)rgba->h * rgba->pitch);
    SDL_DestroySurface(rgba);
    SDL_DestroySurface(file);
    return demo_ok(error);
}

const portal_level *tour_level(TourLevel which) {
    static portal_level levels[TOUR_LEVEL_COUNT];
    portal_level *level = &levels[which];
    if (level->group_count > 0) return level;
    demo_error error = {{0}};
    if (which != FISHY)
        warren_build(level, WARREN_COLUMNS * (which == WIDE_WARREN ? 10 : 1), FRAME_COUNT, &error);
    else if (level_read(FISHY_FILE, level, &error))
        level_read_textures(FISHY_FILE, load_png, level, &error);
    if (!demo_ok(&error)) die("%s", error.line);
    return level;
}

// Just inside a group, looking in from its first portal.
static place look_into(const portal_level *level, uint32_t group) {
    const rst_vector *corners = level->groups[group].corners;
    rst_vector inward =
        vec_unit(vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[0])));
    rst_vector middle = vec_mix(vec_mix(corners[0], corners[1], 0.5f), corners[2], 1 / 3.0f);
    return (place){group, vec_along(middle, inward, NEAR_PLANE), axes_upright(inward)};
}

// The start points, and when those run out, groups that are spread evenly over the level.
static TourStop make_stop(const level_world *world, uint32_t frame, demo_error *error) {
    const portal_level *level = world->level;
    uint32_t starts = level->start_count;
    TourStop stop = {.eye = frame < starts
                                ? level->starts[frame]
                                : look_into(level, level->group_count * (frame - starts + 1) /
                                                       (FRAME_COUNT - starts + 1))};
    const axes *axes = &stop.eye.axes;

    stop.lights = allocate(level->lamp_count + LENGTH_OF(FLYING_LIGHTS), sizeof *stop.lights);
    stop.light_count = lamps_shine(level, 10 + 0.3 * frame, stop.lights);
    for (int i = 0; i < LENGTH_OF(FLYING_LIGHTS); i++) {
        rst_light light = FLYING_LIGHTS[i];
        light.position = axes_point(axes, stop.eye.position, light.position);
        light.direction = axes->forward;
        light.group = world_move(world, stop.eye, light.position, error).group;
        stop.lights[stop.light_count++] = light;
    }
    return stop;
}

void tour_load(PortalTour *tour, rst_renderer *renderer, TourLevel which) {
    demo_error error = {{0}};
    world_create(&tour->world, renderer, tour_level(which), LOOK_TEXTURED, &error);
    for (int frame = 0; frame < FRAME_COUNT && demo_ok(&error); frame++)
        tour->stops[frame] = make_stop(&tour->world, frame, &error);
    if (!demo_ok(&error)) die("%s", error.line);
}
