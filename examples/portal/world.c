#include "world.h"

#include "script.h"

#include <stdlib.h>
#include <string.h>

rst_texture world_create_texture(rst_renderer *renderer, const level_texture *texture,
                                 demo_error *error) {
    rst_image_desc image = {
        .struct_size = sizeof image, .width = texture->width, .height = texture->height};
    rst_texture_desc desc = {.struct_size = sizeof desc,
                             .flags = texture->keyed ? RST_TEXTURE_KEY : 0,
                             .filter = RST_FILTER_LINEAR,
                             .alpha_threshold = texture->keyed ? LEVEL_KEY_THRESHOLD : 0};
    size_t size = (size_t)texture->width * (size_t)texture->height * sizeof *texture->pixels;
    rst_texture made = {0};
    if (demo_check(error, rst_image_create(renderer, &image, texture->pixels, size, &desc.image)))
        demo_check(error, rst_texture_create(renderer, &desc, &made));
    rst_image_destroy(renderer, desc.image);
    return made;
}

// Never null for a count of zero.
static void *allocate_array(size_t count, size_t size, demo_error *error) {
    return demo_allocate(error, count ? count : 1, size);
}

static bool moves(const level_mesh *mesh) {
    return mesh->animation_count > 0 || mesh->ripple != 0 || mesh->flow != 0;
}

static void create_mesh(level_world *world, const level_mesh *mesh, world_look look, uint32_t group,
                        world_mesh *out, demo_error *error) {
    rst_vertex *vertices = allocate_array(mesh->vertex_count, 2 * sizeof *vertices, error);
    if (!vertices) return;
    memcpy(vertices, mesh->vertices, mesh->vertex_count * sizeof *vertices);
    // Green and blue only help the eye to tell groups apart.
    rst_color id = {(uint8_t)group, (uint8_t)(group * 97 + 40), (uint8_t)(group * 57 + 90), 255};
    for (uint32_t i = 0; i < mesh->vertex_count && look == LOOK_GROUP_IDS; i++)
        vertices[i].color = id;
    demo_check(error, rst_mesh_create(world->renderer, vertices, mesh->vertex_count, mesh->indices,
                                      mesh->index_count, sizeof *mesh->indices, &out->handle));
    if (look == LOOK_TEXTURED && moves(mesh))
        out->shown = vertices;
    else
        free(vertices);
}

static void create_parts(level_world *world, uint32_t index, world_look look, demo_error *error) {
    const level_group *group = &world->level->groups[index];
    world_group *out = &world->groups[index];
    size_t batches = 0;
    for (uint32_t m = 0; m < group->mesh_count; m++) batches += group->meshes[m].batch_count;
    out->meshes = allocate_array(group->mesh_count, sizeof *out->meshes, error);
    out->parts = allocate_array(batches, sizeof *out->parts, error);
    for (uint32_t m = 0; m < group->mesh_count && demo_ok(error); m++) {
        const level_mesh *mesh = &group->meshes[m];
        bool solid = mesh->material.blend == RST_MESH_BLEND_SOLID;
        if (mesh->index_count == 0 || (look == LOOK_GROUP_IDS && !solid)) continue;
        create_mesh(world, mesh, look, index, &out->meshes[m], error);
        for (uint32_t b = 0; b < mesh->batch_count; b++) {
            const level_batch *batch = &mesh->batches[b];
            // To the renderer, a count of zero is the rest of the mesh.
            if (batch->count == 0) continue;
            rst_mesh_draw part = {.tag = WORLD_FIRST_TAG + world->part_count++,
                                  .mesh = out->meshes[m].handle,
                                  .first = batch->first,
                                  .count = batch->count,
                                  .material = mesh->material};
            part.material.texture = world->textures[batch->texture];
            if (look == LOOK_GROUP_IDS) part.material.flags |= RST_MATERIAL_UNLIT;
            out->parts[out->part_count++] = part;
        }
    }
}

static void set_group(level_world *world, uint32_t index, demo_error *error) {
    const level_group *group = &world->level->groups[index];
    rst_group_desc desc = {.struct_size = sizeof desc,
                           .parts = world->groups[index].parts,
                           .part_count = world->groups[index].part_count,
                           .part_size = sizeof *desc.parts,
                           .portals = group->portals,
                           .portal_count = group->portal_count,
                           .portal_size = sizeof *desc.portals,
                           .corners = group->corners,
                           .corner_count = group->corner_count,
                           .nodes = group->nodes,
                           .node_count = group->node_count,
                           .lit_from = group->lit_from,
                           .lit_from_count = group->lit_from_count};
    demo_check(error, rst_portals_set_group(world->renderer, world->portals, index, &desc));
}

