// The wizard and the ghost, a letter to a pixel.

#include "pictures.h"

#include <string.h>

// clang-format off
static const char wizard[WIZARD_HEIGHT][2 * FIGURE_WIDTH + 1] = {
    "....##.............." "....##..............",
    "...#bB#............." "...#bB#.............",
    "....#bB#............" "....#bB#............",
    "....#bBB#.......##.." "....#bBB#.......##..",
    "...#bbByB#.....#**#." "...#bbByB#.....#**#.",
    "...#bbBBB#....#*WW*#" "...#bbBBB#....#*WW*#",
    "..#bbbBBBB#...#*WW*#" "..#bbbBBBB#...#*WW*#",
    ".#yyyyyyyyy##..#**#." ".#yyyyyyyyy##..#**#.",
    "#bbbbBBBBBBBB#..#y#." "#bbbbBBBBBBBB#..#y#.",
    ".##wwff#ff###...#s#." ".##wwff#ff###...#s#.",
    "..#wwffffff#....#s#." "..#wwffffff#....#s#.",
    "..#wwWWWfW#.....#s#." "..#wwWWWfW#.....#s#.",
    "..#bwWWWWW#....##s#." "..#bwWWWWW#....##s#.",
    ".#bbBwWWWW#####ffs#." ".#bbBwWWWW#####ffs#.",
    ".#bbBBwWWWBBBByffs#." ".#bbBBwWWWBBBByffs#.",
    ".#bbBBBwWWBBBBy##s#." ".#bbBBBwWWBBBBy##s#.",
    ".#bbbBBBW#bbbby##s#." ".#bbbBBBW#bbbby##s#.",
    ".#bbbBBBB#####..#s#." ".#bbbBBBB#####..#s#.",
    ".#yyyyyyyy#.....#s#." ".#yyyyyyyy#.....#s#.",
    ".#bbbBBBBB#.....#s#." ".#bbbBBBBB#.....#s#.",
    ".#bbbBBBBB#.....#s#." ".#bbbBBBBB#.....#s#.",
    "#bbbbBBbBBB#....#s#." "#bbbbBBbBBB#....#s#.",
    "#bbbBBBbBBB#....#s#." "#bbbBBBbBBB#....#s#.",
    "#yyyyyyyyyy#....#s#." "#yyyyyyyyyy#....#s#.",
    ".#ss####sss#....#s#." ".###ssss###.....###.",
    ".####..#####....###." "...######...........",
};

static const char ghost[GHOST_HEIGHT][FIGURE_WIDTH + 1] = {
    ".......wwwww........",
    ".....wwWWWWWww......",
    "....wWWWWWWWWWw.....",
    "...wWWWWWWWWWWWw....",
    "...wWWWW##WW##Ww....",
    "...wWWWW##WW##Ww....",
    "...wWWWWWWWWWWWw....",
    "..wwWWWWWW##WWWw.ww.",
    ".wWwWWWWWW##WWWwwWWw",
    "wWWWWWWWWWWWWWWWWWw.",
    ".wwWWWWWWWWWWWWWww..",
    "..wWWWWWWWWWWWWw....",
    "..wWWWWWWWWWWWWw....",
    ".wWWWWWWWWWWWWw.....",
    ".wWWWWWWWWWWWWw.....",
    "wWWwwWWWwwWWWw......",
    "wWw..wWw..wWw.......",
    "ww...ww...ww........",
};
// clang-format on

static uint8_t index_of(char letter) {
    static const char letters[] = ".#bBywWfs*";
    static const uint8_t indices[] = {CLEAR,      INK,        VIOLET + 6, VIOLET + 9, GOLD + 12,
                                      PEARL + 11, PEARL + 15, FLESH + 13, FLESH + 6,  ICE + 12};
    return indices[strchr(letters, letter) - letters];
}

uint8_t wizard_pixel(int x, int y) { return index_of(wizard[y][x]); }

uint8_t ghost_pixel(int x, int y) { return index_of(ghost[y][x]); }
