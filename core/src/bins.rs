//! Binning: which commands touch each cell of a grid, in drawing order.
//!
//! Each backend chooses the cells' shape. Commands that a later one hides within a whole cell are
//! left out of that cell.

use crate::area::Area;
use std::ops::Range;

/// Cells of `2^shift` pixels a side, counted from the target's top-left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    /// For the width.
    pub shift_x: u32,
    /// For the height.
    pub shift_y: u32,
}

impl Grid {
    /// The cells that a non-empty area of the target touches.
    #[inline]
    pub fn touched(self, area: Area) -> Area {
        Area {
            left: area.left >> self.shift_x,
            top: area.top >> self.shift_y,
            right: ((area.right - 1) >> self.shift_x) + 1,
            bottom: ((area.bottom - 1) >> self.shift_y) + 1,
        }
    }

    /// The pixels of an area of cells.
    #[inline]
    pub fn pixels(self, cells: Area) -> Area {
        Area {
            left: cells.left << self.shift_x,
            top: cells.top << self.shift_y,
            right: cells.right << self.shift_x,
            bottom: cells.bottom << self.shift_y,
        }
    }

    /// The cells whose part of the target lies wholly inside `area`.
    #[inline]
    fn covered(self, area: Area, target: Area) -> Area {
        let touched = self.touched(area);
        Area {
            left: (area.left + (1 << self.shift_x) - 1) >> self.shift_x,
            top: (area.top + (1 << self.shift_y) - 1) >> self.shift_y,
            right: if area.right == target.right {
                touched.right
            } else {
                area.right >> self.shift_x
            },
            bottom: if area.bottom == target.bottom {
                touched.bottom
            } else {
                area.bottom >> self.shift_y
            },
        }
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
        self.cells = cells;
        self.count();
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
            for row in rows_of(cells, unpacked(edges)) {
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
    fn count(&mut self) {
        let stride = stride(self.cells);
        let length = stride * (self.cells.height() as usize + 1);
        self.ends.clear();
        self.ends.resize(length, 0);
        for &(edges, _) in &self.touched {
            let Area { left, top, right, bottom } = unpacked(edges);
            for (x, y, step) in
                [(left, top, 1), (right, top, -1), (left, bottom, -1), (right, bottom, 1)]
            {
                let at = index(self.cells, x, y);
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

#[inline]
fn unpacked(edges: [u16; 4]) -> Area {
    let [left, top, right, bottom] = edges.map(i32::from);
    Area { left, top, right, bottom }
}

/// One more than the cells across, for the marks on right edges.
#[inline]
fn stride(cells: Area) -> usize {
    (cells.right - cells.left) as usize + 1
}

#[inline]
fn index(cells: Area, column: i32, row: i32) -> usize {
    (row - cells.top) as usize * stride(cells) + (column - cells.left) as usize
}

/// The indices of each row of a part of `cells`.
#[inline]
fn rows_of(cells: Area, part: Area) -> impl Iterator<Item = Range<usize>> {
    let rows = if part.left < part.right { part.top..part.bottom } else { 0..0 };
    rows.map(move |row| index(cells, part.left, row)..index(cells, part.right, row))
}
