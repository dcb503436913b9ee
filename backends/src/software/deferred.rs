//! Draws a dense run of indexed sprites on an RGBA band, with one colour lookup for each pixel.
//!
//! The run is walked backward over a plane of indices, 32 to a vector, in which the first opaque
//! index to arrive stays. A translucent sprite leaves the plane alone, and notes those of its
//! pixels that nothing in front has claimed. Then the plane is turned into colours, and the noted
//! pixels are blended in their own order. So a hidden pixel costs a quarter of the memory traffic,
//! and no arithmetic.

use super::band::{Band, Job};
use super::cache::Chosen;
use super::lanes::{self, LANES, Pixels, Wide, prefetch};
use super::pairs::{PairTable, colors, look_up_pairs};
use super::strips::{Lanes, Row, WIDTH};
use fearless_simd::prelude::*;
use fearless_simd::u8x32;
use fearless_simd_macros::simd;
use rastrum_core::abi::Point;
use rastrum_core::area::Area;
use rastrum_core::color::WHITE;

/// The most rows of translucent sprites in one pass, which bounds the working memory.
const MAX_VEILS: usize = 1 << 14;
const MAX_LAYERS: usize = 1 << 13;

/// A piece of a sprite, waiting for its turn.
struct Layer<'a> {
    rows: &'a [Row],
    /// Of its first lane, in the plane and in the band's pixels.
    in_plane: u32,
    in_band: i32,
    color: u32,
    lanes: Lanes,
}

/// A row of a translucent piece, with only the stored indices that can be seen.
#[derive(Clone, Copy, Default)]
struct Veil {
    indices: [[u16; 4]; WIDTH / LANES],
    /// Of the first, in the band's pixels.
    at: i32,
    color: u32,
}

/// One thread's working memory.
#[derive(Default)]
pub(super) struct Plane {
    /// The band's rows with a margin on each side. All zero between passes.
    indices: Vec<[u16; WIDTH / 2]>,
    /// Always empty: only its memory is kept.
    layers: Vec<Layer<'static>>,
    /// From front to back.
    veils: Vec<Veil>,
}

/// An empty vector that keeps the memory of one with another lifetime.
fn recycle<'a>(mut layers: Vec<Layer<'_>>) -> Vec<Layer<'a>> {
    layers.clear();
    layers.into_iter().map(|layer| Layer { rows: &[], ..layer }).collect()
}

/// Draws leading entries that are deferred, at least one, and returns how many.
#[simd]
#[inline(never)]
pub(super) fn draw<S: Simd>(
    simd: S,
    job: &Job<'_>,
    entries: &[u32],
    band: &mut Band<'_, u32>,
    plane: &mut Plane,
) -> usize {
    // An odd number of cache lines, so that the rows of a strip spread over the cache's sets.
    let stride = (band.area.columns().len() + 2 * WIDTH).next_multiple_of(128) + 64;
    let (whole, band_stride) = (band.area, band.stride as i32);
    let (mut taken, mut veils, mut touched) = (0, 0, Area::INSIDE_OUT);
    let mut layers = recycle(std::mem::take(&mut plane.layers));
    for &entry in entries {
        let Chosen::Deferred(strips, corner) = job.sprites.get(job.first + entry as usize) else {
            break;
        };
        let (area, color) = (band.part_of(job.command(entry)), job.command(entry).color);
        strips.for_each_piece(
            corner,
            area,
            #[inline(always)]
            |Point { x, y }, rows, lanes| {
                let in_plane = ((y - whole.top) * stride as i32 + x + WIDTH as i32) as u32;
                veils += if color == WHITE { 0 } else { rows.len() };
                layers.push(Layer {
                    rows,
                    in_plane,
                    in_band: (y - whole.top) * band_stride + x,
                    color,
                    lanes,
                });
            },
        );
        (touched, taken) = (touched.around(area), taken + 1);
        if veils >= MAX_VEILS || layers.len() >= MAX_LAYERS {
            break;
        }
    }

    let Plane { indices, veils: room, .. } = plane;
    indices.resize(indices.len().max(stride / WIDTH * whole.rows().len()), [0; _]);
    room.resize(room.len().max(veils + 1), Veil::default());
    let veils =
        claim(simd, &layers, bytemuck::cast_slice_mut(indices), [stride, band.stride], room);
    let pairs = job.sprites.pairs.table();
    let first = touched.columns().start / WIDTH;
    let blocks = first + 1..touched.columns().end.div_ceil(WIDTH) + 1;
    for (y, row) in (touched.top..touched.bottom)
        .zip(indices.chunks_exact_mut(stride / WIDTH).skip((touched.top - whole.top) as usize))
    {
        resolve(simd, pairs, &mut row[blocks.clone()], band.from((first * WIDTH) as i32, y));
    }
    blend(simd, pairs, &room[..veils], band.pixels);
    plane.layers = recycle(layers);
    taken
}

