//! The storage image that mirrors buffers, on a driver that runs on the CPU.

use super::context::failed;
use super::memory::Memory;
use crate::gpu::variant::MIRROR_WIDTH;
use ash::vk;
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::Allocation;
use rastrum_core::Result;
use std::sync::Arc;

const FORMAT: vk::Format = vk::Format::R32_UINT;
pub(super) const WHOLE: vk::ImageSubresourceRange = vk::ImageSubresourceRange {
    aspect_mask: vk::ImageAspectFlags::COLOR,
    base_mip_level: 0,
    level_count: 1,
    base_array_layer: 0,
    layer_count: 1,
};

/// Destroyed when it is dropped, which must be after the device's last use of it.
pub(super) struct Mirror {
    pub image: vk::Image,
    pub view: vk::ImageView,
    pub rows: u32,
    allocation: Allocation,
    memory: Arc<Memory>,
}

pub(super) fn extent(rows: u32) -> vk::Extent3D {
    vk::Extent3D { width: MIRROR_WIDTH, height: rows, depth: 1 }
}

impl Mirror {
    pub fn new(memory: &Arc<Memory>, rows: u32) -> Result<Self> {
        let (image, view, allocation) = Default::default();
        let mut made = Self { image, view, rows, allocation, memory: Arc::clone(memory) };
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(FORMAT)
            .extent(extent(rows))
            .mip_levels(1)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(vk::ImageUsageFlags::STORAGE | vk::ImageUsageFlags::TRANSFER_DST);
        let device = &memory.context.device;
        // SAFETY: every device has this format for storage, the structures are complete, and the
        // memory meets the image's requirements.
        unsafe {
            made.image = device.create_image(&info, None).map_err(failed)?;
            made.allocation = memory.allocate(
                device.get_image_memory_requirements(made.image),
                MemoryLocation::GpuOnly,
                false,
            )?;
            device
                .bind_image_memory(made.image, made.allocation.memory(), made.allocation.offset())
                .map_err(failed)?;
            let info = vk::ImageViewCreateInfo::default()
                .image(made.image)
                .view_type(vk::ImageViewType::TYPE_2D)
                .format(FORMAT)
                .subresource_range(WHOLE);
            made.view = device.create_image_view(&info, None).map_err(failed)?;
        }
        Ok(made)
    }
}

impl Drop for Mirror {
    fn drop(&mut self) {
        let device = &self.memory.context.device;
        // SAFETY: the device is done with them, and destroying a null handle does nothing.
        unsafe {
            device.destroy_image_view(self.view, None);
            device.destroy_image(self.image, None);
        }
        self.memory.free(&mut self.allocation);
    }
}
