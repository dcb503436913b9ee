//! A scene's own copy of an image's colours, for painting on the CPU.

use crate::abi::*;
use crate::area::Area;
use crate::{Claim, Renderer, Result};

/// Premultiplied pixels in tight rows.
#[derive(Default)]
pub(crate) struct Picture {
    pub width: i32,
    pub height: i32,
    pixels: Vec<u32>,
    claim: Option<Claim>,
}

impl Picture {
    /// Becomes a part of an RGBA or indexed image, in the memory that it has if that is enough.
    pub fn read(
        &mut self,
        renderer: &mut Renderer,
        image: Image,
        palette: Palette,
        source: Rect,
    ) -> Result<()> {
        let ImageDesc { width, height, .. } = renderer.describe_image(image)?;
        let area = Area::new(0, 0, width, height).part(source, "source")?;
        (self.width, self.height) = (area.width(), area.height());
        let count = self.width as usize * self.height as usize;
        if count > self.pixels.len() {
            let mut claim = renderer.budget().nothing();
            (self.pixels, self.claim) = (claim.zeroed(count)?, Some(claim));
        }
        let format = FORMAT_RGBA8_PREMULTIPLIED;
        let transfer = Transfer { format, area: source, palette, ..Transfer::default() };
        renderer.read_image(image, &transfer, bytemuck::cast_slice_mut(&mut self.pixels))
    }

    /// Combines each pixel of `to` with one of `part`, which is first flipped by the
    /// `QUAD_FLIP_X` and `QUAD_FLIP_Y` in `flips`. The run starts at `from` in the flipped part.
    #[inline]
    pub fn paint_row(
        &self,
        part: Area,
        flips: u32,
        from: Point,
        to: &mut [u32],
        combine: impl Fn(u32, u32) -> u32,
    ) {
        let y = if flips & QUAD_FLIP_Y != 0 { part.bottom - 1 - from.y } else { part.top + from.y };
        let row = self.pixels[y as usize * self.width as usize..][part.columns()].iter();
        let paint = |(to, &source): (&mut u32, &u32)| *to = combine(source, *to);
        match flips & QUAD_FLIP_X {
            0 => to.iter_mut().zip(row.skip(from.x as usize)).for_each(paint),
            _ => to.iter_mut().zip(row.rev().skip(from.x as usize)).for_each(paint),
        }
    }
}
