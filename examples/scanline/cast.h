// From the hospital's props and people to one frame's entities: where each is, and which tile,
// list and drawing layer put it in the right order.

#ifndef SCANLINE_CAST_H
#define SCANLINE_CAST_H

#include "../common/people_art.h"
#include "hospital.h"
#include "prop_art.h"

// A prop's tag is its index plus one. A person's has this bit as well.
#define TAG_PERSON ((uint64_t)1 << 32)

typedef struct cast_art {
    art art;
    prop_art props;
    people_art people;
} cast_art;

// Writes one entity for each prop and each person, and gives the cast that holds them.
rst_scanline_cast cast_frame(const hospital *hospital, const cast_art *art, uint32_t frame,
                             rst_entity *entities);

#endif
