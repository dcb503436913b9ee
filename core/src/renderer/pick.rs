//! Picking: the list is walked backward through the code that draws it, so the two always agree.

use super::Renderer;
use crate::Result;
use crate::abi::*;
use crate::area::Area;
use crate::batch::{Batch, Command, Source};
use crate::color::alpha;
use crate::encode::{Destination, Encoder, Recording};

impl Renderer {
    /// The last quad of a list that a canvas would draw on a pixel of its target.
    pub fn pick(&mut self, canvas: Canvas, list: List, pixel: Point) -> Result<Hit> {
        let canvas = self.canvases.slot(canvas.id, "canvas")?;
        let list = self.lists.slot(list.id, "list")?;
        let to = self.canvases[canvas].destination(&self.images)?;
        let clip = to.clip.intersect(Area::new(pixel.x, pixel.y, 1, 1));
        let missed = Hit { index: -1, ..Hit::default() };
        if clip.is_empty() {
            return Ok(missed);
        }
        let Point { x, y } = to.mapping.to_world(pixel.x, pixel.y);

        for index in (0..self.lists[list].len()).rev() {
            let quad = &self.lists[list][index];
            if quad.has(QUAD_UNPICKABLE)
                || quad.flags & (QUAD_MARKER | QUAD_PICK_BOX) == QUAD_MARKER
            {
                continue;
            }
            let name = |error: crate::Error| error.within(format_args!("list[{index}]"));
            let area = quad.clipped(quad.shape(&self.images).map_err(name)?.area);
            if !area.overlaps(Area::new(x, y, 1, 1)) {
                continue;
            }
            let quad = *quad;
            if quad.has(QUAD_PICK_BOX) || self.draws_on(canvas, &quad, clip).map_err(name)? {
                return Ok(Hit { tag: quad.tag, index: index as i32, role: quad.role.into() });
            }
        }
        Ok(missed)
    }

    /// Whether a quad has something to draw on the one pixel in `clip`.
    fn draws_on(&mut self, canvas: u32, quad: &Quad, clip: Area) -> Result<bool> {
        for image in [quad.image, quad.mask] {
            if let Ok(slot) = self.images.image(image, "image") {
                self.settle(slot, self.images[slot].area())?;
            }
        }
        let to = Destination { clip, ..self.canvases[canvas].destination(&self.images)? };
        // With the pending batch's serial, so that no image is marked as unread by it.
        let mut recording = Recording::default();
        recording.serial = self.recording.serial;
        let (images, palettes, stats) = (&self.images, &self.palettes, &mut Stats::default());
        Encoder { images, palettes, recording: &mut recording, stats, to }.add(quad)?;

        let least = if to.indexed { 128 } else { 1 };
        let batch = &recording.batch;
        Ok(batch.commands.iter().any(|&Command { source, mask, .. }| {
            let sources = std::iter::once(source).chain(mask.map(Source::Sampled));
            sources.into_iter().all(|source| self.nearest_alpha(batch, source, clip) >= least)
        }))
    }

    fn nearest_alpha(&self, batch: &Batch, source: Source, pixel: Area) -> u8 {
        let (image, lookup, texel) = match source {
            Source::Constant => return 255,
            Source::Direct(direct) => {
                (direct.image, direct.lookup, Some(direct.texel(pixel.left, pixel.top)))
            }
            Source::Sampled(sampler) => {
                let sampler = &batch.samplers[sampler as usize];
                (sampler.image, sampler.lookup, sampler.texel(&batch.axes, pixel.left, pixel.top))
            }
        };
        let bitmap = &self.images[image];
        let look_up = |texel: u8| batch.lookups[lookup as usize].samples[usize::from(texel)];
        texel.map_or(0, |at| alpha(bitmap.storage.sample(bitmap.texel(at), look_up)))
    }
}
