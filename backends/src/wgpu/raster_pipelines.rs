//! The layouts and pipelines of meshes.

use super::context::Context;
use super::pipelines::{build, module};
use crate::gpu::raster::shader::Shader;
use crate::gpu::raster::steps::{ATTRIBUTE_OFFSETS, PipelineKey};
use rastrum_core::Result;
use rastrum_core::abi::Vertex;
use rastrum_core::mesh::batch::Winding;
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use wgpu::{BlendFactor, CompareFunction, ShaderStages, VertexFormat};

pub(super) const COLOR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
pub(super) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// By `RST_FACTOR_*`.
const FACTORS: [BlendFactor; 10] = {
    use BlendFactor::*;
    [
        Zero,
        One,
        Src,
        OneMinusSrc,
        SrcAlpha,
        OneMinusSrcAlpha,
        Dst,
        OneMinusDst,
        Constant,
        OneMinusConstant,
    ]
};
/// By `RST_DEPTH_*`.
const COMPARISONS: [CompareFunction; 8] = {
    use CompareFunction::*;
    [Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual, Always]
};

pub(super) struct RasterPipelines {
    pub uniforms: wgpu::BindGroupLayout,
    pub texture: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    /// Each of these is made when it is first needed.
    modules: FxHashMap<Shader, wgpu::ShaderModule>,
    compiled: FxHashMap<PipelineKey, wgpu::RenderPipeline>,
}

impl RasterPipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        let layout = |bindings: &[(ShaderStages, wgpu::BindingType)]| {
            let entry = |(binding, &(visibility, ty))| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            };
            let entries = &(0..).zip(bindings).map(entry).collect::<Vec<_>>();
            device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
        };
        let uniform = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: None,
        };
        let picture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let uniforms = layout(
            &[ShaderStages::VERTEX, ShaderStages::VERTEX, ShaderStages::FRAGMENT]
                .map(|stages| (stages, uniform)),
        );
        let texture =
            layout(&[(ShaderStages::FRAGMENT, picture), (ShaderStages::FRAGMENT, sampler)]);
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&uniforms), Some(&texture)],
            ..Default::default()
        });
        Self {
            uniforms,
            texture,
            layout,
            modules: FxHashMap::default(),
            compiled: FxHashMap::default(),
        }
    }

    pub fn get(&mut self, context: &Context, key: PipelineKey) -> Result<&wgpu::RenderPipeline> {
        let place = match self.compiled.entry(key) {
            Entry::Occupied(held) => return Ok(held.into_mut()),
            Entry::Vacant(place) => place,
        };
        let module = match self.modules.entry(key.shader) {
            Entry::Occupied(held) => held.into_mut(),
            Entry::Vacant(place) => place.insert(module(context, key.shader.source())?),
        };
        let make = || compile(&context.device, &self.layout, module, key);
        Ok(place.insert(build(context, make)?))
    }
}

fn compile(
    device: &wgpu::Device,
    layout: &wgpu::PipelineLayout,
    module: &wgpu::ShaderModule,
    PipelineKey { shader, state }: PipelineKey,
) -> wgpu::RenderPipeline {
    let formats = [VertexFormat::Float32x3, VertexFormat::Unorm8x4, VertexFormat::Float32x2];
    let attributes = &[0, 1, 2].map(|place| wgpu::VertexAttribute {
        format: formats[place],
        offset: ATTRIBUTE_OFFSETS[place] as u64,
        shader_location: place as u32,
    });
    let blend = state.factors.map(|factors| {
        let [src_factor, dst_factor] = factors.map(|factor| FACTORS[usize::from(factor)]);
        let color =
            wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
        wgpu::BlendState { color, alpha: wgpu::BlendComponent::OVER }
    });
    let write_mask = wgpu::ColorWrites::from_bits_truncate(state.channels.into());
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: shader.vertex_entry().to_str().ok(),
            compilation_options: Default::default(),
            buffers: &[Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<Vertex>() as u64,
                step_mode: wgpu::VertexStepMode::Vertex,
                attributes,
            })],
        },
        primitive: wgpu::PrimitiveState {
            topology: if state.lines {
                wgpu::PrimitiveTopology::LineList
            } else {
                wgpu::PrimitiveTopology::TriangleList
            },
            front_face: wgpu::FrontFace::Cw,
            cull_mode: state.culled.map(|winding| {
                if winding == Winding::Clockwise { wgpu::Face::Front } else { wgpu::Face::Back }
            }),
            ..Default::default()
        },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(state.writes_depth),
            depth_compare: Some(COMPARISONS[usize::from(state.depth_test)]),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState { format: COLOR_FORMAT, blend, write_mask })],
        }),
        multiview_mask: None,
        cache: None,
    })
}
