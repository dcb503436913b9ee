/* Rastrum: a renderer for C and C++ ports of legacy games. MIT licence.
 *
 * Generated from ffi/ and core/src/abi/ by `cargo run -p rastrum-tests --bin header`.
 *
 * Rules for every call (all of which date from version 0.1):
 *
 * - Status. A call returns RST_OK, or an error whose cause rst_last_error() names. A call that is
 *   refused changes nothing, draws nothing and writes no output.
 * - Errors. Any call can give RST_ERROR_INVALID_ARGUMENT (a null pointer or handle, an unknown enum
 *   value or flag, a short buffer), RST_ERROR_STALE_HANDLE, RST_ERROR_LIMIT (see RST_MAX_*) and
 *   RST_ERROR_OUT_OF_MEMORY (see rst_renderer_set_memory_budget). One that reads pixels can give
 *   RST_ERROR_DEVICE_LOST.
 * - Pointers. Each is null, or aligned and valid for its stated size during the call. Nothing is
 *   kept but a window's handles and the log: all else that a call needs is copied before it
 *   returns. An empty array may be null.
 * - Descriptors open with struct_size, and arrays come with the size of one element: pass sizeof.
 *   Zero is every field's default, so name only the fields that matter.
 * - Handles are values that belong to one renderer, and outlive a change of backend. Destroying
 *   the renderer destroys them all. Destroying a null handle does nothing.
 * - Ownership. A world names the images, tables and meshes that it is given, and does not own them,
 *   unless the call says that it copies them. The images that it makes are its own to destroy.
 * - Arguments come in one order: the renderer, the object, inputs, outputs. An all-zero area is the
 *   whole. A query with a `capacity` writes that many at most, and gives the `count` that there
 * are.
 * - Order. Calls take effect in call order: a draw sees images, palettes and tables as they are
 *   at that call, however the renderer batches it.
 * - Threads. Any thread may use a renderer, one at a time; a second gets RST_ERROR_BUSY, as
 *   does a callback. Separate renderers are independent.
 */

#ifndef RASTRUM_H
#define RASTRUM_H

#include <stddef.h>
#include <stdint.h>

// On Windows, define RST_STATIC to link the static library.
#ifndef RST_API
#if defined(_WIN32) && !defined(RST_STATIC)
#define RST_API __declspec(dllimport)
#else
#define RST_API
#endif
#endif

#ifndef RST_CALL
#ifdef _WIN32
#define RST_CALL __cdecl
#else
#define RST_CALL
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---- Status and version -------------------------------------------------------------------------

// How a call went: `RST_OK` or one of `RST_ERROR_*`.
typedef int32_t rst_status;

// It worked.
#define RST_OK 0

// A value that the call does not accept.
#define RST_ERROR_INVALID_ARGUMENT 1

// A handle that was destroyed, is of another kind, or is another renderer's.
#define RST_ERROR_STALE_HANDLE 2

// Past a stated limit.
#define RST_ERROR_LIMIT 3

// The renderer's memory budget, the host or the device has no room left.
#define RST_ERROR_OUT_OF_MEMORY 4

// The backend is not built in, or has no driver or device; or the window cannot be drawn in.
#define RST_ERROR_UNAVAILABLE 5

// The pixels asked for went with a lost GPU: see `rst_renderer_take_lost_images`.
#define RST_ERROR_DEVICE_LOST 6

// A call on this renderer has not returned: another thread's, or one that ran a callback.
#define RST_ERROR_BUSY 7

// A fault in Rastrum. The renderer can only be destroyed.
#define RST_ERROR_INTERNAL 8

// This header's version, as `major * 1000000 + minor * 1000 + patch`.
#define RST_VERSION 1000

// The call and the cause of this thread's last failure, in UTF-8; empty if there has been none.
// Never null. It holds until this thread's next failure.
RST_API const char *RST_CALL rst_last_error(void);

// The library's version, in the form of `RST_VERSION`.
RST_API uint32_t RST_CALL rst_version(void);

// ---- Limits -------------------------------------------------------------------------------------

// The most pixels along one side of an image or a viewport.
#define RST_MAX_IMAGE_SIDE 32768

// The most bytes that one image may store.
#define RST_MAX_IMAGE_BYTES 1073741824

// The most bytes of an image's rows that a repeating source rectangle or mask may span.
#define RST_MAX_REPEAT_BYTES 33554432

// The furthest from zero that a position or a size may be, in world pixels.
#define RST_MAX_COORDINATE 268435456

// The greatest zoom; its inverse is the least.
#define RST_MAX_ZOOM 256

// The most rows in a table.
#define RST_MAX_TABLE_ROWS 65536

// The most elements in one array or list, tiles in one map, and bytes in one text.
#define RST_MAX_COUNT 4194304

// The most live objects of one kind in a renderer.
#define RST_MAX_OBJECTS 16777216

// The deepest that a clip stack may grow.
#define RST_MAX_CLIP_DEPTH 1024

// The most tiles along one side of a map.
#define RST_MAX_MAP_SIDE 16384

// The most pixels along one side of a tile.
#define RST_MAX_TILE_SIDE 4096

// The most threads that the software backend draws with.
#define RST_MAX_THREADS 256

// The most tiles that one entity may be split over.
#define RST_MAX_SPLIT_TILES 256

// The most combinations of palette, remap row and key in one draw, with up to 1,023 from the draws
// just before it.
#define RST_MAX_LOOKUPS 65536

// The furthest from zero that a side of a box may be, in `RST_CELL_UNITS` to a cell.
#define RST_MAX_BOX_COORDINATE 16777216

// The most times that ordering one frame's boxes may compare two whose pictures overlap.
#define RST_MAX_BOX_PAIRS 67108864

// The most layers of stacked blocks.
#define RST_MAX_BLOCK_LAYERS 16384

// The most cells in a world of stacked blocks.
#define RST_MAX_BLOCK_CELLS 268435456

// The most elevations in an elevation world.
#define RST_MAX_ELEVATIONS 256

// The most places at which the maps of an elevation world are laid for one view.
#define RST_MAX_PLACEMENTS 65536

// The most repeats of a wrapping playfield that one stamp or one rectangle of terrain falls on.
#define RST_MAX_LAPS 1024

// The most pixels along one side of a texture, or of an image that meshes are drawn on.
#define RST_MAX_TEXTURE_SIDE 8192

// The most lights on one draw.
#define RST_MAX_DRAW_LIGHTS 256

// The most lights in one frame of a portal world.
#define RST_MAX_FRAME_LIGHTS 4096

// The most groups in a portal world.
#define RST_MAX_GROUPS 1048576

// The most triangles in the portals of one group.
#define RST_MAX_PORTAL_TRIANGLES 4096

// The most portals that one ray passes through.
#define RST_MAX_PORTAL_DEPTH 256

// The most visits that one camera makes through portals.
#define RST_MAX_VISITS 8192

// ---- Handles, colours and geometry --------------------------------------------------------------

// Pixels owned by a renderer: a sprite, a sheet, a mask or a target. Zero is null.
typedef struct rst_image {
    // Opaque.
    uint64_t id;
} rst_image;

// 256 colours. Zero is null.
typedef struct rst_palette {
    // Opaque.
    uint64_t id;
} rst_palette;

// Rows of 256 indices: a remap is one row, light levels are several, a blend table is 256.
// Zero is null.
typedef struct rst_table {
    // Opaque.
    uint64_t id;
} rst_table;

// A way of drawing on one target: a view, a clip stack and a default palette. Zero is null.
typedef struct rst_canvas {
    // Opaque.
    uint64_t id;
} rst_canvas;

// Quads in drawing order. Zero is null.
typedef struct rst_list {
    // Opaque.
    uint64_t id;
} rst_list;

// A bitmap font. Zero is the built-in 8x8 ASCII font.
typedef struct rst_font {
    // Opaque.
    uint64_t id;
} rst_font;

// A colour with straight (not premultiplied) alpha.
typedef struct rst_color {
    // Red.
    uint8_t r;
    // Green.
    uint8_t g;
    // Blue.
    uint8_t b;
    // Alpha: 255 is opaque.
    uint8_t a;
} rst_color;

// A pixel or a tile.
typedef struct rst_point {
    // Grows to the right.
    int32_t x;
    // Grows downward.
    int32_t y;
} rst_point;

// A rectangle of pixels or tiles.
typedef struct rst_rect {
    // The first column.
    int32_t x;
    // The first row.
    int32_t y;
    // The number of columns.
    int32_t width;
    // The number of rows.
    int32_t height;
} rst_rect;

// Which world pixel each pixel of a target shows.
//
// Column `viewport.x + p` shows world column `floor(x + (p + 0.5) / zoom + 1 / 65536)`, and rows
// likewise. All-zero makes world pixels the target's own.
typedef struct rst_view {
    // The world position of the viewport's left edge.
    double x;
    // The world position of the viewport's top edge.
    double y;
    // Target pixels per world pixel, from `1 / RST_MAX_ZOOM` to `RST_MAX_ZOOM`. Zero is 1.
    double zoom;
    // The part of the target that is drawn on. On a canvas, all-zero is the whole target; a scene
    // needs it spelled out.
    rst_rect viewport;
} rst_view;

// How much a message matters: one of `RST_LOG_*`.
typedef uint32_t rst_log_level;

// The backend that was taken, or why another was not.
#define RST_LOG_INFO 1

// A device or a surface failed, and the renderer went on.
#define RST_LOG_WARNING 2

// A call on the renderer failed.
#define RST_LOG_ERROR 3

// The most frames that `rst_renderer_set_queue_length` allows.
#define RST_MAX_QUEUE_LENGTH 3

// Totals since the renderer was created, or of one frame. A frame ends with
// `rst_renderer_present`, or with `rst_renderer_compose` while no window is attached.
typedef struct rst_stats {
    // `sizeof(rst_stats)`, set by the caller.
    uint32_t struct_size;
    // Zero.
    uint32_t reserved;
    // Quads given to canvases, those that text and shapes are made of included; and draws of meshes.
    uint64_t quads;
    // Of those, the ones that reached no pixel.
    uint64_t culled;
    // Batches handed to a backend.
    uint64_t batches;
    // Bytes of images and tables copied to a GPU.
    uint64_t uploaded_bytes;
    // Bytes of targets read back from a GPU.
    uint64_t downloaded_bytes;
    // Frames that went to the window, or to memory.
    uint64_t frames_shown;
    // Frames that did not: the window was empty or hidden, or the picture was lost.
    uint64_t frames_skipped;
    // Wall time from the end of one frame to the end of the next, the game's own included.
    uint64_t frame_nanoseconds;
    // Of that, the time in which software drew, or a GPU was given its work.
    uint64_t draw_nanoseconds;
    // Of that, the time spent waiting for a GPU or the display.
    uint64_t wait_nanoseconds;
    // Pixels of targets that were not drawn again, since they would have come out the same.
    uint64_t kept_pixels;
} rst_stats;

// ---- The renderer -------------------------------------------------------------------------------

// What draws the pixels: one of `RST_BACKEND_*`. All give the same 2D pixels.
typedef uint32_t rst_backend;

// A hardware GPU if there is one, and software otherwise; never a Vulkan driver on the CPU. The
// environment variable `RASTRUM_BACKEND` lets a player name one in its place.
#define RST_BACKEND_AUTO 0

// The CPU. Always available, and loads no driver.
#define RST_BACKEND_SOFTWARE 1

// Vulkan 1.0 or later.
#define RST_BACKEND_VULKAN 2

// wgpu, over Vulkan, Metal or Direct3D 12; or over OpenGL where there is none of those.
#define RST_BACKEND_WGPU 3

// A ceiling on the software backend's instruction set: one of `RST_SIMD_*`. It changes no 2D pixel.
typedef uint32_t rst_simd_limit;

// The best that the CPU has.
#define RST_SIMD_BEST 0

// What every CPU of this architecture has: SSE2 or NEON.
#define RST_SIMD_BASELINE 1

// At most AVX2, on x86.
#define RST_SIMD_AVX2 2

// A new renderer.
typedef struct rst_renderer_desc {
    // `sizeof(rst_renderer_desc)`.
    uint32_t struct_size;
    // A backend asked for by name is used or refused, never replaced.
    rst_backend backend;
    // The threads that the software backend draws with, the caller's included. Zero is one per
    // core, up to 8.
    uint32_t threads;
    // For the software backend.
    rst_simd_limit simd_limit;
    // An `rst_adapter.number` of that backend. Zero is the best.
    uint32_t adapter;
    // Zero.
    uint32_t reserved;
    // Hears of backends taken and passed over, of recoveries and of failed calls, as one line of
    // UTF-8 that lasts until it returns. It is kept, and runs inside calls on this renderer, which
    // it cannot use. It must return, and not throw or jump. Null says nothing.
    void (RST_CALL *log)(void *user, rst_log_level level, const char *line);
    // Passed to `log`.
    void *log_user;
} rst_renderer_desc;

// Owns a game's images, palettes, tables, canvases, lists and scenes, and draws with one backend.
typedef struct rst_renderer rst_renderer;

// Creates a renderer. `desc` may be null, for every default.
//
// Gives `RST_ERROR_UNAVAILABLE`, with the reason, if the backend asked for cannot be had.
RST_API rst_status RST_CALL rst_renderer_create(const rst_renderer_desc *desc, rst_renderer **out);

// Destroys a renderer and all that it owns, lets go of its window and ends its threads. Null does
// nothing. Unlike a handle, the pointer must never be used again.
RST_API rst_status RST_CALL rst_renderer_destroy(rst_renderer *renderer);

// Bounds the host memory of all that the renderer keeps for the game. A call that would go past it
// gives `RST_ERROR_OUT_OF_MEMORY`. Zero is the default: 4 GiB, or 1 GiB in a 32-bit program.
RST_API rst_status RST_CALL rst_renderer_set_memory_budget(rst_renderer *renderer, uint64_t bytes);

// Gives the bytes of that budget that are in use.
RST_API rst_status RST_CALL rst_renderer_get_memory_used(rst_renderer *renderer, uint64_t *out);

// Gives the renderer's running totals. Set `out->struct_size` first.
RST_API rst_status RST_CALL rst_renderer_get_stats(rst_renderer *renderer, rst_stats *out);

// Gives what the last whole frame added to those totals. Set `out->struct_size` first.
RST_API rst_status RST_CALL rst_renderer_get_frame_stats(rst_renderer *renderer, rst_stats *out);

// Starts all the drawing asked for so far, so that a GPU can work while the game does. Reading,
// composing and presenting do this by themselves.
RST_API rst_status RST_CALL rst_renderer_flush(rst_renderer *renderer);

// Returns once all the drawing asked for so far is done.
RST_API rst_status RST_CALL rst_renderer_finish(rst_renderer *renderer);

// ---- Backends and adapters ----------------------------------------------------------------------

// What an adapter is: one of `RST_ADAPTER_*`.
typedef uint32_t rst_adapter_kind;

// A virtual GPU, or one that does not say.
#define RST_ADAPTER_OTHER 0

// The CPU, or a driver that runs on it.
#define RST_ADAPTER_CPU 1

// A GPU that shares the CPU's memory.
#define RST_ADAPTER_INTEGRATED 2

// A GPU with its own memory.
#define RST_ADAPTER_DISCRETE 3

// One device, as one backend sees it. Texts are UTF-8, and end in a zero.
typedef struct rst_adapter {
    // Never `RST_BACKEND_AUTO`.
    rst_backend backend;
    // From 1 among that backend's. Zero is the one entry of a backend that has no adapter.
    uint32_t number;
    // What it is.
    rst_adapter_kind kind;
    // 1 if it can be used, and 0 if not.
    uint32_t is_available;
    // For people to read.
    char name[128];
    // Why it cannot be used, if so.
    char reason[256];
} rst_adapter;

// The backend in use.
typedef struct rst_backend_info {
    // `sizeof(rst_backend_info)`, set by the caller.
    uint32_t struct_size;
    // Never `RST_BACKEND_AUTO`.
    rst_backend backend;
    // The device or the instruction set, for people to read: UTF-8, ending in a zero.
    char description[128];
    // Its `rst_adapter.number`.
    uint32_t adapter;
} rst_backend_info;

// Lists every backend's adapters, for an options menu. A backend that has none has one entry, with
// the reason. `count` gets the number that there are, of which the first `capacity` are written.
//
// It loads the GPU drivers, which takes a moment, and needs no renderer.
RST_API rst_status RST_CALL rst_adapter_enumerate(rst_adapter *adapters, size_t capacity,
    size_t adapter_size, size_t *count);

// Goes on with another backend, in the same window if one is attached. Every handle and every
// target's contents are kept, and nothing has to be loaded again.
//
// Gives `RST_ERROR_UNAVAILABLE`, with the reason, if it cannot be had; the old one keeps drawing.
RST_API rst_status RST_CALL rst_renderer_set_backend(rst_renderer *renderer, rst_backend backend);

// The same, on the adapter with this `rst_adapter.number`. Zero is the best.
RST_API rst_status RST_CALL rst_renderer_set_adapter(rst_renderer *renderer, rst_backend backend,
    uint32_t adapter);

