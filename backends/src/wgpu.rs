//! The wgpu backend: runs frame plans over Vulkan, Metal or Direct3D 12.

use crate::Options;
use crate::gpu::plan::*;
use crate::gpu::variant::{MIRROR_WIDTH, Variant};
use rastrum_core::{Error, ErrorKind, Pool, Result, fail};
use std::collections::VecDeque;
use std::fmt::Display;
use std::num::NonZeroU64;
use std::sync::{Arc, OnceLock};
use wgpu::{BufferUsages, DeviceType};

const MIRROR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R32Uint;

pub(crate) struct Wgpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
    properties: Properties,
    bindings: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    /// Each is compiled when it is first needed.
    pipelines: [Option<wgpu::ComputePipeline>; Variant::COUNT],
    buffers: Pool<wgpu::Buffer>,
    read_back: Option<wgpu::Buffer>,
    mirror: Option<wgpu::TextureView>,
    /// The last two submissions.
    running: VecDeque<wgpu::SubmissionIndex>,
    /// The first error that no call returned. wgpu would panic with it.
    fault: Arc<OnceLock<String>>,
}

fn unavailable(reason: impl Display) -> Error {
    Error::new(ErrorKind::Unavailable, format_args!("wgpu is unavailable: {}", one_line(reason)))
}

fn lost(reason: impl Display) -> Error {
    Error::new(ErrorKind::DeviceLost, format_args!("wgpu failed: {}", one_line(reason)))
}

fn one_line(text: impl Display) -> String {
    text.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}

fn mirror_size(rows: u32) -> wgpu::Extent3d {
    wgpu::Extent3d { width: MIRROR_WIDTH, height: rows, depth_or_array_layers: 1 }
}

/// The best adapter that can run the compositor.
fn adapter(hardware_only: bool) -> Result<wgpu::Adapter> {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    descriptor.flags = wgpu::InstanceFlags::empty();
    let instance = wgpu::Instance::new(descriptor.with_env());
    let adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    if adapters.is_empty() {
        return Err(unavailable("no graphics driver was found"));
    }
    let suits = |adapter: &wgpu::Adapter| {
        adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
            && adapter.limits().max_storage_buffers_per_shader_stage as usize >= STORAGE_BINDINGS
            && !(hardware_only && adapter.get_info().device_type == DeviceType::Cpu)
    };
    let preference = |adapter: &wgpu::Adapter| match adapter.get_info().device_type {
        DeviceType::DiscreteGpu => 0,
        DeviceType::IntegratedGpu => 1,
        DeviceType::Cpu => 3,
        _ => 2,
    };
    let best = adapters.into_iter().filter(suits).min_by_key(preference);
    best.ok_or_else(|| unavailable("no adapter has compute shaders with five storage buffers"))
}

impl Wgpu {
    pub fn open(hardware_only: bool, options: &Options) -> Result<Self> {
        let adapter = adapter(hardware_only)?;
        let (info, limits) = (adapter.get_info(), adapter.limits());
        let properties = Properties {
            name: format!("{}, over {:?}", info.name, info.backend),
            deep: options.is_deep(info.device_type == DeviceType::Cpu),
            max_binding_bytes: limits.max_storage_buffer_binding_size,
            max_buffer_bytes: limits.max_buffer_size,
        };
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: limits,
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&descriptor)).map_err(unavailable)?;
        let fault = Arc::new(OnceLock::new());
        let (errors, losses) = (Arc::clone(&fault), Arc::clone(&fault));
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            drop(errors.set(error.to_string()))
        }));
        device.set_device_lost_callback(move |_, message| drop(losses.set(message)));

        let entries: Vec<_> = (0..MIRROR_BINDING + u32::from(properties.deep))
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
        Ok(Self {
            device,
            queue,
            properties,
            bindings,
            layout,
            pipelines: Default::default(),
            buffers: Pool::default(),
            read_back: None,
            mirror: None,
            running: VecDeque::new(),
            fault,
        })
    }

    fn check(&self) -> Result<()> {
        self.fault.get().map_or(Ok(()), |fault| Err(lost(fault)))
    }

    fn buffer(&self, id: BufferId) -> Result<&wgpu::Buffer> {
        self.buffers.get(id.0, "buffer")
    }

    fn allocate(&self, size: u64, usage: BufferUsages) -> Result<wgpu::Buffer> {
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        });
        if pollster::block_on(scope.pop()).is_some() {
            fail!(OutOfMemory, "the GPU has no room for {size} more bytes");
        }
        self.check().map(|()| buffer)
    }

    fn grow_mirror(&mut self, rows: u32) {
        if rows > self.mirror.as_ref().map_or(0, |view| view.texture().height()) {
            let texture = self.device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size: mirror_size(rows),
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: MIRROR_FORMAT,
                usage: wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::COPY_DST,
                view_formats: &[],
                texture_binding_view_dimension: None,
            });
            self.mirror = Some(texture.create_view(&Default::default()));
        }
    }

    fn pipeline(&mut self, variant: Variant) -> wgpu::ComputePipeline {
        let Self { device, layout, pipelines, .. } = self;
        let compile = || {
            let source = wgpu::ShaderSource::Wgsl(variant.source().into());
            // Bounds checks stay on. Counting each loop's turns would keep drivers from unrolling it.
            let checks = wgpu::ShaderRuntimeChecks {
                force_loop_bounding: false,
                ..wgpu::ShaderRuntimeChecks::checked()
            };
            // SAFETY: every loop of the compositor counts up to a fixed number, so it ends.
            let module = unsafe {
                device.create_shader_module_trusted(
                    wgpu::ShaderModuleDescriptor { label: None, source },
                    checks,
                )
            };
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: Some(layout),
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                cache: None,
            })
        };
        pipelines[variant.0].get_or_insert_with(compile).clone()
    }

    fn bind(&self, windows: &[Window]) -> Result<wgpu::BindGroup> {
        let entry = |(binding, window): (u32, &Window)| {
            let (buffer, size) = (self.buffer(window.buffer)?, NonZeroU64::new(window.size));
            let resource = wgpu::BindingResource::Buffer(wgpu::BufferBinding {
                buffer,
                offset: window.offset,
                size,
            });
            Ok(wgpu::BindGroupEntry { binding, resource })
        };
        let mirror = self.mirror.iter().map(|view| {
            Ok(wgpu::BindGroupEntry {
                binding: MIRROR_BINDING,
                resource: wgpu::BindingResource::TextureView(view),
            })
        });
        let entries = &(0..).zip(windows).map(entry).chain(mirror).collect::<Result<Vec<_>>>()?;
        Ok(self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.bindings,
            entries,
        }))
    }

    /// Waits for one submission, or for all.
    fn wait_for(&self, submission_index: Option<wgpu::SubmissionIndex>) -> Result<()> {
        self.device.poll(wgpu::PollType::Wait { submission_index, timeout: None }).map_err(lost)?;
        self.check()
    }
}

