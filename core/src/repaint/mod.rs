//! Cuts a batch down to the cells of its target that can differ from the last frame.
//!
//! A cell is left as it is only if the batch overwrites all of it, the last such batch had the same
//! commands there, nothing that those read has changed, and nothing else has drawn there since.

mod cells;
mod sketch;

use crate::Result;
use crate::batch::{Batch, Command};
use crate::images::Images;
use cells::Cells;
use sketch::Sketch;

/// The targets that are followed at once.
const MAX_TARGETS: usize = 4;
/// A followed target gives way to another once this many batches have gone by without it.
const IDLE_BATCHES: u64 = 64;
/// After this many batches in a row that saved nothing, so many go unexamined. While the view
/// scrolls, that keeps the cost near zero.
const MAX_MISSES: u32 = 4;
const REST_BATCHES: u32 = 14;
/// Drawing in pieces is slower by the pixel, so it is done for at most this share of the cells.
const MAX_CHANGED_SHARE: f32 = 0.4;

/// What is known of one target.
#[derive(Default)]
struct Past {
    target: u32,
    /// The target's revision after the last batch, unless there is nothing to compare with.
    revision: Option<u64>,
    /// Of the last batch that overwrote most of it.
    sketch: Sketch,
    /// Where later batches have drawn.
    drawn_over: Cells,
    /// The batches that are yet to go unexamined.
    resting: u32,
    misses: u32,
    /// The clock at its last batch.
    used: u64,
}

/// Follows the batches of the targets that are drawn on most.
#[derive(Default)]
pub(crate) struct Repainter {
    pasts: Vec<Past>,
    /// Counts batches.
    clock: u64,
    changed: Cells,
    /// What is left of the batch in hand.
    pieces: Vec<Command>,
}

impl Repainter {
    /// Gives `draw` what has to be drawn of a batch, if anything, and notes the change to the
    /// target. Returns the number of pixels that were left as they were, and the outcome.
    pub fn draw(
        &mut self,
        images: &mut Images,
        target: u32,
        batch: &mut Batch,
        draw: impl FnOnce(&mut Images, &Batch) -> Result<()>,
    ) -> (u64, Result<()>) {
        let kept = self.examine(images, target, batch);
        let drawn = match kept {
            None => draw(images, batch),
            Some(pixels) if self.pieces.is_empty() => return (pixels, Ok(())),
            Some(pixels) => {
                std::mem::swap(&mut batch.commands, &mut self.pieces);
                batch.kept_pixels = pixels;
                let drawn = draw(images, batch);
                batch.kept_pixels = 0;
                std::mem::swap(&mut batch.commands, &mut self.pieces);
                drawn
            }
        };
        images.touch(target);
        if let Some(past) = self.pasts.iter_mut().find(|past| past.target == target) {
            past.revision =
                past.revision.filter(|_| drawn.is_ok()).map(|_| images[target].revision);
        }
        (kept.unwrap_or(0), drawn)
    }

    /// Learns that no target can be relied on to hold what was drawn.
    pub fn forget(&mut self) {
        self.pasts.clear();
    }

    /// If `pieces` will do in place of a batch's commands, the number of pixels that they leave out.
    fn examine(&mut self, images: &Images, target: u32, batch: &Batch) -> Option<u64> {
        self.clock += 1;
        let place = self.place_of(target)?;
        let (Self { pasts, changed, pieces, .. }, bitmap) = (self, &images[target]);
        let past = &mut pasts[place];
        let is_known = past.revision.take() == Some(bitmap.revision);
        if past.resting > 0 {
            past.resting -= 1;
            return None;
        }
        changed.set_to_uncovered(bitmap.area(), &batch.commands);
        if changed.share() > MAX_CHANGED_SHARE || !Sketch::can_hold(batch) {
            if is_known {
                batch.commands.iter().for_each(|command| past.drawn_over.mark(command.bounds));
                past.revision = Some(bitmap.revision);
            }
            return None;
        }
        let is_worth_cutting = is_known && {
            changed.mark_all(&past.drawn_over);
            past.sketch.compare(images, batch, |bounds| changed.mark(bounds));
            changed.share() <= MAX_CHANGED_SHARE
        };
        past.misses = if is_worth_cutting { 0 } else { past.misses + 1 };
        if past.misses == MAX_MISSES {
            // It takes two batches in a row to try again.
            (past.resting, past.misses) = (REST_BATCHES, MAX_MISSES - 2);
            return None;
        }
        past.sketch.take(images, batch);
        past.drawn_over.clear(bitmap.area());
        past.revision = Some(bitmap.revision);
        (is_worth_cutting && changed.cut(&batch.commands, pieces))
            .then(|| changed.unmarked_pixels())
    }

    fn place_of(&mut self, target: u32) -> Option<usize> {
        let Self { pasts, clock, .. } = self;
        let place = match pasts.iter().position(|past| past.target == target) {
            Some(place) => place,
            None if pasts.len() < MAX_TARGETS => {
                pasts.push(Past { target, ..Past::default() });
                pasts.len() - 1
            }
            None => {
                let place = pasts.iter().position(|past| *clock - past.used > IDLE_BATCHES)?;
                pasts[place] = Past { target, ..Past::default() };
                place
            }
        };
        pasts[place].used = *clock;
        Some(place)
    }
}
