//! Safe wrappers for `rastrum.h` and `examples/demo.h`. All of the command's `unsafe` is here.

mod demo;
mod map;

pub use demo::{Controls, Demo, FRAMES_PER_SECOND, Pose};
pub use map::{Map, Sheet};

use crate::options::{Backend, Size};
use anyhow::{Context, Result, ensure};
use bytemuck::Zeroable;
use clap::ValueEnum;
use rastrum::{BackendInfo, Format, Layer, Output, RendererDesc, Status};
use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

fn text_of(buffer: &[c_char]) -> String {
    let text = CStr::from_bytes_until_nul(bytemuck::cast_slice(buffer)).unwrap_or_default();
    text.to_string_lossy().into_owned()
}

fn check(status: Status) -> Result<()> {
    // SAFETY: the message is never null, and holds until this thread's next failure.
    let message = || unsafe { CStr::from_ptr(rastrum::rst_last_error()) }.to_string_lossy();
    ensure!(status == rastrum::OK, "{}", message());
    Ok(())
}

/// Owns an `rst_renderer`.
pub struct Renderer(*mut rastrum::Renderer);

impl Renderer {
    pub fn new(backend: Backend) -> Result<Self> {
        let desc = RendererDesc {
            struct_size: size_of::<RendererDesc>() as u32,
            backend: backend as u32,
            ..RendererDesc::default()
        };
        let mut created = MaybeUninit::uninit();
        // SAFETY: the descriptor is whole, and `created` is written if the call succeeds.
        unsafe {
            check(rastrum::rst_renderer_create(&desc, Some(&mut created)))?;
            Ok(Self(created.assume_init()))
        }
    }

    /// The backend in use, and its description.
    pub fn backend(&self) -> Result<(Backend, String)> {
        let mut info =
            BackendInfo { struct_size: size_of::<BackendInfo>() as u32, ..BackendInfo::zeroed() };
        // SAFETY: `info` is as large as it says.
        check(unsafe { rastrum::rst_renderer_get_backend(self.raw(), &mut info) })?;
        let known = Backend::value_variants().iter().find(|&&known| known as u32 == info.backend);
        Ok((*known.context("the library uses an unknown backend")?, text_of(&info.description)))
    }

    fn raw(&self) -> Option<&rastrum::Renderer> {
        // SAFETY: the renderer lives as long as `self`.
        unsafe { self.0.as_ref() }
    }

    /// Composes layers into tightly packed `pixels`.
    fn compose(
        &self,
        layers: &[Layer],
        size: Size,
        format: Format,
        pixels: &mut [u8],
    ) -> Result<()> {
        let output = Output {
            struct_size: size_of::<Output>() as u32,
            format,
            width: size.width.try_into()?,
            height: size.height.try_into()?,
            ..Output::default()
        };
        // SAFETY: each pointer comes with its slice's own length.
        check(unsafe {
            rastrum::rst_renderer_compose(
                self.raw(),
                &output,
                layers.as_ptr(),
                layers.len(),
                size_of::<Layer>(),
                pixels.as_mut_ptr().cast(),
                pixels.len(),
            )
        })
    }
}

impl Drop for Renderer {
    fn drop(&mut self) {
        // SAFETY: it came from rst_renderer_create, and nothing borrows it any more.
        unsafe { rastrum::rst_renderer_destroy(self.0) };
    }
}
