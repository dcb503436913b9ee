//! Whether a point is inside a group.

use crate::abi::BspNode;
use crate::mesh::{Vec3A, Vec4, check_numbers};
use crate::{Result, limit, require};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Refuses a tree that could loop. Real files have nodes that nothing reaches, which may hold anything.
pub(super) fn check(nodes: &[BspNode]) -> Result<()> {
    limit!("the length of nodes", nodes.len(), MAX_COUNT);
    let mut reached = vec![false; nodes.len()];
    for (place, node) in nodes.iter().enumerate() {
        if place > 0 && !reached[place] {
            continue;
        }
        let plane = check_numbers("plane", &Vec4::from(node.plane).to_array());
        plane.map_err(|error| error.within(format_args!("nodes[{place}]")))?;
        for child in [node.front, node.back].into_iter().filter(|&child| child != 0) {
            let count = nodes.len();
            require!(
                (place + 1..count).contains(&(child as usize)),
                "nodes[{place}] has the child {child}, which is not a later one of the {count} nodes"
            );
            reached[child as usize] = true;
        }
    }
    Ok(())
}

/// A point within `thickness` of a plane is on both its sides.
pub(super) fn holds(nodes: &[BspNode], point: Vec3A, thickness: f32) -> bool {
    // Lowest first, so that a node with two parents is looked at once.
    let (mut waiting, mut place) = (BinaryHeap::new(), 0);
    while let Some(node) = nodes.get(place as usize) {
        let distance = Vec4::from(node.plane).dot(point.extend(1.0));
        if distance >= -thickness {
            if node.front == 0 {
                return true;
            }
            waiting.push(Reverse(node.front));
        }
        if distance <= thickness && node.back != 0 {
            waiting.push(Reverse(node.back));
        }
        let mut popped = std::iter::from_fn(|| waiting.pop().map(|Reverse(next)| next));
        place = popped.find(|&next| next > place).unwrap_or(u32::MAX);
    }
    false
}
