//! The wgpu backend: runs frame plans over Vulkan, Metal, Direct3D 12 or OpenGL.

mod adapter;
mod errors;
mod pipelines;
mod raster;
mod raster_pipelines;
mod surface;

use crate::Options;
use crate::adapters::{Adapter, Wish};
use crate::faults::{self, Fault};
use crate::gpu::Gpu;
use crate::gpu::plan::*;
use crate::gpu::raster::steps::{ImageId, Place, Purpose};
use crate::gpu::variant::MIRROR_WIDTH;
use crate::window::detached;
use adapter::Source;
use errors::{lost, unavailable};
use pipelines::{MIRROR_FORMAT, Pipelines};
use raster::Raster;
use rastrum_core::{Candidates, Kind, Pool, Result, fail, window};
use std::collections::VecDeque;
use std::num::NonZeroU64;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};
use surface::Surface;
use wgpu::BufferUsages;

const NO_DRIVER: &str = "no graphics driver was found";

pub(crate) fn adapters() -> Vec<Adapter> {
    let described =
        |found: Vec<(Adapter, Source)>| found.into_iter().map(|it| it.0).collect::<Vec<_>>();
    let mut found = described(adapter::modern());
    // On a thread of its own, so that an OpenGL context of the game's stays current.
    let earlier = found.len();
    let opengl =
        std::thread::Builder::new().spawn(move || described(adapter::opengl(None, earlier)));
    found.extend(opengl.ok().and_then(|thread| thread.join().ok()).unwrap_or_default());
    if found.is_empty() { vec![Adapter::none(Kind::Wgpu, NO_DRIVER)] } else { found }
}

/// OpenGL is loaded only if nothing else will do. As it takes over the thread's context, it is
/// never for `auto`.
pub(crate) fn candidates(wish: Wish) -> Candidates {
    let (modern, options) = (adapter::modern(), wish.options);
    let earlier = modern.len();
    let (is_modern, is_opengl) =
        (wish.adapter as usize <= earlier, wish.adapter as usize > earlier);
    let modern = if earlier > 0 && is_modern { wish.rank(Kind::Wgpu, modern) } else { Vec::new() };
    let opengl = std::iter::once_with(move || {
        let is_wanted = !wish.hardware_only && (is_opengl || wish.adapter == 0);
        let found =
            if is_wanted { adapter::opengl(wish.window.as_ref(), earlier) } else { Vec::new() };
        match found[..] {
            [] if is_wanted && wish.window.is_some() => {
                vec![Err(unavailable("OpenGL did not open on the window's display"))]
            }
            [] if earlier == 0 => vec![Err(unavailable(NO_DRIVER))],
            [] if !is_opengl => Vec::new(),
            _ => wish.rank(Kind::Wgpu, found),
        }
    });
    Box::new(modern.into_iter().chain(opengl.flatten()).map(move |found| {
        Ok(Box::new(Gpu::new(Box::new(Wgpu::open(found?, &options)?), &options)) as _)
    }))
}

pub(crate) struct Wgpu {
    surface: Option<Surface>,
    device: wgpu::Device,
    queue: wgpu::Queue,
    properties: Properties,
    pipelines: Pipelines,
    raster: Option<Raster>,
    buffers: Pool<wgpu::Buffer>,
    read_back: Option<wgpu::Buffer>,
    mirror: Option<wgpu::TextureView>,
    /// The last two submissions.
    running: VecDeque<wgpu::SubmissionIndex>,
    /// The submissions of the frames that may be unfinished.
    frames: VecDeque<wgpu::SubmissionIndex>,
    /// The first error that no call returned. wgpu would panic with it.
    fault: Arc<OnceLock<String>>,
    /// Last, as OpenGL needs its instance to destroy all else.
    source: Source,
}

fn mirror_size(rows: u32) -> wgpu::Extent3d {
    wgpu::Extent3d { width: MIRROR_WIDTH, height: rows, depth_or_array_layers: 1 }
}

fn raster(held: &mut Option<Raster>) -> &mut Raster {
    held.as_mut().expect("a plan names only images that were created")
}

