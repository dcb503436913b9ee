//! Turns 64 indices into colours at once, by shuffling a palette that AVX-512 holds in registers.

use super::lanes::Broad;
use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u16x32};

/// Indices in a vector.
pub(super) const BLOCK: usize = 64;

/// A palette's reds, greens, blues and alphas.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Channels([[u8; 256]; 4]);

impl Channels {
    pub fn of(colors: &[u32; 256]) -> Self {
        Self([0, 8, 16, 24].map(|shift| colors.map(|color| (color >> shift) as u8)))
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Loaded<S> {
        let mut loaded = [[u8x64::splat(simd, 0); 4]; 4];
        let quarters = self.0.as_flattened().as_chunks().0;
        for (vector, quarter) in loaded.as_flattened_mut().iter_mut().zip(quarters) {
            *vector = u8x64::load_array_ref(simd, quarter);
        }
        Loaded(loaded)
    }
}

pub(super) struct Loaded<S: Simd>([[u8x64<S>; 4]; 4]);

impl<S: Simd> Loaded<S> {
    #[inline(always)]
    pub fn colors(&self, indices: u8x64<S>) -> [Broad<S>; 4] {
        let (rg, ba) = (self.pairs(0, indices), self.pairs(2, indices));
        let ((a, b), (c, d)) = (rg[0].interleave(ba[0]), rg[1].interleave(ba[1]));
        [a.bitcast(), b.bitcast(), c.bitcast(), d.bitcast()]
    }

    /// A channel and the next, side by side.
    #[inline(always)]
    fn pairs(&self, first: usize, indices: u8x64<S>) -> [u16x32<S>; 2] {
        let (low, high) = self.channel(first, indices).interleave(self.channel(first + 1, indices));
        [low.bitcast(), high.bitcast()]
    }

    #[inline(always)]
    fn channel(&self, channel: usize, indices: u8x64<S>) -> u8x64<S> {
        let ([a, b, c, d], within) = (self.0[channel], indices & 127);
        let is_upper = indices.cast_signed().simd_lt(0);
        is_upper.select(c.concat_swizzle_dyn(d, within), a.concat_swizzle_dyn(b, within))
    }
}
