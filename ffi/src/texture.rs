//! Textures.

use crate::arguments::{descriptor, output};
use crate::renderer::{Renderer, call, destroy};
use crate::status::Status;
use rastrum_core::abi::*;
use std::mem::MaybeUninit;

/// Creates a texture from an image as it is now, with every draw so far in it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_texture_create(
    renderer: Option<&Renderer>,
    desc: *const TextureDesc,
    out: Option<&mut MaybeUninit<Texture>>,
) -> Status {
    call("rst_texture_create", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let desc = unsafe { descriptor(desc, "desc")? };
        output(out, || state.core.create_texture(&desc))
    })
}

/// Destroys a texture. Draws already made keep their pixels.
#[unsafe(no_mangle)]
pub extern "C" fn rst_texture_destroy(renderer: Option<&Renderer>, texture: Texture) -> Status {
    destroy("rst_texture_destroy", renderer, texture.id, |state| {
        state.core.destroy_texture(texture)
    })
}

/// Makes a texture anew, behind the same handle. Draws already made keep the old one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_texture_update(
    renderer: Option<&Renderer>,
    texture: Texture,
    desc: *const TextureDesc,
) -> Status {
    call("rst_texture_update", renderer, |state| {
        // SAFETY: the header's pointer rule.
        state.core.update_texture(texture, &unsafe { descriptor(desc, "desc")? })
    })
}
