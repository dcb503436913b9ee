//! Fetches the samples of one tile of a command, for any source.
//!
//! Where a texel's column depends on only one of x and y, as it does unless the quad is turned,
//! the columns are worked out once for the tile, and a source row that is shown twice is fetched
//! once.

use super::band::Job;
use super::lanes::{self, LANES, Pixels, Wide};
use super::texels::Texels;
use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u8x32, u32x4};
use fearless_simd_macros::simd;
use rastrum_core::abi::Point;
use rastrum_core::area::Area;
use rastrum_core::batch::{Direct, Edge, ONE, Ramp, Sampler, Source};
use rastrum_core::color::WHITE;
use std::ops::Range;

const MAX_COLUMNS: usize = 512;
const MAX_ROWS: usize = 64;
/// The most samples in a tile, which then fits in a first-level cache with its part of the target.
const MAX_SAMPLES: usize = 4096;

/// Cuts an area into tiles that can be fetched.
#[inline(always)]
pub(super) fn tiles(area: Area) -> impl Iterator<Item = Area> {
    let width = area.columns().len().min(MAX_COLUMNS);
    let height = (MAX_SAMPLES / width.next_multiple_of(LANES)).min(MAX_ROWS);
    (area.left..area.right).step_by(width).flat_map(move |left| {
        let tile = move |top| Area::new(left, top, width as i32, height as i32).intersect(area);
        (area.top..area.bottom).step_by(height).map(tile)
    })
}

type Line = [u32; MAX_COLUMNS];

/// The samples of a tile.
pub(super) struct Samples<'a> {
    /// In the target.
    pub tile: Area,
    /// The samples came through a lookup, so that zero means none.
    pub looked_up: bool,
    pixels: &'a [u32],
    rows: &'a [Row; MAX_ROWS],
}

#[derive(Clone)]
struct Row {
    /// Where the sample of the first of `columns` is.
    start: usize,
    /// The columns of the tile that have samples.
    columns: Range<usize>,
}

impl Samples<'_> {
    /// For each row that both a source and its mask have samples on: the first target pixel, the
    /// number of pixels, and the samples of each from there on. With no mask, the source's twice.
    #[inline(always)]
    pub fn rows<'s>(
        &'s self,
        mask: Option<&'s Self>,
    ) -> impl Iterator<Item = (Point, usize, &'s [u32], &'s [u32])> {
        let mask = mask.unwrap_or(self);
        (self.tile.top..self.tile.bottom).zip(self.rows.iter().zip(mask.rows)).filter_map(
            #[inline(always)]
            move |(y, (own, masks))| {
                let first = own.columns.start.max(masks.columns.start);
                let length =
                    own.columns.end.min(masks.columns.end).checked_sub(first).filter(|&n| n > 0)?;
                let from = |samples: &'s Self, row: &Row| {
                    &samples.pixels[row.start + first - row.columns.start..]
                };
                Some((
                    Point { x: self.tile.left + first as i32, y },
                    length,
                    from(self, own),
                    from(mask, masks),
                ))
            },
        )
    }
}

/// Texels along one axis of a source, for eight pixels.
struct Taps<S: Simd> {
    /// The nearest texel, or the first of the two that are mixed. Always inside the rectangle.
    first: Pixels<S>,
    second: Pixels<S>,
    /// Of the second, from 0 to 256.
    weight: Pixels<S>,
    /// One bit for each pixel whose position is inside the rectangle.
    inside: u32,
}

/// One axis of a sampler.
#[derive(Clone, Copy)]
struct Axis {
    ramp: Ramp,
    /// The rectangle's first texel and its size.
    start: i32,
    size: i32,
    /// From one texel to the next in memory.
    step: u32,
    repeats: bool,
    sharpness: Option<u8>,
}

impl Axis {
    fn both(sampler: &Sampler, stride: u32) -> [Self; 2] {
        let Sampler { u, v, rect, edge, sharpness, .. } = *sampler;
        let axis = |index: usize, ramp, start, size, step| Self {
            ramp,
            start,
            size,
            step,
            repeats: edge == Edge::Repeat,
            sharpness: sharpness.map(|both| both[index]),
        };
        [axis(0, u, rect.left, rect.width(), 1), axis(1, v, rect.top, rect.height(), stride)]
    }

