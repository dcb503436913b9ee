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
