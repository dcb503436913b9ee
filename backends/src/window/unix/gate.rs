//! Vsync on Wayland, where the compositor asks for each frame and never asks a hidden window.
//!
//! A driver's own vsync waits for that without bound. So frames wait here instead.

use super::wayland::{Link, Signal};
use crate::window::{PATIENCE, Turn};
use rastrum_core::Result;
use rastrum_core::window::Window;
use std::time::{Duration, Instant};

/// A window that was unmapped is shown again only with a new frame, so a hidden one gets this few.
const PROBE_PERIOD: Duration = Duration::from_secs(1);

pub(crate) struct Gate {
    /// Raised unless the compositor has yet to answer.
    wanted: Signal,
    /// While the window seems hidden, when it was found so or last probed.
    probed_at: Option<Instant>,
    link: Link,
}

impl Gate {
    /// None if the window is not Wayland's.
    pub fn new(window: &Window) -> Result<Option<Self>> {
        let wanted = Signal::default();
        wanted.set(true);
        Ok(Link::new(window)?.map(|link| Self { wanted, probed_at: None, link }))
    }

    /// Waits for the compositor to want a frame, unless it is known not to.
    pub fn wait(&mut self) -> Result<Turn> {
        let patience = if self.probed_at.is_some() { Duration::ZERO } else { PATIENCE };
        if self.link.wait_until(patience, || self.wanted.is_raised())? {
            self.probed_at = None;
            return Ok(Turn::Go);
        }
        if self.probed_at.get_or_insert_with(Instant::now).elapsed() < PROBE_PERIOD {
            return Ok(Turn::Skip);
        }
        self.probed_at = Some(Instant::now());
        Ok(Turn::Probe)
    }

    /// Asks to hear when the frame that is about to be committed has been shown.
    pub fn arm(&mut self) {
        if self.wanted.is_raised() {
            self.wanted.set(false);
            self.link.surface.frame(&self.link.handle, self.wanted.clone());
        }
    }
}
