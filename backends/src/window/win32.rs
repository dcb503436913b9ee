//! The software backend's pixels on Windows, through GDI.

use super::{Framebuffer, handles, lost};
use rastrum_core::window::Window;
use rastrum_core::{Result, fail};
use raw_window_handle::RawWindowHandle;
use std::ffi::c_void;

/// GDI's `BITMAPINFOHEADER`. With no compression, pixels of 32 bits are BGRX and need no table.
#[derive(Default)]
#[repr(C)]
struct BitmapHeader {
    size: u32,
    width: i32,
    /// Negative for rows from the top down.
    height: i32,
    planes: u16,
    bit_count: u16,
    compression_and_the_rest: [u32; 6],
}

// Imported by name, so that a program which links the static library needs no further one.
#[cfg_attr(not(target_arch = "x86"), link(name = "user32", kind = "raw-dylib"))]
#[cfg_attr(
    target_arch = "x86",
    link(name = "user32", kind = "raw-dylib", import_name_type = "undecorated")
)]
unsafe extern "system" {
    fn GetDC(window: isize) -> isize;
    fn ReleaseDC(window: isize, context: isize) -> i32;
    fn ValidateRect(window: isize, area: *const c_void) -> i32;
}

#[cfg_attr(not(target_arch = "x86"), link(name = "gdi32", kind = "raw-dylib"))]
#[cfg_attr(
    target_arch = "x86",
    link(name = "gdi32", kind = "raw-dylib", import_name_type = "undecorated")
)]
unsafe extern "system" {
    fn SetDIBitsToDevice(
        context: isize,
        x: i32,
        y: i32,
        width: u32,
        height: u32,
        source_x: i32,
        source_y: i32,
        first_row: u32,
        rows: u32,
        pixels: *const u32,
        header: *const BitmapHeader,
        usage: u32,
    ) -> i32;
}

struct Win32 {
    handle: isize,
    pixels: Vec<u32>,
    _window: Window,
}

pub(crate) fn framebuffer(window: &Window) -> Result<Box<dyn Framebuffer>> {
    let RawWindowHandle::Win32(handle) = handles(window)?.1 else {
        return Err(lost("its window system is not one of this platform's"));
    };
    let made = Win32 { handle: handle.hwnd.get(), pixels: Vec::new(), _window: window.clone() };
    made.with_context(|_| {}).map(|()| Box::new(made) as _)
}

impl Win32 {
    /// A device context must go back on the thread that took it, so none is kept between frames.
    fn with_context(&self, work: impl FnOnce(isize)) -> Result<()> {
        // SAFETY: Windows checks the handle.
        let context = unsafe { GetDC(self.handle) };
        if context == 0 {
            return Err(lost("it has no device context"));
        }
        work(context);
        // SAFETY: this thread took it from this window.
        unsafe { ReleaseDC(self.handle, context) };
        Ok(())
    }
}

impl Framebuffer for Win32 {
    fn show(&mut self, size: [u32; 2], draw: &mut dyn FnMut(&mut [u32])) -> Result<bool> {
        let [width, height] = size;
        let count = width as usize * height as usize;
        if self.pixels.len() != count {
            self.pixels = Vec::new();
            if self.pixels.try_reserve_exact(count).is_err() {
                fail!(OutOfMemory, "no memory for a window of {width}x{height}");
            }
            self.pixels.resize(count, 0);
        }
        draw(&mut self.pixels);
        let header = BitmapHeader {
            size: size_of::<BitmapHeader>() as u32,
            width: width as i32,
            height: -(height as i32),
            planes: 1,
            bit_count: 32,
            ..BitmapHeader::default()
        };
        let pixels = self.pixels.as_ptr();
        // SAFETY: the context is live, and there are as many pixels as the header says. A window
        // that is covered takes no rows, which is no failure.
        self.with_context(|context| unsafe {
            SetDIBitsToDevice(context, 0, 0, width, height, 0, 0, 0, height, pixels, &header, 0);
            ValidateRect(self.handle, std::ptr::null());
        })?;
        Ok(true)
    }
}
