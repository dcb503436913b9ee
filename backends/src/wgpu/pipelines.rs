//! The compositor's layout and pipelines.

use super::context::Context;
use crate::faults::{self, Fault};
use crate::gpu::plan::{MIRROR_BINDING, STORAGE_BINDINGS, unbuilt};
use crate::gpu::variant::Variant;
use rastrum_core::Result;

pub(super) const MIRROR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R32Uint;

pub(super) struct Pipelines {
    pub bindings: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    /// Each is compiled when it is first needed.
    compiled: [Option<wgpu::ComputePipeline>; Variant::COUNT],
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, has_mirror: bool) -> Self {
        let entries: Vec<_> = (0..MIRROR_BINDING + u32::from(has_mirror))
            .map(|binding| {
                let buffer = |ty| wgpu::BindingType::Buffer {
                    ty,
                    has_dynamic_offset: false,
                    min_binding_size: None,
                };
                let ty = match binding {
                    0 => buffer(wgpu::BufferBindingType::Uniform),
                    MIRROR_BINDING => wgpu::BindingType::StorageTexture {
                        access: wgpu::StorageTextureAccess::ReadOnly,
                        format: MIRROR_FORMAT,
                        view_dimension: wgpu::TextureViewDimension::D2,
                    },
                    _ => buffer(wgpu::BufferBindingType::Storage {
                        read_only: binding < STORAGE_BINDINGS as u32,
                    }),
                };
                wgpu::BindGroupLayoutEntry {
                    binding,
                    visibility: wgpu::ShaderStages::COMPUTE,
                    ty,
                    count: None,
                }
            })
            .collect();
        let bindings = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &entries,
        });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&bindings)],
            ..Default::default()
        });
        Self { bindings, layout, compiled: Default::default() }
    }

    pub fn get(&mut self, context: &Context, variant: Variant) -> Result<wgpu::ComputePipeline> {
        let (Self { layout, compiled, .. }, device) = (self, &context.device);
        if let Some(pipeline) = &compiled[variant.0] {
            return Ok(pipeline.clone());
        }
        let module = module(context, variant.source())?;
        let pipeline = build(context, || {
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: Some(layout),
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                cache: None,
            })
        })?;
        Ok(compiled[variant.0].insert(pipeline).clone())
    }
}

/// Makes a shader or a pipeline, unless the driver refuses it.
pub(super) fn build<T>(context: &Context, make: impl FnOnce() -> T) -> Result<T> {
    context.attempt(make)?.map_err(|refusal| unbuilt(refusal.reason))
}

/// Compiles one of Rastrum's own shaders.
pub(super) fn module(context: &Context, mut source: String) -> Result<wgpu::ShaderModule> {
    // For a test it really is refused, so that what follows meets what it would.
    if faults::point(Fault::Shader).is_err() {
        source = "an injected Shader fault".into();
    }
    let source = wgpu::ShaderSource::Wgsl(source.into());
    // Bounds checks stay on. Counting each loop's turns would keep drivers from unrolling it.
    let checks = wgpu::ShaderRuntimeChecks {
        force_loop_bounding: false,
        ..wgpu::ShaderRuntimeChecks::checked()
    };
    // SAFETY: every loop of these shaders counts up to a bounded number, so it ends.
    build(context, || unsafe {
        context.device.create_shader_module_trusted(
            wgpu::ShaderModuleDescriptor { label: None, source },
            checks,
        )
    })
}
