//! A renderer's memory budget.
//!
//! Whatever a game can make the renderer keep holds a [`Claim`]. A call whose working memory grows
//! with its input checks that there is room for it, but claims none.

use crate::{Result, fail};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const USUAL_BYTES: usize = 1 << if usize::BITS < 64 { 30 } else { 32 };

/// Its clones share one account.
#[derive(Clone)]
pub struct Budget(Arc<Account>);

/// Atomic only so that threads can share what holds a claim: one call at a time changes it.
struct Account {
    limit: AtomicUsize,
    used: AtomicUsize,
}

/// Bytes that count as used until this is dropped.
pub struct Claim {
    budget: Budget,
    bytes: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self(Arc::new(Account { limit: USUAL_BYTES.into(), used: 0.into() }))
    }
}

impl Budget {
    /// Zero is the default. What is already kept stays, even if it is more.
    pub fn set_limit(&self, bytes: u64) {
        let bytes = usize::try_from(bytes).unwrap_or(usize::MAX);
        self.0.limit.store(if bytes == 0 { USUAL_BYTES } else { bytes }, Relaxed);
    }

    /// The bytes of all claims.
    #[inline]
    pub fn used(&self) -> usize {
        self.0.used.load(Relaxed)
    }

    /// Refuses more bytes than are left.
    #[inline]
    pub fn check(&self, bytes: usize) -> Result<()> {
        let (limit, used) = (self.0.limit.load(Relaxed), self.used());
        if bytes > limit.saturating_sub(used) {
            fail!(
                OverBudget,
                "it needs {bytes} more bytes, and {used} are in use of a memory budget of {limit}"
            );
        }
        Ok(())
    }

    /// The same for a vector that grows to so many elements, by doubling.
    #[inline]
    pub fn check_growing<T>(&self, count: usize) -> Result<()> {
        self.check(count.saturating_mul(2 * size_of::<T>()))
    }

    /// A claim on no bytes yet.
    pub fn nothing(&self) -> Claim {
        Claim { budget: self.clone(), bytes: 0 }
    }

    /// A claim on so many bytes, if they are left.
    pub fn claim(&self, bytes: usize) -> Result<Claim> {
        let mut claim = self.nothing();
        claim.grow(bytes).map(|()| claim)
    }
}

impl Claim {
    /// The budget that it counts against.
    #[inline]
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Takes more bytes, if they are left.
    pub fn grow(&mut self, bytes: usize) -> Result<()> {
        self.exchange(0, bytes)
    }

    /// Gives back `old` of its bytes and takes `new` ones, if the difference is left.
    pub fn exchange(&mut self, old: usize, new: usize) -> Result<()> {
        self.budget.check(new.saturating_sub(old)).map(|()| self.note(old, new))
    }

    /// The same for a change that has been made, and was checked then.
    pub fn note(&mut self, old: usize, new: usize) {
        self.bytes = self.bytes - old + new;
        self.budget.0.used.store(self.budget.used() - old + new, Relaxed);
    }

    /// A zeroed vector, whose bytes it takes.
    pub fn zeroed<T: bytemuck::Zeroable>(&mut self, count: usize) -> Result<Vec<T>> {
        let bytes = count.saturating_mul(size_of::<T>());
        self.budget.check(bytes)?;
        let Ok(vector) = bytemuck::allocation::try_zeroed_vec(count) else {
            return out_of_host_memory(bytes);
        };
        self.note(0, bytes);
        Ok(vector)
    }

    /// Gives a vector, whose capacity it has taken, room for `length` elements in all.
    #[inline]
    pub fn make_room<T>(&mut self, vector: &mut Vec<T>, length: usize) -> Result<()> {
        if length > vector.capacity() {
            let (old, wanted) = (capacity_bytes(vector), length.max(vector.capacity() * 2));
            let bytes = wanted.saturating_mul(size_of::<T>());
            self.budget.check(bytes - old)?;
            if vector.try_reserve_exact(wanted - vector.len()).is_err() {
                return out_of_host_memory(bytes);
            }
            self.note(old, capacity_bytes(vector));
        }
        Ok(())
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.note(self.bytes, 0);
    }
}

/// The memory that a vector has.
pub(crate) fn capacity_bytes<T>(vector: &Vec<T>) -> usize {
    vector.capacity() * size_of::<T>()
}

fn out_of_host_memory<T>(bytes: usize) -> Result<T> {
    fail!(OverBudget, "the system has no {bytes} bytes of memory to give")
}
