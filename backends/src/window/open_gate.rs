//! Windows and macOS.

use super::Turn;
use rastrum_core::Result;
use rastrum_core::window::Window;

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
