//! Tiled maps: reads them, and lists their quads as Tiled would draw them.
//!
//! `syntax` turns XML and JSON into one tree, `read` checks that tree and makes a [`Map`] of it,
//! and `fill` lists what a view shows. World pixels are the ones that Tiled's editor shows.

#![forbid(unsafe_code)]

mod cells;
mod files;
mod fill;
mod grid;
mod map;
mod model;
mod object_index;
mod pictures;
mod read;
mod stamp;
mod syntax;
mod tileset;

pub use files::{ReadFile, read_from_disk};
pub use map::Map;
pub use model::{Description, Layer, Look, Object, Property, TileInfo};
