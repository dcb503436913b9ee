//! The Vulkan backend: runs frame plans on one queue, through ash.

mod context;
mod image;
mod instance;
mod memory;
mod mirror;
mod pipelines;
mod raster;
mod submission;
mod surface;
mod swapchain;

use crate::adapters::{Adapter, Wish, unavailable};
use crate::gpu::Gpu;
use crate::gpu::plan::{BufferId, Device, Frame, Pipeline, Plan, Properties, Setup, Step, Window};
use crate::gpu::raster::steps::{ImageId, Place, Purpose};
use crate::window::detached;
use ash::vk;
use context::Context;
use gpu_allocator::MemoryLocation;
use instance::Instance;
use memory::{Buffer, Memory};
use mirror::Mirror;
use pipelines::Pipelines;
use raster::Raster;
use rastrum_core::{Candidates, Kind, Pool, Result, window};
use std::sync::Arc;
use submission::Submission;
use surface::Surface;

pub(crate) fn adapters() -> Vec<Adapter> {
    match Instance::new(false).and_then(|instance| instance.devices()) {
        Ok(found) => found.into_iter().map(|(adapter, _)| adapter).collect(),
        Err(reason) => vec![Adapter::none(Kind::Vulkan, reason)],
    }
}

pub(crate) fn candidates(wish: Wish) -> Candidates {
    let listed =
        Instance::new(wish.window.is_some()).and_then(|it| Ok((it.devices()?, Arc::new(it))));
    match listed {
        Ok((found, instance)) => {
            Box::new(wish.rank(Kind::Vulkan, found).into_iter().map(move |found| {
                let context = Context::open(Arc::clone(&instance), found?, &wish.options)?;
                Gpu::open(Box::new(Vulkan::new(context)?), &wish.options)
            }))
        }
        Err(reason) => Box::new(std::iter::once(Err(unavailable(Kind::Vulkan, reason)))),
    }
}

pub(crate) struct Vulkan {
    /// This and the submissions are declared first, so that dropping waits for the device first.
    surface: Option<Surface>,
    /// The older first.
    submissions: [Submission; 2],
    pipelines: Pipelines,
    raster: Option<Raster>,
    buffers: Pool<Buffer>,
    read_back: Option<Buffer>,
    mirror: Option<Mirror>,
    /// Kept for its memory.
    regions: Vec<vk::BufferCopy>,
    memory: Arc<Memory>,
    context: Arc<Context>,
}

fn made(raster: &mut Option<Raster>) -> &mut Raster {
    raster.as_mut().expect("a plan names only images that were created")
}

impl Vulkan {
    fn new(context: Context) -> Result<Self> {
        let context = Arc::new(context);
        Ok(Self {
            surface: None,
            submissions: [Submission::new(&context)?, Submission::new(&context)?],
            pipelines: Pipelines::new(&context)?,
            buffers: Pool::default(),
            read_back: None,
            raster: None,
            mirror: None,
            regions: Vec::new(),
            memory: Memory::new(&context)?,
            context,
        })
    }

    /// Takes the older submission once it is done, and starts it as the newer.
    fn begin(&mut self) -> Result<()> {
        self.submissions[0].begin()?;
        self.submissions.swap(0, 1);
        self.submissions[1].barrier();
        Ok(())
    }
}

impl Device for Vulkan {
    fn properties(&self) -> &Properties {
        &self.context.properties
    }

    fn create_buffer(&mut self, size: u64) -> Result<BufferId> {
        self.buffers.insert(Buffer::new(&self.memory, size, MemoryLocation::GpuOnly)?).map(BufferId)
    }

    fn create_image(&mut self, size: [u32; 2], purpose: Purpose) -> Result<ImageId> {
        let raster = self.raster.take().map_or_else(|| Raster::new(&self.context), Ok)?;
        self.raster.insert(raster).create_image(&self.memory, size, purpose)
    }

    fn compile(&mut self, pipeline: Pipeline) -> Result<()> {
        match pipeline {
            Pipeline::Compositor(variant) => self.pipelines.get(variant).map(drop),
            Pipeline::Mesh(key) => made(&mut self.raster).compile(key),
        }
    }

