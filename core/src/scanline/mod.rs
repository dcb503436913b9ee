//! The scanline scene: an isometric map drawn with no depth buffer, one diagonal at a time.
//!
//! All floors come first. Then each scanline (the tiles with the same x + y) has three phases:
//! floor shadows; north walls and early entities, right to left; and west walls, overlays and the
//! other entities, left to right. docs/scanline.md says why.
//!
//! The order never depends on the view, so any view is a crop of a larger one.

mod boxes;
mod entities;
mod figure;
mod fill;
mod order;
mod shadows;
mod side_objects;

use crate::abi::*;
use crate::area::Area;
use crate::error::{known_flags, unused};
use crate::images::Images;
use crate::scene::{Projection, map_area};
use crate::{Budget, Claim, Result, fail, limit, require};
pub use entities::Cast;

const SHADOW_MARKS: u32 = TILE_SHADOW_HALF | TILE_SHADOW_FULL | TILE_SHADOW_WALL;

/// A map and its sprites.
pub struct World {
    flags: u32,
    /// In tiles.
    size: Area,
    projection: Projection,
    tiles: Vec<Tile>,
    /// By number, sized, and placed from a tile's top vertex.
    sprites: Vec<Option<ScanlineSprite>>,
    /// By `SHADOW_*`, sized.
    shadows: [Option<Quad>; 3],
    /// From a tile's top vertex, the pixels that any floor can draw on.
    floor_reach: Area,
    /// The same for all the other slots and the shadows.
    wall_reach: Area,
    /// Sized.
    elements: Vec<Element>,
    /// From an entity's origin, the pixels that any of them can draw on.
    element_reach: Area,
    /// Kept between frames for its memory.
    staging: entities::Staging,
    boxes: boxes::Boxes,
    /// Of the tiles, the sprites and the elements.
    claim: Claim,
}

impl World {
    /// A map of empty tiles.
    pub fn new(budget: &Budget, desc: &ScanlineDesc) -> Result<Self> {
        known_flags(desc.flags, (SCANLINE_BOX_ORDER << 1) - 1)?;
        require!(
            desc.flags & SCANLINE_BOX_ORDER == 0 || desc.flags & SCANLINE_SIDE_OBJECT_ORDER == 0,
            "RST_SCANLINE_BOX_ORDER and RST_SCANLINE_SIDE_OBJECT_ORDER exclude each other"
        );
        let size = map_area(desc.width, desc.height)?;
        let mut claim = budget.nothing();
        Ok(Self {
            flags: desc.flags,
            size,
            projection: Projection::new(desc.tile_width, desc.tile_height)?,
            tiles: claim.zeroed((size.right * size.bottom) as usize)?,
            sprites: Vec::new(),
            shadows: [None; 3],
            floor_reach: Area::default(),
            wall_reach: Area::default(),
            elements: Vec::new(),
            element_reach: Area::default(),
            staging: entities::Staging::default(),
            boxes: boxes::Boxes::default(),
            claim,
        })
    }

    /// Defines or replaces the sprites numbered from `first` on.
    pub fn set_sprites(
        &mut self,
        images: &Images,
        first: u32,
        sprites: &[ScanlineSprite],
    ) -> Result<()> {
        let end = (first as usize).saturating_add(sprites.len());
        require!(end <= 1 << 16, "{} sprites from {first} on run past number 65535", sprites.len());
        let place = |sprite: &ScanlineSprite| {
            known_flags(sprite.flags, SPRITE_CASTS_SHADOW)?;
            unused(sprite.reserved)?;
            let mut quad = sprite.quad.sized(images)?;
            quad.shift(self.projection.standing(quad.height));
            Ok(Some(ScanlineSprite { quad, ..*sprite }))
        };
        let placed = sprites.iter().enumerate().map(|(index, sprite)| {
            place(sprite)
                .map_err(|error: crate::Error| error.within(format_args!("sprites[{index}]")))
        });
        let placed = placed.collect::<Result<Vec<_>>>()?;

        self.claim.make_room(&mut self.sprites, end)?;
        // Tiles name only sprites that exist, so a new number changes nothing on the map.
        let (mut moved, mut recast) = (false, false);
        self.sprites.resize(self.sprites.len().max(end), None);
        for (number, new) in (first as usize..).zip(placed) {
            let old = std::mem::replace(&mut self.sprites[number], new);
            let look = |sprite: Option<ScanlineSprite>| sprite.map(|sprite| sprite.quad.reach());
            moved |= (old.is_some() || number == 0) && look(old) != look(new);
            recast |= old.zip(new).is_some_and(|(old, new)| old.flags != new.flags);
        }
        if moved {
            self.widen_reach(self.size);
        }
        if recast {
            self.derive_shadows(self.size);
        }
        Ok(())
    }

