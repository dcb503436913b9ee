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
use super::strips::{Piece, Row, WIDTH};
use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u64x4};
use fearless_simd_macros::simd;
use rastrum_core::area::Area;
use rastrum_core::color::WHITE;

/// The most rows of translucent sprites in one pass, which bounds the working memory.
const MAX_VEILS: usize = 1 << 14;
const MAX_LAYERS: usize = 1 << 13;

/// The colours of every two stored indices, so that one load serves two pixels.
#[derive(Default)]
pub(super) struct Pairs {
    /// By stored index. The first is transparent.
    single: Vec<u32>,
    pairs: Vec<u64>,
}

impl Pairs {
    pub fn set(&mut self, palette: &[u32; 256], blank: u8) {
        let single = (0..=255)
            .map(|stored| if stored == 0 { 0 } else { palette[usize::from(stored ^ blank)] });
        if single.clone().eq(self.single.iter().copied()) {
            return;
        }
        self.single.splice(.., single);
        self.pairs.resize(1 << 16, 0);
        for (pairs, &second) in self.pairs.chunks_exact_mut(256).zip(&self.single) {
            for (pair, &first) in pairs.iter_mut().zip(&self.single) {
                *pair = u64::from(second) << 32 | u64::from(first);
            }
        }
    }
}

#[inline(always)]
fn colors<S: Simd>(simd: S, pairs: &[u64; 1 << 16], indices: u64) -> Pixels<S> {
    u64x4::from_fn(
        simd,
        #[inline(always)]
        |pair| pairs[usize::from((indices >> (16 * pair)) as u16)],
    )
    .bitcast()
}

/// A piece of a sprite, waiting for its turn.
struct Layer {
    piece: Piece,
    command: u32,
    color: u32,
}

/// Stored indices of a translucent sprite that can be seen.
#[derive(Clone, Copy, Default)]
struct Veil<Indices> {
    indices: Indices,
    /// Of the first, in the band's pixels.
    at: i32,
    color: u32,
}

/// One thread's working memory.
#[derive(Default)]
pub(super) struct Plane {
    /// The band's rows with a margin on each side. All zero between passes.
    indices: Vec<u8>,
    layers: Vec<Layer>,
    /// From front to back.
    veils: Vec<Veil<[u8; WIDTH]>>,
    /// The parts of those that are not empty, from back to front.
    parts: Vec<Veil<u64>>,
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
    let (mut taken, mut veils, mut touched) = (0, 0, Area::INSIDE_OUT);
    plane.layers.clear();
    for command in entries.iter().map(|&entry| job.first + entry as usize) {
        let Chosen::Deferred(strips, corner) = job.sprites.get(command) else { break };
        let (area, color) = (
            job.batch.commands[command].bounds.intersect(band.area),
            job.batch.commands[command].color,
        );
        strips.for_each_piece(
            corner,
            area,
            #[inline(always)]
            |piece| {
                veils += if color == WHITE { 0 } else { piece.rows.len() };
                plane.layers.push(Layer { piece, command: command as u32, color });
            },
        );
        (touched, taken) = (touched.around(area), taken + 1);
        if veils >= MAX_VEILS || plane.layers.len() >= MAX_LAYERS {
            break;
        }
    }

    // An odd number of cache lines, so that the rows of a strip spread over the cache's sets.
    let stride = (band.area.columns().len() + 2 * WIDTH).next_multiple_of(128) + 64;
    plane.indices.resize(plane.indices.len().max(stride * (band.area.rows().len() + 1)), 0);
    plane.veils.resize(plane.veils.len().max(veils + 1), Veil::default());
    let veils = claim(simd, job, plane, stride, band);
    let pairs =
        job.sprites.pairs.pairs.as_slice().try_into().expect("deferred commands have their pairs");
    resolve(simd, pairs, &mut plane.indices, stride, touched, band);
    blend(simd, pairs, &plane.veils[..veils], &mut plane.parts, band.pixels);
    taken
}

