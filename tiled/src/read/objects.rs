//! Objects, and the templates from which they take all that they do not state.

use super::Reader;
use crate::files::resolve;
use crate::map::Content;
use crate::model::Object;
use crate::object_index::ObjectIndex;
use crate::stamp::nearest;
use crate::syntax::{Node, invalid, parse_real};
use rastrum_core::abi::*;
use rastrum_core::{Result, limit, require};
use std::ops::Range;
use std::rc::Rc;

const SHAPES: [(&str, TiledShape); 6] = [
    ("ellipse", TILED_SHAPE_ELLIPSE),
    ("point", TILED_SHAPE_POINT),
    ("polygon", TILED_SHAPE_POLYGON),
    ("polyline", TILED_SHAPE_POLYLINE),
    ("text", TILED_SHAPE_TEXT),
    ("capsule", TILED_SHAPE_CAPSULE),
];

/// An object's own element and then its templates', each with its file.
type Lineage<'a> = [(&'a Node, &'a str)];

/// The first of a lineage that states an attribute, or else the object itself.
fn stating<'a>(lineage: &Lineage<'a>, name: &str) -> &'a Node {
    lineage.iter().find(|(node, _)| node.get(name).is_some()).unwrap_or(&lineage[0]).0
}

impl Reader<'_> {
    /// Adds the objects of a layer.
    pub(super) fn objects(&mut self, layer: &Node, path: &str) -> Result<Range<u32>> {
        // Kept apart until the end, since a template's tileset may add shapes of its own.
        let read = |node: &Node| {
            self.object(node, path).map_err(|error| {
                error.within(format_args!("object {}", node.get("id").unwrap_or("with no id")))
            })
        };
        let objects = layer.all("object").map(read).collect::<Result<_>>()?;
        self.append(objects)
    }

    /// Adds the collision shapes of a tile.
    pub(super) fn shapes(&mut self, group: &Node, path: &str) -> Result<Range<u32>> {
        let shapes = group.all("object").map(|node| self.shape(&[(node, path)]));
        let shapes = shapes.collect::<Result<_>>()?;
        self.append(shapes)
    }

    fn append(&mut self, objects: Vec<Object>) -> Result<Range<u32>> {
        let first = self.map.objects.len() as u32;
        self.map.objects.extend(objects);
        limit!("the number of objects", self.map.objects.len(), MAX_COUNT);
        Ok(first..self.map.objects.len() as u32)
    }

    /// What a layer with these objects draws.
    pub(super) fn index_objects(&self, layer: &Node, numbers: Range<u32>) -> Result<Content> {
        let all = numbers.map(|number| (number, &self.map.objects[number as usize]));
        let mut visible: Vec<_> = all.filter(|(_, object)| object.is_visible).collect();
        if layer.choice("draworder", &[("topdown", true), ("index", false)])? {
            visible.sort_by(|(_, a), (_, b)| a.position[1].total_cmp(&b.position[1]));
        }
        let mut index = ObjectIndex::default();
        for (number, object) in visible.iter().filter(|one| one.1.shape == TILED_SHAPE_TILE) {
            let [x, y] = object.anchor.map(nearest);
            index.push(*number, self.map.object_stamp(object)?.reach().shifted(Point { x, y }));
        }
        let text = visible.iter().find(|one| one.1.shape == TILED_SHAPE_TEXT).map(|one| one.1.id);
        Ok(Content::Objects { index, text })
    }

    fn object(&mut self, node: &Node, path: &str) -> Result<Object> {
        let templates = self.templates_of(node, path)?;
        let mut lineage = vec![(node, path)];
        let mut gid = node.whole("gid")?;
        for (path, template) in &templates {
            let inherit = |reader: &mut Self| {
                let node = template.child("object").ok_or_else(|| invalid("it has no object"))?;
                let own = node.whole("gid")?.filter(|_| gid.is_none());
                Ok((node, own.map(|own| reader.gid_in_map(template, path, own)).transpose()?))
            };
            let (node, inherited) = inherit(self).map_err(|error| in_template(error, path))?;
            gid = gid.or(inherited);
            lineage.push((node, path));
        }

        let mut object = Object { gid: gid.unwrap_or(0), ..self.shape(&lineage)? };
        object.anchor = self.map.grid.anchor(object.position);
        limit!("its position", object.anchor[0], MAX_COORDINATE);
        if object.gid & TILED_ID_MASK != 0 {
            object.shape = TILED_SHAPE_TILE;
            let own = self.map.tilesets.find(object.gid)?.1.size();
            for (side, own) in object.size.iter_mut().zip(own) {
                require!(*side >= 0.0, "a side is {side}: a size cannot be negative");
                *side = if *side == 0.0 { own.into() } else { *side };
            }
        }
        Ok(object)
    }

    /// The path and the root of an object's template, then of that one's, and so on.
    fn templates_of(&mut self, node: &Node, from: &str) -> Result<Vec<(String, Rc<Node>)>> {
        let named_by =
            |node: &Node, from: &str| node.stated("template").map(|to| resolve(from, to));
        let (mut chain, mut next) = (Vec::<(String, _)>::new(), named_by(node, from));
        while let Some(path) = next {
            require!(chain.iter().all(|link| link.0 != path), "template {path} is part of a loop");
            limit!("the depth of templates", chain.len() + 1, MAX_TILED_DEPTH);
            if !self.templates.contains_key(&path) {
                let root =
                    self.parse(&path, "template").map_err(|error| in_template(error, &path))?;
                self.templates.insert(path.clone(), Rc::new(root));
            }
            let root = self.templates[&path].clone();
            next = root.child("object").and_then(|node| named_by(node, &path));
            chain.push((path, root));
        }
        Ok(chain)
    }

    /// All of an object but its tile and its place in the world.
    fn shape(&mut self, lineage: &Lineage<'_>) -> Result<Object> {
        let real = |name: &str| stating(lineage, name).real(name);
        let position = lineage[0].0.pair(["x", "y"], 0.0)?;
        let mut object = Object {
            id: lineage[0].0.whole("id")?.unwrap_or(0),
            is_visible: stating(lineage, "visible").flag("visible")?.unwrap_or(true),
            name: self.keep(stating(lineage, "name").get("name"))?,
            class: self.keep(lineage.iter().find_map(|(node, _)| node.class()))?,
            position,
            anchor: position,
            size: [real("width")?.unwrap_or(0.0), real("height")?.unwrap_or(0.0)],
            rotation: real("rotation")?.unwrap_or(0.0),
            opacity: real("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0),
            properties: self.properties(lineage)?,
            ..Object::default()
        };
        let outline = lineage.iter().find_map(|(node, _)| {
            SHAPES.iter().find_map(|&(name, shape)| Some((shape, node.child(name)?)))
        });
        let Some((shape, node)) = outline else { return Ok(object) };
        object.shape = shape;
        object.text =
            self.keep(Some(&node.text).filter(|_| shape == TILED_SHAPE_TEXT).map(|text| &**text))?;
        for point in node.get("points").unwrap_or_default().split_ascii_whitespace() {
            self.spent.points += 1;
            limit!("the number of points in all objects", self.spent.points, MAX_COUNT);
            self.map.claim.grow(2 * size_of::<[f64; 2]>())?;
            let (x, y) = point.split_once(',').unwrap_or((point, "missing"));
            object.points.push([parse_real("a point's x", x)?, parse_real("a point's y", y)?]);
        }
        Ok(object)
    }
}

fn in_template(error: rastrum_core::Error, path: &str) -> rastrum_core::Error {
    error.within(format_args!("template {path}"))
}
