#include "prop_models.h"

#include "../common/trees.h"
#include "tile_art.h"

// clang-format off
#define LEGS(color, x0, x1, y0, y1, top) \
    BOX(color, x0, x0 + 2, y1 - 2, y1, 0, top), BOX(color, x1 - 2, x1, y1 - 2, y1, 0, top), \
    BOX(color, x1 - 2, x1, y0, y0 + 2, 0, top)
#define MONITOR(x, y, z) \
    BOX(CREAM, x - 6, x + 6, y - 7, y, z + 1, z + 12), BOX(GREY, x - 3, x + 3, y - 5, y, z, z + 1), \
    BOX(TEAL - 3, x - 5, x + 5, y, y, z + 3, z + 11), BOX(MINT + 2, x - 3, x + 2, y, y, z + 8, z + 9)
#define BOOKS(z, a, b, c) \
    BOX(BROWN - 5, -13, 13, -4, -4, z, z + 9), BOX(a, -12, -7, -4, -4, z, z + 8), \
    BOX(b, -6, -3, -4, -4, z, z + 6), BOX(c, -2, 3, -4, -4, z, z + 8), \
    BOX(CREAM, 4, 6, -4, -4, z, z + 7), BOX(b, 7, 12, -4, -4, z, z + 7)
#define BOTTLE(color, x, y, z) DRUM(color, x, y, z, z + 5, 5), DRUM(WHITE, x, y, z + 5, z + 7, 2)
#define DRAWER(x, z) \
    BOX(STEEL + 1, x, x + 11, 2, 2, z, z + 9), BOX(CHARCOAL, x + 4, x + 8, 2, 2, z + 5, z + 7)
#define SLEEPER(y, z) \
    BALL(SKIN, 0, y, z, 10), BALL(BROWN, -1, y - 2, z + 1, 10), \
    ROD(FABRIC + 1, 0, y + 10, z - 4, 0, y + 22, z - 4, 16), \
    ROD(FABRIC + 1, 0, y + 22, z - 4, 0, y + 36, z - 3, 12)
#define FROND(x, y, z) ROD(LEAF + 1, 0, 0, 34, x, y, z, 4), \
    ROD(LEAF, x, y, z, x * 8 / 5, y * 8 / 5, z - 7, 3)
#define FIN(x) BOX(WHITE, x, x + 2, -15, -12, 3, 15)

static const solid bench[] = {
    LEGS(CHARCOAL, -14, 14, -9, 7, 8), BOX(FABRIC, -15, 15, -9, 8, 8, 11),
    BOX(CHARCOAL, -12, -10, -11, -9, 8, 16), BOX(CHARCOAL, 10, 12, -11, -9, 8, 16),
    BOX(FABRIC, -15, 15, -11, -8, 14, 24), END};
static const solid armchair[] = {
    BOX(FABRIC - 2, -12, 12, -11, 8, 1, 8), BOX(FABRIC, -9, 9, -7, 9, 8, 11),
    BOX(FABRIC - 1, -12, 12, -12, -6, 8, 27), ROD(FABRIC, -11, -6, 12, -11, 7, 12, 7),
    ROD(FABRIC, 11, -6, 12, 11, 7, 12, 7), END};
static const solid stool[] = {
    DRUM(CHARCOAL, 0, 0, 0, 1, 16), DRUM(STEEL, 0, 0, 1, 8, 4), DRUM(FABRIC, 0, 0, 8, 11, 20), END};
static const solid sofa[] = {
    BOX(FABRIC - 2, -14, 46, -12, 8, 1, 8), BOX(FABRIC - 1, -14, 46, -13, -8, 8, 24),
    BOX(FABRIC, -10, 15, -8, 9, 8, 11), BOX(FABRIC, 17, 42, -8, 9, 8, 11),
    ROD(FABRIC, -8, -8, 21, 12, -8, 21, 11), ROD(FABRIC, 20, -8, 21, 40, -8, 21, 11),
    ROD(FABRIC, -12, -7, 12, -12, 7, 12, 9), ROD(FABRIC, 44, -7, 12, 44, 7, 12, 9),
    BOX(YELLOW, 12, 20, -5, -2, 11, 19), END};
