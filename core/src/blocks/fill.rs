//! The walk over the visible stacks, and the list that comes of sorting the bodies in.

use super::geometry::Rotation;
use super::{Kind, World};
use crate::Result;
use crate::abi::*;
use crate::area::Area;
use crate::error::{known_flags, unused};
use crate::images::Images;
use crate::scene::{
    BoxOrder, Label, check_figure_flags, check_length, for_each_named, posed, refill, slice,
};

/// All that moves in one frame.
#[derive(Clone, Copy, Default)]
pub struct Cast<'a> {
    /// In any order.
    pub bodies: &'a [Body],
    /// Named by the bodies.
    pub quads: &'a [Quad],
}

/// A block or a body that the view shows, with all that is needed to list it.
#[derive(Clone, Copy)]
struct Shown {
    tag: u64,
    /// The world pixel that its quads are measured from.
    origin: Point,
    picture: Picture,
}

#[derive(Clone, Copy)]
enum Picture {
    Kind(u16),
    Body { flags: u32, first_quad: u32, quad_count: u32 },
}

#[derive(Default)]
pub(super) struct Staging {
    /// By their ids in `order`.
    shown: Vec<Shown>,
    order: BoxOrder,
}

/// One frame's checked arguments.
struct Look<'a> {
    world: &'a World,
    images: &'a Images,
    cast: Cast<'a>,
    view: Area,
    rotation: Rotation,
    /// The layers that are drawn.
    layers: i32,
    /// A body that stands higher is cut away.
    ceiling: i32,
    picks_blocks: bool,
}

impl World {
    /// Replaces a list's quads with those that a view shows.
    pub fn fill(
        &mut self,
        images: &Images,
        frame: &BlocksFrame,
        cast: Cast<'_>,
        list: &mut Vec<Quad>,
    ) -> Result<()> {
        known_flags(frame.flags, FRAME_PICK_BLOCKS)?;
        let (view, rotation) = (frame.view.world_area()?, Rotation::new(frame.rotation)?);
        let cut = i32::try_from(frame.cut_height).ok().filter(|&cut| cut > 0).unwrap_or(i32::MAX);
        let mut staging = std::mem::take(&mut self.staging);
        let look = Look {
            world: self,
            images,
            cast,
            view,
            rotation,
            layers: self.height.min(cut),
            ceiling: cut.saturating_mul(CELL_UNITS),
            picks_blocks: frame.flags & FRAME_PICK_BLOCKS != 0,
        };
        staging.shown.clear();
        staging.order.restart(view, self.shape.width, self.shape.width / 2);
        let filled =
            for_each_named(cast.bodies, "bodies", |_, body| look.stage_body(body, &mut staging))
                .and_then(|()| {
                    refill(images, list, |list| {
                        look.stage_blocks(&mut staging)?;
                        look.write(&mut staging, list)
                    })
                });
        self.staging = staging;
        filled
    }
}

