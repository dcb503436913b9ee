#include "script.h"

enum { COUNTERS = 8 };

// Ends a script that loops and shows nothing.
enum { MAX_STEPS = 1 << 14 };

// The game's clock runs fast, and a script moves on at most once in each of the game's frames.
#define TICKS_PER_SECOND (1000.0 * 71 / 60)
#define LEAST_WAIT (TICKS_PER_SECOND / DEMO_FRAMES_PER_SECOND)

// Says what is wrong with the command at a word, or gives null and its number of words.
static const char *decode(const level_script *script, uint32_t at, uint32_t *length) {
    const uint16_t *words = script->words + at;
    bool has_counter = *words == SCRIPT_SET_COUNTER || *words == SCRIPT_LOOP;
    *length = has_counter ? 3 : *words == SCRIPT_SET_WAIT || *words == SCRIPT_WAIT_ONCE ? 2 : 1;
    if (*words > SCRIPT_LOOP && *words != SCRIPT_STOP) return "a script has an unknown command";
    if (*length > script->word_count - at) return "a script ends inside a command";
    if (has_counter && words[1] >= COUNTERS) return "a script names a counter past the eighth";
    if (*words == SCRIPT_LOOP && words[2] >= script->word_count)
        return "a script jumps past its end";
    return NULL;
}

const char *script_find_fault(const level_script *script) {
    const char *fault = NULL;
    for (uint32_t at = 0, length; at < script->word_count && !fault; at += length)
        fault = decode(script, at, &length);
    return fault;
}

uint32_t script_frame_at(const level_script *script, double seconds) {
    uint16_t counters[COUNTERS] = {0};
    uint32_t frame = 0, at = 0, length;
    double left = seconds * TICKS_PER_SECOND, wait = 0, next_wait = 0;
    // The endless loop that was last taken, and the time that was left then.
    uint32_t endless_loop = UINT32_MAX;
    double left_at_loop = 0;
    for (int step = 0; step < MAX_STEPS && at < script->word_count && left >= 0; step++) {
        // A jump can land among another command's operands, so each is checked again.
        const uint16_t *words = script->words + at;
        if (*words == SCRIPT_STOP || decode(script, at, &length)) break;
        at += length;
        if (*words < SCRIPT_NOTHING) {
            frame = *words;
            left -= fmax(next_wait, LEAST_WAIT);
            next_wait = wait;
        } else if (*words == SCRIPT_SET_WAIT) {
            next_wait = wait = words[1];
        } else if (*words == SCRIPT_WAIT_ONCE) {
            next_wait = words[1];
        } else if (*words == SCRIPT_SET_COUNTER) {
            counters[words[1]] = words[2];
        } else if (*words == SCRIPT_LOOP && counters[words[1]] == SCRIPT_FOR_EVER) {
            // Every later round is like the one that has just ended, so whole rounds are skipped.
            if (endless_loop == at && left < left_at_loop) left = fmod(left, left_at_loop - left);
            endless_loop = at;
            left_at_loop = left;
            at = words[2];
        } else if (*words == SCRIPT_LOOP && --counters[words[1]] != 0) {
            at = words[2];
        }
    }
    return frame;
}
