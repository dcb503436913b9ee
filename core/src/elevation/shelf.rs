//! The assets of one kind that a world holds or waits for.
//!
//! Each search marks what it reaches, and the rest is released. Counting references would never
//! free a map that connects to itself.

use crate::Result;
use crate::abi::*;
use std::collections::{BTreeMap, VecDeque};

/// What the game has yet to be told.
pub(super) type Events = VecDeque<ElevationEvent>;

/// At least what an asset takes on its shelf, besides its arrays.
pub(super) const ENTRY_BYTES: usize = 512;

struct Entry<T> {
    /// None while the game has not supplied it.
    held: Option<T>,
    /// The number of the last search that reached it.
    reached: u64,
}

pub(super) struct Shelf<T> {
    asset: Asset,
    /// Sorted, so that events come in the same order on every platform.
    entries: BTreeMap<u32, Entry<T>>,
}

impl<T> Shelf<T> {
    pub fn new(asset: Asset) -> Self {
        Self { asset, entries: BTreeMap::new() }
    }

    pub fn len(&self) -> u32 {
        self.entries.len() as u32
    }

    #[inline]
    pub fn get(&self, id: u32) -> Option<&T> {
        self.entries.get(&id)?.held.as_ref()
    }

    #[inline]
    pub fn get_mut(&mut self, id: u32) -> Option<&mut T> {
        self.entries.get_mut(&id)?.held.as_mut()
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        self.entries.iter().filter_map(|(&id, entry)| Some((id, entry.held.as_ref()?)))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (u32, &mut T)> {
        self.entries.iter_mut().filter_map(|(&id, entry)| Some((id, entry.held.as_mut()?)))
    }

    /// Notes that a search has reached an asset, and asks for it if it is new. Gives whether this
    /// search had not reached it before.
    pub fn need(&mut self, id: u32, search: u64, events: &mut Events) -> bool {
        let entry = self.entries.entry(id).or_insert_with(|| {
            events.push_back(ElevationEvent { kind: EVENT_NEEDED, asset: self.asset, id });
            Entry { held: None, reached: 0 }
        });
        std::mem::replace(&mut entry.reached, search) != search
    }

    /// Whether this search has reached an asset.
    pub fn is_reached(&self, id: u32, search: u64) -> bool {
        self.entries.get(&id).is_some_and(|entry| entry.reached == search)
    }

    /// Holds an asset, whether or not it was asked for, and gives back the one that it replaces.
    pub fn supply(&mut self, id: u32, asset: T) -> Option<T> {
        self.entries.entry(id).or_insert(Entry { held: None, reached: 0 }).held.replace(asset)
    }

    /// Releases all that a search did not reach, even if `free` fails for some of it.
    pub fn sweep(
        &mut self,
        search: u64,
        events: &mut Events,
        mut free: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let mut freed = Ok(());
        self.entries.retain(|&id, entry| {
            if entry.reached != search {
                events.push_back(ElevationEvent { kind: EVENT_RELEASED, asset: self.asset, id });
                if let Some(Err(error)) = entry.held.take().map(&mut free) {
                    freed = Err(error);
                }
            }
            entry.reached == search
        });
        freed
    }
}

/// The blocksets or tilesets that something names, each with the highest number that it takes there.
#[derive(Clone, Default)]
pub(super) struct Uses(BTreeMap<u32, u32>);

impl Uses {
    /// With what waits for each on its shelf.
    pub fn bytes(&self) -> usize {
        self.0.len() * ENTRY_BYTES
    }

    pub fn add(&mut self, id: u32, number: u32) {
        let highest = self.0.entry(id).or_default();
        *highest = number.max(*highest);
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, u32)> {
        self.0.iter().map(|(&id, &highest)| (id, highest))
    }

    /// Refuses numbers past the end of the sets whose length `count` knows.
    pub fn check(&self, item: &str, count: impl Fn(u32) -> Option<usize>) -> Result<()> {
        self.iter().try_for_each(|(id, highest)| {
            let count = count(id).unwrap_or(usize::MAX);
            crate::require!(
                (highest as usize) < count,
                "{item} {highest} of {item}set {id} is named, and that has {count} {item}s"
            );
            Ok(())
        })
    }
}
