//! Which maps a view shows and where, and so what has to be loaded and what can go.
//!
//! The search is over placements, each a map at an origin, so a map can be seen in several places
//! and may connect to itself. It is depth first from the current map, and never passes through a
//! map that is out of view.

use super::World;
use super::daylight::{Daylight, MINUTES_IN_DAY};
use crate::abi::*;
use crate::area::Area;
use crate::error::{known_flags, unused};
use crate::{Renderer, Result, fail, limit, require};
use rustc_hash::FxHashSet;

/// A map at one place.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub map: u32,
    /// Counted from the current map's top-left one.
    pub cells: Area,
    /// If not, it is next to one that is, and only its objects can reach into the view.
    pub is_visible: bool,
}

/// A checked frame.
#[derive(Clone, Copy)]
pub(super) struct Camera {
    pub frame: ElevationFrame,
    /// In world pixels.
    pub view: Area,
    /// Those that the view shows some of.
    pub cells: Area,
    /// The same, with the frame's margin.
    near_cells: Area,
    pub daylight: Daylight,
}

#[derive(Default)]
pub(super) struct Search {
    /// In the order in which they claim cells.
    pub placements: Vec<Placement>,
    /// The places that the last search tried, including those that it had already been to.
    tried: usize,
    /// Counts searches.
    pub number: u64,
    /// What the last search did not reach is still held.
    is_unswept: bool,
    waiting: Vec<Placement>,
    visited: FxHashSet<(u32, i32, i32)>,
}

impl World {
    /// Moves the view and the clock. Requests and news are then there to be polled.
    pub fn move_view(&mut self, renderer: &mut Renderer, frame: &ElevationFrame) -> Result<()> {
        known_flags(frame.flags, FRAME_PICK_BLOCKS | FRAME_JUMP_TO_MINUTE)?;
        unused(frame.reserved)?;
        let ElevationFrame { minute, margin, map, .. } = *frame;
        require!(minute < MINUTES_IN_DAY, "minute is {minute}, must be below {MINUTES_IN_DAY}");
        require!(margin >= 0, "margin is {margin}, cannot be negative");
        limit!("margin", margin, MAX_IMAGE_SIDE);
        limit!("the number of events not yet polled", self.events.len(), MAX_COUNT);
        let view = frame.view.world_area()?;
        let cells = self.metrics.cells_under(view, 0);
        let count = i64::from(cells.width()) * i64::from(cells.height());
        limit!("the number of cells in view", count, MAX_COUNT);

        self.sweep(renderer)?;
        if self.camera.is_none_or(|last| last.frame.map != map) {
            self.events.push_back(ElevationEvent {
                kind: EVENT_CURRENT,
                asset: ASSET_MAP,
                id: map,
            });
        }
        let daylight = Daylight::follow(self.camera.map(|last| last.daylight), frame);
        let near_cells = self.metrics.cells_under(view, margin);
        self.camera = Some(Camera { frame: *frame, view, cells, near_cells, daylight });
        self.follow_change(true);
        Ok(())
    }

    /// The next request or news, or `EVENT_NONE`. Releases come last, once all that was supplied in
    /// answer has been looked at, so what the old view and the new one share is never loaded again.
    pub fn poll(&mut self, renderer: &mut Renderer) -> Result<ElevationEvent> {
        if self.events.is_empty() {
            self.sweep(renderer)?;
        }
        Ok(self.events.pop_front().unwrap_or_default())
    }

    /// The map and cell that a cell counted from some map is on: that map, or the first that it
    /// connects to there.
    pub fn locate(&self, Location { map: id, cell }: Location) -> Result<Location> {
        let (map, spot) = (self.loaded_map(id)?, Area::new(cell.x, cell.y, 1, 1));
        if map.size.overlaps(spot) {
            return Ok(Location { map: id, cell });
        }
        let mut missing = None;
        for connection in &map.connections {
            let Some(target) = self.maps.get(connection.map) else {
                let Area { right, bottom, .. } = map.size;
                let sides = [cell.y < 0, cell.y >= bottom, cell.x < 0, cell.x >= right];
                missing = missing.or(sides[connection.side as usize].then_some(connection.map));
                continue;
            };
            let cells = map.beyond(connection, target);
            if cells.overlaps(spot) {
                let cell = Point { x: cell.x - cells.left, y: cell.y - cells.top };
                return Ok(Location { map: connection.map, cell });
            }
        }
        missing.map(|id| self.loaded_map(id)).transpose()?;
        fail!(
            InvalidArgument,
            "cell ({}, {}) is on neither map {id} nor one next to it",
            cell.x,
            cell.y
        )
    }

