//! Bodies among blocks, against the depth oracle.

use crate::depth::{self, GRAIN, bounds, outline, scatter, sides};
use crate::stage::*;
use fastrand::Rng;
use rastrum_core::abi::*;
use rastrum_core::blocks::{Cast, World};
use rastrum_tests::{Bitmap, Rig, on_each_backend, point, points, rect};

/// The world pixel of the point (0, 0, 0), for the default block.
const ORIGIN: Point = point(32, 32);
const SIDE: i32 = 6;
const LAYERS: i32 = 4;
const FIRST_BODY: u64 = 1000;

/// Blocks and bodies, each in its tag's colour.
pub struct Heap {
    pub world: World,
    boxes: Vec<(u64, Bounds)>,
    bodies: Vec<Body>,
    quads: Vec<Quad>,
    frame: BlocksFrame,
}

/// A quarter turn takes (x, y) to (-y, x).
fn turned(from: &Bounds, rotation: u32) -> Bounds {
    (0..rotation).fold(*from, |Bounds { min, max }, _| {
        bounds([-max.y, min.x, min.z], [-min.y, max.x, max.z])
    })
}

impl Heap {
    /// The block in cell n is of kind n + 1, and so is its tag.
    fn new(
        rig: &mut Rig,
        flags: u32,
        rotation: u32,
        mut has_block: impl FnMut(Point3) -> bool,
    ) -> Self {
        let desc =
            BlocksDesc { flags, width: SIDE, height: SIDE, layers: LAYERS, ..Default::default() };
        let (mut world, mut boxes) =
            (World::new(rig.renderer.budget(), &desc).unwrap(), Vec::new());
        let cube = outline(rig, &bounds([0; 3], [CELL_UNITS; 3]), 0).image;
        let (mut kinds, mut cells) = (Vec::new(), Vec::new());
        for (z, (column, row)) in
            (0..LAYERS).flat_map(|z| points(rect(0, 0, SIDE, SIDE)).map(move |at| (z, at)))
        {
            let tag = kinds.len() as u64 + 1;
            let quad = Quad { tag, image: cube, color: color_of(tag), ..Quad::default() };
            kinds.push(BlockKind { quad, flags: KIND_SOLID, ..BlockKind::default() });
            let is_there = has_block(Point3 { x: column, y: row, z });
            cells.push(if is_there { tag as u16 } else { 0 });
            let (x, y) =
                if flags == 0 { (column, row) } else { (column + (row + 1) / 2, row / 2 - column) };
            let min = [x, y, z].map(|at| at * CELL_UNITS);
            boxes.extend(is_there.then(|| (tag, bounds(min, min.map(|at| at + CELL_UNITS)))));
        }
        world.set_kinds(rig.renderer.images(), 1, &kinds).unwrap();
        world.set_cells(Bounds::default(), &cells).unwrap();
        let frame = BlocksFrame { rotation, flags: FRAME_PICK_BLOCKS, ..BlocksFrame::default() };
        Self { world, boxes, bodies: Vec::new(), quads: Vec::new(), frame }
    }

    pub fn random(rig: &mut Rig, rng: &mut Rng) -> Self {
        let (flags, rotation, density) = (rng.u32(..2), rng.u32(..4), rng.i32(0..8));
        let mut heap =
            Self::new(rig, flags, rotation, |cell| rng.i32(0..8) + 2 * cell.z < density * 3 / 2);
        let mut boxes = heap.boxes.clone();
        scatter(rng, &mut boxes, bounds([0, -256, 0], [1536, 1280, 1280]), 250, FIRST_BODY);
        let first = heap.boxes.len();
        boxes[first..].iter().for_each(|&(tag, bounds)| heap.add(rig, tag, bounds));
        heap
    }

    fn add(&mut self, rig: &mut Rig, tag: u64, bounds: Bounds) {
        let [min, max] = sides(&turned(&bounds, self.frame.rotation));
        let [x, y, z] = [0, 1, 2].map(|axis| max[axis] - min[axis]);
        self.quads.push(outline(rig, &depth::bounds([-x / 2, -y / 2, 0], [x / 2, y / 2, z]), tag));
        let first_quad = self.bodies.len() as u32;
        self.bodies.push(Body { tag, bounds, first_quad, quad_count: 1, ..Body::default() });
        self.boxes.push((tag, bounds));
    }

