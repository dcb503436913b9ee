//! Fetches the samples of a command for any source, a tile at a time.

mod axis;
mod turned;
mod upright;

use super::band::Job;
use super::lanes::LANES;
use super::texels::Texels;
use axis::Axis;
use fearless_simd::prelude::*;
use rastrum_core::abi::Point;
use rastrum_core::area::Area;
use rastrum_core::batch::{Direct, Sampler, Source};
use rastrum_core::color::WHITE;
use std::ops::Range;
use turned::Turned;
use upright::Upright;

const MAX_COLUMNS: usize = 2048;
const MAX_ROWS: usize = 64;
/// The most samples in a tile, which then fits in a first-level cache.
const MAX_SAMPLES: usize = 4096;

type Line = [u32; MAX_COLUMNS];

/// Cuts an area into tiles that can be fetched, each column of them from the top.
#[inline(always)]
pub(super) fn tiles(area: Area) -> impl Iterator<Item = Area> {
    let width = area.columns().len().min(MAX_COLUMNS);
    let height = (MAX_SAMPLES / width.next_multiple_of(LANES)).clamp(LANES, MAX_ROWS);
    (area.left..area.right).step_by(width).flat_map(move |left| {
        let tile = move |top| Area::new(left, top, width as i32, height as i32).intersect(area);
        (area.top..area.bottom).step_by(height).map(tile)
    })
}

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
    pub fn for_each_row(
        &self,
        mask: Option<&Self>,
        mut visit: impl FnMut(Point, usize, &[u32], &[u32]),
    ) {
        let mask = mask.unwrap_or(self);
        for (y, (own, masks)) in
            (self.tile.top..self.tile.bottom).zip(self.rows.iter().zip(mask.rows))
        {
            let (first, end) = (
                own.columns.start.max(masks.columns.start),
                own.columns.end.min(masks.columns.end),
            );
            if first < end {
                let samples = &self.pixels[own.start + first - own.columns.start..];
                let mask = mask
                    .pixels
                    .get(masks.start + first - masks.columns.start..)
                    .unwrap_or_default();
                visit(Point { x: self.tile.left + first as i32, y }, end - first, samples, mask);
            }
        }
    }
}

/// Where a tile's samples go.
struct Fetched {
    /// Rows of samples, each as long as the tile's width rounded up to whole vectors.
    pixels: Vec<u32>,
    rows: [Row; MAX_ROWS],
}

/// The places of a tile's columns and rows, with the last repeated to fill a vector.
struct Places {
    columns: Box<[i32; MAX_COLUMNS]>,
    rows: [i32; MAX_ROWS],
}

/// Working memory for the samples of one source.
pub(super) struct Fetcher {
    fetched: Fetched,
    places: Places,
    upright: Upright,
    turned: Turned,
}

impl Default for Fetcher {
    fn default() -> Self {
        let pixels = vec![0; MAX_SAMPLES.max(MAX_COLUMNS * LANES) + 2 * LANES];
        Self {
            fetched: Fetched { pixels, rows: [const { Row { start: 0, columns: 0..0 } }; _] },
            places: Places { columns: bytemuck::zeroed_box(), rows: [0; _] },
            upright: Upright::default(),
            turned: Turned::default(),
        }
    }
}

impl Fetcher {
    /// The samples of a source for one of [`tiles`]. Unless it `starts_column`, the last call was
    /// for the tile above it.
    pub fn fetch<'a, S: Simd>(
        &'a mut self,
        simd: S,
        job: &Job<'a>,
        source: Source,
        tile: Area,
        starts_column: bool,
    ) -> Samples<'a> {
        let (fetched, width) = (&mut self.fetched, tile.columns().len());
        let texels = match source {
            Source::Constant => {
                fetched.pixels[..width].fill(WHITE);
                fetched.rows[..tile.rows().len()].fill(Row { start: 0, columns: 0..width });
                Texels::Colors(&[])
            }
            Source::Direct(direct) => {
                let (texels, stride) =
                    Texels::of(job.images, job.batch, direct.image, direct.lookup);
                if let Some(pixels) = fetched.direct(&direct, texels, stride, tile) {
                    return Samples { tile, looked_up: false, pixels, rows: &fetched.rows };
                }
                texels
            }
            Source::Sampled(sampler) => {
                let sampler = &job.batch.samplers[sampler as usize];
                let (texels, stride) =
                    Texels::of(job.images, job.batch, sampler.image, sampler.lookup);
                self.places.find(sampler, &job.batch.axes, tile, starts_column);
                let [u, v] = Axis::both(sampler, stride);
                // Rows are mixed across first, so only nearest sampling can trade the axes.
                let traded = u.ramp.per_x == 0 && v.ramp.per_y == 0 && u.sharpness.is_none();
                match [(u.ramp.per_y == 0 && v.ramp.per_x == 0, [u, v]), (traded, [v, u])]
                    .iter()
                    .find(|way| way.0)
                {
                    Some(&(_, [across, down])) => {
                        if starts_column {
                            upright::plan(simd, &mut self.upright, across, &self.places, width);
                        }
                        upright::fetch(
                            simd,
                            &mut self.upright,
                            texels,
                            down,
                            &self.places,
                            tile,
                            fetched,
                        );
                    }
                    None => turned::fetch(
                        simd,
                        &mut self.turned,
                        texels,
                        [u, v],
                        &self.places,
                        tile,
                        fetched,
                    ),
                }
                texels
            }
        };
        Samples {
            tile,
            looked_up: texels.lookup().is_some(),
            pixels: &fetched.pixels,
            rows: &fetched.rows,
        }
    }
}

impl Fetched {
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
}

impl Places {
    fn find(&mut self, sampler: &Sampler, axes: &[i32], tile: Area, starts_column: bool) {
        let find = |places: &mut [i32], pixels: Range<i32>, axis: Option<i32>| {
            let (own, spare) =
                places[..pixels.len().next_multiple_of(LANES)].split_at_mut(pixels.len());
            match axis {
                Some(at) => {
                    own.copy_from_slice(&axes[(at + pixels.start) as usize..][..pixels.len()])
                }
                None => own.iter_mut().zip(pixels).for_each(|(place, pixel)| *place = pixel),
            }
            spare.fill(own[own.len() - 1]);
        };
        if starts_column {
            find(&mut self.columns[..], tile.left..tile.right, sampler.axes.map(|at| at.x));
        }
        find(&mut self.rows, tile.top..tile.bottom, sampler.axes.map(|at| at.y));
    }
}
