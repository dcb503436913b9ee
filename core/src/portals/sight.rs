//! Sight trees: which chains of portals a line can pass through. They only save work.

use super::Plan;
use super::facets::{Facet, distance, edges, plane_through};
use crate::abi::*;
use crate::{Result, fail, limit, require};
use glam::{DVec3, DVec4};

/// A generated tree is left open past these, which keeps it small where portals are many.
const MAX_TREE_NODES: usize = 256;
const MAX_TREE_DEPTH: usize = 8;
/// Between portals with more corners than this, no planes are sought.
const MAX_CORNERS: usize = 64;

/// What each node takes in [`Trees`].
pub(super) const NODE_BYTES: usize = size_of::<SightNode>() + size_of::<usize>();

/// One group's trees.
#[derive(Default)]
pub(super) struct Trees {
    pub nodes: Vec<SightNode>,
    /// By node, the place after its last descendant.
    ends: Vec<usize>,
}

/// How far along a group's trees a path is.
#[derive(Clone, Copy)]
pub(super) enum Cursor {
    Roots,
    Node(usize),
    Unknown,
}

impl Trees {
    pub fn new(plan: &Plan, group: u32, nodes: &[SightNode]) -> Result<Self> {
        plan.room(group, "group")?;
        limit!("the length of nodes", nodes.len(), MAX_COUNT);
        let mut ends = vec![0; nodes.len()];
        // The ancestors of the next node: each one's place, the group behind it, and its children to come.
        let mut open = Vec::<(usize, u32, u32)>::new();
        for (place, &SightNode { portal, child_count }) in nodes.iter().enumerate() {
            let owner = open.last_mut().map_or(group, |(_, behind, awaited)| {
                *awaited -= 1;
                *behind
            });
            let neighbors = &plan.rooms[owner as usize].neighbors;
            let count = neighbors.len();
            require!(
                (portal as usize) < count,
                "nodes[{place}]: portal is {portal}, and group {owner} has {count}"
            );
            let awaited = if child_count == SIGHT_UNKNOWN { 0 } else { child_count };
            open.push((place, neighbors[portal as usize], awaited));
            while let Some((done, ..)) = open.pop_if(|(.., awaited)| *awaited == 0) {
                ends[done] = place + 1;
            }
        }
        if let Some(&(place, _, awaited)) = open.last() {
            fail!(
                InvalidArgument,
                "the nodes end while nodes[{place}] lacks {awaited} of its children"
            );
        }
        Ok(Self { nodes: nodes.to_vec(), ends })
    }

    /// Where a path is after one more portal, unless that cannot be seen.
    pub fn follow(&self, cursor: Cursor, portal: u32) -> Option<Cursor> {
        let (mut place, end, otherwise) = match cursor {
            Cursor::Roots => (0, self.nodes.len(), Some(Cursor::Unknown)),
            Cursor::Node(node) if self.nodes[node].child_count != SIGHT_UNKNOWN => {
                (node + 1, self.ends[node], None)
            }
            _ => return Some(Cursor::Unknown),
        };
        while place < end {
            if self.nodes[place].portal == portal {
                return Some(Cursor::Node(place));
            }
            place = self.ends[place];
        }
        otherwise
    }
}

/// A group's trees, which leave out only chains that no line passes through.
pub(super) fn generate(plan: &Plan, group: u32) -> Vec<SightNode> {
    let mut nodes = Vec::new();
    for root in portals_of(plan, group) {
        // The walk moves a portal back from an eye that is on it.
        let shift = plan.overshoot() + plan.hair();
        let both = |facet: &Facet, corner: DVec3| [corner, corner - facet.plane.truncate() * shift];
        let source = root
            .iter()
            .flat_map(|facet| facet.corners.iter().flat_map(|&corner| both(facet, corner)))
            .collect();
        let last_node = nodes.len() + MAX_TREE_NODES;
        Grower { plan, source, bounds: Vec::new(), nodes: &mut nodes, last_node }.grow(root, 1);
    }
    nodes
}

/// The facets of each portal that has any.
fn portals_of(plan: &Plan, group: u32) -> impl Iterator<Item = &[Facet]> {
    plan.rooms[group as usize].facets.chunk_by(|a, b| a.portal == b.portal)
}

struct Grower<'a> {
    plan: &'a Plan,
    /// The corners of the root portal.
    source: Vec<DVec3>,
    /// Past the chain so far, every line through it stays in front of these.
    bounds: Vec<DVec4>,
    nodes: &'a mut Vec<SightNode>,
    last_node: usize,
}

impl Grower<'_> {
    /// Adds the tree of the last portal of a chain.
    fn grow(&mut self, portal: &[Facet], depth: usize) {
        let (place, bounds) = (self.nodes.len(), self.bounds.len());
        self.nodes.push(SightNode { portal: portal[0].portal, child_count: SIGHT_UNKNOWN });
        if depth == MAX_TREE_DEPTH || place >= self.last_node {
            return;
        }
        self.add_bounds(portal, depth > 1);
        self.nodes[place].child_count = 0;
        for next in portals_of(self.plan, portal[0].group) {
            if next
                .iter()
                .any(|facet| !portal.iter().all(|last| last.opposes(facet)) && self.may_see(facet))
            {
                self.nodes[place].child_count += 1;
                self.grow(next, depth + 1);
            }
        }
        self.bounds.truncate(bounds);
    }

    fn add_bounds(&mut self, portal: &[Facet], is_past_root: bool) {
        if let [flat] = portal {
            self.bounds.push(-flat.plane);
        }
        let corners = portal.iter().flat_map(|facet| &facet.corners);
        if !is_past_root || self.source.len().max(corners.clone().count()) > MAX_CORNERS {
            return;
        }
        // A plane with the root behind it and this portal in front has all that follows in front.
        for (a, b) in portal.iter().flat_map(|facet| edges(&facet.corners)) {
            let planes = self.source.iter().filter_map(|&apex| {
                Some(plane_through((b - apex).cross(a - apex).try_normalize()?, apex))
            });
            self.bounds.extend(planes.filter(|&plane| {
                self.source.iter().all(|&corner| distance(plane, corner) <= 1e-9)
                    && corners.clone().all(|&corner| distance(plane, corner) >= -1e-9)
            }));
        }
    }

    fn may_see(&self, facet: &Facet) -> bool {
        let slack = self.plan.slack;
        let mut polygon = facet.corners.clone();
        for &plane in &self.bounds {
            let kept = edges(&polygon).flat_map(|(from, to)| {
                let [before, after] = [from, to].map(|corner| distance(plane, corner) + slack);
                let crossing = ((before < 0.0) != (after < 0.0))
                    .then(|| from.lerp(to, before / (before - after)));
                (before >= 0.0).then_some(from).into_iter().chain(crossing)
            });
            polygon = kept.collect();
        }
        !polygon.is_empty()
            && self.source.iter().any(|&corner| distance(facet.plane, corner) > -slack)
    }
}
