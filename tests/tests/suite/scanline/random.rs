//! Seeded random scenes, against the oracle and against other views of themselves.

use super::oracle;
use super::scene::{Scene, pick_all};
use fastrand::Rng;
use rastrum_core::abi::*;
use rastrum_tests::random::{self, Feature, Stock, byte, flags, one_in, pick};
use rastrum_tests::reference::world_pixel;
use rastrum_tests::*;

const SPRITES: u16 = 10;

/// Random quads for one kind of target.
struct Art {
    stock: Stock,
    texels: Texels,
    /// Tells the stock which kind of target that is.
    sample_target: Image,
    features: &'static [Feature],
}

impl Art {
    /// With every feature and any alpha.
    fn any(rig: &mut Rig, rng: &mut Rng) -> Self {
        let formats = [FORMAT_INDEX8, FORMAT_INDEX8, FORMAT_INDEX8_COVERAGE, FORMAT_RGBA8];
        let texels = pick(rng, &[Texels::Rgba, Texels::Rgba, Texels::Index]);
        Self::new(rig, rng, &formats, texels, &Feature::ALL)
    }

    fn new(
        rig: &mut Rig,
        rng: &mut Rng,
        formats: &[Format],
        texels: Texels,
        features: &'static [Feature],
    ) -> Self {
        let image = |&format: &Format| {
            let size = (rng.i32(8..70), rng.i32(8..90));
            random::image(rig, rng, format, size)
        };
        let images = formats.iter().map(image).collect();
        let sample_target = rig.blank(texels, (1, 1)).image;
        Self { stock: Stock::new(rig, rng, images), texels, sample_target, features }
    }

    /// A quad near the origin or now and then far from it, and an alternate remap if it can have one.
    fn quad(&self, rig: &mut Rig, rng: &mut Rng) -> (Quad, Table) {
        let near = if one_in(rng, 12) { rect(-300, -300, 600, 600) } else { rect(0, -10, 20, 20) };
        let features: Vec<_> = self.features.iter().copied().filter(|_| one_in(rng, 9)).collect();
        let mut quad = self.stock.quad(rig, rng, self.sample_target, near, &features);
        quad.tag = if one_in(rng, 5) { rng.u64(1..) } else { 0 };
        let is_indexed = quad.image.id != 0 && rig.reference.bitmap(quad.image).texels.is_indexed();
        (quad, if is_indexed && rng.bool() { self.stock.remap } else { Table::default() })
    }

    fn target(&self, rig: &mut Rig, view: View) -> Target {
        let Rect { x, y, width, height } = view.viewport;
        let image = rig.blank(self.texels, (x + width, y + height)).image;
        let target = self.stock.canvas(rig, image);
        rig.clear(target, rgb(40, 50, 60), 7);
        rig.set_view(target, &view);
        target
    }

    /// What the renderer draws for one view.
    fn picture(&self, rig: &mut Rig, scene: &Scene, view: View) -> Bitmap {
        let target = self.target(rig, view);
        let list = scene.list_of(rig, &mut scene.world(rig), view);
        rig.call(|renderer| renderer.draw_quads(target.canvas, &list));
        rig.read(target.image)
    }
}

fn random_scene(rig: &mut Rig, rng: &mut Rng, art: &Art) -> Scene {
    let mut scene = Scene::new(rng.i32(1..=7), rng.i32(1..=7));
    scene.desc.flags = rng.u32(..8);
    scene.flags = rng.u32(..16);
    if rng.bool() {
        (scene.desc.tile_width, scene.desc.tile_height) = (rng.i32(1..80), rng.i32(1..50));
    }
    let sprite = |_| {
        let ((quad, alternate), flags) = (art.quad(rig, rng), rng.u16(..=SPRITE_CASTS_SHADOW));
        ScanlineSprite { quad, alternate, alternate_row: rng.u16(..3), flags, reserved: 0 }
    };
    scene.sprites = (0..SPRITES).map(sprite).collect();
    scene.shadows = [(); 3].map(|()| Some(art.quad(rig, rng).0).filter(|_| !one_in(rng, 8)));
    for tile in &mut scene.tiles {
        *tile = Tile { tag: tile.tag, ..random_tile(rng) };
    }
    let element = |_| {
        let (quad, alternate) = art.quad(rig, rng);
        let (part_class, part) = (pick(rng, &[0, 5, 15]), pick(rng, &[0, 0, 0, 1, 2]));
        Element { quad, alternate, alternate_row: rng.u16(..3), part_class, part, reserved: 0 }
    };
    scene.elements = (0..24).map(element).collect();
    for _ in 0..rng.usize(..=(2 * scene.tiles.len()).min(40)) {
        add_entity(&mut scene, rng);
    }
    scene
}

