//! Dense runs of indexed sprites on RGBA targets, whose colours the software backend defers.

use super::{draw_and_check, noisy_target, picture};
use fastrand::Rng;
use rastrum_core::abi::*;
use rastrum_tests::random::{self, Opacity, one_in, pick};
use rastrum_tests::*;

/// A run is dense at every SIMD level if it has this many pixels, and covers its bounds three times.
const DENSE_PIXELS: i32 = 1 << 17;
const SIZE: (i32, i32) = (203, 131);

/// Sprites that have the key 0, and that show no index 0 through any row of their remap.
pub struct Crowd {
    pub target: Target,
    palette: Palette,
    remap: Table,
    images: Vec<Image>,
    /// The world pixels in sight, and how many of them go to one of the target's along each axis.
    world: Rect,
    shrink: i32,
}

fn remap_rows(rng: &mut Rng) -> Vec<u8> {
    (0..3 * 256).map(|_| rng.u8(1..)).collect()
}

impl Crowd {
    pub fn new(rig: &mut Rig, rng: &mut Rng, size: (i32, i32)) -> Self {
        let (target, palette) = noisy_target(rig, rng, Texels::Rgba, size);
        let images = [(100, 45), (64, 32), (33, 70), (7, 9)]
            .map(|size| picture(rig, rng, Texels::Index, size, Opacity::Binary));
        let (remap, world) = (rig.table(&remap_rows(rng)), rect(0, 0, size.0, size.1));
        Self { target, palette, remap, images: images.to_vec(), world, shrink: 1 }
    }

    pub fn run(&self, rig: &Rig, rng: &mut Rng) -> Vec<Quad> {
        let (mut quads, mut pixels) = (Vec::new(), 0);
        let pixels_of = |area: Rect| (area.width / self.shrink) * (area.height / self.shrink);
        while pixels < DENSE_PIXELS.max(3 * pixels_of(self.world)) {
            let image = pick(rng, &self.images);
            let place = random::around(rng, self.world, rig.reference.bitmap(image).size());
            let quad = Quad {
                image,
                remap: if rng.bool() { self.remap } else { Table::default() },
                remap_row: rng.u16(..3),
                flags: random::flags(rng, 4, &[QUAD_FLIP_X, QUAD_FLIP_Y, QUAD_CLIP, QUAD_TINT]),
                clip: random::part(rng, place),
                transparency: if one_in(rng, 5) { rng.u8(1..200) } else { 0 },
                ..fill(place, Color { a: rng.u8(100..), ..random::color(rng) })
            };
            let shown =
                overlap(if quad.flags & QUAD_CLIP == 0 { place } else { quad.clip }, self.world);
            pixels += pixels_of(shown);
            quads.push(quad);
        }
        quads
    }

    fn draw_run(&self, rig: &mut Rig, rng: &mut Rng) {
        let run = self.run(rig, rng);
        rig.draw(self.target, &run);
    }
}

#[test]
fn a_crowd_on_targets_of_any_shape() {
    on_every_config(|rig| {
        let rng = &mut Rng::with_seed(1);
        for size in [SIZE, (256, 190), (517, 77), (29, 300), (3, 150)] {
            rig.case = format!("{size:?}");
            let crowd = Crowd::new(rig, rng, size);
            crowd.draw_run(rig, rng);
            rig.check(crowd.target.image);
        }
    });
}

#[test]
fn shadows_and_the_widest_sprites_in_a_crowd() {
    on_every_config(|rig| {
        let rng = &mut Rng::with_seed(6);
        let mut crowd = Crowd::new(rig, rng, (600, 70));
        let shadow = Bitmap::indices((90, 40), |x, y| if (x + 2 * y) % 50 < 41 { 7 } else { 0 });
        let shadow = rig.keyed_image(&shadow, Some(0));
        let wide = picture(rig, rng, Texels::Index, (512, 9), Opacity::Binary);
        crowd.images = vec![shadow, wide, crowd.images[3]];
        let mut run = crowd.run(rig, rng);
        for quad in run.iter_mut().filter(|quad| quad.image == shadow) {
            quad.transparency = rng.u8(1..255);
        }
        draw_and_check(rig, crowd.target, &run);
    });
}

#[test]
fn more_commands_between_two_crowds_than_are_binned_at_a_time() {
    on_each_backend(|rig| {
        let rng = &mut Rng::with_seed(7);
        let crowd = Crowd::new(rig, rng, SIZE);
        let (before, mut after) = (crowd.run(rig, rng), crowd.run(rig, rng));
        after.iter_mut().for_each(|quad| quad.transparency = 240);
        let dot = |n: i32| {
            fill(rect(n % SIZE.0, n / SIZE.0 % SIZE.1, 1, 1), Color { a: 30, ..random::color(rng) })
        };
        let dots: Vec<_> = (0..(1 << 16) + 50).map(dot).collect();
        draw_and_check(rig, crowd.target, &[before, dots, after].concat());
    });
}

