#include "cast.h"

#include <stdlib.h>

enum { LAYER_FLOOR, LAYER_SIDE, LAYER_FURNITURE = 4, LAYER_PERSON, LAYER_DOOR_FRAME };
enum { UNITS_PER_SECOND = 40, FADING_TRANSPARENCY = 127 };

// Long props cover the first two of these, or the last two.
static const rst_point split_tiles[] = {{1, 0}, {0, 0}, {0, 1}};

static void split(rst_entity *entity, rst_point second_tile) {
    entity->split_tile_count = second_tile.x || second_tile.y ? 2 : 0;
    entity->first_split_tile = second_tile.y ? 1 : 0;
}

// Sprites are drawn about the centre of their tile.
static rst_entity entity_on(rst_point tile, drawing drawing, uint64_t tag) {
    return (rst_entity){.tag = tag,
                        .tile = tile,
                        .offset = {0, TILE_UNITS / 2},
                        .flags = RST_ENTITY_STORED,
                        .first_element = drawing.first,
                        .element_count = drawing.count};
}

static stance walker_stance(const person *walker, uint32_t frame) {
    uint64_t walked =
        (uint64_t)frame * UNITS_PER_SECOND / DEMO_FRAMES_PER_SECOND + (uint64_t)walker->head_start;
    return walk_round(walker->route.width * TILE_UNITS, walker->route.height * TILE_UNITS, walked);
}

static stance stance_of(const person *person, uint32_t frame) {
    stance stance = {.facing = person->facing};
    if (person->activity == WALKING) {
        stance = walker_stance(person, frame);
    } else {
        bool gestures = (frame + (uint32_t)person->looks) / 40 % 5 == 0;
        stance.pose = (person->activity == SITTING ? POSE_SIT : POSE_STAND) + gestures;
    }
    stance.position.x += person->route.x * TILE_UNITS;
    stance.position.y += person->route.y * TILE_UNITS;
    return stance;
}

static int outfit_of(const person *person) {
    static const int firsts[] = {OUTFIT_DOCTOR,   OUTFIT_NURSE,   OUTFIT_SURGEON,
                                 OUTFIT_HANDYMAN, OUTFIT_PATIENT, OUTFITS};
    return firsts[person->role] + person->looks % (firsts[person->role + 1] - firsts[person->role]);
}

static uint8_t head_of(const person *person) {
    int choice = person->looks / OUTFITS;
    if (person->role == NURSE) return HEAD_CAP;
    if (person->role == PATIENT && choice % 7 == 0) return HEAD_BANDAGED;
    return choice % 3 == 0 ? HEAD_LONG_HAIR : HEAD_SHORT_HAIR;
}

static rst_entity person_entity(const person *person, const people_art *art, uint32_t frame,
                                uint64_t tag) {
    stance stance = stance_of(person, frame);
    // Between two tiles, a walker belongs to the lower one on the screen.
    rst_point tile = {(stance.position.x + TILE_UNITS - 1) / TILE_UNITS,
                      (stance.position.y + TILE_UNITS - 1) / TILE_UNITS};
    int west = tile.x * TILE_UNITS - stance.position.x;
    int north = tile.y * TILE_UNITS - stance.position.y;
    bool faces_away = stance.facing == NORTH || stance.facing == WEST;

    rst_entity entity =
        entity_on(tile, art->drawings[outfit_of(person)][faces_away][stance.pose], tag);
    entity.offset.x += north - west;
    entity.offset.y -= (north + west) / 2;
    entity.drawing_layer = LAYER_PERSON;
    entity.parts[HEAD_CLASS] = head_of(person);
    entity.transparency = person->is_fading ? FADING_TRANSPARENCY : 0;
    if (stance.facing == EAST || stance.facing == WEST) entity.flags |= RST_ENTITY_FLIP_X;
    // Going east or west, a walker must come before the north wall of the tile to its left.
    if (west) entity.flags |= RST_ENTITY_EARLY;
    // The seat's second strip would cover half of someone who was not split with it.
    split(&entity, person->seat_second_tile);
    return entity;
}

static bool is_in_doorway(const person *person, const prop *door, uint32_t frame) {
    rst_point position = stance_of(person, frame).position;
    int past_centre = position.x + position.y - (door->tile.x + door->tile.y) * TILE_UNITS;
    return abs(past_centre + TILE_UNITS / 2) <= TILE_UNITS;
}

static rst_entity prop_entity(const prop *prop, prop_kind kind, const prop_art *art, uint64_t tag) {
    rst_entity entity = entity_on(prop->tile, art->drawings[kind][prop->facing][prop->fabric], tag);
    // What an early walker passes in front of has to be early too.
    switch (prop_models[kind].placement) {
    case ON_FLOOR:
        entity.drawing_layer = LAYER_FLOOR;
        entity.flags |= RST_ENTITY_EARLY;
        break;
    case AGAINST_WALL:
        entity.drawing_layer = LAYER_SIDE;
        entity.flags |= prop->facing == SOUTH ? RST_ENTITY_EARLY : 0;
        break;
    case DOORWAY_BACK:
        entity.drawing_layer = LAYER_SIDE;
        entity.flags |= RST_ENTITY_EARLY;
        break;
    case STANDING:
        entity.drawing_layer = LAYER_FURNITURE;
        split(&entity, prop_second_tile(kind, prop->facing));
        break;
    case DOORWAY_FRONT:
        entity.drawing_layer = LAYER_DOOR_FRAME;
        break;
    }
    return entity;
}

rst_scanline_cast cast_frame(const hospital *hospital, const cast_art *art, uint32_t frame,
                             rst_entity *entities) {
    size_t count = 0;
    for (size_t i = 0; i < hospital->prop_count; i++) {
        const prop *prop = &hospital->props[i];
        bool opens = prop->kind == PROP_DOOR_SHUT &&
                     is_in_doorway(&hospital->people[prop->user], prop, frame);
        entities[count++] =
            prop_entity(prop, opens ? PROP_DOOR_OPEN : prop->kind, &art->props, i + 1);
    }
    for (size_t i = 0; i < hospital->person_count; i++)
        entities[count++] =
            person_entity(&hospital->people[i], &art->people, frame, TAG_PERSON | (i + 1));
    return (rst_scanline_cast){
        .struct_size = sizeof(rst_scanline_cast),
        .entities = entities,
        .entity_count = count,
        .entity_size = sizeof(rst_entity),
        .split_tiles = split_tiles,
        .split_tile_count = COUNT_OF(split_tiles),
    };
}
