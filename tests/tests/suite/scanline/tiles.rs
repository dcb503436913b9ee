//! The projection, the places of tile sprites, shadows and culling.

use super::scene::*;
use rastrum_core::abi::*;
use rastrum_tests::*;

#[test]
fn tiles_and_world_pixels_map_to_each_other() {
    let world = Scene::new(1, 1).world(&any_rig());
    for (x, y) in points(rect(-5, -5, 11, 11)) {
        assert_eq!(world.tile_to_world(point(x, y)).unwrap(), point(32 * (x - y), 16 * (x + y)));
    }
    for (x, y) in points(rect(-100, -70, 200, 140)) {
        let (across, down) = (f64::from(x) / 64.0, f64::from(y) / 32.0);
        let tile = point((down + across).floor() as i32, (down - across).floor() as i32);
        assert_eq!(world.world_to_tile(point(x, y)), tile);
    }
}

#[test]
fn odd_tile_sizes_round_down_and_do_not_drift() {
    let mut scene = Scene::new(1, 1);
    (scene.desc.tile_width, scene.desc.tile_height) = (31, 15);
    let world = scene.world(&any_rig());
    for (tile, vertex) in
        [((1, 0), (15, 7)), ((0, 1), (-16, 7)), ((1, 1), (0, 15)), ((100, 0), (1550, 750))]
    {
        let (tile, (x, y)) = (point(tile.0, tile.1), vertex);
        assert_eq!(world.tile_to_world(tile).unwrap(), point(x, y));
        assert_eq!(world.world_to_tile(point(x, y + 7)), tile);
    }
}

#[test]
fn a_slot_sprite_stands_on_the_bottom_vertex_whatever_its_width() {
    let mut scene = Scene::new(3, 3);
    let [narrow, wide] =
        [(10, 70), (100, 5)].map(|(w, h)| scene.sprite(fill(rect(0, 0, w, h), rgb(1, 1, 1)), 0));
    let tile = scene.tile(2, 1);
    (tile.floor, tile.north_wall, tile.west_wall) = (FLOOR, narrow, wide);
    let areas: Vec<_> = scene.list(&any_rig()).iter().map(area).collect();
    assert_eq!(areas, [rect(0, 48, 64, 32), rect(0, 10, 10, 70), rect(0, 75, 100, 5)]);
}

#[test]
fn sprite_zero_is_a_floor_but_never_a_wall() {
    let mut scene = Scene::new(1, 1);
    scene.sprites[0] = scene.sprites[1];
    assert_eq!(scene.order(), "F(0,0)");
}

#[test]
fn a_slot_flips_fades_and_recolours_its_sprite() {
    let (mut rig, mut scene) = (any_rig(), Scene::new(1, 1));
    let alternate = rig.table(&[0; 512]);
    scene.sprites[1] = ScanlineSprite { alternate, alternate_row: 1, ..scene.sprites[1] };
    let flags = SLOT_FLIP_X | SLOT_FLIP_Y | SLOT_ALTERNATE;
    scene.tile(0, 0).overlay = Slot { flags, transparency: 191, ..FLOOR };
    let quad = scene.list(&rig)[0];
    assert_eq!(quad.flags, QUAD_FLIP_X | QUAD_FLIP_Y | QUAD_UNPICKABLE);
    assert_eq!((quad.remap, quad.remap_row, quad.transparency), (alternate, 1, 191));
}

/// The shadow marks of a 3x3 map, row by row: half, full, and half with the wall's.
fn marks(edit: impl FnOnce(&mut Scene)) -> String {
    let mut scene = Scene::new(3, 3);
    edit(&mut scene);
    let letter = |tile: Tile| match tile.flags & !(TILE_TALL_NORTH | TILE_TALL_WEST) {
        0 => '.',
        TILE_SHADOW_HALF => 'h',
        TILE_SHADOW_FULL => 'F',
        both if both == TILE_SHADOW_HALF | TILE_SHADOW_FULL => 'B',
        both if both == TILE_SHADOW_HALF | TILE_SHADOW_WALL => 'w',
        _ => '?',
    };
    let letters: String =
        scene.world(&any_rig()).tiles(Rect::default(), 9).unwrap().map(letter).collect();
    [&letters[..3], &letters[3..6], &letters[6..]].join(" ")
}

