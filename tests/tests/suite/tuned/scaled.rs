//! Sources that are fetched by rows, at the ratios, widths and sizes that choose how.

use super::{draw_and_check, noisy_target, picture};
use fastrand::Rng;
use rastrum_core::abi::*;
use rastrum_tests::random::{self, Opacity};
use rastrum_tests::*;

const SOURCES: [(Texels, Opacity); 5] = [
    (Texels::Rgba, Opacity::Solid),
    (Texels::Rgba, Opacity::Soft),
    (Texels::Index, Opacity::Solid),
    (Texels::IndexCoverage, Opacity::Binary),
    (Texels::Alpha, Opacity::Soft),
];
/// Whole vectors that go straight to the target; a ragged width; and more than one tile holds.
const SIZES: [(i32, i32); 4] = [(64, 70), (61, 9), (2048, 3), (2104, 3)];

/// Runs `test` with a quad over all of each target, from each source, with each filter.
fn for_each_stretch(
    rig: &mut Rig,
    texels_in_ten: &[i32],
    test: impl Fn(&mut Rig, &mut Rng, Target, Quad),
) {
    let rng = &mut Rng::with_seed(1);
    for (width, height) in SIZES {
        let (target, _) = noisy_target(rig, rng, Texels::Rgba, (width, height));
        for (&ratio, (texels, opacity)) in
            texels_in_ten.iter().flat_map(|ratio| SOURCES.map(|source| (ratio, source)))
        {
            let size = (width * ratio / 10, height * ratio / 10 + 1);
            let image = picture(rig, rng, texels, size, opacity);
            for filter in [FILTER_NEAREST, FILTER_LINEAR] {
                rig.case = format!("{texels:?} {size:?} on {width}x{height}, filter {filter}");
                let flags = random::flags(rng, 3, &[QUAD_FLIP_X, QUAD_FLIP_Y]);
                let place = fill(rect(0, 0, width, height), rgb(200, 100, 50));
                test(rig, rng, target, Quad { image, filter, flags, ..place });
            }
        }
    }
}

#[test]
fn upright_sources_at_each_ratio() {
    // Four pixels lie among four texels, among eight, and further apart.
    on_every_config(|rig| {
        for_each_stretch(rig, &[4, 17, 33], |rig, _, target, quad| {
            draw_and_check(rig, target, &[quad])
        });
    });
}

#[test]
fn turned_sources() {
    on_every_config(|rig| {
        for_each_stretch(rig, &[9], |rig, rng, target, quad| {
            let (du_dy, dv_dx) = (rng.i32(-30_000..30_000), rng.i32(1..90));
            let flags = QUAD_STEPPED | random::flags(rng, 3, &[QUAD_REPEAT]);
            let turned = Quad { flags, du_dx: 61_000, dv_dy: 59_000, du_dy, dv_dx, ..quad };
            draw_and_check(rig, target, &[turned]);
            draw_and_check(rig, target, &[Quad { flags: QUAD_FLIP_DIAGONAL, ..quad }]);
        });
    });
}

#[test]
fn unscaled_sources_too_large_to_compile() {
    on_every_config(|rig| {
        let rng = &mut Rng::with_seed(2);
        let (target, _) = noisy_target(rig, rng, Texels::Rgba, (531, 21));
        for (texels, opacity) in SOURCES {
            rig.case = format!("{texels:?}");
            let image = picture(rig, rng, texels, (523, 19), opacity);
            for (blend, transparency) in [(BLEND_OVER, 0), (BLEND_OVER, 70), (BLEND_REPLACE, 0)] {
                for (flags, x) in [(0, 8), (QUAD_FLIP_Y, -5), (QUAD_FLIP_X, 11)] {
                    let color = rgb(9, 200, 90);
                    let quad = Quad { blend, transparency, flags, color, ..sprite(image, x, 2) };
                    draw_and_check(rig, target, &[quad]);
                }
            }
        }
    });
}

#[test]
fn whole_frames_composed_in_either_byte_order() {
    on_each_backend(|rig| {
        let rng = &mut Rng::with_seed(3);
        let palette = rig.palette(&random::opaque_colors(rng));
        for (texels, source, (width, height), filter) in [
            (Texels::Index, (323, 200), (323, 200), FILTER_NEAREST),
            (Texels::Index, (320, 200), (640, 400), FILTER_NEAREST),
            (Texels::Index, (320, 200), (400, 210), FILTER_LINEAR),
            (Texels::Rgba, (99, 20), (99, 20), FILTER_NEAREST),
            (Texels::Rgba, (99, 120), (56, 70), FILTER_LINEAR),
            (Texels::Rgba, (99, 20), (24, 9), FILTER_NEAREST),
        ] {
            rig.case = format!("{texels:?} {source:?} to {width}x{height}");
            let image = picture(rig, rng, texels, source, Opacity::Solid);
            let layer = Layer { image, palette, filter, fit: FIT_STRETCH, ..Layer::default() };
            let target = rig.blank(Texels::Rgba, (width, height));
            // The second time, the palette has changed.
            for format in [FORMAT_BGRA8, FORMAT_RGBA8] {
                rig.expect(
                    target,
                    &[Quad { palette, filter, width, height, ..sprite(image, 0, 0) }],
                );
                let mut expected = Bitmap::new(Texels::Rgba, width, height);
                let mut actual = expected.clone();
                let transfer = Transfer { format, ..Transfer::default() };
                rig.reference.read_image(target.image, &transfer, &mut expected.bytes);
                let output = Output { width, height, format, ..Output::default() };
                rig.call(|renderer| renderer.compose(&output, &[layer], &mut actual.bytes));
                rig.assert_same(&expected, &actual);
                rig.rotate_palette(palette, 0, 256, 1);
            }
        }
    });
}

#[test]
fn sprites_in_views_shrunk_by_a_power_of_two() {
    on_each_backend(|rig| {
        rig.for_seeds(0..4, |rig, rng| {
            let images = [Texels::Index, Texels::IndexCoverage]
                .map(|texels| picture(rig, rng, texels, (300, 290), Opacity::Binary));
            for (texels, shift) in [Texels::Index, Texels::Rgba]
                .into_iter()
                .flat_map(|texels| [1, 2, 3, 8].map(|shift| (texels, shift)))
            {
                let (target, _) = noisy_target(rig, rng, texels, (45, 37));
                let view =
                    View { zoom: 0.5f64.powi(shift), ..random::view(rng, rect(0, 0, 45, 37)) };
                rig.set_view(target, &view);
                let world = rect(view.x as i32, view.y as i32, 45 << shift, 37 << shift);
                let sources = [(); 4].map(|()| random::part(rng, rect(0, 0, 300, 290)));
                let quad = |_| {
                    let source = random::pick(rng, &sources);
                    let place = random::around(rng, world, (source.width, source.height));
                    let flags = random::flags(rng, 2, &[QUAD_FLIP_X, QUAD_FLIP_Y, QUAD_CLIP]);
                    let (image, clip) = (random::pick(rng, &images), random::part(rng, place));
                    Quad { source, flags, clip, ..sprite(image, place.x, place.y) }
                };
                draw_and_check(rig, target, &(0..40).map(quad).collect::<Vec<_>>());
            }
        });
    });
}
