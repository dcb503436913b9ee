// The 2D parts of the picture, which are drawn over the 3D views with the canvas.

#ifndef PORTAL_HUD_H
#define PORTAL_HUD_H

#include "../common/screen.h"
#include "props.h"

// The title menu is shown for so many frames.
enum { MENU_FRAMES = 200 };

// The row under the pointer is chosen, or else each in turn.
void hud_draw_menu(screen *screen, uint32_t frame, const demo_controls *controls,
                   demo_error *error);

// A crosshair, two gauges, and what the camera knows of its place.
void hud_draw_gauges(screen *screen, uint32_t frame, const char *group_name, size_t visits,
                     demo_error *error);

// The rim and the name of an inset.
void hud_frame_inset(screen *screen, rst_rect inset, const char *name, demo_error *error);

// For a sun at this pixel.
void hud_draw_flare(screen *screen, const props *props, rst_point sun, demo_error *error);

#endif
