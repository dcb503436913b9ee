//! The renderer, its log and its figures.

use crate::arguments::{optional_descriptor, output, plain_data, required, write_descriptor};
use crate::backends::choice;
use crate::status::{ERROR_BUSY, ERROR_INTERNAL, Failure, Status, boundary};
use rastrum_backends::{Options, Simd};
use rastrum_core::abi::{LOG_ERROR, LogLevel, Quad, Stats};
use rastrum_core::{
    Error, Log, Pool, Result, blocks, elevation, fail, limit, playfield, portals, scanline, unused,
};
use std::ffi::{CString, c_char, c_void};
use std::mem::MaybeUninit;
use std::sync::{Mutex, TryLockError};

/// What draws the pixels: one of `RST_BACKEND_*`. All give the same 2D pixels.
pub type Backend = u32;
/// A hardware GPU if there is one, and software otherwise; never a Vulkan driver on the CPU. The
/// environment variable `RASTRUM_BACKEND` lets a player name one in its place.
pub const BACKEND_AUTO: Backend = 0;
/// The CPU. Always available, and loads no driver.
pub const BACKEND_SOFTWARE: Backend = 1;
/// Vulkan 1.0 or later.
pub const BACKEND_VULKAN: Backend = 2;
/// wgpu, over Vulkan, Metal or Direct3D 12; or over OpenGL where there is none of those.
pub const BACKEND_WGPU: Backend = 3;

/// A ceiling on the software backend's instruction set: one of `RST_SIMD_*`. It changes no 2D pixel.
pub type SimdLimit = u32;
/// The best that the CPU has.
pub const SIMD_BEST: SimdLimit = 0;
/// What every CPU of this architecture has: SSE2 or NEON.
pub const SIMD_BASELINE: SimdLimit = 1;
/// At most AVX2, on x86.
pub const SIMD_AVX2: SimdLimit = 2;

/// A new renderer.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct RendererDesc {
    /// `sizeof(rst_renderer_desc)`.
    pub struct_size: u32,
    /// A backend asked for by name is used or refused, never replaced.
    pub backend: Backend,
    /// The threads that the software backend draws with, the caller's included. Zero is one per
    /// core, up to 8.
    pub threads: u32,
    /// For the software backend.
    pub simd_limit: SimdLimit,
    /// An `rst_adapter.number` of that backend. Zero is the best.
    pub adapter: u32,
    /// Zero.
    pub reserved: u32,
    /// Hears of backends taken and passed over, of recoveries and of failed calls, as one line of
    /// UTF-8 that lasts until it returns. It is kept, and runs inside calls on this renderer, which
    /// it cannot use. It must return, and not throw or jump. Null says nothing.
    pub log: Option<unsafe extern "C" fn(user: *mut c_void, level: LogLevel, line: *const c_char)>,
    /// Passed to `log`.
    pub log_user: *mut c_void,
}

plain_data!(RendererDesc);

/// Owns a game's images, palettes, tables, canvases, lists and scenes, and draws with one backend.
pub struct Renderer(Mutex<State>);

/// What a call has to itself.
pub(crate) struct State {
    pub core: rastrum_core::Renderer,
    pub scanlines: Pool<scanline::World>,
    pub blocks: Pool<blocks::World>,
    pub elevations: Pool<elevation::World>,
    pub playfields: Pool<playfield::Field>,
    pub portals: Pool<portals::World>,
    #[cfg(feature = "tiled")]
    pub maps: Pool<rastrum_tiled::Map>,
    /// Transformed quads, until all of a call's have succeeded. Kept for its memory.
    pub placed: Vec<Quad>,
}

/// Runs the body of the entry point `name` on a renderer that no other thread is using.
#[inline]
pub(crate) fn call(
    name: &str,
    renderer: Option<&Renderer>,
    body: impl FnOnce(&mut State) -> Result<()>,
) -> Status {
    let mut body = Some(body);
    call_in_place(name, renderer, &mut |state| body.take().map_or(Ok(()), |body| body(state)))
}

