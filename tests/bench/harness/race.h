// Checks that players draw the same picture, and times them in turn.
#ifndef BENCH_RACE_H
#define BENCH_RACE_H

#include "case.h"

enum { MAX_ENTRIES = 32, MAX_SAMPLES = 512 };

typedef struct Entry {
    Player *player;
    bool ours;
    // Whether it was timed in turn with ours. If not, `ms` is the best frame of its trial.
    bool finalist;
    double ms;
    int frame;
    int sample_count;
    double samples[MAX_SAMPLES];
} Entry;

struct Race {
    const Case *test;
    // Frame 0, as the software backend draws it, and room for a player's.
    uint32_t *expected, *actual;
    // The least in any frame. Overdraw is the area of the sprites' visible rectangles, over the
    // target's.
    int sprites;
    double overdraw;
    bool failed;
    int entry_count;
    Entry entries[MAX_ENTRIES];
};

Race *race_open(Stage *model);
// Makes frame 0, as `draw` has the model draw it, the picture that later players must match.
void race_expect(Race *race, Stage *model, void (*draw)(Stage *stage, int frame));
// Takes over a player, checks its picture and gives it a short trial.
Entry *race_enter(Race *race, Player *player, const Tolerance *tolerance);
// The same, allowing no difference.
Entry *race_enter_ours(Race *race, Player *player);
// The same, with the case's tolerance.
void race_enter_peer(Race *race, Player *player);
// Sets `ms` from the samples.
void take_median(Entry *entry);
// Leaves the medians in the entries of ours and of the fastest peers.
void race_run(Race *race);
// The best set-up of the peer with this name, or with a null name of all the peers.
const Entry *race_fastest_peer(const Race *race, const char *name);
void race_close(Race *race);

#endif
