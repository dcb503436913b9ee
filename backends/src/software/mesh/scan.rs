//! Walks the rows of triangles in one band, tests depth, and interpolates what is drawn.

use super::fragments::{Block, QUEUE};
use super::sample::{self, Addressing};
use super::setup::Setup;
use super::triangle::Triangle;
use super::{Job, combine};
use crate::software::lanes::LANES;
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};
use fearless_simd_macros::simd;
use rastrum_core::abi::*;
use rastrum_core::area::Area;
use rastrum_core::mesh::Mipmaps;
use rastrum_core::mesh::batch::{Clear, Draw, MeshCommand, Style};

/// Whole rows of a target.
pub(super) struct Band<'a> {
    pub pixels: &'a mut [u32],
    /// In rows like the pixels', with room for one more block at the end.
    pub depths: &'a mut [f32],
    pub stride: usize,
    area: Area,
}

impl<'a> Band<'a> {
    pub fn new(pixels: &'a mut [u32], depths: &'a mut Vec<f32>, stride: usize, area: Area) -> Self {
        depths.resize(pixels.len() + LANES, 1.0);
        Self { pixels, depths, stride, area }
    }

    #[inline(always)]
    fn clear(&mut self, clear: &Clear) {
        let area = clear.bounds.intersect(self.area);
        for row in area.rows().map(|y| (y - self.area.top as usize) * self.stride) {
            clear
                .color
                .into_iter()
                .for_each(|color| self.pixels[row..][area.columns()].fill(color));
            clear
                .depth
                .into_iter()
                .for_each(|depth| self.depths[row..][area.columns()].fill(depth));
        }
    }
}

/// A style, as the loops need it.
pub(super) struct Paint<'a> {
    pub style: Style,
    pub texture: Option<&'a Mipmaps>,
    /// A pixel whose alpha is this or less is dropped.
    pub threshold: Option<u8>,
    /// A depth passes if its bits, less the target's, plus the first of these is below the second.
    depth_range: [i32; 2],
}

impl<'a> Paint<'a> {
    fn new(job: Job<'a>, style: Style) -> Self {
        let texture = style.texture.map(|slot| &job.assets.textures[slot]);
        // Depths are not negative, so their bits are in their order, and differ by less than this.
        const ANY: i32 = 0x7f80_0001;
        let (first, end) = match style.state.depth_test {
            DEPTH_LESS => (-ANY, 0),
            DEPTH_EQUAL => (0, 1),
            DEPTH_LESS_EQUAL => (-ANY, 1),
            DEPTH_GREATER => (1, ANY),
            DEPTH_NOT_EQUAL => (1, 0),
            DEPTH_GREATER_EQUAL => (0, ANY),
            _ => (-ANY, ANY),
        };
        let bias = i32::MIN.wrapping_sub(first);
        let threshold = texture.and_then(|texture| texture.threshold);
        Self { style, texture, threshold, depth_range: [bias, end.wrapping_add(bias)] }
    }

    /// Whether depth must wait for the alpha test.
    pub fn writes_depth_late(&self) -> bool {
        self.style.state.writes_depth && self.threshold.is_some()
    }
}

/// Draws one thread's triangles on a band, which is this row of its bins.
#[simd]
pub(super) fn draw_band<S: Simd>(
    simd: S,
    job: Job<'_>,
    setup: &Setup,
    row: i32,
    band: &mut Band<'_>,
) {
    let mut queue = Queue { blocks: [Block::default(); QUEUE], length: 0 };
    let mut addressing = Addressing::default();
    for bin in setup.bins.row(row) {
        let entries = &setup.bins.entries[bin.entries.start as usize..bin.entries.end as usize];
        let triangle = |entry: &u32| &setup.triangles[*entry as usize];
        for run in entries.chunk_by(|a, b| triangle(a).command == triangle(b).command) {
            let draw = match &job.batch.commands[triangle(&run[0]).command as usize] {
                MeshCommand::Draw(draw) => draw,
                MeshCommand::Clear(clear) => {
                    band.clear(clear);
                    continue;
                }
            };
            let paint = Paint::new(job, draw.style);
            addressing.prepare(draw.style.texture.zip(paint.texture));
            let rows = Rows::of(job, draw, band.area);
            for entry in run {
                scan(simd, triangle(entry), &rows, (&paint, &addressing), &mut queue, band);
                if paint.writes_depth_late() {
                    queue.flush(simd, &paint, band);
                }
            }
            queue.flush(simd, &paint, band);
        }
    }
}

struct Queue {
    blocks: [Block; QUEUE],
    length: usize,
}

impl Queue {
    #[inline(always)]
    fn flush<S: Simd>(&mut self, simd: S, paint: &Paint<'_>, band: &mut Band<'_>) {
        if self.length > 0 {
            finish(simd, &mut self.blocks[..std::mem::take(&mut self.length)], paint, band);
        }
    }
}

#[simd]
#[inline(never)]
fn finish<S: Simd>(simd: S, blocks: &mut [Block], paint: &Paint<'_>, band: &mut Band<'_>) {
    sample::sample(simd, blocks, paint.texture);
    combine::combine(simd, blocks, paint, band);
}

/// By row of a band, the first column that a draw may touch and the one after its last.
struct Rows([[i32; 2]; 32]);

