//! Random quads that are valid for their target, with a chosen set of features.

use super::{around, byte, bytes, color, colors, flags, one_in, part, pick, real};
use crate::{Rig, Target, Texels, rect};
use fastrand::Rng;
use rastrum_core::abi::*;

/// The most bytes that a repeated rectangle may span under the smallest binding.
const MOST_REPEATED_BYTES: i32 = 250_000;
const REMAP_ROWS: usize = 5;
const ONE: i32 = 65536;

/// One way in which a quad differs from a plain sprite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Feature {
    Fill,
    Atlas,
    Mirror,
    Flips,
    Scale,
    Step,
    Turn,
    Repeat,
    Phase,
    Filter,
    Clip,
    Mask,
    Key,
    Remap,
    KeyRemapped,
    Silhouette,
    Tint,
    ColorFromIndex,
    Transparency,
    /// A blend mode, or on an indexed target a blend table.
    Blend,
    Marker,
}

impl Feature {
    /// In the order in which they are applied.
    #[rustfmt::skip]
    pub const ALL: [Self; 21] = [
        Self::Fill, Self::Atlas, Self::Mirror, Self::Flips, Self::Scale, Self::Step, Self::Turn,
        Self::Repeat, Self::Phase, Self::Filter, Self::Clip, Self::Mask, Self::Key, Self::Remap,
        Self::KeyRemapped, Self::Silhouette, Self::Tint, Self::ColorFromIndex, Self::Transparency,
        Self::Blend, Self::Marker,
    ];

    /// Those of an ordinary game's unscaled sprites, for which backends have tuned paths.
    pub const PLAIN: [Self; 6] =
        [Self::Atlas, Self::Mirror, Self::Clip, Self::Remap, Self::Tint, Self::Transparency];
}

/// The resources that random quads choose from.
pub struct Stock {
    /// Sources and masks. Targets may be among them.
    pub images: Vec<Image>,
    /// Two palettes.
    pub palettes: [Palette; 2],
    /// A few rows.
    pub remap: Table,
    /// Blend tables of a few rows and of more than 256. Neither is symmetric.
    pub tables: [Table; 2],
    /// For canvases.
    pub translucency: Table,
}

impl Stock {
    /// Random palettes and tables, and these images.
    pub fn new(rig: &mut Rig, rng: &mut Rng, images: Vec<Image>) -> Self {
        let rows = [REMAP_ROWS, rng.usize(1..200), rng.usize(256..300), 256 * rng.usize(1..=3)];
        let [remap, few, many, translucency] = rows.map(|rows| table(rig, rng, rows));
        let palettes = [(); 2].map(|()| rig.palette(&colors(rng)));
        Self { images, palettes, remap, tables: [few, many], translucency }
    }

    /// A canvas that has all that these quads need.
    pub fn canvas(&self, rig: &mut Rig, target: Image) -> Target {
        let (palette, translucency) = (self.palettes[0], self.translucency);
        rig.canvas(&CanvasDesc { target, palette, translucency, ..CanvasDesc::default() })
    }

    /// A quad for `target` in or near a world `area`, with all of `features` that suit it.
    pub fn quad(
        &self,
        rig: &mut Rig,
        rng: &mut Rng,
        target: Image,
        area: Rect,
        features: &[Feature],
    ) -> Quad {
        let has = |feature| features.contains(&feature);
        let on_indices = rig.reference.bitmap(target).texels.is_indexed();
        let texels = |image| rig.reference.bitmap(image).texels;
        let others: Vec<_> = self.images.iter().copied().filter(|&image| image != target).collect();
        let mut sources = others.clone();
        sources.retain(|&image| {
            !on_indices || has(Feature::Silhouette) || texels(image) != Texels::Rgba
        });
        let mut quad =
            Quad { color: color(rng), index: byte(rng), key: byte(rng), ..Quad::default() };
        if has(Feature::Fill) || sources.is_empty() {
            (quad.width, quad.height) = size(rng, area);
        } else {
            quad.image = pick(rng, &sources);
            shape_source(rig, rng, &mut quad, area, features);
        }
        let stored = (quad.image.id != 0).then(|| rig.reference.bitmap(quad.image).texels);
        let has_indices = stored.is_some_and(Texels::is_indexed);
        let is_constant = has(Feature::Silhouette) || stored.is_none_or(|is| is == Texels::Alpha);
        let uses_index = (is_constant || has(Feature::Tint) && !on_indices)
            && (on_indices || has(Feature::ColorFromIndex));
        let source = source_of(rig, &quad);
        let size =
            if quad.width == 0 { (source.width, source.height) } else { (quad.width, quad.height) };
        Rect { x: quad.x, y: quad.y, .. } = around(rng, area, size);

        for &feature in Feature::ALL.iter().filter(|&&feature| has(feature)) {
            match feature {
                Feature::Mirror => quad.flags |= QUAD_FLIP_X,
                Feature::Flips => {
                    quad.flags ^= flags(rng, 2, &[QUAD_FLIP_X, QUAD_FLIP_Y, QUAD_FLIP_DIAGONAL]);
                }
                Feature::Turn if quad.image.id != 0 => quad = turned(rig, rng, &quad, area),
                Feature::Phase => {
                    let reach = i64::from(pick(rng, &[ONE / 2, 3 * ONE, 40 * ONE]));
                    let grain = i64::from(pick(rng, &[1, ONE / 2, ONE]));
                    quad.u += rng.i64(-reach..=reach) / grain * grain;
                    quad.v += rng.i64(-reach..=reach) / grain * grain;
                }
                Feature::Filter if !on_indices => {
                    quad.filter = rng.u8(FILTER_LINEAR..=FILTER_SHARP)
                }
                Feature::Clip => {
                    quad.flags |= QUAD_CLIP;
                    quad.clip = part(rng, rect(quad.x - 3, quad.y - 3, size.0 + 6, size.1 + 6));
                }
                Feature::Mask if !others.is_empty() => {
                    quad.mask = pick(rng, &others);
                    (quad.mask_x, quad.mask_y) = (rng.i16(-9..9), rng.i16(-9..9));
                    if rig.reference.bitmap(quad.mask).bytes.len()
                        < MOST_REPEATED_BYTES as usize / 2
                    {
                        quad.flags |= flags(rng, 2, &[QUAD_REPEAT_MASK]);
                    }
                }
                Feature::Key if has_indices => quad.flags |= pick(rng, &[QUAD_KEY, QUAD_NO_KEY]),
                Feature::Remap if has_indices || uses_index => {
                    (quad.remap, quad.remap_row) = (self.remap, rng.u16(..REMAP_ROWS as u16));
                    quad.palette = pick(rng, &[Palette::default(), self.palettes[1]]);
                }
                Feature::KeyRemapped => quad.flags |= QUAD_KEY_REMAPPED,
                Feature::Silhouette => quad.flags |= QUAD_SILHOUETTE,
                Feature::Tint if !on_indices => quad.flags |= QUAD_TINT,
                Feature::ColorFromIndex => quad.flags |= QUAD_COLOR_FROM_INDEX,
                Feature::Transparency => quad.transparency = byte(rng),
                Feature::Blend if on_indices => {
                    quad.table = pick(rng, &self.tables);
                    quad.table_row = if rng.bool() { 0 } else { rng.i32(-130..130) };
                    quad.blend = rng.u8(BLEND_OVER..=BLEND_REPLACE);
                    quad.flags |= flags(rng, 3, &[QUAD_KEY_RESULT]);
                }
                Feature::Blend => quad.blend = rng.u8(BLEND_REPLACE..=BLEND_MULTIPLY),
                Feature::Marker => quad.flags |= flags(rng, 4, &[QUAD_MARKER, QUAD_PICK_BOX]),
                _ => {}
            }
        }
        quad
    }
}

