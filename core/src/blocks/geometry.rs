//! Between cells, ground axes, turned views and world pixels.

use crate::abi::*;
use crate::area::Area;
use crate::scene::{Projection, map_area, size_or};
use crate::{Result, limit, require};

/// Quarter turns of the world about x = y = 0, clockwise as seen.
#[derive(Clone, Copy)]
pub(super) struct Rotation(u32);

impl Rotation {
    pub fn new(rotation: u32) -> Result<Self> {
        require!(rotation < 4, "rotation is {rotation}, must be from 0 to 3");
        Ok(Self(rotation))
    }

    pub fn turns(self) -> usize {
        self.0 as usize
    }

    pub fn inverse(self) -> Self {
        Self(self.0.wrapping_neg() % 4)
    }

    #[inline]
    pub fn point(self, Point3 { x, y, z }: Point3) -> Point3 {
        let (x, y) = if self.0 & 1 != 0 { (-y, x) } else { (x, y) };
        if self.0 & 2 != 0 { Point3 { x: -x, y: -y, z } } else { Point3 { x, y, z } }
    }

    #[inline]
    pub fn bounds(self, bounds: &Bounds) -> Bounds {
        let (a, b) = (self.point(bounds.min), self.point(bounds.max));
        Bounds {
            min: Point3 { x: a.x.min(b.x), y: a.y.min(b.y), z: a.z },
            max: Point3 { x: a.x.max(b.x), y: a.y.max(b.y), z: b.z },
        }
    }

    /// Turns a cell, as its middle turns.
    #[inline]
    pub fn cell(self, cell: Point) -> Point {
        let middle = self.point(Point3 { x: 2 * cell.x + 1, y: 2 * cell.y + 1, z: 0 });
        Point { x: middle.x >> 1, y: middle.y >> 1 }
    }

    /// Turns a box that is measured from its cell's least corner.
    pub fn within_cell(self, bounds: &Bounds) -> Bounds {
        let Point { x, y } = self.cell(Point::default());
        self.bounds(bounds).in_cell(Point3 { x: -x, y: -y, z: 0 })
    }
}

/// Which columns and rows there are, and where they lie on the ground.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub size: Area,
    pub layers: i32,
    staggered: bool,
}

impl Layout {
    pub fn new(desc: &BlocksDesc) -> Result<Self> {
        let (size, layers) =
            (map_area(desc.width, desc.height)?, size_or(1, desc.layers, "layers")?);
        limit!("layers", layers, MAX_BLOCK_LAYERS);
        let cells = i64::from(desc.width * desc.height) * i64::from(layers);
        limit!("the number of cells", cells, MAX_BLOCK_CELLS);
        Ok(Self { size, layers, staggered: desc.flags & BLOCKS_STAGGERED != 0 })
    }

    /// The x and y of a column and row.
    pub fn ground(&self, Point { x: column, y: row }: Point) -> Point {
        match self.staggered {
            true => Point { x: column + ((row + 1) >> 1), y: (row >> 1) - column },
            false => Point { x: column, y: row },
        }
    }

    /// The column and row at an x and y.
    #[inline]
    pub fn cell(&self, ground: Point) -> Point {
        let row = ground.x + ground.y;
        if self.staggered { Point { x: ground.x - ((row + 1) >> 1), y: row } } else { ground }
    }

    /// The number of the stack at an x and y, counted row by row, if it is on the map.
    #[inline]
    pub fn stack(&self, ground: Point) -> Option<usize> {
        let Point { x, y } = self.cell(ground);
        let inside = (0..self.size.right).contains(&x) && (0..self.size.bottom).contains(&y);
        inside.then(|| (y * self.size.right + x) as usize)
    }

    /// The least area of the turned ground that holds every cell.
    pub fn extent(&self, rotation: Rotation) -> Area {
        let (x, y) = (self.size.right - 1, self.size.bottom - 1);
        let corners = [(0, 0), (x, 0), (0, y), (x, y)].map(|(x, y)| {
            let Point { x, y } = rotation.cell(self.ground(Point { x, y }));
            Area::new(x, y, 1, 1)
        });
        corners.into_iter().fold(Area::default(), Area::union)
    }
}

/// A block's picture and spacing, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub width: i32,
    pub height: i32,
    top_height: i32,
    pitch: i32,
    pub lift: i32,
    /// Its `vertex` is the top-left corner of a picture in layer 0.
    pub projection: Projection,
}

impl Shape {
    pub fn new(desc: &BlocksDesc) -> Result<Self> {
        let width = size_or(64, desc.block_width, "block_width")?;
        let height = size_or(width, desc.block_height, "block_height")?;
        let top_height = size_or(width / 2, desc.top_height, "top_height")?;
        require!(width % 2 == 0, "block_width is {width}, must be even");
        require!(top_height <= height, "top_height is {top_height}, past block_height ({height})");
        let pitch = size_or((top_height / 2).max(1), desc.pitch, "pitch")?;
        let lift = size_or(height - top_height, desc.lift, "lift")?;
        limit!("the block's longer side", width.max(height), MAX_TILE_SIDE);
        limit!(
            "the greater of lift and twice pitch",
            lift.max(pitch.saturating_mul(2)),
            MAX_TILE_SIDE
        );
        let projection = Projection::new(width, 2 * pitch)?;
        Ok(Self { width, height, top_height, pitch, lift, projection })
    }

    /// Whether blocks meet edge to edge, so that three neighbours cover one exactly.
    pub fn is_tight(&self) -> bool {
        (2 * self.pitch, self.lift) == (self.top_height, self.height - self.top_height)
    }

    /// The world pixel of a turned position, which is in half units.
    #[inline]
    pub fn project_halves(&self, Point3 { x, y, z }: Point3) -> Point {
        let (x, y, z, cell) = (i64::from(x), i64::from(y), i64::from(z), 2 * i64::from(CELL_UNITS));
        // The middle of a block's top face stays on the picture's, whatever the spacing.
        let down = (x + y - cell) * i64::from(self.pitch) - (z - cell) * i64::from(self.lift);
        Point {
            x: ((x - y + cell) * i64::from(self.width / 2)).div_euclid(cell) as i32,
            y: down.div_euclid(cell) as i32 + self.top_height / 2,
        }
    }

    /// The turned position at height `z` that a pixel's centre shows.
    pub fn unproject(&self, pixel: Point, z: i32) -> [i64; 2] {
        let (cell, half_width) = (i64::from(CELL_UNITS), i64::from(self.width / 2));
        let (across, down) = (i64::from(pixel.x), i64::from(pixel.y - self.top_height / 2));
        let difference = (across * cell + cell / 2).div_euclid(half_width) - cell;
        let level = down * cell + cell / 2 + (i64::from(z) - cell) * i64::from(self.lift);
        let sum = level.div_euclid(self.pitch.into()) + cell;
        [(sum + difference) >> 1, (sum - difference) >> 1]
    }
}
