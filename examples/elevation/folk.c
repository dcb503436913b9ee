#include "folk.h"

#include "sheets.h"

enum { WIDTH = 12, HEIGHT = 19 };

// clang-format off
static const char pictures[HEIGHT][WEST * FOLK_POSES * WIDTH + 1] = {
    "...CCCCCC..." "............" "...CCCCC...." "............" "...CCCCCC..." "............",
    "..CCCWWCCC.." "...CCCCCC..." "..CCCCCWC..." "...CCCCC...." "..CCCCCCCC.." "...CCCCCC...",
    ".CCCCWWCCCC." "..CCCWWCCC.." ".CCCCCCWCC.." "..CCCCCWC..." ".CCCCCCCCCC." "..CCCCCCCC..",
    ".cCCCCCCCCc." ".CCCCWWCCCC." ".cCCCCCCCC.." ".CCCCCCWCC.." ".cCCCCCCCCc." ".CCCCCCCCCC.",
    ".hcccccccch." ".cCCCCCCCCc." ".hhccccccccc" ".cCCCCCCCC.." ".ccCCCCCCcc." ".cCCCCCCCCc.",
    ".hssssssssh." ".hcccccccch." ".hhhhsssss.." ".hhccccccccc" ".hcccccccch." ".ccCCCCCCcc.",
    ".SS#SSSS#SS." ".hssssssssh." ".hhhSSS#SS.." ".hhhhsssss.." ".hhhhhhhhhh." ".hcccccccch.",
    ".SS#SSSS#SS." ".SS#SSSS#SS." ".hhsSSS#SS.." ".hhhSSS#SS.." ".ShhhhhhhhS." ".hhhhhhhhhh.",
    "..SSSSSSSS.." ".SS#SSSS#SS." "..hSSSSSSS.." ".hhsSSS#SS.." "..hhhhhhhh.." ".ShhhhhhhhS.",
    "...sSSSSs..." "..SSSSSSSS.." "...sSSSSs..." "..hSSSSSSS.." "...ssssss..." "..hhhhhhhh..",
    "..TTTWWTTT.." "...sSSSSs..." "..yyTTTT...." "...sSSSSs..." "..TTyyyyTT.." "...ssssss...",
    ".TTTTTTTTTT." "..TTTWWTTTT." ".yyyTtTTT..." "..yyTTTT...." ".TTyyyyyyTT." "..TTyyyyTTT.",
    ".tTTTTTTTTt." ".TTTTTTTTTS." ".yyyTtTTT..." ".yyyTttTTS.." ".tTyyyyyyTt." ".TTyyyyyyTS.",
    ".StTTTTTTtS." ".ttTTTTTTt.." "..yyTSSTT..." ".yyyTTtSS..." ".StTyyyyTtS." ".ttyyyyyyt..",
    "...pppppp..." ".S.pppppp..." "....pppp...." "..yypppp...." "...pppppp..." ".S.pppppp...",
    "...pppppp..." "...pppppp..." "....pppp...." "...pppppp..." "...pppppp..." "...pppppp...",
    "...pp..pp..." "...pp..##..." "....ppp....." "..ppp..ppp.." "...pp..pp..." "...pp..##...",
    "...##..##..." "...pp......." "....####...." "..##....###." "...##..##..." "...pp.......",
    "............" "...##......." "............" "............" "............" "...##.......",
};
// clang-format on

static const char letters[] = "CcWhSs#Ttpy";
static const uint8_t colors[] = {RED,          RED - 3,  WHITE + 2, BROWN,        SKIN,  SKIN - 2,
                                 CHARCOAL - 2, BLUE + 1, BLUE - 2,  CHARCOAL + 1, YELLOW};

void folk_art_create(folk_art *folk, art *art, demo_error *error) {
    static const uint8_t painted[] = {RED, BLUE, SKIN};
    static const uint8_t outfits[FOLK_OUTFITS][COUNT_OF(painted)] = {
        {RED, BLUE, SKIN},      {YELLOW, LEAF, TAN},    {WHITE, PINK - 1, SKIN},
        {PURPLE, ORANGE, SKIN}, {BLUE, WHITE - 1, TAN}, {LEAF, RED, SKIN}};
    for (int i = 0; i < FOLK_OUTFITS; i++)
        folk->outfits[i] = art_add_remap(art, painted, outfits[i], COUNT_OF(painted), error);
    for (int i = 0; i < WEST * FOLK_POSES; i++) {
        rst_quad quad = art_spell_sprite(art, &pictures[0][i * WIDTH], sizeof *pictures,
                                         (rst_point){WIDTH, HEIGHT}, letters, colors, error);
        // The scene centres a sprite on its cell; the feet are a little above the cell's edge.
        quad.x = 0, quad.y = i % FOLK_POSES - 3, quad.remap = art->remaps;
        folk->poses[i / FOLK_POSES][i % FOLK_POSES] = quad;
    }
}

rst_object folk_object(const folk_art *folk, int outfit, uint32_t map, stance stance) {
    // A step takes the new cell at once, and the offset then shrinks to nothing.
    int lead = stance.facing == EAST || stance.facing == SOUTH ? SQUARE - 1 : 0;
    rst_point at = stance.position, cell = {(at.x + lead) / SQUARE, (at.y + lead) / SQUARE};
    bool is_sideways = stance.facing == EAST || stance.facing == WEST;
    bool is_mirrored = is_sideways ? stance.facing == WEST : stance.pose >= WALK_POSES / 2;
    rst_object object = {
        .tag = (uint64_t)outfit + 1,
        .location = {map, cell},
        .offset = {at.x - cell.x * SQUARE, at.y - cell.y * SQUARE},
        .shadow = {3, -5, 10, 5},
        .flags = is_mirrored ? RST_ENTITY_FLIP_X : 0,
        .quad = folk->poses[is_sideways ? EAST : stance.facing][stance.pose / 2 % FOLK_POSES]};
    object.quad.remap_row = folk->outfits[outfit % FOLK_OUTFITS];
    return object;
}
