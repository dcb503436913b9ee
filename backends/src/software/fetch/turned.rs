//! Fetches a source under any mapping.
//!
//! A tile is done in stages, each one long loop: which pixels have samples, where their texels are,
//! and then the texels.

use super::axis::{Axis, Span};
use super::{Fetched, MAX_COLUMNS, Places, Row};
use crate::software::lanes::{self, LANES};
use crate::software::texels::Texels;
use bytemuck::Zeroable;
use fearless_simd::i32x8;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use rastrum_core::abi::Point;
use rastrum_core::area::Area;

/// The most pixels that wait for their texels.
const STAGED: usize = MAX_COLUMNS + 512;

pub(super) struct Turned(Box<Memory>);

#[derive(Zeroable)]
struct Memory {
    /// What each column adds to the two positions.
    gains: [[i32; MAX_COLUMNS]; 2],
    /// The upper left, upper right, lower left and lower right texels of each pixel.
    offsets: [[u32; STAGED]; 4],
    /// Across and down.
    weights: [[u32; STAGED]; 2],
    lines: [[u32; STAGED]; 4],
}

impl Default for Turned {
    fn default() -> Self {
        Self(bytemuck::zeroed_box())
    }
}

#[simd]
#[inline(never)]
pub(super) fn fetch<S: Simd>(
    simd: S,
    turned: &mut Turned,
    texels: Texels<'_>,
    axes: [Axis; 2],
    places: &Places,
    tile: Area,
    fetched: &mut Fetched,
) {
    // Spelling out the usual cases gives each a copy of the loops with no tests in them.
    let usual = |sharpness| axes.map(|axis| Axis { repeats: false, sharpness, ..axis });
    match (axes[0].repeats, axes[0].sharpness, axes[1].sharpness) {
        (false, None, None) => {
            fetch_rows(simd, &mut turned.0, texels, usual(None), places, tile, fetched)
        }
        (false, Some(1), Some(1)) => {
            fetch_rows(simd, &mut turned.0, texels, usual(Some(1)), places, tile, fetched)
        }
        _ => fetch_rows(simd, &mut turned.0, texels, axes, places, tile, fetched),
    }
}

#[inline(always)]
fn fetch_rows<S: Simd>(
    simd: S,
    memory: &mut Memory,
    texels: Texels<'_>,
    [u, v]: [Axis; 2],
    places: &Places,
    tile: Area,
    fetched: &mut Fetched,
) {
    let (width, filtered) = (tile.columns().len(), u.sharpness.is_some());
    let padded = width.next_multiple_of(LANES);
    for (gains, axis) in memory.gains.iter_mut().zip([u, v]) {
        for (gain, place) in gains[..padded].iter_mut().zip(&places.columns[..]) {
            *gain = place.wrapping_mul(axis.ramp.per_x);
        }
    }
    let corner = u.start as u32 + v.start as u32 * v.step;
    let (mut done, mut staged) = (0, 0);
    for (row, &y) in fetched.rows[..tile.rows().len()].iter_mut().zip(&places.rows) {
        let Memory { gains: [across, down], offsets, weights, .. } = &mut *memory;
        let (u_start, v_start) = (u.ramp.at(Point { x: 0, y }), v.ramp.at(Point { x: 0, y }));
        let positions = |across: &[i32; LANES], down: &[i32; LANES]| {
            (
                i32x8::load_array_ref(simd, across) + u_start,
                i32x8::load_array_ref(simd, down) + v_start,
            )
        };
        let mut inside = Span::EMPTY;
        for (at, (across, down)) in
            (0..).step_by(64).zip(across[..padded].chunks(64).zip(down.chunks(64)))
        {
            let mut bits = 0;
            for (across, down) in across.as_chunks().0.iter().zip(down.as_chunks().0).rev() {
                let (x, y) = positions(across, down);
                bits = bits << LANES | u64::from(u.inside(x) & v.inside(y));
            }
            inside.add(at, bits);
        }
        let columns = inside.within(width);
        let (first, length) =
            (columns.start.min(MAX_COLUMNS - 1), columns.len().next_multiple_of(LANES));
        // Starting at the first sample saves a vector, where the gains have room for it.
        let first = first.min(MAX_COLUMNS - length);
        *row = Row { start: done + staged + columns.start.saturating_sub(first), columns };

        let blocks =
            across[first..first + length].as_chunks().0.iter().zip(down[first..].as_chunks().0);
        for ((across, down), block) in blocks.zip(staged / LANES..STAGED / LANES) {
            let (x, y) = positions(across, down);
            let (x, y) = (u.taps(simd, x), v.taps(simd, y));
            let upper = y.first * v.step;
            (upper + x.first).store_array(&mut offsets[0].as_chunks_mut().0[block]);
            if filtered {
                let lower = y.second * v.step;
                (upper + x.second).store_array(&mut offsets[1].as_chunks_mut().0[block]);
                (lower + x.first).store_array(&mut offsets[2].as_chunks_mut().0[block]);
                (lower + x.second).store_array(&mut offsets[3].as_chunks_mut().0[block]);
                x.weight.store_array(&mut weights[0].as_chunks_mut().0[block]);
                y.weight.store_array(&mut weights[1].as_chunks_mut().0[block]);
            }
        }
        staged += length;
        if staged >= STAGED - MAX_COLUMNS {
            gather(
                simd,
                memory,
                texels,
                corner,
                filtered,
                &mut fetched.pixels[done..done + staged],
            );
            (done, staged) = (done + staged, 0);
        }
    }
    gather(simd, memory, texels, corner, filtered, &mut fetched.pixels[done..done + staged]);
}

/// Fills `out` with the samples of the staged pixels.
#[simd]
#[inline(never)]
fn gather<S: Simd>(
    simd: S,
    memory: &mut Memory,
    texels: Texels<'_>,
    corner: u32,
    filtered: bool,
    out: &mut [u32],
) {
    let Memory { offsets, weights, lines: [left, right, upper, lower], .. } = memory;
    if !filtered {
        return texels.gather(corner, &offsets[0], out);
    }
    for (pair, mixed) in offsets.chunks_exact(2).zip([&mut *upper, &mut *lower]) {
        texels.gather(corner, &pair[0], &mut left[..out.len()]);
        texels.gather(corner, &pair[1], &mut right[..out.len()]);
        lanes::mix_lines(simd, [left, right], &weights[0], &mut mixed[..out.len()]);
    }
    lanes::mix_lines(simd, [upper, lower], &weights[1], out);
}
