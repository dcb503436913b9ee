//! Textures: images as meshes sample them.

use super::{Color, Filter, Image, Palette};
use bytemuck::{Pod, Zeroable};

/// A copy of an image for meshes, with its mip levels and its way of sampling. Zero is null.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Texture {
    /// Opaque.
    pub id: u64,
}

/// `rst_texture_desc.flags`: texels of `key_color` are transparent, as are those of the image's own
/// key. They lend no colour to their neighbours.
pub const TEXTURE_KEY: u32 = 0x1;
/// The edge columns go on for ever. Without it the texture repeats.
pub const TEXTURE_CLAMP_U: u32 = 0x2;
/// The same for rows.
pub const TEXTURE_CLAMP_V: u32 = 0x4;

/// A new texture. UV (0, 0) is its top-left corner and (1, 1) its bottom-right.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct TextureDesc {
    /// `sizeof(rst_texture_desc)`.
    pub struct_size: u32,
    /// `RST_TEXTURE_*` bits.
    pub flags: u32,
    /// An RGBA or indexed image. Its texels are copied, so it may then be destroyed.
    pub image: Image,
    /// The colours of an indexed image.
    pub palette: Palette,
    /// With `RST_TEXTURE_KEY`. Its alpha is ignored.
    pub key_color: Color,
    /// `RST_FILTER_NEAREST` or `RST_FILTER_LINEAR`, within the nearest mip level.
    pub filter: Filter,
    /// The most mip levels, the image itself included. Zero is all of them, and 1 turns them off.
    pub levels: u8,
    /// Above 1, a GPU that can takes up to so many samples on slanted surfaces, from two mip levels.
    /// At most 16, and only with `RST_FILTER_LINEAR`. The software backend takes one.
    pub anisotropy: u8,
    /// A pixel is dropped if the texture's alpha times the vertices' is this or less, and mip levels
    /// keep the share of texels that pass. Zero is 127 if there is a key, and otherwise no test.
    pub alpha_threshold: u8,
}
