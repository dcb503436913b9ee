//! Portal worlds: groups that may fill the same space, drawn as each pixel's ray meets them.
//!
//! A ray starts in the camera's group and leaves a group at the nearest portal that faces it. The
//! walk finds every such path as a convex part of the screen, and each path's group is then drawn
//! through an aperture: those pixels, between the planes of the way in and the way out.

mod bsp;
mod facets;
mod fill;
mod lights;
mod objects;
mod outline;
mod part;
mod reach;
mod runs;
mod sight;
mod strips;
mod walk;
mod zone;

use crate::abi::*;
use crate::mesh::{Assets, checked_vector, part_of};
use crate::{Budget, Claim, Result, limit, require, unused};
use facets::Facet;
use glam::DVec3;
use part::Part;

/// An `rst_group_desc`.
#[derive(Clone, Copy, Default)]
#[allow(missing_docs, reason = "the header's fields")]
pub struct Contents<'a> {
    pub parts: &'a [MeshDraw],
    pub portals: &'a [Portal],
    pub corners: &'a [Vector],
    pub nodes: &'a [BspNode],
    pub lit_from: &'a [u32],
}

/// An `rst_portals_cast`.
#[derive(Clone, Copy, Default)]
#[allow(missing_docs, reason = "the header's fields")]
pub struct Cast<'a> {
    pub models: &'a [Model],
    pub polygons: &'a [Polygon],
    pub particles: &'a [Particle],
    pub pieces: &'a [Piece],
    pub lights: &'a [Light],
}

/// All of a group but its surfaces.
#[derive(Default)]
struct Room {
    /// By portal, the group behind it.
    neighbors: Vec<u32>,
    /// In the order of their portals.
    facets: Vec<Facet>,
    nodes: Vec<BspNode>,
    /// Sorted.
    lit_from: Vec<u32>,
    sight: sight::Trees,
    /// What the world has claimed for it and its surfaces, but not for its trees.
    bytes: usize,
}

/// How the groups are joined.
struct Plan {
    rooms: Vec<Room>,
    slack: f64,
}

/// A world of groups and portals.
pub struct World {
    plan: Plan,
    /// By group.
    parts: Vec<Vec<Part>>,
    /// Counts the changes to portals.
    revision: u64,
    /// The nodes in all sight trees.
    sight_nodes: usize,
    claim: Claim,
    work: fill::Work,
}

impl Plan {
    fn room(&self, group: u32, name: &str) -> Result<&Room> {
        let count = self.rooms.len();
        require!((group as usize) < count, "{name} is {group}, and the world has {count} groups");
        Ok(&self.rooms[group as usize])
    }

    /// Refuses a number that is neither a group nor `NO_GROUP`.
    #[inline]
    fn check_group(&self, group: u32) -> Result<()> {
        if group == NO_GROUP { Ok(()) } else { self.room(group, "group").map(drop) }
    }

    /// How far behind a portal rounding may leave a point that has not gone through it.
    fn overshoot(&self) -> f64 {
        self.slack / 4.0
    }
}

impl World {
    /// A world of empty groups.
    pub fn new(budget: &Budget, desc: &PortalsDesc) -> Result<Self> {
        let PortalsDesc { group_count, slack, reserved, .. } = *desc;
        unused(reserved)?;
        limit!("group_count", group_count, MAX_GROUPS);
        require!(
            slack.is_finite() && slack >= 0.0,
            "slack is {slack}, must be finite and not negative"
        );
        let slack = if slack == 0.0 { 0.5 } else { slack.into() };
        Ok(Self {
            claim: budget.claim(group_count as usize * size_of::<(Room, Vec<Part>)>())?,
            plan: Plan { rooms: (0..group_count).map(|_| Room::default()).collect(), slack },
            parts: (0..group_count).map(|_| Vec::new()).collect(),
            revision: 0,
            sight_nodes: 0,
            work: fill::Work::default(),
        })
    }

