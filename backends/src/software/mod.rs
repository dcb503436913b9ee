//! The software backend: SIMD with run-time dispatch, and threads.
//!
//! The target is cut into bands of rows that fit in a core's cache. A thread takes a band and runs
//! all of its commands, so each pixel travels to memory once however often it is drawn over.

mod band;
mod binner;
mod blend;
mod blend_sprite;
mod cache;
mod channels;
mod chunks;
mod colorist;
mod compile;
mod deferred;
mod fetch;
mod forms;
mod indexed;
mod lanes;
mod layers;
mod level;
mod mesh;
mod names;
mod pairs;
mod recolor;
mod resolve;
mod screen;
mod shares;
mod spans;
mod strips;
mod texels;
mod tile_rows;
mod veils;
mod workers;

use crate::adapters::Wish;
use crate::window::detached;
use crate::{Adapter, Class, Kind, Options};
use band::{Band, Job, Pixel};
use binner::Binner;
use cache::SpriteCache;
use colorist::Colorist;
use level::Level;
use rastrum_core::area::Area;
use rastrum_core::batch::{Batch, Command};
use rastrum_core::images::{Images, Storage};
use rastrum_core::mesh::Assets;
use rastrum_core::mesh::batch::MeshBatch;
use rastrum_core::window::{Picture, Presentation, Shown, Window};
use rastrum_core::{Backend, Candidates, Memory, Result};
use screen::Screen;
use shares::Shares;
use workers::Workers;

/// The bytes of a band: with the next one and the sprites, it fits in a small second-level cache.
const BAND_BYTES: usize = 192 << 10;
/// The same for a plane of indices, which is all that a deferred run draws on many times.
const PLANE_BYTES: usize = 256 << 10;
/// Bands to each thread at least, so that they finish together.
const BANDS_PER_THREAD: usize = 4;
/// Below this many pixels of work, waking a thread costs more than it saves.
const MIN_SHARED_PIXELS: u64 = 1 << 17;

pub(crate) struct Software {
    level: Level,
    description: String,
    workers: Workers,
    binner: Binner,
    sprites: SpriteCache,
    /// For the deferred runs of the batch in hand, or else for one of its lookups.
    colorist: Colorist,
    rasterizer: mesh::Rasterizer,
    screen: Option<Screen>,
}

/// Pixels to draw on.
struct Surface<'a, P> {
    pixels: &'a mut [P],
    stride: usize,
    area: Area,
    /// For the game's own memory, whether it is BGRA.
    bgra: Option<bool>,
}

/// The CPU, as these options would use it.
pub(crate) fn adapter(options: &Options) -> Adapter {
    let (name, threads) =
        (format!("{:?}", level::under(options.simd)), workers::count(options.threads));
    let name = name.split('(').next().unwrap_or_default().to_ascii_uppercase();
    let name = format!("{name}, {threads} thread{}", if threads == 1 { "" } else { "s" });
    Adapter { kind: Kind::Software, number: 1, class: Class::Cpu, name, obstacle: None }
}

pub(crate) fn candidates(wish: Wish) -> Candidates {
    // Counting the cores reads several files, so it is done once.
    let options = Options { threads: workers::count(wish.options.threads), ..wish.options };
    let found = wish.rank(Kind::Software, vec![(adapter(&options), ())]).into_iter();
    Box::new(found.map(move |found| Ok(Box::new(Software::new(found?.0.name, &options)?) as _)))
}

impl Software {
    fn new(description: String, options: &Options) -> Result<Self> {
        let level = level::under(options.simd);
        Ok(Self {
            level,
            description,
            workers: Workers::new(options.threads)?,
            binner: Binner::default(),
            sprites: SpriteCache::default(),
            colorist: Colorist::new(level),
            rasterizer: Default::default(),
            screen: None,
        })
    }

