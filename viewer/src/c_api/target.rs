//! An RGBA image with a canvas.

use super::{Renderer, check, created};
use crate::options::Size;
use anyhow::{Result, bail};
use rastrum::*;
use std::ptr;

pub struct Target<'a> {
    renderer: &'a Renderer,
    pub(super) image: Image,
    pub(super) canvas: Canvas,
    pub size: Size,
}

impl<'a> Target<'a> {
    pub fn new(renderer: &'a Renderer, size: Size) -> Result<Self> {
        let (Ok(width), Ok(height)) = (size.width.try_into(), size.height.try_into()) else {
            bail!("{}x{} is too large to draw on", size.width, size.height);
        };
        let (raw, desc) = (renderer.raw(), descriptor!(ImageDesc { width, height }));
        // SAFETY: the descriptor is whole, and there are no pixels.
        let image = created(|out| unsafe { rst_image_create(raw, &desc, ptr::null(), 0, out) })?;
        let desc = descriptor!(CanvasDesc { target: image });
        // SAFETY: the descriptor is whole.
        let canvas = created(|out| unsafe { rst_canvas_create(raw, &desc, out) })?;
        Ok(Self { renderer, image, canvas, size })
    }

    pub fn clear(&mut self, color: Color) -> Result<()> {
        check(rst_canvas_clear(self.renderer.raw(), self.canvas, color, 0))
    }

    /// Writes a line in the built-in font.
    pub fn write(&mut self, Point { x, y }: Point, color: Color, text: &str) -> Result<()> {
        let (paint, layout) = (descriptor!(Paint { color }), descriptor!(TextLayout { x, y }));
        // SAFETY: the descriptors are whole, and the pointer comes with its text's own length.
        check(unsafe {
            rst_canvas_draw_text(
                self.renderer.raw(),
                self.canvas,
                &paint,
                &layout,
                text.as_ptr().cast(),
                text.len(),
            )
        })
    }

    /// All of it, fitted to the output.
    pub fn layer(&self) -> Layer {
        Layer { image: self.image, ..Layer::default() }
    }
}

impl Drop for Target<'_> {
    fn drop(&mut self) {
        rst_canvas_destroy(self.renderer.raw(), self.canvas);
        rst_image_destroy(self.renderer.raw(), self.image);
    }
}
