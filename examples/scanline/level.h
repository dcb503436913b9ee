// A hospital from a .map file, whose empty building gets furniture and people.

#ifndef SCANLINE_LEVEL_H
#define SCANLINE_LEVEL_H

#include "hospital.h"

bool level_load(hospital *hospital, const char *path, demo_error *error);

#endif
