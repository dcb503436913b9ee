//! Images and their memory.

use super::context::failed;
use super::memory::Memory;
use super::submission::Submission;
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
    /// Null if it is only copied.
    pub view: vk::ImageView,
    range: vk::ImageSubresourceRange,
    /// As [`Self::lay_out`] left it.
    layout: vk::ImageLayout,
    allocation: Allocation,
    pub memory: Arc<Memory>,
}

impl Image {
    /// The device must have this format for this usage, and take this size.
    pub fn new(
        memory: &Arc<Memory>,
        format: vk::Format,
        (extent, levels): (vk::Extent2D, u32),
        usage: vk::ImageUsageFlags,
    ) -> Result<Self> {
        let is_depth = usage.contains(vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT);
        let aspect =
            if is_depth { vk::ImageAspectFlags::DEPTH } else { vk::ImageAspectFlags::COLOR };
        let (range, (raw, view, layout, allocation)) =
            (WHOLE.aspect_mask(aspect).level_count(levels), Default::default());
        let mut made = Self { raw, view, range, layout, allocation, memory: Arc::clone(memory) };
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(format)
            .extent(extent.into())
            .mip_levels(levels)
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

    /// The same, with a view of all of it.
    pub fn viewed(
        memory: &Arc<Memory>,
        format: vk::Format,
        size: (vk::Extent2D, u32),
        usage: vk::ImageUsageFlags,
    ) -> Result<Self> {
        let mut made = Self::new(memory, format, size, usage)?;
        let info = vk::ImageViewCreateInfo::default()
            .image(made.raw)
            .view_type(vk::ImageViewType::TYPE_2D)
            .format(format)
            .subresource_range(made.range);
        // SAFETY: the structure is complete, and the image has its memory.
        made.view =
            unsafe { memory.context.device.create_image_view(&info, None) }.map_err(failed)?;
        Ok(made)
    }

    /// Changes its layout, if it is in another. Nothing else may change it.
    pub fn lay_out(&mut self, submission: &Submission, layout: vk::ImageLayout) {
        if self.layout != layout {
            submission.transition_range(
                self.raw,
                self.range,
                std::mem::replace(&mut self.layout, layout),
                layout,
            );
        }
    }
}

impl Drop for Image {
    fn drop(&mut self) {
        // SAFETY: the device is done with it, and destroying a null handle does nothing.
        unsafe {
            self.memory.context.device.destroy_image_view(self.view, None);
            self.memory.context.device.destroy_image(self.raw, None);
        }
        self.memory.free(&mut self.allocation);
    }
}