    /// The texels at these positions, as offsets in memory. A position may be anything.
    #[inline(always)]
    fn taps<S: Simd>(self, simd: S, positions: i32x8<S>) -> Taps<S> {
        let (zero, last) = (i32x8::splat(simd, 0), i32x8::splat(simd, self.size - 1));
        let mut nearest = positions >> 16;
        if self.repeats {
            nearest = i32x8::from_fn(simd, |lane| nearest[lane] % self.size);
        }
        let inside = nearest.simd_eq(nearest.max(zero).min(last)).to_bitmask() as u32;
        let (mut first, mut second, mut weight) = (nearest, nearest, zero);
        if let Some(sharpness) = self.sharpness {
            let fraction = (positions - ONE / 2) & (ONE - 1);
            // The fraction is in its upper half just where the first texel is the one before.
            first = nearest - (fraction >> 15);
            second = first + 1;
            weight =
                ((fraction - ONE / 2) * i32::from(sharpness) + ONE / 2).max(zero).min(ONE) >> 8;
            if self.repeats {
                (first, second) = (
                    first.simd_lt(zero).select(last, first),
                    second.simd_gt(last).select(zero, second),
                );
            }
        }
        let [first, second] =
            [first.max(zero).min(last) + self.start, second.max(zero).min(last) + self.start];
        let (first, second) =
            (first.cast_unsigned() * self.step, second.cast_unsigned() * self.step);
        Taps { first, second, weight: weight.cast_unsigned(), inside }
    }
}

/// [`Taps`] for up to `N` pixels along one side of a tile.
struct Side<const N: usize> {
    taps: [[u32; N]; 2],
    weights: [u32; N],
    /// The pixels whose positions are inside the rectangle: always one run, as ramps are monotonic.
    inside: Range<usize>,
}

impl<const N: usize> Default for Side<N> {
    fn default() -> Self {
        Self { taps: [[0; N]; 2], weights: [0; N], inside: 0..0 }
    }
}

impl<const N: usize> Side<N> {
    /// For the first `count` of the places, at each of which the position gains `per_place`.
    #[inline(always)]
    fn set<S: Simd>(&mut self, simd: S, axis: Axis, per_place: i32, places: &[i32], count: usize) {
        let mut inside = Span::default();
        for at in (0..count).step_by(LANES) {
            let taps = axis.taps(
                simd,
                i32x8::from_slice(simd, &places[at..][..LANES]) * per_place + axis.ramp.origin,
            );
            taps.first.store_slice(&mut self.taps[0][at..][..LANES]);
            taps.second.store_slice(&mut self.taps[1][at..][..LANES]);
            taps.weight.store_slice(&mut self.weights[at..][..LANES]);
            inside.add(at, taps.inside);
        }
        self.inside = inside.within(count);
    }
}

/// From the first set bit to the last, in a row of bit masks.
#[derive(Default)]
struct Span(Option<Range<usize>>);

impl Span {
    #[inline(always)]
    fn add(&mut self, at: usize, bits: u32) {
        if bits != 0 {
            let start =
                self.0.as_ref().map_or(at + bits.trailing_zeros() as usize, |span| span.start);
            self.0 = Some(start..at + bits.ilog2() as usize + 1);
        }
    }

    #[inline(always)]
    fn within(self, count: usize) -> Range<usize> {
        self.0.map_or(0..0, |span| span.start.min(count)..span.end.min(count))
    }
}

/// A way to fetch a row of an enlarged source: every four pixels lie among four consecutive texels,
/// so one load and one shuffle fetch them.
struct Shuffles {
    /// The texels that the row uses.
    window: Range<u32>,
    /// For every four pixels, where their four texels start in the window.
    starts: [u16; MAX_COLUMNS / 4],
    /// For each pixel, its four bytes among those texels'.
    bytes: Line,
}

