//! Keeps compiled sprites for the unscaled sources that recur, within a fixed budget.
//!
//! A sprite is compiled the second time that it is drawn unchanged, so images that stream are not.

use super::chunks::{Chunks, Layout};
use super::compile::Compiler;
use super::layers::Layers;
use super::names::Names;
use super::recolor::Palette;
use super::spans::Spans;
use super::strips::{Indices, Strips};
use super::texels::Texels;
use rastrum_core::abi::Point;
use rastrum_core::area::Area;
use rastrum_core::batch::{Batch, Direct, Source};
use rastrum_core::color::ALPHA;
use rastrum_core::images::{Images, Storage};
use rastrum_core::simd::prefetch_lines;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// The most pixels along a side of a compiled sprite, so that 16 bits can count its rows or spans.
pub(super) const MAX_SIDE: i32 = 512;
const BUDGET_BYTES: usize = 24 << 20;
/// What a sprite counts for besides its lists, with room for the tables to grow.
const ENTRY_BYTES: usize = 2 * size_of::<(Key, Entry, Sprite, Palette)>();
/// Once the budget is spent, sprites that this many commands have gone by without are dropped.
const IDLE_COMMANDS: u64 = 1 << 18;

/// What a source is compiled to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Chunks(Layout),
    /// For an indexed target.
    Strips,
    /// Spans of the indices under a palette, with this blank. It is compiled at first sight, since
    /// a run needs every one of its sprites.
    Deferred(u8),
}

/// Aligned so that finding its lists takes one cache line.
#[derive(Default)]
#[repr(align(64))]
enum Sprite {
    /// Not compiled, or one that cannot be.
    #[default]
    None,
    Chunks(Chunks),
    Strips(Strips),
    Deferred(Spans),
}

