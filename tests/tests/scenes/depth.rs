//! The depth oracle: which box each pixel's ray meets first.
//!
//! Cells are 64 pixels wide, and a layer is 32 high. Sides are multiples of `GRAIN`, which puts
//! every corner on a whole pixel and keeps pixel centres off every edge.

use crate::stage::color_of;
use fastrand::Rng;
use rastrum_core::abi::*;
use rastrum_tests::{Bitmap, Rig, Texels};

pub const GRAIN: i32 = 32;

pub fn bounds([x0, y0, z0]: [i32; 3], [x1, y1, z1]: [i32; 3]) -> Bounds {
    Bounds { min: Point3 { x: x0, y: y0, z: z0 }, max: Point3 { x: x1, y: y1, z: z1 } }
}

pub fn sides(bounds: &Bounds) -> [[i32; 3]; 2] {
    bytemuck::cast(*bounds)
}

/// How near the ray through a pixel, counted from that of the point (0, 0, 0), leaves a box.
fn nearness(bounds: &Bounds, x: i32, y: i32) -> Option<i32> {
    // The ray is (t + across, t - across, t - down), in the box's own units.
    let (across, down, [min, max]) = (4 * x + 2, 8 * y + 4, sides(bounds));
    let along = |side: [i32; 3]| [side[0] - across, side[1] + across, side[2] + down];
    let (enters, leaves) = (along(min).into_iter().max()?, along(max).into_iter().min()?);
    (enters <= leaves).then_some(leaves + enters)
}

/// The picture of boxes in their tags' colours. `origin` is the world pixel of the point (0, 0, 0).
pub fn picture(boxes: &[(u64, Bounds)], origin: Point, area: Rect) -> Bitmap {
    Bitmap::colors((area.width, area.height), |x, y| {
        let (x, y) = (area.x + x - origin.x, area.y + y - origin.y);
        let met = boxes.iter().filter_map(|(tag, bounds)| Some((nearness(bounds, x, y)?, *tag)));
        bytemuck::cast(color_of(met.max().map_or(0, |(_, tag)| tag)))
    })
}

/// A quad of a box's outline in a tag's colour, measured from the pixel of the point (0, 0, 0).
pub fn outline(rig: &mut Rig, bounds: &Bounds, tag: u64) -> Quad {
    let Bounds { min, max } = *bounds;
    let (x, y) = ((min.x - max.y) / 8, (min.x + min.y) / 16 - max.z / 8);
    let size = ((max.x - min.y) / 8 - x, (max.x + max.y) / 16 - min.z / 8 - y);
    let covered = |i, j| [if nearness(bounds, x + i, y + j).is_some() { 255 } else { 0 }, 0, 0, 0];
    let image = rig.image(&Bitmap::from_fn(Texels::Alpha, size, covered));
    Quad { image, x, y, color: color_of(tag), ..Quad::default() }
}

fn intersect(a: &Bounds, b: &Bounds) -> bool {
    let (a, b) = (sides(a), sides(b));
    (0..3).all(|axis| a[0][axis] < b[1][axis] && b[0][axis] < a[1][axis])
}

/// Tries to add `count` boxes that intersect no other. Many are long bars, which make cycles.
pub fn scatter(
    rng: &mut Rng,
    boxes: &mut Vec<(u64, Bounds)>,
    room: Bounds,
    count: u64,
    first_tag: u64,
) {
    let [low, high] = sides(&room).map(|side| side.map(|at| at / GRAIN));
    for tag in first_tag..first_tag + count {
        let mut size = [(); 3].map(|()| rng.i32(1..6));
        size[rng.usize(..3)] *= rng.i32(1..7);
        let min: [i32; 3] = std::array::from_fn(|axis| rng.i32(low[axis]..high[axis]));
        let max = std::array::from_fn(|axis| (min[axis] + size[axis]).min(high[axis]) * GRAIN);
        let new = bounds(min.map(|at| at * GRAIN), max);
        if !boxes.iter().any(|(_, old)| intersect(old, &new)) {
            boxes.push((tag, new));
        }
    }
}
