// What all demos share: errors, and integer stand-ins for rand and sin.

#include "demo.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

bool demo_fail(demo_error *error, const char *format, ...) {
    if (!demo_ok(error)) return false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->line, sizeof error->line, format, arguments);
    va_end(arguments);
    return false;
}

bool demo_check(demo_error *error, rst_status status) {
    return status == RST_OK || demo_fail(error, "%s", rst_last_error());
}

void *demo_allocate(demo_error *error, size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory) demo_fail(error, "out of memory");
    return memory;
}

int demo_noise(int x, int y, int seed, int range) {
    uint32_t bits = (uint32_t)x * 0x9e3779b1u + (uint32_t)y * 0x85ebca77u;
    bits += (uint32_t)seed * 0xc2b2ae3du + 1;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 13) * 0x297a2d39u;
    return (int)((bits ^ bits >> 16) % (uint32_t)range);
}

int demo_wave(uint32_t time, uint32_t period) {
    int phase = (int)((uint64_t)(time % period) * 8192 / period);
    int along = phase % 4096;
    int height = along * (4096 - along) / 4096;
    return phase < 4096 ? height : -height;
}
