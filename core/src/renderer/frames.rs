//! Running totals, and each frame's share of them.

use super::Renderer;
use crate::abi::Stats;
use std::time::Instant;

/// Where the frame in hand started.
pub(super) struct Frames {
    created: Instant,
    totals: Stats,
    last: Stats,
}

impl Default for Frames {
    fn default() -> Self {
        Self { created: Instant::now(), totals: Stats::default(), last: Stats::default() }
    }
}

/// Adds the time that `work` takes to a total.
#[inline]
pub(super) fn timed<T>(nanoseconds: &mut u64, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *nanoseconds += start.elapsed().as_nanos() as u64;
    result
}

impl Renderer {
    /// Running totals.
    pub fn stats(&self) -> Stats {
        let uploaded_bytes = self.stats.uploaded_bytes + self.backend.uploaded_bytes();
        Stats { uploaded_bytes, ..self.stats }
    }

    /// What the last whole frame added to the totals.
    pub fn frame_stats(&self) -> Stats {
        self.frames.last
    }

    pub(super) fn end_frame(&mut self, is_shown: bool) {
        self.stats.frames_shown += u64::from(is_shown);
        self.stats.frames_skipped += u64::from(!is_shown);
        self.stats.frame_nanoseconds = self.frames.created.elapsed().as_nanos() as u64;
        self.lost.is_news = false;

        // After its first eight bytes, which are zero here, the struct is all 64-bit totals.
        type Totals = [u64; size_of::<Stats>() / 8];
        let totals = self.stats();
        let [now, before]: [Totals; 2] = [totals, self.frames.totals].map(bytemuck::cast);
        let added: Totals = std::array::from_fn(|field| now[field] - before[field]);
        (self.frames.totals, self.frames.last) = (totals, bytemuck::cast(added));
    }
}
