//! Keeps compiled sprites for the unscaled sources that recur, within a fixed budget.
//!
//! A sprite is compiled the second time that it is drawn unchanged, so images that stream are never
//! compiled.

use super::band::Pixel;
use super::compile::Compiler;
use super::recolor::Palette;
use super::sprite::{Form, MAX_SIDE, Sprite};
use rastrum_core::abi::Point;
use rastrum_core::batch::{Batch, Direct, Source};
use rastrum_core::images::{Images, Storage};
use rustc_hash::FxHashMap;

const BUDGET_BYTES: usize = 24 << 20;
/// What a sprite counts for besides its lists, with room for the tables to grow.
const ENTRY_BYTES: usize = 2 * size_of::<(Key, Entry, Sprite, Palette)>();
/// Once the budget is spent, sprites that this many commands have gone by without are dropped.
const IDLE_COMMANDS: u64 = 1 << 18;
const NONE: u32 = u32::MAX;

/// The source rectangle; the image, its scale, flips and form, and the target's stride; and the lookup's identity.
type Key = (u64, u64, u64, u64);

/// All that is read to find a sprite that is up to date.
struct Entry {
    /// In `sprites` and `palettes`.
    place: u32,
    is_compiled: bool,
    image_revision: u64,
    lookup_revisions: [u64; 2],
    /// The clock in the last batch that drew it.
    used: u64,
}

#[derive(Default)]
pub(super) struct SpriteCache {
    entries: FxHashMap<Key, Entry>,
    sprites: Vec<Sprite>,
    palettes: Vec<Palette>,
    /// For each command of the batch in hand, its sprite's place and its corner on the target.
    chosen: Vec<(u32, Point)>,
    compiler: Compiler,
    bytes: usize,
    /// Counts commands.
    clock: u64,
    last_sweep: u64,
}

impl SpriteCache {
    /// The sprite that draws a command of the prepared batch, if there is one, and its corner.
    #[inline(always)]
    pub fn get(&self, command: usize) -> Option<(&Sprite, Point)> {
        let &(place, corner) = self.chosen.get(command)?;
        Some((self.sprites.get(place as usize)?, corner))
    }

    /// Prepares a batch that draws no sprite from the cache.
    pub fn bypass(&mut self) {
        self.chosen.clear();
    }

    /// Finds, compiles and refreshes the sprites of a batch, for a target of this stride.
    pub fn prepare<P: Pixel>(&mut self, images: &Images, batch: &Batch, stride: usize) {
        if self.bytes >= BUDGET_BYTES && self.clock - self.last_sweep >= IDLE_COMMANDS {
            self.sweep();
        }
        self.clock += batch.commands.len() as u64;
        let mut chosen = std::mem::take(&mut self.chosen);
        chosen.clear();
        chosen.extend(batch.commands.iter().map(|command| match &command.source {
            Source::Direct(direct)
                if command.mask.is_none() && direct.size().iter().all(|&side| side <= MAX_SIDE) =>
            {
                let form = P::sprite_form(command, images[direct.image].storage);
                (
                    form.and_then(|form| self.find(images, batch, direct, form, stride))
                        .unwrap_or(NONE),
                    direct.corner,
                )
            }
            _ => (NONE, Point::default()),
        }));
        self.chosen = chosen;
    }

    #[inline(always)]
    fn find(
        &mut self,
        images: &Images,
        batch: &Batch,
        direct: &Direct,
        form: Form,
        stride: usize,
    ) -> Option<u32> {
        let bitmap = &images[direct.image];
        let lookup =
            (bitmap.storage != Storage::Rgba).then(|| &batch.lookups[direct.lookup as usize]);
        let (identity, revisions) =
            lookup.map_or((0, [0; 2]), |lookup| (lookup.identity, lookup.revisions));
        let variant = (form as u64) << 2 | u64::from(direct.flip_x) << 1 | u64::from(direct.flip_y);
        let source = (stride as u64) << 40
            | u64::from(direct.shift) << 32
            | u64::from(direct.image) << 4
            | variant;
        let key = (bytemuck::cast(direct.rect), source, identity as u64, (identity >> 64) as u64);
        let has_room = self.bytes < BUDGET_BYTES;

        let Some(entry) = self.entries.get_mut(&key) else {
            if has_room {
                self.add(key, bitmap.revision);
            }
            return None;
        };
        let in_use = std::mem::replace(&mut entry.used, self.clock) == self.clock;
        if entry.image_revision != bitmap.revision {
            (entry.image_revision, entry.is_compiled) = (bitmap.revision, false);
            return None;
        }
        if entry.is_compiled && entry.lookup_revisions == revisions {
            return Some(entry.place);
        }
        // Earlier commands of this batch need the colours that it has now.
        if if entry.is_compiled { in_use } else { !has_room } {
            return None;
        }
        let (place, was_compiled) = (entry.place, std::mem::replace(&mut entry.is_compiled, true));
        entry.lookup_revisions = revisions;
        self.refresh(place as usize, was_compiled, images, batch, direct, (form, stride));
        Some(place)
    }

    #[cold]
    fn add(&mut self, key: Key, image_revision: u64) {
        let place = self.sprites.len() as u32;
        let entry = Entry {
            place,
            is_compiled: false,
            image_revision,
            lookup_revisions: [0; 2],
            used: self.clock,
        };
        self.entries.insert(key, entry);
        self.sprites.push(Sprite::default());
        self.palettes.push(Palette::default());
        self.bytes += ENTRY_BYTES;
    }

    /// Brings a sprite up to date: by its colours alone if it `was_compiled` and that is enough.
    #[inline(never)]
    fn refresh(
        &mut self,
        place: usize,
        was_compiled: bool,
        images: &Images,
        batch: &Batch,
        direct: &Direct,
        (form, stride): (Form, usize),
    ) {
        let (sprite, palette, bitmap) =
            (&mut self.sprites[place], &mut self.palettes[place], &images[direct.image]);
        let has_colors =
            bitmap.storage != Storage::Rgba && matches!(form, Form::Overlapping | Form::Disjoint);
        let samples = has_colors.then(|| &batch.lookups[direct.lookup as usize].samples);
        self.bytes -= sprite.bytes() + palette.bytes();
        if !(was_compiled
            && samples
                .is_some_and(|samples| palette.recolor(sprite, stride, bitmap, direct, samples)))
        {
            self.compiler.compile(sprite, images, batch, direct, form, stride);
            *palette = samples
                .map_or_else(Palette::default, |samples| Palette::of(bitmap, direct, samples));
        }
        self.bytes += sprite.bytes() + palette.bytes();
    }

    /// Drops the sprites that have been idle.
    fn sweep(&mut self) {
        let (mut sprites, mut palettes) =
            (std::mem::take(&mut self.sprites), std::mem::take(&mut self.palettes));
        self.entries.retain(|_, entry| self.clock - entry.used < IDLE_COMMANDS);
        self.bytes = 0;
        for entry in self.entries.values_mut() {
            let old = std::mem::replace(&mut entry.place, self.sprites.len() as u32) as usize;
            self.bytes += ENTRY_BYTES + sprites[old].bytes() + palettes[old].bytes();
            self.sprites.push(std::mem::take(&mut sprites[old]));
            self.palettes.push(std::mem::take(&mut palettes[old]));
        }
        self.last_sweep = self.clock;
    }
}
