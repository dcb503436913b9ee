//! From positions along one axis of a source to texels, eight at a time.

use crate::software::lanes::Pixels;
use fearless_simd::i32x8;
use fearless_simd::prelude::*;
use rastrum_core::batch::{Edge, ONE, Ramp, Sampler};
use std::ops::Range;

/// One axis of a sampler.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub ramp: Ramp,
    /// The rectangle's first texel and its size.
    pub start: i32,
    pub size: i32,
    /// From one texel to the next in memory.
    pub step: u32,
    pub repeats: bool,
    pub sharpness: Option<u8>,
}

/// Texels counted from the rectangle's first, and always inside it.
pub(super) struct Taps<S: Simd> {
    /// The nearest texel, or the first of the two that are mixed.
    pub first: Pixels<S>,
    pub second: Pixels<S>,
    /// Of the second, from 0 to 256.
    pub weight: Pixels<S>,
}

impl Axis {
    pub fn both(sampler: &Sampler, stride: u32) -> [Self; 2] {
        let Sampler { u, v, rect, edge, sharpness, .. } = *sampler;
        let axis = |index: usize, ramp, start, size, step| Self {
            ramp,
            start,
            size,
            step,
            repeats: edge == Edge::Repeat,
            sharpness: sharpness.map(|both| both[index]),
        };
        [axis(0, u, rect.left, rect.width(), 1), axis(1, v, rect.top, rect.height(), stride)]
    }

    /// One bit for each position that is inside the rectangle.
    #[inline(always)]
    pub fn inside<S: Simd>(self, positions: i32x8<S>) -> u32 {
        let texels = (positions.cast_unsigned() >> 16).cast_signed();
        if self.repeats { 0xff } else { texels.simd_lt(self.size).to_bitmask() as u32 }
    }

    /// The texels at these positions, which may be anything.
    #[inline(always)]
    pub fn taps<S: Simd>(self, simd: S, positions: i32x8<S>) -> Taps<S> {
        let (zero, last) = (i32x8::splat(simd, 0), i32x8::splat(simd, self.size - 1));
        let mut nearest = positions >> 16;
        if self.repeats && self.size.count_ones() == 1 {
            nearest &= last;
        } else if self.repeats {
            nearest = i32x8::from_fn(simd, |lane| nearest[lane] % self.size);
        }
        let Some(sharpness) = self.sharpness else {
            let first = nearest.cast_unsigned().min(last.cast_unsigned());
            return Taps { first, second: first, weight: zero.cast_unsigned() };
        };
        let fraction = (positions - ONE / 2) & (ONE - 1);
        // The fraction is in its upper half just where the first texel is the one before.
        let mut first = nearest - (fraction >> 15);
        let mut second = first + 1;
        if self.repeats {
            (first, second) = (
                first.simd_lt(zero).select(last, first),
                second.simd_gt(last).select(zero, second),
            );
        }
        let steep = match sharpness {
            1 => fraction,
            _ => ((fraction - ONE / 2) * i32::from(sharpness) + ONE / 2).max(zero).min(ONE),
        };
        let (first, second) = (first.max(zero).min(last), second.max(zero).min(last));
        Taps {
            first: first.cast_unsigned(),
            second: second.cast_unsigned(),
            weight: steep.cast_unsigned() >> 8,
        }
    }
}

/// From the first set bit to the last, in a row of bit masks.
pub(super) struct Span(Range<usize>);

impl Span {
    pub const EMPTY: Self = Self(Range { start: usize::MAX, end: 0 });

    /// Adds the 64 bits that stand for the pixels from `at` on.
    #[inline(always)]
    pub fn add(&mut self, at: usize, bits: u64) {
        if bits != 0 {
            self.0 = self.0.start.min(at + bits.trailing_zeros() as usize)
                ..at + bits.ilog2() as usize + 1;
        }
    }

    #[inline(always)]
    pub fn within(self, count: usize) -> Range<usize> {
        let end = self.0.end.min(count);
        self.0.start.min(end)..end
    }
}
