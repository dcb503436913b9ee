// The .mxv file. It has no offsets or lengths, so each section is walked in turn.

#include "level_file.h"
#include "reader.h"
#include "script.h"

#include <stdio.h>
#include <string.h>

// The game's own limits, but for the depth of a tree, where it has none.
enum { MAX_GROUPS = 128, MAX_PORTALS = 64, MAX_POINTS = 32, MAX_FACES = 32, MAX_TREE_DEPTH = 64 };
enum { VERTEX_BYTES = 32, BATCH_BYTES = 10, TRIANGLE_BYTES = 20, VECTOR_BYTES = 12 };
enum { MESH_TRANSLUCENT = 1, FACE_QUAD = 1, FACE_LACKS_Y = 2, FACE_LACKS_Z = 4 };

// A corner that is worked out from its plane lies well within this of the point that it stands for.
#define SNAP_DISTANCE 0.05f

// "Wall.BMP" names wall.png. A name cannot lead out of the folder of textures.
static const char *take_texture_name(reader *in) {
    const char *given = take_string(in), *dot = strrchr(given, '.');
    size_t length = dot ? (size_t)(dot - given) : strlen(given);
    char *name = level_allocate(in->level, length + sizeof ".png", 1, in->error);
    if (!name) return NULL;
    for (size_t i = 0; i < length; i++) {
        char letter = given[i];
        if ((unsigned char)letter < ' ' || strchr("/\\:", letter))
            reader_refuse(in, "a texture's name is not that of a plain file");
        name[i] = letter >= 'A' && letter <= 'Z' ? (char)(letter - 'A' + 'a') : letter;
    }
    return strcat(name, ".png");
}

static void take_textures(reader *in, portal_level *level) {
    in->section = "texture names";
    level->textures = take_array(in, &level->texture_count, 1, sizeof *level->textures);
    for (uint32_t i = 0; i < level->texture_count; i++)
        level->textures[i].file_name = take_texture_name(in);
}

static rst_vertex take_vertex(reader *in) {
    rst_vertex vertex = {.position = take_vector(in)};
    take_u32(in);
    uint32_t argb = take_u32(in);
    vertex.color = (rst_color){(uint8_t)(argb >> 16), (uint8_t)(argb >> 8), (uint8_t)argb, 255};
    take_u32(in);
    vertex.u = take_float(in);
    vertex.v = take_float(in);
    return vertex;
}

// Leaves the reader where it is.
static uint32_t count_indices(reader in, uint32_t batch_count) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < batch_count && reader_ok(&in); i++) {
        take_bytes(&in, BATCH_BYTES - 2);
        uint32_t triangles = take_u16(&in);
        take_bytes(&in, triangles * TRIANGLE_BYTES);
        count += 3 * triangles;
        if (count > RST_MAX_COUNT) reader_refuse(&in, "a mesh has too many triangles");
    }
    return count;
}

static void take_mesh(reader *in, level_mesh *mesh) {
    take_u16(in);
    if (take_u16(in) & MESH_TRANSLUCENT) mesh->material.blend = RST_MESH_BLEND_ADD;
    mesh->vertices = take_array(in, &mesh->vertex_count, VERTEX_BYTES, sizeof *mesh->vertices);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) mesh->vertices[i] = take_vertex(in);

    mesh->batches = take_array(in, &mesh->batch_count, BATCH_BYTES, sizeof *mesh->batches);
    mesh->index_count = count_indices(*in, mesh->batch_count);
    mesh->indices = reader_allocate(in, &mesh->index_count, 2, sizeof *mesh->indices);
    for (uint32_t i = 0, first = 0; i < mesh->batch_count; i++) {
        level_batch *batch = &mesh->batches[i];
        take_bytes(in, 6);
        batch->texture = take_index(in, in->level->texture_count, "texture");
        batch->first = first;
        batch->count = 3u * take_u16(in);
        for (; first < batch->first + batch->count; first++) {
            mesh->indices[first] = take_index(in, mesh->vertex_count, "vertex");
            if (first % 3 == 2) take_bytes(in, TRIANGLE_BYTES - 6);
        }
    }
}

static void take_geometry(reader *in, portal_level *level) {
    in->section = "geometry";
    level->group_count = take_count(in, MAX_GROUPS, "groups");
    if (level->group_count == 0) reader_refuse(in, "it has no groups");
    level->groups = reader_allocate(in, &level->group_count, 2, sizeof *level->groups);
    for (uint32_t g = 0; g < level->group_count; g++) {
        level_group *group = &level->groups[g];
        group->meshes = take_array(in, &group->mesh_count, 8, sizeof *group->meshes);
        for (uint32_t i = 0; i < group->mesh_count; i++) take_mesh(in, &group->meshes[i]);
    }
}

