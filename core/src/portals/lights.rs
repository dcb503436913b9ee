//! Which of a frame's lights reach which group.

use super::Plan;
use super::reach::Reach;
use super::zone::Zone;
use crate::abi::*;
use crate::mesh::Lamp;
use crate::{Result, limit};

/// Working memory, good for one frame.
#[derive(Default)]
pub(super) struct Lighting {
    /// Each group that a light's sphere reaches through portals, and the light's place. Sorted.
    reached: Vec<(u32, u32)>,
}

fn sphere(light: &Light) -> Zone {
    Zone { center: light.position.into(), radius: light.radius, ..Zone::default() }
}

impl Lighting {
    pub fn restart(&mut self, plan: &Plan, lights: &[Light], reach: &mut Reach) -> Result<()> {
        limit!("the number of lights", lights.len(), MAX_FRAME_LIGHTS);
        self.reached.clear();
        for (place, light) in (0..).zip(lights) {
            let checked = plan.check_group(light.group).and_then(|()| Lamp::new(light));
            checked.map_err(|error| error.within(format_args!("lights[{place}]")))?;
            if light.group == NO_GROUP {
                self.reached.push((NO_GROUP, place));
            } else {
                let reached = reach.spread(plan, light.group, &sphere(light));
                self.reached.extend(reached.iter().map(|reached| (reached.group, place)));
            }
            limit!("the number of groups that lights reach", self.reached.len(), MAX_COUNT);
        }
        self.reached.sort_unstable();
        Ok(())
    }

    /// Adds to `found` the lights on a zone of a group. Outside the level, every group's count.
    pub fn gather(
        &self,
        plan: &Plan,
        lights: &[Light],
        group: u32,
        zone: &Zone,
        found: &mut Vec<Light>,
    ) {
        let is_near = |light: &&Light| sphere(light).is_near(zone, 0.0);
        let lit_from = plan.rooms.get(group as usize).map(|room| &room.lit_from);
        if lit_from.is_some_and(|groups| groups.is_empty()) {
            let of = |group: u32| {
                let later = &self.reached[self.reached.partition_point(|entry| entry.0 < group)..];
                later
                    .iter()
                    .take_while(move |entry| entry.0 == group)
                    .map(|entry| &lights[entry.1 as usize])
            };
            found.extend(of(group).chain(of(NO_GROUP)).filter(is_near));
        } else {
            let counts = |light: &&Light| {
                [group, NO_GROUP].contains(&light.group)
                    || lit_from.is_none_or(|groups| groups.binary_search(&light.group).is_ok())
            };
            found.extend(lights.iter().filter(is_near).filter(counts));
        }
    }
}