    /// The last frame.
    pub(super) fn camera(&self) -> Result<Camera> {
        let Some(camera) = self.camera else {
            fail!(InvalidArgument, "the world has no view yet: move the view first")
        };
        Ok(camera)
    }

    /// The same, unless the search ended at a limit, and so left cells of the view with no map.
    pub(super) fn whole_view(&self) -> Result<Camera> {
        let camera = self.camera()?;
        limit!("the number of places of maps", self.search.placements.len(), MAX_PLACEMENTS);
        limit!("the number of connections followed", self.search.tried, MAX_COUNT);
        Ok(camera)
    }

    /// Follows a change at once, so that no query has anything to catch up with. What the last search
    /// did not reach cannot alter the next, and only has to be released.
    pub(super) fn follow_change(&mut self, is_reached: bool) {
        let Some(camera) = self.camera else { return };
        self.search.is_unswept = true;
        if is_reached {
            self.search.number += 1;
            self.place_maps(&camera);
            self.need_looks();
        }
    }

    fn place_maps(&mut self, camera: &Camera) {
        let Self { maps, events, search, .. } = self;
        let Search { placements, waiting, visited, number, tried, .. } = search;
        placements.clear();
        waiting.clear();
        visited.clear();
        *tried = 0;
        let map = camera.frame.map;
        maps.need(map, *number, events);
        waiting.extend(maps.get(map).map(|held| Placement {
            map,
            cells: held.size,
            is_visible: true,
        }));

        while placements.len() <= MAX_PLACEMENTS as usize
            && *tried <= MAX_COUNT as usize
            && let Some(at) = waiting.pop()
        {
            let corner = Point { x: at.cells.left, y: at.cells.top };
            if !visited.insert((at.map, corner.x, corner.y)) {
                continue;
            }
            placements.push(at);
            let Some(map) = maps.get_mut(at.map).filter(|_| at.is_visible) else { continue };
            if std::mem::replace(&mut map.seen, *number) != *number {
                let connections = std::mem::take(&mut map.connections);
                connections.iter().for_each(|to| _ = maps.need(to.map, *number, events));
                maps.get_mut(at.map).expect("it was just there").connections = connections;
            }
            let map = maps.get(at.map).expect("it was just there");
            *tried += map.connections.len();
            waiting.extend(map.connections.iter().rev().filter_map(|connection| {
                let cells = map.beyond(connection, maps.get(connection.map)?).shifted(corner);
                Some(Placement {
                    map: connection.map,
                    cells,
                    is_visible: cells.overlaps(camera.near_cells),
                })
            }));
        }
    }

    /// Reaches the layouts of the visible maps, and all that those are made of.
    fn need_looks(&mut self) {
        let Self { maps, layouts, blocksets, tilesets, events, search, .. } = self;
        let number = search.number;
        for (id, map) in maps.iter_mut() {
            let is_visible = map.seen == number;
            if is_visible {
                layouts.need(map.desc.layout, number, events);
            } else {
                map.edited = None;
            }

            let layout = map.layout(layouts).filter(|_| is_visible);
            for (blockset, _) in layout.iter().flat_map(|layout| layout.blocksets.iter()) {
                if blocksets.need(blockset, number, events) {
                    let uses =
                        blocksets.get(blockset).into_iter().flat_map(|set| set.tilesets.iter());
                    uses.for_each(|(tileset, _)| _ = tilesets.need(tileset, number, events));
                }
            }
            // A map is announced once its layout is there, so that the game can edit it at once.
            let is_shown = layout.is_some();
            if std::mem::replace(&mut map.is_visible, is_shown) != is_shown {
                let kind = if is_shown { EVENT_VISIBLE } else { EVENT_HIDDEN };
                events.push_back(ElevationEvent { kind, asset: ASSET_MAP, id });
            }
        }
    }

    fn sweep(&mut self, renderer: &mut Renderer) -> Result<()> {
        if !std::mem::take(&mut self.search.is_unswept) {
            return Ok(());
        }
        let (number, events) = (self.search.number, &mut self.events);
        self.maps.sweep(number, events, |_| Ok(()))?;
        self.layouts.sweep(number, events, |_| Ok(()))?;
        let freed = self.blocksets.sweep(number, events, |set| set.destroy(renderer));
        self.tilesets.sweep(number, events, |_| Ok(())).and(freed)
    }
}
