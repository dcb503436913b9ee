//! The order from boxes: each wall is a flat box on its tile's edge, and each entity has its own.

use super::fill::Walk;
use crate::Result;
use crate::abi::*;
use crate::area::Area;
use crate::scene::{BoxOrder, Diagonals, check_length};
use std::ops::Range;

/// Nothing passes over a wall, or over an entity with no box of its own.
const WHOLE_TILE: Point3 = Point3 { x: CELL_UNITS, y: CELL_UNITS, z: MAX_BOX_COORDINATE };
const NORTH_EDGE: Point3 = Point3 { y: 0, ..WHOLE_TILE };
const WEST_EDGE: Point3 = Point3 { x: 0, ..WHOLE_TILE };

/// Kept between frames for its memory.
#[derive(Default)]
pub(super) struct Boxes {
    order: BoxOrder,
    /// The quads of all walls and entities, unsorted.
    quads: Vec<Quad>,
    /// Each box's part of them.
    runs: Vec<Range<usize>>,
}

impl Boxes {
    /// Takes the end of a list, from `first` on, as the picture of a box on a tile.
    fn take(
        &mut self,
        list: &mut Vec<Quad>,
        first: usize,
        tile: Point,
        bounds: Bounds,
        moves: bool,
    ) {
        if list.len() == first {
            return;
        }
        let reach = list[first..].iter().map(Quad::reach).fold(Area::default(), Area::union);
        let (id, bounds) =
            (self.runs.len() as u32, bounds.in_cell(Point3 { x: tile.x, y: tile.y, z: 0 }));
        if moves {
            self.order.add_moving(id, reach, &bounds);
        } else {
            self.order.add_fixed(id, reach, &bounds);
        }
        let start = self.quads.len();
        self.quads.extend(list.drain(first..));
        self.runs.push(start..self.quads.len());
    }
}

fn up_to(max: Point3) -> Bounds {
    Bounds { min: Point3::default(), max }
}

impl Walk<'_> {
    /// Adds all that comes between the floors and the debug slots.
    pub fn add_in_box_order(&mut self, raised: &Diagonals, boxes: &mut Boxes) -> Result<()> {
        let world = self.world;
        if world.flags & SCANLINE_SHADOWS_WITH_FLOOR == 0 {
            raised.all().try_for_each(|at| {
                self.add_floor_shadow(at);
                check_length(self.images, self.list.len())
            })?;
        }
        for at in raised.all() {
            self.add_slot(at, world.tile(at.x, at.y).overlay, ROLE_OVERLAY);
            check_length(self.images, self.list.len())?;
        }

        boxes.order.restart(self.view, world.projection.half_widths(2), 0);
        boxes.quads.clear();
        boxes.runs.clear();
        let first = self.list.len();
        for at in raised.all() {
            self.add_north_wall(at);
            boxes.take(self.list, first, at, up_to(NORTH_EDGE), false);
            self.add_slot(at, world.tile(at.x, at.y).west_wall, ROLE_WEST_WALL);
            boxes.take(self.list, first, at, up_to(WEST_EDGE), false);
            check_length(self.images, first + boxes.quads.len())?;
        }
        for turn in &self.staging.turns {
            let entry = &self.staging.entries[turn.entry()];
            let Some(figure) = &entry.figure else { continue };
            self.add_figure(figure)?;
            let so_far = &self.cast.entities[..=figure.entity as usize];
            let host = so_far.iter().rfind(|entity| entity.flags & ENTITY_CHILD == 0);
            let own = host.map(|host| host.bounds).filter(|own| *own != Bounds::default());
            boxes.take(self.list, first, entry.tile, own.unwrap_or(up_to(WHOLE_TILE)), true);
            check_length(self.images, first + boxes.quads.len())?;
        }

        for piece in boxes.order.sort()? {
            let first = self.list.len();
            self.list.extend_from_slice(&boxes.quads[boxes.runs[piece.id as usize].clone()]);
            piece.trim(self.list, first);
            check_length(self.images, self.list.len())?;
        }
        Ok(())
    }
}
