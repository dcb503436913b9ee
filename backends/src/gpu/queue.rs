//! Gathers work into plans, and submits each when it is asked to or has grown large.

use super::mirror::{Mirror, Needs};
use super::plan::*;
use super::raster::steps::{ImageId, Purpose};
use rastrum_core::{Error, ErrorKind, Result, fail};

/// A plan is submitted once it holds this much data, or keeps this much retired memory alive.
const MAX_PLAN_BYTES: usize = 16 << 20;
/// The most that one upload or one read-back moves at once.
pub(super) const MAX_TRANSFER_BYTES: usize = 8 << 20;

pub(super) struct Queue {
    pub device: Box<dyn Device>,
    pub plan: Plan,
    /// Counts submissions, so that places in the plan's data can be told from stale ones.
    pub serial: u64,
    pub uploaded_bytes: u64,
    mirror: Mirror,
    /// Where the data of every plan goes.
    data: Option<Window>,
    dispatches: usize,
    retired_bytes: u64,
    /// A submission has failed, so the device no longer holds what it is believed to.
    failure: Option<Error>,
}

impl Queue {
    pub fn new(device: Box<dyn Device>) -> Self {
        let plan = Plan::default();
        Self {
            device,
            plan,
            serial: 0,
            uploaded_bytes: 0,
            mirror: Mirror::default(),
            data: None,
            dispatches: 0,
            retired_bytes: 0,
            failure: None,
        }
    }

    pub fn properties(&self) -> &Properties {
        self.device.properties()
    }

    /// A new buffer of at least this size, all of which the window shows.
    pub fn create_buffer(&mut self, size: u64) -> Result<Window> {
        let (size, most) =
            (size.next_multiple_of(MIRROR_ROW_BYTES), self.properties().max_buffer_bytes);
        if size > most {
            fail!(Limit, "an image needs a buffer of {size} bytes, past this device's {most}");
        }
        Ok(Window { buffer: self.device.create_buffer(size)?, offset: 0, size })
    }

    pub fn create_image(&mut self, size: [u32; 2], purpose: Purpose) -> Result<ImageId> {
        let (side, most) = (size[0].max(size[1]), self.properties().max_image_side);
        if side > most {
            fail!(Limit, "meshes need an image with a side of {side}, past this device's {most}");
        }
        self.device.create_image(size, purpose)
    }

    /// Destroys an image of so many bytes once the work so far is done with it.
    pub fn retire_image(&mut self, (image, bytes): (ImageId, u64)) {
        self.plan.retired_images.push(image);
        self.retired_bytes += bytes;
    }

    /// Notes a write by a step that was added directly.
    pub fn note_written(&mut self, window: Window) {
        self.mirror.written(window);
    }

    /// Destroys a buffer once the work so far is done with it.
    pub fn retire(&mut self, whole: Window) {
        self.mirror.retired(whole.buffer);
        self.plan.retired.push(whole.buffer);
        self.retired_bytes += whole.size;
    }

    /// Copies words to a buffer, where no other upload since the last other step has written.
    pub fn upload(&mut self, words: &[u32], buffer: BufferId, mut offset: u64) -> Result<()> {
        for part in words.chunks(MAX_TRANSFER_BYTES / 4) {
            self.make_room()?;
            let (from_offset, size) =
                (u64::from(self.plan.append(part, 4)) * 4, size_of_val(part) as u64);
            let Plan { steps, copies, .. } = &mut self.plan;
            match steps.last_mut() {
                Some(Step::Copies(group)) if copies[group.start].from.is_none() => group.end += 1,
                _ => steps.push(Step::Copies(copies.len()..copies.len() + 1)),
            }
            copies.push(BufferCopy {
                from: None,
                from_offset,
                to: Window { buffer, offset, size },
            });
            self.mirror.written(Window { buffer, offset, size });
            offset += size;
            self.uploaded_bytes += size;
        }
        Ok(())
    }

    /// Copies one window to the start of another.
    pub fn copy(&mut self, from: Window, to: Window) {
        self.mirror.written(Window { size: from.size, ..to });
        let Plan { steps, copies, .. } = &mut self.plan;
        steps.push(Step::Copies(copies.len()..copies.len() + 1));
        copies.push(BufferCopy {
            from: Some(from.buffer),
            from_offset: from.offset,
            to: Window { size: from.size, ..to },
        });
    }

    /// Whether the plan has as many dispatches as it may.
    pub fn is_full(&self) -> bool {
        self.dispatches == MAX_DISPATCHES
    }

    /// Fills the mirror for the next dispatch, if the device has one and it is worth it. Returns
    /// where the plan's data starts in it.
    pub fn mirror(&mut self, needs: Needs) -> Option<u32> {
        self.properties().deep.then(|| self.mirror.prepare(&mut self.plan, needs))?
    }

    /// Adds a dispatch to a plan that is not full.
    pub fn dispatch(&mut self, dispatch: Dispatch) {
        dispatch.windows[TARGET].into_iter().for_each(|target| self.mirror.written(target));
        self.dispatches += 1;
        self.plan.steps.push(Step::Dispatch(dispatch));
    }

    /// Whether the plan should be submitted, leaving so many of its bytes out of the count.
    pub fn is_large_beside(&self, uncounted: usize) -> bool {
        let bytes = size_of_val(&self.plan.data[..]) as u64 + self.retired_bytes;
        bytes >= (MAX_PLAN_BYTES + uncounted) as u64 || self.failure.is_some()
    }

    /// Submits the plan if it is large.
    pub fn make_room(&mut self) -> Result<()> {
        if self.is_large_beside(0) { self.submit() } else { Ok(()) }
    }

    pub fn submit(&mut self) -> Result<()> {
        let has_work = !self.plan.steps.is_empty() || self.retired_bytes > 0;
        if has_work && self.failure.is_none() {
            let failed = self.submit_plan().err();
            self.failure = failed.map(|error| Error::new(ErrorKind::DeviceLost, error));
        }
        self.mirror.end_plan();
        let Plan { data, steps, copies, raster_commands, retired, retired_images, .. } =
            &mut self.plan;
        raster_commands.clear();
        retired_images.clear();
        data.clear();
        steps.clear();
        copies.clear();
        retired.clear();
        (self.serial, self.dispatches, self.retired_bytes) = (self.serial + 1, 0, 0);
        self.failure.clone().map_or(Ok(()), Err)
    }

    fn submit_plan(&mut self) -> Result<()> {
        // Never empty.
        self.plan.append(&[0], 4);
        self.plan.mirror_rows = self.mirror.rows.max(self.properties().deep.into());
        let size = size_of_val(&self.plan.data[..]) as u64;
        let data = match self.data.filter(|data| data.size >= size) {
            Some(data) => data,
            None => {
                let grown = self.create_buffer(roomy(size))?;
                self.plan.retired.extend(self.data.replace(grown).map(|old| old.buffer));
                grown
            }
        };
        self.device.submit(&self.plan, Window { size, ..data })
    }

    pub fn wait(&mut self) -> Result<()> {
        self.submit()?;
        self.device.wait()
    }

    /// Reads from an offset in a buffer, after all the work so far.
    pub fn read(&mut self, buffer: BufferId, mut offset: u64, out: &mut [u8]) -> Result<()> {
        self.submit()?;
        for part in out.chunks_mut(MAX_TRANSFER_BYTES) {
            let size = part.len() as u64;
            self.device.read(Window { buffer, offset, size }, part)?;
            offset += size;
        }
        Ok(())
    }
}
