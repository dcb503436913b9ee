//! A sprite of indices compiled to upright strips, 32 pixels wide and trimmed to their own rows.
//!
//! The remap and the flips are applied. Each index is stored exclusive-ored with a *blank* index
//! that the sprite does not use, so that zero means no pixel.

use super::texels::Texels;
use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x32};
use rastrum_core::abi::Point;
use rastrum_core::area::Area;
use rastrum_core::batch::Direct;
use rastrum_core::color::alpha;
use std::ops::Range;

pub(super) const WIDTH: usize = 32;

#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(32))]
pub(super) struct Row(pub [u8; WIDTH]);

#[derive(Clone, Copy)]
struct Strip {
    top: u16,
    bottom: u16,
    /// In `Strips::rows`.
    first: u16,
}

#[derive(Default)]
pub(super) struct Strips {
    pub rows: Box<[Row]>,
    strips: Box<[Strip]>,
    pub blank: u8,
}

/// The part of a strip that falls in some area of the target.
#[derive(Clone)]
pub(super) struct Piece {
    /// The target pixel of its first row's first lane.
    pub corner: Point,
    /// In `Strips::rows`. Not empty.
    pub rows: Range<u16>,
    /// The lanes that are drawn. They may run past the last.
    lanes: [i8; 2],
}

impl Piece {
    #[inline(always)]
    pub fn lanes<S: Simd>(&self, simd: S) -> mask8x32<S> {
        let numbers = u8x32::from_fn(simd, |lane| lane as u8).cast_signed();
        numbers.simd_ge(self.lanes[0]) & numbers.simd_lt(self.lanes[1])
    }
}

impl Strips {
    /// Compiles a source whose samples are indices. Without a `blank`, any unused index will do.
    /// `None` if there is none, or if the sprite uses the one given.
    pub fn compile(
        texels: Texels<'_>,
        stride: u32,
        direct: &Direct,
        blank: Option<u8>,
        samples: &mut Vec<u32>,
    ) -> Option<Self> {
        let [width, height] = direct.size().map(|side| side as usize);
        let padded = width.next_multiple_of(WIDTH);
        samples.clear();
        samples.resize(padded * height, 0);
        for (y, line) in (direct.corner.y..).zip(samples.chunks_exact_mut(padded)) {
            texels.direct_row(direct, stride, direct.corner.x, y, &mut line[..width]);
        }
        let is_there = |sample: &u32| alpha(*sample) >= 128;
        let mut used = [false; 256];
        samples
            .iter()
            .filter(|sample| is_there(sample))
            .for_each(|&sample| used[usize::from(sample as u8)] = true);
        let blank =
            blank.map_or(0..=255, |only| only..=only).find(|&index| !used[usize::from(index)])?;

        let (mut rows, mut strips) = (Vec::new(), Vec::new());
        for left in (0..padded).step_by(WIDTH) {
            let row = |y: usize| &samples[y * padded + left..][..WIDTH];
            let top = (0..height).find(|&y| row(y).iter().any(is_there)).unwrap_or(height);
            let bottom =
                (top..height).rfind(|&y| row(y).iter().any(is_there)).map_or(top, |last| last + 1);
            strips.push(Strip { top: top as u16, bottom: bottom as u16, first: rows.len() as u16 });
            for y in top..bottom {
                let mut stored = Row::default();
                for (index, sample) in stored.0.iter_mut().zip(row(y)) {
                    *index = if is_there(sample) { *sample as u8 ^ blank } else { 0 };
                }
                rows.push(stored);
            }
        }
        Some(Self { rows: rows.into(), strips: strips.into(), blank })
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.rows) + size_of_val(&*self.strips)
    }

    /// Gives the pieces that draw the target pixels in `area`, for a sprite with this corner.
    #[inline(always)]
    pub fn for_each_piece(&self, corner: Point, area: Area, mut visit: impl FnMut(Piece)) {
        let [left, right] = [area.left - corner.x, area.right - corner.x];
        let [top, bottom] = [area.top - corner.y, area.bottom - corner.y].map(|y| y as u16);
        let first = left as usize / WIDTH;
        for (strip, x) in self.strips[first..(right as usize).div_ceil(WIDTH)]
            .iter()
            .zip((first as i32..).map(|n| n * WIDTH as i32))
        {
            let (top, bottom) = (top.max(strip.top), bottom.min(strip.bottom));
            if top < bottom {
                visit(Piece {
                    corner: Point { x: corner.x + x, y: corner.y + i32::from(top) },
                    rows: strip.first + (top - strip.top)..strip.first + (bottom - strip.top),
                    lanes: [(left - x).max(0) as i8, (right - x).min(WIDTH as i32) as i8],
                });
            }
        }
    }
}
