//! The drawing order of pictures that have boxes in an isometric world.
//!
//! Of two whose pictures overlap, one goes first if its box ends before the other's starts on some
//! axis, and the reverse holds on none. Boxes that intersect are ordered on the axis along which
//! they do so least. Either way the answer depends on that pair alone, so what a pixel shows
//! depends neither on the view nor on what moves elsewhere.
//!
//! Fixed boxes come in a right order, and moving ones are merged in by row. That is nearly right,
//! so edges are followed only from the few boxes that it puts too early.
//!
//! A cycle is cut into upright strips, each sorted by itself. This always ends: within one column
//! of pixels the boxes are rectangles in a plane, and those that do not intersect have no cycle.

use super::components::{Components, Place};
use super::neighbors::Neighbors;
use crate::abi::*;
use crate::area::Area;
use std::ops::Range;

/// Sides are kept in quarter units, a quarter inside a box and a quarter outside a flat one. So a
/// flat box lies between those that touch it from either side, and intersects others in its plane.
const FINE_BITS: u32 = 2;
const ALL_COLUMNS: Strip = Strip { left: -2 * MAX_COORDINATE, right: 2 * MAX_COORDINATE };

#[derive(Clone, Copy)]
struct Item {
    /// The part of the view that its picture can draw on.
    reach: Area,
    low: [i32; 3],
    high: [i32; 3],
    id: u32,
    moves: bool,
}

impl Item {
    #[inline]
    fn new(id: u32, reach: Area, bounds: &Bounds, moves: bool) -> Self {
        let [min, max] = [bounds.min, bounds.max].map(|Point3 { x, y, z }| [x, y, z]);
        let inset = |axis: usize| if min[axis] == max[axis] { -1 } else { 1 };
        let low = std::array::from_fn(|axis| (min[axis] << FINE_BITS) + inset(axis));
        let high = std::array::from_fn(|axis| (max[axis] << FINE_BITS) - inset(axis));
        Self { reach, low, high, id, moves }
    }