// The file leaves one coordinate out, to be had from the plane.
static rst_vector take_corner(reader *in, uint32_t flags, rst_plane plane) {
    float s = take_float(in), t = take_float(in);
    rst_vector corner = vec(0, s, t), axis = vec(1, 0, 0);
    if (flags & FACE_LACKS_Z)
        corner = vec(s, t, 0), axis = vec(0, 0, 1);
    else if (flags & FACE_LACKS_Y)
        corner = vec(s, 0, t), axis = vec(0, 1, 0);
    float distance = vec_dot(plane.normal, corner) + plane.offset;
    float slope = vec_dot(plane.normal, axis);
    if (fabsf(distance) < fabsf(slope) * (float)RST_MAX_COORDINATE)
        return vec_along(corner, axis, -distance / slope);
    reader_refuse(in, "a portal's plane does not give its corners");
    return corner;
}

// Writes three corners for each triangle, and gives their number. They are snapped to the portal's
// points, so that neighbouring faces share their edges exactly.
static uint32_t take_portal(reader *in, rst_vector *out) {
    rst_vector points[MAX_POINTS];
    uint32_t point_count = take_count(in, MAX_POINTS, "points in a portal"), count = 0;
    for (uint32_t i = 0; i < point_count; i++) points[i] = take_vector(in);
    for (uint32_t faces = take_count(in, MAX_FACES, "faces in a portal"); faces > 0; faces--) {
        uint32_t flags = take_u32(in);
        rst_plane plane = take_plane(in);
        int sides = flags & FACE_QUAD ? 4 : 3;
        rst_vector corners[4];
        for (int i = 0; i < sides; i++) {
            corners[i] = take_corner(in, flags, plane);
            for (uint32_t p = 0; p < point_count; p++)
                if (vec_length(vec_sub(points[p], corners[i])) < SNAP_DISTANCE)
                    corners[i] = points[p];
        }
        if (sides == 3) take_bytes(in, 8);
        for (int i = 2; i < sides; i++) {
            out[count++] = corners[0];
            out[count++] = corners[i - 1];
            out[count++] = corners[i];
        }
    }
    return count;
}

static void take_group(reader *in, level_group *group) {
    const char *name = take_string(in);
    if (strlen(name) >= sizeof group->name) reader_refuse(in, "a group's name is too long");
    snprintf(group->name, sizeof group->name, "%s", name);
    take_bytes(in, 2 * VECTOR_BYTES);
    group->portal_count = take_count(in, MAX_PORTALS, "portals in a group");
    group->portals = reader_allocate(in, &group->portal_count, 4, sizeof *group->portals);

    // Once to count the corners, and again to keep them.
    rst_vector unkept[6 * MAX_FACES];
    reader ahead = *in;
    for (uint32_t i = 0; i < group->portal_count; i++) {
        group->portals[i].first_corner = group->corner_count;
        group->corner_count += group->portals[i].corner_count = take_portal(&ahead, unkept);
    }
    group->corners = reader_allocate(in, &group->corner_count, 1, sizeof *group->corners);
    for (uint32_t i = 0; i < group->portal_count && reader_ok(in); i++)
        take_portal(in, group->corners + group->portals[i].first_corner);
}

// With no `owner->sight` yet, it only counts the nodes and notes where each root leads. With one,
// it keeps the nodes and checks the others against those roots.
static void take_tree(reader *in, level_group *owner, level_group *from, uint32_t portal,
                      int depth) {
    uint32_t behind = take_index(in, in->level->group_count, "group");
    if (depth == MAX_TREE_DEPTH) reader_refuse(in, "a tree is over %d deep", MAX_TREE_DEPTH);
    if (!reader_ok(in)) return;
    if (depth == 0) from->portals[portal].group = behind;
    if (owner->sight && from->portals[portal].group != behind)
        reader_refuse(in, "two trees disagree on where a portal leads");

    level_group *group = &in->level->groups[behind];
    uint32_t children = take_count(in, group->portal_count, "branches in a tree's node");
    if (owner->sight) owner->sight[owner->sight_count] = (rst_sight_node){portal, children};
    owner->sight_count++;
    for (uint32_t i = 0; i < children; i++)
        take_tree(in, owner, group, take_index(in, group->portal_count, "portal"), depth + 1);
}

static void take_trees(reader *in, level_group *group) {
    group->sight_count = 0;
    for (uint32_t i = 0; i < group->portal_count; i++) take_tree(in, group, group, i, 0);
}

static void take_sight(reader *in, portal_level *level) {
    in->section = "visibility trees";
    reader ahead = *in;
    for (uint32_t g = 0; g < level->group_count; g++) take_trees(&ahead, &level->groups[g]);
    for (uint32_t g = 0; g < level->group_count; g++) {
        level_group *group = &level->groups[g];
        group->sight = reader_allocate(in, &group->sight_count, 4, sizeof *group->sight);
        take_trees(in, group);
    }
    level->has_sight = true;
}

