//! The list of one frame: for each elevation its blocks, shadows and objects; then the day tint.

use super::World;
use super::blockset::Workshop;
use super::map::{Layout, Map};
use super::objects::{Census, shadow_area, sprite};
use super::search::{Camera, Placement};
use super::shelf::Shelf;
use crate::abi::*;
use crate::area::Area;
use crate::images::Images;
use crate::scene::{Label, check_length, refill};
use crate::{Renderer, Result};

/// One elevation of one cell.
#[derive(Clone, Copy)]
struct Square {
    tag: u64,
    image: Image,
    corner: Point,
    role: Role,
}

#[derive(Default)]
pub(super) struct Staging {
    /// By elevation.
    squares: Vec<Vec<Square>>,
    /// For each cell in view, whether a map has it.
    pub claimed: Vec<bool>,
    pub census: Census,
}

/// Cells side by side that are on one map, or in the border.
pub(super) struct Run<'a> {
    pub cells: &'a [Cell],
    /// Of the first, counted from the current map.
    pub start: Point,
    /// Of the first, unless it is in the border.
    pub location: Option<Location>,
}

/// The maps as a view has them laid out.
pub(super) struct Ground<'a> {
    pub maps: &'a Shelf<Map>,
    pub layouts: &'a Shelf<Layout>,
    pub placements: &'a [Placement],
    pub camera: &'a Camera,
}

impl<'a> Ground<'a> {
    /// Visits each cell in view once: in the first map that covers it, or else in the border.
    #[inline]
    pub fn for_each_run(
        &self,
        claimed: &mut Vec<bool>,
        mut visit: impl FnMut(Run<'a>) -> Result<()>,
    ) -> Result<()> {
        let view = self.camera.cells;
        claimed.clear();
        claimed.resize((view.width() * view.height()) as usize, false);
        // Claims the free runs of a part of the view, and gives each one's start and length.
        let mut claim = |part: Area, take: &mut dyn FnMut(Point, usize) -> Result<()>| {
            for y in (part.top..part.bottom).filter(|_| !part.is_empty()) {
                let first = (y - view.top) * view.width() + part.left - view.left;
                let mut x = part.left;
                for run in
                    claimed[first as usize..][..part.width() as usize].chunk_by_mut(|a, b| a == b)
                {
                    if !run[0] {
                        take(Point { x, y }, run.len())?;
                        run.fill(true);
                    }
                    x += run.len() as i32;
                }
            }
            Ok(())
        };
        for &Placement { map, cells, .. } in self.placements {
            let Some(layout) = self.layout(map) else { continue };
            claim(cells.intersect(view), &mut |start, length| {
                let cell = Point { x: start.x - cells.left, y: start.y - cells.top };
                let cells = &layout.grid.row(cell.y)[cell.x as usize..][..length];
                visit(Run { cells, start, location: Some(Location { map, cell }) })
            })?;
        }
        let border = self.layout(self.camera.frame.map).map(|layout| &layout.border);
        let Some(border) = border.filter(|border| !border.cells.is_empty()) else { return Ok(()) };
        claim(view, &mut |mut start, mut length| {
            let row = border.row(start.y.rem_euclid(border.size.bottom));
            while length > 0 {
                let rest = &row[start.x.rem_euclid(border.size.right) as usize..];
                let cells = &rest[..rest.len().min(length)];
                visit(Run { cells, start, location: None })?;
                (start.x, length) = (start.x + cells.len() as i32, length - cells.len());
            }
            Ok(())
        })
    }

    fn layout(&self, map: u32) -> Option<&'a Layout> {
        self.maps.get(map)?.layout(self.layouts)
    }
}

