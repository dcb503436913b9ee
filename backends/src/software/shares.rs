//! Shares out the bands of a target.
//!
//! Each thread starts on a run of its own, the same from frame to frame, so its pixels and sprites
//! stay in its cache. A thread that has finished takes bands from the far ends of the others' runs.

use std::iter::Zip;
use std::ops::Range;
use std::slice::ChunksMut;
use std::sync::Mutex;

/// Bands that wait, each with its row in the grid.
type Run<'a, P> = Zip<Range<i32>, ChunksMut<'a, P>>;

/// Any further threads share their runs.
const MAX_RUNS: usize = 16;

pub(super) struct Shares<'a, P> {
    runs: [Mutex<Run<'a, P>>; MAX_RUNS],
    count: usize,
}

impl<'a, P> Shares<'a, P> {
    /// For these rows of a grid whose bands have `band_length` pixels.
    pub fn new(pixels: &'a mut [P], band_length: usize, rows: Range<i32>, threads: usize) -> Self {
        let (mut rest, count) =
            (&mut pixels[rows.start as usize * band_length..], threads.min(MAX_RUNS));
        let edge = |run: usize| rows.start + (rows.len() * run.min(count)).div_ceil(count) as i32;
        let runs = std::array::from_fn(|run| {
            let own = edge(run)..edge(run + 1);
            let length = own.len().saturating_mul(band_length).min(rest.len());
            let pixels = rest.split_off_mut(..length).unwrap_or_default();
            Mutex::new(own.zip(pixels.chunks_mut(band_length)))
        });
        Self { runs, count }
    }

    /// The next band for a thread.
    pub fn take(&self, thread: usize) -> Option<(i32, &'a mut [P])> {
        let run = |after: usize| self.runs[(thread + after) % self.count].lock().ok();
        let own = run(0)?.next();
        own.or_else(|| (1..self.count).find_map(|after| run(after)?.next_back()))
    }
}
