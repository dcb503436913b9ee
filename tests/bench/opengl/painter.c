#include "painter.h"

#include "lighting.h"

typedef struct Texture {
    GLuint name;
    // Set only if the key leaves holes, since the test costs the early depth write.
    bool needs_alpha_test;
} Texture;

// Positions, UVs and baked colours stay in one buffer. Lit colours go to another.
typedef struct Mesh {
    GLuint baked_array, lit_array, lit_colors;
    Bounds bounds;
} Mesh;

struct Painter {
    const portal_level *level;
    rst_point size;
    Texture *textures;
    // For each group.
    Mesh **meshes;
    rst_color colors[1 << 16];
};

static void attach(GLenum format, GLenum attachment, rst_point size) {
    GLuint buffer;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, size.x, size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

static Texture load_texture(const level_texture *source) {
    Texture texture = {0};
    size_t count = (size_t)source->width * source->height;
    rst_color *pixels = duplicate(source->pixels, count, sizeof *pixels);
    for (rst_color *pixel = pixels; source->keyed && pixel < pixels + count; pixel++) {
        if ((pixel->r | pixel->g | pixel->b) == 0) pixel->a = 0;
        texture.needs_alpha_test |= pixel->a <= LEVEL_KEY_THRESHOLD;
    }
    glGenTextures(1, &texture.name);
    glBindTexture(GL_TEXTURE_2D, texture.name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, source->width, source->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    return texture;
}

static GLuint create_buffer(size_t size, const void *data, GLenum usage) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, data, usage);
    return buffer;
}

// Leaves it bound.
static GLuint create_array(GLuint vertices, GLuint indices) {
    GLuint array;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    glBindBuffer(GL_ARRAY_BUFFER, vertices);
    glVertexPointer(3, GL_FLOAT, sizeof(rst_vertex), (void *)offsetof(rst_vertex, position));
    glColorPointer(4, GL_UNSIGNED_BYTE, sizeof(rst_vertex), (void *)offsetof(rst_vertex, color));
    glTexCoordPointer(2, GL_FLOAT, sizeof(rst_vertex), (void *)offsetof(rst_vertex, u));
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    return array;
}

static Mesh load_mesh(const level_mesh *source) {
    size_t count = source->vertex_count;
    GLuint vertices = create_buffer(count * sizeof(rst_vertex), source->vertices, GL_STATIC_DRAW);
    GLuint indices =
        create_buffer(source->index_count * sizeof(uint16_t), source->indices, GL_STATIC_DRAW);
    Mesh mesh = {.baked_array = create_array(vertices, indices), .bounds = bounds_of(source)};
    mesh.lit_array = create_array(vertices, indices);
    mesh.lit_colors = create_buffer(count * sizeof(rst_color), NULL, GL_DYNAMIC_DRAW);
    glColorPointer(4, GL_UNSIGNED_BYTE, 0, NULL);
    return mesh;
}

Painter *painter_create(const portal_level *level, rst_point size) {
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach(GL_RGBA8, GL_COLOR_ATTACHMENT0, size);
    attach(GL_DEPTH_COMPONENT32F, GL_DEPTH_ATTACHMENT, size);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        die("OpenGL has no framebuffer of %dx%d", size.x, size.y);
    glViewport(0, 0, size.x, size.y);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glEnable(GL_TEXTURE_2D);
    glDisable(GL_DITHER);
    glAlphaFunc(GL_GREATER, LEVEL_KEY_THRESHOLD / 255.0f);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE);

    Painter *painter = allocate(1, sizeof *painter);
    painter->level = level;
    painter->size = size;
    painter->textures = allocate(level->texture_count, sizeof *painter->textures);
    for (uint32_t i = 0; i < level->texture_count; i++)
        painter->textures[i] = load_texture(&level->textures[i]);
    painter->meshes = allocate(level->group_count, sizeof *painter->meshes);
    for (uint32_t g = 0; g < level->group_count; g++) {
        const level_group *group = &level->groups[g];
        painter->meshes[g] = allocate(group->mesh_count, sizeof(Mesh));
        for (uint32_t m = 0; m < group->mesh_count; m++)
            painter->meshes[g][m] = load_mesh(&group->meshes[m]);
    }
    return painter;
}

// The picture is upside down to OpenGL, which makes clockwise faces its own front faces.
static void set_camera(const place *eye, rst_point size) {
    const float range = FAR_PLANE - NEAR_PLANE;
    const rst_vector rows[] = {eye->axes.right, vec_scale(eye->axes.up, -(float)size.x / size.y),
                               vec_scale(eye->axes.forward, (FAR_PLANE + NEAR_PLANE) / range),
                               eye->axes.forward};
    float matrix[16];
    for (int i = 0; i < 4; i++) {
        matrix[i] = rows[i].x, matrix[4 + i] = rows[i].y, matrix[8 + i] = rows[i].z;
        matrix[12 + i] = -vec_dot(rows[i], eye->position);
    }
    matrix[14] -= 2 * FAR_PLANE * NEAR_PLANE / range;
    glLoadMatrixf(matrix);
}

static void set(GLenum capability, bool on) { (on ? glEnable : glDisable)(capability); }

static void draw_mesh(Painter *painter, const TourStop *stop, uint32_t group, uint32_t number) {
    const level_mesh *source = &painter->level->groups[group].meshes[number];
    const Mesh *mesh = &painter->meshes[group][number];
    bool is_lit = light_mesh(painter->level, group, source, mesh->bounds, stop, painter->colors);
    if (is_lit) {
        glBindBuffer(GL_ARRAY_BUFFER, mesh->lit_colors);
        glBufferSubData(GL_ARRAY_BUFFER, 0, source->vertex_count * sizeof(rst_color),
                        painter->colors);
    }
    glBindVertexArray(is_lit ? mesh->lit_array : mesh->baked_array);
    for (uint32_t i = 0; i < source->batch_count; i++) {
        const level_batch *batch = &source->batches[i];
        const Texture *texture = &painter->textures[batch->texture];
        glBindTexture(GL_TEXTURE_2D, texture->name);
        set(GL_ALPHA_TEST, texture->needs_alpha_test);
        glDrawRangeElements(GL_TRIANGLES, 0, source->vertex_count - 1, (GLsizei)batch->count,
                            GL_UNSIGNED_SHORT, (void *)(batch->first * sizeof(uint16_t)));
    }
}

static void draw_group(Painter *painter, const TourStop *stop, const Window *window, bool added) {
    int left = (int)window->left, top = (int)window->top;
    int width = (int)ceilf(window->right) - left, height = (int)ceilf(window->bottom) - top;
    set(GL_SCISSOR_TEST, width < painter->size.x || height < painter->size.y);
    glScissor(left, top, width, height);
    const level_group *group = &painter->level->groups[window->group];
    for (uint32_t m = 0; m < group->mesh_count; m++)
        if ((group->meshes[m].material.blend == RST_MESH_BLEND_ADD) == added)
            draw_mesh(painter, stop, window->group, m);
}

void painter_draw(Painter *painter, const TourStop *stop, const Window *windows, int count) {
    set_camera(&stop->eye, painter->size);
    glDisable(GL_SCISSOR_TEST);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (int added = 0; added < 2; added++) {
        set(GL_BLEND, added);
        glDepthMask(!added);
        for (int i = 0; i < count; i++) draw_group(painter, stop, &windows[i], added);
    }
}
