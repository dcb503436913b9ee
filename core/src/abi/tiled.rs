//! Maps made in Tiled.

use super::View;
use bytemuck::{Pod, Zeroable};

/// A Tiled map, with its images. Zero is null. The calls that take one are in the library only if
/// it is built with the Cargo feature `tiled`, as it is by default.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Tiled {
    /// Opaque.
    pub id: u64,
}

/// The most bytes in one file of a Tiled map, and in all the names and values that a map keeps.
pub const MAX_TILED_BYTES: u32 = 268435456;
/// The most cells in all the layers of a Tiled map, which also bounds what is decompressed. The
/// sides of a layer or a chunk count as the next multiple of 16.
pub const MAX_TILED_CELLS: u32 = 134217728;
/// The most pixels in all the images of a Tiled map.
pub const MAX_TILED_PIXELS: u32 = 268435456;
/// The most layers in a Tiled map, and the most tilesets.
pub const MAX_TILED_LAYERS: u32 = 65536;
/// The deepest that a Tiled file's elements may nest, or templates name one another.
pub const MAX_TILED_DEPTH: u32 = 64;

/// How a map's cells are laid out: one of the next four.
pub type TiledOrientation = u32;
/// Rectangles.
pub const TILED_ORTHOGONAL: TiledOrientation = 0;
/// Diamonds, in a diamond.
pub const TILED_ISOMETRIC: TiledOrientation = 1;
/// Diamonds, with every other row or column shifted.
pub const TILED_STAGGERED: TiledOrientation = 2;
/// Hexagons.
pub const TILED_HEXAGONAL: TiledOrientation = 3;

/// What a layer holds: one of `RST_TILED_LAYER_*`.
pub type TiledLayerKind = u32;
/// Cells.
pub const TILED_LAYER_TILES: TiledLayerKind = 0;
/// Objects.
pub const TILED_LAYER_OBJECTS: TiledLayerKind = 1;
/// One image, which may repeat.
pub const TILED_LAYER_IMAGE: TiledLayerKind = 2;
/// The layers that follow it and name it as their parent.
pub const TILED_LAYER_GROUP: TiledLayerKind = 3;

/// What an object is: one of `RST_TILED_SHAPE_*`. Only tiles are drawn.
pub type TiledShape = u32;
/// A rectangle.
pub const TILED_SHAPE_RECTANGLE: TiledShape = 0;
/// An ellipse in the object's box.
pub const TILED_SHAPE_ELLIPSE: TiledShape = 1;
/// A point.
pub const TILED_SHAPE_POINT: TiledShape = 2;
/// A closed run of points.
pub const TILED_SHAPE_POLYGON: TiledShape = 3;
/// An open run of points.
pub const TILED_SHAPE_POLYLINE: TiledShape = 4;
/// Text.
pub const TILED_SHAPE_TEXT: TiledShape = 5;
/// A tile, stretched to the object's box.
pub const TILED_SHAPE_TILE: TiledShape = 6;
/// The object's box, with round ends.
pub const TILED_SHAPE_CAPSULE: TiledShape = 7;

/// A property's type: one of `RST_TILED_VALUE_*`.
pub type TiledValue = u32;
/// Text.
pub const TILED_VALUE_STRING: TiledValue = 0;
/// A whole number.
pub const TILED_VALUE_INT: TiledValue = 1;
/// A real number.
pub const TILED_VALUE_FLOAT: TiledValue = 2;
/// One or zero.
pub const TILED_VALUE_BOOL: TiledValue = 3;
/// A colour.
pub const TILED_VALUE_COLOR: TiledValue = 4;
/// A path, which leads from where the map's own path does.
pub const TILED_VALUE_FILE: TiledValue = 5;
/// An object's `id`.
pub const TILED_VALUE_OBJECT: TiledValue = 6;

/// In a cell or an object's `gid`: mirrors the tile.
pub const TILED_FLIP_X: u32 = 0x80000000;
/// Turns the tile upside down.
pub const TILED_FLIP_Y: u32 = 0x40000000;
/// Swaps the tile's axes, before the other two. On a hexagonal map, turns it 60 degrees after them.
pub const TILED_FLIP_DIAGONAL: u32 = 0x20000000;
/// On a hexagonal map, turns the tile 120 degrees.
pub const TILED_TURN_120: u32 = 0x10000000;
/// The bits that hold the tile's number. Zero is no tile.
pub const TILED_ID_MASK: u32 = 0x0fffffff;

/// `rst_tiled_frame.flags`: layers keep their places wherever the view is, as in the pictures that
/// Tiled exports.
pub const FRAME_NO_PARALLAX: u32 = 0x200;
/// Leaves out text objects. Rastrum does not draw them, so without this a visible one is an error.
pub const FRAME_SKIP_TEXT: u32 = 0x400;

/// One look at a Tiled map.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct TiledFrame {
    /// `sizeof(rst_tiled_frame)`.
    pub struct_size: u32,
    /// `RST_FRAME_NO_PARALLAX` and `RST_FRAME_SKIP_TEXT`.
    pub flags: u32,
    /// What the list has to cover. Give the canvas the same view.
    pub view: View,
    /// Milliseconds since the tiles' animations began.
    pub time: u64,
    /// The first layer to list.
    pub first_layer: u32,
    /// How many to list, a group at the end bringing all that it holds. Zero is all the rest.
    pub layer_count: u32,
}
