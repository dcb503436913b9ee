//! Elevation worlds: connected top-down maps, of which only those around the view are held.
//!
//! Moving the view queues requests and news, and the game answers when it likes; whatever it has
//! not supplied is left out of the picture. Whichever of two assets comes second is refused if they
//! disagree, so every block and tile that is named and loaded exists.

mod blockset;
mod daylight;
mod fill;
mod map;
mod objects;
mod overlay;
mod search;
mod shelf;
mod tileset;

use crate::abi::*;
use crate::area::Area;
use crate::scene::size_or;
use crate::{Budget, Renderer, Result, fail, limit, require};
use blockset::{Blockset, Flattener};
use map::{Layout, Map, check_cells};
use search::{Camera, Search};
use shelf::{Events, Shelf, Uses};
use tileset::Tileset;

/// The sizes that all of a world shares.
struct Metrics {
    /// In pixels.
    tile: Point,
    /// In pixels.
    block: Point,
    tiles_in_block: Point,
    elevations: u32,
}

impl Metrics {
    fn new(desc: &ElevationDesc) -> Result<Self> {
        let tile = Point {
            x: size_or(8, desc.tile_width, "tile_width")?,
            y: size_or(8, desc.tile_height, "tile_height")?,
        };
        let tiles_in_block = Point {
            x: size_or(2, desc.block_columns, "block_columns")?,
            y: size_or(2, desc.block_rows, "block_rows")?,
        };
        let (x, y) =
            (tile.x.saturating_mul(tiles_in_block.x), tile.y.saturating_mul(tiles_in_block.y));
        limit!("the block's longer side", x.max(y), MAX_TILE_SIDE);
        limit!("elevations", desc.elevations, MAX_ELEVATIONS);
        let elevations = if desc.elevations == 0 { 8 } else { desc.elevations };
        Ok(Self { tile, block: Point { x, y }, tiles_in_block, elevations })
    }

    #[inline]
    fn check_elevation(&self, elevation: u32) -> Result<()> {
        require!(
            elevation < self.elevations,
            "elevation is {elevation}, must be below {}",
            self.elevations
        );
        Ok(())
    }

    /// The cells that have a pixel in an area, or within a margin of it.
    fn cells_under(&self, pixels: Area, margin: i32) -> Area {
        if pixels.is_empty() {
            return Area::default();
        }
        let Point { x, y } = self.block;
        Area {
            left: (pixels.left - margin).div_euclid(x),
            top: (pixels.top - margin).div_euclid(y),
            right: (pixels.right - 1 + margin).div_euclid(x) + 1,
            bottom: (pixels.bottom - 1 + margin).div_euclid(y) + 1,
        }
    }

    /// The world pixel of a cell's top-left corner.
    #[inline]
    fn corner(&self, cell: Point) -> Point {
        Point { x: cell.x * self.block.x, y: cell.y * self.block.y }
    }
}

/// The part of an elevation world that is around one view.
pub struct World {
    budget: Budget,
    metrics: Metrics,
    maps: Shelf<Map>,
    layouts: Shelf<Layout>,
    blocksets: Shelf<Blockset>,
    tilesets: Shelf<Tileset>,
    /// The serial of the last tileset supplied.
    tileset_serial: u32,
    flattener: Flattener,
    events: Events,
    camera: Option<Camera>,
    search: Search,
    shadows: objects::Shadows,
    /// Kept between frames for its memory.
    staging: fill::Staging,
}

impl World {
    /// A world with nothing loaded.
    pub fn new(budget: &Budget, desc: &ElevationDesc) -> Result<Self> {
        Ok(Self {
            budget: budget.clone(),
            metrics: Metrics::new(desc)?,
            maps: Shelf::new(ASSET_MAP),
            layouts: Shelf::new(ASSET_LAYOUT),
            blocksets: Shelf::new(ASSET_BLOCKSET),
            tilesets: Shelf::new(ASSET_TILESET),
            tileset_serial: 0,
            flattener: Flattener::default(),
            events: Events::new(),
            camera: None,
            search: Search::default(),
            shadows: objects::Shadows::default(),
            staging: fill::Staging::default(),
        })
    }

    /// Destroys the images that the world has made.
    pub fn destroy(mut self, renderer: &mut Renderer) -> Result<()> {
        let destroyed = self.blocksets.iter().map(|(_, set)| set.destroy(renderer));
        destroyed.fold(Ok(()), Result::and).and(self.shadows.clear(renderer))
    }

    /// Supplies or replaces a map. Its edits are dropped.
    pub fn set_map(&mut self, desc: &MapDesc, connections: &[Connection]) -> Result<()> {
        let mut map = Map::new(&self.budget, desc, connections)?;
        self.layouts.get(desc.layout).map(|layout| map.check_fits(layout)).transpose()?;
        map.is_visible = self.maps.get(desc.id).is_some_and(|old| old.is_visible);
        self.maps.supply(desc.id, map);
        self.follow_change(self.maps.is_reached(desc.id, self.search.number));
        Ok(())
    }

