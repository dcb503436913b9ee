//! How pixels lie in the game's memory.

use super::{Color, Palette, Rect};
use bytemuck::{Pod, Zeroable};

/// The layout of a pixel in the game's memory: one of `RST_FORMAT_*`. Names give the byte order.
///
/// An image stores indices, indices with coverage, alpha or premultiplied RGBA. All the colour
/// formats make an RGBA image, and any of them can be written to it or read from it.
pub type Format = u32;
/// `RST_FORMAT_RGBA8` for a new image; afterwards, the format that the image was created with.
pub const FORMAT_DEFAULT: Format = 0;
/// Four bytes, with straight alpha. Reading translucent pixels back in this format is lossy.
pub const FORMAT_RGBA8: Format = 1;
/// Four bytes, with premultiplied alpha: exactly what an RGBA image stores.
pub const FORMAT_RGBA8_PREMULTIPLIED: Format = 2;
/// Four bytes, with straight alpha.
pub const FORMAT_BGRA8: Format = 3;
/// Four bytes, with premultiplied alpha.
pub const FORMAT_BGRA8_PREMULTIPLIED: Format = 4;
/// Four bytes, opaque: the last is ignored on the way in and 255 on the way out.
pub const FORMAT_BGRX8: Format = 5;
/// Three bytes, opaque.
pub const FORMAT_RGB24: Format = 6;
/// A `uint16_t` with red in its top five bits, opaque.
pub const FORMAT_RGB565: Format = 7;
/// A `uint16_t` with red in bits 10 to 14, opaque.
pub const FORMAT_RGB555: Format = 8;
/// One byte: an index into a palette.
pub const FORMAT_INDEX8: Format = 9;
/// Two bytes: an index, then zero if the pixel is absent. All 256 indices can be opaque.
pub const FORMAT_INDEX8_COVERAGE: Format = 10;
/// One byte of coverage, for glyphs and masks. It is drawn in the quad's `color` or `index`.
pub const FORMAT_ALPHA8: Format = 11;

/// `rst_image_desc.flags`: pixels equal to `key_index` (in an `RST_FORMAT_INDEX8` image) or to
/// `key_color` (in an RGBA image) are transparent, now and in every update.
pub const IMAGE_KEY: u32 = 1;

/// A new image.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct ImageDesc {
    /// `sizeof(rst_image_desc)`.
    pub struct_size: u32,
    /// `RST_IMAGE_*` bits.
    pub flags: u32,
    /// In pixels.
    pub width: i32,
    /// In pixels.
    pub height: i32,
    /// The layout of the pixels given, which also decides what the image stores.
    pub format: Format,
    /// Bytes from one row of the pixels given to the next. Zero is tightly packed.
    pub pitch: u32,
    /// The transparent index, with `RST_IMAGE_KEY`.
    pub key_index: u32,
    /// The transparent colour, with `RST_IMAGE_KEY`: compared at 8 bits a channel, without alpha.
    pub key_color: Color,
}

/// The part of an image that an update or a read covers, and its layout in the game's memory.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Transfer {
    /// `sizeof(rst_transfer)`.
    pub struct_size: u32,
    /// The layout of each pixel.
    pub format: Format,
    /// All-zero is the whole image.
    pub area: Rect,
    /// Needed only to read an indexed image in a colour format.
    pub palette: Palette,
    /// Bytes from one row to the next. Zero is tightly packed.
    pub pitch: u32,
    /// Zero.
    pub reserved: u32,
}
