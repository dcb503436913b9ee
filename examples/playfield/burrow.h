// The game: creatures drop into a level and walk, dig, build and blow up. It runs in ticks, and
// asks the playfield about every step.

#ifndef PLAYFIELD_BURROW_H
#define PLAYFIELD_BURROW_H

#include "../demo.h"

enum { LEVEL_WIDTH = 1000, LEVEL_HEIGHT = 256, CREATURES = 60, BLAST_RADIUS = 14 };

typedef enum task {
    WAITING,
    FALLING,
    WALKING,
    DIGGING,
    BASHING,
    BUILDING,
    FUSING,
    BLOWN_UP,
    HOME
} task;

typedef struct creature {
    // The pixel above the ground that it stands on.
    rst_point at;
    // 1 or -1.
    int heading;
    task task;
    // Until the task ends. It goes on counting down in one that has no end.
    int ticks_left;
} creature;

typedef struct burrow {
    rst_renderer *renderer;
    rst_playfield field;
    // Stains the ground round a blast.
    rst_image scorch;
    rst_point hatch, door;
    uint32_t tick, last_blast;
    // One bit for each of the player's orders that has been given.
    uint32_t orders_given;
    creature creatures[CREATURES];
} burrow;

// Fills an all-zero `burrow`, at tick 0.
void burrow_create(burrow *burrow, rst_renderer *renderer, demo_error *error);

void burrow_destroy(burrow *burrow);

// Plays on to a tick, from the start if it is past.
void burrow_play_to(burrow *burrow, uint32_t tick, demo_error *error);

#endif
