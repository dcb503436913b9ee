//! The translucent layers of a deferred run: which of their pixels can be seen, and their blending.

use super::band::Band;
use super::cache::SpriteCache;
use super::channels::Channels;
use super::colorist::{Colorist, Form};
use super::lanes::{self, Broad, Colors, LANES, Pixels, Wide, set_bits};
use super::layers::Layer;
use super::level::dispatch_broad;
use super::pairs::colors;
use super::spans::Span;
use super::strips::WIDTH;
use fearless_simd::prelude::*;
use fearless_simd::{mask32x16, u8x32};
use fearless_simd_macros::simd;

/// Vectors of pixels in a span.
const PARTS: usize = WIDTH / LANES;
/// Parts that are searched at once.
const GROUP: usize = 2 * WIDTH;

#[derive(Default)]
pub(super) struct Veils {
    /// From front to back: each one's number among the layers, and where it starts in `seen`.
    layers: Vec<[usize; 2]>,
    /// For each of their spans, a bit for each pixel that nothing in front hides.
    seen: Vec<u32>,
    used: usize,
}

impl Veils {
    /// Starts a pass that has so many translucent spans.
    pub fn restart(&mut self, spans: usize) {
        self.layers.clear();
        self.seen.clear();
        self.seen.resize(spans + GROUP / PARTS, 0);
        self.used = 0;
    }

    /// Adds a layer behind the others, and returns the bits of its spans, which are zero.
    #[inline(always)]
    pub fn add(&mut self, layer: usize, spans: usize) -> &mut [u32] {
        let first = self.used;
        self.layers.push([layer, first]);
        self.used += spans;
        &mut self.seen[first..][..spans]
    }
}

/// Lays them over the band, from back to front.
#[simd]
#[inline(never)]
pub(super) fn blend<S: Simd>(
    simd: S,
    veils: &Veils,
    (sprites, colorist): (&SpriteCache, &Colorist),
    (layers, spans): (&[Layer], &[&[Span]]),
    band: &mut Band<'_, u32>,
) {
    let (stride, pixels) = (band.stride as isize, &mut *band.pixels);
    for &[index, first] in veils.layers.iter().rev() {
        let (layer, spans) = (&layers[index], spans[index]);
        let corner = (layer.corner.y - band.area.top) as isize * stride + layer.corner.x as isize;
        let veil = Veil { seen: &veils.seen[first..], spans, corner, stride };
        let only = sprites.spans(layer.place).only.map(|only| colorist.colors[usize::from(only)]);
        match &colorist.form {
            Form::Pairs(pairs) => {
                let tint = Wide::of(Pixels::splat(simd, layer.color));
                match only.map(|only| lanes::mul(Pixels::splat(simd, only), tint)) {
                    Some(source) => veil.lay_over(
                        simd,
                        pixels,
                        #[inline(always)]
                        |_| source,
                    ),
                    None => veil.lay_over(
                        simd,
                        pixels,
                        #[inline(always)]
                        |indices| lanes::mul(colors(simd, pairs, indices), tint),
                    ),
                }
            }
            Form::Channels(level, channels) => {
                dispatch_broad!(*level, simd => blend_broadly(simd, &veil, channels, (only, layer.color), pixels))
            }
        }
    }
}

/// One layer, given its colour if it has only one, and its tint.
#[simd]
#[inline(never)]
fn blend_broadly<S: Simd>(
    simd: S,
    veil: &Veil<'_>,
    channels: &Channels,
    (only, tint): (Option<u32>, u32),
    pixels: &mut [u32],
) {
    let tint = Wide::of(Broad::splat(simd, tint));
    if let Some(only) = only {
        let source = lanes::mul(Broad::splat(simd, only), tint);
        return veil.lay_spans_over(
            simd,
            pixels,
            #[inline(always)]
            |_| [source; 2],
        );
    }
    let palette = channels.load(simd);
    veil.lay_spans_over(
        simd,
        pixels,
        #[inline(always)]
        |indices| {
            let [left, right, ..] = palette.colors(indices.combine(indices));
            [lanes::mul(left, tint), lanes::mul(right, tint)]
        },
    );
}

