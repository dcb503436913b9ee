//! The renderer: owns the resources, batches quads, and drives one backend.
//!
//! Calls take effect in call order. Quads wait in a batch until the target changes, something that
//! they read is written, the batch is full, or their result is needed.

mod canvas;
mod compose;
mod driver;
mod frames;
mod images;
mod lists;
mod magnify;
mod meshes;
mod palettes;
mod pick;
mod present;
mod recovery;
mod shapes;
mod texels;
mod text;
mod text_sheet;

use crate::abi::*;
use crate::area::Area;
use crate::encode::{Destination, Encoder, Recording};
use crate::font::Face;
use crate::images::{Bitmap, Images, Storage};
use crate::mesh::{Assets, MeshRecording, PassList};
use crate::palette::Colors;
use crate::repaint::Repainter;
use crate::view::Mapping;
use crate::{Backend, Budget, Claim, Pool, Result};
use canvas::CanvasState;
pub use driver::Log;
use frames::timed;

/// Everything that one game draws with.
pub struct Renderer {
    backend: Box<dyn Backend>,
    driver: driver::Driver,
    screen: present::Screen,
    lost: recovery::Lost,
    frames: frames::Frames,
    images: Images,
    palettes: Pool<Colors>,
    canvases: Pool<CanvasState>,
    lists: Pool<Vec<Quad>>,
    /// What a scene fills, which then changes places with the game's list.
    spare_list: Vec<Quad>,
    /// Of the arrays of all lists, those of meshes too.
    list_claim: Claim,
    fonts: Pool<Face>,
    assets: Assets,
    mesh_lists: Pool<PassList>,
    recording: Recording,
    repainter: Repainter,
    mesh_recording: MeshRecording,
    /// The slot that either recording's commands draw on, if there are any.
    pending_target: Option<u32>,
    /// The last revision given to a palette or a mapping.
    revision: u64,
    stats: Stats,
    shapes: shapes::Stock,
    text: text::Stock,
    /// Images for the renderer's own use, each replaced when it no longer suits.
    scratch: [Image; 5],
}

/// What a scratch image is for.
#[derive(Clone, Copy)]
enum Scratch {
    /// Pixels on their way from the host to a target that is on the device.
    Upload,
    /// The middle of a copy within one image.
    Copy,
    /// A composition that cannot be drawn in the game's memory.
    Output,
    /// A composition on its way from a GPU to the window.
    Window,
    /// A zoomed-in list at 1:1.
    Unzoomed,
}

impl Renderer {
    /// A renderer with no resources of the game's yet.
    pub fn new(backend: Box<dyn Backend>) -> Result<Self> {
        let budget = &Budget::default();
        let (mut images, mut palettes) = (Images::within(budget), Pool::within(budget));
        let mut recording = Recording::default();
        recording.restart();
        Ok(Self {
            shapes: shapes::Stock::new(&mut images, &mut palettes)?,
            text: text::Stock::new(&mut images)?,
            backend,
            driver: Default::default(),
            screen: Default::default(),
            lost: Default::default(),
            frames: Default::default(),
            images,
            palettes,
            canvases: Pool::within(budget),
            lists: Pool::within(budget),
            fonts: Pool::within(budget),
            assets: Assets { meshes: Pool::within(budget), textures: Pool::within(budget) },
            spare_list: Vec::new(),
            list_claim: budget.nothing(),
            mesh_lists: Pool::within(budget),
            mesh_recording: MeshRecording::default(),
            recording,
            repainter: Repainter::default(),
            pending_target: None,
            revision: 0,
            stats: Stats::default(),
            scratch: Default::default(),
        })
    }

    /// What all that it keeps counts against, scenes included.
    pub fn budget(&self) -> &Budget {
        self.images.budget()
    }

    /// Starts all the drawing asked for so far. A GPU may still be at it afterwards.
    pub fn flush(&mut self) -> Result<()> {
        self.draw_pending()?;
        self.persist(|this| timed(&mut this.stats.draw_nanoseconds, || this.backend.submit()))
    }

    /// Returns once all the drawing asked for so far is done.
    pub fn finish(&mut self) -> Result<()> {
        self.flush()?;
        self.persist(|this| timed(&mut this.stats.wait_nanoseconds, || this.backend.wait()))
    }

    fn next_revision(&mut self) -> u64 {
        self.revision += 1;
        self.revision
    }

    /// Hands the batch in hand to the backend.
    fn draw_pending(&mut self) -> Result<()> {
        if self.mesh_recording.is_open {
            return self.draw_pending_meshes();
        }
        let mut drawn = Ok(());
        if let Some(target) = self.pending_target.take()
            && !self.recording.batch.commands.is_empty()
        {
            drawn = self.persist(|this| this.draw_batch(target));
        }
        self.recording.restart();
        drawn
    }