fn random_tile(rng: &mut Rng) -> Tile {
    let [floor, north_wall, west_wall, overlay, debug] = [1, 3, 3, 8, 8].map(|rarity| Slot {
        sprite: if one_in(rng, rarity) { rng.u16(..SPRITES) } else { 0 },
        flags: if one_in(rng, 4) { rng.u8(..8) } else { 0 },
        transparency: if one_in(rng, 6) { byte(rng) } else { 0 },
    });
    let flags = if one_in(rng, 3) { rng.u32(..32) } else { 0 };
    Tile { tag: 0, floor, north_wall, west_wall, overlay, debug, flags }
}

fn add_entity(scene: &mut Scene, rng: &mut Rng) {
    let map = rect(0, 0, scene.desc.width, scene.desc.height);
    let parent = scene.entities.iter().rfind(|entity| entity.flags & ENTITY_CHILD == 0);
    let parent = parent.filter(|_| one_in(rng, 7)).map(|parent| parent.tile);
    let tile = point(rng.i32(0..map.width), rng.i32(0..map.height));
    let reach = pick(rng, &[0, 30, 30, 30, 400]);
    let common = [ENTITY_EARLY, ENTITY_FLIP_X, ENTITY_ALTERNATE, ENTITY_ANIMATED];
    let rare = [ENTITY_NEAREST, ENTITY_HIDDEN, ENTITY_PICK_BOX, ENTITY_UNPICKABLE];
    scene.entities.push(Entity {
        tag: scene.entities.len() as u64 + 1,
        tile,
        offset: point(rng.i32(-reach..=reach), rng.i32(-reach..=reach)),
        flags: flags(rng, 3, &common) | flags(rng, 8, &rare) | parent.map_or(0, |_| ENTITY_CHILD),
        first_element: rng.u32(..20),
        element_count: rng.u32(..=4),
        drawing_layer: pick(rng, &[0, 1, 4, 4, 8, 9, 255]),
        transparency: if one_in(rng, 5) { byte(rng) } else { 0 },
        parts: std::array::from_fn(|_| rng.u8(..3)),
        second_parts: std::array::from_fn(|_| rng.u8(..2)),
        ..Entity::default()
    });
    if one_in(rng, 4) {
        let host = parent.unwrap_or(tile);
        let mut steps: Vec<_> = (0..5).map(|_| (rng.i32(-1..=1), rng.i32(-1..=1))).collect();
        steps.retain(|(x, y)| holds(map, host.x + x, host.y + y));
        scene.split(&steps);
    }
}

fn random_view(rng: &mut Rng) -> View {
    let viewport = rect(rng.i32(0..9), rng.i32(0..9), rng.i32(1..150), rng.i32(1..110));
    let grain = pick(rng, &[1.0, 16.0]);
    let [x, y] = [-200.0, -100.0]
        .map(|least| (random::real(rng, least, least + 260.0) * grain).round() / grain);
    View { x, y, zoom: if rng.bool() { 1.0 } else { random::zoom(rng) }, viewport }
}

/// The world pixels from the first that a view shows to the last.
fn world_area(View { x, y, zoom, viewport }: View) -> Rect {
    let (left, top) = (world_pixel(x, zoom, 0), world_pixel(y, zoom, 0));
    let (right, bottom) =
        (world_pixel(x, zoom, viewport.width - 1), world_pixel(y, zoom, viewport.height - 1));
    rect(left, top, right - left + 1, bottom - top + 1)
}

