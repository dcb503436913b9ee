//! Joins the glyphs of a line into one picture, since a quad costs more than copying a glyph does.
//!
//! The pictures go on a sheet of alpha that is filled anew for each batch. Only glyphs that do not
//! overlap are joined, so the pixels are those of one quad for each glyph.

use crate::Result;
use crate::abi::Point;
use crate::area::Area;
use crate::images::{Bitmap, Images, Storage};

const SHEET: Area = Area::new(0, 0, 2048, 1024);
/// Fewer glyphs than this are not worth joining.
const MIN_GLYPHS: usize = 4;
/// Narrow glyphs are copied in blocks of this many texels, which may run past their right edge.
const BLOCK: usize = 16;

/// A part of an image, with its corner in texels from the corner of a text.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub corner: Point,
    /// World pixels further to the right, less than a texel.
    pub nudge: u8,
    pub source: Area,
    pub on_sheet: bool,
}

impl Piece {
    #[inline]
    fn area(&self) -> Area {
        let (Point { x, y }, Area { left, top, right, bottom }) = (self.corner, self.source);
        Area { left: x, top: y, right: x + right - left, bottom: y + bottom - top }
    }
}

#[derive(Default)]
pub(super) struct Sheet {
    /// The image's handle and slot, once it has been needed.
    pub image: Option<(u64, u32)>,
    /// The batch that it is being filled for.
    serial: u64,
    /// The last shelf, as far as it is taken.
    shelf: Area,
}

impl Sheet {
    /// Replaces runs of `glyphs` of an alpha atlas by pieces of the sheet, where it has room, and
    /// gives each part of the sheet that it writes to `written`. No side of one is over `longest`.
    pub fn join(
        &mut self,
        glyphs: &mut Vec<Piece>,
        images: &mut Images,
        atlas: u32,
        (serial, longest): (u64, i32),
        mut written: impl FnMut(u32, Area),
    ) {
        if glyphs.len() < MIN_GLYPHS {
            return;
        }
        // With no memory for a sheet, the glyphs are drawn one by one.
        let Ok(slot) = self.prepare(images, serial) else { return };
        let mut words = std::mem::take(&mut images[slot].words);
        let widest = longest.min(SHEET.right - BLOCK as i32);
        let (mut read, mut kept) = (0, 0);
        while read < glyphs.len() {
            let (mut bounds, nudge) = (glyphs[read].area(), glyphs[read].nudge);
            let follows = |glyph: &&Piece| {
                let (area, joined) = (glyph.area(), bounds.around(glyph.area()));
                let fits = area.left >= bounds.right
                    && joined.right - joined.left <= widest
                    && joined.bottom - joined.top <= longest
                    && area.top < bounds.bottom + BLOCK as i32
                    && glyph.nudge == nudge;
                bounds = if fits { joined } else { bounds };
                fits
            };
            let end = read + 1 + glyphs[read + 1..].iter().take_while(follows).count();
            match (end - read >= MIN_GLYPHS).then(|| self.take_room(bounds)).flatten() {
                Some(room) => {
                    copy(
                        &glyphs[read..end],
                        bounds,
                        &images[atlas],
                        bytemuck::cast_slice_mut(&mut words),
                        room,
                    );
                    written(slot, room);
                    glyphs[kept] = Piece {
                        corner: Point { x: bounds.left, y: bounds.top },
                        nudge,
                        source: room,
                        on_sheet: true,
                    };
                    kept += 1;
                }
                None => {
                    glyphs.copy_within(read..end, kept);
                    kept += end - read;
                }
            }
            read = end;
        }
        glyphs.truncate(kept);
        images[slot].words = words;
        images.touch(slot);
    }

    fn prepare(&mut self, images: &mut Images, serial: u64) -> Result<u32> {
        if std::mem::replace(&mut self.serial, serial) != serial {
            self.shelf = Area::default();
        }
        if let Some((_, slot)) = self.image {
            return Ok(slot);
        }
        let id = images.insert(Bitmap::new(
            images.budget(),
            SHEET.right,
            SHEET.bottom,
            Storage::Alpha,
        )?)?;
        Ok(self.image.insert((id, images.pool.slot(id, "the sheet")?)).1)
    }

    /// A free part of the sheet of this size, with a block to spare on its right.
    fn take_room(&mut self, size: Area) -> Option<Area> {
        let (width, height, mut shelf) = (size.width(), size.height(), self.shelf);
        if shelf.right + width + BLOCK as i32 > SHEET.right {
            shelf = Area::new(0, shelf.bottom, 0, 0);
        }
        let room = Area::new(shelf.right, shelf.top, width, height);
        SHEET.contains(room).then(|| {
            self.shelf = shelf.around(room);
            room
        })
    }
}

/// Writes glyphs that go from left to right within `bounds` to `room` on the sheet.
fn copy(glyphs: &[Piece], bounds: Area, atlas: &Bitmap, sheet: &mut [u8], room: Area) {
    const STRIDE: usize = SHEET.right as usize;
    static OWN: &[u8] = [[255; BLOCK], [0; BLOCK]].as_flattened();
    room.rows().for_each(|y| sheet[y * STRIDE..][room.columns()].fill(0));
    let texels = atlas.bytes();
    for glyph in glyphs {
        let (x, y) =
            (room.left + glyph.corner.x - bounds.left, room.top + glyph.corner.y - bounds.top);
        let (to, width, height) = (
            y as usize * STRIDE + x as usize,
            glyph.source.columns().len(),
            glyph.source.rows().len(),
        );
        let from = glyph.source.top as usize * atlas.stride + glyph.source.left as usize;
        let (lines, rows) = (&mut sheet[to..], 0..height);
        if width > BLOCK || from + (height - 1) * atlas.stride + BLOCK > texels.len() {
            rows.for_each(|row| {
                lines[row * STRIDE..][..width]
                    .copy_from_slice(&texels[from + row * atlas.stride..][..width])
            });
            continue;
        }
        // The zeros past the glyph's edge fall where nothing has been written yet.
        let (own, mut from) = (&OWN[BLOCK - width..].as_chunks::<BLOCK>().0[0], from);
        for line in lines[..(height - 1) * STRIDE + BLOCK].chunks_mut(STRIDE) {
            let (block, line) = (&texels[from..from + BLOCK], &mut line[..BLOCK]);
            let mut kept = *own;
            kept.iter_mut().zip(block).for_each(|(kept, texel)| *kept &= texel);
            line.copy_from_slice(&kept);
            from += atlas.stride;
        }
    }
}
