//! Entities: from the game's arrays to placed quads, each group with its turn in the order.

use super::World;
use super::order::{Step, Turn};
use crate::abi::*;
use crate::area::Area;
use crate::color::stack_transparency;
use crate::error::{known_flags, unused};
use crate::images::Images;
use crate::{Result, fail, limit, require};
use std::ops::Range;

/// All that moves in one frame.
#[derive(Clone, Copy, Default)]
pub struct Cast<'a> {
    /// In any order, but that a child follows its parent.
    pub entities: &'a [Entity],
    /// Named by the entities.
    pub elements: &'a [Element],
    /// Named by the entities that are split.
    pub split_tiles: &'a [Point],
}

/// One entry of a tile's list: an entity, or one strip of it.
#[derive(Clone)]
pub(super) struct Entry {
    pub turn: Turn,
    /// Breaks ties: the entry's place before sorting.
    pub serial: u32,
    pub tile: Point,
    pub animated: bool,
    pub drawn: Drawn,
}

#[derive(Clone)]
pub(super) enum Drawn {
    /// Part of [`Staging::quads`].
    Quads(Range<u32>),
    /// The tile's north wall, which the side-object order has moved.
    NorthWall,
}

/// A frame's entries, and the visible quads that they draw.
#[derive(Default)]
pub(super) struct Staging {
    pub entries: Vec<Entry>,
    pub quads: Vec<Quad>,
    /// The side-object order's later turns, each with the entry that takes it.
    pub moves: Vec<(usize, Turn)>,
    /// The first turns of the north walls that it has moved, sorted.
    pub moved_walls: Vec<Turn>,
}

/// What an entity's quads have in common.
#[derive(Clone, Copy)]
struct Stance<'a> {
    entity: &'a Entity,
    elements: &'a [Element],
    origin: Point,
    unpickable: bool,
}

/// The part of an entity that one entry draws.
#[derive(Clone, Copy)]
struct Strip {
    /// The world pixels that it is clipped to, if the entity is split.
    clip: Option<Area>,
    /// The entity's markers go with this entry.
    has_markers: bool,
}

