//! Boxes in an isometric world, from which the order of their pictures is worked out.

use bytemuck::{Pod, Zeroable};

/// How many units of a box's coordinates make one cell or tile.
pub const CELL_UNITS: i32 = 256;

/// A cell, or a position in `RST_CELL_UNITS` to a cell. Greater is nearer on every axis.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Point3 {
    /// Grows down and to the right.
    pub x: i32,
    /// Grows down and to the left.
    pub y: i32,
    /// Grows upward.
    pub z: i32,
}

/// A box. It may be flat, as a rug or a poster is.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Bounds {
    /// Where it starts on each axis.
    pub min: Point3,
    /// Where it ends: a box that starts here only touches it.
    pub max: Point3,
}
