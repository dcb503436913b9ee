//! Buffers and their memory.

use super::context::{Context, failed};
use crate::faults::{self, Fault};
use ash::vk;
use gpu_allocator::vulkan::{
    Allocation, AllocationCreateDesc, AllocationScheme, Allocator, AllocatorCreateDesc,
};
use gpu_allocator::{AllocationSizes, MemoryLocation};
use rastrum_core::{Error, ErrorKind, Result};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Small buffers share blocks of this size; larger ones get their own.
const BLOCK_BYTES: u64 = 4 << 20;

/// A device's allocator. It is declared first, so it is dropped before the device can be.
pub(super) struct Memory {
    allocator: Mutex<Allocator>,
    pub context: Arc<Context>,
}

/// Destroyed when it is dropped, which must be after the device's last use of it.
pub(super) struct Buffer {
    pub raw: vk::Buffer,
    pub size: u64,
    allocation: Allocation,
    memory: Arc<Memory>,
}

fn no_memory(error: gpu_allocator::AllocationError) -> Error {
    Error::new(ErrorKind::OutOfMemory, format_args!("Vulkan could not allocate memory: {error}"))
}

impl Memory {
    pub fn new(context: &Arc<Context>) -> Result<Arc<Self>> {
        let allocator = Allocator::new(&AllocatorCreateDesc {
            instance: context.instance.raw.clone(),
            device: context.device.clone(),
            physical_device: context.physical,
            debug_settings: Default::default(),
            buffer_device_address: false,
            allocation_sizes: AllocationSizes::new(BLOCK_BYTES, BLOCK_BYTES),
        });
        Ok(Arc::new(Self {
            allocator: Mutex::new(allocator.map_err(no_memory)?),
            context: Arc::clone(context),
        }))
    }

    /// Memory for a buffer, which is `linear`, or for an image.
    pub fn allocate(
        &self,
        requirements: vk::MemoryRequirements,
        location: MemoryLocation,
        linear: bool,
    ) -> Result<Allocation> {
        faults::point(Fault::Memory)?;
        let allocation_scheme = AllocationScheme::GpuAllocatorManaged;
        let description =
            AllocationCreateDesc { name: "", requirements, location, linear, allocation_scheme };
        self.allocator().allocate(&description).map_err(no_memory)
    }

    pub fn free(&self, allocation: &mut Allocation) {
        // This fails only for another allocator's allocation.
        let _ = self.allocator().free(std::mem::take(allocation));
    }

    fn allocator(&self) -> MutexGuard<'_, Allocator> {
        self.allocator.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Buffer {
    /// The allocator gives only coherent memory to the host, so mapped bytes need no flush.
    pub fn new(memory: &Arc<Memory>, size: u64, location: MemoryLocation) -> Result<Self> {
        let device = &memory.context.device;
        let mut usage = vk::BufferUsageFlags::TRANSFER_SRC | vk::BufferUsageFlags::TRANSFER_DST;
        if location == MemoryLocation::GpuOnly {
            usage |= vk::BufferUsageFlags::STORAGE_BUFFER | vk::BufferUsageFlags::UNIFORM_BUFFER;
            usage |= vk::BufferUsageFlags::VERTEX_BUFFER | vk::BufferUsageFlags::INDEX_BUFFER;
        }
        // SAFETY: the size is not zero, and the structure is complete.
        let raw = unsafe {
            device.create_buffer(&vk::BufferCreateInfo::default().size(size).usage(usage), None)
        };
        let mut buffer = Self {
            raw: raw.map_err(failed)?,
            size,
            allocation: Allocation::default(),
            memory: Arc::clone(memory),
        };
        // SAFETY: the buffer is live.
        let requirements = unsafe { device.get_buffer_memory_requirements(buffer.raw) };
        buffer.allocation = memory.allocate(requirements, location, true)?;
        // SAFETY: the memory meets the buffer's requirements, and nothing else has it.
        unsafe {
            device.bind_buffer_memory(
                buffer.raw,
                buffer.allocation.memory(),
                buffer.allocation.offset(),
            )
        }
        .map_err(failed)?;
        Ok(buffer)
    }

    /// The buffer in `held`, which is replaced first if it has fewer than `size` bytes.
    pub fn at_least<'a>(
        held: &'a mut Option<Self>,
        memory: &Arc<Memory>,
        size: u64,
        location: MemoryLocation,
    ) -> Result<&'a mut Self> {
        let buffer = match held.take().filter(|buffer| buffer.size >= size) {
            Some(buffer) => buffer,
            None => Self::new(memory, crate::gpu::plan::roomy(size), location)?,
        };
        Ok(held.insert(buffer))
    }

    /// The first bytes of a buffer that the host can see, and that the device is not using.
    pub fn mapped(&mut self, length: usize) -> &mut [u8] {
        &mut self.allocation.mapped_slice_mut().expect("the buffer is host-visible")[..length]
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // SAFETY: owners keep a buffer until the fence of its last use has been passed.
        unsafe { self.memory.context.device.destroy_buffer(self.raw, None) };
        self.memory.free(&mut self.allocation);
    }
}