    /// One attempt at the batch in hand, which is not empty and stays there.
    fn draw_batch(&mut self, target: u32) -> Result<()> {
        let Self { backend, images, recording, repainter, stats, lost, .. } = self;
        let Recording { batch, leaves_opaque, .. } = recording;
        stats.batches += 1;
        let (kept, drawn) = timed(&mut stats.draw_nanoseconds, || {
            repainter
                .draw(images, target, batch, |images, batch| backend.draw(images, target, batch))
        });
        stats.kept_pixels += kept;
        // A failed draw may yet be done again, on the pixels as they were.
        let is_known = drawn.is_ok() && !lost.follow(images, target, batch);
        images[target].opaque = *leaves_opaque && is_known;
        drawn
    }

    /// Makes the host's copy of `area` of a bitmap show every draw so far.
    fn settle(&mut self, slot: u32, area: Area) -> Result<()> {
        if self.pending_target == Some(slot) {
            self.draw_pending()?;
        }
        self.persist(|this| this.download(slot, area))?;
        if self.lost.has(slot) { recovery::refuse_lost() } else { Ok(()) }
    }

    /// One attempt to bring back `area` of a bitmap, if it is newer on the device.
    #[inline]
    fn download(&mut self, slot: u32, area: Area) -> Result<()> {
        let Self { backend, images, stats, .. } = self;
        if images[slot].newer_on_device {
            timed(&mut stats.wait_nanoseconds, || backend.download(images, slot, area))?;
            stats.downloaded_bytes += (area.rows().len() * images[slot].pitch()) as u64;
            images[slot].newer_on_device = area != images[slot].area();
        }
        Ok(())
    }

    /// Draws whatever is waiting to read or write a bitmap that is about to change.
    fn before_write(&mut self, slot: u32) -> Result<()> {
        let is_read = *self.images[slot].read_by_batch.get_mut() == self.recording.serial;
        if is_read || self.pending_target == Some(slot) { self.draw_pending() } else { Ok(()) }
    }

    /// Notes a change to the host's copy of a bitmap.
    fn after_write(&mut self, slot: u32, area: Area) {
        self.images.touch(slot);
        self.backend.invalidate(slot, area);
        if area == self.images[slot].area() {
            self.lost.set(slot, false);
        }
    }

    /// Removes a live bitmap.
    fn release(&mut self, slot: u32, id: u64) -> Result<()> {
        self.before_write(slot)?;
        self.backend.release(slot);
        self.lost.set(slot, false);
        self.images.pool.remove(id, "image").map(drop)
    }

    /// Makes the recording ready for commands that draw on `target`.
    #[inline]
    fn aim_at(&mut self, target: u32) -> Result<()> {
        if self.pending_target != Some(target)
            || self.recording.is_full()
            || self.mesh_recording.is_open
        {
            self.draw_pending()?;
            self.pending_target = Some(target);
            self.recording.leaves_opaque = self.images[target].opaque;
        }
        Ok(())
    }

    /// Draws one quad on an image, in the image's own pixels.
    fn draw_on_image(&mut self, target: u32, quad: &Quad) -> Result<()> {
        self.aim_at(target)?;
        self.record_plainly(Some(target), self.images[target].area(), |encoder| encoder.add(quad))
    }

    /// Records quads with no view and no defaults, for an image or for the game's RGBA memory.
    fn record_plainly(
        &mut self,
        target: Option<u32>,
        area: Area,
        add: impl FnOnce(&mut Encoder<'_>) -> Result<()>,
    ) -> Result<()> {
        let to = Destination {
            target,
            indexed: target.is_some_and(|slot| self.images[slot].storage.is_indexed()),
            mapping: &Mapping::identity(area),
            clip: area,
            palette: Palette::default(),
            translucency: Table::default(),
        };
        let Self { images, palettes, recording, stats, .. } = self;
        Encoder { images, palettes, recording, stats, to }.all_or_nothing(add)
    }

    /// A scratch image of exactly this size, and its slot. Its contents are arbitrary.
    fn scratch(&mut self, purpose: Scratch, size: Area, storage: Storage) -> Result<(Image, u32)> {
        let held = self.scratch[purpose as usize];
        if let Ok(slot) = self.images.image(held, "scratch") {
            let bitmap = &self.images[slot];
            if (bitmap.width, bitmap.height, bitmap.storage)
                == (size.width(), size.height(), storage)
            {
                return Ok((held, slot));
            }
            self.release(slot, held.id)?;
        }
        let made = Image {
            id: self.images.insert(Bitmap::new(
                self.budget(),
                size.width(),
                size.height(),
                storage,
            )?)?,
        };
        self.scratch[purpose as usize] = made;
        Ok((made, self.images.image(made, "scratch")?))
    }
}
