//! Presentation: compositions go to the game's window, at the display's rate.

use super::compose::add_layers;
use super::{Renderer, Scratch, timed};
use crate::abi::*;
use crate::area::Area;
use crate::window::{Picture, Presentation, ROW_PIXELS, Shown, Window};
use crate::{Choice, Error, ErrorKind, Kind, Result, limit, require};
use std::time::{Duration, Instant};

const USUAL_MILLIHERTZ: u32 = 60_000;
const USUAL_QUEUE_LENGTH: u32 = 2;

/// The window, and what outlives a backend's hold on it.
pub(super) struct Screen {
    pub window: Option<Window>,
    pub presentation: Presentation,
    /// Of the display.
    period: Duration,
    /// When the last frame was due.
    tick: Instant,
}

impl Default for Screen {
    fn default() -> Self {
        let presentation =
            Presentation { size: None, vsync: true, queue_length: USUAL_QUEUE_LENGTH };
        Self { window: None, presentation, period: Duration::ZERO, tick: Instant::now() }
    }
}

impl Screen {
    /// Stands in for the display's beat. A late frame does not wait, nor hurry those after it.
    fn wait_for_tick(&mut self) {
        let now = Instant::now();
        self.tick = (self.tick + self.period).max(now);
        std::thread::sleep(self.tick - now);
    }
}

impl Renderer {
    /// Takes the window that frames are presented to. A refresh rate of zero is 60 Hz.
    pub fn attach_window(&mut self, window: Window, refresh_millihertz: u32) -> Result<()> {
        require!(self.screen.window.is_none(), "a window is attached already");
        let rate = if refresh_millihertz == 0 { USUAL_MILLIHERTZ } else { refresh_millihertz };
        require!(rate >= 1000, "refresh_millihertz is {rate}, which is less than 1 Hz");
        self.draw_pending()?;
        self.screen.period = Duration::from_secs(1000) / rate;
        // The first frame has none before it to wait for.
        self.screen.tick = self.screen.tick.min(Instant::now() - self.screen.period);
        (self.screen.window, self.screen.presentation.size) = (Some(window), None);
        let Err(error) = self.attach_again() else { return Ok(()) };
        // Another adapter may reach this display, or the same one if it is opened for it.
        self.log(LOG_INFO, format_args!("{error}"));
        self.switch_to(self.driver.choice).inspect_err(|_| {
            self.backend.detach();
            self.screen.window = None;
        })
    }

    /// Lets go of the window, if there is one, and of its display.
    pub fn detach_window(&mut self) -> Result<()> {
        if self.screen.window.take().is_none() {
            return Ok(());
        }
        self.backend.detach();
        if self.backend.is_tied_to_display() {
            let (kind, adapter) = self.backend.adapter();
            if let Err(error) = self.switch_to(Choice { kind: Some(kind), adapter }) {
                self.log(LOG_WARNING, format_args!("{kind} is given up for software: {error}"));
                let _ = self.download_drawn();
                self.stand_in_software()?;
            }
        }
        Ok(())
    }

    /// Whether frames wait for the display, from the next one on.
    pub fn set_vsync(&mut self, vsync: bool) {
        self.screen.presentation.vsync = vsync;
    }

    /// Bounds the frames that are unfinished when one has been presented. Zero is the default.
    pub fn set_queue_length(&mut self, frames: u32) -> Result<()> {
        limit!("frames", frames, MAX_QUEUE_LENGTH);
        self.screen.presentation.queue_length =
            if frames == 0 { USUAL_QUEUE_LENGTH } else { frames };
        Ok(())
    }

    /// Shows a composition in the window, and ends the frame. An empty output skips it.
    pub fn present(&mut self, output: &Output, layers: &[Layer]) -> Result<()> {
        require!(self.screen.window.is_some(), "no window is attached");
        limit!("the number of layers", layers.len(), MAX_COUNT);
        let is_empty = output.width.min(output.height) == 0;
        let area = (!is_empty).then(|| output.area()).transpose()?;
        // Whether or not the window takes this frame, a fault in it is refused.
        for (index, layer) in layers.iter().enumerate() {
            let checked = layer.quad(area.unwrap_or(Area::new(0, 0, 1, 1)), &self.images);
            checked.map_err(|error| error.within(format_args!("layers[{index}]")))?;
        }
        self.flush()?;
        let shown =
            area.map_or(Ok(Shown::No), |area| self.show(area, output.background, layers))?;
        if self.screen.presentation.vsync && shown != Shown::Paced {
            timed(&mut self.stats.wait_nanoseconds, || self.screen.wait_for_tick());
        }
        self.end_frame(shown != Shown::No);
        Ok(())
    }

    /// Gives the backend a new hold on the window, if there is one.
    pub(super) fn attach_again(&mut self) -> Result<()> {
        let Screen { window: Some(window), presentation, .. } = &self.screen else { return Ok(()) };
        self.backend.detach();
        self.backend.attach(window, presentation)
    }

    fn show(&mut self, area: Area, background: Color, layers: &[Layer]) -> Result<Shown> {
        self.screen.presentation.size = Some([area.width() as u32, area.height() as u32]);
        let mut has_attached_again = false;
        loop {
            let error = match self.persist(|this| this.try_to_show(area, background, layers)) {
                Err(error) if error.kind() == ErrorKind::Unavailable => error,
                outcome => return outcome,
            };
            self.log(LOG_WARNING, format_args!("recovering the surface: {error}"));
            if std::mem::replace(&mut has_attached_again, true) || self.attach_again().is_err() {
                self.show_in_software(error)?;
            }
        }
    }

    /// The last resort for a surface. If software cannot have the window either, it is gone.
    fn show_in_software(&mut self, error: Error) -> Result<()> {
        let kind = self.backend.adapter().0;
        if kind != Kind::Software && self.switch_to(Choice::SOFTWARE).is_ok() {
            self.log(LOG_WARNING, format_args!("{kind} is given up for software"));
            return Ok(());
        }
        self.detach_window()?;
        Err(error.within("the window is lost, and has been detached"))
    }

    fn try_to_show(&mut self, area: Area, background: Color, layers: &[Layer]) -> Result<Shown> {
        let presentation = self.screen.presentation;
        // The last picture stays up for the frame in which the game learns what to paint again.
        if self.lost.is_news && self.has_lost(layers)
            || !timed(&mut self.stats.wait_nanoseconds, || {
                self.backend.wait_for_window(&presentation)
            })?
        {
            return Ok(Shown::No);
        }
        if self.backend.draws_in_memory() {
            self.record_plainly(None, area, |to| add_layers(to, area, background, layers))?;
            return self.draw_elsewhere(|backend, images, batch| {
                backend.present(images, Picture::Batch(batch), &presentation)
            });
        }
        let right = (area.right as u32).next_multiple_of(ROW_PIXELS) as i32;
        let slot = self.draw_on_scratch(Scratch::Window, Area { right, ..area }, |to| {
            add_layers(to, area, background, layers)
        })?;
        timed(&mut self.stats.draw_nanoseconds, || self.backend.submit())?;
        timed(&mut self.stats.wait_nanoseconds, || {
            self.backend.present(&self.images, Picture::Image(slot), &presentation)
        })
    }
}
