//! Most quads are plain sprites that differ from an earlier one only in their image and place. Such
//! a quad takes over the earlier one's command, and skips the checks that it has already passed.

use super::{Destination, Encoder, Recording};
use crate::Result;
use crate::abi::*;
use crate::area::Area;
use crate::batch::{Combine, Command, Direct, Source};
use crate::images::{Bitmap, Images, Storage};
use crate::simd::prefetch_ahead;
use crate::view::Lattice;
use std::sync::atomic::Ordering;

/// The flags that a plain sprite may have. None has a bearing on its colours.
const PLAIN_FLAGS: u32 = QUAD_FLIP_X | QUAD_FLIP_Y | QUAD_CLIP | QUAD_PICK_BOX | QUAD_UNPICKABLE;
const PLACES: usize = 256;

/// All that decides a plain sprite's command, besides its image's slot and its geometry.
#[derive(Clone, Copy, Default, PartialEq)]
struct Style {
    /// The rows of its table and its remap, and its transparency.
    rows: u64,
    /// The lookups' epoch, and how its image stores texels.
    kind: u64,
    palette: Palette,
    remap: Table,
    table: Table,
    translucency: Table,
}

/// What a style's commands have in common.
#[derive(Clone, Copy)]
pub(super) struct Precedent {
    lookup: u32,
    color: u32,
    combine: Combine,
    silhouette: bool,
    overwrites: bool,
}

/// A place for each style, which the last to want it has.
pub(super) struct Precedents(Box<[Option<(Style, Precedent)>; PLACES]>);

impl Default for Precedents {
    fn default() -> Self {
        Self(Box::new([None; PLACES]))
    }
}

/// Whether a quad has an image, no more than a style can describe, and a position that is well
/// within the limit.
#[inline(always)]
pub(super) fn is_plain(quad: &Quad) -> bool {
    let from_least = |position: i32| position.wrapping_add(MAX_COORDINATE) as u32;
    quad.flags & !PLAIN_FLAGS == 0
        && quad.blend | quad.filter == 0
        && quad.mask.id | (quad.u | quad.v) as u64 == 0
        && from_least(quad.x) | from_least(quad.y) < 2 * MAX_COORDINATE as u32
        && quad.image.id != 0
}

impl Style {
    #[inline(always)]
    fn of(quad: &Quad, bitmap: &Bitmap, to: &Destination<'_>, epoch: u64) -> Self {
        let key = bitmap.key.map_or(256, |key| u64::from(key as u8));
        let rows = u64::from(quad.table_row as u32) | u64::from(quad.remap_row) << 32;
        Self {
            rows: rows << 8 | u64::from(quad.transparency),
            kind: epoch << 16 | key << 4 | ((bitmap.storage as u64) * 2 + u64::from(bitmap.opaque)),
            palette: if quad.palette.id == 0 { to.palette } else { quad.palette },
            remap: quad.remap,
            table: quad.table,
            translucency: to.translucency,
        }
    }

    #[inline(always)]
    fn place(&self) -> usize {
        let Self { rows, kind, palette, remap, table, translucency } = *self;
        let handles = palette.id ^ remap.id ^ table.id ^ translucency.id;
        let hash = (rows ^ kind << 24 ^ handles).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (hash >> (64 - PLACES.ilog2())) as usize
    }
}

impl Precedent {
    /// Of the command that the last quad added after so many, if it was direct.
    pub fn of_last(recording: &Recording, commands_before: usize) -> Option<Self> {
        let &[
            Command {
                source: Source::Direct(direct),
                mask: None,
                color,
                combine,
                silhouette,
                overwrites,
                ..
            },
        ] = &recording.batch.commands[commands_before..]
        else {
            return None;
        };
        Some(Self { lookup: direct.lookup, color, combine, silhouette, overwrites })
    }

    /// The command for a sprite with these flips that covers the world pixels in `area` and shows
    /// `rect` of an image, unless it is not direct. Its bounds may be empty.
    #[inline(always)]
    pub fn follow(
        &self,
        (lattice, clip): (Lattice, Area),
        flags: u32,
        area: Area,
        (image, rect): (u32, Area),
    ) -> Option<Command> {
        let Self { lookup, color, combine, silhouette, overwrites } = *self;
        Some(Command {
            source: Source::Direct(Direct { image, lookup, ..lattice.lay(flags, area, rect)? }),
            bounds: lattice.to_target(area).intersect(clip),
            combine,
            color,
            mask: None,
            silhouette,
            overwrites,
        })
    }
}

