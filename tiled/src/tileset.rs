//! Tilesets, and the tile that a cell's number names.

use crate::pictures::Cutout;
use rastrum_core::abi::*;
use rastrum_core::{Result, fail};
use rustc_hash::FxHashMap;
use std::ffi::CString;
use std::ops::Range;

pub(crate) struct Tileset {
    pub first_gid: u32,
    /// Of its own file, if it has one.
    pub path: Option<String>,
    pub name: CString,
    pub offset: Point,
    /// The point of a tile object's box that is on its anchor, as shares of the box's sides.
    pub alignment: [f64; 2],
    /// Whether cells stretch its tiles to the map's grid.
    pub fits_grid: bool,
    /// Whether a stretched tile keeps its shape, in the middle of its box.
    pub keeps_aspect: bool,
    pub tiles: FxHashMap<u32, Tile>,
    pub properties: Range<u32>,
}

pub(crate) struct Tile {
    pub cutout: Cutout,
    pub extras: Option<Box<Extras>>,
}

/// What most tiles of a sheet lack.
#[derive(Default)]
pub(crate) struct Extras {
    pub class: CString,
    pub properties: Range<u32>,
    /// Its collision shapes.
    pub objects: Range<u32>,
    /// Each with the last millisecond at which it shows. One that stops the loop has `u64::MAX`.
    pub frames: Vec<(u64, Cutout)>,
    /// The least width and height among the frames.
    pub least_frame: Option<[i32; 2]>,
}

impl Tile {
    /// What it shows at a time.
    pub fn at(&self, time: u64) -> Cutout {
        let frames = self.extras.as_ref().map_or(&[][..], |extras| &extras.frames);
        let Some(&(period, _)) = frames.last() else { return self.cutout };
        // A frame ends once its duration is exceeded, so a whole period still shows the last one.
        let time = time.checked_sub(1).map_or(0, |before| before % period + 1);
        frames[frames.partition_point(|&(end, _)| end < time)].1
    }

    pub fn size(&self) -> [i32; 2] {
        [self.cutout.source.width, self.cutout.source.height]
    }

    /// No frame is narrower or lower.
    pub fn least_size(&self) -> [i32; 2] {
        self.extras.as_ref().and_then(|extras| extras.least_frame).unwrap_or(self.size())
    }
}

/// By rising `first_gid`.
#[derive(Default)]
pub(crate) struct Tilesets(pub Vec<Tileset>);

impl Tilesets {
    /// The tile of a cell that is not empty, whatever its flips.
    pub fn find(&self, gid: u32) -> Result<(&Tileset, &Tile)> {
        let id = gid & TILED_ID_MASK;
        let Some(set) = self.0[..self.0.partition_point(|set| set.first_gid <= id)].last() else {
            fail!(InvalidArgument, "tile id {id} is in no tileset");
        };
        match set.tiles.get(&(id - set.first_gid)) {
            Some(tile) => Ok((set, tile)),
            None => fail!(
                InvalidArgument,
                "tile id {id} is unknown: tileset \"{}\" has no tile {}",
                set.name.to_string_lossy(),
                id - set.first_gid
            ),
        }
    }
}
