//! Elevation worlds.

use crate::arguments::{
    array, descriptor, optional_descriptor, output, plain_data, write_array, write_descriptor,
};
use crate::renderer::{Renderer, call, destroy};
use crate::status::Status;
use rastrum_core::abi::*;
use rastrum_core::elevation::World;
use rastrum_core::{Result, unused};
use std::borrow::Cow;
use std::mem::MaybeUninit;

/// All that stands or walks in an elevation world in one frame.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ElevationCast {
    /// `sizeof(rst_elevation_cast)`.
    pub struct_size: u32,
    /// Zero.
    pub reserved: u32,
    /// In any order. Of two in the same row and on the same elevation, the later is in front.
    pub objects: *const Object,
    /// How many there are.
    pub object_count: usize,
    /// `sizeof(rst_object)`.
    pub object_size: usize,
}

plain_data!(ElevationCast);

/// The header's pointer rule holds for the cast, and for the pointer in it.
unsafe fn objects_of<'a>(cast: *const ElevationCast) -> Result<Cow<'a, [Object]>> {
    // SAFETY: the caller's promise.
    let cast = unsafe { optional_descriptor(cast, "cast")? };
    unused(cast.reserved)?;
    // SAFETY: the same.
    unsafe { array(cast.objects, cast.object_count, cast.object_size, "objects") }
}

/// Creates a world with nothing loaded. `desc` may be null, for every default. It is drawn on RGBA
/// targets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_elevation_create(
    renderer: Option<&Renderer>,
    desc: *const ElevationDesc,
    out: Option<&mut MaybeUninit<Elevation>>,
) -> Status {
    call("rst_elevation_create", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let desc = unsafe { optional_descriptor(desc, "desc")? };
        output(out, || {
            Ok(Elevation { id: state.elevations.insert(World::new(state.core.budget(), &desc)?)? })
        })
    })
}

/// Destroys a world, with all that it was supplied and the images that it made.
#[unsafe(no_mangle)]
pub extern "C" fn rst_elevation_destroy(renderer: Option<&Renderer>, world: Elevation) -> Status {
    destroy("rst_elevation_destroy", renderer, world.id, |state| {
        state.elevations.remove(world.id, "world")?.destroy(&mut state.core)
    })
}

/// Moves the view and the clock, once a frame. Then poll until there are no more events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_elevation_move_view(
    renderer: Option<&Renderer>,
    world: Elevation,
    frame: *const ElevationFrame,
) -> Status {
    call("rst_elevation_move_view", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let frame = unsafe { descriptor(frame, "frame")? };
        state.elevations.get_mut(world.id, "world")?.move_view(&mut state.core, &frame)
    })
}

/// Gives the next request or news, or `RST_EVENT_NONE`. What is supplied meanwhile may lead to more
/// requests. Releases come last, and take in whatever was supplied and is not needed.
#[unsafe(no_mangle)]
pub extern "C" fn rst_elevation_poll(
    renderer: Option<&Renderer>,
    world: Elevation,
    out: Option<&mut MaybeUninit<ElevationEvent>>,
) -> Status {
    call("rst_elevation_poll", renderer, |state| {
        output(out, || state.elevations.get_mut(world.id, "world")?.poll(&mut state.core))
    })
}

/// Supplies or replaces a map, with its connections in the order in which they are followed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_elevation_set_map(
    renderer: Option<&Renderer>,
    world: Elevation,
    desc: *const MapDesc,
    connections: *const Connection,
    count: usize,
    connection_size: usize,
) -> Status {
    call("rst_elevation_set_map", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let (desc, connections) = unsafe {
            (descriptor(desc, "desc")?, array(connections, count, connection_size, "connections")?)
        };
        state.elevations.get_mut(world.id, "world")?.set_map(&desc, &connections)
    })
}

/// Supplies or replaces a layout: its cells row by row, followed by its border's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_elevation_set_layout(
    renderer: Option<&Renderer>,
    world: Elevation,
    desc: *const LayoutDesc,
    cells: *const Cell,
    count: usize,
    cell_size: usize,
) -> Status {
    call("rst_elevation_set_layout", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let (desc, cells) =
            unsafe { (descriptor(desc, "desc")?, array(cells, count, cell_size, "cells")?) };
        state.elevations.get_mut(world.id, "world")?.set_layout(&desc, &cells)
    })
}

