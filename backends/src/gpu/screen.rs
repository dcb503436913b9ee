//! What both GPU backends do to present, short of the swapchain itself.

use super::plan::{Device, Frame, Mode, Setup, Window as Bytes};
use crate::Class;
use crate::faults::{self, Fault};
use crate::window::{Gate, Turn};
use rastrum_core::Result;
use rastrum_core::window::{Presentation, Shown, Window};

/// A device's hold on a window.
pub(super) struct Screen {
    gate: Option<Gate>,
    window: Window,
}

impl Screen {
    pub fn new(device: &mut dyn Device, window: &Window, how: &Presentation) -> Result<Self> {
        faults::point(Fault::Surface)?;
        let screen = Self { gate: Gate::new(window)?, window: window.clone() };
        let setup = how.size.map(|size| screen.setup(size, how));
        device.attach(window, setup.as_ref()).map(|()| screen)
    }

    fn setup(&self, size: [u32; 2], how: &Presentation) -> Setup {
        // Behind a gate the swapchain must never wait: for a hidden window, it would not stop.
        let mode = match (&self.gate, how.vsync) {
            (Some(_), _) => Mode::Mailbox,
            (None, true) => Mode::Fifo,
            (None, false) => Mode::Immediate,
        };
        Setup { size, mode, queue_length: how.queue_length }
    }

    /// Whether the window wants a frame.
    pub fn wait(&mut self, device: &mut dyn Device, how: &Presentation) -> Result<bool> {
        // OpenGL's swap always waits for the frame before it, unless its surface is new.
        let always_waits = device.properties().over_opengl;
        let Some(gate) = self.gate.as_mut().filter(|_| how.vsync || always_waits) else {
            return Ok(true);
        };
        let turn = gate.wait()?;
        if turn == Turn::Probe && always_waits {
            device.detach();
            device.attach(&self.window, None)?;
        }
        Ok(turn != Turn::Skip)
    }

    /// Shows the RGBA rows in `pixels`, which are `stride` pixels apart.
    pub fn show(
        &mut self,
        device: &mut dyn Device,
        (pixels, stride): (Bytes, u32),
        how: &Presentation,
    ) -> Result<Shown> {
        let Some(size) = how.size else { return Ok(Shown::No) };
        self.gate.iter_mut().for_each(Gate::arm);
        let is_shown = device.present(&Frame { pixels, stride, setup: self.setup(size, how) })?;
        // A driver on the CPU copies its frames to the window with no regard for the display.
        let is_paced = self.gate.is_some() || device.properties().adapter.class != Class::Cpu;
        Ok(match is_shown {
            false => Shown::No,
            true if is_paced => Shown::Paced,
            true => Shown::Unpaced,
        })
    }
}
