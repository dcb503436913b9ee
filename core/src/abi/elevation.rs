//! Elevation worlds: connected top-down maps that stream in as the view moves.
//!
//! Maps, layouts, blocksets and tilesets go by the game's own numbers, each kind apart.

use super::{Image, Palette, Point, Quad, Rect, View};
use bytemuck::{Pod, Zeroable};

/// The part of an elevation world that is around one view. Zero is null.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Elevation {
    /// Opaque.
    pub id: u64,
}

/// A new world, with nothing loaded.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct ElevationDesc {
    /// `sizeof(rst_elevation_desc)`.
    pub struct_size: u32,
    /// How many elevations a block has. Zero is 8.
    pub elevations: u32,
    /// In pixels. Zero is 8.
    pub tile_width: i32,
    /// In pixels. Zero is 8.
    pub tile_height: i32,
    /// The tiles across a block. Zero is 2.
    pub block_columns: i32,
    /// The tiles down a block. Zero is 2.
    pub block_rows: i32,
}

/// An image that is cut into tiles, numbered row by row.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct TilesetDesc {
    /// `sizeof(rst_tileset_desc)`.
    pub struct_size: u32,
    /// The game's number for it.
    pub id: u32,
    /// RGBA or indexed. Its pixels are copied, so it may be destroyed at once.
    pub image: Image,
    /// For an indexed image.
    pub palette: Palette,
    /// The frame's `time` at which its animations are at their start.
    pub start_time: u64,
}

/// One step of an animated tile. A tile's steps have one period, and come in rising time.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct TileStep {
    /// The tile that blocks name.
    pub tile: u32,
    /// The tile of the same tileset that is shown in its place from `time` on.
    pub shown: u32,
    /// In milliseconds, below `period`.
    pub time: u32,
    /// In milliseconds.
    pub period: u32,
}

/// One tile of a block.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct SubLayer {
    /// Any tileset: a blockset may mix as many as it likes.
    pub tileset: u32,
    /// In that tileset.
    pub tile: u32,
    /// Below the world's `block_columns`.
    pub column: u8,
    /// Below the world's `block_rows`.
    pub row: u8,
    /// Below the world's `elevations`.
    pub elevation: u8,
    /// `RST_SLOT_FLIP_X` and `RST_SLOT_FLIP_Y`.
    pub flags: u8,
}

/// Blocks, and the sub-layers that they are made of.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct BlocksetDesc {
    /// `sizeof(rst_blockset_desc)`.
    pub struct_size: u32,
    /// The game's number for it.
    pub id: u32,
}

/// What a cell looks like, on all elevations.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Block {
    /// Where its sub-layers start in the blockset's array of them.
    pub first_sub_layer: u32,
    /// How many it has. They are painted in order.
    pub sub_layer_count: u32,
    /// The game's own. The debug overlay shows it.
    pub behavior: u32,
}

/// `rst_cell.flags`: the debug overlay marks the cell as one that cannot be entered.
pub const CELL_IMPASSABLE: u16 = 0x1;

/// One square of a layout.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Cell {
    /// Any blockset.
    pub blockset: u32,
    /// In that blockset.
    pub block: u16,
    /// `RST_CELL_IMPASSABLE` or zero.
    pub flags: u16,
}

/// The looks of a place, which any number of maps may share.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct LayoutDesc {
    /// `sizeof(rst_layout_desc)`.
    pub struct_size: u32,
    /// The game's number for it.
    pub id: u32,
    /// In cells.
    pub width: i32,
    /// In cells.
    pub height: i32,
    /// Of the pattern that is repeated where there is no map. Zero draws nothing there.
    pub border_width: i32,
    /// See `border_width`.
    pub border_height: i32,
}

/// A side of a map: one of `RST_SIDE_*`.
pub type Side = u32;
/// The top.
pub const SIDE_NORTH: Side = 0;
/// The bottom.
pub const SIDE_SOUTH: Side = 1;
/// The left.
pub const SIDE_WEST: Side = 2;
/// The right.
pub const SIDE_EAST: Side = 3;

/// Another map, or the same one again, laid against a side. The way back is a second connection.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Connection {
    /// Of the map that has the connection.
    pub side: Side,
    /// The map beyond.
    pub map: u32,
    /// Cells along that side, from this map's corner to the other's.
    pub offset: i32,
}

/// `rst_map_desc.flags`: while this is the current map, the picture takes the day tint.
pub const MAP_DAY_TINT: u32 = 0x1;

/// One place.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct MapDesc {
    /// `sizeof(rst_map_desc)`.
    pub struct_size: u32,
    /// The game's number for it.
    pub id: u32,
    /// In cells, the same as its layout's.
    pub width: i32,
    /// See `width`.
    pub height: i32,
    /// Asked for once the map is visible.
    pub layout: u32,
    /// `RST_MAP_*` bits.
    pub flags: u32,
}

/// `rst_elevation_frame.flags`: the day tint goes straight to `minute`, and does not chase it.
pub const FRAME_JUMP_TO_MINUTE: u32 = 0x20;

