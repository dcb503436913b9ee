//! Stacked blocks.

use crate::arguments::{
    array, descriptor, optional_descriptor, output, plain_data, values, values_mut,
};
use crate::renderer::{Renderer, call, destroy};
use crate::status::Status;
use rastrum_core::abi::*;
use rastrum_core::blocks::{Cast, World};
use rastrum_core::unused;
use std::mem::MaybeUninit;

/// All that moves among the blocks in one frame.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct BlocksCast {
    /// `sizeof(rst_blocks_cast)`.
    pub struct_size: u32,
    /// Zero.
    pub reserved: u32,
    /// In any order. Of two with the same box, the later is in front.
    pub bodies: *const Body,
    /// How many there are.
    pub body_count: usize,
    /// `sizeof(rst_body)`.
    pub body_size: usize,
    /// Only those that bodies name are read, so this can be every frame of every animation.
    pub quads: *const Quad,
    /// How many there are.
    pub quad_count: usize,
    /// `sizeof(rst_quad)`.
    pub quad_size: usize,
}

plain_data!(BlocksCast);

/// Creates a world of empty cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_blocks_create(
    renderer: Option<&Renderer>,
    desc: *const BlocksDesc,
    out: Option<&mut MaybeUninit<Blocks>>,
) -> Status {
    call("rst_blocks_create", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let desc = unsafe { descriptor(desc, "desc")? };
        output(out, || {
            Ok(Blocks { id: state.blocks.insert(World::new(state.core.budget(), &desc)?)? })
        })
    })
}

/// Destroys a world, but not its kinds' images.
#[unsafe(no_mangle)]
pub extern "C" fn rst_blocks_destroy(renderer: Option<&Renderer>, world: Blocks) -> Status {
    destroy("rst_blocks_destroy", renderer, world.id, |state| {
        state.blocks.remove(world.id, "world").map(drop)
    })
}

/// Defines or replaces the kinds of block numbered from `first` on: from 1 to 65535.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_blocks_set_kinds(
    renderer: Option<&Renderer>,
    world: Blocks,
    first: u32,
    kinds: *const BlockKind,
    count: usize,
    kind_size: usize,
) -> Status {
    call("rst_blocks_set_kinds", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let kinds = unsafe { array(kinds, count, kind_size, "kinds")? };
        state.blocks.get_mut(world.id, "world")?.set_kinds(state.core.images(), first, &kinds)
    })
}

/// Replaces a box of columns, rows and layers (all-zero is the whole world), given layer by layer
/// and row by row. Each cell is a kind that is defined, or zero for air.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_blocks_set_cells(
    renderer: Option<&Renderer>,
    world: Blocks,
    bounds: Bounds,
    cells: *const u16,
    count: usize,
) -> Status {
    call("rst_blocks_set_cells", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let cells = unsafe { values(cells, count, "cells")? };
        state.blocks.get_mut(world.id, "world")?.set_cells(bounds, cells)
    })
}

/// Reads a box of cells, as `rst_blocks_set_cells` takes them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_blocks_get_cells(
    renderer: Option<&Renderer>,
    world: Blocks,
    bounds: Bounds,
    cells: *mut u16,
    count: usize,
) -> Status {
    call("rst_blocks_get_cells", renderer, |state| {
        let held = state.blocks.get(world.id, "world")?.cells(bounds, count)?;
        // SAFETY: the header's pointer rule.
        let cells: &mut [[u8; 2]] = unsafe { values_mut(cells.cast(), count, "cells")? };
        cells.iter_mut().zip(held).for_each(|(to, kind)| *to = kind.to_ne_bytes());
        Ok(())
    })
}

/// Gives the least corner of a cell (column, row and layer), in the units of a body's box. The cell
/// need not be on the map.
#[unsafe(no_mangle)]
pub extern "C" fn rst_blocks_cell_to_position(
    renderer: Option<&Renderer>,
    world: Blocks,
    cell: Point3,
    out: Option<&mut MaybeUninit<Point3>>,
) -> Status {
    call("rst_blocks_cell_to_position", renderer, |state| {
        output(out, || state.blocks.get(world.id, "world")?.cell_to_position(cell))
    })
}

/// Gives the column, row and layer that hold a position. They need not be on the map.
#[unsafe(no_mangle)]
pub extern "C" fn rst_blocks_position_to_cell(
    renderer: Option<&Renderer>,
    world: Blocks,
    position: Point3,
    out: Option<&mut MaybeUninit<Point3>>,
) -> Status {
    call("rst_blocks_position_to_cell", renderer, |state| {
        output(out, || Ok(state.blocks.get(world.id, "world")?.position_to_cell(position)))
    })
}

/// Gives the world pixel at which a frame with this `rotation` shows a position.
#[unsafe(no_mangle)]
pub extern "C" fn rst_blocks_position_to_world(
    renderer: Option<&Renderer>,
    world: Blocks,
    rotation: u32,
    position: Point3,
    out: Option<&mut MaybeUninit<Point>>,
) -> Status {
    call("rst_blocks_position_to_world", renderer, |state| {
        output(out, || state.blocks.get(world.id, "world")?.position_to_world(rotation, position))
    })
}

/// Gives the position at height `z` that a frame with this `rotation` shows at a world pixel.
#[unsafe(no_mangle)]
pub extern "C" fn rst_blocks_world_to_position(
    renderer: Option<&Renderer>,
    world: Blocks,
    rotation: u32,
    pixel: Point,
    z: i32,
    out: Option<&mut MaybeUninit<Point3>>,
) -> Status {
    call("rst_blocks_world_to_position", renderer, |state| {
        output(out, || state.blocks.get(world.id, "world")?.world_to_position(rotation, pixel, z))
    })
}

/// Replaces a list's quads with those that a view shows, in drawing order. `cast` may be null. A
/// block whose kind has no tag is tagged `(layer * height + row) * width + column`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_blocks_fill_list(
    renderer: Option<&Renderer>,
    world: Blocks,
    frame: *const BlocksFrame,
    cast: *const BlocksCast,
    list: List,
) -> Status {
    call("rst_blocks_fill_list", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let (frame, cast) =
            unsafe { (descriptor(frame, "frame")?, optional_descriptor(cast, "cast")?) };
        unused(cast.reserved)?;
        // SAFETY: the same rule holds for the cast's pointers.
        let (bodies, quads) = unsafe {
            (
                array(cast.bodies, cast.body_count, cast.body_size, "bodies")?,
                array(cast.quads, cast.quad_count, cast.quad_size, "quads")?,
            )
        };
        let cast = Cast { bodies: &bodies, quads: &quads };
        let world = state.blocks.get_mut(world.id, "world")?;
        state.core.fill_list(list, |images, list| world.fill(images, &frame, cast, list))
    })
}