fn slice<'a, T>(all: &'a [T], first: u32, count: u32, name: &str) -> Result<&'a [T]> {
    match all.get(first as usize..).and_then(|rest| rest.get(..count as usize)) {
        Some(part) => Ok(part),
        None if count == 0 => Ok(&[]),
        None => fail!(
            InvalidArgument,
            "{count} {name} from {first} on run past the {} given",
            all.len()
        ),
    }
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
    /// Replaces the staging's entries with this frame's, sorted.
    pub fn stage(mut self) -> Result<()> {
        limit!("the number of entities", self.cast.entities.len(), MAX_COUNT);
        self.staging.entries.clear();
        self.staging.quads.clear();
        let mut parent = None;
        for (index, entity) in self.cast.entities.iter().enumerate() {
            self.add(entity, &mut parent)
                .map_err(|error| error.within(format_args!("entities[{index}]")))?;
        }
        self.staging.sort();
        Ok(())
    }

    fn add(&mut self, entity: &'a Entity, parent: &mut Option<Stance<'a>>) -> Result<()> {
        known_flags(entity.flags, (ENTITY_ANIMATED << 1) - 1)?;
        unused(entity.reserved)?;
        let Point { x, y } = entity.offset;
        limit!("the offset", x.unsigned_abs().max(y.unsigned_abs()), MAX_COORDINATE);
        let is_child = entity.flags & ENTITY_CHILD != 0;
        let (host, origin) = match *parent {
            Some(Stance { entity: host, origin, .. }) if is_child => {
                let x = if host.flags & ENTITY_FLIP_X != 0 { -x } else { x };
                (
                    host,
                    Point {
                        x: origin.x + x,
                        y: origin.y + y + self.world.projection.half_height(),
                    },
                )
            }
            None if is_child => {
                fail!(InvalidArgument, "RST_ENTITY_CHILD is set, and no parent comes first")
            }
            _ => {
                let vertex = self.world.projection.vertex(self.on_map(entity.tile)?);
                (entity, Point { x: vertex.x + x, y: vertex.y + y })
            }
        };
        let stance = Stance {
            entity,
            elements: slice(
                self.cast.elements,
                entity.first_element,
                entity.element_count,
                "elements",
            )?,
            origin,
            unpickable: entity.flags & (ENTITY_UNPICKABLE | ENTITY_CHILD) != 0,
        };
        if !is_child {
            *parent = Some(stance);
        }
        let count = entity.split_tile_count.into();
        let tiles = slice(self.cast.split_tiles, entity.first_split_tile, count, "split tiles")?;
        limit!("split_tile_count", count, MAX_SPLIT_TILES);
        if entity.flags & ENTITY_HIDDEN != 0 {
            Ok(())
        } else if tiles.is_empty() {
            self.add_entry(host, host.tile, stance, Strip { clip: None, has_markers: true })
        } else {
            self.add_strips(host, tiles, stance)
        }
    }

    fn on_map(&self, tile: Point) -> Result<Point> {
        let Area { right, bottom, .. } = self.world.size;
        require!(
            self.world.has_tile(tile),
            "tile ({}, {}) is outside the {right}x{bottom} map",
            tile.x,
            tile.y
        );
        Ok(tile)
    }

    /// Gives each half of each tile's columns to the last tile drawn that has it.
    fn add_strips(&mut self, host: &Entity, tiles: &[Point], stance: Stance<'_>) -> Result<()> {
        let absolute = |step: &Point| Point {
            x: host.tile.x.saturating_add(step.x),
            y: host.tile.y.saturating_add(step.y),
        };
        tiles.iter().try_for_each(|step| self.on_map(absolute(step)).map(drop))?;
        // Tiles that share columns are on different scanlines, unless one is named twice.
        let lateness = |&index: &usize| (tiles[index].x + tiles[index].y, index);
        let column = |index: usize| tiles[index].x - tiles[index].y;
        let owner = |half: i32| {
            (0..tiles.len())
                .filter(|&index| (half..=half + 1).contains(&column(index)))
                .max_by_key(lateness)
        };
        let turn = |&index: &usize| (turn(host, absolute(&tiles[index])), index);
        let last = (0..tiles.len()).max_by_key(turn);

        for (index, step) in tiles.iter().enumerate() {
            let middle = column(index);
            let edge = |half: i32, outer: i32| {
                let halves = if owner(half) == Some(index) { outer } else { middle };
                stance.origin.x + self.world.projection.half_widths(halves)
            };
            let (left, right) = (edge(middle - 1, middle - 1), edge(middle, middle + 1));
            let clip = Area { left, right, top: -2 * MAX_COORDINATE, bottom: 2 * MAX_COORDINATE };
            let strip = Strip { clip: Some(clip), has_markers: last == Some(index) };
            self.add_entry(host, absolute(step), stance, strip)?;
        }
        Ok(())
    }

    fn add_entry(
        &mut self,
        host: &Entity,
        tile: Point,
        stance: Stance<'_>,
        strip: Strip,
    ) -> Result<()> {
        let (entity, first) = (stance.entity, self.staging.quads.len());
        let picks_box = entity.flags & ENTITY_PICK_BOX != 0 && !stance.unpickable;
        let mut bounds = Area::default();
        for (index, element) in (entity.first_element..).zip(stance.elements) {
            let name = |error: crate::Error| error.within(format_args!("elements[{index}]"));
            let chosen = is_chosen(entity, element).map_err(name)?;
            if !chosen && !picks_box {
                continue;
            }
            let area = element.quad.shape(self.images).map_err(name)?.area;
            let is_marker = element.quad.has(QUAD_MARKER);
            if !is_marker {
                bounds = bounds.union(area);
            }
            if chosen && (strip.has_markers || !is_marker) {
                let mut quad = element.quad;
                if entity.flags & ENTITY_ALTERNATE != 0 && element.alternate.id != 0 {
                    (quad.remap, quad.remap_row) = (element.alternate, element.alternate_row);
                }
                self.add_quad(quad, area, stance, strip.clip.filter(|_| !is_marker));
            }
        }
        if picks_box && !bounds.is_empty() {
            let quad = Quad { flags: QUAD_MARKER | QUAD_PICK_BOX, ..Quad::default() };
            self.add_quad(quad, bounds, stance, strip.clip);
        }

        let end = self.staging.quads.len();
        limit!("the length of the list", end, MAX_COUNT);
        // An entry that is out of sight can still move others in the side-object order.
        if end > first || self.world.flags & SCANLINE_SIDE_OBJECT_ORDER != 0 {
            self.staging.entries.push(Entry {
                turn: turn(host, tile),
                serial: self.staging.entries.len() as u32,
                tile,
                animated: entity.flags & ENTITY_ANIMATED != 0,
                drawn: Drawn::Quads(first as u32..end as u32),
            });
        }
        Ok(())
    }

    /// Adds a quad that covers `area` from the entity's origin, if it can be seen.
    #[inline]
    fn add_quad(&mut self, mut quad: Quad, area: Area, stance: Stance<'_>, clip: Option<Area>) {
        let entity = stance.entity;
        Rect { x: quad.x, y: quad.y, width: quad.width, height: quad.height } = area.into();
        if entity.flags & ENTITY_FLIP_X != 0 {
            quad.mirror();
        }
        quad.shift(stance.origin);
        if let Some(clip) = clip {
            quad.clip_to(clip);
        }
        if !quad.reach().overlaps(self.view) {
            return;
        }
        quad.role = ROLE_ENTITY;
        quad.tag = if quad.tag == 0 { entity.tag } else { quad.tag };
        quad.transparency = stack_transparency(quad.transparency, entity.transparency);
        if entity.flags & ENTITY_NEAREST != 0 {
            quad.filter = FILTER_NEAREST;
        }
        if stance.unpickable {
            quad.flags |= QUAD_UNPICKABLE;
        }
        self.staging.quads.push(quad);
    }
}

impl Staging {
    pub fn sort(&mut self) {
        self.entries.sort_unstable_by_key(|entry| (entry.turn, entry.serial));
    }
}

#[inline]
fn turn(host: &Entity, tile: Point) -> Turn {
    let list = if host.flags & ENTITY_EARLY != 0 { Step::EarlyList } else { Step::NormalList };
    Turn::new(tile, list, host.drawing_layer)
}

#[inline]
fn is_chosen(entity: &Entity, element: &Element) -> Result<bool> {
    unused(element.reserved)?;
    let class = usize::from(element.part_class);
    require!(class < PART_CLASSES, "part_class is {class}, must be below {PART_CLASSES}");
    Ok([0, entity.parts[class], entity.second_parts[class]].contains(&element.part))
}
