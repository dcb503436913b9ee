//! A sprite compiled to flat lists of chunks of eight pixels, sorted by what they need.
//!
//! Transparent parts are gone, the lookup and the flips are applied, and a list is drawn by one
//! loop with no branch on its contents, so the cost is close to that of the stores.

use super::band::Band;
use super::lanes::{self, Counted, LANES, Pixels, set_bits};
use fearless_simd::prelude::*;
use fearless_simd::u16x32;
use rastrum_core::abi::Point;
use rastrum_core::area::Area;
use rastrum_core::simd::prefetch_lines;
use std::ops::Range;

/// The lists, in order: chunks that are all opaque, those with opaque and absent pixels only, and
/// the rest.
pub(super) const OPAQUE: usize = 0;
pub(super) const KEYED: usize = 1;
pub(super) const SOFT: usize = 2;

/// The chunks of a clipped sprite that are looked at together.
pub(super) const GROUP: usize = 32;

/// What a sprite's chunks hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// Colours. An opaque pixel may be in two chunks, so they can only be laid over.
    Overlapping,
    /// Colours, and no pixel is in two chunks.
    Disjoint,
    /// The same, with each pixel's alpha in all four of its bytes.
    Alphas,
    /// Eight bytes of indices, then 255 for each that is there. All are in the [`KEYED`] list.
    TableRows,
}

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Chunk(pub [u32; LANES]);

pub(super) struct Chunks {
    pub chunks: Box<[Chunk]>,
    /// Of each chunk's first pixel from the sprite's corner, in the target that it was compiled for.
    pub offsets: Box<[u32]>,
    /// Of each chunk's first pixel, in the sprite. A group more follows the last.
    pub columns: Box<[u16]>,
    /// For each row and for the end, where it starts in each list. Chunks that overlap can number
    /// more than 16 bits count.
    pub rows: Box<[[u32; 3]]>,
    /// Chunks lie within it, unless it is less than one chunk.
    pub width: usize,
}

impl Chunks {
    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.chunks)
            + size_of_val(&*self.offsets)
            + size_of_val(&*self.columns)
            + size_of_val(&*self.rows)
    }

    /// Asks for what is read first in drawing from a row on.
    #[inline(always)]
    pub fn prefetch(&self, row: usize) {
        prefetch_lines(self.rows.as_ptr().wrapping_add(row), 4);
        prefetch_lines(self.offsets.as_ptr(), 1);
        prefetch_lines(self.chunks.as_ptr(), 2);
    }

    /// Each colour that is there: its place in the sprite, and its number for [`Self::set_color`].
    pub fn colors(&self, stride: usize) -> impl Iterator<Item = (Point, u32)> {
        (0..self.chunks.len() * LANES).filter_map(move |number| {
            let (chunk, lane) = (number / LANES, number % LANES);
            let x = usize::from(self.columns[chunk]);
            let place = Point {
                x: (x + lane) as i32,
                y: ((self.offsets[chunk] as usize - x) / stride) as i32,
            };
            (self.chunks[chunk].0[lane] != 0).then_some((place, number as u32))
        })
    }

    /// Gives a pixel another colour of the same alpha.
    #[inline]
    pub fn set_color(&mut self, number: u32, color: u32) {
        self.chunks[number as usize / LANES].0[number as usize % LANES] = color;
    }
}

/// The part of a sprite that falls on one band.
pub(super) struct Part<'a> {
    sprite: &'a Chunks,
    /// Where its first row and its end are in each list.
    starts: [u32; 3],
    ends: [u32; 3],
    /// Where the sprite's corner is in the band's pixels, modulo 2^32.
    corner: u32,
    /// The sprite's columns that are drawn, unless every chunk can be written whole.
    columns: Option<Range<i32>>,
}