impl Device for Wgpu {
    fn properties(&self) -> &Properties {
        &self.properties
    }

    fn create_buffer(&mut self, size: u64) -> Result<BufferId> {
        let usage = BufferUsages::STORAGE
            | BufferUsages::UNIFORM
            | BufferUsages::COPY_SRC
            | BufferUsages::COPY_DST;
        self.buffers.insert(self.allocate(size, usage)?).map(BufferId)
    }

    fn submit(&mut self, plan: &Plan, data: Window) -> Result<()> {
        if self.running.len() == 2 {
            let oldest = self.running.pop_front();
            self.wait_for(oldest)?;
        }
        self.grow_mirror(plan.mirror_rows);
        self.queue.write_buffer(self.buffer(data.buffer)?, 0, bytemuck::cast_slice(&plan.data));
        let mut encoder = self.device.create_command_encoder(&Default::default());
        for step in &plan.steps {
            match step {
                Step::Copies(group) => {
                    for copy in &plan.copies[group.clone()] {
                        let (from, to) = (
                            self.buffer(copy.from.unwrap_or(data.buffer))?,
                            self.buffer(copy.to.buffer)?,
                        );
                        encoder.copy_buffer_to_buffer(
                            from,
                            copy.from_offset,
                            to,
                            copy.to.offset,
                            copy.to.size,
                        );
                    }
                }
                Step::Mirror(MirrorCopy { from, offset, rows }) => {
                    let layout = wgpu::TexelCopyBufferLayout {
                        offset: *offset,
                        bytes_per_row: Some(MIRROR_ROW_BYTES as u32),
                        rows_per_image: None,
                    };
                    let from = wgpu::TexelCopyBufferInfo {
                        buffer: self.buffer(from.unwrap_or(data.buffer))?,
                        layout,
                    };
                    let mut to = self
                        .mirror
                        .as_ref()
                        .expect("the plan has a mirror")
                        .texture()
                        .as_image_copy();
                    to.origin.y = rows.start;
                    encoder.copy_buffer_to_texture(from, to, mirror_size(rows.len() as u32));
                }
                Step::Dispatch(dispatch) => {
                    let mut pass = encoder.begin_compute_pass(&Default::default());
                    pass.set_pipeline(&self.pipeline(dispatch.variant));
                    pass.set_bind_group(0, &self.bind(&dispatch.bindings(data))?, &[]);
                    pass.dispatch_workgroups(dispatch.workgroups, 1, 1);
                }
            }
        }
        self.running.extend(self.queue.submit([encoder.finish()]));
        // wgpu keeps a buffer alive while a submission uses it.
        plan.retired.iter().try_for_each(|id| self.buffers.remove(id.0, "buffer").map(drop))?;
        self.check()
    }

    fn read(&mut self, window: Window, out: &mut [u8]) -> Result<()> {
        let staging = match self.read_back.take().filter(|buffer| buffer.size() >= window.size) {
            Some(buffer) => buffer,
            None => {
                self.allocate(roomy(window.size), BufferUsages::MAP_READ | BufferUsages::COPY_DST)?
            }
        };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_buffer_to_buffer(
            self.buffer(window.buffer)?,
            window.offset,
            &staging,
            0,
            window.size,
        );
        self.queue.submit([encoder.finish()]);
        // A failure to map shows when the range is asked for.
        staging.map_async(wgpu::MapMode::Read, ..window.size, drop);
        self.wait()?;
        out.copy_from_slice(&staging.get_mapped_range(..window.size).map_err(lost)?);
        staging.unmap();
        self.read_back = Some(staging);
        Ok(())
    }

    fn wait(&mut self) -> Result<()> {
        self.running.clear();
        self.wait_for(None)
    }
}
