//! From the tree of a map's file to a checked [`Map`], by way of the files that it names.

mod data;
mod geometry;
mod layers;
mod objects;
mod properties;
mod tilesets;

use crate::files::{ReadFile, resolve};
use crate::map::Map;
use crate::pictures::{Cutout, Decoded};
use crate::syntax::{self, Node, invalid};
use rastrum_core::abi::*;
use rastrum_core::{Claim, Renderer, Result, limit};
use rustc_hash::FxHashMap;
use std::ffi::CString;
use std::rc::Rc;

/// Every layer, object and property keeps at least two texts, and each text claims this much of it.
const OWNER_BYTES: usize = 192;

/// A map in the making.
struct Reader<'a> {
    read_file: ReadFile<'a>,
    map: Map,
    decoded: Decoded,
    /// By path and colour key.
    images: FxHashMap<(String, Option<u32>), Cutout>,
    /// By path.
    templates: FxHashMap<String, Rc<Node>>,
    spent: Spent,
    /// Of the files' trees and the decoded images.
    working: Claim,
}

/// Running totals of what is limited.
#[derive(Default)]
struct Spent {
    text_bytes: usize,
    cells: u64,
    tiles: u64,
    points: usize,
}

pub(crate) fn load(renderer: &mut Renderer, path: &str, read_file: ReadFile<'_>) -> Result<Map> {
    let mut working = renderer.budget().nothing();
    let root = syntax::parse(&read_file(path)?, "map", &mut working)?;
    let (description, grid) = geometry::read(&root)?;
    let map = Map {
        description,
        grid,
        tilesets: Default::default(),
        pictures: Default::default(),
        layers: Vec::new(),
        contents: Vec::new(),
        objects: Vec::new(),
        properties: Vec::new(),
        claim: renderer.budget().nothing(),
    };
    let (decoded, images, templates, spent) = Default::default();
    let mut reader = Reader { read_file, map, decoded, images, templates, spent, working };
    reader.map.description.path = reader.keep(Some(path))?;
    reader.map.description.class = reader.keep(root.class())?;
    reader.map.description.properties = reader.properties(&[(&root, path)])?;
    reader.tilesets(&root, path)?;
    reader.layers(&root, path, None)?;

    let Reader { mut map, decoded, working: _working, .. } = reader;
    geometry::measure(&mut map);
    let tints = map.layers.iter().map(|layer| layer.look.tint).filter(|&tint| tint != Color::WHITE);
    map.pictures = decoded.upload(renderer, &tints.map(bytemuck::cast).collect())?;
    Ok(map)
}

impl Reader<'_> {
    /// Text for the game to read.
    fn keep(&mut self, text: Option<&str>) -> Result<CString> {
        let text = text.unwrap_or_default();
        self.spent.text_bytes += text.len();
        limit!("the size of all the map's text", self.spent.text_bytes, MAX_TILED_BYTES);
        self.map.claim.grow(text.len() + OWNER_BYTES)?;
        CString::new(text).map_err(|_| invalid("a name or a value holds a zero character"))
    }

    fn parse(&mut self, path: &str, root: &str) -> Result<Node> {
        syntax::parse(&(self.read_file)(path)?, root, &mut self.working)
    }

    /// The image of an element in the file at `from`, if it has one.
    fn image(&mut self, owner: &Node, from: &str) -> Result<Option<Cutout>> {
        let Some(node) = owner.child("image") else { return Ok(None) };
        let key = node.color("trans")?;
        if let Some(embedded) = node.child("data") {
            let name = format!("embedded.{}", node.get("format").unwrap_or_default());
            return self
                .decoded
                .add(&name, &data::base64(&embedded.text)?, key, &mut self.working)
                .map(Some);
        }
        let Some(source) = node.stated("source") else { return Ok(None) };
        let identity = (resolve(from, source), key.map(bytemuck::cast));
        if let Some(&known) = self.images.get(&identity) {
            return Ok(Some(known));
        }
        let path = &identity.0;
        let cutout = (self.read_file)(path)
            .and_then(|bytes| self.decoded.add(path, &bytes, key, &mut self.working))
            .map_err(|error| error.within(format_args!("image {path}")))?;
        self.images.insert(identity, cutout);
        Ok(Some(cutout))
    }
}
