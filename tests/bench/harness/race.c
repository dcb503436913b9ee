#include "race.h"

#include <SDL3/SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    // A trial is too short to be sure of the fastest set-up, so its runners-up race too.
    MOST_FINALISTS = 3,
    LEAST_ROUNDS = 7,
    FRAMES_PER_TURN = 3,
};
static const double FINALIST_MARGIN = 1.6;
static const double TRIAL_MS = 40, RACE_MS = 700;
// A frame longer than this gains little from caches that the last one warmed.
static const double LONG_FRAME_MS = 8;

static double time_next_frame(Entry *entry) {
    entry->frame = (entry->frame + 1) % FRAME_COUNT;
    Uint64 start = SDL_GetTicksNS();
    entry->player->draw(entry->player, entry->frame);
    return (double)(SDL_GetTicksNS() - start) / 1e6;
}

static size_t pixel_count(const Race *race) {
    return (size_t)race->test->width * race->test->height;
}

Race *race_open(Stage *model) {
    Race *race = allocate(1, sizeof *race);
    race->test = model->test;
    race->expected = allocate(pixel_count(race), sizeof(uint32_t));
    race->actual = allocate(pixel_count(race), sizeof(uint32_t));
    race_expect(race, model, model->draw);
    return race;
}

void race_expect(Race *race, Stage *model, void (*draw)(Stage *stage, int frame)) {
    draw(model, 0);
    model->player.read(&model->player, race->expected);
}

static void compare(Race *race, Player *player, const Tolerance *tolerance) {
    player->read(player, race->actual);
    double share = stray_share(race->expected, race->actual, pixel_count(race), tolerance->levels);
    if (share <= tolerance->stray_share) return;
    fprintf(stderr,
            "FAILED %s: with %s (%s), %.4f%% of pixels are over %d levels off; %g%% may be\n",
            race->test->name, player->name, player->setup, 100 * share, tolerance->levels,
            100 * tolerance->stray_share);
    race->failed = true;
}

Entry *race_enter(Race *race, Player *player, const Tolerance *tolerance) {
    if (race->entry_count == MAX_ENTRIES) die("%s has too many players", race->test->name);
    Entry *entry = &race->entries[race->entry_count++];
    entry->player = player;
    // This compiles shaders and encodes runs, and leaves other pixels for frame 0 to replace.
    entry->frame = FRAME_COUNT - 1;
    player->draw(player, entry->frame);
    double spent = entry->ms = time_next_frame(entry);
    compare(race, player, tolerance);
    do {
        double ms = time_next_frame(entry);
        entry->ms = SDL_min(entry->ms, ms);
        spent += ms;
    } while (spent < TRIAL_MS && entry->frame != 0);
    return entry;
}

Entry *race_enter_ours(Race *race, Player *player) {
    Entry *entry = race_enter(race, player, &EXACT);
    entry->ours = true;
    return entry;
}

void race_enter_peer(Race *race, Player *player) {
    race_enter(race, player, race->test->tolerance);
}

static bool reaches_final(const Race *race, const Entry *entry) {
    int faster = 0;
    for (int i = 0; i < race->entry_count; i++) {
        const Entry *other = &race->entries[i];
        if (other->ours) continue;
        if (other->ms * FINALIST_MARGIN < entry->ms) return false;
        faster += other->ms < entry->ms;
    }
    return faster < MOST_FINALISTS;
}

// A game draws frame after frame, so a turn opens with an untimed one that takes the caches back.
static void take_turn(Entry *entry) {
    bool brief = entry->ms < LONG_FRAME_MS;
    if (brief) time_next_frame(entry);
    for (int i = 0; i < (brief ? FRAMES_PER_TURN : 1); i++)
        entry->samples[entry->sample_count++] = time_next_frame(entry);
}

static int ascending(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

void take_median(Entry *entry) {
    qsort(entry->samples, entry->sample_count, sizeof(double), ascending);
    entry->ms = entry->samples[entry->sample_count / 2];
}

void race_run(Race *race) {
    Entry *end = race->entries + race->entry_count;
    for (Entry *entry = race->entries; entry < end; entry++)
        entry->finalist = entry->ours || reaches_final(race, entry);

    Uint64 start = SDL_GetTicks();
    for (int round = 0; round < MAX_SAMPLES / FRAMES_PER_TURN; round++) {
        if (round >= LEAST_ROUNDS && SDL_GetTicks() - start > RACE_MS) break;
        for (Entry *entry = race->entries; entry < end; entry++)
            if (entry->finalist) take_turn(entry);
    }

    for (Entry *entry = race->entries; entry < end; entry++)
        if (entry->finalist) take_median(entry);
}

const Entry *race_fastest_peer(const Race *race, const char *name) {
    const Entry *best = NULL;
    for (int i = 0; i < race->entry_count; i++) {
        const Entry *entry = &race->entries[i];
        if (entry->ours || (name && strcmp(name, entry->player->name) != 0)) continue;
        if (!best || entry->finalist > best->finalist ||
            (entry->finalist == best->finalist && entry->ms < best->ms))
            best = entry;
    }
    if (!best) die("%s: no peer is available", race->test->name);
    return best;
}

void race_close(Race *race) {
    for (int i = 0; i < race->entry_count; i++) {
        Player *player = race->entries[i].player;
        if (player->destroy) player->destroy(player);
    }
}
