#include "reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

reader reader_open(const char *name, const uint8_t *bytes, size_t size, uint32_t version,
                   portal_level *level, demo_error *error) {
    reader in = {name, "header", bytes, size, 0, level, error};
    const uint8_t *magic = take_bytes(&in, 4);
    if (magic && memcmp(magic, "PRJX", 4) != 0)
        demo_fail(error, "%s is not a level file: it does not start with PRJX", name);
    uint32_t found = take_u32(&in);
    if (found != version)
        demo_fail(error, "%s has version %lu, and only %lu can be read", name, (unsigned long)found,
                  (unsigned long)version);
    return in;
}

void reader_refuse(reader *in, const char *format, ...) {
    char cause[160];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    demo_fail(in->error, "%s is corrupt in its %s, before byte %lu: %s", in->name, in->section,
              (unsigned long)in->at, cause);
}

bool reader_has(reader *in, uint64_t size) {
    if (size > in->size - in->at)
        demo_fail(in->error, "%s is truncated: its %lu bytes end in its %s", in->name,
                  (unsigned long)in->size, in->section);
    return reader_ok(in);
}

const uint8_t *take_bytes(reader *in, uint64_t size) {
    if (!reader_has(in, size)) return NULL;
    in->at += (size_t)size;
    return in->bytes + in->at - size;
}

uint16_t take_u16(reader *in) {
    const uint8_t *bytes = take_bytes(in, 2);
    return bytes ? (uint16_t)(bytes[0] | bytes[1] << 8) : 0;
}

uint32_t take_u32(reader *in) {
    uint32_t low = take_u16(in), high = take_u16(in);
    return reader_ok(in) ? low | high << 16 : 0;
}

float take_float(reader *in) {
    uint32_t bits = take_u32(in);
    float value;
    memcpy(&value, &bits, sizeof value);
    if (fabsf(value) <= (float)RST_MAX_COORDINATE) return value;
    reader_refuse(in, "a number is %g", (double)value);
    return 0;
}

rst_vector take_vector(reader *in) {
    float x = take_float(in), y = take_float(in), z = take_float(in);
    return vec(x, y, z);
}

rst_plane take_plane(reader *in) {
    rst_vector normal = take_vector(in);
    return (rst_plane){normal, take_float(in)};
}

const char *take_string(reader *in) {
    size_t length = 0;
    while (reader_has(in, length + 1) && in->bytes[in->at + length]) length++;
    const uint8_t *bytes = take_bytes(in, length + 1);
    return bytes ? (const char *)bytes : "";
}

uint16_t take_index(reader *in, uint32_t count, const char *what) {
    uint16_t index = take_u16(in);
    if (index < count) return index;
    reader_refuse(in, "it names %s %d of %lu", what, index, (unsigned long)count);
    return 0;
}

uint16_t take_count(reader *in, uint32_t most, const char *what) {
    uint16_t count = take_u16(in);
    if (count <= most) return count;
    reader_refuse(in, "it has %d %s, and the most is %lu", count, what, (unsigned long)most);
    return 0;
}

void *reader_allocate(reader *in, uint32_t *count, size_t file_size, size_t size) {
    bool fits = reader_has(in, (uint64_t)*count * file_size);
    void *array = fits ? level_allocate(in->level, *count, size, in->error) : NULL;
    if (!array) *count = 0;
    return array;
}

void *take_array(reader *in, uint32_t *count, size_t file_size, size_t size) {
    *count = take_u16(in);
    return reader_allocate(in, count, file_size, size);
}

void take_start_points(reader *in, uint32_t count) {
    in->section = "start points";
    place *starts = reader_allocate(in, &count, START_POINT_BYTES, sizeof *starts);
    for (uint32_t i = 0; i < count; i++) {
        starts[i].position = take_vector(in);
        rst_vector forward = take_vector(in), up = take_vector(in);
        starts[i].axes = axes_facing(forward, up);
        starts[i].group = take_index(in, in->level->group_count, "group");
        take_u16(in);
    }
    if (!reader_ok(in)) return;
    in->level->starts = starts;
    in->level->start_count = count;
}