/// How a command is drawn: by a sprite with its corner on the target, or with none.
pub(super) enum Chosen<'a> {
    None,
    Chunks(&'a Chunks, Point),
    Strips(&'a Strips, Point),
    /// It stands for the whole of a deferred run.
    Deferred,
}

/// The source rectangle; and the image, its scale, its flips, the form and the lookup's name.
type Key = (u64, u64);

/// All that is read to find a sprite that is up to date.
struct Entry {
    /// In `sprites` and `palettes`.
    place: u32,
    /// Of the lookup that it was compiled with, or zero if it is not compiled.
    edition: u32,
    /// It is compiled, and that worked.
    has_sprite: bool,
    image_revision: u64,
    /// The clock in the last batch that drew it.
    used: u64,
}

#[derive(Default)]
pub(super) struct SpriteCache {
    /// Of the batch in hand.
    pub layers: Layers,
    names: Names,
    /// Of the target of the batch in hand.
    stride: usize,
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

impl Sprite {
    fn bytes(&self) -> usize {
        match self {
            Self::None => 0,
            Self::Chunks(chunks) => chunks.bytes(),
            Self::Strips(strips) => strips.bytes(),
            Self::Deferred(spans) => spans.bytes(),
        }
    }
}

impl SpriteCache {
    #[inline(always)]
    pub fn get(&self, command: usize) -> Chosen<'_> {
        let (place, corner) = self.chosen[command];
        match self.sprites.get(place as usize) {
            None | Some(Sprite::None) => Chosen::None,
            Some(Sprite::Chunks(chunks)) => Chosen::Chunks(chunks, corner),
            Some(Sprite::Strips(strips)) => Chosen::Strips(strips, corner),
            Some(Sprite::Deferred(_)) => Chosen::Deferred,
        }
    }

    /// Asks for the data of one command's sprite from row `top` of the target on, for the sprite of
    /// a later command, and for the choice of a later one still. Gives whether the first has a sprite.
    #[inline(always)]
    pub fn look_ahead(&self, [near, middle, far]: [usize; 3], top: i32) -> bool {
        prefetch_lines(self.chosen.as_ptr().wrapping_add(far), 1);
        if let Some(sprite) = self.sprites.get(self.chosen[middle].0 as usize) {
            prefetch_lines(sprite, 2);
        }
        match self.get(near) {
            Chosen::Chunks(chunks, corner) => chunks.prefetch((top - corner.y).max(0) as usize),
            Chosen::Strips(strips, corner) => strips.prefetch((top - corner.y).max(0) as usize),
            Chosen::Deferred => {}
            Chosen::None => return false,
        }
        true
    }

    /// The sprite of a layer.
    #[inline(always)]
    pub fn spans(&self, place: u32) -> &Spans {
        match &self.sprites[place as usize] {
            Sprite::Deferred(spans) => spans,
            _ => unreachable!("a sprite that a batch uses stays as it is"),
        }
    }

    /// Starts a batch, in which no command has a sprite yet. If a run is deferred, a band has
    /// `2^shift` rows.
    pub fn begin(&mut self, batch: &Batch, stride: usize, shift: u32) {
        if self.names.is_full() {
            *self = Self::default();
        }
        self.names.begin(batch, stride);
        self.layers.begin(shift);
        self.stride = stride;
        if self.bytes >= BUDGET_BYTES && self.clock - self.last_sweep >= IDLE_COMMANDS {
            self.sweep();
        }
        self.clock += batch.commands.len() as u64;
        self.chosen.clear();
        self.chosen.resize(batch.commands.len(), (u32::MAX, Point::default()));
    }

    /// Gives a command a sprite of this form for its source, or none.
    #[inline(always)]
    pub fn choose(
        &mut self,
        images: &Images,
        batch: &Batch,
        command: usize,
        direct: &Direct,
        form: Option<Form>,
    ) {
        let place = match form {
            Some(form) => self.find(images, batch, direct, form),
            None => None,
        };
        self.chosen[command] = (place.unwrap_or(u32::MAX), direct.corner);
    }

    /// Makes layers of a run of commands that lies within `bounds`, if each can have its sprite.
    #[inline(never)]
    pub fn defer(
        &mut self,
        images: &Images,
        batch: &Batch,
        (run, bounds): (Range<usize>, Area),
        blank: u8,
    ) -> bool {
        self.layers.open(run.clone(), bounds);
        for command in &batch.commands[run.clone()] {
            if let Source::Direct(direct) = &command.source
                && let Some(place) = self.find(images, batch, direct, Form::Deferred(blank))
                && self.layers.add(run.start, command, direct, place)
            {
                self.chosen[run.start].0 = place;
            } else {
                self.layers.abandon();
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn find(&mut self, images: &Images, batch: &Batch, direct: &Direct, form: Form) -> Option<u32> {
        let bitmap = &images[direct.image];
        let lookup = (bitmap.storage != Storage::Rgba).then_some(direct.lookup);
        let (variant, name) = match form {
            Form::Chunks(layout) => (layout as u64, self.names.of_samples(lookup)),
            Form::Strips => (6, self.names.of_samples(lookup)),
            Form::Deferred(blank) => {
                (u64::from(blank) << 3 | 7, self.names.of_indices(direct.lookup))
            }
        };
        let view =
            u64::from(direct.shift) << 2 | u64::from(direct.flip_x) << 1 | u64::from(direct.flip_y);
        let source =
            (u64::from(name.number) << 11 | variant) << 30 | u64::from(direct.image) << 6 | view;
        let key = (bytemuck::cast(direct.rect), source);
        match self.entries.get_mut(&key) {
            Some(entry)
                if entry.image_revision == bitmap.revision && entry.edition == name.edition =>
            {
                entry.used = self.clock;
                entry.has_sprite.then_some(entry.place)
            }
            _ => self.refresh(images, batch, direct, form, &{ key }, name.edition),
        }
    }

    /// For a sprite that is new, or that is out of date.
    #[inline(never)]
    fn refresh(
        &mut self,
        images: &Images,
        batch: &Batch,
        direct: &Direct,
        form: Form,
        key: &Key,
        edition: u32,
    ) -> Option<u32> {
        let bitmap = &images[direct.image];
        if self.bytes < BUDGET_BYTES && !self.entries.contains_key(key) {
            let place = self.sprites.len() as u32;
            self.entries.insert(
                *key,
                Entry { place, edition: 0, has_sprite: false, image_revision: 0, used: 0 },
            );
            self.sprites.push(Sprite::None);
            self.palettes.push(Palette::default());
            self.bytes += ENTRY_BYTES;
        }
        let entry = self.entries.get_mut(key)?;
        let in_use = std::mem::replace(&mut entry.used, self.clock) == self.clock;
        let is_new =
            std::mem::replace(&mut entry.image_revision, bitmap.revision) != bitmap.revision;
        let (sprite, palette) =
            (&mut self.sprites[entry.place as usize], &mut self.palettes[entry.place as usize]);
        if is_new {
            // At once, or sprites that are out of date could leave no room to replace them.
            self.bytes -= std::mem::take(sprite).bytes() + std::mem::take(palette).bytes();
            entry.edition = 0;
        }
        let waits = is_new && !matches!(form, Form::Deferred(_));
        // Earlier commands of this batch need the colours that a compiled sprite has now.
        if waits || if entry.edition != 0 { in_use } else { self.bytes >= BUDGET_BYTES } {
            return None;
        }
        let was_compiled = std::mem::replace(&mut entry.edition, edition) != 0;

        self.bytes -= sprite.bytes() + palette.bytes();
        let (texels, source_stride) = Texels::of(images, batch, direct.image, direct.lookup);
        let samples = &mut self.compiler.samples;
        match form {
            Form::Strips => {
                *sprite = Indices::read(texels, source_stride, direct, None, samples)
                    .map_or(Sprite::None, |read| Sprite::Strips(Strips::compile(&read)))
            }
            Form::Deferred(blank) => {
                let lookup = &batch.lookups[direct.lookup as usize];
                let index = |texel: usize| {
                    if lookup.samples[texel] == 0 {
                        0
                    } else {
                        ALPHA | u32::from(lookup.indices[texel])
                    }
                };
                let indices = std::array::from_fn(index);
                let texels = texels.with_lookup(&indices);
                *sprite = Indices::read(texels, source_stride, direct, Some(blank), samples)
                    .map_or(Sprite::None, |read| {
                        Sprite::Deferred(Spans::compile(&read, self.stride))
                    });
            }
            Form::Chunks(layout) => {
                let colors = texels
                    .lookup()
                    .filter(|_| matches!(layout, Layout::Overlapping | Layout::Disjoint));
                let recolored = match (&mut *sprite, colors) {
                    (Sprite::Chunks(chunks), Some(colors)) if was_compiled => {
                        palette.recolor(chunks, self.stride, bitmap, direct, colors)
                    }
                    _ => false,
                };
                if !recolored {
                    *sprite = Sprite::Chunks(self.compiler.compile(
                        texels,
                        source_stride,
                        direct,
                        layout,
                        self.stride,
                    ));
                    *palette = colors.map_or_else(Palette::default, |colors| {
                        Palette::of(bitmap, direct, colors)
                    });
                }
            }
        }
        self.bytes += sprite.bytes() + palette.bytes();
        entry.has_sprite = !matches!(sprite, Sprite::None);
        entry.has_sprite.then_some(entry.place)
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
