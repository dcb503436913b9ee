//! What the Vulkan and wgpu backends share: all but the calls to the device.
//!
//! Quads are drawn by a compute shader over bins of the target, which is exact where fixed-function
//! blending is not, and can look up a table by the destination. A batch becomes one dispatch, and
//! is split only where it needs another binding, more bin memory, or a deeper bin than is safe.

mod mirror;
pub(crate) mod plan;
mod queue;
pub(crate) mod raster;
mod records;
mod residence;
mod screen;
mod segment;
pub(crate) mod variant;
mod windows;

use crate::adapters::unavailable;
use crate::window::{detached, lost};
use crate::{Adapter, Kind, Options};
use plan::{Device, Pipeline};
use queue::Queue;
use raster::Stock;
use rastrum_core::area::Area;
use rastrum_core::batch::Batch;
use rastrum_core::images::{Images, Storage};
use rastrum_core::mesh::Assets;
use rastrum_core::mesh::batch::MeshBatch;
use rastrum_core::window::{NativeWindow, Picture, Presentation, Shown, Window};
use rastrum_core::{Backend, Result};
use records::Context;
use residence::Residence;
use screen::Screen;
use segment::{Planner, Segment};
use std::sync::{Arc, Weak};
use variant::Variant;

/// The compositor counts bytes in 32 bits, with a bit to spare.
const MAX_BINDING_BYTES: u64 = 1 << 30;
/// The least that `Options::max_binding_bytes` can ask for: half of it holds a few of the longest rows.
const MIN_BINDING_BYTES: u64 = 1 << 20;

/// A backend on any device.
pub(crate) struct Gpu {
    queue: Queue,
    residence: Residence,
    segment: Segment,
    stock: Stock,
    screen: Option<Screen>,
    /// The one window that it may be attached to, once it has been.
    first_window: Option<Weak<dyn NativeWindow>>,
    /// A power of two.
    binding_bytes: u64,
}

impl Gpu {
    /// Refuses a device whose driver cannot compile even the plainest shader.
    pub fn open(mut device: Box<dyn Device>, options: &Options) -> Result<Box<dyn Backend>> {
        let plainest = Variant::choose(false, 0, device.properties().deep);
        let compiled = device.compile(Pipeline::Compositor(plainest));
        let properties = device.properties();
        let Adapter { kind, name, .. } = &properties.adapter;
        compiled.map_err(|error| unavailable(*kind, error.within(name)))?;
        let wanted = options.max_binding_bytes.map_or(MAX_BINDING_BYTES, u64::from);
        let most =
            wanted.clamp(MIN_BINDING_BYTES, MAX_BINDING_BYTES).min(properties.max_binding_bytes);
        let binding_bytes = 1 << most.min(properties.max_buffer_bytes).ilog2();
        Ok(Box::new(Self {
            queue: Queue::new(device),
            residence: Residence::new(binding_bytes),
            segment: Segment::default(),
            stock: Stock::new(binding_bytes),
            screen: None,
            first_window: None,
            binding_bytes,
        }))
    }
}

impl Backend for Gpu {
    fn adapter(&self) -> (Kind, u32) {
        let adapter = &self.queue.properties().adapter;
        (adapter.kind, adapter.number)
    }

    fn description(&self) -> &str {
        &self.queue.properties().adapter.name
    }

    fn draw(&mut self, images: &mut Images, target: u32, batch: &Batch) -> Result<()> {
        let Self { queue, residence, segment, .. } = self;
        queue.begin_batch();
        let sources = || batch.commands.iter().flat_map(|command| batch.reads(command)).flatten();
        let mut has_newcomers = false;
        for slot in sources() {
            if !has_newcomers && !residence.is_resident(slot) {
                has_newcomers = true;
                residence.expect(images, sources());
            }
            residence.prepare_source(queue, slot, &images[slot])?;
        }
        let first = &batch.commands[0];
        let overwritten = first.overwrites && first.bounds == images[target].area();
        residence.prepare_target(queue, target, &images[target], overwritten)?;
        images[target].newer_on_device = true;

        let context = Context { images, batch, indexed: images[target].storage != Storage::Rgba };
        let (binding_bytes, shared, has_drawn) = (self.binding_bytes, None, false);
        Planner { queue, residence, segment, context, target, binding_bytes, shared, has_drawn }
            .plan()
    }

    fn draw_meshes(
        &mut self,
        images: &mut Images,
        assets: &Assets,
        target: u32,
        batch: &MeshBatch,
    ) -> Result<()> {
        let Self { queue, residence, stock, .. } = self;
        queue.begin_batch();
        raster::draw((queue, residence, stock), (images, target), assets, batch)
    }

    fn invalidate_mesh(&mut self, slot: u32, area: Area) {
        self.stock.meshes.invalidate(slot, area);
    }

    fn release_mesh(&mut self, slot: u32) {
        self.stock.meshes.release(&mut self.queue, slot);
    }

    fn release_texture(&mut self, slot: u32) {
        self.stock.release_texture(&mut self.queue, slot);
    }

    fn invalidate(&mut self, slot: u32, area: Area) {
        self.residence.invalidate(slot, area);
    }

    fn release(&mut self, slot: u32) {
        self.residence.release(&mut self.queue, slot);
        self.stock.release_target(&mut self.queue, slot);
    }

    fn download(&mut self, images: &mut Images, slot: u32, area: Area) -> Result<()> {
        let ((whole, offset), pitch) = (self.residence.locate(slot), images[slot].pitch());
        let bytes = area.rows().start * pitch..area.rows().end * pitch;
        self.queue.read(
            whole.buffer,
            offset + bytes.start as u64,
            &mut images[slot].bytes_mut()[bytes],
        )
    }

    fn submit(&mut self) -> Result<()> {
        self.queue.submit()
    }

    fn wait(&mut self) -> Result<()> {
        self.queue.wait()
    }

    fn attach(&mut self, window: &Window, presentation: &Presentation) -> Result<()> {
        // Mesa remembers an X connection by its address, which a later one may come to have.
        let held = Arc::downgrade(window);
        if !self.first_window.get_or_insert_with(|| held.clone()).ptr_eq(&held) {
            return Err(lost("the device has served another, and has to be opened again"));
        }
        self.screen = Some(Screen::new(&mut *self.queue.device, window, presentation)?);
        Ok(())
    }

    fn detach(&mut self) {
        self.queue.device.detach();
        self.screen = None;
    }

    fn is_tied_to_display(&self) -> bool {
        self.queue.properties().over_opengl
    }

    fn wait_for_window(&mut self, presentation: &Presentation) -> Result<bool> {
        self.screen.as_mut().ok_or_else(detached)?.wait(&mut *self.queue.device, presentation)
    }

    fn present(
        &mut self,
        images: &Images,
        picture: Picture<'_>,
        how: &Presentation,
    ) -> Result<Shown> {
        let Picture::Image(slot) = picture else { unreachable!("a GPU is given an image") };
        self.queue.submit()?;
        let (whole, offset) = self.residence.locate(slot);
        let rows = (
            plan::Window { offset, size: whole.size - offset, ..whole },
            images[slot].stride as u32,
        );
        self.screen.as_mut().ok_or_else(detached)?.show(&mut *self.queue.device, rows, how)
    }

    fn uploaded_bytes(&self) -> u64 {
        self.queue.uploaded_bytes
    }
}
