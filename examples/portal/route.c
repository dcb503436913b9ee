#include "route.h"

static const rst_vector WAYPOINTS[WAYPOINT_COUNT] = {
    {-220, 10, -440},  {-105, 5, -160},  {0, 0, 137},      {30, 10, 750},     {-330, -150, 1750},
    {-300, -90, 2950}, {650, 110, 3650}, {1750, 60, 3150}, {1900, 0, 2150},   {1900, 0, 1300},
    {1900, 0, 500},    {1900, 0, -300},  {1900, 0, -1100}, {1700, 50, -1900}, {950, 80, -2350},
    {150, 40, -2000},  {0, 0, -1200}};

// A Catmull-Rom spline.
rst_vector route_point(float along) {
    float whole = floorf(along), t = along - whole;
    const float weights[] = {((2 - t) * t - 1) * t, (3 * t - 5) * t * t + 2,
                             ((4 - 3 * t) * t + 1) * t, (t - 1) * t * t};
    rst_vector sum = {0, 0, 0};
    for (int i = 0; i < 4; i++)
        sum = vec_along(sum, WAYPOINTS[((int)whole + i - 1 + 2 * WAYPOINT_COUNT) % WAYPOINT_COUNT],
                        weights[i] / 2);
    return sum;
}

rst_vector route_direction(float along) {
    return vec_unit(vec_sub(route_point(along + 0.05f), route_point(along - 0.05f)));
}