// Says which backend is in use. Set `out->struct_size` first.
RST_API rst_status RST_CALL rst_renderer_get_backend(rst_renderer *renderer, rst_backend_info *out);

// Gives the targets that have to be painted again because a GPU was lost; ask once a frame. `count`
// gets the number that there are, of which the first `capacity` are written and not given again.
//
// The renderer goes on by itself, on the same GPU or on software, with all that was uploaded. Gone
// is what had been drawn on the GPU, and what has since been drawn or copied from that.
RST_API rst_status RST_CALL rst_renderer_take_lost_images(rst_renderer *renderer, rst_image *images,
    size_t capacity, size_t *count);

// ---- Images -------------------------------------------------------------------------------------

// The layout of a pixel in the game's memory: one of `RST_FORMAT_*`. Names give the byte order.
//
// An image stores indices, indices with coverage, alpha or premultiplied RGBA. All the colour
// formats make an RGBA image, and any of them can be written to it or read from it.
typedef uint32_t rst_format;

// `RST_FORMAT_RGBA8` for a new image; afterwards, the format that the image was created with.
#define RST_FORMAT_DEFAULT 0

// Four bytes, with straight alpha. Reading translucent pixels back in this format is lossy.
#define RST_FORMAT_RGBA8 1

// Four bytes, with premultiplied alpha: exactly what an RGBA image stores.
#define RST_FORMAT_RGBA8_PREMULTIPLIED 2

// Four bytes, with straight alpha.
#define RST_FORMAT_BGRA8 3

// Four bytes, with premultiplied alpha.
#define RST_FORMAT_BGRA8_PREMULTIPLIED 4

// Four bytes, opaque: the last is ignored on the way in and 255 on the way out.
#define RST_FORMAT_BGRX8 5

// Three bytes, opaque.
#define RST_FORMAT_RGB24 6

// A `uint16_t` with red in its top five bits, opaque.
#define RST_FORMAT_RGB565 7

// A `uint16_t` with red in bits 10 to 14, opaque.
#define RST_FORMAT_RGB555 8

// One byte: an index into a palette.
#define RST_FORMAT_INDEX8 9

// Two bytes: an index, then zero if the pixel is absent. All 256 indices can be opaque.
#define RST_FORMAT_INDEX8_COVERAGE 10

// One byte of coverage, for glyphs and masks. It is drawn in the quad's `color` or `index`.
#define RST_FORMAT_ALPHA8 11

// `rst_image_desc.flags`: pixels equal to `key_index` (in an `RST_FORMAT_INDEX8` image) or to
// `key_color` (in an RGBA image) are transparent, now and in every update.
#define RST_IMAGE_KEY 1

// A new image.
typedef struct rst_image_desc {
    // `sizeof(rst_image_desc)`.
    uint32_t struct_size;
    // `RST_IMAGE_*` bits.
    uint32_t flags;
    // In pixels.
    int32_t width;
    // In pixels.
    int32_t height;
    // The layout of the pixels given, which also decides what the image stores.
    rst_format format;
    // Bytes from one row of the pixels given to the next. Zero is tightly packed.
    uint32_t pitch;
    // The transparent index, with `RST_IMAGE_KEY`.
    uint32_t key_index;
    // The transparent colour, with `RST_IMAGE_KEY`: compared at 8 bits a channel, without alpha.
    rst_color key_color;
} rst_image_desc;

// The part of an image that an update or a read covers, and its layout in the game's memory.
typedef struct rst_transfer {
    // `sizeof(rst_transfer)`.
    uint32_t struct_size;
    // The layout of each pixel.
    rst_format format;
    // All-zero is the whole image.
    rst_rect area;
    // Needed only to read an indexed image in a colour format.
    rst_palette palette;
    // Bytes from one row to the next. Zero is tightly packed.
    uint32_t pitch;
    // Zero.
    uint32_t reserved;
} rst_transfer;

// Creates an image. With null `pixels` and a `pixels_size` of 0 it is all zero: transparent, or
// index 0.
RST_API rst_status RST_CALL rst_image_create(rst_renderer *renderer, const rst_image_desc *desc,
    const void *pixels, size_t pixels_size, rst_image *out);

// Destroys an image. Draws already made keep their pixels.
RST_API rst_status RST_CALL rst_image_destroy(rst_renderer *renderer, rst_image image);

// Gives an image's size, format and key. Set `out->struct_size` first.
RST_API rst_status RST_CALL rst_image_get_desc(rst_renderer *renderer, rst_image image,
    rst_image_desc *out);

// Replaces part of an image. Draws already made keep the old pixels. `transfer` may be null, for
// the whole image, tightly packed, in the format that it was created with.
RST_API rst_status RST_CALL rst_image_update(rst_renderer *renderer, rst_image image,
    const rst_transfer *transfer, const void *pixels, size_t pixels_size);

// Reads part of an image, top row first, with every draw so far in it. `transfer` may be null, as
// for `rst_image_update`. Bytes between rows are left alone.
RST_API rst_status RST_CALL rst_image_read(rst_renderer *renderer, rst_image image,
    const rst_transfer *transfer, void *pixels, size_t pixels_size);

// Copies a rectangle of texels (all-zero is the whole image) to `at` in an image that stores the
// same kind. Keys play no part. The two may be one image, and the rectangles may overlap. What
// falls outside the destination is dropped.
RST_API rst_status RST_CALL rst_image_copy(rst_renderer *renderer, rst_image source, rst_rect area,
    rst_image destination, rst_point at);

// Gives how much of a texel is there, from 0 to 255: its alpha, its coverage, or whether it is the
// key. A point outside the image has none.
RST_API rst_status RST_CALL rst_image_get_coverage(rst_renderer *renderer, rst_image image,
    rst_point texel, uint8_t *out);

// ---- Palettes -----------------------------------------------------------------------------------

// Creates a palette that starts with up to 256 colours. The rest are opaque black. An entry with
// alpha 0 is transparent.
RST_API rst_status RST_CALL rst_palette_create(rst_renderer *renderer, const rst_color *colors,
    size_t count, rst_palette *out);

// Destroys a palette. Draws already made keep their colours.
RST_API rst_status RST_CALL rst_palette_destroy(rst_renderer *renderer, rst_palette palette);

// Replaces `count` entries from `first` on. No image is uploaded or converted again.
RST_API rst_status RST_CALL rst_palette_update(rst_renderer *renderer, rst_palette palette,
    uint32_t first, const rst_color *colors, size_t count);

// Cycles `count` entries from `first` on: each moves `steps` places up, or down if it is negative,
// and those that leave the range come round to its other end.
RST_API rst_status RST_CALL rst_palette_rotate(rst_renderer *renderer, rst_palette palette,
    uint32_t first, uint32_t count, int32_t steps);

// Reads `count` entries from `first` on.
RST_API rst_status RST_CALL rst_palette_read(rst_renderer *renderer, rst_palette palette,
    uint32_t first, rst_color *colors, size_t count);

// ---- Tables -------------------------------------------------------------------------------------

// What `rst_table_build` makes: one of `RST_RECIPE_*`.
typedef uint32_t rst_recipe;

// 256 rows: entry `[s][d]` is nearest to colour `s` laid over colour `d` at `opacity`.
#define RST_RECIPE_ALPHA 0

// 256 rows: entry `[s][d]` is nearest to colour `d` plus colour `s` at `opacity`.
#define RST_RECIPE_ADD 1

// `levels` rows: the first changes nothing, and the last is nearest to `fade_color`.
#define RST_RECIPE_LIGHT 2

// Rows to work out from a palette. "Nearest" is by squared RGB distance, the lowest index winning
// a tie; entries with alpha 0 are never chosen.
typedef struct rst_table_recipe {
    // `sizeof(rst_table_recipe)`.
    uint32_t struct_size;
    // What to make.
    rst_recipe recipe;
    // The colours, as they are now.
    rst_palette palette;
    // The first row of the table to write.
    uint32_t first_row;
    // The source's share, 1 to 255. Zero is exactly half for `RST_RECIPE_ALPHA`, and 255 for
    // `RST_RECIPE_ADD`.
    uint32_t opacity;
    // For `RST_RECIPE_LIGHT`: at least 2. Zero is every row from `first_row` on.
    uint32_t levels;
    // For `RST_RECIPE_LIGHT`: black for darkness, or the colour of a fog. Its alpha is ignored.
    rst_color fade_color;
    // The first of the entries that are never chosen, such as those that cycle.
    uint32_t first_excluded;
    // How many of them there are.
    uint32_t excluded_count;
} rst_table_recipe;

// Creates a table of `rows` rows from exactly `rows * 256` bytes. With null `entries` and an
// `entries_size` of 0, each row changes nothing.
RST_API rst_status RST_CALL rst_table_create(rst_renderer *renderer, uint32_t rows,
    const uint8_t *entries, size_t entries_size, rst_table *out);

// Destroys a table. Draws already made keep their results.
RST_API rst_status RST_CALL rst_table_destroy(rst_renderer *renderer, rst_table table);

// Replaces whole rows from `first_row` on. Draws already made keep the old ones.
RST_API rst_status RST_CALL rst_table_update(rst_renderer *renderer, rst_table table,
    uint32_t first_row, const uint8_t *entries, size_t entries_size);

// Reads whole rows from `first_row` on.
RST_API rst_status RST_CALL rst_table_read(rst_renderer *renderer, rst_table table,
    uint32_t first_row, uint8_t *entries, size_t entries_size);

// Replaces rows with ones worked out from a palette. A blend table takes milliseconds, so build it
// at load time.
RST_API rst_status RST_CALL rst_table_build(rst_renderer *renderer, rst_table table,
    const rst_table_recipe *recipe);

// ---- Quads --------------------------------------------------------------------------------------

// How a quad combines with an RGBA target: one of `RST_BLEND_*`.
typedef uint8_t rst_blend;

// Source-over. On an indexed target, the same as `RST_BLEND_REPLACE`.
#define RST_BLEND_OVER 0

// The source takes the destination's place, alpha included.
#define RST_BLEND_REPLACE 1

// A saturating sum. RGBA targets only.
#define RST_BLEND_ADD 2

// The destination is multiplied by the source, and keeps its alpha. RGBA targets only.
#define RST_BLEND_MULTIPLY 3

// How a scaled or turned image is sampled: one of `RST_FILTER_*`.
typedef uint8_t rst_filter;

// The texel under the pixel's centre.
#define RST_FILTER_NEAREST 0

// Bilinear, never reading outside the source rectangle. RGBA targets only.
#define RST_FILTER_LINEAR 1

// Nearest up to the next whole multiple, then bilinear down. RGBA targets only.
#define RST_FILTER_SHARP 2

// Which part of a scene a quad is: one of `RST_ROLE_*`. It has no effect on drawing.
typedef uint8_t rst_role;

// Not from a scene.
#define RST_ROLE_NONE 0

// A tile's floor, or a cell of a Tiled map.
#define RST_ROLE_FLOOR 1

// A half or full shadow on a floor.
#define RST_ROLE_FLOOR_SHADOW 2

// The wall on a tile's upper-right edge.
#define RST_ROLE_NORTH_WALL 3

// A shadow on a north wall.
#define RST_ROLE_WALL_SHADOW 4

// The wall on a tile's upper-left edge.
#define RST_ROLE_WEST_WALL 5

// A marking on a floor, such as a blueprint.
#define RST_ROLE_OVERLAY 6

// A part of an entity, or an object of a Tiled map.
#define RST_ROLE_ENTITY 7

// The debug overlay.
#define RST_ROLE_DEBUG 8

// A stacked block, or one elevation of a map's cell.
#define RST_ROLE_BLOCK 9

// One elevation of a cell that is on no map.
#define RST_ROLE_BORDER 10

// The shadow of an object.
#define RST_ROLE_OBJECT_SHADOW 11

// The day tint.
#define RST_ROLE_TINT 12

// A playfield's background, or an image layer of a Tiled map.
#define RST_ROLE_BACKGROUND 13

// A playfield's scenery.
#define RST_ROLE_SCENERY 14

// A part of a playfield's bar.
#define RST_ROLE_BAR 15

// `rst_quad.flags`: mirrors the quad, mask included, within its rectangle.
#define RST_QUAD_FLIP_X 1

// Turns the quad upside down, mask included, within its rectangle.
#define RST_QUAD_FLIP_Y 2

// Swaps the image's axes, before the other two flips.
#define RST_QUAD_FLIP_DIAGONAL 4

// Draws only inside `clip`.
#define RST_QUAD_CLIP 8

// Skips texels whose index is `key`, in place of the image's own key.
#define RST_QUAD_KEY 16

// Ignores an indexed image's own key.
#define RST_QUAD_NO_KEY 32

// Skips texels that `remap` turns into `key`.
#define RST_QUAD_KEY_REMAPPED 64

// Leaves a pixel alone where `table` would turn it into `key`.
#define RST_QUAD_KEY_RESULT 128

// Multiplies the image by `color`. RGBA targets only.
#define RST_QUAD_TINT 256

// Takes only the shape from the image, and draws it in `color` or `index`.
#define RST_QUAD_SILHOUETTE 512

// On an RGBA target, uses the palette's entry for `index` in place of `color`.
#define RST_QUAD_COLOR_FROM_INDEX 1024

// Tiles the source rectangle where it would otherwise be stretched or run out.
#define RST_QUAD_REPEAT 2048

// Tiles the mask.
#define RST_QUAD_REPEAT_MASK 4096

// Steps through the source by `du_dx` and its kin, from `u` and `v`.
#define RST_QUAD_STEPPED 8192

// Draws nothing: the quad only holds a tag's place in a list.
#define RST_QUAD_MARKER 16384

// Is picked anywhere in its clipped rectangle, and not only where it draws.
#define RST_QUAD_PICK_BOX 32768

// Is never picked.
#define RST_QUAD_UNPICKABLE 65536

// One rectangle to draw, in world pixels. Its parts are independent, and zero turns each off:
// `{.image = sprite, .x = 10, .y = 20}` is a whole quad. docs/arithmetic.md gives every formula.
typedef struct rst_quad {
    // The game's own; picking reports it.
    uint64_t tag;
    // The source. Null fills the rectangle with `color` or `index`.
    rst_image image;
    // The colours of indices on an RGBA target. Null is the canvas's palette.
    rst_palette palette;
    // Turns each source index `s` into `remap[remap_row][s]`.
    rst_table remap;
    // On an indexed target, writes `table[table_row + s][d]` in place of `s`. A row outside the
    // table leaves the pixel alone.
    rst_table table;
    // An image whose coverage limits the quad, one texel to a world pixel.
    rst_image mask;
    // The left edge.
    int32_t x;
    // The top edge.
    int32_t y;
    // The source is stretched to this. With `height` also zero, it is the source's own size.
    int32_t width;
    // See `width`.
    int32_t height;
    // The part of the image to draw. All-zero is the whole image.
    rst_rect source;
    // In world pixels, with `RST_QUAD_CLIP`.
    rst_rect clip;
    // `RST_QUAD_*` bits.
    uint32_t flags;
    // On an RGBA target: the colour of a fill, a silhouette or an alpha image, or the tint.
    rst_color color;
    // Added to the source index to choose a row of `table`.
    int32_t table_row;
    // The row of `remap` to use.
    uint16_t remap_row;
    // How the quad combines with an RGBA target.
    rst_blend blend;
    // How the image is sampled.
    rst_filter filter;
    // 255 minus the opacity. An indexed target needs the canvas's `translucency` table for it.
    uint8_t transparency;
    // The index that the `RST_QUAD_KEY*` flags compare with.
    uint8_t key;
    // On an indexed target: the index of a fill, a silhouette or an alpha image.
    uint8_t index;
    // Set by scenes.
    rst_role role;
    // The mask's left edge, from the quad's.
    int16_t mask_x;
    // The mask's top edge, from the quad's.
    int16_t mask_y;
    // In 1/65536 texels: the sampling phase, or with `RST_QUAD_STEPPED` the position in the source
    // rectangle that the top-left pixel samples.
    int64_t u;
    // See `u`.
    int64_t v;
    // With `RST_QUAD_STEPPED`: what `u` gains per pixel to the right.
    int32_t du_dx;
    // With `RST_QUAD_STEPPED`: what `v` gains per pixel to the right.
    int32_t dv_dx;
    // With `RST_QUAD_STEPPED`: what `u` gains per pixel downward.
    int32_t du_dy;
    // With `RST_QUAD_STEPPED`: what `v` gains per pixel downward.
    int32_t dv_dy;
} rst_quad;

// A position, scale and turn in real numbers, for `rst_quad_transform`.
typedef struct rst_transform {
    // Where the pivot goes, in world pixels.
    double x;
    // See `x`.
    double y;
    // The point that stays put, in texels from the top-left corner of the flipped source.
    double pivot_x;
    // See `pivot_x`.
    double pivot_y;
    // World pixels per texel, before turning; negative mirrors. With `scale_y` also zero, 1.
    double scale_x;
    // See `scale_x`.
    double scale_y;
    // Clockwise, in degrees.
    double angle;
} rst_transform;

