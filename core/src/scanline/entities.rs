//! Entities: checks the game's arrays, drops what is out of sight, and gives the rest their turns.

use super::World;
use super::figure::{self, Figure};
use super::order::{Step, Turn};
use crate::abi::*;
use crate::area::Area;
use crate::error::{known_flags, unused};
use crate::images::Images;
use crate::quad::moved;
use crate::scene::slice;
use crate::{Result, fail, limit, require};

/// All that moves in one frame.
#[derive(Clone, Copy, Default)]
pub struct Cast<'a> {
    /// In any order, but that a child follows its parent.
    pub entities: &'a [Entity],
    /// Named by the entities whose elements are not stored.
    pub elements: &'a [Element],
    /// Named by the entities that are split.
    pub split_tiles: &'a [Point],
}

impl World {
    /// Replaces the stored elements.
    pub fn set_elements(&mut self, images: &Images, elements: &[Element]) -> Result<()> {
        limit!("the number of elements", elements.len(), MAX_COUNT);
        let reach = figure::reach(elements, 0, images)?;
        self.claim.make_room(&mut self.elements, elements.len())?;
        self.elements.clear();
        for element in elements {
            let quad = element.quad.sized(images).expect("finding its reach has checked it");
            self.elements.push(Element { quad, ..*element });
        }
        self.element_reach = reach;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn elements_of<'a>(
        &'a self,
        entity: &Entity,
        cast: Cast<'a>,
    ) -> Result<&'a [Element]> {
        slice(
            self.elements_for(entity, cast),
            entity.first_element,
            entity.element_count,
            "elements",
        )
    }

    /// The array that an entity's elements are in.
    #[inline(always)]
    pub(super) fn elements_for<'a>(&'a self, entity: &Entity, cast: Cast<'a>) -> &'a [Element] {
        if entity.flags & ENTITY_STORED != 0 { &self.elements } else { cast.elements }
    }
}

/// Something that has a turn of its own.
pub(super) struct Entry {
    pub tile: Point,
    pub animated: bool,
    /// Without one, it is the tile's north wall, which the side-object order has moved.
    pub figure: Option<Figure>,
}

impl Entry {
    /// Adds an entry, and returns its number.
    #[inline]
    pub fn add(entries: &mut Vec<Self>, entry: Self) -> Result<usize> {
        limit!("the number of entities and strips", entries.len() + 1, MAX_COUNT);
        entries.push(entry);
        Ok(entries.len() - 1)
    }
}

/// A frame's entries, and working memory.
#[derive(Default)]
pub(super) struct Staging {
    pub entries: Vec<Entry>,
    /// One for each entry, sorted.
    pub turns: Vec<Turn>,
    /// The side-object order's later turns, each with the place of the one that it replaces.
    pub moves: Vec<(usize, Turn)>,
    /// The first turns of the north walls that it has moved, sorted.
    pub moved_walls: Vec<Turn>,
}

/// Stages one frame.
pub(super) struct Stager<'a> {
    pub world: &'a World,
    pub images: &'a Images,
    pub cast: Cast<'a>,
    pub view: Area,
    pub staging: &'a mut Staging,
}

impl<'a> Stager<'a> {
    /// Replaces the staging's entries and turns with this frame's.
    pub fn stage(mut self) -> Result<()> {
        limit!("the number of entities", self.cast.entities.len(), MAX_COUNT);
        self.staging.entries.clear();
        self.staging.turns.clear();
        let mut parent = None;
        for (index, entity) in (0..).zip(self.cast.entities) {
            self.add(index, entity, &mut parent)
                .map_err(|error| error.within(format_args!("entities[{index}]")))?;
        }
        self.staging.turns.sort_unstable();
        Ok(())
    }

