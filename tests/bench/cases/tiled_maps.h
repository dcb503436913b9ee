// Generated Tiled maps, as files in BENCH_FOLDER.
#ifndef BENCH_TILED_MAPS_H
#define BENCH_TILED_MAPS_H

enum { TILED_TILE = 32 };

// Writes a square map of grainy ground under soft-edged props, with its sheet, and gives its path.
// A smaller map is a corner of a larger one.
const char *write_tiled_map(int side);

#endif
