//! Commands in the form that the compositor reads: see shaders/layout.wgsl.
//!
//! Every command has two records of four words. Samplers and tables follow all of those.

use super::variant::*;
use rastrum_core::area::Area;
use rastrum_core::batch::{Batch, Combine, Command, Direct, Edge, Sampler, Source, TableBlend};
use rastrum_core::color::WHITE;
use rastrum_core::images::{Images, Storage};

pub(super) type Record = [u32; 4];

/// A plain command keeps its lookup's number in a byte.
const PLAIN_LOOKUPS: u32 = 256;

/// The commands of one dispatch.
#[derive(Default)]
pub(super) struct Records {
    /// A command's `[1][3]` counts from the start of `extras` until [`Self::link`].
    pub commands: Vec<[Record; 2]>,
    pub extras: Vec<Record>,
    /// Those that the commands need.
    pub features: u32,
}

/// What a batch's commands name.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub images: &'a Images,
    pub batch: &'a Batch,
    pub indexed: bool,
}

/// The bounds of a command, and whether it overwrites them.
#[inline]
pub(super) fn footprint(&[[start, end, ..], _]: &[Record; 2]) -> (Area, bool) {
    let edge = |word: u32, shift: u32| (word >> shift & (HEAD_FLAG - 1)) as i32;
    let bounds = Area {
        left: edge(start, 0),
        top: edge(start, 16),
        right: edge(end, 0) + 1,
        bottom: edge(end, 16) + 1,
    };
    (bounds, end >> 16 & HEAD_FLAG != 0)
}

#[inline]
pub(super) fn is_plain(&[[start, ..], _]: &[Record; 2]) -> bool {
    start & HEAD_FLAG != 0
}

/// The colour of a command that overwrites with a constant.
#[inline]
pub(super) fn fill_color(&[_, [flags, color, ..]]: &[Record; 2]) -> Option<u32> {
    (flags & SOURCE_BITS == 0).then_some(color)
}

impl Records {
    pub fn clear(&mut self) {
        self.commands.clear();
        self.extras.clear();
        self.features = 0;
    }

    /// Makes each command name its further records by their place after all the commands.
    pub fn link(&mut self) {
        let first_extra = 2 * self.commands.len() as u32;
        if !self.extras.is_empty() {
            self.commands.iter_mut().for_each(|command| command[1][3] += first_extra);
        }
    }

    /// Adds a command. `starts` has, for its source, mask and table, where the bitmap starts in its
    /// binding, in bytes. That is negative if the binding shows a later part of it.
    #[inline]
    pub fn push(&mut self, context: Context<'_>, command: &Command, starts: [i64; 3]) {
        let Context { images, batch, indexed } = context;
        let corner = |x: i32, y: i32| x as u32 | (y as u32) << 16;
        let Area { left, top, right, bottom } = command.bounds;
        let mut head = [corner(left, top), corner(right - 1, bottom - 1), 0, 0];
        head[1] |= u32::from(command.overwrites) * (HEAD_FLAG << 16);
        let mut tail = [0, command.color, 0, self.extras.len() as u32];
        let mut features = ANY;

        // A few unscaled sources among many sampled ones are not worth a larger variant.
        let mostly_sampled = 4 * batch.samplers.len() > 3 * batch.commands.len();
        let mut storage = Storage::Rgba;
        match command.source {
            Source::Constant => {}
            Source::Direct(direct)
                if direct.shift == 0
                    && images[direct.image].storage != Storage::IndexCoverage
                    && !mostly_sampled =>
            {
                storage = images[direct.image].storage;
                address(
                    &mut head,
                    &direct,
                    images[direct.image].stride as i32,
                    starts[0] / storage.bytes() as i64,
                );
                if storage == Storage::Rgba {
                    (tail[0], features) = (DIRECT_COLORS, ANY | COLORS);
                } else if make_plain(&mut head, context, command, direct.lookup) {
                    let remaps = indexed && !batch.lookups[direct.lookup as usize].unchanged;
                    self.features |= PLAIN | (u32::from(remaps) * REMAPS);
                    return self.commands.push([head, [DIRECT_BYTES, 0, 0, 0]]);
                } else {
                    (tail[0], tail[2], features) = (DIRECT_BYTES, direct.lookup, ANY | BYTES);
                }
            }
            Source::Direct(direct) => {
                (tail[0], storage) = (SAMPLED, images[direct.image].storage);
                features |= self.push_sampler(images, &direct.sampler(), starts[0]);
            }
            Source::Sampled(sampler) => {
                let sampler = &batch.samplers[sampler as usize];
                (tail[0], storage) = (SAMPLED, images[sampler.image].storage);
                features |= self.push_sampler(images, sampler, starts[0]);
            }
        }
        if let Some(mask) = command.mask {
            tail[0] |= MASKED;
            features |=
                MASKS | self.push_sampler(images, &batch.samplers[mask as usize], starts[1]);
        }
        let (blend, needs) = match command.combine {
            Combine::Over => (0, 0),
            Combine::Replace if storage == Storage::Rgba => (REPLACE, 0),
            Combine::Replace => (REPLACE | SKIPS_ZERO, 0),
            Combine::Add => (ADD, 0),
            Combine::Multiply => (MULTIPLY, MULTIPLIES),
            Combine::Table(blend) => {
                let TableBlend { table, row, skipped } = batch.tables[blend as usize];
                let skipped = skipped.map_or(u32::MAX, u32::from);
                self.extras.push([
                    starts[2] as u32,
                    row as u32,
                    images[table].height as u32,
                    skipped,
                ]);
                (TABLE, TABLES)
            }
        };
        tail[0] |= blend | (u32::from(command.silhouette) * SILHOUETTE);
        features |= needs | (u32::from(!indexed && command.color != WHITE) * TINTS);
        self.features |= features;
        self.commands.push([head, tail]);
    }

