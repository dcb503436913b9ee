#include "sight.h"

#include <stdlib.h>

// How far portals are followed where a tree does not know what lies behind them.
enum { MAX_DEPTH = 32 };

typedef struct Trees {
    rst_sight_node *nodes;
    size_t count;
    // For each node, the first one after its own tree.
    const rst_sight_node **ends;
} Trees;

struct Sight {
    const portal_level *level;
    // For each group.
    Trees *trees;
    // For the camera of the moment.
    const place *eye;
    rst_point size;
    Window *windows;
    int window_count;
};

static size_t find_ends(Trees *trees, size_t root) {
    size_t end = root + 1;
    uint32_t children = trees->nodes[root].child_count;
    for (uint32_t i = 0; children != RST_SIGHT_UNKNOWN && i < children; i++)
        end = find_ends(trees, end);
    trees->ends[root] = trees->nodes + end;
    return end;
}

Sight *sight_create(const level_world *world) {
    Sight *sight = allocate(1, sizeof *sight);
    sight->level = world->level;
    sight->trees = allocate(world->level->group_count, sizeof *sight->trees);
    sight->windows = allocate(world->level->group_count, sizeof *sight->windows);
    for (uint32_t g = 0; g < world->level->group_count; g++) {
        Trees *trees = &sight->trees[g];
        check(rst_portals_get_sight(world->renderer, world->portals, g, NULL, 0, &trees->count));
        trees->nodes = allocate(trees->count, sizeof *trees->nodes);
        trees->ends = allocate(trees->count, sizeof *trees->ends);
        check(rst_portals_get_sight(world->renderer, world->portals, g, trees->nodes, trees->count,
                                    &trees->count));
        for (size_t root = 0; root < trees->count;) root = find_ends(trees, root);
    }
    return sight;
}

// Narrows a window to one of its group's portals. Gives false if nothing is left.
static bool narrow(const Sight *sight, Window *window, uint32_t number) {
    const level_group *group = &sight->level->groups[window->group];
    const rst_portal *portal = &group->portals[number];
    const rst_vector *corners = group->corners + portal->first_corner;
    rst_vector normal = vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[0]));
    if (vec_dot(normal, vec_sub(sight->eye->position, corners[0])) < 0) return false;

    float half_width = (float)sight->size.x / 2, half_height = (float)sight->size.y / 2;
    Window own = {portal->group, INFINITY, INFINITY, -INFINITY, -INFINITY, INFINITY};
    unsigned beyond_for_all = ~0u;
    bool has_rectangle = true;
    for (uint32_t i = 0; i < portal->corner_count; i++) {
        rst_vector at = axes_offset(&sight->eye->axes, sight->eye->position, corners[i]);
        float y = at.y * half_width / half_height;
        beyond_for_all &= (at.x < -at.z) | (at.x > at.z) << 1 | (y < -at.z) << 2 | (y > at.z) << 3 |
                          (at.z <= 0) << 4 | (at.z > FAR_PLANE) << 5;
        has_rectangle &= at.z > 0 && at.z <= FAR_PLANE;
        float column = half_width * (1 + at.x / at.z), row = half_height * (1 - y / at.z);
        own = (Window){own.group,
                       fminf(own.left, column),
                       fminf(own.top, row),
                       fmaxf(own.right, column),
                       fmaxf(own.bottom, row),
                       fminf(own.depth, at.z)};
    }
    window->group = own.group;
    window->depth = own.depth;
    if (has_rectangle) {
        window->left = fmaxf(window->left, own.left);
        window->top = fmaxf(window->top, own.top);
        window->right = fminf(window->right, own.right);
        window->bottom = fminf(window->bottom, own.bottom);
    }
    return !beyond_for_all && window->left < window->right && window->top < window->bottom;
}

// A group that is reached twice keeps the rectangle around both.
static void note_window(Sight *sight, Window new) {
    Window *old = sight->windows, *end = old + sight->window_count;
    while (old < end && old->group != new.group) old++;
    if (old == end) sight->windows[sight->window_count++] = new;
    *old = (Window){new.group,
                    fminf(old->left, new.left),
                    fminf(old->top, new.top),
                    fmaxf(old->right, new.right),
                    fmaxf(old->bottom, new.bottom),
                    fminf(old->depth, new.depth)};
}

static void walk(Sight *sight, const Trees *trees, const rst_sight_node *node, Window window,
                 int depth) {
    if (depth == MAX_DEPTH || !narrow(sight, &window, node->portal)) return;
    note_window(sight, window);
    if (node->child_count == RST_SIGHT_UNKNOWN) {
        for (uint32_t i = 0; i < sight->level->groups[window.group].portal_count; i++)
            walk(sight, trees, &(rst_sight_node){i, RST_SIGHT_UNKNOWN}, window, depth + 1);
        return;
    }
    const rst_sight_node *end = trees->ends[node - trees->nodes];
    for (node++; node < end; node = trees->ends[node - trees->nodes])
        walk(sight, trees, node, window, depth + 1);
}

static int nearer_first(const void *a, const void *b) {
    float first = ((const Window *)a)->depth, second = ((const Window *)b)->depth;
    return (first > second) - (first < second);
}

int sight_find_windows(Sight *sight, const place *eye, rst_point size, const Window **windows) {
    sight->eye = eye;
    sight->size = size;
    sight->window_count = 0;
    Window whole = {eye->group, 0, 0, (float)size.x, (float)size.y, -INFINITY};
    note_window(sight, whole);
    const Trees *trees = &sight->trees[eye->group];
    for (const rst_sight_node *root = trees->nodes; root < trees->nodes + trees->count;
         root = trees->ends[root - trees->nodes])
        walk(sight, trees, root, whole, 0);
    qsort(sight->windows, sight->window_count, sizeof *sight->windows, nearer_first);
    *windows = sight->windows;
    return sight->window_count;
}