bool world_create(level_world *world, rst_renderer *renderer, const portal_level *level,
                  world_look look, demo_error *error) {
    world->renderer = renderer;
    world->level = level;
    world->textures = allocate_array(level->texture_count, sizeof *world->textures, error);
    world->groups = allocate_array(level->group_count, sizeof *world->groups, error);
    rst_portals_desc desc = {.struct_size = sizeof desc, .group_count = level->group_count};
    demo_check(error, rst_portals_create(renderer, &desc, &world->portals));

    for (uint32_t i = 0; i < level->texture_count && look == LOOK_TEXTURED && demo_ok(error); i++)
        world->textures[i] = world_create_texture(renderer, &level->textures[i], error);
    for (uint32_t g = 0; g < level->group_count && demo_ok(error); g++) {
        create_parts(world, g, look, error);
        set_group(world, g, error);
    }
    for (uint32_t g = 0; g < level->group_count && level->has_sight && demo_ok(error); g++)
        demo_check(error, rst_portals_set_sight(renderer, world->portals, g, level->groups[g].sight,
                                                level->groups[g].sight_count));
    if (!level->has_sight && demo_ok(error))
        demo_check(error, rst_portals_generate_sight(renderer, world->portals));
    return demo_ok(error);
}

void world_destroy(level_world *world) {
    if (!world->level) return;
    rst_portals_destroy(world->renderer, world->portals);
    for (uint32_t g = 0; world->groups && g < world->level->group_count; g++) {
        world_group *group = &world->groups[g];
        for (uint32_t m = 0; group->meshes && m < world->level->groups[g].mesh_count; m++) {
            rst_mesh_destroy(world->renderer, group->meshes[m].handle);
            free(group->meshes[m].shown);
        }
        free(group->meshes);
        free(group->parts);
    }
    for (uint32_t i = 0; world->textures && i < world->level->texture_count; i++)
        rst_texture_destroy(world->renderer, world->textures[i]);
    free(world->groups);
    free(world->textures);
    *world = (level_world){0};
}

static void swap_uvs(const portal_level *level, const level_animation *animation, double seconds,
                     rst_vertex *vertices) {
    uint32_t frame = script_frame_at(&level->scripts[animation->script], seconds);
    if (animation->stopped || frame >= animation->frame_count) return;
    const float *uv = animation->uvs + 2 * (size_t)frame * animation->vertex_count;
    for (uint32_t i = 0; i < animation->vertex_count; i++) {
        vertices[animation->vertices[i]].u = *uv++;
        vertices[animation->vertices[i]].v = *uv++;
    }
}

// Two waves cross, and shift the texture as they pass.
static void stir(const level_mesh *mesh, double seconds, rst_vertex *vertices) {
    float first = FULL_TURN * phase_of(seconds, 3.1), second = FULL_TURN * phase_of(seconds, 4.7);
    float drift = mesh->flow != 0 ? phase_of(seconds, 1 / mesh->flow) : 0;
    for (rst_vertex *vertex = vertices; vertex < vertices + mesh->vertex_count; vertex++) {
        rst_vector *at = &vertex->position;
        float along = sinf(first + at->x * 0.009f + at->z * 0.004f);
        float across = sinf(second - at->x * 0.003f + at->z * 0.011f);
        at->y += mesh->ripple * (along + across) / 2;
        vertex->u += 0.004f * mesh->ripple * across;
        vertex->v += 0.004f * mesh->ripple * along + drift;
    }
}

// Sends the renderer only the run of vertices that changed.
static void animate_mesh(level_world *world, const level_mesh *mesh, world_mesh *loaded,
                         double seconds, demo_error *error) {
    rst_vertex *shown = loaded->shown, *next = shown + mesh->vertex_count;
    memcpy(next, mesh->vertices, mesh->vertex_count * sizeof *next);
    for (uint32_t i = 0; i < mesh->animation_count; i++)
        swap_uvs(world->level, &mesh->animations[i], seconds, next);
    if (mesh->ripple != 0 || mesh->flow != 0) stir(mesh, seconds, next);

    uint32_t first = 0, end = mesh->vertex_count;
    while (first < end && memcmp(&shown[first], &next[first], sizeof *next) == 0) first++;
    while (first < end && memcmp(&shown[end - 1], &next[end - 1], sizeof *next) == 0) end--;
    if (first < end && demo_check(error, rst_mesh_update(world->renderer, loaded->handle, first,
                                                         next + first, end - first)))
        memcpy(shown + first, next + first, (end - first) * sizeof *next);
}

void world_animate(level_world *world, double seconds, demo_error *error) {
    for (uint32_t g = 0; g < world->level->group_count; g++) {
        const level_group *group = &world->level->groups[g];
        for (uint32_t m = 0; m < group->mesh_count; m++) {
            world_mesh *loaded = &world->groups[g].meshes[m];
            if (loaded->shown) animate_mesh(world, &group->meshes[m], loaded, seconds, error);
        }
    }
}

place world_move(const level_world *world, place from, rst_vector to, demo_error *error) {
    demo_check(error, rst_portals_move(world->renderer, world->portals, from.group, from.position,
                                       to, &from.group));
    from.position = to;
    return from;
}

rst_portals_frame world_frame(const place *eye, rst_rect viewport) {
    return (rst_portals_frame){.struct_size = sizeof(rst_portals_frame),
                               .group = eye->group,
                               .camera = {.viewport = viewport,
                                          .position = eye->position,
                                          .forward = eye->axes.forward,
                                          .up = eye->axes.up,
                                          .field_of_view = 90,
                                          .near_plane = 25}};
}
