//! Composition: images laid over each other and scaled, as a window shows them.

use super::{Color, Filter, Format, Image, Palette, Point, Rect};
use bytemuck::{Pod, Zeroable};

/// How a layer is sized within its area: one of `RST_FIT_*`.
pub type Fit = u8;
/// As large as fits in the layer's shape, centred.
pub const FIT_ASPECT: Fit = 0;
/// As large as fits with a whole number of pixels per texel on each axis, centred. A layer that is
/// larger than its area is shrunk as by `RST_FIT_ASPECT`.
pub const FIT_INTEGER: Fit = 1;
/// Fills the area.
pub const FIT_STRETCH: Fit = 2;
/// `scale` pixels per texel, from the area's top-left corner: for an interface or a cursor.
pub const FIT_SCALE: Fit = 3;

/// One image of a composition, laid over those before it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Layer {
    /// An RGBA or indexed image.
    pub image: Image,
    /// For an indexed image.
    pub palette: Palette,
    /// For `RST_FIT_SCALE`. Zero is 1.
    pub scale: f64,
    /// The part of the image to show. All-zero is the whole image.
    pub source: Rect,
    /// The part of the output that the layer is fitted in and clipped to. All-zero is all of it.
    pub area: Rect,
    /// Moves the layer once it is fitted, in output pixels: a shake, or a cursor's position.
    pub offset: Point,
    /// The shape in which the source is meant to be seen, such as 4 by 3. Zero is square texels.
    pub aspect_width: u16,
    /// See `aspect_width`.
    pub aspect_height: u16,
    /// How the layer is sized.
    pub fit: Fit,
    /// How it is sampled.
    pub filter: Filter,
    /// 255 minus the opacity.
    pub transparency: u8,
    /// Zero.
    pub reserved: u8,
}

/// The opaque picture that a composition makes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Output {
    /// `sizeof(rst_output)`.
    pub struct_size: u32,
    /// Any colour format. Zero is `RST_FORMAT_RGBA8`.
    pub format: Format,
    /// In pixels.
    pub width: i32,
    /// In pixels.
    pub height: i32,
    /// Bytes from one row to the next. Zero is tightly packed.
    pub pitch: u32,
    /// Behind the layers and in the bars. Its alpha is ignored.
    pub background: Color,
}