static const solid bed[] = {
    LEGS(STEEL, -12, 12, -13, 43, 9), BOX(STEEL, -12, 12, -14, -12, 0, 28),
    BOX(WHITE, -11, 11, -12, 41, 9, 15), BOX(FABRIC + 1, -12, 12, 2, 40, 9, 16),
    BOX(WHITE + 1, -12, 12, 0, 4, 11, 17), ROD(WHITE + 1, -6, -8, 17, 6, -8, 17, 9),
    SLEEPER(-4, 21), BOX(STEEL, -12, 12, 41, 43, 8, 21), BOX(WOOD, -4, 4, 43, 44, 10, 20),
    BOX(WHITE + 2, -3, 3, 44, 44, 11, 18), DRUM(STEEL, 13, -13, 0, 44, 2),
    ROD(RED + 1, 13, -9, 35, 13, -9, 40, 5), END};
static const solid scanner[] = {
    BOX(WHITE, -15, 15, -14, 2, 0, 42), BOX(TEAL, -15, 15, -14, 2, 34, 37),
    BOX(TEAL, -15, 15, -14, 2, 0, 4), BOX(CHARCOAL - 3, -10, 10, 2, 2, 12, 26),
    BOX(CHARCOAL - 3, -7, 7, 2, 2, 26, 30), BOX(RED, 8, 11, 2, 2, 38, 41),
    BOX(GREY, -6, 6, 6, 38, 0, 11), BOX(STEEL + 1, -9, 9, 2, 45, 11, 15), SLEEPER(7, 20), END};
static const solid operating_table[] = {
    BOX(GREY, -7, 7, 2, 28, 0, 3), DRUM(STEEL, 0, 15, 3, 14, 12), BOX(MINT, -10, 10, -9, 42, 14, 18),
    SLEEPER(-2, 23), DRUM(STEEL, -13, -12, 0, 54, 3), ROD(STEEL, -13, -12, 54, 0, 8, 56, 3),
    DRUM(YELLOW + 3, 0, 8, 48, 50, 20), DRUM(WHITE, 0, 8, 50, 54, 24), END};
static const solid desk[] = {
    BOX(WOOD - 1, -15, -4, -10, 9, 0, 15), BOX(WOOD - 1, 12, 15, -10, 9, 0, 15),
    BOX(BROWN, -14, -5, 9, 9, 7, 8), BOX(WOOD, -16, 16, -11, 11, 15, 17), MONITOR(-6, -1, 17),
    BOX(CREAM, -12, 0, 3, 8, 17, 18), BOX(WHITE, 5, 12, -2, 8, 17, 18), DRUM(RED, 10, -7, 17, 21, 5),
    END};
static const solid counter[] = {
    BOX(CREAM, -16, 16, -7, 9, 0, 19), BOX(FABRIC, -16, 16, 9, 9, 11, 15),
    BOX(BROWN, -16, 16, -7, 9, 0, 3), BOX(WOOD, -16, 16, -9, 11, 19, 21),
    BOX(WHITE, -11, -3, -3, 6, 21, 23), BALL(YELLOW, 8, 4, 22, 6), END};
static const solid table[] = {
    DRUM(CHARCOAL, 0, 0, 0, 1, 18), DRUM(STEEL, 0, 0, 1, 15, 4), DRUM(WHITE - 1, 0, 0, 15, 17, 40),
    DRUM(ORANGE, -7, 4, 17, 21, 5), DRUM(BROWN, 7, -3, 17, 21, 5), LID(FABRIC, 1, 8, 3, 9, 18),
    DRUM(SKY, -3, -4, 17, 24, 4), BUSH(RED + 1, -3, -4, 27, 9), END};
