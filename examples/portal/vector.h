// Arithmetic on positions, directions and colours. The axes are left-handed, with y up.

#ifndef PORTAL_VECTOR_H
#define PORTAL_VECTOR_H

#include <math.h>
#include <rastrum.h>

// In radians.
#define FULL_TURN 6.2831853f

static inline rst_vector vec(float x, float y, float z) { return (rst_vector){x, y, z}; }

static inline rst_vector vec_scale(rst_vector a, float k) { return vec(a.x * k, a.y * k, a.z * k); }

// The point that is `k` times `direction` from `start`.
static inline rst_vector vec_along(rst_vector start, rst_vector direction, float k) {
    return vec(start.x + direction.x * k, start.y + direction.y * k, start.z + direction.z * k);
}

static inline rst_vector vec_add(rst_vector a, rst_vector b) { return vec_along(a, b, 1); }

static inline rst_vector vec_sub(rst_vector a, rst_vector b) { return vec_along(a, b, -1); }

// Both ends are exact, so that surfaces which share them meet with no crack.
static inline rst_vector vec_mix(rst_vector a, rst_vector b, float share) {
    return vec_along(vec_scale(a, 1 - share), b, share);
}

static inline float vec_dot(rst_vector a, rst_vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline rst_vector vec_cross(rst_vector a, rst_vector b) {
    return vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline float vec_length(rst_vector a) { return sqrtf(vec_dot(a, a)); }

// Zero stays zero.
static inline rst_vector vec_unit(rst_vector a) {
    float length = vec_length(a);
    return length > 0 ? vec(a.x / length, a.y / length, a.z / length) : a;
}

// Turns about an axis of length 1: about +y, from +z toward +x.
static inline rst_vector vec_turn(rst_vector a, rst_vector axis, float radians) {
    rst_vector fixed = vec_scale(axis, vec_dot(a, axis));
    rst_vector turned = vec_along(fixed, vec_sub(a, fixed), cosf(radians));
    return vec_along(turned, vec_cross(axis, a), sinf(radians));
}

// Three directions of length 1, at right angles.
typedef struct axes {
    rst_vector right, up, forward;
} axes;

// Where `up` is no help, a level direction stands in for it.
static inline axes axes_facing(rst_vector forward, rst_vector up) {
    forward = vec_length(forward) > 0 ? vec_unit(forward) : vec(0, 0, 1);
    rst_vector right = vec_cross(vec_unit(up), forward);
    if (vec_length(right) < 1e-4f)
        right = vec_cross(fabsf(forward.z) < 0.5f ? vec(0, 0, 1) : vec(1, 0, 0), forward);
    right = vec_unit(right);
    return (axes){right, vec_cross(forward, right), forward};
}

static inline axes axes_upright(rst_vector forward) { return axes_facing(forward, vec(0, 1, 0)); }

// The point that is so far right of, above and ahead of `origin`.
static inline rst_vector axes_point(const axes *axes, rst_vector origin, rst_vector offset) {
    origin = vec_along(origin, axes->right, offset.x);
    return vec_along(vec_along(origin, axes->up, offset.y), axes->forward, offset.z);
}

// The opposite of `axes_point`.
static inline rst_vector axes_offset(const axes *axes, rst_vector origin, rst_vector point) {
    rst_vector way = vec_sub(point, origin);
    return vec(vec_dot(way, axes->right), vec_dot(way, axes->up), vec_dot(way, axes->forward));
}

// Holds a number within 0 to 1.
static inline float saturate(float value) { return value > 1 ? 1 : value > 0 ? value : 0; }

// Rises smoothly from 0 at `from` to 1 at `to`.
static inline float smooth_step(float from, float to, float value) {
    float t = saturate((value - from) / (to - from));
    return t * t * (3 - 2 * t);
}

// How far through its period a time is, from 0 to 1.
static inline float phase_of(double seconds, double period) {
    return (float)(seconds / period - floor(seconds / period));
}

// An opaque colour from red, green and blue of 0 to 1.
static inline rst_color color_of(rst_vector rgb) {
    return (rst_color){(uint8_t)(saturate(rgb.x) * 255 + 0.5f),
                       (uint8_t)(saturate(rgb.y) * 255 + 0.5f),
                       (uint8_t)(saturate(rgb.z) * 255 + 0.5f), 255};
}

#endif
