//! Turns a position, scale and angle in real numbers into a quad's fixed-point steps.
//!
//! This is the only floating point between a quad and its pixels. It uses IEEE arithmetic and a
//! portable sine, so every platform gets the same steps.

use crate::abi::*;
use crate::batch::ONE;
use crate::images::Images;
use crate::{Result, fail, limit, require};

const FLIPS: u32 = QUAD_FLIP_X | QUAD_FLIP_Y | QUAD_FLIP_DIAGONAL;

/// The quad placed by `transform`, which takes over its flips.
pub fn apply(transform: &Transform, quad: &Quad, images: &Images) -> Result<Quad> {
    let Transform { x, y, pivot_x, pivot_y, mut scale_x, mut scale_y, angle } = *transform;
    let finite = [x, y, pivot_x, pivot_y, scale_x, scale_y, angle].iter().all(|n| n.is_finite());
    require!(finite, "the transform holds a number that is not finite");
    let Some((_, source)) = quad.shape(images)?.source else {
        fail!(InvalidArgument, "image is a null handle: only an image can be transformed");
    };
    if scale_x == 0.0 && scale_y == 0.0 {
        (scale_x, scale_y) = (1.0, 1.0);
    }
    let (width, height) = quad.oriented(f64::from(source.width()), f64::from(source.height()));
    let (sin, cos) = libm::sincos((angle % 360.0).to_radians());

    let corners =
        [(0.0, 0.0), (width, 0.0), (0.0, height), (width, height)].map(|(across, down)| {
            let (across, down) = ((across - pivot_x) * scale_x, (down - pivot_y) * scale_y);
            (x + across * cos - down * sin, y + across * sin + down * cos)
        });
    let (left, columns) = pixels_between(corners.map(|corner| corner.0))?;
    let (top, rows) = pixels_between(corners.map(|corner| corner.1))?;
    let placed = Quad { x: left, y: top, flags: quad.flags & !FLIPS | QUAD_STEPPED, ..*quad };
    // A texel this small is lost between pixel centres, and its step would not fit in 32 bits.
    if columns == 0 || rows == 0 || scale_x.abs().min(scale_y.abs()) <= 1.0 / 32767.0 {
        return Ok(Quad { width: 0, height: 1, ..placed });
    }

    let (from_x, from_y) = (f64::from(left) + 0.5 - x, f64::from(top) + 0.5 - y);
    let ramp = |pivot: f64, per_x: f64, per_y: f64, size: f64, flip: u32| {
        let start = pivot + from_x * per_x + from_y * per_y;
        let ramp =
            if quad.has(flip) { [size - start, -per_x, -per_y] } else { [start, per_x, per_y] };
        let [start, per_x, per_y] = ramp.map(|texels| (texels * f64::from(ONE)).round() as i64);
        // A first pixel whose centre is on the far edge of a mirrored source still shows it.
        let on_edge = start == size as i64 * i64::from(ONE);
        (start - i64::from(on_edge), per_x as i32, per_y as i32)
    };
    let ((u, du_dx, du_dy), (v, dv_dx, dv_dy)) = quad.oriented(
        ramp(pivot_x, cos / scale_x, sin / scale_x, width, QUAD_FLIP_X),
        ramp(pivot_y, -sin / scale_y, cos / scale_y, height, QUAD_FLIP_Y),
    );
    Ok(Quad { width: columns, height: rows, u, v, du_dx, dv_dx, du_dy, dv_dy, ..placed })
}

/// The first of the pixels whose centres lie among these positions, and their number.
fn pixels_between(positions: [f64; 4]) -> Result<(i32, i32)> {
    let least = positions.into_iter().fold(f64::MAX, f64::min);
    let greatest = positions.into_iter().fold(f64::MIN, f64::max);
    limit!("a transformed corner", least.abs().max(greatest.abs()), MAX_COORDINATE);
    let (first, end) = ((least - 0.5).ceil() as i32, (greatest - 0.5).ceil() as i32);
    Ok((first, end - first))
}