    /// Sets or removes one of the three shadow pictures.
    pub fn set_shadow(
        &mut self,
        images: &Images,
        shadow: Shadow,
        quad: Option<&Quad>,
    ) -> Result<()> {
        require!(shadow <= SHADOW_WALL, "shadow is {shadow}, not an RST_SHADOW_* value");
        let quad = quad.map(|quad| quad.sized(images)).transpose()?;
        if let Some(Quad { x, y, width, height, .. }) = quad {
            let reach = Area::new(x, y, width.max(1), height.max(1));
            self.wall_reach = self.wall_reach.union(reach.shifted(self.projection.box_corner()));
        }
        self.shadows[shadow as usize] = quad;
        Ok(())
    }

    /// Replaces a rectangle of tiles, given row by row. All-zero is the whole map.
    pub fn set_tiles(&mut self, area: Rect, tiles: &[Tile]) -> Result<()> {
        let area = self.area_of(area, tiles.len())?;
        for (index, tile) in tiles.iter().enumerate() {
            self.check(tile).map_err(|error| error.within(format_args!("tiles[{index}]")))?;
        }
        for (at, tile) in self.indices(area).zip(tiles) {
            self.tiles[at] = *tile;
        }
        self.widen_reach(area);
        self.derive_shadows(area);
        Ok(())
    }

    /// A rectangle of `count` tiles, row by row, with their shadow marks.
    pub fn tiles(&self, area: Rect, count: usize) -> Result<impl Iterator<Item = Tile>> {
        Ok(self.indices(self.area_of(area, count)?).map(|at| self.tiles[at]))
    }

    /// The world pixel of a tile's top vertex. The tile need not be on the map.
    pub fn tile_to_world(&self, tile: Point) -> Result<Point> {
        limit!(
            "the tile's position",
            tile.x.unsigned_abs().max(tile.y.unsigned_abs()),
            MAX_MAP_SIDE
        );
        Ok(self.projection.vertex(tile))
    }

    /// The tile whose diamond holds a world pixel. It need not be on the map.
    pub fn world_to_tile(&self, pixel: Point) -> Point {
        self.projection.tile(pixel)
    }

    fn area_of(&self, area: Rect, count: usize) -> Result<Area> {
        let area = self.size.part(area, "area")?;
        let needed = (area.width() * area.height()) as usize;
        require!(count == needed, "count is {count}, and the area has {needed} tiles");
        Ok(area)
    }

    fn indices(&self, area: Area) -> impl Iterator<Item = usize> + use<> {
        let width = self.size.right as usize;
        area.rows().flat_map(move |y| area.columns().map(move |x| y * width + x))
    }

    fn has_tile(&self, tile: Point) -> bool {
        (0..self.size.right).contains(&tile.x) && (0..self.size.bottom).contains(&tile.y)
    }

    #[inline]
    fn tile(&self, x: i32, y: i32) -> &Tile {
        &self.tiles[(y * self.size.right + x) as usize]
    }

    #[inline]
    fn sprite(&self, slot: Slot) -> Option<&ScanlineSprite> {
        self.sprites.get(usize::from(slot.sprite))?.as_ref()
    }

    /// The sprite in any slot but a floor.
    #[inline]
    fn raised_sprite(&self, slot: Slot) -> Option<&ScanlineSprite> {
        if slot.sprite == 0 { None } else { self.sprite(slot) }
    }

    fn check(&self, tile: &Tile) -> Result<()> {
        known_flags(tile.flags, SHADOW_MARKS | TILE_TALL_NORTH | TILE_TALL_WEST)?;
        for slot in [tile.floor, tile.north_wall, tile.west_wall, tile.overlay, tile.debug] {
            known_flags(slot.flags, SLOT_FLIP_X | SLOT_FLIP_Y | SLOT_ALTERNATE)?;
            if slot.sprite != 0 && self.sprite(slot).is_none() {
                fail!(InvalidArgument, "sprite {} is not defined: set sprites first", slot.sprite);
            }
        }
        Ok(())
    }

    /// Makes the culling margins take in the sprites that these tiles use.
    fn widen_reach(&mut self, area: Area) {
        let reach = |sprite: Option<&ScanlineSprite>| sprite.map(|sprite| sprite.quad.reach());
        let (mut floors, mut walls) = (self.floor_reach, self.wall_reach);
        for tile in self.indices(area).map(|at| &self.tiles[at]) {
            floors = reach(self.sprite(tile.floor)).into_iter().fold(floors, Area::union);
            let raised = [tile.north_wall, tile.west_wall, tile.overlay, tile.debug];
            walls = raised
                .iter()
                .filter_map(|&slot| reach(self.raised_sprite(slot)))
                .fold(walls, Area::union);
        }
        (self.floor_reach, self.wall_reach) = (floors, walls);
    }
}