static const solid lab_bench[] = {
    BOX(WHITE - 1, -16, 16, -13, 6, 0, 17), BOX(FABRIC + 1, -14, -1, 6, 6, 3, 15),
    BOX(FABRIC + 1, 1, 14, 6, 6, 3, 15), BOX(CHARCOAL + 1, -16, 16, -14, 8, 17, 19),
    BALL(GRASS + 1, -9, -3, 23, 10), DRUM(SKY + 2, -9, -3, 26, 34, 3), BOTTLE(RED, 0, 2, 19),
    BOTTLE(YELLOW, 1, -8, 19), ROD(WHITE, 10, -6, 20, 10, -6, 28, 4),
    ROD(WHITE, 10, -6, 28, 10, 0, 33, 4), END};
static const solid cabinet[] = {
    BOX(STEEL - 2, -13, 13, -13, 2, 0, 33), DRAWER(-12, 2), DRAWER(-12, 12), DRAWER(-12, 22),
    DRAWER(1, 2), DRAWER(1, 12), DRAWER(1, 22), BOX(CREAM, -9, 1, -10, -2, 33, 37), END};
static const solid bookcase[] = {
    BOX(WOOD - 1, -15, 15, -14, -4, 0, 43), BOOKS(2, BLUE, RED, LEAF), BOOKS(12, ORANGE, TEAL, RED),
    BOOKS(22, LEAF, YELLOW, BLUE), BOOKS(32, RED, SKY, ORANGE), END};
static const solid medicines[] = {
    BOX(WHITE, -15, 15, -14, 0, 0, 15), BOX(STEEL - 1, -15, 15, -14, -12, 15, 42),
    BOX(RED, -1, 1, 0, 0, 4, 12), BOX(RED, -4, 4, 0, 0, 7, 9), BOX(WHITE, -15, 15, -12, -5, 28, 30),
    BOTTLE(RED, -10, -4, 15), BOTTLE(BLUE, -2, -4, 15), BOTTLE(GRASS, 8, -4, 15),
    BOTTLE(ORANGE, -10, -8, 30), BOTTLE(TEAL, -1, -8, 30), BOTTLE(PINK, 9, -8, 30), END};
static const solid console[] = {
    BOX(STEEL, -14, 14, -13, -3, 0, 38), BOX(STEEL - 1, -14, 14, -3, 7, 0, 17),
    BOX(CHARCOAL - 3, -11, 11, -3, -3, 22, 35), ROD(GRASS + 3, -9, -2, 28, -3, -2, 28, 2),
    ROD(GRASS + 3, -3, -2, 28, 0, -2, 33, 2), ROD(GRASS + 3, 0, -2, 33, 3, -2, 26, 2),
    ROD(GRASS + 3, 3, -2, 26, 9, -2, 28, 2), BALL(RED, -8, 3, 18, 4), BALL(YELLOW, -2, 3, 18, 4),
    LID(CHARCOAL, 3, 12, 0, 5, 17), BOX(CHARCOAL, -10, 10, 7, 7, 4, 6), END};
static const solid drinks[] = {
    BOX(RED, -13, 13, -13, 4, 0, 43), BOX(WHITE + 2, -11, 11, 4, 4, 35, 40),
    BOX(CHARCOAL - 2, -11, 4, 4, 4, 13, 33), BOX(ORANGE + 1, -9, -5, 4, 4, 25, 31),
    BOX(SKY, -3, 2, 4, 4, 25, 31), BOX(GRASS + 1, -9, -5, 4, 4, 16, 22),
    BOX(YELLOW, -3, 2, 4, 4, 16, 22), BOX(STEEL, 6, 11, 4, 4, 20, 32),
    BOX(CHARCOAL, -9, 9, 4, 4, 4, 9), END};
static const solid fish_tank[] = {
    BOX(BROWN, -15, 15, -12, 2, 0, 14), BOX(TEAL + 2, -14, 14, -11, 1, 14, 32),
    BOX(CREAM, -14, 14, -11, 1, 14, 17), BOX(CHARCOAL, -15, 15, -12, 2, 32, 34),
    ROD(ORANGE + 1, -7, 1, 25, -3, 1, 25, 4), ROD(YELLOW, 3, 1, 21, 5, 1, 21, 3),
    ROD(LEAF, 10, 1, 17, 9, 1, 27, 3), END};
