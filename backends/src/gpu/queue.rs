//! Gathers work into plans, and submits each when it is asked to or has grown large.

use super::mirror::{Mirror, Needs};
use super::plan::*;
use super::raster::steps::{ImageId, Purpose};
use rastrum_core::{Error, ErrorKind, Result, fail};

/// A plan is submitted once it holds this much data, or keeps this much retired memory alive.
const MAX_PLAN_BYTES: usize = 16 << 20;
/// Or once it is to draw about this many pixels: a system resets a GPU whose submission takes two
/// seconds, and the slowest draw this in a fraction of one.
pub(super) const MAX_PLAN_WORK: u64 = 1 << 28;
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
    work: u64,
    retired_bytes: u64,
    /// The last step may take more uploads, as none of them can overlap its own.
    is_uploading: bool,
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
            work: 0,
            retired_bytes: 0,
            is_uploading: false,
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

    /// Starts a batch. The last may have been refused between its uploads and its drawing.
    pub fn begin_batch(&mut self) {
        self.is_uploading = false;
    }

    /// Copies words to a buffer, where no other upload of this batch has written.
    pub fn upload(&mut self, words: &[u32], buffer: BufferId, mut offset: u64) -> Result<()> {
        for part in words.chunks(MAX_TRANSFER_BYTES / 4) {
            self.make_room()?;
            let (from_offset, size) =
                (u64::from(self.plan.append(part, 4)) * 4, size_of_val(part) as u64);
            let Plan { steps, copies, .. } = &mut self.plan;
            let goes_on = std::mem::replace(&mut self.is_uploading, true);
            match steps.last_mut() {
                Some(Step::Copies(group)) if goes_on => group.end += 1,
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
        self.is_uploading = false;
        let Plan { steps, copies, .. } = &mut self.plan;
        steps.push(Step::Copies(copies.len()..copies.len() + 1));
        copies.push(BufferCopy {
            from: Some(from.buffer),
            from_offset: from.offset,
            to: Window { size: from.size, ..to },
        });
    }

    /// Counts towards `MAX_PLAN_WORK`.
    pub fn add_work(&mut self, pixels: u64) {
        self.work += pixels;
    }

    /// Whether the plan may have no more dispatches.
    pub fn is_full(&self) -> bool {
        self.dispatches == MAX_DISPATCHES || self.work >= MAX_PLAN_WORK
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

    /// Whether the plan should be submitted.
    pub fn is_large(&self) -> bool {
        let bytes = size_of_val(&self.plan.data[..]) as u64 + self.retired_bytes;
        bytes >= MAX_PLAN_BYTES as u64 || self.work >= MAX_PLAN_WORK || self.failure.is_some()
    }

    /// Gives up the device, which no longer holds what it is believed to.
    pub fn fail(&mut self, error: Error) -> Error {
        self.failure.insert(Error::new(ErrorKind::DeviceLost, error)).clone()
    }

    /// Submits the plan if it is large.
    pub fn make_room(&mut self) -> Result<()> {
        if self.is_large() { self.submit() } else { Ok(()) }
    }

    pub fn submit(&mut self) -> Result<()> {
        let has_work = !self.plan.steps.is_empty() || self.retired_bytes > 0;
        if has_work
            && self.failure.is_none()
            && let Err(error) = self.submit_plan()
        {
            self.fail(error);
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
        self.serial += 1;
        (self.dispatches, self.work, self.retired_bytes) = (0, 0, 0);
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
