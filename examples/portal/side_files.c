// The files that go with a .mxv: start points, lamps and BSP trees.

#include "level_file.h"
#include "reader.h"

enum { NODE_BYTES = 28 };
enum { STARTS_AT_ONCE, STARTS_LATER, STARTS_ON_TRIGGER };

bool stp_parse(const char *name, const uint8_t *bytes, size_t size, portal_level *level,
               demo_error *error) {
    reader in = reader_open(name, bytes, size, 1, level, error);
    size_t declared = take_u16(&in), held = (size - in.at) / START_POINT_BYTES;
    // One that declares some and holds none is cut short by any measure.
    if (declared > 0) take_start_points(&in, (uint32_t)(held && held < declared ? held : declared));
    return reader_ok(&in);
}

static lamp_curve take_curve(reader *in) {
    return (lamp_curve)take_index(in, CURVE_SMOOTH + 1, "curve");
}

static float take_measure(reader *in) {
    float value = take_float(in);
    if (value < 0) reader_refuse(in, "a radius, an angle or a time is %g", (double)value);
    return value;
}

static void take_lamp(reader *in, level_lamp *lamp) {
    rst_light *light = &lamp->light;
    light->group = take_index(in, in->level->group_count, "group");
    light->position = take_vector(in);
    light->radius = take_measure(in);
    light->color = color_of(take_vector(in));
    int start = take_index(in, STARTS_ON_TRIGGER + 1, "way of starting");
    float delay = take_float(in);
    lamp->delay = start == STARTS_AT_ONCE ? 0 : start == STARTS_LATER ? delay : INFINITY;
    switch (lamp->kind) {
    case LAMP_FIXED:
        lamp->curve = take_curve(in);
        take_u16(in);
        lamp->rise = take_measure(in);
        take_u32(in);
        break;
    case LAMP_PULSING:
        lamp->curve = take_curve(in);
        lamp->rise = take_measure(in);
        lamp->on = take_measure(in);
        lamp->fall = take_measure(in);
        lamp->off = take_measure(in);
        break;
    case LAMP_FLICKERING:
        lamp->stays_on = take_float(in);
        lamp->stays_off = take_float(in);
        lamp->on = take_measure(in);
        lamp->off = take_measure(in);
        break;
    case LAMP_SPOT:
        light->direction = vec_unit(take_vector(in));
        lamp->axis = vec_unit(take_vector(in));
        light->cone = fminf(take_measure(in), 360);
        lamp->period = take_float(in);
        if (vec_length(light->direction) == 0) reader_refuse(in, "a spot light has no direction");
        break;
    }
}

bool rtl_parse(const char *name, const uint8_t *bytes, size_t size, portal_level *level,
               demo_error *error) {
    reader in = reader_open(name, bytes, size, 2, level, error);
    in.section = "lights";
    uint32_t declared = take_count(&in, RST_MAX_DRAW_LIGHTS, "lights"), count = 0;
    level_lamp lamps[RST_MAX_DRAW_LIGHTS] = {0};
    for (; count < declared; count++) {
        uint16_t kind = take_u16(&in);
        if (kind > LAMP_SPOT) break;
        lamps[count].kind = (lamp_kind)kind;
        take_lamp(&in, &lamps[count]);
    }
    level_lamp *kept = level_copy(level, lamps, count, sizeof *lamps, error);
    if (!reader_ok(&in)) return false;
    level->lamps = kept;
    level->lamp_count = count;
    return true;
}

// Some files have nonsense in nodes that nothing leads to, so those are replaced and not checked.
static void take_nodes(reader *in, rst_bsp_node *nodes, uint32_t count) {
    bool *is_reached = level_allocate(in->level, count, sizeof *is_reached, in->error);
    for (uint32_t i = 0; i < count && reader_ok(in); i++) {
        if (i > 0 && !is_reached[i]) {
            nodes[i].plane.normal.x = 1;
            take_bytes(in, NODE_BYTES);
            continue;
        }
        nodes[i].plane = take_plane(in);
        uint32_t *children[] = {&nodes[i].front, &nodes[i].back};
        for (int side = 0; side < 2; side++) {
            uint32_t child = *children[side] = take_u32(in);
            if (child >= count || (child != 0 && child <= i))
                reader_refuse(in, "node %lu of %lu has node %lu as a child", (unsigned long)i,
                              (unsigned long)count, (unsigned long)child);
            else
                is_reached[child] = true;
        }
        take_u32(in);
    }
}

bool bsp_parse(const char *name, const uint8_t *bytes, size_t size, portal_level *level,
               demo_error *error) {
    reader in = reader_open(name, bytes, size, 1, level, error);
    in.section = "trees";
    struct {
        rst_bsp_node *nodes;
        uint32_t count;
    } * trees;
    uint32_t count = take_u16(&in);
    if (count != level->group_count)
        reader_refuse(&in, "it has %lu groups, and the level has %lu", (unsigned long)count,
                      (unsigned long)level->group_count);
    trees = reader_allocate(&in, &count, 2, sizeof *trees);
    for (uint32_t g = 0; g < count; g++) {
        trees[g].nodes = take_array(&in, &trees[g].count, NODE_BYTES, sizeof *trees[g].nodes);
        take_nodes(&in, trees[g].nodes, trees[g].count);
    }
    for (uint32_t g = 0; g < count && reader_ok(&in); g++) {
        level->groups[g].nodes = trees[g].nodes;
        level->groups[g].node_count = trees[g].count;
    }
    return reader_ok(&in);
}
