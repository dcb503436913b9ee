//! Finds the objects of a layer that a view may show, without looking at the others.

use rastrum_core::area::Area;
use std::collections::BTreeMap;

/// Objects lie in square buckets, by their top-left corners. Each is in the level whose buckets are
/// the least that are as large as it, so it can reach only into the next bucket.
#[derive(Default)]
pub(crate) struct ObjectIndex {
    /// By the logarithm of the buckets' side.
    levels: BTreeMap<u32, Buckets>,
    count: u32,
}

/// By row and column: each object's turn to be drawn, its number, and its reach.
type Buckets = BTreeMap<(i64, i64), Vec<(u32, u32, Area)>>;

/// In pixels.
const LEAST_BUCKET: i32 = 256;

impl ObjectIndex {
    /// Adds an object, to be drawn after those before it.
    pub fn push(&mut self, object: u32, reach: Area) {
        let side = reach.width().max(reach.height()).max(LEAST_BUCKET);
        let level = (side as u32).next_power_of_two().ilog2();
        let bucket = (i64::from(reach.top) >> level, i64::from(reach.left) >> level);
        let buckets = self.levels.entry(level).or_default();
        buckets.entry(bucket).or_default().push((self.count, object, reach));
        self.count += 1;
    }

    /// The numbers of those that reach into `view`, in drawing order.
    pub fn near(&self, view: Area) -> impl Iterator<Item = u32> {
        let mut found = Vec::new();
        for (&level, buckets) in &self.levels {
            let [left, top, right, bottom] =
                [view.left, view.top, view.right, view.bottom].map(|edge| i64::from(edge) >> level);
            for row in top - 1..=bottom {
                let held = buckets.range((row, left - 1)..=(row, right)).flat_map(|(_, all)| all);
                found.extend(held.filter(|one| one.2.overlaps(view)).map(|one| (one.0, one.1)));
            }
        }
        found.sort_unstable();
        found.into_iter().map(|(_, object)| object)
    }
}
