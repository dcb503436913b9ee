#include "people_art.h"

// The colours that figures are painted in, before an outfit's remap.
enum { TOP = BLUE, TROUSERS = GREY, HAIR = BROWN };
enum { STANDING_HIP = 17, SITTING_HIP = 13, HIP_TO_HEAD = 19, UNITS_PER_POSE = 3 };

static const uint8_t painted[] = {TOP, TROUSERS, SKIN, HAIR};
static const uint8_t outfits[OUTFITS][COUNT_OF(painted)] = {
    {WHITE + 1, CHARCOAL, SKIN, GREY},  {WHITE + 1, BLUE - 3, TAN, CHARCOAL - 2},
    {SKY, WHITE, SKIN, YELLOW},         {SKY, WHITE, TAN, BROWN - 2},
    {TEAL + 1, TEAL, SKIN, TEAL},       {ORANGE, BLUE - 2, SKIN, BROWN},
    {RED, BLUE - 1, SKIN, BROWN},       {LEAF + 1, CREAM - 2, TAN, CHARCOAL - 2},
    {YELLOW, BROWN, SKIN, BRICK},       {PURPLE, CHARCOAL, SKIN, YELLOW},
    {BLUE, GREY, SKIN, CHARCOAL},       {PINK, BLUE, BROWN + 1, CHARCOAL - 3},
    {BROWN + 1, CHARCOAL, SKIN, WHITE}, {CHARCOAL + 1, GREY - 2, SKIN, ORANGE},
    {MINT, PURPLE - 2, TAN, BROWN - 1}, {BRICK, LEAF - 2, SKIN, BROWN - 2},
};

// Heads are drawn about the origin, and raised when they are placed.
// clang-format off
#define FACE BALL(SKIN + 1, 0, 0, 0, 11)
static const solid features[] = {
    BALL(SKIN, 0, 4, -1, 3), BOX(CHARCOAL - 4, -1, 0, 4, 4, 1, 3), BOX(CHARCOAL - 4, 3, 4, 4, 4, 1, 3),
    END};
static const solid short_hair[] = {FACE, BALL(HAIR, 0, -1, 2, 11), END};
static const solid long_hair[] = {FACE, BALL(HAIR, 0, -1, 2, 11), ROD(HAIR, 0, -2, 0, 0, -3, -4, 10), END};
static const solid bandaged[] = {FACE, BALL(WHITE, 0, -1, 2, 11), BALL(RED, 2, 1, 6, 3), END};
static const solid cap[] = {
    FACE, BALL(HAIR, 0, -1, 1, 11), BALL(HAIR, 0, -5, 1, 6), DRUM(WHITE, 0, 0, 5, 7, 9),
    BOX(RED, -1, 1, 3, 4, 5, 7), END};
static const solid *const heads[HEAD_LAST] = {short_hair, long_hair, bandaged, cap};
// clang-format on

// How far the right foot is ahead of the hip.
static int stride(int pose) {
    static const int strides[WALK_POSES] = {0, 4, 6, 4, 0, -4, -6, -4};
    return pose < WALK_POSES ? strides[pose] : 0;
}

static int hip_height(int pose) {
    return pose >= POSE_SIT ? SITTING_HIP : STANDING_HIP - stride(pose) * stride(pose) / 36;
}

static void draw_legs(sketch *sketch, int pose, facing facing) {
    int hip = hip_height(pose);
    for (int side = -1; side <= 1; side += 2) {
        bool sits = pose >= POSE_SIT;
        bool swings = pose < WALK_POSES && stride((pose + 2) % WALK_POSES) * side > 3;
        int x = 2 * side, foot = sits ? 10 : stride(pose) * side, lift = swings ? 2 : 0;
        int knee = sits ? 9 : foot / 2 + lift, knee_height = sits ? hip - 1 : 9 + lift / 2;
        solid leg[] = {ROD(TROUSERS, x, 0, hip, x, knee, knee_height, 6),
                       ROD(TROUSERS, x, knee, knee_height, x, foot, 4 + lift, 5),
                       ROD(CHARCOAL - 1, x, foot, 1 + lift, x, foot + 2, 1 + lift, 4), END};
        sketch_model(sketch, leg, facing);
    }
}

