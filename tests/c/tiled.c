/* A Tiled map from the game's own files: reading it, changing it, and drawing between its layers.
 */

#include "fixture.h"

static const char MAP[] =
    "<map width='2' height='2' tilewidth='2' tileheight='2' backgroundcolor='#102030'>"
    "<properties><property name='gravity' type='float' value='9.5'/></properties>"
    "<tileset firstgid='1' name='art' tilewidth='2' tileheight='2'><image source='../art.tga'/>"
    "<tile id='1' type='wall'><objectgroup><object width='2' height='1'/></objectgroup></tile>"
    "</tileset><layer name='floor'><data encoding='csv'>1,1,1,1</data></layer>"
    "<group offsetx='2'><objectgroup name='things' parallaxy='0.5'><object id='7' gid='2' y='2'/>"
    "<object name='path' x='1'><polyline points='0,0 3,4'/></object></objectgroup></group></map>";

/* Two tiles of 2x2 in grey, so that their reds spell letters. */
static const char ART[] = "\0\0\3\0\0\0\0\0\0\0\0\0\4\0\2\0\10\40"
                          "aabb"
                          "aabb";

static int32_t read_file(void *has_art, const char *path, const void **bytes, size_t *size) {
    if (strcmp(path, "maps/a.tmx") == 0)
        *bytes = MAP, *size = sizeof MAP - 1;
    else if (has_art && strcmp(path, "art.tga") == 0)
        *bytes = ART, *size = sizeof ART - 1;
    else if (strcmp(path, "huge.tmx") == 0)
        *bytes = MAP, *size = RST_MAX_TILED_BYTES + 1;
    else
        return 2;
    return 0;
}

#define FILES(has_art)                                                                             \
    DESC(rst_tiled_desc, .path = "maps/a.tmx", .read = read_file, .user = has_art)

static void draw_layer(rst_tiled map, uint32_t layer) {
    rst_tiled_frame frame = {.struct_size = sizeof frame,
                             .flags = RST_FRAME_NO_PARALLAX,
                             .view.viewport = {0, 0, SIDE, SIDE},
                             .first_layer = layer,
                             .layer_count = 1};
    CHECK_OK(rst_tiled_fill_list(renderer, map, &frame, list));
    CHECK_OK(rst_canvas_draw_list(renderer, color_canvas, list));
}

static void read_map(rst_tiled map) {
    rst_tiled_info info = {.struct_size = sizeof info};
    rst_tiled_property property = {.struct_size = sizeof property};
    rst_tiled_layer layer = {.struct_size = sizeof layer};
    rst_tiled_object object = {.struct_size = sizeof object};
    rst_tiled_tile tile = {.struct_size = sizeof tile};
    rst_point corner;
    CHECK_OK(rst_tiled_get_info(renderer, map, &info));
    CHECK(info.layer_count == 3 && info.bounds.width == 6 && info.background.g == 0x20);
    CHECK_OK(rst_tiled_get_property(renderer, map, info.first_property, &property));
    CHECK(strcmp(property.name, "gravity") == 0 && property.number == 9.5);
    CHECK_OK(rst_tiled_get_layer(renderer, map, 2, &layer));
    CHECK(strcmp(layer.name, "things") == 0 && layer.parent == 1 && layer.object_count == 2);
    CHECK(layer.offset_x == 2 && layer.parallax_y == 0.5);
    CHECK_OK(rst_tiled_get_object(renderer, map, layer.first_object + 1, &object));
    CHECK(object.shape == RST_TILED_SHAPE_POLYLINE && object.point_count == 2 &&
          object.points[3] == 4);
    CHECK_OK(rst_tiled_get_tile(renderer, map, 2 | RST_TILED_FLIP_X, 0, &tile));
    CHECK(strcmp(tile.class_name, "wall") == 0 && tile.source.x == 2 && tile.object_count == 1);
    CHECK_OK(rst_tiled_cell_to_world(renderer, map, POINT(1, 3), &corner));
    CHECK(corner.x == 2 && corner.y == 6);
    INVALID("layer is 3", rst_tiled_get_layer(renderer, map, 3, &layer));
    INVALID("out", rst_tiled_get_info(renderer, map, NULL));
}

static void change_and_draw(rst_tiled map) {
    uint32_t cells[4], wall = 2, faulty[2] = {2, 3};
    CHECK_OK(rst_tiled_set_cells(renderer, map, 0, RECT(0, 1, 1, 1), &wall, 1));
    INVALID("tile id 3", rst_tiled_set_cells(renderer, map, 0, RECT(0, 0, 2, 1), faulty, 2));
    INVALID("outside", rst_tiled_set_cells(renderer, map, 0, RECT(2, 0, 1, 1), &wall, 1));
    INVALID("not a layer of tiles", rst_tiled_set_cells(renderer, map, 1, WHOLE, &wall, 1));
    INVALID("count is 3", rst_tiled_get_cells(renderer, map, 0, WHOLE, cells, 3));
    CHECK_OK(rst_tiled_get_cells(renderer, map, 0, WHOLE, cells, 4));
    CHECK(cells[0] == 1 && cells[1] == 1 && cells[2] == 2 && cells[3] == 1);

    rst_quad hero = {.x = 1, .y = 1, .width = 2, .height = 2, .color = {'H', 0, 0, 255}};
    draw_layer(map, 0);
    CHECK_OK(draw(color_canvas, hero));
    draw_layer(map, 1);
    CHECK(reds_are("aabb aHbb bHHa bbaa"));
    CHECK_OK(rst_tiled_set_layer_visible(renderer, map, 1, 0));
    draw_layer(map, 0);
    draw_layer(map, 2);
    CHECK(reds_are("aaaa aaaa bbaa bbaa"));
}

static void test(void) {
    rst_tiled map = {0};
    INVALID("maps/a.tmx: tileset \"art\": image art.tga",
            rst_tiled_create(renderer, FILES(NULL), &map));
    INVALID("absent.tmx",
            rst_tiled_create(renderer, DESC(rst_tiled_desc, .path = "absent.tmx"), &map));
    INVALID("path", rst_tiled_create(renderer, DESC(rst_tiled_desc, .path = NULL), &map));
    PAST("RST_MAX_TILED_BYTES",
         rst_tiled_create(renderer, DESC(rst_tiled_desc, .path = "huge.tmx", .read = read_file),
                          &map));
    CHECK(map.id == 0);
    if (!CHECK_OK(rst_tiled_create(renderer, FILES(&map), &map))) return;
    read_map(map);
    change_and_draw(map);

    rst_tiled_tile tile = {.struct_size = sizeof tile};
    CHECK_OK(rst_tiled_get_tile(renderer, map, 1, 0, &tile));
    CHECK_OK(rst_tiled_destroy(renderer, map));
    STALE("world", rst_tiled_set_layer_visible(renderer, map, 0, 1));
    STALE("image", rst_image_destroy(renderer, tile.image));
}

int main(void) { return run_on_each_backend(test); }
