// The shapes of furniture, fittings, litter and scenery.

#ifndef SCANLINE_PROP_MODELS_H
#define SCANLINE_PROP_MODELS_H

#include "../common/sketch.h"

// What models paint in this colour is remapped, to suit the room.
#define FABRIC PURPLE

typedef enum prop_kind {
    PROP_BENCH,
    PROP_ARMCHAIR,
    PROP_STOOL,
    PROP_SOFA,
    PROP_BED,
    PROP_SCANNER,
    PROP_OPERATING_TABLE,
    PROP_DESK,
    PROP_COUNTER,
    PROP_TABLE,
    PROP_LAB_BENCH,
    PROP_CABINET,
    PROP_BOOKCASE,
    PROP_MEDICINES,
    PROP_CONSOLE,
    PROP_DRINKS,
    PROP_FISH_TANK,
    PROP_SCREEN,
    PROP_SINK,
    PROP_TROLLEY,
    PROP_CRATES,
    PROP_PLANT,
    PROP_PALM,
    PROP_FOUNTAIN,
    PROP_TREE,
    PROP_BLOSSOM,
    PROP_FIR,
    PROP_SHRUB,
    PROP_HEDGE,
    PROP_REEDS,
    PROP_LAMP_POST,
    PROP_RADIATOR,
    PROP_BIN,
    PROP_EXTINGUISHER,
    PROP_PICTURE,
    PROP_NOTICES,
    PROP_RED_CROSS,
    PROP_CAN,
    PROP_PAPERS,
    PROP_PUDDLE,
    PROP_DOOR_SHUT,
    PROP_DOOR_OPEN,
    PROP_DOOR_FRAME,
    PROP_KINDS
} prop_kind;

// Where a prop is on its tile, which decides its list and its drawing layer.
typedef enum placement {
    ON_FLOOR,
    STANDING,
    AGAINST_WALL,
    // A doorway is in two parts, so that people can be drawn between them.
    DOORWAY_BACK,
    DOORWAY_FRONT
} placement;

typedef struct prop_model {
    const solid *solids;
    // Its letter in a room's plan, if it has one.
    char symbol;
    placement placement;
    // Whether someone can sit at the centre of each of its tiles.
    bool is_seat;
    // The second tile that it covers when it faces south, or (0, 0).
    rst_point second_tile;
} prop_model;

extern const prop_model prop_models[PROP_KINDS];

// The second tile of a prop that faces south or east.
rst_point prop_second_tile(prop_kind kind, facing facing);

#endif
