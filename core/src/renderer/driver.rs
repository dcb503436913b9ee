//! The choice of a backend, and the swap from one to another.

use super::Renderer;
use super::present::Screen;
use crate::abi::{LOG_INFO, LogLevel};
use crate::{Backend, Choice, Error, ErrorKind, Kind, Opener, Result, fail};
use std::fmt::Arguments;
use std::time::Instant;

/// Hears what the renderer does by itself.
pub type Log = Box<dyn Fn(LogLevel, &str) + Send>;

/// How the renderer comes by its backends.
#[derive(Default)]
pub(super) struct Driver {
    /// Without one, a backend's failure is passed on to the caller.
    pub opener: Option<Opener>,
    /// What the game last asked for.
    pub choice: Choice,
    /// When a device last failed, since then.
    pub failed_at: Option<Instant>,
    log: Option<Log>,
}

impl Driver {
    fn log(&self, level: LogLevel, message: Arguments<'_>) {
        if let Some(log) = &self.log {
            log(level, &message.to_string());
        }
    }
}

/// The error for a choice of which every candidate was refused.
fn all_refused(mut reasons: Vec<Error>) -> Error {
    reasons.dedup_by_key(|reason| reason.to_string());
    let kind = reasons.last().map_or(ErrorKind::Unavailable, Error::kind);
    Error::new(kind, reasons.iter().map(Error::to_string).collect::<Vec<_>>().join("; "))
}

impl Renderer {
    /// A renderer that opens its own backends, and so can outlive one.
    pub fn open(opener: Opener, choice: Choice, log: Option<Log>) -> Result<Self> {
        let (mut candidates, mut reasons) = (opener(choice, None), Vec::new());
        let driver = Driver { opener: Some(opener), choice, failed_at: None, log };
        let backend = loop {
            match candidates.next() {
                Some(Ok(backend)) => break backend,
                Some(Err(reason)) => {
                    driver.log(LOG_INFO, format_args!("{reason}"));
                    reasons.push(reason);
                }
                None => return Err(all_refused(reasons)),
            }
        };
        let renderer = Self { driver, ..Self::new(backend)? };
        renderer.announce_backend();
        Ok(renderer)
    }

    /// Passes a message to the game's log, if it has one.
    pub fn log(&self, level: LogLevel, message: Arguments<'_>) {
        self.driver.log(level, message);
    }

    /// The backend in use, and the number of its adapter.
    pub fn backend_adapter(&self) -> (Kind, u32) {
        self.backend.adapter()
    }

    /// The device or the instruction set in use, for people to read.
    pub fn backend_description(&self) -> &str {
        self.backend.description()
    }

    /// Goes on with the best backend that meets a choice, as by [`Self::set_backend`].
    pub fn choose_backend(&mut self, choice: Choice) -> Result<()> {
        self.draw_pending()?;
        self.switch_to(choice)?;
        (self.driver.choice, self.driver.failed_at) = (choice, None);
        Ok(())
    }

    /// Goes on with another backend, in the same window. Handles and the contents of targets are
    /// kept, unless the old device is lost: then what was drawn on it is too. On failure the old
    /// backend stays.
    pub fn set_backend(&mut self, backend: Box<dyn Backend>) -> Result<()> {
        self.draw_pending()?;
        self.adopt(backend)
    }

    /// Adopts the first candidate that opens and can have the window. A batch in hand stays there.
    pub(super) fn switch_to(&mut self, choice: Choice) -> Result<()> {
        let Some(opener) = &self.driver.opener else {
            fail!(Unavailable, "this renderer cannot open backends")
        };
        let mut reasons = Vec::new();
        for candidate in opener(choice, self.screen.window.clone()) {
            let Err(reason) = candidate.and_then(|backend| self.adopt(backend)) else {
                return Ok(());
            };
            self.log(LOG_INFO, format_args!("{reason}"));
            reasons.push(reason);
        }
        Err(all_refused(reasons))
    }

    fn adopt(&mut self, mut backend: Box<dyn Backend>) -> Result<()> {
        match self.download_drawn() {
            Err(error) if error.kind() != ErrorKind::DeviceLost => return Err(error),
            _ => {}
        }
        if let Screen { window: Some(window), presentation, .. } = &self.screen {
            // A window takes one swapchain at a time.
            self.backend.detach();
            if let Err(error) = backend.attach(window, presentation) {
                drop(backend);
                // If this fails too, the next frame finds the surface lost and recovers it.
                let _ = self.backend.attach(window, presentation);
                return Err(error);
            }
        }
        self.replace_backend(backend);
        self.announce_backend();
        Ok(())
    }

    /// Drops the backend, and with it whatever has not been brought back from its device.
    pub(super) fn replace_backend(&mut self, backend: Box<dyn Backend>) {
        for slot in self.slots_on_device() {
            let bitmap = &mut self.images[slot];
            (bitmap.newer_on_device, bitmap.opaque) = (false, false);
            self.lost.set(slot, true);
            self.lost.is_news = true;
        }
        self.stats.uploaded_bytes += self.backend.uploaded_bytes();
        self.repainter.forget();
        self.backend = backend;
    }

    pub(super) fn announce_backend(&self) {
        let (kind, description) = (self.backend.adapter().0, self.backend.description());
        self.log(LOG_INFO, format_args!("drawing with {kind}: {description}"));
    }

    /// Brings back all that has been drawn on the device, with no attempt at recovery.
    pub(super) fn download_drawn(&mut self) -> Result<()> {
        let mut slots = self.slots_on_device().into_iter();
        slots.try_for_each(|slot| self.download(slot, self.images[slot].area()))
    }

    fn slots_on_device(&self) -> Vec<u32> {
        let drawn = self.images.pool.iter().filter(|(_, bitmap)| bitmap.newer_on_device);
        drawn.map(|(slot, _)| slot).collect()
    }
}
