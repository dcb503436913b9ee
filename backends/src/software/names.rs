//! Short names for a batch's lookups that hold from one batch to the next, for the sprite cache.

use rastrum_core::batch::Batch;
use rustc_hash::FxHashMap;

/// Past this many, the cache starts again. With one batch's more, a number still fits in 23 bits.
const MAX_NAMES: usize = 1 << 16;

#[derive(Clone, Copy, Default)]
pub(super) struct Name {
    /// The same for the same palette, remap row and keys.
    pub number: u32,
    /// The same for the same contents of those. Never zero.
    pub edition: u32,
}

#[derive(Default)]
pub(super) struct Names {
    /// By identity and target stride, with the revisions that the edition stands for.
    known: FxHashMap<([u64; 2], usize), (Name, [u64; 2])>,
    editions: u32,
    /// For the batch in hand: the name for RGBA images, and two for each lookup.
    unindexed: Name,
    lookups: Vec<[Name; 2]>,
}

impl Names {
    pub fn is_full(&self) -> bool {
        self.known.len() >= MAX_NAMES || self.editions >= 1 << 31
    }

    /// Names the lookups of a batch for a target of this stride.
    pub fn begin(&mut self, batch: &Batch, stride: usize) {
        self.unindexed = self.name([u64::MAX; 2], stride, [0; 2]);
        self.lookups.clear();
        for lookup in &batch.lookups {
            let samples = self.name(lookup.identity, stride, lookup.revisions);
            // All that a palette does to indices is to say which texel is absent. The inverted
            // stride keeps these names apart from the others.
            let indices = self.name(
                [lookup.key.map_or(256, u64::from), lookup.identity[1]],
                !stride,
                [0, lookup.revisions[1]],
            );
            self.lookups.push([samples, indices]);
        }
    }

    /// For a sprite of this lookup's samples, or of an RGBA image's.
    #[inline(always)]
    pub fn of_samples(&self, lookup: Option<u32>) -> Name {
        lookup.map_or(self.unindexed, |lookup| self.lookups[lookup as usize][0])
    }

    /// For a sprite of this lookup's indices, before its palette.
    #[inline(always)]
    pub fn of_indices(&self, lookup: u32) -> Name {
        self.lookups[lookup as usize][1]
    }

    fn name(&mut self, identity: [u64; 2], stride: usize, revisions: [u64; 2]) -> Name {
        let number = self.known.len() as u32;
        let (name, held) = self
            .known
            .entry((identity, stride))
            .or_insert((Name { number, edition: 0 }, revisions));
        if std::mem::replace(held, revisions) != revisions || name.edition == 0 {
            self.editions += 1;
            name.edition = self.editions;
        }
        *name
    }
}
