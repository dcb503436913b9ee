//! Generational handles.
//!
//! A handle is a slot number under a 40-bit serial. Each pool starts its serials at a random
//! value, so a handle from another renderer or of another kind is refused like a stale one.

use crate::abi::MAX_OBJECTS;
use crate::{Error, ErrorKind, Result, limit};
use std::hash::{BuildHasher, RandomState};
use std::ops::{Index, IndexMut};

const SLOT_BITS: u32 = MAX_OBJECTS.ilog2();

/// Objects of one kind, behind handles that are never zero.
pub struct Pool<T> {
    entries: Vec<(u64, Option<T>)>,
    free: Vec<u32>,
    serial: u64,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        // The top bit stays clear, so that handles fit the signed integers of other languages.
        let serial = RandomState::new().hash_one(0) >> (SLOT_BITS + 2);
        Self { entries: Vec::new(), free: Vec::new(), serial }
    }
}

impl<T> Pool<T> {
    /// Adds an object and returns its handle.
    pub fn insert(&mut self, value: T) -> Result<u64> {
        let slot = match self.free.pop() {
            Some(slot) => slot as usize,
            None => {
                limit!("the number of objects", self.entries.len() + 1, MAX_OBJECTS);
                self.entries.push((0, None));
                self.entries.len() - 1
            }
        };
        self.serial += 1;
        let id = self.serial << SLOT_BITS | slot as u64;
        self.entries[slot] = (id, Some(value));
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
