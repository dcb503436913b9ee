//! A copy of a batch that outlives it, and the commands in which a later one differs.

use crate::area::Area;
use crate::batch::{Batch, Combine, Command, Direct, Lookup, Sampler, Source, TableBlend};
use crate::images::{Images, Storage};

/// The most commands and samplers in a copy, which bounds it to about 5 MiB.
const MAX_ITEMS: usize = 1 << 16;
/// For each command, how many pairs may be tried in finding where two batches agree again.
const TRIES_PER_COMMAND: usize = 16;

/// A batch, with each lookup reduced to what decides its samples.
#[derive(Default)]
pub(super) struct Sketch {
    commands: Vec<Command>,
    samplers: Vec<Sampler>,
    tables: Vec<TableBlend>,
    lookups: Vec<[[u64; 2]; 2]>,
    axes: Vec<i32>,
    /// A bitmap with a later revision has changed since.
    revision: u64,
}

fn origin(lookup: &Lookup) -> [[u64; 2]; 2] {
    [lookup.identity, lookup.revisions]
}

impl Sketch {
    pub fn can_hold(batch: &Batch) -> bool {
        batch.commands.len() + batch.samplers.len() <= MAX_ITEMS
    }

    /// Becomes a copy of a batch that reads these images.
    pub fn take(&mut self, images: &Images, batch: &Batch) {
        self.commands.clone_from(&batch.commands);
        self.samplers.clone_from(&batch.samplers);
        self.tables.clone_from(&batch.tables);
        self.axes.clone_from(&batch.axes);
        self.lookups.clear();
        self.lookups.extend(batch.lookups.iter().map(origin));
        self.revision = images.revision();
    }

    /// Pairs off commands of the two that draw the same, in order, and gives the bounds of the rest.
    /// Any other pixel gets the same commands from both.
    pub fn compare(&self, images: &Images, batch: &Batch, mut differs: impl FnMut(Area)) {
        let pair = Pair { old: self, new: batch, images, same_axes: self.axes == batch.axes };
        let (mut old, mut new) = (&self.commands[..], &batch.commands[..]);
        let mut tries = TRIES_PER_COMMAND * new.len().max(256);
        while !old.is_empty() || !new.is_empty() {
            let same = old.iter().zip(new).take_while(|(old, new)| pair.draws_same(old, new));
            let count = same.count();
            (old, new) = (&old[count..], &new[count..]);
            let [gone, added] =
                pair.next_same(old, new, &mut tries).unwrap_or([old.len(), new.len()]);
            old[..gone].iter().chain(&new[..added]).for_each(|command| differs(command.bounds));
            (old, new) = (&old[gone..], &new[added..]);
        }
    }
}

struct Pair<'a> {
    old: &'a Sketch,
    new: &'a Batch,
    images: &'a Images,
    same_axes: bool,
}

impl Pair<'_> {
    /// The places of the nearest two commands that draw the same, if the tries that are left find them.
    fn next_same(&self, old: &[Command], new: &[Command], tries: &mut usize) -> Option<[usize; 2]> {
        let last_new = new.len().checked_sub(1)?;
        for sum in 1..old.len() + last_new {
            let places = sum.saturating_sub(last_new)..old.len().min(sum + 1);
            *tries = tries.checked_sub(places.len())?;
            let found = places.into_iter().find(|&at| {
                old[at].bounds == new[sum - at].bounds && self.draws_same(&old[at], &new[sum - at])
            });
            if let Some(at) = found {
                return Some([at, sum - at]);
            }
        }
        None
    }

    #[inline(always)]
    fn draws_same(&self, old: &Command, new: &Command) -> bool {
        let Command { bounds, source, combine, color, mask, silhouette, overwrites } = *old;
        (bounds, color, silhouette, overwrites)
            == (new.bounds, new.color, new.silhouette, new.overwrites)
            && match (source, new.source) {
                (Source::Constant, Source::Constant) => true,
                (Source::Direct(old), Source::Direct(new)) => {
                    Direct { lookup: new.lookup, ..old } == new
                        && self.reads_same(new.image, [old.lookup, new.lookup])
                }
                (Source::Sampled(old), Source::Sampled(new)) => self.samples_same(old, new),
                _ => false,
            }
            && match (mask, new.mask) {
                (Some(old), Some(new)) => self.samples_same(old, new),
                (old, new) => old == new,
            }
            && match (combine, new.combine) {
                (Combine::Table(old), Combine::Table(new)) => {
                    let blend = self.new.tables[new as usize];
                    self.old.tables[old as usize] == blend && self.is_unchanged(blend.table)
                }
                (old, new) => old == new,
            }
    }

    fn samples_same(&self, old: u32, new: u32) -> bool {
        let (old, new) = (self.old.samplers[old as usize], self.new.samplers[new as usize]);
        Sampler { lookup: new.lookup, ..old } == new
            && (new.axes.is_none() || self.same_axes)
            && self.reads_same(new.image, [old.lookup, new.lookup])
    }

    #[inline(always)]
    fn reads_same(&self, image: u32, [old, new]: [u32; 2]) -> bool {
        self.is_unchanged(image)
            && (self.images[image].storage == Storage::Rgba
                || self.old.lookups[old as usize] == origin(&self.new.lookups[new as usize]))
    }

    #[inline(always)]
    fn is_unchanged(&self, slot: u32) -> bool {
        self.images[slot].revision <= self.old.revision
    }
}
