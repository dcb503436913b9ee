//! The window systems: showing the software backend's pixels, and pacing any backend's frames.
//!
//! X11 and Wayland are spoken through libraries that are loaded at run time. softbuffer serves
//! only macOS: on X11 it would load Xlib and call into it as the program starts, on Wayland its
//! waits have no bound, and on Windows it starts a thread that never ends.

#[cfg(target_os = "macos")]
mod appkit;
#[cfg(any(windows, target_os = "macos"))]
mod open_gate;
#[cfg(any(target_os = "linux", target_os = "freebsd"))]
mod unix;
#[cfg(windows)]
mod win32;

#[cfg(target_os = "macos")]
pub(crate) use appkit::framebuffer;
#[cfg(any(windows, target_os = "macos"))]
pub(crate) use open_gate::Gate;
#[cfg(any(target_os = "linux", target_os = "freebsd"))]
pub(crate) use unix::{Gate, framebuffer};
#[cfg(windows)]
pub(crate) use win32::framebuffer;

use rastrum_core::window::Window;
use rastrum_core::{Error, ErrorKind, Result};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle};
use std::fmt::Display;
use std::time::Duration;

/// How long a frame waits for a window that may be hidden.
#[cfg_attr(not(any(feature = "vulkan", target_os = "linux")), allow(dead_code, reason = "no wait"))]
pub(crate) const PATIENCE: Duration = Duration::from_millis(250);

/// A window's pixels, in memory that the CPU can draw in.
pub(crate) trait Framebuffer: Send {
    /// Has `draw` fill tightly packed BGRA rows, and shows them. Gives false, with nothing drawn,
    /// if the window system holds every buffer.
    fn show(&mut self, size: [u32; 2], draw: &mut dyn FnMut(&mut [u32])) -> Result<bool>;
}

/// What a [`Gate`] says to a frame.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Wayland hides windows so"))]
pub(crate) enum Turn {
    /// The window wants it.
    Go,
    /// The window seems hidden, but only a new frame might bring it back.
    Probe,
    /// The window is hidden.
    Skip,
}

/// The error for a window that cannot be had or drawn in.
pub(crate) fn lost(reason: impl Display) -> Error {
    Error::new(ErrorKind::Unavailable, format_args!("cannot draw in the window: {reason}"))
}

/// The error for a frame that comes after an attachment has failed.
pub(crate) fn detached() -> Error {
    lost("the backend has no surface")
}

/// The handles are valid for as long as the window is held.
pub(crate) fn handles(window: &Window) -> Result<(RawDisplayHandle, RawWindowHandle)> {
    Ok((
        window.display_handle().map_err(lost)?.as_raw(),
        window.window_handle().map_err(lost)?.as_raw(),
    ))
}
