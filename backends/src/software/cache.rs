//! Keeps compiled sprites for the unscaled sources that recur, within a fixed budget.
//!
//! A sprite is compiled the second time that it is drawn unchanged, so images that stream are never
//! compiled. When its palette changes, only the pixels whose colours changed are written again.

use super::sprite::{Compiler, MAX_SIDE, Sprite};
use rastrum_core::batch::{Batch, Combine, Command, Direct, Lookup, Source};
use rastrum_core::color::alpha;
use rastrum_core::images::{Bitmap, Images, Storage};
use rustc_hash::FxHashMap;

const BUDGET_BYTES: usize = 24 << 20;
/// What an entry counts for besides its lists.
const ENTRY_BYTES: usize = 2 * size_of::<(Key, Entry)>();
/// Once the budget is spent, sprites that this many commands have gone by without are dropped.
const IDLE_COMMANDS: u64 = 1 << 18;
const NONE: u32 = u32::MAX;

/// The image, rectangle and flips, and the lookup's identity.
type Key = (u64, u32, u128);

#[derive(Default)]
struct Entry {
    sprite: Sprite,
    is_compiled: bool,
    image_revision: u64,
    lookup_revisions: [u64; 2],
    /// The clock at the start of the last batch that drew it.
    used: u64,
    /// Each texel value that the image has, with the sample that it was compiled to.
    colors: Vec<(u8, u32)>,
    /// The texel values whose samples have changed since then, one bit each.
    changing: [u64; 4],
    /// The pixels with those values: a pixel's number, above its value's eight bits.
    patches: Vec<u32>,
}

#[derive(Default)]
pub(super) struct SpriteCache {
    entries: Vec<Entry>,
    places: FxHashMap<Key, u32>,
    /// For each command of the batch in hand, its entry.
    chosen: Vec<u32>,
    compiler: Compiler,
    bytes: usize,
    /// Counts commands.
    clock: u64,
    last_sweep: u64,
}

impl SpriteCache {
    /// The sprite that draws a command of the prepared batch, if there is one.
    #[inline(always)]
    pub fn get(&self, command: usize) -> Option<&Sprite> {
        self.entries.get(self.chosen[command] as usize).map(|entry| &entry.sprite)
    }

    /// Finds, compiles and refreshes the sprites of a batch for an RGBA target.
    pub fn prepare(&mut self, images: &Images, batch: &Batch) {
        if self.bytes >= BUDGET_BYTES && self.clock - self.last_sweep >= IDLE_COMMANDS {
            self.sweep();
        }
        self.clock += batch.commands.len() as u64;
        self.chosen.clear();
        for command in &batch.commands {
            let place = match &command.source {
                Source::Direct(direct) if suits(command, direct, images) => {
                    self.find(images, batch, direct)
                }
                _ => None,
            };
            self.chosen.push(place.unwrap_or(NONE));
        }
    }

    #[inline]
    fn find(&mut self, images: &Images, batch: &Batch, direct: &Direct) -> Option<u32> {
        let bitmap = &images[direct.image];
        let lookup =
            (bitmap.storage != Storage::Rgba).then(|| &batch.lookups[direct.lookup as usize]);
        let (identity, revisions) =
            lookup.map_or((0, [0; 2]), |lookup| (lookup.identity, lookup.revisions));
        let flips = u32::from(direct.flip_x) << 1 | u32::from(direct.flip_y);
        let key = (bytemuck::cast(direct.rect), direct.image << 2 | flips, identity);
        let has_room = self.bytes < BUDGET_BYTES;

        let Some(&place) = self.places.get(&key) else {
            if has_room {
                self.places.insert(key, self.entries.len() as u32);
                self.entries.push(Entry {
                    image_revision: bitmap.revision,
                    used: self.clock,
                    ..Entry::default()
                });
                self.bytes += ENTRY_BYTES;
            }
            return None;
        };
        let entry = &mut self.entries[place as usize];
        let in_use = std::mem::replace(&mut entry.used, self.clock) == self.clock;
        if std::mem::replace(&mut entry.image_revision, bitmap.revision) != bitmap.revision {
            entry.is_compiled = false;
            return None;
        }
        if entry.is_compiled && entry.lookup_revisions == revisions {
            return Some(place);
        }
        // Earlier commands of this batch need the colours that it has now.
        if if entry.is_compiled { in_use } else { !has_room } {
            return None;
        }
        self.bytes -= entry.bytes();
        if !(entry.is_compiled
            && lookup.is_some_and(|lookup| entry.recolor(bitmap, direct, lookup)))
        {
            self.compiler.compile(&mut entry.sprite, images, batch, direct);
            entry.note_colors(bitmap, direct, lookup);
        }
        (entry.is_compiled, entry.lookup_revisions) = (true, revisions);
        self.bytes += entry.bytes();
        Some(place)
    }

