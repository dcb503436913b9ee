//! Safe wrappers for `rastrum.h` and `examples/demo.h`. All of the command's `unsafe` is here.

mod map;

pub use map::{Map, Sheet};

use crate::options::{Backend, DemoName, Size};
use anyhow::{Context, Result, anyhow, ensure};
use bytemuck::Zeroable;
use clap::ValueEnum;
use rastrum::{BackendInfo, Format, Layer, Output, RendererDesc, Status};
use std::ffi::{CStr, CString, c_char, c_void};
use std::mem::MaybeUninit;
use std::path::Path;
use std::ptr::{self, NonNull};

/// `DEMO_FRAMES_PER_SECOND`.
pub const FRAMES_PER_SECOND: u32 = 60;

/// `demo_error`.
#[repr(C)]
struct DemoError([c_char; 512]);

/// `demo_desc`.
#[repr(C)]
struct DemoDesc {
    renderer: *mut c_void,
    width: i32,
    height: i32,
    level: *const c_char,
}

/// `demo_picture`.
#[repr(C)]
#[derive(Default)]
struct Picture {
    layer_count: usize,
    layers: [Layer; 4],
}

/// `demo`.
#[repr(C)]
struct DemoCalls {
    create: unsafe extern "C" fn(&DemoDesc, &mut DemoError) -> Option<NonNull<c_void>>,
    draw: unsafe extern "C" fn(NonNull<c_void>, u32, &mut Picture, &mut DemoError) -> bool,
    destroy: unsafe extern "C" fn(NonNull<c_void>),
}

// SAFETY: demo.h declares these as constants of the layout above.
unsafe extern "C" {
    safe static demo_scanline: DemoCalls;
    safe static demo_canvas: DemoCalls;
    safe static demo_blocks: DemoCalls;
    safe static demo_elevation: DemoCalls;
    safe static demo_playfield: DemoCalls;
}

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

    pub fn start_demo(&self, name: DemoName, size: Size, level: Option<&Path>) -> Result<Demo<'_>> {
        let calls = match name {
            DemoName::Scanline => &demo_scanline,
            DemoName::Canvas => &demo_canvas,
            DemoName::Blocks => &demo_blocks,
            DemoName::Elevation => &demo_elevation,
            DemoName::Playfield => &demo_playfield,
        };
        let level =
            level.map(|path| CString::new(path.as_os_str().as_encoded_bytes())).transpose()?;
        let desc = DemoDesc {
            renderer: self.0.cast(),
            width: size.width.try_into()?,
            height: size.height.try_into()?,
            level: level.as_ref().map_or(ptr::null(), |level| level.as_ptr()),
        };
        let mut error = DemoError([0; _]);
        // SAFETY: `level` outlives the call, and the demo borrows the renderer until it is dropped.
        let state = unsafe { (calls.create)(&desc, &mut error) };
        let state = state.ok_or_else(|| anyhow!(text_of(&error.0)))?;
        Ok(Demo { renderer: self, calls, state, size })
    }
}

impl Drop for Renderer {
    fn drop(&mut self) {
        // SAFETY: it came from rst_renderer_create, and nothing borrows it any more.
        unsafe { rastrum::rst_renderer_destroy(self.0) };
    }
}

/// Owns the state of a running demo.
pub struct Demo<'a> {
    renderer: &'a Renderer,
    calls: &'static DemoCalls,
    state: NonNull<c_void>,
    size: Size,
}

impl Demo<'_> {
    /// The size of the output that it was started for.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Draws a frame and composes it into tightly packed `pixels`.
    pub fn draw(&mut self, frame: u32, format: Format, pixels: &mut [u8]) -> Result<()> {
        let (mut picture, mut error) = (Picture::default(), DemoError([0; _]));
        // SAFETY: the state came from this demo's `create`, and has not been destroyed.
        let drawn = unsafe { (self.calls.draw)(self.state, frame, &mut picture, &mut error) };
        ensure!(drawn, text_of(&error.0));
        self.renderer.compose(&picture.layers[..picture.layer_count], self.size, format, pixels)
    }
}

impl Drop for Demo<'_> {
    fn drop(&mut self) {
        // SAFETY: the state came from this demo's `create`, and the renderer is still alive.
        unsafe { (self.calls.destroy)(self.state) };
    }
}
