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
    pub(crate) fn covered(self, area: Area, target: Area) -> Area {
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
    /// For each cell of the target, where its visible entries start, with [`OVERWRITTEN`], and
    /// where they end. All zero outside `cells`.
    spans: Vec<[u32; 2]>,
    /// The cells across the target.
    stride: usize,
    /// For each command, the cells that it touches.
    touched: Vec<Touched>,
}

struct Touched {
    /// In `spans`.
    first: u32,
    columns: u16,
    rows: u16,
    overwrites: bool,
}

const OVERWRITTEN: u32 = 1 << 31;

impl Bins {
    /// Of some commands, bins as many leading ones as make at most `max_entries` entries (and at
    /// least one command), and returns how many that is. `footprint` gives a command's bounds, and
    /// whether it overwrites them.
    #[inline(always)]
    pub fn fill<T>(
        &mut self,
        commands: &[T],
        footprint: impl Fn(&T) -> (Area, bool),
        grid: Grid,
        target: Area,
        max_entries: u32,
    ) -> usize {
        let Self { entries, cells, spans, stride, touched } = self;
        Touched::of(*cells, *stride, false).for_each(grid, *stride, spans, |span| *span = [0; 2]);
        let all = grid.touched(target);
        *stride = all.right as usize;
        spans.resize(spans.len().max(all.pixels() as usize), [0; 2]);
        let (stride, spans) = (*stride, &mut spans[..]);

        let (mut total, mut around) = (0, Area::INSIDE_OUT);
        touched.clear();
        for command in commands {
            let (bounds, overwrites) = footprint(command);
            let cells = grid.touched(bounds);
            if total > 0 && total + cells.pixels() as u32 > max_entries {
                break;
            }
            (total, around) = (total + cells.pixels() as u32, around.around(cells));
            let own = Touched::of(cells, stride, overwrites);
            own.for_each(grid, stride, spans, |span| span[1] += 1);
            touched.push(own);
        }
        *cells = around;
        let mut start = 0;
        Touched::of(around, stride, false).for_each(grid, stride, spans, |span| {
            (*span, start) = ([start; 2], start + span[1]);
        });

        entries.resize(total as usize, 0);
        let entries = &mut entries[..];
        for (index, own) in touched.iter().enumerate() {
            if own.overwrites {
                let covered = grid.covered(footprint(&commands[index]).0, target);
                if !covered.is_empty() {
                    Touched::of(covered, stride, true)
                        .for_each(grid, stride, spans, |span| span[0] = span[1] | OVERWRITTEN);
                }
            }
            own.for_each(grid, stride, spans, |span| {
                entries[span[1] as usize] = index as u32;
                span[1] += 1;
            });
        }
        touched.len()
    }

    /// The cells of one row of [`Self::cells`] that have commands.
    #[inline]
    pub fn row(&self, row: i32) -> impl Iterator<Item = Bin> {
        let spans = &self.spans[row as usize * self.stride..][self.cells.columns()];
        (self.cells.left..).zip(spans).filter_map(move |(column, &[start, end])| {
            let (entries, overwritten) = (start & !OVERWRITTEN..end, start & OVERWRITTEN != 0);
            (!entries.is_empty()).then_some(Bin { column, row, entries, overwritten })
        })
    }
}

impl Touched {
    #[inline(always)]
    fn of(cells: Area, stride: usize, overwrites: bool) -> Self {
        let first = (cells.top * stride as i32 + cells.left) as u32;
        Self {
            first,
            columns: (cells.right - cells.left) as u16,
            rows: (cells.bottom - cells.top) as u16,
            overwrites,
        }
    }

    /// Visits these cells, row by row. A `Bins` is always used with grids of one kind.
    #[inline(always)]
    fn for_each(
        &self,
        grid: Grid,
        stride: usize,
        spans: &mut [[u32; 2]],
        mut visit: impl FnMut(&mut [u32; 2]),
    ) {
        let (first, columns, rows) =
            (self.first as usize, usize::from(self.columns), usize::from(self.rows));
        if grid.shift_x.is_none() {
            // A plain loop, since vectorising one this short only slows it.
            return (first..first + rows).for_each(|cell| visit(&mut spans[cell]));
        }
        for start in (0..rows).map(|row| first + row * stride) {
            spans[start..start + columns].iter_mut().for_each(&mut visit);
        }
    }
}