// What lies under a pixel.
typedef struct rst_hit {
    // The quad's tag.
    uint64_t tag;
    // The quad's place in the list, or -1 if nothing is there.
    int32_t index;
    // The quad's `RST_ROLE_*`.
    uint32_t role;
} rst_hit;

// ---- Canvases -----------------------------------------------------------------------------------

// A new canvas.
typedef struct rst_canvas_desc {
    // `sizeof(rst_canvas_desc)`.
    uint32_t struct_size;
    // Zero.
    uint32_t reserved;
    // An RGBA or `RST_FORMAT_INDEX8` image. Any number of canvases may share one.
    rst_image target;
    // For quads that name no palette. Optional.
    rst_palette palette;
    // For translucent quads that name no table, on an indexed target. Optional. It holds N blend
    // tables of 256 rows, for opacities 1/(N+1) to N/(N+1), and a quad takes the nearest.
    rst_table translucency;
} rst_canvas_desc;

// How a shape or a text is coloured. Each field means what it does in `rst_quad`.
typedef struct rst_paint {
    // `sizeof(rst_paint)`.
    uint32_t struct_size;
    // Of the `RST_QUAD_*` bits: `TINT`, `SILHOUETTE`, `COLOR_FROM_INDEX` and the four key flags.
    uint32_t flags;
    // Null is the canvas's palette.
    rst_palette palette;
    // Applied to `index`, or to the texels of an indexed font.
    rst_table remap;
    // A blend table, for an indexed target.
    rst_table table;
    // For an RGBA target.
    rst_color color;
    // Added to the source index to choose a row of `table`.
    int32_t table_row;
    // The row of `remap` to use.
    uint16_t remap_row;
    // For an RGBA target.
    rst_blend blend;
    // 255 minus the opacity.
    uint8_t transparency;
    // For an indexed target.
    uint8_t index;
    // The index that the key flags compare with.
    uint8_t key;
    // Zero.
    uint16_t reserved;
} rst_paint;

// A line between two world pixels. The first is drawn and the second is not, so joined lines
// never blend their shared end twice.
typedef struct rst_line {
    // The pixel that is drawn.
    int32_t x0;
    // See `x0`.
    int32_t y0;
    // The pixel that is not.
    int32_t x1;
    // See `x1`.
    int32_t y1;
    // In pixels, at right angles to the line. Zero is 1.
    int32_t width;
    // Steps drawn and then skipped, in turn, from the first end. Zero is solid.
    int32_t dash;
} rst_line;

// `rst_gradient.flags`: runs from left to right, and not from top to bottom.
#define RST_GRADIENT_HORIZONTAL 1

// A rectangle that runs from one colour to another. Both ends are exact.
typedef struct rst_gradient {
    // `sizeof(rst_gradient)`.
    uint32_t struct_size;
    // `RST_GRADIENT_*` bits.
    uint32_t flags;
    // In world pixels; at most `RST_MAX_IMAGE_SIDE` in the direction of the run.
    rst_rect area;
    // The first colour, on an RGBA target.
    rst_color from_color;
    // The last colour, on an RGBA target.
    rst_color to_color;
    // The first index, on an indexed target. The gradient passes through those in between.
    uint8_t from_index;
    // The last index, on an indexed target.
    uint8_t to_index;
    // For an RGBA target.
    rst_blend blend;
    // Zero.
    uint8_t reserved;
} rst_gradient;

// Creates a canvas, whose world pixels are at first its target's own. It does not own the target,
// the palette or the table.
RST_API rst_status RST_CALL rst_canvas_create(rst_renderer *renderer, const rst_canvas_desc *desc,
    rst_canvas *out);

// Destroys a canvas.
RST_API rst_status RST_CALL rst_canvas_destroy(rst_renderer *renderer, rst_canvas canvas);

// Sets the view for later draws and picks; null is the all-zero view. Clips already pushed stay
// where they are on the target.
RST_API rst_status RST_CALL rst_canvas_set_view(rst_renderer *renderer, rst_canvas canvas,
    const rst_view *view);

// Sets the palette of later quads that name none. It may be null.
RST_API rst_status RST_CALL rst_canvas_set_palette(rst_renderer *renderer, rst_canvas canvas,
    rst_palette palette);

// Narrows the clip to a rectangle of world pixels, as the view shows it now.
RST_API rst_status RST_CALL rst_canvas_push_clip(rst_renderer *renderer, rst_canvas canvas,
    rst_rect clip);

// Undoes the last `rst_canvas_push_clip`.
RST_API rst_status RST_CALL rst_canvas_pop_clip(rst_renderer *renderer, rst_canvas canvas);

// Draws quads in order. If one is at fault, none is drawn. A quad cannot read the canvas's own
// target: use `rst_image_copy`.
RST_API rst_status RST_CALL rst_canvas_draw_quads(rst_renderer *renderer, rst_canvas canvas,
    const rst_quad *quads, size_t count, size_t quad_size);

// Draws a list, as `rst_canvas_draw_quads` would its quads.
RST_API rst_status RST_CALL rst_canvas_draw_list(rst_renderer *renderer, rst_canvas canvas,
    rst_list list);

// Finds the last quad of a list that the canvas, as it is now, would draw on a pixel of its
// target. `out->index` is -1 if there is none. Filtered quads are judged by the nearest texel.
RST_API rst_status RST_CALL rst_canvas_pick(rst_renderer *renderer, rst_canvas canvas,
    rst_list list, rst_point pixel, rst_hit *out);

// Scales, turns and places each quad by the transform of the same index, at fractional positions
// too. Set the quad's `image`, `source` and flips first: this sets its rectangle and its steps,
// and takes the flips into them. A mask is not transformed.
RST_API rst_status RST_CALL rst_quad_transform(rst_renderer *renderer,
    const rst_transform *transforms, rst_quad *quads, size_t count, size_t quad_size);

// Gives the world pixel that a pixel of the target shows, or would if the viewport reached it.
RST_API rst_status RST_CALL rst_view_to_world(const rst_view *view, rst_point pixel,
    rst_point *out);

// Sets every pixel inside the viewport and the clip: to `color` on an RGBA target, and to `index`
// on an indexed one.
RST_API rst_status RST_CALL rst_canvas_clear(rst_renderer *renderer, rst_canvas canvas,
    rst_color color, uint8_t index);

// Fills a rectangle.
RST_API rst_status RST_CALL rst_canvas_fill_rect(rst_renderer *renderer, rst_canvas canvas,
    const rst_paint *paint, rst_rect area);

// Fills the pixels of a rectangle whose distances from its left and top edges have an even sum,
// however it is clipped.
RST_API rst_status RST_CALL rst_canvas_fill_checker(rst_renderer *renderer, rst_canvas canvas,
    const rst_paint *paint, rst_rect area);

// Fills a rectangle with a gradient.
RST_API rst_status RST_CALL rst_canvas_fill_gradient(rst_renderer *renderer, rst_canvas canvas,
    const rst_gradient *gradient);

// Draws the pixels of a rectangle that are within `thickness` (zero is 1) of its edge, each once.
RST_API rst_status RST_CALL rst_canvas_draw_outline(rst_renderer *renderer, rst_canvas canvas,
    const rst_paint *paint, rst_rect area, int32_t thickness);

// Draws lines in order. If one is at fault, none is drawn.
RST_API rst_status RST_CALL rst_canvas_draw_lines(rst_renderer *renderer, rst_canvas canvas,
    const rst_paint *paint, const rst_line *lines, size_t count, size_t line_size);

// ---- Text ---------------------------------------------------------------------------------------

// `rst_font_desc.flags`: each byte of a text is one code, as in a code page. Without it, text is
// UTF-8 and codes are Unicode.
#define RST_FONT_BYTES 1

// One character's picture and spacing.
typedef struct rst_glyph {
    // The byte or Unicode value.
    uint32_t code;
    // How far the pen moves on, in pixels.
    int32_t advance;
    // Its part of the atlas. Empty for a space.
    rst_rect source;
    // From the pen to the picture's left edge.
    int32_t offset_x;
    // From the top of the line to the picture's top edge.
    int32_t offset_y;
} rst_glyph;

// A new font: a table of glyphs, or with none a grid of equal cells.
typedef struct rst_font_desc {
    // `sizeof(rst_font_desc)`.
    uint32_t struct_size;
    // `RST_FONT_*` bits.
    uint32_t flags;
    // The glyphs' pictures, in any format. It must outlive the font's use.
    rst_image atlas;
    // From one line to the next, in pixels. Zero is the lowest edge of any glyph.
    int32_t line_height;
    // For a grid: the size of a cell. Cells are numbered row by row.
    int32_t cell_width;
    // See `cell_width`.
    int32_t cell_height;
    // For a grid: the code of the first cell.
    uint32_t first_code;
    // The code whose glyph stands in for those that the font lacks. Zero leaves a space instead.
    uint32_t fallback_code;
    // Zero.
    uint32_t reserved;
} rst_font_desc;

// Where a line of text lies in its box: one of `RST_ALIGN_*`.
typedef uint32_t rst_align;

// Starts at the left edge.
#define RST_ALIGN_LEFT 0

// In the middle, rounding to the left.
#define RST_ALIGN_CENTER 1

// Ends at the right edge.
#define RST_ALIGN_RIGHT 2

// Where and how a text is laid out. Lines end at LF, CR or CRLF; no other code is special, but
// that a font with no tab glyph has tab stops every four spaces.
typedef struct rst_text_layout {
    // `sizeof(rst_text_layout)`.
    uint32_t struct_size;
    // How each line lies in the box.
    rst_align align;
    // Null is the built-in font.
    rst_font font;
    // The box's left edge, in world pixels.
    int32_t x;
    // The top of the first line.
    int32_t y;
    // Lines wrap at spaces to fit this, and within a word that is wider. Zero does not wrap, and
    // aligns on `x`.
    int32_t width;
    // World pixels per texel, up to `RST_MAX_ZOOM`. Zero is 1.
    int32_t scale;
} rst_text_layout;

// The room that a text takes.
typedef struct rst_text_size {
    // Of the widest line, in world pixels.
    int32_t width;
    // Of all the lines.
    int32_t height;
    // Zero for an empty text.
    int32_t lines;
} rst_text_size;

// Creates a font from a table of glyphs, or with a `count` of 0 from a grid of equal cells.
RST_API rst_status RST_CALL rst_font_create(rst_renderer *renderer, const rst_font_desc *desc,
    const rst_glyph *glyphs, size_t count, size_t glyph_size, rst_font *out);

// Destroys a font, but not its atlas.
RST_API rst_status RST_CALL rst_font_destroy(rst_renderer *renderer, rst_font font);

// Gives the room that a text of `text_size` bytes takes. `layout` may be null, for every default.
RST_API rst_status RST_CALL rst_text_measure(rst_renderer *renderer, const rst_text_layout *layout,
    const char *text, size_t text_size, rst_text_size *out);

// Draws a text of `text_size` bytes. `layout` may be null, for every default.
//
// The built-in font, and any with an alpha atlas, takes the paint's `color` or `index`. Another
// atlas keeps its own colours, unless the paint has a remap, a tint or `RST_QUAD_SILHOUETTE`.
RST_API rst_status RST_CALL rst_canvas_draw_text(rst_renderer *renderer, rst_canvas canvas,
    const rst_paint *paint, const rst_text_layout *layout, const char *text, size_t text_size);

// ---- Lists --------------------------------------------------------------------------------------

// Creates an empty list.
RST_API rst_status RST_CALL rst_list_create(rst_renderer *renderer, rst_list *out);

// Destroys a list.
RST_API rst_status RST_CALL rst_list_destroy(rst_renderer *renderer, rst_list list);

// Empties a list.
RST_API rst_status RST_CALL rst_list_clear(rst_renderer *renderer, rst_list list);

// Adds quads to the end of a list. They are checked when they are drawn or picked.
RST_API rst_status RST_CALL rst_list_append(rst_renderer *renderer, rst_list list,
    const rst_quad *quads, size_t count, size_t quad_size);

// Puts quads into a list before the one at `index`, such as a marker.
RST_API rst_status RST_CALL rst_list_insert(rst_renderer *renderer, rst_list list, size_t index,
    const rst_quad *quads, size_t count, size_t quad_size);

// Gives the number of quads in a list.
RST_API rst_status RST_CALL rst_list_get_count(rst_renderer *renderer, rst_list list, size_t *out);

// Reads `count` quads from `first` on, in drawing order.
RST_API rst_status RST_CALL rst_list_read(rst_renderer *renderer, rst_list list, size_t first,
    rst_quad *quads, size_t count, size_t quad_size);

// ---- Composition --------------------------------------------------------------------------------

// How a layer is sized within its area: one of `RST_FIT_*`.
typedef uint8_t rst_fit;

// As large as fits in the layer's shape, centred.
#define RST_FIT_ASPECT 0

// As large as fits with a whole number of pixels per texel on each axis, centred. A layer that is
// larger than its area is shrunk as by `RST_FIT_ASPECT`.
#define RST_FIT_INTEGER 1

// Fills the area.
#define RST_FIT_STRETCH 2

// `scale` pixels per texel, from the area's top-left corner: for an interface or a cursor.
#define RST_FIT_SCALE 3

// One image of a composition, laid over those before it.
typedef struct rst_layer {
    // An RGBA or indexed image.
    rst_image image;
    // For an indexed image.
    rst_palette palette;
    // For `RST_FIT_SCALE`. Zero is 1.
    double scale;
    // The part of the image to show. All-zero is the whole image.
    rst_rect source;
    // The part of the output that the layer is fitted in and clipped to. All-zero is all of it.
    rst_rect area;
    // Moves the layer once it is fitted, in output pixels: a shake, or a cursor's position.
    rst_point offset;
    // The shape in which the source is meant to be seen, such as 4 by 3. Zero is square texels.
    uint16_t aspect_width;
    // See `aspect_width`.
    uint16_t aspect_height;
    // How the layer is sized.
    rst_fit fit;
    // How it is sampled.
    rst_filter filter;
    // 255 minus the opacity.
    uint8_t transparency;
    // Zero.
    uint8_t reserved;
} rst_layer;

// The opaque picture that a composition makes.
typedef struct rst_output {
    // `sizeof(rst_output)`.
    uint32_t struct_size;
    // Any colour format. Zero is `RST_FORMAT_RGBA8`.
    rst_format format;
    // In pixels.
    int32_t width;
    // In pixels.
    int32_t height;
    // Bytes from one row to the next. Zero is tightly packed.
    uint32_t pitch;
    // Behind the layers and in the bars. Its alpha is ignored.
    rst_color background;
} rst_output;

// Lays images over each other in order, scaled as a window would show them, into `pixels`.
//
// The software backend draws straight into a buffer of four-byte pixels whose address and pitch
// are multiples of four. Bytes between rows keep their values, but no other thread may write them
// meanwhile.
RST_API rst_status RST_CALL rst_renderer_compose(rst_renderer *renderer, const rst_output *output,
    const rst_layer *layers, size_t count, size_t layer_size, void *pixels, size_t pixels_size);

// Gives the output pixels that a layer is scaled to, before it is clipped to its area.
RST_API rst_status RST_CALL rst_layer_get_rect(rst_renderer *renderer, const rst_output *output,
    const rst_layer *layer, size_t layer_size, rst_rect *out);

// Maps a pointer back to the game: gives the texel of a layer's image that an output pixel shows.
// For a pixel in the bars it gives the closest texel. `is_shown`, which may be null, gets 1 if the
// layer is shown at that pixel and 0 if not.
RST_API rst_status RST_CALL rst_layer_get_texel(rst_renderer *renderer, const rst_output *output,
    const rst_layer *layer, size_t layer_size, rst_point pixel, rst_point *out, uint32_t *is_shown);

// ---- The window ---------------------------------------------------------------------------------

// What a window's handles are: one of `RST_WINDOW_*`.
typedef uint32_t rst_window_system;

// `display` is a `Display *`, with `x11_window` and `x11_screen`.
#define RST_WINDOW_XLIB 1

// `display` is an `xcb_connection_t *`, with `x11_window` and `x11_screen`.
#define RST_WINDOW_XCB 2

// `display` is a `struct wl_display *`, and `window` a `struct wl_surface *`.
#define RST_WINDOW_WAYLAND 3

// `window` is an `HWND`, and `display` its `HINSTANCE`, or null for the program's own.
#define RST_WINDOW_WIN32 4

// `window` is an `NSView *`, or an `NSWindow *` whose content view is meant.
#define RST_WINDOW_APPKIT 5

// A window's native handles. `rastrum_sdl2.h`, `rastrum_sdl3.h` and `rastrum_glfw.h` fill it in.
typedef struct rst_window_desc {
    // `sizeof(rst_window_desc)`.
    uint32_t struct_size;
    // Says which of the handles are used.
    rst_window_system system;
    // An X11 window's id.
    uint32_t x11_window;
    // The number of its screen.
    int32_t x11_screen;
    // The display's refresh rate, which a clock keeps where nothing else gives vsync. Zero is 60 Hz.
    uint32_t refresh_millihertz;
    // Zero.
    uint32_t reserved;
    // See `system`.
    void *display;
    // See `system`.
    void *window;
} rst_window_desc;

