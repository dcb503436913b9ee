//! The colour arithmetic on eight pixels at once, and loops over rows of any length.
//!
//! Vectors have one width at every SIMD level, so every level runs the same code.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u16x16, u32x8};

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
    (divide(channels.even * factors.even) | divide(channels.odd * factors.odd) << 8).bitcast()
}

/// Products of two bytes, divided by 255. `(t + (t >> 8)) >> 8` is the high half of `t * 257`,
/// which is one instruction.
#[inline(always)]
fn divide<S: Simd>(products: u16x16<S>) -> u16x16<S> {
    let rounded = products + 128;
    u16x16::from_fn(
        products.token(),
        #[inline(always)]
        |lane| ((u32::from(rounded[lane]) * 257) >> 16) as u16,
    )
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

/// Source-over of an opaque colour, weakened by alphas that fill all four bytes of their pixels.
#[inline(always)]
pub(super) fn cover<S: Simd>(color: Pixels<S>, alphas: Pixels<S>, below: Pixels<S>) -> Pixels<S> {
    let alphas = Wide::of(alphas).even;
    let (color, below, kept) = (Wide::of(color), Wide::of(below), alphas ^ 0xff);
    // The two shares of a channel come to at most 255.
    let even = divide(color.even * alphas) + divide(below.even * kept);
    (even | (divide(color.odd * alphas) + divide(below.odd * kept)) << 8).bitcast()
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

/// Mixes two lines of whole vectors, with a weight for each pixel.
#[inline(always)]
pub(super) fn mix_lines<S: Simd>(simd: S, lines: [&[u32]; 2], weights: &[u32], out: &mut [u32]) {
    let inputs =
        lines[0].as_chunks().0.iter().zip(lines[1].as_chunks().0).zip(weights.as_chunks().0);
    for (out, ((a, b), weights)) in out.as_chunks_mut().0.iter_mut().zip(inputs) {
        let weights = Wide::each(Pixels::load_array_ref(simd, weights));
        mix(Pixels::load_array_ref(simd, a), Pixels::load_array_ref(simd, b), weights)
            .store_array(out);
    }
}

/// RGBA as BGRA.
#[inline(always)]
pub(super) fn swap_red_blue<S: Simd>(pixels: Pixels<S>) -> Pixels<S> {
    pixels & 0xff00_ff00 | (pixels & 0xff) << 16 | pixels >> 16 & 0xff
}

/// The vector from an offset in a slice on, with zeros for the lanes that lie outside it.
#[inline(always)]
pub(super) fn load_at<S: Simd, V: Counted<S>>(simd: S, from: &[V::Element], at: isize) -> V {
    if let Some(whole) = from.get(at as usize..(at as usize).wrapping_add(V::LEN)) {
        return V::from_slice(simd, whole);
    }
    let mut padded = V::splat(simd, Default::default()).to_array();
    copy_overlap(padded.as_mut(), from, -at);
    V::load_array(simd, padded)
}

/// Stores the lanes of a vector that lie inside a slice, from an offset on.
#[inline(always)]
pub(super) fn store_at<S: Simd, V: Counted<S>>(vector: V, to: &mut [V::Element], at: isize) {
    match to.get_mut(at as usize..(at as usize).wrapping_add(V::LEN)) {
        Some(whole) => vector.store_slice(whole),
        None => copy_overlap(to, vector.to_array().as_ref(), at),
    }
}

/// Copies what overlaps when `from` is laid at an offset in `to`. Out of line, so that a vector's
/// way through memory is no part of the common path.
#[cold]
#[inline(never)]
fn copy_overlap<T: Copy>(to: &mut [T], from: &[T], at: isize) {
    let (start, end) = (at.max(0), (at + from.len() as isize).min(to.len() as isize));
    if start < end {
        to[start as usize..end as usize]
            .copy_from_slice(&from[(start - at) as usize..(end - at) as usize]);
    }
}

/// Starts to bring the memory at an address into the cache. Any address will do.
#[inline(always)]
pub(super) fn prefetch<T>(_address: *const T) {
    #[cfg(target_arch = "x86_64")]
    #[allow(unused_unsafe, reason = "older compilers need it")]
    // SAFETY: a prefetch accesses nothing, and every x86-64 CPU has the instruction.
    unsafe {
        std::arch::x86_64::_mm_prefetch(_address.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
}

/// A vector type that knows its lanes' numbers.
pub(super) trait Counted<S: Simd>: SimdBase<S, Element: Default> {
    /// Set for the first `count` lanes.
    fn first(simd: S, count: usize) -> Self::Mask;
}

macro_rules! counted {
    ($($vector:ident),+) => {$(
        impl<S: Simd> Counted<S> for $vector<S> {
            #[inline(always)]
            fn first(simd: S, count: usize) -> Self::Mask {
                let count = Self::splat(simd, count as Self::Element);
                Self::from_fn(simd, |lane| lane as Self::Element).cast_signed().simd_lt(count.cast_signed())
            }
        }
    )+};
}
counted!(u32x8, u8x16, u8x32);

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
        let old = load_at(simd, rest, 0);
        store_at(V::first(simd, length - whole).select(change(whole, old), old), rest, 0);
    }
}

/// The same, with the vector at that offset in `source` as the second argument of `change`.
#[inline(always)]
pub(super) fn update_from<S: Simd, V: Counted<S>>(
    simd: S,
    row: &mut [V::Element],
    source: &[V::Element],
    length: usize,
    mut change: impl FnMut(usize, V, V) -> V,
) {
    let whole = length / V::LEN * V::LEN;
    let ((blocks, rest), (sources, last)) = (row.split_at_mut(whole), source.split_at(whole));
    for (index, (block, source)) in
        blocks.chunks_exact_mut(V::LEN).zip(sources.chunks_exact(V::LEN)).enumerate()
    {
        change(index * V::LEN, V::from_slice(simd, source), V::from_slice(simd, block))
            .store_slice(block);
    }
    update(
        simd,
        rest,
        length % V::LEN,
        #[inline(always)]
        |_, old| change(whole, load_at(simd, last, 0), old),
    );
}
