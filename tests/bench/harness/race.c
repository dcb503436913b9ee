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

static double reported_ms;

void race_report_ms(double ms) { reported_ms = ms; }

static double time_next_frame(Entry *entry) {
    entry->frame = (entry->frame + 1) % FRAME_COUNT;
    reported_ms = 0;
    Uint64 start = SDL_GetTicksNS();
    entry->player->draw(entry->player, entry->frame);
    return reported_ms > 0 ? reported_ms : (double)(SDL_GetTicksNS() - start) / 1e6;
}

static int compared_frames(const Race *race) {
    return race->test->has_uneven_frames ? FRAME_COUNT : 1;
}

static size_t pixel_count(const Race *race) {
    return (size_t)race->test->width * race->test->height;
}

Race *race_open(Stage *model) {
    Race *race = allocate(1, sizeof *race);
    race->test = model->test;
    race->expected = allocate(compared_frames(race) * pixel_count(race), sizeof(uint32_t));
    race->actual = allocate(pixel_count(race), sizeof(uint32_t));
    race_expect(race, model, model->draw);
    return race;
}

void race_expect(Race *race, Stage *model, void (*draw)(Stage *stage, int frame)) {
    for (int frame = 0; frame < compared_frames(race); frame++) {
        draw(model, frame);
        model->player.read(&model->player, race->expected + frame * pixel_count(race));
    }
}

static void compare(Race *race, const Entry *entry, const Tolerance *tolerance) {
    Player *player = entry->player;
    player->read(player, race->actual);
    const uint32_t *expected = race->expected + entry->frame * pixel_count(race);
    double share = stray_share(expected, race->actual, pixel_count(race), tolerance->levels);
    if (share <= tolerance->stray_share) return;
    fprintf(stderr,
            "FAILED %s: with %s (%s), %.4f%% of frame %d is over %d levels off; %g%% may be\n",
            race->test->name, player->name, player->setup, 100 * share, entry->frame,
            tolerance->levels, 100 * tolerance->stray_share);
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
    compare(race, entry, tolerance);
    if (race->test->has_uneven_frames) {
        while (entry->frame + 1 < FRAME_COUNT) {
            spent += time_next_frame(entry);
            compare(race, entry, tolerance);
        }
        entry->ms = spent / FRAME_COUNT;
        return entry;
    }
    do {
        double ms = time_next_frame(entry);
        entry->ms = SDL_min(entry->ms, ms);
        spent += ms;
    } while (spent < TRIAL_MS && entry->frame != 0);
    return entry;
}

Entry *race_enter_ours(Race *race, Player *player) {
    const Tolerance *allowed = race->device == GPU ? race->test->gpu_tolerance : NULL;
    Entry *entry = race_enter(race, player, allowed ? allowed : &EXACT);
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
        if (other->ours || other->threads != entry->threads) continue;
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

static void take_lap(Entry *entry) {
    double spent = 0;
    for (int i = 0; i < FRAME_COUNT; i++) spent += time_next_frame(entry);
    entry->samples[entry->sample_count++] = spent / FRAME_COUNT;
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
            if (entry->finalist) (race->test->has_uneven_frames ? take_lap : take_turn)(entry);
    }

    for (Entry *entry = race->entries; entry < end; entry++)
        if (entry->finalist) take_median(entry);
}

// A null name is any, and so are zero threads.
static const Entry *find_fastest(const Race *race, const char *name, int threads) {
    const Entry *best = NULL;
    for (int i = 0; i < race->entry_count; i++) {
        const Entry *entry = &race->entries[i];
        if (entry->ours || (name && strcmp(name, entry->player->name) != 0)) continue;
        if (threads && entry->threads && entry->threads != threads) continue;
        if (!best || entry->finalist > best->finalist ||
            (entry->finalist == best->finalist && entry->ms < best->ms))
            best = entry;
    }
    if (!best) die("%s: no peer is available", race->test->name);
    return best;
}

const Entry *race_fastest_peer(const Race *race, const char *name) {
    return find_fastest(race, name, 0);
}

const Entry *race_rival(const Race *race, int threads) { return find_fastest(race, NULL, threads); }

void race_close(Race *race) {
    for (int i = 0; i < race->entry_count; i++) {
        Player *player = race->entries[i].player;
        if (player->destroy) player->destroy(player);
    }
}