// Takes the window that frames are presented to, on this backend and on any later one. A renderer
// has one at a time, and nothing else may draw in it.
//
// The handles are kept: detach the window, or destroy the renderer, before either is destroyed.
// Meanwhile use the renderer only on a thread that may use the window: with AppKit, the main one.
//
// If the adapter in use cannot reach the window, another that meets the game's choice of backend
// takes over. Gives `RST_ERROR_UNAVAILABLE`, with the reason, if none can.
RST_API rst_status RST_CALL rst_renderer_attach_window(rst_renderer *renderer,
    const rst_window_desc *desc);

// Lets go of the window and its display, if there is one. All else is kept.
RST_API rst_status RST_CALL rst_renderer_detach_window(rst_renderer *renderer);

// Says whether frames wait for the display, from the next one on. At first they do.
RST_API rst_status RST_CALL rst_renderer_set_vsync(rst_renderer *renderer, uint32_t is_on);

// Bounds the frames that a GPU may still be working on when one has been presented, that one
// included, and asks for no more swapchain images than that needs. Zero is 2; 1 has the least lag.
RST_API rst_status RST_CALL rst_renderer_set_queue_length(rst_renderer *renderer, uint32_t frames);

// Shows in the window the pixels that `rst_renderer_compose` would give, and ends the frame.
//
// `output` has the window's size in pixels as it is now; its format and pitch are not used. The
// frame is skipped, with `RST_OK`, if a side is zero or the window is hidden, which is waited for
// a second at most. `rst_renderer_get_frame_stats` says whether it was.
//
// A lost surface is made again, on software if need be. If the window itself is gone, it is
// detached and the call gives `RST_ERROR_UNAVAILABLE`.
RST_API rst_status RST_CALL rst_renderer_present(rst_renderer *renderer, const rst_output *output,
    const rst_layer *layers, size_t count, size_t layer_size);

// Gives the output pixel at a position in a window that measures `window_size` in the same units,
// which on a HiDPI display are not pixels. `rst_layer_get_texel` takes it on to the game.
RST_API rst_status RST_CALL rst_output_get_pixel(const rst_output *output, rst_point window_size,
    double x, double y, rst_point *out);

// ---- Boxes --------------------------------------------------------------------------------------

// How many units of a box's coordinates make one cell or tile.
#define RST_CELL_UNITS 256

// A cell, or a position in `RST_CELL_UNITS` to a cell. Greater is nearer on every axis.
typedef struct rst_point3 {
    // Grows down and to the right.
    int32_t x;
    // Grows down and to the left.
    int32_t y;
    // Grows upward.
    int32_t z;
} rst_point3;

// A box. It may be flat, as a rug or a poster is.
typedef struct rst_bounds {
    // Where it starts on each axis.
    rst_point3 min;
    // Where it ends: a box that starts here only touches it.
    rst_point3 max;
} rst_bounds;

// ---- The scanline scene -------------------------------------------------------------------------

// An isometric map and its sprites. Zero is null.
typedef struct rst_scanline {
    // Opaque.
    uint64_t id;
} rst_scanline;

// `rst_scanline_desc.flags`: the game sets the `RST_TILE_SHADOW_*` marks. Without it they are
// derived from the walls after every edit.
#define RST_SCANLINE_MANUAL_SHADOWS 1

// Draws each floor shadow right after its floor, and not at the start of its scanline.
#define RST_SCANLINE_SHADOWS_WITH_FLOOR 2

// Moves side objects and walls after the `RST_ENTITY_ANIMATED` entities that pass behind them.
#define RST_SCANLINE_SIDE_OBJECT_ORDER 4

// Orders walls and entities by the entities' `bounds`, and not by their tiles, lists and splits.
#define RST_SCANLINE_BOX_ORDER 8

// A new map, with every tile empty. Tile (x, y) is a diamond whose top vertex is at world pixel
// `((x - y) * tile_width / 2, (x + y) * tile_height / 2)`, rounded down.
typedef struct rst_scanline_desc {
    // `sizeof(rst_scanline_desc)`.
    uint32_t struct_size;
    // `RST_SCANLINE_*` bits.
    uint32_t flags;
    // In tiles.
    int32_t width;
    // In tiles.
    int32_t height;
    // In pixels. Zero is 64.
    int32_t tile_width;
    // In pixels. Zero is 32.
    int32_t tile_height;
} rst_scanline_desc;

// `rst_scanline_sprite.flags`: as a wall, the sprite casts shadows. Scenery does not.
#define RST_SPRITE_CASTS_SHADOW 1

// A picture that tiles name by number.
typedef struct rst_scanline_sprite {
    // Takes the place of the quad's `remap` in a slot with `RST_SLOT_ALTERNATE`. Optional.
    rst_table alternate;
    // The row of `alternate` to use.
    uint16_t alternate_row;
    // `RST_SPRITE_*` bits.
    uint16_t flags;
    // Zero.
    uint32_t reserved;
    // Its position and clip are measured from where a sprite of its height has its top-left
    // corner: above the diamond's left vertex, standing level with the bottom one.
    rst_quad quad;
} rst_scanline_sprite;

// One of a map's three shadow pictures: one of `RST_SHADOW_*`.
typedef uint32_t rst_shadow;

// On a floor. Its position and clip are measured from the top-left corner of the diamond's box.
#define RST_SHADOW_HALF 0

// On a floor, in place of the half shadow, and measured as that is.
#define RST_SHADOW_FULL 1

// On a north wall. Its position is measured as the others', and its clip from the top-left corner
// of the wall's sprite.
#define RST_SHADOW_WALL 2

// `rst_slot.flags`: mirrors the sprite where it stands.
#define RST_SLOT_FLIP_X 1

// Turns the sprite upside down where it stands.
#define RST_SLOT_FLIP_Y 2

// Uses the sprite's `alternate` remap.
#define RST_SLOT_ALTERNATE 4

// One sprite on a tile.
typedef struct rst_slot {
    // Zero is empty, except that a floor shows sprite 0 if there is one.
    uint16_t sprite;
    // `RST_SLOT_*` bits.
    uint8_t flags;
    // 255 minus the opacity, which multiplies the sprite's own.
    uint8_t transparency;
} rst_slot;

// `rst_tile.flags`: the north edge casts shadows whatever its sprite, as a door does.
#define RST_TILE_TALL_NORTH 1

// The west edge casts shadows whatever its sprite.
#define RST_TILE_TALL_WEST 2

// The floor has the half shadow.
#define RST_TILE_SHADOW_HALF 4

// The floor has the full shadow.
#define RST_TILE_SHADOW_FULL 8

// The north wall, if there is one, has the wall shadow.
#define RST_TILE_SHADOW_WALL 16

// What is fixed to one tile. Its south and east walls belong to its neighbours.
typedef struct rst_tile {
    // Goes to all of the tile's quads whose sprites have no tag of their own.
    uint64_t tag;
    // Under everything.
    rst_slot floor;
    // On the upper-right edge.
    rst_slot north_wall;
    // On the upper-left edge.
    rst_slot west_wall;
    // A marking, over the tile's walls and early entities and under its other ones.
    rst_slot overlay;
    // Over everything, with `RST_FRAME_DEBUG_OVERLAY`.
    rst_slot debug;
    // `RST_TILE_*` bits.
    uint32_t flags;
} rst_tile;

// How many classes of parts (heads, clothes...) an entity chooses from.
#define RST_PART_CLASSES 16

// One piece of an entity's picture. Entities may share elements.
typedef struct rst_element {
    // Takes the place of the quad's `remap` in an entity with `RST_ENTITY_ALTERNATE`. Optional.
    rst_table alternate;
    // The row of `alternate` to use.
    uint16_t alternate_row;
    // Below `RST_PART_CLASSES`.
    uint8_t part_class;
    // The element is drawn if this is zero, or if the entity has chosen it in `part_class`.
    uint8_t part;
    // Zero.
    uint32_t reserved;
    // Any quad, or a marker. Its position and clip are measured from the entity's origin.
    rst_quad quad;
} rst_element;

// `rst_entity.flags`: goes on its tile's early list, drawn right to left with the north walls.
#define RST_ENTITY_EARLY 1

// Mirrors the entity about its origin.
#define RST_ENTITY_FLIP_X 2

// Uses each element's `alternate` remap.
#define RST_ENTITY_ALTERNATE 4

// Samples every element with `RST_FILTER_NEAREST`.
#define RST_ENTITY_NEAREST 8

// Is neither drawn nor picked.
#define RST_ENTITY_HIDDEN 16

// Is picked anywhere in the box around all its elements, chosen or not.
#define RST_ENTITY_PICK_BOX 32

// Is never picked.
#define RST_ENTITY_UNPICKABLE 64

// Is drawn right after its parent, the last entity before it in the array that is no child, and
// is never picked. It takes the parent's tile, list and layer. Its `offset` is a marker on the
// parent: measured from the parent's origin, mirrored with it, and lowered by half a tile.
#define RST_ENTITY_CHILD 128

// Has more than one frame. Only `RST_SCANLINE_SIDE_OBJECT_ORDER` looks at this.
#define RST_ENTITY_ANIMATED 256

// Its elements are among those given to `rst_scanline_set_elements`, and not the frame's.
#define RST_ENTITY_STORED 512

// The drawing layer of objects at a tile's north edge, for `RST_SCANLINE_SIDE_OBJECT_ORDER`.
#define RST_DRAWING_LAYER_NORTH_SIDE 1

// The drawing layer of objects at a tile's east edge.
#define RST_DRAWING_LAYER_EAST_SIDE 8

// The drawing layer of objects at a tile's south edge.
#define RST_DRAWING_LAYER_SOUTH_SIDE 9

// Something that stands or walks on the map, for one frame.
typedef struct rst_entity {
    // Goes to all of the entity's quads whose elements have no tag of their own.
    uint64_t tag;
    // The tile that decides its place in the order.
    rst_point tile;
    // From that tile's top vertex to the entity's origin, in pixels. It never affects order.
    rst_point offset;
    // `RST_ENTITY_*` bits.
    uint32_t flags;
    // Where its elements start in the frame's array of them, or in the stored one.
    uint32_t first_element;
    // How many it has. They are drawn in order.
    uint32_t element_count;
    // Where its split tiles start in the frame's array of them.
    uint32_t first_split_tile;
    // If not zero, the entity is drawn in strips: each of these tiles, counted from `tile`, draws
    // the pixel columns of its own diamond, moved by `offset`. Columns that two share go to the
    // one drawn later.
    uint16_t split_tile_count;
    // Within a tile's list, lower layers draw first; among equals, earlier array entries do.
    uint8_t drawing_layer;
    // 255 minus the opacity, which multiplies each element's own.
    uint8_t transparency;
    // Zero.
    uint32_t reserved;
    // The chosen part in each class.
    uint8_t parts[RST_PART_CLASSES];
    // A second chosen part in each class, for pictures that show two at once.
    uint8_t second_parts[RST_PART_CLASSES];
    // With `RST_SCANLINE_BOX_ORDER`: what it takes up, from the top vertex of `tile`, with x east
    // and y south. It may reach over any tiles. All-zero is the whole tile.
    rst_bounds bounds;
} rst_entity;

// `rst_scanline_frame.flags`: draws every north and west wall at opacity 128/255.
#define RST_FRAME_TRANSPARENT_WALLS 1

// Makes walls pickable, so that they also hide what is behind them from a pick.
#define RST_FRAME_PICK_WALLS 2

// Makes floors pickable.
#define RST_FRAME_PICK_FLOORS 4

// Draws the tiles' `debug` slots.
#define RST_FRAME_DEBUG_OVERLAY 8

// One look at a map.
typedef struct rst_scanline_frame {
    // `sizeof(rst_scanline_frame)`.
    uint32_t struct_size;
    // `RST_FRAME_TRANSPARENT_WALLS`, and the three flags that follow it.
    uint32_t flags;
    // What the list has to cover. Give the canvas the same view.
    rst_view view;
} rst_scanline_frame;

// All that stands or walks on a map in one frame.
typedef struct rst_scanline_cast {
    // `sizeof(rst_scanline_cast)`.
    uint32_t struct_size;
    // Zero.
    uint32_t reserved;
    // In any order, but that a child follows its parent.
    const rst_entity *entities;
    // How many there are.
    size_t entity_count;
    // `sizeof(rst_entity)`.
    size_t entity_size;
    // Those that change from frame to frame. Each is checked for every entity that names it.
    const rst_element *elements;
    // How many there are.
    size_t element_count;
    // `sizeof(rst_element)`.
    size_t element_size;
    // Named by the entities that are split.
    const rst_point *split_tiles;
    // How many there are.
    size_t split_tile_count;
} rst_scanline_cast;

// Creates a map of empty tiles.
RST_API rst_status RST_CALL rst_scanline_create(rst_renderer *renderer,
    const rst_scanline_desc *desc, rst_scanline *out);

// Destroys a map, but not its sprites' images.
RST_API rst_status RST_CALL rst_scanline_destroy(rst_renderer *renderer, rst_scanline world);

// Defines or replaces the sprites numbered from `first` on, up to 65535.
RST_API rst_status RST_CALL rst_scanline_set_sprites(rst_renderer *renderer, rst_scanline world,
    uint32_t first, const rst_scanline_sprite *sprites, size_t count, size_t sprite_size);

// Replaces the map's stored elements, which entities with `RST_ENTITY_STORED` name. They are
// checked once, here, so this is the fast place for the frames of animations.
RST_API rst_status RST_CALL rst_scanline_set_elements(rst_renderer *renderer, rst_scanline world,
    const rst_element *elements, size_t count, size_t element_size);

// Sets one of the three shadow pictures, with its own `transparency` or `table`. Null removes it.
RST_API rst_status RST_CALL rst_scanline_set_shadow(rst_renderer *renderer, rst_scanline world,
    rst_shadow shadow, const rst_quad *quad, size_t quad_size);

// Replaces a rectangle of tiles (all-zero is the whole map), given row by row. The sprites that
// they name must be defined.
RST_API rst_status RST_CALL rst_scanline_set_tiles(rst_renderer *renderer, rst_scanline world,
    rst_rect area, const rst_tile *tiles, size_t count, size_t tile_size);

// Reads a rectangle of tiles (all-zero is the whole map), row by row, with their shadow marks.
RST_API rst_status RST_CALL rst_scanline_get_tiles(rst_renderer *renderer, rst_scanline world,
    rst_rect area, rst_tile *tiles, size_t count, size_t tile_size);

// Gives the world pixel of a tile's top vertex. The tile need not be on the map.
RST_API rst_status RST_CALL rst_scanline_tile_to_world(rst_renderer *renderer, rst_scanline world,
    rst_point tile, rst_point *out);

// Gives the tile whose diamond holds a world pixel. It need not be on the map.
RST_API rst_status RST_CALL rst_scanline_world_to_tile(rst_renderer *renderer, rst_scanline world,
    rst_point pixel, rst_point *out);

// Replaces a list's quads with those that a view shows, in drawing order. `cast` may be null. Call
// it once for each view of the map.
RST_API rst_status RST_CALL rst_scanline_fill_list(rst_renderer *renderer, rst_scanline world,
    const rst_scanline_frame *frame, const rst_scanline_cast *cast, rst_list list);

// ---- Stacked blocks -----------------------------------------------------------------------------

// A world of stacked blocks and their pictures. Zero is null.
typedef struct rst_blocks {
    // Opaque.
    uint64_t id;
} rst_blocks;

// `rst_blocks_desc.flags`: rows run across the screen, each odd one half a block to the right, so
// that column c of row r is at x = c + ceil(r / 2), y = floor(r / 2) - c. Without it the map is a
// diamond, and they are x and y.
#define RST_BLOCKS_STAGGERED 1

// A new world, with every cell empty. The picture of the block at (x, y, z) has its top-left
// corner at world pixel `((x - y) * block_width / 2, (x + y) * pitch - z * lift)`.
typedef struct rst_blocks_desc {
    // `sizeof(rst_blocks_desc)`.
    uint32_t struct_size;
    // `RST_BLOCKS_STAGGERED` or zero.
    uint32_t flags;
    // In columns.
    int32_t width;
    // In rows.
    int32_t height;
    // Zero is 1.
    int32_t layers;
    // Of a block's picture, in pixels: an even number. Zero is 64.
    int32_t block_width;
    // Of a block's picture. Zero is `block_width`.
    int32_t block_height;
    // Of the diamond that is its top face. Zero is half of `block_width`.
    int32_t top_height;
    // Pixels down from one row to the next. Zero is half of `top_height`.
    int32_t pitch;
    // Pixels up from one layer to the next. Zero is `block_height - top_height`.
    int32_t lift;
} rst_blocks_desc;

// `rst_block_kind.flags`: the picture is opaque all over a block's six-sided outline, and draws
// nothing outside it. Such a block is left out where others like it cover its three faces.
#define RST_KIND_SOLID 1

