//! Random levels that are built to overlap: many rooms in a few cells.

use super::level::*;
use super::oracle::check;
use crate::stage::*;
use fastrand::Rng;
use glam::DVec3;
use rastrum_core::abi::*;
use rastrum_core::portals::Cast;
use rastrum_tests::{any_rig, on_each_backend, on_every_config};

/// Its centre; and for each door, its direction, the room behind it and its shape.
type Room = (DVec3, Vec<(DVec3, u32, Door)>);

/// A level, and the centre of each of its rooms.
fn maze(rng: &mut Rng) -> (Level, Vec<DVec3>) {
    let mut rooms: Vec<Room> = vec![(DVec3::ZERO, Vec::new())];
    while rooms.len() < 14 {
        let (from, way) = (
            rng.usize(..rooms.len()),
            DVec3::AXES[[0, 0, 2, 2, 1][rng.usize(..5)]] * if rng.bool() { 1.0 } else { -1.0 },
        );
        let (center, door) =
            (rooms[from].0 + way * 2.0 * HALF, [ROUND, ROUND, STAR, BENT][rng.usize(..4)]);
        let is_free = |room: &Room, way| room.1.iter().all(|door| door.0 != way);
        if !is_free(&rooms[from], way) || center.length() > 5.0 * HALF {
            continue;
        }
        let to = rooms
            .iter()
            .position(|room| room.0 == center && is_free(room, -way))
            .filter(|_| rng.bool());
        let to = to.unwrap_or_else(|| {
            rooms.push((center, Vec::new()));
            rooms.len() - 1
        });
        rooms[from].1.push((way, to as u32, door));
        rooms[to].1.push((-way, from as u32, door));
    }
    let mut level = Level::default();
    for (center, doors) in &rooms {
        let group = level.add_room(*center, doors);
        // These reach out through the walls and the doors, where they must not be seen.
        let shard = |rng: &mut Rng| {
            let middle = *center + scatter(rng, 2.0 * HALF);
            [(); 3].map(|()| DVec3::from(vector(middle + scatter(rng, HALF))))
        };
        group.solids.extend((0..6).map(|number| (shard(rng), 130 + 20 * number)));
        group.glass.extend((0..4).map(|_| shard(rng)));
        for (way, _, door) in doors.iter().filter(|door| door.2 != BENT && rng.u8(..3) == 0) {
            group.glass.extend(opening(*center + way * HALF, -*way, door));
        }
        // A doorway that stands free, into another room in the same place.
        let twins: Vec<_> =
            (0..).zip(&rooms).filter(|(_, room)| room.0 == *center).map(|(twin, _)| twin).collect();
        for _ in 0..2 {
            let facing = DVec3::AXES[rng.usize(..3)] * if rng.bool() { 1.0 } else { -1.0 };
            let (middle, door) =
                ((*center + scatter(rng, 60.0)).round(), [ROUND, STAR, BENT][rng.usize(..3)]);
            group.portals.push((
                twins[rng.usize(..twins.len())],
                opening(middle, facing, &door.map(|(radius, off)| (radius / 2.0, off))),
            ));
        }
    }
    (level, rooms.into_iter().map(|room| room.0).collect())
}

/// Looks at one of a room's portals.
fn random_pose(rng: &mut Rng, level: &Level, centers: &[DVec3]) -> PortalsFrame {
    let group = rng.usize(..centers.len());
    let (eye, portals) = (centers[group] + scatter(rng, 220.0), &level.0[group].portals);
    let mut frame = pose(
        group as u32,
        eye,
        portals[rng.usize(..portals.len())].1[0][0] + scatter(rng, 60.0) - eye,
    );
    (frame.camera.flags, frame.camera.up) =
        (rng.u32(..2) * CAMERA_RIGHT_HANDED, vector(scatter(rng, 1.0)));
    frame
}

#[test]
fn each_pixel_shows_what_its_ray_meets() {
    on_every_config(|rig| {
        let first = rig.config().to_string().bytes().map(u64::from).sum::<u64>() * 100;
        rig.for_seeds(first..first + 3, |rig, rng| {
            let (level, centers) = maze(rng);
            let (mut scene, mut deepest) = (Scene::new(rig, &level), 0);
            for _ in 0..5 {
                check(&mut scene, &level, &random_pose(rng, &level, &centers));
                deepest = deepest.max(scene.world.visits().len());
            }
            assert!(deepest > 3, "the poses see through no portals");
        });
    });
}

#[test]
fn generated_sight_changes_no_pixel() {
    any_rig().for_seeds(0..8, |rig, rng| {
        let (level, centers) = maze(rng);
        let mut scene = Scene::new(rig, &level);
        let frames: Vec<_> = (0..40).map(|_| random_pose(rng, &level, &centers)).collect();
        let pictures: Vec<_> =
            frames.iter().map(|frame| scene.picture(frame, &Cast::default())).collect();
        scene.world.generate_sight().unwrap();
        assert!((0..14).all(|group| {
            scene.world.sight(group).unwrap().iter().any(|node| node.child_count != SIGHT_UNKNOWN)
        }));
        for (frame, before) in frames.iter().zip(&pictures) {
            let after = scene.picture(frame, &Cast::default());
            scene.rig.assert_same(before, &after);
        }
    });
}

#[test]
fn a_pick_agrees_with_the_picture() {
    on_each_backend(|rig| {
        let rng = &mut Rng::with_seed(9);
        let (level, centers) = maze(rng);
        let mut scene = Scene::new(rig, &level);
        for _ in 0..4 {
            let picture = scene.picture(&random_pose(rng, &level, &centers), &Cast::default());
            let wrong = (0..200).filter(|_| {
                let pixel = Point { x: rng.i32(0..SIZE.0), y: rng.i32(0..SIZE.1) };
                let hit = scene.rig.renderer.pick_mesh(scene.list, pixel).unwrap();
                u64::from(picture.get(pixel.x, pixel.y)[0])
                    != if hit.index < 0 { 0 } else { hit.tag + 1 }
            });
            assert!(wrong.count() <= 1, "more than a pixel on an edge");
        }
    });
}