impl Shuffles {
    /// Plans for these offsets, and says whether they suit.
    #[inline(always)]
    fn plan(&mut self, offsets: &[u32]) -> bool {
        let (least, most) =
            offsets.iter().fold((u32::MAX, 0), |(least, most), &at| (least.min(at), most.max(at)));
        self.window = least..most + 1;
        if !(4..=MAX_COLUMNS).contains(&self.window.len()) {
            return false;
        }
        let mut furthest = 0;
        let planned = self.starts.iter_mut().zip(self.bytes.as_chunks_mut::<4>().0);
        for ((start, bytes), offsets) in planned.zip(offsets.as_chunks::<4>().0) {
            let first = offsets.iter().fold(most - 3, |first, &at| first.min(at));
            *start = (first - least) as u16;
            *bytes =
                offsets.map(|at| (at - first).wrapping_mul(0x0404_0404).wrapping_add(0x0302_0100));
            furthest |= offsets.iter().fold(0, |bits, at| bits | (at - first));
        }
        furthest < 4
    }

    #[inline(always)]
    fn fetch<S: Simd>(&self, simd: S, window: &[u32], out: &mut [u32]) {
        let planned = self.starts.as_chunks::<2>().0.iter().zip(self.bytes.as_chunks::<LANES>().0);
        for (out, (starts, bytes)) in out.as_chunks_mut::<LANES>().0.iter_mut().zip(planned) {
            let low = u32x4::from_slice(simd, &window[usize::from(starts[0])..][..4]);
            let both = low.combine(u32x4::from_slice(simd, &window[usize::from(starts[1])..][..4]));
            let bytes: u8x32<S> = Pixels::load_array_ref(simd, bytes).bitcast();
            both.swizzle_dyn_within_blocks(bytes).store_array(out);
        }
    }
}

/// Working memory for the samples of one source.
pub(super) struct Fetcher(Box<Memory>);

struct Memory {
    /// Rows of samples, each as long as the tile's width rounded up to whole vectors.
    pixels: [u32; MAX_SAMPLES + LANES],
    rows: [Row; MAX_ROWS],
    /// The places of the tile's columns and rows, with the last repeated to fill a vector.
    places: ([i32; MAX_COLUMNS], [i32; MAX_ROWS]),
    across: Side<MAX_COLUMNS>,
    down: Side<MAX_ROWS>,
    shuffles: [Shuffles; 2],
    lines: [Line; 10],
}

impl Default for Fetcher {
    fn default() -> Self {
        let shuffles = || Shuffles { window: 0..0, starts: [0; _], bytes: [0; _] };
        Self(Box::new(Memory {
            pixels: [0; _],
            rows: [const { Row { start: 0, columns: 0..0 } }; _],
            places: ([0; _], [0; _]),
            across: Side::default(),
            down: Side::default(),
            shuffles: [shuffles(), shuffles()],
            lines: [[0; _]; _],
        }))
    }
}

impl Fetcher {
    /// The samples of a source for one of [`tiles`].
    pub fn fetch<'a, S: Simd>(
        &'a mut self,
        simd: S,
        job: &Job<'a>,
        source: Source,
        tile: Area,
    ) -> Samples<'a> {
        let (memory, width) = (&mut *self.0, tile.columns().len());
        let texels = match source {
            Source::Constant => {
                memory.pixels[..width].fill(WHITE);
                memory.rows[..tile.rows().len()].fill(Row { start: 0, columns: 0..width });
                Texels::Colors(&[])
            }
            Source::Direct(direct) => {
                let (texels, stride) =
                    Texels::of(job.images, job.batch, direct.image, direct.lookup);
                if let Some(pixels) = memory.direct(&direct, texels, stride, tile) {
                    return Samples { tile, looked_up: false, pixels, rows: &memory.rows };
                }
                texels
            }
            Source::Sampled(sampler) => {
                let sampler = &job.batch.samplers[sampler as usize];
                let (texels, stride) =
                    Texels::of(job.images, job.batch, sampler.image, sampler.lookup);
                memory.find_places(sampler, &job.batch.axes, tile);
                match Axis::both(sampler, stride) {
                    [u, v] if u.ramp.per_y == 0 && v.ramp.per_x == 0 => {
                        upright(simd, memory, texels, [u, v], tile)
                    }
                    // Rows are mixed across first, so only nearest sampling can trade the axes.
                    [u, v] if u.ramp.per_x == 0 && v.ramp.per_y == 0 && u.sharpness.is_none() => {
                        upright(simd, memory, texels, [v, u], tile);
                    }
                    axes => turned(simd, memory, texels, axes, tile),
                }
                texels
            }
        };
        Samples {
            tile,
            looked_up: texels.lookup().is_some(),
            pixels: &memory.pixels,
            rows: &memory.rows,
        }
    }
}

