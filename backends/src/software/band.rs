//! One band of the target, and the choice of a way to draw each command on it.

use super::cache::SpriteCache;
use super::fetch::{self, Fetcher, Samples};
use super::lanes::{self, Pixels};
use super::{blend, indexed};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use fearless_simd_macros::simd;
use rastrum_core::area::Area;
use rastrum_core::batch::{Batch, Combine, Command, Source};
use rastrum_core::images::Images;

/// The most rows in a band.
pub(super) const MAX_ROWS: usize = 128;

/// Whole rows of the target, which one thread has to itself.
pub(super) struct Band<'a, P> {
    pub pixels: &'a mut [P],
    pub stride: usize,
    /// In the target.
    pub area: Area,
}

impl<P> Band<'_, P> {
    /// Where a pixel of the target is in `pixels`.
    #[inline(always)]
    pub fn offset(&self, x: i32, y: i32) -> usize {
        (y - self.area.top) as usize * self.stride + x as usize
    }

    /// From a pixel of the target to the end of the band.
    #[inline(always)]
    pub fn from(&mut self, x: i32, y: i32) -> &mut [P] {
        let offset = self.offset(x, y);
        &mut self.pixels[offset..]
    }
}

/// What all bands of a batch share.
pub(super) struct Job<'a> {
    pub images: &'a Images,
    pub batch: &'a Batch,
    pub sprites: &'a SpriteCache,
    /// The command that the bins count from.
    pub first: usize,
}

/// One thread's working memory.
#[derive(Default)]
pub(super) struct Scratch {
    source: Fetcher,
    mask: Fetcher,
}

/// What a target stores.
pub(super) trait Pixel: Copy + Send + Sync {
    /// Whether drawing uses the sprite cache.
    const USES_SPRITES: bool;

    /// Runs the commands with these indices.
    fn draw(
        level: Level,
        job: &Job<'_>,
        entries: &[u32],
        band: &mut Band<'_, Self>,
        scratch: &mut Scratch,
    );

    /// Turns finished RGBA into BGRA.
    fn swap_red_blue(_level: Level, _band: &mut Band<'_, Self>) {}
}

impl Pixel for u32 {
    const USES_SPRITES: bool = true;

    fn draw(
        level: Level,
        job: &Job<'_>,
        entries: &[u32],
        band: &mut Band<'_, Self>,
        scratch: &mut Scratch,
    ) {
        dispatch!(level, simd => draw_colors(simd, job, entries, band, scratch));
    }

    fn swap_red_blue(level: Level, band: &mut Band<'_, Self>) {
        dispatch!(level, simd => swap_red_blue(simd, band));
    }
}

impl Pixel for u8 {
    const USES_SPRITES: bool = false;

    fn draw(
        level: Level,
        job: &Job<'_>,
        entries: &[u32],
        band: &mut Band<'_, Self>,
        scratch: &mut Scratch,
    ) {
        dispatch!(level, simd => draw_indices(simd, job, entries, band, scratch));
    }
}

#[simd]
fn draw_colors<S: Simd>(
    simd: S,
    job: &Job<'_>,
    entries: &[u32],
    band: &mut Band<'_, u32>,
    scratch: &mut Scratch,
) {
    for index in entries.iter().map(|&entry| job.first + entry as usize) {
        let command = &job.batch.commands[index];
        let area = command.bounds.intersect(band.area);
        match (&command.source, job.sprites.get(index)) {
            (Source::Direct(direct), Some(sprite)) => {
                sprite.draw(simd, command, direct.corner, area, band)
            }
            (Source::Constant, _) if command.mask.is_none() => {
                blend::fill(simd, command, area, band)
            }
            _ => in_tiles(simd, job, command, area, scratch, &mut |source, mask| {
                blend::combine(simd, command, source, mask, band);
            }),
        }
    }
}

#[simd]
fn draw_indices<S: Simd>(
    simd: S,
    job: &Job<'_>,
    entries: &[u32],
    band: &mut Band<'_, u8>,
    scratch: &mut Scratch,
) {
    for &entry in entries {
        let command = &job.batch.commands[job.first + entry as usize];
        let area = command.bounds.intersect(band.area);
        let table = match command.combine {
            Combine::Table(blend) => Some(indexed::Table::new(job, blend)),
            _ => None,
        };
        if !indexed::draw_unscaled(simd, job, command, table.as_ref(), area, band) {
            in_tiles(simd, job, command, area, scratch, &mut |source, mask| {
                indexed::combine(simd, command, table.as_ref(), source, mask, band);
            });
        }
    }
}

/// The way that can draw any command: a tile at a time, fetch its samples and combine them.
fn in_tiles<S: Simd>(
    simd: S,
    job: &Job<'_>,
    command: &Command,
    area: Area,
    scratch: &mut Scratch,
    combine: &mut dyn FnMut(&Samples<'_>, Option<&Samples<'_>>),
) {
    for left in (area.left..area.right).step_by(fetch::MAX_COLUMNS) {
        for top in (area.top..area.bottom).step_by(fetch::MAX_ROWS) {
            let tile = Area::new(left, top, fetch::MAX_COLUMNS as i32, fetch::MAX_ROWS as i32)
                .intersect(area);
            let source = scratch.source.fetch(simd, job, command.source, tile);
            let mask =
                command.mask.map(|mask| scratch.mask.fetch(simd, job, Source::Sampled(mask), tile));
            combine(&source, mask.as_ref());
        }
    }
}

#[simd]
fn swap_red_blue<S: Simd>(simd: S, band: &mut Band<'_, u32>) {
    let Area { top, right, bottom, .. } = band.area;
    for y in top..bottom {
        lanes::update(
            simd,
            band.from(0, y),
            right as usize,
            #[inline(always)]
            |_, pixels: Pixels<S>| {
                pixels & 0xff00_ff00 | (pixels & 0xff) << 16 | pixels >> 16 & 0xff
            },
        );
    }
}
