//! The order of tiles and entities, on worked examples.

use super::scene::*;
use rastrum_core::abi::*;
use rastrum_tests::*;

/// A 2x2 map with a wall of its own colour on the west or the north edge of every tile.
fn walled(role: Role) -> Scene {
    let mut scene = Scene::new(2, 2);
    for (x, y) in points(rect(0, 0, 2, 2)) {
        let left = if role == ROLE_NORTH_WALL { 32 } else { 0 };
        let sprite = scene.sprite(fill(rect(left, 0, 32, 80), wall_color(x, y)), 0);
        let tile = scene.tile(x, y);
        *if role == ROLE_NORTH_WALL { &mut tile.north_wall } else { &mut tile.west_wall } = sprite;
    }
    scene
}

fn wall_color(x: i32, y: i32) -> Color {
    rgb(50 + 100 * x as u8, 50 + 100 * y as u8, 0)
}

/// Walks a figure from tile (0, 0) to `tile`. It must come after the first two of `walls`.
fn check_walk(role: Role, tile: (i32, i32), flags: u32, walls: [(i32, i32); 4], order: &str) {
    let way = tile.0 - tile.1;
    let at_tick = |tick: i32| {
        let mut scene = walled(role);
        let walker = scene.figure('H', tile);
        (walker.flags, walker.offset) = (flags, point(way * (4 * tick - 32), 2 * tick - 16));
        scene
    };
    (0..=8).for_each(|tick| assert_eq!(at_tick(tick).order(), order));

    on_every_config(|rig| {
        for tick in 0..=8 {
            let left = if role == ROLE_NORTH_WALL { 0 } else { -32 };
            let wall = |(x, y)| {
                fill(rect(32 * (x - y) + left, 16 * (x + y) - 48, 32, 80), wall_color(x, y))
            };
            let [first, second, third, fourth] = walls.map(wall);
            let walker =
                fill(rect(way * 4 * tick - 20, 2 * tick - 40, 40, 60), rgb(250, 250, b'H'));
            let target = at_tick(tick).draw(rig);
            rig.expect(target, &[first, second, walker, third, fourth]);
            rig.check(target.image);
        }
    });
}

#[test]
fn walking_between_west_walls_needs_the_normal_list() {
    let walls = [(0, 0), (0, 1), (1, 0), (1, 1)];
    check_walk(ROLE_WEST_WALL, (0, 1), 0, walls, "W(0,0) W(0,1) H W(1,0) W(1,1)");
}

#[test]
fn walking_between_north_walls_needs_the_early_list() {
    let walls = [(0, 0), (1, 0), (0, 1), (1, 1)];
    check_walk(ROLE_NORTH_WALL, (1, 0), ENTITY_EARLY, walls, "N(0,0) N(1,0) H N(0,1) N(1,1)");
}

#[test]
fn a_walker_on_the_normal_list_is_in_front_of_its_scanlines_north_walls() {
    let mut scene = walled(ROLE_NORTH_WALL);
    scene.figure('H', (1, 0)).flags = ENTITY_ANIMATED;
    assert_eq!(scene.order(), "N(0,0) N(1,0) N(0,1) H N(1,1)");
}

#[test]
fn the_side_object_order_moves_a_north_wall_after_the_walker() {
    let mut scene = walled(ROLE_NORTH_WALL);
    scene.desc.flags = SCANLINE_SIDE_OBJECT_ORDER;
    scene.figure('H', (1, 0)).flags = ENTITY_ANIMATED;
    assert_eq!(scene.order(), "N(0,0) N(1,0) H N(0,1) N(1,1)");
}

#[test]
fn the_side_object_order_keeps_only_each_last_draw() {
    let mut scene = Scene::new(3, 3);
    scene.figure('H', (1, 1)).flags = ENTITY_ANIMATED;
    scene.figure('S', (0, 1)).drawing_layer = DRAWING_LAYER_SOUTH_SIDE;
    scene.figure('E', (1, 0)).drawing_layer = DRAWING_LAYER_EAST_SIDE;
    scene.tile(0, 2).north_wall = NORTH_WALL;
    assert_eq!(scene.order(), "S E N(0,2) H");
    scene.desc.flags = SCANLINE_SIDE_OBJECT_ORDER;
    assert_eq!(scene.order(), "H S E N(0,2)");
    scene.entities[0].flags = 0;
    assert_eq!(scene.order(), "S E N(0,2) H", "a still entity moves nothing");
}

