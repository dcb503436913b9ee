//! Custom properties. Members of a class and items of a list are flattened, as `outer.inner`.

use super::Reader;
use crate::files::resolve;
use crate::model::Property;
use crate::syntax::{Node, invalid, parse_color};
use rastrum_core::abi::*;
use rastrum_core::{Result, limit};
use rustc_hash::FxHashSet;
use std::ops::Range;

/// Those with no type of their own hold other values.
const TYPES: [(&str, Option<TiledValue>); 9] = [
    ("string", Some(TILED_VALUE_STRING)),
    ("int", Some(TILED_VALUE_INT)),
    ("float", Some(TILED_VALUE_FLOAT)),
    ("bool", Some(TILED_VALUE_BOOL)),
    ("color", Some(TILED_VALUE_COLOR)),
    ("file", Some(TILED_VALUE_FILE)),
    ("object", Some(TILED_VALUE_OBJECT)),
    ("class", None),
    ("list", None),
];

fn members(owner: &Node) -> impl Iterator<Item = (&str, &Node)> {
    let all = owner.all("properties").flat_map(|list| list.all("property"));
    all.map(|node| (node.get("name").unwrap_or_default(), node))
}

impl Reader<'_> {
    /// Adds the properties of some elements, each with its file. Of two with one name, the first wins.
    pub(super) fn properties(&mut self, owners: &[(&Node, &str)]) -> Result<Range<u32>> {
        let (first, mut seen) = (self.map.properties.len() as u32, FxHashSet::default());
        for &(owner, path) in owners {
            for (name, node) in members(owner).filter(|&(name, _)| seen.insert(name)) {
                self.property(name, node, path)
                    .map_err(|error| error.within(format_args!("property \"{name}\"")))?;
            }
        }
        Ok(first..self.map.properties.len() as u32)
    }

    fn property(&mut self, name: &str, node: &Node, path: &str) -> Result<()> {
        let Some(kind) = node.choice("type", &TYPES)? else {
            let items = node.all("item").enumerate().map(|(at, item)| (at.to_string(), item));
            let mut inner = members(node).map(|(name, node)| (name.into(), node)).chain(items);
            return inner
                .try_for_each(|(key, node)| self.property(&format!("{name}.{key}"), node, path));
        };
        limit!("the number of properties", self.map.properties.len() + 1, MAX_COUNT);
        let text = node.get("value").unwrap_or(&node.text);
        let (name, kept) = (self.keep(Some(name))?, self.keep(Some(text))?);
        let mut property = Property { name, kind, text: kept, ..Property::default() };
        match kind {
            _ if kind == TILED_VALUE_STRING || text.is_empty() => {}
            TILED_VALUE_BOOL => property.number = f64::from(node.flag("value")? == Some(true)),
            TILED_VALUE_COLOR => property.color = parse_color("value", text)?,
            TILED_VALUE_FILE if text.contains("://") => {}
            TILED_VALUE_FILE => property.text = self.keep(Some(&resolve(path, text)))?,
            _ => {
                let refuse = |_| invalid(format_args!("value is {text:.40}, must be a number"));
                property.number = text.trim().parse().map_err(refuse)?;
            }
        }
        self.map.properties.push(property);
        Ok(())
    }
}