/// The quad with its clip set to all that it can reach, so that quads that act alike are equal.
fn normalised(quad: &Quad) -> Quad {
    let least = i32::from(quad.flags & QUAD_MARKER != 0);
    let reach = Rect { width: quad.width.max(least), height: quad.height.max(least), ..area(quad) };
    let clip = if quad.flags & QUAD_CLIP != 0 { overlap(reach, quad.clip) } else { reach };
    Quad { clip, flags: quad.flags | QUAD_CLIP, ..*quad }
}

#[track_caller]
fn check_list(rig: &Rig, scene: &Scene, view: View, list: &[Quad]) {
    let is_seen = |quad: &Quad| points(overlap(quad.clip, world_area(view))).next().is_some();
    let expected: Vec<_> =
        oracle::list(scene, rig).iter().map(normalised).filter(is_seen).collect();
    for at in 0..expected.len().max(list.len()) {
        assert_eq!(
            list.get(at).map(normalised),
            expected.get(at).copied(),
            "{} list[{at}]",
            rig.case
        );
    }
}

#[test]
fn the_list_is_the_visible_part_of_the_oracles() {
    any_rig().for_seeds(0..1500, |rig, rng| {
        let art = Art::any(rig, rng);
        let scene = random_scene(rig, rng, &art);
        let mut world = scene.world(rig);
        let everything =
            View { x: -2000.0, y: -2000.0, zoom: 0.25, viewport: rect(0, 0, 1000, 1000) };
        for view in [random_view(rng), everything, random_view(rng)] {
            check_list(rig, &scene, view, &scene.list_of(rig, &mut world, view));
        }
    });
}

#[test]
fn stored_elements_give_the_same_list_as_the_frames_own() {
    any_rig().for_seeds(0..100, |rig, rng| {
        let art = Art::any(rig, rng);
        let (mut scene, view) = (random_scene(rig, rng, &art), random_view(rng));
        let mut world = scene.world(rig);
        let list = |scene: &Scene, world: &mut _| -> Vec<_> {
            scene.list_of(rig, world, view).iter().map(normalised).collect()
        };
        let own = list(&scene, &mut world);
        let elements = std::mem::take(&mut scene.elements);
        world.set_elements(rig.renderer.images(), &elements).unwrap();
        scene.entities.iter_mut().for_each(|entity| entity.flags |= ENTITY_STORED);
        assert!(list(&scene, &mut world) == own, "{}", rig.case);
    });
}

#[test]
fn edits_give_the_same_list_as_a_new_map() {
    any_rig().for_seeds(0..300, |rig, rng| {
        let art = Art::any(rig, rng);
        let mut scene = random_scene(rig, rng, &art);
        let mut world = scene.world(rig);
        for _ in 0..6 {
            if rng.bool() {
                let edited = random::part(rng, rect(0, 0, scene.desc.width, scene.desc.height));
                let tiles: Vec<_> = points(edited).map(|_| random_tile(rng)).collect();
                points(edited).zip(&tiles).for_each(|((x, y), tile)| *scene.tile(x, y) = *tile);
                world.set_tiles(edited, &tiles).unwrap();
            } else {
                let (number, flags) =
                    (rng.usize(..usize::from(SPRITES)), rng.u16(..=SPRITE_CASTS_SHADOW));
                let sprite =
                    ScanlineSprite { quad: art.quad(rig, rng).0, flags, ..Default::default() };
                scene.sprites[number] = sprite;
                world.set_sprites(rig.renderer.images(), number as u32, &[sprite]).unwrap();
            }
            let view = random_view(rng);
            check_list(rig, &scene, view, &scene.list_of(rig, &mut world, view));
        }
    });
}

#[test]
fn the_picture_is_the_oracles_with_nothing_culled() {
    on_every_config(|rig| {
        rig.for_seeds(0..30, |rig, rng| {
            let art = Art::any(rig, rng);
            let (scene, view) = (random_scene(rig, rng, &art), random_view(rng));
            let (picture, target) = (art.picture(rig, &scene, view), art.target(rig, view));
            rig.expect(target, &oracle::list(&scene, rig));
            rig.assert_same(rig.reference.bitmap(target.image), &picture);
        });
    });
}

