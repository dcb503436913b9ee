//! Stacked blocks: layers of isometric cubes, with bodies that move among them.

use super::{Bounds, Quad, View};
use bytemuck::{Pod, Zeroable};

/// A world of stacked blocks and their pictures. Zero is null.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Blocks {
    /// Opaque.
    pub id: u64,
}

/// `rst_blocks_desc.flags`: rows run across the screen, each odd one half a block to the right, so
/// that column c of row r is at x = c + ceil(r / 2), y = floor(r / 2) - c. Without it the map is a
/// diamond, and they are x and y.
pub const BLOCKS_STAGGERED: u32 = 0x1;

/// A new world, with every cell empty. The picture of the block at (x, y, z) has its top-left
/// corner at world pixel `((x - y) * block_width / 2, (x + y) * pitch - z * lift)`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct BlocksDesc {
    /// `sizeof(rst_blocks_desc)`.
    pub struct_size: u32,
    /// `RST_BLOCKS_STAGGERED` or zero.
    pub flags: u32,
    /// In columns.
    pub width: i32,
    /// In rows.
    pub height: i32,
    /// Zero is 1.
    pub layers: i32,
    /// Of a block's picture, in pixels: an even number. Zero is 64.
    pub block_width: i32,
    /// Of a block's picture. Zero is `block_width`.
    pub block_height: i32,
    /// Of the diamond that is its top face. Zero is half of `block_width`.
    pub top_height: i32,
    /// Pixels down from one row to the next. Zero is half of `top_height`.
    pub pitch: i32,
    /// Pixels up from one layer to the next. Zero is `block_height - top_height`.
    pub lift: i32,
}

/// `rst_block_kind.flags`: the picture is opaque all over a block's six-sided outline, and draws
/// nothing outside it. Such a block is left out where others like it cover its three faces.
pub const KIND_SOLID: u16 = 0x1;

/// A block that cells name by number.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct BlockKind {
    /// What it takes up, from its cell's least corner. It stays over the cell, and may rise above
    /// it. All-zero is the whole cell, and as much higher as the picture reaches.
    pub bounds: Bounds,
    /// The kind whose picture it shows after one more quarter turn of the view. Zero is its own.
    pub turned: u16,
    /// `RST_KIND_*` bits.
    pub flags: u16,
    /// Zero.
    pub reserved: u32,
    /// Its position and clip are measured from where a picture of its height has its top-left
    /// corner: above the block's left edge, standing level with the block's bottom.
    pub quad: Quad,
}

/// Something that moves among the blocks, for one frame.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Body {
    /// Goes to all of the body's quads that have no tag of their own.
    pub tag: u64,
    /// What it takes up, on the unturned world's axes. The middle of its base is the origin from
    /// which its quads' positions and clips are measured.
    pub bounds: Bounds,
    /// Of the `RST_ENTITY_*` bits: `FLIP_X`, `HIDDEN` and `UNPICKABLE`.
    pub flags: u32,
    /// Where its quads start in the frame's array of them.
    pub first_quad: u32,
    /// How many it has. They are drawn in order.
    pub quad_count: u32,
    /// Zero.
    pub reserved: u32,
}

/// `rst_blocks_frame.flags` and `rst_elevation_frame.flags`: makes blocks pickable, so that they
/// also hide what is behind them from a pick.
pub const FRAME_PICK_BLOCKS: u32 = 0x10;

/// One look at a world of stacked blocks.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct BlocksFrame {
    /// `sizeof(rst_blocks_frame)`.
    pub struct_size: u32,
    /// `RST_FRAME_PICK_BLOCKS` or zero.
    pub flags: u32,
    /// What the list has to cover. Give the canvas the same view.
    pub view: View,
    /// Quarter turns of the world, clockwise about x = y = 0: from 0 to 3.
    pub rotation: u32,
    /// If not zero, only this many layers are drawn, and the bodies that stand no higher.
    pub cut_height: u32,
}
