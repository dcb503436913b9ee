//! Moving points, finding groups, and the game's own sight trees.

use super::aimed::{corridor, doorways};
use super::level::*;
use super::oracle::groups_in;
use crate::stage::*;
use glam::DVec3;
use rastrum_core::ErrorKind::InvalidArgument;
use rastrum_core::abi::*;
use rastrum_core::portals::{Cast, Contents};
use rastrum_tests::any_rig;

fn node(portal: u32, child_count: u32) -> SightNode {
    SightNode { portal, child_count }
}

#[test]
fn a_point_changes_group_only_through_an_opening() {
    let world = corridor(STAR).load(&mut any_rig().renderer).unwrap();
    let follow = |group, [x, y]: [f64; 2], from: f64, to: f64| {
        world.follow(group, vector(xyz(x, y, from)), vector(xyz(x, y, to))).unwrap()
    };
    assert_eq!(follow(0, [0.0, 0.0], 0.0, 1000.0), 2);
    assert_eq!(follow(2, [150.0, 0.0], 1000.0, 300.0), 1);
    assert_eq!(follow(0, [70.0, 70.0], 0.0, 1000.0), 0, "between two points of the star");
    assert_eq!(follow(0, [0.0, 0.0], 0.0, HALF), 0);
    assert_eq!(follow(0, [0.0, 0.0], HALF, HALF + 1.0), 1);
    assert_eq!(follow(0, [0.0, 0.0], 400.0, 0.0), 0, "a portal is one-way");
    assert_eq!(follow(NO_GROUP, [0.0, 0.0], 0.0, 1000.0), NO_GROUP);
}

#[test]
fn every_group_that_holds_a_point_is_found() {
    let mut rig = any_rig();
    let mut world = doorways([1, 2]).load(&mut rig.renderer).unwrap();
    let past = |x: f32, sign: f32, front| BspNode {
        plane: Plane { normal: Vector { x: sign, y: 0.0, z: 0.0 }, offset: -x * sign },
        front,
        back: 0,
    };
    for (group, least, most) in [(0, 0.0, 20.0), (2, 10.0, 30.0)] {
        // The last is not reached.
        let nodes = [past(least, 1.0, 1), past(most, -1.0, 0), past(f32::NAN, 1.0, 1)];
        world
            .set_group(
                rig.renderer.assets(),
                group,
                &Contents { nodes: &nodes, ..Contents::default() },
            )
            .unwrap();
    }
    let found = [-1.0, -0.02, 15.0, 20.05, 31.0]
        .map(|x| world.groups_holding(vector(DVec3::X * x)).unwrap());
    assert_eq!(found, [&[][..], &[0], &[0, 2], &[2], &[]]);
    let looping =
        Contents { nodes: &[past(0.0, 1.0, 1), past(0.0, 1.0, 1)], ..Contents::default() };
    assert_refused(
        world.set_group(rig.renderer.assets(), 0, &looping),
        InvalidArgument,
        "nodes[1] has the child 1",
    );
}

#[test]
fn the_games_trees_skip_what_they_leave_out() {
    let mut rig = any_rig();
    let mut scene = Scene::new(&mut rig, &corridor(ROUND));
    for (nodes, groups) in [
        (&[node(0, 0)][..], &[0, 1][..]),
        (&[node(0, 1), node(0, 0)], &[0, 1, 2]),
        (&[node(0, 1), node(1, 0)], &[0, 1]),
        (&[node(0, SIGHT_UNKNOWN)], &[0, 1, 2]),
        (&[], &[0, 1, 2]),
    ] {
        scene.world.set_sight(0, nodes).unwrap();
        assert_eq!(
            groups_in(&scene.picture(&pose(0, DVec3::ZERO, DVec3::Z), &Cast::default())),
            groups
        );
    }
    assert_refused(
        scene.world.set_sight(0, &[node(0, 1), node(2, 0)]),
        InvalidArgument,
        "portal is 2, and group 1 has 2",
    );
    assert_refused(
        scene.world.set_sight(0, &[node(0, 2), node(1, 0)]),
        InvalidArgument,
        "lacks 1 of its children",
    );

    scene.world.set_sight(0, &[node(0, 1), node(1, 0)]).unwrap();
    scene.world.set_group(scene.rig.renderer.assets(), 1, &Contents::default()).unwrap();
    assert!(scene.world.sight(0).unwrap().is_empty(), "trees outlived the portals that they name");
}

#[test]
fn generated_trees_leave_out_what_no_line_reaches() {
    // A line can go on, right and on again; but not on, right and back.
    let (mut level, cell) = (Level::default(), 2.0 * HALF);
    level.add_room(DVec3::ZERO, &[(DVec3::Z, 1, ROUND)]);
    level.add_room(xyz(0.0, 0.0, cell), &[(DVec3::NEG_Z, 0, ROUND), (DVec3::X, 2, ROUND)]);
    level.add_room(
        xyz(cell, 0.0, cell),
        &[(DVec3::NEG_X, 1, ROUND), (DVec3::NEG_Z, 3, ROUND), (DVec3::X, 3, ROUND)],
    );
    level.add_room(xyz(cell, 0.0, 0.0), &[(DVec3::Z, 2, ROUND)]);
    let mut world = level.load(&mut any_rig().renderer).unwrap();
    world.generate_sight().unwrap();
    assert_eq!(world.sight(0).unwrap(), [node(0, 1), node(0, 1), node(0, 0)]);
}

#[test]
fn a_faulty_group_is_refused() {
    let mut rig = any_rig();
    let mut world = corridor(ROUND).load(&mut rig.renderer).unwrap();
    let corners = [Vector::default(); 3];
    let mut set = |group, corner_count, corners: &[Vector]| {
        let portals = [Portal { group, first_corner: 0, corner_count }];
        world.set_group(
            rig.renderer.assets(),
            0,
            &Contents { portals: &portals, corners, ..Contents::default() },
        )
    };
    assert_refused(set(3, 3, &corners), InvalidArgument, "portals[0]: group is 3");
    assert_refused(set(1, 6, &corners), InvalidArgument, "6 corners from 0 on");
    assert_refused(set(1, 2, &corners), InvalidArgument, "not a multiple of 3");
    assert_refused(
        set(1, 3, &[Vector { x: 0.0, y: f32::NAN, z: 0.0 }; 3]),
        InvalidArgument,
        "holds NaN",
    );
    set(1, 3, &corners).expect("a portal with no area is no opening");
    assert_eq!(world.follow(0, Vector::default(), vector(DVec3::Z * 999.0)).unwrap(), 0);
}
