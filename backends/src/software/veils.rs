//! The translucent layers of a deferred run: which of their pixels can be seen, and their blending.

use super::band::Band;
use super::cache::SpriteCache;
use super::lanes::{self, LANES, Pixels, Wide};
use super::layers::Layer;
use super::pairs::colors;
use super::spans::Span;
use super::strips::WIDTH;
use fearless_simd::prelude::*;
use fearless_simd::u8x32;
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
    sprites: &SpriteCache,
    (layers, spans): (&[Layer], &[&[Span]]),
    band: &mut Band<'_, u32>,
) {
    let (pairs, stride) = (sprites.pairs.table(), band.stride as isize);
    for &[index, first] in veils.layers.iter().rev() {
        let (layer, spans) = (&layers[index], spans[index]);
        let corner = (layer.corner.y - band.area.top) as isize * stride + layer.corner.x as isize;
        let veil = Veil { seen: bytemuck::cast_slice(&veils.seen[first..]), spans, corner, stride };
        let tint = Wide::of(Pixels::splat(simd, layer.color));
        if let Some(only) = sprites.spans(layer.place).only {
            let source = lanes::mul(Pixels::splat(simd, pairs[usize::from(only)] as u32), tint);
            veil.lay_over(
                simd,
                band.pixels,
                #[inline(always)]
                |_| source,
            );
        } else {
            veil.lay_over(
                simd,
                band.pixels,
                #[inline(always)]
                |indices| lanes::mul(colors(simd, pairs, indices), tint),
            );
        }
    }
}

/// One layer, as parts of eight pixels.
struct Veil<'a> {
    /// For each part, a bit for each pixel that can be seen. It goes on past the last.
    seen: &'a [u8],
    spans: &'a [Span],
    /// Of the sprite, in the band's pixels.
    corner: isize,
    stride: isize,
}

impl Veil<'_> {
    /// Source-over, of each part that can be seen. `source` gives the colours of stored indices.
    #[inline(always)]
    fn lay_over<S: Simd>(&self, simd: S, pixels: &mut [u32], source: impl Fn(&u64) -> Pixels<S>) {
        let bits = Pixels::from_fn(simd, |lane| 1 << lane);
        for (spans, seen) in self.spans.chunks(GROUP / PARTS).zip(self.seen.as_chunks::<GROUP>().0)
        {
            let hidden = u8x32::from_slice(simd, &seen[..WIDTH]).simd_eq(0).to_bitmask()
                | u8x32::from_slice(simd, &seen[WIDTH..]).simd_eq(0).to_bitmask() << WIDTH;
            let mut waiting = !hidden & u64::MAX >> (GROUP - PARTS * spans.len());
            while waiting != 0 {
                let next = waiting.trailing_zeros() as usize;
                waiting &= waiting - 1;
                let (span, part) = (&spans[next / PARTS], next % PARTS);
                let at = self.corner
                    + span.y as isize * self.stride
                    + (usize::from(span.x) + part * LANES) as isize;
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
fn at_edge<S: Simd>(simd: S, source: Pixels<S>, pixels: &mut [u32], at: isize) {
    lanes::store_at(lanes::over(source, lanes::load_at(simd, pixels, at)), pixels, at);
}
