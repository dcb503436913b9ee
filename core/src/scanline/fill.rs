//! The walk over the visible tiles that writes the list, with the entities merged in by turn.

use super::World;
use super::boxes::Boxes;
use super::entities::{Cast, Stager, Staging};
use super::figure::Figure;
use super::order::{Step, Turn};
use crate::Result;
use crate::abi::*;
use crate::area::Area;
use crate::color::stack_transparency;
use crate::error::known_flags;
use crate::images::Images;
use crate::scene::{Diagonals, Label, check_length, refill};
use crate::simd::prefetch_lines;

/// Opacity 128/255.
const TRANSPARENT_WALL: u8 = 127;

impl World {
    /// Replaces a list's quads with those that a view shows.
    pub fn fill(
        &mut self,
        images: &Images,
        frame: &ScanlineFrame,
        cast: Cast<'_>,
        list: &mut Vec<Quad>,
    ) -> Result<()> {
        known_flags(frame.flags, (FRAME_DEBUG_OVERLAY << 1) - 1)?;
        let view = frame.view.world_area()?;
        let (mut staging, mut boxes) =
            (std::mem::take(&mut self.staging), std::mem::take(&mut self.boxes));
        let filled = Stager { world: self, images, cast, view, staging: &mut staging }
            .stage()
            .and_then(|()| {
                staging.moved_walls.clear();
                if self.flags & SCANLINE_SIDE_OBJECT_ORDER != 0 {
                    self.move_side_objects(&mut staging)?;
                }
                let (staging, flags) = (&staging, frame.flags);
                refill(images, list, |list| {
                    let waiting = &staging.turns[..];
                    Walk { world: self, images, cast, flags, view, staging, waiting, list }
                        .run(&mut boxes)
                })
            });
        (self.staging, self.boxes) = (staging, boxes);
        filled
    }
}

pub(super) struct Walk<'a> {
    pub world: &'a World,
    pub images: &'a Images,
    pub cast: Cast<'a>,
    flags: u32,
    pub view: Area,
    pub staging: &'a Staging,
    /// The entries' turns that have not come.
    waiting: &'a [Turn],
    pub list: &'a mut Vec<Quad>,
}

