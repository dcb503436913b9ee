//! A queue of Rastrum's own on the game's Wayland connection, so that neither sees the other's
//! events.

use crate::window::{PATIENCE, handles, lost};
use rastrum_core::Result;
use rastrum_core::window::Window;
use raw_window_handle::{RawDisplayHandle, RawWindowHandle};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use std::io::ErrorKind::WouldBlock;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};
use wayland_client::backend::{Backend, ObjectId, WaylandError};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_shm::WlShm;
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_client::{Connection, Dispatch, EventQueue, Proxy, QueueHandle};

/// Raised by any event of the object that it is given to.
#[derive(Clone, Default)]
pub(super) struct Signal(Arc<AtomicBool>);

impl Signal {
    pub fn is_raised(&self) -> bool {
        self.0.load(Relaxed)
    }

    pub fn set(&self, is_raised: bool) {
        self.0.store(is_raised, Relaxed);
    }
}

/// What events have said.
#[derive(Default)]
pub(super) struct Heard {
    /// The registry's name for shared memory.
    shm: Option<u32>,
}

impl<I: Proxy> Dispatch<I, Signal> for Heard {
    fn event(
        _: &mut Self,
        _: &I,
        _: I::Event,
        signal: &Signal,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        signal.set(true);
    }
}

impl Dispatch<WlRegistry, ()> for Heard {
    fn event(
        heard: &mut Self,
        _: &WlRegistry,
        event: wl_registry::Event,
        (): &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        if let wl_registry::Event::Global { name, interface, .. } = event
            && interface == WlShm::interface().name
        {
            heard.shm = Some(name);
        }
    }
}

pub(super) struct Link {
    pub surface: WlSurface,
    pub handle: QueueHandle<Heard>,
    heard: Heard,
    queue: EventQueue<Heard>,
    connection: Connection,
    _window: Window,
}

/// A full or an empty socket is no failure.
fn tolerate_blocking<T>(result: std::result::Result<T, WaylandError>) -> Result<()> {
    match result {
        Err(WaylandError::Io(error)) if error.kind() == WouldBlock => Ok(()),
        other => other.map(drop).map_err(lost),
    }
}

impl Link {
    /// None if the window is not Wayland's.
    pub fn new(window: &Window) -> Result<Option<Self>> {
        let (RawDisplayHandle::Wayland(display), RawWindowHandle::Wayland(handle)) =
            handles(window)?
        else {
            return Ok(None);
        };
        if !wayland_sys::client::is_lib_available() {
            return Err(lost("libwayland-client.so.0 was not found"));
        }
        // SAFETY: both live as long as the window, which is kept, and neither is destroyed here.
        let (backend, id) = unsafe {
            (
                Backend::from_foreign_display(display.display.as_ptr().cast()),
                ObjectId::from_ptr(WlSurface::interface(), handle.surface.as_ptr().cast()),
            )
        };
        let connection = Connection::from_backend(backend);
        let surface = id.and_then(|id| WlSurface::from_id(&connection, id));
        let (surface, queue) =
            (surface.map_err(|_| lost("it is not a wl_surface"))?, connection.new_event_queue());
        let (handle, heard, _window) = (queue.handle(), Heard::default(), window.clone());
        Ok(Some(Self { surface, handle, heard, queue, connection, _window }))
    }

    pub fn shared_memory(&mut self) -> Result<WlShm> {
        let (display, listed) = (self.connection.display(), Signal::default());
        let registry = display.get_registry(&self.handle, ());
        display.sync(&self.handle, listed.clone());
        self.wait_until(20 * PATIENCE, || listed.is_raised())?;
        let name = self.heard.shm.ok_or_else(|| lost("the compositor offers no shared memory"))?;
        Ok(registry.bind(name, 1, &self.handle, Signal::default()))
    }

    pub fn flush(&self) -> Result<()> {
        tolerate_blocking(self.connection.flush())
    }

    /// Reads events until something is so or the time is up, and gives whether it is so.
    pub fn wait_until(&mut self, patience: Duration, is_so: impl Fn() -> bool) -> Result<bool> {
        let (deadline, mut is_up) = (Instant::now() + patience, false);
        loop {
            // The game's own loop may have read them from the socket already.
            self.connection.backend().dispatch_inner_queue().map_err(lost)?;
            self.queue.dispatch_pending(&mut self.heard).map_err(lost)?;
            if is_so() || is_up {
                return Ok(is_so());
            }
            self.flush()?;
            let Some(reader) = self.queue.prepare_read() else { continue };
            let left = deadline.saturating_duration_since(Instant::now());
            is_up = left.is_zero();
            let (socket, left) = (reader.connection_fd(), Timespec::try_from(left).map_err(lost)?);
            // A signal only ends the wait early.
            if poll(&mut [PollFd::new(&socket, PollFlags::IN)], Some(&left)).unwrap_or(0) > 0 {
                tolerate_blocking(reader.read())?;
            }
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        // Sends the destruction of buffers now. A dead connection has nothing left to free.
        let _ = self.flush();
    }
}
