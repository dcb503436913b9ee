//! Lists the quads that a view shows. The work follows the view, however large the map is.

use crate::cells::Cells;
use crate::map::{Content, Map};
use crate::model::Look;
use crate::object_index::ObjectIndex;
use crate::pictures::Cutout;
use crate::stamp::{Stamp, nearest};
use rastrum_core::abi::*;
use rastrum_core::area::Area;
use rastrum_core::images::Images;
use rastrum_core::scene::{Label, check_length, refill};
use rastrum_core::{Result, known_flags, limit, require};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;

impl Map {
    /// Replaces a list's quads with those that a frame shows, in drawing order.
    pub fn fill(&self, images: &Images, frame: &TiledFrame, list: &mut Vec<Quad>) -> Result<()> {
        known_flags(frame.flags, FRAME_NO_PARALLAX | FRAME_SKIP_TEXT)?;
        let view = frame.view.world_area()?;
        let mut passes = Vec::new();
        for layer in self.chosen_layers(frame)?.filter(|&layer| self.is_shown(layer)) {
            let look = self.look_in(frame, layer).map_err(|error| {
                let path = self.description.path.to_string_lossy();
                let name = self.layers[layer as usize].name.to_string_lossy();
                error.within(format_args!("{path}: layer \"{name}\""))
            })?;
            passes.push(Pass { map: self, images, view, time: frame.time, layer, look });
        }
        refill(images, list, |list| {
            passes.iter().filter(|_| !view.is_empty()).try_for_each(|pass| pass.add(list))
        })
    }

    fn chosen_layers(&self, frame: &TiledFrame) -> Result<Range<u32>> {
        let (first, count, all) = (frame.first_layer, frame.layer_count, self.layers.len() as u32);
        require!(
            first.saturating_add(count) <= all,
            "{count} layers from {first} on run past the map's {all}"
        );
        Ok(first..if count == 0 { all } else { self.layers[(first + count - 1) as usize].end })
    }

    fn is_shown(&self, layer: u32) -> bool {
        let layer = &self.layers[layer as usize];
        layer.is_visible && layer.parent.is_none_or(|group| self.is_shown(group))
    }

    /// A layer's look with the frame's parallax in its offset, if the layer can be drawn.
    fn look_in(&self, frame: &TiledFrame, layer: u32) -> Result<Look> {
        if let Content::Objects { text: Some(id), .. } = self.contents[layer as usize] {
            require!(
                frame.flags & FRAME_SKIP_TEXT != 0,
                "object {id} is text, which is not supported: hide its layer, or skip text"
            );
        }
        let mut look = self.layers[layer as usize].look;
        if frame.flags & FRAME_NO_PARALLAX == 0 {
            let View { x, y, zoom, viewport } = frame.view;
            let half = |side: i32| f64::from(side) / 2.0 / if zoom == 0.0 { 1.0 } else { zoom };
            let middle = [x + half(viewport.width), y + half(viewport.height)];
            for (axis, offset) in look.offset.iter_mut().enumerate() {
                let travelled = middle[axis] - self.description.parallax_origin[axis];
                *offset += (1.0 - look.parallax[axis]) * travelled;
                limit!("its offset with parallax", *offset, MAX_COORDINATE);
            }
        }
        Ok(look)
    }
}

/// One layer of one frame.
struct Pass<'a> {
    map: &'a Map,
    images: &'a Images,
    view: Area,
    time: u64,
    layer: u32,
    look: Look,
}

