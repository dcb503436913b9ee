//! Stacked blocks: where they go, which are left out, and the worked examples.

use crate::depth::{bounds, outline};
use crate::stage::*;
use rastrum_core::abi::*;
use rastrum_core::blocks::{Cast, World};
use rastrum_tests::{Rig, on_each_backend, point, points, rect};

const EVERYTHING: Rect = rect(-2000, -2000, 4000, 4000);

/// Kinds 1 to 3 are solid cubes in their numbers' colours.
fn world(rig: &mut Rig, desc: BlocksDesc) -> World {
    let mut world = World::new(rig.renderer.budget(), &desc).unwrap();
    let kinds = [1, 2, 3].map(|number| {
        let cube = outline(rig, &bounds([0; 3], [CELL_UNITS; 3]), number);
        BlockKind { quad: Quad { x: 0, y: 0, ..cube }, flags: KIND_SOLID, ..BlockKind::default() }
    });
    world.set_kinds(rig.renderer.images(), 1, &kinds).unwrap();
    world
}

fn full_world(rig: &mut Rig, desc: BlocksDesc) -> World {
    let mut world = world(rig, desc);
    world
        .set_cells(Bounds::default(), &vec![1; (desc.width * desc.height * desc.layers) as usize])
        .unwrap();
    world
}

fn sized(flags: u32, width: i32, height: i32, layers: i32) -> BlocksDesc {
    BlocksDesc { flags, width, height, layers, ..BlocksDesc::default() }
}

fn put(world: &mut World, cell: [i32; 3], kind: u16) {
    world.set_cells(bounds(cell, cell.map(|at| at + 1)), &[kind]).unwrap();
}

fn list(rig: &Rig, world: &mut World, frame: BlocksFrame, cast: Cast<'_>) -> Vec<Quad> {
    let (mut list, frame) = (Vec::new(), BlocksFrame { view: view_of(EVERYTHING), ..frame });
    world.fill(rig.renderer.images(), &frame, cast, &mut list).unwrap();
    list
}

fn blocks(rig: &Rig, world: &mut World) -> Vec<Quad> {
    list(rig, world, BlocksFrame::default(), Cast::default())
}

#[test]
fn pitch_and_lift_are_derived_or_set() {
    let mut rig = any_rig();
    let flat = BlocksDesc {
        block_width: 32,
        block_height: 22,
        top_height: 12,
        ..sized(BLOCKS_STAGGERED, 9, 19, 2)
    };
    let cube = sized(BLOCKS_STAGGERED, 9, 19, 2);
    for (desc, width, pitch, lift) in [
        (cube, 64, 16, 32),
        (BlocksDesc { pitch: 19, lift: 28, ..cube }, 64, 19, 28),
        (flat, 32, 6, 10),
    ] {
        let mut world = World::new(rig.renderer.budget(), &desc).unwrap();
        let height = if width == 64 { 64 } else { 22 };
        let kind =
            BlockKind { quad: fill(rect(0, 0, width, height), color_of(1)), ..Default::default() };
        world.set_kinds(rig.renderer.images(), 1, &[kind]).unwrap();
        world.set_cells(Bounds::default(), &[1; 9 * 19 * 2]).unwrap();
        let list = blocks(&rig, &mut world);
        assert_eq!(list.len(), 9 * 19 * 2);
        for quad in list {
            let (column, row, layer) =
                (quad.tag as i32 % 9, quad.tag as i32 / 9 % 19, quad.tag as i32 / (9 * 19));
            assert_eq!(
                (quad.x, quad.y),
                (column * width + row % 2 * width / 2, row * pitch - layer * lift)
            );
        }
    }

    // The article paints layer by layer, and with its spacing no block hides another whole.
    let mut article = full_world(&mut rig, BlocksDesc { pitch: 19, lift: 28, ..cube });
    let mut ours = blocks(&rig, &mut article);
    assert_eq!(ours.len(), 9 * 19 * 2);
    ours.iter_mut().for_each(|quad| quad.color = color_of(quad.tag + 1));
    let mut by_layer = ours.clone();
    by_layer.sort_by_key(|quad| quad.tag);
    let view = view_of(rect(-100, -55, 800, 500));
    let (expected, actual) = (picture(&mut rig, &view, &by_layer), picture(&mut rig, &view, &ours));
    rig.assert_same(&expected, &actual);
}

