// The demos' colours: ramps from dark to light, so that light is an addition to the index and
// a change of clothes is a remap of one ramp to another.

#ifndef COMMON_PALETTE_H
#define COMMON_PALETTE_H

#include <rastrum.h>

#define RAMP_SHADES 12
#define PLAIN_SHADE 8
#define RAMP(number) ((number)*RAMP_SHADES + PLAIN_SHADE)

// Each is the plain shade of its ramp. Up to 8 may be taken off, or 3 added.
enum {
    CHARCOAL = RAMP(0),
    GREY = RAMP(1),
    STEEL = RAMP(2),
    WHITE = RAMP(3),
    CREAM = RAMP(4),
    WOOD = RAMP(5),
    BROWN = RAMP(6),
    BRICK = RAMP(7),
    RED = RAMP(8),
    ORANGE = RAMP(9),
    YELLOW = RAMP(10),
    GRASS = RAMP(11),
    LEAF = RAMP(12),
    MINT = RAMP(13),
    TEAL = RAMP(14),
    SKY = RAMP(15),
    BLUE = RAMP(16),
    PURPLE = RAMP(17),
    PINK = RAMP(18),
    SKIN = RAMP(19),
    TAN = RAMP(20),
    BLACK = 0,
    TRANSPARENT = 255
};

// Moves a colour along its ramp, stopping at the ends.
uint8_t shade(int color, int steps);

void palette_fill(rst_color colors[256]);

// Makes a remap turn the whole ramp of one colour into that of another.
void remap_ramp(uint8_t remap[256], int from, int to);

#endif
