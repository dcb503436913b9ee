//! What all meshes share: descriptor layouts, render passes and samplers.

use crate::gpu::raster::steps::Sampling;
use crate::vulkan::context::{Context, failed};
use ash::vk::{self, DescriptorType, ImageLayout};
use rastrum_core::Result;
use rustc_hash::FxHashMap;
use std::sync::Arc;

pub(super) const COLOR_FORMAT: vk::Format = vk::Format::R8G8B8A8_UNORM;
/// The bindings of a texture's set.
pub(super) const TEXTURE_BINDINGS: [DescriptorType; 2] =
    [DescriptorType::SAMPLED_IMAGE, DescriptorType::SAMPLER];

/// Destroyed when it is dropped, which must be after the device's last use of it.
pub(super) struct Layouts {
    pub uniforms: vk::DescriptorSetLayout,
    pub texture: vk::DescriptorSetLayout,
    pub pipeline: vk::PipelineLayout,
    /// Bit 0 of the place clears colour, and bit 1 depth. All are compatible.
    pub passes: [vk::RenderPass; 4],
    pub depth_format: vk::Format,
    samplers: FxHashMap<Sampling, vk::Sampler>,
    pub context: Arc<Context>,
}

impl Layouts {
    pub fn new(context: &Arc<Context>) -> Result<Self> {
        // SAFETY: the device was listed by this instance.
        let floats = unsafe {
            context
                .instance
                .raw
                .get_physical_device_format_properties(context.physical, vk::Format::D32_SFLOAT)
        };
        // Every device has one of the two.
        let depth_format = match floats
            .optimal_tiling_features
            .contains(vk::FormatFeatureFlags::DEPTH_STENCIL_ATTACHMENT)
        {
            true => vk::Format::D32_SFLOAT,
            false => vk::Format::X8_D24_UNORM_PACK32,
        };
        let (uniforms, texture, pipeline, passes, samplers) = Default::default();
        let mut made = Self {
            uniforms,
            texture,
            pipeline,
            passes,
            depth_format,
            samplers,
            context: Arc::clone(context),
        };
        let (vertex, fragment) = (vk::ShaderStageFlags::VERTEX, vk::ShaderStageFlags::FRAGMENT);
        made.uniforms = made
            .set_layout([DescriptorType::UNIFORM_BUFFER_DYNAMIC; 3], [vertex, vertex, fragment])?;
        made.texture = made.set_layout(TEXTURE_BINDINGS, [fragment; 2])?;
        let sets = [made.uniforms, made.texture];
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets);
        // SAFETY: the structure is complete, and every device binds this many sets.
        made.pipeline =
            unsafe { context.device.create_pipeline_layout(&info, None) }.map_err(failed)?;
        for clears in 0..made.passes.len() {
            made.passes[clears] = made.render_pass([clears & 1 != 0, clears & 2 != 0])?;
        }
        Ok(made)
    }

    fn set_layout<const N: usize>(
        &self,
        types: [DescriptorType; N],
        stages: [vk::ShaderStageFlags; N],
    ) -> Result<vk::DescriptorSetLayout> {
        let bindings: [_; N] = std::array::from_fn(|place| {
            let entry = vk::DescriptorSetLayoutBinding::default().binding(place as u32);
            entry.descriptor_count(1).descriptor_type(types[place]).stage_flags(stages[place])
        });
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        // SAFETY: the structure is complete.
        unsafe { self.context.device.create_descriptor_set_layout(&info, None) }.map_err(failed)
    }

    /// It changes no layout, and the barriers between a plan's steps order it.
    fn render_pass(&self, clears: [bool; 2]) -> Result<vk::RenderPass> {
        let kinds = [
            (COLOR_FORMAT, ImageLayout::COLOR_ATTACHMENT_OPTIMAL),
            (self.depth_format, ImageLayout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL),
        ];
        let attachments = [0, 1].map(|place| {
            vk::AttachmentDescription::default()
                .format(kinds[place].0)
                .samples(vk::SampleCountFlags::TYPE_1)
                .load_op(if clears[place] {
                    vk::AttachmentLoadOp::CLEAR
                } else {
                    vk::AttachmentLoadOp::LOAD
                })
                .stencil_load_op(vk::AttachmentLoadOp::DONT_CARE)
                .stencil_store_op(vk::AttachmentStoreOp::DONT_CARE)
                .initial_layout(kinds[place].1)
                .final_layout(kinds[place].1)
        });
        let used = [0, 1].map(|attachment| vk::AttachmentReference {
            attachment,
            layout: kinds[attachment as usize].1,
        });
        let subpass = [vk::SubpassDescription::default()
            .color_attachments(&used[..1])
            .depth_stencil_attachment(&used[1])];
        let info =
            vk::RenderPassCreateInfo::default().attachments(&attachments).subpasses(&subpass);
        // SAFETY: the structures are complete, and the device can attach both formats.
        unsafe { self.context.device.create_render_pass(&info, None) }.map_err(failed)
    }

    pub fn sampler(&mut self, sampling: Sampling) -> Result<vk::Sampler> {
        if let Some(&sampler) = self.samplers.get(&sampling) {
            return Ok(sampler);
        }
        let Sampling { linear, clamped, anisotropy, .. } = sampling;
        let [across, down] = clamped.map(|clamped| {
            if clamped {
                vk::SamplerAddressMode::CLAMP_TO_EDGE
            } else {
                vk::SamplerAddressMode::REPEAT
            }
        });
        let filter = if linear { vk::Filter::LINEAR } else { vk::Filter::NEAREST };
        let samples = f32::from(anisotropy).min(self.context.max_anisotropy);
        let info = vk::SamplerCreateInfo::default()
            .mag_filter(filter)
            .min_filter(filter)
            .mipmap_mode(if anisotropy > 1 {
                vk::SamplerMipmapMode::LINEAR
            } else {
                vk::SamplerMipmapMode::NEAREST
            })
            .address_mode_u(across)
            .address_mode_v(down)
            .anisotropy_enable(samples > 1.0)
            .max_anisotropy(samples)
            .max_lod(vk::LOD_CLAMP_NONE);
        // SAFETY: the structure is complete, and asks for anisotropy only if that is enabled.
        let sampler = unsafe { self.context.device.create_sampler(&info, None) }.map_err(failed)?;
        Ok(*self.samplers.entry(sampling).or_insert(sampler))
    }
}

impl Drop for Layouts {
    fn drop(&mut self) {
        let device = &self.context.device;
        // SAFETY: the device is done with them, and destroying a null handle does nothing.
        unsafe {
            self.samplers.values().for_each(|&sampler| device.destroy_sampler(sampler, None));
            self.passes.iter().for_each(|&pass| device.destroy_render_pass(pass, None));
            device.destroy_pipeline_layout(self.pipeline, None);
            device.destroy_descriptor_set_layout(self.texture, None);
            device.destroy_descriptor_set_layout(self.uniforms, None);
        }
    }
}