impl Pass<'_> {
    fn add(&self, list: &mut Vec<Quad>) -> Result<()> {
        match &self.map.contents[self.layer as usize] {
            Content::Nothing => {}
            Content::Tiles { cells, reach } => self.add_cells(cells, *reach, list)?,
            Content::Objects { index, .. } => self.add_objects(index, list)?,
            Content::Image { cutout, repeats } => self.add_image(*cutout, *repeats, list)?,
        }
        check_length(self.images, list.len())
    }

    fn label(&self, role: Role, within_layer: u32) -> Label {
        Label { tag: u64::from(self.layer) << 32 | u64::from(within_layer), role, pickable: true }
    }

    /// A quad in the layer's colours, with no place yet.
    fn paint(&self, cutout: Cutout, opacity: f64) -> Quad {
        // Tiled rounds an opacity down to 256ths, and then to 255ths.
        let alpha = ((self.look.opacity * opacity * 256.0) as u32 * 255) >> 8;
        Quad { transparency: 255 - alpha as u8, ..self.map.pictures.quad(cutout, self.look.tint) }
    }

    fn place(&self, stamp: &Stamp<'_>, [x, y]: [f64; 2], opacity: f64) -> Result<Quad> {
        let quad = self.paint(stamp.tile.at(self.time), opacity);
        stamp.place(quad, [x + self.look.offset[0], y + self.look.offset[1]], self.images)
    }

    /// The view, as it lies on the layer before its offset.
    fn view_on_layer(&self) -> Area {
        let [x, y] = self.look.offset.map(|offset| -nearest(offset));
        self.view.shifted(Point { x, y })
    }

    fn add_cells(&self, cells: &Cells, reach: Area, list: &mut Vec<Quad>) -> Result<()> {
        // Each different cell is placed once, from a foot at zero.
        let mut placed = FxHashMap::default();
        let (mut read, mut outcome) = (cells.reader(), Ok(()));
        let mut add = |cell: Point, gid: u32| {
            let quad = match placed.entry(gid) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    new.insert(self.place(&self.map.cell_stamp(gid)?, [0.0; 2], 1.0)?)
                }
            };
            let foot = self.map.grid.foot(cell);
            if quad.reach().shifted(foot).overlaps(self.view) {
                let place = u32::from(cell.y as u16) << 16 | u32::from(cell.x as u16);
                self.label(ROLE_FLOOR, place).add(list, quad, foot);
            }
            check_length(self.images, list.len())
        };
        self.map.grid.walk(cells.bounds, reach, self.view_on_layer(), |cell| {
            let gid = read(cell);
            if gid & TILED_ID_MASK != 0 && outcome.is_ok() {
                outcome = add(cell, gid);
            }
        });
        outcome
    }

    fn add_objects(&self, index: &ObjectIndex, list: &mut Vec<Quad>) -> Result<()> {
        for number in index.near(self.view_on_layer()) {
            let object = &self.map.objects[number as usize];
            let quad =
                self.place(&self.map.object_stamp(object)?, object.anchor, object.opacity)?;
            if quad.reach().overlaps(self.view) {
                self.label(ROLE_ENTITY, number).add(list, &quad, Point::default());
            }
        }
        Ok(())
    }

    fn add_image(&self, cutout: Cutout, repeats: [bool; 2], list: &mut Vec<Quad>) -> Result<()> {
        let Rect { width, height, .. } = cutout.source;
        let mut quad = self.paint(cutout, 1.0);
        // An image that is too large for one quad to repeat is listed once for each copy.
        let in_one = Area::from(cutout.source).pixels() * 4 <= MAX_REPEAT_BYTES.into();
        quad.flags |= if in_one && repeats != [false; 2] { QUAD_REPEAT } else { 0 };
        // Along one axis: where each quad starts, and the size of one.
        let copies = |axis: usize, side: i32, seen: Range<i32>| {
            let start = nearest(self.look.offset[axis]);
            let first = seen.start - (seen.start - start).rem_euclid(side);
            let (covered, size) = match repeats[axis] {
                false => (start..start + 1, side),
                true => (first..seen.end, if in_one { seen.end - first } else { side }),
            };
            (covered.step_by(size as usize), size)
        };
        let (columns, width) = copies(0, width, self.view.left..self.view.right);
        let (rows, height) = copies(1, height, self.view.top..self.view.bottom);
        (quad.width, quad.height) = (width, height);
        for corner in rows.flat_map(|y| columns.clone().map(move |x| Point { x, y })) {
            if quad.reach().shifted(corner).overlaps(self.view) {
                self.label(ROLE_BACKGROUND, 0).add(list, &quad, corner);
                check_length(self.images, list.len())?;
            }
        }
        Ok(())
    }
}