// A block that cells name by number.
typedef struct rst_block_kind {
    // What it takes up, from its cell's least corner. It stays over the cell, and may rise above
    // it. All-zero is the whole cell, and as much higher as the picture reaches.
    rst_bounds bounds;
    // The kind whose picture it shows after one more quarter turn of the view. Zero is its own.
    uint16_t turned;
    // `RST_KIND_*` bits.
    uint16_t flags;
    // Zero.
    uint32_t reserved;
    // Its position and clip are measured from where a picture of its height has its top-left
    // corner: above the block's left edge, standing level with the block's bottom.
    rst_quad quad;
} rst_block_kind;

// Something that moves among the blocks, for one frame.
typedef struct rst_body {
    // Goes to all of the body's quads that have no tag of their own.
    uint64_t tag;
    // What it takes up, on the unturned world's axes. The middle of its base is the origin from
    // which its quads' positions and clips are measured.
    rst_bounds bounds;
    // Of the `RST_ENTITY_*` bits: `FLIP_X`, `HIDDEN` and `UNPICKABLE`.
    uint32_t flags;
    // Where its quads start in the frame's array of them.
    uint32_t first_quad;
    // How many it has. They are drawn in order.
    uint32_t quad_count;
    // Zero.
    uint32_t reserved;
} rst_body;

// `rst_blocks_frame.flags` and `rst_elevation_frame.flags`: makes blocks pickable, so that they
// also hide what is behind them from a pick.
#define RST_FRAME_PICK_BLOCKS 16

// One look at a world of stacked blocks.
typedef struct rst_blocks_frame {
    // `sizeof(rst_blocks_frame)`.
    uint32_t struct_size;
    // `RST_FRAME_PICK_BLOCKS` or zero.
    uint32_t flags;
    // What the list has to cover. Give the canvas the same view.
    rst_view view;
    // Quarter turns of the world, clockwise about x = y = 0: from 0 to 3.
    uint32_t rotation;
    // If not zero, only this many layers are drawn, and the bodies that stand no higher.
    uint32_t cut_height;
} rst_blocks_frame;

// All that moves among the blocks in one frame.
typedef struct rst_blocks_cast {
    // `sizeof(rst_blocks_cast)`.
    uint32_t struct_size;
    // Zero.
    uint32_t reserved;
    // In any order. Of two with the same box, the later is in front.
    const rst_body *bodies;
    // How many there are.
    size_t body_count;
    // `sizeof(rst_body)`.
    size_t body_size;
    // Only those that bodies name are read, so this can be every frame of every animation.
    const rst_quad *quads;
    // How many there are.
    size_t quad_count;
    // `sizeof(rst_quad)`.
    size_t quad_size;
} rst_blocks_cast;

// Creates a world of empty cells.
RST_API rst_status RST_CALL rst_blocks_create(rst_renderer *renderer, const rst_blocks_desc *desc,
    rst_blocks *out);

// Destroys a world, but not its kinds' images.
RST_API rst_status RST_CALL rst_blocks_destroy(rst_renderer *renderer, rst_blocks world);

// Defines or replaces the kinds of block numbered from `first` on: from 1 to 65535.
RST_API rst_status RST_CALL rst_blocks_set_kinds(rst_renderer *renderer, rst_blocks world,
    uint32_t first, const rst_block_kind *kinds, size_t count, size_t kind_size);

// Replaces a box of columns, rows and layers (all-zero is the whole world), given layer by layer
// and row by row. Each cell is a kind that is defined, or zero for air.
RST_API rst_status RST_CALL rst_blocks_set_cells(rst_renderer *renderer, rst_blocks world,
    rst_bounds bounds, const uint16_t *cells, size_t count);

// Reads a box of cells, as `rst_blocks_set_cells` takes them.
RST_API rst_status RST_CALL rst_blocks_get_cells(rst_renderer *renderer, rst_blocks world,
    rst_bounds bounds, uint16_t *cells, size_t count);

// Gives the least corner of a cell (column, row and layer), in the units of a body's box. The cell
// need not be on the map.
RST_API rst_status RST_CALL rst_blocks_cell_to_position(rst_renderer *renderer, rst_blocks world,
    rst_point3 cell, rst_point3 *out);

// Gives the column, row and layer that hold a position. They need not be on the map.
RST_API rst_status RST_CALL rst_blocks_position_to_cell(rst_renderer *renderer, rst_blocks world,
    rst_point3 position, rst_point3 *out);

// Gives the world pixel at which a frame with this `rotation` shows a position.
RST_API rst_status RST_CALL rst_blocks_position_to_world(rst_renderer *renderer, rst_blocks world,
    uint32_t rotation, rst_point3 position, rst_point *out);

// Gives the position at height `z` that a frame with this `rotation` shows at a world pixel.
RST_API rst_status RST_CALL rst_blocks_world_to_position(rst_renderer *renderer, rst_blocks world,
    uint32_t rotation, rst_point pixel, int32_t z, rst_point3 *out);

// Replaces a list's quads with those that a view shows, in drawing order. `cast` may be null. A
// block whose kind has no tag is tagged `(layer * height + row) * width + column`.
RST_API rst_status RST_CALL rst_blocks_fill_list(rst_renderer *renderer, rst_blocks world,
    const rst_blocks_frame *frame, const rst_blocks_cast *cast, rst_list list);

// ---- Elevation worlds ---------------------------------------------------------------------------

// The part of an elevation world that is around one view. Zero is null.
typedef struct rst_elevation {
    // Opaque.
    uint64_t id;
} rst_elevation;

// A new world, with nothing loaded.
typedef struct rst_elevation_desc {
    // `sizeof(rst_elevation_desc)`.
    uint32_t struct_size;
    // How many elevations a block has. Zero is 8.
    uint32_t elevations;
    // In pixels. Zero is 8.
    int32_t tile_width;
    // In pixels. Zero is 8.
    int32_t tile_height;
    // The tiles across a block. Zero is 2.
    int32_t block_columns;
    // The tiles down a block. Zero is 2.
    int32_t block_rows;
} rst_elevation_desc;

// An image that is cut into tiles, numbered row by row.
typedef struct rst_tileset_desc {
    // `sizeof(rst_tileset_desc)`.
    uint32_t struct_size;
    // The game's number for it.
    uint32_t id;
    // RGBA or indexed. Its pixels are copied, so it may be destroyed at once.
    rst_image image;
    // For an indexed image.
    rst_palette palette;
    // The frame's `time` at which its animations are at their start.
    uint64_t start_time;
} rst_tileset_desc;

// One step of an animated tile. A tile's steps have one period, and come in rising time.
typedef struct rst_tile_step {
    // The tile that blocks name.
    uint32_t tile;
    // The tile of the same tileset that is shown in its place from `time` on.
    uint32_t shown;
    // In milliseconds, below `period`.
    uint32_t time;
    // In milliseconds.
    uint32_t period;
} rst_tile_step;

// One tile of a block.
typedef struct rst_sub_layer {
    // Any tileset: a blockset may mix as many as it likes.
    uint32_t tileset;
    // In that tileset.
    uint32_t tile;
    // Below the world's `block_columns`.
    uint8_t column;
    // Below the world's `block_rows`.
    uint8_t row;
    // Below the world's `elevations`.
    uint8_t elevation;
    // `RST_SLOT_FLIP_X` and `RST_SLOT_FLIP_Y`.
    uint8_t flags;
} rst_sub_layer;

// Blocks, and the sub-layers that they are made of.
typedef struct rst_blockset_desc {
    // `sizeof(rst_blockset_desc)`.
    uint32_t struct_size;
    // The game's number for it.
    uint32_t id;
} rst_blockset_desc;

// What a cell looks like, on all elevations.
typedef struct rst_block {
    // Where its sub-layers start in the blockset's array of them.
    uint32_t first_sub_layer;
    // How many it has. They are painted in order.
    uint32_t sub_layer_count;
    // The game's own. The debug overlay shows it.
    uint32_t behavior;
} rst_block;

// `rst_cell.flags`: the debug overlay marks the cell as one that cannot be entered.
#define RST_CELL_IMPASSABLE 1

// One square of a layout.
typedef struct rst_cell {
    // Any blockset.
    uint32_t blockset;
    // In that blockset.
    uint16_t block;
    // `RST_CELL_IMPASSABLE` or zero.
    uint16_t flags;
} rst_cell;

// The looks of a place, which any number of maps may share.
typedef struct rst_layout_desc {
    // `sizeof(rst_layout_desc)`.
    uint32_t struct_size;
    // The game's number for it.
    uint32_t id;
    // In cells.
    int32_t width;
    // In cells.
    int32_t height;
    // Of the pattern that is repeated where there is no map. Zero draws nothing there.
    int32_t border_width;
    // See `border_width`.
    int32_t border_height;
} rst_layout_desc;

// A side of a map: one of `RST_SIDE_*`.
typedef uint32_t rst_side;

// The top.
#define RST_SIDE_NORTH 0

// The bottom.
#define RST_SIDE_SOUTH 1

// The left.
#define RST_SIDE_WEST 2

// The right.
#define RST_SIDE_EAST 3

// Another map, or the same one again, laid against a side. The way back is a second connection.
typedef struct rst_connection {
    // Of the map that has the connection.
    rst_side side;
    // The map beyond.
    uint32_t map;
    // Cells along that side, from this map's corner to the other's.
    int32_t offset;
} rst_connection;

// `rst_map_desc.flags`: while this is the current map, the picture takes the day tint.
#define RST_MAP_DAY_TINT 1

// One place.
typedef struct rst_map_desc {
    // `sizeof(rst_map_desc)`.
    uint32_t struct_size;
    // The game's number for it.
    uint32_t id;
    // In cells, the same as its layout's.
    int32_t width;
    // See `width`.
    int32_t height;
    // Asked for once the map is visible.
    uint32_t layout;
    // `RST_MAP_*` bits.
    uint32_t flags;
} rst_map_desc;

// `rst_elevation_frame.flags`: the day tint goes straight to `minute`, and does not chase it.
#define RST_FRAME_JUMP_TO_MINUTE 32

// Where the view is, and when.
typedef struct rst_elevation_frame {
    // `sizeof(rst_elevation_frame)`.
    uint32_t struct_size;
    // `RST_FRAME_PICK_BLOCKS` and `RST_FRAME_JUMP_TO_MINUTE`.
    uint32_t flags;
    // What the list has to cover. Give the canvas the same view.
    rst_view view;
    // In milliseconds, for animations and the day tint's chase.
    uint64_t time;
    // The current map. Its top-left corner is world pixel (0, 0).
    uint32_t map;
    // Since midnight, below 1440.
    uint32_t minute;
    // Maps within this many world pixels of the view count as visible, and so load early.
    int32_t margin;
    // Zero.
    uint32_t reserved;
} rst_elevation_frame;

// What an event says: one of `RST_EVENT_*`.
typedef uint32_t rst_event_kind;

// There are no more events.
#define RST_EVENT_NONE 0

// A request, made once: supply this, now or later.
#define RST_EVENT_NEEDED 1

// The world has forgotten this, or no longer waits for it.
#define RST_EVENT_RELEASED 2

// The map has come into view: the time to spawn its objects and to edit its cells.
#define RST_EVENT_VISIBLE 3

// The map has left the view, and its edits are dropped.
#define RST_EVENT_HIDDEN 4

// The map has become the current one.
#define RST_EVENT_CURRENT 5

// What an event is about: one of `RST_ASSET_*`.
typedef uint32_t rst_asset;

// Supplied by `rst_elevation_set_map`.
#define RST_ASSET_MAP 0

// Supplied by `rst_elevation_set_layout`.
#define RST_ASSET_LAYOUT 1

// Supplied by `rst_elevation_set_blockset`.
#define RST_ASSET_BLOCKSET 2

// Supplied by `rst_elevation_set_tileset`.
#define RST_ASSET_TILESET 3

// A request, or news of a change.
typedef struct rst_elevation_event {
    // What has happened.
    rst_event_kind kind;
    // To what kind of thing.
    rst_asset asset;
    // The game's number for it.
    uint32_t id;
} rst_elevation_event;

// A cell of a map.
typedef struct rst_location {
    // The game's number for the map.
    uint32_t map;
    // From the map's top-left cell.
    rst_point cell;
} rst_location;

// `rst_object.flags`: where its map is seen in several places, the object is only in the first that
// the search finds. For the current map that is the one at (0, 0), as suits the player.
#define RST_OBJECT_ONCE 32768

// Something that stands or walks on a map, for one frame.
typedef struct rst_object {
    // Goes to the quad, unless that has a tag of its own.
    uint64_t tag;
    // Its row decides the object's place in the order. An object whose map is neither visible nor
    // next to a visible one is left out.
    rst_location location;
    // From the cell to the object, in pixels, as during a step. It never affects order.
    rst_point offset;
    // A black rounded rectangle, from the bottom-left corner of the offset cell. Empty is none.
    rst_rect shadow;
    // `RST_OBJECT_ONCE`, and of the `RST_ENTITY_*` bits: `FLIP_X`, `HIDDEN` and `UNPICKABLE`.
    uint16_t flags;
    // It is over the blocks of this elevation, and under everything on higher ones.
    uint16_t elevation;
    // Its position and clip are measured from where a sprite of its size has its top-left corner:
    // centred on the cell, and standing on its bottom edge.
    rst_quad quad;
} rst_object;

// What a world holds.
typedef struct rst_elevation_stats {
    // `sizeof(rst_elevation_stats)`, set by the caller.
    uint32_t struct_size;
    // Supplied or asked for, and not yet released.
    uint32_t maps;
    // See `maps`.
    uint32_t layouts;
    // See `maps`.
    uint32_t blocksets;
    // See `maps`.
    uint32_t tilesets;
    // Images of flattened blocks, one for each elevation that has sub-layers.
    uint32_t pictures;
    // How many times such a picture has been painted, since the world was created.
    uint64_t flattened;
} rst_elevation_stats;

// `rst_elevation_overlay.flags`: outlines each cell.
#define RST_OVERLAY_GRID 1

// Writes each cell's map, its place in that map and its block's `behavior`.
#define RST_OVERLAY_TEXT 2

// Colours the view's corners, the border, cells with objects and impassable ones.
#define RST_OVERLAY_STATUS 4

// The debug overlay.
typedef struct rst_elevation_overlay {
    // `sizeof(rst_elevation_overlay)`.
    uint32_t struct_size;
    // `RST_OVERLAY_*` bits. Zero is all of them.
    uint32_t flags;
    // The canvas's pixels to one pixel of the frame's viewport. Zero is 1. The overlay has five
    // pixels to a world pixel, so it is sharpest where this times the zoom is 5.
    uint32_t scale;
} rst_elevation_overlay;

// All that stands or walks in an elevation world in one frame.
typedef struct rst_elevation_cast {
    // `sizeof(rst_elevation_cast)`.
    uint32_t struct_size;
    // Zero.
    uint32_t reserved;
    // In any order. Of two in the same row and on the same elevation, the later is in front.
    const rst_object *objects;
    // How many there are.
    size_t object_count;
    // `sizeof(rst_object)`.
    size_t object_size;
} rst_elevation_cast;

// Creates a world with nothing loaded. `desc` may be null, for every default. It is drawn on RGBA
// targets.
RST_API rst_status RST_CALL rst_elevation_create(rst_renderer *renderer,
    const rst_elevation_desc *desc, rst_elevation *out);

// Destroys a world, with all that it was supplied and the images that it made.
RST_API rst_status RST_CALL rst_elevation_destroy(rst_renderer *renderer, rst_elevation world);

// Moves the view and the clock, once a frame. Then poll until there are no more events.
RST_API rst_status RST_CALL rst_elevation_move_view(rst_renderer *renderer, rst_elevation world,
    const rst_elevation_frame *frame);

// Gives the next request or news, or `RST_EVENT_NONE`. What is supplied meanwhile may lead to more
// requests. Releases come last, and take in whatever was supplied and is not needed.
RST_API rst_status RST_CALL rst_elevation_poll(rst_renderer *renderer, rst_elevation world,
    rst_elevation_event *out);

// Supplies or replaces a map, with its connections in the order in which they are followed.
RST_API rst_status RST_CALL rst_elevation_set_map(rst_renderer *renderer, rst_elevation world,
    const rst_map_desc *desc, const rst_connection *connections, size_t count,
    size_t connection_size);

// Supplies or replaces a layout: its cells row by row, followed by its border's.
RST_API rst_status RST_CALL rst_elevation_set_layout(rst_renderer *renderer, rst_elevation world,
    const rst_layout_desc *desc, const rst_cell *cells, size_t count, size_t cell_size);

// Supplies or replaces a blockset. Blocks are numbered from 0, and may share sub-layers.
RST_API rst_status RST_CALL rst_elevation_set_blockset(rst_renderer *renderer, rst_elevation world,
    const rst_blockset_desc *desc, const rst_block *blocks, size_t block_count, size_t block_size,
    const rst_sub_layer *sub_layers, size_t sub_layer_count, size_t sub_layer_size);

