//! Tilesets, and which tile each animated one shows.

use super::Metrics;
use super::shelf::ENTRY_BYTES;
use crate::abi::*;
use crate::area::Area;
use crate::scene::{Picture, for_each_named};
use crate::{Claim, Renderer, Result, require};

pub(super) struct Tileset {
    pub picture: Picture,
    /// Differs between any two tilesets that a world has held, and is never zero.
    pub serial: u32,
    start_time: u64,
    /// By tile, and then by time.
    steps: Vec<TileStep>,
    /// By tile: the one that it shows now.
    shown: Vec<u32>,
    _claim: Claim,
}

impl Tileset {
    pub fn new(
        renderer: &mut Renderer,
        metrics: &Metrics,
        serial: u32,
        desc: &TilesetDesc,
        steps: &[TileStep],
    ) -> Result<Self> {
        let mut picture = Picture::default();
        picture.read(renderer, desc.image, desc.palette, Rect::default())?;
        let (Picture { width, height, .. }, Point { x, y }) = (&picture, metrics.tile);
        let count = ((width / x) * (height / y)) as u32;
        require!(count > 0, "image is {width}x{height}, smaller than one {x}x{y} tile");
        crate::limit!("the number of tiles", count, MAX_COUNT);
        for_each_named(steps, "steps", |_, &TileStep { tile, shown, time, period }| {
            let highest = tile.max(shown);
            require!(highest < count, "tile {highest} is named, and the image has {count} tiles");
            require!(time < period, "time is {time}, must be below period ({period})");
            Ok(())
        })?;
        let bytes = ENTRY_BYTES + size_of_val(steps) + count as usize * size_of::<u32>();
        let claim = renderer.budget().claim(bytes)?;
        let mut steps = steps.to_vec();
        steps.sort_by_key(|step| step.tile);
        for pair in steps.windows(2).filter(|pair| pair[0].tile == pair[1].tile) {
            let rises = pair[0].time <= pair[1].time && pair[0].period == pair[1].period;
            require!(rises, "the steps of tile {} need one period and rising times", pair[0].tile);
        }
        Ok(Self {
            picture,
            serial,
            start_time: desc.start_time,
            steps,
            shown: (0..count).collect(),
            _claim: claim,
        })
    }

    pub fn len(&self) -> usize {
        self.shown.len()
    }

    /// Goes to a time, and gives whether any tile now shows another.
    pub fn animate(&mut self, time: u64) -> bool {
        let mut changed = false;
        for steps in self.steps.chunk_by(|a, b| a.tile == b.tile) {
            let TileStep { tile, period, .. } = steps[0];
            let clock = (time.saturating_sub(self.start_time) % u64::from(period)) as u32;
            let begun = &steps[..steps.partition_point(|step| step.time <= clock)];
            let shown = begun.last().map_or(tile, |step| step.shown);
            changed |= std::mem::replace(&mut self.shown[tile as usize], shown) != shown;
        }
        changed
    }

    #[inline]
    pub fn shown(&self, tile: u32) -> u32 {
        self.shown[tile as usize]
    }

    /// The part of the picture that a tile shows now.
    pub fn part(&self, tile: u32, size: Point) -> Area {
        let (shown, columns) = (self.shown(tile) as i32, self.picture.width / size.x);
        Area::new(shown % columns * size.x, shown / columns * size.y, size.x, size.y)
    }
}
