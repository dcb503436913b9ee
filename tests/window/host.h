// One window of a toolkit, through Rastrum's header for it. Sizes are in the toolkit's own units.

#ifndef WINDOW_HOST_H
#define WINDOW_HOST_H

#include <rastrum.h>
#include <stdbool.h>

// Starts the toolkit too. It has no border, and is as large as it would be at a display scale of 1.
bool host_open(int width, int height);
// Stops the toolkit too, which closes its display.
void host_close(void);
// Handles the events that have come.
void host_pump(void);
void host_resize(int width, int height);
void host_minimise(void);
rst_window_desc host_desc(void);
rst_output host_output(void);
// The output pixel under the pointer.
rst_point host_pointer(void);

#endif
