//! What a quad's texels do to a target of either kind, and which quads suit which.

use super::Encoder;
use crate::abi::*;
use crate::batch::{Combine, TableBlend};
use crate::color::{WHITE, scale};
use crate::images::Storage;
use crate::lookup::Chain;
use crate::quad::Shape;
use crate::{Result, fail, limit, require};

/// How a checked quad's texels become pixels.
#[derive(Clone, Copy)]
pub(super) struct Coloring {
    pub chain: Chain,
    pub color: u32,
    pub silhouette: bool,
    pub combine: Combine,
    pub table: Option<TableBlend>,
}

impl Encoder<'_> {
    #[inline(always)]
    pub(super) fn coloring(
        &self,
        quad: &Quad,
        shape: Shape,
        storage: Option<Storage>,
    ) -> Result<Coloring> {
        let has_indices = storage.is_some_and(Storage::is_indexed);
        let silhouette =
            quad.has(QUAD_SILHOUETTE) || matches!(storage, None | Some(Storage::Alpha));
        let uses_index = if self.to.indexed { silhouette } else { quad.has(QUAD_COLOR_FROM_INDEX) };

        let mut chain = Chain::default();
        if quad.remap.id != 0 {
            let (slot, row) = (self.images.table(quad.remap, "remap")?, quad.remap_row);
            let rows = self.images[slot].height;
            require!(i32::from(row) < rows, "remap_row is {row}, and the remap has {rows} rows");
            require!(has_indices || uses_index, "remap is set, but the source has no indices");
            chain.remap = Some((slot, row));
        }
        chain.remapped_key = quad.has(QUAD_KEY_REMAPPED).then_some(quad.key);
        if !self.to.indexed && (has_indices || uses_index) {
            let palette = if quad.palette.id == 0 { self.to.palette } else { quad.palette };
            if palette.id != 0 {
                chain.palette = Some(self.palettes.slot(palette.id, "palette")?);
            } else if uses_index || !silhouette {
                fail!(
                    InvalidArgument,
                    "indices need a palette: name one in the quad or the canvas"
                );
            }
        }
        // The constant goes through the remap and the palette, but the image's key is not its own.
        let constant = uses_index.then(|| chain.sample(quad.index, self.images, self.palettes));

        if quad.has(QUAD_KEY) {
            require!(
                has_indices,
                "RST_QUAD_KEY needs an indexed image; others are keyed at upload"
            );
            chain.key = Some(quad.key);
        } else if let Some((image, _)) = shape.source.filter(|_| !quad.has(QUAD_NO_KEY)) {
            chain.key = self.images[image].key_index();
        }
        if storage == Some(Storage::Alpha) {
            chain = Chain { is_alpha: true, ..Chain::default() };
        }

        let (color, combine, table) = if self.to.indexed {
            require!(
                silhouette || has_indices,
                "an RGBA image cannot go on an indexed target, except with RST_QUAD_SILHOUETTE"
            );
            (constant.unwrap_or(WHITE), Combine::Replace, self.table_blend(quad)?)
        } else {
            require!(quad.table.id == 0, "table is set, but the target is not indexed");
            let color = match silhouette || quad.has(QUAD_TINT) {
                true => constant.unwrap_or_else(|| quad.color.premultiplied()),
                false => WHITE,
            };
            let combine = match quad.blend {
                BLEND_OVER => Combine::Over,
                BLEND_REPLACE => Combine::Replace,
                BLEND_ADD => Combine::Add,
                _ => Combine::Multiply,
            };
            (
                if quad.transparency == 0 { color } else { scale(color, !quad.transparency) },
                combine,
                None,
            )
        };
        Ok(Coloring { chain, color, silhouette, combine, table })
    }

    /// The table that a quad blends through on an indexed target, if any.
    #[inline(always)]
    fn table_blend(&self, quad: &Quad) -> Result<Option<TableBlend>> {
        require!(
            quad.blend <= BLEND_REPLACE && quad.filter == FILTER_NEAREST && !quad.has(QUAD_TINT),
            "add, multiply, tint and filters need an RGBA target: on indices, use a table or a remap"
        );
        let skipped = quad.has(QUAD_KEY_RESULT).then_some(quad.key);
        if quad.table.id != 0 {
            limit!("table_row", quad.table_row, MAX_TABLE_ROWS);
            let table = self.images.table(quad.table, "table")?;
            return Ok(Some(TableBlend { table, row: quad.table_row, skipped }));
        }
        if matches!(quad.transparency, 0 | 255) {
            return Ok(None);
        }
        require!(
            self.to.translucency.id != 0,
            "transparency on an indexed target needs the quad's table or the canvas's translucency"
        );
        let table = self.images.table(self.to.translucency, "the canvas's translucency")?;
        let levels = self.images[table].height / 256;
        let level = (i32::from(!quad.transparency) * (levels + 1) + 127) / 255;
        Ok(Some(TableBlend { table, row: (level.clamp(1, levels) - 1) * 256, skipped }))
    }
}
