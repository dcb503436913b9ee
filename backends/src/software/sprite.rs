//! A sprite compiled for RGBA targets: flat lists of eight-pixel chunks, sorted by what they need.
//!
//! Transparent parts are gone, indices are already colours, and a list is drawn by one loop with no
//! branch on its contents, so the cost is close to that of the stores.

use super::band::Band;
use super::blend::Operation;
use super::lanes::{self, LANES, Pixels, Wide};
use super::texels::Texels;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use rastrum_core::abi::Point;
use rastrum_core::area::Area;
use rastrum_core::batch::{Batch, Combine, Command, Direct};
use rastrum_core::color::{ALPHA, WHITE, alpha};
use rastrum_core::images::Images;
use std::ops::Range;

/// The most texels along a side of a compiled sprite.
pub(super) const MAX_SIDE: u16 = 512;

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Chunk([u32; LANES]);

/// The lists, in order: chunks that are all opaque, those with opaque and transparent pixels only,
/// and the rest.
const OPAQUE: usize = 0;
const KEYED: usize = 1;
const SOFT: usize = 2;

#[derive(Default)]
pub(super) struct Sprite {
    /// No pixel that is not zero is in two of them.
    chunks: Vec<Chunk>,
    /// Of each chunk's first pixel, from the sprite's corner.
    places: Vec<[u16; 2]>,
    /// For each row and for the end, where it starts in each list.
    rows: Vec<[u16; 3]>,
    /// Chunks lie within it, unless it is less than one chunk.
    width: usize,
    has_soft: bool,
}

/// Working memory for compiling.
#[derive(Default)]
pub(super) struct Compiler {
    line: Vec<u32>,
    lists: [Vec<([u16; 2], Chunk)>; 3],
}

impl Compiler {
    /// Replaces a sprite's contents with the samples of a source, flips applied.
    pub fn compile(
        &mut self,
        sprite: &mut Sprite,
        images: &Images,
        batch: &Batch,
        direct: &Direct,
    ) {
        let (texels, stride) = Texels::of(images, batch, direct.image, direct.lookup);
        let [left, _, width, height] = direct.rect;
        let padded = usize::from(width).max(LANES);
        self.line.clear();
        self.line.resize(padded, 0);
        self.lists.iter_mut().for_each(Vec::clear);
        sprite.rows.clear();
        for y in 0..height {
            sprite.rows.push(self.lists.each_ref().map(|list| list.len() as u16));
            let row = direct.texel(direct.corner.x, direct.corner.y + i32::from(y)).y as u32;
            let own = &mut self.line[..width.into()];
            texels.run(row * stride + u32::from(left), own);
            if direct.flip_x {
                own.reverse();
            }
            self.cut_line(y);
        }
        let lengths = self.lists.each_ref().map(|list| list.len() as u16);
        sprite.rows.push(lengths);
        for row in &mut sprite.rows {
            (row[KEYED], row[SOFT]) =
                (row[KEYED] + lengths[OPAQUE], row[SOFT] + lengths[OPAQUE] + lengths[KEYED]);
        }
        sprite.chunks.clear();
        sprite.places.clear();
        let total = self.lists.iter().map(Vec::len).sum();
        sprite.chunks.reserve_exact(total);
        sprite.places.reserve_exact(total);
        for &(place, chunk) in self.lists.iter().flatten() {
            sprite.places.push(place);
            sprite.chunks.push(chunk);
        }
        (sprite.width, sprite.has_soft) = (width.into(), lengths[SOFT] > 0);
    }

    /// Starts a chunk at each pixel that is there and that no chunk has yet.
    fn cut_line(&mut self, y: u16) {
        let mut done = 0;
        while let Some(skipped) = self.line[done..].iter().position(|&pixel| pixel != 0) {
            let x = (done + skipped).min(self.line.len() - LANES);
            let chunk: [u32; LANES] =
                std::array::from_fn(|lane| if x + lane < done { 0 } else { self.line[x + lane] });
            let all =
                |test: fn(u32) -> bool| chunk.iter().fold(true, |all, &pixel| all & test(pixel));
            let list =
                match (all(|pixel| pixel >= ALPHA), all(|pixel| pixel >= ALPHA || pixel == 0)) {
                    (true, _) => OPAQUE,
                    (_, true) => KEYED,
                    _ => SOFT,
                };
            self.lists[list].push(([x as u16, y], Chunk(chunk)));
            done = x + LANES;
        }
    }
}

/// Where one draw of a sprite goes.
struct Placement<'a, 'b> {
    band: &'a mut Band<'b, u32>,
    /// Where the sprite's corner is in the band's pixels, modulo the size of a word.
    corner: usize,
    /// The sprite's columns that are drawn, unless every chunk can be written whole.
    columns: Option<Range<usize>>,
}

