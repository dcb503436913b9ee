//! Blocksets, and the flattening of their blocks.
//!
//! Each elevation of a block is flattened on the CPU into an image of its own, when it is first
//! seen. So a blockset can mix any number of tilesets, and redoing one picture disturbs no other.

use super::Metrics;
use super::shelf::{ENTRY_BYTES, Shelf, Uses};
use super::tileset::Tileset;
use crate::abi::*;
use crate::color::{ALPHA, over};
use crate::error::known_flags;
use crate::scene::{for_each_named, slice};
use crate::{Budget, Claim, Renderer, Result, limit, require};
use std::ops::Range;

/// One elevation of a block that has sub-layers there.
pub(super) struct Level {
    pub elevation: u8,
    /// Null until it is flattened.
    pub image: Image,
    is_opaque: bool,
    sub_layers: Range<usize>,
}

struct Entry {
    behavior: u32,
    levels: Range<u32>,
    /// The first of `levels` that no opaque one hides.
    first_seen: u32,
    /// The flattener's revision when its pictures were last known to be right.
    checked: u64,
}

pub(super) struct Blockset {
    blocks: Vec<Entry>,
    levels: Vec<Level>,
    /// Each with the tileset's serial and the tile that it was last painted from.
    sub_layers: Vec<(SubLayer, [u32; 2])>,
    pub tilesets: Uses,
    claim: Claim,
}

/// What flattening keeps for a whole world.
pub(super) struct Flattener {
    /// Changes whenever any tile may look different. Never zero.
    pub revision: u64,
    /// The pictures painted so far.
    pub count: u64,
    pixels: Vec<u32>,
}

impl Default for Flattener {
    fn default() -> Self {
        Self { revision: 1, count: 0, pixels: Vec::new() }
    }
}

/// All that is needed to flatten a block.
pub(super) struct Workshop<'a> {
    pub renderer: &'a mut Renderer,
    pub metrics: &'a Metrics,
    pub tilesets: &'a Shelf<Tileset>,
    pub flattener: &'a mut Flattener,
}

impl Blockset {
    pub fn new(
        budget: &Budget,
        metrics: &Metrics,
        blocks: &[Block],
        sub_layers: &[SubLayer],
    ) -> Result<Self> {
        for_each_named(sub_layers, "sub_layers", |_, layer| {
            known_flags(layer.flags, SLOT_FLIP_X | SLOT_FLIP_Y)?;
            metrics.check_elevation(layer.elevation.into())?;
            let (SubLayer { column, row, .. }, Point { x, y }) = (*layer, metrics.tiles_in_block);
            let inside = i32::from(column) < x && i32::from(row) < y;
            require!(inside, "column {column}, row {row} is outside a block of {x}x{y} tiles");
            Ok(())
        })?;
        let mut set = Self {
            blocks: Vec::new(),
            levels: Vec::new(),
            sub_layers: Vec::new(),
            tilesets: Uses::default(),
            claim: budget.claim(ENTRY_BYTES)?,
        };
        for_each_named(blocks, "blocks", |_, block| {
            let own =
                slice(sub_layers, block.first_sub_layer, block.sub_layer_count, "sub-layers")?;
            limit!("the number of sub-layers in all", set.sub_layers.len() + own.len(), MAX_COUNT);
            // Each sub-layer may be a level of its own, and the vectors grow by doubling.
            let bytes = size_of::<Entry>() + own.len() * size_of::<(Level, SubLayer, [u32; 2])>();
            set.claim.grow(2 * bytes).map(|()| set.add(block.behavior, own))
        })?;
        set.claim.grow(set.tilesets.bytes()).map(|()| set)
    }

    fn add(&mut self, behavior: u32, sub_layers: &[SubLayer]) {
        let (first_level, mut start) = (self.levels.len() as u32, self.sub_layers.len());
        sub_layers.iter().for_each(|layer| self.tilesets.add(layer.tileset, layer.tile));
        self.sub_layers.extend(sub_layers.iter().map(|&layer| (layer, [0; 2])));
        let own = &mut self.sub_layers[start..];
        own.sort_by_key(|(layer, _)| layer.elevation);
        for run in own.chunk_by(|(a, _), (b, _)| a.elevation == b.elevation) {
            let (elevation, sub_layers) = (run[0].0.elevation, start..start + run.len());
            start = sub_layers.end;
            self.levels.push(Level {
                elevation,
                image: Image::default(),
                is_opaque: false,
                sub_layers,
            });
        }
        let levels = first_level..self.levels.len() as u32;
        self.blocks.push(Entry { behavior, levels, first_seen: first_level, checked: 0 });
    }

