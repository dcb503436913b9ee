//! Binning: which commands touch each cell of a grid, in drawing order.
//!
//! Each backend chooses the cells' shape. Commands that a later one hides within a whole cell are
//! left out of that cell.

use crate::abi::MAX_IMAGE_SIDE;
use crate::area::Area;
use std::ops::Range;

/// Cells of `2^shift` pixels a side, counted from the target's top-left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    /// For the width. Without one, a cell is as wide as the target.
    pub shift_x: Option<u32>,
    /// For the height.
    pub shift_y: u32,
}

impl Grid {
    /// The cells that a non-empty area of the target touches.
    #[inline(always)]
    pub fn touched(self, area: Area) -> Area {
        let span = |start: i32, end: i32, shift: u32| (start >> shift, ((end - 1) >> shift) + 1);
        let (left, right) = self.shift_x.map_or((0, 1), |shift| span(area.left, area.right, shift));
        let (top, bottom) = span(area.top, area.bottom, self.shift_y);
        Area { left, top, right, bottom }
    }

    /// The cells whose part of the target lies wholly inside `area`.
    #[inline(always)]
    fn covered(self, area: Area, target: Area) -> Area {
        let span = |start: i32, end: i32, last: i32, shift: u32| {
            let round_up = |edge: i32| (edge + (1 << shift) - 1) >> shift;
            (round_up(start), if end == last { round_up(end) } else { end >> shift })
        };
        let (left, right) = span(
            area.left,
            area.right,
            target.right,
            self.shift_x.unwrap_or(MAX_IMAGE_SIDE.ilog2()),
        );
        let (top, bottom) = span(area.top, area.bottom, target.bottom, self.shift_y);
        Area { left, top, right, bottom }
    }

    /// Cells from their edges. For whole rows, the compiler then knows the columns.
    #[inline(always)]
    fn unpacked(self, edges: [u16; 4]) -> Area {
        let [left, top, right, bottom] = edges.map(i32::from);
        let (left, right) = self.shift_x.map_or((0, 1), |_| (left, right));
        Area { left, top, right, bottom }
    }
}

/// One cell's commands.
pub struct Bin {
    /// The cell's column in the grid.
    pub column: i32,
    /// The cell's row in the grid.
    pub row: i32,
    /// Its part of [`Bins::entries`].
    pub entries: Range<u32>,
    /// The first command overwrites the whole cell.
    pub overwritten: bool,
}

/// The outcome of binning. Kept between frames, so that a steady frame allocates nothing.
#[derive(Default)]
pub struct Bins {
    /// Indices of commands, cell after cell.
    pub entries: Vec<u32>,
    /// The cells around all that was binned.
    pub cells: Area,
    /// Per cell, where its visible entries start, with [`OVERWRITTEN`].
    starts: Vec<u32>,
    /// Per cell, where its entries end.
    ends: Vec<u32>,
    /// Per command, the edges of the cells that it touches, and whether it overwrites its bounds.
    touched: Vec<([u16; 4], bool)>,
}

const OVERWRITTEN: u32 = 1 << 31;

impl Bins {
    /// Of some commands, bins as many leading ones as make at most `max_entries` entries (and at least one
    /// command), and returns how many that is. `footprint` gives a command's bounds, and whether
    /// it overwrites them.
    #[inline(always)]
    pub fn fill<T>(
        &mut self,
        commands: &[T],
        footprint: impl Fn(&T) -> (Area, bool),
        grid: Grid,
        target: Area,
        max_entries: u32,
    ) -> usize {
        let (mut total, mut cells) = (0, Area::INSIDE_OUT);
        self.touched.clear();
        for command in commands {
            let (bounds, overwrites) = footprint(command);
            let Area { left, top, right, bottom } = grid.touched(bounds);
            let count = ((right - left) * (bottom - top)) as u32;
            if total > 0 && total + count > max_entries {
                break;
            }
            total += count;
            cells = cells.around(Area { left, top, right, bottom });
            self.touched.push(([left, top, right, bottom].map(|edge| edge as u16), overwrites));
        }
        let cells = grid
            .unpacked([cells.left, cells.top, cells.right, cells.bottom].map(|edge| edge as u16));
        self.cells = cells;
        self.count(grid, cells);
        self.entries.resize(total as usize, 0);

        let Self { entries, starts, ends, touched, .. } = self;
        for (index, &(edges, overwrites)) in touched.iter().enumerate() {
            if overwrites {
                for row in rows_of(cells, grid.covered(footprint(&commands[index]).0, target)) {
                    for (start, end) in starts[row.clone()].iter_mut().zip(&ends[row]) {
                        *start = end | OVERWRITTEN;
                    }
                }
            }
            for row in rows_of(cells, grid.unpacked(edges)) {
                for end in &mut ends[row] {
                    entries[*end as usize] = index as u32;
                    *end += 1;
                }
            }
        }
        touched.len()
    }

    /// Sets each cell's start and end to where its entries will begin.
    ///
    /// A command marks only its four corners; sums along both axes then give the counts.
    #[inline(always)]
    fn count(&mut self, grid: Grid, cells: Area) {
        let stride = stride(cells);
        let length = stride * (cells.height() as usize + 1);
        self.ends.clear();
        self.ends.resize(length, 0);
        for &(edges, _) in &self.touched {
            let Area { left, top, right, bottom } = grid.unpacked(edges);
            for (x, y, step) in
                [(left, top, 1), (right, top, -1), (left, bottom, -1), (right, bottom, 1)]
            {
                let at = index(cells, x, y);
                self.ends[at] = self.ends[at].wrapping_add_signed(step);
            }
        }
        for at in stride..length {
            self.ends[at] = self.ends[at].wrapping_add(self.ends[at - stride]);
        }
        // Every row of marks sums to zero, so one running sum serves all rows.
        let (mut count, mut start) = (0u32, 0);
        for end in &mut self.ends {
            count = count.wrapping_add(*end);
            *end = start;
            start += count;
        }
        self.starts.clone_from(&self.ends);
    }

    /// The cells of one row that have commands.
    #[inline]
    pub fn row(&self, row: i32) -> impl Iterator<Item = Bin> {
        let Area { left, top, right, bottom } = self.cells;
        (left..if (top..bottom).contains(&row) { right } else { left }).filter_map(move |column| {
            let at = index(self.cells, column, row);
            let entries = self.starts[at] & !OVERWRITTEN..self.ends[at];
            let overwritten = self.starts[at] & OVERWRITTEN != 0;
            (!entries.is_empty()).then_some(Bin { column, row, entries, overwritten })
        })
    }
}

/// One more than the cells across, for the marks on right edges.
#[inline(always)]
fn stride(cells: Area) -> usize {
    (cells.right - cells.left) as usize + 1
}

#[inline(always)]
fn index(cells: Area, column: i32, row: i32) -> usize {
    (row - cells.top) as usize * stride(cells) + (column - cells.left) as usize
}

/// The indices of each row of a part of `cells`.
#[inline(always)]
fn rows_of(cells: Area, part: Area) -> impl Iterator<Item = Range<usize>> {
    let rows = if part.left < part.right { part.top..part.bottom } else { 0..0 };
    rows.map(move |row| index(cells, part.left, row)..index(cells, part.right, row))
}
