//! The wgpu backend: runs frame plans over Vulkan, Metal or Direct3D 12.

mod adapter;
mod errors;
mod pipelines;

use crate::Options;
use crate::gpu::plan::*;
use crate::gpu::variant::MIRROR_WIDTH;
use errors::{lost, unavailable};
use pipelines::{MIRROR_FORMAT, Pipelines};
use rastrum_core::{Pool, Result, fail};
use std::collections::VecDeque;
use std::num::NonZeroU64;
use std::sync::{Arc, OnceLock};
use wgpu::{BufferUsages, DeviceType};

pub(crate) struct Wgpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
    properties: Properties,
    pipelines: Pipelines,
    buffers: Pool<wgpu::Buffer>,
    read_back: Option<wgpu::Buffer>,
    mirror: Option<wgpu::TextureView>,
    /// The last two submissions.
    running: VecDeque<wgpu::SubmissionIndex>,
    /// The first error that no call returned. wgpu would panic with it.
    fault: Arc<OnceLock<String>>,
}

fn mirror_size(rows: u32) -> wgpu::Extent3d {
    wgpu::Extent3d { width: MIRROR_WIDTH, height: rows, depth_or_array_layers: 1 }
}

impl Wgpu {
    pub fn open(hardware_only: bool, options: &Options) -> Result<Self> {
        let adapter = adapter::best(hardware_only)?;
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

        Ok(Self {
            pipelines: Pipelines::new(&device, properties.deep),
            device,
            queue,
            properties,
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
            layout: &self.pipelines.bindings,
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
                    pass.set_pipeline(&self.pipelines.get(&self.device, dispatch.variant));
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
