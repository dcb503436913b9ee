//! Fetches a source whose one axis follows x alone, and whose other follows y alone.
//!
//! The columns are worked out once, and a source row that is shown twice is fetched once.

use super::axis::{Axis, Span};
use super::{Fetched, Line, MAX_COLUMNS, MAX_ROWS, Places, Row};
use crate::software::lanes::{self, LANES, Pixels, Wide};
use crate::software::texels::Texels;
use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u8x32, u32x4};
use fearless_simd_macros::simd;
use rastrum_core::area::Area;
use std::ops::Range;

/// For each of up to `N` pixels along one side of a tile: its texels, as offsets in memory, and the
/// weight of the second.
#[derive(Zeroable)]
struct Side<const N: usize> {
    taps: [[u32; N]; 2],
    weights: [u32; N],
    /// The first pixel whose position is inside the rectangle, and the one after the last.
    inside: [usize; 2],
}

impl<const N: usize> Side<N> {
    /// For the first `count` of the places, at each of which the position gains `per_place`.
    #[inline(always)]
    fn set<S: Simd>(
        &mut self,
        simd: S,
        axis: Axis,
        per_place: i32,
        places: &[i32; N],
        count: usize,
    ) {
        let mut inside = Span::EMPTY;
        for block in 0..count.min(N).div_ceil(LANES) {
            let positions = i32x8::load_array_ref(simd, &places.as_chunks().0[block]) * per_place
                + axis.ramp.origin;
            let taps = axis.taps(simd, positions);
            ((taps.first + axis.start as u32) * axis.step)
                .store_array(&mut self.taps[0].as_chunks_mut().0[block]);
            ((taps.second + axis.start as u32) * axis.step)
                .store_array(&mut self.taps[1].as_chunks_mut().0[block]);
            taps.weight.store_array(&mut self.weights.as_chunks_mut().0[block]);
            inside.add(block * LANES, axis.inside(positions).into());
        }
        let Range { start, end } = inside.within(count);
        self.inside = [start, end];
    }
}

/// A way to fetch a row of a source that is not shrunk by much: every four pixels lie among four or
/// eight consecutive texels, so one or two loads and shuffles fetch them.
#[derive(Zeroable)]
struct Shuffles {
    /// The loads for every four pixels. More than two do not suit.
    loads: u32,
    /// For every four pixels, where their texels start in the row's window.
    starts: [u16; MAX_COLUMNS / 4],
    /// For each pixel, its four bytes among those texels'.
    bytes: Line,
}

impl Shuffles {
    /// For a window that starts at `least`. `order` has the byte of a texel that each channel takes.
    #[inline(always)]
    fn plan<S: Simd>(&mut self, simd: S, offsets: &[u32], least: u32, order: u32) {
        let mut furthest = u32x4::splat(simd, 0);
        let planned = self.starts.iter_mut().zip(self.bytes.as_chunks_mut::<4>().0);
        for ((start, bytes), offsets) in planned.zip(offsets.as_chunks::<4>().0) {
            // A row that wraps has its least elsewhere, and then needs too many loads.
            let first = offsets[0].min(offsets[3]);
            let among = u32x4::load_array_ref(simd, offsets) - first;
            (among * 0x0404_0404 + order).store_array(bytes);
            (*start, furthest) = ((first - least) as u16, furthest.max(among));
        }
        self.loads = furthest.reduce_max() / 4 + 1;
    }

    /// `window` has [`LANES`] texels to spare after those of the row.
    #[inline(always)]
    fn fetch<S: Simd>(&self, simd: S, window: &[u32], out: &mut [u32]) {
        let planned = self.starts.as_chunks::<2>().0.iter().zip(self.bytes.as_chunks::<LANES>().0);
        let texels = |start: u16| &window[usize::from(start)..usize::from(start) + LANES];
        let both = |low: &[u32], high: &[u32]| {
            u32x4::from_slice(simd, low).combine(u32x4::from_slice(simd, high))
        };
        let blocks = out.as_chunks_mut::<LANES>().0.iter_mut().zip(planned);
        if self.loads == 1 {
            for (out, (&[low, high], bytes)) in blocks {
                let bytes: u8x32<S> = Pixels::load_array_ref(simd, bytes).bitcast();
                both(&texels(low)[..4], &texels(high)[..4])
                    .swizzle_dyn_within_blocks(bytes)
                    .store_array(out);
            }
            return;
        }
        for (out, (&[low, high], bytes)) in blocks {
            let (low, high, bytes) =
                (texels(low), texels(high), Pixels::load_array_ref(simd, bytes));
            let within: u8x32<S> = (bytes & 0x0f0f_0f0f).bitcast();
            let near = both(&low[..4], &high[..4]).swizzle_dyn_within_blocks(within);
            let far = both(&low[4..], &high[4..]).swizzle_dyn_within_blocks(within);
            (bytes & 0x10).simd_eq(0).select(near, far).store_array(out);
        }
    }
}

/// The plan for a column of tiles, and working memory.
pub(super) struct Upright(Box<Memory>);

#[derive(Zeroable)]
struct Memory {
    across: Across,
    down: Side<MAX_ROWS>,
    /// The two source rows that were mixed across last, and their offsets.
    mixed: [Line; 2],
    mixed_rows: [u32; 2],
    taps: [Line; 2],
    window: Line,
}

#[derive(Zeroable)]
struct Across {
    side: Side<MAX_COLUMNS>,
    shuffles: [Shuffles; 2],
    /// The first texel that a row uses, and how many it spans; or none if it is not shuffled.
    first: u32,
    length: usize,
}

