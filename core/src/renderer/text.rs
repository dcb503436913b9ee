//! Fonts and text: a text has the pixels of one quad for each glyph.

use super::Renderer;
use super::text_sheet::{Piece, Sheet};
use crate::abi::*;
use crate::area::Area;
use crate::font::Face;
use crate::images::{Bitmap, Images, Storage};
use crate::{Pool, Result, limit, require};

/// The built-in font, and working memory.
pub(super) struct Stock {
    built_in: Face,
    codes: Vec<u32>,
    pieces: Vec<Piece>,
    sheet: Sheet,
}

impl Stock {
    pub fn new(images: &mut Images) -> Result<Self> {
        let printable = &font8x8::legacy::BASIC_LEGACY[32..127];
        let mut atlas =
            Bitmap::new(images.budget(), 8, 8 * printable.len() as i32, Storage::Alpha)?;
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
        Ok(Self {
            built_in: Face::new(images.budget(), &desc, &[], area)?,
            codes: Vec::new(),
            pieces: Vec::new(),
            sheet: Sheet::default(),
        })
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
        let face = Face::new(self.budget(), desc, glyphs, atlas)?;
        Ok(Font { id: self.fonts.insert(face)? })
    }

    /// Destroys a font, but not its atlas.
    pub fn destroy_font(&mut self, font: Font) -> Result<()> {
        self.fonts.remove(font.id, "font").map(drop)
    }

    /// The room that a text takes.
    pub fn measure_text(&mut self, layout: &TextLayout, text: &[u8]) -> Result<TextSize> {
        let Block { face, codes, scale, room } = self.text.prepare(&self.fonts, layout, text)?;
        let (lines, widest) = face
            .lines(codes, Some(room))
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
        let visible = self.aim_canvas(canvas)?;
        let Self { text: stock, fonts, images, backend, recording, .. } = self;
        let mut pieces = std::mem::take(&mut stock.pieces);
        let block = stock.prepare(fonts, layout, text)?;
        let (atlas, scale) = (block.face.atlas, block.scale as i32);
        let origin = block.place(layout, visible, &mut pieces);

        let slot = images.image(atlas, "the font's atlas")?;
        if images[slot].storage == Storage::Alpha {
            // A longer picture would be scaled with too much rounding.
            let limits = (recording.serial, MAX_IMAGE_SIDE / (scale * scale));
            stock.sheet.join(&mut pieces, images, slot, limits, |sheet, area| {
                backend.invalidate(sheet, area)
            });
        }
        let sheet = stock.sheet.image.map_or(atlas, |(id, _)| Image { id });
        let drawn = self.draw_with(canvas, |encoder, _| {
            encoder.check_room(pieces.len())?;
            // The paint is checked even if there is nothing to draw.
            encoder.stamp(&Quad { image: atlas, ..paint })?;
            for run in pieces.chunk_by(|a, b| a.on_sheet == b.on_sheet) {
                let mut stamp = encoder
                    .stamp(&Quad { image: if run[0].on_sheet { sheet } else { atlas }, ..paint })?;
                for &Piece { corner: Point { x, y }, nudge, source, .. } in run {
                    let area = Area::new(
                        origin.x + x * scale + i32::from(nudge),
                        origin.y + y * scale,
                        source.width() * scale,
                        source.height() * scale,
                    );
                    stamp.add(area, source)?;
                }
            }
            Ok(())
        });
        self.text.pieces = pieces;
        drawn
    }
}

impl Block<'_> {
    /// Replaces `glyphs` with those that reach the visible world pixels. Their corners are in
    /// texels from the world pixel that is returned.
    fn place(&self, layout: &TextLayout, visible: Area, glyphs: &mut Vec<Piece>) -> Point {
        let Self { face, codes, scale, room } = *self;
        // Counting from near the view keeps every number small.
        let texels =
            |pixels: i32, origin: i32| (i64::from(pixels) - i64::from(origin)).div_euclid(scale);
        let (left, top) = (texels(visible.left, layout.x), texels(visible.top, layout.y));
        let (width, height) = (
            texels(visible.right - 1, layout.x) + 1 - left,
            texels(visible.bottom - 1, layout.y) + 1 - top,
        );
        let room = (layout.width != 0 || layout.align != ALIGN_LEFT).then_some(room);
        glyphs.clear();
        for (line, (codes, line_width)) in (0..).zip(face.lines(codes, room)) {
            // The three alignments leave none, half and all of the spare room on the left.
            let spare = i64::from(layout.width) - line_width * scale;
            let indent = (spare * i64::from(layout.align)).div_euclid(2);
            let (start, nudge) = (indent.div_euclid(scale) - left, indent.rem_euclid(scale) as u8);
            let (line_top, mut pen) = (line * i64::from(face.line_height) - top, 0);
            for &code in codes {
                let (glyph, next) = face.step(code, pen);
                if let Some(&Glyph { source, offset_x, offset_y, .. }) = glyph {
                    let (x, y) =
                        (start + pen + i64::from(offset_x), line_top + i64::from(offset_y));
                    if x < width
                        && y < height
                        && x >= -i64::from(source.width)
                        && y > -i64::from(source.height)
                    {
                        let source = Area {
                            left: source.x,
                            top: source.y,
                            right: source.x + source.width,
                            bottom: source.y + source.height,
                        };
                        glyphs.push(Piece {
                            corner: Point { x: x as i32, y: y as i32 },
                            nudge,
                            source,
                            on_sheet: false,
                        });
                    }
                }
                pen = next;
            }
        }
        let pixel = |origin: i32, texels: i64| (i64::from(origin) + texels * scale) as i32;
        Point { x: pixel(layout.x, left), y: pixel(layout.y, top) }
    }
}
