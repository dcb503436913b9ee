//! Multiplies the texels of blocks by their colours, and puts them on the target.

use super::fragments::{Block, load, store, twice};
use super::scan::{Band, Paint};
use crate::software::lanes::{self, LANES, Pixels, Wide, load_at, store_at};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};
use rastrum_core::abi::*;
use rastrum_core::color::ALPHA;

#[inline(always)]
pub(super) fn combine<S: Simd>(
    simd: S,
    blocks: &mut [Block],
    paint: &Paint<'_>,
    band: &mut Band<'_>,
) {
    let style = &paint.style;
    if !style.premultiplied && paint.texture.is_some_and(|texture| !texture.opaque) {
        blocks.iter_mut().for_each(
            #[inline(always)]
            |block| unpremultiply(simd, block),
        );
    }
    if let Some(threshold) = paint.threshold {
        for block in blocks.iter_mut() {
            test_alpha(simd, block, threshold, paint.writes_depth_late().then_some(band));
        }
    }
    let written = u32::from_le_bytes(
        [0, 1, 2, 3].map(|channel| (style.state.channels >> channel & 1) * 0xff),
    );
    let constant = Pixels::splat(simd, bytemuck::cast(style.constant));
    match style.state.factors {
        None => put(
            simd,
            blocks,
            written,
            band,
            #[inline(always)]
            |source, _| source | ALPHA,
        ),
        Some([FACTOR_ONE, FACTOR_ONE]) => put(
            simd,
            blocks,
            written,
            band,
            #[inline(always)]
            |source, below| {
                lanes::add(source, below) & !ALPHA | lanes::over(source & ALPHA, below) & ALPHA
            },
        ),
        Some([FACTOR_ONE, FACTOR_INVERSE_SOURCE_ALPHA]) => {
            put(simd, blocks, written, band, lanes::over)
        }
        Some([of_source, of_target]) => put(
            simd,
            blocks,
            written,
            band,
            #[inline(always)]
            |source, below| {
                let of_source = factor(of_source, source, below, constant) | ALPHA;
                let of_target =
                    factor(of_target, source, below, constant) & !ALPHA | !source & ALPHA;
                lanes::add(
                    lanes::mul(source, Wide::of(of_source)),
                    lanes::mul(below, Wide::of(of_target)),
                )
            },
        ),
    }
}

#[inline(always)]
fn factor<S: Simd>(
    factor: Factor,
    source: Pixels<S>,
    below: Pixels<S>,
    constant: Pixels<S>,
) -> Pixels<S> {
    // Each odd factor is 1 minus the one before.
    let value = match factor & !1 {
        FACTOR_SOURCE_COLOR => source,
        FACTOR_SOURCE_ALPHA => lanes::spread_alpha(source),
        FACTOR_TARGET_COLOR => below,
        FACTOR_CONSTANT => constant,
        _ => Pixels::splat(source.token(), 0),
    };
    value ^ u32::from(factor & 1).wrapping_neg()
}

/// The texel times the colour.
#[inline(always)]
fn shade<S: Simd>(simd: S, block: &Block) -> Pixels<S> {
    let (texel, color) = (load(simd, &block.texel), load(simd, &block.color));
    ((texel[0] * color[0] + 128) >> 8 | (texel[1] * color[1] + 128) & 0xff00).bitcast()
}

/// Gives a filtered texel the colour of the texels that are there, however few those are.
#[inline(always)]
fn unpremultiply<S: Simd>(simd: S, block: &mut Block) {
    let alpha = Pixels::load_array_ref(simd, &block.texel[1]) >> 16;
    let scale =
        f32x8::splat(simd, 255.0 * 256.0) / alpha.cast_signed().max(1).to_float::<f32x8<S>>();
    let (scale, most) = (twice(scale.to_int::<i32x8<S>>().cast_unsigned()), twice(alpha));
    let [even, odd] = load(simd, &block.texel);
    let (even, odd) = ((even.min(most) * scale + 255) >> 8, (odd.min(most) * scale + 255) >> 8);
    store([even, (odd.bitcast::<Pixels<S>>() & 0xffff | alpha << 16).bitcast()], &mut block.texel);
}

/// Drops the pixels that fail; and given the band, writes the depths of the rest.
#[inline(always)]
fn test_alpha<S: Simd>(simd: S, block: &mut Block, threshold: u8, band: Option<&mut Band<'_>>) {
    let passes = (shade(simd, block) >> 24).cast_signed().simd_gt(i32::from(threshold));
    let mask = passes.select(i32x8::load_array_ref(simd, &block.mask), i32x8::splat(simd, 0));
    mask.store_array(&mut block.mask);
    if let Some(band) = band {
        let held =
            &mut band.depths[block.row as usize * band.stride + block.column as usize..][..LANES];
        // By arithmetic: a choice would become a masked store, which some CPUs are very slow at.
        let (old, new) = (
            f32x8::from_slice(simd, held).bitcast::<i32x8<S>>(),
            f32x8::load_array_ref(simd, &block.depth),
        );
        (old + ((new.bitcast::<i32x8<S>>() - old) & i32x8::load_array_ref(simd, &block.mask)))
            .bitcast::<f32x8<S>>()
            .store_slice(held);
    }
}

/// Replaces the `written` bits of each pixel that is drawn by those of `blend(source, below)`.
#[inline(always)]
fn put<S: Simd>(
    simd: S,
    blocks: &[Block],
    written: u32,
    band: &mut Band<'_>,
    blend: impl Fn(Pixels<S>, Pixels<S>) -> Pixels<S>,
) {
    for block in blocks {
        let at = (block.row as usize * band.stride + block.column as usize) as isize;
        let below: Pixels<S> = load_at(simd, band.pixels, at);
        let changed = i32x8::load_array_ref(simd, &block.mask).cast_unsigned() & written;
        store_at(below ^ (below ^ blend(shade(simd, block), below)) & changed, band.pixels, at);
    }
}
