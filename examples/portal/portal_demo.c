// A flight through a portal world: the demo's own, or a level from a file. Each frame is a main
// view, then its 2D, and then two insets with cameras of their own.

#include "cast.h"
#include "hud.h"
#include "keep.h"
#include "level_file.h"

#include <stdlib.h>

// Who decides where the camera is.
typedef enum pilot { PILOT_SCRIPT, PILOT_POSE, PILOT_PLAYER } pilot;

typedef struct portal_demo {
    screen screen;
    rst_mesh_list list;
    portal_level level;
    level_world world;
    world_look look;
    // Only the demo's own level has the props and the lap.
    bool is_own_level;
    props props;
    lap lap;
    cast cast;
    pilot pilot;
    // In the last frame.
    place eye;
} portal_demo;

static void destroy(void *state) {
    portal_demo *demo = state;
    if (!demo) return;
    props_destroy(&demo->props);
    world_destroy(&demo->world);
    level_free(&demo->level);
    rst_mesh_list_destroy(demo->screen.renderer, demo->list);
    screen_destroy(&demo->screen);
    free(demo);
}

static void load_level(portal_demo *demo, const demo_desc *desc, demo_error *error) {
    if (demo->is_own_level)
        keep_build(&demo->level, error);
    else if (level_read(desc->level, &demo->level, error) && demo->look == LOOK_TEXTURED)
        level_read_textures(desc->level, desc->load_png, &demo->level, error);
    if (!demo_ok(error)) return;
    if (!world_create(&demo->world, desc->renderer, &demo->level, demo->look, error)) return;
    if (!demo->is_own_level) return;
    lap_fly(&demo->lap, &demo->world, error);
    props_create(&demo->props, desc->renderer, &demo->level, error);
}

static void take_pose(portal_demo *demo, const demo_pose *pose, demo_error *error) {
    if (pose->group >= demo->level.group_count && pose->group != RST_NO_GROUP)
        demo_fail(error, "the pose is in group %lu, and the level's groups are 0 to %lu",
                  (unsigned long)pose->group, (unsigned long)demo->level.group_count - 1);
    const float *at = pose->position, *way = pose->direction;
    // Scaled first, since the square of its length may not fit in a float.
    float longest = fmaxf(fabsf(way[0]), fmaxf(fabsf(way[1]), fabsf(way[2])));
    rst_vector forward = {way[0] / longest, way[1] / longest, way[2] / longest};
    demo->pilot = PILOT_POSE;
    demo->eye = (place){pose->group, {at[0], at[1], at[2]}, axes_upright(forward)};
}

static void *create(const demo_desc *desc, demo_error *error) {
    portal_demo *demo = demo_allocate(error, 1, sizeof *demo);
    if (!demo) return NULL;
    demo->is_own_level = !desc->level;
    demo->look = desc->group_ids ? LOOK_GROUP_IDS : LOOK_TEXTURED;
    screen_create(&demo->screen, desc->renderer, (rst_point){desc->width, desc->height},
                  (rst_palette){0}, error);
    demo_check(error, rst_mesh_list_create(desc->renderer, &demo->list));
    load_level(demo, desc, error);
    if (desc->pose) take_pose(demo, desc->pose, error);
    if (demo_ok(error)) return demo;
    destroy(demo);
    return NULL;
}

static place scripted_place(const portal_demo *demo, uint64_t frame) {
    return demo->is_own_level ? lap_place(&demo->lap, (int64_t)frame)
                              : flight_among_starts(&demo->level, frame);
}

static void move_camera(portal_demo *demo, uint32_t frame, const demo_controls *controls,
                        demo_error *error) {
    if (demo->pilot == PILOT_SCRIPT) demo->eye = scripted_place(demo, frame);
    if (controls->right == 0 && controls->up == 0 && controls->forward == 0 && controls->yaw == 0 &&
        controls->pitch == 0)
        return;
    demo->pilot = PILOT_PLAYER;
    demo->eye = flight_steer(&demo->world, demo->eye, controls, error);
}

// Leaves the view in the demo's list.
static void draw_view(portal_demo *demo, const place *eye, rst_rect viewport, demo_error *error) {
    rst_renderer *renderer = demo->screen.renderer;
    rst_portals_frame frame = world_frame(eye, viewport);
    if (demo->look == LOOK_GROUP_IDS) frame.background = (rst_color){255, 255, 255, 255};
    demo_check(error, rst_portals_fill_list(renderer, demo->world.portals, &frame, &demo->cast.desc,
                                            demo->list));
    demo_check(error, rst_canvas_draw_mesh_list(renderer, demo->screen.canvas, demo->list));
}

// Zero if nothing is there.
static uint64_t tag_at(portal_demo *demo, rst_point pixel, demo_error *error) {
    rst_mesh_hit hit = {.index = -1};
    demo_check(error, rst_mesh_list_pick(demo->screen.renderer, demo->list, pixel, &hit));
    return hit.index < 0 ? 0 : hit.tag;
}

