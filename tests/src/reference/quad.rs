//! One quad: from a world pixel to a texel, to a sample, to the target.

use super::color::{blend, mul, premultiply};
use super::view::{Axis, showing};
use super::{Picture, Reference};
use crate::{Bitmap, Texels, overlap, rect};
use rastrum_core::abi::*;

const ONE: i64 = 65536;

/// A quad, and the resources that it names.
pub(super) struct Stroke<'a> {
    quad: &'a Quad,
    on_indices: bool,
    image: Option<&'a Picture>,
    mask: Option<&'a Picture>,
    palette: Option<&'a [Color; 256]>,
    remap: Option<&'a Vec<u8>>,
    table: Option<&'a Vec<u8>>,
    translucency: Option<&'a Vec<u8>>,
    source: Rect,
    area: Rect,
}

/// U or V at one pixel.
#[derive(Clone, Copy)]
struct Position {
    at: i64,
    /// The most that it changes by for one pixel.
    step: i64,
    /// Of the source rectangle, in texels.
    size: i64,
}

impl<'a> Stroke<'a> {
    pub fn new(all: &'a Reference, canvas: &CanvasDesc, quad: &'a Quad) -> Self {
        let image = (quad.image.id != 0).then(|| &all.images[&quad.image.id]);
        let source = image.map_or(Rect::default(), |image| image.bitmap.part(quad.source));
        let (width, height) = match (quad.width, quad.height) {
            (0, 0) if quad.flags & QUAD_FLIP_DIAGONAL != 0 => (source.height, source.width),
            (0, 0) => (source.width, source.height),
            size => size,
        };
        Self {
            quad,
            on_indices: false,
            image,
            mask: (quad.mask.id != 0).then(|| &all.images[&quad.mask.id]),
            palette: all.palettes.get(&quad.palette.id).or(all.palettes.get(&canvas.palette.id)),
            remap: all.tables.get(&quad.remap.id),
            table: all.tables.get(&quad.table.id),
            translucency: all.tables.get(&canvas.translucency.id),
            source,
            area: rect(quad.x, quad.y, width, height),
        }
    }

    pub fn draw(mut self, target: &mut Bitmap, columns: &Axis, rows: &Axis) {
        self.on_indices = target.texels.is_indexed();
        let area = if self.has(QUAD_CLIP) { overlap(self.area, self.quad.clip) } else { self.area };
        let columns = showing(columns, area.x, area.width);
        for &(y, world_y) in showing(rows, area.y, area.height) {
            for &(x, world_x) in columns {
                let (i, j) = (world_x - self.area.x, world_y - self.area.y);
                if let Some(result) = self.result(i, j, target.get(x, y)) {
                    target.set(x, y, result);
                }
            }
        }
    }

    fn has(&self, flag: u32) -> bool {
        self.quad.flags & flag != 0
    }

    /// What pixel (i, j) of the quad turns `d` into, unless it leaves it alone.
    fn result(&self, i: i32, j: i32, d: [u8; 4]) -> Option<[u8; 4]> {
        let i = if self.has(QUAD_FLIP_X) { self.area.width - 1 - i } else { i };
        let j = if self.has(QUAD_FLIP_Y) { self.area.height - 1 - j } else { j };
        let m = self.mask_at(i, j);
        let t = self.image.map_or(Some([255; 4]), |image| self.sample_at(image, i, j))?;
        if self.on_indices {
            self.on_index(t, m, d[0]).map(|index| [index, 0, 0, 0])
        } else {
            self.on_color(t, m, d)
        }
    }

    fn mask_at(&self, i: i32, j: i32) -> u8 {
        let Some(mask) = self.mask else { return 255 };
        let (x, y) = (i - i32::from(self.quad.mask_x), j - i32::from(self.quad.mask_y));
        if self.has(QUAD_REPEAT_MASK) {
            mask.coverage(x.rem_euclid(mask.bitmap.width), y.rem_euclid(mask.bitmap.height))
        } else {
            mask.coverage(x, y)
        }
    }

    fn sample_at(&self, image: &Picture, i: i32, j: i32) -> Option<[u8; 4]> {
        let (quad, Rect { width, height, .. }) = (self.quad, self.area);
        let (i, j, width, height) = if self.has(QUAD_FLIP_DIAGONAL) {
            (j, i, height, width)
        } else {
            (i, j, width, height)
        };
        let position = |start: i64, steps: [i32; 2], pixel: i32, pixels: i32, size: i32| {
            let (size, [per_i, per_j]) = (i64::from(size), steps.map(i64::from));
            let (at, step) = if self.has(QUAD_STEPPED) {
                (start + i64::from(i) * per_i + i64::from(j) * per_j, per_i.abs().max(per_j.abs()))
            } else {
                let step = if self.has(QUAD_REPEAT) { ONE } else { size * ONE / i64::from(pixels) };
                (start + step / 2 + i64::from(pixel) * step, step)
            };
            let at = if self.has(QUAD_REPEAT) { at.rem_euclid(size * ONE) } else { at };
            (0..size * ONE).contains(&at).then_some(Position { at, step, size })
        };
        let u = position(quad.u, [quad.du_dx, quad.du_dy], i, width, self.source.width)?;
        let v = position(quad.v, [quad.dv_dx, quad.dv_dy], j, height, self.source.height)?;
        let sample =
            |x: i64, y: i64| self.sample(image, self.source.x + x as i32, self.source.y + y as i32);
        if quad.filter == FILTER_NEAREST {
            return Some(sample(u.at >> 16, v.at >> 16));
        }
        let (([left, right], across), ([top, bottom], down)) = (self.taps(u), self.taps(v));
        let row = |y| mix(sample(left, y), sample(right, y), across);
        Some(mix(row(top), row(bottom), down))
    }