/// Where the view is, and when.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct ElevationFrame {
    /// `sizeof(rst_elevation_frame)`.
    pub struct_size: u32,
    /// `RST_FRAME_PICK_BLOCKS` and `RST_FRAME_JUMP_TO_MINUTE`.
    pub flags: u32,
    /// What the list has to cover. Give the canvas the same view.
    pub view: View,
    /// In milliseconds, for animations and the day tint's chase.
    pub time: u64,
    /// The current map. Its top-left corner is world pixel (0, 0).
    pub map: u32,
    /// Since midnight, below 1440.
    pub minute: u32,
    /// Maps within this many world pixels of the view count as visible, and so load early.
    pub margin: i32,
    /// Zero.
    pub reserved: u32,
}

/// What an event says: one of `RST_EVENT_*`.
pub type EventKind = u32;
/// There are no more events.
pub const EVENT_NONE: EventKind = 0;
/// A request, made once: supply this, now or later.
pub const EVENT_NEEDED: EventKind = 1;
/// The world has forgotten this, or no longer waits for it.
pub const EVENT_RELEASED: EventKind = 2;
/// The map has come into view: the time to spawn its objects and to edit its cells.
pub const EVENT_VISIBLE: EventKind = 3;
/// The map has left the view, and its edits are dropped.
pub const EVENT_HIDDEN: EventKind = 4;
/// The map has become the current one.
pub const EVENT_CURRENT: EventKind = 5;

/// What an event is about: one of `RST_ASSET_*`.
pub type Asset = u32;
/// Supplied by `rst_elevation_set_map`.
pub const ASSET_MAP: Asset = 0;
/// Supplied by `rst_elevation_set_layout`.
pub const ASSET_LAYOUT: Asset = 1;
/// Supplied by `rst_elevation_set_blockset`.
pub const ASSET_BLOCKSET: Asset = 2;
/// Supplied by `rst_elevation_set_tileset`.
pub const ASSET_TILESET: Asset = 3;

/// A request, or news of a change.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct ElevationEvent {
    /// What has happened.
    pub kind: EventKind,
    /// To what kind of thing.
    pub asset: Asset,
    /// The game's number for it.
    pub id: u32,
}

/// A cell of a map.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Location {
    /// The game's number for the map.
    pub map: u32,
    /// From the map's top-left cell.
    pub cell: Point,
}

/// `rst_object.flags`: where its map is seen in several places, the object is only in the first that
/// the search finds. For the current map that is the one at (0, 0), as suits the player.
pub const OBJECT_ONCE: u16 = 0x8000;

/// Something that stands or walks on a map, for one frame.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Object {
    /// Goes to the quad, unless that has a tag of its own.
    pub tag: u64,
    /// Its row decides the object's place in the order. An object whose map is neither visible nor
    /// next to a visible one is left out.
    pub location: Location,
    /// From the cell to the object, in pixels, as during a step. It never affects order.
    pub offset: Point,
    /// A black rounded rectangle, from the bottom-left corner of the offset cell. Empty is none.
    pub shadow: Rect,
    /// `RST_OBJECT_ONCE`, and of the `RST_ENTITY_*` bits: `FLIP_X`, `HIDDEN` and `UNPICKABLE`.
    pub flags: u16,
    /// It is over the blocks of this elevation, and under everything on higher ones.
    pub elevation: u16,
    /// Its position and clip are measured from where a sprite of its size has its top-left corner:
    /// centred on the cell, and standing on its bottom edge.
    pub quad: Quad,
}

/// What a world holds.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct ElevationStats {
    /// `sizeof(rst_elevation_stats)`, set by the caller.
    pub struct_size: u32,
    /// Supplied or asked for, and not yet released.
    pub maps: u32,
    /// See `maps`.
    pub layouts: u32,
    /// See `maps`.
    pub blocksets: u32,
    /// See `maps`.
    pub tilesets: u32,
    /// Images of flattened blocks, one for each elevation that has sub-layers.
    pub pictures: u32,
    /// How many times such a picture has been painted, since the world was created.
    pub flattened: u64,
}

/// `rst_elevation_overlay.flags`: outlines each cell.
pub const OVERLAY_GRID: u32 = 0x1;
/// Writes each cell's map, its place in that map and its block's `behavior`.
pub const OVERLAY_TEXT: u32 = 0x2;
/// Colours the view's corners, the border, cells with objects and impassable ones.
pub const OVERLAY_STATUS: u32 = 0x4;

/// The debug overlay.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct ElevationOverlay {
    /// `sizeof(rst_elevation_overlay)`.
    pub struct_size: u32,
    /// `RST_OVERLAY_*` bits. Zero is all of them.
    pub flags: u32,
    /// The canvas's pixels to one pixel of the frame's viewport. Zero is 1. The overlay has five
    /// pixels to a world pixel, so it is sharpest where this times the zoom is 5.
    pub scale: u32,
}
