//! Drawing on an indexed band.

use super::band::{Band, Job};
use super::chunks::{KEYED, Part};
use super::fetch::Samples;
use super::lanes::{self, Counted, LANES, Pixels, load_at};
use super::strips::{Strips, WIDTH};
use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x16, u8x32, u64x2};
use fearless_simd_macros::simd;
use rastrum_core::abi::Point;
use rastrum_core::area::Area;
use rastrum_core::batch::{Combine, Command, Direct, Source, TableBlend};
use rastrum_core::images::Storage;

/// A vector of indices.
trait Indices<S: Simd>: SimdInt<S, Element = u8, Block = u8x16<S>, ByteVector = Self> {}
impl<S: Simd> Indices<S> for u8x16<S> {}
impl<S: Simd> Indices<S> for u8x32<S> {}

/// What the indices of a source do to the target.
#[derive(Clone, Copy)]
pub(super) enum Write<'a> {
    /// They take its place.
    Copy,
    /// A constant takes its place.
    Constant(u8),
    /// Each chooses its own row of a table that has one for all of them. No result is skipped.
    WholeTable(&'a [u8; 65536]),
    /// A constant has chosen one row of a table.
    Row { row: &'a [u8; 256], skipped: Option<u8> },
    /// Each index from `first` on chooses its own row, while there are any. There is at least one.
    Rows { rows: &'a [[u8; 256]], first: u8, skipped: Option<u8> },
}

impl<'a> Write<'a> {
    /// `None` if the command changes nothing.
    #[inline(always)]
    pub fn of(job: &Job<'a>, command: &Command) -> Option<Self> {
        let constant = command.silhouette.then_some(command.color as u8);
        let Combine::Table(blend) = command.combine else {
            return Some(constant.map_or(Self::Copy, Self::Constant));
        };
        let TableBlend { table, row, skipped } = job.batch.tables[blend as usize];
        let all = job.images[table].bytes().as_chunks().0;
        if let Some(index) = constant {
            return Some(Self::Row {
                row: all.get(usize::try_from(row + i32::from(index)).ok()?)?,
                skipped,
            });
        }
        let clamped = |row: i32| row.clamp(0, all.len() as i32) as usize;
        let rows = &all[clamped(row)..clamped(row + 256)];
        match rows.as_flattened().try_into() {
            Ok(whole) if skipped.is_none() => Some(Self::WholeTable(whole)),
            _ => (!rows.is_empty()).then_some(Self::Rows {
                rows,
                first: (-row).max(0) as u8,
                skipped,
            }),
        }
    }

    /// The new value of the first `N` pixels of a vector.
    #[inline(always)]
    fn apply<S: Simd, V: Indices<S>, const N: usize>(
        self,
        simd: S,
        source: V,
        mut covered: V::Mask,
        below: V,
    ) -> V {
        let (result, skipped) = match self {
            Self::Copy => (source, None),
            Self::Constant(index) => (V::splat(simd, index), None),
            Self::WholeTable(entries) => (
                gather::<S, V, N>(
                    simd,
                    source,
                    below,
                    #[inline(always)]
                    |at| entries[usize::from(at)],
                ),
                None,
            ),
            Self::Row { row, skipped } => (look_up(simd, row, below), skipped),
            Self::Rows { rows, first, skipped } => {
                let (row, last, entries) =
                    (source - first, (rows.len() - 1) as u8, rows.as_flattened());
                covered &= row.simd_le(last);
                (
                    gather::<S, V, N>(
                        simd,
                        row.min(last),
                        below,
                        #[inline(always)]
                        |at| entries[usize::from(at)],
                    ),
                    skipped,
                )
            }
        };
        if let Some(skipped) = skipped {
            covered &= !result.simd_eq(skipped);
        }
        covered.select(result, below)
    }
}

/// Runs `$body` with `$write` as a constant variant, so that the common ones get loops of their own.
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
            Write::Row { row, skipped: None } => {
                let $write = Write::Row { row, skipped: None };
                $body
            }
            _ => $body,
        }
    };
}

/// `row[index]` in every lane.
#[inline(always)]
fn look_up<S: Simd, V: Indices<S>>(simd: S, row: &[u8; 256], indices: V) -> V {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if simd.level().as_sse4_2().is_none() {
        return V::from_fn(simd, |lane| row[usize::from(indices[lane])]);
    }
    // The low four bits choose within each sixteen entries, and each higher bit between two results.
    macro_rules! among {
        ($first:expr;) => {
            V::block_splat(u8x16::from_slice(simd, &row[$first..][..16])).swizzle_dyn_within_blocks(indices & 15)
        };
        ($first:expr; $bit:literal $($lower:literal)*) => {
            (indices & $bit).simd_eq($bit).select(among!($first + $bit; $($lower)*), among!($first; $($lower)*))
        };
    }
    among!(0usize; 128 64 32 16)
}