    /// Adds a sampler's three records, and returns the features that it needs.
    fn push_sampler(&mut self, images: &Images, sampler: &Sampler, start: i64) -> u32 {
        let Sampler { image, lookup, rect, u, v, edge, sharpness, axes } = *sampler;
        let (stride, texel_bytes) = (images[image].stride as u32, images[image].storage.bytes());
        let corner = (start / texel_bytes as i64) as u32;
        let [across, down] = sharpness.unwrap_or_default().map(u32::from);
        let repeats = u32::from(edge == Edge::Repeat);
        let flags = texel_bytes.ilog2()
            | (repeats * SAMPLER_REPEATS)
            | (u32::from(axes.is_some()) * SAMPLER_ZOOMED);
        let axes = axes.unwrap_or_default();
        self.extras.extend([
            [
                corner.wrapping_add(rect.top as u32 * stride + rect.left as u32),
                stride | across << 16 | down << 24,
                rect.width() as u32 | (rect.height() as u32) << 16,
                flags | lookup << 8,
            ],
            [u.origin, u.per_x, u.per_y, axes.x].map(i32::cast_unsigned),
            [v.origin, v.per_x, v.per_y, axes.y].map(i32::cast_unsigned),
        ]);
        SAMPLERS | (repeats * REPEATS) | (u32::from(sharpness.is_some()) * FILTERS)
    }
}

/// Puts in a head the texel that pixel (0, 0) would show, and the steps from there.
#[inline]
fn address(head: &mut Record, direct: &Direct, stride: i32, start: i64) {
    let origin = direct.texel(0, 0);
    head[2] = (start + i64::from(origin.y) * i64::from(stride) + i64::from(origin.x)) as u32;
    head[3] = (if direct.flip_y { -stride / 4 } else { stride / 4 } << 16) as u32;
    head[1] |= u32::from(direct.flip_x) * HEAD_FLAG;
}

/// Marks a head as plain, if its command only copies keyed indices that are opaque.
#[inline]
fn make_plain(head: &mut Record, context: Context<'_>, command: &Command, number: u32) -> bool {
    let lookup = &context.batch.lookups[number as usize];
    let copies = matches!(command.combine, Combine::Replace | Combine::Over)
        && (context.indexed || command.color == WHITE)
        && number < PLAIN_LOOKUPS;
    let plain = copies && lookup.solid && !command.silhouette && command.mask.is_none();
    if plain {
        head[0] |= HEAD_FLAG | (u32::from(lookup.key.is_some()) * (HEAD_FLAG << 16));
        head[3] |= u32::from(lookup.key.unwrap_or(0)) | number << 8;
    }
    plain
}
