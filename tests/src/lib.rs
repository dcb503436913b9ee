//! What the tests are built from: a per-pixel reference, a rig that keeps a renderer in step with
//! it on every backend, and seeded random input.

mod bitmap;
mod config;
mod mismatch;
pub mod random;
pub mod reference;
mod rig;

pub use bitmap::{Bitmap, Texels};
pub use config::{Config, any_rig, on_each_backend, on_every_config};
pub use mismatch::assert_same;
pub use rig::{Rig, Target};

use rastrum_core::abi::{Color, Image, Point, Quad, Rect};

/// A rectangle.
pub const fn rect(x: i32, y: i32, width: i32, height: i32) -> Rect {
    Rect { x, y, width, height }
}

/// A point.
pub const fn point(x: i32, y: i32) -> Point {
    Point { x, y }
}

/// An opaque colour.
pub const fn rgb(r: u8, g: u8, b: u8) -> Color {
    Color::new(r, g, b, 255)
}

/// Whether a rectangle holds a pixel.
pub fn holds(area: Rect, x: i32, y: i32) -> bool {
    (area.x..area.x + area.width).contains(&x) && (area.y..area.y + area.height).contains(&y)
}

/// A rectangle's pixels, row by row.
pub fn points(area: Rect) -> impl Iterator<Item = (i32, i32)> {
    (area.y..area.y + area.height)
        .flat_map(move |y| (area.x..area.x + area.width).map(move |x| (x, y)))
}

/// The pixels that two rectangles share.
pub fn overlap(a: Rect, b: Rect) -> Rect {
    let (x, y) = (a.x.max(b.x), a.y.max(b.y));
    let right = (a.x + a.width).min(b.x + b.width);
    let bottom = (a.y + a.height).min(b.y + b.height);
    rect(x, y, (right - x).max(0), (bottom - y).max(0))
}

/// A quad that fills a rectangle.
pub fn fill(Rect { x, y, width, height }: Rect, color: Color) -> Quad {
    Quad { x, y, width, height, color, ..Quad::default() }
}

/// A quad that draws all of an image, unscaled.
pub fn sprite(image: Image, x: i32, y: i32) -> Quad {
    Quad { image, x, y, ..Quad::default() }
}

/// The rectangle of a quad whose size is spelled out.
pub fn area(quad: &Quad) -> Rect {
    rect(quad.x, quad.y, quad.width, quad.height)
}
