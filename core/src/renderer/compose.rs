//! Composition to memory: layers are drawn as quads, over a background.

use super::recovery::refuse_lost;
use super::{Renderer, Scratch, timed};
use crate::abi::*;
use crate::area::Area;
use crate::batch::Batch;
use crate::convert::Rows;
use crate::encode::Encoder;
use crate::images::{Images, Storage};
use crate::sampling::{Narrowed, Sampling};
use crate::view::Mapping;
use crate::{Backend, Memory, Result, limit, require};

/// Records a composition whose output is `area`.
pub(super) fn add_layers(
    encoder: &mut Encoder<'_>,
    area: Area,
    background: Color,
    layers: &[Layer],
) -> Result<()> {
    encoder.add_everywhere(&Quad { color: Color { a: 255, ..background }, ..Quad::default() })?;
    layers.iter().enumerate().try_for_each(|(index, layer)| {
        let added = layer.quad(area, encoder.images).and_then(|quad| encoder.add(&quad));
        added.map_err(|error| error.within(format_args!("layers[{index}]")))
    })
}

impl Renderer {
    /// Lays images over each other, scaled as a window would show them, into the game's memory.
    pub fn compose(&mut self, output: &Output, layers: &[Layer], pixels: &mut [u8]) -> Result<()> {
        limit!("the number of layers", layers.len(), MAX_COUNT);
        let area = output.area()?;
        let format = if output.format == FORMAT_DEFAULT { FORMAT_RGBA8 } else { output.format };
        let rows = Rows::new(format, area, output.pitch, pixels.len())?;
        require!(rows.storage == Storage::Rgba, "format is {format}, which is not a colour format");

        let add = |encoder: &mut Encoder<'_>| add_layers(encoder, area, output.background, layers);
        let try_to_compose = |this: &mut Self| {
            if this.has_lost(layers) {
                return Ok(false);
            }
            let whole_words = pixels.len() / 4 * 4;
            if this.backend.draws_in_memory()
                && format <= FORMAT_BGRX8
                && rows.pitch.is_multiple_of(4)
                && let Ok(pixels) = bytemuck::try_cast_slice_mut(&mut pixels[..whole_words])
            {
                this.record_plainly(None, area, add)?;
                let swap_red_blue = format >= FORMAT_BGRA8;
                let memory = Memory { pixels, stride: rows.pitch / 4, area, swap_red_blue };
                this.draw_elsewhere(|to, images, batch| to.draw_in_memory(images, batch, memory));
            } else {
                let slot = this.draw_on_scratch(Scratch::Output, area, add)?;
                this.download(slot, area)?;
                rows.load(&this.images[slot], area, pixels);
            }
            Ok(true)
        };
        self.draw_pending()?;
        if !self.persist(try_to_compose)? {
            return refuse_lost();
        }
        if self.screen.window.is_none() {
            self.end_frame(true);
        }
        Ok(())
    }

    /// Whether a layer shows an image that has to be painted again.
    pub(super) fn has_lost(&self, layers: &[Layer]) -> bool {
        let slots = layers.iter().map(|layer| self.images.image(layer.image, "image"));
        slots.flatten().any(|slot| self.lost.has(slot))
    }

    /// Has the backend draw the batch in hand, whose target is no image.
    pub(super) fn draw_elsewhere<T>(
        &mut self,
        draw: impl FnOnce(&mut dyn Backend, &Images, &Batch) -> T,
    ) -> T {
        let Self { backend, images, recording, stats, .. } = self;
        stats.batches += 1;
        let drawn =
            timed(&mut stats.draw_nanoseconds, || draw(&mut **backend, images, &recording.batch));
        recording.restart();
        drawn
    }

    /// One attempt to draw a composition on a scratch image, with no batch in hand. Gives its slot.
    pub(super) fn draw_on_scratch(
        &mut self,
        purpose: Scratch,
        area: Area,
        add: impl FnOnce(&mut Encoder<'_>) -> Result<()>,
    ) -> Result<u32> {
        let (_, slot) = self.scratch(purpose, area, Storage::Rgba)?;
        self.record_plainly(Some(slot), area, add)?;
        let drawn = self.draw_batch(slot);
        self.recording.restart();
        drawn.map(|()| slot)
    }

    /// The output pixels that a layer is scaled to, before it is clipped to its area.
    pub fn place_layer(&self, output: &Output, layer: &Layer) -> Result<Rect> {
        let Quad { x, y, width, height, .. } = layer.quad(output.area()?, &self.images)?;
        Ok(Rect { x, y, width, height })
    }

    /// The texel of a layer's image that an output pixel shows under nearest sampling, and whether
    /// the layer is shown there. If it is not, the texel is that of the closest pixel that it spans.
    pub fn layer_texel(
        &self,
        output: &Output,
        layer: &Layer,
        pixel: Point,
    ) -> Result<(Point, bool)> {
        let output = output.area()?;
        let quad = layer.quad(output, &self.images)?;
        let area = Area::new(quad.x, quad.y, quad.width, quad.height);
        require!(!area.is_empty(), "the layer's area is empty");
        let (x, y) =
            (pixel.x.clamp(area.left, area.right - 1), pixel.y.clamp(area.top, area.bottom - 1));
        let sampling = Sampling::of_source(&quad, area, 0, 0, quad.source.into())?;
        let texel = match sampling.narrow(&Mapping::default(), Area::new(x, y, 1, 1), None) {
            Narrowed::Fits(sampler) => sampler.texel(&[], x, y),
            _ => None,
        };
        let shown = quad.reach().intersect(output).overlaps(Area::new(pixel.x, pixel.y, 1, 1));
        Ok((texel.expect("every pixel of a stretched quad has a texel"), shown))
    }
}
