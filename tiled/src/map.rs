//! A loaded map: what a game can ask of it, and change in it.

use crate::cells::Cells;
use crate::files::ReadFile;
use crate::grid::Grid;
use crate::model::{Description, Layer, Object, Property, TileInfo};
use crate::object_index::ObjectIndex;
use crate::pictures::{Cutout, Pictures};
use crate::stamp::Stamp;
use crate::tileset::Tilesets;
use rastrum_core::abi::*;
use rastrum_core::area::Area;
use rastrum_core::{Claim, Renderer, Result, fail, limit, require};
use rustc_hash::FxHashSet;

/// A map with its tilesets. Its images live in the renderer that it was loaded into.
pub struct Map {
    pub(crate) description: Description,
    pub(crate) grid: Grid,
    pub(crate) tilesets: Tilesets,
    pub(crate) pictures: Pictures,
    pub(crate) layers: Vec<Layer>,
    /// One for each layer.
    pub(crate) contents: Vec<Content>,
    pub(crate) objects: Vec<Object>,
    pub(crate) properties: Vec<Property>,
    /// Of all but the images.
    pub(crate) claim: Claim,
}

/// What a layer draws.
pub(crate) enum Content {
    Nothing,
    /// `reach` is measured from a cell's foot, and holds every tile that the layer has had.
    Tiles {
        cells: Cells,
        reach: Area,
    },
    /// `text` is the id of the first visible text object.
    Objects {
        index: ObjectIndex,
        text: Option<u32>,
    },
    Image {
        cutout: Cutout,
        repeats: [bool; 2],
    },
}

fn numbered<'a, T>(all: &'a [T], index: u32, name: &str) -> Result<&'a T> {
    match all.get(index as usize) {
        Some(one) => Ok(one),
        None => fail!(InvalidArgument, "{name} is {index}, and the map has {}", all.len()),
    }
}

/// Refuses cells whose pixels could overflow.
pub(crate) fn check_cells(Area { left, top, right, bottom }: Area) -> Result<()> {
    for edge in [left, top, right, bottom] {
        limit!("the edge of the cells", edge, MAX_MAP_SIDE);
    }
    Ok(())
}

impl Map {
    /// Reads the map at `path`, and all that it names. If it fails, it leaves no image behind.
    pub fn load(renderer: &mut Renderer, path: &str, read_file: ReadFile<'_>) -> Result<Self> {
        crate::read::load(renderer, path, read_file).map_err(|error| error.within(path))
    }

    /// Destroys the map's images.
    pub fn destroy(self, renderer: &mut Renderer) -> Result<()> {
        self.pictures.destroy(renderer)
    }

    /// The map as a whole.
    pub fn description(&self) -> &Description {
        &self.description
    }

    /// All the layers, in drawing order.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// A layer, by its number.
    pub fn layer(&self, layer: u32) -> Result<&Layer> {
        numbered(&self.layers, layer, "layer")
    }

    /// An object, by a number that a layer or a tile gives.
    pub fn object(&self, object: u32) -> Result<&Object> {
        numbered(&self.objects, object, "object")
    }

    /// A property, by a number that its owner gives.
    pub fn property(&self, property: u32) -> Result<&Property> {
        numbered(&self.properties, property, "property")
    }

