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
    // For a peer that is matched to one of ours: the threads that both have. Otherwise zero.
    int threads;
    int frame;
    int sample_count;
    double samples[MAX_SAMPLES];
} Entry;

struct Race {
    const Case *test;
    Device device;
    // Frame 0 or all uneven frames, as the software backend draws them, and room for a player's.
    uint32_t *expected, *actual;
    // The least in any frame. Overdraw is the area of the sprites' visible rectangles, over the
    // target's.
    int sprites;
    double overdraw;
    // Optional: says what the work is, in place of those two.
    char work[96];
    bool failed;
    int entry_count;
    Entry entries[MAX_ENTRIES];
};

Race *race_open(Stage *model);
// Makes what `draw` has the model draw the pictures that later players must match.
void race_expect(Race *race, Stage *model, void (*draw)(Stage *stage, int frame));
// Takes over a player, checks its picture and gives it a short trial.
Entry *race_enter(Race *race, Player *player, const Tolerance *tolerance);
// The same, allowing no difference but the case's `gpu_tolerance`.
Entry *race_enter_ours(Race *race, Player *player);
// The same, with the case's tolerance.
void race_enter_peer(Race *race, Player *player);
// For a player that times itself: what its `draw` took, to count in place of the time seen here.
void race_report_ms(double ms);
// Sets `ms` from the samples.
void take_median(Entry *entry);
// Leaves the medians in the entries of ours and of the fastest peers.
void race_run(Race *race);
// The best set-up of the peer with this name, or with a null name of all the peers.
const Entry *race_fastest_peer(const Race *race, const char *name);
// The best of the peers that are matched to so many threads, or to none.
const Entry *race_rival(const Race *race, int threads);
void race_close(Race *race);

#endif
