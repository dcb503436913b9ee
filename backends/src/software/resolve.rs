//! Turns a row of a deferred run's plane of indices into colours.

use super::channels::{BLOCK, Channels};
use super::colorist::{Colorist, Form};
use super::lanes::{self, Broad, LANES, Pixels};
use super::level::dispatch_broad;
use super::pairs::{PairTable, colors};
use super::strips::{Row, WIDTH};
use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u8x64};
use fearless_simd_macros::simd;
use rastrum_core::simd::prefetch_lines;

/// How many pixels before they are written their memory is asked for.
const AHEAD: usize = 512;

/// A cache line of the plane.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct Block([u8; BLOCK]);

/// Writes the colours of the pixels that are claimed, which lie in `row`, and clears them.
#[inline(always)]
pub(super) fn row<S: Simd>(simd: S, colorist: &Colorist, claimed: &mut [Block], row: &mut [u32]) {
    match &colorist.form {
        Form::Pairs(pairs) => by_pairs(simd, pairs, bytemuck::cast_slice_mut(claimed), row),
        Form::Channels(level, channels) => {
            dispatch_broad!(*level, simd => by_channels(simd, channels, claimed, row))
        }
    }
}

#[simd]
#[inline(never)]
fn by_channels<S: Simd>(simd: S, channels: &Channels, claimed: &mut [Block], row: &mut [u32]) {
    let (palette, mut blocks) = (channels.load(simd), 0..claimed.len());
    // The inner loop calls nothing, so the palette stays in registers.
    while let Some(partial) = blocks.find(
        #[inline(always)]
        |&number| {
            let indices = u8x64::load_array_ref(simd, &claimed[number].0);
            let out = row.as_chunks_mut::<BLOCK>().0.get_mut(number);
            let Some(out) = out.filter(|_| !indices.simd_eq(0).any_true()) else { return true };
            for (colors, out) in palette.colors(indices).into_iter().zip(out.as_chunks_mut().0) {
                colors.store_array(out);
            }
            claimed[number].0 = [0; BLOCK];
            false
        },
    ) {
        let indices = std::mem::replace(&mut claimed[partial].0, [0; BLOCK]);
        let indices = u8x64::load_array(simd, indices);
        if !indices.simd_eq(0).all_true() {
            let starts = ((partial * BLOCK) as isize..).step_by(Broad::<S>::LEN);
            for (new, at) in palette.colors(indices).into_iter().zip(starts) {
                let old = lanes::load_at(simd, row, at);
                lanes::store_at(new.simd_eq(0).select(old, new), row, at);
            }
        }
    }
}

#[simd]
#[inline(never)]
fn by_pairs<S: Simd>(simd: S, pairs: &PairTable, claimed: &mut [Row], row: &mut [u32]) {
    // Unknown to the compiler, which would otherwise store each pair on its own.
    let zero = Pixels::splat(simd, std::hint::black_box(0));
    let (blocks, rest) = row.as_chunks_mut::<WIDTH>();
    if let Some(last) = claimed.get_mut(blocks.len()) {
        some_by_pairs(simd, pairs, last, rest);
    }
    for (block, out) in claimed.iter_mut().zip(blocks) {
        if u8x32::load_array_ref(simd, &block.0).simd_eq(0).any_true() {
            some_by_pairs(simd, pairs, block, out);
            continue;
        }
        prefetch_lines(out.as_ptr().wrapping_add(AHEAD), 2);
        // Likewise, or it would take the words out of that vector.
        let parts: &[u64; WIDTH / LANES] = std::hint::black_box(bytemuck::cast_ref(block));
        for (part, out) in parts.iter().zip(out.as_chunks_mut().0) {
            (colors(simd, pairs, part) | zero).store_array(out);
        }
        *block = Row::default();
    }
}

/// The same for one block, of which not every pixel is claimed.
#[simd]
#[inline(never)]
fn some_by_pairs<S: Simd>(simd: S, pairs: &PairTable, block: &mut Row, out: &mut [u32]) {
    let parts: &[u64; WIDTH / LANES] = bytemuck::cast_ref(block);
    if *parts != [0; _] {
        for (part, at) in parts.iter().zip((0..).step_by(LANES)) {
            let (new, old) = (colors(simd, pairs, part), lanes::load_at(simd, out, at));
            lanes::store_at(new.simd_eq(0).select(old, new), out, at);
        }
        *block = Row::default();
    }
}
