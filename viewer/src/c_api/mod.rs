//! Safe wrappers for `rastrum.h` and `examples/demo.h`. All of the command's `unsafe` is here.

/// A descriptor with its size set, and zero in the fields that are not given.
macro_rules! descriptor {
    ($name:ident { $($field:ident $(: $value:expr)?),* }) => {
        $name { struct_size: size_of::<$name>() as u32, $($field $(: $value)?,)* ..bytemuck::Zeroable::zeroed() }
    };
}

mod demo;
mod map;
mod screen;
mod target;

pub use demo::{Controls, Demo, FRAMES_PER_SECOND, Pose};
pub use map::{Map, Sheet};
pub use screen::Screen;
pub use target::Target;

use crate::options::{Backend, Size};
use anyhow::{Result, ensure};
use bytemuck::Zeroable;
use rastrum::{
    Adapter, BackendInfo, Format, Image, Layer, LogLevel, Output, RendererDesc, Stats, Status,
};
use std::ffi::{CStr, c_char, c_void};
use std::mem::MaybeUninit;

pub fn text_of(buffer: &[c_char]) -> String {
    let text = CStr::from_bytes_until_nul(bytemuck::cast_slice(buffer)).unwrap_or_default();
    text.to_string_lossy().into_owned()
}

fn check(status: Status) -> Result<()> {
    // SAFETY: the message is never null, and holds until this thread's next failure.
    let message = || unsafe { CStr::from_ptr(rastrum::rst_last_error()) }.to_string_lossy();
    ensure!(status == rastrum::OK, "{}", message());
    Ok(())
}

/// The handle that a call creates.
fn created<T: Zeroable>(create: impl FnOnce(Option<&mut MaybeUninit<T>>) -> Status) -> Result<T> {
    let mut handle = MaybeUninit::zeroed();
    check(create(Some(&mut handle)))?;
    // SAFETY: zero is a value of the type, and so is what the library writes.
    Ok(unsafe { handle.assume_init() })
}

fn output_of(size: Size, format: Format) -> Result<Output> {
    Ok(descriptor!(Output {
        format,
        width: size.width.try_into()?,
        height: size.height.try_into()?
    }))
}

/// Every backend's adapters.
pub fn adapters() -> Result<Vec<Adapter>> {
    let mut found = vec![Adapter::zeroed(); 64];
    // SAFETY: the pointer comes with its vector's own length.
    let count = created(|count| unsafe {
        rastrum::rst_adapter_enumerate(found.as_mut_ptr(), found.len(), size_of::<Adapter>(), count)
    })?;
    found.truncate(count);
    Ok(found)
}

/// A failed call is reported by whoever made it, so only recoveries are printed here.
unsafe extern "C" fn print_warning(_: *mut c_void, level: LogLevel, line: *const c_char) {
    if level == rastrum::LOG_WARNING {
        // SAFETY: the library passes a string.
        eprintln!("rastrum: warning: {}", unsafe { CStr::from_ptr(line) }.to_string_lossy());
    }
}

/// Owns an `rst_renderer`.
pub struct Renderer(*mut rastrum::Renderer);

impl Renderer {
    pub fn new(backend: Backend) -> Result<Self> {
        let desc = descriptor!(RendererDesc { backend: backend as u32, log: Some(print_warning) });
        let mut created = MaybeUninit::uninit();
        // SAFETY: the descriptor is whole, and `created` is written if the call succeeds.
        unsafe {
            check(rastrum::rst_renderer_create(&desc, Some(&mut created)))?;
            Ok(Self(created.assume_init()))
        }
    }

    /// The backend in use, and its description.
    pub fn backend(&self) -> Result<(Backend, String)> {
        let mut info = descriptor!(BackendInfo {});
        // SAFETY: `info` is as large as it says.
        check(unsafe { rastrum::rst_renderer_get_backend(self.raw(), &mut info) })?;
        Ok((Backend::from_number(info.backend)?, text_of(&info.description)))
    }

    pub fn set_backend(&self, backend: Backend) -> Result<()> {
        check(rastrum::rst_renderer_set_backend(self.raw(), backend as u32))
    }

    pub fn set_vsync(&self, is_on: bool) -> Result<()> {
        check(rastrum::rst_renderer_set_vsync(self.raw(), is_on.into()))
    }

    /// Running totals.
    pub fn stats(&self) -> Result<Stats> {
        let mut stats = descriptor!(Stats {});
        // SAFETY: `stats` is as large as it says.
        check(unsafe { rastrum::rst_renderer_get_stats(self.raw(), &mut stats) }).map(|()| stats)
    }

    /// Whether any target has gone with a GPU since this was last asked.
    pub fn has_lost_images(&self) -> Result<bool> {
        let (mut image, mut has_any) = (Image::default(), false);
        // SAFETY: there is room for one image.
        while created(|count| unsafe {
            rastrum::rst_renderer_take_lost_images(self.raw(), &mut image, 1, count)
        })? > 0
        {
            has_any = true;
        }
        Ok(has_any)
    }

    fn raw(&self) -> Option<&rastrum::Renderer> {
        // SAFETY: the renderer lives as long as `self`.
        unsafe { self.0.as_ref() }
    }

    /// Composes layers into tightly packed `pixels`.
    pub fn compose(
        &self,
        layers: &[Layer],
        size: Size,
        format: Format,
        pixels: &mut [u8],
    ) -> Result<()> {
        let output = output_of(size, format)?;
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