/// `entry(row * 256 + column)` in the first `N` lanes. No vector instruction can look those up, and
/// inserting each result beats storing it.
#[inline(always)]
fn gather<S: Simd, V: Indices<S>, const N: usize>(
    simd: S,
    rows: V,
    columns: V,
    entry: impl Fn(u16) -> u8,
) -> V {
    let (low, high) = columns.interleave(rows);
    V::from_fn(
        simd,
        #[inline(always)]
        |lane| {
            let (half, at) =
                if lane < V::LEN / 2 { (low, lane) } else { (high, lane - V::LEN / 2) };
            let four = u64::from_le_bytes(half.as_slice().as_chunks().0[at / 4]);
            if lane < N { entry((four >> (16 * (at % 4))) as u16) } else { 0 }
        },
    )
}

/// Draws the pixels of a compiled sprite that are in `area`.
#[simd]
#[inline(never)]
pub(super) fn draw_strips<S: Simd>(
    simd: S,
    write: Write<'_>,
    strips: &Strips,
    corner: Point,
    area: Area,
    band: &mut Band<'_, u8>,
) {
    let (pixels, stride, top) = (&mut *band.pixels, band.stride as isize, band.area.top);
    for_each_write!(write => strips.for_each_piece(corner, area, #[inline(always)] |start, rows, lanes| {
        let (lanes, mut at) = (lanes.mask(simd), (start.y - top) as isize * stride + start.x as isize);
        for row in rows {
            let (stored, below) = (u8x32::load_array_ref(simd, &row.0) & lanes, load_at(simd, pixels, at));
            lanes::store_at(write.apply::<S, _, WIDTH>(simd, stored ^ strips.blank, !stored.simd_eq(0), below), pixels, at);
            at += stride;
        }
    }));
}

/// Draws a compiled sprite whose indices choose rows of a table.
#[simd]
#[inline(never)]
pub(super) fn draw_table_rows<S: Simd>(
    simd: S,
    write: Write<'_>,
    part: &Part<'_>,
    pixels: &mut [u8],
) {
    match write {
        Write::WholeTable(entries) => draw_chunks(simd, Write::WholeTable(entries), part, pixels),
        _ => draw_chunks(simd, write, part, pixels),
    }
}

/// The new value of the eight pixels under a chunk.
#[inline(always)]
fn apply_chunk<S: Simd>(simd: S, write: Write<'_>, chunk: &[u32; LANES], below: u64) -> u64 {
    let [indices, there, ..]: [u64; 4] = bytemuck::cast(*chunk);
    let indices: u8x16<S> = u64x2::load_array(simd, [indices, 0]).bitcast();
    let there: u8x16<S> = u64x2::load_array(simd, [there, 0]).bitcast();
    let below = u64x2::load_array(simd, [below, 0]).bitcast();
    write
        .apply::<S, _, LANES>(simd, indices, there.cast_signed().simd_lt(0), below)
        .bitcast::<u64x2<S>>()[0]
}

#[inline(always)]
fn draw_chunks<S: Simd>(simd: S, write: Write<'_>, part: &Part<'_>, pixels: &mut [u8]) {
    part.for_each_chunk(
        simd,
        KEYED,
        pixels,
        #[inline(always)]
        |chunk, block| {
            *block = apply_chunk(simd, write, chunk, u64::from_le_bytes(*block)).to_le_bytes()
        },
        #[inline(always)]
        |chunk, pixels, at, lanes| {
            let below = load_at::<S, u8x16<S>>(simd, pixels, at);
            let drawn = u8x16::first(simd, lanes.end) & !u8x16::first(simd, lanes.start);
            let new =
                u64x2::splat(simd, apply_chunk(simd, write, chunk, below.bitcast::<u64x2<S>>()[0]));
            lanes::store_at(drawn.select(new.bitcast(), below), pixels, at);
        },
    );
}

/// Draws a constant, or an unscaled image of alpha or of keyed indices, with no mask. Returns false for others.
#[inline(always)]
pub(super) fn draw_unscaled<S: Simd>(
    simd: S,
    job: &Job<'_>,
    command: &Command,
    write: Write<'_>,
    area: Area,
    band: &mut Band<'_, u8>,
) -> bool {
    match &command.source {
        _ if command.mask.is_some() => return false,
        Source::Constant => fill(simd, write, area, band),
        Source::Direct(direct @ Direct { shift: 0, .. }) => {
            match job.images[direct.image].storage {
                Storage::Index if job.batch.lookups[direct.lookup as usize].solid => {
                    draw_image(simd, job, direct, write, area, band)
                }
                Storage::Alpha => draw_image(simd, job, direct, write, area, band),
                _ => return false,
            }
        }
        _ => return false,
    }
    true
}