    /// `parent` is the last entity that is no child, with its origin.
    #[inline(always)]
    fn add(
        &mut self,
        index: u32,
        entity: &'a Entity,
        parent: &mut Option<(&'a Entity, Point)>,
    ) -> Result<()> {
        known_flags(entity.flags, (ENTITY_STORED << 1) - 1)?;
        unused(entity.reserved)?;
        let Point { x, y } = entity.offset;
        limit!("the offset", x.unsigned_abs().max(y.unsigned_abs()), MAX_COORDINATE);
        let (host, origin) = match *parent {
            _ if entity.flags & ENTITY_CHILD == 0 => {
                let vertex = self.world.projection.vertex(self.on_map(entity.tile)?);
                *parent.insert((entity, Point { x: vertex.x + x, y: vertex.y + y }))
            }
            Some((host, origin)) => {
                let x = if host.flags & ENTITY_FLIP_X != 0 { -x } else { x };
                (
                    host,
                    Point {
                        x: origin.x + x,
                        y: origin.y + y + self.world.projection.half_height(),
                    },
                )
            }
            None => fail!(InvalidArgument, "RST_ENTITY_CHILD is set, and no parent comes first"),
        };
        let elements = self.world.elements_of(entity, self.cast)?;
        let reach = match entity.flags & ENTITY_STORED {
            0 => figure::reach(elements, entity.first_element, self.images)?,
            _ => self.world.element_reach,
        };
        let tiles = match entity.split_tile_count {
            _ if self.world.flags & SCANLINE_BOX_ORDER != 0 => {
                entity.bounds.check().map(|()| &[][..])?
            }
            0 => &[],
            _ => self.split_tiles(host, entity)?,
        };

        let reach = if entity.flags & ENTITY_FLIP_X != 0 { reach.mirrored() } else { reach };
        // An entity that is out of sight can still move others in the side-object order.
        let counts = moved(reach, origin).overlaps(self.view)
            || self.world.flags & SCANLINE_SIDE_OBJECT_ORDER != 0;
        if !counts || entity.flags & ENTITY_HIDDEN != 0 {
            return Ok(());
        }
        let figure = Figure { entity: index, origin, strip: None, has_markers: true };
        if tiles.is_empty() {
            self.add_entry(host, host.tile, figure)
        } else {
            self.add_strips(host, tiles, figure)
        }
    }

    #[inline(always)]
    fn on_map(&self, tile: Point) -> Result<Point> {
        let (Area { right, bottom, .. }, Point { x, y }) = (self.world.size, tile);
        require!(self.world.has_tile(tile), "tile ({x}, {y}) is outside the {right}x{bottom} map");
        Ok(tile)
    }

    fn split_tiles(&self, host: &Entity, entity: &Entity) -> Result<&'a [Point]> {
        limit!("split_tile_count", entity.split_tile_count, MAX_SPLIT_TILES);
        let tiles = slice(
            self.cast.split_tiles,
            entity.first_split_tile,
            entity.split_tile_count.into(),
            "split tiles",
        )?;
        tiles.iter().try_for_each(|&step| self.on_map(beside(host, step)).map(drop))?;
        Ok(tiles)
    }

    /// Gives each half of each tile's columns to the last tile drawn that has it.
    fn add_strips(&mut self, host: &Entity, tiles: &[Point], figure: Figure) -> Result<()> {
        // Tiles that share columns are on different scanlines, unless one is named twice.
        let lateness = |&index: &usize| (tiles[index].x + tiles[index].y, index);
        let column = |index: usize| tiles[index].x - tiles[index].y;
        let owner = |half: i32| {
            (0..tiles.len())
                .filter(|&index| (half..=half + 1).contains(&column(index)))
                .max_by_key(lateness)
        };
        let last =
            (0..tiles.len()).max_by_key(|&index| (turn(host, beside(host, tiles[index])), index));

        let entries = self.staging.entries.len() + tiles.len();
        self.images.budget().check_growing::<(Entry, Turn)>(entries)?;
        for (index, &step) in tiles.iter().enumerate() {
            let middle = column(index);
            let edge = |half: i32, outer: i32| {
                let halves = if owner(half) == Some(index) { outer } else { middle };
                figure.origin.x + self.world.projection.half_widths(halves)
            };
            let strip = Some([edge(middle - 1, middle - 1), edge(middle, middle + 1)]);
            self.add_entry(
                host,
                beside(host, step),
                Figure { strip, has_markers: last == Some(index), ..figure },
            )?;
        }
        Ok(())
    }

    #[inline(always)]
    fn add_entry(&mut self, host: &Entity, tile: Point, figure: Figure) -> Result<()> {
        let animated = self.cast.entities[figure.entity as usize].flags & ENTITY_ANIMATED != 0;
        let entry =
            Entry::add(&mut self.staging.entries, Entry { tile, animated, figure: Some(figure) })?;
        self.staging.turns.push(turn(host, tile).taken_by(entry));
        Ok(())
    }
}

fn beside(host: &Entity, step: Point) -> Point {
    Point { x: host.tile.x.saturating_add(step.x), y: host.tile.y.saturating_add(step.y) }
}

#[inline]
fn turn(host: &Entity, tile: Point) -> Turn {
    let list = if host.flags & ENTITY_EARLY != 0 { Step::EarlyList } else { Step::NormalList };
    Turn::new(tile, list, host.drawing_layer)
}
