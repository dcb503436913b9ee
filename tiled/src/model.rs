//! What a game can read of a map. Text is kept as C wants it. Fields that have no comment here are
//! those of the same name in `rastrum.h`.

#![allow(missing_docs, reason = "the header describes each field")]

use rastrum_core::abi::*;
use std::ffi::{CStr, CString};
use std::ops::Range;

/// The map as a whole.
#[derive(Default)]
pub struct Description {
    pub path: CString,
    pub orientation: TiledOrientation,
    pub is_infinite: bool,
    pub cells: Rect,
    pub bounds: Rect,
    pub tile_width: i32,
    pub tile_height: i32,
    pub background: Color,
    pub parallax_origin: [f64; 2],
    pub class: CString,
    pub properties: Range<u32>,
}

/// How a layer is drawn, with all the groups around it applied.
#[derive(Clone, Copy)]
pub struct Look {
    pub offset: [f64; 2],
    pub parallax: [f64; 2],
    pub opacity: f64,
    pub tint: Color,
}

/// A layer. Layers are numbered in drawing order, and a group comes just before what it holds.
pub struct Layer {
    pub kind: TiledLayerKind,
    pub id: u32,
    pub name: CString,
    pub class: CString,
    pub parent: Option<u32>,
    /// The number after its own and those of all the layers in it.
    pub end: u32,
    /// Its own setting, whatever its groups say.
    pub is_visible: bool,
    pub look: Look,
    pub objects: Range<u32>,
    pub properties: Range<u32>,
}

/// An object, with all that its template gives it.
#[derive(Default)]
pub struct Object {
    pub id: u32,
    pub shape: TiledShape,
    pub gid: u32,
    pub is_visible: bool,
    pub name: CString,
    pub class: CString,
    pub text: CString,
    /// As it is stored.
    pub position: [f64; 2],
    /// The same in world pixels, without the layer's offset.
    pub anchor: [f64; 2],
    pub size: [f64; 2],
    pub rotation: f64,
    pub opacity: f64,
    pub points: Vec<[f64; 2]>,
    pub properties: Range<u32>,
}

/// A named value.
#[derive(Default)]
pub struct Property {
    pub name: CString,
    pub kind: TiledValue,
    pub text: CString,
    pub number: f64,
    pub color: Color,
}

/// A tile of a tileset.
pub struct TileInfo<'a> {
    pub image: Image,
    pub source: Rect,
    pub offset: Point,
    pub class: &'a CStr,
    pub properties: Range<u32>,
    pub objects: Range<u32>,
    pub tileset: &'a CStr,
    pub tileset_properties: Range<u32>,
}
