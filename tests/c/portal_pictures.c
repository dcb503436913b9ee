// The portal demo's pictures on every backend, and the four known poses in Forsaken's pandora where
// it is present. Run it from the repository's root.

#include "check.h"
#include "portal/flight.h"
#include "portal/keep.h"
#include "portal/level_file.h"

#include <stdlib.h>
#include <string.h>

#define PANDORA "../shared/data/forsaken/pandora/pandora.mxv"
#define CHECK_WELL() check_at(__FILE__, __LINE__, demo_ok(&error), "the demo", error.line)

enum { WIDTH = 320, HEIGHT = 240, PIXELS = WIDTH * HEIGHT, NO_GROUP = 255 };

// Meshes are drawn with floats. A pixel on a triangle's edge may go to either side, and one where
// two mip levels meet may take either. So this share of a picture may be further off than this.
#define MESH_STRAY_SHARE 0.015
enum { MESH_LEVELS = 4 };

// How far the count of a group's pixels may be from the ray rule's, for pixels on its edges.
enum { EDGE_PIXELS = 8 };

typedef rst_color picture[PIXELS];

static rst_renderer *renderer;
static demo_error error;

static void *open_demo(const char *level, const demo_pose *pose, bool group_ids) {
    error.line[0] = '\0';
    demo_desc desc = {.renderer = renderer,
                      .width = WIDTH,
                      .height = HEIGHT,
                      .level = level,
                      .pose = pose,
                      .group_ids = group_ids};
    return demo_portal.create(&desc, &error);
}

static demo_picture draw(void *demo, uint32_t frame, demo_controls controls, picture pixels) {
    demo_picture drawn = {0};
    if (demo && demo_portal.draw(demo, frame, &controls, &drawn, &error))
        CHECK_OK(rst_image_read(renderer, drawn.layers[0].image, NULL, pixels, sizeof(picture)));
    CHECK_WELL();
    return drawn;
}

static double stray_share(const picture a, const picture b, int levels) {
    int strays = 0;
    for (int i = 0; i < PIXELS; i++)
        strays += abs(a[i].r - b[i].r) > levels || abs(a[i].g - b[i].g) > levels ||
                  abs(a[i].b - b[i].b) > levels;
    return (double)strays / PIXELS;
}

static int count_group(const picture ids, int group) {
    int count = 0;
    for (int i = 0; i < PIXELS; i++) count += ids[i].r == group;
    return count;
}

// The menu, the eye on the sphere's portal, the lake, the gate, the reactor and a tunnel.
static const uint32_t FRAMES[] = {0, AT_SPHERE *FRAMES_PER_WAYPOINT, 420, 920, 1230, 1800};

// The software backend comes first, and the others are compared with it.
static void test_textured_pictures(rst_backend backend) {
    static picture expected[COUNT_OF(FRAMES)], first, later;
    void *demo = open_demo(NULL, NULL, false);
    for (size_t i = 0; i < COUNT_OF(FRAMES); i++) {
        rst_color *pixels = i == 0 ? first : later;
        draw(demo, FRAMES[i], (demo_controls){0}, pixels);
        if (backend == RST_BACKEND_SOFTWARE) memcpy(expected[i], pixels, sizeof(picture));
        double share = stray_share(expected[i], pixels, MESH_LEVELS);
        if (!CHECK(share <= MESH_STRAY_SHARE))
            printf("%.2f%% of frame %lu is off\n", 100 * share, (unsigned long)FRAMES[i]);
        if (i > 0) CHECK(stray_share(expected[i - 1], pixels, MESH_LEVELS) > 0.5);
    }
    CHECK(!draw(demo, 0, (demo_controls){0}, later).has_pose);
    CHECK(stray_share(first, later, 0) == 0);

    // The pointer is on the deck, which alone is highlighted.
    draw(demo, 0, (demo_controls){.pointer = {WIDTH - 20, HEIGHT - 20}, .has_pointer = true},
         later);
    double lit = stray_share(first, later, 0);
    CHECK(lit > 0.01 && lit < 0.3);

    demo_picture flown = draw(demo, 180, (demo_controls){.forward = 0.5f}, later);
    CHECK(flown.has_pose && flown.pose.group == GROUP_VALE);
    demo_portal.destroy(demo);
}

// The level is closed, so a pixel with no group is a crack. Nor may the picture jump at a portal.
static void test_own_level_is_closed(void) {
    static const int doors[] = {AT_SPHERE, AT_GATE, AT_REACTOR, AT_REACTOR_END, AT_HALL};
    static picture ids[2];
    void *demo = open_demo(NULL, NULL, true);
    for (size_t door = 0; door < COUNT_OF(doors); door++) {
        for (int step = -6; step <= 1; step++) {
            draw(demo, (uint32_t)(doors[door] * FRAMES_PER_WAYPOINT + step), (demo_controls){0},
                 ids[step & 1]);
            CHECK(count_group(ids[step & 1], NO_GROUP) == 0);
            if (step > -6) CHECK(stray_share(ids[0], ids[1], 0) < 0.02);
        }
    }
    draw(demo, 0, (demo_controls){0}, ids[0]);
    CHECK(count_group(ids[0], GROUP_VALE) > 1000);
    CHECK(count_group(ids[0], GROUP_VALE) + count_group(ids[0], GROUP_HALL) == PIXELS);
    demo_portal.destroy(demo);
    CHECK(!open_demo(NULL, &(demo_pose){KEEP_GROUP_COUNT, {0}, {1}}, true) &&
          strstr(error.line, "group 5"));
}

