//! Most quads are plain sprites that differ from an earlier one only in their image and place. Such
//! a quad takes over the earlier one's command, and skips the checks that it has already passed.

use super::{Encoder, Recording};
use crate::Result;
use crate::abi::*;
use crate::area::Area;
use crate::batch::{Combine, Command, Direct, Source};
use crate::images::{Bitmap, Storage};
use crate::view::Lattice;

/// The flags that a plain sprite may have. None has a bearing on its colours.
const PLAIN_FLAGS: u32 = QUAD_FLIP_X | QUAD_FLIP_Y | QUAD_CLIP | QUAD_PICK_BOX | QUAD_UNPICKABLE;
const PLACES: usize = 256;

/// All that decides a plain sprite's command, besides its image's slot and its geometry: its
/// palette, its remap, its table, and the rest.
type Style = (u64, u64, u64, u64);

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
pub(super) struct Precedents(Box<[(Style, u64, Option<Precedent>); PLACES]>);

impl Default for Precedents {
    fn default() -> Self {
        Self(Box::new([Default::default(); PLACES]))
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
}

impl Encoder<'_> {
    /// The same as [`Self::add`], and faster for plain sprites.
    #[inline(always)]
    pub(super) fn add_by_precedent(&mut self, quad: &Quad) -> Result<()> {
        let unusual = u64::from(quad.flags & !PLAIN_FLAGS | u32::from(quad.blend | quad.filter))
            | quad.mask.id
            | (quad.u | quad.v) as u64;
        if unusual != 0 {
            return self.add(quad);
        }
        let shape = quad.shape(self.images)?;
        let Some((image, rect)) = shape.source else { return self.add(quad) };
        let bitmap = &self.images[image];
        let Some(style) = self.style(quad, bitmap).filter(|_| Some(image) != self.to.target) else {
            return self.add(quad);
        };
        let hash = (style.0 ^ style.1 ^ style.2 ^ style.3).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let (place, epoch) =
            ((hash >> (64 - PLACES.ilog2())) as usize, self.recording.lookups.epoch());
        if let (held, held_epoch, Some(precedent)) = self.recording.precedents.0[place]
            && held == style
            && held_epoch == epoch
            && self.follow(
                precedent,
                quad.flags,
                shape.area,
                quad.clipped(shape.area),
                (image, rect),
            )
        {
            return Ok(());
        }
        let before = self.recording.batch.commands.len();
        self.add(quad)?;
        if let Some(precedent) = Precedent::of_last(self.recording, before) {
            self.recording.precedents.0[place] = (style, epoch, Some(precedent));
        }
        Ok(())
    }

    /// `None` for a quad whose colour is a constant, which would make the style too long.
    #[inline(always)]
    fn style(&self, quad: &Quad, bitmap: &Bitmap) -> Option<Style> {
        let palette = if quad.palette.id == 0 { self.to.palette } else { quad.palette };
        let has_table = quad.table.id != 0;
        let table = if has_table { quad.table } else { self.to.translucency };
        let image = (bitmap.storage as u64) << 10
            | u64::from(bitmap.opaque) << 9
            | bitmap.key_index().map_or(256, u64::from);
        let table_row = (quad.table_row as u32 & 0x3ff_ffff) << 1 | u32::from(has_table);
        let rows = u64::from(table_row) << 16 | u64::from(quad.remap_row);
        let rest = rows << 21 | u64::from(quad.transparency) << 13 | image;
        (bitmap.storage != Storage::Alpha && quad.table_row.unsigned_abs() <= MAX_TABLE_ROWS)
            .then_some((palette.id, quad.remap.id, table.id, rest))
    }

    /// Adds a sprite with these flips that covers the world pixels in `area` and shows `rect` of an
    /// image, unless it is not direct. `clipped` is the part of `area` inside its own clip.
    #[inline(always)]
    pub(super) fn follow(
        &mut self,
        precedent: Precedent,
        flags: u32,
        area: Area,
        clipped: Area,
        (image, rect): (u32, Area),
    ) -> bool {
        let Some(lattice) = self.to.mapping.lattice else { return false };

        // Spelling out the usual shift lets the compiler drop it.
        let placed = if lattice.shift == 0 {
            place(Lattice { shift: 0, ..lattice }, flags, [area, clipped, rect])
        } else {
            place(lattice, flags, [area, clipped, rect])
        };
        let Some((bounds, direct)) = placed else { return false };
        let bounds = bounds.intersect(self.to.clip);
        self.stats.quads += 1;
        if bounds.is_empty() {
            self.stats.culled += 1;
            return true;
        }
        self.note_read(image);
        let Precedent { lookup, color, combine, silhouette, overwrites } = precedent;
        let source = Source::Direct(Direct { image, lookup, ..direct });
        self.recording.batch.commands.push(Command {
            bounds,
            source,
            combine,
            color,
            mask: None,
            silhouette,
            overwrites,
        });
        true
    }
}

/// The target pixels of a sprite's clipped area, and its source.
#[inline(always)]
fn place(lattice: Lattice, flags: u32, [area, clipped, rect]: [Area; 3]) -> Option<(Area, Direct)> {
    let bounds = if clipped.is_empty() { Area::default() } else { lattice.to_target(clipped) };
    Some((bounds, lattice.lay(flags, area, rect)?))
}
