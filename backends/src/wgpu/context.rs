//! An open wgpu device, and the errors that it reports by itself.

use super::errors::{lost, one_line, unavailable};
use crate::faults::{self, Fault};
use rastrum_core::{Result, fail};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

/// Why wgpu did not do something, on a device that still works.
pub(super) struct Refusal {
    pub lacks_memory: bool,
    pub reason: String,
}

/// wgpu's own error scopes would give the calling thread a destructor in this library, which would
/// be run after the library was unloaded.
#[derive(Default)]
struct Reports {
    /// The first that has not been taken.
    refusal: Mutex<Option<Refusal>>,
    loss: OnceLock<String>,
}

impl Reports {
    fn refusal(&self) -> MutexGuard<'_, Option<Refusal>> {
        self.refusal.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Context {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    reports: Arc<Reports>,
}

impl Context {
    pub fn open(adapter: &wgpu::Adapter, required_features: wgpu::Features) -> Result<Self> {
        let descriptor = wgpu::DeviceDescriptor {
            required_features,
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&descriptor)).map_err(unavailable)?;
        let reports = Arc::new(Reports::default());
        let (errors, losses) = (Arc::clone(&reports), Arc::clone(&reports));
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            let lacks_memory = matches!(error, wgpu::Error::OutOfMemory { .. });
            errors.refusal().get_or_insert(Refusal { lacks_memory, reason: one_line(error) });
        }));
        device.set_device_lost_callback(move |_, message| drop(losses.loss.set(message)));
        Ok(Self { device, queue, reports })
    }

    /// Fails if the device is lost, or has refused something outside an attempt.
    pub fn check(&self) -> Result<()> {
        let refusal = self.reports.refusal();
        let refused = refusal.as_ref().map(|refusal| &refusal.reason);
        refused.or(self.reports.loss.get()).map_or(Ok(()), |reason| Err(lost(reason)))
    }

    /// Does something that the device may refuse. The outer error is that of [`Self::check`].
    pub fn attempt<T>(&self, work: impl FnOnce() -> T) -> Result<std::result::Result<T, Refusal>> {
        self.check()?;
        let made = work();
        let refusal = self.reports.refusal().take();
        self.check().map(|()| refusal.map_or(Ok(made), Err))
    }

    /// Makes something of about this many bytes, if the device has the memory.
    pub fn with_room<T>(&self, size: u64, make: impl FnOnce() -> T) -> Result<T> {
        self.fault_point();
        faults::point(Fault::Memory)?;
        self.attempt(make)?.or_else(|refusal| match refusal.lacks_memory {
            true => fail!(OutOfMemory, "the GPU has no room for {size} more bytes"),
            false => Err(lost(refusal.reason)),
        })
    }

    pub fn allocate(&self, size: u64, usage: wgpu::BufferUsages) -> Result<wgpu::Buffer> {
        let descriptor =
            wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        self.with_room(size, || self.device.create_buffer(&descriptor))
    }

    /// Where a test can have the device lost. It really is, so that what follows meets what it would.
    pub fn fault_point(&self) {
        if faults::point(Fault::Device).is_err() {
            self.device.destroy();
            let _ = self.poll(None);
        }
    }

    pub fn start(&self, commands: wgpu::CommandBuffer) -> Option<wgpu::SubmissionIndex> {
        self.fault_point();
        self.queue.submit([commands])
    }

    /// Waits for one submission, or for all.
    pub fn wait_for(&self, submission_index: Option<wgpu::SubmissionIndex>) -> Result<()> {
        self.fault_point();
        self.poll(submission_index)?;
        self.check()
    }

    /// The same, whatever has been refused.
    pub fn poll(&self, submission_index: Option<wgpu::SubmissionIndex>) -> Result<()> {
        let wait = || self.device.poll(wgpu::PollType::Wait { submission_index, timeout: None });
        // wgpu panics if it is this wait that finds the device lost.
        let polled =
            catch_unwind(AssertUnwindSafe(wait)).map_err(|_| lost("the device is lost"))?;
        polled.map(drop).map_err(lost)
    }
}
