//! The quad: the one 2D drawing primitive.

use super::{Color, Image, Palette, Rect, Table};
use bytemuck::{Pod, Zeroable};

/// How a quad combines with an RGBA target: one of `RST_BLEND_*`.
pub type Blend = u8;
/// Source-over. On an indexed target, the same as `RST_BLEND_REPLACE`.
pub const BLEND_OVER: Blend = 0;
/// The source takes the destination's place, alpha included.
pub const BLEND_REPLACE: Blend = 1;
/// A saturating sum. RGBA targets only.
pub const BLEND_ADD: Blend = 2;
/// The destination is multiplied by the source, and keeps its alpha. RGBA targets only.
pub const BLEND_MULTIPLY: Blend = 3;

/// How a scaled or turned image is sampled: one of `RST_FILTER_*`.
pub type Filter = u8;
/// The texel under the pixel's centre.
pub const FILTER_NEAREST: Filter = 0;
/// Bilinear, never reading outside the source rectangle. RGBA targets only.
pub const FILTER_LINEAR: Filter = 1;
/// Nearest up to the next whole multiple, then bilinear down. RGBA targets only.
pub const FILTER_SHARP: Filter = 2;

/// Which part of a scene a quad is: one of `RST_ROLE_*`. It has no effect on drawing.
pub type Role = u8;
/// Not from a scene.
pub const ROLE_NONE: Role = 0;
/// A tile's floor, or a cell of a Tiled map.
pub const ROLE_FLOOR: Role = 1;
/// A half or full shadow on a floor.
pub const ROLE_FLOOR_SHADOW: Role = 2;
/// The wall on a tile's upper-right edge.
pub const ROLE_NORTH_WALL: Role = 3;
/// A shadow on a north wall.
pub const ROLE_WALL_SHADOW: Role = 4;
/// The wall on a tile's upper-left edge.
pub const ROLE_WEST_WALL: Role = 5;
/// A marking on a floor, such as a blueprint.
pub const ROLE_OVERLAY: Role = 6;
/// A part of an entity, or an object of a Tiled map.
pub const ROLE_ENTITY: Role = 7;
/// The debug overlay.
pub const ROLE_DEBUG: Role = 8;
/// A stacked block, or one elevation of a map's cell.
pub const ROLE_BLOCK: Role = 9;
/// One elevation of a cell that is on no map.
pub const ROLE_BORDER: Role = 10;
/// The shadow of an object.
pub const ROLE_OBJECT_SHADOW: Role = 11;
/// The day tint.
pub const ROLE_TINT: Role = 12;
/// A playfield's background, or an image layer of a Tiled map.
pub const ROLE_BACKGROUND: Role = 13;
/// A playfield's scenery.
pub const ROLE_SCENERY: Role = 14;
/// A part of a playfield's bar.
pub const ROLE_BAR: Role = 15;

/// `rst_quad.flags`: mirrors the quad, mask included, within its rectangle.
pub const QUAD_FLIP_X: u32 = 0x1;
/// Turns the quad upside down, mask included, within its rectangle.
pub const QUAD_FLIP_Y: u32 = 0x2;
/// Swaps the image's axes, before the other two flips.
pub const QUAD_FLIP_DIAGONAL: u32 = 0x4;
/// Draws only inside `clip`.
pub const QUAD_CLIP: u32 = 0x8;
/// Skips texels whose index is `key`, in place of the image's own key.
pub const QUAD_KEY: u32 = 0x10;
/// Ignores an indexed image's own key.
pub const QUAD_NO_KEY: u32 = 0x20;
/// Skips texels that `remap` turns into `key`.
pub const QUAD_KEY_REMAPPED: u32 = 0x40;
/// Leaves a pixel alone where `table` would turn it into `key`.
pub const QUAD_KEY_RESULT: u32 = 0x80;
/// Multiplies the image by `color`. RGBA targets only.
pub const QUAD_TINT: u32 = 0x100;
/// Takes only the shape from the image, and draws it in `color` or `index`.
pub const QUAD_SILHOUETTE: u32 = 0x200;
/// On an RGBA target, uses the palette's entry for `index` in place of `color`.
pub const QUAD_COLOR_FROM_INDEX: u32 = 0x400;
/// Tiles the source rectangle where it would otherwise be stretched or run out.
pub const QUAD_REPEAT: u32 = 0x800;
/// Tiles the mask.
pub const QUAD_REPEAT_MASK: u32 = 0x1000;
/// Steps through the source by `du_dx` and its kin, from `u` and `v`.
pub const QUAD_STEPPED: u32 = 0x2000;
/// Draws nothing: the quad only holds a tag's place in a list.
pub const QUAD_MARKER: u32 = 0x4000;
/// Is picked anywhere in its clipped rectangle, and not only where it draws.
pub const QUAD_PICK_BOX: u32 = 0x8000;
/// Is never picked.
pub const QUAD_UNPICKABLE: u32 = 0x10000;