impl Memory {
    /// Fetches an unscaled source. Returns the image's own pixels where those can serve.
    fn direct<'a>(
        &mut self,
        direct: &Direct,
        texels: Texels<'a>,
        stride: u32,
        tile: Area,
    ) -> Option<&'a [u32]> {
        let width = tile.columns().len();
        let own = match texels {
            Texels::Colors(pixels) if !direct.flip_x && direct.shift == 0 => Some(pixels),
            _ => None,
        };
        for (index, y) in (tile.top..tile.bottom).enumerate() {
            let texel = direct.texel(tile.left, y);
            let start = match own {
                Some(_) => texel.y as usize * stride as usize + texel.x as usize,
                None => {
                    texels.direct_row(
                        direct,
                        stride,
                        tile.left,
                        y,
                        &mut self.pixels[index * width..][..width],
                    );
                    index * width
                }
            };
            self.rows[index] = Row { start, columns: 0..width };
        }
        own
    }

    fn find_places(&mut self, sampler: &Sampler, axes: &[i32], tile: Area) {
        let columns = &mut self.places.0[..tile.columns().len().next_multiple_of(LANES)];
        for (x, place) in (tile.left..).zip(columns) {
            *place = sampler.place(axes, x.min(tile.right - 1), tile.top).x;
        }
        for (y, place) in
            (tile.top..).zip(&mut self.places.1[..tile.rows().len().next_multiple_of(LANES)])
        {
            *place = sampler.place(axes, tile.left, y.min(tile.bottom - 1)).y;
        }
    }
}

/// Fetches a source whose first axis follows x alone, and whose second follows y alone.
#[simd]
fn upright<S: Simd>(simd: S, memory: &mut Memory, texels: Texels<'_>, axes: [Axis; 2], tile: Area) {
    let Memory { pixels, rows, places, across, down, shuffles, lines } = memory;
    let (width, height) = (tile.columns().len(), tile.rows().len());
    let padded = width.next_multiple_of(LANES);
    across.set(simd, axes[0], axes[0].ramp.per_x, &places.0, width);
    down.set(simd, axes[1], axes[1].ramp.per_y, &places.1, height);
    let filtered = axes[0].sharpness.is_some();
    let shuffled = [
        shuffles[0].plan(&across.taps[0][..padded]),
        filtered && shuffles[1].plan(&across.taps[1][..padded]),
    ];

    let [window, second, upper, lower, ..] = lines;
    let mut held = [(u32::MAX, upper), (u32::MAX, lower)];
    let mut last = None;
    for (index, row) in rows[..height].iter_mut().enumerate() {
        if !down.inside.contains(&index) {
            row.columns = 0..0;
            continue;
        }
        let wanted = (down.taps[0][index], down.taps[1][index], down.weights[index]);
        let start =
            last.filter(|&(taps, _)| taps == wanted).map_or(index * padded, |(_, start)| start);
        *row = Row { start: start + across.inside.start, columns: across.inside.clone() };
        last = Some((wanted, start));
        if start != index * padded {
            continue;
        }
        let out = &mut pixels[start..][..padded];
        let mut fetch_row = |tap: usize, first: u32, out: &mut [u32]| match shuffled[tap] {
            true => fetch_shuffled(simd, &shuffles[tap], texels, first, window, out),
            false => texels.gather(first, &across.taps[tap], out),
        };
        if !filtered {
            fetch_row(0, wanted.0, out);
            continue;
        }
        // The two source rows that were mixed across last are kept for the next target row.
        if held[1].0 == wanted.0 || held[0].0 == wanted.1 {
            held.swap(0, 1);
        }
        for ((have, line), want) in held.iter_mut().zip([wanted.0, wanted.1]) {
            if std::mem::replace(have, want) != want {
                fetch_row(0, want, out);
                fetch_row(1, want, &mut second[..padded]);
                mix_lines(simd, [out, &second[..]], &across.weights, &mut line[..padded]);
            }
        }
        let weight = Wide::each(Pixels::splat(simd, wanted.2));
        for (at, out) in out.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            let [upper, lower] =
                [&held[0].1[at * LANES..][..LANES], &held[1].1[at * LANES..][..LANES]];
            lanes::mix(Pixels::from_slice(simd, upper), Pixels::from_slice(simd, lower), weight)
                .store_array(out);
        }
    }
}

