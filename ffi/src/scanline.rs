//! The scanline scene.

use crate::arguments::{
    array, descriptor, optional_descriptor, output, plain_data, values, write_array,
};
use crate::renderer::{Renderer, call, destroy};
use crate::status::Status;
use rastrum_core::abi::*;
use rastrum_core::scanline::{Cast, World};
use rastrum_core::{Result, unused};
use std::borrow::Cow;
use std::mem::MaybeUninit;

/// All that stands or walks on a map in one frame.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ScanlineCast {
    /// `sizeof(rst_scanline_cast)`.
    pub struct_size: u32,
    /// Zero.
    pub reserved: u32,
    /// In any order, but that a child follows its parent.
    pub entities: *const Entity,
    /// How many there are.
    pub entity_count: usize,
    /// `sizeof(rst_entity)`.
    pub entity_size: usize,
    /// Those that change from frame to frame. Each is checked for every entity that names it.
    pub elements: *const Element,
    /// How many there are.
    pub element_count: usize,
    /// `sizeof(rst_element)`.
    pub element_size: usize,
    /// Named by the entities that are split.
    pub split_tiles: *const Point,
    /// How many there are.
    pub split_tile_count: usize,
}

plain_data!(ScanlineCast);

type Arrays<'a> = (Cow<'a, [Entity]>, Cow<'a, [Element]>, &'a [Point]);

impl ScanlineCast {
    /// The three arrays, whose pointers must follow the header's rule.
    unsafe fn arrays<'a>(self) -> Result<Arrays<'a>> {
        unused(self.reserved)?;
        // SAFETY: the caller's promise.
        unsafe {
            Ok((
                array(self.entities, self.entity_count, self.entity_size, "entities")?,
                array(self.elements, self.element_count, self.element_size, "elements")?,
                values(self.split_tiles, self.split_tile_count, "split_tiles")?,
            ))
        }
    }
}

/// Creates a map of empty tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_scanline_create(
    renderer: Option<&Renderer>,
    desc: *const ScanlineDesc,
    out: Option<&mut MaybeUninit<Scanline>>,
) -> Status {
    call("rst_scanline_create", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let desc = unsafe { descriptor(desc, "desc")? };
        output(out, || {
            Ok(Scanline { id: state.scanlines.insert(World::new(state.core.budget(), &desc)?)? })
        })
    })
}

/// Destroys a map, but not its sprites' images.
#[unsafe(no_mangle)]
pub extern "C" fn rst_scanline_destroy(renderer: Option<&Renderer>, world: Scanline) -> Status {
    destroy("rst_scanline_destroy", renderer, world.id, |state| {
        state.scanlines.remove(world.id, "world").map(drop)
    })
}

/// Defines or replaces the sprites numbered from `first` on, up to 65535.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_scanline_set_sprites(
    renderer: Option<&Renderer>,
    world: Scanline,
    first: u32,
    sprites: *const ScanlineSprite,
    count: usize,
    sprite_size: usize,
) -> Status {
    call("rst_scanline_set_sprites", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let sprites = unsafe { array(sprites, count, sprite_size, "sprites")? };
        state.scanlines.get_mut(world.id, "world")?.set_sprites(
            state.core.images(),
            first,
            &sprites,
        )
    })
}

/// Replaces the map's stored elements, which entities with `RST_ENTITY_STORED` name. They are
/// checked once, here, so this is the fast place for the frames of animations.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_scanline_set_elements(
    renderer: Option<&Renderer>,
    world: Scanline,
    elements: *const Element,
    count: usize,
    element_size: usize,
) -> Status {
    call("rst_scanline_set_elements", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let elements = unsafe { array(elements, count, element_size, "elements")? };
        state.scanlines.get_mut(world.id, "world")?.set_elements(state.core.images(), &elements)
    })
}

/// Sets one of the three shadow pictures, with its own `transparency` or `table`. Null removes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_scanline_set_shadow(
    renderer: Option<&Renderer>,
    world: Scanline,
    shadow: Shadow,
    quad: *const Quad,
    quad_size: usize,
) -> Status {
    call("rst_scanline_set_shadow", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let quad = unsafe { array(quad, usize::from(!quad.is_null()), quad_size, "quad")? };
        state.scanlines.get_mut(world.id, "world")?.set_shadow(
            state.core.images(),
            shadow,
            quad.first(),
        )
    })
}

/// Replaces a rectangle of tiles (all-zero is the whole map), given row by row. The sprites that
/// they name must be defined.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_scanline_set_tiles(
    renderer: Option<&Renderer>,
    world: Scanline,
    area: Rect,
    tiles: *const Tile,
    count: usize,
    tile_size: usize,
) -> Status {
    call("rst_scanline_set_tiles", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let tiles = unsafe { array(tiles, count, tile_size, "tiles")? };
        state.scanlines.get_mut(world.id, "world")?.set_tiles(area, &tiles)
    })
}

/// Reads a rectangle of tiles (all-zero is the whole map), row by row, with their shadow marks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_scanline_get_tiles(
    renderer: Option<&Renderer>,
    world: Scanline,
    area: Rect,
    tiles: *mut Tile,
    count: usize,
    tile_size: usize,
) -> Status {
    call("rst_scanline_get_tiles", renderer, |state| {
        let held = state.scanlines.get(world.id, "world")?.tiles(area, count)?;
        // SAFETY: the header's pointer rule.
        unsafe { write_array(tiles, count, tile_size, "tiles", held) }
    })
}

/// Gives the world pixel of a tile's top vertex. The tile need not be on the map.
#[unsafe(no_mangle)]
pub extern "C" fn rst_scanline_tile_to_world(
    renderer: Option<&Renderer>,
    world: Scanline,
    tile: Point,
    out: Option<&mut MaybeUninit<Point>>,
) -> Status {
    call("rst_scanline_tile_to_world", renderer, |state| {
        output(out, || state.scanlines.get(world.id, "world")?.tile_to_world(tile))
    })
}

/// Gives the tile whose diamond holds a world pixel. It need not be on the map.
#[unsafe(no_mangle)]
pub extern "C" fn rst_scanline_world_to_tile(
    renderer: Option<&Renderer>,
    world: Scanline,
    pixel: Point,
    out: Option<&mut MaybeUninit<Point>>,
) -> Status {
    call("rst_scanline_world_to_tile", renderer, |state| {
        output(out, || Ok(state.scanlines.get(world.id, "world")?.world_to_tile(pixel)))
    })
}

/// Replaces a list's quads with those that a view shows, in drawing order. `cast` may be null. Call
/// it once for each view of the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_scanline_fill_list(
    renderer: Option<&Renderer>,
    world: Scanline,
    frame: *const ScanlineFrame,
    cast: *const ScanlineCast,
    list: List,
) -> Status {
    call("rst_scanline_fill_list", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let (frame, (entities, elements, split_tiles)) =
            unsafe { (descriptor(frame, "frame")?, optional_descriptor(cast, "cast")?.arrays()?) };
        let cast = Cast { entities: &entities, elements: &elements, split_tiles };
        let world = state.scanlines.get_mut(world.id, "world")?;
        state.core.fill_list(list, |images, list| world.fill(images, &frame, cast, list))
    })
}
