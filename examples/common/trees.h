// Trees, each of which stands on one tile.

#ifndef COMMON_TREES_H
#define COMMON_TREES_H

#include "sketch.h"

extern const solid tree_model[], blossom_model[], fir_model[];

#endif