impl Sprite {
    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.chunks.capacity() * (size_of::<Chunk>() + size_of::<[u16; 2]>())
            + self.rows.capacity() * size_of::<[u16; 3]>()
    }

    /// Each pixel that is there: its place in the sprite, and its number for [`Self::set_pixel`].
    pub fn pixels(&self) -> impl Iterator<Item = (Point, u32)> {
        self.places.iter().zip(&self.chunks).zip(0..).flat_map(|((&[x, y], chunk), index)| {
            let there = (0..LANES as u32).filter(|&lane| chunk.0[lane as usize] != 0);
            there.map(move |lane| {
                (Point { x: i32::from(x) + lane as i32, y: y.into() }, index * LANES as u32 + lane)
            })
        })
    }

    /// Gives a pixel another colour of the same alpha.
    #[inline]
    pub fn set_pixel(&mut self, number: u32, color: u32) {
        self.chunks[number as usize / LANES].0[number as usize % LANES] = color;
    }

    /// Draws the part in `area`, for a command in which an all-zero sample changes nothing.
    #[inline(always)]
    pub fn draw<S: Simd>(
        &self,
        simd: S,
        command: &Command,
        corner: Point,
        area: Area,
        band: &mut Band<'_, u32>,
    ) {
        let (top, bottom) = (
            self.rows[(area.top - corner.y) as usize],
            self.rows[(area.bottom - corner.y) as usize],
        );
        let list = |list: usize| usize::from(top[list])..usize::from(bottom[list]);
        let columns = (area.left - corner.x) as usize..(area.right - corner.x) as usize;
        let whole = columns.len() == self.width && corner.x + LANES as i32 <= band.area.right;
        let mut to = Placement {
            corner: band
                .offset(area.left, area.top)
                .wrapping_sub((area.top - corner.y) as usize * band.stride + columns.start),
            columns: (!whole).then_some(columns),
            band,
        };
        if command.color != WHITE
            || command.silhouette
            || !matches!(command.combine, Combine::Over | Combine::Replace)
        {
            return draw_colored(simd, self, command, [list(OPAQUE), list(KEYED), list(SOFT)], to);
        }
        self.draw_list(
            simd,
            list(OPAQUE),
            &mut to,
            #[inline(always)]
            |chunk, _| chunk,
        );
        self.draw_list(
            simd,
            list(KEYED),
            &mut to,
            #[inline(always)]
            |chunk, below| chunk.simd_eq(0).select(below, chunk),
        );
        if self.has_soft {
            self.draw_list(
                simd,
                list(SOFT),
                &mut to,
                #[inline(always)]
                |chunk, below| lanes::over(chunk, below),
            );
        }
    }

    #[inline(always)]
    fn draw_list<S: Simd>(
        &self,
        simd: S,
        list: Range<usize>,
        to: &mut Placement<'_, '_>,
        combine: impl Fn(Pixels<S>, Pixels<S>) -> Pixels<S>,
    ) {
        let (pixels, stride, corner) = (&mut *to.band.pixels, to.band.stride, to.corner);
        let chunks = self.places[list.clone()].iter().zip(&self.chunks[list]);
        let Some(columns) = to.columns.clone() else {
            for (&[x, y], chunk) in chunks {
                let at = corner.wrapping_add(usize::from(y) * stride + usize::from(x));
                let block = &mut pixels[at..][..LANES];
                combine(Pixels::load_array_ref(simd, &chunk.0), Pixels::from_slice(simd, block))
                    .store_slice(block);
            }
            return;
        };
        for (&[x, y], chunk) in chunks {
            let (x, row) = (usize::from(x), corner.wrapping_add(usize::from(y) * stride));
            let (first, end) = (x.max(columns.start), (x + LANES).min(columns.end));
            if first < end {
                let source = Pixels::load_array_ref(simd, &chunk.0);
                let source =
                    if first == x { source } else { lanes::load(simd, &chunk.0[first - x..]) };
                let block = &mut pixels[row.wrapping_add(first)..];
                lanes::update(
                    simd,
                    block,
                    end - first,
                    #[inline(always)]
                    |_, below| combine(source, below),
                );
            }
        }
    }
}

/// Draws a sprite that is tinted, a silhouette, added or multiplied.
#[simd]
fn draw_colored<S: Simd>(
    simd: S,
    sprite: &Sprite,
    command: &Command,
    lists: [Range<usize>; 3],
    to: Placement<'_, '_>,
) {
    let (color, mut to) = (Pixels::splat(simd, command.color), to);
    let combine = if command.combine == Combine::Replace { Combine::Over } else { command.combine };
    let operation = Operation {
        combine,
        silhouette: command.silhouette,
        tinted: command.color != WHITE,
        ..Operation::OVER
    };
    let is_flat = command.silhouette && combine == Combine::Over && alpha(command.color) == 255;
    let tint = Wide::of(color);
    for (kind, list) in lists.into_iter().enumerate() {
        if is_flat && kind != SOFT {
            sprite.draw_list(
                simd,
                list,
                &mut to,
                #[inline(always)]
                |chunk, below| chunk.simd_eq(0).select(below, color),
            );
        } else {
            sprite.draw_list(
                simd,
                list,
                &mut to,
                #[inline(always)]
                |chunk, below| operation.apply(chunk, tint, chunk, below),
            );
        }
    }
}