/// Supplies or replaces a blockset. Blocks are numbered from 0, and may share sub-layers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_elevation_set_blockset(
    renderer: Option<&Renderer>,
    world: Elevation,
    desc: *const BlocksetDesc,
    blocks: *const Block,
    block_count: usize,
    block_size: usize,
    sub_layers: *const SubLayer,
    sub_layer_count: usize,
    sub_layer_size: usize,
) -> Status {
    call("rst_elevation_set_blockset", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let (desc, blocks, sub_layers) = unsafe {
            (
                descriptor(desc, "desc")?,
                array(blocks, block_count, block_size, "blocks")?,
                array(sub_layers, sub_layer_count, sub_layer_size, "sub_layers")?,
            )
        };
        let world = state.elevations.get_mut(world.id, "world")?;
        world.set_blockset(&mut state.core, desc.id, &blocks, &sub_layers)
    })
}

/// Supplies or replaces a tileset, with the steps of its animated tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_elevation_set_tileset(
    renderer: Option<&Renderer>,
    world: Elevation,
    desc: *const TilesetDesc,
    steps: *const TileStep,
    count: usize,
    step_size: usize,
) -> Status {
    call("rst_elevation_set_tileset", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let (desc, steps) =
            unsafe { (descriptor(desc, "desc")?, array(steps, count, step_size, "steps")?) };
        state.elevations.get_mut(world.id, "world")?.set_tileset(&mut state.core, &desc, &steps)
    })
}

/// Replaces a rectangle of a visible map's cells (all-zero is the whole map), given row by row.
/// Other maps with its layout do not change, and the edit lasts until the map is hidden.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_elevation_set_cells(
    renderer: Option<&Renderer>,
    world: Elevation,
    map: u32,
    area: Rect,
    cells: *const Cell,
    count: usize,
    cell_size: usize,
) -> Status {
    call("rst_elevation_set_cells", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let cells = unsafe { array(cells, count, cell_size, "cells")? };
        state.elevations.get_mut(world.id, "world")?.set_cells(map, area, &cells)
    })
}

/// Reads a rectangle of a visible map's cells (all-zero is the whole map), row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_elevation_get_cells(
    renderer: Option<&Renderer>,
    world: Elevation,
    map: u32,
    area: Rect,
    cells: *mut Cell,
    count: usize,
    cell_size: usize,
) -> Status {
    call("rst_elevation_get_cells", renderer, |state| {
        let held = state.elevations.get(world.id, "world")?.cells(map, area, count)?;
        // SAFETY: the header's pointer rule.
        unsafe { write_array(cells, count, cell_size, "cells", held) }
    })
}

/// Gives the map and cell that a step leads to. `from` is a cell of a loaded map, or lies beyond its
/// edge on a map that it connects to. It is an error if that map is not loaded, or if none is there.
#[unsafe(no_mangle)]
pub extern "C" fn rst_elevation_locate(
    renderer: Option<&Renderer>,
    world: Elevation,
    from: Location,
    out: Option<&mut MaybeUninit<Location>>,
) -> Status {
    call("rst_elevation_locate", renderer, |state| {
        output(out, || state.elevations.get(world.id, "world")?.locate(from))
    })
}

/// Replaces a list's quads with those that a view shows, in drawing order: the frame is the last one
/// given to `rst_elevation_move_view`. `cast` may be null.
///
/// A map's block is tagged `map << 32 | y << 16 | x`. The list names the world's own images, so draw
/// it before the next call that moves, polls, supplies or fills.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_elevation_fill_list(
    renderer: Option<&Renderer>,
    world: Elevation,
    cast: *const ElevationCast,
    list: List,
) -> Status {
    call("rst_elevation_fill_list", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let objects = unsafe { objects_of(cast)? };
        state.elevations.get_mut(world.id, "world")?.fill(&mut state.core, &objects, list)
    })
}

/// Draws the debug overlay of the last frame on an RGBA canvas, whatever view that has. `overlay`
/// and `cast` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_elevation_draw_overlay(
    renderer: Option<&Renderer>,
    world: Elevation,
    overlay: *const ElevationOverlay,
    cast: *const ElevationCast,
    canvas: Canvas,
) -> Status {
    call("rst_elevation_draw_overlay", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let (overlay, objects) =
            unsafe { (optional_descriptor(overlay, "overlay")?, objects_of(cast)?) };
        let world = state.elevations.get_mut(world.id, "world")?;
        world.draw_overlay(&mut state.core, canvas, &overlay, &objects)
    })
}

/// Says what a world holds. Set `out->struct_size` first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_elevation_get_stats(
    renderer: Option<&Renderer>,
    world: Elevation,
    out: *mut ElevationStats,
) -> Status {
    call("rst_elevation_get_stats", renderer, |state| {
        let stats = state.elevations.get(world.id, "world")?.stats();
        // SAFETY: the header's pointer rule.
        unsafe { write_descriptor(out, &stats) }
    })
}
