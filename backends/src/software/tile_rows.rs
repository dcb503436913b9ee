//! Copies RGBA images that lie side by side, as the tiles of a map do, a row of the target at a
//! time. Memory takes long rows much faster than it takes one short column after another.

use super::band::{Band, Job, is_copy};
use super::lanes::{self, LANES, Pixels, prefetch};
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use rastrum_core::area::Area;
use rastrum_core::batch::{Command, Direct, Source};
use rastrum_core::images::Storage;

/// The most images in a run: a full-HD row of 16-pixel tiles.
const MAX_RUN: usize = 128;

/// The width of the commonest tile, which has a loop of its own.
const TILE: usize = 2 * LANES;

/// The part of an image that is copied.
#[derive(Clone, Copy)]
struct Piece<'a> {
    texels: &'a [u32],
    /// Where its first row starts in `texels`, and what that gains per row, wrapping.
    from: u32,
    step: u32,
    /// In the target.
    left: u16,
    width: u16,
    /// How many pieces from this one on are tiles that abut and step alike, from a `from` of zero.
    tiles: u16,
}

impl<'a> Piece<'a> {
    #[inline(always)]
    fn of(job: &Job<'a>, command: &Command, area: Area) -> Option<Self> {
        let Source::Direct(direct @ Direct { shift: 0, flip_x: false, .. }) = &command.source
        else {
            return None;
        };
        let bitmap = &job.images[direct.image];
        let (from, step) = direct.rows(area, bitmap.stride);
        let skipped = if direct.flip_y { 0 } else { from };
        (is_copy(command) && bitmap.storage == Storage::Rgba).then(|| Self {
            texels: &bitmap.words[skipped..],
            from: (from - skipped) as u32,
            step: step as u32,
            left: area.left as u16,
            width: area.width() as u16,
            tiles: u16::from(area.columns().len() == TILE && !direct.flip_y),
        })
    }
}

/// Draws the first few of `entries`, if they are plain copies onto the same rows of an RGBA band.
/// Returns how many it drew.
#[simd]
#[inline(never)]
pub(super) fn draw<S: Simd>(
    simd: S,
    job: &Job<'_>,
    entries: &[u32],
    band: &mut Band<'_, u32>,
) -> usize {
    let first = job.command(entries[0]);
    let area @ Area { top, bottom, .. } = band.part_of(first);
    let Some(first) = Piece::of(job, first, area) else { return 0 };
    let (mut pieces, mut count) = ([first; MAX_RUN], 1);
    for (slot, &entry) in pieces.iter_mut().zip(entries).skip(1) {
        let command = job.command(entry);
        let area = band.part_of(command);
        match Piece::of(job, command, area) {
            Some(piece) if (area.top, area.bottom) == (top, bottom) => *slot = piece,
            _ => break,
        }
        count += 1;
    }
    for index in (1..count).rev() {
        let (next, piece) = (pieces[index], &mut pieces[index - 1]);
        if piece.tiles != 0 && (next.left, next.step) == (piece.left + piece.width, piece.step) {
            piece.tiles += next.tiles;
        }
    }
    let stride = band.stride;
    for (down, y) in (0..).zip(top..bottom) {
        let (row, mut waiting) = (band.from(0, y), &pieces[..count]);
        while let Some(piece) = waiting.first() {
            let from = piece.from.wrapping_add(piece.step.wrapping_mul(down)) as usize;
            let (row, tiles) = (&mut row[piece.left.into()..], usize::from(piece.tiles));
            for (to, tile) in row.as_chunks_mut::<TILE>().0.iter_mut().zip(&waiting[..tiles]) {
                prefetch(to.as_ptr().wrapping_add(stride));
                let halves = tile.texels[from..from + TILE].as_chunks().0;
                for (to, half) in to.as_chunks_mut().0.iter_mut().zip(halves) {
                    Pixels::load_array_ref(simd, half).store_array(to);
                }
            }
            if tiles == 0 {
                lanes::update_from(
                    simd,
                    row,
                    &piece.texels[from..],
                    piece.width.into(),
                    #[inline(always)]
                    |_, colors: Pixels<S>, _| colors,
                );
            }
            waiting = &waiting[tiles.max(1)..];
        }
    }
    count
}
