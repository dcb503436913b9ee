//! Composition to memory.

use crate::arguments::{self, array, descriptor, required, values_mut};
use crate::renderer::{Renderer, call};
use crate::status::Status;
use rastrum_core::abi::*;
use std::ffi::c_void;
use std::mem::MaybeUninit;

/// Lays images over each other in order, scaled as a window would show them, into `pixels`.
///
/// The software backend draws straight into a buffer of four-byte pixels whose address and pitch
/// are multiples of four. Bytes between rows keep their values, but no other thread may write them
/// meanwhile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_renderer_compose(
    renderer: Option<&Renderer>,
    output: *const Output,
    layers: *const Layer,
    count: usize,
    layer_size: usize,
    pixels: *mut c_void,
    pixels_size: usize,
) -> Status {
    call("rst_renderer_compose", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let (output, layers, pixels) = unsafe {
            (
                descriptor(output, "output")?,
                array(layers, count, layer_size, "layers")?,
                values_mut(pixels.cast(), pixels_size, "pixels")?,
            )
        };
        state.core.compose(&output, &layers, pixels)
    })
}

/// Gives the output pixels that a layer is scaled to, before it is clipped to its area.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_layer_get_rect(
    renderer: Option<&Renderer>,
    output: *const Output,
    layer: *const Layer,
    layer_size: usize,
    out: Option<&mut MaybeUninit<Rect>>,
) -> Status {
    call("rst_layer_get_rect", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let (picture, layer) =
            unsafe { (descriptor(output, "output")?, array(layer, 1, layer_size, "layer")?) };
        arguments::output(out, || state.core.place_layer(&picture, &layer[0]))
    })
}

/// Maps a pointer back to the game: gives the texel of a layer's image that an output pixel shows.
/// For a pixel in the bars it gives the closest texel. `is_shown`, which may be null, gets 1 if the
/// layer is shown at that pixel and 0 if not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_layer_get_texel(
    renderer: Option<&Renderer>,
    output: *const Output,
    layer: *const Layer,
    layer_size: usize,
    pixel: Point,
    out: Option<&mut MaybeUninit<Point>>,
    is_shown: Option<&mut MaybeUninit<u32>>,
) -> Status {
    call("rst_layer_get_texel", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let (picture, layer) =
            unsafe { (descriptor(output, "output")?, array(layer, 1, layer_size, "layer")?) };
        let out = required(out, "out")?;
        let (texel, shown) = state.core.layer_texel(&picture, &layer[0], pixel)?;
        out.write(texel);
        if let Some(is_shown) = is_shown {
            is_shown.write(shown.into());
        }
        Ok(())
    })
}
