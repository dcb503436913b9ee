//! Turns indices into colours two at a time, through a table of every pair. Pictures use few of the
//! pairs, so the part that is read stays in the cache.

use super::lanes::{LANES, Pixels};
use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u64x2};
use fearless_simd_macros::simd;

/// By two indices, the first in the low byte: their two colours.
pub(super) type PairTable = [u64; 1 << 16];

#[derive(Default)]
pub(super) struct Pairs {
    colors: Vec<u32>,
    pairs: Vec<u64>,
}

impl Pairs {
    /// Makes it the table for these colours. That takes as long as 100,000 pixels do, if they differ.
    pub fn set(&mut self, colors: &[u32; 256]) {
        if self.colors == colors {
            return;
        }
        self.colors.splice(.., *colors);
        self.pairs.resize(1 << 16, 0);
        for (pairs, &second) in self.pairs.chunks_exact_mut(256).zip(colors) {
            for (pair, &first) in pairs.iter_mut().zip(colors) {
                *pair = u64::from(second) << 32 | u64::from(first);
            }
        }
    }

    #[inline(always)]
    pub fn table(&self) -> &PairTable {
        self.pairs.first_chunk().expect("the colours have been set")
    }
}

#[inline(always)]
fn four_colors<S: Simd>(simd: S, pairs: &PairTable, first: u16, second: u16) -> u32x4<S> {
    u64x2::load_array(simd, [pairs[usize::from(first)], pairs[usize::from(second)]]).bitcast()
}

/// The colours of eight indices.
#[inline(always)]
pub(super) fn colors<S: Simd>(simd: S, pairs: &PairTable, indices: &[u16; 4]) -> Pixels<S> {
    four_colors(simd, pairs, indices[0], indices[1])
        .combine(four_colors(simd, pairs, indices[2], indices[3]))
}

/// Writes the colours of a multiple of 32 indices.
#[simd]
#[inline(never)]
pub(super) fn look_up_pairs<S: Simd>(simd: S, pairs: &PairTable, indices: &[u16], out: &mut [u32]) {
    // Unknown to the compiler, which would otherwise store each pair on its own.
    let zero = Pixels::splat(simd, std::hint::black_box(0));
    for (indices, out) in
        indices.as_chunks::<16>().0.iter().zip(out.as_chunks_mut::<{ 4 * LANES }>().0)
    {
        for (indices, out) in indices.as_chunks().0.iter().zip(out.as_chunks_mut().0) {
            (colors(simd, pairs, indices) | zero).store_array(out);
        }
    }
}
