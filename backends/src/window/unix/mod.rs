//! X11 and Wayland.

mod gate;
mod shared_pixels;
mod wayland;
mod wayland_buffers;
mod x11;

pub(crate) use gate::Gate;

use super::Framebuffer;
use rastrum_core::Result;
use rastrum_core::window::Window;

pub(crate) fn framebuffer(window: &Window) -> Result<Box<dyn Framebuffer>> {
    Ok(match wayland::Link::new(window)? {
        Some(link) => Box::new(wayland_buffers::Buffers::new(link)?),
        None => Box::new(x11::X11::new(window)?),
    })
}