impl Wgpu {
    fn open((adapter, source): (Adapter, Source), options: &Options) -> Result<Self> {
        let limits = source.adapter.limits();
        let properties = Properties {
            deep: options.is_deep(adapter.class),
            over_opengl: source.adapter.get_info().backend == wgpu::Backend::Gl,
            prefers_srgb: options.prefers_srgb,
            adapter,
            max_binding_bytes: limits.max_storage_buffer_binding_size,
            max_buffer_bytes: limits.max_buffer_size,
            max_image_side: limits.max_texture_dimension_2d,
        };
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: limits,
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) =
            pollster::block_on(source.adapter.request_device(&descriptor)).map_err(unavailable)?;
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
            raster: None,
            mirror: None,
            running: VecDeque::new(),
            frames: VecDeque::new(),
            surface: None,
            fault,
            source,
        })
    }

    fn check(&self) -> Result<()> {
        self.fault.get().map_or(Ok(()), |fault| Err(lost(fault)))
    }

    /// Where a test can have the device lost. It really is, so that what follows meets what it would.
    fn fault_point(&self) {
        if faults::point(Fault::Device).is_err() {
            self.device.destroy();
            let _ = self.poll(None);
        }
    }

    fn buffer(&self, id: BufferId) -> Result<&wgpu::Buffer> {
        self.buffers.get(id.0, "buffer")
    }

    fn allocate(&self, size: u64, usage: BufferUsages) -> Result<wgpu::Buffer> {
        let descriptor =
            wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        self.with_room(size, || self.device.create_buffer(&descriptor))
    }

    /// Makes something of about this many bytes, if the device has the memory.
    fn with_room<T>(&self, size: u64, make: impl FnOnce() -> T) -> Result<T> {
        self.fault_point();
        faults::point(Fault::Memory)?;
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let made = make();
        if pollster::block_on(scope.pop()).is_some() {
            fail!(OutOfMemory, "the GPU has no room for {size} more bytes");
        }
        self.check().map(|()| made)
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
        self.fault_point();
        self.poll(submission_index)?;
        self.check()
    }

    fn poll(&self, submission_index: Option<wgpu::SubmissionIndex>) -> Result<()> {
        let wait = || self.device.poll(wgpu::PollType::Wait { submission_index, timeout: None });
        // wgpu panics if it is this wait that finds the device lost.
        let polled =
            catch_unwind(AssertUnwindSafe(wait)).map_err(|_| lost("the device is lost"))?;
        polled.map(drop).map_err(lost)
    }

    fn start(&self, commands: wgpu::CommandBuffer) -> Option<wgpu::SubmissionIndex> {
        self.fault_point();
        self.queue.submit([commands])
    }
}

impl Device for Wgpu {
    fn properties(&self) -> &Properties {
        &self.properties
    }

    fn create_buffer(&mut self, size: u64) -> Result<BufferId> {
        let usage = BufferUsages::STORAGE
            | BufferUsages::UNIFORM
            | BufferUsages::VERTEX
            | BufferUsages::INDEX
            | BufferUsages::COPY_SRC
            | BufferUsages::COPY_DST;
        self.buffers.insert(self.allocate(size, usage)?).map(BufferId)
    }

    fn create_image(&mut self, size: [u32; 2], purpose: Purpose) -> Result<ImageId> {
        let mut raster = self.raster.take().unwrap_or_else(|| Raster::new(&self.device));
        let bytes = 4 * u64::from(size[0]) * u64::from(size[1]);
        let image = self.with_room(bytes, || raster.image(&self.device, size, purpose));
        self.raster.insert(raster).images.insert(image?).map(ImageId)
    }

    fn submit(&mut self, plan: &Plan, data: Window) -> Result<()> {
        if self.running.len() == 2 {
            let oldest = self.running.pop_front();
            self.wait_for(oldest)?;
        }
        self.fault_point();
        self.grow_mirror(plan.mirror_rows);
        self.queue.write_buffer(self.buffer(data.buffer)?, 0, bytemuck::cast_slice(&plan.data));
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let buffers = |place: Place| {
            self.buffers.get(place.buffer.unwrap_or(data.buffer).0, "buffer").cloned()
        };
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
                Step::Pixels(copy) => {
                    raster(&mut self.raster).copy(&mut encoder, copy, &buffers)?
                }
                Step::Pass(pass) => {
                    raster(&mut self.raster).pass(
                        (&self.device, &mut encoder),
                        pass,
                        &plan.raster_commands,
                        &buffers,
                    )?;
                }
            }
        }
        self.running.extend(self.start(encoder.finish()));
        // wgpu keeps a buffer or an image alive while a submission uses it.
        for id in &plan.retired_images {
            raster(&mut self.raster).images.remove(id.0, "image")?;
        }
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
        self.start(encoder.finish());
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

    fn attach(&mut self, window: &window::Window, setup: Option<&Setup>) -> Result<()> {
        let mut surface = Surface::new(&self.source, &self.device, &self.properties, window)?;
        let prepared = setup.map(|setup| surface.prepare(&self.device, setup)).transpose();
        self.check().and(prepared)?;
        self.surface = Some(surface);
        Ok(())
    }

    fn detach(&mut self) {
        if self.surface.is_some() {
            // A lost device has nothing left to wait for.
            let _ = self.poll(None);
        }
        self.frames.clear();
        self.surface = None;
    }

    fn present(&mut self, frame: &Frame) -> Result<bool> {
        while self.frames.len() >= frame.setup.queue_length as usize {
            let oldest = self.frames.pop_front();
            self.wait_for(oldest)?;
        }
        self.fault_point();
        let buffer = self.buffers.get(frame.pixels.buffer.0, "buffer")?;
        let recorded =
            self.surface.as_mut().ok_or_else(detached)?.record(&self.device, buffer, frame);
        // To a surface, a lost device looks like its own loss.
        let Some((commands, image)) = self.check().and(recorded)? else { return Ok(false) };
        self.frames.extend(self.start(commands));
        self.check()?;
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        self.queue.present(image);
        let error = pollster::block_on(scope.pop());
        self.check()?;
        error.map_or(Ok(true), |error| Err(crate::window::lost(errors::one_line(error))))
    }
}
