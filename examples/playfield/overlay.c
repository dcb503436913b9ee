#include "overlay.h"

enum { WIDTH = 10, HEIGHT = 11, BLAST_TICKS = 30, MAP_SCALE = 6 };
enum { POSE_STEP, POSE_STRIDE, POSE_FALL, POSE_DIG, POSE_BASH, POSE_BUILD, POSE_FUSE };

// clang-format off
static const char pictures[HEIGHT][CREATURE_POSES * WIDTH + 1] = {
    "...YYY...." ".........." ".O.YYY..O." ".........." "...YYY...G" "...YYY...." "...RRR....",
    "..YYYYYY.." "...YYY...." ".OYYYYYYO." ".........." "..YYYYYY.G" "..YYYYYY.." "..RRRRRR..",
    "...OO#O..." "..YYYYYY.." ".O.O#O#.O." "....YYY..." "...OO#O.bG" "...OO#O..." ".O.O#O#.O.",
    "...OOOWW#." "...OO#O..." "..OOWWWO.." "...YYYYYY." "...OOOWb.G" "...OOOWW#." ".OOOW#WOO.",
    "...OOWW..." "...OOOWW#." "...OW#W..." "....OO#O.." "...OOOb..." "..bOOWW..." "...OWWW...",
    "...BBBB..." "...OOWW..." "...BBBB..." "...BOOOWW#" "...BBOB..." ".bbBBBOO.." "...BBBB...",
    "O..BOBB..." "...BBBBO.." "...BBBB..." "O.BBBBW..." "O..BBBB..." ".bbBBBBbbb" "...BBBB...",
    "OO.BOBB..." "O.OBBBB..." "...BBBB..." "OOBBBOb..." "OO.BBBB..." "O..BBBB..." "...BBBB...",
    ".OOBBBB..." "OOOBBBB..." "..OB..BO.." "..BBBB.b.." ".OOBBBB..." "OOOBBBB..." "...BBBB...",
    "....BB...." "..BB..BB.." "..O....O.." "..B..B.GG." "...B..B..." "...B..B..." "...B..B...",
    "....OOO..." "..OO...OO." ".........." "..OO.O.GG." "..OO..OO.." "...OO.OO.." "..OO..OO..",
};
static const solid hatch[] = {
    BOX(WOOD, -8, 8, -8, 8, 0, 9), BOX(BROWN, -9, 9, -9, 9, 9, 11), BALL(RED + 1, 0, 0, 14, 6),
    BOX(CHARCOAL - 3, -5, 5, 8, 8, 0, 6), END};
static const solid door[] = {
    DRUM(CREAM + 1, 0, 0, 0, 16, 24), BALL(RED, 0, 0, 22, 26), DRUM(RED, 0, 0, 15, 18, 34),
    BALL(WHITE + 2, 2, 8, 27, 6), BALL(WHITE + 2, 8, 1, 30, 5), ROD(CHARCOAL - 4, 7, 7, 4, 7, 7, 10, 9), END};
// clang-format on

void overlay_create(overlay *overlay, rst_renderer *renderer, demo_error *error) {
    static const uint8_t colors[] = {YELLOW + 1, ORANGE + 1, WHITE + 2, CHARCOAL - 5,
                                     BLUE + 1,   WOOD,       STEEL + 1, RED + 1};
    art *art = &overlay->art;
    art_create(art, renderer, error);
    for (int i = 0; i < CREATURE_POSES; i++) {
        rst_quad *pose = &overlay->poses[i];
        *pose = art_spell_sprite(art, &pictures[0][i * WIDTH], sizeof *pictures,
                                 (rst_point){WIDTH, HEIGHT}, "YOW#BbGR", colors, error);
        pose->x -= WIDTH / 2, pose->y -= HEIGHT - 1;
    }
    overlay->hatch = art_take_model(art, hatch, SOUTH, error);
    overlay->door = art_take_model(art, door, SOUTH, error);
}

static rst_quad placed(rst_quad quad, rst_point at, int heading) {
    if (heading < 0) quad.x = 1 - quad.x - quad.width, quad.flags = RST_QUAD_FLIP_X;
    quad.x += at.x, quad.y += at.y;
    return quad;
}

static rst_quad box(int x, int y, int width, int height, rst_color color) {
    return (rst_quad){.x = x, .y = y, .width = width, .height = height, .color = color};
}

static bool is_about(const creature *creature) {
    return creature->task != WAITING && creature->task < BLOWN_UP;
}

