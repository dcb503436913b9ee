//! Colour images and their memory.

use super::context::failed;
use super::memory::Memory;
use ash::vk;
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::Allocation;
use rastrum_core::Result;
use std::sync::Arc;

pub(super) const WHOLE: vk::ImageSubresourceRange = vk::ImageSubresourceRange {
    aspect_mask: vk::ImageAspectFlags::COLOR,
    base_mip_level: 0,
    level_count: 1,
    base_array_layer: 0,
    layer_count: 1,
};
pub(super) const LAYER: vk::ImageSubresourceLayers = vk::ImageSubresourceLayers {
    aspect_mask: vk::ImageAspectFlags::COLOR,
    mip_level: 0,
    base_array_layer: 0,
    layer_count: 1,
};

/// Destroyed when it is dropped, which must be after the device's last use of it.
pub(super) struct Image {
    pub raw: vk::Image,
    allocation: Allocation,
    pub memory: Arc<Memory>,
}

impl Image {
    /// The device must have this format for this usage, and take this size.
    pub fn new(
        memory: &Arc<Memory>,
        format: vk::Format,
        extent: vk::Extent3D,
        usage: vk::ImageUsageFlags,
    ) -> Result<Self> {
        let (raw, allocation) = Default::default();
        let mut made = Self { raw, allocation, memory: Arc::clone(memory) };
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(format)
            .extent(extent)
            .mip_levels(1)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(usage);
        let device = &memory.context.device;
        // SAFETY: the structure is complete, and the memory meets the image's requirements.
        unsafe {
            made.raw = device.create_image(&info, None).map_err(failed)?;
            let requirements = device.get_image_memory_requirements(made.raw);
            made.allocation = memory.allocate(requirements, MemoryLocation::GpuOnly, false)?;
            device
                .bind_image_memory(made.raw, made.allocation.memory(), made.allocation.offset())
                .map_err(failed)?;
        }
        Ok(made)
    }
}

impl Drop for Image {
    fn drop(&mut self) {
        // SAFETY: the device is done with it, and destroying a null handle does nothing.
        unsafe { self.memory.context.device.destroy_image(self.raw, None) };
        self.memory.free(&mut self.allocation);
    }
}
