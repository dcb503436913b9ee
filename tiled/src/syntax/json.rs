//! JSON into the tree, under the names that TMX has for the same things.
//!
//! Values stay as text until they are wanted, so an array of cells costs no more than its CSV.

use super::{Node, count_element, invalid};
use rastrum_core::{Result, fail};
use serde_json::value::RawValue;
use std::collections::BTreeMap;

type Fields<'a> = BTreeMap<String, &'a RawValue>;

pub(super) fn parse(text: &str, root: &str) -> Result<Node> {
    let fields: Fields<'_> = serde_json::from_str(text).map_err(invalid)?;
    let name = fields.get("type").map(|kind| scalar(kind)).transpose()?;
    Converter { count: 0 }.element(name.as_deref().unwrap_or(root), fields, 1)
}

fn fields(value: &RawValue) -> Result<Fields<'_>> {
    serde_json::from_str(value.get()).or_else(|_| expected("an object", value))
}

fn items(value: &RawValue) -> Result<Vec<&RawValue>> {
    serde_json::from_str(value.get()).or_else(|_| expected("an array", value))
}

fn expected<T>(what: &str, value: &RawValue) -> Result<T> {
    let found = value.get().lines().next().unwrap_or_default();
    fail!(InvalidArgument, "{found:.40} stands where {what} must")
}

fn opens(value: &RawValue, with: char) -> bool {
    value.get().starts_with(with)
}

/// A string's characters, or anything else as it is written.
fn scalar(value: &RawValue) -> Result<String> {
    match value.get() {
        "null" => Ok(String::new()),
        text if opens(value, '"') => serde_json::from_str(text).map_err(invalid),
        text => Ok(text.into()),
    }
}

/// The text of cells, in base64 or in an array.
fn cells(value: &RawValue) -> Result<String> {
    match value.get().strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(numbers) => Ok(numbers.into()),
        None => scalar(value),
    }
}

/// An element that takes some of its parent's fields as attributes, each under a second name.
fn split_off(name: &str, from: &mut Fields<'_>, names: &[(&str, &str)]) -> Result<Node> {
    let mut node = Node::new(name);
    for (json, tmx) in names {
        if let Some(value) = from.remove(*json) {
            node.set(tmx, scalar(value)?);
        }
    }
    Ok(node)
}

fn points(name: &str, value: &RawValue) -> Result<Node> {
    let pair = |point: &RawValue| {
        let point = fields(point)?;
        let [x, y] = ["x", "y"].map(|axis| point.get(axis).map_or("", |value| value.get()));
        Ok(format!("{x},{y} "))
    };
    let mut node = Node::new(name);
    node.set("points", items(value)?.into_iter().map(pair).collect::<Result<String>>()?);
    Ok(node)
}

struct Converter {
    count: usize,
}

impl Converter {
    fn element(&mut self, name: &str, mut from: Fields<'_>, depth: usize) -> Result<Node> {
        count_element(&mut self.count, depth)?;
        let mut node = Node::new(name);
        if from.contains_key("image") {
            let names = [("image", "source"), ("transparentcolor", "trans")];
            node.children.push(split_off("image", &mut from, &names)?);
        }
        if name == "layer" {
            let names = [("encoding", "encoding"), ("compression", "compression")];
            let mut data = split_off("data", &mut from, &names)?;
            data.text = from.remove("data").map(cells).transpose()?.unwrap_or_default();
            if let Some(chunks) = from.remove("chunks") {
                self.add_each(&mut data, "chunk", chunks, depth + 1)?;
            }
            node.children.push(data);
        }
        for (key, value) in from {
            self.add_field(&mut node, &key, value, depth)?;
        }
        Ok(node)
    }

