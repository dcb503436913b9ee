//! The device's copies of meshes and textures, and the attachments of targets.

use super::steps::{ImageId, PixelCopy, Place, Purpose, Sampling};
use crate::gpu::plan::{BINDING_ALIGNMENT, Step, Window, roomy};
use crate::gpu::queue::{MAX_TRANSFER_BYTES, Queue};
use crate::gpu::residence::Residence;
use rastrum_core::Result;
use rastrum_core::area::Area;
use rastrum_core::mesh::batch::MeshBatch;
use rastrum_core::mesh::{Assets, Mipmaps};
use rustc_hash::FxHashMap;

/// Up to this much of a batch's own geometry goes in the data of each plan that draws it. More is
/// uploaded once, however many plans there are.
const MAX_INLINE_BYTES: usize = 1 << 20;

/// An image and its size in bytes.
type Held = (ImageId, u64);

pub(in crate::gpu) struct Stock {
    pub meshes: Residence,
    /// By slot.
    textures: FxHashMap<u32, Held>,
    /// By the target's slot, each with whether its depths have yet to be set.
    attachments: FxHashMap<u32, (Held, bool)>,
    /// A texture for the draws that have none.
    blank: Option<ImageId>,
    /// For a batch's own vertices and indices.
    geometry: Option<Window>,
}

fn create(queue: &mut Queue, size: [usize; 2], purpose: Purpose) -> Result<Held> {
    Ok((
        queue.create_image(size.map(|side| side as u32), purpose)?,
        4 * size[0] as u64 * size[1] as u64,
    ))
}

impl Stock {
    pub fn new(max_page_bytes: u64) -> Self {
        let (textures, attachments, blank, geometry) = Default::default();
        Self { meshes: Residence::new(max_page_bytes), textures, attachments, blank, geometry }
    }

    pub fn release_texture(&mut self, queue: &mut Queue, slot: u32) {
        self.textures.remove(&slot).into_iter().for_each(|held| queue.retire_image(held));
    }

    pub fn release_target(&mut self, queue: &mut Queue, slot: u32) {
        self.attachments.remove(&slot).into_iter().for_each(|(held, _)| queue.retire_image(held));
    }

    /// Puts on the device all that a batch reads.
    pub(super) fn prepare(
        &mut self,
        queue: &mut Queue,
        assets: &Assets,
        batch: &MeshBatch,
    ) -> Result<()> {
        for draw in batch.draws() {
            if let Some(slot) = draw.mesh {
                self.meshes.prepare_source(queue, slot, &assets.meshes[slot].row)?;
            }
            if let Some(slot) = draw.style.texture.filter(|slot| !self.textures.contains_key(slot))
            {
                self.textures.insert(slot, upload_texture(queue, &assets.textures[slot])?);
            }
        }
        if self.blank.is_none() {
            let sampling = Sampling { levels: 1, linear: false, clamped: [true; 2], anisotropy: 1 };
            self.blank = Some(queue.create_image([1; 2], Purpose::Texture(sampling))?);
        }
        self.prepare_geometry(queue, batch)
    }

    fn prepare_geometry(&mut self, queue: &mut Queue, batch: &MeshBatch) -> Result<()> {
        let bytes = batch.geometry_bytes();
        if bytes <= MAX_INLINE_BYTES {
            return Ok(());
        }
        let whole = match self.geometry.filter(|held| held.size >= bytes as u64) {
            Some(held) => held,
            None => {
                let grown = queue.create_buffer(roomy(bytes as u64))?;
                self.geometry.replace(grown).into_iter().for_each(|old| queue.retire(old));
                grown
            }
        };
        queue.upload(bytemuck::cast_slice(&batch.vertices), whole.buffer, 0)?;
        queue.upload(&batch.indices, whole.buffer, size_of_val(&batch.vertices[..]) as u64)
    }

    /// Where a prepared batch's own vertices and indices are, unless they are left to the plan.
    pub(super) fn geometry(&self, batch: &MeshBatch) -> Option<[Place; 2]> {
        let whole = self.geometry.filter(|_| batch.geometry_bytes() > MAX_INLINE_BYTES)?;
        let offsets = [0, size_of_val(&batch.vertices[..]) as u64];
        Some(offsets.map(|offset| Place { buffer: Some(whole.buffer), offset }))
    }

    /// Of a prepared batch.
    pub(super) fn blank(&self) -> ImageId {
        self.blank.expect("the batch is prepared")
    }

    /// Of a prepared batch.
    pub(super) fn texture(&self, slot: u32) -> ImageId {
        self.textures[&slot].0
    }

    pub(super) fn attachment(
        &mut self,
        queue: &mut Queue,
        slot: u32,
        whole: Area,
    ) -> Result<ImageId> {
        if let Some(((image, _), _)) = self.attachments.get(&slot) {
            return Ok(*image);
        }
        let held = create(queue, [whole.columns().len(), whole.rows().len()], Purpose::Attachment)?;
        self.attachments.insert(slot, (held, true));
        Ok(held.0)
    }

    /// Whether a target's attachment has not been drawn on, as it is about to be.
    pub(super) fn take_unused(&mut self, slot: u32) -> bool {
        self.attachments.get_mut(&slot).is_some_and(|(_, unused)| std::mem::take(unused))
    }
}

fn upload_texture(queue: &mut Queue, texture: &Mipmaps) -> Result<Held> {
    let Mipmaps { texels, levels, linear, clamped, anisotropy, .. } = texture;
    let sampling = Sampling {
        levels: levels.len() as u32,
        linear: *linear,
        clamped: *clamped,
        anisotropy: *anisotropy,
    };
    let held = create(queue, [levels[0].width, levels[0].height], Purpose::Texture(sampling))?;
    for (number, level) in (0..).zip(levels) {
        upload(queue, (held.0, number), [level.width, level.height], |y| &texels[level.row(y)])?;
        queue.uploaded_bytes += 4 * (level.width * level.height) as u64;
    }
    Ok(held)
}

/// Fills one level of an image.
fn upload<'a>(
    queue: &mut Queue,
    (image, level): (ImageId, u32),
    [width, height]: [usize; 2],
    row: impl Fn(usize) -> &'a [u32],
) -> Result<()> {
    let pitch = (4 * width).next_multiple_of(BINDING_ALIGNMENT as usize);
    for top in (0..height).step_by(MAX_TRANSFER_BYTES / pitch) {
        queue.make_room()?;
        let bottom = height.min(top + MAX_TRANSFER_BYTES / pitch);
        let start = queue.plan.append(&[], BINDING_ALIGNMENT) as usize;
        for y in top..bottom {
            queue.plan.data.extend_from_slice(row(y));
            queue.plan.data.resize(start + (y + 1 - top) * pitch / 4, 0);
        }
        let area = Area { left: 0, top: top as i32, right: width as i32, bottom: bottom as i32 };
        let rows = Place { buffer: None, offset: 4 * start as u64 };
        queue.plan.steps.push(Step::Pixels(PixelCopy {
            image,
            level,
            area,
            rows,
            pitch: pitch as u32,
            outward: false,
        }));
    }
    Ok(())
}