static const struct {
    const char *name;
    demo_pose pose;
    // Every group that shows, and its pixels by the ray rule.
    int counts[18];
    // Where drawing less exactly goes wrong, and the group that belongs there.
    rst_point pixel;
    int group;
} POSES[] = {
    {"A1", {11, {700, -304, 224}, {-1, 0, 0}}, {[11] = 76779, [9] = 21}, {20, 20}, 11},
    {"A2",
     {5, {700, -304, 224}, {-1, 0, 0}},
     {[5] = 66396, [4] = 8804, [12] = 924, [13] = 420, [9] = 256},
     {160, 120},
     9},
    {"B",
     {4, {-140, -290, 340}, {3, -2, -3}},
     {[4] = 53728, [5] = 8279, [1] = 6003, [11] = 5200, [14] = 3590},
     {26, 48},
     14},
    {"C",
     {7, {110, 1140, -380}, {-4, 0, 3}},
     {[7] = 34308, [17] = 27303, [6] = 15189},
     {279, 176},
     17},
};

static void test_poses(void) {
    static picture ids;
    for (size_t i = 0; i < COUNT_OF(POSES); i++) {
        void *demo = open_demo(PANDORA, &POSES[i].pose, true);
        draw(demo, 0, (demo_controls){0}, ids);
        demo_portal.destroy(demo);
        int listed = 0;
        for (int group = 0; group < (int)COUNT_OF(POSES[i].counts); group++) {
            int count = count_group(ids, group), expected = POSES[i].counts[group];
            listed += expected ? count : 0;
            if (!CHECK(abs(count - expected) <= EDGE_PIXELS))
                printf("pose %s has %d pixels of group %d, not %d\n", POSES[i].name, count, group,
                       expected);
        }
        CHECK(listed == PIXELS);
        CHECK(ids[POSES[i].pixel.y * WIDTH + POSES[i].pixel.x].r == POSES[i].group);
    }
}

// Flying on from pose A2 leads through portals, and then to a wall, which stops the camera.
static void test_flying(void) {
    static picture ids;
    void *demo = open_demo(PANDORA, &POSES[1].pose, true);
    demo_pose poses[2];
    for (int step = 0; step < 40; step++)
        poses[step % 2] = draw(demo, 0, (demo_controls){.forward = 0.2f}, ids).pose;
    CHECK(poses[0].group == 9 && memcmp(&poses[0], &poses[1], sizeof *poses) == 0);
    CHECK(count_group(ids, NO_GROUP) == 0);
    demo_pose turned =
        draw(demo, 0, (demo_controls){.yaw = FULL_TURN / 4, .pitch = 0.5f}, ids).pose;
    CHECK(fabsf(turned.direction[0]) < 1e-3f && turned.direction[1] > 0.4f &&
          turned.direction[2] > 0.8f);
    demo_portal.destroy(demo);
}

// Groups 5 and 11 both hold the point of poses A1 and A2. An object there is in one of them.
static void test_shared_space(void) {
    portal_level level = {0};
    level_world world = {0};
    rst_mesh_list list = {0};
    uint32_t groups[4];
    size_t count;
    error.line[0] = '\0';
    if (level_read(PANDORA, &level, &error))
        world_create(&world, renderer, &level, LOOK_GROUP_IDS, &error);
    if (CHECK_WELL() && CHECK_OK(rst_mesh_list_create(renderer, &list))) {
        CHECK_OK(rst_portals_find_groups(renderer, world.portals, level.starts[14].position, groups,
                                         4, &count));
        CHECK(count == 2 && groups[0] == 5 && groups[1] == 11);
        for (int i = 0; i < 4; i++) {
            place eye = {i % 2 ? 5 : 11, {700, -304, 224}, axes_upright(vec(-1, 0, 0))};
            rst_particle object = {
                1, i / 2 ? 5 : 11, {560, -304, 224}, .scale_x = 42, .scale_y = 42};
            rst_portals_cast cast = {.struct_size = sizeof cast,
                                     .particles = &object,
                                     .particle_count = 1,
                                     .particle_size = sizeof object};
            rst_portals_frame frame = world_frame(&eye, (rst_rect){0, 0, WIDTH, HEIGHT});
            rst_mesh_hit hit;
            CHECK_OK(rst_portals_fill_list(renderer, world.portals, &frame, &cast, list));
            CHECK_OK(rst_mesh_list_pick(renderer, list, (rst_point){WIDTH / 2, HEIGHT / 2}, &hit));
            CHECK((hit.tag == object.tag) == (object.group == eye.group));
        }
    }
    world_destroy(&world);
    level_free(&level);
}

int main(void) {
    static const char *const names[] = {"auto", "software", "vulkan", "wgpu"};
    FILE *pandora = fopen(PANDORA, "rb");
    if (!pandora) puts("NOT CHECKED: the poses in pandora, as " PANDORA " is absent");
    for (rst_backend backend = RST_BACKEND_SOFTWARE; backend <= LAST_BACKEND; backend++) {
        check_context = names[backend];
        rst_renderer_desc desc = {.struct_size = sizeof desc, .backend = backend};
        if (!CHECK_OK(rst_renderer_create(&desc, &renderer))) continue;
        test_textured_pictures(backend);
        test_own_level_is_closed();
        if (pandora) test_poses();
        if (pandora && backend == RST_BACKEND_SOFTWARE) {
            test_flying();
            test_shared_space();
        }
        CHECK_OK(rst_renderer_destroy(renderer));
    }
    if (pandora) fclose(pandora);
    return check_summary();
}