    /// The tile that a cell or an object names, as it shows at a time.
    pub fn tile(&self, gid: u32, time: u64) -> Result<TileInfo<'_>> {
        let (set, tile) = self.tilesets.find(gid)?;
        let (cutout, extras) = (tile.at(time), tile.extras.as_deref());
        Ok(TileInfo {
            image: self.pictures.quad(cutout, Color::WHITE).image,
            source: cutout.source,
            offset: set.offset,
            class: extras.map_or(c"", |extras| &extras.class),
            properties: extras.map_or(0..0, |extras| extras.properties.clone()),
            objects: extras.map_or(0..0, |extras| extras.objects.clone()),
            tileset: &set.name,
            tileset_properties: set.properties.clone(),
        })
    }

    /// Shows or hides a layer, and with a group all that it holds.
    pub fn show_layer(&mut self, layer: u32, is_visible: bool) -> Result<()> {
        self.layer(layer)?;
        self.layers[layer as usize].is_visible = is_visible;
        Ok(())
    }

    /// An area of `count` cells of a layer, row by row. All-zero is the description's `cells`.
    pub fn cells(&self, layer: u32, area: Rect, count: usize) -> Result<impl Iterator<Item = u32>> {
        let (cells, area) = self.part_of(layer, area, count)?;
        let row = move |y| (area.left..area.right).map(move |x| Point { x, y });
        Ok((area.top..area.bottom).flat_map(row).map(cells.reader()))
    }

    /// Replaces an area of a layer's cells, as [`Self::cells`] gives them.
    pub fn set_cells(&mut self, layer: u32, area: Rect, values: &[u32]) -> Result<()> {
        let (_, area) = self.part_of(layer, area, values.len())?;
        self.write_cells(layer as usize, area, values)
    }

    /// The top-left corner of a cell's box, without any layer's offset.
    pub fn cell_to_world(&self, cell: Point) -> Result<Point> {
        check_cells(Area::new(cell.x, cell.y, 0, 0))?;
        let foot = self.grid.foot(cell);
        Ok(Point { y: foot.y - self.grid.height, ..foot })
    }

    fn part_of(&self, layer: u32, part: Rect, count: usize) -> Result<(&Cells, Area)> {
        let Content::Tiles { cells, .. } = numbered(&self.contents, layer, "layer")? else {
            fail!(InvalidArgument, "layer {layer} is not a layer of tiles");
        };
        let Description { cells: all, is_infinite, .. } = self.description;
        let part = if part == Rect::default() { all } else { part };
        let area = part.checked("area")?;
        require!(is_infinite || Area::from(all).contains(area), "area is {part}, outside {all}");
        check_cells(area)?;
        let needed = area.pixels();
        require!(count as u64 == needed, "count is {count}, and area has {needed} cells");
        Ok((cells, area))
    }

    /// Puts cells in a layer of tiles, unless one of them names no tile.
    pub(crate) fn write_cells(&mut self, layer: usize, area: Area, values: &[u32]) -> Result<()> {
        let (mut seen, mut added) = (FxHashSet::default(), Area::default());
        for (at, &gid) in (0..).zip(values) {
            let id = gid & TILED_ID_MASK;
            if id != 0 && seen.insert(id) {
                let stamp = self.cell_stamp(gid).map_err(|error| {
                    let (x, y) = (area.left + at % area.width(), area.top + at / area.width());
                    error.within(format_args!("cell ({x}, {y})"))
                })?;
                added = added.union(stamp.reach());
            }
        }
        if let Content::Tiles { cells, reach } = &mut self.contents[layer]
            && !area.is_empty()
        {
            let before = cells.bytes();
            self.claim.budget().check(Cells::most_bytes(area))?;
            cells.write(area, values);
            self.claim.note(before, cells.bytes());
            *reach = reach.union(added);
        }
        Ok(())
    }

    /// A cell's tile, whose anchor is the cell's foot.
    pub(crate) fn cell_stamp(&self, gid: u32) -> Result<Stamp<'_>> {
        let (set, tile) = self.tilesets.find(gid)?;
        let Description { tile_width, tile_height, orientation, .. } = self.description;
        let size = if set.fits_grid { [tile_width, tile_height] } else { tile.size() };
        let (size, is_hexagonal) = (size.map(f64::from), orientation == TILED_HEXAGONAL);
        Ok(Stamp { set, tile, gid, is_hexagonal, size, alignment: [0.0, 1.0], rotation: 0.0 })
    }

    /// A tile object's tile.
    pub(crate) fn object_stamp(&self, object: &Object) -> Result<Stamp<'_>> {
        let (stamp, Object { size, rotation, .. }) = (self.cell_stamp(object.gid)?, object);
        Ok(Stamp { size: *size, rotation: *rotation, alignment: stamp.set.alignment, ..stamp })
    }
}
