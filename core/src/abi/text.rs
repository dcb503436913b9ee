//! Bitmap fonts and text.

use super::{Font, Image, Rect};
use bytemuck::{Pod, Zeroable};

/// `rst_font_desc.flags`: each byte of a text is one code, as in a code page. Without it, text is
/// UTF-8 and codes are Unicode.
pub const FONT_BYTES: u32 = 1;

/// One character's picture and spacing.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Glyph {
    /// The byte or Unicode value.
    pub code: u32,
    /// How far the pen moves on, in pixels.
    pub advance: i32,
    /// Its part of the atlas. Empty for a space.
    pub source: Rect,
    /// From the pen to the picture's left edge.
    pub offset_x: i32,
    /// From the top of the line to the picture's top edge.
    pub offset_y: i32,
}

/// A new font: a table of glyphs, or with none a grid of equal cells.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct FontDesc {
    /// `sizeof(rst_font_desc)`.
    pub struct_size: u32,
    /// `RST_FONT_*` bits.
    pub flags: u32,
    /// The glyphs' pictures, in any format. It must outlive the font's use.
    pub atlas: Image,
    /// From one line to the next, in pixels. Zero is the lowest edge of any glyph.
    pub line_height: i32,
    /// For a grid: the size of a cell. Cells are numbered row by row.
    pub cell_width: i32,
    /// See `cell_width`.
    pub cell_height: i32,
    /// For a grid: the code of the first cell.
    pub first_code: u32,
    /// The code whose glyph stands in for those that the font lacks. Zero leaves a space instead.
    pub fallback_code: u32,
    /// Zero.
    pub reserved: u32,
}

/// Where a line of text lies in its box: one of `RST_ALIGN_*`.
pub type Align = u32;
/// Starts at the left edge.
pub const ALIGN_LEFT: Align = 0;
/// In the middle, rounding to the left.
pub const ALIGN_CENTER: Align = 1;
/// Ends at the right edge.
pub const ALIGN_RIGHT: Align = 2;

/// Where and how a text is laid out. Lines end at LF, CR or CRLF; no other code is special, but
/// that a font with no tab glyph has tab stops every four spaces.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct TextLayout {
    /// `sizeof(rst_text_layout)`.
    pub struct_size: u32,
    /// How each line lies in the box.
    pub align: Align,
    /// Null is the built-in font.
    pub font: Font,
    /// The box's left edge, in world pixels.
    pub x: i32,
    /// The top of the first line.
    pub y: i32,
    /// Lines wrap at spaces to fit this, and within a word that is wider. Zero does not wrap, and
    /// aligns on `x`.
    pub width: i32,
    /// World pixels per texel, up to `RST_MAX_ZOOM`. Zero is 1.
    pub scale: i32,
}

/// The room that a text takes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct TextSize {
    /// Of the widest line, in world pixels.
    pub width: i32,
    /// Of all the lines.
    pub height: i32,
    /// Zero for an empty text.
    pub lines: i32,
}