impl Rows {
    #[inline(always)]
    fn of(job: Job<'_>, draw: &Draw, band: Area) -> Self {
        let mut rows = [[draw.bounds.left, draw.bounds.right]; _];
        if let Some(first) = draw.spans {
            let shared = draw.bounds.intersect(band);
            let spans =
                &job.batch.spans[first as usize + (shared.top - draw.bounds.top) as usize..];
            let own =
                &mut rows[(shared.top - band.top) as usize..(shared.bottom - band.top) as usize];
            for ([left, right], span) in own.iter_mut().zip(spans) {
                (*left, *right) = ((*left).max(span.left.into()), (*right).min(span.right.into()));
            }
        }
        Self(rows)
    }
}

/// The weights of a triangle's second and third corners at the pixels of a block.
#[derive(Clone, Copy)]
struct Weights<S: Simd>(f32x8<S>, f32x8<S>);

impl<S: Simd> Weights<S> {
    /// Held to the triangle, since a sliver's planes are steep and their rounding large.
    #[inline(always)]
    fn new(nearness: f32x8<S>, second: f32x8<S>, third: f32x8<S>) -> Self {
        let one = f32x8::splat(nearness.token(), 1.0);
        let distance = one / nearness;
        let second = (second * distance).max(0.0).min(one);
        Self(second, (third * distance).max(0.0).min(one - second))
    }

    /// From a value at the first corner, and what the others have more.
    #[inline(always)]
    fn mix(self, [first, second, third]: [f32; 3]) -> f32x8<S> {
        self.1.mul_add(third, self.0.mul_add(second, first))
    }
}

#[inline(always)]
fn whole<S: Simd>(channel: f32x8<S>) -> u32x8<S> {
    channel.to_int::<i32x8<S>>().cast_unsigned()
}

#[inline(always)]
fn scan<S: Simd>(
    simd: S,
    triangle: &Triangle,
    rows: &Rows,
    (paint, addressing): (&Paint<'_>, &Addressing),
    queue: &mut Queue,
    band: &mut Band<'_>,
) {
    let Triangle { planes: [origin, per_column, per_row], offset, detail, uvs, .. } = triangle;
    let lanes = i32x8::from_fn(simd, |lane| lane as i32);
    let [bias, bound] = paint.depth_range;
    let early_write = -i32::from(paint.style.state.writes_depth && !paint.writes_depth_late());
    let has_alpha = paint.style.state.factors.is_some() || paint.threshold.is_some();
    // Colours run to 256, and are rounded when they are cut to whole numbers.
    let [first, second, third] = triangle.colors.map(|color| color * (256.0 / 255.0));
    let first = first + if paint.style.premultiplied { 0.0 } else { 0.5 };
    let colors = [0, 1, 2, 3].map(|channel| [first[channel], second[channel], third[channel]]);

    let area = triangle.bounds.intersect(band.area);
    for y in area.top..area.bottom {
        let row = (y - band.area.top) as usize;
        let [left, right] =
            triangle.edges[usize::from(y >= triangle.middle)].map(|edge| (edge.at(y) >> 32) as i32);
        let [first, end] = rows.0[row % 32];
        let (mut x, end) = (left.max(first), right.min(end));
        let down = y as f32 + offset[1];
        let start = *origin + *per_row * down;
        while x < end {
            let (column, columns) = (x, lanes + x);
            x += LANES as i32;
            let across = columns.to_float::<f32x8<S>>() + offset[0];
            let held = &mut band.depths[row * band.stride + column as usize..][..LANES];
            let (depth, old) =
                (across.mul_add(per_column.x, start.x).max(0.0), f32x8::from_slice(simd, held));
            let difference = depth.bitcast::<i32x8<S>>() - old.bitcast::<i32x8<S>>();
            let passes = (difference + bias).simd_lt(bound) & columns.simd_lt(end);
            if !passes.any_true() {
                continue;
            }
            let mask = passes.select(i32x8::splat(simd, -1), i32x8::splat(simd, 0));
            (old.bitcast::<i32x8<S>>() + (difference & mask & early_write))
                .bitcast::<f32x8<S>>()
                .store_slice(held);

            let nearness = across.mul_add(per_column.y, start.y);
            let weights = Weights::new(
                nearness,
                across.mul_add(per_column.z, start.z),
                across.mul_add(per_column.w, start.w),
            );
            let block = &mut queue.blocks[queue.length % QUEUE];
            let (mut red, mut green, mut blue) =
                (weights.mix(colors[0]), weights.mix(colors[1]), weights.mix(colors[2]));
            let mut alpha = u32x8::splat(simd, 0);
            if has_alpha {
                let mut opacity = weights.mix(colors[3]);
                if paint.style.premultiplied {
                    let share = opacity * (1.0 / 256.0);
                    (red, green) = (red.mul_add(share, 0.5), green.mul_add(share, 0.5));
                    (blue, opacity) = (blue.mul_add(share, 0.5), opacity + 0.5);
                }
                alpha = whole(opacity) << 16;
                depth.store_array(&mut block.depth);
            }
            (whole(red) | whole(blue) << 16).store_array(&mut block.color[0]);
            (whole(green) | alpha).store_array(&mut block.color[1]);
            mask.store_array(&mut block.mask);
            (block.column, block.row) = (column as u32, row as u32);
            if paint.texture.is_some() {
                let level = match detail.level {
                    Some(level) => level.into(),
                    None => {
                        let middle = (column + end.min(x) - 1) as f32 * 0.5 + offset[0];
                        detail.level_at(middle, down, start.y + per_column.y * middle)
                    }
                };
                addressing.locate([weights.mix(uvs[0]), weights.mix(uvs[1])], level, block);
            }
            queue.length += 1;
            if queue.length == QUEUE {
                queue.flush(simd, paint, band);
            }
        }
    }
}