    /// Supplies or replaces a layout: its cells row by row, and then its border's.
    pub fn set_layout(&mut self, desc: &LayoutDesc, cells: &[Cell]) -> Result<()> {
        let layout = Layout::new(&self.budget, desc, cells)?;
        self.check_blocks(&layout.blocksets)?;
        for (_, map) in self.maps.iter().filter(|(_, map)| map.desc.layout == desc.id) {
            map.check_fits(&layout)?;
        }
        self.layouts.supply(desc.id, layout);
        self.follow_change(self.layouts.is_reached(desc.id, self.search.number));
        Ok(())
    }

    /// Supplies or replaces a blockset.
    pub fn set_blockset(
        &mut self,
        renderer: &mut Renderer,
        id: u32,
        blocks: &[Block],
        sub_layers: &[SubLayer],
    ) -> Result<()> {
        let set = Blockset::new(&self.budget, &self.metrics, blocks, sub_layers)?;
        set.tilesets.check("tile", |id| self.tilesets.get(id).map(Tileset::len))?;
        let edited = self.maps.iter().filter_map(|(_, map)| map.edited.as_ref());
        for layout in self.layouts.iter().map(|(_, layout)| layout).chain(edited) {
            layout.blocksets.check("block", |named| (named == id).then_some(set.len()))?;
        }
        let old = self.blocksets.supply(id, set);
        self.follow_change(self.blocksets.is_reached(id, self.search.number));
        old.map_or(Ok(()), |old| old.destroy(renderer))
    }

    /// Supplies or replaces a tileset.
    pub fn set_tileset(
        &mut self,
        renderer: &mut Renderer,
        desc: &TilesetDesc,
        steps: &[TileStep],
    ) -> Result<()> {
        let serial = self.tileset_serial.wrapping_add(1).max(1);
        let set = Tileset::new(renderer, &self.metrics, serial, desc, steps)?;
        for (_, blockset) in self.blocksets.iter() {
            blockset.tilesets.check("tile", |named| (named == desc.id).then_some(set.len()))?;
        }
        self.tilesets.supply(desc.id, set);
        self.tileset_serial = serial;
        self.follow_change(false);
        self.flattener.revision += 1;
        Ok(())
    }

    /// Replaces a rectangle of one visible map's cells, given row by row. All-zero is the whole map.
    pub fn set_cells(&mut self, id: u32, area: Rect, cells: &[Cell]) -> Result<()> {
        self.camera()?;
        let (layout, area) = self.part_of(id, area, cells.len())?;
        let uses = check_cells(cells)?;
        self.check_blocks(&uses)?;
        let copy = self.loaded_map(id)?.edited.is_none().then(|| layout.copy()).transpose()?;
        let edited = &mut self.maps.get_mut(id).expect("it was just there").edited;
        *edited = edited.take().or(copy);
        let Layout { grid, blocksets, .. } = edited.as_mut().expect("it has a copy");
        for (y, row) in area.rows().zip(cells.chunks_exact(area.width().max(1) as usize)) {
            grid.cells[y * grid.size.right as usize..][area.columns()].copy_from_slice(row);
        }
        let known = blocksets.iter().count();
        uses.iter().for_each(|(blockset, highest)| blocksets.add(blockset, highest));
        let names_more = blocksets.iter().count() > known;
        self.follow_change(names_more);
        Ok(())
    }

    /// A rectangle of `count` cells of one visible map, row by row.
    pub fn cells(&self, id: u32, area: Rect, count: usize) -> Result<impl Iterator<Item = Cell>> {
        self.camera()?;
        let (layout, area) = self.part_of(id, area, count)?;
        Ok((area.top..area.bottom).flat_map(move |y| &layout.grid.row(y)[area.columns()]).copied())
    }

    /// What the world holds.
    pub fn stats(&self) -> ElevationStats {
        ElevationStats {
            struct_size: 0,
            maps: self.maps.len(),
            layouts: self.layouts.len(),
            blocksets: self.blocksets.len(),
            tilesets: self.tilesets.len(),
            pictures: self.blocksets.iter().map(|(_, set)| set.images().count() as u32).sum(),
            flattened: self.flattener.count,
        }
    }

    fn loaded_map(&self, id: u32) -> Result<&Map> {
        let Some(map) = self.maps.get(id) else { fail!(InvalidArgument, "map {id} is not loaded") };
        Ok(map)
    }

    fn part_of(&self, id: u32, area: Rect, count: usize) -> Result<(&Layout, Area)> {
        let map = self.loaded_map(id)?;
        let Some(layout) = map.layout(&self.layouts).filter(|_| map.is_visible) else {
            fail!(InvalidArgument, "map {id} is not visible, so it has no cells")
        };
        let area = map.size.part(area, "area")?;
        let needed = (area.width() * area.height()) as usize;
        require!(count == needed, "count is {count}, and the area has {needed} cells");
        Ok((layout, area))
    }

    fn check_blocks(&self, uses: &Uses) -> Result<()> {
        uses.check("block", |id| self.blocksets.get(id).map(Blockset::len))
    }
}
