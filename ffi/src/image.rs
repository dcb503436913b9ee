//! Images.

use crate::arguments::{
    descriptor, optional_bytes, optional_descriptor, output, values, values_mut, write_descriptor,
};
use crate::renderer::{Renderer, call, destroy};
use crate::status::Status;
use rastrum_core::abi::*;
use std::ffi::c_void;
use std::mem::MaybeUninit;

/// Creates an image. With null `pixels` and a `pixels_size` of 0 it is all zero: transparent, or
/// index 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_image_create(
    renderer: Option<&Renderer>,
    desc: *const ImageDesc,
    pixels: *const c_void,
    pixels_size: usize,
    out: Option<&mut MaybeUninit<Image>>,
) -> Status {
    call("rst_image_create", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let (desc, pixels) =
            unsafe { (descriptor(desc, "desc")?, optional_bytes(pixels, pixels_size, "pixels")?) };
        output(out, || state.core.create_image(&desc, pixels))
    })
}

/// Destroys an image. Draws already made keep their pixels.
#[unsafe(no_mangle)]
pub extern "C" fn rst_image_destroy(renderer: Option<&Renderer>, image: Image) -> Status {
    destroy("rst_image_destroy", renderer, image.id, |state| state.core.destroy_image(image))
}

/// Gives an image's size, format and key. Set `out->struct_size` first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_image_get_desc(
    renderer: Option<&Renderer>,
    image: Image,
    out: *mut ImageDesc,
) -> Status {
    call("rst_image_get_desc", renderer, |state| {
        let desc = state.core.describe_image(image)?;
        // SAFETY: the header's pointer rule.
        unsafe { write_descriptor(out, &desc) }
    })
}

/// Replaces part of an image. Draws already made keep the old pixels. `transfer` may be null, for
/// the whole image, tightly packed, in the format that it was created with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_image_update(
    renderer: Option<&Renderer>,
    image: Image,
    transfer: *const Transfer,
    pixels: *const c_void,
    pixels_size: usize,
) -> Status {
    call("rst_image_update", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let (transfer, pixels) = unsafe {
            (
                optional_descriptor(transfer, "transfer")?,
                values(pixels.cast(), pixels_size, "pixels")?,
            )
        };
        state.core.update_image(image, &transfer, pixels)
    })
}

/// Reads part of an image, top row first, with every draw so far in it. `transfer` may be null, as
/// for `rst_image_update`. Bytes between rows are left alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_image_read(
    renderer: Option<&Renderer>,
    image: Image,
    transfer: *const Transfer,
    pixels: *mut c_void,
    pixels_size: usize,
) -> Status {
    call("rst_image_read", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let (transfer, pixels) = unsafe {
            (
                optional_descriptor(transfer, "transfer")?,
                values_mut(pixels.cast(), pixels_size, "pixels")?,
            )
        };
        state.core.read_image(image, &transfer, pixels)
    })
}

/// Copies a rectangle of texels (all-zero is the whole image) to `at` in an image that stores the
/// same kind. Keys play no part. The two may be one image, and the rectangles may overlap. What
/// falls outside the destination is dropped.
#[unsafe(no_mangle)]
pub extern "C" fn rst_image_copy(
    renderer: Option<&Renderer>,
    source: Image,
    area: Rect,
    destination: Image,
    at: Point,
) -> Status {
    call("rst_image_copy", renderer, |state| state.core.copy_image(source, area, destination, at))
}

/// Gives how much of a texel is there, from 0 to 255: its alpha, its coverage, or whether it is the
/// key. A point outside the image has none.
#[unsafe(no_mangle)]
pub extern "C" fn rst_image_get_coverage(
    renderer: Option<&Renderer>,
    image: Image,
    texel: Point,
    out: Option<&mut MaybeUninit<u8>>,
) -> Status {
    call("rst_image_get_coverage", renderer, |state| {
        output(out, || state.core.coverage(image, texel))
    })
}
