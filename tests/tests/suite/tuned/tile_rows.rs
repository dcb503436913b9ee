//! Opaque RGBA images side by side, which the software backend copies a row of the target at a time.

use super::{draw_and_check, noisy_target, picture};
use fastrand::Rng;
use rastrum_core::abi::*;
use rastrum_tests::random::{self, Opacity, one_in};
use rastrum_tests::*;

#[test]
fn rows_of_tiles_from_an_atlas_that_overhang_the_target() {
    on_every_config(|rig| {
        let rng = &mut Rng::with_seed(1);
        let atlas = picture(rig, rng, Texels::Rgba, (70, 50), Opacity::Solid);
        let narrow = picture(rig, rng, Texels::Rgba, (24, 24), Opacity::Solid);
        let (target, _) = noisy_target(rig, rng, Texels::Rgba, (150, 60));
        for side in [16, 21] {
            let tile = |n: i32| {
                let image = random::pick(rng, &[atlas, atlas, atlas, narrow]);
                let x = n % 10 * side - 5 + i32::from(one_in(rng, 6));
                Quad {
                    source: rect(rng.i32(0..=24 - side), rng.i32(0..=24 - side), side, side),
                    flags: random::flags(rng, 5, &[QUAD_FLIP_Y]),
                    ..sprite(image, x, n / 10 * side - 3)
                }
            };
            draw_and_check(rig, target, &(0..40).map(tile).collect::<Vec<_>>());
        }
    });
}