/// Every slot, shadow and list on the two tiles of scanline 1, with a floor before and after.
fn crowded(flags: u32) -> Scene {
    let mut scene = Scene::new(2, 2);
    scene.desc.flags = flags | SCANLINE_MANUAL_SHADOWS;
    scene.shadows = [Some(fill(rect(0, 0, 64, 32), rgb(0, 0, 0))); 3];
    scene.tiles.iter_mut().for_each(|tile| tile.floor = FLOOR);
    for ((x, y), [early, normal]) in [((0, 1), ['a', 'A']), ((1, 0), ['b', 'B'])] {
        let tile = scene.tile(x, y);
        (tile.north_wall, tile.west_wall) = (NORTH_WALL, WEST_WALL);
        (tile.overlay, tile.debug, tile.flags) =
            (FLOOR, FLOOR, TILE_SHADOW_HALF | TILE_SHADOW_WALL);
        scene.figure(normal, (x, y));
        scene.figure(early, (x, y)).flags = ENTITY_EARLY;
    }
    scene.figure('Z', (0, 0));
    scene
}

const SECOND_AND_THIRD_PHASES: &str =
    "N(1,0) wall-shadow(1,0) b N(0,1) wall-shadow(0,1) a W(0,1) O(0,1) A W(1,0) O(1,0) B";

#[test]
fn floors_come_first_and_each_scanline_has_three_phases() {
    let start = "F(0,0) F(0,1) F(1,0) F(1,1) Z shadow(0,1) shadow(1,0)";
    assert_eq!(crowded(0).order(), format!("{start} {SECOND_AND_THIRD_PHASES}"));
}

#[test]
fn floor_shadows_can_go_with_their_floors() {
    let start = "F(0,0) F(0,1) shadow(0,1) F(1,0) shadow(1,0) F(1,1) Z";
    assert_eq!(
        crowded(SCANLINE_SHADOWS_WITH_FLOOR).order(),
        format!("{start} {SECOND_AND_THIRD_PHASES}")
    );
}

#[test]
fn the_debug_overlay_is_over_everything() {
    let scene = Scene { flags: FRAME_DEBUG_OVERLAY, ..crowded(0) };
    assert_eq!(scene.order(), crowded(0).order() + " D(0,1) D(1,0)");
}

#[test]
fn lower_layers_draw_first_and_then_earlier_entries() {
    let mut scene = Scene::new(1, 1);
    for (name, layer) in [('a', 4), ('b', 9), ('c', 0), ('d', 4), ('e', 255), ('f', 0)] {
        scene.figure(name, (0, 0)).drawing_layer = layer;
    }
    assert_eq!(scene.order(), "c f a d b e");
}

#[test]
fn an_offset_never_affects_order() {
    let mut scene = Scene::new(2, 2);
    scene.figure('B', (1, 1)).offset = point(0, -70);
    scene.figure('A', (0, 0)).offset = point(0, 150);
    assert_eq!(scene.order(), "A B");
}

#[test]
fn transparent_walls_leave_entities_floors_and_shadows_alone() {
    let mut scene = Scene { flags: FRAME_TRANSPARENT_WALLS, ..crowded(0) };
    scene.tile(1, 1).west_wall = HEDGE;
    let list = scene.list(&any_rig());
    let is_wall = |quad: &Quad| [ROLE_NORTH_WALL, ROLE_WEST_WALL].contains(&quad.role);
    assert_eq!(list.iter().filter(|quad| is_wall(quad)).count(), 5);
    for quad in &list {
        assert_eq!(255 - quad.transparency, if is_wall(quad) { 128 } else { 255 }, "{quad:?}");
    }
}