impl World {
    /// Replaces a list's quads with those that the view shows.
    pub fn fill(&mut self, renderer: &mut Renderer, objects: &[Object], list: List) -> Result<()> {
        renderer.list(list)?;
        let camera = self.whole_view()?;
        let (metrics, census) = (&self.metrics, &mut self.staging.census);
        census.take(metrics, &self.search.placements, objects, |object, origin| {
            let reach = sprite(metrics, renderer.images(), object, origin)?.reach();
            Ok(reach.union(shadow_area(metrics, object).shifted(origin)).overlaps(camera.view))
        })?;
        self.shadows.assign(renderer, objects, &mut census.sightings)?;
        self.stage_squares(renderer, &camera)?;
        let write = |images: &Images, list: &mut Vec<Quad>| {
            let (metrics, mut waiting) = (&self.metrics, &self.staging.census.sightings[..]);
            for (elevation, squares) in (0..).zip(&self.staging.squares) {
                self.add_squares(&camera, squares, list);
                let own;
                (own, waiting) =
                    waiting.split_at(waiting.partition_point(|it| it.elevation == elevation));
                let own = own.iter().map(|sighting| (sighting, &objects[sighting.index as usize]));
                own.clone()
                    .for_each(|(sighting, object)| sighting.add_shadow(metrics, object, list));
                for (sighting, object) in own {
                    let frame = sprite(metrics, images, object, sighting.origin(metrics, object))?;
                    Label::figure(object.tag, object.flags.into()).push(list, &object.quad, frame);
                }
            }
            self.add_tint(&camera, list);
            Ok(())
        };
        let sightings = self.staging.census.sightings.len();
        check_length(renderer.images(), sightings)?;
        renderer.fill_list(list, |images, list| refill(images, list, |list| write(images, list)))
    }

    fn stage_squares(&mut self, renderer: &mut Renderer, camera: &Camera) -> Result<()> {
        let Self {
            metrics, maps, layouts, blocksets, tilesets, flattener, search, staging, ..
        } = self;
        for (_, tileset) in tilesets.iter_mut() {
            flattener.revision += u64::from(tileset.animate(camera.frame.time));
        }
        let Staging { squares, claimed, .. } = staging;
        squares.resize_with(metrics.elevations as usize, Vec::new);
        squares.iter_mut().for_each(Vec::clear);
        let (mut workshop, mut count) = (Workshop { renderer, metrics, tilesets, flattener }, 0);
        let ground = Ground { maps, layouts, placements: &search.placements, camera };
        ground.for_each_run(claimed, |Run { cells, start, location }| {
            let (role, first_tag, tag_step) = match location {
                Some(Location { map, cell }) => {
                    (ROLE_BLOCK, u64::from(map) << 32 | (cell.y << 16 | cell.x) as u64, 1)
                }
                None => (ROLE_BORDER, 0, 0),
            };
            let mut along = 0;
            for cells in cells.chunk_by(|a, b| a.blockset == b.blockset) {
                if let Some(blockset) = blocksets.get_mut(cells[0].blockset) {
                    for (along, cell) in (along..).zip(cells) {
                        let corner = metrics.corner(Point { x: start.x + along, ..start });
                        let tag = first_tag + tag_step * along as u64;
                        for level in blockset.levels(cell.block, &mut workshop)? {
                            squares[usize::from(level.elevation)].push(Square {
                                tag,
                                image: level.image,
                                corner,
                                role,
                            });
                            count += 1;
                        }
                    }
                }
                along += cells.len() as i32;
            }
            check_length(workshop.renderer.images(), count)
        })
    }

    fn add_squares(&self, camera: &Camera, squares: &[Square], list: &mut Vec<Quad>) {
        let Point { x: width, y: height } = self.metrics.block;
        let flags = if camera.frame.flags & FRAME_PICK_BLOCKS == 0 { QUAD_UNPICKABLE } else { 0 };
        list.extend(squares.iter().map(|&Square { tag, image, corner: Point { x, y }, role }| {
            Quad { tag, image, x, y, width, height, flags, role, ..Quad::default() }
        }));
    }

    fn add_tint(&self, camera: &Camera, list: &mut Vec<Quad>) {
        let tint = camera.daylight.tint();
        let is_on =
            self.maps.get(camera.frame.map).is_some_and(|map| map.desc.flags & MAP_DAY_TINT != 0);
        if is_on && tint != Color::WHITE && !camera.view.is_empty() {
            let quad = Quad { blend: BLEND_MULTIPLY, ..Quad::fill(camera.view, tint) };
            Label::decoration(ROLE_TINT).add(list, &quad, Point::default());
        }
    }
}
