//! The scanline scene's order from boxes, against the depth oracle.

use crate::depth::{self, bounds, outline, scatter};
use crate::memory::check_steady;
use crate::stage::*;
use fastrand::Rng;
use rastrum_core::abi::*;
use rastrum_core::scanline::{Cast, World};
use rastrum_tests::{Rig, on_each_backend, point, points, rect};

const SIDE: i32 = 6;
const WALL_HEIGHT: i32 = 640;
const AREA: Rect = rect(-170, -90, 340, 280);

/// Walls and entities, each in its tag's colour. Every entity is on tile (0, 0).
struct Ward {
    world: World,
    boxes: Vec<(u64, Bounds)>,
    entities: Vec<Entity>,
    elements: Vec<Element>,
}

impl Ward {
    /// `has_wall` is asked about each tile's north edge (0) and west edge (1).
    fn new(rig: &mut Rig, mut has_wall: impl FnMut(i32, i32, usize) -> bool) -> Self {
        let desc = ScanlineDesc {
            flags: SCANLINE_BOX_ORDER,
            width: SIDE,
            height: SIDE,
            ..Default::default()
        };
        let (mut world, mut boxes) =
            (World::new(rig.renderer.budget(), &desc).unwrap(), Vec::new());
        let (mut sprites, mut tiles) = (Vec::new(), Vec::new());
        let edges = [[CELL_UNITS, 0], [0, CELL_UNITS]];
        let shapes = edges.map(|[x, y]| outline(rig, &bounds([0; 3], [x, y, WALL_HEIGHT]), 0));
        for (x, y) in points(rect(0, 0, SIDE, SIDE)) {
            let [north_wall, west_wall] = [0, 1].map(|edge| {
                let tag = sprites.len() as u64 + 1;
                let quad = Quad {
                    tag,
                    x: shapes[edge].x + 32,
                    y: -16,
                    color: color_of(tag),
                    ..shapes[edge]
                };
                sprites.push(ScanlineSprite { quad, ..ScanlineSprite::default() });
                let (min, is_there) = ([x * CELL_UNITS, y * CELL_UNITS, 0], has_wall(x, y, edge));
                let max = [min[0] + edges[edge][0], min[1] + edges[edge][1], WALL_HEIGHT];
                boxes.extend(is_there.then(|| (tag, bounds(min, max))));
                Slot { sprite: if is_there { tag as u16 } else { 0 }, ..Slot::default() }
            });
            tiles.push(Tile { north_wall, west_wall, ..Tile::default() });
        }
        world.set_sprites(rig.renderer.images(), 1, &sprites).unwrap();
        world.set_tiles(Rect::default(), &tiles).unwrap();
        Self { world, boxes, entities: Vec::new(), elements: Vec::new() }
    }

    fn random(rig: &mut Rig, rng: &mut Rng) -> Self {
        let mut ward = Self::new(rig, |_, _, _| rng.u8(..6) == 0);
        let (mut boxes, walls) = (ward.boxes.clone(), ward.boxes.len());
        scatter(rng, &mut boxes, bounds([0; 3], [1536, 1536, WALL_HEIGHT]), 200, 1000);
        boxes[walls..].iter().for_each(|&(tag, bounds)| ward.add(rig, tag, bounds));
        ward
    }

    fn add(&mut self, rig: &mut Rig, tag: u64, bounds: Bounds) {
        let first_element = self.elements.len() as u32;
        self.elements.push(Element { quad: outline(rig, &bounds, tag), ..Element::default() });
        self.entities.push(Entity {
            tag,
            bounds,
            first_element,
            element_count: 1,
            ..Entity::default()
        });
        self.boxes.push((tag, bounds));
    }

    fn fill(&mut self, rig: &Rig, view: View, list: &mut Vec<Quad>) {
        let cast = Cast { entities: &self.entities, elements: &self.elements, split_tiles: &[] };
        let frame = ScanlineFrame { view, flags: FRAME_PICK_WALLS, ..ScanlineFrame::default() };
        self.world.fill(rig.renderer.images(), &frame, cast, list).unwrap();
    }

