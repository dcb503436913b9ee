//! What entities are made of: elements, parts, children, markers, morphs and strips.

use super::scene::*;
use rastrum_core::abi::*;
use rastrum_tests::*;

const RED: Color = rgb(200, 0, 0);
const BLUE: Color = rgb(0, 0, 200);

/// A translucent object that is wider than all its strips, on tile (1, 1).
fn split_over(tiles: &[(i32, i32)], flags: u32) -> Scene {
    let mut scene = Scene::new(3, 3);
    let entity = scene.entity('S', (1, 1), &[fill(rect(-150, -10, 300, 20), RED)]);
    (entity.transparency, entity.flags, entity.offset) = (127, flags, point(5, 0));
    scene.split(tiles);
    scene
}

/// The columns of each strip from the entity's origin, in drawing order.
fn strips(scene: &Scene) -> Vec<(i32, i32)> {
    let shown = scene.list(&any_rig()).into_iter().map(|quad| overlap(area(&quad), quad.clip));
    shown.map(|shown| (shown.x - 5, shown.x - 5 + shown.width)).collect()
}

const SOFA: [(i32, i32); 2] = [(0, 0), (-1, 1)];
const BENCH: [(i32, i32); 3] = [(0, 0), (-1, 0), (0, -1)];

#[test]
fn a_sofas_strips_abut_and_are_not_mirrored() {
    for flags in [0, ENTITY_FLIP_X] {
        assert_eq!(strips(&split_over(&SOFA, flags)), [(-96, -32), (-32, 32)]);
    }
}

#[test]
fn a_benchs_shared_columns_go_to_the_later_strip() {
    assert_eq!(strips(&split_over(&BENCH, 0)), [(-64, -32), (32, 64), (-32, 32)]);
}

#[test]
fn each_strip_takes_its_own_tiles_turn() {
    let mut scene = split_over(&SOFA, 0);
    scene.tile(1, 1).west_wall = WEST_WALL;
    assert_eq!(scene.order(), "S W(1,1) S");
}

#[test]
fn a_split_entity_is_blended_once_and_only_in_its_strips() {
    let stacked = [(0, 0), (1, 1), (0, 0), (-1, -1)];
    on_each_backend(|rig| {
        for (tiles, left, width) in [(&SOFA[..], -96, 128), (&BENCH, -64, 128), (&stacked, -32, 64)]
        {
            let target = split_over(tiles, 0).draw(rig);
            rig.expect(target, &[fill(rect(5 + left, 22, width, 20), rgb(100, 0, 0))]);
            rig.check(target.image);
        }
    });
}

#[test]
fn an_element_is_drawn_if_its_part_is_zero_or_chosen() {
    let mut scene = Scene::new(1, 1);
    let quads =
        "abcdef".chars().map(|name| Quad { tag: name.into(), ..fill(rect(0, 0, 9, 9), RED) });
    let entity = scene.entity('X', (0, 0), &quads.collect::<Vec<_>>());
    (entity.parts[0], entity.parts[5], entity.second_parts[5]) = (2, 6, 2);
    let parts = [(0, 0), (0, 2), (0, 6), (5, 6), (5, 2), (15, 2)];
    for (element, part) in scene.elements.iter_mut().zip(parts) {
        (element.part_class, element.part) = part;
    }
    assert_eq!(scene.order(), "a b d e");
}

#[test]
fn a_flipped_entity_is_the_mirror_image_about_its_origin() {
    on_each_backend(|rig| {
        let image =
            rig.image(&Bitmap::colors((13, 9), |x, y| [19 * x as u8, 28 * y as u8, 0, 255]));
        let plain = Quad { image, x: 4, y: -7, ..Quad::default() };
        let clipped =
            Quad { x: -30, flags: QUAD_FLIP_X | QUAD_CLIP, clip: rect(-28, -5, 6, 30), ..plain };
        let turn = Transform { x: 20.0, y: 30.0, angle: 25.0, ..Transform::default() };
        let turned = rig.call(|renderer| renderer.transform(&turn, &plain));
        let mut scene = Scene::new(1, 1);
        scene.entity('X', (0, 0), &[plain, clipped, turned]);
        let target = scene.draw(rig);
        let upright = rig.read(target.image);

        scene.entities[0].flags = ENTITY_FLIP_X;
        let list = scene.list(rig);
        assert_eq!((list[0].x, list[0].y, list[0].flags), (-4 - 13, -7, QUAD_FLIP_X));
        assert_eq!(list[1].flags, QUAD_CLIP);
        let target = scene.draw(rig);
        let mirrored = Bitmap::colors(upright.size(), |x, y| upright.get(2 * ORIGIN.x - 1 - x, y));
        rig.check_is(target.image, &mirrored);
    });
}