impl<'a> Part<'a> {
    /// For the target pixels in `area`.
    #[inline(always)]
    pub fn new<P>(sprite: &'a Chunks, corner: Point, area: Area, band: &Band<'_, P>) -> Self {
        let columns = area.left - corner.x..area.right - corner.x;
        let whole = columns.len() == sprite.width && corner.x + LANES as i32 <= band.area.right;
        Self {
            sprite,
            starts: sprite.rows[(area.top - corner.y) as usize],
            ends: sprite.rows[(area.bottom - corner.y) as usize],
            corner: ((corner.y - band.area.top) * band.stride as i32 + corner.x) as u32,
            columns: (!whole).then_some(columns),
        }
    }

    /// Replaces the pixels under each chunk of a list by `combine(chunk, pixels)`.
    #[inline(always)]
    pub fn draw<S: Simd>(
        &self,
        simd: S,
        list: usize,
        pixels: &mut [u32],
        combine: impl Fn(Pixels<S>, Pixels<S>) -> Pixels<S>,
    ) {
        self.for_each_chunk(
            simd,
            list,
            pixels,
            #[inline(always)]
            |chunk, block| {
                combine(Pixels::load_array_ref(simd, chunk), Pixels::load_array_ref(simd, block))
                    .store_array(block)
            },
            #[inline(always)]
            |chunk, pixels, at, lanes| {
                // Lanes that are clipped off get their old values back, wherever they fall.
                let (drawn, old) = (
                    Pixels::first(simd, lanes.end) & !Pixels::first(simd, lanes.start),
                    lanes::load_at(simd, pixels, at),
                );
                lanes::store_at(
                    drawn.select(combine(Pixels::load_array_ref(simd, chunk), old), old),
                    pixels,
                    at,
                );
            },
        );
    }

    /// Gives each chunk of a list to `whole`, with the pixels under it; or if only some of its lanes
    /// are drawn to `partial`, with all the pixels, where it starts in them, and those lanes.
    #[inline(always)]
    pub fn for_each_chunk<S: Simd, P>(
        &self,
        simd: S,
        list: usize,
        pixels: &mut [P],
        whole: impl Fn(&[u32; LANES], &mut [P; LANES]),
        partial: impl Fn(&[u32; LANES], &mut [P], isize, Range<usize>),
    ) {
        let list = self.starts[list] as usize..self.ends[list] as usize;
        if list.is_empty() {
            return;
        }
        let corner = self.corner;
        let chunks =
            self.sprite.offsets[list.clone()].iter().zip(&self.sprite.chunks[list.clone()]);
        let Some(Range { start, end }) = self.columns else {
            for (offset, chunk) in chunks {
                let at = corner.wrapping_add(*offset) as usize;
                whole(&chunk.0, &mut pixels[at..at + LANES].as_chunks_mut().0[0]);
            }
            return;
        };
        // Which chunks reach the columns follows no pattern, so they are found without branches.
        let (Chunks { chunks, offsets, columns, .. }, spare) = (self.sprite, LANES as i32 - 1);
        for first in list.clone().step_by(GROUP) {
            let own = u16x32::from_slice(simd, &columns[first..first + GROUP]);
            let listed = u64::MAX >> (64 - GROUP.min(list.end - first));
            let inside = listed & within(own, start..end - spare);
            for next in set_bits(inside).map(|bit| first + bit) {
                let at = corner.wrapping_add(offsets[next]) as usize;
                whole(&chunks[next].0, &mut pixels[at..at + LANES].as_chunks_mut().0[0]);
            }
            for next in
                set_bits(listed & !inside & within(own, start - spare..end)).map(|bit| first + bit)
            {
                let (x, at) = (i32::from(columns[next]), corner.wrapping_add(offsets[next]) as i32);
                let lanes = (start - x).max(0) as usize..((end - x) as usize).min(LANES);
                partial(&chunks[next].0, pixels, at as isize, lanes);
            }
        }
    }
}

/// A bit for each of some columns that lies in a range.
#[inline(always)]
fn within<S: Simd>(columns: u16x32<S>, range: Range<i32>) -> u64 {
    (columns - range.start as u16).simd_lt(range.len() as u16).to_bitmask()
}