#[simd]
fn fetch_shuffled<S: Simd>(
    simd: S,
    shuffles: &Shuffles,
    texels: Texels<'_>,
    first: u32,
    window: &mut Line,
    out: &mut [u32],
) {
    let first = first + shuffles.window.start;
    if let Texels::Colors(pixels) = texels {
        return shuffles.fetch(simd, &pixels[first as usize..], out);
    }
    texels.run(first, &mut window[..shuffles.window.len()]);
    shuffles.fetch(simd, window, out);
}

/// Mixes two lines, with a weight for each pixel.
#[inline(always)]
fn mix_lines<S: Simd>(simd: S, lines: [&[u32]; 2], weights: &[u32], out: &mut [u32]) {
    let inputs =
        lines[0].as_chunks().0.iter().zip(lines[1].as_chunks().0).zip(weights.as_chunks().0);
    for (out, ((a, b), weights)) in out.as_chunks_mut().0.iter_mut().zip(inputs) {
        let weights = Wide::each(Pixels::load_array_ref(simd, weights));
        lanes::mix(Pixels::load_array_ref(simd, a), Pixels::load_array_ref(simd, b), weights)
            .store_array(out);
    }
}

/// Fetches a source under any mapping.
#[simd]
fn turned<S: Simd>(
    simd: S,
    memory: &mut Memory,
    texels: Texels<'_>,
    [u, v]: [Axis; 2],
    tile: Area,
) {
    let Memory { pixels, rows, places, lines, .. } = memory;
    let width = tile.columns().len();
    let padded = width.next_multiple_of(LANES);
    let [offsets @ .., across, down, left, right, upper, lower] = lines;
    for (index, row) in rows[..tile.rows().len()].iter_mut().enumerate() {
        let [u_start, v_start] =
            [u, v].map(|axis| axis.ramp.at(Point { x: 0, y: places.1[index] }));
        let mut inside = Span::default();
        for at in (0..width).step_by(LANES) {
            let (places, block) =
                (i32x8::from_slice(simd, &places.0[at..][..LANES]), at..at + LANES);
            let (x, y) = (
                u.taps(simd, places * u.ramp.per_x + u_start),
                v.taps(simd, places * v.ramp.per_x + v_start),
            );
            inside.add(at, x.inside & y.inside);
            (x.first + y.first).store_slice(&mut offsets[0][block.clone()]);
            if u.sharpness.is_some() {
                (x.second + y.first).store_slice(&mut offsets[1][block.clone()]);
                (x.first + y.second).store_slice(&mut offsets[2][block.clone()]);
                (x.second + y.second).store_slice(&mut offsets[3][block.clone()]);
                x.weight.store_slice(&mut across[block.clone()]);
                y.weight.store_slice(&mut down[block]);
            }
        }
        let columns = inside.within(width);
        let blocks = columns.start / LANES * LANES..columns.end.next_multiple_of(LANES);
        *row = Row { start: index * padded + columns.start, columns };
        let (first, length) = (blocks.start, blocks.len());
        let out = &mut pixels[index * padded..][blocks];
        if u.sharpness.is_none() {
            texels.gather(0, &offsets[0][first..], out);
            continue;
        }
        for (pair, mixed) in offsets.chunks_exact(2).zip([&mut *upper, &mut *lower]) {
            texels.gather(0, &pair[0][first..], &mut left[..length]);
            texels.gather(0, &pair[1][first..], &mut right[..length]);
            mix_lines(simd, [left, right], &across[first..], &mut mixed[..length]);
        }
        mix_lines(simd, [upper, lower], &down[first..], out);
    }
}
