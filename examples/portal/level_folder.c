// Finds a level's files on disk, and hands their bytes to the parsers.

#include "level_file.h"

#include "../common/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The largest level of the game has under 2 MiB.
enum { MAX_FILE_BYTES = 64 << 20, MAX_PATH_BYTES = 4096 };

// The game's default. Its textures are very dark without it.
#define GAMMA 1.95

// Gives all that is left of a file, for `free`; or null and an error.
static uint8_t *read_all(FILE *file, const char *path, size_t *size, demo_error *error) {
    uint8_t *bytes = NULL;
    for (size_t room = 1 << 16; demo_ok(error); room *= 2) {
        uint8_t *larger = realloc(bytes, room);
        if (!larger) {
            demo_fail(error, "out of memory");
            break;
        }
        bytes = larger;
        *size += fread(bytes + *size, 1, room - *size, file);
        if (ferror(file))
            demo_fail(error, "cannot read %s: %s", path, strerror(errno));
        else if (*size < room)
            return bytes;
        else if (room >= MAX_FILE_BYTES)
            demo_fail(error, "%s is too large to be a level file", path);
    }
    free(bytes);
    return NULL;
}

static void read_file(const char *path, bool optional, level_parser *parse, portal_level *level,
                      demo_error *error) {
    FILE *file = open_to_read(path);
    if (!file) {
        if (!optional || errno != ENOENT)
            demo_fail(error, "cannot open %s: %s", path, strerror(errno));
        return;
    }
    size_t size = 0;
    uint8_t *bytes = read_all(file, path, &size, error);
    if (bytes) parse(path, bytes, size, level, error);
    free(bytes);
    fclose(file);
}

// Where the file's own name starts.
static const char *past_folder(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') name--;
    return name;
}

// Writes `path` up to `end`, and then two more parts.
static bool splice(char *out, const char *path, const char *end, const char *middle,
                   const char *last, demo_error *error) {
    int length = snprintf(out, MAX_PATH_BYTES, "%.*s%s%s", (int)(end - path), path, middle, last);
    return (length >= 0 && length < MAX_PATH_BYTES) || demo_fail(error, "a path is too long");
}

bool level_read(const char *path, portal_level *level, demo_error *error) {
    static const struct {
        const char *extension;
        level_parser *parse;
    } sides[] = {{"stp", stp_parse}, {"rtl", rtl_parse}, {"bsp", bsp_parse}};
    read_file(path, false, mxv_parse, level, error);
    const char *dot = strrchr(past_folder(path), '.');
    for (size_t i = 0; i < COUNT_OF(sides) && demo_ok(error); i++) {
        char beside[MAX_PATH_BYTES];
        if (splice(beside, path, dot ? dot : path + strlen(path), ".", sides[i].extension, error))
            read_file(beside, true, sides[i].parse, level, error);
    }
    if (!demo_ok(error)) level_free(level);
    return demo_ok(error);
}

// Only 0 gives 0, so no texel becomes the key or stops being it.
static void apply_gamma(rst_color *pixels, size_t count) {
    uint8_t bright[256];
    for (int i = 0; i < 256; i++) bright[i] = (uint8_t)(255 * pow(i / 255.0, 1 / GAMMA));
    for (rst_color *pixel = pixels; pixel < pixels + count; pixel++)
        *pixel = (rst_color){bright[pixel->r], bright[pixel->g], bright[pixel->b], pixel->a};
}

bool level_read_textures(const char *path, png_loader *load_png, portal_level *level,
                         demo_error *error) {
    if (!load_png) return demo_fail(error, "this host cannot load the level's PNG textures");
    for (uint32_t i = 0; i < level->texture_count && demo_ok(error); i++) {
        level_texture *texture = &level->textures[i];
        char file[MAX_PATH_BYTES];
        demo_bitmap bitmap;
        if (!splice(file, path, past_folder(path), "textures/", texture->file_name, error) ||
            !load_png(file, &bitmap, error))
            return false;
        size_t count = (size_t)bitmap.width * (size_t)bitmap.height;
        texture->pixels = level_copy(level, bitmap.pixels, count, sizeof *texture->pixels, error);
        texture->width = bitmap.width;
        texture->height = bitmap.height;
        texture->keyed = bitmap.has_alpha;
        if (texture->pixels) apply_gamma(texture->pixels, count);
        free(bitmap.pixels);
    }
    return demo_ok(error);
}