/// Not generic, so that the library has one copy of the lock and the boundary.
#[inline(never)]
fn call_in_place(
    name: &str,
    renderer: Option<&Renderer>,
    body: &mut dyn FnMut(&mut State) -> Result<()>,
) -> Status {
    boundary(name, || match required(renderer, "renderer")?.0.try_lock() {
        Ok(mut state) => body(&mut state).map_err(|error| logged(&state, name, error)),
        Err(TryLockError::WouldBlock) => Err(busy()),
        Err(TryLockError::Poisoned(_)) => {
            Err(Failure(ERROR_INTERNAL, "an earlier internal fault has ended this renderer".into()))
        }
    })
}

/// The same for a call that destroys the object with this handle, unless it is null.
pub(crate) fn destroy(
    name: &str,
    renderer: Option<&Renderer>,
    id: u64,
    body: impl FnOnce(&mut State) -> Result<()>,
) -> Status {
    call(name, renderer, |state| if id == 0 { Ok(()) } else { body(state) })
}

fn busy() -> Failure {
    Failure(
        ERROR_BUSY,
        "another thread is using the renderer, or this is one of its callbacks".into(),
    )
}

#[cold]
fn logged(state: &State, name: &str, error: Error) -> Failure {
    state.core.log(LOG_ERROR, format_args!("{name}: {error}"));
    error.into()
}

impl RendererDesc {
    /// The callback, if there is one, must do as its comment says.
    unsafe fn log(&self) -> Option<Log> {
        let (log, user) = (self.log?, self.log_user.expose_provenance());
        Some(Box::new(move |level, line| {
            let line = CString::new(line.replace('\0', " ")).unwrap_or_default();
            // SAFETY: the line ends in a zero, and the game vouches for the rest.
            unsafe { log(std::ptr::with_exposed_provenance_mut(user), level, line.as_ptr()) }
        }))
    }

    fn options(&self) -> Result<Options> {
        unused(self.reserved)?;
        limit!("threads", self.threads, MAX_THREADS);
        let simd = match self.simd_limit {
            SIMD_BEST => Simd::Best,
            SIMD_BASELINE => Simd::Baseline,
            SIMD_AVX2 => Simd::Avx2,
            other => fail!(InvalidArgument, "simd_limit is {other}, not an RST_SIMD_* value"),
        };
        Ok(Options { threads: self.threads as usize, simd, ..Options::default() })
    }
}

/// Creates a renderer. `desc` may be null, for every default.
///
/// Gives `RST_ERROR_UNAVAILABLE`, with the reason, if the backend asked for cannot be had.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_renderer_create(
    desc: *const RendererDesc,
    out: Option<&mut MaybeUninit<*mut Renderer>>,
) -> Status {
    boundary("rst_renderer_create", || {
        // SAFETY: the header's pointer rule.
        let desc = unsafe { optional_descriptor(desc, "desc")? };
        let (out, opener) = (required(out, "out")?, rastrum_backends::opener(desc.options()?));
        // SAFETY: the same rule.
        let (choice, log) = (choice(desc.backend, desc.adapter)?, unsafe { desc.log() });
        let core = rastrum_core::Renderer::open(opener, choice, log)?;
        let budget = core.budget().clone();
        let state = State {
            core,
            scanlines: Pool::within(&budget),
            blocks: Pool::within(&budget),
            elevations: Pool::within(&budget),
            playfields: Pool::within(&budget),
            portals: Pool::within(&budget),
            #[cfg(feature = "tiled")]
            maps: Pool::within(&budget),
            placed: Vec::new(),
        };
        out.write(Box::into_raw(Box::new(Renderer(Mutex::new(state)))));
        Ok(())
    })
}