static const solid screen[] = {
    DRUM(STEEL, -15, -2, 0, 38, 2), DRUM(STEEL, 15, -2, 0, 38, 2),
    ROD(STEEL, -15, -2, 38, 15, -2, 38, 2), DRUM(FABRIC + 2, -11, -2, 5, 36, 7),
    DRUM(FABRIC + 2, -6, -1, 5, 36, 7), DRUM(FABRIC + 2, 0, -2, 5, 36, 8),
    DRUM(FABRIC + 2, 6, -1, 5, 36, 7), DRUM(FABRIC + 2, 11, -2, 5, 36, 7), END};
static const solid sink[] = {
    BOX(WHITE - 1, -12, 12, -14, 1, 0, 16), BOX(WHITE, -13, 13, -14, 3, 16, 19),
    DRUM(SKY - 2, 0, -5, 19, 19, 18), ROD(STEEL, 0, -13, 24, 0, -9, 24, 3),
    BOX(STEEL, -10, 10, -15, -14, 19, 40), BOX(SKY + 2, -8, 8, -14, -14, 26, 38), END};
static const solid trolley[] = {
    LEGS(STEEL, -11, 11, -7, 7, 18), BOX(STEEL, -11, 11, -7, 7, 5, 6),
    BOX(STEEL + 1, -12, 12, -8, 8, 17, 19), BOX(FABRIC + 2, -8, 6, -4, 5, 6, 11),
    BOTTLE(BROWN + 1, -7, -2, 19), BOTTLE(BLUE, -1, -3, 19), DRUM(WHITE, 6, 2, 19, 22, 10), END};
static const solid crates[] = {
    BOX(WOOD + 1, -13, 11, -12, 11, 0, 16), BOX(BROWN + 1, -13, 11, -12, 11, 7, 9),
    BOX(WOOD + 2, -10, 5, -10, 5, 16, 28), BOX(CREAM, -4, -1, -10, 5, 16, 28), END};
static const solid plant[] = {
    DRUM(BRICK, 0, 0, 0, 9, 14), DRUM(BRICK + 1, 0, 0, 9, 12, 18), DRUM(BROWN - 3, 0, 0, 12, 12, 14),
    BUSH(LEAF, -4, 4, 21, 20), BUSH(LEAF, 5, -3, 23, 20), BUSH(LEAF + 1, 0, 0, 32, 22),
    BALL(PINK, 3, 8, 30, 4), BALL(PINK, 9, 2, 32, 4), END};
static const solid palm[] = {
    DRUM(WHITE, 0, 0, 0, 12, 17), DRUM(BROWN - 3, 0, 0, 12, 12, 13), ROD(WOOD - 1, 0, 0, 12, 0, 0, 34, 4),
    FROND(8, 0, 41), FROND(-8, 0, 40), FROND(0, 8, 41), FROND(0, -8, 40), FROND(6, -6, 37),
    FROND(-6, 6, 37), FROND(5, 5, 38), FROND(-4, -4, 44), END};
static const solid fountain[] = {
    DRUM(CREAM - 1, 0, 0, 0, 8, 44), DRUM(BLUE + 2, 0, 0, 8, 8, 36), DRUM(CREAM - 1, 0, 0, 8, 20, 7),
    DRUM(CREAM - 1, 0, 0, 20, 23, 22), DRUM(BLUE + 2, 0, 0, 23, 23, 16),
    ROD(SKY + 2, 0, 0, 23, 0, 0, 34, 3), BUSH(SKY + 2, 0, 0, 35, 11), END};
static const solid shrub[] = {
    BUSH(LEAF + 1, -4, 4, 9, 24), BUSH(LEAF, 5, -4, 10, 24), BUSH(GRASS, 0, 0, 17, 22),
    BALL(RED + 1, 2, 10, 16, 4), BALL(RED + 1, 10, 2, 18, 4), BALL(YELLOW, 5, 5, 23, 4), END};
static const solid hedge[] = {
    BUSH(LEAF - 1, -11, 0, 9, 22), BUSH(LEAF - 1, 0, 0, 10, 22), BUSH(LEAF - 1, 11, 0, 9, 22),
    BUSH(LEAF, -6, 0, 16, 20), BUSH(LEAF, 6, 0, 16, 20), END};