impl Walk<'_> {
    fn run(mut self, boxes: &mut Boxes) -> Result<()> {
        let (world, view) = (self.world, self.view);
        let reaching = |reach: Area| world.projection.tiles_reaching(world.size, reach, view);
        let shadows_with_floor = world.flags & SCANLINE_SHADOWS_WITH_FLOOR != 0;

        let floor_reach = match shadows_with_floor {
            true => world.floor_reach.union(world.wall_reach),
            false => world.floor_reach,
        };
        for at in reaching(floor_reach).all() {
            let slot = world.tile(at.x, at.y).floor;
            if let Some(sprite) = world.sprite(slot) {
                self.add_sprite(at, sprite, slot, ROLE_FLOOR);
            }
            if shadows_with_floor {
                self.add_floor_shadow(at);
            }
            check_length(self.images, self.list.len())?;
        }

        let raised = reaching(world.wall_reach);
        if world.flags & SCANLINE_BOX_ORDER != 0 {
            self.add_in_box_order(&raised, boxes)?;
        } else {
            self.add_by_scanline(&raised)?;
        }

        if self.flags & FRAME_DEBUG_OVERLAY != 0 {
            for at in raised.all() {
                self.add_slot(at, world.tile(at.x, at.y).debug, ROLE_DEBUG);
                check_length(self.images, self.list.len())?;
            }
        }
        Ok(())
    }

    /// Adds all that comes between the floors and the debug slots.
    fn add_by_scanline(&mut self, raised: &Diagonals) -> Result<()> {
        let world = self.world;
        let shadows_with_floor = world.flags & SCANLINE_SHADOWS_WITH_FLOOR != 0;
        for scanline in raised.sums.clone() {
            self.catch_up(Turn::start_of(scanline))?;
            let tiles = raised.scanline(scanline);
            if !shadows_with_floor {
                tiles.clone().for_each(|at| self.add_floor_shadow(at));
            }
            for at in tiles.clone().rev().filter(|at| world.tile(at.x, at.y).north_wall.sprite != 0)
            {
                let turn = Turn::new(at, Step::NorthWall, 0);
                if self.staging.moved_walls.binary_search(&turn).is_err() {
                    self.catch_up(turn)?;
                    self.add_north_wall(at);
                }
            }
            for at in tiles {
                let Tile { west_wall, overlay, .. } = *world.tile(at.x, at.y);
                if west_wall.sprite | overlay.sprite != 0 {
                    self.catch_up(Turn::new(at, Step::WestWall, 0))?;
                    self.add_slot(at, west_wall, ROLE_WEST_WALL);
                    self.add_slot(at, overlay, ROLE_OVERLAY);
                }
            }
            check_length(self.images, self.list.len())?;
        }
        self.catch_up(Turn::LAST)
    }

    #[inline(always)]
    pub fn add_figure(&mut self, figure: &Figure) -> Result<()> {
        let entity = &self.cast.entities[figure.entity as usize];
        let elements = self.world.elements_of(entity, self.cast)?;
        figure.add_quads(entity, elements, self.images, self.view, self.list);
        Ok(())
    }

    /// Adds the entries whose turn comes before this one.
    #[inline]
    fn catch_up(&mut self, turn: Turn) -> Result<()> {
        while let Some((next, rest)) = self.waiting.split_first().filter(|&(&next, _)| next < turn)
        {
            self.waiting = rest;
            self.look_ahead();
            let entry = &self.staging.entries[next.entry()];
            match &entry.figure {
                Some(figure) => self.add_figure(figure)?,
                None => self.add_north_wall(entry.tile),
            }
            check_length(self.images, self.list.len())?;
        }
        Ok(())
    }

    /// Asks for what later turns will read, each step of it a few turns before the next. The list
    /// pushes it all out of the cache, and turns come in no order that the CPU could foresee.
    #[inline(always)]
    fn look_ahead(&self) {
        let Some(&[_, near, _, middle, _, far]) = self.waiting.first_chunk() else { return };
        let entries = &self.staging.entries;
        let entity = |turn: Turn| {
            let figure = entries[turn.entry()].figure.as_ref()?;
            self.cast.entities.get(figure.entity as usize)
        };
        prefetch_lines(&entries[far.entry()], 1);
        entity(middle).into_iter().for_each(|entity| prefetch_lines(entity, 3));
        if let Some(entity) = entity(near) {
            let all = self.world.elements_for(entity, self.cast);
            prefetch_lines(all.as_ptr().wrapping_add(entity.first_element as usize), 10);
        }
    }

    #[inline(always)]
    pub fn add_floor_shadow(&mut self, at: Point) {
        let marks = self.world.tile(at.x, at.y).flags;
        if marks & (TILE_SHADOW_FULL | TILE_SHADOW_HALF) == 0 {
            return;
        }
        let shadow = if marks & TILE_SHADOW_FULL != 0 { SHADOW_FULL } else { SHADOW_HALF };
        if let Some(mut quad) = self.world.shadows[shadow as usize] {
            quad.shift(self.world.projection.box_corner());
            self.add(at, &quad, ROLE_FLOOR_SHADOW);
        }
    }

    pub fn add_north_wall(&mut self, at: Point) {
        let world = self.world;
        let tile = world.tile(at.x, at.y);
        self.add_slot(at, tile.north_wall, ROLE_NORTH_WALL);
        if tile.flags & TILE_SHADOW_WALL != 0
            && let Some(wall) = world.raised_sprite(tile.north_wall)
            && let Some(mut quad) = world.shadows[SHADOW_WALL as usize]
        {
            let clip = Area::from(quad.clip).shifted(Point { x: wall.quad.x, y: wall.quad.y });
            quad.shift(world.projection.box_corner());
            if quad.has(QUAD_CLIP) {
                quad.clip = clip.into();
            }
            self.add(at, &quad, ROLE_WALL_SHADOW);
        }
    }

    #[inline(always)]
    pub fn add_slot(&mut self, at: Point, slot: Slot, role: Role) {
        if let Some(sprite) = self.world.raised_sprite(slot) {
            self.add_sprite(at, sprite, slot, role);
        }
    }

    #[inline(always)]
    fn add_sprite(&mut self, at: Point, sprite: &ScanlineSprite, slot: Slot, role: Role) {
        let sees_through = self.flags & FRAME_TRANSPARENT_WALLS != 0 && is_wall(role);
        let Some(quad) = self.add(at, &sprite.quad, role) else { return };
        const { assert!(SLOT_FLIP_X as u32 == QUAD_FLIP_X && SLOT_FLIP_Y as u32 == QUAD_FLIP_Y) };
        quad.flags ^= u32::from(slot.flags & (SLOT_FLIP_X | SLOT_FLIP_Y));
        if slot.flags & SLOT_ALTERNATE != 0 && sprite.alternate.id != 0 {
            (quad.remap, quad.remap_row) = (sprite.alternate, sprite.alternate_row);
        }
        let transparency = slot.transparency.max(if sees_through { TRANSPARENT_WALL } else { 0 });
        quad.transparency = stack_transparency(quad.transparency, transparency);
    }

    /// Adds a quad that is placed from a tile's top vertex, if it can be seen.
    #[inline(always)]
    fn add(&mut self, at: Point, quad: &Quad, role: Role) -> Option<&mut Quad> {
        let mut frame = quad.own_frame();
        frame.shift(self.world.projection.vertex(at));
        if !frame.reach().overlaps(self.view) {
            return None;
        }
        let pickable = match role {
            ROLE_FLOOR => self.flags & FRAME_PICK_FLOORS != 0,
            _ => self.flags & FRAME_PICK_WALLS != 0 && is_wall(role),
        };
        Some(
            Label { tag: self.world.tile(at.x, at.y).tag, role, pickable }
                .push(self.list, quad, frame),
        )
    }
}

#[inline]
fn is_wall(role: Role) -> bool {
    matches!(role, ROLE_NORTH_WALL | ROLE_WEST_WALL)
}
