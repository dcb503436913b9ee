//! Going on after a device has failed.
//!
//! The host has a copy of all that was uploaded, and a batch suits any backend. So the work that
//! failed is done again on another, and only what had been drawn on the device is gone.

use super::Renderer;
use crate::abi::{Image, LOG_WARNING};
use crate::batch::Batch;
use crate::images::Images;
use crate::{Choice, Error, ErrorKind, Kind, Result, fail};
use std::collections::BTreeSet;
use std::time::{Duration, Instant};

/// A device that fails twice within this time is given up for software.
const PROBATION: Duration = Duration::from_secs(60);

/// The images whose pixels went with a device, or were made from such, until the game is told.
#[derive(Default)]
pub(super) struct Lost {
    slots: BTreeSet<u32>,
    /// Some were lost in this frame.
    pub is_news: bool,
}

impl Lost {
    #[inline]
    pub fn has(&self, slot: u32) -> bool {
        !self.slots.is_empty() && self.slots.contains(&slot)
    }

    #[inline]
    pub fn set(&mut self, slot: u32, is_lost: bool) {
        if is_lost {
            self.slots.insert(slot);
        } else if !self.slots.is_empty() {
            self.slots.remove(&slot);
        }
    }

    /// Follows a batch that has been drawn, and gives whether its target is now lost.
    #[inline]
    pub fn follow(&mut self, images: &Images, target: u32, batch: &Batch) -> bool {
        if self.slots.is_empty() {
            return false;
        }
        let first = &batch.commands[0];
        let is_covered = first.overwrites && first.bounds == images[target].area();
        let mut read = batch.commands.iter().flat_map(|command| batch.reads(command)).flatten();
        let is_lost = self.has(target) && !is_covered || read.any(|slot| self.has(slot));
        self.set(target, is_lost);
        is_lost
    }
}

/// The failure of a call that would hand the game a lost image's pixels.
pub(super) fn refuse_lost<T>() -> Result<T> {
    fail!(
        DeviceLost,
        "an image's pixels went with a lost device; paint those of rst_renderer_take_lost_images"
    )
}

impl Renderer {
    /// Gives up to `most` of the images that have to be painted again. Each is given once.
    pub fn take_lost_images(&mut self, most: usize) -> Result<Vec<Image>> {
        if !self.lost.slots.is_empty() {
            self.draw_pending()?;
        }
        let mut taken = Vec::new();
        while taken.len() < most
            && let Some(slot) = self.lost.slots.pop_first()
        {
            let image = Image { id: self.images.pool.id(slot) };
            taken.extend(Some(image).filter(|image| !self.scratch.contains(image)));
        }
        Ok(taken)
    }

    /// How many are left to take.
    pub fn count_lost_images(&self) -> usize {
        let images = self.lost.slots.iter().map(|&slot| Image { id: self.images.pool.id(slot) });
        images.filter(|image| !self.scratch.contains(image)).count()
    }

    /// Does something with the backend; and again with another, for as long as the device fails.
    #[inline]
    pub(super) fn persist<T>(&mut self, mut work: impl FnMut(&mut Self) -> Result<T>) -> Result<T> {
        loop {
            match work(self) {
                Err(error) => self.recover_device(error)?,
                done => return done,
            }
        }
    }

    /// Replaces a GPU that has failed with this error. Any other error is given back.
    #[cold]
    pub(super) fn recover_device(&mut self, error: Error) -> Result<()> {
        let (kind, adapter) = self.backend.adapter();
        if kind == Kind::Software
            || !matches!(error.kind(), ErrorKind::DeviceLost | ErrorKind::OutOfMemory)
        {
            return Err(error);
        }
        self.log(LOG_WARNING, format_args!("recovering the device: {error}"));
        if error.kind() == ErrorKind::OutOfMemory {
            // The device still works, so it may be that nothing need be lost.
            let _ = self.download_drawn();
        }
        let last_failure = self.driver.failed_at.replace(Instant::now());
        let gets_another_chance = last_failure.is_none_or(|then| then.elapsed() > PROBATION);
        // The old device goes first: its memory, or its being lost, could stop the new one.
        self.stand_in_software().map_err(|_| error)?;
        if gets_another_chance && self.switch_to(Choice { kind: Some(kind), adapter }).is_ok() {
            return Ok(());
        }
        self.log(LOG_WARNING, format_args!("{kind} is given up for software"));
        self.announce_backend();
        // If this fails, the next frame finds the surface lost and recovers it.
        let _ = self.attach_again();
        Ok(())
    }

    /// Replaces the backend by software that has no window.
    pub(super) fn stand_in_software(&mut self) -> Result<()> {
        let opener = self.driver.opener.as_ref();
        let Some(software) = opener.and_then(|open| open(Choice::SOFTWARE, None).next()) else {
            fail!(Unavailable, "this renderer cannot open backends")
        };
        self.replace_backend(software?);
        Ok(())
    }
}
