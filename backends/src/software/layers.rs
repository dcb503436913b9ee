//! Sorts the sprites of a batch's deferred runs into the bands that they fall on.
//!
//! This is done as each sprite is found, while it is at hand, so the bins see a whole run as one
//! command and no thread reads the run's commands again.

use rastrum_core::abi::Point;
use rastrum_core::area::Area;
use rastrum_core::batch::{Command, Direct};
use std::ops::Range;

/// Past this many layers in a batch no more runs are deferred, which bounds their memory.
const MAX_LAYERS: usize = 1 << 19;

/// The part of a sprite that falls on one band.
#[derive(Clone, Copy)]
pub(super) struct Layer {
    /// The first command of its run.
    run: u32,
    /// The sprite's place in the cache.
    pub place: u32,
    /// The sprite's rows from which and up to which it is drawn.
    pub rows: [u16; 2],
    /// Of the sprite, on the target.
    pub corner: Point,
    pub color: u32,
    /// The same for its columns, or zeros for all of them.
    pub columns: [u16; 2],
}

#[derive(Default)]
pub(super) struct Layers {
    /// The commands of each run, and the pixels around them.
    runs: Vec<(Range<usize>, Area)>,
    bands: Vec<Vec<Layer>>,
    count: usize,
    /// A band has `2^shift` rows.
    shift: u32,
}

impl Layers {
    /// Starts a batch.
    pub fn begin(&mut self, shift: u32) {
        if self.count > 0 {
            self.bands.iter_mut().for_each(Vec::clear);
            if self.bands.iter().map(Vec::capacity).sum::<usize>() > 2 * MAX_LAYERS {
                self.bands.clear();
            }
        }
        self.runs.clear();
        (self.count, self.shift) = (0, shift);
    }

    /// Starts a run.
    pub fn open(&mut self, commands: Range<usize>, bounds: Area) {
        let bands = ((bounds.bottom - 1) >> self.shift) as usize + 1;
        self.bands.resize(self.bands.len().max(bands), Vec::new());
        self.runs.push((commands, bounds));
    }

    /// Takes back the last run.
    pub fn abandon(&mut self) {
        let first = self.runs.pop().map(|(commands, _)| commands.start as u32);
        for band in &mut self.bands {
            band.truncate(band.partition_point(|layer| Some(layer.run) < first));
        }
    }

    /// Adds a command to the run that starts with command `run`, unless there is no room.
    #[inline(always)]
    pub fn add(
        &mut self,
        run: usize,
        &Command { bounds, color, .. }: &Command,
        &Direct { corner, rect, .. }: &Direct,
        place: u32,
    ) -> bool {
        let columns = [bounds.left, bounds.right].map(|x| (x - corner.x) as u16);
        let columns = if columns[1] - columns[0] == rect[2] { [0; 2] } else { columns };
        let (mut band, mut start) = (bounds.top >> self.shift, (bounds.top - corner.y) as u16);
        loop {
            let bottom = (band + 1) << self.shift;
            let end = (bottom.min(bounds.bottom) - corner.y) as u16;
            let layer =
                Layer { run: run as u32, place, rows: [start, end], corner, color, columns };
            self.bands[band as usize].push(layer);
            self.count += 1;
            if bottom >= bounds.bottom {
                return self.count <= MAX_LAYERS;
            }
            (band, start) = (band + 1, end);
        }
    }

    pub fn runs(&self) -> &[(Range<usize>, Area)] {
        &self.runs
    }

    /// For the run that starts with a command, its layers on a band and the pixels around them.
    pub fn on(&self, run: usize, band: Area) -> (&[Layer], Area) {
        let (_, bounds) = self.runs[self.runs.partition_point(|(own, _)| own.start < run)];
        let all = &self.bands[(band.top >> self.shift) as usize];
        if self.runs.len() == 1 {
            return (all, bounds.intersect(band));
        }
        let before = |run: usize| all.partition_point(|layer| (layer.run as usize) < run);
        (&all[before(run)..before(run + 1)], bounds.intersect(band))
    }
}
