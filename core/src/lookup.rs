//! Folds a key, a remap row and a palette into one table of samples, once per batch.
//!
//! The batch owns the result, so a palette or a remap can change while earlier quads are pending.

use crate::Pool;
use crate::batch::Lookup;
use crate::color::{ALPHA, alpha};
use crate::images::{Bitmap, Images, Storage};
use crate::palette::Colors;
use rustc_hash::FxHashMap;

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
    fn identity(self) -> u128 {
        let key = |key: Option<u8>| key.map_or(0, |key| u64::from(key) + 1);
        let remap = self.remap.map_or(0, |(slot, row)| u64::from(slot + 1) << 16 | u64::from(row));
        let palette = self.palette.map_or(0, |slot| u64::from(slot) + 1);
        let rest = palette << 19 | key(self.key) << 10 | key(self.remapped_key) << 1;
        u128::from(remap) << 64 | u128::from(rest | u64::from(self.is_alpha))
    }

    /// The sample for one texel.
    #[inline]
    pub fn sample(self, texel: u8, images: &Images, palettes: &Pool<Colors>) -> u32 {
        if self.is_alpha {
            return u32::from_le_bytes([texel; 4]);
        }
        let index = self.remap.map_or(texel, |(slot, row)| {
            images[slot].bytes()[usize::from(row) * 256 + usize::from(texel)]
        });
        match self.palette {
            _ if self.key == Some(texel) || self.remapped_key == Some(index) => 0,
            Some(slot) => palettes[slot].entries[usize::from(index)].premultiplied(),
            None => ALPHA | u32::from(index),
        }
    }

    #[cold]
    fn fold(self, images: &Images, palettes: &Pool<Colors>) -> Lookup {
        let samples: [u32; 256] =
            std::array::from_fn(|texel| self.sample(texel as u8, images, palettes));
        let mut absent = (0..=255).filter(|&texel| samples[usize::from(texel)] == 0);
        let key = absent.next().filter(|_| absent.next().is_none());
        let translucent = samples.iter().filter(|&&sample| alpha(sample) != 255).count();
        Lookup {
            samples,
            indices: samples.map(|sample| sample as u8),
            identity: self.identity(),
            revisions: [
                self.palette.map_or(0, |slot| palettes[slot].revision),
                self.remap.map_or(0, |(slot, _)| images[slot].revision),
            ],
            key,
            solid: translucent == usize::from(key.is_some()),
            unchanged: !self.is_alpha && self.remap.is_none() && self.palette.is_none(),
        }
    }
}

/// The lookups of the batch in hand that are still true to their palettes and remaps.
#[derive(Default)]
pub(crate) struct Lookups {
    known: FxHashMap<u128, u32>,
    last: Option<(u128, u32)>,
}

impl Lookups {
    /// The place of a chain's lookup in `folded`, where it is added if need be.
    #[inline(always)]
    pub fn find(
        &mut self,
        chain: Chain,
        folded: &mut Vec<Lookup>,
        images: &Images,
        palettes: &Pool<Colors>,
    ) -> u32 {
        let identity = chain.identity();
        match self.last {
            Some((last, place)) if last == identity => place,
            _ => {
                let place = *self.known.entry(identity).or_insert_with(|| {
                    folded.push(chain.fold(images, palettes));
                    folded.len() as u32 - 1
                });
                self.last = Some((identity, place));
                place
            }
        }
    }

    /// Forgets them all: a palette or a table has changed, or the batch has.
    pub fn forget(&mut self) {
        self.known.clear();
        self.last = None;
    }
}
