#include "prop_art.h"

static bool has_fabric(const solid *model) {
    for (; model->shape != SHAPE_END; model++)
        if (model->color / RAMP_SHADES == FABRIC / RAMP_SHADES) return true;
    return false;
}

static void draw_prop(drawing drawings[FABRICS], art *art, prop_kind kind, facing facing,
                      const uint16_t remap_rows[FABRICS], demo_error *error) {
    const prop_model *model = &prop_models[kind];
    rst_element shadow = {0}, body = {0};
    if (model->placement == STANDING) {
        // A shadow stays on the prop's own tiles, where it cannot fall on something in front.
        rst_point last = prop_second_tile(kind, facing);
        rst_point limit = {last.x * TILE_UNITS + TILE_UNITS / 2,
                           last.y * TILE_UNITS + TILE_UNITS / 2};
        sketch_model_shadow(&art->sketch, model->solids, facing, limit);
        shadow.quad = art_take_sprite(art, error);
        shadow.quad.transparency = SHADOW_TRANSPARENCY;
    }
    sketch_model(&art->sketch, model->solids, facing);
    if (model->placement == STANDING) sketch_outline(&art->sketch);
    body.quad = art_take_sprite(art, error);

    for (int fabric = 0; fabric < FABRICS; fabric++) {
        if (has_fabric(model->solids)) {
            body.quad.remap = art->remaps;
            body.quad.remap_row = remap_rows[fabric];
        }
        if (shadow.quad.image.id) art_add_element(art, &drawings[fabric], shadow, error);
        art_add_element(art, &drawings[fabric], body, error);
    }
}

void prop_art_create(prop_art *props, art *art, demo_error *error) {
    static const uint8_t painted = FABRIC, fabrics[FABRICS] = {BLUE, RED, TEAL, ORANGE, PURPLE};
    uint16_t remap_rows[FABRICS];
    for (int fabric = 0; fabric < FABRICS; fabric++)
        remap_rows[fabric] = art_add_remap(art, &painted, &fabrics[fabric], 1, error);
    for (prop_kind kind = 0; kind < PROP_KINDS; kind++)
        for (facing facing = SOUTH; facing <= EAST; facing++)
            draw_prop(props->drawings[kind][facing], art, kind, facing, remap_rows, error);
}
