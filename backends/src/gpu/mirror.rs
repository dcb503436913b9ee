//! For drivers on the CPU: a copy, in a storage image, of the buffers that a dispatch reads most.
//!
//! Mesa's reads a storage buffer one invocation at a time, which was measured at eight times the
//! cost of reading an image. Hardware has no such gap, and never uses the mirror.
//!
//! The image is a run of words, row after row: a window of sources, and then the plan's data.

use super::plan::{BufferId, MIRROR_ROW_BYTES, MirrorCopy, Plan, Step, Window};
use std::ops::Range;

/// What the images of every driver on the CPU can have. Vulkan itself promises only half.
const MAX_ROWS: u32 = 8192;

#[derive(Default)]
pub(super) struct Mirror {
    /// The rows that the image has.
    pub rows: u32,
    /// The most that a dispatch has needed.
    wanted_rows: u32,
    /// By the plan in hand.
    is_in_use: bool,
    sources: Option<Window>,
    /// The rows of those that have been written since they were copied.
    stale: Range<u32>,
    /// The rows of this plan's data that follow them.
    data: Option<Range<u32>>,
}

/// What one dispatch reads.
pub(super) struct Needs {
    pub sources: Option<Window>,
    /// In the plan's data, in bytes.
    pub data: Range<u64>,
    /// The most that it is worth copying for it.
    pub budget_bytes: u64,
}

fn rows_of(bytes: Range<u64>) -> Range<u32> {
    (bytes.start / MIRROR_ROW_BYTES) as u32..bytes.end.div_ceil(MIRROR_ROW_BYTES) as u32
}

impl Mirror {
    /// Notes a write to a buffer.
    pub fn written(&mut self, to: Window) {
        let Some(held) = self.sources.filter(|held| held.buffer == to.buffer) else { return };
        let within = |offset: u64| offset.saturating_sub(held.offset).min(held.size);
        let rows = rows_of(within(to.offset)..within(to.offset + to.size));
        if self.stale.is_empty() {
            self.stale = rows;
        } else {
            self.stale = self.stale.start.min(rows.start)..self.stale.end.max(rows.end);
        }
    }

    /// Notes that a buffer is gone.
    pub fn retired(&mut self, buffer: BufferId) {
        if self.sources.take_if(|held| held.buffer == buffer).is_some() {
            self.data = None;
        }
    }

    /// Notes that the next plan has other data.
    pub fn end_plan(&mut self) {
        (self.data, self.is_in_use) = (None, false);
    }

    /// Adds the steps that put what a dispatch needs in the mirror, unless they cost too much.
    /// Returns where the plan's data then starts, in words, modulo 2^32.
    pub fn prepare(&mut self, plan: &mut Plan, needs: Needs) -> Option<u32> {
        let sources = needs.sources.or(self.sources);
        let source_rows = rows_of(0..sources.map_or(0, |window| window.size)).end;
        let wanted = rows_of(needs.data);
        let mut kept =
            self.data.clone().filter(|held| sources == self.sources && held.start <= wanted.start);
        let total =
            source_rows + wanted.end - kept.as_ref().map_or(wanted.start, |held| held.start);
        if total > MAX_ROWS {
            return None;
        }
        // A larger image takes the old one's place before a plan's first step. So it has to wait
        // for the next plan if steps of this one count on what the old one holds.
        self.wanted_rows = self.wanted_rows.max(total);
        let grows = self.wanted_rows > self.rows && !self.is_in_use;
        let stale = match needs.sources {
            _ if grows || sources != self.sources => 0..source_rows,
            Some(_) => self.stale.clone(),
            None => 0..0,
        };
        if total > self.rows && !grows || stale.len() as u64 * MIRROR_ROW_BYTES > needs.budget_bytes
        {
            return None;
        }
        if grows {
            (self.rows, kept) = ((self.wanted_rows + self.wanted_rows / 4).min(MAX_ROWS), None);
        }
        self.is_in_use = true;
        if let Some(window) = sources.filter(|_| !stale.is_empty()) {
            let offset = window.offset + u64::from(stale.start) * MIRROR_ROW_BYTES;
            plan.steps.push(Step::Mirror(MirrorCopy {
                from: Some(window.buffer),
                offset,
                rows: stale,
            }));
            (self.sources, self.stale) = (sources, 0..0);
        }
        // The last row that was kept may have been only partly filled then, but all of the data
        // is on the device before the first step.
        let held = kept.unwrap_or(wanted.start..wanted.start);
        let row = |data_row: u32| source_rows + data_row - held.start;
        if held.end < wanted.end {
            let offset = u64::from(held.end) * MIRROR_ROW_BYTES;
            plan.steps.push(Step::Mirror(MirrorCopy {
                from: None,
                offset,
                rows: row(held.end)..row(wanted.end),
            }));
        }
        self.data = Some(held.start..wanted.end.max(held.end));
        Some(source_rows.wrapping_sub(held.start).wrapping_mul(MIRROR_ROW_BYTES as u32 / 4))
    }
}
