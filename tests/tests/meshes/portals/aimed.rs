//! The views that random ones would miss.

use super::level::*;
use super::oracle::{check, groups_in};
use crate::stage::*;
use glam::DVec3;
use rastrum_core::ErrorKind;
use rastrum_core::abi::*;
use rastrum_core::portals::{Cast, Contents};
use rastrum_tests::{Bitmap, any_rig, on_each_backend, rgb};

/// Three rooms in a row along z, with glass in the first door.
pub fn corridor(door: Door) -> Level {
    let mut level = Level::default();
    let glass =
        if door == BENT { Vec::new() } else { opening(DVec3::Z * HALF, DVec3::NEG_Z, &door) };
    level.add_room(DVec3::ZERO, &[(DVec3::Z, 1, door)]).glass = glass;
    level.add_room(DVec3::Z * 2.0 * HALF, &[(DVec3::NEG_Z, 0, door), (DVec3::Z, 2, door)]);
    level.add_room(DVec3::Z * 4.0 * HALF, &[(DVec3::NEG_Z, 1, door)]);
    level
}

/// Three rooms in one place. Two doorways stand side by side in the first, and lead to the others.
pub fn doorways(to: [u32; 2]) -> Level {
    let mut level = Level::default();
    (0..3).for_each(|_| _ = level.add_room(DVec3::ZERO, &[]));
    for (x, behind) in [-60.0, 60.0].into_iter().zip(to) {
        let door = [(60.0, 0.0); 8];
        level.0[0].portals.push((behind, opening(xyz(x, 0.0, 0.0), DVec3::NEG_Z, &door)));
        level.0[behind as usize].portals.push((0, opening(xyz(x, 0.0, 0.0), DVec3::Z, &door)));
    }
    level
}

#[test]
fn a_flight_through_portals_never_flashes() {
    on_each_backend(|rig| {
        for door in [ROUND, STAR, BENT] {
            let level = corridor(door);
            let (mut scene, mut group, mut eye) = (Scene::new(rig, &level), 0, xyz(9.0, -6.0, 0.0));
            // Past the near plane, a hair from the portal's plane, and on to the next.
            for z in [-26.0, -24.0, -8.0, -0.01, 0.01, 8.0, 26.0, 500.0, 512.01, 530.0] {
                let next = eye.with_z(HALF + z);
                (group, eye) =
                    (scene.world.follow(group, vector(eye), vector(next)).unwrap(), next);
                for forward in [xyz(0.1, 0.1, 1.0), xyz(1.0, 0.2, 0.03), xyz(0.3, 0.0, -1.0)] {
                    let picture = check(&mut scene, &level, &pose(group, eye, forward));
                    assert!(
                        picture.bytes.chunks(4).all(|pixel| pixel[0] != 0) || door == STAR,
                        "a hole at {z}"
                    );
                }
            }
            assert_eq!(group, 2);
        }
    });
}

#[test]
fn an_eye_on_a_portals_plane_sees_the_same_from_either_group() {
    on_each_backend(|rig| {
        let level = corridor(ROUND);
        let mut scene = Scene::new(rig, &level);
        // The first is where all the portal's triangles meet. The last has gone through by rounding.
        for eye in [
            xyz(0.0, 0.0, 3.0 * HALF),
            xyz(30.0, 0.0, 3.0 * HALF),
            xyz(11.0, 17.0, 3.0 * HALF + 0.01),
        ] {
            for (forward, groups) in
                [(DVec3::Z, &[2][..]), (DVec3::NEG_Z, &[0, 1]), (xyz(1.0, 0.0, 0.01), &[1, 2])]
            {
                for group in [1, 2] {
                    let picture = scene.picture(&pose(group, eye, forward), &Cast::default());
                    assert_eq!(
                        groups_in(&picture),
                        groups,
                        "from {group} at {eye} along {forward}"
                    );
                    assert!(picture.bytes.chunks(4).all(|pixel| pixel[0] != 0), "a hole");
                }
            }
        }
    });
}

#[test]
fn each_portal_shows_only_its_own_of_two_groups_in_one_place() {
    on_each_backend(|rig| {
        let level = doorways([1, 2]);
        let mut scene = Scene::new(rig, &level);
        let picture = check(&mut scene, &level, &pose(0, xyz(0.0, 0.0, -200.0), DVec3::Z));
        assert_eq!([2, 33, 62].map(|x| picture.get(x, 36)[0]), [1, 2, 3]);
        let from_inside = check(&mut scene, &level, &pose(1, xyz(0.0, 0.0, 50.0), DVec3::Z));
        assert_eq!(groups_in(&from_inside), [1]);
    });
}

