//! A set of cells of a target, with a word for each row of them.

use crate::area::Area;
use crate::batch::Command;
use crate::bins::Grid;

/// A cell has `2^SHIFT` rows, and as many columns unless a row of cells would not fit in a word.
const SHIFT: u32 = 4;
/// The most commands that a batch is cut into.
const MAX_PIECES: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Cells {
    target: Area,
    shift_x: u32,
    rows: Vec<u64>,
}

/// The bits from one up to another, which is at most 64 and lies past it.
#[inline(always)]
fn bits(start: i32, end: i32) -> u64 {
    u64::MAX << start & u64::MAX >> (64 - end)
}

impl Cells {
    /// Becomes the empty set of a target's cells.
    pub fn clear(&mut self, target: Area) {
        let least_width = (target.right as u32).div_ceil(u64::BITS).next_power_of_two();
        (self.target, self.shift_x) = (target, least_width.ilog2().max(SHIFT));
        self.rows.clear();
        self.rows.resize(target.rows().len().div_ceil(1 << SHIFT), 0);
    }

    /// Becomes the cells that some commands are not seen to overwrite, alone or as rows of tiles.
    pub fn set_to_uncovered(&mut self, target: Area, commands: &[Command]) {
        self.clear(target);
        let (mut row, mut block) = (Area::default(), Area::default());
        let overwriting = commands.iter().filter(|command| command.overwrites);
        // The empty areas at the end bring out the last row and the last block.
        for next in overwriting.map(|command| command.bounds).chain([Area::INSIDE_OUT; 2]) {
            if next == target {
                return self.rows.fill(0);
            }
            if (next.left, next.top, next.bottom) == (row.right, row.top, row.bottom) {
                row.right = next.right;
                continue;
            }
            if (row.left, row.right, row.top) == (block.left, block.right, block.bottom) {
                block.bottom = row.bottom;
            } else {
                self.mark_within(std::mem::replace(&mut block, row));
            }
            row = next;
        }
        let all = self.touched(target).1;
        self.rows.iter_mut().for_each(|covered| *covered ^= all);
    }

    /// Adds the cells that a non-empty area of the target touches.
    #[inline]
    pub fn mark(&mut self, area: Area) {
        self.mark_cells(self.grid().touched(area));
    }

    /// Adds those of another set for the same target.
    pub fn mark_all(&mut self, other: &Self) {
        self.rows.iter_mut().zip(&other.rows).for_each(|(row, other)| *row |= other);
    }

    /// Adds the cells whose part of the target lies wholly inside an area.
    fn mark_within(&mut self, area: Area) {
        // An empty area may have any edges, which could overflow.
        if !area.is_empty() {
            self.mark_cells(self.grid().covered(area, self.target));
        }
    }

    #[inline(always)]
    fn mark_cells(&mut self, cells: Area) {
        if !cells.is_empty() {
            let columns = bits(cells.left, cells.right);
            self.rows[cells.rows()].iter_mut().for_each(|row| *row |= columns);
        }
    }

    /// The share of the target's cells that are in the set.
    pub fn share(&self) -> f32 {
        let count: u32 = self.rows.iter().map(|row| row.count_ones()).sum();
        count as f32 / (self.rows.len() as u32 * self.touched(self.target).1.count_ones()) as f32
    }

    /// The number of pixels in the other cells.
    pub fn unmarked_pixels(&self) -> u64 {
        let mut pixels = self.target.pixels();
        self.for_each_part(self.target, |part| pixels -= part.pixels());
        pixels
    }

    /// Replaces `pieces` by the parts of commands that are in the set, unless they are too many.
    pub fn cut(&self, commands: &[Command], pieces: &mut Vec<Command>) -> bool {
        pieces.clear();
        commands.iter().all(|command| {
            self.for_each_part(command.bounds, |bounds| {
                pieces.push(Command { bounds, ..*command })
            });
            pieces.len() <= MAX_PIECES
        })
    }

    /// Visits rectangles that together hold each pixel of an area that is in the set, once.
    #[inline(always)]
    fn for_each_part(&self, area: Area, mut visit: impl FnMut(Area)) {
        let (rows, columns) = self.touched(area);
        let (mut top, rows) = (rows.start as i32, &self.rows[rows]);
        if rows.iter().fold(0, |any, row| any | row) & columns == 0 {
            return;
        }
        for alike in rows.chunk_by(|upper, lower| (upper ^ lower) & columns == 0) {
            let (mut waiting, bottom) = (alike[0] & columns, top + alike.len() as i32);
            while waiting != 0 {
                let left = waiting.trailing_zeros() as i32;
                let right = left + (waiting >> left).trailing_ones() as i32;
                waiting &= !bits(left, right);
                let [left, right] = [left, right].map(|column| column << self.shift_x);
                visit(area.intersect(Area {
                    left,
                    top: top << SHIFT,
                    right,
                    bottom: bottom << SHIFT,
                }));
            }
            top = bottom;
        }
    }

    /// The rows of the cells that a non-empty area of the target touches, and their columns' bits.
    #[inline(always)]
    fn touched(&self, area: Area) -> (std::ops::Range<usize>, u64) {
        let cells = self.grid().touched(area);
        (cells.rows(), bits(cells.left, cells.right))
    }

    #[inline(always)]
    fn grid(&self) -> Grid {
        Grid { shift_x: Some(self.shift_x), shift_y: SHIFT }
    }
}
