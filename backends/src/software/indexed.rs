//! Drawing on an indexed band, 32 pixels at a time.

use super::band::{Band, Job};
use super::fetch::Samples;
use super::lanes::{self, LANES, Pixels, load};
use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x16, u8x32, u16x16};
use fearless_simd_macros::simd;
use rastrum_core::area::Area;
use rastrum_core::batch::{Command, Direct, Source, TableBlend};
use rastrum_core::images::Storage;

type Indices<S> = u8x32<S>;
type Covered<S> = mask8x32<S>;
const WIDTH: usize = 32;

/// The rows of a blend table that source indices can choose.
pub(super) struct Table<'a> {
    rows: &'a [[u8; 256]],
    /// The source index that chooses the first of them.
    first: u8,
    skipped: Option<u8>,
}

impl<'a> Table<'a> {
    pub fn new(job: &Job<'a>, blend: u32) -> Self {
        let TableBlend { table, row, skipped } = job.batch.tables[blend as usize];
        let all = job.images[table].bytes().as_chunks().0;
        let clamped = |row: i32| row.clamp(0, all.len() as i32) as usize;
        Self {
            rows: &all[clamped(row)..clamped(row + 256)],
            first: (-row).clamp(0, 255) as u8,
            skipped,
        }
    }

    fn row(&self, index: u8) -> Option<&'a [u8; 256]> {
        self.rows.get(usize::from(index.checked_sub(self.first)?))
    }
}

/// What the indices of a source do to the target.
#[derive(Clone, Copy)]
enum Write<'a> {
    /// They take its place.
    Copy,
    /// A constant takes its place.
    Constant(u8),
    /// A constant has chosen one row of a table.
    Row(&'a [u8; 256], Option<u8>),
    /// Each chooses its own row. The table has some.
    Table(&'a Table<'a>),
}

impl<'a> Write<'a> {
    /// `None` if the command changes nothing.
    #[inline(always)]
    fn of(command: &Command, table: Option<&'a Table<'a>>) -> Option<Self> {
        Some(match (command.silhouette.then_some(command.color as u8), table) {
            (None, None) => Self::Copy,
            (Some(index), None) => Self::Constant(index),
            (Some(index), Some(table)) => Self::Row(table.row(index)?, table.skipped),
            (None, Some(table)) => table.rows.first().map(|_| Self::Table(table))?,
        })
    }

    #[inline(always)]
    fn apply<S: Simd>(
        self,
        simd: S,
        source: Indices<S>,
        mut covered: Covered<S>,
        below: Indices<S>,
    ) -> Indices<S> {
        let (result, skipped) = match self {
            Self::Copy => (source, None),
            Self::Constant(index) => (Indices::splat(simd, index), None),
            Self::Row(row, skipped) => (look_up(simd, row, below), skipped),
            Self::Table(table) => {
                let (rows, last) = (source - table.first, (table.rows.len() - 1) as u8);
                covered &= rows.simd_le(last);
                (look_up_rows(simd, table.rows, rows.min(last), covered, below), table.skipped)
            }
        };
        if let Some(skipped) = skipped {
            covered &= !result.simd_eq(skipped);
        }
        covered.select(result, below)
    }
}

/// `row[index]` in every lane.
#[inline(always)]
fn look_up<S: Simd>(simd: S, row: &[u8; 256], indices: Indices<S>) -> Indices<S> {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if simd.level().as_sse4_2().is_none() {
        return Indices::from_fn(simd, |lane| row[usize::from(indices[lane])]);
    }
    // The low four bits choose within each sixteen entries, and each higher bit between two results.
    macro_rules! among {
        ($first:expr;) => {
            Indices::block_splat(u8x16::from_slice(simd, &row[$first..][..16])).swizzle_dyn_within_blocks(indices & 15)
        };
        ($first:expr; $bit:literal $($lower:literal)*) => {
            (indices & $bit).simd_eq($bit).select(among!($first + $bit; $($lower)*), among!($first; $($lower)*))
        };
    }
    among!(0usize; 128 64 32 16)
}

/// `rows[row][column]` in at least the covered lanes.
#[inline(always)]
fn look_up_rows<S: Simd>(
    simd: S,
    rows: &[[u8; 256]],
    row: Indices<S>,
    covered: Covered<S>,
    column: Indices<S>,
) -> Indices<S> {
    let (low, high) = column.interleave(row);
    let offsets: [[u16; 16]; 2] =
        [low.bitcast::<u16x16<S>>().to_array(), high.bitcast::<u16x16<S>>().to_array()];
    let mut found = [0; WIDTH];
    gather(rows.as_flattened(), offsets.as_flattened(), covered.to_bitmask() as u32, &mut found);
    Indices::load_array(simd, found)
}