/// A table in which the likely keys are common.
pub(super) fn table(rig: &mut Rig, rng: &mut Rng, rows: usize) -> Table {
    let mut entries = bytes(rng, rows * 256);
    entries.iter_mut().step_by(3).for_each(|entry| *entry = byte(rng));
    rig.table(&entries)
}

fn source_of(rig: &Rig, quad: &Quad) -> Rect {
    if quad.image.id == 0 {
        Rect::default()
    } else {
        rig.reference.bitmap(quad.image).part(quad.source)
    }
}

/// Mostly small, but up to more than `area`.
fn size(rng: &mut Rng, area: Rect) -> (i32, i32) {
    let most = if one_in(rng, 12) { 2 * area.width.max(area.height) } else { 60 };
    (rng.i32(1..=most), rng.i32(1..=most))
}

/// Applies the features that decide which texels are drawn, and over what size.
fn shape_source(rig: &Rig, rng: &mut Rng, quad: &mut Quad, area: Rect, features: &[Feature]) {
    let has = |feature| features.contains(&feature);
    let bitmap = rig.reference.bitmap(quad.image);
    if has(Feature::Atlas) {
        quad.source = part(rng, bitmap.area());
    }
    if has(Feature::Repeat) {
        quad.flags |= QUAD_REPEAT;
        quad.source = bitmap.part(quad.source);
        quad.source.height = quad.source.height.min(MOST_REPEATED_BYTES / (4 * bitmap.width));
    }
    let source = bitmap.part(quad.source);
    if has(Feature::Scale) || has(Feature::Step) || has(Feature::Repeat) {
        (quad.width, quad.height) = match rng.u8(..6) {
            0 => (source.width * 2, source.height * rng.i32(1..4)),
            1 => ((source.width / 2).max(1), (source.height / 2).max(1)),
            _ => size(rng, area),
        };
    }
    if has(Feature::Step) {
        quad.flags |= QUAD_STEPPED;
        [quad.u, quad.v] = [source.width, source.height].map(|side| rng.i32(0..side * ONE).into());
        let reach = pick(rng, &[ONE / 8, ONE, ONE, 3 * ONE, 900 * ONE]);
        let mut step =
            || if one_in(rng, 4) { pick(rng, &[0, ONE, -ONE]) } else { rng.i32(-reach..reach) };
        (quad.du_dx, quad.dv_dy) = (step(), step());
        let crosswise = (step(), step());
        (quad.dv_dx, quad.du_dy) = if rng.bool() { crosswise } else { (0, 0) };
    }
}

fn turned(rig: &mut Rig, rng: &mut Rng, quad: &Quad, area: Rect) -> Quad {
    let source = source_of(rig, quad);
    let scale_x = if rng.bool() { 1.0 } else { real(rng, -3.0, 3.0) };
    let transform = Transform {
        x: f64::from(area.x) + real(rng, 0.0, area.width.into()),
        y: f64::from(area.y) + real(rng, 0.0, area.height.into()),
        pivot_x: real(rng, 0.0, source.width.into()),
        pivot_y: real(rng, 0.0, source.height.into()),
        scale_x,
        scale_y: if rng.bool() { scale_x } else { real(rng, 0.2, 3.0) },
        angle: if one_in(rng, 3) {
            f64::from(rng.i32(-4..5) * 90)
        } else {
            real(rng, -400.0, 400.0)
        },
    };
    rig.call(|renderer| renderer.transform(&transform, quad))
}