impl Default for Upright {
    fn default() -> Self {
        Self(bytemuck::zeroed_box())
    }
}

/// Where the rows of a tile go.
pub(super) enum Out<'a> {
    Tile(&'a mut Fetched),
    /// A stride, and the target's pixels from the tile's corner on.
    Band(usize, &'a mut [u32]),
}

/// Works out the columns of a column of tiles. Returns false if it cannot also swap red and blue.
#[simd]
#[inline(never)]
pub(super) fn plan<S: Simd>(
    simd: S,
    upright: &mut Upright,
    axis: Axis,
    places: &Places,
    width: usize,
    swap: bool,
) -> bool {
    let Memory { across: Across { side, shuffles, first, length }, mixed_rows, .. } =
        &mut *upright.0;
    *mixed_rows = [u32::MAX; 2];
    side.set(simd, axis, axis.ramp.per_x, &places.columns, width);
    let padded = width.next_multiple_of(LANES);
    let used = &side.taps[..1 + usize::from(axis.sharpness.is_some())];
    let (mut least, mut most) = (u32::MAX, 0);
    for taps in used {
        for &offset in &taps[..padded] {
            (least, most) = (least.min(offset), most.max(offset));
        }
    }
    (*first, *length) = (least, (most - least + 1) as usize);
    for (shuffles, taps) in shuffles.iter_mut().zip(used) {
        shuffles.plan(simd, &taps[..padded], least, if swap { 0x0300_0102 } else { 0x0302_0100 });
        if shuffles.loads > 2 || *length > MAX_COLUMNS - LANES {
            *length = 0;
        }
    }
    !swap || *length != 0
}

/// Fetches one tile of that column. `axis` is the one that follows y.
#[simd]
#[inline(never)]
pub(super) fn fetch<S: Simd>(
    simd: S,
    upright: &mut Upright,
    texels: Texels<'_>,
    axis: Axis,
    places: &Places,
    tile: Area,
    out: Out<'_>,
) {
    let Memory { across, down, mixed, mixed_rows, taps: [left, right], window } = &mut *upright.0;
    let (padded, height) = (tile.columns().len().next_multiple_of(LANES), tile.rows().len());
    down.set(simd, axis, axis.ramp.per_y, &places.rows, height);
    let (stride, pixels, mut rows) = match out {
        Out::Tile(Fetched { pixels, rows }) => (padded, &mut pixels[..], Some(rows)),
        Out::Band(stride, pixels) => (stride, pixels, None),
    };
    if let Some(rows) = rows.as_mut().filter(|_| down.inside != [0, height]) {
        rows[..height].fill(Row { start: 0, columns: 0..0 });
    }

    let (mut last, mut start) = ((u32::MAX, 0, 0), 0);
    for index in down.inside[0]..down.inside[1] {
        let wanted = (down.taps[0][index], down.taps[1][index], down.weights[index]);
        if std::mem::replace(&mut last, wanted) != wanted {
            start = index * stride;
            let out = &mut pixels[start..start + padded];
            if axis.sharpness.is_none() {
                across.fetch(simd, texels, wanted.0, window, [out]);
            } else {
                // Each source row keeps its line for as long as it is wanted.
                let upper = usize::from(mixed_rows[1] == wanted.0 || mixed_rows[0] == wanted.1);
                for (line, row) in [(upper, wanted.0), (1 - upper, wanted.1)] {
                    if std::mem::replace(&mut mixed_rows[line], row) != row {
                        across.fetch(
                            simd,
                            texels,
                            row,
                            window,
                            [&mut left[..padded], &mut right[..padded]],
                        );
                        lanes::mix_lines(
                            simd,
                            [left, right],
                            &across.side.weights,
                            &mut mixed[line][..padded],
                        );
                    }
                }
                let weight = Wide::each(Pixels::splat(simd, wanted.2));
                let lines = mixed[upper].as_chunks().0.iter().zip(mixed[1 - upper].as_chunks().0);
                for (out, (a, b)) in out.as_chunks_mut().0.iter_mut().zip(lines) {
                    lanes::mix(
                        Pixels::load_array_ref(simd, a),
                        Pixels::load_array_ref(simd, b),
                        weight,
                    )
                    .store_array(out);
                }
            }
        } else if rows.is_none() {
            pixels.copy_within(start..start + padded, index * stride);
        }
        if let Some(rows) = &mut rows {
            let [first, end] = across.side.inside;
            rows[index] = Row { start: start + first, columns: first..end };
        }
    }
}

impl Across {
    /// Fetches the first texel of each pixel, or both, from the row at an offset.
    #[inline(always)]
    fn fetch<S: Simd, const TAPS: usize>(
        &self,
        simd: S,
        texels: Texels<'_>,
        row: u32,
        window: &mut Line,
        out: [&mut [u32]; TAPS],
    ) {
        let first = (row + self.first) as usize;
        let window = match texels {
            _ if self.length == 0 => {
                return out
                    .into_iter()
                    .zip(&self.side.taps)
                    .for_each(|(out, taps)| texels.gather(row, taps, out));
            }
            Texels::Colors(pixels) if first + self.length + LANES <= pixels.len() => {
                &pixels[first..]
            }
            _ => {
                texels.run(first as u32, &mut window[..self.length]);
                &window[..]
            }
        };
        for (out, shuffles) in out.into_iter().zip(&self.shuffles) {
            shuffles.fetch(simd, window, out);
        }
    }
}