// Supplies or replaces a tileset, with the steps of its animated tiles.
RST_API rst_status RST_CALL rst_elevation_set_tileset(rst_renderer *renderer, rst_elevation world,
    const rst_tileset_desc *desc, const rst_tile_step *steps, size_t count, size_t step_size);

// Replaces a rectangle of a visible map's cells (all-zero is the whole map), given row by row.
// Other maps with its layout do not change, and the edit lasts until the map is hidden.
RST_API rst_status RST_CALL rst_elevation_set_cells(rst_renderer *renderer, rst_elevation world,
    uint32_t map, rst_rect area, const rst_cell *cells, size_t count, size_t cell_size);

// Reads a rectangle of a visible map's cells (all-zero is the whole map), row by row.
RST_API rst_status RST_CALL rst_elevation_get_cells(rst_renderer *renderer, rst_elevation world,
    uint32_t map, rst_rect area, rst_cell *cells, size_t count, size_t cell_size);

// Gives the map and cell that a step leads to. `from` is a cell of a loaded map, or lies beyond its
// edge on a map that it connects to. It is an error if that map is not loaded, or if none is there.
RST_API rst_status RST_CALL rst_elevation_locate(rst_renderer *renderer, rst_elevation world,
    rst_location from, rst_location *out);

// Replaces a list's quads with those that a view shows, in drawing order: the frame is the last one
// given to `rst_elevation_move_view`. `cast` may be null.
//
// A map's block is tagged `map << 32 | y << 16 | x`. The list names the world's own images, so draw
// it before the next call that moves, polls, supplies or fills.
RST_API rst_status RST_CALL rst_elevation_fill_list(rst_renderer *renderer, rst_elevation world,
    const rst_elevation_cast *cast, rst_list list);

// Draws the debug overlay of the last frame on an RGBA canvas, whatever view that has. `overlay`
// and `cast` may be null.
RST_API rst_status RST_CALL rst_elevation_draw_overlay(rst_renderer *renderer, rst_elevation world,
    const rst_elevation_overlay *overlay, const rst_elevation_cast *cast, rst_canvas canvas);

// Says what a world holds. Set `out->struct_size` first.
RST_API rst_status RST_CALL rst_elevation_get_stats(rst_renderer *renderer, rst_elevation world,
    rst_elevation_stats *out);

// ---- Playfields ---------------------------------------------------------------------------------

// A level's scenery. Zero is null.
typedef struct rst_playfield {
    // Opaque.
    uint64_t id;
} rst_playfield;

// `rst_playfield_desc.flags`: the right edge joins the left one, for drawing, edits and queries.
#define RST_PLAYFIELD_WRAP_X 1

// The bottom edge joins the top one.
#define RST_PLAYFIELD_WRAP_Y 2

// A new playfield.
typedef struct rst_playfield_desc {
    // `sizeof(rst_playfield_desc)`.
    uint32_t struct_size;
    // `RST_PLAYFIELD_*` bits.
    uint32_t flags;
    // In pixels. With `height` also zero, it is the image's own size.
    int32_t width;
    // See `width`.
    int32_t height;
    // RGBA or indexed: copied to the top-left corner. Null leaves the level all air.
    rst_image image;
    // For an indexed image.
    rst_palette palette;
} rst_playfield_desc;

// How a rectangle of a level is painted: one of `RST_TERRAIN_*`.
typedef uint32_t rst_terrain_style;

// Grass on rock, under a surface that wanders up and down from the rectangle's top.
#define RST_TERRAIN_GRASS 0

// Bricks of 32x16 pixels.
#define RST_TERRAIN_ICE 1

// As `RST_TERRAIN_GRASS`, with a peak 100 pixels high at 70% of the width.
#define RST_TERRAIN_MOUNTAIN 2

// One rectangle of a level.
typedef struct rst_terrain {
    // In the level's pixels.
    rst_rect area;
    // How it is painted.
    rst_terrain_style style;
    // Decides the surface and the grass, of this rectangle alone.
    uint32_t seed;
} rst_terrain;

// What a stamp does to the scenery: one of `RST_STAMP_*`.
typedef uint32_t rst_stamp_mode;

// Goes over it.
#define RST_STAMP_OVER 0

// Goes behind it, and so fills only air.
#define RST_STAMP_BEHIND 1

// Takes it away, as much as the stamp is opaque.
#define RST_STAMP_ERASE 2

// Colours it and keeps its alpha, as a scorch or a stain does.
#define RST_STAMP_STAIN 3

// An image to put into the scenery.
typedef struct rst_stamp {
    // `sizeof(rst_stamp)`.
    uint32_t struct_size;
    // `RST_QUAD_FLIP_X` and `RST_QUAD_FLIP_Y`.
    uint32_t flags;
    // RGBA or indexed.
    rst_image image;
    // For an indexed image.
    rst_palette palette;
    // The part of the image to use. All-zero is the whole image.
    rst_rect source;
    // Where its top-left corner goes.
    rst_point position;
    // What it does.
    rst_stamp_mode mode;
    // Zero.
    uint32_t reserved;
} rst_stamp;

// A line over a playfield's sprites, such as a rope, for one frame.
typedef struct rst_stroke {
    // The game's own; picking reports it.
    uint64_t tag;
    // In the level's pixels.
    rst_line line;
    // Its colour.
    rst_color color;
    // Zero.
    uint32_t reserved;
} rst_stroke;

// `rst_playfield_frame.flags`: makes the scenery pickable.
#define RST_FRAME_PICK_SCENERY 64

// One look at a playfield.
typedef struct rst_playfield_frame {
    // `sizeof(rst_playfield_frame)`.
    uint32_t struct_size;
    // `RST_FRAME_PICK_SCENERY` or zero.
    uint32_t flags;
    // What the list has to cover, the bar included. Give the canvas the same view.
    rst_view view;
    // The background at the top of the view. Transparent, with `bottom_color`, draws none.
    rst_color top_color;
    // The background just above the bar.
    rst_color bottom_color;
    // The rows of world pixels at the bottom of the view that are left to the bar.
    int32_t bar_height;
    // Moves the scenery and the sprites down by this many pixels: see `rst_playfield_compute_shake`.
    int32_t shake;
} rst_playfield_frame;

// How a game of a fixed height is shown in a window, with each pixel a whole square.
typedef struct rst_playfield_fit {
    // Window pixels to a world pixel.
    int32_t zoom;
    // The world pixels across the window, the last of which may be cut.
    int32_t width;
    // The window's rows that the game takes. Any others are a bar below it.
    int32_t rows_used;
} rst_playfield_fit;

// A playfield's overlay for one frame. Each array is drawn in order, after the one before.
typedef struct rst_playfield_cast {
    // `sizeof(rst_playfield_cast)`.
    uint32_t struct_size;
    // Zero.
    uint32_t reserved;
    // Any quads, in the level's pixels. They move with the scenery, and wrap with it.
    const rst_quad *sprites;
    // How many there are.
    size_t sprite_count;
    // `sizeof(rst_quad)`.
    size_t sprite_size;
    // These move and wrap too.
    const rst_stroke *strokes;
    // How many there are.
    size_t stroke_count;
    // `sizeof(rst_stroke)`.
    size_t stroke_size;
    // Any quads, measured from the bar's top-left corner and clipped to the bar.
    const rst_quad *bar;
    // How many there are.
    size_t bar_count;
    // `sizeof(rst_quad)`.
    size_t bar_size;
} rst_playfield_cast;

// The buffer that a playfield shows.
typedef struct rst_scenery {
    // `sizeof(rst_scenery)`, set by the caller.
    uint32_t struct_size;
    // In pixels.
    int32_t width;
    // In pixels.
    int32_t height;
    // Bytes from one row to the next.
    uint32_t pitch;
    // The same buffer, for a minimap or a saved game. The playfield owns it.
    rst_image image;
    // `RST_FORMAT_RGBA8_PREMULTIPLIED`, to read and never to write. Every edit shows here at once,
    // and the pointer holds until the playfield is destroyed. Do not pass it to a call that
    // changes the scenery.
    const uint8_t *pixels;
    // The bytes that `pixels` has.
    size_t pixels_size;
} rst_scenery;

// Creates a playfield that is all air, or a copy of an image. It is drawn on RGBA targets.
RST_API rst_status RST_CALL rst_playfield_create(rst_renderer *renderer,
    const rst_playfield_desc *desc, rst_playfield *out);

// Destroys a playfield and its scenery.
RST_API rst_status RST_CALL rst_playfield_destroy(rst_renderer *renderer, rst_playfield world);

// Clears the scenery and paints rectangles in order. They give the same bytes on every platform.
RST_API rst_status RST_CALL rst_playfield_set_terrain(rst_renderer *renderer, rst_playfield world,
    const rst_terrain *terrain, size_t count, size_t terrain_size);

// Turns to air the pixels that are at most `radius` from `center`.
RST_API rst_status RST_CALL rst_playfield_dig(rst_renderer *renderer, rst_playfield world,
    rst_point center, int32_t radius);

// Sets every pixel of a rectangle to a colour. A transparent one digs.
RST_API rst_status RST_CALL rst_playfield_build(rst_renderer *renderer, rst_playfield world,
    rst_rect area, rst_color color);

// Puts an image into the scenery.
RST_API rst_status RST_CALL rst_playfield_stamp(rst_renderer *renderer, rst_playfield world,
    const rst_stamp *stamp);

// Counts the solid pixels of a rectangle: those with alpha above 128. Beside and above the level is
// air, and below it is solid, except where it wraps.
RST_API rst_status RST_CALL rst_playfield_count_solid(rst_renderer *renderer, rst_playfield world,
    rst_rect area, uint64_t *out);

// Gives the scenery itself, with no copy. Set `out->struct_size` first.
RST_API rst_status RST_CALL rst_playfield_get_scenery(rst_renderer *renderer, rst_playfield world,
    rst_scenery *out);

// Gives the nearest whole `view.x` and `view.y` to a frame's at which it shows nothing past an edge
// that does not wrap.
RST_API rst_status RST_CALL rst_playfield_clamp_scroll(rst_renderer *renderer, rst_playfield world,
    const rst_playfield_frame *frame, rst_point *out);

// Replaces a list's quads with those that a view shows, in drawing order. `cast` may be null.
RST_API rst_status RST_CALL rst_playfield_fill_list(rst_renderer *renderer, rst_playfield world,
    const rst_playfield_frame *frame, const rst_playfield_cast *cast, rst_list list);

// Gives the greatest whole zoom, from 1 up, at which a game of `design_height` rows (zero is 320)
// fits a window. A wider window sees more of the level.
RST_API rst_status RST_CALL rst_playfield_compute_fit(rst_point window_size, int32_t design_height,
    rst_playfield_fit *out);

// Gives a frame's `shake` so many ticks after an explosion: 20 pixels at first, and none from tick
// 15 on.
RST_API rst_status RST_CALL rst_playfield_compute_shake(uint32_t ticks, int32_t *out);

// ---- Textures -----------------------------------------------------------------------------------

// A copy of an image for meshes, with its mip levels and its way of sampling. Zero is null.
typedef struct rst_texture {
    // Opaque.
    uint64_t id;
} rst_texture;

// `rst_texture_desc.flags`: texels of `key_color` are transparent, as are those of the image's own
// key. They lend no colour to their neighbours.
#define RST_TEXTURE_KEY 1

// The edge columns go on for ever. Without it the texture repeats.
#define RST_TEXTURE_CLAMP_U 2

// The same for rows.
#define RST_TEXTURE_CLAMP_V 4

// A new texture. UV (0, 0) is its top-left corner and (1, 1) its bottom-right.
typedef struct rst_texture_desc {
    // `sizeof(rst_texture_desc)`.
    uint32_t struct_size;
    // `RST_TEXTURE_*` bits.
    uint32_t flags;
    // An RGBA or indexed image. Its texels are copied, so it may then be destroyed.
    rst_image image;
    // The colours of an indexed image.
    rst_palette palette;
    // With `RST_TEXTURE_KEY`. Its alpha is ignored.
    rst_color key_color;
    // `RST_FILTER_NEAREST` or `RST_FILTER_LINEAR`, within the nearest mip level.
    rst_filter filter;
    // The most mip levels, the image itself included. Zero is all of them, and 1 turns them off.
    uint8_t levels;
    // Above 1, a GPU that can takes up to so many samples on slanted surfaces, from two mip levels.
    // At most 16, and only with `RST_FILTER_LINEAR`. The software backend takes one.
    uint8_t anisotropy;
    // A pixel is dropped if the texture's alpha times the vertices' is this or less, and mip levels
    // keep the share of texels that pass. Zero is 127 if there is a key, and otherwise no test.
    uint8_t alpha_threshold;
} rst_texture_desc;

// Creates a texture from an image as it is now, with every draw so far in it.
RST_API rst_status RST_CALL rst_texture_create(rst_renderer *renderer, const rst_texture_desc *desc,
    rst_texture *out);

// Destroys a texture. Draws already made keep their pixels.
RST_API rst_status RST_CALL rst_texture_destroy(rst_renderer *renderer, rst_texture texture);

// Makes a texture anew, behind the same handle. Draws already made keep the old one.
RST_API rst_status RST_CALL rst_texture_update(rst_renderer *renderer, rst_texture texture,
    const rst_texture_desc *desc);

// ---- Materials ----------------------------------------------------------------------------------

// How a mesh combines with its target: one of `RST_MESH_BLEND_*`.
typedef uint8_t rst_mesh_blend;

// The colour takes the target's place, and is opaque whatever its alpha.
#define RST_MESH_BLEND_SOLID 0

// Source-over.
#define RST_MESH_BLEND_OVER 1

// The colour times its alpha is added.
#define RST_MESH_BLEND_ADD 2

// The target is multiplied by the colour, as far as its alpha says.
#define RST_MESH_BLEND_MULTIPLY 3

// The colour times `source_factor`, plus the target times `target_factor`.
#define RST_MESH_BLEND_FACTORS 4

// A term of `RST_MESH_BLEND_FACTORS`: one of `RST_FACTOR_*`.
typedef uint8_t rst_factor;

// 0.
#define RST_FACTOR_ZERO 0

// 1.
#define RST_FACTOR_ONE 1

// The mesh's colour.
#define RST_FACTOR_SOURCE_COLOR 2

// 1 minus that.
#define RST_FACTOR_INVERSE_SOURCE_COLOR 3

// The mesh's alpha.
#define RST_FACTOR_SOURCE_ALPHA 4

// 1 minus that.
#define RST_FACTOR_INVERSE_SOURCE_ALPHA 5

// The target's colour.
#define RST_FACTOR_TARGET_COLOR 6

// 1 minus that.
#define RST_FACTOR_INVERSE_TARGET_COLOR 7

// The material's `constant`.
#define RST_FACTOR_CONSTANT 8

// 1 minus that.
#define RST_FACTOR_INVERSE_CONSTANT 9

// Which side of a triangle is not drawn: one of `RST_CULL_*`.
typedef uint8_t rst_cull;

// The back; but neither on the screen, nor for a portal world's polygons and particles.
#define RST_CULL_DEFAULT 0

// Neither.
#define RST_CULL_NONE 1

// The back.
#define RST_CULL_BACK 2

// The front.
#define RST_CULL_FRONT 3

// Which pixels are drawn, by their depth against the target's: one of `RST_DEPTH_*`.
typedef uint8_t rst_depth_test;

// `RST_DEPTH_LESS`; but on the screen, all of them.
#define RST_DEPTH_DEFAULT 0

// The nearer.
#define RST_DEPTH_LESS 1

// Those at the same depth.
#define RST_DEPTH_EQUAL 2

// All but the further.
#define RST_DEPTH_LESS_EQUAL 3

// The further.
#define RST_DEPTH_GREATER 4

// All but those at the same depth.
#define RST_DEPTH_NOT_EQUAL 5

// All but the nearer.
#define RST_DEPTH_GREATER_EQUAL 6

// All of them.
#define RST_DEPTH_ALWAYS 7

// `rst_material.flags`: leaves the target's red alone.
#define RST_MATERIAL_KEEP_RED 1

// Leaves its green alone.
#define RST_MATERIAL_KEEP_GREEN 2

// Leaves its blue alone.
#define RST_MATERIAL_KEEP_BLUE 4

// Leaves its alpha alone.
#define RST_MATERIAL_KEEP_ALPHA 8

// Leaves its depth alone, which a solid material otherwise writes.
#define RST_MATERIAL_KEEP_DEPTH 16

// Writes depth, which a material that blends otherwise does not.
#define RST_MATERIAL_WRITE_DEPTH 32

// Multiplies the vertices' colours by `tint`.
#define RST_MATERIAL_TINT 64

// Takes no light.
#define RST_MATERIAL_UNLIT 128

// Is never picked, and hides nothing from a pick.
#define RST_MATERIAL_UNPICKABLE 256

