// The drawings of props: a sprite over its shadow, in each colour of fabric.

#ifndef SCANLINE_PROP_ART_H
#define SCANLINE_PROP_ART_H

#include "../common/art.h"
#include "prop_models.h"

#define FABRICS 5

typedef struct prop_art {
    // Props face south or east, towards the viewer.
    drawing drawings[PROP_KINDS][2][FABRICS];
} prop_art;

void prop_art_create(prop_art *props, art *art, demo_error *error);

#endif
