//! One band of the target, and the choice of a way to draw each command on it.

use super::cache::SpriteCache;
use super::fetch::{self, Fetcher, Samples};
use super::lanes::prefetch;
use super::sprite::{Form, KEYED, OPAQUE, Part};
use super::{blend, indexed};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use fearless_simd_macros::simd;
use rastrum_core::area::Area;
use rastrum_core::batch::{Batch, Combine, Command, Source};
use rastrum_core::color::{WHITE, alpha};
use rastrum_core::images::{Images, Storage};

const CACHE_LINE_BYTES: usize = 64;
/// Commands whose sprites are looked up together.
const GROUP: usize = 64;

/// Whole rows of the target, which one thread has to itself.
pub(super) struct Band<'a, P> {
    pub pixels: &'a mut [P],
    pub stride: usize,
    /// In the target.
    pub area: Area,
    /// The pixels are BGRA.
    pub swap_red_blue: bool,
    /// The band after it in memory is this thread's next.
    pub has_next: bool,
}

impl<P> Band<'_, P> {
    /// From a pixel of the target to the end of the band.
    #[inline(always)]
    pub fn from(&mut self, x: i32, y: i32) -> &mut [P] {
        &mut self.pixels[(y - self.area.top) as usize * self.stride + x as usize..]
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
    /// The form of compiled sprite that can draw an unscaled image with no mask, if one gains by it.
    fn sprite_form(command: &Command, storage: Storage) -> Option<Form>;

    fn draw_sprite<S: Simd>(
        simd: S,
        job: &Job<'_>,
        command: &Command,
        part: &Part<'_>,
        pixels: &mut [Self],
    );

    fn draw_any<S: Simd>(
        simd: S,
        job: &Job<'_>,
        command: &Command,
        band: &mut Band<'_, Self>,
        scratch: &mut Scratch,
    );

    /// The list that most of a sprite's chunks are in.
    const MAIN_LIST: usize;
}

impl Pixel for u32 {
    const MAIN_LIST: usize = OPAQUE;

    #[inline(always)]
    fn sprite_form(command: &Command, storage: Storage) -> Option<Form> {
        // Replacing with opaque samples is source-over, but colours are as well copied from the image.
        let is_over = command.overwrites && alpha(command.color) == 255 && storage != Storage::Rgba;
        match command.combine {
            Combine::Replace if !is_over => None,
            _ if command.silhouette => Some(Form::Alphas),
            Combine::Replace | Combine::Over if command.color == WHITE => Some(Form::Overlapping),
            _ => Some(Form::Disjoint),
        }
    }

    #[inline(always)]
    fn draw_sprite<S: Simd>(
        simd: S,
        _: &Job<'_>,
        command: &Command,
        part: &Part<'_>,
        pixels: &mut [Self],
    ) {
        blend::draw_sprite(simd, command, part, pixels);
    }

    #[inline(always)]
    fn draw_any<S: Simd>(
        simd: S,
        job: &Job<'_>,
        command: &Command,
        band: &mut Band<'_, Self>,
        scratch: &mut Scratch,
    ) {
        let area = command.bounds.intersect(band.area);
        if matches!(command.source, Source::Constant) && command.mask.is_none() {
            return blend::fill(simd, command, area, band);
        }
        in_tiles(simd, job, command, area, scratch, &mut |source, mask| {
            blend::combine(simd, command, source, mask, band)
        });
    }
}

impl Pixel for u8 {
    const MAIN_LIST: usize = KEYED;

    #[inline(always)]
    fn sprite_form(command: &Command, _: Storage) -> Option<Form> {
        (!command.overwrites).then_some(Form::Indices)
    }

    #[inline(always)]
    fn draw_sprite<S: Simd>(
        simd: S,
        job: &Job<'_>,
        command: &Command,
        part: &Part<'_>,
        pixels: &mut [Self],
    ) {
        if let Some(write) = indexed::Write::of(job, command) {
            indexed::draw_sprite(simd, &write, part, pixels);
        }
    }

    #[inline(always)]
    fn draw_any<S: Simd>(
        simd: S,
        job: &Job<'_>,
        command: &Command,
        band: &mut Band<'_, Self>,
        scratch: &mut Scratch,
    ) {
        let area = command.bounds.intersect(band.area);
        let Some(write) = indexed::Write::of(job, command) else { return };
        if !indexed::draw_unscaled(simd, job, command, write, area, band) {
            in_tiles(simd, job, command, area, scratch, &mut |source, mask| {
                indexed::combine(simd, write, source, mask, band)
            });
        }
    }
}

/// Runs the commands with these indices on a band.
pub(super) fn draw<P: Pixel>(
    level: Level,
    job: &Job<'_>,
    entries: &[u32],
    band: &mut Band<'_, P>,
    scratch: &mut Scratch,
) {
    dispatch!(level, simd => run(simd, job, entries, band, scratch));
}

#[simd]
fn run<S: Simd, P: Pixel>(
    simd: S,
    job: &Job<'_>,
    entries: &[u32],
    band: &mut Band<'_, P>,
    scratch: &mut Scratch,
) {
    let commands = &job.batch.commands[job.first..];
    // Sprites land all over a band, where the CPU cannot foresee the next cache line. So while this
    // band is drawn, the next is fetched, a share with each command.
    let share = size_of_val(band.pixels).div_ceil(entries.len() * CACHE_LINE_BYTES);
    let share = if band.has_next && share <= 32 { share } else { 0 };
    let mut ahead: *const [u8; CACHE_LINE_BYTES] = band.pixels.as_ptr_range().end.cast();

    let mut parts = [const { None }; GROUP];
    for group in entries.chunks(GROUP) {
        // Finding the parts first lets the CPU wait for many cache misses at once.
        for (part, &entry) in parts.iter_mut().zip(group) {
            let area = commands[entry as usize].bounds.intersect(band.area);
            *part = job
                .sprites
                .get(job.first + entry as usize)
                .map(|(sprite, corner)| Part::new(sprite, corner, area, band));
        }
        let parts = &parts[..group.len()];
        for (at, (&entry, part)) in group.iter().zip(parts).enumerate() {
            for _ in 0..share {
                prefetch(ahead);
                ahead = ahead.wrapping_add(1);
            }
            if let Some(Some(later)) = parts.get(at + 2) {
                later.prefetch(P::MAIN_LIST);
            }
            let command = &commands[entry as usize];
            match part {
                Some(part) => P::draw_sprite(simd, job, command, part, band.pixels),
                None => P::draw_any(simd, job, command, band, scratch),
            }
        }
    }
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
    for tile in fetch::tiles(area) {
        let source = scratch.source.fetch(simd, job, command.source, tile);
        let mask =
            command.mask.map(|mask| scratch.mask.fetch(simd, job, Source::Sampled(mask), tile));
        combine(&source, mask.as_ref());
    }
}
