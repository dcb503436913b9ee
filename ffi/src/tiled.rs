//! Tiled maps: loading, changing and listing.

use crate::arguments::{descriptor, output, plain_data, required, values, values_mut};
use crate::renderer::{Renderer, call, destroy};
use crate::status::Status;
use rastrum_core::abi::*;
use rastrum_core::{Result, fail, limit, require, unused};
use rastrum_tiled::{Map, read_from_disk};
use std::ffi::{CStr, c_char, c_void};
use std::mem::MaybeUninit;
use std::ptr;

/// Where a map comes from.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TiledDesc {
    /// `sizeof(rst_tiled_desc)`.
    pub struct_size: u32,
    /// Zero.
    pub reserved: u32,
    /// Of the map, in UTF-8. The paths of the files that it names are worked out from this one.
    pub path: *const c_char,
    /// Null reads the file system. Otherwise it is asked for each file, the map's first. It gives
    /// the bytes and returns zero, or returns anything else if it has no such file. The bytes need
    /// last only until it is next called or the map is made. It cannot use this renderer, and must
    /// return, and not throw or jump.
    pub read: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            path: *const c_char,
            bytes: *mut *const c_void,
            size: *mut usize,
        ) -> i32,
    >,
    /// Passed to `read`.
    pub user: *mut c_void,
}

plain_data!(TiledDesc);

impl TiledDesc {
    /// A file's bytes. The callback, if there is one, must do as its comment says.
    unsafe fn read_file(&self, path: &str) -> Result<Vec<u8>> {
        let Some(read) = self.read else { return read_from_disk(path) };
        require!(!path.contains('\0'), "the path holds a zero character");
        let (path, mut bytes, mut size) = (format!("{path}\0"), ptr::null(), 0);
        // SAFETY: the path ends in a zero, and both outputs outlive the call.
        let answer = unsafe { read(self.user, path.as_ptr().cast(), &mut bytes, &mut size) };
        require!(answer == 0, "the read callback returned {answer}");
        limit!("the file's size", size, MAX_TILED_BYTES);
        // SAFETY: the callback vouches for the bytes until it is next called.
        Ok(unsafe { values::<u8>(bytes.cast(), size, "the callback's bytes")? }.to_vec())
    }
}

/// Reads a map in XML or JSON, with its tilesets, templates and images.
///
/// A file that is missing or damaged, or that uses something that is not supported, gives
/// `RST_ERROR_INVALID_ARGUMENT` with the file's name and the cause.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_tiled_create(
    renderer: Option<&Renderer>,
    desc: *const TiledDesc,
    out: Option<&mut MaybeUninit<Tiled>>,
) -> Status {
    call("rst_tiled_create", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let desc = unsafe { descriptor(desc, "desc")? };
        unused(desc.reserved)?;
        required(ptr::NonNull::new(desc.path.cast_mut()), "path")?;
        // SAFETY: not null, and by the same rule a string.
        let Ok(path) = unsafe { CStr::from_ptr(desc.path) }.to_str() else {
            fail!(InvalidArgument, "path is not UTF-8");
        };
        // SAFETY: the same rule holds for the callback.
        let mut read_file = |path: &str| unsafe { desc.read_file(path) };
        let load = || Map::load(&mut state.core, path, &mut read_file);
        output(out, || Ok(Tiled { id: state.maps.insert_with(load)? }))
    })
}

/// Destroys a map and its images.
#[unsafe(no_mangle)]
pub extern "C" fn rst_tiled_destroy(renderer: Option<&Renderer>, world: Tiled) -> Status {
    destroy("rst_tiled_destroy", renderer, world.id, |state| {
        state.maps.remove(world.id, "world")?.destroy(&mut state.core)
    })
}

/// Hides a layer if `is_visible` is zero, and shows it otherwise. A hidden group hides all it holds.
#[unsafe(no_mangle)]
pub extern "C" fn rst_tiled_set_layer_visible(
    renderer: Option<&Renderer>,
    world: Tiled,
    layer: u32,
    is_visible: u32,
) -> Status {
    call("rst_tiled_set_layer_visible", renderer, |state| {
        state.maps.get_mut(world.id, "world")?.show_layer(layer, is_visible != 0)
    })
}

/// Replaces an area of a layer's cells (all-zero is the map's `cells`), given row by row. Each is
/// zero, or a tile's number with any `RST_TILED_FLIP_*` bits. On an infinite map the area may lie
/// anywhere within `RST_MAX_MAP_SIDE` of zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_tiled_set_cells(
    renderer: Option<&Renderer>,
    world: Tiled,
    layer: u32,
    area: Rect,
    cells: *const u32,
    count: usize,
) -> Status {
    call("rst_tiled_set_cells", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let cells = unsafe { values(cells, count, "cells")? };
        state.maps.get_mut(world.id, "world")?.set_cells(layer, area, cells)
    })
}

/// Reads an area of a layer's cells, as `rst_tiled_set_cells` takes them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_tiled_get_cells(
    renderer: Option<&Renderer>,
    world: Tiled,
    layer: u32,
    area: Rect,
    cells: *mut u32,
    count: usize,
) -> Status {
    call("rst_tiled_get_cells", renderer, |state| {
        let held = state.maps.get(world.id, "world")?.cells(layer, area, count)?;
        // SAFETY: the header's pointer rule.
        let cells: &mut [[u8; 4]] = unsafe { values_mut(cells.cast(), count, "cells")? };
        cells.iter_mut().zip(held).for_each(|(to, gid)| *to = gid.to_ne_bytes());
        Ok(())
    })
}

/// Gives the world pixel at the top-left of a cell's box, before any layer's offset or parallax.
/// The cell need not be on the map.
#[unsafe(no_mangle)]
pub extern "C" fn rst_tiled_cell_to_world(
    renderer: Option<&Renderer>,
    world: Tiled,
    cell: Point,
    out: Option<&mut MaybeUninit<Point>>,
) -> Status {
    call("rst_tiled_cell_to_world", renderer, |state| {
        output(out, || state.maps.get(world.id, "world")?.cell_to_world(cell))
    })
}

/// Replaces a list's quads with those that a view shows of the visible layers, in drawing order.
/// They need an RGBA target. A tag has the layer's number in its high 32 bits. In the low ones, a
/// cell has `(uint16_t)y << 16 | (uint16_t)x`, an object has its number, and an image has zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_tiled_fill_list(
    renderer: Option<&Renderer>,
    world: Tiled,
    frame: *const TiledFrame,
    list: List,
) -> Status {
    call("rst_tiled_fill_list", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let frame = unsafe { descriptor(frame, "frame")? };
        let world = state.maps.get(world.id, "world")?;
        state.core.fill_list(list, |images, list| world.fill(images, &frame, list))
    })
}