    /// The two texels that a filter mixes along one axis, and the weight of the second.
    fn taps(&self, Position { at, step, size }: Position) -> ([i64; 2], i64) {
        let sharpness = ((ONE + step) / (step + 1)).min(255);
        let k = if self.quad.filter == FILTER_SHARP { sharpness } else { 1 };
        let p = at - 32768;
        let weight = (((p & 65535) - 32768) * k + 32768).clamp(0, 65536) >> 8;
        let inside = |texel: i64| {
            if self.has(QUAD_REPEAT) { texel.rem_euclid(size) } else { texel.clamp(0, size - 1) }
        };
        ([p >> 16, (p >> 16) + 1].map(inside), weight)
    }

    fn sample(&self, image: &Picture, x: i32, y: i32) -> [u8; 4] {
        match image.bitmap.texels {
            Texels::Rgba => image.bitmap.get(x, y),
            Texels::Alpha => [image.bitmap.get(x, y)[0]; 4],
            Texels::Index | Texels::IndexCoverage => {
                let own_key = image.key_index().filter(|_| !self.has(QUAD_NO_KEY));
                let key = if self.has(QUAD_KEY) { Some(self.quad.key) } else { own_key };
                match image.index(x, y, key).and_then(|t| self.remapped(t)) {
                    None => [0; 4],
                    Some(s) if self.on_indices => [s, 0, 0, 255],
                    Some(s) => self.entry(s),
                }
            }
        }
    }

    fn remapped(&self, t: u8) -> Option<u8> {
        let at = usize::from(self.quad.remap_row) * 256 + usize::from(t);
        let s = self.remap.map_or(t, |remap| remap[at]);
        (!(self.has(QUAD_KEY_REMAPPED) && s == self.quad.key)).then_some(s)
    }

    fn entry(&self, index: u8) -> [u8; 4] {
        self.palette.map_or([255; 4], |palette| premultiply(palette[usize::from(index)]))
    }

    fn draws_constant(&self) -> bool {
        self.has(QUAD_SILHOUETTE)
            || self.image.is_none_or(|image| image.bitmap.texels == Texels::Alpha)
    }

    fn on_color(&self, t: [u8; 4], m: u8, d: [u8; 4]) -> Option<[u8; 4]> {
        let quad = self.quad;
        let has_holes = self.image.is_some_and(|image| image.bitmap.texels != Texels::Rgba);
        if quad.blend == BLEND_REPLACE && has_holes && t == [0; 4] {
            return None;
        }
        let t = if self.draws_constant() { [t[3]; 4] } else { t };
        let c = if !self.draws_constant() && !self.has(QUAD_TINT) {
            [255; 4]
        } else if self.has(QUAD_COLOR_FROM_INDEX) {
            self.remapped(quad.index).map_or([0; 4], |index| self.entry(index))
        } else {
            premultiply(quad.color)
        };
        let s = std::array::from_fn(|n| mul(mul(t[n], mul(c[n], 255 - quad.transparency)), m));
        Some(blend(quad.blend, s, d, m))
    }

    fn on_index(&self, t: [u8; 4], m: u8, d: u8) -> Option<u8> {
        let quad = self.quad;
        if t[3] < 128 || m < 128 || quad.transparency == 255 {
            return None;
        }
        let s = if self.draws_constant() { self.remapped(quad.index)? } else { t[0] };
        let (table, base) = match (self.table, self.translucency) {
            (Some(table), _) => (table, i64::from(quad.table_row)),
            (None, Some(table)) if quad.transparency != 0 => {
                let n = table.len() as i64 / 65536;
                let level =
                    ((i64::from(255 - quad.transparency) * (n + 1) + 127) / 255).clamp(1, n);
                (table, (level - 1) * 256)
            }
            _ => return Some(s),
        };
        let row = usize::try_from(base + i64::from(s)).ok()?;
        let result = *table.get(row * 256 + usize::from(d))?;
        (!(self.has(QUAD_KEY_RESULT) && result == quad.key)).then_some(result)
    }
}

fn mix(a: [u8; 4], b: [u8; 4], weight: i64) -> [u8; 4] {
    std::array::from_fn(|c| {
        ((i64::from(a[c]) * (256 - weight) + i64::from(b[c]) * weight + 128) >> 8) as u8
    })
}
