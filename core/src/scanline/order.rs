//! A place in the drawing order after the floors, as one number that sorts.

use crate::abi::{MAX_MAP_SIDE, Point};

/// What is drawn for one tile in the last two phases, in order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    NorthWall,
    EarlyList,
    WestWall,
    NormalList,
    /// Side-object order: the south-side objects of the tile to the west.
    SouthSideAgain,
    /// The east-side objects of the tile to the north.
    EastSideAgain,
    /// The north wall of the tile to the left on the same scanline.
    LeftWallAgain,
    /// That tile's early list.
    LeftEarlyAgain,
    /// That tile's normal list.
    LeftNormalAgain,
}

/// From the top: scanline, phase, position along the scanline, step, drawing layer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Turn(u64);

impl Turn {
    /// After everything.
    pub const LAST: Self = Self(u64::MAX);

    /// Before everything on a scanline.
    #[inline]
    pub fn start_of(scanline: i32) -> Self {
        Self((scanline as u64) << 33)
    }

    /// For a tile on the map.
    #[inline]
    pub fn new(tile: Point, step: Step, layer: u8) -> Self {
        let right_to_left = matches!(step, Step::NorthWall | Step::EarlyList);
        let position = if right_to_left { MAX_MAP_SIDE - tile.x } else { 1 << 16 | tile.x };
        let within = (position as u64) << 16 | (step as u64) << 8 | u64::from(layer);
        Self(Self::start_of(tile.x + tile.y).0 | within)
    }

    /// The drawing layer.
    pub fn layer(self) -> u8 {
        self.0 as u8
    }

    /// The same tile and step, in another layer.
    pub fn in_layer(self, layer: u8) -> Self {
        Self(self.0 & !0xff | u64::from(layer))
    }
}
