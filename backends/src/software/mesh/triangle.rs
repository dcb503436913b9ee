//! A triangle on the screen, ready to be scanned.
//!
//! Corners are snapped to 1/256 of a pixel, as on a GPU. An edge's columns are worked out from its two
//! ends alone, so the triangles on its two sides leave no gap and do not overlap.

use rastrum_core::area::Area;
use rastrum_core::mesh::batch::{Draw, Winding};
use rastrum_core::mesh::{Mipmaps, Vec4, Vec4Swizzles};

/// No corner is further than this from the target's origin, in pixels.
pub(super) const GUARD: f32 = 16000.0;
const SUBPIXELS: i32 = 256;
/// One pixel, in the fixed point of edges.
const ONE: f64 = (1_u64 << 32) as f64;

/// A place on the screen.
#[derive(Clone, Copy)]
pub(super) struct Snapped {
    /// In subpixels.
    x: i32,
    y: i32,
    depth: f32,
    /// 1 / w.
    nearness: f32,
}

impl Snapped {
    /// From pixels and depth, times w.
    #[inline(always)]
    pub fn of(at: Vec4) -> Self {
        // Adding this leaves a whole number, rounded, in the low bits.
        const ROUNDER: f32 = (3 << 22) as f32;
        let divided = at.with_w(1.0) / at.wwww();
        let held =
            divided.max(Vec4::splat(-GUARD)).min(Vec4::splat(GUARD)) * SUBPIXELS as f32 + ROUNDER;
        let whole = |rounded: f32| rounded.to_bits().wrapping_sub(ROUNDER.to_bits()) as i32;
        Self { x: whole(held.x), y: whole(held.y), depth: divided.z, nearness: divided.w }
    }
}

/// A corner, with what is interpolated.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub snapped: Snapped,
    /// From 0 to 255.
    pub color: Vec4,
    pub uv: [f32; 2],
}

/// The first column whose centre is not left of an edge, row by row.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    /// In row 0, in fixed point. It wraps, and is right in the edge's own rows.
    start: i64,
    pub step: i64,
}

impl Edge {
    #[inline(always)]
    fn new(top: Snapped, bottom: Snapped) -> Self {
        let slope = f64::from(bottom.x - top.x) / f64::from((bottom.y - top.y).max(1));
        let row = first_pixel(top.y);
        let x = f64::from(top.x - SUBPIXELS / 2)
            + f64::from(row * SUBPIXELS + SUBPIXELS / 2 - top.y) * slope;
        // Just short of a ceiling, by more than the steps' rounding: a centre on the edge is right of it.
        let (at, step) = ((x * (ONE / 256.0)) as i64 + (1 << 32) - (1 << 15), (slope * ONE) as i64);
        Self { start: at.wrapping_sub(step.wrapping_mul(row.into())), step }
    }

    /// In fixed point: the column is the high half.
    #[inline(always)]
    pub fn at(self, row: i32) -> i64 {
        self.start.wrapping_add(self.step.wrapping_mul(row.into()))
    }
}

/// The first pixel whose centre is not before a place in subpixels.
#[inline(always)]
fn first_pixel(place: i32) -> i32 {
    (place + SUBPIXELS / 2 - 1) >> SUBPIXELS.ilog2()
}

/// Twice the area in subpixels, positive if the corners go clockwise.
#[inline(always)]
fn turn([a, b, c]: [Snapped; 3]) -> i64 {
    i64::from(b.x - a.x) * i64::from(c.y - a.y) - i64::from(c.x - a.x) * i64::from(b.y - a.y)
}

/// The mip level that a triangle samples.
#[derive(Clone, Copy, Default)]
pub(super) struct Detail {
    /// Set if its three corners agree.
    pub level: Option<u8>,
    last: u8,
    /// Texels across and down for a pixel to the right, and then for a pixel down, times nearness
    /// squared: at the origin, and what the first two gain in a row and the others in a column.
    rates: [Vec4; 2],
}

impl Detail {
    /// At a place that is measured from the triangle's origin.
    #[inline(always)]
    pub fn level_at(&self, x: f32, y: f32, nearness: f32) -> usize {
        let rates = self.rates[0] + self.rates[1] * Vec4::new(y, y, x, x);
        let (squares, squared) = (rates * rates, nearness * nearness);
        let (across, down) = (squares.x + squares.y, squares.z + squares.w);
        let longer = (if across > down { across } else { down }) / (squared * squared);
        // The nearest whole logarithm of the root, from the exponent.
        (((longer.to_bits() >> 23) as i32 - 126) >> 1).clamp(0, self.last.into()) as usize
    }
}

/// All that scanning needs.
#[derive(Clone, Default)]
pub(super) struct Triangle {
    /// Its command's place in the batch.
    pub command: u32,
    /// Inside its draw's.
    pub bounds: Area,
    /// The first row of its lower part.
    pub middle: i32,
    /// Left and right, for the upper part and then the lower.
    pub edges: [[Edge; 2]; 2],
    /// What a pixel's column and row gain to become its centre's place from the origin, which is the
    /// furthest corner. Measured from there, nearness is exact in proportion all over.
    pub offset: [f32; 2],
    /// Depth, nearness, and the weights of the other two corners times nearness: at the origin, and
    /// what they gain in a column and in a row.
    pub planes: [Vec4; 3],
    /// At the origin, and what the other corners have more.
    pub colors: [Vec4; 3],
    /// The same for u, and then for v.
    pub uvs: [[f32; 3]; 2],
    pub detail: Detail,
}

