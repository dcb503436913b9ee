#include "builder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SURFACES = 16, MAX_VERTICES = 8192, MAX_INDICES = 3 * MAX_VERTICES, MAX_PORTALS = 8 };

// A vertex is shared if it equals one of so many before it.
enum { SHARING_REACH = 160 };

typedef struct pile {
    const surface *surface;
    uint32_t vertex_count, index_count;
    rst_vertex vertices[MAX_VERTICES];
    uint16_t indices[MAX_INDICES];
} pile;

// The group that is being made.
typedef struct draft {
    uint32_t pile_count, portal_count, corner_count;
    rst_portal portals[MAX_PORTALS];
    rst_vector corners[MAX_PORTALS * MAX_RING_POINTS * 3];
    pile piles[MAX_SURFACES];
} draft;

builder builder_open(portal_level *level, uint32_t group_count, demo_error *error) {
    level->groups = level_allocate(level, group_count, sizeof *level->groups, error);
    level->group_count = level->groups ? group_count : 0;
    return (builder){
        .level = level, .error = error, .draft = demo_allocate(error, 1, sizeof(draft))};
}

void builder_close(builder *builder) { free(builder->draft); }

static level_mesh make_mesh(portal_level *level, const pile *pile, demo_error *error) {
    level_batch batch = {pile->surface->texture, 0, pile->index_count};
    return (level_mesh){
        .material = pile->surface->material,
        .vertices =
            level_copy(level, pile->vertices, pile->vertex_count, sizeof(rst_vertex), error),
        .indices = level_copy(level, pile->indices, pile->index_count, sizeof(uint16_t), error),
        .batches = level_copy(level, &batch, 1, sizeof batch, error),
        .vertex_count = pile->vertex_count,
        .index_count = pile->index_count,
        .batch_count = 1,
        .ripple = pile->surface->ripple,
        .flow = pile->surface->flow};
}

void builder_finish_group(builder *builder, uint32_t index, const char *name) {
    portal_level *level = builder->level;
    demo_error *error = builder->error;
    draft *draft = builder->draft;
    if (!demo_ok(error)) return;
    level_mesh meshes[MAX_SURFACES];
    for (uint32_t i = 0; i < draft->pile_count; i++)
        meshes[i] = make_mesh(level, &draft->piles[i], error);
    level->groups[index] = (level_group){
        .meshes = level_copy(level, meshes, draft->pile_count, sizeof *meshes, error),
        .portals =
            level_copy(level, draft->portals, draft->portal_count, sizeof(rst_portal), error),
        .corners =
            level_copy(level, draft->corners, draft->corner_count, sizeof(rst_vector), error),
        .mesh_count = draft->pile_count,
        .portal_count = draft->portal_count,
        .corner_count = draft->corner_count};
    snprintf(level->groups[index].name, sizeof level->groups[index].name, "%s", name);
    draft->pile_count = draft->portal_count = draft->corner_count = 0;
    *builder = (struct builder){.level = level, .error = error, .draft = draft};
}

void builder_add_light(builder *builder, rst_vector position, float radius, rst_vector color) {
    if (builder->light_count == MAX_BAKED_LIGHTS)
        demo_fail(builder->error, "a group has more than %d baked lights", MAX_BAKED_LIGHTS);
    else
        builder->lights[builder->light_count++] = (baked_light){position, color, radius};
}

// A quarter of each light reaches even what faces away, as it would by bouncing.
static rst_vector bake(const builder *builder, rst_vector position, rst_vector normal) {
    rst_vector sum = vec_along(builder->ambient, builder->sunlight,
                               saturate(vec_dot(normal, builder->toward_sun)));
    for (int i = 0; i < builder->light_count; i++) {
        const baked_light *light = &builder->lights[i];
        rst_vector way = vec_sub(light->position, position);
        float nearness = saturate(1 - vec_length(way) / light->radius);
        float facing = 0.25f + 0.75f * saturate(vec_dot(normal, vec_unit(way)));
        sum = vec_along(sum, light->color, nearness * nearness * facing);
    }
    return sum;
}

