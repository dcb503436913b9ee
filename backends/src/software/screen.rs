//! The software backend's hold on a window.

use crate::faults::{self, Fault};
use crate::window::{Framebuffer, Gate, Turn, framebuffer};
use rastrum_core::Result;
use rastrum_core::window::{Presentation, Shown, Window};

pub(super) struct Screen {
    framebuffer: Box<dyn Framebuffer>,
    gate: Option<Gate>,
}

impl Screen {
    pub fn new(window: &Window) -> Result<Self> {
        faults::point(Fault::Surface)?;
        Ok(Self { framebuffer: framebuffer(window)?, gate: Gate::new(window)? })
    }

    /// Whether the window wants a frame.
    pub fn wait(&mut self, presentation: &Presentation) -> Result<bool> {
        let gate = self.gate.as_mut().filter(|_| presentation.vsync);
        gate.map_or(Ok(true), |gate| Ok(gate.wait()? != Turn::Skip))
    }

    /// Has `draw` fill the window's tightly packed BGRA pixels.
    pub fn show(&mut self, size: [u32; 2], mut draw: impl FnMut(&mut [u32])) -> Result<Shown> {
        faults::point(Fault::Surface)?;
        let is_shown = self.framebuffer.show(size, &mut |pixels| {
            draw(pixels);
            self.gate.iter_mut().for_each(Gate::arm);
        })?;
        Ok(match self.gate {
            _ if !is_shown => Shown::No,
            Some(_) => Shown::Paced,
            None => Shown::Unpaced,
        })
    }
}