// A pixel is the texture times the vertices' colour, which is `(color + lights - darkness) * tint`,
// held within 0 to 255 at each step. `{.texture = bricks}` is a whole material.
typedef struct rst_material {
    // Null is white.
    rst_texture texture;
    // `RST_MATERIAL_*` bits.
    uint32_t flags;
    // With `RST_MATERIAL_TINT`.
    rst_color tint;
    // Its alpha is ignored.
    rst_color darkness;
    // For `RST_FACTOR_CONSTANT`. Its alpha is ignored.
    rst_color constant;
    // How it combines with the target.
    rst_mesh_blend blend;
    // With `RST_MESH_BLEND_FACTORS`.
    rst_factor source_factor;
    // With `RST_MESH_BLEND_FACTORS`.
    rst_factor target_factor;
    // Which side is not drawn.
    rst_cull cull;
    // Which pixels are drawn.
    rst_depth_test depth_test;
    // Zero.
    uint8_t reserved[3];
} rst_material;

// ---- Meshes -------------------------------------------------------------------------------------

// Vertices and indices that the renderer keeps. Zero is null.
typedef struct rst_mesh {
    // Opaque.
    uint64_t id;
} rst_mesh;

// One camera's draws in drawing order, with all that they need. Zero is null.
typedef struct rst_mesh_list {
    // Opaque.
    uint64_t id;
} rst_mesh_list;

// A position or a direction.
typedef struct rst_vector {
    // To the right, for a camera that has not turned.
    float x;
    // Upward; on the screen, downward.
    float y;
    // Forward if left-handed, and backward if right-handed.
    float z;
} rst_vector;

// A point `p` is in front of a plane if `dot(normal, p) + offset` is positive.
typedef struct rst_plane {
    // Points to the front.
    rst_vector normal;
    // The distance of the origin from the plane.
    float offset;
} rst_plane;

// A corner of a triangle or an end of a line.
typedef struct rst_vertex {
    // No further than `RST_MAX_COORDINATE` from zero, like `u` and `v`.
    rst_vector position;
    // Multiplies the texture.
    rst_color color;
    // Across the texture.
    float u;
    // Down the texture.
    float v;
} rst_vertex;

// Adds its colour to the vertices within its radius.
typedef struct rst_light {
    // In the world.
    rst_vector position;
    // Where its light ends.
    float radius;
    // Where a spot light points. Any length but zero.
    rst_vector direction;
    // The full angle of a spot light's cone, in degrees: at most 360. Zero makes a point light.
    float cone;
    // Its alpha is ignored.
    rst_color color;
    // In a portal world, the group that it is in. `RST_NO_GROUP` lights them all.
    uint32_t group;
} rst_light;

// `rst_camera.flags`: the camera looks along -z, and front faces are anticlockwise on the screen.
// Without it the camera looks along +z, and they are clockwise.
#define RST_CAMERA_RIGHT_HANDED 1

// `projection` gives depths from -1 to 1, as OpenGL's do, and not from 0 to 1.
#define RST_CAMERA_SIGNED_DEPTH 2

// There is no camera: x and y are the canvas's world pixels, and z is the depth, from 0 to 1. By
// default nothing is then culled, and depth is neither tested nor written.
#define RST_CAMERA_SCREEN 4

// A way of looking at the world: by the game's own matrices, or by a few numbers.
//
// A matrix has its translation in elements 12 to 14, as both Direct3D's and OpenGL's have.
typedef struct rst_camera {
    // `RST_CAMERA_*` bits.
    uint32_t flags;
    // In the target's pixels. All-zero is the canvas's viewport; a scene needs it spelled out.
    rst_rect viewport;
    // The eye, unless there is a `view`.
    rst_vector position;
    // Of any length. All-zero is along the z axis.
    rst_vector forward;
    // A hint, which need not be at right angles to `forward`. All-zero is +y.
    rst_vector up;
    // From the viewport's left edge to its right, in degrees, unless there is a `projection`. Zero
    // is 90.
    float field_of_view;
    // Nothing nearer is drawn. Zero is 1.
    float near_plane;
    // Nothing further is drawn. Zero is no limit.
    float far_plane;
    // From the world to the camera. All-zero is made from `position`, `forward` and `up`.
    float view[16];
    // From the camera to clip space, with y up. All-zero is made from the three numbers above.
    float projection[16];
    // Zero.
    uint32_t reserved;
} rst_camera;

// The columns from `left` up to, but not including, `right`.
typedef struct rst_span {
    // In the target's pixels.
    uint16_t left;
    // In the target's pixels.
    uint16_t right;
} rst_span;

// Limits a draw to a span in each of some rows, and to the space between planes. Portal worlds
// clip with these.
typedef struct rst_aperture {
    // The target's row of the first span.
    uint32_t top;
    // Where its spans start in the pass's array of them.
    uint32_t first_span;
    // One for each row. Zero leaves the whole viewport.
    uint32_t span_count;
    // In the world. What lies behind one is not drawn. An all-zero plane has nothing behind it.
    rst_plane planes[3];
} rst_aperture;

// What indices are joined into: one of `RST_PRIMITIVE_*`.
typedef uint32_t rst_primitive;

// A triangle for every three. Its front is the side that `cross(b - a, c - a)` points to.
#define RST_PRIMITIVE_TRIANGLES 0

// A line, one pixel wide, for every two.
#define RST_PRIMITIVE_LINES 1

// Triangles or lines of one material.
typedef struct rst_mesh_draw {
    // The game's own; picking reports it.
    uint64_t tag;
    // Null is the pass's own vertices and indices.
    rst_mesh mesh;
    // The first index; or where there are no indices, the first vertex.
    uint32_t first;
    // How many are drawn. Zero is all from `first` on.
    uint32_t count;
    // What they are joined into.
    rst_primitive primitive;
    // One more than the place of an aperture in the pass's array. Zero is none.
    uint32_t aperture;
    // Where its lights start in the pass's array of them.
    uint32_t first_light;
    // How many it has.
    uint32_t light_count;
    // From the mesh to the world: affine, and laid out like a camera's. All-zero is the identity.
    float transform[16];
    // How it is drawn.
    rst_material material;
} rst_mesh_draw;

// `rst_mesh_pass.flags`: first sets the viewport to `clear_color`.
#define RST_PASS_CLEAR_COLOR 1

// First sets the viewport's depth to `1 - clear_nearness`.
#define RST_PASS_CLEAR_DEPTH 2

// The nearest surface under a pixel.
typedef struct rst_mesh_hit {
    // The draw's tag.
    uint64_t tag;
    // The draw's place in the list, or -1 if nothing is there.
    int32_t index;
    // In the world.
    rst_vector position;
} rst_mesh_hit;

// Clears and draws under one camera. Only `draws` is needed, or only a clear.
typedef struct rst_mesh_pass {
    // `sizeof(rst_mesh_pass)`.
    uint32_t struct_size;
    // `RST_PASS_*` bits.
    uint32_t flags;
    // With `RST_PASS_CLEAR_COLOR`.
    rst_color clear_color;
    // With `RST_PASS_CLEAR_DEPTH`: from 0, which is the far plane, to 1.
    float clear_nearness;
    // In drawing order.
    const rst_mesh_draw *draws;
    // How many there are.
    size_t draw_count;
    // `sizeof(rst_mesh_draw)`.
    size_t draw_size;
    // For the draws that name no mesh.
    const rst_vertex *vertices;
    // How many there are.
    size_t vertex_count;
    // Into `vertices`. With none, those are taken in order.
    const void *indices;
    // How many there are.
    size_t index_count;
    // 2 for `uint16_t`, or 4 for `uint32_t`.
    size_t index_size;
    // Named by the draws.
    const rst_light *lights;
    // How many there are.
    size_t light_count;
    // `sizeof(rst_light)`.
    size_t light_size;
    // Named by the draws.
    const rst_aperture *apertures;
    // How many there are.
    size_t aperture_count;
    // `sizeof(rst_aperture)`.
    size_t aperture_size;
    // Named by the apertures.
    const rst_span *spans;
    // How many there are.
    size_t span_count;
    // Where it all goes.
    rst_camera camera;
} rst_mesh_pass;

// Creates a mesh. `index_size` is 2 or 4. With no indices, the vertices are taken in order.
RST_API rst_status RST_CALL rst_mesh_create(rst_renderer *renderer, const rst_vertex *vertices,
    size_t vertex_count, const void *indices, size_t index_count, size_t index_size, rst_mesh *out);

// Destroys a mesh. Draws already made keep their pixels.
RST_API rst_status RST_CALL rst_mesh_destroy(rst_renderer *renderer, rst_mesh mesh);

// Replaces `count` vertices from `first` on. Draws already made keep the old ones, and a GPU is
// sent only these.
RST_API rst_status RST_CALL rst_mesh_update(rst_renderer *renderer, rst_mesh mesh, uint32_t first,
    const rst_vertex *vertices, size_t count);

// Draws a pass on a canvas with an RGBA target, inside its clip. If one draw is at fault, none is
// drawn.
//
// A target keeps its depth from pass to pass. That starts at the far plane, and starts there again
// after a change of backend.
RST_API rst_status RST_CALL rst_canvas_draw_meshes(rst_renderer *renderer, rst_canvas canvas,
    const rst_mesh_pass *pass);

// Creates an empty list, for a portal world to fill.
RST_API rst_status RST_CALL rst_mesh_list_create(rst_renderer *renderer, rst_mesh_list *out);

// Destroys a list.
RST_API rst_status RST_CALL rst_mesh_list_destroy(rst_renderer *renderer, rst_mesh_list list);

// Gives a list as the pass that draws it. Its arrays are the list's own, and hold until the list is
// filled again or destroyed. Set `out->struct_size` first.
RST_API rst_status RST_CALL rst_mesh_list_get_pass(rst_renderer *renderer, rst_mesh_list list,
    rst_mesh_pass *out);

// Finds the nearest triangle of a list that is drawn on a pixel of the target.
RST_API rst_status RST_CALL rst_mesh_list_pick(rst_renderer *renderer, rst_mesh_list list,
    rst_point pixel, rst_mesh_hit *out);

// Draws a list, as `rst_canvas_draw_meshes` draws its pass.
RST_API rst_status RST_CALL rst_canvas_draw_mesh_list(rst_renderer *renderer, rst_canvas canvas,
    rst_mesh_list list);

// ---- Portal worlds ------------------------------------------------------------------------------

// A world of groups and portals. Zero is null.
typedef struct rst_portals {
    // Opaque.
    uint64_t id;
} rst_portals;

// In place of a group's number. Such a camera is outside the level and sees every group, unclipped;
// such an object is clipped only to the viewport.
#define RST_NO_GROUP 4294967295

// A new world, with every group empty.
typedef struct rst_portals_desc {
    // `sizeof(rst_portals_desc)`.
    uint32_t struct_size;
    // Groups are numbered from 0.
    uint32_t group_count;
    // How far past a portal a surface still counts, so that windows in its plane are drawn. Zero is
    // 0.5, which suits corridors 256 wide: scale it with the world's units.
    float slack;
    // Zero.
    uint32_t reserved;
} rst_portals_desc;

// A one-way opening, of any shape: the union of its triangles.
typedef struct rst_portal {
    // The group behind it.
    uint32_t group;
    // Where its corners start in its owner's array of them.
    uint32_t first_corner;
    // Three for each triangle, whose front faces into the owner.
    uint32_t corner_count;
} rst_portal;

// A node of a group's BSP tree, whose root is the first. A child comes later than its parent.
typedef struct rst_bsp_node {
    // With a normal of length 1. A point within a sixteenth of the slack is on both sides.
    rst_plane plane;
    // The child in front. Zero is inside the group.
    uint32_t front;
    // The child behind. Zero is outside the group.
    uint32_t back;
} rst_bsp_node;

// `rst_sight_node.child_count`: nothing is known from here on, so every portal is tried.
#define RST_SIGHT_UNKNOWN 4294967295

// A portal that can be seen through those before it in a chain. A tree is its root, and then the
// trees of the root's children.
typedef struct rst_sight_node {
    // Its place among the portals of the group behind the parent; for a root, of the tree's group.
    uint32_t portal;
    // How many portals of the group behind it can be seen.
    uint32_t child_count;
} rst_sight_node;

// `rst_model.flags`: the light at the model's centre is taken from its material's `darkness`, and
// its vertices are not lit one by one.
#define RST_MODEL_LIT_AT_CENTER 1

// A mesh that moves, for one frame. One of several materials is several of these.
typedef struct rst_model {
    // The group that holds its centre. It is also drawn behind the portals that its bounds touch.
    uint32_t group;
    // `RST_MODEL_*` bits.
    uint32_t flags;
    // With a mesh, and with no aperture or lights: the world sets those.
    rst_mesh_draw draw;
} rst_model;

// A line, a triangle or a quad with free corners, for one frame. It takes no light.
typedef struct rst_polygon {
    // The game's own; picking reports it.
    uint64_t tag;
    // As for a model.
    uint32_t group;
    // From 2 to 4. Zero is 4.
    uint32_t corner_count;
    // In the world, in order round its edge.
    rst_vertex corners[4];
    // How it is drawn.
    rst_material material;
} rst_polygon;

// A rectangle of an atlas, and its place in a frame of a particle.
typedef struct rst_piece {
    // In texels. All-zero is the whole texture.
    rst_rect source;
    // From the particle's position to the source's top-left corner, in pixels to the right.
    float x;
    // The same, in pixels downward.
    float y;
    // In pixels. A negative one extends to the left. With `height` also zero, the source's own.
    float width;
    // In pixels. A negative one extends upward.
    float height;
} rst_piece;

// Quads that face the camera, for one frame. They take no light.
typedef struct rst_particle {
    // The game's own; picking reports it.
    uint64_t tag;
    // As for a model.
    uint32_t group;
    // In the world.
    rst_vector position;
    // World units to a pixel. With `scale_y` also zero, 1.
    float scale_x;
    // See `scale_x`.
    float scale_y;
    // Clockwise on the screen, in degrees.
    float roll;
    // How far it is moved toward the eye, so that it does not cut into walls; at most half way.
    float pull;
    // Where its frame's pieces start in the cast's array of them.
    uint32_t first_piece;
    // How many its frame has. Zero is the whole texture, centred.
    uint32_t piece_count;
    // If not all-zero, it is turned as for a camera with this `forward` and this `up`.
    rst_vector forward;
    // See `forward`.
    rst_vector up;
    // How it is drawn. Its colour is the tint.
    rst_material material;
} rst_particle;

// `rst_portals_frame.flags`: does not clear the viewport's colour first.
#define RST_FRAME_KEEP_COLOR 128

// Does not clear its depth first.
#define RST_FRAME_KEEP_DEPTH 256

// One camera's look at a portal world.
typedef struct rst_portals_frame {
    // `sizeof(rst_portals_frame)`.
    uint32_t struct_size;
    // `RST_FRAME_KEEP_COLOR` and `RST_FRAME_KEEP_DEPTH`.
    uint32_t flags;
    // The group that the eye is in, or `RST_NO_GROUP`. The game keeps it: see `rst_portals_move`.
    uint32_t group;
    // What shows where nothing is drawn. It is opaque whatever its alpha.
    rst_color background;
    // In a group, it must be a perspective.
    rst_camera camera;
} rst_portals_frame;

// A group, as it is seen along one path of portals.
typedef struct rst_visit {
    // A group may be visited several times.
    uint32_t group;
    // The place of the visit that it is seen from, which comes earlier; or -1.
    int32_t parent;
    // Which of the portals of the parent's group it is seen through; or -1.
    int32_t portal;
    // Around the pixels that look into it.
    rst_rect bounds;
} rst_visit;

// All that one group of a portal world holds.
typedef struct rst_group_desc {
    // `sizeof(rst_group_desc)`.
    uint32_t struct_size;
    // Zero.
    uint32_t reserved;
    // Its surfaces: each with a mesh, and with no aperture or lights, which the world sets. The
    // meshes are not copied, so that `rst_mesh_update` animates them.
    const rst_mesh_draw *parts;
    // How many there are.
    size_t part_count;
    // `sizeof(rst_mesh_draw)`.
    size_t part_size;
    // The ways out of it. Each neighbour lists its own way back.
    const rst_portal *portals;
    // How many there are.
    size_t portal_count;
    // `sizeof(rst_portal)`.
    size_t portal_size;
    // Named by the portals.
    const rst_vector *corners;
    // How many there are.
    size_t corner_count;
    // Only for `rst_portals_find_groups`. With none, the group holds no point.
    const rst_bsp_node *nodes;
    // How many there are.
    size_t node_count;
    // The groups whose lights reach it, besides its own. With none, a light reaches it if the
    // light's sphere touches every portal on some way here.
    const uint32_t *lit_from;
    // How many there are.
    size_t lit_from_count;
} rst_group_desc;

