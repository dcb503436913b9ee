//! Convex parts of the screen, in target pixels.
//!
//! An outline keeps the line that each edge was cut by. Two outlines that meet hold the same line,
//! negated, so that each pixel's centre is in exactly one of them.

use super::facets::edges;
use crate::area::Area;
use glam::{DVec2, DVec3};
use std::ops::Range;

/// Thinner than this many pixels, an outline is only rounding.
const LEAST_THICKNESS: f64 = 1.0 / 256.0;
/// How far a solid is drawn past a portal's rim, in pixels. A rasteriser rounds the walls there in its
/// own way, and without this would leave pinholes.
pub(super) const RIM: f64 = 0.25;
/// The same past a seam, where the same group goes on: just over the outlines that are too thin.
pub(super) const SEAM: f64 = 4.0 * LEAST_THICKNESS;

/// The side of a line where `x * a + y * b + c` is not negative.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub line: DVec3,
    /// `RIM` or `SEAM`.
    pub margin: f64,
    /// The number of portals on the path that it was drawn for.
    pub depth: u32,
}

impl Side {
    /// Scaled so that adding to `c` moves the line by that many pixels each way.
    #[inline]
    pub fn new(line: DVec3, margin: f64, depth: u32) -> Self {
        let size = line.x.abs() + line.y.abs();
        let line =
            if size * 1e12 <= line.z.abs() { DVec3::Z * line.z.signum() } else { line / size };
        Self { line: if line.x.abs() < 1e-12 { line.with_x(0.0) } else { line }, margin, depth }
    }

    #[inline]
    pub fn other(self) -> Self {
        Self { line: -self.line, ..self }
    }

    #[inline]
    fn at(self, point: DVec2) -> f64 {
        self.line.dot(point.extend(1.0))
    }
}

/// A corner, and the side that the edge from it to the next bounds.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub at: DVec2,
    pub side: Side,
}

/// A convex polygon whose corners are in an [`Outlines`].
#[derive(Clone)]
pub(super) struct Outline {
    corners: Range<usize>,
    /// The pixels within `RIM` of its bounding box.
    pub bounds: Area,
    area: f64,
}

/// The corners of one frame's outlines.
#[derive(Default)]
pub(super) struct Outlines {
    corners: Vec<Corner>,
    /// The polygon that is being cut, and its next form.
    cutting: [Vec<Corner>; 2],
}

impl Outlines {
    /// Forgets every outline, and returns that of a viewport.
    pub fn restart(&mut self, viewport: Area) -> Outline {
        let [left, top, right, bottom] =
            [viewport.left, viewport.top, viewport.right, viewport.bottom].map(f64::from);
        let corner = |x, y, side| Corner {
            at: DVec2::new(x, y),
            side: Side::new(DVec3::from_array(side), SEAM, 0),
        };
        self.corners.clear();
        self.corners.extend([
            corner(left, top, [0.0, 1.0, -top]),
            corner(right, top, [-1.0, 0.0, right]),
            corner(right, bottom, [0.0, -1.0, bottom]),
            corner(left, bottom, [1.0, 0.0, -left]),
        ]);
        Outline { corners: 0..4, bounds: viewport, area: (right - left) * (bottom - top) }
    }

    pub fn corners(&self, outline: &Outline) -> &[Corner] {
        &self.corners[outline.corners.clone()]
    }

    /// What is on all of these sides, unless that is nothing.
    pub fn cut(
        &mut self,
        outline: &Outline,
        sides: impl IntoIterator<Item = Side>,
    ) -> Option<Outline> {
        let [polygon, next] = &mut self.cutting;
        polygon.clear();
        polygon.extend_from_slice(&self.corners[outline.corners.clone()]);
        for side in sides {
            next.clear();
            for (from, to) in edges(polygon) {
                let (before, after) = (side.at(from.at), side.at(to.at));
                if before >= 0.0 {
                    next.push(from);
                }
                if (before >= 0.0) != (after >= 0.0) {
                    let at = from.at.lerp(to.at, before / (before - after));
                    next.push(Corner { at, side: if before >= 0.0 { side } else { from.side } });
                }
            }
            std::mem::swap(polygon, next);
            if polygon.len() < 3 {
                return None;
            }
        }
        let area = edges(polygon).map(|(from, to)| from.at.perp_dot(to.at)).sum::<f64>() / 2.0;
        let points = || polygon.iter().map(|corner| corner.at);
        let (least, most) = (points().reduce(DVec2::min)?, points().reduce(DVec2::max)?);
        let (first, end) = ((least - RIM - 0.5).ceil(), (most + RIM - 0.5).ceil());
        let bounds = Area {
            left: first.x as i32,
            top: first.y as i32,
            right: end.x as i32,
            bottom: end.y as i32,
        };
        let bounds = bounds.intersect(outline.bounds);
        (area > LEAST_THICKNESS * (most - least).max_element() && !bounds.is_empty()).then(|| {
            let start = self.corners.len();
            self.corners.extend_from_slice(polygon);
            Outline { corners: start..self.corners.len(), bounds, area }
        })
    }

    /// Adds to `rest` what is left of an outline without the part that is on all of `sides`.
    pub fn subtract(&mut self, outline: &Outline, sides: &[Side], rest: &mut Vec<Outline>) {
        let mut inner = outline.clone();
        if self.trial(|this| this.cut(outline, sides.iter().copied())).is_none() {
            return rest.push(inner);
        }
        // The largest piece first, so that few are needed.
        for _ in sides {
            let outside =
                |&side: &Side| Some((self.trial(|this| this.cut(&inner, [side.other()]))?, side));
            let Some((_, side)) =
                sides.iter().filter_map(outside).max_by(|a, b| a.0.total_cmp(&b.0))
            else {
                return;
            };
            rest.extend(self.cut(&inner, [side.other()]));
            let Some(smaller) = self.cut(&inner, [side]) else { return };
            inner = smaller;
        }
    }

    /// The area of an outline that is not kept.
    fn trial(&mut self, make: impl FnOnce(&mut Self) -> Option<Outline>) -> Option<f64> {
        let length = self.corners.len();
        let area = make(self).map(|outline| outline.area);
        self.corners.truncate(length);
        area
    }
}
