//! Seeded random input. Values lean toward the edge cases that uniform ones would rarely hit.

mod pixels;
mod quads;
mod session;

pub use pixels::{Opacity, bitmap, bytes, image, pitch, rows};
pub use quads::{Feature, Stock};
pub use session::Session;

use crate::rect;
use fastrand::Rng;
use rastrum_core::abi::*;

/// True once in `n` times.
pub fn one_in(rng: &mut Rng, n: u32) -> bool {
    rng.u32(..n) == 0
}

/// One of `items`.
pub fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

/// Each of `flags`, once in `n` times.
pub fn flags(rng: &mut Rng, n: u32, flags: &[u32]) -> u32 {
    flags.iter().filter(|_| one_in(rng, n)).sum()
}

/// A byte that is often at an end or in the middle.
pub fn byte(rng: &mut Rng) -> u8 {
    if rng.bool() { rng.u8(..) } else { pick(rng, &[0, 1, 127, 128, 254, 255]) }
}

/// A colour that is opaque half of the time.
pub fn color(rng: &mut Rng) -> Color {
    Color::new(byte(rng), byte(rng), byte(rng), if rng.bool() { 255 } else { byte(rng) })
}

/// 256 opaque colours.
pub fn opaque_colors(rng: &mut Rng) -> [Color; 256] {
    std::array::from_fn(|_| crate::rgb(rng.u8(..), rng.u8(..), rng.u8(..)))
}

/// A palette that is opaque, or has a few entries that are not, or has many.
pub fn colors(rng: &mut Rng) -> [Color; 256] {
    let mut colors = opaque_colors(rng);
    for _ in 0..pick(rng, &[0, 0, 3, 300]) {
        colors[usize::from(byte(rng))].a = byte(rng);
    }
    colors
}

/// A number from `least` to `most`.
pub fn real(rng: &mut Rng, least: f64, most: f64) -> f64 {
    least + rng.f64() * (most - least)
}

/// A part of `whole` that is not empty.
pub fn part(rng: &mut Rng, whole: Rect) -> Rect {
    let (width, height) = (rng.i32(1..=whole.width), rng.i32(1..=whole.height));
    let (x, y) = (rng.i32(0..=whole.width - width), rng.i32(0..=whole.height - height));
    rect(whole.x + x, whole.y + y, width, height)
}

/// A rectangle of this size that is in `area`, over its edge or just outside it.
pub fn around(rng: &mut Rng, area: Rect, (width, height): (i32, i32)) -> Rect {
    let (x, y) = (rng.i32(-width..=area.width), rng.i32(-height..=area.height));
    rect(area.x + x, area.y + y, width, height)
}

/// A zoom: whole, a power of a half, or any.
pub fn zoom(rng: &mut Rng) -> f64 {
    if rng.bool() { pick(rng, &[0.0, 1.0, 2.0, 3.0, 0.5, 0.25, 1.5]) } else { real(rng, 0.3, 4.0) }
}

/// A view for a target of this size.
pub fn view(rng: &mut Rng, target: Rect) -> View {
    let reach = pick(rng, &[0.0, 40.0, 40.0, 1e5, 2e8]);
    let grain = pick(rng, &[1.0, 2.0, 1e6]);
    let [x, y] = [(); 2].map(|()| (real(rng, -reach, reach) * grain).round() / grain);
    let viewport = match rng.u8(..4) {
        0 => part(rng, target),
        1 => Rect { x: rng.i32(-9..9), y: rng.i32(-9..9), ..target },
        _ => Rect::default(),
    };
    View { x, y, zoom: zoom(rng), viewport }
}