    pub fn len(&self) -> usize {
        self.blocks.len()
    }

    pub fn behavior(&self, block: u16) -> u32 {
        self.blocks[usize::from(block)].behavior
    }

    /// The images that it owns.
    pub fn images(&self) -> impl Iterator<Item = Image> {
        self.levels.iter().map(|level| level.image).filter(|image| image.id != 0)
    }

    pub fn destroy(&self, renderer: &mut Renderer) -> Result<()> {
        self.images().map(|image| renderer.destroy_scene_image(image)).fold(Ok(()), Result::and)
    }

    /// The pictures of a block that can be seen, from the lowest, as its tiles look now.
    #[inline]
    pub fn levels(&mut self, block: u16, workshop: &mut Workshop<'_>) -> Result<&[Level]> {
        if self.blocks[usize::from(block)].checked != workshop.flattener.revision {
            self.refresh(block.into(), workshop)?;
        }
        let Entry { first_seen, levels, .. } = &self.blocks[usize::from(block)];
        Ok(&self.levels[*first_seen as usize..levels.end as usize])
    }

    /// Flattens those elevations of a block whose tiles are not the ones that it was painted from.
    #[cold]
    fn refresh(&mut self, block: usize, workshop: &mut Workshop<'_>) -> Result<()> {
        let entry = &mut self.blocks[block];
        entry.first_seen = entry.levels.start;
        for number in entry.levels.clone() {
            let level = &mut self.levels[number as usize];
            let (layers, tilesets) =
                (&mut self.sub_layers[level.sub_layers.clone()], workshop.tilesets);
            let look = |layer: &SubLayer| {
                tilesets
                    .get(layer.tileset)
                    .map_or([0; 2], |set| [set.serial, set.shown(layer.tile)])
            };
            if level.image.id == 0 || layers.iter().any(|(layer, painted)| look(layer) != *painted)
            {
                workshop.flatten(level, layers.iter().map(|(layer, _)| layer))?;
                layers.iter_mut().for_each(|(layer, painted)| *painted = look(layer));
            }
            if level.is_opaque {
                entry.first_seen = number;
            }
        }
        entry.checked = workshop.flattener.revision;
        Ok(())
    }
}

impl Workshop<'_> {
    /// Paints a level from those of its sub-layers whose tilesets are there.
    fn flatten<'a>(
        &mut self,
        level: &mut Level,
        layers: impl Iterator<Item = &'a SubLayer>,
    ) -> Result<()> {
        const { assert!(SLOT_FLIP_X as u32 == QUAD_FLIP_X && SLOT_FLIP_Y as u32 == QUAD_FLIP_Y) };
        let Metrics { tile, block: Point { x: width, y: height }, .. } = *self.metrics;
        let pixels = &mut self.flattener.pixels;
        self.renderer.budget().check((width * height) as usize * size_of::<u32>())?;
        pixels.clear();
        pixels.resize((width * height) as usize, 0);
        for layer in layers {
            let Some(set) = self.tilesets.get(layer.tileset) else { continue };
            let corner = i32::from(layer.row) * tile.y * width + i32::from(layer.column) * tile.x;
            let part = set.part(layer.tile, tile);
            for y in 0..tile.y {
                let row = &mut pixels[(corner + y * width) as usize..][..tile.x as usize];
                set.picture.paint_row(part, layer.flags.into(), Point { x: 0, y }, row, over);
            }
        }
        let bytes = bytemuck::cast_slice(pixels);
        if level.image.id == 0 {
            let desc = ImageDesc {
                width,
                height,
                format: FORMAT_RGBA8_PREMULTIPLIED,
                ..Default::default()
            };
            level.image = self.renderer.create_scene_image(&desc, Some(bytes))?;
        } else {
            self.renderer.update_image(level.image, &Transfer::default(), bytes)?;
        }
        level.is_opaque = pixels.iter().all(|&pixel| pixel >= ALPHA);
        self.flattener.count += 1;
        Ok(())
    }
}