    fn draw_on<P: Pixel>(&mut self, images: &Images, batch: &Batch, surface: Surface<'_, P>) {
        let Surface { pixels, stride, area, bgra } = surface;
        let (own_memory, swap_red_blue) = (bgra.is_none(), bgra == Some(true));
        let threads = if is_worth_sharing(&batch.commands) { self.workers.count() } else { 1 };
        let shared_rows =
            if threads == 1 { usize::MAX } else { area.rows().len() / threads / BANDS_PER_THREAD };
        // The rows of a band in which so many pixels fit.
        let band_shift =
            |pixels: usize| (pixels / area.columns().len()).min(shared_rows).clamp(16, 128).ilog2();
        let deferred_shift = band_shift(PLANE_BYTES);
        self.sprites.begin(batch, stride, deferred_shift);
        // The game's own memory is drawn on once, by a few large layers.
        let colorist = &mut self.colorist;
        let colored = match own_memory {
            true => P::choose_sprites(&mut self.sprites, colorist, images, batch),
            false => forms::color_frame(colorist, images, batch),
        };
        // A CPU with AVX-512 has a larger second-level cache.
        let band_bytes = BAND_BYTES * if level::is_broad(self.level) { 3 } else { 1 };
        let shift = match self.sprites.layers.runs() {
            [] => band_shift(band_bytes / size_of::<P>()),
            _ => deferred_shift,
        };

        let mut next = 0;
        while next < batch.commands.len() {
            let first = next;
            next = self.binner.fill(batch, first, self.sprites.layers.runs(), shift, area);
            let (bins, level) = (&self.binner.bins, self.level);
            let job =
                Job { level, images, batch, sprites: &self.sprites, colorist, colored, first };
            let band_length = stride.saturating_mul(1 << shift);
            let shares =
                Shares::new(pixels, band_length, bins.cells.top..bins.cells.bottom, threads);
            self.workers.run(threads, &|thread, scratch| {
                scratch.reset();
                while let Some((row, pixels)) = shares.take(thread) {
                    let area = Area { top: row << shift, bottom: (row + 1) << shift, ..area }
                        .intersect(area);
                    let mut band = Band { pixels, stride, area, swap_red_blue };
                    for bin in bins.row(row) {
                        let entries =
                            &bins.entries[bin.entries.start as usize..bin.entries.end as usize];
                        P::draw(&job, entries, &mut band, scratch);
                    }
                }
            });
        }
    }
}

impl Backend for Software {
    fn adapter(&self) -> (Kind, u32) {
        (Kind::Software, 1)
    }

    fn description(&self) -> &str {
        &self.description
    }

    fn draw(&mut self, images: &mut Images, target: u32, batch: &Batch) -> Result<()> {
        let mut words = std::mem::take(&mut images[target].words);
        let (stride, area) = (images[target].stride, images[target].area());
        if images[target].storage == Storage::Rgba {
            self.draw_on(images, batch, Surface { pixels: &mut words, stride, area, bgra: None });
        } else {
            let pixels: &mut [u8] = bytemuck::cast_slice_mut(&mut words);
            self.draw_on(images, batch, Surface { pixels, stride, area, bgra: None });
        }
        images[target].words = words;
        Ok(())
    }

    fn draw_meshes(
        &mut self,
        images: &mut Images,
        assets: &Assets,
        target: u32,
        batch: &MeshBatch,
    ) -> Result<()> {
        let Self { level, workers, rasterizer, .. } = self;
        rasterizer.draw((*level, workers), (target, &mut images[target]), assets, batch);
        Ok(())
    }

    fn release(&mut self, slot: u32) {
        self.rasterizer.release(slot);
    }

    fn draws_in_memory(&self) -> bool {
        true
    }

    fn draw_in_memory(&mut self, images: &Images, batch: &Batch, memory: Memory<'_>) {
        let Memory { pixels, stride, area, swap_red_blue } = memory;
        self.draw_on(images, batch, Surface { pixels, stride, area, bgra: Some(swap_red_blue) });
    }

    fn attach(&mut self, window: &Window, _: &Presentation) -> Result<()> {
        self.screen = Some(Screen::new(window)?);
        Ok(())
    }

    fn detach(&mut self) {
        self.screen = None;
    }

    fn wait_for_window(&mut self, presentation: &Presentation) -> Result<bool> {
        self.screen.as_mut().ok_or_else(detached)?.wait(presentation)
    }

    fn present(
        &mut self,
        images: &Images,
        picture: Picture<'_>,
        how: &Presentation,
    ) -> Result<Shown> {
        let (Picture::Batch(batch), Some(size @ [width, height])) = (picture, how.size) else {
            unreachable!("a backend that draws in memory is given a batch and a size")
        };
        let (stride, area) = (width as usize, Area::new(0, 0, width as i32, height as i32));
        let mut screen = self.screen.take().ok_or_else(detached)?;
        let shown = screen.show(size, |pixels| {
            self.draw_on(images, batch, Surface { pixels, stride, area, bgra: Some(true) });
        });
        self.screen = Some(screen);
        shown
    }
}

fn is_worth_sharing(commands: &[Command]) -> bool {
    // A command's set-up costs about as much as this many pixels.
    const SET_UP: u64 = 128;
    let mut pixels = 0;
    commands.iter().any(|Command { bounds, .. }| {
        pixels += bounds.pixels() + SET_UP;
        pixels >= MIN_SHARED_PIXELS
    })
}