/// Out of line, where the compiler keeps to plain loads and stores, which beat inserting lanes.
#[inline(never)]
fn gather(entries: &[u8], offsets: &[u16], wanted: u32, found: &mut [u8; WIDTH]) {
    let groups = found.as_chunks_mut::<8>().0.iter_mut().zip(offsets.as_chunks::<8>().0);
    let groups = groups.zip(wanted.to_le_bytes()).filter(|&(_, wanted)| wanted != 0);
    // A whole table needs no bounds checks.
    match entries.first_chunk::<65536>() {
        Some(whole) => groups
            .for_each(|((found, offsets), _)| *found = offsets.map(|at| whole[usize::from(at)])),
        None => groups
            .for_each(|((found, offsets), _)| *found = offsets.map(|at| entries[usize::from(at)])),
    }
}

/// Runs `$body` with `$write` as a constant variant, so that each gets a loop of its own.
macro_rules! for_each_write {
    ($write:ident => $body:expr) => {
        match $write {
            Write::Copy => {
                let $write = Write::Copy;
                $body
            }
            Write::Constant(index) => {
                let $write = Write::Constant(index);
                $body
            }
            _ => $body,
        }
    };
}

/// Which texels of an unscaled image are there.
#[derive(Clone, Copy)]
enum Coverage {
    /// All but a key.
    Keyed(Option<u8>),
    /// Those of 128 and more.
    Alpha,
    /// Those whose second byte is set, and that are not the key.
    Paired(Option<u8>),
}

/// Draws a constant or an unscaled image of bytes with no mask. Returns false for other commands.
#[inline(always)]
pub(super) fn draw_unscaled<S: Simd>(
    simd: S,
    job: &Job<'_>,
    command: &Command,
    table: Option<&Table<'_>>,
    area: Area,
    band: &mut Band<'_, u8>,
) -> bool {
    let Some(write) = Write::of(command, table) else { return true };
    let direct = match &command.source {
        _ if command.mask.is_some() => return false,
        Source::Sampled(_) => return false,
        Source::Direct(direct) => direct,
        Source::Constant => {
            fill(simd, write, area, band);
            return true;
        }
    };
    let storage = job.images[direct.image].storage;
    if storage == Storage::Rgba {
        return false;
    }
    let lookup = &job.batch.lookups[direct.lookup as usize];
    let coverage = match storage {
        Storage::Alpha => Coverage::Alpha,
        _ if !lookup.solid => return false,
        Storage::Index => Coverage::Keyed(lookup.key),
        _ => Coverage::Paired(lookup.key),
    };
    let remap = (!lookup.unchanged && !command.silhouette).then_some(&lookup.indices);
    draw_image(simd, job, direct, coverage, remap, write, area, band);
    true
}

#[simd]
fn fill<S: Simd>(simd: S, write: Write<'_>, area: Area, band: &mut Band<'_, u8>) {
    let all = Covered::splat(simd, true);
    for_each_write!(write => for y in area.top..area.bottom {
        let row = band.from(area.left, y);
        lanes::update(simd, row, area.columns().len(), #[inline(always)] |_, below| write.apply(simd, below, all, below));
    });
}

#[simd]
#[allow(clippy::too_many_arguments, reason = "each is a separate choice of the inner loop")]
fn draw_image<S: Simd>(
    simd: S,
    job: &Job<'_>,
    direct: &Direct,
    coverage: Coverage,
    remap: Option<&[u8; 256]>,
    write: Write<'_>,
    area: Area,
    band: &mut Band<'_, u8>,
) {
    let bitmap = &job.images[direct.image];
    let texel = direct.texel(area.left, area.top);
    let rows = Rows {
        bytes: bitmap.bytes(),
        first: texel.y as isize * bitmap.stride as isize + texel.x as isize,
        step: if direct.flip_y { -(bitmap.stride as isize) } else { bitmap.stride as isize },
        backward: direct.flip_x,
    };
    for_each_write!(write => match (coverage, remap, rows.backward) {
        (Coverage::Keyed(Some(key)), None, false) => {
            Rows { backward: false, ..rows }.draw(simd, Coverage::Keyed(Some(key)), None, write, area, band);
        }
        _ => rows.draw(simd, coverage, remap, write, area, band),
    });
}

/// The rows of an unscaled image, in the order in which they are drawn.
#[derive(Clone, Copy)]
struct Rows<'a> {
    bytes: &'a [u8],
    /// The texel of the top-left pixel.
    first: isize,
    /// In texels, from one target row to the next.
    step: isize,
    backward: bool,
}

