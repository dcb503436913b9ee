#include "lighting.h"

// Nearer than this, a spot light shines all around.
#define GLOW_RADIUS 384.0f

static rst_vector lesser(rst_vector a, rst_vector b) {
    return vec(fminf(a.x, b.x), fminf(a.y, b.y), fminf(a.z, b.z));
}

static rst_vector greater(rst_vector a, rst_vector b) {
    return vec(fmaxf(a.x, b.x), fmaxf(a.y, b.y), fmaxf(a.z, b.z));
}

Bounds bounds_of(const level_mesh *mesh) {
    Bounds bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        bounds = (Bounds){lesser(bounds.min, mesh->vertices[i].position),
                          greater(bounds.max, mesh->vertices[i].position)};
    return bounds;
}

static bool reaches(const rst_light *light, const portal_level *level, uint32_t group,
                    Bounds bounds) {
    bool is_near = light->group == group;
    for (uint32_t i = 0; i < level->groups[group].lit_from_count; i++)
        is_near |= level->groups[group].lit_from[i] == light->group;
    if (!is_near) return false;
    rst_vector nearest = greater(bounds.min, lesser(bounds.max, light->position));
    return vec_length(vec_sub(nearest, light->position)) < light->radius;
}

// `edge` is the cosine of half the cone.
static float spot_share(const rst_light *light, float edge, rst_vector way, float distance) {
    float radius = light->radius;
    float cosine = distance > 0 ? vec_dot(way, light->direction) / distance : 1;
    if (distance > radius / 2)
        return (radius - distance) / (0.75f * radius) * (cosine - edge) / (1 - edge);
    if (distance <= GLOW_RADIUS) return cosine > 0 ? 1 : 1 + cosine;
    edge *= (distance - GLOW_RADIUS) / (radius / 2 - GLOW_RADIUS);
    return (radius - distance) / (radius - GLOW_RADIUS) * (cosine - edge) / (1 - edge);
}

static uint8_t brighten(uint8_t value, uint8_t light, float share) {
    int sum = value + (int)(light * share);
    return (uint8_t)(sum < 255 ? sum : 255);
}

static void add_light(const rst_light *light, const level_mesh *mesh, rst_color *colors) {
    float reach = light->radius * light->radius, edge = cosf(light->cone * FULL_TURN / 720);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        rst_vector way = vec_sub(mesh->vertices[i].position, light->position);
        float squared = vec_dot(way, way);
        if (squared >= reach) continue;
        float share =
            light->cone > 0 ? spot_share(light, edge, way, sqrtf(squared)) : 1 - squared / reach;
        if (share <= 0) continue;
        colors[i].r = brighten(colors[i].r, light->color.r, share);
        colors[i].g = brighten(colors[i].g, light->color.g, share);
        colors[i].b = brighten(colors[i].b, light->color.b, share);
    }
}

bool light_mesh(const portal_level *level, uint32_t group, const level_mesh *mesh, Bounds bounds,
                const TourStop *stop, rst_color *colors) {
    bool is_lit = false;
    for (const rst_light *light = stop->lights; light < stop->lights + stop->light_count; light++) {
        if (!reaches(light, level, group, bounds)) continue;
        for (uint32_t i = 0; i < mesh->vertex_count && !is_lit; i++)
            colors[i] = mesh->vertices[i].color;
        is_lit = true;
        add_light(light, mesh, colors);
    }
    return is_lit;
}
