//! The software backend's pixels on X11: in shared memory where the server can map it, and over
//! the connection where it cannot.

use super::shared_pixels::SharedPixels;
use crate::window::{Framebuffer, handles, lost};
use rastrum_core::Result;
use rastrum_core::window::Window;
use raw_window_handle::{RawDisplayHandle, RawWindowHandle};
use rustix::net::{AddressFamily, getsockname};
use std::ffi::c_void;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::cookie::VoidCookie;
use x11rb::errors::{ConnectionError, ReplyOrIdError};
use x11rb::protocol::shm::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{ConnectionExt as _, CreateGCAux, ImageFormat, ImageOrder};
use x11rb::xcb_ffi::{XCBConnection, load_libxcb};

/// The most pixels in one request, with room for its header in the 256 KiB that all servers take.
const REQUEST_PIXELS: usize = 65_000;

type Outcome<T> = std::result::Result<T, ReplyOrIdError>;

/// Every request is checked or has its errors dropped, so none reaches the game's own handler.
pub(super) struct X11 {
    connection: XCBConnection,
    drawable: u32,
    context: u32,
    depth: u8,
    can_share: bool,
    buffer: Option<SharedPixels>,
    /// The server's name for the buffer, if it has mapped it.
    segment: Option<u32>,
    /// The request by which the server may still be reading the buffer.
    reading: Option<u64>,
    _window: Window,
}

fn connection_of_xlib(display: *mut c_void) -> Result<*mut c_void> {
    type Getter = unsafe extern "C" fn(*mut c_void) -> *mut c_void;
    // SAFETY: this library has no initialisers, the function has this type, and the display is
    // live. The connection is Xlib's own, and does not need the library to stay.
    unsafe {
        let library = libloading::Library::new("libX11-xcb.so.1").map_err(lost)?;
        Ok(library.get::<Getter>(b"XGetXCBConnection\0").map_err(lost)?(display))
    }
}

fn send(request: std::result::Result<VoidCookie<'_, XCBConnection>, ConnectionError>) {
    request.into_iter().for_each(VoidCookie::ignore_error);
}

/// For people: x11rb's own text for an error is a dump of its fields.
fn failed(error: ReplyOrIdError) -> rastrum_core::Error {
    match error {
        ReplyOrIdError::X11Error(error) => {
            lost(format_args!("the X server refused a request (error {})", error.error_code))
        }
        _ => lost("the connection to the X server failed"),
    }
}

impl X11 {
    pub fn new(window: &Window) -> Result<Self> {
        let (connection, drawable) = match handles(window)? {
            (RawDisplayHandle::Xlib(display), RawWindowHandle::Xlib(handle)) => {
                let display = display.display.ok_or_else(|| lost("it has no display"))?;
                (connection_of_xlib(display.as_ptr())?, handle.window as u32)
            }
            (RawDisplayHandle::Xcb(display), RawWindowHandle::Xcb(handle)) => {
                let connection = display.connection.ok_or_else(|| lost("it has no connection"))?;
                (connection.as_ptr(), handle.window.get())
            }
            _ => return Err(lost("its window system is not one of this platform's")),
        };
        load_libxcb().map_err(lost)?;
        // SAFETY: the connection lives as long as the window, which is kept, and is not closed here.
        let connection = unsafe { XCBConnection::from_raw_xcb_connection(connection, false) };
        let connection = connection.map_err(|_| lost("the connection to the X server failed"))?;
        // So that this answer comes with the next, in one trip. A failure shows when it is asked for.
        let _ = connection.prefetch_extension_information(shm::X11_EXTENSION_NAME);
        let Some(depth) = depth_if_bgra(&connection, drawable).map_err(failed)? else {
            return Err(lost("its visual does not have eight bits each of red, green and blue"));
        };
        let can_share = can_share(&connection).map_err(failed)?;
        let context = create_context(&connection, drawable).map_err(failed)?;
        let (buffer, segment, reading, _window) = (None, None, None, window.clone());
        Ok(Self {
            connection,
            drawable,
            context,
            depth,
            can_share,
            buffer,
            segment,
            reading,
            _window,
        })
    }

    fn wait_for_server(&mut self) -> Outcome<()> {
        Ok(self
            .reading
            .take()
            .map_or(Ok(()), |request| self.connection.check_for_error(request))?)
    }