// All that moves in a portal world in one frame. Every camera of the frame can be given the same.
typedef struct rst_portals_cast {
    // `sizeof(rst_portals_cast)`.
    uint32_t struct_size;
    // Zero.
    uint32_t reserved;
    // In any order, like the polygons and the particles.
    const rst_model *models;
    // How many there are.
    size_t model_count;
    // `sizeof(rst_model)`.
    size_t model_size;
    // Lines too.
    const rst_polygon *polygons;
    // How many there are.
    size_t polygon_count;
    // `sizeof(rst_polygon)`.
    size_t polygon_size;
    // Turned anew for each camera.
    const rst_particle *particles;
    // How many there are.
    size_t particle_count;
    // `sizeof(rst_particle)`.
    size_t particle_size;
    // Only those that particles name are read, so this can be every frame of every animation.
    const rst_piece *pieces;
    // How many there are.
    size_t piece_count;
    // `sizeof(rst_piece)`.
    size_t piece_size;
    // For the groups' parts and the models.
    const rst_light *lights;
    // How many there are.
    size_t light_count;
    // `sizeof(rst_light)`.
    size_t light_size;
} rst_portals_cast;

// Creates a world of empty groups.
RST_API rst_status RST_CALL rst_portals_create(rst_renderer *renderer, const rst_portals_desc *desc,
    rst_portals *out);

// Destroys a world, but not its meshes and textures.
RST_API rst_status RST_CALL rst_portals_destroy(rst_renderer *renderer, rst_portals world);

// Defines or replaces a group. If that changes its portals, the world's sight trees are dropped.
RST_API rst_status RST_CALL rst_portals_set_group(rst_renderer *renderer, rst_portals world,
    uint32_t group, const rst_group_desc *desc);

// Gives a group the game's visibility data, once every group is set: a tree for each of some of
// its portals, one after another. From that group, no camera then looks along a chain of portals
// that a tree leaves out. A portal with no tree is followed everywhere.
RST_API rst_status RST_CALL rst_portals_set_sight(rst_renderer *renderer, rst_portals world,
    uint32_t group, const rst_sight_node *nodes, size_t count);

// Replaces every group's sight trees with ones worked out from the portals. They never change a
// pixel.
RST_API rst_status RST_CALL rst_portals_generate_sight(rst_renderer *renderer, rst_portals world);

// Gives the number of nodes in a group's sight trees, and writes the first `capacity` of them.
RST_API rst_status RST_CALL rst_portals_get_sight(rst_renderer *renderer, rst_portals world,
    uint32_t group, rst_sight_node *nodes, size_t capacity, size_t *count);

// Gives the group that a point in `group` is in after it moves in a straight line, through any
// portals on the way. Walls do not stop it, and a point in `RST_NO_GROUP` stays there.
RST_API rst_status RST_CALL rst_portals_move(rst_renderer *renderer, rst_portals world,
    uint32_t group, rst_vector start, rst_vector end, uint32_t *out);

// Gives the number of groups whose BSP trees hold a point, and writes the first `capacity` of
// them, in ascending order.
RST_API rst_status RST_CALL rst_portals_find_groups(rst_renderer *renderer, rst_portals world,
    rst_vector point, uint32_t *groups, size_t capacity, size_t *count);

// Replaces a list's pass with what a camera sees: solids, and then what blends, from far to near.
// `cast` may be null.
RST_API rst_status RST_CALL rst_portals_fill_list(rst_renderer *renderer, rst_portals world,
    const rst_portals_frame *frame, const rst_portals_cast *cast, rst_mesh_list list);

// Gives the number of visits that the world's last list was filled from, and writes the first
// `capacity` of them, from near to far along each path. Their groups are those in sight.
RST_API rst_status RST_CALL rst_portals_get_visits(rst_renderer *renderer, rst_portals world,
    rst_visit *visits, size_t capacity, size_t visit_size, size_t *count);

// ---- Tiled maps ---------------------------------------------------------------------------------

// A Tiled map, with its images. Zero is null. The calls that take one are in the library only if
// it is built with the Cargo feature `tiled`, as it is by default.
typedef struct rst_tiled {
    // Opaque.
    uint64_t id;
} rst_tiled;

// The most bytes in one file of a Tiled map, and in all the names and values that a map keeps.
#define RST_MAX_TILED_BYTES 268435456

// The most cells in all the layers of a Tiled map, which also bounds what is decompressed. The
// sides of a layer or a chunk count as the next multiple of 16.
#define RST_MAX_TILED_CELLS 134217728

// The most pixels in all the images of a Tiled map.
#define RST_MAX_TILED_PIXELS 268435456

// The most layers in a Tiled map, and the most tilesets.
#define RST_MAX_TILED_LAYERS 65536

// The deepest that a Tiled file's elements may nest, or templates name one another.
#define RST_MAX_TILED_DEPTH 64

// How a map's cells are laid out: one of the next four.
typedef uint32_t rst_tiled_orientation;

// Rectangles.
#define RST_TILED_ORTHOGONAL 0

// Diamonds, in a diamond.
#define RST_TILED_ISOMETRIC 1

// Diamonds, with every other row or column shifted.
#define RST_TILED_STAGGERED 2

// Hexagons.
#define RST_TILED_HEXAGONAL 3

// What a layer holds: one of `RST_TILED_LAYER_*`.
typedef uint32_t rst_tiled_layer_kind;

// Cells.
#define RST_TILED_LAYER_TILES 0

// Objects.
#define RST_TILED_LAYER_OBJECTS 1

// One image, which may repeat.
#define RST_TILED_LAYER_IMAGE 2

// The layers that follow it and name it as their parent.
#define RST_TILED_LAYER_GROUP 3

// What an object is: one of `RST_TILED_SHAPE_*`. Only tiles are drawn.
typedef uint32_t rst_tiled_shape;

// A rectangle.
#define RST_TILED_SHAPE_RECTANGLE 0

// An ellipse in the object's box.
#define RST_TILED_SHAPE_ELLIPSE 1

// A point.
#define RST_TILED_SHAPE_POINT 2

// A closed run of points.
#define RST_TILED_SHAPE_POLYGON 3

// An open run of points.
#define RST_TILED_SHAPE_POLYLINE 4

// Text.
#define RST_TILED_SHAPE_TEXT 5

// A tile, stretched to the object's box.
#define RST_TILED_SHAPE_TILE 6

// The object's box, with round ends.
#define RST_TILED_SHAPE_CAPSULE 7

// A property's type: one of `RST_TILED_VALUE_*`.
typedef uint32_t rst_tiled_value;

// Text.
#define RST_TILED_VALUE_STRING 0

// A whole number.
#define RST_TILED_VALUE_INT 1

// A real number.
#define RST_TILED_VALUE_FLOAT 2

// One or zero.
#define RST_TILED_VALUE_BOOL 3

// A colour.
#define RST_TILED_VALUE_COLOR 4

// A path, which leads from where the map's own path does.
#define RST_TILED_VALUE_FILE 5

// An object's `id`.
#define RST_TILED_VALUE_OBJECT 6

// In a cell or an object's `gid`: mirrors the tile.
#define RST_TILED_FLIP_X 2147483648

// Turns the tile upside down.
#define RST_TILED_FLIP_Y 1073741824

// Swaps the tile's axes, before the other two. On a hexagonal map, turns it 60 degrees after them.
#define RST_TILED_FLIP_DIAGONAL 536870912

// On a hexagonal map, turns the tile 120 degrees.
#define RST_TILED_TURN_120 268435456

// The bits that hold the tile's number. Zero is no tile.
#define RST_TILED_ID_MASK 268435455

// `rst_tiled_frame.flags`: layers keep their places wherever the view is, as in the pictures that
// Tiled exports.
#define RST_FRAME_NO_PARALLAX 512

// Leaves out text objects. Rastrum does not draw them, so without this a visible one is an error.
#define RST_FRAME_SKIP_TEXT 1024

// One look at a Tiled map.
typedef struct rst_tiled_frame {
    // `sizeof(rst_tiled_frame)`.
    uint32_t struct_size;
    // `RST_FRAME_NO_PARALLAX` and `RST_FRAME_SKIP_TEXT`.
    uint32_t flags;
    // What the list has to cover. Give the canvas the same view.
    rst_view view;
    // Milliseconds since the tiles' animations began.
    uint64_t time;
    // The first layer to list.
    uint32_t first_layer;
    // How many to list, a group at the end bringing all that it holds. Zero is all the rest.
    uint32_t layer_count;
} rst_tiled_frame;

// Where a map comes from.
typedef struct rst_tiled_desc {
    // `sizeof(rst_tiled_desc)`.
    uint32_t struct_size;
    // Zero.
    uint32_t reserved;
    // Of the map, in UTF-8. The paths of the files that it names are worked out from this one.
    const char *path;
    // Null reads the file system. Otherwise it is asked for each file, the map's first. It gives
    // the bytes and returns zero, or returns anything else if it has no such file. The bytes need
    // last only until it is next called or the map is made. It cannot use this renderer, and must
    // return, and not throw or jump.
    int32_t (RST_CALL *read)(void *user, const char *path, const void **bytes, size_t *size);
    // Passed to `read`.
    void *user;
} rst_tiled_desc;

// Reads a map in XML or JSON, with its tilesets, templates and images.
//
// A file that is missing or damaged, or that uses something that is not supported, gives
// `RST_ERROR_INVALID_ARGUMENT` with the file's name and the cause.
RST_API rst_status RST_CALL rst_tiled_create(rst_renderer *renderer, const rst_tiled_desc *desc,
    rst_tiled *out);

// Destroys a map and its images.
RST_API rst_status RST_CALL rst_tiled_destroy(rst_renderer *renderer, rst_tiled world);

// Hides a layer if `is_visible` is zero, and shows it otherwise. A hidden group hides all it holds.
RST_API rst_status RST_CALL rst_tiled_set_layer_visible(rst_renderer *renderer, rst_tiled world,
    uint32_t layer, uint32_t is_visible);

// Replaces an area of a layer's cells (all-zero is the map's `cells`), given row by row. Each is
// zero, or a tile's number with any `RST_TILED_FLIP_*` bits. On an infinite map the area may lie
// anywhere within `RST_MAX_MAP_SIDE` of zero.
RST_API rst_status RST_CALL rst_tiled_set_cells(rst_renderer *renderer, rst_tiled world,
    uint32_t layer, rst_rect area, const uint32_t *cells, size_t count);

// Reads an area of a layer's cells, as `rst_tiled_set_cells` takes them.
RST_API rst_status RST_CALL rst_tiled_get_cells(rst_renderer *renderer, rst_tiled world,
    uint32_t layer, rst_rect area, uint32_t *cells, size_t count);

// Gives the world pixel at the top-left of a cell's box, before any layer's offset or parallax.
// The cell need not be on the map.
RST_API rst_status RST_CALL rst_tiled_cell_to_world(rst_renderer *renderer, rst_tiled world,
    rst_point cell, rst_point *out);

// Replaces a list's quads with those that a view shows of the visible layers, in drawing order.
// They need an RGBA target. A tag has the layer's number in its high 32 bits. In the low ones, a
// cell has `(uint16_t)y << 16 | (uint16_t)x`, an object has its number, and an image has zero.
RST_API rst_status RST_CALL rst_tiled_fill_list(rst_renderer *renderer, rst_tiled world,
    const rst_tiled_frame *frame, rst_list list);

// A map as a whole. Here and below, text is UTF-8, is never null, and lasts as long as the map.
typedef struct rst_tiled_info {
    // `sizeof(rst_tiled_info)`, set by the caller.
    uint32_t struct_size;
    // How its cells are laid out.
    rst_tiled_orientation orientation;
    // Its cells. On an infinite map, the 16x16 chunks around the tiles that it was loaded with.
    rst_rect cells;
    // The world pixels in the picture that Tiled would export of it.
    rst_rect bounds;
    // Of a cell, in pixels.
    int32_t tile_width;
    // See `tile_width`.
    int32_t tile_height;
    // One or zero.
    uint32_t is_infinite;
    // Transparent if it has none. It is in no list: clear the target to it.
    rst_color background;
    // Groups included.
    uint32_t layer_count;
    // The number of its first property.
    uint32_t first_property;
    // How many it has.
    uint32_t property_count;
    // Zero.
    uint32_t reserved;
    // Its class in the editor.
    const char *class_name;
    // The one that it was loaded from.
    const char *path;
} rst_tiled_info;

// A layer. Its offset, parallax, opacity and tint include those of the groups around it.
typedef struct rst_tiled_layer {
    // `sizeof(rst_tiled_layer)`, set by the caller.
    uint32_t struct_size;
    // What it holds.
    rst_tiled_layer_kind kind;
    // The editor's, or zero.
    uint32_t id;
    // The number of its group, or -1.
    int32_t parent;
    // One or zero, whatever its groups are.
    uint32_t is_visible;
    // White if it has none.
    rst_color tint;
    // From 0 to 1.
    double opacity;
    // In world pixels.
    double offset_x;
    // See `offset_x`.
    double offset_y;
    // How fast it moves with the view: 1 is as the map does, and 0 is not at all.
    double parallax_x;
    // See `parallax_x`.
    double parallax_y;
    // The number of its first object. They are in the file's order.
    uint32_t first_object;
    // How many it has.
    uint32_t object_count;
    // The number of its first property.
    uint32_t first_property;
    // How many it has.
    uint32_t property_count;
    // Empty if it has none.
    const char *name;
    // Its class in the editor.
    const char *class_name;
} rst_tiled_layer;

// An object, with all that its template gives it.
typedef struct rst_tiled_object {
    // `sizeof(rst_tiled_object)`, set by the caller.
    uint32_t struct_size;
    // What it is.
    rst_tiled_shape shape;
    // The editor's, or zero.
    uint32_t id;
    // Its tile, as a cell would name it, or zero.
    uint32_t gid;
    // As the file has it.
    double x;
    // See `x`.
    double y;
    // The same in world pixels, before the layer's offset. Only an isometric map's differ.
    double world_x;
    // See `world_x`.
    double world_y;
    // Of its box.
    double width;
    // See `width`.
    double height;
    // Clockwise about its position, in degrees.
    double rotation;
    // One or zero.
    uint32_t is_visible;
    // Of a polygon or a polyline.
    uint32_t point_count;
    // The number of its first property.
    uint32_t first_property;
    // How many it has.
    uint32_t property_count;
    // The x and the y of each point, from its position. They last as long as the map.
    const double *points;
    // Empty if it has none.
    const char *name;
    // Its class in the editor. If that is empty, see its tile's.
    const char *class_name;
    // What a text object says.
    const char *text;
} rst_tiled_object;

// A tile of a tileset.
typedef struct rst_tiled_tile {
    // `sizeof(rst_tiled_tile)`, set by the caller.
    uint32_t struct_size;
    // Zero.
    uint32_t reserved;
    // The map's own, which the game's quads can draw too.
    rst_image image;
    // The tile's part of it.
    rst_rect source;
    // What its tileset adds to its position.
    rst_point offset;
    // The number of its first collision shape. They are measured from its top-left corner.
    uint32_t first_object;
    // How many it has.
    uint32_t object_count;
    // The number of its first property.
    uint32_t first_property;
    // How many it has.
    uint32_t property_count;
    // The number of its tileset's first property.
    uint32_t first_tileset_property;
    // How many that has.
    uint32_t tileset_property_count;
    // Its class in the editor.
    const char *class_name;
    // Empty if it has none.
    const char *tileset_name;
} rst_tiled_tile;

// A custom property. A class's members are named as `outer.inner`, and a list's items as `outer.0`.
typedef struct rst_tiled_property {
    // `sizeof(rst_tiled_property)`, set by the caller.
    uint32_t struct_size;
    // Its type.
    rst_tiled_value kind;
    // Its value, if it is a number, a boolean or an object; otherwise zero.
    double number;
    // Its value, if it is a colour that is set; otherwise zero.
    rst_color color;
    // Zero.
    uint32_t reserved;
    // As the editor shows it.
    const char *name;
    // Its value as text, whatever its type.
    const char *text;
} rst_tiled_property;

// Describes a map. Set `out->struct_size` first.
RST_API rst_status RST_CALL rst_tiled_get_info(rst_renderer *renderer, rst_tiled world,
    rst_tiled_info *out);

// Describes a layer. Layers are numbered from zero in drawing order, and a group comes just before
// those that it holds. Set `out->struct_size` first.
RST_API rst_status RST_CALL rst_tiled_get_layer(rst_renderer *renderer, rst_tiled world,
    uint32_t layer, rst_tiled_layer *out);

// Describes an object, by a number from a layer, a tile or a tag. Set `out->struct_size` first.
RST_API rst_status RST_CALL rst_tiled_get_object(rst_renderer *renderer, rst_tiled world,
    uint32_t object, rst_tiled_object *out);

// Describes the tile that a cell or an object names, with the frame that it shows `time`
// milliseconds into its animation. Set `out->struct_size` first.
RST_API rst_status RST_CALL rst_tiled_get_tile(rst_renderer *renderer, rst_tiled world,
    uint32_t gid, uint64_t time, rst_tiled_tile *out);

// Describes a property, by a number from its owner. Set `out->struct_size` first.
RST_API rst_status RST_CALL rst_tiled_get_property(rst_renderer *renderer, rst_tiled world,
    uint32_t property, rst_tiled_property *out);

#ifdef __cplusplus
}
#endif

#endif
