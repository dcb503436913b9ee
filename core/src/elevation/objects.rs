//! Objects: where each is seen, in what order, and their shadows.

use super::Metrics;
use super::search::Placement;
use crate::abi::*;
use crate::area::Area;
use crate::images::Images;
use crate::quad::Frame;
use crate::scene::{Label, check_figure_flags, check_point, for_each_named, posed};
use crate::{Renderer, Result, limit};
use std::collections::btree_map::{BTreeMap, Entry};

const SHADOW_RADIUS: i32 = 6;
const SHADOW_COLOR: Color = Color::new(0, 0, 0, 200);
/// Past this many sizes, the shadows' images are made afresh.
const MOST_SHADOWS_KEPT: usize = 256;

/// An object at one placement of its map. The fields' order is the drawing order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sighting {
    pub elevation: u16,
    /// Counted from the current map, as `column` is.
    pub row: i32,
    pub index: u32,
    pub column: i32,
    /// Null until the frame's shadows are looked up, and if the object has none.
    shadow: u64,
}

/// Finds a frame's sightings. It is kept between frames for its memory.
#[derive(Default)]
pub(super) struct Census {
    pub sightings: Vec<Sighting>,
    /// Each placement's map and number, sorted.
    by_map: Vec<(u32, usize)>,
}

impl Census {
    /// Checks the objects, and sorts the sightings for which `wanted`, given the object and the
    /// world pixel of its offset cell, is true.
    pub fn take(
        &mut self,
        metrics: &Metrics,
        placements: &[Placement],
        objects: &[Object],
        wanted: impl Fn(&Object, Point) -> Result<bool>,
    ) -> Result<()> {
        self.by_map.clear();
        self.by_map.extend(placements.iter().map(|placement| placement.map).zip(0..));
        self.by_map.sort_unstable();
        self.sightings.clear();
        for_each_named(objects, "objects", |index, object| {
            check(metrics, object)?;
            let Object { location: Location { map, cell }, elevation, .. } = *object;
            let first = self.by_map.partition_point(|&(placed, _)| placed < map);
            let own = self.by_map[first..].iter().take_while(|&&(placed, _)| placed == map);
            let most = if object.flags & OBJECT_ONCE != 0 { 1 } else { usize::MAX };
            for at in own.take(most).map(|&(_, number)| &placements[number]) {
                let (column, row) = (at.cells.left + cell.x, at.cells.top + cell.y);
                let sighting = Sighting { elevation, row, index: index as u32, column, shadow: 0 };
                if u32::from(object.flags) & ENTITY_HIDDEN == 0
                    && wanted(object, sighting.origin(metrics, object))?
                {
                    self.sightings.push(sighting);
                }
            }
            limit!("the number of objects in view", self.sightings.len(), MAX_COUNT);
            Ok(())
        })?;
        self.sightings.sort_unstable();
        Ok(())
    }
}

#[inline]
fn check(metrics: &Metrics, object: &Object) -> Result<()> {
    let Object { location: Location { cell, .. }, offset, shadow, .. } = *object;
    check_figure_flags((object.flags & !OBJECT_ONCE).into())?;
    metrics.check_elevation(object.elevation.into())?;
    limit!("the cell's position", cell.x.unsigned_abs().max(cell.y.unsigned_abs()), MAX_MAP_SIDE);
    check_point(offset, "the offset")?;
    check_point(Point { x: shadow.x, y: shadow.y }, "the shadow's position")?;
    limit!("the shadow's longer side", shadow.width.max(shadow.height).max(0), MAX_TILE_SIDE);
    shadow.checked("shadow").map(drop)
}

/// The place of an object's sprite, given the top-left corner of its offset cell.
#[inline(always)]
pub(super) fn sprite(
    metrics: &Metrics,
    images: &Images,
    object: &Object,
    corner: Point,
) -> Result<Frame> {
    let (area, flags) = (object.quad.shape(images)?.area, u32::from(object.flags));
    let left = corner.x + (metrics.block.x - area.width()) / 2;
    // A mirrored sprite is measured from its right edge.
    let x = if flags & ENTITY_FLIP_X != 0 { left + area.width() } else { left };
    Ok(posed(&object.quad, area, flags, Point { x, y: corner.y + metrics.block.y - area.height() }))
}

/// An object's shadow, from the top-left corner of its offset cell.
#[inline]
pub(super) fn shadow_area(metrics: &Metrics, object: &Object) -> Area {
    Area::from(object.shadow).shifted(Point { x: 0, y: metrics.block.y })
}

impl Sighting {
    #[inline]
    pub fn origin(&self, metrics: &Metrics, object: &Object) -> Point {
        let corner = metrics.corner(Point { x: self.column, y: self.row });
        Point { x: corner.x + object.offset.x, y: corner.y + object.offset.y }
    }

    #[inline]
    pub fn add_shadow(&self, metrics: &Metrics, object: &Object, list: &mut Vec<Quad>) {
        if self.shadow != 0 {
            let shape = Quad::fill(shadow_area(metrics, object), Color::default());
            let quad = Quad { image: Image { id: self.shadow }, ..shape };
            let label = Label { tag: object.tag, ..Label::decoration(ROLE_OBJECT_SHADOW) };
            label.add(list, &quad, self.origin(metrics, object));
        }
    }
}

/// An image for each size of shadow.
#[derive(Default)]
pub(super) struct Shadows(BTreeMap<(i32, i32), Image>);

impl Shadows {
    /// Gives each sighting its shadow's image.
    pub fn assign(
        &mut self,
        renderer: &mut Renderer,
        objects: &[Object],
        sightings: &mut [Sighting],
    ) -> Result<()> {
        if self.0.len() > MOST_SHADOWS_KEPT.max(sightings.len()) {
            self.clear(renderer)?;
        }
        for sighting in sightings {
            let Rect { width, height, .. } = objects[sighting.index as usize].shadow;
            if width > 0 && height > 0 {
                sighting.shadow = match self.0.entry((width, height)) {
                    Entry::Occupied(kept) => kept.get().id,
                    Entry::Vacant(room) => room.insert(create_shadow(renderer, width, height)?).id,
                };
            }
        }
        Ok(())
    }

    pub fn clear(&mut self, renderer: &mut Renderer) -> Result<()> {
        let images = std::mem::take(&mut self.0).into_values();
        images.map(|image| renderer.destroy_scene_image(image)).fold(Ok(()), Result::and)
    }
}

fn create_shadow(renderer: &mut Renderer, width: i32, height: i32) -> Result<Image> {
    // In half pixels, so that centres are whole.
    let radius = (2 * SHADOW_RADIUS).min(width).min(height);
    let beyond = |at: i32, side: i32| ((2 * at + 1 - side).abs() - (side - radius)).max(0);
    let pixel = |index: i32| {
        let square = beyond(index % width, width).pow(2) + beyond(index / width, height).pow(2);
        if square <= radius * radius { SHADOW_COLOR } else { Color::default() }
    };
    renderer.budget().check_growing::<Color>((width * height) as usize)?;
    let pixels: Vec<Color> = (0..width * height).map(pixel).collect();
    let desc = ImageDesc { width, height, ..ImageDesc::default() };
    renderer.create_scene_image(&desc, Some(bytemuck::cast_slice(&pixels)))
}
