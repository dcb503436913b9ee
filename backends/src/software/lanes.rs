//! The colour arithmetic on eight pixels at once, and loops over rows of any length.
//!
//! Vectors have one width at every SIMD level, so every level runs the same code.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16, u32x8};

/// Eight premultiplied pixels.
pub(super) type Pixels<S> = u32x8<S>;
/// Pixels in a vector.
pub(super) const LANES: usize = 8;

/// A value for each pair of channels: red and blue are `even`, green and alpha `odd`.
#[derive(Clone, Copy)]
pub(super) struct Wide<S: Simd> {
    even: u16x16<S>,
    odd: u16x16<S>,
}

impl<S: Simd> Wide<S> {
    /// The channels of pixels.
    #[inline(always)]
    pub fn of(pixels: Pixels<S>) -> Self {
        let pairs: u16x16<S> = pixels.bitcast();
        Self { even: pairs & 0xff, odd: pairs >> 8 }
    }

    /// Each pixel's alpha, for all its channels.
    #[inline(always)]
    pub fn alpha(pixels: Pixels<S>) -> Self {
        Self::each(pixels >> 24)
    }

    /// One value below 65536 for all the channels of each pixel.
    #[inline(always)]
    pub fn each(values: Pixels<S>) -> Self {
        let both = (values | values << 16).bitcast();
        Self { even: both, odd: both }
    }

    /// The high bytes of these values, as pixels.
    #[inline(always)]
    fn high_bytes(self) -> Pixels<S> {
        (self.even >> 8 | self.odd & 0xff00).bitcast()
    }
}

/// `mul` of docs/arithmetic.md, on every channel.
#[inline(always)]
pub(super) fn mul<S: Simd>(pixels: Pixels<S>, factors: Wide<S>) -> Pixels<S> {
    let channels = Wide::of(pixels);
    let (even, odd) = (channels.even * factors.even + 128, channels.odd * factors.odd + 128);
    Wide { even: even + (even >> 8), odd: odd + (odd >> 8) }.high_bytes()
}

/// The saturating sum of every channel.
#[inline(always)]
pub(super) fn add<S: Simd>(a: Pixels<S>, b: Pixels<S>) -> Pixels<S> {
    a.bitcast::<u8x32<S>>().saturating_add(b.bitcast::<u8x32<S>>()).bitcast()
}

/// Source-over.
#[inline(always)]
pub(super) fn over<S: Simd>(source: Pixels<S>, below: Pixels<S>) -> Pixels<S> {
    add(source, mul(below, Wide::alpha(!source)))
}

/// Each pixel's alpha, in all four of its bytes.
#[inline(always)]
pub(super) fn spread_alpha<S: Simd>(pixels: Pixels<S>) -> Pixels<S> {
    let both = Wide::alpha(pixels).even;
    (both | both << 8).bitcast()
}

/// `mix` of docs/arithmetic.md, with weights from 0 to 256.
#[inline(always)]
pub(super) fn mix<S: Simd>(a: Pixels<S>, b: Pixels<S>, weights: Wide<S>) -> Pixels<S> {
    let (a, b, weight) = (Wide::of(a), Wide::of(b), weights.even);
    let rest = u16x16::splat(weight.token(), 256) - weight;
    Wide { even: a.even * rest + b.even * weight + 128, odd: a.odd * rest + b.odd * weight + 128 }
        .high_bytes()
}

/// The vector at the start of a slice, with zeros where the slice ends first.
#[inline(always)]
pub(super) fn load<S: Simd, V: SimdBase<S, Element: Default>>(simd: S, from: &[V::Element]) -> V {
    if let Some(whole) = from.get(..V::LEN) {
        return V::from_slice(simd, whole);
    }
    let mut padded = V::splat(simd, Default::default()).to_array();
    copy_short(padded.as_mut(), from);
    V::load_array(simd, padded)
}

/// Out of line, so that a vector's way through memory is no part of the common path.
#[cold]
#[inline(never)]
fn copy_short<T: Copy>(to: &mut [T], from: &[T]) {
    let length = to.len().min(from.len());
    to[..length].copy_from_slice(&from[..length]);
}

/// A vector type that knows its lanes' numbers.
pub(super) trait Counted<S: Simd>: SimdBase<S, Element: Default> {
    /// Set for the first `count` lanes.
    fn first(simd: S, count: usize) -> Self::Mask;
}

impl<S: Simd> Counted<S> for Pixels<S> {
    #[inline(always)]
    fn first(simd: S, count: usize) -> Self::Mask {
        Self::from_fn(simd, |lane| lane as u32).cast_signed().simd_lt(count as i32)
    }
}

impl<S: Simd> Counted<S> for u8x32<S> {
    #[inline(always)]
    fn first(simd: S, count: usize) -> Self::Mask {
        Self::from_fn(simd, |lane| lane as u8).cast_signed().simd_lt(count as i8)
    }
}

/// Replaces the first `length` elements of `row`, a vector at a time, by `change(offset, old)`.
///
/// The last vector is written whole where `row` has room, with the old values in its spare lanes.
#[inline(always)]
pub(super) fn update<S: Simd, V: Counted<S>>(
    simd: S,
    row: &mut [V::Element],
    length: usize,
    mut change: impl FnMut(usize, V) -> V,
) {
    let whole = length / V::LEN * V::LEN;
    let (blocks, rest) = row.split_at_mut(whole);
    for (index, block) in blocks.chunks_exact_mut(V::LEN).enumerate() {
        change(index * V::LEN, V::from_slice(simd, block)).store_slice(block);
    }
    if whole < length {
        let old = load(simd, rest);
        let new = V::first(simd, length - whole).select(change(whole, old), old);
        match rest.get_mut(..V::LEN) {
            Some(block) => new.store_slice(block),
            None => copy_short(rest, new.to_array().as_ref()),
        }
    }
}
