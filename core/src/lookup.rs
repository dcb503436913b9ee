//! Folds a key, a remap row and a palette into one table of samples, once per batch.
//!
//! The batch owns the result, so a palette or a remap can change while earlier quads are pending.

use crate::batch::{Batch, Lookup};
use crate::color::ALPHA;
use crate::images::{Bitmap, Images, Storage};
use crate::palette::Colors;
use crate::{Pool, Result, limit};
use rustc_hash::FxHashMap;

/// A constant array with a value for each of the 256 indices.
macro_rules! by_index {
    (|$index:ident| $value:expr) => {{
        let (mut values, mut $index) = ([0; 256], 0u32);
        while $index < 256 {
            values[$index as usize] = $value;
            $index += 1;
        }
        values
    }};
}

/// What a lookup is made from. Palettes and tables are named by slot.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Chain {
    /// The texel is coverage, and nothing else applies.
    pub is_alpha: bool,
    pub key: Option<u8>,
    pub remap: Option<(u32, u16)>,
    pub remapped_key: Option<u8>,
    /// Without one, samples are indices.
    pub palette: Option<u32>,
}

impl Chain {
    /// The chain whose samples' alpha is a bitmap's own coverage.
    pub fn of_coverage(bitmap: &Bitmap) -> Self {
        Self {
            is_alpha: bitmap.storage == Storage::Alpha,
            key: bitmap.key_index(),
            ..Self::default()
        }
    }

    #[inline(always)]
    fn identity(self) -> (u64, u64) {
        let key = |key: Option<u8>| key.map_or(0, |key| u64::from(key) + 1);
        let remap = self.remap.map_or(0, |(slot, row)| u64::from(slot + 1) << 16 | u64::from(row));
        let indexing = remap << 19
            | key(self.key) << 10
            | key(self.remapped_key) << 1
            | u64::from(self.is_alpha);
        (self.palette.map_or(0, |slot| u64::from(slot) + 1), indexing)
    }

    /// The sample for one texel.
    #[inline]
    pub fn sample(self, texel: u8, images: &Images, palettes: &Pool<Colors>) -> u32 {
        let index = self.indices(images)[usize::from(texel)];
        let color = self.colors(palettes)[usize::from(index)];
        if self.key == Some(texel) || self.remapped_key == Some(index) { 0 } else { color }
    }

    #[inline]
    fn indices(self, images: &Images) -> &[u8; 256] {
        const UNCHANGED: [u8; 256] = by_index!(|index| index as u8);
        self.remap
            .map_or(&UNCHANGED, |(slot, row)| &images[slot].bytes().as_chunks().0[usize::from(row)])
    }

    /// The sample for each index.
    #[inline]
    fn colors(self, palettes: &Pool<Colors>) -> &[u32; 256] {
        const ALPHAS: [u32; 256] = by_index!(|index| index * 0x0101_0101);
        const INDICES: [u32; 256] = by_index!(|index| ALPHA | index);
        match self.palette {
            Some(slot) => &palettes[slot].premultiplied,
            None if self.is_alpha => &ALPHAS,
            None => &INDICES,
        }
    }

    fn fold(self, images: &Images, palettes: &Pool<Colors>, palette: Option<u32>) -> Lookup {
        let (indices, colors, mut samples) =
            (self.indices(images), self.colors(palettes), [0; 256]);
        for (sample, &index) in samples.iter_mut().zip(indices) {
            *sample = colors[usize::from(index)];
        }
        if let Some(key) = self.remapped_key {
            samples
                .iter_mut()
                .zip(indices)
                .filter(|&(_, &index)| index == key)
                .for_each(|(sample, _)| *sample = 0);
        }
        if let Some(key) = self.key {
            samples[usize::from(key)] = 0;
        }
        let count = |test: fn(u32) -> bool| {
            samples.iter().map(|&sample| u32::from(test(sample))).sum::<u32>()
        };
        let find = || samples.iter().position(|&sample| sample == 0).map(|texel| texel as u8);
        let key = if count(|sample| sample == 0) == 1 { self.key.or_else(find) } else { None };
        Lookup {
            samples,
            indices: *indices,
            palette,
            identity: self.identity().into(),
            revisions: [
                self.palette.map_or(0, |slot| palettes[slot].revision),
                self.remap.map_or(0, |(slot, _)| images[slot].revision),
            ],
            key,
            solid: count(|sample| sample < ALPHA) == u32::from(key.is_some()),
            unchanged: !self.is_alpha && self.remap.is_none() && self.palette.is_none(),
        }
    }
}

/// The lookups and palettes of the batch in hand that are still true to their sources.
#[derive(Default)]
pub(crate) struct Lookups {
    known: FxHashMap<(u64, u64), u32>,
    /// By slot.
    palettes: FxHashMap<u32, u32>,
    epoch: u64,
}

impl Lookups {
    /// The place of a chain's lookup in a batch, where it is added if need be.
    #[inline(always)]
    pub fn find(
        &mut self,
        chain: Chain,
        batch: &mut Batch,
        images: &Images,
        palettes: &Pool<Colors>,
    ) -> Result<u32> {
        match self.known.get(&chain.identity()) {
            Some(&place) => Ok(place),
            None => self.add(&{ chain }, batch, images, palettes),
        }
    }

    #[cold]
    fn add(
        &mut self,
        chain: &Chain,
        batch: &mut Batch,
        images: &Images,
        palettes: &Pool<Colors>,
    ) -> Result<u32> {
        let place = batch.lookups.len() as u32;
        limit!("the number of ways to look up indices", place + 1, MAX_LOOKUPS);
        let palette = chain.palette.map(|slot| {
            *self.palettes.entry(slot).or_insert_with(|| {
                batch.palettes.push(palettes[slot].premultiplied);
                batch.palettes.len() as u32 - 1
            })
        });
        batch.lookups.push(chain.fold(images, palettes, palette));
        self.known.insert(chain.identity(), place);
        Ok(place)
    }

    /// Forgets them all: a palette or a table has changed, or the batch has.
    pub fn forget(&mut self) {
        self.known.clear();
        self.palettes.clear();
        self.epoch += 1;
    }

    /// Counts the times that they were forgotten.
    #[inline]
    pub fn epoch(&self) -> u64 {
        self.epoch
    }
}
