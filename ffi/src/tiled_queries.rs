//! Tiled maps: reading their layers, objects, tiles and properties.

use crate::arguments::{plain_data, write_descriptor};
use crate::renderer::{Renderer, call};
use crate::status::Status;
use bytemuck::Zeroable;
use rastrum_core::abi::*;
use rastrum_tiled::{Layer, Map, Object, Property, TileInfo};
use std::ffi::c_char;

/// A map as a whole. Here and below, text is UTF-8, is never null, and lasts as long as the map.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TiledInfo {
    /// `sizeof(rst_tiled_info)`, set by the caller.
    pub struct_size: u32,
    /// How its cells are laid out.
    pub orientation: TiledOrientation,
    /// Its cells. On an infinite map, the 16x16 chunks around the tiles that it was loaded with.
    pub cells: Rect,
    /// The world pixels in the picture that Tiled would export of it.
    pub bounds: Rect,
    /// Of a cell, in pixels.
    pub tile_width: i32,
    /// See `tile_width`.
    pub tile_height: i32,
    /// One or zero.
    pub is_infinite: u32,
    /// Transparent if it has none. It is in no list: clear the target to it.
    pub background: Color,
    /// Groups included.
    pub layer_count: u32,
    /// The number of its first property.
    pub first_property: u32,
    /// How many it has.
    pub property_count: u32,
    /// Zero.
    pub reserved: u32,
    /// Its class in the editor.
    pub class_name: *const c_char,
    /// The one that it was loaded from.
    pub path: *const c_char,
}

/// A layer. Its offset, parallax, opacity and tint include those of the groups around it.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TiledLayer {
    /// `sizeof(rst_tiled_layer)`, set by the caller.
    pub struct_size: u32,
    /// What it holds.
    pub kind: TiledLayerKind,
    /// The editor's, or zero.
    pub id: u32,
    /// The number of its group, or -1.
    pub parent: i32,
    /// One or zero, whatever its groups are.
    pub is_visible: u32,
    /// White if it has none.
    pub tint: Color,
    /// From 0 to 1.
    pub opacity: f64,
    /// In world pixels.
    pub offset_x: f64,
    /// See `offset_x`.
    pub offset_y: f64,
    /// How fast it moves with the view: 1 is as the map does, and 0 is not at all.
    pub parallax_x: f64,
    /// See `parallax_x`.
    pub parallax_y: f64,
    /// The number of its first object. They are in the file's order.
    pub first_object: u32,
    /// How many it has.
    pub object_count: u32,
    /// The number of its first property.
    pub first_property: u32,
    /// How many it has.
    pub property_count: u32,
    /// Empty if it has none.
    pub name: *const c_char,
    /// Its class in the editor.
    pub class_name: *const c_char,
}

/// An object, with all that its template gives it.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TiledObject {
    /// `sizeof(rst_tiled_object)`, set by the caller.
    pub struct_size: u32,
    /// What it is.
    pub shape: TiledShape,
    /// The editor's, or zero.
    pub id: u32,
    /// Its tile, as a cell would name it, or zero.
    pub gid: u32,
    /// As the file has it.
    pub x: f64,
    /// See `x`.
    pub y: f64,
    /// The same in world pixels, before the layer's offset. Only an isometric map's differ.
    pub world_x: f64,
    /// See `world_x`.
    pub world_y: f64,
    /// Of its box.
    pub width: f64,
    /// See `width`.
    pub height: f64,
    /// Clockwise about its position, in degrees.
    pub rotation: f64,
    /// One or zero.
    pub is_visible: u32,
    /// Of a polygon or a polyline.
    pub point_count: u32,
    /// The number of its first property.
    pub first_property: u32,
    /// How many it has.
    pub property_count: u32,
    /// The x and the y of each point, from its position. They last as long as the map.
    pub points: *const f64,
    /// Empty if it has none.
    pub name: *const c_char,
    /// Its class in the editor. If that is empty, see its tile's.
    pub class_name: *const c_char,
    /// What a text object says.
    pub text: *const c_char,
}

/// A tile of a tileset.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TiledTile {
    /// `sizeof(rst_tiled_tile)`, set by the caller.
    pub struct_size: u32,
    /// Zero.
    pub reserved: u32,
    /// The map's own, which the game's quads can draw too.
    pub image: Image,
    /// The tile's part of it.
    pub source: Rect,
    /// What its tileset adds to its position.
    pub offset: Point,
    /// The number of its first collision shape. They are measured from its top-left corner.
    pub first_object: u32,
    /// How many it has.
    pub object_count: u32,
    /// The number of its first property.
    pub first_property: u32,
    /// How many it has.
    pub property_count: u32,
    /// The number of its tileset's first property.
    pub first_tileset_property: u32,
    /// How many that has.
    pub tileset_property_count: u32,
    /// Its class in the editor.
    pub class_name: *const c_char,
    /// Empty if it has none.
    pub tileset_name: *const c_char,
}

/// A custom property. A class's members are named as `outer.inner`, and a list's items as `outer.0`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TiledProperty {
    /// `sizeof(rst_tiled_property)`, set by the caller.
    pub struct_size: u32,
    /// Its type.
    pub kind: TiledValue,
    /// Its value, if it is a number, a boolean or an object; otherwise zero.
    pub number: f64,
    /// Its value, if it is a colour that is set; otherwise zero.
    pub color: Color,
    /// Zero.
    pub reserved: u32,
    /// As the editor shows it.
    pub name: *const c_char,
    /// Its value as text, whatever its type.
    pub text: *const c_char,
}