impl Triangle {
    /// Holds the place of a clear among the triangles.
    pub fn standing_for(command: u32, bounds: Area) -> Self {
        Self { command, bounds, ..Self::default() }
    }

    /// The pixels that it may cover, unless it is culled or there are none.
    #[inline(always)]
    pub fn bounds(corners: [Snapped; 3], draw: &Draw) -> Option<Area> {
        let ([a, b, c], turn) = (corners, turn(corners));
        let winding = if turn > 0 { Winding::Clockwise } else { Winding::Anticlockwise };
        if turn == 0 || draw.style.state.culled == Some(winding) {
            return None;
        }
        let bounds = draw.bounds.intersect(Area {
            left: first_pixel(a.x.min(b.x).min(c.x)),
            top: first_pixel(a.y.min(b.y).min(c.y)),
            right: first_pixel(a.x.max(b.x).max(c.x)),
            bottom: first_pixel(a.y.max(b.y).max(c.y)),
        });
        (!bounds.is_empty()).then_some(bounds)
    }

    /// A line as two triangles, one pixel thick along the axis that it runs less far on.
    pub fn widen([from, to]: [Point; 2]) -> [[Point; 3]; 2] {
        let is_steep =
            (to.snapped.y - from.snapped.y).abs() > (to.snapped.x - from.snapped.x).abs();
        let (x, y) = if is_steep { (SUBPIXELS / 2, 0) } else { (0, SUBPIXELS / 2) };
        let [a, b, c, d] = [(from, -1), (to, -1), (to, 1), (from, 1)].map(|(end, side)| {
            let snapped =
                Snapped { x: end.snapped.x + side * x, y: end.snapped.y + side * y, ..end.snapped };
            Point { snapped, ..end }
        });
        [[a, b, c], [a, c, d]]
    }

    #[inline(always)]
    pub fn new(points: &[Point; 3], bounds: Area, command: u32, texture: Option<&Mipmaps>) -> Self {
        let sorted =
            |pair: (Snapped, Snapped)| if pair.1.y < pair.0.y { (pair.1, pair.0) } else { pair };
        let (top, middle) = sorted((points[0].snapped, points[1].snapped));
        let (middle, bottom) = sorted((middle, points[2].snapped));
        let (top, middle) = sorted((top, middle));
        let (long, long_is_left) = (Edge::new(top, bottom), turn([top, middle, bottom]) > 0);
        let sides = |short| if long_is_left { [long, short] } else { [short, long] };
        let edges = [sides(Edge::new(top, middle)), sides(Edge::new(middle, bottom))];

        let is_further = |one: usize, other: usize| {
            points[one].snapped.nearness < points[other].snapped.nearness
        };
        let furthest = usize::from(is_further(1, 0));
        let furthest = if is_further(2, furthest) { 2 } else { furthest };
        let [a, b, c] =
            [[0, 1, 2], [1, 2, 0], [2, 0, 1]][furthest].map(|corner: usize| &points[corner]);
        let (origin, pixels) = (a.snapped, |subpixels: i32| subpixels as f32 / SUBPIXELS as f32);
        let [[bx, by], [cx, cy]] =
            [b, c].map(|to| [pixels(to.snapped.x - origin.x), pixels(to.snapped.y - origin.y)]);
        let scale = (SUBPIXELS * SUBPIXELS) as f32 / turn([origin, b.snapped, c.snapped]) as f32;
        let at_origin = Vec4::new(origin.depth, origin.nearness, 0.0, 0.0);
        let to_b =
            Vec4::new(b.snapped.depth, b.snapped.nearness, b.snapped.nearness, 0.0) - at_origin;
        let to_c =
            Vec4::new(c.snapped.depth, c.snapped.nearness, 0.0, c.snapped.nearness) - at_origin;
        let planes = [at_origin, (to_b * cy - to_c * by) * scale, (to_c * bx - to_b * cx) * scale];
        let uvs = [0, 1].map(|axis| [a.uv[axis], b.uv[axis] - a.uv[axis], c.uv[axis] - a.uv[axis]]);

        let mut detail = Detail { level: Some(0), ..Detail::default() };
        if let Some(Mipmaps { levels, .. }) = texture.filter(|texture| texture.levels.len() > 1) {
            let size =
                Vec4::new(levels[0].width as i32 as f32, levels[0].height as i32 as f32, 0.0, 0.0)
                    .xyxy();
            let [to_b, to_c] = [1, 2]
                .map(|corner| Vec4::new(uvs[0][corner], uvs[1][corner], 0.0, 0.0).xyxy() * size);
            let slopes = |of: fn(Vec4) -> f32| {
                Vec4::new(of(planes[1]), of(planes[1]), of(planes[2]), of(planes[2]))
            };
            let texels = to_b * slopes(|plane| plane.z) + to_c * slopes(|plane| plane.w);
            let bend = texels * slopes(|plane| plane.y).zwxy();
            detail = Detail {
                level: None,
                last: levels.len() as u8 - 1,
                rates: [texels * origin.nearness, bend - bend.zwxy()],
            };
            let level = detail.level_at(0.0, 0.0, origin.nearness);
            let others = [
                detail.level_at(bx, by, b.snapped.nearness),
                detail.level_at(cx, cy, c.snapped.nearness),
            ];
            detail.level = (others == [level; 2]).then_some(level as u8);
        }
        Self {
            command,
            bounds,
            middle: first_pixel(middle.y),
            edges,
            offset: [0.5 - pixels(origin.x), 0.5 - pixels(origin.y)],
            planes,
            colors: [a.color, b.color - a.color, c.color - a.color],
            uvs,
            detail,
        }
    }
}
