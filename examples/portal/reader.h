// Takes little-endian, unaligned values from a level file's bytes. After the first fault every
// value and every count is zero, so a run of calls needs one test, at its end.

#ifndef PORTAL_READER_H
#define PORTAL_READER_H

#include "level.h"

typedef struct reader {
    // For messages: the file, and the part of it that is being read.
    const char *name, *section;
    const uint8_t *bytes;
    size_t size, at;
    // Owns the arrays.
    portal_level *level;
    demo_error *error;
} reader;

// Starts after the header, which must have this version.
reader reader_open(const char *name, const uint8_t *bytes, size_t size, uint32_t version,
                   portal_level *level, demo_error *error);

static inline bool reader_ok(const reader *in) { return demo_ok(in->error); }

// Records that the file is corrupt, with a cause formatted as by printf.
void reader_refuse(reader *in, const char *format, ...);

// Whether so many bytes are left. If not, the file is recorded as truncated.
bool reader_has(reader *in, uint64_t size);

// Gives the bytes, or null.
const uint8_t *take_bytes(reader *in, uint64_t size);
uint16_t take_u16(reader *in);
uint32_t take_u32(reader *in);
// Refuses infinities, NaN, and all else that is too large to be a coordinate.
float take_float(reader *in);
rst_vector take_vector(reader *in);
rst_plane take_plane(reader *in);
// Points into the file.
const char *take_string(reader *in);

// A 16-bit number, which must be below `count`. `what` names it, as in "vertex".
uint16_t take_index(reader *in, uint32_t count, const char *what);

// A 16-bit count, which must be at most `most`. `what` names the things, as in "groups".
uint16_t take_count(reader *in, uint32_t most, const char *what);

// Gives zeroed room for `*count` items that take at least `file_size` bytes each in the file, so
// that no count can claim more memory than the file justifies. A fault sets `*count` to zero.
void *reader_allocate(reader *in, uint32_t *count, size_t file_size, size_t size);

// The same, after taking a 16-bit `*count`.
void *take_array(reader *in, uint32_t *count, size_t file_size, size_t size);

// Takes `count` start points, which replace the level's.
enum { START_POINT_BYTES = 40 };
void take_start_points(reader *in, uint32_t count);

#endif
