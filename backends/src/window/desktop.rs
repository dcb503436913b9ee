//! Windows and macOS.

use super::{Framebuffer, Turn, lost};
use rastrum_core::Result;
use rastrum_core::window::Window;
use softbuffer::{Context, Surface};
use std::num::NonZeroU32;

/// These window systems have no say in when a frame is drawn.
pub(crate) struct Gate;

impl Gate {
    pub fn new(_: &Window) -> Result<Option<Self>> {
        Ok(None)
    }

    pub fn wait(&mut self) -> Result<Turn> {
        Ok(Turn::Go)
    }

    pub fn arm(&mut self) {}
}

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
