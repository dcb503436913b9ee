//! Blocks of eight pixels in a row, on their way from the depth test to the target.
//!
//! Scanning, sampling and combining each run over a queue of them. So each is a short loop with few
//! choices in it, and the last two do not notice how small the triangles are.

use crate::software::lanes::{LANES, Pixels};
use fearless_simd::prelude::*;
use fearless_simd::u16x16;

/// The blocks in a full queue, which stays in the first-level cache.
pub(super) const QUEUE: usize = 32;

/// A value for each pixel of a block.
pub(super) type Lanes<T> = [T; LANES];

/// Colours in pairs of 16 bits: red with blue, and then green with alpha.
pub(super) type Channels<S> = [u16x16<S>; 2];

/// Its colours are stored `Channels`.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(super) struct Block {
    /// All ones for the pixels that are drawn.
    pub mask: Lanes<i32>,
    /// The vertices' colour, from 0 to 256.
    pub color: [Lanes<u32>; 2],
    /// The place of the texel, or of the top-left of the four, in its level.
    pub index: Lanes<i32>,
    /// How far across from that texel the sample is, and then how far down, in the low byte.
    pub shares: [Lanes<i32>; 2],
    /// The texture's colour, from 0 to 255.
    pub texel: [Lanes<u32>; 2],
    /// For depths that are written after an alpha test.
    pub depth: Lanes<f32>,
    /// Of its first pixel, in the band.
    pub column: u32,
    pub row: u32,
    /// The mip level.
    pub level: u32,
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, [even, odd]: &[Lanes<u32>; 2]) -> Channels<S> {
    [Pixels::load_array_ref(simd, even).bitcast(), Pixels::load_array_ref(simd, odd).bitcast()]
}

#[inline(always)]
pub(super) fn store<S: Simd>([even, odd]: Channels<S>, to: &mut [Lanes<u32>; 2]) {
    even.bitcast::<Pixels<S>>().store_array(&mut to[0]);
    odd.bitcast::<Pixels<S>>().store_array(&mut to[1]);
}

#[inline(always)]
pub(super) fn split<S: Simd>(pixels: Pixels<S>) -> Channels<S> {
    let pairs: u16x16<S> = pixels.bitcast();
    [pairs & 0xff, pairs >> 8]
}

/// A value below 65536 for each pixel, for both channels of a pair.
#[inline(always)]
pub(super) fn twice<S: Simd>(values: Pixels<S>) -> u16x16<S> {
    (values | values << 16).bitcast()
}
