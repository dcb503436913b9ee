//! The pipelines of meshes.

use super::layouts::Layouts;
use crate::faults::{self, Fault};
use crate::gpu::raster::shader::CLIPPED;
use crate::gpu::raster::steps::{ATTRIBUTE_OFFSETS, PipelineKey};
use crate::vulkan::context::{Context, not_compiled};
use ash::vk::{self, BlendFactor};
use rastrum_core::Result;
use rastrum_core::abi::Vertex;
use rastrum_core::mesh::batch::{State, Winding};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Each form of the fragment stage, and then both of the vertex stage.
static SPIRV: [&[u32]; CLIPPED + 2] = include!(concat!(env!("OUT_DIR"), "/mesh.rs"));

/// By `RST_FACTOR_*`.
const FACTORS: [BlendFactor; 10] = [
    BlendFactor::ZERO,
    BlendFactor::ONE,
    BlendFactor::SRC_COLOR,
    BlendFactor::ONE_MINUS_SRC_COLOR,
    BlendFactor::SRC_ALPHA,
    BlendFactor::ONE_MINUS_SRC_ALPHA,
    BlendFactor::DST_COLOR,
    BlendFactor::ONE_MINUS_DST_COLOR,
    BlendFactor::CONSTANT_COLOR,
    BlendFactor::ONE_MINUS_CONSTANT_COLOR,
];

/// Destroyed when it is dropped, which must be after the device's last use of it.
pub(super) struct Pipelines {
    /// Each of these is made when it is first needed.
    modules: FxHashMap<usize, vk::ShaderModule>,
    compiled: FxHashMap<PipelineKey, vk::Pipeline>,
    context: Arc<Context>,
}

impl Pipelines {
    pub fn new(context: &Arc<Context>) -> Self {
        Self {
            modules: FxHashMap::default(),
            compiled: FxHashMap::default(),
            context: Arc::clone(context),
        }
    }

    pub fn get(&mut self, layouts: &Layouts, key: PipelineKey) -> Result<vk::Pipeline> {
        if let Some(&pipeline) = self.compiled.get(&key) {
            return Ok(pipeline);
        }
        faults::point(Fault::Shader)?;
        let stage = vk::PipelineShaderStageCreateInfo::default();
        let stages = [
            stage
                .stage(vk::ShaderStageFlags::VERTEX)
                .module(self.module(CLIPPED + key.shader.0 / CLIPPED)?)
                .name(key.shader.vertex_entry()),
            stage
                .stage(vk::ShaderStageFlags::FRAGMENT)
                .module(self.module(key.shader.0 % CLIPPED)?)
                .name(c"fragment"),
        ];
        let pipeline = compile(layouts, &stages, key.state)?;
        Ok(*self.compiled.entry(key).or_insert(pipeline))
    }

    fn module(&mut self, place: usize) -> Result<vk::ShaderModule> {
        if let Some(&module) = self.modules.get(&place) {
            return Ok(module);
        }
        let info = vk::ShaderModuleCreateInfo::default().code(SPIRV[place]);
        // SAFETY: naga validated the code.
        let module = unsafe { self.context.device.create_shader_module(&info, None) }
            .map_err(not_compiled)?;
        Ok(*self.modules.entry(place).or_insert(module))
    }
}

fn compile(
    layouts: &Layouts,
    stages: &[vk::PipelineShaderStageCreateInfo<'_>],
    state: State,
) -> Result<vk::Pipeline> {
    let formats =
        [vk::Format::R32G32B32_SFLOAT, vk::Format::R8G8B8A8_UNORM, vk::Format::R32G32_SFLOAT];
    let attributes = [0, 1, 2].map(|place| vk::VertexInputAttributeDescription {
        location: place as u32,
        binding: 0,
        format: formats[place],
        offset: ATTRIBUTE_OFFSETS[place] as u32,
    });
    let buffers = [vk::VertexInputBindingDescription::default().stride(size_of::<Vertex>() as u32)];
    let input = vk::PipelineVertexInputStateCreateInfo::default()
        .vertex_binding_descriptions(&buffers)
        .vertex_attribute_descriptions(&attributes);
    let topology = if state.lines {
        vk::PrimitiveTopology::LINE_LIST
    } else {
        vk::PrimitiveTopology::TRIANGLE_LIST
    };
    let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(topology);
    let viewport =
        vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
    let culled = match state.culled {
        None => vk::CullModeFlags::NONE,
        Some(Winding::Clockwise) => vk::CullModeFlags::FRONT,
        Some(Winding::Anticlockwise) => vk::CullModeFlags::BACK,
    };
    let raster = vk::PipelineRasterizationStateCreateInfo::default()
        .cull_mode(culled)
        .front_face(vk::FrontFace::CLOCKWISE)
        .line_width(1.0);
    let samples = vk::PipelineMultisampleStateCreateInfo::default()
        .rasterization_samples(vk::SampleCountFlags::TYPE_1);
    // Vulkan numbers its comparisons, and its channels, by the same bits.
    let depth = vk::PipelineDepthStencilStateCreateInfo::default()
        .depth_test_enable(true)
        .depth_write_enable(state.writes_depth)
        .depth_compare_op(vk::CompareOp::from_raw(state.depth_test.into()));
    let [of_source, of_target] =
        state.factors.unwrap_or_default().map(|factor| FACTORS[usize::from(factor)]);
    let blends = [vk::PipelineColorBlendAttachmentState::default()
        .blend_enable(state.factors.is_some())
        .src_color_blend_factor(of_source)
        .dst_color_blend_factor(of_target)
        .src_alpha_blend_factor(BlendFactor::ONE)
        .dst_alpha_blend_factor(BlendFactor::ONE_MINUS_SRC_ALPHA)
        .color_write_mask(vk::ColorComponentFlags::from_raw(state.channels.into()))];
    let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&blends);
    let dynamic =
        [vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR, vk::DynamicState::BLEND_CONSTANTS];
    let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&dynamic);
    let info = vk::GraphicsPipelineCreateInfo::default()
        .stages(stages)
        .vertex_input_state(&input)
        .input_assembly_state(&assembly)
        .viewport_state(&viewport)
        .rasterization_state(&raster)
        .multisample_state(&samples)
        .depth_stencil_state(&depth)
        .color_blend_state(&blend)
        .dynamic_state(&dynamic)
        .layout(layouts.pipeline)
        .render_pass(layouts.passes[0]);
    // SAFETY: the structures are complete, and the stages' bindings are the layout's.
    let compiled = unsafe {
        layouts.context.device.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None)
    };
    Ok(compiled.map_err(|(_, result)| not_compiled(result))?[0])
}

impl Drop for Pipelines {
    fn drop(&mut self) {
        let device = &self.context.device;
        // SAFETY: the device is done with them.
        unsafe {
            self.compiled.values().for_each(|&pipeline| device.destroy_pipeline(pipeline, None));
            self.modules.values().for_each(|&module| device.destroy_shader_module(module, None));
        }
    }
}
