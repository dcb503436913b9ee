// Chooses the peers that can draw a case's lists.
#include "peers.h"

static void enter_script(Race *race, const Script *script, Device device) {
    if (script->has_tables) {
        // No library can look up a table by the destination.
        if (device == CPU) enter_table_loops(race, script);
        return;
    }
    if (device == CPU && !script->has_turns) enter_sdl_blits(race, script);
    if (device == CPU && !script->indexed) {
        enter_pixman(race, script);
        enter_pixman_glyphs(race, script);
    }
    // SDL's GPU renderers have no 8-bit target, so they draw the palette's colours.
    if (device == GPU || !script->indexed) enter_sdl_renderers(race, script, device);
}

void note_workload(Race *race, const Script *script) {
    race->sprites = script->least_visible;
    race->overdraw = script->least_overdraw;
}

void enter_sprite_peers(Race *race, Stage *model, Device device) {
    const Script *script = script_record(model, 1);
    note_workload(race, script);
    enter_script(race, script, device);
    // Zooming in, a small picture that is then enlarged may beat sprites that were enlarged
    // beforehand. Zooming out, it would only be more pixels.
    int magnification = (int)model->view.zoom;
    if (magnification > 1) enter_script(race, script_record(model, magnification), device);
}

void enter_no_peers(Race *race, Stage *model, Device device) {
    (void)device;
    model->test->describe(model, 0);
    size_t count;
    check(rst_list_get_count(model->renderer, model->list, &count));
    rst_rect view = {(int)model->view.x, (int)model->view.y, model->test->width,
                     model->test->height};
    for (size_t i = 0; i < count; i++) {
        rst_quad quad;
        check(rst_list_read(model->renderer, model->list, i, &quad, 1, sizeof quad));
        rst_rect seen = shown_part(&quad, view);
        race->overdraw += (double)seen.width * seen.height / view.width / view.height;
    }
    race->sprites = (int)count;
}