plain_data!(TiledInfo, TiledLayer, TiledObject, TiledTile, TiledProperty);

/// Describes a map. Set `out->struct_size` first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_tiled_get_info(
    renderer: Option<&Renderer>,
    world: Tiled,
    out: *mut TiledInfo,
) -> Status {
    call("rst_tiled_get_info", renderer, |state| {
        let found = state.maps.get(world.id, "world")?;
        // SAFETY: the header's pointer rule.
        unsafe { write_descriptor(out, &found.into()) }
    })
}

/// Describes a layer. Layers are numbered from zero in drawing order, and a group comes just before
/// those that it holds. Set `out->struct_size` first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_tiled_get_layer(
    renderer: Option<&Renderer>,
    world: Tiled,
    layer: u32,
    out: *mut TiledLayer,
) -> Status {
    call("rst_tiled_get_layer", renderer, |state| {
        let found = state.maps.get(world.id, "world")?.layer(layer)?;
        // SAFETY: the header's pointer rule.
        unsafe { write_descriptor(out, &found.into()) }
    })
}

/// Describes an object, by a number from a layer, a tile or a tag. Set `out->struct_size` first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_tiled_get_object(
    renderer: Option<&Renderer>,
    world: Tiled,
    object: u32,
    out: *mut TiledObject,
) -> Status {
    call("rst_tiled_get_object", renderer, |state| {
        let found = state.maps.get(world.id, "world")?.object(object)?;
        // SAFETY: the header's pointer rule.
        unsafe { write_descriptor(out, &found.into()) }
    })
}

/// Describes the tile that a cell or an object names, with the frame that it shows `time`
/// milliseconds into its animation. Set `out->struct_size` first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_tiled_get_tile(
    renderer: Option<&Renderer>,
    world: Tiled,
    gid: u32,
    time: u64,
    out: *mut TiledTile,
) -> Status {
    call("rst_tiled_get_tile", renderer, |state| {
        let found = state.maps.get(world.id, "world")?.tile(gid, time)?;
        // SAFETY: the header's pointer rule.
        unsafe { write_descriptor(out, &found.into()) }
    })
}

/// Describes a property, by a number from its owner. Set `out->struct_size` first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_tiled_get_property(
    renderer: Option<&Renderer>,
    world: Tiled,
    property: u32,
    out: *mut TiledProperty,
) -> Status {
    call("rst_tiled_get_property", renderer, |state| {
        let found = state.maps.get(world.id, "world")?.property(property)?;
        // SAFETY: the header's pointer rule.
        unsafe { write_descriptor(out, &found.into()) }
    })
}

impl From<&Map> for TiledInfo {
    fn from(from: &Map) -> Self {
        let (layer_count, from) = (from.layers().len() as u32, from.description());
        Self {
            orientation: from.orientation,
            cells: from.cells,
            bounds: from.bounds,
            tile_width: from.tile_width,
            tile_height: from.tile_height,
            background: from.background,
            is_infinite: from.is_infinite.into(),
            layer_count,
            path: from.path.as_ptr(),
            first_property: from.properties.start,
            property_count: from.properties.len() as u32,
            class_name: from.class.as_ptr(),
            ..Self::zeroed()
        }
    }
}

impl From<&Layer> for TiledLayer {
    fn from(from: &Layer) -> Self {
        let ([offset_x, offset_y], [parallax_x, parallax_y]) =
            (from.look.offset, from.look.parallax);
        Self {
            kind: from.kind,
            id: from.id,
            parent: from.parent.map_or(-1, |group| group as i32),
            is_visible: from.is_visible.into(),
            tint: from.look.tint,
            opacity: from.look.opacity,
            offset_x,
            offset_y,
            parallax_x,
            parallax_y,
            name: from.name.as_ptr(),
            first_object: from.objects.start,
            object_count: from.objects.len() as u32,
            first_property: from.properties.start,
            property_count: from.properties.len() as u32,
            class_name: from.class.as_ptr(),
            ..Self::zeroed()
        }
    }
}

impl From<&Object> for TiledObject {
    fn from(from: &Object) -> Self {
        let ([x, y], [world_x, world_y], [width, height]) = (from.position, from.anchor, from.size);
        Self {
            shape: from.shape,
            id: from.id,
            gid: from.gid,
            rotation: from.rotation,
            x,
            y,
            world_x,
            world_y,
            width,
            height,
            is_visible: from.is_visible.into(),
            point_count: from.points.len() as u32,
            points: from.points.as_ptr().cast(),
            name: from.name.as_ptr(),
            text: from.text.as_ptr(),
            first_property: from.properties.start,
            property_count: from.properties.len() as u32,
            class_name: from.class.as_ptr(),
            ..Self::zeroed()
        }
    }
}

impl From<TileInfo<'_>> for TiledTile {
    fn from(from: TileInfo<'_>) -> Self {
        Self {
            image: from.image,
            source: from.source,
            offset: from.offset,
            first_tileset_property: from.tileset_properties.start,
            tileset_property_count: from.tileset_properties.len() as u32,
            tileset_name: from.tileset.as_ptr(),
            first_object: from.objects.start,
            object_count: from.objects.len() as u32,
            first_property: from.properties.start,
            property_count: from.properties.len() as u32,
            class_name: from.class.as_ptr(),
            ..Self::zeroed()
        }
    }
}

impl From<&Property> for TiledProperty {
    fn from(from: &Property) -> Self {
        Self {
            kind: from.kind,
            number: from.number,
            color: from.color,
            name: from.name.as_ptr(),
            text: from.text.as_ptr(),
            ..Self::zeroed()
        }
    }
}
