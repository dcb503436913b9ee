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

pub(super) struct Shares<'a, P> {
    first: Mutex<Run<'a, P>>,
    /// Empty with one thread, which then allocates nothing.
    others: Vec<Mutex<Run<'a, P>>>,
}

impl<'a, P> Shares<'a, P> {
    /// For these rows of a grid whose bands have `band_length` pixels.
    pub fn new(pixels: &'a mut [P], band_length: usize, rows: Range<i32>, threads: usize) -> Self {
        let mut rest = &mut pixels[rows.start as usize * band_length..];
        let edge = |thread: usize| rows.start + (rows.len() * thread).div_ceil(threads) as i32;
        let mut run = |thread: usize| {
            let own = edge(thread)..edge(thread + 1);
            let length = own.len().saturating_mul(band_length).min(rest.len());
            let pixels = rest.split_off_mut(..length).unwrap_or_default();
            Mutex::new(own.zip(pixels.chunks_mut(band_length)))
        };
        Self { first: run(0), others: (1..threads).map(run).collect() }
    }

    /// The next band for a thread.
    pub fn take(&self, thread: usize) -> Option<(i32, &'a mut [P])> {
        let runs = || std::iter::once(&self.first).chain(&self.others);
        let own = runs().nth(thread)?.lock().ok()?.next();
        own.or_else(|| {
            runs()
                .cycle()
                .skip(thread + 1)
                .take(self.others.len())
                .find_map(|run| run.lock().ok()?.next_back())
        })
    }
}
