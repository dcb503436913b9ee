//! Canvases, and the shapes that they draw besides quads.

use super::{Blend, Color, Image, Palette, Rect, Table};
use bytemuck::{Pod, Zeroable};

/// A new canvas.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct CanvasDesc {
    /// `sizeof(rst_canvas_desc)`.
    pub struct_size: u32,
    /// Zero.
    pub reserved: u32,
    /// An RGBA or `RST_FORMAT_INDEX8` image. Any number of canvases may share one.
    pub target: Image,
    /// For quads that name no palette. Optional.
    pub palette: Palette,
    /// For translucent quads that name no table, on an indexed target. Optional. It holds N blend
    /// tables of 256 rows, for opacities 1/(N+1) to N/(N+1), and a quad takes the nearest.
    pub translucency: Table,
}

/// How a shape or a text is coloured. Each field means what it does in `rst_quad`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Paint {
    /// `sizeof(rst_paint)`.
    pub struct_size: u32,
    /// Of the `RST_QUAD_*` bits: `TINT`, `SILHOUETTE`, `COLOR_FROM_INDEX` and the four key flags.
    pub flags: u32,
    /// Null is the canvas's palette.
    pub palette: Palette,
    /// Applied to `index`, or to the texels of an indexed font.
    pub remap: Table,
    /// A blend table, for an indexed target.
    pub table: Table,
    /// For an RGBA target.
    pub color: Color,
    /// Added to the source index to choose a row of `table`.
    pub table_row: i32,
    /// The row of `remap` to use.
    pub remap_row: u16,
    /// For an RGBA target.
    pub blend: Blend,
    /// 255 minus the opacity.
    pub transparency: u8,
    /// For an indexed target.
    pub index: u8,
    /// The index that the key flags compare with.
    pub key: u8,
    /// Zero.
    pub reserved: u16,
}

/// A line between two world pixels. The first is drawn and the second is not, so joined lines
/// never blend their shared end twice.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Line {
    /// The pixel that is drawn.
    pub x0: i32,
    /// See `x0`.
    pub y0: i32,
    /// The pixel that is not.
    pub x1: i32,
    /// See `x1`.
    pub y1: i32,
    /// In pixels, at right angles to the line. Zero is 1.
    pub width: i32,
    /// Steps drawn and then skipped, in turn, from the first end. Zero is solid.
    pub dash: i32,
}

/// `rst_gradient.flags`: runs from left to right, and not from top to bottom.
pub const GRADIENT_HORIZONTAL: u32 = 1;

/// A rectangle that runs from one colour to another. Both ends are exact.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Gradient {
    /// `sizeof(rst_gradient)`.
    pub struct_size: u32,
    /// `RST_GRADIENT_*` bits.
    pub flags: u32,
    /// In world pixels; at most `RST_MAX_IMAGE_SIDE` in the direction of the run.
    pub area: Rect,
    /// The first colour, on an RGBA target.
    pub from_color: Color,
    /// The last colour, on an RGBA target.
    pub to_color: Color,
    /// The first index, on an indexed target. The gradient passes through those in between.
    pub from_index: u8,
    /// The last index, on an indexed target.
    pub to_index: u8,
    /// For an RGBA target.
    pub blend: Blend,
    /// Zero.
    pub reserved: u8,
}