#[test]
fn any_view_is_that_crop_of_a_larger_one() {
    on_each_backend(|rig| {
        rig.for_seeds(0..25, |rig, rng| {
            let art = Art::any(rig, rng);
            let scene = random_scene(rig, rng, &art);
            let larger = View { viewport: rect(0, 0, 260, 200), ..random_view(rng) };
            let whole = art.picture(rig, &scene, larger);
            for _ in 0..4 {
                let crop = random::part(rng, larger.viewport);
                let zoom = if larger.zoom == 0.0 { 1.0 } else { larger.zoom };
                let (x, y) =
                    (larger.x + f64::from(crop.x) / zoom, larger.y + f64::from(crop.y) / zoom);
                let view = View { x, y, zoom, viewport: Rect { x: 0, y: 0, ..crop } };
                let picture = art.picture(rig, &scene, view);
                rig.assert_same(&whole.crop(crop), &picture);
            }
        });
    });
}

#[test]
fn a_zoomed_view_is_nearest_scaling_of_the_plain_one() {
    on_each_backend(|rig| {
        rig.for_seeds(0..40, |rig, rng| {
            let art = Art::any(rig, rng);
            let scene = random_scene(rig, rng, &art);
            let view =
                View { zoom: random::zoom(rng), viewport: rect(0, 0, 120, 90), ..random_view(rng) };
            let world = world_area(view);
            let viewport = Rect { x: 0, y: 0, ..world };
            let plain = View { x: world.x.into(), y: world.y.into(), zoom: 1.0, viewport };
            let (plain, zoomed) = (art.picture(rig, &scene, plain), art.picture(rig, &scene, view));
            let scaled = Bitmap::from_fn(art.texels, zoomed.size(), |x, y| {
                plain.get(
                    world_pixel(view.x, view.zoom, x) - world.x,
                    world_pixel(view.y, view.zoom, y) - world.y,
                )
            });
            rig.assert_same(&scaled, &zoomed);
        });
    });
}

#[test]
fn a_pick_is_the_last_pickable_quad_drawn_on_the_pixel() {
    use Feature::*;
    const FEATURES: [Feature; 11] =
        [Fill, Atlas, Flips, Scale, Turn, Repeat, Clip, Mask, Key, Transparency, Marker];
    on_each_backend(|rig| {
        rig.for_seeds(0..30, |rig, rng| {
            let art = Art::new(
                rig,
                rng,
                &[FORMAT_INDEX8, FORMAT_INDEX8_COVERAGE],
                Texels::Index,
                &FEATURES,
            );
            let (scene, view) = (random_scene(rig, rng, &art), random_view(rng));
            let list = scene.list_of(rig, &mut scene.world(rig), view);

            // A picture in which each pickable quad's colour is its place in the list, plus one.
            let numbered = |(quad, number): (&Quad, u32)| {
                let color = bytemuck::cast(number | 0xff00_0000);
                let Quad { x, y, width, height, clip, flags, .. } = *quad;
                match flags {
                    _ if flags & QUAD_UNPICKABLE != 0 => None,
                    _ if flags & QUAD_PICK_BOX != 0 => Some(Quad {
                        x,
                        y,
                        width,
                        height,
                        clip,
                        color,
                        flags: flags & QUAD_CLIP,
                        ..Quad::default()
                    }),
                    _ if quad.transparency == 255 => None,
                    _ => Some(Quad {
                        color,
                        transparency: 0,
                        flags: flags | QUAD_SILHOUETTE,
                        ..*quad
                    }),
                }
            };
            let target = art.target(rig, view);
            let numbers = rig.blank(Texels::Rgba, rig.reference.bitmap(target.image).size());
            rig.set_view(numbers, &view);
            rig.draw(numbers, &list.iter().zip(1..).filter_map(numbered).collect::<Vec<_>>());
            let numbers = rig.read(numbers.image);

            let pixels = || points(numbers.area()).step_by(5);
            for ((x, y), hit) in pixels().zip(pick_all(rig, target, &list, pixels())) {
                let index = (i32::from_le_bytes(numbers.get(x, y)) & 0xff_ffff) - 1;
                let quad = usize::try_from(index).map_or(Quad::default(), |index| list[index]);
                let expected = Hit { index, tag: quad.tag, role: quad.role.into() };
                assert_eq!(hit, expected, "{} at ({x}, {y})", rig.case);
            }
        });
    });
}
