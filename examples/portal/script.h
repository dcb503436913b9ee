// The scripts of animated polygons. A word below SCRIPT_NOTHING shows that frame and then waits.

#ifndef PORTAL_SCRIPT_H
#define PORTAL_SCRIPT_H

#include "level.h"

enum {
    SCRIPT_NOTHING = 0x8000,
    // Each takes a time in milliseconds: for all later frames, and for the next one alone.
    SCRIPT_SET_WAIT,
    SCRIPT_WAIT_ONCE,
    // Takes a counter and its value.
    SCRIPT_SET_COUNTER,
    // Takes a counter, and the word to go back to until it runs out.
    SCRIPT_LOOP,
    SCRIPT_STOP = 0xffff,
    // A counter's value that never runs out.
    SCRIPT_FOR_EVER = 0xffff,
};

// Says what is wrong with a script, or gives null.
const char *script_find_fault(const level_script *script);

// The frame that a script shows so long after it starts.
uint32_t script_frame_at(const level_script *script, double seconds);

#endif