#[test]
fn the_alternate_palette_never_remaps_the_key() {
    on_each_backend(|rig| {
        let image =
            rig.keyed_image(&Bitmap::indices((2, 1), |x, _| [3, 255][x as usize]), Some(255));
        let palette = rig.palette(&std::array::from_fn(|index| rgb(index as u8, 9, 9)));
        let mut scene = Scene::new(1, 1);
        scene.entity('X', (0, 0), &[Quad { image, palette, ..Quad::default() }]);
        scene.elements[0].alternate = rig.table(&[77; 256]);
        for (flags, red) in [(0, 3), (ENTITY_ALTERNATE, 77)] {
            scene.entities[0].flags = flags;
            let target = scene.draw(rig);
            rig.expect(target, &[fill(rect(0, 0, 1, 1), rgb(red, 9, 9))]);
            rig.check(target.image);
        }
    });
}

#[test]
fn an_entitys_opacity_and_sampling_reach_its_elements() {
    let mut scene = Scene::new(1, 1);
    let quad = Quad { transparency: 127, filter: FILTER_LINEAR, ..fill(rect(0, 0, 9, 9), RED) };
    let entity = scene.entity('X', (0, 0), &[quad]);
    (entity.transparency, entity.flags) = (127, ENTITY_NEAREST);
    let quad = scene.list(&any_rig())[0];
    assert_eq!((255 - quad.transparency, quad.filter), (64, FILTER_NEAREST));
    scene.entities[0].flags = ENTITY_HIDDEN;
    assert_eq!(scene.order(), "");
}

#[test]
fn a_child_follows_its_parent_at_the_parents_marker() {
    for (flags, x) in [(ENTITY_EARLY, 32 + 3 + 10), (ENTITY_EARLY | ENTITY_FLIP_X, 32 + 3 - 10)] {
        let mut scene = Scene::new(2, 2);
        let parent = scene.figure('P', (1, 0));
        (parent.flags, parent.drawing_layer, parent.offset) = (flags, 4, point(3, 1));
        let child = scene.entity('c', (0, 0), &[fill(rect(0, 0, 5, 5), RED)]);
        (child.flags, child.offset) = (ENTITY_CHILD, point(10, -30));
        let other = scene.figure('Q', (1, 0));
        (other.flags, other.drawing_layer) = (ENTITY_EARLY, 4);
        assert_eq!(scene.order(), "P c Q");
        assert_eq!(area(&scene.list(&any_rig())[1]), rect(x, 16 + 1 - 30 + 16, 5, 5));
    }
}

#[test]
fn a_marker_holds_its_place_once_and_draws_nothing() {
    on_each_backend(|rig| {
        let marker = Quad { tag: 'm'.into(), flags: QUAD_MARKER, ..fill(rect(70, 3, 5, 5), BLUE) };
        let mut scene = Scene::new(3, 3);
        scene.entity('S', (1, 1), &[fill(rect(-96, 0, 128, 9), RED), marker]);
        scene.split(&SOFA);
        assert_eq!(scene.order(), "S S m");
        assert_eq!(area(&scene.list(rig)[2]), rect(70, 35, 5, 5));
        let target = scene.draw(rig);
        rig.expect(target, &[fill(rect(-96, 32, 128, 9), RED)]);
        rig.check(target.image);
    });
}

#[test]
fn a_morph_is_two_clipped_elements() {
    on_each_backend(|rig| {
        let half =
            |color, clip| Quad { flags: QUAD_CLIP, clip, ..fill(rect(-10, -40, 20, 50), color) };
        let mut scene = Scene::new(2, 2);
        scene.entity(
            'M',
            (1, 0),
            &[half(RED, rect(-99, -99, 198, 84)), half(BLUE, rect(-99, -15, 198, 99))],
        );
        let target = scene.draw(rig);
        rig.expect(target, &[fill(rect(22, -24, 20, 25), RED), fill(rect(22, 1, 20, 25), BLUE)]);
        rig.check(target.image);
    });
}
