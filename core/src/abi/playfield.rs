//! Playfields: one buffer of scenery that is shown, dug away and collided with.

use super::{Color, Image, Line, Palette, Point, Rect, View};
use bytemuck::{Pod, Zeroable};

/// A level's scenery. Zero is null.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Playfield {
    /// Opaque.
    pub id: u64,
}

/// `rst_playfield_desc.flags`: the right edge joins the left one, for drawing, edits and queries.
pub const PLAYFIELD_WRAP_X: u32 = 0x1;
/// The bottom edge joins the top one.
pub const PLAYFIELD_WRAP_Y: u32 = 0x2;

/// A new playfield.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct PlayfieldDesc {
    /// `sizeof(rst_playfield_desc)`.
    pub struct_size: u32,
    /// `RST_PLAYFIELD_*` bits.
    pub flags: u32,
    /// In pixels. With `height` also zero, it is the image's own size.
    pub width: i32,
    /// See `width`.
    pub height: i32,
    /// RGBA or indexed: copied to the top-left corner. Null leaves the level all air.
    pub image: Image,
    /// For an indexed image.
    pub palette: Palette,
}

/// How a rectangle of a level is painted: one of `RST_TERRAIN_*`.
pub type TerrainStyle = u32;
/// Grass on rock, under a surface that wanders up and down from the rectangle's top.
pub const TERRAIN_GRASS: TerrainStyle = 0;
/// Bricks of 32x16 pixels.
pub const TERRAIN_ICE: TerrainStyle = 1;
/// As `RST_TERRAIN_GRASS`, with a peak 100 pixels high at 70% of the width.
pub const TERRAIN_MOUNTAIN: TerrainStyle = 2;

/// One rectangle of a level.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Terrain {
    /// In the level's pixels.
    pub area: Rect,
    /// How it is painted.
    pub style: TerrainStyle,
    /// Decides the surface and the grass, of this rectangle alone.
    pub seed: u32,
}

/// What a stamp does to the scenery: one of `RST_STAMP_*`.
pub type StampMode = u32;
/// Goes over it.
pub const STAMP_OVER: StampMode = 0;
/// Goes behind it, and so fills only air.
pub const STAMP_BEHIND: StampMode = 1;
/// Takes it away, as much as the stamp is opaque.
pub const STAMP_ERASE: StampMode = 2;
/// Colours it and keeps its alpha, as a scorch or a stain does.
pub const STAMP_STAIN: StampMode = 3;

/// An image to put into the scenery.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Stamp {
    /// `sizeof(rst_stamp)`.
    pub struct_size: u32,
    /// `RST_QUAD_FLIP_X` and `RST_QUAD_FLIP_Y`.
    pub flags: u32,
    /// RGBA or indexed.
    pub image: Image,
    /// For an indexed image.
    pub palette: Palette,
    /// The part of the image to use. All-zero is the whole image.
    pub source: Rect,
    /// Where its top-left corner goes.
    pub position: Point,
    /// What it does.
    pub mode: StampMode,
    /// Zero.
    pub reserved: u32,
}

/// A line over a playfield's sprites, such as a rope, for one frame.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Stroke {
    /// The game's own; picking reports it.
    pub tag: u64,
    /// In the level's pixels.
    pub line: Line,
    /// Its colour.
    pub color: Color,
    /// Zero.
    pub reserved: u32,
}

/// `rst_playfield_frame.flags`: makes the scenery pickable.
pub const FRAME_PICK_SCENERY: u32 = 0x40;

/// One look at a playfield.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct PlayfieldFrame {
    /// `sizeof(rst_playfield_frame)`.
    pub struct_size: u32,
    /// `RST_FRAME_PICK_SCENERY` or zero.
    pub flags: u32,
    /// What the list has to cover, the bar included. Give the canvas the same view.
    pub view: View,
    /// The background at the top of the view. Transparent, with `bottom_color`, draws none.
    pub top_color: Color,
    /// The background just above the bar.
    pub bottom_color: Color,
    /// The rows of world pixels at the bottom of the view that are left to the bar.
    pub bar_height: i32,
    /// Moves the scenery and the sprites down by this many pixels: see `rst_playfield_compute_shake`.
    pub shake: i32,
}

/// How a game of a fixed height is shown in a window, with each pixel a whole square.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct PlayfieldFit {
    /// Window pixels to a world pixel.
    pub zoom: i32,
    /// The world pixels across the window, the last of which may be cut.
    pub width: i32,
    /// The window's rows that the game takes. Any others are a bar below it.
    pub rows_used: i32,
}
