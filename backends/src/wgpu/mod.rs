//! The wgpu backend: runs frame plans over Vulkan, Metal, Direct3D 12 or OpenGL.

mod adapter;
mod context;
mod errors;
mod pipelines;
mod raster;
mod raster_pipelines;
mod steps;
mod surface;

use crate::Options;
use crate::adapters::{Adapter, Wish};
use crate::gpu::Gpu;
use crate::gpu::plan::*;
use crate::gpu::raster::steps::{ImageId, Purpose};
use crate::thread::Thread;
use crate::window::detached;
use adapter::Source;
use context::Context;
use errors::{lost, unavailable};
use pipelines::Pipelines;
use raster::Raster;
use rastrum_core::{Candidates, Kind, Pool, Result, window};
use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};
use surface::Surface;
use wgpu::BufferUsages;

/// On Direct3D 12, wgpu copies to any other offset through a buffer of its own, and so overwrites
/// what lies between the rows.
const PIXEL_COPY_ALIGNMENT: usize = 512;
const NO_DRIVER: &str = "no graphics driver was found";

pub(crate) fn adapters() -> Vec<Adapter> {
    let described =
        |found: Vec<(Adapter, Source)>| found.into_iter().map(|it| it.0).collect::<Vec<_>>();
    let mut found = described(adapter::modern());
    // On a thread of its own, so that an OpenGL context of the game's stays current.
    let (earlier, others) = (found.len(), Arc::new(OnceLock::new()));
    let answer = others.clone();
    drop(Thread::spawn(move || _ = answer.set(described(adapter::opengl(None, earlier)))));
    found.extend(Arc::into_inner(others).and_then(OnceLock::into_inner).unwrap_or_default());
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
    Box::new(
        modern
            .into_iter()
            .chain(opengl.flatten())
            .map(move |found| Gpu::open(Box::new(Wgpu::open(found?, &options)?), &options)),
    )
}

pub(crate) struct Wgpu {
    surface: Option<Surface>,
    context: Context,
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
    /// Last, as OpenGL needs its instance to destroy all else.
    source: Source,
}

fn raster(held: &mut Option<Raster>) -> &mut Raster {
    held.as_mut().expect("a plan names only images that were created")
}

impl Wgpu {
    fn open((adapter, source): (Adapter, Source), options: &Options) -> Result<Self> {
        let limits = source.adapter.limits();
        let mut features = source.adapter.features() & wgpu::Features::CLIP_DISTANCES;
        if !wants_clip_distances(options) {
            features = wgpu::Features::empty();
        }
        let properties = Properties {
            deep: options.is_deep(adapter.class),
            over_opengl: source.adapter.get_info().backend == wgpu::Backend::Gl,
            has_clip_distances: !features.is_empty(),
            prefers_srgb: options.prefers_srgb,
            adapter,
            max_binding_bytes: limits.max_storage_buffer_binding_size,
            max_buffer_bytes: limits.max_buffer_size,
            max_image_side: limits.max_texture_dimension_2d,
            pixel_copy_alignment: PIXEL_COPY_ALIGNMENT,
        };
        let context = Context::open(&source.adapter, features)?;
        Ok(Self {
            pipelines: Pipelines::new(&context.device, properties.deep),
            context,
            properties,
            buffers: Pool::default(),
            read_back: None,
            raster: None,
            mirror: None,
            running: VecDeque::new(),
            frames: VecDeque::new(),
            surface: None,
            source,
        })
    }

    fn buffer(&self, id: BufferId) -> Result<&wgpu::Buffer> {
        self.buffers.get(id.0, "buffer")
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
        self.buffers.insert(self.context.allocate(size, usage)?).map(BufferId)
    }

    fn create_image(&mut self, size: [u32; 2], purpose: Purpose) -> Result<ImageId> {
        let mut raster = self.raster.take().unwrap_or_else(|| Raster::new(&self.context.device));
        let bytes = 4 * u64::from(size[0]) * u64::from(size[1]);
        let image =
            self.context.with_room(bytes, || raster.image(&self.context.device, size, purpose));
        self.raster.insert(raster).images.insert(image?).map(ImageId)
    }

    fn compile(&mut self, pipeline: Pipeline) -> Result<()> {
        match pipeline {
            Pipeline::Compositor(variant) => self.pipelines.get(&self.context, variant).map(drop),
            Pipeline::Mesh(key) => raster(&mut self.raster).compile(&self.context, key),
        }
    }

    fn submit(&mut self, plan: &Plan, data: Window) -> Result<()> {
        if self.running.len() == 2 {
            let oldest = self.running.pop_front();
            self.context.wait_for(oldest)?;
        }
        self.context.fault_point();
        let commands = self.record(plan, data)?;
        self.running.extend(self.context.start(commands));
        // wgpu keeps a buffer or an image alive while a submission uses it.
        for id in &plan.retired_images {
            raster(&mut self.raster).images.remove(id.0, "image")?;
        }
        plan.retired.iter().try_for_each(|id| self.buffers.remove(id.0, "buffer").map(drop))?;
        self.context.check()
    }

    fn read(&mut self, window: Window, out: &mut [u8]) -> Result<()> {
        let staging = match self.read_back.take().filter(|buffer| buffer.size() >= window.size) {
            Some(buffer) => buffer,
            None => self
                .context
                .allocate(roomy(window.size), BufferUsages::MAP_READ | BufferUsages::COPY_DST)?,
        };
        let mut encoder = self.context.device.create_command_encoder(&Default::default());
        encoder.copy_buffer_to_buffer(
            self.buffer(window.buffer)?,
            window.offset,
            &staging,
            0,
            window.size,
        );
        self.context.start(encoder.finish());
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
        self.context.wait_for(None)
    }

    fn attach(&mut self, window: &window::Window, setup: Option<&Setup>) -> Result<()> {
        let mut surface = Surface::new(&self.source, &self.context, &self.properties, window)?;
        let prepared = setup.map(|setup| surface.prepare(&self.context, setup)).transpose();
        self.context.check().and(prepared)?;
        self.surface = Some(surface);
        Ok(())
    }

    fn detach(&mut self) {
        if self.surface.is_some() {
            // A lost device has nothing left to wait for.
            let _ = self.context.poll(None);
        }
        self.frames.clear();
        self.surface = None;
    }

    fn present(&mut self, frame: &Frame) -> Result<bool> {
        while self.frames.len() >= frame.setup.queue_length as usize {
            let oldest = self.frames.pop_front();
            self.context.wait_for(oldest)?;
        }
        self.context.fault_point();
        let buffer = self.buffers.get(frame.pixels.buffer.0, "buffer")?;
        let recorded =
            self.surface.as_mut().ok_or_else(detached)?.record(&self.context, buffer, frame);
        // To a surface, a lost device looks like its own loss.
        let Some((commands, image)) = self.context.check().and(recorded)? else { return Ok(false) };
        self.frames.extend(self.context.start(commands));
        let presented = self.context.attempt(|| self.context.queue.present(image))?;
        presented.map(|()| true).map_err(|refusal| crate::window::lost(refusal.reason))
    }
}
