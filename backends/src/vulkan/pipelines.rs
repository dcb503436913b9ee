//! The compositor's layout and pipelines.

use super::context::{Context, failed, not_compiled};
use crate::faults::{self, Fault};
use crate::gpu::plan::{MIRROR_BINDING, unbuilt};
use crate::gpu::variant::Variant;
use ash::vk;
use rastrum_core::Result;
use std::sync::Arc;

static SPIRV: [&[u32]; Variant::COUNT] = include!(concat!(env!("OUT_DIR"), "/compositor.rs"));

/// Destroyed when it is dropped, which must be after the device's last use of it.
pub(super) struct Pipelines {
    pub bindings: vk::DescriptorSetLayout,
    pub layout: vk::PipelineLayout,
    /// Each is null until it is first needed.
    compiled: [vk::Pipeline; Variant::COUNT],
    context: Arc<Context>,
}

pub(super) fn descriptor_type(binding: u32) -> vk::DescriptorType {
    match binding {
        0 => vk::DescriptorType::UNIFORM_BUFFER,
        MIRROR_BINDING => vk::DescriptorType::STORAGE_IMAGE,
        _ => vk::DescriptorType::STORAGE_BUFFER,
    }
}

impl Pipelines {
    pub fn new(context: &Arc<Context>) -> Result<Self> {
        let (bindings, layout, compiled) = Default::default();
        let mut made = Self { bindings, layout, compiled, context: Arc::clone(context) };
        let bindings: Vec<_> = (0..MIRROR_BINDING + u32::from(context.properties.deep))
            .map(|binding| {
                vk::DescriptorSetLayoutBinding::default()
                    .binding(binding)
                    .descriptor_type(descriptor_type(binding))
                    .descriptor_count(1)
                    .stage_flags(vk::ShaderStageFlags::COMPUTE)
            })
            .collect();
        // SAFETY: the structures are complete, and the device has this many bindings.
        unsafe {
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            made.bindings =
                context.device.create_descriptor_set_layout(&info, None).map_err(failed)?;
            let info = vk::PipelineLayoutCreateInfo::default()
                .set_layouts(std::slice::from_ref(&made.bindings));
            made.layout = context.device.create_pipeline_layout(&info, None).map_err(failed)?;
        }
        Ok(made)
    }

    pub fn get(&mut self, variant: Variant) -> Result<vk::Pipeline> {
        if self.compiled[variant.0] == vk::Pipeline::null() {
            faults::point(Fault::Shader).map_err(unbuilt)?;
            let device = &self.context.device;
            // SAFETY: naga validated the code, whose bindings are the layout's. A pipeline does not
            // need its module once it is made.
            let compiled = unsafe {
                let info = vk::ShaderModuleCreateInfo::default().code(SPIRV[variant.0]);
                let module = device.create_shader_module(&info, None).map_err(not_compiled)?;
                let stage = vk::PipelineShaderStageCreateInfo::default()
                    .stage(vk::ShaderStageFlags::COMPUTE)
                    .module(module)
                    .name(c"main");
                let info =
                    vk::ComputePipelineCreateInfo::default().stage(stage).layout(self.layout);
                let compiled =
                    device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None);
                device.destroy_shader_module(module, None);
                compiled
            };
            self.compiled[variant.0] = compiled.map_err(|(_, result)| not_compiled(result))?[0];
        }
        Ok(self.compiled[variant.0])
    }
}

impl Drop for Pipelines {
    fn drop(&mut self) {
        let device = &self.context.device;
        // SAFETY: the device is done with them, and destroying a null handle does nothing.
        unsafe {
            self.compiled.iter().for_each(|&pipeline| device.destroy_pipeline(pipeline, None));
            device.destroy_pipeline_layout(self.layout, None);
            device.destroy_descriptor_set_layout(self.bindings, None);
        }
    }
}