rst_vertex builder_vertex(const builder *builder, const surface *surface, rst_vector position,
                          rst_vector normal) {
    rst_vector color = surface->color;
    if (!(surface->material.flags & RST_MATERIAL_UNLIT)) {
        rst_vector light = bake(builder, position, normal);
        color = vec(color.x * light.x, color.y * light.y, color.z * light.z);
    }
    axes plane = axes_upright(vec_scale(normal, -1));
    rst_vertex vertex = {position, color_of(color), vec_dot(position, plane.right) / surface->size,
                         -vec_dot(position, plane.up) / surface->size};
    vertex.color.a = (uint8_t)(255 * (1 - surface->transparency));
    return vertex;
}

// Gives null and an error unless it has room for a quad.
static pile *find_pile(builder *builder, const surface *surface) {
    if (!demo_ok(builder->error)) return NULL;
    draft *draft = builder->draft;
    pile *pile = draft->piles, *end = draft->piles + draft->pile_count;
    while (pile < end && pile->surface != surface) pile++;
    if (pile == draft->piles + MAX_SURFACES)
        return demo_fail(builder->error, "a group has over %d surfaces", MAX_SURFACES), NULL;
    if (pile == end) {
        draft->pile_count++;
        pile->surface = surface;
        pile->vertex_count = pile->index_count = 0;
    }
    if (pile->vertex_count + 4 > MAX_VERTICES || pile->index_count + 6 > MAX_INDICES)
        return demo_fail(builder->error, "a group has too many polygons of one surface"), NULL;
    return pile;
}

static uint16_t share_vertex(pile *pile, const rst_vertex *vertex) {
    for (uint32_t back = 1; back <= pile->vertex_count && back <= SHARING_REACH; back++) {
        const rst_vertex *other = &pile->vertices[pile->vertex_count - back];
        if (other->u == vertex->u && memcmp(other, vertex, sizeof *vertex) == 0)
            return (uint16_t)(pile->vertex_count - back);
    }
    pile->vertices[pile->vertex_count] = *vertex;
    return (uint16_t)pile->vertex_count++;
}

void builder_add_vertices(builder *builder, const surface *surface, const rst_vertex corners[4]) {
    pile *pile = find_pile(builder, surface);
    if (!pile) return;
    uint16_t at[4];
    for (int i = 0; i < 4; i++) at[i] = share_vertex(pile, &corners[i]);
    for (int i = 2; i < 4; i++) {
        if (at[0] == at[i - 1] || at[i - 1] == at[i] || at[i] == at[0]) continue;
        pile->indices[pile->index_count++] = at[0];
        pile->indices[pile->index_count++] = at[i - 1];
        pile->indices[pile->index_count++] = at[i];
    }
}

void builder_add_quad(builder *builder, const surface *surface, rst_vector a, rst_vector b,
                      rst_vector c, rst_vector d) {
    rst_vector normal = vec_unit(vec_cross(vec_sub(c, a), vec_sub(d, b)));
    rst_vertex corners[4] = {
        builder_vertex(builder, surface, a, normal), builder_vertex(builder, surface, b, normal),
        builder_vertex(builder, surface, c, normal), builder_vertex(builder, surface, d, normal)};
    builder_add_vertices(builder, surface, corners);
}

void builder_add_portal(builder *builder, const ring *ring, bool against, uint32_t group) {
    draft *draft = builder->draft;
    if (demo_ok(builder->error) && draft->portal_count == MAX_PORTALS)
        demo_fail(builder->error, "a group has over %d portals", MAX_PORTALS);
    if (!demo_ok(builder->error)) return;
    rst_vector middle = {0, 0, 0};
    for (int i = 0; i < ring->count; i++) middle = vec_add(middle, ring->points[i]);
    middle = vec_scale(middle, 1 / (float)ring->count);
    draft->portals[draft->portal_count++] =
        (rst_portal){group, draft->corner_count, 3 * (uint32_t)ring->count};
    for (int i = 0; i < ring->count; i++) {
        draft->corners[draft->corner_count++] = middle;
        draft->corners[draft->corner_count++] = ring->points[(i + against) % ring->count];
        draft->corners[draft->corner_count++] = ring->points[(i + !against) % ring->count];
    }
}
