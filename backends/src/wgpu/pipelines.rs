//! The compositor's layout and pipelines.

use crate::gpu::plan::{MIRROR_BINDING, STORAGE_BINDINGS};
use crate::gpu::variant::Variant;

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

    pub fn get(&mut self, device: &wgpu::Device, variant: Variant) -> wgpu::ComputePipeline {
        let Self { layout, compiled, .. } = self;
        let compile = || {
            let module = module(device, variant.source());
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: Some(layout),
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                cache: None,
            })
        };
        compiled[variant.0].get_or_insert_with(compile).clone()
    }
}

/// Compiles one of Rastrum's own shaders.
pub(super) fn module(device: &wgpu::Device, source: String) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    // Bounds checks stay on. Counting each loop's turns would keep drivers from unrolling it.
    let checks = wgpu::ShaderRuntimeChecks {
        force_loop_bounding: false,
        ..wgpu::ShaderRuntimeChecks::checked()
    };
    // SAFETY: every loop of these shaders counts up to a bounded number, so it ends.
    unsafe {
        device.create_shader_module_trusted(
            wgpu::ShaderModuleDescriptor { label: None, source },
            checks,
        )
    }
}
