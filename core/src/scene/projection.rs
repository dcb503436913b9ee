//! Between tiles and world pixels.

use crate::abi::Point;
use crate::area::Area;
use crate::{Result, limit, require};
use std::ops::Range;

/// The size of a tile's diamond, in pixels.
#[derive(Clone, Copy)]
pub struct Projection {
    width: i32,
    height: i32,
}

impl Projection {
    /// Zero sides are 64 and 32.
    pub fn new(width: i32, height: i32) -> Result<Self> {
        require!(width | height >= 0, "the tile is {width}x{height}: a size cannot be negative");
        limit!("the tile's longer side", width.max(height), MAX_TILE_SIDE);
        Ok(Self {
            width: if width == 0 { 64 } else { width },
            height: if height == 0 { 32 } else { height },
        })
    }

    /// A tile's top vertex.
    #[inline]
    pub fn vertex(self, tile: Point) -> Point {
        Point { x: self.half_widths(tile.x - tile.y), y: ((tile.x + tile.y) * self.height) >> 1 }
    }

    /// So many half tile widths, rounded down.
    #[inline]
    pub fn half_widths(self, count: i32) -> i32 {
        (count * self.width) >> 1
    }

    pub(crate) fn half_height(self) -> i32 {
        self.height / 2
    }

    /// From a tile's top vertex to the top-left corner of its diamond's box.
    #[inline]
    pub fn box_corner(self) -> Point {
        Point { x: -self.width / 2, y: 0 }
    }

    /// From a tile's top vertex to the top-left corner of a sprite that stands on it.
    #[inline]
    pub fn standing(self, sprite_height: i32) -> Point {
        Point { y: self.height - sprite_height, ..self.box_corner() }
    }

    /// The tile whose diamond holds a pixel's top-left corner.
    pub fn tile(self, pixel: Point) -> Point {
        let (width, height) = (i64::from(self.width), i64::from(self.height));
        let (across, down) = (i64::from(pixel.x) * height, i64::from(pixel.y) * width);
        let whole =
            |n: i64| n.div_euclid(width * height).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        Point { x: whole(down + across), y: whole(down - across) }
    }

    /// The tiles of a map from whose top vertex `reach` overlaps `view`.
    pub fn tiles_reaching(self, map: Area, reach: Area, view: Area) -> Diagonals {
        // The n for which floor(n * size / 2) lies strictly between two bounds.
        let between = |low: i64, high: i64, size: i32| {
            let first_at = |bound: i64| {
                let n = (2 * bound + i64::from(size) - 1).div_euclid(size.into());
                n.clamp(-1 << 20, 1 << 20) as i32
            };
            first_at(low + 1)..first_at(high)
        };
        let apart = |a: i32, b: i32| i64::from(a) - i64::from(b);
        let sums =
            between(apart(view.top, reach.bottom), apart(view.bottom, reach.top), self.height);
        let end = if reach.is_empty() || view.is_empty() { 0 } else { map.right + map.bottom - 1 };
        Diagonals {
            map,
            sums: sums.start.max(0)..sums.end.min(end),
            differences: between(
                apart(view.left, reach.right),
                apart(view.right, reach.left),
                self.width,
            ),
        }
    }
}

/// The tiles of a map whose x + y and x - y lie in two ranges.
pub struct Diagonals {
    map: Area,
    /// The scanlines.
    pub sums: Range<i32>,
    differences: Range<i32>,
}

impl Diagonals {
    /// Those of one scanline, left to right.
    #[inline]
    pub fn scanline(&self, sum: i32) -> impl DoubleEndedIterator<Item = Point> + Clone + use<> {
        let first = ((sum + self.differences.start + 1) >> 1).max(sum - self.map.bottom + 1).max(0);
        let end = ((sum + self.differences.end + 1) >> 1).min(self.map.right).min(sum + 1);
        (first..end).map(move |x| Point { x, y: sum - x })
    }

    /// All of them, scanline by scanline.
    #[inline]
    pub fn all(&self) -> impl Iterator<Item = Point> {
        self.sums.clone().flat_map(|sum| self.scanline(sum))
    }
}
