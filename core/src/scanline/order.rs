//! A place in the drawing order after the floors, as one number that sorts.

use crate::abi::{MAX_COUNT, MAX_MAP_SIDE, Point};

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

const ENTRY_BITS: u32 = MAX_COUNT.ilog2();
const STEP_SHIFT: u32 = ENTRY_BITS + 8;
const POSITION_SHIFT: u32 = STEP_SHIFT + 4;
const SCANLINE_SHIFT: u32 = POSITION_SHIFT + MAX_MAP_SIDE.ilog2() + 1;
const _: () = assert!(SCANLINE_SHIFT + (2 * MAX_MAP_SIDE).ilog2() == 64);

/// From the top: scanline, phase, position along the scanline, step, drawing layer, and the number
/// of the entry that takes the turn, which keeps equals in the game's order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Turn(u64);

impl Turn {
    /// After everything.
    pub const LAST: Self = Self(u64::MAX);

    /// Before everything on a scanline.
    #[inline]
    pub fn start_of(scanline: i32) -> Self {
        Self((scanline as u64) << SCANLINE_SHIFT)
    }

    /// Before every entry of a layer, for a tile on the map.
    #[inline]
    pub fn new(tile: Point, step: Step, layer: u8) -> Self {
        let right_to_left = matches!(step, Step::NorthWall | Step::EarlyList);
        let position =
            if right_to_left { MAX_MAP_SIDE - 1 - tile.x } else { MAX_MAP_SIDE + tile.x };
        let within = (position as u64) << POSITION_SHIFT
            | (step as u64) << STEP_SHIFT
            | u64::from(layer) << ENTRY_BITS;
        Self(Self::start_of(tile.x + tile.y).0 | within)
    }

    /// A new turn, given to an entry whose number is below `MAX_COUNT`.
    #[inline]
    pub fn taken_by(self, entry: usize) -> Self {
        Self(self.0 | entry as u64)
    }

    #[inline]
    pub fn entry(self) -> usize {
        self.0 as usize % MAX_COUNT as usize
    }

    pub fn layer(self) -> u8 {
        (self.0 >> ENTRY_BITS) as u8
    }

    pub fn is_in(self, step: Step) -> bool {
        self.0 >> STEP_SHIFT & 15 == step as u64
    }
}
