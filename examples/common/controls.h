// What the player's controls do to a 2D demo. With all-zero controls, each does nothing.

#ifndef COMMON_CONTROLS_H
#define COMMON_CONTROLS_H

#include "../demo.h"

// Pans and zooms a view that fills the output.
rst_view controls_move_view(const demo_controls *controls, rst_view view);

// Pans and zooms a layer that is fitted to all of an output of this size.
rst_layer controls_move_layer(const demo_controls *controls, rst_layer layer, rst_point output);

// Gives the controls with their pointer on the texels of such a layer, if it is over any.
demo_controls controls_on_layer(const demo_controls *controls, rst_renderer *renderer,
                                const rst_layer *layer, rst_point output, demo_error *error);

// Adds quads to a list that light up the thing under the pointer. The canvas is RGBA, and has this
// view.
void controls_highlight(const demo_controls *controls, rst_renderer *renderer, rst_canvas canvas,
                        const rst_view *view, rst_list list, demo_error *error);

#endif
