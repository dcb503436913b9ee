//! A window that a renderer presents to.

use super::{Renderer, check, output_of};
use crate::options::Size;
use anyhow::{Result, bail};
use rastrum::*;
use std::ffi::c_void;
use std::ptr::{NonNull, null_mut};
use winit::raw_window_handle::RawDisplayHandle as Display;
use winit::raw_window_handle::RawWindowHandle as Handle;
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use winit::window::Window;

/// Detaches the window before it is closed.
pub struct Screen<'a> {
    renderer: &'a Renderer,
    pub window: Window,
}

fn describe(window: &Window) -> Result<WindowDesc> {
    let rate = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    let desc = descriptor!(WindowDesc { refresh_millihertz: rate.unwrap_or(0) });
    let pointer = |pointer: Option<NonNull<c_void>>| pointer.map_or(null_mut(), NonNull::as_ptr);
    Ok(match (window.display_handle()?.as_raw(), window.window_handle()?.as_raw()) {
        (Display::Xlib(display), Handle::Xlib(handle)) => WindowDesc {
            system: WINDOW_XLIB,
            display: pointer(display.display),
            x11_window: handle.window as _,
            x11_screen: display.screen,
            ..desc
        },
        (Display::Wayland(display), Handle::Wayland(handle)) => WindowDesc {
            system: WINDOW_WAYLAND,
            display: display.display.as_ptr(),
            window: handle.surface.as_ptr(),
            ..desc
        },
        (_, Handle::Win32(handle)) => {
            WindowDesc { system: WINDOW_WIN32, window: handle.hwnd.get() as *mut c_void, ..desc }
        }
        (_, Handle::AppKit(handle)) => {
            WindowDesc { system: WINDOW_APPKIT, window: handle.ns_view.as_ptr(), ..desc }
        }
        _ => bail!("Rastrum cannot draw on this window system"),
    })
}

impl<'a> Screen<'a> {
    pub fn new(renderer: &'a Renderer, window: Window) -> Result<Self> {
        // SAFETY: the descriptor is whole, and the window is kept until it is detached.
        check(unsafe { rst_renderer_attach_window(renderer.raw(), &describe(&window)?) })?;
        Ok(Self { renderer, window })
    }

    /// `size` is the window's, and may be empty.
    pub fn present(&self, layers: &[Layer], size: Size) -> Result<()> {
        let (raw, output) = (self.renderer.raw(), output_of(size, FORMAT_DEFAULT)?);
        // SAFETY: the descriptor is whole, and the pointer comes with its slice's own length.
        check(unsafe {
            rst_renderer_present(raw, &output, layers.as_ptr(), layers.len(), size_of::<Layer>())
        })
    }
}

impl Drop for Screen<'_> {
    fn drop(&mut self) {
        rst_renderer_detach_window(self.renderer.raw());
    }
}
