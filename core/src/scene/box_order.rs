//! The drawing order of pictures that have boxes in an isometric world.
//!
//! Fixed boxes come in a right order, and moving ones are merged in by row. That is nearly right,
//! so edges are followed only from the few boxes that it puts too early.
//!
//! A cycle is cut into upright strips, each sorted by itself. This always ends: within one column
//! of pixels the boxes are rectangles in a plane, and those that do not intersect have no cycle.

use super::box_graph::{Edges, Graph, Item, Strip};
use super::components::{Components, Place};
use crate::abi::*;
use crate::area::Area;
use crate::{Result, limit};
use std::ops::Range;

const ALL_COLUMNS: Strip = Strip { left: -2 * MAX_COORDINATE, right: 2 * MAX_COORDINATE };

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
    pub fn sort(&mut self) -> Result<&[Piece]> {
        self.pieces.clear();
        if self.moving.is_empty() {
            let whole = |item: &Item| Piece { id: item.id, strip: ALL_COLUMNS };
            self.pieces.extend(self.fixed.iter().map(whole));
            return Ok(&self.pieces);
        }
        self.merge();
        self.graph.index(self.view)?;
        self.find_too_early();
        let Self { graph, components, found, too_early, .. } = self;
        components.restart(graph.items.len());
        for (item, &too_early) in (0..).zip(too_early.iter()) {
            if !too_early {
                components.place(item);
                continue;
            }
            components.place_after(item, |item, before| {
                for other in graph.near(item, 0, found) {
                    if before.matters(other) && graph.precedes(other, item) {
                        before.add(other);
                    }
                }
            });
        }
        self.write_pieces(0, ALL_COLUMNS, None);
        limit!("the number of overlaps of boxes", self.graph.pairs.get(), MAX_BOX_PAIRS);
        Ok(&self.pieces)
    }

    fn merge(&mut self) {
        // Nearness alone is the better guess, but fixed boxes come by row.
        let row = |item: &Item| if self.fixed.is_empty() { 0 } else { item.row() };
        self.keys.clear();
        self.keys.extend(self.moving.iter().zip(0..).map(|(item, index): (_, u128)| {
            let unsigned = |n: i32| u128::from(n.abs_diff(i32::MIN));
            unsigned(row(item)) << 64 | unsigned(item.nearness()) << 32 | index
        }));
        self.keys.sort_unstable();
        // A loop that does nothing else can wait for many scattered reads at once.
        let items = &mut self.graph.items;
        items.clear();
        items.extend_from_slice(&self.fixed);
        items.extend(self.keys.iter().map(|&key| self.moving[key as u32 as usize]));
        // The moving ones come down from the end, and are never overtaken by what is written.
        let (mut fixed, mut written) = (&self.fixed[..], 0);
        for at in self.fixed.len()..items.len() {
            let item = items[at];
            let behind;
            (behind, fixed) =
                fixed.split_at(fixed.iter().take_while(|it| it.row() <= item.row()).count());
            items[written..][..behind.len()].copy_from_slice(behind);
            items[written + behind.len()] = item;
            written += behind.len() + 1;
        }
        items[written..].copy_from_slice(fixed);
    }

    fn find_too_early(&mut self) {
        let Self { graph, too_early, found, .. } = self;
        too_early.clear();
        too_early.resize(graph.items.len(), false);
        for (number, _) in (0..).zip(&graph.items).filter(|(_, item)| item.moves) {
            let mut is_early = false;
            for other in graph.near(number, number + 1, found) {
                if other > number {
                    is_early |= graph.precedes(other, number);
                } else {
                    too_early[other as usize] |= graph.precedes(number, other);
                }
            }
            too_early[number as usize] = is_early;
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
            let members = graph.near(node, 0, found).filter(|&other| components.is_waiting(other));
            for edge in members.filter_map(|other| graph.edge(other, node, strip, Edges::InStrip)) {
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
                for other in graph.near(item, 0, found) {
                    if before.matters(other) && graph.edge(other, item, strip, edges).is_some() {
                        before.add(other);
                    }
                }
            });
        }
        self.write_pieces(first, strip, Some(edges));
    }
}
