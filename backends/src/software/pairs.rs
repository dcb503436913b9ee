//! Turns indices into colours two at a time, through a table of every pair. Pictures use few of the
//! pairs, so the part that is read stays in the cache.

use super::lanes::Pixels;
use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u64x2};

/// By two indices, the first in the low byte: their two colours.
pub(super) type PairTable = [u64; 1 << 16];

/// Makes it the table for these colours. That takes as long as 100,000 pixels do.
pub(super) fn fill(table: &mut PairTable, colors: &[u32; 256]) {
    for (pairs, &second) in table.chunks_exact_mut(256).zip(colors) {
        for (pair, &first) in pairs.iter_mut().zip(colors) {
            *pair = u64::from(second) << 32 | u64::from(first);
        }
    }
}

#[inline(always)]
fn four_colors<S: Simd>(simd: S, pairs: &PairTable, indices: u32) -> u32x4<S> {
    let pair = |index: u32| pairs[index as usize];
    u64x2::load_array(simd, [pair(indices & 0xffff), pair(indices >> 16)]).bitcast()
}

/// The colours of eight indices. They come as two words, since loads are what limits this.
#[inline(always)]
pub(super) fn colors<S: Simd>(simd: S, pairs: &PairTable, indices: &u64) -> Pixels<S> {
    let [first, second]: &[u32; 2] = bytemuck::cast_ref(indices);
    four_colors(simd, pairs, *first).combine(four_colors(simd, pairs, *second))
}
