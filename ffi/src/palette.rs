//! Palettes.

use crate::arguments::{output, values, values_mut};
use crate::renderer::{Renderer, call, destroy};
use crate::status::Status;
use rastrum_core::abi::*;
use std::mem::MaybeUninit;

/// Creates a palette that starts with up to 256 colours. The rest are opaque black. An entry with
/// alpha 0 is transparent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_palette_create(
    renderer: Option<&Renderer>,
    colors: *const Color,
    count: usize,
    out: Option<&mut MaybeUninit<Palette>>,
) -> Status {
    call("rst_palette_create", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let colors = unsafe { values(colors, count, "colors")? };
        output(out, || state.core.create_palette(colors))
    })
}

/// Destroys a palette. Draws already made keep their colours.
#[unsafe(no_mangle)]
pub extern "C" fn rst_palette_destroy(renderer: Option<&Renderer>, palette: Palette) -> Status {
    destroy("rst_palette_destroy", renderer, palette.id, |state| {
        state.core.destroy_palette(palette)
    })
}

/// Replaces `count` entries from `first` on. No image is uploaded or converted again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_palette_update(
    renderer: Option<&Renderer>,
    palette: Palette,
    first: u32,
    colors: *const Color,
    count: usize,
) -> Status {
    call("rst_palette_update", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let colors = unsafe { values(colors, count, "colors")? };
        state.core.update_palette(palette, first, colors)
    })
}

/// Cycles `count` entries from `first` on: each moves `steps` places up, or down if it is negative,
/// and those that leave the range come round to its other end.
#[unsafe(no_mangle)]
pub extern "C" fn rst_palette_rotate(
    renderer: Option<&Renderer>,
    palette: Palette,
    first: u32,
    count: u32,
    steps: i32,
) -> Status {
    call("rst_palette_rotate", renderer, |state| {
        state.core.rotate_palette(palette, first, count, steps)
    })
}

/// Reads `count` entries from `first` on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_palette_read(
    renderer: Option<&Renderer>,
    palette: Palette,
    first: u32,
    colors: *mut Color,
    count: usize,
) -> Status {
    call("rst_palette_read", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let colors = unsafe { values_mut(colors, count, "colors")? };
        state.core.read_palette(palette, first, colors)
    })
}
