//! Fonts and text: a text is one quad for each glyph.

use super::Renderer;
use crate::abi::*;
use crate::area::Area;
use crate::font::Face;
use crate::images::{Bitmap, Images, Storage};
use crate::{Pool, Result, limit, require};

/// The built-in font, and room to decode a text in.
pub(super) struct Stock {
    built_in: Face,
    codes: Vec<u32>,
}

impl Stock {
    pub fn new(images: &mut Images) -> Result<Self> {
        let printable = &font8x8::legacy::BASIC_LEGACY[32..127];
        let mut atlas = Bitmap::new(8, 8 * printable.len() as i32, Storage::Alpha)?;
        for (texels, bits) in atlas.bytes_mut().chunks_exact_mut(8).zip(printable.as_flattened()) {
            for (column, texel) in texels.iter_mut().enumerate() {
                *texel = (bits >> column & 1) * 255;
            }
        }
        let area = atlas.area();
        let desc = FontDesc {
            atlas: Image { id: images.insert(atlas)? },
            cell_width: 8,
            cell_height: 8,
            first_code: 32,
            fallback_code: '?'.into(),
            ..FontDesc::default()
        };
        Ok(Self { built_in: Face::new(&desc, &[], area)?, codes: Vec::new() })
    }

    fn prepare<'a>(
        &'a mut self,
        fonts: &'a Pool<Face>,
        layout: &TextLayout,
        text: &[u8],
    ) -> Result<Block<'a>> {
        let TextLayout { align, width, scale, .. } = *layout;
        require!(align <= ALIGN_RIGHT, "align is {align}, not an RST_ALIGN_* value");
        require!(
            width | scale >= 0,
            "width is {width} and scale is {scale}: neither can be negative"
        );
        limit!("scale", scale, MAX_ZOOM);
        let face =
            if layout.font.id == 0 { &self.built_in } else { fonts.get(layout.font.id, "font")? };
        face.decode(text, &mut self.codes)?;
        let scale = i64::from(scale.max(1));
        let room = if width == 0 { i64::MAX } else { i64::from(width) / scale };
        Ok(Block { face, codes: &self.codes, scale, room })
    }
}

/// A decoded text with a checked layout.
struct Block<'a> {
    face: &'a Face,
    codes: &'a [u32],
    scale: i64,
    /// In texels.
    room: i64,
}

impl Renderer {
    /// A new font. With no glyphs, the atlas is a grid of equal cells.
    pub fn create_font(&mut self, desc: &FontDesc, glyphs: &[Glyph]) -> Result<Font> {
        let atlas = self.images[self.images.image(desc.atlas, "atlas")?].area();
        Ok(Font { id: self.fonts.insert(Face::new(desc, glyphs, atlas)?)? })
    }

    /// Destroys a font, but not its atlas.
    pub fn destroy_font(&mut self, font: Font) -> Result<()> {
        self.fonts.remove(font.id, "font").map(drop)
    }

    /// The room that a text takes.
    pub fn measure_text(&mut self, layout: &TextLayout, text: &[u8]) -> Result<TextSize> {
        let Block { face, codes, scale, room } = self.text.prepare(&self.fonts, layout, text)?;
        let (lines, widest) = face
            .lines(codes, room)
            .fold((0, 0), |(lines, widest), (_, width)| (lines + 1, width.max(widest)));
        let (width, height) = (widest * scale, lines * i64::from(face.line_height) * scale);
        limit!("the text's size in pixels", width.max(height), MAX_COORDINATE);
        Ok(TextSize { width: width as i32, height: height as i32, lines: lines as i32 })
    }

    /// Draws a text.
    pub fn draw_text(
        &mut self,
        canvas: Canvas,
        paint: &Paint,
        layout: &TextLayout,
        text: &[u8],
    ) -> Result<()> {
        let paint = paint.quad()?;
        self.draw_with(canvas, |encoder, own| {
            let Block { face, codes, scale, room } = own.text.prepare(own.fonts, layout, text)?;
            let mut glyphs = encoder.stamp(&Quad { image: face.atlas, ..paint })?;
            let pixel = |at: i64| at.clamp(-1 << 29, 1 << 29) as i32;
            for (line, (codes, width)) in (0..).zip(face.lines(codes, room)) {
                // The three alignments leave none, half and all of the spare room on the left.
                let spare = i64::from(layout.width) - width * scale;
                let left = i64::from(layout.x) + (spare * i64::from(layout.align)).div_euclid(2);
                let top = i64::from(layout.y) + line * i64::from(face.line_height) * scale;
                let mut pen = 0;
                for &code in codes {
                    let (glyph, next) = face.step(code, pen);
                    if let Some(&Glyph { source, offset_x, offset_y, .. }) = glyph {
                        let source = Area {
                            left: source.x,
                            top: source.y,
                            right: source.x + source.width,
                            bottom: source.y + source.height,
                        };
                        let x = pixel(left + (pen + i64::from(offset_x)) * scale);
                        let y = pixel(top + i64::from(offset_y) * scale);
                        let (width, height) = (
                            (source.right - source.left) * scale as i32,
                            (source.bottom - source.top) * scale as i32,
                        );
                        glyphs.add(
                            Area { left: x, top: y, right: x + width, bottom: y + height },
                            source,
                        )?;
                    }
                    pen = next;
                }
            }
            Ok(())
        })
    }
}