#[test]
fn glass_in_a_group_that_is_entered_twice_blends_once() {
    on_each_backend(|rig| {
        let mut level = doorways([1, 1]);
        level.0[1].glass.push([
            xyz(-900.0, -300.0, 99.0),
            xyz(900.0, -300.0, 99.0),
            xyz(0.0, 900.0, 99.0),
        ]);
        let mut scene = Scene::new(rig, &level);
        let picture = check(&mut scene, &level, &pose(0, xyz(0.0, 0.0, -120.0), DVec3::Z));
        assert!(picture.bytes.chunks(4).all(|pixel| pixel[2] <= GLASS));
        let visits: Vec<_> =
            scene.world.visits().map(|visit| (visit.group, visit.parent, visit.portal)).collect();
        assert_eq!(visits, [(0, -1, -1), (1, 0, 0), (1, 0, 1)]);
    });
}

#[test]
fn a_key_opens_a_window_and_not_a_wall() {
    on_each_backend(|rig| {
        let (level, black) = (corridor(BENT), Bitmap::solid((4, 4), rgb(0, 0, 0)));
        let mut scene = Scene::new(rig, &level);
        let polygons = [(-80.0, TEXTURE_KEY), (0.0, 0)].map(|(x, flags)| Polygon {
            corners: [(0.0, 40.0), (80.0, 40.0), (80.0, -40.0), (0.0, -40.0)]
                .map(|at| vertex(xyz(x + at.0, at.1, 240.0), Color::WHITE)),
            material: Material {
                texture: texture(scene.rig, &black, TextureDesc { flags, ..Default::default() }),
                ..Material::default()
            },
            ..Polygon::default()
        });
        let picture = scene.picture(
            &pose(0, xyz(0.0, 0.0, 100.0), DVec3::Z),
            &Cast { polygons: &polygons, ..Cast::default() },
        );
        assert_eq!([32, 64].map(|x| picture.get(x, 36)[0]), [2, 0]);
    });
}

#[test]
fn from_outside_every_group_is_drawn() {
    on_each_backend(|rig| {
        let mut scene = Scene::new(rig, &corridor(ROUND));
        let picture = scene
            .picture(&pose(NO_GROUP, xyz(1200.0, 300.0, 512.0), DVec3::NEG_X), &Cast::default());
        assert_eq!(groups_in(&picture), [0, 1, 2]);
        assert_eq!(scene.world.visits().map(|visit| visit.group).collect::<Vec<_>>(), [0, 1, 2]);
    });
}

#[test]
fn portals_that_loop_end_or_meet_a_limit() {
    let mut rig = any_rig();
    let looping = |count: u32| {
        let mut level = Level::default();
        let doorway =
            |step| (0, opening(xyz(0.0, 0.0, f64::from(step / 2) * 0.75), DVec3::NEG_Z, &ROUND));
        // Each is there twice.
        level.add_room(DVec3::ZERO, &[]).portals = (0..2 * count).map(doorway).collect();
        level
    };
    let (level, frame) = (looping(40), pose(0, xyz(5.0, 5.0, -200.0), DVec3::Z));
    let mut scene = Scene::new(&mut rig, &level);
    check(&mut scene, &level, &frame);
    assert_eq!(scene.world.visits().len(), 41);
    assert_eq!(scene.world.follow(0, frame.camera.position, vector(DVec3::Z * 99.0)).unwrap(), 0);

    // A list that cannot be filled stays as it was.
    let draws = scene.rig.renderer.mesh_list(scene.list).unwrap().draws.to_vec();
    scene.world = looping(250).load(&mut scene.rig.renderer).unwrap();
    assert_refused(scene.fill(&frame, &Cast::default()), ErrorKind::Limit, "RST_MAX_VISITS");
    assert_eq!(scene.rig.renderer.mesh_list(scene.list).unwrap().draws, draws);
}

#[test]
fn a_mesh_that_moves_past_a_portal_is_then_cut_there() {
    on_each_backend(|rig| {
        let mut scene = Scene::new(rig, &doorways([1, 2]));
        let wall = |z: f64| {
            [(-900.0, -300.0), (0.0, 900.0), (900.0, -300.0)]
                .map(|(x, y)| vertex(xyz(x, y, z), rgb(9, 0, 0)))
        };
        let mesh = scene.rig.call(|renderer| renderer.create_mesh(&wall(-50.0), &[]));
        let contents =
            Contents { parts: &[MeshDraw { mesh, ..MeshDraw::default() }], ..Contents::default() };
        scene.world.set_group(scene.rig.renderer.assets(), 1, &contents).unwrap();
        let frame = pose(0, xyz(0.0, 0.0, -200.0), DVec3::Z);
        for (z, red) in [(-50.0, 0), (50.0, 9), (-1.0, 0), (-0.2, 9)] {
            scene.rig.call(|renderer| renderer.update_mesh(mesh, 0, &wall(z)));
            assert_eq!(scene.picture(&frame, &Cast::default()).get(33, 36)[0], red, "at {z}");
        }
    });
}
