//! Layers of the four kinds, flattened into drawing order.

use super::{Reader, data};
use crate::cells::CHUNK_SIDE;
use crate::map::{Content, check_cells};
use crate::model::{Layer, Look};
use crate::syntax::Node;
use rastrum_core::abi::*;
use rastrum_core::area::Area;
use rastrum_core::color::mul;
use rastrum_core::{Result, fail, limit};

const PLAIN: Look = Look { offset: [0.0; 2], parallax: [1.0; 2], opacity: 1.0, tint: Color::WHITE };

impl Reader<'_> {
    /// Adds the layers in a map or a group.
    pub(super) fn layers(&mut self, holder: &Node, path: &str, parent: Option<u32>) -> Result<()> {
        for node in &holder.children {
            let kind = match node.name.as_str() {
                "layer" => TILED_LAYER_TILES,
                "objectgroup" => TILED_LAYER_OBJECTS,
                "imagelayer" => TILED_LAYER_IMAGE,
                "group" => TILED_LAYER_GROUP,
                "tileset" | "properties" | "editorsettings" => continue,
                other => fail!(InvalidArgument, "the element <{other}> is not supported"),
            };
            let number = self.map.layers.len();
            self.layer(node, kind, path, parent).map_err(|error| {
                error.within(format_args!("layer \"{}\"", node.get("name").unwrap_or_default()))
            })?;
            // Outside the name above, so that deep groups do not crowd the cause out of a message.
            if kind == TILED_LAYER_GROUP {
                self.layers(node, path, Some(number as u32))?;
            }
            self.map.layers[number].end = self.map.layers.len() as u32;
        }
        Ok(())
    }

    fn layer(&mut self, node: &Node, kind: u32, path: &str, parent: Option<u32>) -> Result<()> {
        let number = self.map.layers.len();
        limit!("the number of layers", number + 1, MAX_TILED_LAYERS);
        node.choice("mode", &[("normal", ())])?;
        let around = parent.map_or(PLAIN, |group| self.map.layers[group as usize].look);
        let mut layer = Layer {
            kind,
            id: node.whole("id")?.unwrap_or(0),
            name: self.keep(node.get("name"))?,
            class: self.keep(node.class())?,
            parent,
            end: 0,
            is_visible: node.flag("visible")?.unwrap_or(true),
            look: look(node, kind, around)?,
            objects: 0..0,
            properties: self.properties(&[(node, path)])?,
        };
        let content = match kind {
            TILED_LAYER_TILES => {
                Content::Tiles { cells: Default::default(), reach: Area::default() }
            }
            TILED_LAYER_OBJECTS => {
                layer.objects = self.objects(node, path)?;
                self.index_objects(node, layer.objects.clone())?
            }
            _ => {
                let repeats =
                    [node.flag("repeatx")?, node.flag("repeaty")?].map(|on| on == Some(true));
                let image = self.image(node, path)?;
                image.map_or(Content::Nothing, |cutout| Content::Image { cutout, repeats })
            }
        };
        self.map.layers.push(layer);
        self.map.contents.push(content);
        if kind == TILED_LAYER_TILES { self.cells(node, number) } else { Ok(()) }
    }

    fn cells(&mut self, node: &Node, layer: usize) -> Result<()> {
        let Some(data) = node.child("data") else { fail!(InvalidArgument, "it has no data") };
        let whole = rectangle(node, self.map.description.cells)?;
        let is_chunked = self.map.description.is_infinite || data.child("chunk").is_some();
        if !is_chunked || !data.text.trim_ascii().is_empty() {
            self.add_cells(layer, whole, data, &data.text)?;
        }
        data.all("chunk").try_for_each(|chunk| {
            let area = rectangle(chunk, Rect::new(0, 0, CHUNK_SIDE, CHUNK_SIDE))?;
            let moved = area.shifted(Point { x: whole.left, y: whole.top });
            self.add_cells(layer, moved, data, &chunk.text)
                .map_err(|error| error.within(format_args!("chunk ({}, {})", area.left, area.top)))
        })
    }

    fn add_cells(&mut self, layer: usize, area: Area, data: &Node, text: &str) -> Result<()> {
        check_cells(area)?;
        let stored = |side: i32| (side as u64).next_multiple_of(CHUNK_SIDE as u64);
        self.spent.cells += stored(area.width()) * stored(area.height());
        limit!("the number of cells in all layers", self.spent.cells, MAX_TILED_CELLS);
        // As bytes, which grow by doubling, and then as numbers.
        self.working
            .budget()
            .check((area.pixels() as usize).saturating_mul(3 * size_of::<u32>()))?;
        self.map.write_cells(layer, area, &data::cells(data, text, area.pixels() as usize)?)
    }
}

/// The area of a layer or a chunk in cells, or of a tile in its image.
pub(super) fn rectangle(node: &Node, default: Rect) -> Result<Area> {
    let (x, y) = (node.whole("x")?.unwrap_or(0), node.whole("y")?.unwrap_or(0));
    let width = node.whole("width")?.unwrap_or(default.width);
    let height = node.whole("height")?.unwrap_or(default.height);
    Rect { x, y, width, height }.checked("its area")
}

fn look(node: &Node, kind: TiledLayerKind, around: Look) -> Result<Look> {
    // Before Tiled 0.15, an image layer's offset is called its position.
    let is_old = kind == TILED_LAYER_IMAGE && node.get("offsetx").or(node.get("offsety")).is_none();
    let offset = node.pair(if is_old { ["x", "y"] } else { ["offsetx", "offsety"] }, 0.0)?;
    let offset = [0, 1].map(|axis| around.offset[axis] + offset[axis]);
    limit!("its offset", offset[0].abs().max(offset[1].abs()), MAX_COORDINATE);
    let parallax = node.pair(["parallaxx", "parallaxy"], 1.0)?;
    let [tint, outer]: [[u8; 4]; 2] =
        bytemuck::cast([node.color("tintcolor")?.unwrap_or(Color::WHITE), around.tint]);
    Ok(Look {
        offset,
        parallax: [0, 1].map(|axis| around.parallax[axis] * parallax[axis]),
        opacity: around.opacity * node.real("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0),
        tint: bytemuck::cast([0, 1, 2, 3].map(|channel| mul(tint[channel], outer[channel]))),
    })
}