#[test]
fn a_tall_sprite_is_in_front_of_a_high_block_behind_and_behind_a_low_one_in_front() {
    on_each_backend(|rig| {
        let mut world = world(rig, sized(BLOCKS_STAGGERED, 2, 5, 3));
        for (cell, kind) in [([0, 2, 0], 1), ([0, 0, 2], 2), ([0, 4, 1], 3)] {
            put(&mut world, cell, kind);
        }
        let Point3 { x, y, z } = world.cell_to_position(Point3 { x: 0, y: 2, z: 1 }).unwrap();
        let bounds = bounds([x + 64, y + 64, z], [x + 192, y + 192, z + 512]);
        let bodies = &[Body { bounds, quad_count: 1, ..Body::default() }];
        let cast = Cast { bodies, quads: &[fill(rect(-16, -64, 32, 64), color_of(9))] };
        let list = list(rig, &mut world, BlocksFrame::default(), cast);
        let sprite = list.iter().find(|quad| quad.role == ROLE_ENTITY).unwrap();
        assert_eq!((sprite.x, sprite.y), (16, -16));
        let shown = picture(rig, &view_of(rect(0, -64, 64, 128)), &list);
        assert_eq!([number_at(&shown, 32, 64 - 8), number_at(&shown, 32, 64 + 40)], [9, 3]);
    });
}

#[test]
fn only_the_three_near_faces_of_a_solid_mass_are_listed() {
    let mut rig = any_rig();
    let mut world = full_world(&mut rig, sized(0, 7, 6, 5));
    for rotation in 0..4 {
        for (cut_height, layers) in [(0, 5), (3, 3), (99, 5)] {
            let frame = BlocksFrame { rotation, cut_height, ..BlocksFrame::default() };
            assert_eq!(
                list(&rig, &mut world, frame, Cast::default()).len(),
                7 * 6 * layers - 6 * 5 * (layers - 1)
            );
        }
    }
    // A hole inside lays bare a face of three blocks, and so does a block that is not solid.
    let before = blocks(&rig, &mut world).len();
    put(&mut world, [3, 3, 2], 0);
    assert_eq!(blocks(&rig, &mut world).len(), before + 3);
    put(&mut world, [3, 3, 2], 2);
    assert_eq!(blocks(&rig, &mut world).len(), before);
    let glass = BlockKind { quad: fill(rect(0, 0, 64, 64), color_of(2)), ..BlockKind::default() };
    world.set_kinds(rig.renderer.images(), 2, &[glass]).unwrap();
    assert_eq!(blocks(&rig, &mut world).len(), before + 4);
}

#[test]
fn a_turned_view_shows_the_kind_for_that_turn() {
    let mut rig = any_rig();
    let mut world = world(&mut rig, sized(0, 1, 1, 1));
    let kinds = [(5, 2), (4, 1)].map(|(turned, color)| BlockKind {
        turned,
        quad: fill(rect(0, 0, 9, 9), color_of(color)),
        ..Default::default()
    });
    world.set_kinds(rig.renderer.images(), 4, &kinds).unwrap();
    put(&mut world, [0; 3], 4);
    let shown = [0, 1, 2, 3].map(|rotation| {
        list(&rig, &mut world, BlocksFrame { rotation, ..Default::default() }, Cast::default())[0]
            .color
            .r
    });
    assert_eq!(shown, [2, 1, 2, 1]);
}

#[test]
fn a_tall_picture_has_a_tall_box() {
    let mut rig = any_rig();
    let mut world = world(&mut rig, sized(0, 2, 2, 1));
    let tree = BlockKind { quad: fill(rect(0, 0, 64, 160), color_of(4)), ..BlockKind::default() };
    world.set_kinds(rig.renderer.images(), 4, &[tree]).unwrap();
    put(&mut world, [1, 1, 0], 4);
    // A long bird, which the tree's top hides the middle of.
    let bodies = &[Body {
        bounds: bounds([0, 0, 512], [1024, 200, 600]),
        quad_count: 1,
        ..Default::default()
    }];
    let cast = Cast { bodies, quads: &[fill(rect(-70, -40, 140, 80), color_of(9))] };
    let roles: Vec<_> =
        list(&rig, &mut world, BlocksFrame::default(), cast).iter().map(|quad| quad.role).collect();
    assert_eq!(roles, [ROLE_ENTITY, ROLE_BLOCK]);
}

#[test]
fn cells_positions_and_pixels_convert_both_ways() {
    for flags in [0, BLOCKS_STAGGERED] {
        let world = World::new(
            &rastrum_core::Budget::default(),
            &BlocksDesc { pitch: 19, lift: 28, ..sized(flags, 4, 4, 4) },
        )
        .unwrap();
        for ((x, y), rotation) in points(rect(-3, -3, 7, 7)).zip((0..4).cycle()) {
            let cell = Point3 { x, y, z: 2 };
            let corner = world.cell_to_position(cell).unwrap();
            let middle = Point3 { x: corner.x + 128, y: corner.y + 128, ..corner };
            let pixel = world.position_to_world(rotation, middle).unwrap();
            let back = world.world_to_position(rotation, pixel, middle.z).unwrap();
            assert!(back.x.abs_diff(middle.x).max(back.y.abs_diff(middle.y)) <= 8);
            assert_eq!(world.position_to_cell(back), cell);
        }
        assert_eq!(
            world.position_to_world(0, Point3 { x: 128, y: 128, z: 256 }).unwrap(),
            point(32, 16)
        );
    }
}