static const solid reeds[] = {
    DRUM(LEAF + 1, 6, 5, 0, 0, 14), ROD(GRASS, -3, 0, 0, -7, 1, 20, 2), ROD(GRASS, 0, -2, 0, 0, -2, 26, 2),
    ROD(GRASS, 2, -4, 0, 6, -6, 18, 2), ROD(BROWN, 0, -2, 22, 0, -2, 28, 4), END};
static const solid lamp_post[] = {
    DRUM(CHARCOAL, 0, 0, 0, 8, 8), DRUM(CHARCOAL, 0, 0, 8, 54, 4), BALL(YELLOW + 3, 0, 0, 58, 12), END};
static const solid radiator[] = {
    BOX(GREY, -11, 11, -15, -13, 4, 14), FIN(-11), FIN(-7), FIN(-3), FIN(1), FIN(5), FIN(9), END};
static const solid bin[] = {
    DRUM(TEAL - 1, 6, -11, 0, 12, 12), DRUM(CHARCOAL - 3, 6, -11, 12, 12, 9), BALL(WHITE, 6, -11, 13, 5),
    END};
static const solid extinguisher[] = {
    ROD(RED, 0, -13, 10, 0, -13, 19, 7), ROD(CHARCOAL, 0, -13, 24, 3, -13, 24, 3),
    BOX(WHITE, -2, 2, -11, -10, 13, 17), END};
static const solid picture[] = {
    BOX(BROWN, -11, 11, -16, -15, 24, 40), BOX(SKY + 1, -9, 9, -15, -15, 26, 38),
    BOX(GRASS, -9, 9, -15, -15, 26, 30), BOX(LEAF, -7, 0, -15, -15, 29, 33),
    BOX(YELLOW + 1, 3, 6, -15, -15, 34, 37), END};
static const solid notices[] = {
    BOX(WOOD, -12, 12, -16, -15, 23, 40), BOX(WHITE + 2, -10, -4, -15, -15, 29, 38),
    BOX(YELLOW + 1, -2, 3, -15, -15, 25, 31), BOX(PINK + 1, 5, 10, -15, -15, 30, 38),
    BOX(SKY + 1, -2, 3, -15, -15, 33, 38), END};
static const solid red_cross[] = {
    BOX(WHITE + 2, -7, 7, -16, -14, 25, 39), BOX(RED + 1, -2, 2, -14, -14, 27, 37),
    BOX(RED + 1, -5, 5, -14, -14, 30, 34), END};
static const solid can[] = {ROD(RED, -8, 7, 2, -4, 8, 2, 4), BALL(STEEL, -3, 8, 2, 3), END};
static const solid papers[] = {
    LID(WHITE, 2, 9, -9, -3, 0), LID(CREAM, 5, 11, -2, 3, 0), BUSH(WHITE, -7, 4, 2, 6), END};
static const solid puddle[] = {
    DRUM(GRASS + 2, -2, 3, 0, 0, 16), DRUM(GRASS + 2, 5, 2, 0, 0, 11), DRUM(YELLOW, -2, 3, 0, 0, 6), END};

#define JAMB(x) BOX(BROWN + 1, x, x + 3, WALL_BACK, WALL_FACE, 0, WALL_HEIGHT - 4)
static const solid door_shut[] = {
    JAMB(-16), BOX(FABRIC, -13, 13, -18, -17, 0, 42), BOX(SKY + 2, -6, 6, -17, -17, 25, 36),
    BOX(STEEL, -13, 13, -17, -17, 0, 6), BALL(YELLOW, 9, -16, 19, 3), END};
static const solid door_open[] = {
    JAMB(-16), BOX(FABRIC, -14, -12, -16, 6, 0, 41), BOX(SKY + 2, -12, -12, -11, 0, 25, 36),
    BOX(STEEL, -12, -12, -16, 6, 0, 6), BALL(YELLOW, -11, 3, 19, 3), END};
