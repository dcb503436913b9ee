//! Generational handles.
//!
//! A handle is a slot number under a 40-bit serial. Each pool starts its serials at a random
//! value, so a handle from another renderer or of another kind is refused like a stale one.

use crate::abi::MAX_OBJECTS;
use crate::{Budget, Claim, Error, ErrorKind, Result, limit};
use std::hash::{BuildHasher, RandomState};
use std::ops::{Index, IndexMut};

const SLOT_BITS: u32 = MAX_OBJECTS.ilog2();

/// Objects of one kind, behind handles that are never zero.
pub struct Pool<T> {
    entries: Vec<(u64, Option<T>)>,
    free: Vec<u32>,
    serial: u64,
    /// Of `entries`. What an object points to is its own to claim.
    claim: Claim,
}

/// With a budget of its own.
impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self::within(&Budget::default())
    }
}

#[inline(never)]
fn first_serial() -> u64 {
    // The top bit stays clear, so that handles fit the signed integers of other languages.
    RandomState::new().hash_one(0) >> (SLOT_BITS + 2)
}

impl<T> Pool<T> {
    /// An empty pool whose growth counts against a budget.
    pub fn within(budget: &Budget) -> Self {
        Self {
            entries: Vec::new(),
            free: Vec::new(),
            serial: first_serial(),
            claim: budget.nothing(),
        }
    }

    /// That budget.
    #[inline]
    pub fn budget(&self) -> &Budget {
        self.claim.budget()
    }

    /// Adds an object and returns its handle.
    pub fn insert(&mut self, value: T) -> Result<u64> {
        self.insert_with(|| Ok(value))
    }

    /// The same for an object that is not made unless there is a slot for it.
    pub fn insert_with(&mut self, make: impl FnOnce() -> Result<T>) -> Result<u64> {
        if self.free.is_empty() {
            let slot = self.entries.len();
            limit!("the number of objects", slot + 1, MAX_OBJECTS);
            self.claim.make_room(&mut self.entries, slot + 1)?;
            self.entries.push((0, None));
            self.free.push(slot as u32);
        }
        let value = make()?;
        let slot = self.free.pop().expect("a slot is free");
        self.serial += 1;
        let id = self.serial << SLOT_BITS | u64::from(slot);
        self.entries[slot as usize] = (id, Some(value));
        Ok(id)
    }

    /// The slot of a live handle. `name` is what the caller calls the handle.
    #[inline]
    pub fn slot(&self, id: u64, name: &str) -> Result<u32> {
        let slot = id as u32 % MAX_OBJECTS;
        match self.entries.get(slot as usize) {
            Some((live, Some(_))) if *live == id => Ok(slot),
            _ => Err(bad_handle(id, name)),
        }
    }

    /// The handle of a live slot.
    pub fn id(&self, slot: u32) -> u64 {
        self.entries[slot as usize].0
    }

    /// The object behind a live handle.
    #[inline]
    pub fn get(&self, id: u64, name: &str) -> Result<&T> {
        Ok(&self[self.slot(id, name)?])
    }

    /// The object behind a live handle.
    pub fn get_mut(&mut self, id: u64, name: &str) -> Result<&mut T> {
        let slot = self.slot(id, name)?;
        Ok(&mut self[slot])
    }

    /// Takes an object out. Its handle is stale from now on.
    pub fn remove(&mut self, id: u64, name: &str) -> Result<T> {
        let slot = self.slot(id, name)?;
        self.free.push(slot);
        Ok(self.entries[slot as usize].1.take().expect("a live slot holds a value"))
    }

    /// Every live object, with its slot.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        (0..).zip(&self.entries).filter_map(|(slot, (_, value))| Some((slot, value.as_ref()?)))
    }
}

impl<T> Index<u32> for Pool<T> {
    type Output = T;

    #[inline]
    fn index(&self, slot: u32) -> &T {
        self.entries[slot as usize].1.as_ref().expect("a live slot")
    }
}

impl<T> IndexMut<u32> for Pool<T> {
    #[inline]
    fn index_mut(&mut self, slot: u32) -> &mut T {
        self.entries[slot as usize].1.as_mut().expect("a live slot")
    }
}

#[cold]
pub(crate) fn bad_handle(id: u64, name: &str) -> Error {
    if id == 0 {
        return Error::new(ErrorKind::InvalidArgument, format_args!("{name} is a null handle"));
    }
    let causes = "destroyed, of another kind, or another renderer's";
    Error::new(ErrorKind::StaleHandle, format_args!("{name} is a stale handle: {causes}"))
}