#[simd]
#[inline(never)]
fn fill<S: Simd>(simd: S, write: Write<'_>, area: Area, band: &mut Band<'_, u8>) {
    for_each_write!(write => for y in area.top..area.bottom {
        lanes::update(
            simd,
            band.from(area.left, y),
            area.columns().len(),
            #[inline(always)]
            |_, below: u8x32<S>| write.apply::<S, _, WIDTH>(simd, below, below.simd_eq(below), below),
        );
    });
}

#[simd]
#[inline(never)]
fn draw_image<S: Simd>(
    simd: S,
    job: &Job<'_>,
    direct: &Direct,
    write: Write<'_>,
    area: Area,
    band: &mut Band<'_, u8>,
) {
    let (bitmap, lookup) = (&job.images[direct.image], &job.batch.lookups[direct.lookup as usize]);
    let (bytes, key, backward) = (bitmap.bytes(), lookup.key, direct.flip_x);
    let is_alpha = bitmap.storage == Storage::Alpha;
    let remap = (!lookup.unchanged && !is_alpha).then_some(&lookup.indices);
    for y in area.top..area.bottom {
        let (texel, row) = (direct.texel(area.left, y), band.from(area.left, y));
        let (first, width) =
            (texel.y as usize * bitmap.stride + texel.x as usize, area.columns().len());
        if let (Write::Copy | Write::Constant(_), None, false) = (write, remap, backward) {
            let constant = if let Write::Constant(index) = write {
                Some(u8x32::splat(simd, index))
            } else {
                None
            };
            lanes::update_from(
                simd,
                row,
                &bytes[first..],
                width,
                #[inline(always)]
                |_, texels, below| {
                    covered(texels, is_alpha, key).select(constant.unwrap_or(texels), below)
                },
            );
            continue;
        }
        lanes::update(
            simd,
            row,
            width,
            #[inline(always)]
            |at, below: u8x32<S>| {
                let texels = match backward {
                    true => load_at::<S, u8x32<S>>(simd, bytes, first as isize - at as isize - 31)
                        .reverse(),
                    false => load_at(simd, bytes, (first + at) as isize),
                };
                let source = match remap {
                    Some(remap) => look_up(simd, remap, texels),
                    None => texels,
                };
                write.apply::<S, _, WIDTH>(simd, source, covered(texels, is_alpha, key), below)
            },
        );
    }
}

/// Which texels of an alpha image or of an indexed one are there.
#[inline(always)]
fn covered<S: Simd>(texels: u8x32<S>, is_alpha: bool, key: Option<u8>) -> mask8x32<S> {
    match key {
        _ if is_alpha => texels.cast_signed().simd_lt(0),
        Some(key) => !texels.simd_eq(key),
        None => texels.simd_eq(texels),
    }
}

/// Draws the samples of a tile.
#[simd]
pub(super) fn combine<S: Simd>(
    simd: S,
    write: Write<'_>,
    source: &Samples<'_>,
    mask: Option<&Samples<'_>>,
    band: &mut Band<'_, u8>,
) {
    let masked = mask.is_some();
    source.for_each_row(
        mask,
        #[inline(always)]
        |start, length, samples, mask| {
            lanes::update(
                simd,
                band.from(start.x, start.y),
                length,
                #[inline(always)]
                |at, below| {
                    let mut alpha = byte_of_each(simd, samples, at, 24);
                    if masked {
                        alpha &= byte_of_each(simd, mask, at, 24);
                    }
                    write.apply::<S, _, 16>(
                        simd,
                        byte_of_each(simd, samples, at, 0),
                        alpha.cast_signed().simd_lt(0),
                        below,
                    )
                },
            );
        },
    );
}

/// The byte that is `shift` bits up in each of sixteen samples.
#[inline(always)]
fn byte_of_each<S: Simd>(simd: S, samples: &[u32], at: usize, shift: u32) -> u8x16<S> {
    let low = load_at::<S, Pixels<S>>(simd, samples, at as isize) >> shift & 0xff;
    let high = load_at::<S, Pixels<S>>(simd, samples, (at + LANES) as isize) >> shift & 0xff;
    let (low, high) = low.relaxed_narrow(high).split();
    low.relaxed_narrow(high)
}