static rst_quad *add_creature(const overlay *overlay, const creature *creature, rst_quad *next) {
    static const int poses[] = {[FALLING] = POSE_FALL,
                                [DIGGING] = POSE_DIG,
                                [BASHING] = POSE_BASH,
                                [BUILDING] = POSE_BUILD,
                                [FUSING] = POSE_FUSE};
    int age = -creature->ticks_left;
    if (is_about(creature)) {
        int pose = creature->task == WALKING ? POSE_STEP + age / 3 % 2 : poses[creature->task];
        *next++ = placed(overlay->poses[pose], creature->at, creature->heading);
    }
    for (int i = 0; creature->task == BLOWN_UP && age < BLAST_TICKS && i < SPARKS; i++) {
        int x = creature->at.x + (demo_noise(i, 0, 0, 61) - 30) * age / 12;
        int y = creature->at.y - 8 - demo_noise(i, 1, 0, 44) * age / 10 + age * age / 8;
        *next++ =
            box(x, y, 2, 2, (rst_color){255, (uint8_t)(255 - 7 * i), (uint8_t)(i % 3 * 60), 255});
    }
    return next;
}

static rst_quad *add_bar(const overlay *overlay, const burrow *burrow, rst_rect seen,
                         rst_image scenery, rst_quad *next) {
    const rst_color rim = {120, 110, 150, 255}, well = {16, 14, 34, 255};
    *next++ = box(0, 0, seen.width, BAR_HEIGHT, (rst_color){48, 42, 76, 255});
    *next++ = box(0, 0, seen.width, 2, rim);
    for (int i = 0; i < SKILLS; i++) {
        int x = SKILL_LEFT + i * SKILL_WIDTH;
        rst_quad icon = overlay->poses[POSE_DIG + i];
        icon.width *= 2, icon.height *= 2;
        icon.x = x + (SKILL_WIDTH - 4 - icon.width) / 2, icon.y = SKILL_TOP + 39 - icon.height;
        *next++ = box(x, SKILL_TOP, SKILL_WIDTH - 4, 42, rim);
        *next++ = box(x + 1, SKILL_TOP + 1, SKILL_WIDTH - 6, 40, well);
        *next++ = icon;
    }
    // The map is the scenery's own image, drawn small.
    rst_quad map = box(0, SKILL_TOP, LEVEL_WIDTH / MAP_SCALE, LEVEL_HEIGHT / MAP_SCALE, well);
    int least = SKILL_LEFT + SKILLS * SKILL_WIDTH + 4, most = seen.width - map.width - SKILL_LEFT;
    map.x = most > least ? most : least;
    int shown = seen.width < LEVEL_WIDTH ? seen.width : LEVEL_WIDTH;
    *next++ = box(map.x - 1, map.y - 1, map.width + 2, map.height + 2, rim);
    *next++ = map;
    *next++ = box(map.x + seen.x / MAP_SCALE, map.y, shown / MAP_SCALE, map.height,
                  (rst_color){44, 52, 104, 255});
    map.image = scenery;
    *next++ = map;
    for (const creature *it = burrow->creatures; it < burrow->creatures + CREATURES; it++)
        if (is_about(it))
            *next++ = box(map.x + it->at.x / MAP_SCALE, map.y + it->at.y / MAP_SCALE - 1, 1, 1,
                          (rst_color){255, 250, 140, 255});
    return next;
}

rst_playfield_cast overlay_cast(overlay *overlay, const burrow *burrow, rst_rect seen,
                                demo_error *error) {
    rst_scenery scenery = {.struct_size = sizeof scenery};
    demo_check(error, rst_playfield_get_scenery(burrow->renderer, burrow->field, &scenery));
    rst_quad *next = overlay->sprites;
    *next++ = placed(overlay->hatch, (rst_point){burrow->hatch.x + 8, burrow->hatch.y - 12}, 1);
    *next++ = placed(overlay->door, (rst_point){burrow->door.x, burrow->door.y - 2}, 1);
    for (int i = 0; i < CREATURES; i++) next = add_creature(overlay, &burrow->creatures[i], next);
    rst_quad *bar_end = add_bar(overlay, burrow, seen, scenery.image, overlay->bar);
    return (rst_playfield_cast){.struct_size = sizeof(rst_playfield_cast),
                                .sprites = overlay->sprites,
                                .sprite_count = (size_t)(next - overlay->sprites),
                                .sprite_size = sizeof(rst_quad),
                                .bar = overlay->bar,
                                .bar_count = (size_t)(bar_end - overlay->bar),
                                .bar_size = sizeof(rst_quad)};
}

rst_playfield_frame overlay_frame(const burrow *burrow, int scroll, rst_view view,
                                  demo_error *error) {
    rst_playfield_frame frame = {.struct_size = sizeof frame,
                                 .view = view,
                                 .top_color = {22, 24, 84, 255},
                                 .bottom_color = {236, 150, 120, 255},
                                 .bar_height = BAR_HEIGHT};
    if (burrow->last_blast)
        demo_check(error,
                   rst_playfield_compute_shake(burrow->tick - burrow->last_blast, &frame.shake));
    rst_point clamped = {0};
    frame.view.x = scroll;
    demo_check(error,
               rst_playfield_clamp_scroll(burrow->renderer, burrow->field, &frame, &clamped));
    frame.view.x = clamped.x;
    return frame;
}
