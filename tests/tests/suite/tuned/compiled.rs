//! Unscaled sprites that recur, which the software backend compiles and keeps.

use super::dense::Crowd;
use super::{draw_and_check, noisy_target, picture};
use fastrand::Rng;
use rastrum_core::abi::*;
use rastrum_tests::random::{self, Feature, Opacity, Stock};
use rastrum_tests::*;

/// The largest sprite that is compiled.
const SIDE: i32 = 512;

#[test]
fn recurring_sprites_on_either_kind_of_target() {
    use Feature::*;
    const FEATURES: [Feature; 9] =
        [Atlas, Mirror, Clip, Key, Remap, Silhouette, Tint, Transparency, Blend];
    on_every_config(|rig| {
        rig.for_seeds(0..8, |rig, rng| {
            let formats = [FORMAT_INDEX8, FORMAT_INDEX8_COVERAGE, FORMAT_ALPHA8, FORMAT_RGBA8];
            let images = formats.map(|format| random::image(rig, rng, format, (75, 40)));
            let stock = Stock::new(rig, rng, images.to_vec());
            for texels in [Texels::Index, Texels::Rgba] {
                let size = (random::pick(rng, &[5, 61, 150]), 70);
                let start = random::bitmap(rng, texels, size);
                let image = rig.image(&start);
                let target = stock.canvas(rig, image);
                let quad = |_| {
                    let features: Vec<_> =
                        FEATURES.into_iter().filter(|_| rng.u8(..3) == 0).collect();
                    stock.quad(rig, rng, image, start.area(), &features)
                };
                let quads: Vec<_> = (0..12).map(quad).collect();
                for _ in 0..3 {
                    draw_and_check(rig, target, &quads);
                    rig.rotate_palette(stock.palettes[0], 20, 60, 1);
                }
            }
        });
    });
}

#[test]
fn a_sprite_of_more_chunks_than_sixteen_bits_count() {
    on_each_backend(|rig| {
        let rng = &mut Rng::with_seed(1);
        // Each ten pixels need two opaque chunks and a translucent one.
        let stripes = Bitmap::colors((SIDE, SIDE), |x, y| {
            if x % 10 == 9 { [7, 8, 9, 99] } else { [x as u8, y as u8, 0, 255] }
        });
        let (image, (target, _)) =
            (rig.image(&stripes), noisy_target(rig, rng, Texels::Rgba, (SIDE, SIDE)));
        for x in [3, 0] {
            draw_and_check(rig, target, &[sprite(image, x, 0)]);
        }
    });
}

#[test]
fn sprites_past_the_caches_budget_and_after_its_sweep() {
    /// Each takes over 1 MiB of the 24.
    const LARGE_SPRITES: i32 = 30;
    const IDLE_COMMANDS: i32 = 1 << 18;
    on_each_backend(|rig| {
        let rng = &mut Rng::with_seed(2);
        let crowd = Crowd::new(rig, rng, (160, 120));
        let atlas = picture(rig, rng, Texels::Rgba, (SIDE + LARGE_SPRITES, SIDE), Opacity::Noise);
        let large = |n: i32| Quad {
            source: rect(n, 0, SIDE, SIDE),
            flags: QUAD_CLIP,
            clip: rect(n * 5, 0, 5, 120),
            ..sprite(atlas, -n, -n)
        };
        let large: Vec<_> = (0..LARGE_SPRITES).map(large).collect();
        let dot =
            |n: i32| Quad { source: rect(n % 7, 0, 1, 1), ..sprite(atlas, n % 160, n / 160 % 120) };
        let dots: Vec<_> = (0..IDLE_COMMANDS / 4).map(dot).collect();
        let draw_all = |rig: &mut Rig, rng: &mut Rng| {
            (0..2).for_each(|_| draw_and_check(rig, crowd.target, &large));
            let run = crowd.run(rig, rng);
            draw_and_check(rig, crowd.target, &run);
        };
        draw_all(rig, rng);
        for _ in 0..9 {
            // These two stay in use, so a sweep moves them.
            draw_and_check(rig, crowd.target, &[&dots[..], &[large[3], large[11]]].concat());
        }
        let run = crowd.run(rig, rng);
        draw_and_check(rig, crowd.target, &run);
        draw_all(rig, rng);
    });
}
