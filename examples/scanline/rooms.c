#include "rooms.h"

#include "prop_art.h"
#include "tile_art.h"

#include <string.h>

enum { ASK_FABRIC = 200 };

// clang-format off
static const room_plan walled_rooms[] = {
    // A doctor's office.
    {FLOOR_PARQUET, WALL_CREAM, 0, {"pvkvkvcvqv",
                                    "k>av..N<nv",
                                    "c>dv| ..uv",
                                    "w>o^| P<..",
                                    "q>b>| ..pv"}},
    // A ward.
    {FLOOR_BLUE_TILES, WALL_BLUE, 0, {"zvzvevzvzv",
                                      "....| ....",
                                      "N^uv| D^uv",
                                      "z>..| z>..",
                                      "z>..| z>.."}},
    // An operating theatre.
    {FLOOR_MINT_TILES, WALL_MINT, 0, {"evevmvwvwv",
                                      "S>yvS<..yv",
                                      "u>..| S>..",
                                      "m>N^| uvN^",
                                      "c>nv| nvpv"}},
    // A pharmacy.
    {FLOOR_CHEQUERS, WALL_PINK, 0, {"mvmvmvmvcv",
                                    "m>Nv..Nvuv",
                                    "rvrvrvrvrv",
                                    "b>P^| P^P^",
                                    "b>P^| P^qv"}},
    // A scanning room.
    {FLOOR_LINO, WALL_OCHRE, 0, {"evxvevxvev",
                                 "D>..| ..N<",
                                 "c>uv| nvnv",
                                 "a>d>| P<..",
                                 "p>P^| bvbv"}},
    // A staff room.
    {FLOOR_RED_CARPET, WALL_CREAM, 0, {"qvsv..fvjv",
                                       "s>tv| DvN<",
                                       "..N^| avav",
                                       "k>..| tvH<",
                                       "j>D<| ..pv"}},
    // A laboratory.
    {FLOOR_BLUE_CARPET, WALL_MINT, 0, {"evlvlvlvmv",
                                       "l>D^| D^..",
                                       "l>D<| lvlv",
                                       "k>av| N^D^",
                                       "c>dv| uvcv"}},
};

// The first three suit any indoor floor.
static const room_plan open_rooms[] = {
    // A reception.
    {FLOOR_BLUE_CARPET, 0, 0, {"qvcvcvkvqv",
                               "f>NvNvNv..",
                               "rvrvrvrv| ",
                               "b>P^P^P^| ",
                               "b>P^pvP^| "}},
    // A lounge.
    {FLOOR_RED_CARPET, 0, 0, {"qvsv..sv..",
                              "s>tv| tvP<",
                              "..P^| ..pv",
                              "s>tv| sv..",
                              "..pv| tvo<"}},
    // A canteen.
    {FLOOR_TERRACOTTA, 0, 0, {"jvjvqvrvrv",
                              "P^ov| P^ov",
                              "o>tv| o>tv",
                              "q>ov| ..ov",
                              "o>tv| o>tv"}},
    // A garden.
    {FLOOR_GRASS, 0, 0, {"&vhvhvhv%v",
                         "h>..| bvbv",
                         "b>@v| P<..",
                         "b>N>| P<*v",
                         "%v*v| *v&v"}},
    // A room that is being planned.
    {FLOOR_CORRIDOR, 0, OVERLAY_BLUEPRINT, {"#v#v..#>#v",
                                            "#>H<| H^#v",
                                            "....| ....",
                                            "#vH<| D>H<",
                                            "#>..| ..#v"}},
};
// clang-format on

const room_plan *walled_room(int choice) {
    return &walled_rooms[(size_t)choice % COUNT_OF(walled_rooms)];
}

const room_plan *open_room(int choice) {
    return &open_rooms[(size_t)choice % COUNT_OF(open_rooms)];
}

rst_point room_tile(room room, int column, int row) {
    return room.facing == EAST ? (rst_point){room.corner.x + row, room.corner.y + column}
                               : (rst_point){room.corner.x + column, room.corner.y + row};
}

static void furnish_tile(hospital *hospital, room room, int column, int row, int fabric) {
    // In the order of `role` and of `facing`.
    static const char roles[] = "DNSHP", arrows[] = "v>^<";
    const char *cell = &room.plan->rows[row][2 * column];
    const char *role = strchr(roles, cell[0]), *arrow = strchr(arrows, cell[1]);
    if (!arrow) return;
    facing facing = (enum facing)(arrow - arrows) ^ room.facing;
    rst_point tile = room_tile(room, column, row);
    if (role) hospital_add_bystander(hospital, (enum role)(role - roles), tile, facing);
    for (prop_kind kind = 0; kind < PROP_KINDS; kind++)
        if (prop_models[kind].symbol == cell[0])
            hospital_add_prop(hospital, kind, tile, facing, fabric);
}

void room_furnish(hospital *hospital, room room, bool has_door) {
    int fabric = hospital_chance(hospital, room.corner, ASK_FABRIC, FABRICS);
    for (int row = 0; row < ROOM_SIDE; row++)
        for (int column = 0; column < ROOM_SIDE; column++)
            furnish_tile(hospital, room, column, row, fabric);

    // Every plan has an aisle, and it runs to the south side.
    int row = 0;
    while (!strchr(room.plan->rows[row], '|')) row++;
    int column = (int)strcspn(room.plan->rows[row], "|") / 2;
    rst_point start = room_tile(room, column, row);
    rst_point end = room_tile(room, column, has_door ? ROOM_SIDE : ROOM_SIDE - 1);
    hospital_add_walkers(hospital, (rst_rect){start.x, start.y, end.x - start.x, end.y - start.y},
                         1);
    if (has_door) hospital_add_door(hospital, end, room.facing, fabric);
}
