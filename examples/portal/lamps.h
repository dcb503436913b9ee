// Pulsing, flickering and turning: the game's logic, which gives the renderer plain lights.

#ifndef PORTAL_LAMPS_H
#define PORTAL_LAMPS_H

#include "level.h"

// Writes the lights of those lamps that are on at a time, and gives their number.
size_t lamps_shine(const portal_level *level, double seconds, rst_light *lights);

#endif
