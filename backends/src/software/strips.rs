//! A sprite of indices compiled to upright strips, 32 pixels wide and trimmed to their own rows.
//!
//! The remap and the flips are applied. Each index is stored exclusive-ored with a *blank* index
//! that the sprite does not use, so that zero means no pixel.

use super::cache::MAX_SIDE;
use super::texels::Texels;
use fearless_simd::prelude::*;
use fearless_simd::u8x32;
use rastrum_core::abi::Point;
use rastrum_core::area::Area;
use rastrum_core::batch::Direct;
use rastrum_core::color::alpha;
use rastrum_core::simd::prefetch_lines;
use std::ops::Range;

pub(super) const WIDTH: usize = 32;

#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(32))]
pub(super) struct Row(pub [u8; WIDTH]);

#[derive(Clone, Copy, Default)]
struct Strip {
    top: u16,
    bottom: u16,
    /// In `Strips::rows`.
    first: u16,
}

#[repr(C)]
pub(super) struct Strips {
    rows: Box<[Row]>,
    pub blank: u8,
    /// In line, to save a cache miss.
    strips: [Strip; MAX_SIDE as usize / WIDTH],
}

/// The first lane of a strip that is drawn, and the one after the last.
#[derive(Clone, Copy)]
pub(super) struct Lanes([u8; 2]);

impl Lanes {
    /// 255 in each of them.
    #[inline(always)]
    pub fn mask<S: Simd>(self, simd: S) -> u8x32<S> {
        static WINDOW: [[u8; WIDTH]; 2] = [[255; WIDTH], [0; WIDTH]];
        let before =
            |lane: u8| &WINDOW.as_flattened()[WIDTH - usize::from(lane).min(WIDTH)..][..WIDTH];
        u8x32::from_slice(simd, before(self.0[1])) & !u8x32::from_slice(simd, before(self.0[0]))
    }
}

/// A source whose samples are indices, read for compiling.
pub(super) struct Indices<'a> {
    samples: &'a [u32],
    pub width: usize,
    pub height: usize,
    blank: u8,
}

fn is_there(sample: &u32) -> bool {
    alpha(*sample) >= 128
}

impl<'a> Indices<'a> {
    /// Without a `blank`, any unused index will do. `None` if there is none, or if the sprite uses
    /// the one given.
    pub fn read(
        texels: Texels<'_>,
        stride: u32,
        direct: &Direct,
        blank: Option<u8>,
        samples: &'a mut Vec<u32>,
    ) -> Option<Self> {
        let [width, height] = direct.size().map(|side| side as usize);
        samples.resize(width * height, 0);
        for (y, line) in (direct.corner.y..).zip(samples.chunks_exact_mut(width.max(1))) {
            texels.direct_row(direct, stride, direct.corner.x, y, line);
        }
        let mut used = [false; 256];
        samples
            .iter()
            .filter(|sample| is_there(sample))
            .for_each(|&sample| used[usize::from(sample as u8)] = true);
        let blank =
            blank.map_or(0..=255, |only| only..=only).find(|&index| !used[usize::from(index)])?;
        Some(Self { samples, width, height, blank })
    }

    fn row(&self, y: usize) -> &[u32] {
        &self.samples[y * self.width..][..self.width]
    }

    /// The first of some columns that has a pixel in a row.
    pub fn first_in(&self, y: usize, columns: Range<usize>) -> Option<usize> {
        Some(columns.start + self.row(y)[columns].iter().position(is_there)?)
    }

    /// The stored form of the pixels from one on.
    pub fn stored(&self, x: usize, y: usize) -> Row {
        let mut stored = Row::default();
        for (index, sample) in stored.0.iter_mut().zip(&self.row(y)[x..]) {
            *index = if is_there(sample) { *sample as u8 ^ self.blank } else { 0 };
        }
        stored
    }
}

impl Strips {
    pub fn compile(indices: &Indices<'_>) -> Self {
        let Indices { width, height, blank, .. } = *indices;
        let (mut rows, mut strips) = (Vec::new(), [Strip::default(); _]);
        for (strip, left) in strips.iter_mut().zip((0..width).step_by(WIDTH)) {
            let has_pixel =
                |&y: &usize| indices.first_in(y, left..width.min(left + WIDTH)).is_some();
            let top = (0..height).find(has_pixel).unwrap_or(height);
            let bottom = (top..height).rfind(has_pixel).map_or(top, |last| last + 1);
            *strip = Strip { top: top as u16, bottom: bottom as u16, first: rows.len() as u16 };
            rows.extend((top..bottom).map(|y| indices.stored(left, y)));
        }
        Self { rows: rows.into(), strips, blank }
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.rows)
    }

    /// Asks for about the first rows that are drawn from one on.
    #[inline(always)]
    pub fn prefetch(&self, row: usize) {
        prefetch_lines(self.rows.as_ptr().wrapping_add(row), 6);
    }

    /// For a sprite with this corner, gives each piece of a strip that draws in `area`: the target
    /// pixel of its first row's first lane, its rows, and its lanes.
    #[inline(always)]
    pub fn for_each_piece<'a>(
        &'a self,
        corner: Point,
        area: Area,
        mut visit: impl FnMut(Point, &'a [Row], Lanes),
    ) {
        let [left, right, top, bottom] = [
            area.left - corner.x,
            area.right - corner.x,
            area.top - corner.y,
            area.bottom - corner.y,
        ];
        let mut x = left & !(WIDTH as i32 - 1);
        while x < right {
            let strip = self.strips[x as usize / WIDTH % self.strips.len()];
            let (top, bottom) = (top.max(strip.top.into()), bottom.min(strip.bottom.into()));
            if top < bottom {
                let first = usize::from(strip.first) + (top - i32::from(strip.top)) as u16 as usize;
                let rows = &self.rows[first..first + (bottom - top) as u16 as usize];
                let lanes = Lanes([(left - x).max(0) as u8, (right - x).min(WIDTH as i32) as u8]);
                visit(Point { x: corner.x + x, y: corner.y + top }, rows, lanes);
            }
            x += WIDTH as i32;
        }
    }
}
