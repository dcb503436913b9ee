//! A texture with its descriptor set, or an attachment with its depths and its framebuffer.

use super::layouts::{COLOR_FORMAT, Layouts, TEXTURE_BINDINGS};
use crate::gpu::raster::steps::{Purpose, Sampling};
use crate::vulkan::context::failed;
use crate::vulkan::image::Image;
use crate::vulkan::memory::Memory;
use ash::vk::{self, ImageUsageFlags};
use rastrum_core::Result;
use std::sync::Arc;

/// Destroyed when it is dropped, which must be after the device's last use of it.
pub(in crate::vulkan) struct Picture {
    pub size: vk::Extent2D,
    /// Null for an attachment.
    pub set: vk::DescriptorSet,
    pool: vk::DescriptorPool,
    /// Null for a texture.
    pub framebuffer: vk::Framebuffer,
    pub colors: Image,
    pub depths: Option<Image>,
}

impl Picture {
    pub(super) fn new(
        memory: &Arc<Memory>,
        layouts: &mut Layouts,
        [width, height]: [u32; 2],
        purpose: Purpose,
    ) -> Result<Self> {
        let (size, (set, pool, framebuffer)) = (vk::Extent2D { width, height }, Default::default());
        let (levels, usage) = match purpose {
            Purpose::Texture(sampling) => (sampling.levels, ImageUsageFlags::SAMPLED),
            Purpose::Attachment => {
                (1, ImageUsageFlags::COLOR_ATTACHMENT | ImageUsageFlags::TRANSFER_SRC)
            }
        };
        let colors = Image::viewed(
            memory,
            COLOR_FORMAT,
            (size, levels),
            usage | ImageUsageFlags::TRANSFER_DST,
        )?;
        let mut made = Self { size, set, pool, framebuffer, colors, depths: None };
        match purpose {
            Purpose::Texture(sampling) => made.make_set(layouts, sampling)?,
            Purpose::Attachment => {
                let depths = Image::viewed(
                    memory,
                    layouts.depth_format,
                    (size, 1),
                    ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT,
                )?;
                let views = [made.colors.view, made.depths.insert(depths).view];
                let info = vk::FramebufferCreateInfo::default()
                    .render_pass(layouts.passes[0])
                    .attachments(&views)
                    .width(width)
                    .height(height)
                    .layers(1);
                // SAFETY: the structure is complete, and the views have the pass's formats and this size.
                made.framebuffer = unsafe { memory.context.device.create_framebuffer(&info, None) }
                    .map_err(failed)?;
            }
        }
        Ok(made)
    }

    fn make_set(&mut self, layouts: &mut Layouts, sampling: Sampling) -> Result<()> {
        let image = [vk::DescriptorImageInfo {
            sampler: layouts.sampler(sampling)?,
            image_view: self.colors.view,
            image_layout: vk::ImageLayout::SHADER_READ_ONLY_OPTIMAL,
        }];
        let (device, layout) = (&layouts.context.device, [layouts.texture]);
        let sizes = TEXTURE_BINDINGS.map(|ty| vk::DescriptorPoolSize { ty, descriptor_count: 1 });
        // SAFETY: the structures are complete, the pool has room for the set, and nothing uses that yet.
        unsafe {
            let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
            self.pool = device.create_descriptor_pool(&info, None).map_err(failed)?;
            let info = vk::DescriptorSetAllocateInfo::default()
                .descriptor_pool(self.pool)
                .set_layouts(&layout);
            self.set = device.allocate_descriptor_sets(&info).map_err(failed)?[0];
            let write = vk::WriteDescriptorSet::default().dst_set(self.set).image_info(&image);
            let writes = [0, 1].map(|binding| {
                write.dst_binding(binding).descriptor_type(TEXTURE_BINDINGS[binding as usize])
            });
            device.update_descriptor_sets(&writes, &[]);
        }
        Ok(())
    }
}

impl Drop for Picture {
    fn drop(&mut self) {
        let device = &self.colors.memory.context.device;
        // SAFETY: the device is done with them, and destroying a null handle does nothing.
        unsafe {
            device.destroy_framebuffer(self.framebuffer, None);
            device.destroy_descriptor_pool(self.pool, None);
        }
    }
}
