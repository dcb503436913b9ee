//! Maps, the layouts that they share, and where a connection puts its target.

use super::shelf::{ENTRY_BYTES, Shelf, Uses};
use crate::abi::*;
use crate::area::Area;
use crate::error::known_flags;
use crate::scene::{for_each_named, map_area};
use crate::{Budget, Claim, Result, limit, require};

/// Cells, row by row.
#[derive(Clone, Default)]
pub(super) struct Grid {
    pub size: Area,
    pub cells: Vec<Cell>,
}

impl Grid {
    #[inline]
    pub fn row(&self, y: i32) -> &[Cell] {
        &self.cells[(y * self.size.right) as usize..][..self.size.right as usize]
    }
}

pub(super) struct Layout {
    pub grid: Grid,
    pub border: Grid,
    pub blocksets: Uses,
    claim: Claim,
}

/// Checks cells, and gives the blocks that they name.
pub(super) fn check_cells(cells: &[Cell]) -> Result<Uses> {
    let mut uses = Uses::default();
    for_each_named(cells, "cells", |_, cell| {
        uses.add(cell.blockset, cell.block.into());
        known_flags(cell.flags, CELL_IMPASSABLE)
    })?;
    Ok(uses)
}

impl Layout {
    /// From the grid's cells, followed by the border's.
    pub fn new(budget: &Budget, desc: &LayoutDesc, cells: &[Cell]) -> Result<Self> {
        let size = map_area(desc.width, desc.height)?;
        let border =
            Rect::new(0, 0, desc.border_width, desc.border_height).checked("the border")?;
        limit!("the border's longer side", border.right.max(border.bottom), MAX_MAP_SIDE);
        let [own, more] = [size, border].map(|area| (area.right * area.bottom) as usize);
        let count = cells.len();
        require!(count == own + more, "count is {count}, for {own} cells and a border of {more}");
        let blocksets = check_cells(cells)?;
        Ok(Self {
            claim: budget.claim(ENTRY_BYTES + size_of_val(cells) + blocksets.bytes())?,
            blocksets,
            grid: Grid { size, cells: cells[..own].to_vec() },
            border: Grid { size: border, cells: cells[own..].to_vec() },
        })
    }

    pub fn copy(&self) -> Result<Self> {
        let Self { grid, border, blocksets, claim } = self;
        let cells = size_of_val(&grid.cells[..]) + size_of_val(&border.cells[..]);
        let claim = claim.budget().claim(cells + blocksets.bytes())?;
        Ok(Self { grid: grid.clone(), border: border.clone(), blocksets: blocksets.clone(), claim })
    }
}

pub(super) struct Map {
    pub desc: MapDesc,
    pub size: Area,
    pub connections: Vec<Connection>,
    /// Its own copy of its layout, made at the first edit.
    pub edited: Option<Layout>,
    /// As the game was last told.
    pub is_visible: bool,
    /// The number of the last search that found it in view.
    pub seen: u64,
    /// With what waits on the shelf for each map that it connects to.
    _claim: Claim,
}

impl Map {
    pub fn new(budget: &Budget, desc: &MapDesc, connections: &[Connection]) -> Result<Self> {
        known_flags(desc.flags, MAP_DAY_TINT)?;
        let size = map_area(desc.width, desc.height)?;
        for_each_named(connections, "connections", |_, &Connection { side, offset, .. }| {
            require!(side <= SIDE_EAST, "side is {side}, not an RST_SIDE_* value");
            limit!("offset", offset, MAX_MAP_SIDE);
            Ok(())
        })?;
        let _claim = budget.claim((connections.len() + 1) * ENTRY_BYTES)?;
        let connections = connections.to_vec();
        Ok(Self {
            desc: *desc,
            size,
            connections,
            edited: None,
            is_visible: false,
            seen: 0,
            _claim,
        })
    }

    pub fn layout<'a>(&'a self, layouts: &'a Shelf<Layout>) -> Option<&'a Layout> {
        self.edited.as_ref().or_else(|| layouts.get(self.desc.layout))
    }

    pub fn check_fits(&self, layout: &Layout) -> Result<()> {
        let (MapDesc { id, width, height, layout: number, .. }, size) =
            (self.desc, layout.grid.size);
        require!(
            size == self.size,
            "map {id} is {width}x{height}, and its layout {number} is {}x{}",
            size.right,
            size.bottom
        );
        Ok(())
    }

    /// The cells of a connection's target, counted from this map's top-left one.
    pub fn beyond(&self, &Connection { side, offset, .. }: &Connection, target: &Self) -> Area {
        let (x, y) = match side {
            SIDE_NORTH => (offset, -target.size.bottom),
            SIDE_SOUTH => (offset, self.size.bottom),
            SIDE_WEST => (-target.size.right, offset),
            _ => (self.size.right, offset),
        };
        target.size.shifted(Point { x, y })
    }
}
