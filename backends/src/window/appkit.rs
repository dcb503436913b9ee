//! The software backend's pixels on macOS.

use super::{Framebuffer, lost};
use rastrum_core::Result;
use rastrum_core::window::Window;
use softbuffer::{Context, Surface};
use std::num::NonZeroU32;

pub(crate) fn framebuffer(window: &Window) -> Result<Box<dyn Framebuffer>> {
    let context = Context::new(window.clone()).map_err(lost)?;
    Ok(Box::new(Surface::new(&context, window.clone()).map_err(lost)?))
}

impl Framebuffer for Surface<Window, Window> {
    fn show(&mut self, size: [u32; 2], draw: &mut dyn FnMut(&mut [u32])) -> Result<bool> {
        let [Some(width), Some(height)] = size.map(NonZeroU32::new) else { return Ok(false) };
        self.resize(width, height).map_err(lost)?;
        let mut buffer = self.buffer_mut().map_err(lost)?;
        draw(&mut buffer);
        buffer.present().map(|()| true).map_err(lost)
    }
}