impl Look<'_> {
    #[inline]
    fn stage_body(&self, body: &Body, staging: &mut Staging) -> Result<()> {
        check_figure_flags(body.flags)?;
        unused(body.reserved)?;
        body.bounds.check()?;
        let quads = slice(self.cast.quads, body.first_quad, body.quad_count, "quads")?;
        if body.flags & ENTITY_HIDDEN != 0 || body.bounds.min.z > self.ceiling {
            return Ok(());
        }
        let bounds = self.rotation.bounds(&body.bounds);
        let (origin, mut reach) = (self.world.base_middle(&bounds), Area::default());
        for (index, quad) in (u64::from(body.first_quad)..).zip(quads) {
            let name = |error: crate::Error| error.within(format_args!("quads[{index}]"));
            let area = quad.shape(self.images).map_err(name)?.area;
            reach = reach.union(posed(quad, area, body.flags, origin).reach());
        }
        if reach.overlaps(self.view) {
            staging.order.add_moving(staging.shown.len() as u32, reach, &bounds);
            let Body { tag, flags, first_quad, quad_count, .. } = *body;
            staging.shown.push(Shown {
                tag,
                origin,
                picture: Picture::Body { flags, first_quad, quad_count },
            });
        }
        Ok(())
    }

    fn stage_blocks(&self, staging: &mut Staging) -> Result<()> {
        let World { layout, shape, reach, .. } = self.world;
        let extent = layout.extent(self.rotation);
        let corner = shape.projection.vertex(Point { x: extent.left, y: extent.top });
        let stack_reach = Area { top: reach.top - (self.layers - 1).max(0) * shape.lift, ..*reach };
        let size = Area::new(0, 0, extent.width(), extent.height());
        let stacks = shape.projection.tiles_reaching(size, stack_reach.shifted(corner), self.view);
        for row in stacks.sums.clone() {
            // The layers in which this row can reach the view.
            let level = shape.projection.vertex(Point { x: 0, y: row }).y + corner.y;
            let layers = match shape.lift {
                0 => [0, self.layers],
                lift => [
                    level + reach.top - self.view.bottom,
                    level + reach.bottom - self.view.top + lift,
                ]
                .map(|distance| distance.div_euclid(lift).clamp(0, self.layers)),
            };
            for at in stacks.scanline(row) {
                let at = Point { x: at.x + extent.left, y: at.y + extent.top };
                self.stage_stack(at, layers, staging);
                check_length(self.images, staging.shown.len())?;
            }
        }
        Ok(())
    }

    /// Stages the blocks that can be seen between two layers, at a cell of the turned ground.
    #[inline]
    fn stage_stack(&self, at: Point, [lowest, end]: [i32; 2], staging: &mut Staging) {
        let world = self.world;
        let stack_at = |x, y| world.layout.stack(self.rotation.inverse().cell(Point { x, y }));
        let Some(stack) = stack_at(at.x, at.y) else { return };
        let end = end.min(world.stacks[stack].height.into());
        if lowest >= end {
            return;
        }
        let sides = stack_at(at.x + 1, at.y).zip(stack_at(at.x, at.y + 1));
        let sides = sides.filter(|_| world.shape.is_tight());
        let solid = |stack: usize| i32::from(world.stacks[stack].solid).min(self.layers);
        let buried = sides.map_or(0, |(a, b)| (solid(stack) - 1).min(solid(a)).min(solid(b)));

        let (cells, corner) = (world.cells_of(stack), world.shape.projection.vertex(at));
        for z in lowest.max(buried)..end {
            let own = cells[z as usize];
            let is_solid = |stack: usize, z: i32| world.is_solid(world.cells_of(stack)[z as usize]);
            let is_covered = |(a, b)| {
                z + 1 < self.layers
                    && [(stack, z + 1), (stack, z), (a, z), (b, z)]
                        .iter()
                        .all(|&(s, z)| is_solid(s, z))
            };
            if own == 0 || sides.is_some_and(is_covered) {
                continue;
            }
            let kind = self.turned(own);
            let origin = Point { y: corner.y - z * world.shape.lift, ..corner };
            let reach = self.kind(kind).quad.reach().shifted(origin);
            if reach.overlaps(self.view) {
                let bounds = self.kind(own).bounds[self.rotation.turns()];
                let bounds = bounds.in_cell(Point3 { x: at.x, y: at.y, z });
                staging.order.add_fixed(staging.shown.len() as u32, reach, &bounds);
                let tag = (z as usize * world.stacks.len() + stack) as u64;
                staging.shown.push(Shown { tag, origin, picture: Picture::Kind(kind) });
            }
        }
    }

    #[inline]
    fn kind(&self, number: u16) -> &Kind {
        &self.world.kinds[usize::from(number)]
    }

    /// The kind whose picture a kind shows in this view.
    #[inline]
    fn turned(&self, kind: u16) -> u16 {
        (0..self.rotation.turns()).fold(kind, |kind, _| match self.kind(kind).turned {
            0 => kind,
            next => next,
        })
    }

    fn write(&self, staging: &mut Staging, list: &mut Vec<Quad>) -> Result<()> {
        const BATCH: usize = 32;
        for pieces in staging.order.sort()?.chunks(BATCH) {
            // Bodies lie scattered in memory, so many are fetched at once.
            let batch: [Shown; BATCH] = std::array::from_fn(|at| {
                staging.shown[pieces[at.min(pieces.len() - 1)].id as usize]
            });
            for (piece, shown) in pieces.iter().zip(&batch) {
                let first = list.len();
                self.add(shown, list)?;
                piece.trim(list, first);
                check_length(self.images, list.len())?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn add(&self, &Shown { tag, origin, picture }: &Shown, list: &mut Vec<Quad>) -> Result<()> {
        match picture {
            Picture::Kind(kind) => {
                let label = Label { tag, role: ROLE_BLOCK, pickable: self.picks_blocks };
                label.add(list, &self.kind(kind).quad, origin);
            }
            Picture::Body { flags, first_quad, quad_count } => {
                for quad in slice(self.cast.quads, first_quad, quad_count, "quads")? {
                    let frame = posed(quad, quad.checked_area(self.images), flags, origin);
                    Label::figure(tag, flags).push(list, quad, frame);
                }
            }
        }
        Ok(())
    }
}
