//! Playfields.

use crate::arguments::{
    array, descriptor, optional_descriptor, output, plain_data, write_descriptor,
};
use crate::renderer::{Renderer, call, destroy};
use crate::status::{Status, boundary};
use rastrum_core::abi::*;
use rastrum_core::playfield::{Cast, Field, fit, shake};
use rastrum_core::unused;
use std::mem::MaybeUninit;

/// A playfield's overlay for one frame. Each array is drawn in order, after the one before.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PlayfieldCast {
    /// `sizeof(rst_playfield_cast)`.
    pub struct_size: u32,
    /// Zero.
    pub reserved: u32,
    /// Any quads, in the level's pixels. They move with the scenery, and wrap with it.
    pub sprites: *const Quad,
    /// How many there are.
    pub sprite_count: usize,
    /// `sizeof(rst_quad)`.
    pub sprite_size: usize,
    /// These move and wrap too.
    pub strokes: *const Stroke,
    /// How many there are.
    pub stroke_count: usize,
    /// `sizeof(rst_stroke)`.
    pub stroke_size: usize,
    /// Any quads, measured from the bar's top-left corner and clipped to the bar.
    pub bar: *const Quad,
    /// How many there are.
    pub bar_count: usize,
    /// `sizeof(rst_quad)`.
    pub bar_size: usize,
}

plain_data!(PlayfieldCast);

/// The buffer that a playfield shows.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Scenery {
    /// `sizeof(rst_scenery)`, set by the caller.
    pub struct_size: u32,
    /// In pixels.
    pub width: i32,
    /// In pixels.
    pub height: i32,
    /// Bytes from one row to the next.
    pub pitch: u32,
    /// The same buffer, for a minimap or a saved game. The playfield owns it.
    pub image: Image,
    /// `RST_FORMAT_RGBA8_PREMULTIPLIED`, to read and never to write. Every edit shows here at once,
    /// and the pointer holds until the playfield is destroyed. Do not pass it to a call that
    /// changes the scenery.
    pub pixels: *const u8,
    /// The bytes that `pixels` has.
    pub pixels_size: usize,
}

plain_data!(Scenery);

/// Creates a playfield that is all air, or a copy of an image. It is drawn on RGBA targets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_playfield_create(
    renderer: Option<&Renderer>,
    desc: *const PlayfieldDesc,
    out: Option<&mut MaybeUninit<Playfield>>,
) -> Status {
    call("rst_playfield_create", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let desc = unsafe { descriptor(desc, "desc")? };
        output(out, || {
            Ok(Playfield {
                id: state.playfields.insert_with(|| Field::new(&mut state.core, &desc))?,
            })
        })
    })
}

/// Destroys a playfield and its scenery.
#[unsafe(no_mangle)]
pub extern "C" fn rst_playfield_destroy(renderer: Option<&Renderer>, world: Playfield) -> Status {
    destroy("rst_playfield_destroy", renderer, world.id, |state| {
        state.playfields.remove(world.id, "world")?.destroy(&mut state.core)
    })
}

/// Clears the scenery and paints rectangles in order. They give the same bytes on every platform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_playfield_set_terrain(
    renderer: Option<&Renderer>,
    world: Playfield,
    terrain: *const Terrain,
    count: usize,
    terrain_size: usize,
) -> Status {
    call("rst_playfield_set_terrain", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let terrain = unsafe { array(terrain, count, terrain_size, "terrain")? };
        state.playfields.get_mut(world.id, "world")?.set_terrain(&mut state.core, &terrain)
    })
}

/// Turns to air the pixels that are at most `radius` from `center`.
#[unsafe(no_mangle)]
pub extern "C" fn rst_playfield_dig(
    renderer: Option<&Renderer>,
    world: Playfield,
    center: Point,
    radius: i32,
) -> Status {
    call("rst_playfield_dig", renderer, |state| {
        state.playfields.get_mut(world.id, "world")?.dig(&mut state.core, center, radius)
    })
}

/// Sets every pixel of a rectangle to a colour. A transparent one digs.
#[unsafe(no_mangle)]
pub extern "C" fn rst_playfield_build(
    renderer: Option<&Renderer>,
    world: Playfield,
    area: Rect,
    color: Color,
) -> Status {
    call("rst_playfield_build", renderer, |state| {
        state.playfields.get_mut(world.id, "world")?.build(&mut state.core, area, color)
    })
}

