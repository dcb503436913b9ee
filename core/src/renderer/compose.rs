//! Composition to memory: layers are drawn as quads, over a background.

use super::{Renderer, Scratch};
use crate::abi::*;
use crate::area::Area;
use crate::convert::Rows;
use crate::encode::Encoder;
use crate::images::Storage;
use crate::sampling::{Narrowed, Sampling};
use crate::view::Mapping;
use crate::{Memory, Result, limit, require};

impl Renderer {
    /// Lays images over each other, scaled as a window would show them, into the game's memory.
    pub fn compose(&mut self, output: &Output, layers: &[Layer], pixels: &mut [u8]) -> Result<()> {
        limit!("the number of layers", layers.len(), MAX_COUNT);
        let area = output.area()?;
        let format = if output.format == FORMAT_DEFAULT { FORMAT_RGBA8 } else { output.format };
        let rows = Rows::new(format, area, output.pitch, pixels.len())?;
        require!(rows.storage == Storage::Rgba, "format is {format}, which is not a colour format");

        let add = |encoder: &mut Encoder<'_>| {
            let color = Color { a: 255, ..output.background };
            encoder.add_everywhere(&Quad { color, ..Quad::default() })?;
            layers.iter().enumerate().try_for_each(|(index, layer)| {
                let added = layer.quad(area, encoder.images).and_then(|quad| encoder.add(&quad));
                added.map_err(|error| error.within(format_args!("layers[{index}]")))
            })
        };
        self.draw_pending()?;
        let whole_words = pixels.len() / 4 * 4;
        if self.backend.draws_in_memory()
            && format <= FORMAT_BGRX8
            && rows.pitch.is_multiple_of(4)
            && let Ok(pixels) = bytemuck::try_cast_slice_mut(&mut pixels[..whole_words])
        {
            self.record_plainly(None, area, add)?;
            let swap_red_blue = format >= FORMAT_BGRA8;
            let memory = Memory { pixels, stride: rows.pitch / 4, area, swap_red_blue };
            self.backend.draw_in_memory(&self.images, &self.recording.batch, memory);
            self.stats.batches += 1;
            self.recording.restart();
            return Ok(());
        }
        let (_, slot) = self.scratch(Scratch::Output, area, Storage::Rgba)?;
        self.aim_at(slot)?;
        self.record_plainly(Some(slot), area, add)?;
        self.settle(slot, area)?;
        rows.load(&self.images[slot], area, pixels);
        Ok(())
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
