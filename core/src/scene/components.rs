//! A topological sort that keeps the members of each cycle together.
//!
//! It is the path-based search for strongly connected components, with a stack of its own. Edges
//! are asked for only when a node is reached, so they are never stored.

use std::ops::Range;

const WAITING: u32 = 0;
const PLACED: u32 = u32::MAX;

#[derive(Clone, Copy)]
enum Step {
    Enter(u32),
    Leave(u32),
}

/// A node's place in the order.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub node: u32,
    /// The size of its component, whose members are side by side. Above 1, they form a cycle.
    pub size: u32,
}

#[derive(Default)]
pub(super) struct Components {
    pub order: Vec<Place>,
    /// By node: `WAITING`, `PLACED`, or its place in `open`, counted from 1.
    marks: Vec<u32>,
    /// The nodes that have been reached, and whose component is not complete.
    open: Vec<u32>,
    /// The marks of those that may be the first of a component.
    roots: Vec<u32>,
    steps: Vec<Step>,
}

/// Takes the nodes that must come before one.
pub(super) struct Before<'a>(&'a mut Components);

impl Before<'_> {
    /// Whether a node has yet to be placed. Edges from the others need not be looked for.
    #[inline]
    pub fn matters(&self, node: u32) -> bool {
        self.0.is_waiting(node)
    }

    #[inline]
    pub fn add(&mut self, node: u32) {
        self.0.steps.push(Step::Enter(node));
    }
}

impl Components {
    /// Starts again with so many nodes, none of them placed.
    pub fn restart(&mut self, count: usize) {
        self.order.clear();
        self.marks.clear();
        self.marks.resize(count, WAITING);
    }

    #[inline]
    pub fn is_waiting(&self, node: u32) -> bool {
        self.marks[node as usize] != PLACED
    }

    /// Makes the nodes in a part of the order wait to be placed again, or ends their wait.
    pub fn set_waiting(&mut self, part: Range<usize>, waiting: impl Fn(u32) -> bool) {
        for &Place { node, .. } in &self.order[part] {
            self.marks[node as usize] = if waiting(node) { WAITING } else { PLACED };
        }
    }

    /// Places a node that has nothing unplaced before it.
    #[inline]
    pub fn place(&mut self, node: u32) {
        if std::mem::replace(&mut self.marks[node as usize], PLACED) != PLACED {
            self.order.push(Place { node, size: 1 });
        }
    }

    /// Places a node after all that must come before it, as `edges` tells for any node.
    pub fn place_after(&mut self, node: u32, mut edges: impl FnMut(u32, &mut Before<'_>)) {
        self.steps.push(Step::Enter(node));
        while let Some(step) = self.steps.pop() {
            match step {
                Step::Enter(node) => match self.marks[node as usize] {
                    PLACED => {}
                    WAITING => {
                        self.open.push(node);
                        self.marks[node as usize] = self.open.len() as u32;
                        self.roots.push(self.open.len() as u32);
                        self.steps.push(Step::Leave(node));
                        edges(node, &mut Before(self));
                    }
                    mark => while self.roots.pop_if(|root| *root > mark).is_some() {},
                },
                Step::Leave(node) => self.close(self.marks[node as usize]),
            }
        }
    }

    /// Places the component that starts at this mark, if one does, in the order of its numbers.
    fn close(&mut self, mark: u32) {
        if self.roots.pop_if(|root| *root == mark).is_none() {
            return;
        }
        let first = mark as usize - 1;
        let size = (self.open.len() - first) as u32;
        self.open[first..].sort_unstable();
        for node in self.open.drain(first..) {
            self.marks[node as usize] = PLACED;
            self.order.push(Place { node, size });
        }
    }
}