    fn release_buffer(&mut self) {
        if let Some(segment) = self.segment.take() {
            send(self.connection.shm_detach(segment));
        }
        self.buffer = None;
    }

    fn share(&self, buffer: &SharedPixels) -> Option<u32> {
        let (segment, file) = (self.connection.generate_id().ok()?, buffer.file.try_clone().ok()?);
        self.connection.shm_attach_fd(segment, file, true).ok()?.check().ok().map(|()| segment)
    }

    fn put(&mut self) -> Outcome<()> {
        let Self { ref connection, drawable, context, depth, .. } = *self;
        let Some(buffer) = &mut self.buffer else { return Ok(()) };
        let ([width, height], format) =
            (buffer.size.map(|side| side as u16), ImageFormat::Z_PIXMAP);
        if let Some(segment) = self.segment {
            let cookie = connection.shm_put_image(
                drawable,
                context,
                width,
                height,
                0,
                0,
                width,
                height,
                0,
                0,
                depth,
                format.into(),
                false,
                segment,
                0,
            )?;
            // It is checked before the next frame, so the server copies while the game works.
            self.reading = Some(cookie.sequence_number());
            std::mem::forget(cookie);
            return Ok(connection.flush()?);
        }
        let rows = REQUEST_PIXELS / usize::from(width);
        let bands = (0..).step_by(rows).zip(buffer.pixels().chunks(rows * usize::from(width)));
        for (top, band) in bands {
            let (rows, bytes) =
                ((band.len() / usize::from(width)) as u16, bytemuck::cast_slice(band));
            let top = i32::min(top, i16::MAX.into()) as i16;
            send(
                connection
                    .put_image(format, drawable, context, width, rows, 0, top, 0, depth, bytes),
            );
        }
        // This bounds the queue, and fails if the window is gone.
        Ok(connection.get_geometry(drawable)?.reply().map(drop)?)
    }
}

/// A window's depth, if its pixels are laid out as the software backend draws them.
fn depth_if_bgra(connection: &XCBConnection, window: u32) -> Outcome<Option<u8>> {
    let (visual, setup) =
        (connection.get_window_attributes(window)?.reply()?.visual, connection.setup());
    let mut depths = setup.roots.iter().flat_map(|screen| &screen.allowed_depths);
    let found = depths.find(|depth| {
        depth.visuals.iter().any(|it| {
            (it.visual_id, it.red_mask, it.green_mask, it.blue_mask)
                == (visual, 0xff_0000, 0xff00, 0xff)
        })
    });
    Ok(found.map(|found| found.depth).filter(|&depth| {
        setup.image_byte_order == ImageOrder::LSB_FIRST
            && setup.pixmap_formats.iter().any(|it| (it.depth, it.bits_per_pixel) == (depth, 32))
    }))
}

/// Whether the server may take memory by descriptor. Sending one over TCP would end the connection.
fn can_share(connection: &XCBConnection) -> Outcome<bool> {
    let is_local =
        getsockname(connection).is_ok_and(|it| it.address_family() == AddressFamily::UNIX);
    Ok(is_local && connection.extension_information(shm::X11_EXTENSION_NAME)?.is_some())
}

fn create_context(connection: &XCBConnection, drawable: u32) -> Outcome<u32> {
    let context = connection.generate_id()?;
    send(connection.create_gc(context, drawable, &CreateGCAux::new().graphics_exposures(0)));
    Ok(context)
}

impl Framebuffer for X11 {
    fn show(&mut self, size: [u32; 2], draw: &mut dyn FnMut(&mut [u32])) -> Result<bool> {
        self.wait_for_server().map_err(failed)?;
        let mut buffer = match self.buffer.take_if(|buffer| buffer.size == size) {
            Some(buffer) => buffer,
            None => {
                self.release_buffer();
                let buffer = SharedPixels::new(size)?;
                self.segment = self.can_share.then(|| self.share(&buffer)).flatten();
                buffer
            }
        };
        draw(buffer.pixels());
        self.buffer = Some(buffer);
        self.put().map(|()| true).map_err(failed)
    }
}

impl Drop for X11 {
    fn drop(&mut self) {
        // A window that is gone has nothing left to say.
        let _ = self.wait_for_server();
        self.release_buffer();
        send(self.connection.free_gc(self.context));
        let _ = self.connection.flush();
    }
}