impl Rows<'_> {
    #[inline(always)]
    fn draw<S: Simd>(
        self,
        simd: S,
        coverage: Coverage,
        remap: Option<&[u8; 256]>,
        write: Write<'_>,
        area: Area,
        band: &mut Band<'_, u8>,
    ) {
        for (row, y) in (0..).zip(area.top..area.bottom) {
            let first = self.first + row * self.step;
            lanes::update(
                simd,
                band.from(area.left, y),
                area.columns().len(),
                #[inline(always)]
                |at, below| {
                    let (texels, covered) = self.texels(simd, coverage, first, at as isize);
                    let source = match remap {
                        Some(remap) => look_up(simd, remap, texels),
                        None => texels,
                    };
                    write.apply(simd, source, covered, below)
                },
            );
        }
    }

    /// The texels of the 32 pixels that are `at` along a row.
    #[inline(always)]
    fn texels<S: Simd>(
        self,
        simd: S,
        coverage: Coverage,
        first: isize,
        at: isize,
    ) -> (Indices<S>, Covered<S>) {
        let lowest = if self.backward { first - at - (WIDTH as isize - 1) } else { first + at };
        let (mut texels, mut present) = match coverage {
            Coverage::Paired(_) => self
                .window(simd, 2 * lowest)
                .deinterleave(self.window(simd, 2 * lowest + WIDTH as isize)),
            _ => (self.window(simd, lowest), Indices::splat(simd, 255)),
        };
        if self.backward {
            (texels, present) = (texels.reverse(), present.reverse());
        }
        let covered = match coverage {
            Coverage::Alpha => texels.cast_signed().simd_lt(0),
            Coverage::Keyed(None) | Coverage::Paired(None) => present.simd_eq(255),
            Coverage::Keyed(Some(key)) | Coverage::Paired(Some(key)) => {
                present.simd_eq(255) & !texels.simd_eq(key)
            }
        };
        (texels, covered)
    }

    /// The 32 bytes from an offset on, with zeros for any that lie outside the image.
    #[inline(always)]
    fn window<S: Simd>(self, simd: S, offset: isize) -> Indices<S> {
        match self.bytes.get(offset as usize..).and_then(<[u8]>::first_chunk) {
            Some(whole) => Indices::load_array_ref(simd, whole),
            None => Indices::load_array(simd, window_at_edge(self.bytes, offset)),
        }
    }
}

#[cold]
#[inline(never)]
fn window_at_edge(bytes: &[u8], offset: isize) -> [u8; WIDTH] {
    let mut window = [0; WIDTH];
    let (start, end) = (offset.max(0), (offset + WIDTH as isize).min(bytes.len() as isize));
    if start < end {
        window[(start - offset) as usize..(end - offset) as usize]
            .copy_from_slice(&bytes[start as usize..end as usize]);
    }
    window
}

/// Draws the samples of a tile.
#[simd]
pub(super) fn combine<S: Simd>(
    simd: S,
    command: &Command,
    table: Option<&Table<'_>>,
    source: &Samples<'_>,
    mask: Option<&Samples<'_>>,
    band: &mut Band<'_, u8>,
) {
    let Some(write) = Write::of(command, table) else { return };
    let masked = mask.is_some();
    for (start, length, samples, mask) in source.rows(mask) {
        lanes::update(
            simd,
            band.from(start.x, start.y),
            length,
            #[inline(always)]
            |at, below| {
                let mut alpha = byte_of_each(simd, &samples[at..], 24);
                if masked {
                    alpha &= byte_of_each(simd, &mask[at..], 24);
                }
                write.apply(
                    simd,
                    byte_of_each(simd, &samples[at..], 0),
                    alpha.cast_signed().simd_lt(0),
                    below,
                )
            },
        );
    }
}

/// The byte that is `shift` bits up in each of 32 samples.
#[inline(always)]
fn byte_of_each<S: Simd>(simd: S, samples: &[u32], shift: u32) -> Indices<S> {
    let mut parts = [Pixels::splat(simd, 0); WIDTH / LANES];
    for (index, part) in parts.iter_mut().enumerate() {
        *part =
            load::<S, Pixels<S>>(simd, samples.get(index * LANES..).unwrap_or(&[])) >> shift & 0xff;
    }
    parts[0].relaxed_narrow(parts[1]).relaxed_narrow(parts[2].relaxed_narrow(parts[3]))
}
