// All that is drawn over the scenery: the traps, the creatures and the bar.

#ifndef PLAYFIELD_OVERLAY_H
#define PLAYFIELD_OVERLAY_H

#include "../common/art.h"
#include "burrow.h"

enum { BAR_HEIGHT = 64, SKILLS = 4, SKILL_WIDTH = 44, SKILL_LEFT = 8, SKILL_TOP = 18 };
enum { CREATURE_POSES = 7, SPARKS = 24, MOST_SPRITES = 2 + CREATURES * SPARKS };

typedef struct overlay {
    rst_quad poses[CREATURE_POSES], hatch, door;
    // The last cast's.
    rst_quad sprites[MOST_SPRITES], bar[8 + 3 * SKILLS + CREATURES];
    art art;
} overlay;

// Fills an all-zero `overlay`.
void overlay_create(overlay *overlay, rst_renderer *renderer, demo_error *error);

// The game as it is now, for a view that shows `seen` of the level. The arrays hold until the next
// call.
rst_playfield_cast overlay_cast(overlay *overlay, const burrow *burrow, rst_rect seen,
                                demo_error *error);

// A frame that shows the game from about `scroll`, with its sky and its shake.
rst_playfield_frame overlay_frame(const burrow *burrow, int scroll, rst_view view,
                                  demo_error *error);

#endif
