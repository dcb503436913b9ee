//! Cuts primitives to the depth range, to a guard band round the target, and to a draw's planes.

use super::triangle::{GUARD, Point, Snapped};
use rastrum_core::mesh::batch::Draw;
use rastrum_core::mesh::{Mat4, Vec4, Vec4Swizzles};

/// The bits of the limits that cut a primitive: the near and far planes, the four sides of the guard
/// band, and the draw's three planes. The sides of its bounds, above these, only reject one.
pub(super) const CUTTING: u32 = 0x1ff;

/// What a draw's primitives must stay within.
pub(super) struct Limits {
    /// Left, top, and the negated right and bottom.
    bounds: Vec4,
    /// The planes are its rows.
    planes: Mat4,
}

/// How far inside the left, top, right and bottom of a rectangle a place is, times its w.
#[inline(always)]
fn within(at: Vec4, rectangle: Vec4) -> Vec4 {
    at.xyxy() * Vec4::new(1.0, 1.0, -1.0, -1.0) - rectangle * at.wwww()
}

#[inline(always)]
fn within_guard(at: Vec4) -> Vec4 {
    within(at, Vec4::splat(-GUARD))
}

/// The same for the near and the far plane, in x and y.
#[inline(always)]
fn within_depth(at: Vec4) -> Vec4 {
    at.zwzz() - at.zzzz() * Vec4::Y
}

impl Limits {
    pub fn of(draw: &Draw) -> Self {
        let (bounds, [a, b, c]) = (draw.bounds, draw.planes);
        // A line reaches half a pixel to each side.
        let bounds =
            [bounds.left, bounds.top, -bounds.right, -bounds.bottom].map(|edge| edge as f32 - 0.5);
        Self { bounds: bounds.into(), planes: Mat4::from_cols(a, b, c, Vec4::ZERO).transpose() }
    }

    /// How far a position in the mesh is in front of each of the draw's planes.
    #[inline(always)]
    pub fn heights(&self, position: Vec4) -> Vec4 {
        self.planes * position
    }

    /// The bits of those that a vertex is past. One that is not a number is past them all.
    #[inline(always)]
    pub fn passed_by(&self, at: Vec4, position: Vec4) -> u32 {
        let inside = |distances: Vec4| distances.cmpge(Vec4::ZERO).bitmask();
        let bits = inside(within_depth(at)) & 3
            | inside(within_guard(at)) << 2
            | (inside(self.heights(position)) & 7) << 6
            | inside(within(at, self.bounds)) << 9;
        bits ^ 0x1fff
    }
}

/// A corner of a polygon that is being cut.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    /// Pixels and depth, times w.
    pub at: Vec4,
    pub heights: Vec4,
    pub color: Vec4,
    pub uv: [f32; 2],
}

impl Corner {
    fn distance(&self, limit: usize) -> f32 {
        match limit {
            0..2 => within_depth(self.at)[limit],
            2..6 => within_guard(self.at)[limit - 2],
            _ => self.heights[limit - 6],
        }
    }

    /// Where the edge to another corner meets a limit. It is the same from either end, so the
    /// triangles that share an edge stay joined.
    fn toward(&self, other: &Self, limit: usize) -> Self {
        let (near, far) = if self.distance(limit).abs() <= other.distance(limit).abs() {
            (self, other)
        } else {
            (other, self)
        };
        let share = near.distance(limit) / (near.distance(limit) - far.distance(limit));
        let mix = |from: Vec4, to: Vec4| from + (to - from) * share;
        Self {
            at: mix(near.at, far.at),
            heights: mix(near.heights, far.heights),
            color: mix(near.color, far.color),
            uv: [0, 1].map(|axis| near.uv[axis] + (far.uv[axis] - near.uv[axis]) * share),
        }
    }
}

/// Working memory.
#[derive(Default)]
pub(super) struct Clipper {
    /// A triangle or a line, to be cut.
    pub polygon: Vec<Corner>,
    next: Vec<Corner>,
    points: Vec<Point>,
}

impl Clipper {
    /// What is left of the polygon within the limits that have these bits.
    pub fn cut(&mut self, limits: u32) -> &[Point] {
        let Self { polygon, next, points } = self;
        let is_line = polygon.len() == 2;
        for limit in (0..CUTTING.count_ones() as usize).filter(|limit| limits >> limit & 1 != 0) {
            next.clear();
            for (place, corner) in polygon.iter().enumerate() {
                let (is_inside, following) =
                    (corner.distance(limit) >= 0.0, &polygon[(place + 1) % polygon.len()]);
                if is_inside {
                    next.push(*corner);
                }
                if is_inside != (following.distance(limit) >= 0.0) && !(is_line && place == 1) {
                    let (inner, outer) =
                        if is_inside { (corner, following) } else { (following, corner) };
                    next.push(inner.toward(outer, limit));
                }
            }
            std::mem::swap(polygon, next);
        }
        points.clear();
        if polygon.iter().all(|corner| corner.at.is_finite() && corner.at.w > 0.0) {
            points.extend(polygon.iter().map(|&Corner { at, color, uv, .. }| Point {
                snapped: Snapped::of(at),
                color,
                uv,
            }));
        }
        points
    }
}