/// One rectangle to draw, in world pixels. Its parts are independent, and zero turns each off:
/// `{.image = sprite, .x = 10, .y = 20}` is a whole quad. docs/arithmetic.md gives every formula.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Quad {
    /// The game's own; picking reports it.
    pub tag: u64,
    /// The source. Null fills the rectangle with `color` or `index`.
    pub image: Image,
    /// The colours of indices on an RGBA target. Null is the canvas's palette.
    pub palette: Palette,
    /// Turns each source index `s` into `remap[remap_row][s]`.
    pub remap: Table,
    /// On an indexed target, writes `table[table_row + s][d]` in place of `s`. A row outside the
    /// table leaves the pixel alone.
    pub table: Table,
    /// An image whose coverage limits the quad, one texel to a world pixel.
    pub mask: Image,
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// The source is stretched to this. With `height` also zero, it is the source's own size.
    pub width: i32,
    /// See `width`.
    pub height: i32,
    /// The part of the image to draw. All-zero is the whole image.
    pub source: Rect,
    /// In world pixels, with `RST_QUAD_CLIP`.
    pub clip: Rect,
    /// `RST_QUAD_*` bits.
    pub flags: u32,
    /// On an RGBA target: the colour of a fill, a silhouette or an alpha image, or the tint.
    pub color: Color,
    /// Added to the source index to choose a row of `table`.
    pub table_row: i32,
    /// The row of `remap` to use.
    pub remap_row: u16,
    /// How the quad combines with an RGBA target.
    pub blend: Blend,
    /// How the image is sampled.
    pub filter: Filter,
    /// 255 minus the opacity. An indexed target needs the canvas's `translucency` table for it.
    pub transparency: u8,
    /// The index that the `RST_QUAD_KEY*` flags compare with.
    pub key: u8,
    /// On an indexed target: the index of a fill, a silhouette or an alpha image.
    pub index: u8,
    /// Set by scenes.
    pub role: Role,
    /// The mask's left edge, from the quad's.
    pub mask_x: i16,
    /// The mask's top edge, from the quad's.
    pub mask_y: i16,
    /// In 1/65536 texels: the sampling phase, or with `RST_QUAD_STEPPED` the position in the source
    /// rectangle that the top-left pixel samples.
    pub u: i64,
    /// See `u`.
    pub v: i64,
    /// With `RST_QUAD_STEPPED`: what `u` gains per pixel to the right.
    pub du_dx: i32,
    /// With `RST_QUAD_STEPPED`: what `v` gains per pixel to the right.
    pub dv_dx: i32,
    /// With `RST_QUAD_STEPPED`: what `u` gains per pixel downward.
    pub du_dy: i32,
    /// With `RST_QUAD_STEPPED`: what `v` gains per pixel downward.
    pub dv_dy: i32,
}

/// A position, scale and turn in real numbers, for `rst_quad_transform`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Transform {
    /// Where the pivot goes, in world pixels.
    pub x: f64,
    /// See `x`.
    pub y: f64,
    /// The point that stays put, in texels from the top-left corner of the flipped source.
    pub pivot_x: f64,
    /// See `pivot_x`.
    pub pivot_y: f64,
    /// World pixels per texel, before turning; negative mirrors. With `scale_y` also zero, 1.
    pub scale_x: f64,
    /// See `scale_x`.
    pub scale_y: f64,
    /// Clockwise, in degrees.
    pub angle: f64,
}

/// What lies under a pixel.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Hit {
    /// The quad's tag.
    pub tag: u64,
    /// The quad's place in the list, or -1 if nothing is there.
    pub index: i32,
    /// The quad's `RST_ROLE_*`.
    pub role: u32,
}
