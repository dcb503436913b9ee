//! The groups that something reaches from its own, through the portals that it touches.

use super::Plan;
use super::zone::Zone;
use glam::DVec4;

/// A group that is reached.
#[derive(Clone, Copy)]
pub(super) struct Reached {
    pub group: u32,
    /// If it is reached through only one plane: that plane, with the group behind it.
    pub gate: Option<DVec4>,
    /// The place of the entry that it was first reached from.
    parent: usize,
}

/// Working memory.
#[derive(Default)]
pub(super) struct Reach {
    found: Vec<Reached>,
    /// By group, its place in `found`, if that entry names it.
    places: Vec<u32>,
}

impl Reach {
    /// The home group, and then the others.
    #[inline]
    pub fn spread(&mut self, plan: &Plan, home: u32, zone: &Zone) -> &[Reached] {
        let Self { found, places } = self;
        places.resize(plan.rooms.len(), 0);
        found.clear();
        found.push(Reached { group: home, gate: None, parent: 0 });
        places[home as usize] = 0;
        let mut next = 0;
        while let Some(&Reached { group, parent, .. }) = found.get(next) {
            for facet in &plan.rooms[group as usize].facets {
                if !facet.touches(zone, plan.slack as f32) {
                    continue;
                }
                let place = &mut places[facet.group as usize];
                match found.get_mut(*place as usize).filter(|known| known.group == facet.group) {
                    // The way back says nothing.
                    Some(_) if *place as usize == parent => {}
                    Some(known) => {
                        let is_same = |gate: &DVec4| gate.abs_diff_eq(facet.plane, plan.hair());
                        known.gate = known.gate.filter(is_same);
                    }
                    None => {
                        *place = found.len() as u32;
                        found.push(Reached {
                            group: facet.group,
                            gate: Some(facet.plane),
                            parent: next,
                        });
                    }
                }
            }
            next += 1;
        }
        found
    }
}