    pub fn fill(&mut self, rig: &Rig, view: View, list: &mut Vec<Quad>) {
        let cast = Cast { bodies: &self.bodies, quads: &self.quads };
        self.world
            .fill(rig.renderer.images(), &BlocksFrame { view, ..self.frame }, cast, list)
            .unwrap();
    }

    fn list(&mut self, rig: &Rig, view: View) -> Vec<Quad> {
        let mut list = Vec::new();
        self.fill(rig, view, &mut list);
        list
    }

    /// Holds most of the heap.
    pub fn area(&self) -> Rect {
        let middle = Point3 { x: 768, y: 512, z: 512 };
        let Point { x, y } = self.world.position_to_world(self.frame.rotation, middle).unwrap();
        rect(x - 150, y - 140, 300, 280)
    }

    fn picture(&mut self, rig: &mut Rig) -> Bitmap {
        let view = view_of(self.area());
        let list = self.list(rig, view);
        picture(rig, &view, &list)
    }

    fn check(&mut self, rig: &mut Rig) {
        let cut = if self.frame.cut_height == 0 {
            i32::MAX
        } else {
            self.frame.cut_height as i32 * CELL_UNITS
        };
        let kept = |&&(tag, it): &&(u64, Bounds)| {
            if tag < FIRST_BODY { it.min.z < cut } else { it.min.z <= cut }
        };
        let boxes: Vec<_> = self
            .boxes
            .iter()
            .filter(kept)
            .map(|(tag, it)| (*tag, turned(it, self.frame.rotation)))
            .collect();
        let actual = self.picture(rig);
        rig.assert_same(&depth::picture(&boxes, ORIGIN, self.area()), &actual);
    }

    fn strips(&mut self, rig: &Rig) -> usize {
        self.list(rig, view_of(self.area()))
            .iter()
            .filter(|quad| quad.flags & QUAD_CLIP != 0)
            .count()
    }

    /// Three bars, each of which hides an end of the next.
    fn add_cycle(&mut self, rig: &mut Rig, corner: [i32; 3]) {
        for (tag, (min, max)) in (FIRST_BODY..).zip([
            ([0, 2, 0], [3, 3, 1]),
            ([0, 0, 1], [1, 3, 2]),
            ([1, 1, 0], [2, 2, 3]),
        ]) {
            let place = |side: [i32; 3]| std::array::from_fn(|axis| corner[axis] + side[axis] * 96);
            self.add(rig, tag, bounds(place(min), place(max)));
        }
    }
}

#[test]
fn random_boxes_match_the_depth_oracle() {
    let scenes_with_cycles = std::cell::Cell::new(0);
    any_rig().for_seeds(0..60, |rig, rng| {
        let mut heap = Heap::random(rig, rng);
        heap.check(rig);
        scenes_with_cycles.set(scenes_with_cycles.get() + usize::from(heap.strips(rig) > 0));
        heap.frame.cut_height = rng.u32(1..=LAYERS as u32);
        heap.check(rig);
    });
    assert!(scenes_with_cycles.get() >= 10, "only {scenes_with_cycles:?} scenes had a cycle");
}

#[test]
fn every_backend_matches_the_depth_oracle() {
    on_each_backend(|rig| rig.for_seeds(100..103, |rig, rng| Heap::random(rig, rng).check(rig)));
}

#[test]
fn the_order_of_the_array_does_not_matter() {
    any_rig().for_seeds(200..205, |rig, rng| {
        let mut heap = Heap::random(rig, rng);
        rng.shuffle(&mut heap.bodies);
        heap.check(rig);
    });
}

#[test]
fn any_view_is_a_crop_or_a_scaling_of_a_larger_one() {
    any_rig().for_seeds(300..312, |rig, rng| {
        let mut heap = Heap::random(rig, rng);
        check_crops_and_zooms(rig, rng, heap.area(), |rig, view| heap.list(rig, view));
    });
}

#[test]
fn picks_agree_with_the_picture() {
    any_rig().for_seeds(400..404, |rig, rng| {
        let mut heap = Heap::random(rig, rng);
        let view = View { zoom: 1.5, ..view_of(heap.area()) };
        let list = heap.list(rig, view);
        check_picks(rig, &view, &list, |hit| {
            assert_eq!(
                hit.role,
                u32::from(if hit.tag < FIRST_BODY { ROLE_BLOCK } else { ROLE_ENTITY })
            );
            color_of(hit.tag)
        });
    });
}

