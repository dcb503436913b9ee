#include "cases.h"

void run_all_cases(void) {
    run_scanline_cases();
    run_blocks_cases();
    run_elevation_cases();
    run_playfield_cases();
    run_portal_cases();
    run_tiled_cases();
    run_sprite_cases();
    run_table_cases();
    run_transform_cases();
    run_text_cases();
    run_upload_cases();
    run_palette_cases();
    run_still_cases();
    run_real_art_cases();
    run_present_cases();
    run_binding_cases();
    run_growth_cases();
}
