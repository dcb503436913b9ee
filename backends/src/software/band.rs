//! One band of the target, and the choice of a way to draw each command on it.

use super::cache::{Chosen, SpriteCache};
use super::chunks::Part;
use super::colorist::Colorist;
use super::fetch::{self, Fetcher, Samples};
use super::level::{Level, at_widest, dispatch};
use super::texels::Texels;
use super::{blend, blend_sprite, deferred, forms, indexed, tile_rows};
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use rastrum_core::area::Area;
use rastrum_core::batch::{Batch, Command, Direct, Source};
use rastrum_core::color::WHITE;
use rastrum_core::images::Images;
use rastrum_core::simd::prefetch_lines;

/// Whole rows of the target, which one thread has to itself.
pub(super) struct Band<'a, P> {
    pub pixels: &'a mut [P],
    pub stride: usize,
    /// In the target.
    pub area: Area,
    /// The pixels are BGRA.
    pub swap_red_blue: bool,
}

impl<P> Band<'_, P> {
    /// The pixels of a command that are in the band.
    #[inline(always)]
    pub fn part_of(&self, &Command { bounds, .. }: &Command) -> Area {
        Area {
            top: bounds.top.max(self.area.top),
            bottom: bounds.bottom.min(self.area.bottom),
            ..bounds
        }
    }

    /// From a pixel of the target to the end of the band.
    #[inline(always)]
    pub fn from(&mut self, x: i32, y: i32) -> &mut [P] {
        &mut self.pixels[(y - self.area.top) as usize * self.stride + x as usize..]
    }
}

/// What all bands of a batch share.
pub(super) struct Job<'a> {
    pub level: Level,
    pub images: &'a Images,
    pub batch: &'a Batch,
    pub sprites: &'a SpriteCache,
    pub colorist: &'a Colorist,
    /// The lookup that `colorist` has the samples of, if any.
    pub colored: Option<u32>,
    /// The command that the bins count from.
    pub first: usize,
}

impl<'a> Job<'a> {
    /// The texels of an image, and its stride.
    pub fn texels(&self, image: u32, lookup: u32) -> (Texels<'a>, u32) {
        let (texels, stride) = Texels::of(self.images, self.batch, image, lookup);
        (texels.with_colorist((self.colored == Some(lookup)).then_some(self.colorist)), stride)
    }

    #[inline(always)]
    pub fn command(&self, entry: u32) -> &Command {
        &self.batch.commands[self.first + entry as usize]
    }

    /// Asks for what some later entries of a band that starts at row `top` will read, each step of
    /// it a few entries before the next.
    #[inline(always)]
    fn look_ahead(&self, later: &[u32], top: i32) {
        let Some(&[_, near, _, middle, _, _, far]) = later.first_chunk() else { return };
        prefetch_lines(self.command(far), 2);
        let numbers = [near, middle, far].map(|entry| self.first + entry as usize);
        if !self.sprites.look_ahead(numbers, top) {
            self.prefetch_texels(self.command(near), top);
            if let Source::Direct(direct) = &self.command(middle).source {
                prefetch_lines(&self.images[direct.image], 2);
            }
        }
    }

    /// Asks for the start of the first rows of an unscaled source, from row `top` of the target on.
    #[inline(never)]
    fn prefetch_texels(&self, &Command { bounds, ref source, .. }: &Command, top: i32) {
        const MAX_ROWS: usize = 32;
        const MAX_LINES: usize = 2;
        let Source::Direct(direct @ Direct { shift: 0, .. }) = source else { return };
        let (bitmap, area) =
            (&self.images[direct.image], Area { top: top.max(bounds.top), ..bounds });
        let ((mut at, step), size) = (direct.rows(area, bitmap.stride), bitmap.storage.bytes());
        let lines = (area.columns().len() * size).div_ceil(64).min(MAX_LINES);
        for _ in area.rows().take(MAX_ROWS) {
            prefetch_lines(bitmap.bytes().as_ptr().wrapping_add(at.wrapping_mul(size)), lines);
            at = at.wrapping_add(step);
        }
    }
}

/// One thread's working memory.
#[derive(Default)]
pub(super) struct Scratch {
    /// Each is large, and is made when it is first needed.
    source: Option<Fetcher>,
    mask: Option<Fetcher>,
    plane: deferred::Plane,
}

impl Scratch {
    /// Forgets the last batch.
    pub fn reset(&mut self) {
        self.source.iter_mut().chain(&mut self.mask).for_each(Fetcher::reset);
    }
}

/// What a target stores.
pub(super) trait Pixel: Copy + Send + Sync {
    /// Chooses a batch's sprites, and gives the lookup that it has set the colorist to, if any.
    fn choose_sprites(
        sprites: &mut SpriteCache,
        colorist: &mut Colorist,
        images: &Images,
        batch: &Batch,
    ) -> Option<u32>;