#[test]
fn a_cycle_is_cut_and_a_translucent_strip_is_blended_once() {
    let mut rig = any_rig();
    let mut heap = Heap::new(&mut rig, 0, 0, |_| false);
    heap.add_cycle(&mut rig, [512, 512, 256]);
    assert!(heap.strips(&rig) > 0);
    heap.check(&mut rig);

    // Each adds its own channel, whatever the order.
    for (quad, number) in heap.quads.iter_mut().zip([1, 1 << 8, 1 << 16]) {
        (quad.blend, quad.color) = (BLEND_ADD, color_of(number));
    }
    let sums = heap.picture(&mut rig);
    assert!(sums.bytes.chunks(4).all(|pixel| pixel[..3].iter().all(|&times| times <= 1)));
}

#[test]
fn a_box_that_moves_under_a_roof_changes_no_other_pixel() {
    on_each_backend(|rig| {
        let is_arch = |Point3 { x, y, z }| x == 3 && (1..4).contains(&y) && (z == 3 || y != 2);
        let mut heap = Heap::new(rig, 0, 0, |cell| cell.z == 0 || is_arch(cell));
        heap.add_cycle(rig, [1024, 64, 256]);
        let still = heap.picture(rig);
        let mover = FIRST_BODY + 10;
        heap.add(rig, mover, bounds([0, 544, 256], [192, 736, 672]));
        let (mut seen, mut last) = (Vec::new(), None);
        for step in 0..160 {
            let moved = &mut heap.bodies.last_mut().unwrap().bounds;
            (moved.min.x, moved.max.x) = (8 * step, 8 * step + 192);
            heap.boxes.last_mut().unwrap().1 = *moved;
            if 8 * step % GRAIN == 0 && step % 20 == 0 {
                heap.check(rig);
            }
            let shown = heap.picture(rig);
            let covered = |&(x, y): &(i32, i32)| number_at(&shown, x, y) == mover;
            seen.push(points(shown.area()).filter(covered).count());
            assert!(
                points(shown.area())
                    .all(|at| covered(&at) || shown.get(at.0, at.1) == still.get(at.0, at.1))
            );
            last = Some(shown);
        }
        assert!(last == Some(heap.picture(rig)));
        assert!(
            seen.iter().min().unwrap() * 2 < *seen.iter().max().unwrap(),
            "the arch never hid it"
        );
    });
}

#[test]
fn boxes_that_intersect_are_each_drawn_whole_and_always_alike() {
    any_rig().for_seeds(500..510, |rig, rng| {
        let mut heap = Heap::new(rig, 0, 0, |cell| cell.z == 0);
        for tag in FIRST_BODY..FIRST_BODY + 60 {
            let min = [(); 3].map(|()| rng.i32(8..24) * GRAIN);
            heap.add(rig, tag, bounds(min, min.map(|at| at + rng.i32(1..12) * GRAIN)));
        }
        let view = view_of(rect(-400, -400, 800, 800));
        let list = heap.list(rig, view);
        assert!(list == heap.list(rig, view));
        for body in &heap.bodies {
            let own: Vec<_> = list.iter().filter(|quad| quad.tag == body.tag).collect();
            let width = |quad: &&Quad| {
                if quad.flags & QUAD_CLIP != 0 { quad.clip.width } else { quad.width }
            };
            assert_eq!(own.iter().map(width).sum::<i32>(), own[0].width);
        }
    });
}

#[test]
fn a_flat_box_lies_between_what_touches_it_and_a_sunken_one_stays_on_top() {
    let mut rig = any_rig();
    let mut heap = Heap::new(&mut rig, 0, 0, |cell| cell.z == 0);
    heap.add(&mut rig, FIRST_BODY, bounds([512, 512, 256], [640, 640, 512]));
    heap.add(&mut rig, FIRST_BODY + 1, bounds([256, 256, 256], [1024, 1024, 256]));
    heap.add(&mut rig, FIRST_BODY + 2, bounds([1216, 192, 224], [1344, 320, 512]));
    let list = heap.list(&rig, view_of(rect(-400, -400, 800, 800)));
    let turn = |tag: u64| list.iter().position(|quad| quad.tag == tag).unwrap();
    let floor = |x: u64, y: u64| turn(y * SIDE as u64 + x + 1);
    assert!(floor(3, 3) < turn(FIRST_BODY + 1) && turn(FIRST_BODY + 1) < turn(FIRST_BODY));
    assert!(floor(5, 1) < turn(FIRST_BODY + 2));
}