    fn add_field(
        &mut self,
        to: &mut Node,
        key: &str,
        value: &RawValue,
        depth: usize,
    ) -> Result<()> {
        match key {
            _ if value.get() == "null" => {}
            "layers" => {
                for layer in items(value)? {
                    let mut layer = fields(layer)?;
                    let kind = layer.remove("type").map(scalar).transpose()?.unwrap_or_default();
                    let name = match kind.as_str() {
                        "tilelayer" => "layer",
                        "objectgroup" | "imagelayer" | "group" => &kind,
                        _ => fail!(InvalidArgument, "layer type \"{kind:.40}\" is not supported"),
                    };
                    to.children.push(self.element(name, layer, depth + 1)?);
                }
            }
            "tilesets" => self.add_each(to, "tileset", value, depth)?,
            "objects" => self.add_each(to, "object", value, depth)?,
            // Before Tiled 1.2, tiles are keyed by their ids.
            "tiles" if opens(value, '{') => {
                for (id, tile) in fields(value)? {
                    let mut tile = self.element("tile", fields(tile)?, depth + 1)?;
                    tile.set("id", id);
                    to.children.push(tile);
                }
            }
            "tiles" => self.add_each(to, "tile", value, depth)?,
            "tileproperties" => {
                for (id, properties) in fields(value)? {
                    let mut tile = Node::new("tile");
                    tile.set("id", id);
                    tile.children.push(self.properties(properties, depth + 2)?);
                    to.children.push(tile);
                }
            }
            "animation" => {
                let mut animation = Node::new(key);
                self.add_each(&mut animation, "frame", value, depth + 1)?;
                to.children.push(animation);
            }
            "properties" => to.children.push(self.properties(value, depth + 1)?),
            "polygon" | "polyline" => to.children.push(points(key, value)?),
            "ellipse" | "point" | "capsule" if value.get() == "true" => {
                to.children.push(Node::new(key));
            }
            "tileoffset" | "tileset" | "object" | "text" | "objectgroup" if opens(value, '{') => {
                to.children.push(self.element(key, fields(value)?, depth + 1)?);
            }
            "data" => to.text = cells(value)?,
            "text" => to.text = scalar(value)?,
            "type" if to.name == "map" || to.name == "tileset" => {}
            _ => to.set(key, scalar(value)?),
        }
        Ok(())
    }

    fn add_each(&mut self, to: &mut Node, name: &str, all: &RawValue, depth: usize) -> Result<()> {
        for item in items(all)? {
            to.children.push(self.element(name, fields(item)?, depth + 1)?);
        }
        Ok(())
    }

    /// From an array of typed values, or from an object: a class's members, or an old file's.
    fn properties(&mut self, all: &RawValue, depth: usize) -> Result<Node> {
        let mut node = Node::new("properties");
        if opens(all, '{') {
            for (name, value) in fields(all)? {
                let mut property = Node::new("property");
                property.set("name", name);
                node.children.push(self.with_value(property, value, depth + 1)?);
            }
        } else {
            node.children = self.typed_values("property", all, depth + 1)?;
        }
        Ok(node)
    }

    fn typed_values(&mut self, name: &str, all: &RawValue, depth: usize) -> Result<Vec<Node>> {
        let typed = |item| {
            let mut from = fields(item)?;
            let node = split_off(name, &mut from, &[("name", "name"), ("type", "type")])?;
            self.with_value(node, from.remove("value").unwrap_or(RawValue::NULL), depth)
        };
        items(all)?.into_iter().map(typed).collect()
    }

    /// A property with its value, and the type that the value shows if it states none.
    fn with_value(&mut self, mut node: Node, value: &RawValue, depth: usize) -> Result<Node> {
        count_element(&mut self.count, depth)?;
        let kind = match value.get() {
            _ if opens(value, '{') => {
                node.children.push(self.properties(value, depth + 1)?);
                "class"
            }
            _ if opens(value, '[') => {
                node.children = self.typed_values("item", value, depth + 1)?;
                "list"
            }
            "true" | "false" => "bool",
            text if text.parse::<i64>().is_ok() => "int",
            text if text.parse::<f64>().is_ok() => "float",
            _ => "string",
        };
        node.set("type", kind);
        if node.children.is_empty() {
            node.set("value", scalar(value)?);
        }
        Ok(node)
    }
}
