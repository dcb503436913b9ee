// Reads the levels of Forsaken. A fault gives false and an error that names the file and the cause.

#ifndef PORTAL_LEVEL_FILE_H
#define PORTAL_LEVEL_FILE_H

#include "level.h"

// Fills an all-zero level with a .mxv file's geometry, portals, visibility data, start points and
// animations. After a fault it is all-zero again. `name` is only for messages.
bool mxv_parse(const char *name, const uint8_t *bytes, size_t size, portal_level *level,
               demo_error *error);

// Each of these adds to a level that `mxv_parse` filled, and after a fault leaves it as it was.

// Replaces the start points. Files often hold fewer than they declare, so that is no fault.
bool stp_parse(const char *name, const uint8_t *bytes, size_t size, portal_level *level,
               demo_error *error);

// Sets the lamps: those before the first of an unknown kind, as some files have stray bytes.
bool rtl_parse(const char *name, const uint8_t *bytes, size_t size, portal_level *level,
               demo_error *error);

// Sets each group's BSP tree.
bool bsp_parse(const char *name, const uint8_t *bytes, size_t size, portal_level *level,
               demo_error *error);

// Any of those four.
typedef bool level_parser(const char *name, const uint8_t *bytes, size_t size, portal_level *level,
                          demo_error *error);

// Reads a .mxv file, and those of the other three that lie beside it, into an all-zero level.
bool level_read(const char *path, portal_level *level, demo_error *error);

typedef bool png_loader(const char *path, demo_bitmap *out, demo_error *error);

// Loads a level's textures from textures/ beside its .mxv file, and applies the game's gamma.
bool level_read_textures(const char *path, png_loader *load_png, portal_level *level,
                         demo_error *error);

#endif