static void draw_body(sketch *sketch, int pose, facing facing) {
    int hip = hip_height(pose), shoulder = hip + 11;
    for (int side = -1; side <= 1; side += 2) {
        bool raised = pose >= POSE_STAND && pose % 2 && side > 0;
        int x = 5 * side, hand = pose >= POSE_STAND ? 1 : -stride(pose) * side * 2 / 3;
        int elbow = hand / 2, hand_height = hip;
        if (pose >= POSE_SIT) hand = 6, hand_height = hip + 3;
        if (raised) hand = 7, elbow = 2, hand_height = hip + 8;
        solid half[] = {ROD(TOP, side, 0, hip + 2, 2 * side, 0, shoulder - 1, 9),
                        ROD(TOP, 4 * side, 0, shoulder, x, elbow, hip + 6, 5),
                        ROD(TOP, x, elbow, hip + 6, x, hand - 1, hand_height + 2, 4),
                        BALL(SKIN, x, hand, hand_height, 4),
                        BALL(WHITE, 0, 2, shoulder + 1, 4),
                        END};
        sketch_model(sketch, half, facing);
    }
}

static rst_quad take_outlined(art *art, demo_error *error) {
    sketch_outline(&art->sketch);
    rst_quad quad = art_take_sprite(art, error);
    quad.remap = art->remaps;
    return quad;
}

// The elements of one pose, but for the shadow.
enum { LEGS, BODY, FIRST_HEAD, PIECES = FIRST_HEAD + HEAD_LAST };

static void draw_poses(rst_element poses[POSES][PIECES], art *art, facing facing,
                       demo_error *error) {
    for (int pose = 0; pose < POSES; pose++) {
        draw_legs(&art->sketch, pose, facing);
        poses[pose][LEGS] = (rst_element){.quad = take_outlined(art, error)};
        draw_body(&art->sketch, pose, facing);
        poses[pose][BODY] = (rst_element){.quad = take_outlined(art, error)};
    }
    for (uint8_t head = 0; head < HEAD_LAST; head++) {
        sketch_model(&art->sketch, heads[head], facing);
        if (facing == SOUTH) sketch_model(&art->sketch, features, facing);
        rst_element element = {
            .part_class = HEAD_CLASS, .part = head + 1, .quad = take_outlined(art, error)};
        for (int pose = 0; pose < POSES; pose++) {
            poses[pose][FIRST_HEAD + head] = element;
            poses[pose][FIRST_HEAD + head].quad.y -= hip_height(pose) + HIP_TO_HEAD;
        }
    }
}

void people_art_create(people_art *people, art *art, demo_error *error) {
    sketch_solid(&art->sketch, (solid)DRUM(BLACK, 0, 0, 0, 0, 22), SOUTH);
    rst_element shadow = {.quad = art_take_sprite(art, error)};
    shadow.quad.transparency = SHADOW_TRANSPARENCY;
    rst_element poses[2][POSES][PIECES];
    draw_poses(poses[0], art, SOUTH, error);
    draw_poses(poses[1], art, NORTH, error);

    for (int outfit = 0; outfit < OUTFITS; outfit++) {
        uint16_t row = art_add_remap(art, painted, outfits[outfit], COUNT_OF(painted), error);
        for (int away = 0; away < 2; away++) {
            for (int pose = 0; pose < POSES; pose++) {
                drawing *drawing = &people->drawings[outfit][away][pose];
                if (pose < POSE_SIT) art_add_element(art, drawing, shadow, error);
                for (int piece = 0; piece < PIECES; piece++) {
                    rst_element element = poses[away][pose][piece];
                    element.quad.remap_row = row;
                    art_add_element(art, drawing, element, error);
                }
            }
        }
    }
}

stance walk_round(int width, int height, uint64_t walked) {
    int along = (int)(walked % (uint64_t)(2 * (width + height)));
    int back = along - width - height;
    stance stance = {.pose = POSE_WALK + (int)(walked / UNITS_PER_POSE % WALK_POSES)};
    if (along < width)
        stance.position = (rst_point){along, 0}, stance.facing = EAST;
    else if (back < 0)
        stance.position = (rst_point){width, along - width}, stance.facing = SOUTH;
    else if (back < width)
        stance.position = (rst_point){width - back, height}, stance.facing = WEST;
    else
        stance.position = (rst_point){0, height - (back - width)}, stance.facing = NORTH;
    return stance;
}
