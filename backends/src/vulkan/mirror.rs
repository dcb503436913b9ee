//! The storage image that mirrors buffers, on a driver that runs on the CPU.

use super::image::Image;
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
    pub rows: u32,
}

pub(super) fn extent(rows: u32) -> vk::Extent3D {
    vk::Extent3D { width: MIRROR_WIDTH, height: rows, depth: 1 }
}

impl Mirror {
    pub fn new(memory: &Arc<Memory>, rows: u32) -> Result<Self> {
        let usage = vk::ImageUsageFlags::STORAGE | vk::ImageUsageFlags::TRANSFER_DST;
        let size = vk::Extent2D { width: MIRROR_WIDTH, height: rows };
        Ok(Self { image: Image::viewed(memory, FORMAT, (size, 1), usage)?, rows })
    }
}
