#include "level.h"

#include <stdlib.h>
#include <string.h>

// Opens each allocation.
typedef union level_block {
    union level_block *older;
    long double alignment;
} level_block;

void *level_allocate(portal_level *level, size_t count, size_t size, demo_error *error) {
    if (count > (SIZE_MAX - sizeof(level_block)) / size)
        return demo_fail(error, "out of memory"), NULL;
    level_block *block = demo_allocate(error, 1, sizeof *block + count * size);
    if (!block) return NULL;
    block->older = level->newest_block;
    level->newest_block = block;
    return block + 1;
}

void *level_copy(portal_level *level, const void *array, size_t count, size_t size,
                 demo_error *error) {
    void *copy = level_allocate(level, count, size, error);
    return copy && count ? memcpy(copy, array, count * size) : copy;
}

void level_free(portal_level *level) {
    while (level->newest_block) {
        level_block *block = level->newest_block;
        level->newest_block = block->older;
        free(block);
    }
    *level = (portal_level){0};
}
