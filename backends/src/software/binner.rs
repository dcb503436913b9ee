//! Sorts a batch's commands into bands, with the first of each deferred run standing for them all.

use rastrum_core::area::Area;
use rastrum_core::batch::{Batch, Command};
use rastrum_core::bins::{Bins, Grid};
use std::ops::Range;

/// Bounds the memory of the bins.
const MAX_ENTRIES: u32 = 1 << 20;
/// The most steps that are listed at a time.
const MAX_STEPS: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Binner {
    /// Its entries count from the first command that was binned.
    pub bins: Bins,
    /// Commands that are in no run or start one, each with its bounds and whether it overwrites them.
    steps: Vec<(usize, (Area, bool))>,
}

impl Binner {
    /// Bins some of the commands from `first` on, and returns the number of the next.
    pub fn fill(
        &mut self,
        batch: &Batch,
        first: usize,
        runs: &[(Range<usize>, Area)],
        shift_y: u32,
        target: Area,
    ) -> usize {
        let Self { bins, steps } = self;
        let grid = Grid { shift_x: None, shift_y };
        let footprint = |command: &Command| (command.bounds, command.overwrites);
        let mut runs = runs.iter().skip_while(|(run, _)| run.start < first).peekable();
        if runs.peek().is_none() {
            return first
                + bins.fill(&batch.commands[first..], footprint, grid, target, MAX_ENTRIES);
        }
        let mut next = first;
        steps.clear();
        while let Some(command) = batch.commands.get(next).filter(|_| steps.len() < MAX_STEPS) {
            let run = runs.next_if(|(run, _)| run.start == next);
            steps.push((next, run.map_or(footprint(command), |&(_, bounds)| (bounds, false))));
            next = run.map_or(next + 1, |(run, _)| run.end);
        }
        let binned = bins.fill(steps, |&(_, footprint)| footprint, grid, target, MAX_ENTRIES);
        bins.entries
            .iter_mut()
            .for_each(|entry| *entry = (steps[*entry as usize].0 - first) as u32);
        steps.get(binned).map_or(next, |&(command, _)| command)
    }
}