/// Walks the layers from front to back, and returns the number of veils.
#[simd]
#[inline(never)]
fn claim<S: Simd>(
    simd: S,
    job: &Job<'_>,
    plane: &mut Plane,
    stride: usize,
    band: &Band<'_, u32>,
) -> usize {
    let rows_of = |layer: &Layer| match job.sprites.get(layer.command as usize) {
        Chosen::Deferred(strips, _) => {
            &strips.rows[layer.piece.rows.start.into()..layer.piece.rows.end.into()]
        }
        _ => &[],
    };
    let (zero, mut veils) = (u8x32::splat(simd, 0), 0);
    for (index, layer) in plane.layers.iter().enumerate().rev() {
        if let Some(later) = plane.layers.get(index.wrapping_sub(3)) {
            let rows: *const Row = rows_of(later).as_ptr();
            (0..16).step_by(2).for_each(|ahead| prefetch(rows.wrapping_add(ahead)));
        }
        let (x, y) = (layer.piece.corner.x, layer.piece.corner.y - band.area.top);
        let (lanes, rows) = (layer.piece.lanes(simd).select(!zero, zero), rows_of(layer));
        let claimed = plane.indices[y as usize * stride + (x + WIDTH as i32) as usize..]
            .chunks_exact_mut(stride);
        let unclaimed = |row: &Row, held: u8x32<S>| {
            held.simd_eq(0).select(u8x32::load_array_ref(simd, &row.0) & lanes, zero)
        };
        if layer.color == WHITE {
            for (row, claimed) in rows.iter().zip(claimed) {
                let held = u8x32::from_slice(simd, &claimed[..WIDTH]);
                (held | unclaimed(row, held)).store_slice(&mut claimed[..WIDTH]);
            }
            continue;
        }
        let mut at = y * band.stride as i32 + x;
        for (row, claimed) in rows.iter().zip(claimed) {
            let seen = unclaimed(row, u8x32::from_slice(simd, &claimed[..WIDTH]));
            // Always written and sometimes kept, since a branch here could not be predicted.
            plane.veils[veils] = Veil { indices: seen.to_array(), at, color: layer.color };
            veils += usize::from(seen.simd_eq(0).any_false());
            at += band.stride as i32;
        }
    }
    veils
}

/// Writes the colours of the claimed pixels in `area`, and clears the plane.
#[simd]
#[inline(never)]
fn resolve<S: Simd>(
    simd: S,
    pairs: &[u64; 1 << 16],
    indices: &mut [u8],
    stride: usize,
    area: Area,
    band: &mut Band<'_, u32>,
) {
    let left = area.columns().start / WIDTH * WIDTH;
    let width = (area.columns().end - left).next_multiple_of(WIDTH);
    for y in area.top..area.bottom {
        let claimed = &mut indices[(y - band.area.top) as usize * stride + WIDTH + left..][..width];
        let row = band.from(left as i32, y);
        for (index, block) in claimed.as_chunks_mut::<WIDTH>().0.iter_mut().enumerate() {
            let unclaimed = u8x32::load_array_ref(simd, block).simd_eq(0);
            let groups =
                block.as_chunks::<LANES>().0.iter().map(|group| u64::from_le_bytes(*group));
            if unclaimed.all_false() {
                for (group, out) in groups.zip(row[index * WIDTH..][..WIDTH].as_chunks_mut().0) {
                    colors(simd, pairs, group).store_array(out);
                }
            } else if unclaimed.any_false() {
                for (group, at) in groups.zip((index as isize * WIDTH as isize..).step_by(LANES)) {
                    let new = colors(simd, pairs, group);
                    lanes::store_at(
                        new.simd_eq(0).select(lanes::load_at(simd, row, at), new),
                        row,
                        at,
                    );
                }
            }
            *block = [0; WIDTH];
        }
    }
}

#[simd]
#[inline(never)]
fn blend<S: Simd>(
    simd: S,
    pairs: &[u64; 1 << 16],
    veils: &[Veil<[u8; WIDTH]>],
    parts: &mut Vec<Veil<u64>>,
    pixels: &mut [u32],
) {
    const GROUP: usize = 128;
    parts.resize(GROUP * WIDTH / LANES + 1, Veil::default());
    for group in veils.rchunks(GROUP) {
        let mut count = 0;
        for &Veil { ref indices, at, color } in group.iter().rev() {
            for (part, at) in indices.as_chunks().0.iter().zip((at..).step_by(LANES)) {
                let indices = u64::from_le_bytes(*part);
                parts[count] = Veil { indices, at, color };
                count += usize::from(indices != 0);
            }
        }
        for &Veil { indices, at, color } in &parts[..count] {
            let source =
                lanes::mul(colors(simd, pairs, indices), Wide::of(Pixels::splat(simd, color)));
            lanes::store_at(
                lanes::over(source, lanes::load_at(simd, pixels, at as isize)),
                pixels,
                at as isize,
            );
        }
    }
}