    fn list(&mut self, rig: &Rig, view: View) -> Vec<Quad> {
        let mut list = Vec::new();
        self.fill(rig, view, &mut list);
        list
    }

    fn check(&mut self, rig: &mut Rig) {
        let list = self.list(rig, view_of(AREA));
        let actual = picture(rig, &view_of(AREA), &list);
        rig.assert_same(&depth::picture(&self.boxes, point(0, 0), AREA), &actual);
    }
}

#[test]
fn near_walls_hide_furniture_and_walkers_and_far_walls_never_cut_them() {
    // The room is tiles 1 to 4. The walker goes round the sofa, wherever there is no wall.
    let is_wall = |x: i32, y: i32, edge| {
        let (along, across) = if edge == 0 { (x, y) } else { (y, x) };
        (1..5).contains(&along) && [1, 5].contains(&across)
    };
    on_each_backend(|rig| {
        let along_x = [(2, 1), (2, 4), (1, 2), (3, 2)].map(|(x, y)| rect(x, y, 2, 1));
        for tiles in along_x.into_iter().flat_map(|it| [it, rect(it.y, it.x, 1, 2)]) {
            let [x, y, width, height] =
                [tiles.x, tiles.y, tiles.width, tiles.height].map(|n| n * CELL_UNITS);
            let mut ward = Ward::new(rig, is_wall);
            ward.add(rig, 1000, bounds([x, y, 0], [x + width, y + height, 192]));
            let ring = rect(x / 128 - 1, y / 128 - 1, width / 128 + 2, height / 128 + 2);
            let is_free = |&(i, j): &(i32, i32)| {
                let is_sofa = rastrum_tests::holds(rect(x, y, width, height), i * 128, j * 128);
                !is_sofa && (2..10).contains(&i) && (2..10).contains(&j)
            };
            for (i, j) in points(ring).filter(is_free) {
                ward.add(
                    rig,
                    2000,
                    bounds([i * 128, j * 128, 0], [i * 128 + 128, j * 128 + 128, 448]),
                );
                ward.check(rig);
                ward.entities.pop();
                ward.boxes.pop();
            }
        }
    });
}

#[test]
fn random_boxes_among_walls_match_the_depth_oracle() {
    any_rig().for_seeds(0..20, |rig, rng| Ward::random(rig, rng).check(rig));
}

#[test]
fn crops_and_picks_agree_and_a_steady_frame_allocates_nothing() {
    any_rig().for_seeds(50..54, |rig, rng| {
        let mut ward = Ward::random(rig, rng);
        check_crops_and_zooms(rig, rng, AREA, |rig, view| ward.list(rig, view));
        let mut list = ward.list(rig, view_of(AREA));
        check_picks(rig, &view_of(AREA), &list, |hit| color_of(hit.tag));
        check_steady(|frame| {
            ward.fill(rig, view_of(Rect { x: AREA.x + frame, ..AREA }), &mut list)
        });
    });
}

#[test]
fn a_child_has_its_parents_box_and_no_box_is_the_whole_tile() {
    let mut rig = any_rig();
    let mut ward = Ward::new(&mut rig, |x, y, edge| (x, y, edge) == (2, 2, 0));
    ward.elements.push(Element {
        quad: fill(rect(-200, -200, 400, 400), color_of(1)),
        ..Default::default()
    });
    let entity = |tag, (x, y), flags| Entity {
        tag,
        tile: point(x, y),
        flags,
        element_count: 1,
        ..Entity::default()
    };
    let in_front =
        Entity { bounds: bounds([576, 576, 0], [640, 640, 99]), ..entity(101, (0, 0), 0) };
    ward.entities = vec![
        in_front,
        entity(102, (0, 0), ENTITY_CHILD),
        entity(103, (2, 1), 0),
        entity(104, (3, 2), ENTITY_EARLY),
    ];
    let tags: Vec<_> = ward.list(&rig, view_of(AREA)).iter().map(|quad| quad.tag).collect();
    assert_eq!(tags, [103, 2 * (2 * SIDE as u64 + 2) + 1, 101, 102, 104]);
}
