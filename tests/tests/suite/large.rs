//! Work that goes past a GPU's limits: deep bins, long sides, large images and large frames.

use fastrand::Rng;
use rastrum_core::abi::*;
use rastrum_tests::random::{self, Feature, Stock};
use rastrum_tests::{Bitmap, Rig, Texels, fill, on_each_backend, on_every_config, point, rect};

const MIB: usize = 1 << 20;
const QUADS_ON_ONE_SPOT: usize = 200_000;

/// Opaque noise: quick to make at any size, and a misplaced row shows.
fn noise(rig: &mut Rig, rng: &mut Rng, texels: Texels, (width, height): (i32, i32)) -> Image {
    let mut bytes = random::bytes(rng, width as usize * height as usize * texels.size());
    if texels == Texels::Rgba {
        bytes.iter_mut().skip(3).step_by(4).for_each(|alpha| *alpha = 255);
    }
    rig.image(&Bitmap { width, height, texels, bytes })
}

#[test]
fn two_hundred_thousand_table_blends_on_one_spot() {
    on_every_config(|rig| {
        let rng = &mut Rng::with_seed(1);
        // Each row is a permutation, so a quad that is lost or out of turn is never forgotten.
        let mut entries: Vec<u8> = (0..256 * 256).map(|at| at as u8).collect();
        entries.chunks_mut(256).for_each(|row| rng.shuffle(row));
        let table = rig.table(&entries);
        let image = noise(rig, rng, Texels::Index, (64, 64));
        let target = rig.target(&random::bitmap(rng, Texels::Index, (45, 37)));
        let quad = |_| {
            let source = rect(rng.i32(0..60), rng.i32(0..60), 4, 3);
            Quad { image, source, table, x: 30, y: 30, ..Quad::default() }
        };
        rig.draw(target, &(0..QUADS_ON_ONE_SPOT).map(quad).collect::<Vec<_>>());
        rig.check(target.image);
    });
}

#[test]
fn two_hundred_thousand_color_blends_on_one_spot() {
    on_every_config(|rig| {
        let rng = &mut Rng::with_seed(2);
        // Blending forgets old quads, so each pixel of the spot shows a different part of the run.
        let dot = Bitmap::colors((31, 31), |x, y| [if (x, y) == (15, 15) { 255 } else { 0 }; 4]);
        let image = rig.image(&dot);
        let target = rig.target(&random::bitmap(rng, Texels::Rgba, (45, 37)));
        let quad = |n: usize| {
            let pixel = (n * 16 / QUADS_ON_ONE_SPOT) as i32;
            let source = rect(15 - pixel % 4, 15 - pixel / 4, 4, 4);
            let (color, flags) = (Color { a: 40, ..random::color(rng) }, QUAD_TINT);
            Quad { image, source, color, flags, x: 30, y: 30, ..Quad::default() }
        };
        rig.draw(target, &(0..QUADS_ON_ONE_SPOT).map(quad).collect::<Vec<_>>());
        rig.check(target.image);
    });
}

#[test]
fn each_of_two_hundred_thousand_sums_in_one_bin_counts() {
    on_every_config(|rig| {
        let rng = &mut Rng::with_seed(5);
        let target = rig.blank(Texels::Rgba, (45, 37));
        let step = Bitmap::colors((4, 1), |x, _| (1u32 << (8 * x)).to_le_bytes());
        let image = rig.image(&step);
        // No sum reaches 255, and a rare darkening makes the order matter.
        let (color, blend) = (Color::new(0, 0, 0, 9), BLEND_MULTIPLY);
        let darken = Quad { width: 16, height: 16, color, blend, ..Quad::default() };
        let quad = |n: usize| {
            let (source, x, y) = (rect(rng.i32(0..4), 0, 1, 1), rng.i32(0..16), rng.i32(0..16));
            let add = Quad { image, source, x, y, blend: BLEND_ADD, ..Quad::default() };
            if n.is_multiple_of(9001) { darken } else { add }
        };
        rig.draw(target, &(0..QUADS_ON_ONE_SPOT).map(quad).collect::<Vec<_>>());
        rig.check(target.image);
    });
}