// Of the connected, the visible and the indirectly visible groups, only the visible are kept.
static void take_relations(reader *in, portal_level *level) {
    in->section = "group sets";
    for (int relation = 0; relation < 3; relation++) {
        take_bytes(in, level->group_count * (MAX_GROUPS / 8));
        for (uint32_t g = 0; g < level->group_count; g++) {
            uint32_t set[MAX_GROUPS], count = take_count(in, level->group_count, "groups in a set");
            for (uint32_t i = 0; i < count; i++)
                set[i] = take_index(in, level->group_count, "group");
            if (relation != 1) continue;
            level->groups[g].lit_from = level_copy(level, set, count, sizeof *set, in->error);
            level->groups[g].lit_from_count = count;
        }
    }
}

static void skip_light_cells(reader *in, uint32_t group_count) {
    in->section = "light cells";
    if (!take_u16(in)) return;
    take_bytes(in, 4);
    for (uint32_t g = 0; g < group_count; g++) {
        uint64_t shades = 0;
        for (uint32_t grid = 0, grids = take_u16(in); grid < grids && reader_ok(in); grid++) {
            take_bytes(in, VECTOR_BYTES);
            uint64_t cells = 1;
            for (int axis = 0; axis < 3; axis++) cells *= take_u16(in);
            take_bytes(in, 2u * take_u16(in));
            take_bytes(in, 4 * cells);
            if (grid == 0) shades = cells;
        }
        take_bytes(in, 4 * shades);
    }
}

static void skip_optional(reader *in, const char *section, uint32_t size) {
    in->section = section;
    if (take_u16(in)) take_bytes(in, size);
}

static void take_scripts(reader *in, portal_level *level) {
    in->section = "animation scripts";
    level->scripts = take_array(in, &level->script_count, 6, sizeof *level->scripts);
    for (uint32_t s = 0; s < level->script_count; s++) {
        level_script *script = &level->scripts[s];
        take_bytes(in, 4);
        script->words = take_array(in, &script->word_count, 2, sizeof *script->words);
        for (uint32_t i = 0; i < script->word_count; i++) script->words[i] = take_u16(in);
        const char *fault = script_find_fault(script);
        if (fault) reader_refuse(in, "%s", fault);
    }
}

static void take_animation(reader *in, const level_mesh *mesh, level_animation *animation) {
    animation->script = take_index(in, in->level->script_count, "script");
    animation->frame_count = take_u16(in);
    animation->vertices = take_array(in, &animation->vertex_count, 2, sizeof *animation->vertices);
    for (uint32_t i = 0; i < animation->vertex_count; i++)
        animation->vertices[i] = take_index(in, mesh->vertex_count, "vertex");
    uint32_t pairs = animation->frame_count * animation->vertex_count;
    animation->uvs = reader_allocate(in, &pairs, 8, 2 * sizeof *animation->uvs);
    for (size_t i = 0; i < 2 * (size_t)pairs; i++) animation->uvs[i] = take_float(in);
}

static void take_animations(reader *in, level_group *group) {
    in->section = "animated polygons";
    for (uint32_t m = 0; m < group->mesh_count; m++) {
        level_mesh *mesh = &group->meshes[m];
        mesh->animations = take_array(in, &mesh->animation_count, 6, sizeof *mesh->animations);
        for (uint32_t i = 0; i < mesh->animation_count; i++)
            take_animation(in, mesh, &mesh->animations[i]);
    }
}

static void take_animation_states(reader *in, portal_level *level) {
    in->section = "animation states";
    for (uint32_t left = take_u16(in) ? take_u16(in) : 0; left > 0; left--) {
        level_group *group = &level->groups[take_index(in, level->group_count, "group")];
        uint32_t mesh = take_index(in, group->mesh_count, "mesh");
        if (!reader_ok(in)) return;
        uint32_t index = take_index(in, group->meshes[mesh].animation_count, "animated polygon");
        if (!reader_ok(in)) return;
        group->meshes[mesh].animations[index].stopped = take_u16(in) == 0;
        take_u16(in);
    }
}

bool mxv_parse(const char *name, const uint8_t *bytes, size_t size, portal_level *level,
               demo_error *error) {
    reader in = reader_open(name, bytes, size, 3, level, error);
    take_textures(&in, level);
    take_geometry(&in, level);
    uint32_t groups = level->group_count;

    in.section = "groups";
    if (take_u16(&in) != 2) reader_refuse(&in, "their layout is unknown");
    for (uint32_t g = 0; g < groups; g++) take_group(&in, &level->groups[g]);
    take_sight(&in, level);
    take_relations(&in, level);
    in.section = "sound distances";
    take_bytes(&in, 4 * groups * groups);
    skip_light_cells(&in, groups);
    in.section = "start points";
    take_start_points(&in, take_u16(&in));
    skip_optional(&in, "up vectors", groups * VECTOR_BYTES);
    take_scripts(&in, level);
    for (uint32_t g = 0; g < groups && level->script_count > 0; g++)
        take_animations(&in, &level->groups[g]);
    skip_optional(&in, "background colours", 4 * groups);
    take_animation_states(&in, level);
    if (in.at != size) reader_refuse(&in, "more bytes follow the last section");

    if (!reader_ok(&in)) level_free(level);
    return reader_ok(&in);
}
