//! From a quad's rectangles to the position that each world pixel samples.
//!
//! Positions step in 64 bits from the unclipped corner, so a clip never shifts a texel. They are
//! narrowed to the 32 bits of a [`Sampler`] only for the pixels that are drawn.

use crate::abi::*;
use crate::area::Area;
use crate::batch::{Edge, ONE, Ramp, Sampler};
use crate::view::Mapping;
use crate::{Result, fail};

/// Keeps sums of a start and two products of a step and a size within 64 bits.
pub(crate) const MAX_START: i64 = 1 << 60;

/// A position along one axis of the source, in 1/65536 texels, by pixel of the quad.
#[derive(Clone, Copy)]
struct WideRamp {
    start: i64,
    per_x: i64,
    per_y: i64,
}

impl WideRamp {
    fn new(start: i64, per_x: impl Into<i64>, per_y: impl Into<i64>) -> Self {
        Self { start, per_x: per_x.into(), per_y: per_y.into() }
    }

    /// The same after the quad's two mirror flips.
    fn flipped(mut self, quad: &Quad, area: Area) -> Self {
        if quad.has(QUAD_FLIP_X) {
            self.start += self.per_x * i64::from(area.width() - 1);
            self.per_x = -self.per_x;
        }
        if quad.has(QUAD_FLIP_Y) {
            self.start += self.per_y * i64::from(area.height() - 1);
            self.per_y = -self.per_y;
        }
        self
    }

    /// The least and the greatest position between two pixels of the quad.
    fn range(self, first: Point, last: Point) -> (i64, i64) {
        let across = [first.x, last.x].map(|x| self.per_x * i64::from(x));
        let down = [first.y, last.y].map(|y| self.per_y * i64::from(y));
        (
            self.start + across[0].min(across[1]) + down[0].min(down[1]),
            self.start + across[0].max(across[1]) + down[0].max(down[1]),
        )
    }

    /// The least whole number of pixels that is as long as a texel.
    fn magnification(self) -> u8 {
        // One more than the step, because steps are rounded down.
        let step = self.per_x.unsigned_abs().max(self.per_y.unsigned_abs()) + 1;
        (ONE as u64).div_ceil(step).min(255) as u8
    }
}

/// How a quad samples its source or its mask.
#[derive(Clone, Copy)]
pub(crate) struct Sampling {
    image: u32,
    lookup: u32,
    rect: Area,
    ramps: [WideRamp; 2],
    /// The quad's top-left world pixel.
    corner: Point,
    repeats: bool,
    sharpness: Option<[u8; 2]>,
}

/// What comes of narrowing a sampling to some pixels.
pub(crate) enum Narrowed {
    Fits(Sampler),
    /// All of the pixels fall outside the source.
    Missed,
    /// Their positions differ by more than 32 bits hold.
    TooWide,
}

impl Sampling {
    /// For the source of a quad that covers the non-empty world area `area`.
    pub fn of_source(quad: &Quad, area: Area, image: u32, lookup: u32, rect: Area) -> Result<Self> {
        if quad.u.unsigned_abs().max(quad.v.unsigned_abs()) > MAX_START as u64 {
            fail!(Limit, "u and v are {} and {}, past the limit of 2^60", quad.u, quad.v);
        }
        let repeats = quad.has(QUAD_REPEAT);
        // The ramps run along the source's own axes until the diagonal flip is applied.
        let mut ramps = if quad.has(QUAD_STEPPED) {
            [
                WideRamp::new(quad.u, quad.du_dx, quad.du_dy),
                WideRamp::new(quad.v, quad.dv_dx, quad.dv_dy),
            ]
        } else {
            let (width, height) = quad.oriented(area.width(), area.height());
            let step = |texels: i32, pixels: i32| match repeats {
                true => i64::from(ONE),
                false => i64::from(texels) * i64::from(ONE) / i64::from(pixels),
            };
            let (du, dv) = (step(rect.width(), width), step(rect.height(), height));
            [WideRamp::new(du / 2 + quad.u, du, 0), WideRamp::new(dv / 2 + quad.v, 0, dv)]
        };
        for ramp in &mut ramps {
            (ramp.per_x, ramp.per_y) = quad.oriented(ramp.per_x, ramp.per_y);
            *ramp = ramp.flipped(quad, area);
        }
        let sharpness = match quad.filter {
            FILTER_NEAREST => None,
            FILTER_LINEAR => Some([1, 1]),
            _ => Some(ramps.map(WideRamp::magnification)),
        };
        let corner = Point { x: area.left, y: area.top };
        Ok(Self { image, lookup, rect, ramps, corner, repeats, sharpness })
    }

    /// For the mask of a quad that covers the non-empty world area `area`.
    pub fn of_mask(quad: &Quad, area: Area, image: u32, lookup: u32, rect: Area) -> Self {
        let start = |offset: i16| i64::from(ONE / 2) - i64::from(offset) * i64::from(ONE);
        let ramps =
            [WideRamp::new(start(quad.mask_x), ONE, 0), WideRamp::new(start(quad.mask_y), 0, ONE)];
        Self {
            image,
            lookup,
            rect,
            ramps: ramps.map(|ramp| ramp.flipped(quad, area)),
            corner: Point { x: area.left, y: area.top },
            repeats: quad.has(QUAD_REPEAT_MASK),
            sharpness: None,
        }
    }

    /// The sampler for the target pixels in `bounds`, all of which show the quad.
    pub fn narrow(&self, mapping: &Mapping, bounds: Area, axes: Option<Point>) -> Narrowed {
        let in_quad = |x: i32, y: i32| {
            let world = mapping.to_world(x, y);
            Point { x: world.x - self.corner.x, y: world.y - self.corner.y }
        };
        let first = in_quad(bounds.left, bounds.top);
        let last = in_quad(bounds.right - 1, bounds.bottom - 1);
        // The pixel of the quad that is at place (0, 0).
        let zero =
            Point { x: mapping.scroll.x - self.corner.x, y: mapping.scroll.y - self.corner.y };

        let mut edge = Edge::Unreached;
        let mut narrow = [Ramp { origin: 0, per_x: 0, per_y: 0 }; 2];
        let sizes = [self.rect.width(), self.rect.height()];
        for ((narrow, wide), size) in narrow.iter_mut().zip(self.ramps).zip(sizes) {
            let period = i64::from(size) * i64::from(ONE);
            let (mut least, mut greatest) = wide.range(first, last);
            let mut start = wide.start;
            if self.repeats {
                let whole_periods = least.div_euclid(period) * period;
                (start, least, greatest) =
                    (start - whole_periods, least - whole_periods, greatest - whole_periods);
                edge = Edge::Repeat;
            } else if greatest < 0 || least >= period {
                return Narrowed::Missed;
            } else if least < 0 || greatest >= period {
                edge = Edge::Cut;
            }
            if least < i32::MIN.into() || greatest > i32::MAX.into() {
                return Narrowed::TooWide;
            }
            *narrow =
                Ramp { origin: start as i32, per_x: wide.per_x as i32, per_y: wide.per_y as i32 };
            narrow.origin = narrow.at(zero);
        }
        let ([u, v], Self { image, lookup, rect, sharpness, .. }) = (narrow, *self);
        Narrowed::Fits(Sampler { image, lookup, rect, u, v, edge, sharpness, axes })
    }
}
