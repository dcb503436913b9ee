//! Shadow marks derived from walls. The light comes from the south-west, so west walls cast.

use super::{SHADOW_MARKS, World};
use crate::abi::*;
use crate::area::Area;

impl World {
    /// Marks again every tile whose shadows depend on the walls in `edited`.
    pub(super) fn derive_shadows(&mut self, edited: Area) {
        if self.flags & SCANLINE_MANUAL_SHADOWS != 0 {
            return;
        }
        // A tile's marks depend on itself and on its neighbours to the east and the south.
        let area =
            Area { left: edited.left - 1, top: edited.top - 1, ..edited }.intersect(self.size);
        for y in area.top..area.bottom {
            for x in area.left..area.right {
                let marks = self.marks(x, y);
                let tile = &mut self.tiles[(y * self.size.right + x) as usize];
                tile.flags = tile.flags & !SHADOW_MARKS | marks;
            }
        }
    }

    fn marks(&self, x: i32, y: i32) -> u32 {
        let tile = self.tile(x, y);
        let (east, south) = (x + 1 < self.size.right, y + 1 < self.size.bottom);
        let from_south = south && self.casts_northward(self.tile(x, y + 1));
        // The shadow of a wall's free end also falls round it.
        let from_south_east = south && east && {
            let caster = self.tile(x + 1, y + 1);
            self.casts_northward(caster)
                && caster.flags & TILE_TALL_WEST == 0
                && !self.is_wall(self.tile(x + 1, y).west_wall)
        };
        let mark = |marked: bool, mark: u32| if marked { mark } else { 0 };
        mark(self.is_tall_west(tile), TILE_SHADOW_HALF)
            | mark(self.is_tall_west(tile) && self.is_tall_north(tile), TILE_SHADOW_WALL)
            | mark(from_south || from_south_east, TILE_SHADOW_FULL)
    }

    fn casts_northward(&self, tile: &Tile) -> bool {
        self.is_tall_west(tile) && !self.is_tall_north(tile)
    }

    fn is_tall_west(&self, tile: &Tile) -> bool {
        tile.flags & TILE_TALL_WEST != 0 || self.is_wall(tile.west_wall)
    }

    fn is_tall_north(&self, tile: &Tile) -> bool {
        tile.flags & TILE_TALL_NORTH != 0 || self.is_wall(tile.north_wall)
    }

    fn is_wall(&self, slot: Slot) -> bool {
        self.raised_sprite(slot).is_some_and(|sprite| sprite.flags & SPRITE_CASTS_SHADOW != 0)
    }
}
