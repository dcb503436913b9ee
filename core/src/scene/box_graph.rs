//! Which of two boxes has to be drawn first, and in which columns.
//!
//! Of two whose pictures overlap, one goes first if its box ends before the other's starts on some
//! axis, and the reverse holds on none. Boxes that intersect are ordered on the axis along which
//! they do so least. Either way the answer depends on that pair alone, so what a pixel shows
//! depends neither on the view nor on what moves elsewhere.

use super::neighbors::Neighbors;
use crate::Result;
use crate::abi::*;
use crate::area::Area;
use std::cell::Cell;

/// Sides are kept in quarter units, a quarter inside a box and a quarter outside a flat one. So a
/// flat box lies between those that touch it from either side, and intersects others in its plane.
const FINE_BITS: u32 = 2;
/// Set in the key under which a fixed item is filed, so that it is above every moving one.
const FIXED: u32 = 1 << 31;

#[derive(Clone, Copy)]
pub(super) struct Item {
    /// The part of the view that its picture can draw on.
    pub reach: Area,
    low: [i32; 3],
    high: [i32; 3],
    pub id: u32,
    pub moves: bool,
}

impl Item {
    #[inline]
    pub fn new(id: u32, reach: Area, bounds: &Bounds, moves: bool) -> Self {
        let [min, max] = [bounds.min, bounds.max].map(|Point3 { x, y, z }| [x, y, z]);
        let inset = |axis: usize| if min[axis] == max[axis] { -1 } else { 1 };
        let low = std::array::from_fn(|axis| (min[axis] << FINE_BITS) + inset(axis));
        let high = std::array::from_fn(|axis| (max[axis] << FINE_BITS) - inset(axis));
        Self { reach, low, high, id, moves }
    }

    /// The x + y of the nearest cell that it is in.
    #[inline]
    pub fn row(&self) -> i32 {
        self.high[..2].iter().map(|side| side.div_euclid(CELL_UNITS << FINE_BITS)).sum()
    }

    /// Grows with x + y + z of its centre.
    #[inline]
    pub fn nearness(&self) -> i32 {
        self.low.iter().chain(&self.high).sum()
    }

    /// How far it would have to move back to be behind another: at most 0 if it is.
    #[inline]
    fn lead_over(&self, other: &Self) -> i32 {
        let lead = |axis: usize| self.high[axis] - other.low[axis];
        lead(0).min(lead(1)).min(lead(2))
    }
}

/// Columns of world pixels.
#[derive(Clone, Copy)]
pub(super) struct Strip {
    pub left: i32,
    pub right: i32,
}

impl Strip {
    pub fn shared_with(self, other: Self) -> Option<Self> {
        let shared = Self { left: self.left.max(other.left), right: self.right.min(other.right) };
        (shared.left < shared.right).then_some(shared)
    }
}

/// Which edges a cycle is sorted again by.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Edges {
    /// Those between boxes that share a column of the strip.
    InStrip,
    /// Of those, the ones between boxes that do not intersect.
    Apart,
}

/// The boxes in their first order, and how they relate.
#[derive(Default)]
pub(super) struct Graph {
    pub items: Vec<Item>,
    neighbors: Neighbors,
    /// Of a cell's diamond, in pixels.
    pub cell_width: i32,
    /// The world column of the line x = y.
    pub middle: i32,
    /// How many items [`Self::near`] has given. Past the limit it gives no more, which ends any search.
    pub pairs: Cell<usize>,
}

impl Graph {
    /// Files the items' pictures, which lie in `view`.
    pub fn index(&mut self, view: Area) -> Result<()> {
        self.pairs.set(0);
        let key = |(index, item): (usize, &Item)| {
            (item.reach, index as u32 | if item.moves { 0 } else { FIXED })
        };
        self.neighbors.rebuild(view, self.items.iter().enumerate().map(key))
    }

    /// The fixed items whose pictures overlap an item's, and the moving ones from `first` on.
    #[inline]
    pub fn near<'a>(
        &self,
        item: u32,
        first: u32,
        room: &'a mut Vec<u32>,
    ) -> impl Iterator<Item = u32> + use<'a> {
        let keys = if self.pairs.get() > MAX_BOX_PAIRS as usize {
            &[]
        } else {
            self.neighbors.find(self.items[item as usize].reach, first, room)
        };
        self.pairs.set(self.pairs.get() + keys.len());
        keys.iter().map(|key| key & !FIXED)
    }
    /// Whether the picture of item `a`, which overlaps that of `b`, has to be drawn before it.
    #[inline(always)]
    pub fn precedes(&self, a: u32, b: u32) -> bool {
        let (first, second) = (&self.items[a as usize], &self.items[b as usize]);
        let (lead, lag) = (first.lead_over(second), second.lead_over(first));
        if !(first.moves | second.moves) {
            return (lead.max(lag) > 0) & (a < b);
        }
        if (lead == lag) & (lead > 0) {
            let rank = |item: &Item| (item.nearness(), item.moves, item.id);
            return rank(first) < rank(second);
        }
        (lead < lag) & (lag > 0)
    }

    /// The columns in which the far side of one box is behind the near side of another, seen from
    /// above. For a box and itself, they are those whose centres it covers.
    fn columns(&self, far: u32, near: u32) -> Strip {
        let (low, high) = (self.items[far as usize].low, self.items[near as usize].high);
        let side = |fine: i32| i64::from((fine + 1) >> FINE_BITS);
        let (width, cell) = (i64::from(self.cell_width), i64::from(CELL_UNITS));
        let column = |across: i64, bias: i64| {
            (across * width + cell + bias).div_euclid(2 * cell) as i32 + self.middle
        };
        Strip {
            left: column(side(low[0]) - side(high[1]), 0),
            right: column(side(high[0]) - side(low[1]), -1),
        }
    }

    /// The columns of a strip in which `a` has to be drawn before `b`.
    pub fn edge(&self, a: u32, b: u32, strip: Strip, edges: Edges) -> Option<Strip> {
        let apart = || self.items[a as usize].lead_over(&self.items[b as usize]) <= 0;
        if !self.precedes(a, b) || edges == Edges::Apart && !apart() {
            return None;
        }
        [(a, a), (b, b), (a, b)]
            .into_iter()
            .try_fold(strip, |strip, (far, near)| strip.shared_with(self.columns(far, near)))
    }
}