/// Destroys a renderer and all that it owns, lets go of its window and ends its threads. Null does
/// nothing. Unlike a handle, the pointer must never be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_renderer_destroy(renderer: *mut Renderer) -> Status {
    boundary("rst_renderer_destroy", || {
        // SAFETY: null, or from rst_renderer_create and not yet destroyed.
        let Some(Renderer(state)) = (unsafe { renderer.as_ref() }) else { return Ok(()) };
        if matches!(state.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(busy());
        }
        // SAFETY: it came from Box::into_raw, no call is inside it, and none may follow.
        drop(unsafe { Box::from_raw(renderer) });
        Ok(())
    })
}

/// Bounds the host memory of all that the renderer keeps for the game. A call that would go past it
/// gives `RST_ERROR_OUT_OF_MEMORY`. Zero is the default: 4 GiB, or 1 GiB in a 32-bit program.
#[unsafe(no_mangle)]
pub extern "C" fn rst_renderer_set_memory_budget(
    renderer: Option<&Renderer>,
    bytes: u64,
) -> Status {
    call("rst_renderer_set_memory_budget", renderer, |state| {
        state.core.budget().set_limit(bytes);
        Ok(())
    })
}

/// Gives the bytes of that budget that are in use.
#[unsafe(no_mangle)]
pub extern "C" fn rst_renderer_get_memory_used(
    renderer: Option<&Renderer>,
    out: Option<&mut MaybeUninit<u64>>,
) -> Status {
    call("rst_renderer_get_memory_used", renderer, |state| {
        output(out, || Ok(state.core.budget().used() as u64))
    })
}

/// Gives the renderer's running totals. Set `out->struct_size` first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_renderer_get_stats(
    renderer: Option<&Renderer>,
    out: *mut Stats,
) -> Status {
    // SAFETY: the header's pointer rule.
    call("rst_renderer_get_stats", renderer, |state| unsafe {
        write_descriptor(out, &state.core.stats())
    })
}

/// Gives what the last whole frame added to those totals. Set `out->struct_size` first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_renderer_get_frame_stats(
    renderer: Option<&Renderer>,
    out: *mut Stats,
) -> Status {
    // SAFETY: the header's pointer rule.
    call("rst_renderer_get_frame_stats", renderer, |state| unsafe {
        write_descriptor(out, &state.core.frame_stats())
    })
}

/// Starts all the drawing asked for so far, so that a GPU can work while the game does. Reading,
/// composing and presenting do this by themselves.
#[unsafe(no_mangle)]
pub extern "C" fn rst_renderer_flush(renderer: Option<&Renderer>) -> Status {
    call("rst_renderer_flush", renderer, |state| state.core.flush())
}

/// Returns once all the drawing asked for so far is done.
#[unsafe(no_mangle)]
pub extern "C" fn rst_renderer_finish(renderer: Option<&Renderer>) -> Status {
    call("rst_renderer_finish", renderer, |state| state.core.finish())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::status::{OK, rst_last_error};
    use std::ffi::CStr;

    #[test]
    fn a_panic_ends_its_renderer_and_no_other() {
        let create = || {
            let (struct_size, mut made) = (size_of::<RendererDesc>() as u32, MaybeUninit::uninit());
            let desc = RendererDesc {
                struct_size,
                backend: BACKEND_SOFTWARE,
                ..bytemuck::Zeroable::zeroed()
            };
            // SAFETY: a whole descriptor, and an output that is read only once it is written.
            unsafe {
                assert_eq!(rst_renderer_create(&desc, Some(&mut made)), OK);
                made.assume_init()
            }
        };
        let (struck, other) = (create(), create());
        // SAFETY: each renderer is destroyed once, after its last use, and the message ends in a zero.
        unsafe {
            assert_eq!(call("rst_test", struck.as_ref(), |_| panic!("on purpose")), ERROR_INTERNAL);
            assert_eq!(rst_renderer_flush(struck.as_ref()), ERROR_INTERNAL);
            let message = CStr::from_ptr(rst_last_error()).to_string_lossy();
            assert!(message.contains("has ended this renderer"), "{message}");
            assert_eq!(rst_renderer_flush(other.as_ref()), OK);
            assert_eq!([struck, other].map(|each| rst_renderer_destroy(each)), [OK; 2]);
        }
    }
}
