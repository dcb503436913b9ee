//! Copies RGBA images that lie side by side, as the tiles of a map do, a row of the target at a
//! time. Memory takes long rows much faster than it takes one short column after another.

use super::band::{Band, Job, is_copy};
use super::lanes::{self, Colors};
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use rastrum_core::area::Area;
use rastrum_core::batch::{Command, Direct, Source};
use rastrum_core::images::Storage;
use rastrum_core::simd::prefetch_lines;

/// The most images in a run: a full-HD row of 16-pixel tiles.
const MAX_RUN: usize = 128;

/// The widths of the commonest tiles, which have loops of their own.
const SMALL_TILE: usize = 16;
const LARGE_TILE: usize = 32;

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
            tiles: u16::from(
                matches!(area.columns().len(), SMALL_TILE | LARGE_TILE) && !direct.flip_y,
            ),
        })
    }
}

/// Draws the first few of `entries`, if they are plain copies onto the same rows of an RGBA band.
/// Returns how many it drew.
#[simd]
#[inline(never)]
pub(super) fn draw<S: Simd, V: Colors<S>>(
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
        let alike = (next.width, next.step) == (piece.width, piece.step);
        if piece.tiles != 0 && alike && next.left == piece.left + piece.width {
            piece.tiles += next.tiles;
        }
    }
    let stride = band.stride;
    for (down, y) in (0..).zip(top..bottom) {
        let (row, mut waiting) = (band.from(0, y), &pieces[..count]);
        while let Some(piece) = waiting.first() {
            let from = piece.from.wrapping_add(piece.step.wrapping_mul(down)) as usize;
            let (row, tiles) = (&mut row[piece.left.into()..], usize::from(piece.tiles));
            match (&waiting[..tiles], piece.width.into()) {
                ([], width) => lanes::update_from(
                    simd,
                    row,
                    &piece.texels[from..],
                    width,
                    #[inline(always)]
                    |_, colors: V, _| colors,
                ),
                (tiles, SMALL_TILE) => {
                    copy_tiles::<S, V, SMALL_TILE>(simd, tiles, from, row, stride)
                }
                (tiles, _) => copy_tiles::<S, V, LARGE_TILE>(simd, tiles, from, row, stride),
            }
            waiting = &waiting[tiles.max(1)..];
        }
    }
    count
}

/// Copies one row of each of some tiles that abut, and asks for the target's next.
#[inline(always)]
fn copy_tiles<S: Simd, V: Colors<S>, const WIDTH: usize>(
    simd: S,
    tiles: &[Piece<'_>],
    from: usize,
    row: &mut [u32],
    stride: usize,
) {
    for (to, tile) in row.as_chunks_mut::<WIDTH>().0.iter_mut().zip(tiles) {
        prefetch_lines(to.as_ptr().wrapping_add(stride), WIDTH / SMALL_TILE);
        let texels = tile.texels[from..from + WIDTH].chunks_exact(V::LEN);
        for (to, texels) in to.chunks_exact_mut(V::LEN).zip(texels) {
            V::from_slice(simd, texels).store_slice(to);
        }
    }
}
