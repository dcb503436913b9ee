// The drawings of people: a shadow, legs, a body and a choice of heads, remapped for each outfit.

#ifndef COMMON_PEOPLE_ART_H
#define COMMON_PEOPLE_ART_H

#include "art.h"

#define WALK_POSES 8
#define HEAD_CLASS 0

// Standing and sitting have two poses each: at rest, and with a hand raised.
enum { POSE_WALK, POSE_STAND = WALK_POSES, POSE_SIT = POSE_STAND + 2, POSES = POSE_SIT + 2 };

// The parts in HEAD_CLASS.
enum { HEAD_SHORT_HAIR = 1, HEAD_LONG_HAIR, HEAD_BANDAGED, HEAD_CAP, HEAD_LAST = HEAD_CAP };

enum {
    OUTFIT_DOCTOR = 0,
    OUTFIT_NURSE = 2,
    OUTFIT_SURGEON = 4,
    OUTFIT_HANDYMAN,
    OUTFIT_PATIENT,
    OUTFITS = OUTFIT_PATIENT + 10
};

typedef struct people_art {
    // Facing south, then north. East and west are their mirror images.
    drawing drawings[OUTFITS][2][POSES];
} people_art;

void people_art_create(people_art *people, art *art, demo_error *error);

typedef struct stance {
    // In the sketch's units.
    rst_point position;
    facing facing;
    int pose;
} stance;

// Someone who has walked so many units round a rectangle, eastward from its corner at (0, 0).
stance walk_round(int width, int height, uint64_t walked);

#endif