impl Encoder<'_> {
    /// Adds leading quads that have precedents, and returns how many. It stops at anything that is
    /// in doubt, for [`Self::add`] to judge.
    #[inline(always)]
    pub(super) fn add_by_precedents(&mut self, quads: &[Quad]) -> usize {
        let Some(lattice) = self.to.mapping.lattice else { return 0 };
        let Recording { batch, precedents, lookups, serial, .. } = self.recording;
        let (commands, epoch) = (&mut batch.commands, lookups.epoch());
        let follower =
            Follower { images: self.images, to: &self.to, precedents, epoch, serial: *serial };
        let before = commands.len();
        let count = match lattice.shift {
            0 => follower.follow_all::<false>(lattice, quads, commands),
            _ => follower.follow_all::<true>(lattice, quads, commands),
        };
        self.stats.quads += count as u64;
        self.stats.culled += (count - (commands.len() - before)) as u64;
        count
    }

    /// The same as [`Self::add`] for a plain quad, whose command becomes a precedent if it can.
    #[inline(never)]
    pub(super) fn add_as_precedent(&mut self, quad: &Quad) -> Result<()> {
        let before = self.recording.batch.commands.len();
        self.add(quad)?;
        if let Some(precedent) = Precedent::of_last(self.recording, before) {
            let bitmap = &self.images[self.images.image(quad.image, "image")?];
            // An alpha image's colour is a constant, which would make the style too long.
            if bitmap.storage != Storage::Alpha {
                let style = Style::of(quad, bitmap, &self.to, self.recording.lookups.epoch());
                self.recording.precedents.0[style.place()] = Some((style, precedent));
            }
        }
        Ok(())
    }
}

/// All that is read to follow precedents.
struct Follower<'a> {
    images: &'a Images,
    to: &'a Destination<'a>,
    precedents: &'a Precedents,
    epoch: u64,
    serial: u64,
}

impl Follower<'_> {
    /// Goes on only while `commands` has room, so that the loop calls nothing and keeps its values
    /// in registers.
    #[inline(never)]
    fn follow_all<const SHRINKS: bool>(
        &self,
        lattice: Lattice,
        quads: &[Quad],
        commands: &mut Vec<Command>,
    ) -> usize {
        let lattice = if SHRINKS { lattice } else { Lattice { shift: 0, ..lattice } };
        for (count, quad) in quads.iter().enumerate() {
            prefetch_ahead(quad);
            prefetch_ahead(commands.as_ptr_range().end);
            match self.follow(lattice, quad) {
                Some((command, _)) if command.bounds.is_empty() => {}
                Some((command, bitmap)) if commands.len() < commands.capacity() => {
                    bitmap.read_by_batch.store(self.serial, Ordering::Relaxed);
                    commands.push(command);
                }
                _ => return count,
            }
        }
        quads.len()
    }

    #[inline(always)]
    fn follow(&self, lattice: Lattice, quad: &Quad) -> Option<(Command, &Bitmap)> {
        if !is_plain(quad) {
            return None;
        }
        let image = self.images.image(quad.image, "image").ok()?;
        let bitmap = &self.images[image];
        let style = Style::of(quad, bitmap, self.to, self.epoch);
        let (held, precedent) = self.precedents.0[style.place()].as_ref()?;
        if *held != style || Some(image) == self.to.target {
            return None;
        }
        let rect = bitmap.area().part(quad.source, "source").ok()?;
        let (width, height) = (rect.right - rect.left, rect.bottom - rect.top);
        if (quad.width, quad.height) != (width, height) && quad.width | quad.height != 0 {
            return None;
        }
        let area =
            Area { left: quad.x, top: quad.y, right: quad.x + width, bottom: quad.y + height };
        let mut clip = self.to.clip;
        if quad.has(QUAD_CLIP) {
            let own = area.intersect(quad.clip.checked("clip").ok()?);
            clip = if own.is_empty() {
                Area::default()
            } else {
                clip.intersect(lattice.to_target(own))
            };
        }
        Some((precedent.follow((lattice, clip), quad.flags, area, (image, rect))?, bitmap))
    }
}