/// One layer.
struct Veil<'a> {
    /// For each span, a bit for each pixel that can be seen. It goes on past the last.
    seen: &'a [u32],
    spans: &'a [Span],
    /// Of the sprite, in the band's pixels.
    corner: isize,
    stride: isize,
}

impl Veil<'_> {
    /// Where a span starts in the band's pixels.
    #[inline(always)]
    fn start_of(&self, span: &Span) -> isize {
        self.corner + span.y as isize * self.stride + span.x as isize
    }

    /// Source-over, of each span that can be seen. `source` gives the colours of stored indices.
    #[inline(always)]
    fn lay_spans_over<S: Simd>(
        &self,
        simd: S,
        pixels: &mut [u32],
        source: impl Fn(u8x32<S>) -> [Broad<S>; 2],
    ) {
        const HALF: usize = WIDTH / 2;
        for (spans, seen) in self.spans.chunks(HALF).zip(self.seen.as_chunks::<HALF>().0) {
            let hidden = Broad::load_array_ref(simd, seen).simd_eq(0).to_bitmask();
            for next in set_bits(!hidden & u64::MAX >> (64 - spans.len())) {
                let (at, bits) = (self.start_of(&spans[next]), u64::from(seen[next]));
                let indices = u8x32::load_array_ref(simd, bytemuck::cast_ref(&spans[next].indices));
                let ([left, right], zero) = (source(indices), Broad::splat(simd, 0));
                let halves = [
                    mask32x16::from_bitmask(simd, bits).select(left, zero),
                    mask32x16::from_bitmask(simd, bits >> HALF).select(right, zero),
                ];
                match pixels.get_mut(at as usize..).and_then(<[_]>::first_chunk_mut::<WIDTH>) {
                    Some(whole) => {
                        for (source, out) in halves.into_iter().zip(whole.as_chunks_mut().0) {
                            lanes::over(source, Broad::load_array_ref(simd, out)).store_array(out);
                        }
                    }
                    None => {
                        at_edge(simd, halves[0], pixels, at);
                        at_edge(simd, halves[1], pixels, at + HALF as isize);
                    }
                }
            }
        }
    }

    /// The same, for each part of eight pixels that can be seen.
    #[inline(always)]
    fn lay_over<S: Simd>(&self, simd: S, pixels: &mut [u32], source: impl Fn(&u64) -> Pixels<S>) {
        let bits = Pixels::from_fn(simd, |lane| 1 << lane);
        let groups = bytemuck::cast_slice::<_, u8>(self.seen).as_chunks::<GROUP>().0;
        for (spans, seen) in self.spans.chunks(GROUP / PARTS).zip(groups) {
            let hidden = u8x32::from_slice(simd, &seen[..WIDTH]).simd_eq(0).to_bitmask()
                | u8x32::from_slice(simd, &seen[WIDTH..]).simd_eq(0).to_bitmask() << WIDTH;
            for next in set_bits(!hidden & u64::MAX >> (GROUP - PARTS * spans.len())) {
                let (span, part) = (&spans[next / PARTS], next % PARTS);
                let at = self.start_of(span) + (part * LANES) as isize;
                // Each byte has the bits, so the low one of each lane does.
                let seen: Pixels<S> = u8x32::splat(simd, seen[next]).bitcast();
                let (hidden, source) = ((seen & bits).simd_eq(0), source(&span.indices[part]));
                match pixels.get_mut(at as usize..).and_then(<[_]>::first_chunk_mut) {
                    Some(whole) => {
                        let below = Pixels::load_array_ref(simd, whole);
                        hidden.select(below, lanes::over(source, below)).store_array(whole);
                    }
                    None => {
                        at_edge(simd, hidden.select(Pixels::splat(simd, 0), source), pixels, at)
                    }
                }
            }
        }
    }
}

/// Source-over, where some lanes lie outside the band.
#[simd]
#[cold]
#[inline(never)]
fn at_edge<S: Simd, V: Colors<S>>(simd: S, source: V, pixels: &mut [u32], at: isize) {
    lanes::store_at(lanes::over(source, lanes::load_at(simd, pixels, at)), pixels, at);
}