#[test]
fn a_crowd_at_half_size() {
    on_each_backend(|rig| {
        let rng = &mut Rng::with_seed(2);
        let world = rect(-7, 12, 2 * SIZE.0, 2 * SIZE.1);
        let crowd = Crowd { world, shrink: 2, ..Crowd::new(rig, rng, SIZE) };
        rig.set_view(crowd.target, &View { x: -7.0, y: 12.0, zoom: 0.5, ..View::default() });
        crowd.draw_run(rig, rng);
        rig.check(crowd.target.image);
    });
}

#[test]
fn a_stranger_in_a_crowd_or_between_two() {
    on_each_backend(|rig| {
        let rng = &mut Rng::with_seed(3);
        let crowd = Crowd::new(rig, rng, SIZE);
        let keyed = |rig: &mut Rig, least: i32| {
            let index = |x: i32, y: i32| (least + (x / 3 + y) % 20) as u8;
            sprite(rig.keyed_image(&Bitmap::indices((70, 50), index), Some(9)), 40, 30)
        };
        let covered = Bitmap::from_fn(Texels::IndexCoverage, (70, 50), |x, y| {
            [1 + x as u8, if (x + y) % 7 < 3 { 0 } else { 255 }, 0, 0]
        });
        let mut soft = random::opaque_colors(rng);
        soft.iter_mut().step_by(3).for_each(|color| color.a = 90);
        let (own, other) =
            (sprite(crowd.images[0], 50, 40), rig.palette(&random::opaque_colors(rng)));
        for (case, stranger) in [
            ("another key", keyed(rig, 1)),
            ("another key, and shows index 0", keyed(rig, 0)),
            ("no key", Quad { flags: QUAD_NO_KEY, ..own }),
            ("coverage", sprite(rig.image(&covered), 90, 60)),
            ("another palette", Quad { palette: other, ..own }),
            ("a translucent palette", Quad { palette: rig.palette(&soft), ..own }),
            ("a silhouette", Quad { flags: QUAD_SILHOUETTE, color: rgb(9, 99, 199), ..own }),
            ("added", Quad { blend: BLEND_ADD, ..own }),
            ("scaled", Quad { width: 150, height: 80, ..own }),
            ("a fill", fill(rect(0, 20, SIZE.0, 90), rgb(1, 2, 3))),
        ] {
            rig.case = case.into();
            let (before, mut after) = (crowd.run(rig, rng), crowd.run(rig, rng));
            // Half are faint, so that what came before them still shows.
            after
                .iter_mut()
                .for_each(|quad| quad.transparency = quad.transparency.max(rng.u8(..2) * 200));
            let quads = [&before[..], &[stranger], &after, &[Quad { x: 120, ..stranger }]].concat();
            draw_and_check(rig, crowd.target, &quads);
            draw_and_check(rig, crowd.target, &[&[stranger], &before[..]].concat());
        }
    });
}

#[test]
fn a_crowd_follows_changes_within_and_between_frames() {
    type Change = fn(&mut Rig, &mut Rng, &Crowd);
    let changes: [Change; 4] = [
        |rig, _, crowd| rig.rotate_palette(crowd.palette, 0, 256, 5),
        |rig, rng, crowd| rig.update_table(crowd.remap, 0, &remap_rows(rng)),
        |rig, rng, crowd| {
            let transfer = Transfer { area: rect(9, 9, 80, 30), ..Transfer::default() };
            rig.update_image(crowd.images[0], &transfer, &random::bytes(rng, 80 * 30));
        },
        |rig, rng, crowd| {
            let other = rig.palette(&random::opaque_colors(rng));
            rig.set_palette(crowd.target, other);
        },
    ];
    on_each_backend(|rig| {
        let rng = &mut Rng::with_seed(4);
        let crowd = Crowd::new(rig, rng, SIZE);
        for (number, change) in changes.iter().enumerate() {
            rig.case = format!("change {number}");
            crowd.draw_run(rig, rng);
            change(rig, rng, &crowd);
            crowd.draw_run(rig, rng);
            rig.check(crowd.target.image);
            change(rig, rng, &crowd);
            crowd.draw_run(rig, rng);
            rig.check(crowd.target.image);
        }
    });
}

#[test]
fn very_many_sprites_and_more_translucent_rows_than_one_pass_holds() {
    const WIDTH: i32 = 1500;
    on_each_backend(|rig| {
        let rng = &mut Rng::with_seed(5);
        let (target, _) = noisy_target(rig, rng, Texels::Rgba, (WIDTH, 16));
        // Thin sprites that sweep across, so that the work of every pass stays in sight.
        let slash = Bitmap::indices((16, 16), |x, y| if x == y { 1 + x as u8 } else { 0 });
        let image = rig.keyed_image(&slash, Some(0));
        for (count, side, translucent_of_four) in [(20_000, 4, 0), (3000, 16, 3)] {
            let quad = |n: i32| {
                let corner = rng.i32(0..=16 - side);
                Quad {
                    source: rect(corner, corner, side, side),
                    transparency: if rng.u8(..4) < translucent_of_four {
                        rng.u8(1..255)
                    } else {
                        0
                    },
                    ..sprite(image, n * WIDTH / count, rng.i32(0..=16 - side))
                }
            };
            draw_and_check(rig, target, &(0..count).map(quad).collect::<Vec<_>>());
        }
    });
}