#[test]
fn shadows_are_derived_from_west_walls() {
    assert_eq!(marks(|scene| scene.tile(1, 1).west_wall = WEST_WALL), "FF. .h. ...");
    assert_eq!(marks(|scene| scene.tile(0, 1).west_wall = WEST_WALL), "F.. h.. ...");
    assert_eq!(marks(|scene| scene.tile(1, 0).west_wall = WEST_WALL), ".h. ... ...");
    assert_eq!(marks(|scene| scene.tile(1, 1).west_wall = HEDGE), "... ... ...");
    assert_eq!(marks(|scene| scene.tile(1, 1).north_wall = NORTH_WALL), "... ... ...");
    assert_eq!(
        marks(|scene| (0..2).for_each(|y| scene.tile(1, y).west_wall = WEST_WALL)),
        ".B. .h. ..."
    );
}

#[test]
fn a_corner_has_the_wall_shadow_and_casts_no_other() {
    let corner = Tile { west_wall: WEST_WALL, north_wall: NORTH_WALL, ..Tile::default() };
    assert_eq!(marks(|scene| *scene.tile(1, 1) = corner), "... .w. ...");
}

#[test]
fn doors_cast_shadows_but_not_round_their_ends() {
    assert_eq!(marks(|scene| scene.tile(1, 1).flags = TILE_TALL_WEST), ".F. .h. ...");
    assert_eq!(
        marks(|scene| scene.tile(1, 1).flags = TILE_TALL_WEST | TILE_TALL_NORTH),
        "... .w. ..."
    );
}

#[test]
fn the_games_marks_are_kept_only_if_it_asks() {
    let edit = |flags| {
        move |scene: &mut Scene| {
            scene.desc.flags = flags;
            scene.tile(2, 2).flags = TILE_SHADOW_FULL;
            scene.tile(1, 0).west_wall = WEST_WALL;
        }
    };
    assert_eq!(marks(edit(0)), ".h. ... ...");
    assert_eq!(marks(edit(SCANLINE_MANUAL_SHADOWS)), "... ... ..F");
}

#[test]
fn shadows_lie_where_the_original_puts_them() {
    let mut scene = Scene::new(3, 3);
    scene.desc.flags = SCANLINE_MANUAL_SHADOWS;
    let shadow = |index, area| Quad { index, transparency: 191, ..fill(area, rgb(0, 0, 0)) };
    let on_wall =
        Quad { flags: QUAD_CLIP, clip: rect(0, 4, 64, 82), ..shadow(156, rect(0, -56, 64, 90)) };
    scene.shadows =
        [shadow(75, rect(0, 0, 64, 32)), shadow(74, rect(0, 0, 64, 32)), on_wall].map(Some);
    scene.tile(0, 0).flags = TILE_SHADOW_HALF | TILE_SHADOW_WALL;
    scene.tile(2, 1).flags = TILE_SHADOW_HALF | TILE_SHADOW_FULL | TILE_SHADOW_WALL;
    scene.tile(2, 1).north_wall = HEDGE;

    let list = scene.list(&any_rig());
    let [half, full, _wall, on_wall] = list[..] else { panic!("{}", scene.order()) };
    let (sx, sy, wall_height) = (32, 48, 50);
    assert_eq!((half.index, half.x, half.y, half.transparency), (75, -32, 0, 191));
    assert_eq!((full.index, full.x, full.y), (74, sx - 32, sy));
    assert_eq!((on_wall.index, on_wall.x, on_wall.y), (156, sx - 32, sy - 56));
    assert_eq!(on_wall.clip, rect(sx - 32, sy + 36 - wall_height, 64, 82));
}

#[test]
fn culling_follows_real_extents_to_the_pixel() {
    let (rig, mut scene) = (any_rig(), Scene::new(60, 60));
    scene.tile(30, 30).north_wall =
        scene.sprite(fill(rect(-900, 700, 2000, 1500), rgb(1, 1, 1)), 0);
    scene.tile(59, 0).floor = scene.sprite(fill(rect(5000, 0, 9, 9), rgb(1, 1, 1)), 0);
    scene.figure('H', (0, 59)).offset = point(-7000, -9000);
    let mut world = scene.world(&rig);
    let areas = [rect(-932, 192, 2000, 1500), rect(6856, 967, 9, 9), rect(-8908, -8096, 40, 60)];
    for Rect { x, y, width, height } in areas {
        let mut count = |x: i32, y: i32| {
            let view = View { x: x.into(), y: y.into(), zoom: 1.0, viewport: rect(0, 0, 1, 1) };
            scene.list_of(&rig, &mut world, view).len()
        };
        let (right, bottom) = (x + width - 1, y + height - 1);
        assert_eq!([count(x, y), count(right, y), count(x, bottom), count(right, bottom)], [1; 4]);
        assert_eq!(
            [count(x - 1, y), count(x, y - 1), count(right + 1, y), count(x, bottom + 1)],
            [0; 4]
        );
    }
}
