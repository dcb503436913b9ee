#include "shapes.h"

ring ring_circle(rst_vector middle, rst_vector forward, float radius, int count) {
    axes axes = axes_upright(forward);
    ring ring = {.count = count};
    for (int i = 0; i < count; i++) {
        float angle = FULL_TURN * ((float)i / (float)count - 0.125f);
        ring.points[i] =
            axes_point(&axes, middle, vec(radius * sinf(angle), radius * cosf(angle), 0));
    }
    return ring;
}

ring ring_octagon(rst_vector middle, rst_vector forward, float width, float height, float chamfer) {
    static const int steps[] = {8, 2, 4, 2};
    const rst_vector corners[] = {{chamfer - width, height, 0},
                                  {width - chamfer, height, 0},
                                  {width, height - chamfer, 0},
                                  {width, chamfer - height, 0},
                                  {width - chamfer, -height, 0}};
    axes axes = axes_upright(forward);
    ring ring = {0};
    for (int half = 1; half >= -1; half -= 2)
        for (int edge = 0; edge < 4; edge++)
            for (int i = 0; i < steps[edge]; i++) {
                rst_vector offset =
                    vec_mix(corners[edge], corners[edge + 1], (float)i / (float)steps[edge]);
                ring.points[ring.count++] =
                    axes_point(&axes, middle, vec_scale(offset, (float)half));
            }
    return ring;
}

void shape_passage(builder *builder, const lining *lining, const ring *from, const ring *to,
                   int steps) {
    for (int step = 0; step < steps; step++) {
        float start = (float)step / (float)steps, end = (float)(step + 1) / (float)steps;
        for (int i = 0; i < from->count; i++) {
            int next = (i + 1) % from->count;
            rst_vector a = vec_mix(from->points[i], to->points[i], start);
            rst_vector b = vec_mix(from->points[next], to->points[next], start);
            rst_vector c = vec_mix(from->points[next], to->points[next], end);
            rst_vector d = vec_mix(from->points[i], to->points[i], end);
            float upward = vec_unit(vec_cross(vec_sub(c, a), vec_sub(d, b))).y;
            const surface *surface = upward > 0.9f    ? lining->floor
                                     : upward < -0.9f ? lining->ceiling
                                                      : lining->wall;
            builder_add_quad(builder, surface, a, b, c, d);
        }
    }
}

void shape_lid(builder *builder, const surface *surface, const ring *ring) {
    rst_vector middle = vec_mix(ring->points[0], ring->points[ring->count / 2], 0.5f);
    for (int i = 0; i < ring->count; i++)
        builder_add_quad(builder, surface, ring->points[i], ring->points[(i + 1) % ring->count],
                         middle, middle);
}

void shape_deck(builder *builder, const surface *surface, rst_vector corner, int columns, int rows,
                float cell) {
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++) {
            float left = corner.x + cell * (float)column, back = corner.z + cell * (float)row;
            builder_add_quad(
                builder, surface, vec(left, corner.y, back), vec(left, corner.y, back + cell),
                vec(left + cell, corner.y, back + cell), vec(left + cell, corner.y, back));
        }
}

// The normal of the outline from one station to the next: x is outward, and z is along the axis.
static rst_vector outline_normal(const station *from) {
    return vec_unit(vec(from[1].along - from->along, 0, from->radius - from[1].radius));
}

// At one end of a stretch of the outline. A gentle bend is smoothed, and a sharp one stays an edge.
static rst_vector end_normal(const station *outline, size_t count, size_t stretch, int end) {
    rst_vector own = outline_normal(&outline[stretch]);
    if (end ? stretch + 2 == count : stretch == 0) return own;
    rst_vector other = outline_normal(&outline[end ? stretch + 1 : stretch - 1]);
    return vec_dot(own, other) > 0.8f ? vec_unit(vec_add(own, other)) : own;
}

void shape_lathe(builder *builder, const surface *surface, rst_vector base, rst_vector axis,
                 const station *outline, size_t count, int sides) {
    ring outward = ring_circle(vec(0, 0, 0), axis, 1, sides);
    float widest = 0, run = 0;
    for (size_t i = 0; i < count; i++) widest = fmaxf(widest, outline[i].radius);
    float repeats = ceilf(FULL_TURN * widest / surface->size);
    for (size_t stretch = 0; stretch + 1 < count; stretch++) {
        rst_vertex edges[2][MAX_RING_POINTS + 1];
        const station *from = &outline[stretch];
        for (int end = 0; end < 2; end++) {
            if (end) run += hypotf(from[1].along - from->along, from[1].radius - from->radius);
            ring ring =
                ring_circle(vec_along(base, axis, from[end].along), axis, from[end].radius, sides);
            rst_vector slope = end_normal(outline, count, stretch, end);
            for (int i = 0; i <= sides; i++) {
                rst_vector normal = vec_scale(outward.points[i % sides], slope.x);
                edges[end][i] = builder_vertex(builder, surface, ring.points[i % sides],
                                               vec_along(normal, axis, slope.z));
                edges[end][i].u = repeats * (float)i / (float)sides;
                edges[end][i].v = run / surface->size;
            }
        }
        for (int i = 0; i < sides; i++)
            builder_add_vertices(
                builder, surface,
                (rst_vertex[]){edges[0][i], edges[1][i], edges[1][i + 1], edges[0][i + 1]});
    }
}

void shape_torus(builder *builder, const surface *surface, rst_vector middle, rst_vector axis,
                 float radius, float thickness) {
    station outline[7];
    for (int i = 0; i < 7; i++) {
        float angle = FULL_TURN * (float)(i % 6) / 6;
        outline[i] = (station){thickness * sinf(angle), radius + thickness * cosf(angle)};
    }
    shape_lathe(builder, surface, middle, axis, outline, COUNT_OF(outline), MAX_RING_POINTS);
}
