//! The rasteriser.
//!
//! Threads first share out the primitives, and turn them into triangles on the screen, binned by
//! bands of rows. Then they share out the bands, whose pixels and depths fit in a core's cache.

mod clip;
mod combine;
mod fragments;
mod sample;
mod scan;
mod setup;
mod triangle;

use super::level::{Level, dispatch};
use super::shares::Shares;
use super::workers::Workers;
use rastrum_core::area::Area;
use rastrum_core::bins::Grid;
use rastrum_core::images::Bitmap;
use rastrum_core::mesh::Assets;
use rastrum_core::mesh::batch::{MeshBatch, MeshCommand};
use rustc_hash::FxHashMap;
use scan::Band;
use setup::Setup;
use std::ops::Range;
use std::sync::{Mutex, RwLock};

/// The pixels of a band: with their depths and some textures, they fit in a small second-level cache.
const BAND_PIXELS: usize = 32 << 10;
/// The most corners that one thread sets up before they are drawn, which bounds its memory.
const MAX_CORNERS: usize = 3 << 14;
/// Below these, waking a thread costs more than it saves.
const MIN_SHARED_CORNERS: usize = 3 << 10;
const MIN_SHARED_PIXELS: u64 = 1 << 15;

/// The depths of targets, and working memory.
#[derive(Default)]
pub(super) struct Rasterizer {
    /// By the target's slot, and then by band. A band is empty until it is drawn on.
    depths: FxHashMap<u32, Vec<Mutex<Vec<f32>>>>,
    /// By thread.
    setups: Vec<RwLock<Setup>>,
}

/// What a batch is drawn from.
#[derive(Clone, Copy)]
struct Job<'a> {
    assets: &'a Assets,
    batch: &'a MeshBatch,
}

/// The corners of a command. A clear counts as one.
fn corners(command: &MeshCommand) -> usize {
    match command {
        MeshCommand::Clear(_) => 1,
        MeshCommand::Draw(draw) => draw.range.len(),
    }
}

impl Rasterizer {
    /// Forgets a target's depths.
    pub fn release(&mut self, slot: u32) {
        self.depths.remove(&slot);
    }

    pub fn draw(
        &mut self,
        (level, workers): (Level, &mut Workers),
        (slot, target): (u32, &mut Bitmap),
        assets: &Assets,
        batch: &MeshBatch,
    ) {
        let (job, area, stride) = (Job { assets, batch }, target.area(), target.stride);
        let grid = Grid { shift_x: None, shift_y: (BAND_PIXELS / stride).clamp(8, 32).ilog2() };
        let band_of = |y: i32| y >> grid.shift_y;
        let new_depths = || (0..=band_of(area.bottom - 1)).map(|_| Mutex::default()).collect();
        let depths = &*self.depths.entry(slot).or_insert_with(new_depths);
        self.setups.resize_with(workers.count(), RwLock::default);

        let mut left: Range<usize> = 0..batch.commands.iter().map(corners).sum();
        while !left.is_empty() {
            let setups =
                &self.setups[..(left.len() / MIN_SHARED_CORNERS).clamp(1, workers.count())];
            let each = left.len().div_ceil(setups.len()).min(MAX_CORNERS);
            workers.run(setups.len(), &|thread, _| {
                let start = left.start + thread * each;
                let mut setup = setups[thread].write().expect("no thread has panicked");
                setup.run(job, start..(start + each).min(left.end), grid, area);
            });
            left.start += setups.len() * each;

            let threads = if batch.area.pixels() < MIN_SHARED_PIXELS { 1 } else { workers.count() };
            let rows = band_of(batch.area.top)..band_of(batch.area.bottom - 1) + 1;
            let shares = Shares::new(&mut target.words, stride << grid.shift_y, rows, threads);
            workers.run(threads, &|thread, _| {
                while let Some((row, pixels)) = shares.take(thread) {
                    let area = Area::new(0, row << grid.shift_y, area.right, 1 << grid.shift_y).intersect(area);
                    let mut depths = depths[row as usize].lock().expect("no thread has panicked");
                    let mut band = Band::new(pixels, &mut depths, stride, area);
                    for setup in setups {
                        let setup = setup.read().expect("no thread has panicked");
                        if !setup.triangles.is_empty() { dispatch!(level, simd => scan::draw_band(simd, job, &setup, row, &mut band)); }
                    }
                }
            });
        }
    }
}