    /// Defines or replaces a group.
    pub fn set_group(
        &mut self,
        assets: &Assets,
        index: u32,
        contents: &Contents<'_>,
    ) -> Result<()> {
        let Contents { portals, corners, nodes, lit_from, .. } = *contents;
        let old = self.plan.room(index, "group")?;
        let bytes = contents.parts.len().saturating_mul(2 * size_of::<Part>());
        let bytes = bytes.saturating_add(size_of_val(nodes) + size_of_val(lit_from));
        self.claim.budget().check(bytes.saturating_sub(old.bytes))?;
        let part = |(place, draw)| {
            Part::new(draw, assets).map_err(|error| error.within(format_args!("parts[{place}]")))
        };
        let parts = contents.parts.iter().enumerate().map(part).collect::<Result<_>>()?;
        bsp::check(nodes)?;
        limit!("the length of lit_from", lit_from.len(), MAX_COUNT);
        lit_from
            .iter()
            .try_for_each(|&group| self.plan.room(group, "an entry of lit_from").map(drop))?;

        let triangles: u64 =
            portals.iter().map(|portal| u64::from(portal.corner_count / 3).max(1)).sum();
        limit!("the number of triangles in portals", triangles, MAX_PORTAL_TRIANGLES);
        let mut facets = Vec::new();
        for (place, portal) in (0..).zip(portals) {
            let corners = self.corners_of(portal, corners);
            let corners =
                corners.map_err(|error| error.within(format_args!("portals[{place}]")))?;
            facets.extend(facets::of_portal(&corners, place, portal.group, self.plan.slack));
        }

        let neighbors: Vec<_> = portals.iter().map(|portal| portal.group).collect();
        // A facet's arrays take up to twice what the facet itself does.
        let bytes = bytes + size_of_val(&neighbors[..]) + 3 * size_of_val(&facets[..]);
        self.claim.exchange(old.bytes, bytes)?;
        if old.neighbors != neighbors || old.facets != facets {
            self.revision += 1;
            if self.sight_nodes > 0 {
                self.claim.note(std::mem::take(&mut self.sight_nodes) * sight::NODE_BYTES, 0);
                self.plan.rooms.iter_mut().for_each(|room| room.sight = Default::default());
            }
        }
        let room = &mut self.plan.rooms[index as usize];
        (room.neighbors, room.facets, room.nodes, room.lit_from) =
            (neighbors, facets, nodes.to_vec(), lit_from.to_vec());
        room.lit_from.sort_unstable();
        (room.bytes, self.parts[index as usize]) = (bytes, parts);
        Ok(())
    }

    fn corners_of(&self, portal: &Portal, corners: &[Vector]) -> Result<Vec<DVec3>> {
        let Portal { group, first_corner, corner_count } = *portal;
        self.plan.room(group, "group")?;
        require!(corner_count % 3 == 0, "corner_count is {corner_count}, not a multiple of 3");
        let corners = &corners[part_of(corners.len(), first_corner, corner_count, "corners")?];
        corners
            .iter()
            .map(|&corner| checked_vector("a corner", corner).map(|_| corner.into()))
            .collect()
    }

    /// Gives a group the game's sight trees.
    pub fn set_sight(&mut self, group: u32, nodes: &[SightNode]) -> Result<()> {
        let trees = sight::Trees::new(&self.plan, group, nodes)?;
        let held = &mut self.plan.rooms[group as usize].sight;
        let all = self.sight_nodes - held.nodes.len() + nodes.len();
        self.claim.exchange(self.sight_nodes * sight::NODE_BYTES, all * sight::NODE_BYTES)?;
        (*held, self.sight_nodes) = (trees, all);
        Ok(())
    }

    /// Works out every group's sight trees.
    pub fn generate_sight(&mut self) -> Result<()> {
        let (mut generated, mut all) = (Vec::new(), 0);
        for group in 0..self.plan.rooms.len() as u32 {
            let nodes = sight::generate(&self.plan, group);
            all += nodes.len();
            self.claim.budget().check(all * sight::NODE_BYTES)?;
            generated.push(sight::Trees::new(&self.plan, group, &nodes)?);
        }
        self.claim.note(self.sight_nodes * sight::NODE_BYTES, all * sight::NODE_BYTES);
        self.plan.rooms.iter_mut().zip(generated).for_each(|(room, trees)| room.sight = trees);
        self.sight_nodes = all;
        Ok(())
    }

    /// A group's sight trees.
    pub fn sight(&self, group: u32) -> Result<&[SightNode]> {
        Ok(&self.plan.room(group, "group")?.sight.nodes)
    }

    /// The group that a point is in after it moves in a straight line.
    pub fn follow(&self, mut group: u32, start: Vector, end: Vector) -> Result<u32> {
        self.plan.check_group(group)?;
        let (start, end) =
            (checked_vector("start", start)?.as_dvec3(), checked_vector("end", end)?.as_dvec3());
        let (mut passed, mut depth) = (f64::NEG_INFINITY, 0);
        while let Some(room) = self.plan.rooms.get(group as usize) {
            let crossings = room.facets.iter().filter_map(|facet| {
                Some((facet.crossing(start, end, self.plan.overshoot())?, facet.group))
            });
            let ahead = crossings.filter(|&(share, _)| share > passed);
            let Some(nearest) = ahead.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            ((passed, group), depth) = (nearest, depth + 1);
            limit!("the number of portals on the way", depth, MAX_PORTAL_DEPTH);
        }
        Ok(group)
    }

    /// The groups whose BSP trees hold a point, in ascending order.
    pub fn groups_holding(&self, point: Vector) -> Result<Vec<u32>> {
        let (point, thickness) = (checked_vector("point", point)?, self.plan.slack as f32 / 16.0);
        let rooms = (0..).zip(&self.plan.rooms);
        Ok(rooms
            .filter(|(_, room)| bsp::holds(&room.nodes, point, thickness))
            .map(|(group, _)| group)
            .collect())
    }

    /// The visits that the last list was filled from.
    pub fn visits(&self) -> impl ExactSizeIterator<Item = Visit> {
        self.work.shown.iter().copied()
    }
}
