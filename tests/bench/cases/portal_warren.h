// A large level: rough rooms on a grid, joined by corridors. Each room and corridor is a group.
#ifndef BENCH_PORTAL_WARREN_H
#define BENCH_PORTAL_WARREN_H

#include "portal/level.h"

// Fills an all-zero level. More columns add rooms toward +x, and change none but the last column
// of the others. The start points are in the first four columns.
void warren_build(portal_level *level, int columns, int start_count, demo_error *error);

#endif
