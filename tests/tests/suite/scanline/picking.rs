//! Picking, on worked examples.

use super::scene::*;
use rastrum_core::abi::*;
use rastrum_tests::*;

/// For each world pixel, the name of the entity there, `#` for a part of a tile, or `.`.
fn picks(rig: &mut Rig, scene: &Scene, pixels: &[(i32, i32)]) -> String {
    let (target, list) = (wide_target(rig), scene.list(rig));
    let pixels = pixels.iter().map(|(x, y)| (x + ORIGIN.x, y + ORIGIN.y));
    let name = |hit: &Hit| match hit.role as Role {
        ROLE_NONE => '.',
        ROLE_ENTITY => char::from(hit.tag as u8),
        _ => '#',
    };
    pick_all(rig, target, &list, pixels).iter().map(name).collect()
}

/// Nine pixels square at the origin, with a hole in the middle.
fn ring(rig: &mut Rig) -> Quad {
    let image =
        rig.image(&Bitmap::colors((9, 9), |x, y| if (x, y) == (4, 4) { [0; 4] } else { [255; 4] }));
    Quad { image, ..Quad::default() }
}

#[test]
fn the_last_entity_with_a_texel_there_wins() {
    let (rig, mut scene) = (&mut any_rig(), Scene::new(1, 1));
    scene.figure('A', (0, 0));
    scene.entity('B', (0, 0), &[ring(rig)]);
    assert_eq!(picks(rig, &scene, &[(0, 0), (4, 4), (8, 8), (9, 8), (20, 0)]), "BABA.");
}

#[test]
fn a_box_takes_in_holes_and_elements_that_are_not_chosen() {
    let (rig, mut scene) = (&mut any_rig(), Scene::new(1, 1));
    let ring = ring(rig);
    scene.entity('B', (0, 0), &[ring, Quad { x: 30, y: 30, ..ring }]).flags = ENTITY_PICK_BOX;
    scene.elements[1].part = 1;
    assert_eq!(picks(rig, &scene, &[(4, 4), (20, 2), (38, 38), (39, 38), (-1, 0)]), "BBB..");
}

#[test]
fn walls_and_floors_are_picked_only_if_the_game_asks() {
    let (rig, mut scene) = (&mut any_rig(), Scene::new(2, 2));
    scene.figure('A', (0, 0));
    (scene.tile(1, 1).west_wall, scene.tile(1, 1).floor) = (WEST_WALL, FLOOR);
    for (flags, expected) in [(0, "A."), (FRAME_PICK_WALLS, "#."), (FRAME_PICK_FLOORS, "A#")] {
        scene.flags = flags;
        assert_eq!(picks(rig, &scene, &[(-5, 0), (5, 50)]), expected);
    }
}

#[test]
fn children_and_hidden_entities_are_not_picked() {
    for flags in
        [ENTITY_CHILD, ENTITY_HIDDEN, ENTITY_UNPICKABLE, ENTITY_UNPICKABLE | ENTITY_PICK_BOX]
    {
        let mut scene = Scene::new(1, 1);
        scene.figure('A', (0, 0));
        scene.figure('B', (0, 0)).flags = flags;
        assert_eq!(picks(&mut any_rig(), &scene, &[(0, 0)]), "A");
    }
}

#[test]
fn any_strip_reports_the_one_object_and_cropped_columns_do_not() {
    let mut scene = Scene::new(3, 3);
    scene.entity('S', (1, 1), &[fill(rect(-150, 0, 300, 9), rgb(9, 9, 9))]);
    scene.split(&[(0, 0), (-1, 1)]);
    assert_eq!(picks(&mut any_rig(), &scene, &[(-97, 32), (-96, 32), (31, 32), (32, 32)]), ".SS.");
}