// Draws the list's draws with a tag once more, as a glow. They keep their apertures, so the glow
// ends at the same portals as they do.
static void highlight(portal_demo *demo, uint64_t tag, demo_error *error) {
    rst_mesh_pass pass = {.struct_size = sizeof pass};
    demo_check(error, rst_mesh_list_get_pass(demo->screen.renderer, demo->list, &pass));
    const rst_mesh_draw *draws = pass.draws, *end = draws + pass.draw_count;
    for (; tag != 0 && draws < end; draws++) {
        if (draws->tag != tag) continue;
        rst_mesh_draw glow = *draws;
        glow.material.blend = RST_MESH_BLEND_ADD;
        glow.material.depth_test = RST_DEPTH_LESS_EQUAL;
        glow.material.flags |= RST_MATERIAL_TINT;
        glow.material.tint = (rst_color){150, 130, 40, 255};
        pass.flags = 0;
        pass.draws = &glow;
        pass.draw_count = 1;
        demo_check(error,
                   rst_canvas_draw_meshes(demo->screen.renderer, demo->screen.canvas, &pass));
    }
}

// A pick tells whether the sun is in sight, through whatever portals.
static void draw_flare(portal_demo *demo, demo_error *error) {
    rst_rect area = demo->screen.area;
    rst_vector sun = axes_offset(&demo->eye.axes, demo->eye.position, SUN_POSITION);
    float half = (float)area.width / 2;
    float x = half + half * sun.x / sun.z, y = (float)area.height / 2 - half * sun.y / sun.z;
    if (!(sun.z > 0 && x >= 0 && y >= 0 && x < (float)area.width && y < (float)area.height)) return;
    rst_point pixel = {(int)x, (int)y};
    if (tag_at(demo, pixel, error) == TAG_SUN)
        hud_draw_flare(&demo->screen, &demo->props, pixel, error);
}

static void draw_hud(portal_demo *demo, uint32_t frame, const demo_controls *controls,
                     demo_error *error) {
    if (demo->is_own_level) draw_flare(demo, error);
    if (demo->is_own_level && demo->pilot == PILOT_SCRIPT && frame < MENU_FRAMES) {
        hud_draw_menu(&demo->screen, frame, controls, error);
        return;
    }
    size_t visits = 0;
    demo_check(error, rst_portals_get_visits(demo->screen.renderer, demo->world.portals, NULL, 0,
                                             sizeof(rst_visit), &visits));
    uint32_t group = demo->eye.group;
    hud_draw_gauges(&demo->screen, frame,
                    group == RST_NO_GROUP ? "Outside" : demo->level.groups[group].name, visits,
                    error);
}

static void draw_insets(portal_demo *demo, uint32_t frame, demo_error *error) {
    rst_rect area = demo->screen.area;
    rst_rect inset = {area.width / 16, area.height / 16, area.width / 4, area.height / 4};
    if (inset.width == 0 || inset.height == 0) return;
    place remote = scripted_place(demo, (uint64_t)frame +
                                            (demo->is_own_level ? REMOTE_LEAD : FRAMES_PER_START));
    draw_view(demo, &remote, inset, error);
    hud_frame_inset(&demo->screen, inset, "REMOTE", error);

    place rear = demo->eye;
    rear.axes = axes_facing(vec_scale(rear.axes.forward, -1), rear.axes.up);
    inset.x = area.width - inset.x - inset.width;
    draw_view(demo, &rear, inset, error);
    hud_frame_inset(&demo->screen, inset, "REAR", error);
}

static bool draw(void *state, uint32_t frame, const demo_controls *controls, demo_picture *picture,
                 demo_error *error) {
    portal_demo *demo = state;
    double seconds = (double)frame / DEMO_FRAMES_PER_SECOND;
    move_camera(demo, frame, controls, error);
    bool is_bare = demo->pilot == PILOT_POSE || demo->look == LOOK_GROUP_IDS;
    world_animate(&demo->world, seconds, error);
    cast_begin(&demo->cast, &demo->level, seconds);
    if (demo->is_own_level && !is_bare)
        cast_add_traffic(&demo->cast, &demo->world, &demo->props, &demo->lap, frame, error);

    draw_view(demo, &demo->eye, demo->screen.area, error);
    if (controls->has_pointer && demo->look == LOOK_TEXTURED)
        highlight(demo, tag_at(demo, controls->pointer, error), error);
    if (!is_bare) {
        draw_hud(demo, frame, controls, error);
        draw_insets(demo, frame, error);
    }

    rst_vector at = demo->eye.position, way = demo->eye.axes.forward;
    *picture = (demo_picture){.layer_count = 1,
                              .layers = {{.image = demo->screen.target}},
                              .has_pose = demo->pilot != PILOT_SCRIPT,
                              .pose = {demo->eye.group, {at.x, at.y, at.z}, {way.x, way.y, way.z}}};
    return demo_ok(error);
}

const demo demo_portal = {create, draw, destroy};
