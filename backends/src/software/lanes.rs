//! The colour arithmetic on a vector of pixels, and loops over rows of any length.
//!
//! Vectors have one width at every SIMD level, so every level runs the same code. With AVX-512, the
//! kernels that work on long rows take broad ones.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u16x16, u16x32, u32x8, u32x16};

/// Eight premultiplied pixels.
pub(super) type Pixels<S> = u32x8<S>;
/// Pixels in a vector.
pub(super) const LANES: usize = 8;
/// Sixteen of them.
pub(super) type Broad<S> = u32x16<S>;

/// Either kind of vector of pixels.
pub(super) trait Colors<S: Simd>:
    SimdInt<S, Element = u32, ByteVector: SimdInt<S, Block = u8x16<S>>> + Counted<S>
{
    /// The same bits, as pairs of channels.
    type Halves: SimdInt<S, Element = u16, ByteVector = Self::ByteVector>;
}

impl<S: Simd> Colors<S> for Pixels<S> {
    type Halves = u16x16<S>;
}

impl<S: Simd> Colors<S> for Broad<S> {
    type Halves = u16x32<S>;
}

/// A value for each pair of channels: red and blue are `even`, green and alpha `odd`.
#[derive(Clone, Copy)]
pub(super) struct Wide<S: Simd, V: Colors<S> = Pixels<S>> {
    even: V::Halves,
    odd: V::Halves,
}

impl<S: Simd, V: Colors<S>> Wide<S, V> {
    /// The channels of pixels.
    #[inline(always)]
    pub fn of(pixels: V) -> Self {
        let pairs: V::Halves = pixels.bitcast();
        Self { even: pairs & 0xff, odd: pairs >> 8 }
    }

    /// Each pixel's alpha, for all its channels.
    #[inline(always)]
    pub fn alpha(pixels: V) -> Self {
        Self::each(pixels >> 24)
    }

    /// One value below 65536 for all the channels of each pixel.
    #[inline(always)]
    pub fn each(values: V) -> Self {
        let both = (values | values << 16).bitcast();
        Self { even: both, odd: both }
    }

    /// The high bytes of these values, as pixels.
    #[inline(always)]
    fn high_bytes(self) -> V {
        (self.even >> 8 | self.odd & 0xff00).bitcast()
    }
}

/// `mul` of docs/arithmetic.md, on every channel.
#[inline(always)]
pub(super) fn mul<S: Simd, V: Colors<S>>(pixels: V, factors: Wide<S, V>) -> V {
    let channels = Wide::of(pixels);
    (divide(channels.even * factors.even) | divide(channels.odd * factors.odd) << 8).bitcast()
}

/// Products of two bytes, divided by 255. `(t + (t >> 8)) >> 8` is the high half of `t * 257`,
/// which is one instruction.
#[inline(always)]
fn divide<S: Simd, H: SimdInt<S, Element = u16>>(products: H) -> H {
    let rounded = products + 128;
    H::from_fn(
        products.token(),
        #[inline(always)]
        |lane| ((u32::from(rounded[lane]) * 257) >> 16) as u16,
    )
}

/// The saturating sum of every channel.
#[inline(always)]
pub(super) fn add<S: Simd, V: Colors<S>>(a: V, b: V) -> V {
    V::from_bytes(a.to_bytes().saturating_add(b.to_bytes()))
}

/// Source-over.
#[inline(always)]
pub(super) fn over<S: Simd, V: Colors<S>>(source: V, below: V) -> V {
    add(source, mul(below, Wide::alpha(!source)))
}

/// Source-over of an opaque colour, weakened by alphas that fill all four bytes of their pixels.
#[inline(always)]
pub(super) fn cover<S: Simd, V: Colors<S>>(color: V, alphas: V, below: V) -> V {
    let alphas = Wide::of(alphas).even;
    let (color, below, kept) = (Wide::of(color), Wide::of(below), alphas ^ 0xff);
    // The two shares of a channel come to at most 255.
    let even = divide(color.even * alphas) + divide(below.even * kept);
    (even | (divide(color.odd * alphas) + divide(below.odd * kept)) << 8).bitcast()
}

/// Each pixel's alpha, in all four of its bytes.
#[inline(always)]
pub(super) fn spread_alpha<S: Simd, V: Colors<S>>(pixels: V) -> V {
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
pub(super) fn swap_red_blue<S: Simd, V: Colors<S>>(pixels: V) -> V {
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

/// The numbers of the bits that are set, from the lowest.
#[inline(always)]
pub(super) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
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
counted!(u32x8, u32x16, u8x16, u8x32);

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