    /// Runs the commands with these indices.
    fn draw(job: &Job<'_>, entries: &[u32], band: &mut Band<'_, Self>, scratch: &mut Scratch);
}

impl Pixel for u32 {
    fn choose_sprites(
        sprites: &mut SpriteCache,
        colorist: &mut Colorist,
        images: &Images,
        batch: &Batch,
    ) -> Option<u32> {
        match forms::choose_for_colors(sprites, colorist, images, batch) {
            true => None,
            false => forms::color_frame(colorist, images, batch),
        }
    }

    fn draw(job: &Job<'_>, entries: &[u32], band: &mut Band<'_, Self>, scratch: &mut Scratch) {
        let level = job.level;
        dispatch!(level, simd => draw_colors(simd, job, entries, band, scratch));
    }
}

impl Pixel for u8 {
    fn choose_sprites(
        sprites: &mut SpriteCache,
        _: &mut Colorist,
        images: &Images,
        batch: &Batch,
    ) -> Option<u32> {
        forms::choose_for_indices(sprites, images, batch);
        None
    }

    fn draw(job: &Job<'_>, entries: &[u32], band: &mut Band<'_, Self>, scratch: &mut Scratch) {
        let level = job.level;
        dispatch!(level, simd => draw_indices(simd, job, entries, band, scratch));
    }
}

#[simd]
fn draw_colors<S: Simd>(
    simd: S,
    job: &Job<'_>,
    mut entries: &[u32],
    band: &mut Band<'_, u32>,
    scratch: &mut Scratch,
) {
    while let Some((&entry, rest)) = entries.split_first() {
        let (command, number) = (job.command(entry), job.first + entry as usize);
        job.look_ahead(rest, band.area.top);
        let chosen = job.sprites.get(number);
        if let Chosen::Deferred = chosen {
            deferred::draw(simd, job, number, band, &mut scratch.plane);
            entries = rest;
            continue;
        }
        let area = band.part_of(command);
        if is_copy(command)
            && !band.swap_red_blue
            && matches!(command.source, Source::Direct(_))
            && let count @ 1.. = at_widest!(job.level, simd, tile_rows::draw(job, entries, band))
        {
            entries = &entries[count..];
            continue;
        }
        match chosen {
            Chosen::Chunks(chunks, corner) => blend_sprite::draw(
                simd,
                command,
                &Part::new(chunks, corner, area, band),
                band.pixels,
            ),
            _ if matches!(command.source, Source::Constant) && command.mask.is_none() => {
                at_widest!(job.level, simd, blend::fill(command, area, band))
            }
            _ if at_widest!(job.level, simd, blend::draw_unscaled(job, command, area, band)) => {}
            _ if is_copy(command)
                && scratch.source.get_or_insert_default().copy(
                    simd,
                    job,
                    command.source,
                    area,
                    band,
                ) => {}
            _ => in_tiles(simd, job, command, area, scratch, &mut |source, mask| {
                at_widest!(job.level, simd, blend::combine(command, source, mask, band))
            }),
        }
        entries = rest;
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
    for (place, &entry) in entries.iter().enumerate() {
        job.look_ahead(&entries[place + 1..], band.area.top);
        let command = job.command(entry);
        let area = band.part_of(command);
        let Some(write) = indexed::Write::of(job, command) else { continue };
        match job.sprites.get(job.first + entry as usize) {
            Chosen::Strips(strips, corner) => {
                indexed::draw_strips(simd, write, strips, corner, area, band)
            }
            Chosen::Chunks(chunks, corner) => indexed::draw_table_rows(
                simd,
                write,
                &Part::new(chunks, corner, area, band),
                band.pixels,
            ),
            _ if indexed::draw_unscaled(simd, job, command, write, area, band) => {}
            _ => in_tiles(simd, job, command, area, scratch, &mut |source, mask| {
                indexed::combine(simd, write, source, mask, band)
            }),
        }
    }
}

/// Whether a command on an RGBA target writes each sample as it is.
#[inline(always)]
pub(super) fn is_copy(command: &Command) -> bool {
    command.overwrites && command.color == WHITE && !command.silhouette
}

/// The way that can draw any command: a tile at a time, fetch its samples and combine them.
#[inline(never)]
fn in_tiles<S: Simd>(
    simd: S,
    job: &Job<'_>,
    command: &Command,
    area: Area,
    scratch: &mut Scratch,
    combine: &mut dyn FnMut(&Samples<'_>, Option<&Samples<'_>>),
) {
    fetch::for_each_tile(area, |tile| {
        let source = scratch.source.get_or_insert_default().fetch(simd, job, command.source, tile);
        let mask = command.mask.map(|mask| {
            scratch.mask.get_or_insert_default().fetch(simd, job, Source::Sampled(mask), tile)
        });
        combine(&source, mask.as_ref());
    });
}