/// Walks the layers from front to back, and returns the number of veils.
#[simd]
#[inline(never)]
fn claim<S: Simd>(
    simd: S,
    layers: &[Layer<'_>],
    plane: &mut [u8],
    [stride, band_stride]: [usize; 2],
    veils: &mut [Veil],
) -> usize {
    let (zero, mut count) = (u8x32::splat(simd, 0), 0);
    let unclaimed = |row: u8x32<S>, held: u8x32<S>| held.simd_eq(0).select(row, zero);
    for (index, layer) in layers.iter().enumerate().rev() {
        if let Some(later) = layers.get(index.wrapping_sub(3)) {
            (0..12).step_by(2).for_each(|ahead| prefetch(later.rows.as_ptr().wrapping_add(ahead)));
        }
        let (lanes, mut at) = (layer.lanes.mask(simd), layer.in_plane);
        let rows = layer.rows.iter().map(
            #[inline(always)]
            |row| u8x32::load_array_ref(simd, &row.0) & lanes,
        );
        if layer.color == WHITE {
            for row in rows {
                let block = &mut plane[at as usize..at as usize + WIDTH];
                let held = u8x32::from_slice(simd, block);
                (held | unclaimed(row, held)).store_slice(block);
                at += stride as u32;
            }
            continue;
        }
        let mut in_band = layer.in_band;
        for row in rows {
            let seen =
                unclaimed(row, u8x32::from_slice(simd, &plane[at as usize..at as usize + WIDTH]));
            // Always written and sometimes kept, since a branch here could not be predicted.
            veils[count] =
                Veil { indices: bytemuck::cast(seen.to_array()), at: in_band, color: layer.color };
            count += usize::from(seen.simd_eq(0).any_false());
            (at, in_band) = (at + stride as u32, in_band + band_stride as i32);
        }
    }
    count
}

/// Writes the colours of the claimed pixels of one row, and clears it.
#[simd]
#[inline(never)]
fn resolve<S: Simd>(simd: S, pairs: &PairTable, claimed: &mut [[u16; WIDTH / 2]], row: &mut [u32]) {
    let unclaimed = |block: &[u16; WIDTH / 2]| {
        u8x32::load_array_ref(simd, bytemuck::cast_ref(block)).simd_eq(0)
    };
    let mut done = 0;
    while done < claimed.len() {
        let full = claimed[done..]
            .iter()
            .take_while(
                #[inline(always)]
                |block| unclaimed(block).all_false(),
            )
            .count();
        look_up_pairs(
            simd,
            pairs,
            claimed[done..done + full].as_flattened(),
            row.get_mut(done * WIDTH..).unwrap_or_default(),
        );
        done += full;
        for block in claimed[done..].iter().take_while(
            #[inline(always)]
            |block| unclaimed(block).any_true(),
        ) {
            if unclaimed(block).any_false() {
                for (group, at) in
                    block.as_chunks().0.iter().zip(((done * WIDTH) as isize..).step_by(LANES))
                {
                    let new = colors(simd, pairs, group);
                    lanes::store_at(
                        new.simd_eq(0).select(lanes::load_at(simd, row, at), new),
                        row,
                        at,
                    );
                }
            }
            done += 1;
        }
    }
    claimed.fill([0; _]);
}

#[simd]
#[inline(never)]
fn blend<S: Simd>(simd: S, pairs: &PairTable, veils: &[Veil], pixels: &mut [u32]) {
    const PARTS: usize = WIDTH / LANES;
    for group in veils.rchunks(256 / PARTS) {
        // The parts that are not empty, from back to front, found with no branch.
        let (mut parts, mut count) = ([0u8; 256], 0);
        for (index, veil) in group.iter().enumerate().rev() {
            for (part, indices) in veil.indices.iter().enumerate() {
                parts[count % 256] = (index * PARTS + part) as u8;
                count += usize::from(bytemuck::cast::<_, u64>(*indices) != 0);
            }
        }
        for part in parts[..count].iter().map(|&part| usize::from(part)) {
            let (Veil { indices, at, color }, part) = (&group[part / PARTS], part % PARTS);
            let source = lanes::mul(
                colors(simd, pairs, &indices[part]),
                Wide::of(Pixels::splat(simd, *color)),
            );
            let at = *at as isize + (part * LANES) as isize;
            lanes::store_at(lanes::over(source, lanes::load_at(simd, pixels, at)), pixels, at);
        }
    }
}
