// A hospital from a .map file, whose empty building gets furniture and people.

#ifndef SCANLINE_LEVEL_H
#define SCANLINE_LEVEL_H

#include "hospital.h"
#include "map_file.h"

// Both fill an all-zero hospital.
bool level_furnish(hospital *hospital, const map_file *map, demo_error *error);
bool level_load(hospital *hospital, const char *path, demo_error *error);

#endif
