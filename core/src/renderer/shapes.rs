//! Clears, fills, outlines, lines and gradients, all made of ordinary quads.

use super::Renderer;
use crate::abi::*;
use crate::area::Area;
use crate::batch::ONE;
use crate::error::{known_flags, unused};
use crate::images::{Bitmap, Images, Storage};
use crate::palette::Colors;
use crate::{Pool, Result, limit, line, require};

/// The resources that shapes are drawn with.
pub(super) struct Stock {
    /// A 2x2 mask, set where x + y is even.
    checker: Image,
    /// One row of the indices 0 to 255.
    ramp: Image,
    /// The colours of the last gradient.
    ramp_colors: Palette,
}

impl Stock {
    pub fn new(images: &mut Images, palettes: &mut Pool<Colors>) -> Result<Self> {
        let mut checker = Bitmap::new(images.budget(), 2, 2, Storage::Alpha)?;
        checker.words.copy_from_slice(&[0x00ff, 0xff00]);
        let mut ramp = Bitmap::new(images.budget(), 256, 1, Storage::Index)?;
        ramp.bytes_mut().iter_mut().zip(0..=255).for_each(|(texel, index)| *texel = index);
        let colors = Colors::new([Color::default(); 256], 0);
        Ok(Self {
            checker: Image { id: images.insert(checker)? },
            ramp: Image { id: images.insert(ramp)? },
            ramp_colors: Palette { id: palettes.insert(colors)? },
        })
    }
}

/// `paint` over a world area.
fn filling(paint: &Quad, area: Area) -> Quad {
    let Rect { x, y, width, height } = area.into();
    Quad { x, y, width, height, ..*paint }
}

impl Renderer {
    /// Sets every pixel inside the viewport and the clip: to `color` on an RGBA target, and to
    /// `index` on an indexed one.
    pub fn clear(&mut self, canvas: Canvas, color: Color, index: u8) -> Result<()> {
        let paint = Quad { color, index, blend: BLEND_REPLACE, ..Quad::default() };
        self.draw_with(canvas, |encoder, _| encoder.add_everywhere(&paint))
    }

    /// Fills a rectangle.
    pub fn fill_rect(&mut self, canvas: Canvas, paint: &Paint, rect: Rect) -> Result<()> {
        let quad = filling(&paint.quad()?, rect.checked("area")?);
        self.draw_with(canvas, |encoder, _| encoder.add(&quad))
    }

    /// Fills the pixels of a rectangle whose distances from its left and top edges have an even sum.
    pub fn fill_checker(&mut self, canvas: Canvas, paint: &Paint, rect: Rect) -> Result<()> {
        let mut quad = filling(&paint.quad()?, rect.checked("area")?);
        (quad.mask, quad.flags) = (self.shapes.checker, quad.flags | QUAD_REPEAT_MASK);
        self.draw_with(canvas, |encoder, _| encoder.add(&quad))
    }

    /// Draws the pixels of a rectangle that are within `thickness` of its edge, each once.
    pub fn draw_outline(
        &mut self,
        canvas: Canvas,
        paint: &Paint,
        rect: Rect,
        thickness: i32,
    ) -> Result<()> {
        require!(thickness >= 0, "thickness is {thickness}, cannot be negative");
        let (paint, outer, thickness) = (paint.quad()?, rect.checked("area")?, thickness.max(1));
        let top = outer.top.saturating_add(thickness).min(outer.bottom);
        let bottom = outer.bottom.saturating_sub(thickness).max(top);
        let left = outer.left.saturating_add(thickness).min(outer.right);
        let right = outer.right.saturating_sub(thickness).max(left);
        let sides = [
            Area { bottom: top, ..outer },
            Area { top: bottom, ..outer },
            Area { top, bottom, right: left, ..outer },
            Area { top, bottom, left: right, ..outer },
        ];
        self.draw_with(canvas, |encoder, _| {
            sides.into_iter().try_for_each(|side| encoder.add(&filling(&paint, side)))
        })
    }

    /// Draws lines in order. If one is at fault, none is drawn.
    pub fn draw_lines(&mut self, canvas: Canvas, paint: &Paint, lines: &[Line]) -> Result<()> {
        limit!("the number of lines", lines.len(), MAX_COUNT);
        let paint = paint.quad()?;
        self.draw_with(canvas, |encoder, _| {
            let visible = encoder.to.visible();
            let mut runs = encoder.stamp(&paint)?;
            lines.iter().enumerate().try_for_each(|(index, line)| {
                line::for_each_run(line, visible, |run| runs.add(run, Area::default()))
                    .map_err(|error| error.within(format_args!("lines[{index}]")))
            })
        })
    }

    /// Fills a rectangle with a gradient.
    pub fn fill_gradient(&mut self, canvas: Canvas, gradient: &Gradient) -> Result<()> {
        known_flags(gradient.flags, GRADIENT_HORIZONTAL)?;
        unused(gradient.reserved)?;
        let area = gradient.area.checked("area")?;
        let horizontal = gradient.flags & GRADIENT_HORIZONTAL != 0;
        let length = if horizontal { area.width() } else { area.height() };
        limit!("the gradient's length", length, MAX_IMAGE_SIDE);

        let (mut first, mut last) = (i32::from(gradient.from_index), i32::from(gradient.to_index));
        let mut eraser = None;
        if !self.canvases.get(canvas.id, "canvas")?.destination(&self.images)?.indexed {
            // A transparent palette entry replaces nothing, so those pixels are erased first.
            if gradient.blend == BLEND_REPLACE
                && gradient.from_color.a.min(gradient.to_color.a) == 0
            {
                eraser = Some(Quad { blend: BLEND_REPLACE, ..Quad::default() });
            }
            let colors: [Color; 256] =
                std::array::from_fn(|step| gradient.from_color.mix(gradient.to_color, step as u8));
            self.update_palette(self.shapes.ramp_colors, 0, &colors)?;
            (first, last) = (0, 255);
        }
        // Rounded toward zero, which over 32768 steps loses less than the half texel in hand.
        let step = (last - first) * ONE / (length - 1).max(1);
        let paint = Quad {
            image: self.shapes.ramp,
            palette: self.shapes.ramp_colors,
            flags: QUAD_STEPPED,
            blend: gradient.blend,
            u: (first * ONE + ONE / 2).into(),
            du_dx: if horizontal { step } else { 0 },
            du_dy: if horizontal { 0 } else { step },
            ..Quad::default()
        };
        // An empty quad would take the ramp's own size.
        let area = if area.is_empty() { Area::new(0, 0, 0, 1) } else { area };
        self.draw_with(canvas, |encoder, _| {
            eraser.iter().chain([&paint]).try_for_each(|paint| encoder.add(&filling(paint, area)))
        })
    }
}
