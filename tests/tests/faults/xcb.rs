//! A window that is made with XCB alone.

use raw_window_handle::*;
use std::num::NonZeroU32;
use std::ptr::NonNull;
use std::sync::Arc;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConfigureWindowAux, ConnectionExt, ImageFormat, WindowClass};
use x11rb::xcb_ffi::XCBConnection;

/// The tests that use one run one at a time, so no other window covers it.
#[derive(Debug)]
pub struct XcbWindow {
    connection: XCBConnection,
    screen: usize,
    id: u32,
}

impl XcbWindow {
    pub fn open(width: i32, height: i32) -> Arc<Self> {
        let (connection, screen) = XCBConnection::connect(None).expect("an X display");
        let (id, root) = (connection.generate_id().unwrap(), connection.setup().roots[screen].root);
        let (width, height, class) = (width as u16, height as u16, WindowClass::INPUT_OUTPUT);
        connection
            .create_window(0, id, root, 0, 0, width, height, 0, class, 0, &Default::default())
            .unwrap();
        connection.map_window(id).unwrap().check().unwrap();
        Arc::new(Self { connection, screen, id })
    }

    pub fn resize(&self, width: u32, height: u32) {
        let size = ConfigureWindowAux::new().width(width).height(height);
        self.connection.configure_window(self.id, &size).unwrap().check().unwrap();
    }

    pub fn destroy(&self) {
        self.connection.destroy_window(self.id).unwrap().check().unwrap();
    }

    /// The colours of the top-left corner, as BGR.
    pub fn screenshot(&self, width: i32, height: i32) -> Vec<u8> {
        let (format, width, height) = (ImageFormat::Z_PIXMAP, width as u16, height as u16);
        let image = self.connection.get_image(format, self.id, 0, 0, width, height, u32::MAX);
        image
            .unwrap()
            .reply()
            .unwrap()
            .data
            .chunks(4)
            .flat_map(|pixel| &pixel[..3])
            .copied()
            .collect()
    }
}

impl HasDisplayHandle for XcbWindow {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        let connection = NonNull::new(self.connection.get_raw_xcb_connection());
        // SAFETY: the connection lives as long as `self`.
        Ok(unsafe {
            DisplayHandle::borrow_raw(XcbDisplayHandle::new(connection, self.screen as i32).into())
        })
    }
}

impl HasWindowHandle for XcbWindow {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        // SAFETY: it is only a number, which the server checks.
        Ok(unsafe {
            WindowHandle::borrow_raw(XcbWindowHandle::new(NonZeroU32::new(self.id).unwrap()).into())
        })
    }
}
