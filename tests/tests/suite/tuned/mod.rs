//! Work that is shaped to reach the paths which exist only for speed. Random quads seldom do.

mod compiled;
mod dense;
mod joined_text;
mod precedents;
mod residence;
mod scaled;
mod still;
mod tile_rows;

use fastrand::Rng;
use rastrum_core::abi::*;
use rastrum_tests::random::{self, Opacity};
use rastrum_tests::{Rig, Target, Texels};

/// A new image with these alphas. One of indices has the key 0, unless it is solid.
fn picture(
    rig: &mut Rig,
    rng: &mut Rng,
    texels: Texels,
    size: (i32, i32),
    opacity: Opacity,
) -> Image {
    let is_keyed = texels == Texels::Index && opacity != Opacity::Solid;
    let desc = ImageDesc {
        flags: if is_keyed { IMAGE_KEY } else { 0 },
        width: size.0,
        height: size.1,
        format: texels.exact_format(),
        ..ImageDesc::default()
    };
    rig.create_image(&desc, Some(&random::rows(rng, &desc, opacity)))
}

/// A target of noise, and the opaque palette of its canvas.
fn noisy_target(
    rig: &mut Rig,
    rng: &mut Rng,
    texels: Texels,
    size: (i32, i32),
) -> (Target, Palette) {
    let target = rig.target(&random::bitmap(rng, texels, size));
    let palette = rig.palette(&random::opaque_colors(rng));
    rig.set_palette(target, palette);
    (target, palette)
}

#[track_caller]
fn draw_and_check(rig: &mut Rig, target: Target, quads: &[Quad]) {
    rig.draw(target, quads);
    rig.check(target.image);
}
