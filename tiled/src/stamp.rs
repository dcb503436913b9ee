//! Placing one tile, for a cell or for an object: its box, offset, flips and turn.

use crate::tileset::{Tile, Tileset};
use rastrum_core::abi::*;
use rastrum_core::area::Area;
use rastrum_core::images::Images;
use rastrum_core::{Result, transform};

/// In pixels. Makes a pixel's centre that lies between two texels take the earlier, as Tiled's does.
const TIE_BREAK: f64 = 1.0 / 1024.0;

/// A tile in a box.
pub(crate) struct Stamp<'a> {
    pub set: &'a Tileset,
    pub tile: &'a Tile,
    /// For its flips.
    pub gid: u32,
    pub is_hexagonal: bool,
    pub size: [f64; 2],
    /// The point of the box that is on the anchor, as shares of its sides.
    pub alignment: [f64; 2],
    /// Clockwise about the anchor, in degrees.
    pub rotation: f64,
}

/// The nearest pixel, halves rounding up.
pub(crate) fn nearest(position: f64) -> i32 {
    (position + 0.5).floor() as i32
}

impl Stamp<'_> {
    /// Places a quad whose source is one of the tile's frames, and spells out its size.
    pub fn place(&self, mut quad: Quad, anchor: [f64; 2], images: &Images) -> Result<Quad> {
        let has = |bit: u32| self.gid & bit != 0;
        let [width, height] = self.size;
        let mut texels = [quad.source.width, quad.source.height].map(f64::from);
        let mut scale = [width / texels[0], height / texels[1]];
        if self.set.keeps_aspect {
            scale = [scale[0].min(scale[1]); 2];
        }
        let mut middle = [
            (0.5 - self.alignment[0]) * width + f64::from(self.set.offset.x) * scale[0],
            (0.5 - self.alignment[1]) * height + f64::from(self.set.offset.y) * scale[1],
        ];
        quad.flags |= if has(TILED_FLIP_X) { QUAD_FLIP_X } else { 0 };
        quad.flags |= if has(TILED_FLIP_Y) { QUAD_FLIP_Y } else { 0 };
        let mut angle = self.rotation;
        if self.is_hexagonal {
            angle += 60.0 * f64::from(has(TILED_FLIP_DIAGONAL));
            angle += 120.0 * f64::from(has(TILED_TURN_120));
        } else if has(TILED_FLIP_DIAGONAL) {
            // The box keeps its bottom-left corner.
            quad.flags |= QUAD_FLIP_DIAGONAL;
            middle = middle.map(|along| along + (height - width) / 2.0);
            texels.reverse();
            scale.reverse();
        }

        let (sin, cos) = libm::sincos(self.rotation.to_radians());
        let tie_break = |flip| if has(flip) { -TIE_BREAK } else { TIE_BREAK };
        let x = anchor[0] + middle[0] * cos - middle[1] * sin + tie_break(TILED_FLIP_X);
        let y = anchor[1] + middle[0] * sin + middle[1] * cos + tie_break(TILED_FLIP_Y);
        let ([pivot_x, pivot_y], [scale_x, scale_y]) = (texels.map(|side| side / 2.0), scale);
        if angle == 0.0 && scale == [1.0; 2] {
            let [width, height] = texels.map(|side| side as i32);
            return Ok(Quad {
                x: nearest(x - pivot_x),
                y: nearest(y - pivot_y),
                width,
                height,
                ..quad
            });
        }
        let placing = Transform { x, y, pivot_x, pivot_y, scale_x, scale_y, angle };
        transform::apply(&placing, &quad, images)
    }

    /// From the anchor's nearest pixel, all that any frame can draw on, with any flips.
    pub fn reach(&self) -> Area {
        let [width, height] = self.size;
        let least = self.tile.least_size().map(f64::from);
        let drift_x = f64::from(self.set.offset.x) * width / least[0];
        let drift_y = f64::from(self.set.offset.y) * height / least[1];
        let side = width.max(height);
        // A turned corner is less than a side from the middle, and rounding adds a pixel or two.
        let margin = if self.is_hexagonal { side } else { 0.0 } + 2.0;
        let (left, bottom) = (-self.alignment[0] * width, (1.0 - self.alignment[1]) * height);
        let mut edges = [
            left + drift_x.min(0.0) - margin,
            bottom - side + drift_y.min(0.0) - margin,
            left + side + drift_x.max(0.0) + margin,
            bottom + drift_y.max(0.0) + margin,
        ];
        if self.rotation != 0.0 {
            let [left, top, right, bottom] = edges.map(f64::abs);
            let radius = left.max(right).hypot(top.max(bottom));
            edges = [-radius, -radius, radius, radius];
        }
        let [left, top, right, bottom] = edges.map(nearest);
        Area { left, top, right, bottom }
    }
}
