//! Fetches the samples of a command for any source, a tile at a time.

mod axis;
mod turned;
mod upright;

use super::band::{Band, Job};
use super::lanes::LANES;
use super::texels::Texels;
use axis::Axis;
use fearless_simd::prelude::*;
use rastrum_core::abi::Point;
use rastrum_core::area::Area;
use rastrum_core::batch::{Direct, Source};
use rastrum_core::color::WHITE;
use std::ops::Range;
use turned::Turned;
use upright::{Out, Upright};

const MAX_COLUMNS: usize = 2048;
const MAX_ROWS: usize = 64;
/// The most samples in a tile, which then fits in a first-level cache.
const MAX_SAMPLES: usize = 4096;

type Line = [u32; MAX_COLUMNS];

/// Cuts an area into tiles that can be fetched.
#[inline(always)]
pub(super) fn for_each_tile(area: Area, mut visit: impl FnMut(Area)) {
    let width = area.columns().len().min(MAX_COLUMNS);
    let height = (MAX_SAMPLES / width.next_multiple_of(LANES)).clamp(LANES, MAX_ROWS) as i32;
    let mut tile = Area { right: area.left, ..area };
    while tile.right < area.right {
        tile = Area {
            left: tile.right,
            right: area.right.min(tile.right + width as i32),
            top: 0,
            bottom: area.top,
        };
        while tile.bottom < area.bottom {
            (tile.top, tile.bottom) = (tile.bottom, area.bottom.min(tile.bottom + height));
            visit(tile);
        }
    }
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

/// A sampler of the batch in hand, the edges of a tile, and whether to swap red and blue.
type Columns = (u32, [i32; 2], bool);

/// Working memory for the samples of one source.
pub(super) struct Fetcher {
    /// What `places` and `upright` were last set for, and whether that worked.
    planned: Option<(Columns, bool)>,
    fetched: Fetched,
    places: Places,
    upright: Upright,
    turned: Turned,
}

impl Default for Fetcher {
    fn default() -> Self {
        let pixels = vec![0; MAX_SAMPLES.max(MAX_COLUMNS * LANES) + 2 * LANES];
        Self {
            planned: None,
            fetched: Fetched { pixels, rows: [const { Row { start: 0, columns: 0..0 } }; _] },
            places: Places { columns: bytemuck::zeroed_box(), rows: [0; _] },
            upright: Upright::default(),
            turned: Turned::default(),
        }
    }
}

impl Fetcher {
    /// The samples of a source for a tile from [`for_each_tile`].
    pub fn fetch<'a, S: Simd>(
        &'a mut self,
        simd: S,
        job: &Job<'a>,
        source: Source,
        tile: Area,
    ) -> Samples<'a> {
        let width = tile.columns().len();
        let texels = match source {
            Source::Constant => {
                let fetched = &mut self.fetched;
                fetched.pixels[..width].fill(WHITE);
                fetched.rows[..tile.rows().len()].fill(Row { start: 0, columns: 0..width });
                Texels::Colors(&[])
            }
            Source::Direct(direct) => {
                let (texels, stride) = job.texels(direct.image, direct.lookup);
                if let Some(pixels) = self.fetched.direct(&direct, texels, stride, tile) {
                    return Samples { tile, looked_up: false, pixels, rows: &self.fetched.rows };
                }
                texels
            }
            Source::Sampled(sampler) => {
                let (texels, axes, down) =
                    self.plan(simd, job, sampler, tile, false).expect("only a swap can fail");
                let Self { fetched, places, upright, turned, .. } = self;
                match down {
                    Some(down) => upright::fetch(
                        simd,
                        upright,
                        texels,
                        down,
                        places,
                        tile,
                        Out::Tile(fetched),
                    ),
                    None => turned::fetch(simd, turned, texels, axes, places, tile, fetched),
                }
                texels
            }
        };
        Samples {
            tile,
            looked_up: texels.lookup().is_some(),
            pixels: &self.fetched.pixels,
            rows: &self.fetched.rows,
        }
    }

    /// Fetches a source that has a sample for every pixel of `area` straight into a band, if it is
    /// upright and the area's width suits. Returns whether it did.
    #[inline(never)]
    pub fn copy<S: Simd>(
        &mut self,
        simd: S,
        job: &Job<'_>,
        source: Source,
        area: Area,
        band: &mut Band<'_, u32>,
    ) -> bool {
        let width = area.columns().len();
        let Source::Sampled(sampler) = source else { return false };
        if !width.is_multiple_of(LANES) || width > MAX_COLUMNS {
            return false;
        }
        for top in (area.top..area.bottom).step_by(MAX_ROWS) {
            let tile = Area { top, bottom: area.bottom.min(top + MAX_ROWS as i32), ..area };
            let Some((texels, _, Some(down))) =
                self.plan(simd, job, sampler, tile, band.swap_red_blue)
            else {
                return false;
            };
            let out = Out::Band(band.stride, band.from(area.left, top));
            upright::fetch(simd, &mut self.upright, texels, down, &self.places, tile, out);
        }
        true
    }

    /// Forgets the last batch's plan.
    pub fn reset(&mut self) {
        self.planned = None;
    }

    /// Gets ready for a tile, unless it cannot also `swap` red and blue. Returns the sampler's
    /// texels and axes, and if it is upright the axis that follows y.
    #[inline(always)]
    fn plan<'a, S: Simd>(
        &mut self,
        simd: S,
        job: &Job<'a>,
        number: u32,
        tile: Area,
        swap: bool,
    ) -> Option<(Texels<'a>, [Axis; 2], Option<Axis>)> {
        let sampler = &job.batch.samplers[number as usize];
        let (texels, stride) = job.texels(sampler.image, sampler.lookup);
        let [u, v] = Axis::both(sampler, stride);
        let upright = match (u.ramp.per_x, u.ramp.per_y, v.ramp.per_x, v.ramp.per_y) {
            (_, 0, 0, _) => Some((u, v)),
            // Rows are mixed across first, so only nearest sampling can trade the axes.
            (0, _, _, 0) if u.sharpness.is_none() => Some((v, u)),
            _ => None,
        };
        let axis = |at: Option<i32>| at.map(|at| (&job.batch.axes[..], at));
        find_places(
            &mut self.places.rows,
            tile.top..tile.bottom,
            axis(sampler.axes.map(|at| at.y)),
        );
        let key = (number, [tile.left, tile.right], swap);
        if self.planned.is_none_or(|(planned, _)| planned != key) {
            find_places(
                &mut self.places.columns[..],
                tile.left..tile.right,
                axis(sampler.axes.map(|at| at.x)),
            );
            let plan = |(across, _)| {
                upright::plan(
                    simd,
                    &mut self.upright,
                    across,
                    &self.places,
                    tile.columns().len(),
                    swap,
                )
            };
            self.planned = Some((key, upright.map_or(!swap, plan)));
        }
        self.planned?.1.then_some((texels, [u, v], upright.map(|(_, down)| down)))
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

/// Sets the places of some pixels along one axis: themselves, or a zoomed view's from an offset.
#[inline(always)]
fn find_places(places: &mut [i32], pixels: Range<i32>, view: Option<(&[i32], i32)>) {
    let (places, last) = (&mut places[..pixels.len().next_multiple_of(LANES)], pixels.end - 1);
    let pixels =
        places.iter_mut().zip(pixels.start..).map(|(place, pixel)| (place, pixel.min(last)));
    match view {
        Some((axes, at)) => pixels.for_each(|(place, pixel)| *place = axes[(at + pixel) as usize]),
        None => pixels.for_each(|(place, pixel)| *place = pixel),
    }
}
