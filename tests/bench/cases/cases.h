// One function for each file of cases, and what the canvas cases share.
#ifndef BENCH_CASES_H
#define BENCH_CASES_H

#include "harness/case.h"

void run_scanline_cases(void);
void run_blocks_cases(void);
void run_elevation_cases(void);
void run_playfield_cases(void);
void run_portal_cases(void);
void run_tiled_cases(void);
void run_sprite_cases(void);
void run_table_cases(void);
void run_transform_cases(void);
void run_text_cases(void);
void run_upload_cases(void);
void run_palette_cases(void);
void run_still_cases(void);
void run_real_art_cases(void);
void run_present_cases(void);
void run_binding_cases(void);
void run_growth_cases(void);

// The ratio that a drawing case has to reach unless it says otherwise.
#define USUAL_TARGET 2.0

// Races a case with a still camera against the same frames under one that moves.
void run_still_case(Case test, void (*draw_scrolling)(Stage *stage, int frame));

// ---- Seeded art ----

typedef uint64_t Seed;

// From `least` to `most`, both included.
int random_between(Seed *seed, int least, int most);

typedef enum Style {
    // Indexed and dithered, with a colour key.
    PIXEL_ART,
    // RGBA and grainy, with an antialiased rim.
    SOFT_ART,
    // RGBA that changes slowly, for comparing peers that sample differently.
    SMOOTH_ART,
} Style;

// A lumpy blob with transparent corners and sometimes holes, 12 to 128 pixels a side.
rst_quad create_sprite(Stage *stage, Seed *seed, Style style);

// ---- Sprites strewn over a world a little larger than the target ----

typedef struct Crowd {
    rst_quad *quads;
    int count;
    Seed seed;
} Crowd;

// As many sprites as give about four times overdraw.
int usual_crowd_size(const Stage *stage);
// Makes `count` quads of `kinds` different images, and keeps the crowd as the stage's state.
Crowd *crowd_create(Stage *stage, Style style, int kinds, int count);
// Puts the crowd's quads in the stage's list.
void crowd_publish(Stage *stage);
// A case's `describe`, for a list that stays as it is under a scrolling camera.
void scroll_over_list(Stage *stage, int frame);

// How many different sprites most cases have.
enum { USUAL_KINDS = 300 };

// Works out a table of `rows` rows from the stage's palette.
rst_table build_table(Stage *stage, rst_recipe recipe, int rows);

#endif
