//! The storage image that mirrors buffers, on a driver that runs on the CPU.

use super::context::failed;
use super::image::{Image, WHOLE};
use super::memory::Memory;
use crate::gpu::variant::MIRROR_WIDTH;
use ash::vk;
use rastrum_core::Result;
use std::sync::Arc;

/// Every device has this format for storage.
const FORMAT: vk::Format = vk::Format::R32_UINT;

/// Destroyed when it is dropped, which must be after the device's last use of it.
pub(super) struct Mirror {
    pub image: Image,
    pub view: vk::ImageView,
    pub rows: u32,
}

pub(super) fn extent(rows: u32) -> vk::Extent3D {
    vk::Extent3D { width: MIRROR_WIDTH, height: rows, depth: 1 }
}

impl Mirror {
    pub fn new(memory: &Arc<Memory>, rows: u32) -> Result<Self> {
        let usage = vk::ImageUsageFlags::STORAGE | vk::ImageUsageFlags::TRANSFER_DST;
        let image = Image::new(memory, FORMAT, extent(rows), usage)?;
        let info = vk::ImageViewCreateInfo::default()
            .image(image.raw)
            .view_type(vk::ImageViewType::TYPE_2D)
            .format(FORMAT)
            .subresource_range(WHOLE);
        // SAFETY: the structure is complete, and the image has its memory.
        let view = unsafe { memory.context.device.create_image_view(&info, None) };
        Ok(Self { image, view: view.map_err(failed)?, rows })
    }
}

impl Drop for Mirror {
    fn drop(&mut self) {
        // SAFETY: the device is done with it.
        unsafe { self.image.memory.context.device.destroy_image_view(self.view, None) };
    }
}