    fn submit(&mut self, plan: &Plan, data: Window) -> Result<()> {
        let grows = plan.mirror_rows > self.mirror.as_ref().map_or(0, |mirror| mirror.rows);
        if grows {
            self.wait()?;
            self.mirror = Some(Mirror::new(&self.memory, plan.mirror_rows)?);
        }
        self.begin()?;
        let Self {
            submissions: [_, submission],
            pipelines,
            raster,
            buffers,
            mirror,
            regions,
            memory,
            ..
        } = self;
        if let Some(mirror) = mirror.as_mut() {
            mirror.image.lay_out(submission, vk::ImageLayout::GENERAL);
        }
        let buffer = |id: BufferId| buffers.get(id.0, "buffer");
        let mut held = submission.staging.take();
        let staging = Buffer::at_least(&mut held, memory, data.size, MemoryLocation::CpuToGpu)?;
        staging.mapped(data.size as usize).copy_from_slice(bytemuck::cast_slice(&plan.data));
        submission.copy(
            staging,
            buffer(data.buffer)?,
            &[vk::BufferCopy::default().size(data.size)],
        );
        submission.staging = held;

        let located = |place: Place| Ok(buffer(place.buffer.unwrap_or(data.buffer))?.raw);
        let mut uniforms = None;
        for step in &plan.steps {
            submission.barrier();
            match step {
                Step::Copies(group) => {
                    for run in
                        plan.copies[group.clone()].chunk_by(|a, b| a.to.buffer == b.to.buffer)
                    {
                        regions.clear();
                        regions.extend(run.iter().map(|copy| vk::BufferCopy {
                            src_offset: copy.from_offset,
                            dst_offset: copy.to.offset,
                            size: copy.to.size,
                        }));
                        submission.copy(
                            buffer(run[0].from.unwrap_or(data.buffer))?,
                            buffer(run[0].to.buffer)?,
                            regions,
                        );
                    }
                }
                Step::Mirror(copy) => {
                    let mirror = mirror.as_ref().expect("the plan has a mirror");
                    submission.copy_to_mirror(
                        buffer(copy.from.unwrap_or(data.buffer))?,
                        mirror,
                        copy,
                    );
                }
                Step::Dispatch(dispatch) => {
                    let mut bindings = [vk::DescriptorBufferInfo::default(); _];
                    for (binding, window) in bindings.iter_mut().zip(dispatch.bindings(data)) {
                        *binding = binding
                            .buffer(buffer(window.buffer)?.raw)
                            .offset(window.offset)
                            .range(window.size);
                    }
                    let pipeline = pipelines.get(dispatch.variant)?;
                    submission.dispatch(
                        pipelines,
                        pipeline,
                        &bindings,
                        mirror.as_ref(),
                        dispatch.workgroups,
                    )?;
                }
                Step::Pixels(copy) => made(raster).copy(submission, copy, &located)?,
                Step::Pass(pass) => {
                    let set = match uniforms {
                        Some(set) => set,
                        None => *uniforms.insert(
                            made(raster).bind_uniforms(submission, buffer(data.buffer)?.raw)?,
                        ),
                    };
                    made(raster).pass((submission, set), pass, &plan.raster_commands, &located)?;
                }
            }
        }
        submission.submit()?;
        for id in &plan.retired_images {
            submission.retired_pictures.push(made(raster).pictures.remove(id.0, "image")?);
        }
        for id in &plan.retired {
            submission.retired.push(buffers.remove(id.0, "buffer")?);
        }
        Ok(())
    }

    fn read(&mut self, window: Window, out: &mut [u8]) -> Result<()> {
        self.begin()?;
        let Self { submissions: [_, submission], buffers, read_back, memory, .. } = self;
        let staging = Buffer::at_least(read_back, memory, window.size, MemoryLocation::GpuToCpu)?;
        let region = vk::BufferCopy::default().src_offset(window.offset).size(window.size);
        submission.copy(buffers.get(window.buffer.0, "buffer")?, staging, &[region]);
        submission.host_barrier();
        submission.submit()?;
        submission.wait()?;
        out.copy_from_slice(staging.mapped(out.len()));
        Ok(())
    }

    fn wait(&mut self) -> Result<()> {
        self.submissions.iter_mut().try_for_each(Submission::wait)
    }

    fn attach(&mut self, window: &window::Window, setup: Option<&Setup>) -> Result<()> {
        let mut surface = Surface::new(&self.memory, window)?;
        setup.map(|setup| surface.prepare(setup)).transpose()?;
        self.surface = Some(surface);
        Ok(())
    }

    fn detach(&mut self) {
        self.surface = None;
    }

    fn present(&mut self, frame: &Frame) -> Result<bool> {
        let buffer = self.buffers.get(frame.pixels.buffer.0, "buffer")?;
        self.surface.as_mut().ok_or_else(detached)?.present(buffer, frame)
    }
}
