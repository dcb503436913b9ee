//! Draws a dense run of indexed sprites on an RGBA band, with one colour lookup for each pixel.
//!
//! The run is walked backward over a plane of indices, 32 to a vector, in which the first opaque
//! index to arrive stays. A translucent sprite leaves the plane alone, and notes those of its
//! pixels that nothing in front has claimed. Then the plane is turned into colours, and the noted
//! pixels are blended in their own order. So a hidden pixel costs a quarter of the memory traffic,
//! and no arithmetic.

use super::band::{Band, Job};
use super::cache::{MAX_SIDE, SpriteCache};
use super::channels::BLOCK;
use super::layers::Layer;
use super::resolve::{self, Block};
use super::spans::{Span, plane_stride};
use super::strips::WIDTH;
use super::veils::{self, Veils};
use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use fearless_simd::u8x32;
use fearless_simd_macros::simd;
use rastrum_core::color::WHITE;
use rastrum_core::simd::prefetch_lines;

/// A pass ends once it has this many translucent spans, which bounds the working memory.
const MAX_TRANSLUCENT: usize = 1 << 14;
const SIDE: usize = MAX_SIDE as usize;

/// One thread's working memory.
#[derive(Default)]
pub(super) struct Plane {
    /// The band's rows, after a margin of one block. All zero between passes.
    indices: Vec<Block>,
    /// For the spans of each layer. Always empty: only its memory is kept.
    spans: Vec<&'static [Span]>,
    veils: Veils,
}

/// An empty vector that keeps the memory of one with another lifetime.
fn recycle<'a>(mut spans: Vec<&[Span]>) -> Vec<&'a [Span]> {
    spans.clear();
    spans.into_iter().map(|_| &[][..]).collect()
}

/// Draws the run that starts with a command.
#[inline(never)]
pub(super) fn draw<S: Simd>(
    simd: S,
    &Job { sprites, colorist, .. }: &Job<'_>,
    run: usize,
    band: &mut Band<'_, u32>,
    plane: &mut Plane,
) {
    let (mut layers, area) = sprites.layers.on(run, band.area);
    let (top, stride) = (band.area.top, plane_stride(band.stride));
    let blocks = area.columns().start / BLOCK..area.columns().end.div_ceil(BLOCK);
    let (Plane { indices, veils, spans: kept }, per_row) = (plane, stride / BLOCK);
    indices.resize(indices.len().max(1 + per_row * band.area.rows().len()), Block::zeroed());
    let mut spans = recycle(std::mem::take(kept));
    while !layers.is_empty() {
        veils.restart(find_spans(sprites, layers, &mut spans));
        let own = layers.split_off(..spans.len()).unwrap_or_default();
        claim(simd, (own, &spans), bytemuck::cast_slice_mut(indices), [top, stride as i32], veils);
        for y in area.top..area.bottom {
            let claimed = &mut indices[1 + (y - top) as usize * per_row..][blocks.clone()];
            let row = band.from((blocks.start * BLOCK) as i32, y);
            resolve::row(simd, colorist, claimed, row);
        }
        veils::blend(simd, veils, (sprites, colorist), (own, &spans), band);
    }
    *kept = recycle(spans);
}

/// Lists the spans of as many leading layers as one pass takes, and returns how many are
/// translucent. The loop is short, so that many of its cache misses wait together.
#[inline(never)]
fn find_spans<'a>(sprites: &'a SpriteCache, layers: &[Layer], all: &mut Vec<&'a [Span]>) -> usize {
    let mut translucent = 0;
    all.clear();
    for layer in layers {
        let spans = sprites.spans(layer.place).between(layer.rows);
        all.push(spans);
        translucent += usize::from(layer.color != WHITE) * spans.len();
        if translucent >= MAX_TRANSLUCENT {
            break;
        }
    }
    translucent
}

/// For a span at each column of a sprite, 255 in the lanes that lie before this column.
#[inline(always)]
fn lanes_before(column: u16) -> &'static [u8] {
    static EDGE: [[u8; SIDE]; 3] = [[255; SIDE], [0; SIDE], [0; SIDE]];
    &EDGE.as_flattened()[SIDE - usize::from(column).min(SIDE)..][..SIDE + WIDTH]
}

/// Visits the spans of a layer that are drawn, one perhaps twice: each one's number, its offset and
/// its stored indices.
#[inline(always)]
fn for_each_span<S: Simd>(
    simd: S,
    layer: &Layer,
    spans: &[Span],
    mut visit: impl FnMut(usize, u32, u8x32<S>),
) {
    let indices = |span: &Span| u8x32::load_array_ref(simd, bytemuck::cast_ref(&span.indices));
    let [left, right] = layer.columns;
    if right == 0 {
        // Both halves at once, which halves the loop's own work and leaves no remainder.
        let middle = spans.len() / 2;
        for (number, (first, second)) in spans.iter().zip(&spans[middle..]).enumerate() {
            visit(number, first.offset, indices(first));
            visit(number + middle, second.offset, indices(second));
        }
        return;
    }
    let (before_left, before_right) = (lanes_before(left), lanes_before(right));
    let reaching = left.saturating_sub(WIDTH as u16 - 1)..right;
    for (number, span) in spans.iter().enumerate() {
        if span.x.wrapping_sub(reaching.start) < reaching.end - reaching.start {
            let x = usize::from(span.x) % SIDE;
            let drawn = u8x32::from_slice(simd, &before_right[x..x + WIDTH])
                ^ u8x32::from_slice(simd, &before_left[x..x + WIDTH]);
            visit(number, span.offset, indices(span) & drawn);
        }
    }
}

/// Walks the layers from front to back, over a plane that starts at row `top`.
#[simd]
#[inline(never)]
fn claim<S: Simd>(
    simd: S,
    (layers, spans): (&[Layer], &[&[Span]]),
    plane: &mut [u8],
    [top, stride]: [i32; 2],
    veils: &mut Veils,
) {
    let (zero, last) = (u8x32::splat(simd, 0), (plane.len() - WIDTH) as u32);
    let plane = &mut plane[..last as usize + WIDTH];
    for (index, (layer, own)) in layers.iter().zip(spans).enumerate().rev() {
        if let Some(later) = spans.get(index.wrapping_sub(2)) {
            prefetch_lines(later.as_ptr(), 8);
            prefetch_lines(later[later.len() / 2..].as_ptr(), 8);
        }
        let corner = ((layer.corner.y - top) * stride + layer.corner.x + BLOCK as i32) as u32;
        let lanes = |offset: u32| {
            // Checked in this way, it takes one comparison.
            let at = corner.wrapping_add(offset);
            assert!(at <= last);
            at as usize..at as usize + WIDTH
        };
        if layer.color == WHITE {
            for_each_span(
                simd,
                layer,
                own,
                #[inline(always)]
                |_, offset, span| {
                    let block = &mut plane[lanes(offset)];
                    let held = u8x32::from_slice(simd, block);
                    (held | held.simd_eq(0).select(span, zero)).store_slice(block);
                },
            );
            continue;
        }
        let seen = veils.add(index, own.len());
        for_each_span(
            simd,
            layer,
            own,
            #[inline(always)]
            |number, offset, span| {
                let unclaimed = u8x32::from_slice(simd, &plane[lanes(offset)]).simd_eq(0);
                seen[number] = (unclaimed & !span.simd_eq(0)).to_bitmask() as u32;
            },
        );
    }
}
