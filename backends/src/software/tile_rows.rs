//! Copies RGBA images that lie side by side, as the tiles of a map do, a row of the target at a
//! time. Memory takes long rows much faster than it takes one short column after another.

use super::band::{Band, Job, is_copy};
use super::lanes::{self, LANES, Pixels};
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use rastrum_core::area::Area;
use rastrum_core::batch::{Command, Direct, Source};
use rastrum_core::images::Storage;

/// The most images in a run: a full-HD row of 16-pixel tiles.
const MAX_RUN: usize = 128;

/// The part of an image that is copied.
#[derive(Clone, Copy)]
struct Piece<'a> {
    texels: &'a [u32],
    /// Where the next row starts in `texels`, and what that gains per row, wrapping.
    from: usize,
    step: usize,
    /// In the target.
    left: usize,
    width: usize,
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
        (is_copy(command) && bitmap.storage == Storage::Rgba).then(|| Self {
            texels: &bitmap.words,
            from,
            step,
            left: area.left as usize,
            width: (area.right - area.left) as usize,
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
    for y in top..bottom {
        let row = band.from(0, y);
        for piece in &mut pieces[..count] {
            let (to, from) = (&mut row[piece.left..], &piece.texels[piece.from..]);
            if piece.width == 2 * LANES {
                // The commonest tile, with no loop.
                to[..2 * LANES].copy_from_slice(&from[..2 * LANES]);
            } else {
                lanes::update_from(
                    simd,
                    to,
                    from,
                    piece.width,
                    #[inline(always)]
                    |_, colors: Pixels<S>, _| colors,
                );
            }
            piece.from = piece.from.wrapping_add(piece.step);
        }
    }
    count
}
