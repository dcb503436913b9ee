//! A palette's colours.

use crate::abi::Color;
use crate::{Result, require};
use std::ops::Range;

/// 256 straight-alpha colours.
pub(crate) struct Colors {
    pub entries: [Color; 256],
    /// The entries as they are stored in pixels.
    pub premultiplied: [u32; 256],
    /// Changes whenever the entries do, to a value that no other palette has had.
    pub revision: u64,
}

impl Colors {
    pub fn new(entries: [Color; 256], revision: u64) -> Self {
        let mut premultiplied = [0; 256];
        premultiplied
            .iter_mut()
            .zip(&entries)
            .for_each(|(stored, entry)| *stored = entry.premultiplied());
        Self { entries, premultiplied, revision }
    }
}

/// The `count` entries from `first` on, if a palette has them.
pub(crate) fn entry_range(first: u32, count: usize) -> Result<Range<usize>> {
    let end = (first as usize).saturating_add(count);
    require!(end <= 256, "{count} entries from {first} on run past a palette's 256");
    Ok(first as usize..end)
}