/// Draws parts from all over a large image and the whole of it shrunk; then draws all over it.
fn check_as_source_and_target(rig: &mut Rig, texels: Texels, size: (i32, i32)) {
    let rng = &mut Rng::with_seed(3);
    let image = noise(rig, rng, texels, size);
    let sprites =
        [FORMAT_INDEX8, FORMAT_RGBA8].map(|format| random::image(rig, rng, format, (50, 40)));
    let stock = Stock::new(rig, rng, sprites.to_vec());
    let small = noise(rig, rng, texels, (300, 200));
    let (small, large) = (stock.canvas(rig, small), stock.canvas(rig, image));
    let (width, height) = (size.0.min(30), size.1.min(30));
    let along = |step: i32| {
        rect((size.0 - width) * step / 59, (size.1 - height) * step / 59, width, height)
    };

    let show_parts = |rig: &mut Rig| {
        for flags in [0, QUAD_FLIP_Y, QUAD_FLIP_DIAGONAL | QUAD_FLIP_X] {
            rig.draw(small, &[Quad { image, flags, width: 300, height: 200, ..Quad::default() }]);
            rig.check(small.image);
        }
        let part = |step| Quad {
            image,
            source: along(step),
            x: step % 10 * 30,
            y: step / 10 * 30,
            ..Quad::default()
        };
        rig.draw(small, &(0..60).map(part).collect::<Vec<_>>());
        rig.check(small.image);
    };
    show_parts(rig);

    let features = [Feature::Flips, Feature::Transparency];
    let mut quads: Vec<_> =
        (0..60).map(|step| stock.quad(rig, rng, image, along(step), &features)).collect();
    quads.push(Quad {
        image: small.image,
        width: size.0,
        height: 3,
        y: size.1 / 2,
        ..Quad::default()
    });
    quads.push(Quad {
        image: small.image,
        width: 3,
        height: size.1,
        x: size.0 / 2,
        ..Quad::default()
    });
    rig.draw(large, &quads);
    rig.copy_image(image, along(0), image, point(along(59).x - 5, along(59).y - 5));
    show_parts(rig);
    rig.check(image);
}

fn check_long_images(size: (i32, i32)) {
    on_every_config(|rig| {
        for texels in [Texels::Index, Texels::Rgba] {
            rig.case = format!("{texels:?}");
            check_as_source_and_target(rig, texels, size);
        }
    });
}

#[test]
fn images_taller_than_any_texture() {
    check_long_images((33, MAX_IMAGE_SIDE));
}

#[test]
fn images_wider_than_any_texture() {
    check_long_images((20_001, 33));
}

#[test]
fn one_pixel_on_a_target_whose_rows_are_long_for_a_binding() {
    on_every_config(|rig| {
        let target = rig.blank(Texels::Rgba, (16_385, 16));
        rig.draw(target, &[fill(rect(0, 0, 1, 1), Color::WHITE)]);
        rig.check(target.image);
    });
}

#[test]
fn an_image_larger_than_a_binding() {
    const SIDE: i32 = 6001;
    const { assert!((SIDE * SIDE * 4) as usize > 128 * MIB) };
    on_each_backend(|rig| check_as_source_and_target(rig, Texels::Rgba, (SIDE, SIDE)));
}

#[test]
fn four_hundred_mebibytes_of_images_in_one_frame() {
    const SIDE: i32 = 2048;
    on_each_backend(|rig| {
        let rng = &mut Rng::with_seed(4);
        let count = 400 * MIB / (SIDE * SIDE * 4) as usize;
        let images: Vec<_> =
            (0..count).map(|_| noise(rig, rng, Texels::Rgba, (SIDE, SIDE))).collect();
        let target = rig.blank(Texels::Rgba, (320, 200));
        // Overlapping, and from each image in turn, so that no grouping by image keeps the order.
        let quad = |n: usize| {
            let source = rect(rng.i32(0..SIDE - 90), rng.i32(0..SIDE - 90), 90, 90);
            let source = if n < count { Rect::default() } else { source };
            let (x, y, transparency) = (rng.i32(-40..280), rng.i32(-40..160), rng.u8(100..220));
            let image = images[n % count];
            Quad { image, source, x, y, width: 90, height: 90, transparency, ..Quad::default() }
        };
        rig.draw(target, &(0..4 * count).map(quad).collect::<Vec<_>>());
        rig.check(target.image);
    });
}