    /// Drops the entries that have been idle.
    fn sweep(&mut self) {
        let mut old = std::mem::take(&mut self.entries);
        self.places.retain(|_, place| {
            let entry = std::mem::take(&mut old[*place as usize]);
            let kept = self.clock - entry.used < IDLE_COMMANDS;
            if kept {
                *place = self.entries.len() as u32;
                self.entries.push(entry);
            }
            kept
        });
        self.bytes = self.entries.iter().map(Entry::bytes).sum();
        self.last_sweep = self.clock;
    }
}

/// Whether a compiled sprite can draw a command, and would gain by it.
#[inline]
fn suits(command: &Command, direct: &Direct, images: &Images) -> bool {
    let is_copy = command.combine == Combine::Replace;
    // Replacing with opaque samples is source-over, but colours are as well copied from the image.
    let is_over = command.overwrites
        && alpha(command.color) == 255
        && images[direct.image].storage != Storage::Rgba;
    command.mask.is_none()
        && direct.rect[2].max(direct.rect[3]) <= MAX_SIDE
        && (!is_copy || is_over)
}

impl Entry {
    fn bytes(&self) -> usize {
        let lists = self.colors.capacity() * size_of::<(u8, u32)>()
            + self.patches.capacity() * size_of::<u32>();
        ENTRY_BYTES + self.sprite.bytes() + lists
    }

    /// Remembers the samples that the sprite was just compiled with.
    fn note_colors(&mut self, bitmap: &Bitmap, direct: &Direct, lookup: Option<&Lookup>) {
        self.colors.clear();
        self.patches.clear();
        self.changing = [0; 4];
        let Some(lookup) = lookup else { return };
        let mut used = [false; 256];
        for y in direct.area().rows() {
            for &value in bitmap.bytes()[bitmap.row_range(direct.area(), y)]
                .iter()
                .step_by(bitmap.storage.bytes())
            {
                used[usize::from(value)] = true;
            }
        }
        self.colors
            .extend((0..=255).zip(lookup.samples).filter(|&(value, _)| used[usize::from(value)]));
    }

    /// Brings the colours up to date, unless an alpha has changed, which would change the lists.
    fn recolor(&mut self, bitmap: &Bitmap, direct: &Direct, lookup: &Lookup) -> bool {
        let mut changed = [0u64; 4];
        for (value, held) in &mut self.colors {
            let sample = lookup.samples[usize::from(*value)];
            if sample != *held {
                if alpha(sample) != alpha(*held) {
                    return false;
                }
                changed[usize::from(*value / 64)] |= 1 << (*value % 64);
                *held = sample;
            }
        }
        if changed == [0; 4] {
            return true;
        }
        let changing: [u64; 4] = std::array::from_fn(|word| self.changing[word] | changed[word]);
        if std::mem::replace(&mut self.changing, changing) != changing {
            self.patches.clear();
            for (place, number) in self.sprite.pixels() {
                let value = bitmap
                    .texel(direct.texel(direct.corner.x + place.x, direct.corner.y + place.y))
                    & 0xff;
                if changing[value as usize / 64] >> (value % 64) & 1 != 0 {
                    self.patches.push(number << 8 | value);
                }
            }
        }
        for patch in &self.patches {
            self.sprite.set_pixel(patch >> 8, lookup.samples[(patch & 0xff) as usize]);
        }
        true
    }
}