/// Puts an image into the scenery.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_playfield_stamp(
    renderer: Option<&Renderer>,
    world: Playfield,
    stamp: *const Stamp,
) -> Status {
    call("rst_playfield_stamp", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let stamp = unsafe { descriptor(stamp, "stamp")? };
        state.playfields.get_mut(world.id, "world")?.stamp(&mut state.core, &stamp)
    })
}

/// Counts the solid pixels of a rectangle: those with alpha above 128. Beside and above the level is
/// air, and below it is solid, except where it wraps.
#[unsafe(no_mangle)]
pub extern "C" fn rst_playfield_count_solid(
    renderer: Option<&Renderer>,
    world: Playfield,
    area: Rect,
    out: Option<&mut MaybeUninit<u64>>,
) -> Status {
    call("rst_playfield_count_solid", renderer, |state| {
        output(out, || state.playfields.get(world.id, "world")?.count_solid(&mut state.core, area))
    })
}

/// Gives the scenery itself, with no copy. Set `out->struct_size` first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_playfield_get_scenery(
    renderer: Option<&Renderer>,
    world: Playfield,
    out: *mut Scenery,
) -> Status {
    call("rst_playfield_get_scenery", renderer, |state| {
        let image = state.playfields.get(world.id, "world")?.image();
        let texels = state.core.texels(image)?;
        let scenery = Scenery {
            struct_size: 0,
            width: texels.width,
            height: texels.height,
            pitch: texels.pitch() as u32,
            image,
            pixels: texels.words.as_ptr().cast(),
            pixels_size: texels.bytes().len(),
        };
        // SAFETY: the header's pointer rule.
        unsafe { write_descriptor(out, &scenery) }
    })
}

/// Gives the nearest whole `view.x` and `view.y` to a frame's at which it shows nothing past an edge
/// that does not wrap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_playfield_clamp_scroll(
    renderer: Option<&Renderer>,
    world: Playfield,
    frame: *const PlayfieldFrame,
    out: Option<&mut MaybeUninit<Point>>,
) -> Status {
    call("rst_playfield_clamp_scroll", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let frame = unsafe { descriptor(frame, "frame")? };
        output(out, || state.playfields.get(world.id, "world")?.clamp_scroll(&frame))
    })
}

/// Replaces a list's quads with those that a view shows, in drawing order. `cast` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_playfield_fill_list(
    renderer: Option<&Renderer>,
    world: Playfield,
    frame: *const PlayfieldFrame,
    cast: *const PlayfieldCast,
    list: List,
) -> Status {
    call("rst_playfield_fill_list", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let (frame, cast) =
            unsafe { (descriptor(frame, "frame")?, optional_descriptor(cast, "cast")?) };
        unused(cast.reserved)?;
        // SAFETY: the same rule holds for the cast's pointers.
        let (sprites, strokes, bar) = unsafe {
            (
                array(cast.sprites, cast.sprite_count, cast.sprite_size, "sprites")?,
                array(cast.strokes, cast.stroke_count, cast.stroke_size, "strokes")?,
                array(cast.bar, cast.bar_count, cast.bar_size, "bar")?,
            )
        };
        let cast = Cast { sprites: &sprites, strokes: &strokes, bar: &bar };
        let world = state.playfields.get(world.id, "world")?;
        state.core.fill_list(list, |images, list| world.fill(images, &frame, cast, list))
    })
}

/// Gives the greatest whole zoom, from 1 up, at which a game of `design_height` rows (zero is 320)
/// fits a window. A wider window sees more of the level.
#[unsafe(no_mangle)]
pub extern "C" fn rst_playfield_compute_fit(
    window_size: Point,
    design_height: i32,
    out: Option<&mut MaybeUninit<PlayfieldFit>>,
) -> Status {
    boundary("rst_playfield_compute_fit", || {
        Ok(output(out, || fit(window_size.x, window_size.y, design_height))?)
    })
}

/// Gives a frame's `shake` so many ticks after an explosion: 20 pixels at first, and none from tick
/// 15 on.
#[unsafe(no_mangle)]
pub extern "C" fn rst_playfield_compute_shake(
    ticks: u32,
    out: Option<&mut MaybeUninit<i32>>,
) -> Status {
    boundary("rst_playfield_compute_shake", || Ok(output(out, || Ok(shake(ticks)))?))
}
