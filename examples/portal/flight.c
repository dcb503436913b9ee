#include "flight.h"

#include "keep.h"

// In world units: a second's flight, and how far the camera keeps from a wall ahead of it.
#define SPEED 700.0f
#define CLEARANCE 40.0f

// The sine of the steepest climb. Straight up, the camera would have no way to stay level.
#define STEEPEST 0.99f

void lap_fly(lap *lap, const level_world *keep, demo_error *error) {
    place at = {.group = GROUP_HALL, .position = route_point(0)};
    for (int frame = 0; frame < LAP_FRAMES; frame++) {
        float along = (float)frame / FRAMES_PER_WAYPOINT;
        at = world_move(keep, at, route_point(along), error);
        // It looks a little way ahead, and banks into the bend.
        axes level = axes_upright(vec_sub(route_point(along + 0.7f), route_point(along - 0.2f)));
        rst_vector bend = vec_sub(route_point(along + 1.2f), at.position);
        float bank = 0.7f * vec_dot(vec_unit(bend), level.right);
        at.axes = axes_facing(level.forward, vec_along(level.up, level.right, bank));
        lap->places[frame] = at;
    }
}

place lap_place(const lap *lap, int64_t frame) {
    return lap->places[(frame % LAP_FRAMES + LAP_FRAMES) % LAP_FRAMES];
}

// Among the first vertices of the first group.
static place stand_in_start(const portal_level *level) {
    place start = {.axes = axes_upright(vec(0, 0, 1))};
    const level_mesh *mesh = level->groups->meshes;
    for (uint32_t i = 0; level->groups->mesh_count > 0 && i < mesh->vertex_count; i++)
        start.position =
            vec_along(start.position, mesh->vertices[i].position, 1 / (float)mesh->vertex_count);
    return start;
}

place flight_among_starts(const portal_level *level, uint64_t frame) {
    place at = level->start_count ? level->starts[frame / FRAMES_PER_START % level->start_count]
                                  : stand_in_start(level);
    float swing = 0.6f * sinf(FULL_TURN * (float)(frame % FRAMES_PER_START) / FRAMES_PER_START);
    at.axes = axes_facing(vec_turn(at.axes.forward, at.axes.up, swing), at.axes.up);
    return at;
}

static bool is_in_own_group(const level_world *world, place at, demo_error *error) {
    uint32_t groups[16];
    size_t count = 0;
    demo_check(error, rst_portals_find_groups(world->renderer, world->portals, at.position, groups,
                                              COUNT_OF(groups), &count));
    for (size_t i = 0; i < count && i < COUNT_OF(groups); i++)
        if (groups[i] == at.group) return true;
    return false;
}

static place step(const level_world *world, place from, rst_vector way, demo_error *error) {
    place to = world_move(world, from, vec_add(from.position, way), error);
    place ahead = world_move(world, to, vec_along(to.position, vec_unit(way), CLEARANCE), error);
    bool is_clear = is_in_own_group(world, to, error) && is_in_own_group(world, ahead, error);
    return is_clear || !is_in_own_group(world, from, error) ? to : from;
}

place flight_steer(const level_world *world, place from, const demo_controls *controls,
                   demo_error *error) {
    if (controls->yaw != 0 || controls->pitch != 0) {
        axes level = axes_upright(from.axes.forward);
        float climb = asinf(fmaxf(-1, fminf(1, level.forward.y))) + controls->pitch;
        climb = fmaxf(-asinf(STEEPEST), fminf(asinf(STEEPEST), climb));
        rst_vector heading = vec_cross(level.right, vec(0, 1, 0));
        rst_vector forward = vec_along(vec(0, sinf(climb), 0), heading, cosf(climb));
        from.axes = axes_upright(vec_turn(forward, vec(0, 1, 0), controls->yaw));
    }
    rst_vector way =
        axes_point(&from.axes, vec(0, 0, 0), vec(controls->right, controls->up, controls->forward));
    // One axis at a time, so that the camera slides along a wall.
    const rst_vector parts[] = {{way.x, 0, 0}, {0, way.y, 0}, {0, 0, way.z}};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        from = step(world, from, vec_scale(parts[i], SPEED), error);
    return from;
}