    /// The x + y of the nearest cell that it is in.
    #[inline]
    fn row(&self) -> i32 {
        self.high[..2].iter().map(|side| side.div_euclid(CELL_UNITS << FINE_BITS)).sum()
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
struct Strip {
    left: i32,
    right: i32,
}

impl Strip {
    fn shared_with(self, other: Self) -> Option<Self> {
        let shared = Self { left: self.left.max(other.left), right: self.right.min(other.right) };
        (shared.left < shared.right).then_some(shared)
    }
}

/// One turn to draw a picture, or a strip of it.
#[derive(Clone, Copy)]
pub(crate) struct Piece {
    pub id: u32,
    strip: Strip,
}

impl Piece {
    /// Clips the quads of the picture, which end the list from `first` on, to this piece.
    #[inline]
    pub fn trim(&self, list: &mut Vec<Quad>, first: usize) {
        let Strip { left, right } = self.strip;
        if (left, right) == (ALL_COLUMNS.left, ALL_COLUMNS.right) {
            return;
        }
        let columns = Area { left, right, top: ALL_COLUMNS.left, bottom: ALL_COLUMNS.right };
        let mut kept = first;
        for index in first..list.len() {
            let (mut quad, reach) = (list[index], list[index].reach());
            // A marker holds one place, so it is not repeated.
            let is_marker = quad.flags & (QUAD_MARKER | QUAD_PICK_BOX) == QUAD_MARKER;
            if if is_marker { (left..right).contains(&reach.left) } else { columns.overlaps(reach) }
            {
                if !is_marker && !columns.contains(reach) {
                    quad.clip_to(columns.intersect(reach));
                }
                list[kept] = quad;
                kept += 1;
            }
        }
        list.truncate(kept);
    }
}

/// Which edges a cycle is sorted again by.
#[derive(Clone, Copy, PartialEq)]
enum Edges {
    /// Those between boxes that share a column of the strip.
    InStrip,
    /// Of those, the ones between boxes that do not intersect.
    Apart,
}

/// The boxes in their first order, and how they relate.
#[derive(Default)]
struct Graph {
    items: Vec<Item>,
    neighbors: Neighbors,
    /// Of a cell's diamond, in pixels.
    cell_width: i32,
    /// The world column of the line x = y.
    middle: i32,
}

impl Graph {
    /// Whether the picture of item `a`, which overlaps that of `b`, has to be drawn before it.
    #[inline]
    fn precedes(&self, a: u32, b: u32) -> bool {
        let (first, second) = (&self.items[a as usize], &self.items[b as usize]);
        let (lead, lag) = (first.lead_over(second), second.lead_over(first));
        let by_number = (lead == lag) | !(first.moves | second.moves);
        (lead.max(lag) > 0) & if by_number { a < b } else { lead < lag }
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
    fn edge(&self, a: u32, b: u32, strip: Strip, edges: Edges) -> Option<Strip> {
        let apart = || self.items[a as usize].lead_over(&self.items[b as usize]) <= 0;
        if !self.precedes(a, b) || edges == Edges::Apart && !apart() {
            return None;
        }
        [(a, a), (b, b), (a, b)]
            .into_iter()
            .try_fold(strip, |strip, (far, near)| strip.shared_with(self.columns(far, near)))
    }
}

/// Sorts one frame's boxes. It is kept between frames for its memory.
#[derive(Default)]
pub(crate) struct BoxOrder {
    view: Area,
    fixed: Vec<Item>,
    moving: Vec<Item>,
    /// The first order of `moving`: row, nearness, index.
    keys: Vec<u128>,
    graph: Graph,
    /// By item: something later in the first order has to be drawn before it.
    too_early: Vec<bool>,
    found: Vec<u32>,
    components: Components,
    pieces: Vec<Piece>,
}

impl BoxOrder {
    /// Starts a frame in which the point (x, y, z) is in world column
    /// `middle + (x - y) * cell_width / 2`, with x and y in cells.
    pub fn restart(&mut self, view: Area, cell_width: i32, middle: i32) {
        (self.view, self.graph.cell_width, self.graph.middle) = (view, cell_width, middle);
        self.fixed.clear();
        self.moving.clear();
    }

    /// Adds a box, whose picture can draw on some of the view, after all the fixed ones behind it.
    #[inline]
    pub fn add_fixed(&mut self, id: u32, reach: Area, bounds: &Bounds) {
        self.fixed.push(Item::new(id, reach.intersect(self.view), bounds, false));
    }

    /// Adds a box, whose picture can draw on some of the view, in any order. Of two equal boxes the
    /// later is in front.
    #[inline]
    pub fn add_moving(&mut self, id: u32, reach: Area, bounds: &Bounds) {
        self.moving.push(Item::new(id, reach.intersect(self.view), bounds, true));
    }

    /// Everything added, from back to front.
    pub fn sort(&mut self) -> &[Piece] {
        self.pieces.clear();
        if self.moving.is_empty() {
            let whole = |item: &Item| Piece { id: item.id, strip: ALL_COLUMNS };
            self.pieces.extend(self.fixed.iter().map(whole));
            return &self.pieces;
        }
        self.merge();
        self.find_too_early();
        let Self { graph, components, found, too_early, .. } = self;
        components.restart(graph.items.len());
        for (item, &too_early) in (0..).zip(too_early.iter()) {
            if !too_early {
                components.place(item);
                continue;
            }
            components.place_after(item, |item, before| {
                graph.neighbors.find(graph.items[item as usize].reach, found);
                for &other in found.iter() {
                    if before.matters(other) && graph.precedes(other, item) {
                        before.add(other);
                    }
                }
            });
        }
        self.write_pieces(0, ALL_COLUMNS, None);
        &self.pieces
    }

    fn merge(&mut self) {
        self.keys.clear();
        self.keys.extend(self.moving.iter().zip(0..).map(|(item, index): (_, u128)| {
            let nearness: i32 = item.low.iter().chain(&item.high).sum();
            let unsigned = |n: i32| u128::from(n.abs_diff(i32::MIN));
            unsigned(item.row()) << 64 | unsigned(nearness) << 32 | index
        }));
        self.keys.sort_unstable();
        let (items, mut fixed) = (&mut self.graph.items, &self.fixed[..]);
        items.clear();
        for item in self.keys.iter().map(|&key| &self.moving[key as u32 as usize]) {
            let row = item.row();
            let behind;
            (behind, fixed) = fixed.split_at(fixed.iter().take_while(|it| it.row() <= row).count());
            items.extend_from_slice(behind);
            items.push(*item);
        }
        items.extend_from_slice(fixed);
        self.graph.neighbors.rebuild(self.view, items.iter().map(|item| item.reach));
    }

    fn find_too_early(&mut self) {
        let Self { graph, too_early, found, .. } = self;
        too_early.clear();
        too_early.resize(graph.items.len(), false);
        for (number, item) in (0..).zip(&graph.items).filter(|(_, item)| item.moves) {
            graph.neighbors.find(item.reach, found);
            for &other in found.iter() {
                let (early, late) = (other.min(number), other.max(number));
                too_early[early as usize] |= graph.precedes(late, early);
            }
        }
    }

    /// Writes the end of the order, from `first` on, which `edges` gave or else all edges did.
    fn write_pieces(&mut self, first: usize, strip: Strip, edges: Option<Edges>) {
        let (mut at, end) = (first, self.components.order.len());
        while at < end {
            let Place { node, size } = self.components.order[at];
            let cycle = at..at + size as usize;
            if size == 1 || edges == Some(Edges::Apart) {
                self.pieces.push(Piece { id: self.graph.items[node as usize].id, strip });
                at += 1;
                continue;
            }
            at = cycle.end;
            if edges.is_none() {
                self.sort_again(cycle, strip, Edges::InStrip);
            } else if let Some(cut) = self.find_cut(cycle.clone(), strip) {
                self.sort_again(cycle.clone(), Strip { right: cut, ..strip }, Edges::InStrip);
                self.sort_again(cycle, Strip { left: cut, ..strip }, Edges::InStrip);
            } else {
                self.sort_again(cycle, strip, Edges::Apart);
            }
        }
        self.components.order.truncate(first);
    }

    /// A column that leaves out some of a cycle's edges on each side, unless one column has them
    /// all. It halves the range of such columns, so cuts nest at most 32 deep.
    fn find_cut(&mut self, cycle: Range<usize>, strip: Strip) -> Option<i32> {
        let Self { graph, components, found, .. } = self;
        components.set_waiting(cycle.clone(), |_| true);
        let (mut first_end, mut last_start) = (strip.right, strip.left);
        for &Place { node, .. } in &components.order[cycle.clone()] {
            graph.neighbors.find(graph.items[node as usize].reach, found);
            let members = found.iter().filter(|&&other| components.is_waiting(other));
            for edge in members.filter_map(|&other| graph.edge(other, node, strip, Edges::InStrip))
            {
                (first_end, last_start) = (first_end.min(edge.right), last_start.max(edge.left));
            }
        }
        components.set_waiting(cycle, |_| false);
        (first_end <= last_start).then(|| first_end.midpoint(last_start))
    }

    fn sort_again(&mut self, cycle: Range<usize>, strip: Strip, edges: Edges) {
        let Self { graph, components, found, .. } = self;
        let first = components.order.len();
        components.set_waiting(cycle.clone(), |item| {
            let Area { left, right, .. } = graph.items[item as usize].reach;
            strip.shared_with(Strip { left, right }).is_some()
        });
        for at in cycle {
            components.place_after(components.order[at].node, |item, before| {
                graph.neighbors.find(graph.items[item as usize].reach, found);
                for &other in found.iter() {
                    if before.matters(other) && graph.edge(other, item, strip, edges).is_some() {
                        before.add(other);
                    }
                }
            });
        }
        self.write_pieces(first, strip, Some(edges));
    }
}