static const solid door_frame[] = {
    JAMB(13), BOX(BROWN + 1, -16, 16, WALL_BACK, WALL_FACE, WALL_HEIGHT - 4, WALL_HEIGHT),
    LID(WALL_CAP, -16, 16, WALL_BACK, WALL_FACE, WALL_HEIGHT), END};
// clang-format on

const prop_model prop_models[PROP_KINDS] = {
    [PROP_BENCH] = {bench, 'b', STANDING, .is_seat = true},
    [PROP_ARMCHAIR] = {armchair, 'a', STANDING, .is_seat = true},
    [PROP_STOOL] = {stool, 'o', STANDING, .is_seat = true},
    [PROP_SOFA] = {sofa, 's', STANDING, .is_seat = true, .second_tile = {1, 0}},
    [PROP_BED] = {bed, 'z', STANDING, .second_tile = {0, 1}},
    [PROP_SCANNER] = {scanner, 'x', STANDING, .second_tile = {0, 1}},
    [PROP_OPERATING_TABLE] = {operating_table, 'y', STANDING, .second_tile = {0, 1}},
    [PROP_DESK] = {desk, 'd', .placement = STANDING},
    [PROP_COUNTER] = {counter, 'r', .placement = STANDING},
    [PROP_TABLE] = {table, 't', .placement = STANDING},
    [PROP_LAB_BENCH] = {lab_bench, 'l', .placement = STANDING},
    [PROP_CABINET] = {cabinet, 'c', .placement = STANDING},
    [PROP_BOOKCASE] = {bookcase, 'k', .placement = STANDING},
    [PROP_MEDICINES] = {medicines, 'm', .placement = STANDING},
    [PROP_CONSOLE] = {console, 'e', .placement = STANDING},
    [PROP_DRINKS] = {drinks, 'j', .placement = STANDING},
    [PROP_FISH_TANK] = {fish_tank, 'f', .placement = STANDING},
    [PROP_SCREEN] = {screen, 'n', .placement = STANDING},
    [PROP_SINK] = {sink, 'w', .placement = STANDING},
    [PROP_TROLLEY] = {trolley, 'u', .placement = STANDING},
    [PROP_CRATES] = {crates, '#', .placement = STANDING},
    [PROP_PLANT] = {plant, 'p', .placement = STANDING},
    [PROP_PALM] = {palm, 'q', .placement = STANDING},
    [PROP_FOUNTAIN] = {fountain, '@', .placement = STANDING},
    [PROP_TREE] = {tree_model, '&', .placement = STANDING},
    [PROP_BLOSSOM] = {blossom_model, '%', .placement = STANDING},
    [PROP_FIR] = {fir_model, .placement = STANDING},
    [PROP_SHRUB] = {shrub, '*', .placement = STANDING},
    [PROP_HEDGE] = {hedge, 'h', .placement = STANDING},
    [PROP_REEDS] = {reeds, .placement = STANDING},
    [PROP_LAMP_POST] = {lamp_post, .placement = STANDING},
    [PROP_RADIATOR] = {radiator, .placement = AGAINST_WALL},
    [PROP_BIN] = {bin, .placement = AGAINST_WALL},
    [PROP_EXTINGUISHER] = {extinguisher, .placement = AGAINST_WALL},
    [PROP_PICTURE] = {picture, .placement = AGAINST_WALL},
    [PROP_NOTICES] = {notices, .placement = AGAINST_WALL},
    [PROP_RED_CROSS] = {red_cross, .placement = AGAINST_WALL},
    [PROP_CAN] = {can, .placement = ON_FLOOR},
    [PROP_PAPERS] = {papers, .placement = ON_FLOOR},
    [PROP_PUDDLE] = {puddle, .placement = ON_FLOOR},
    [PROP_DOOR_SHUT] = {door_shut, .placement = DOORWAY_BACK},
    [PROP_DOOR_OPEN] = {door_open, .placement = DOORWAY_BACK},
    [PROP_DOOR_FRAME] = {door_frame, .placement = DOORWAY_FRONT},
};

rst_point prop_second_tile(prop_kind kind, facing facing) {
    rst_point tile = prop_models[kind].second_tile;
    return facing == EAST ? (rst_point){tile.y, tile.x} : tile;
}
