//! The game's window, and presentation to it.

use crate::arguments::{self, array, descriptor, plain_data, required};
use crate::renderer::{Renderer, call};
use crate::status::{Status, boundary};
use rastrum_core::abi::{Layer, Output, Point};
use rastrum_core::{Result, fail, require, unused};
use raw_window_handle as rwh;
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::num::NonZeroU32;
use std::ptr::NonNull;
use std::sync::Arc;

/// What a window's handles are: one of `RST_WINDOW_*`.
pub type WindowSystem = u32;
/// `display` is a `Display *`, with `x11_window` and `x11_screen`.
pub const WINDOW_XLIB: WindowSystem = 1;
/// `display` is an `xcb_connection_t *`, with `x11_window` and `x11_screen`.
pub const WINDOW_XCB: WindowSystem = 2;
/// `display` is a `struct wl_display *`, and `window` a `struct wl_surface *`.
pub const WINDOW_WAYLAND: WindowSystem = 3;
/// `window` is an `HWND`, and `display` its `HINSTANCE`, or null for the program's own.
pub const WINDOW_WIN32: WindowSystem = 4;
/// `window` is an `NSView *`, or an `NSWindow *` whose content view is meant.
pub const WINDOW_APPKIT: WindowSystem = 5;

/// A window's native handles. `rastrum_sdl2.h`, `rastrum_sdl3.h` and `rastrum_glfw.h` fill it in.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct WindowDesc {
    /// `sizeof(rst_window_desc)`.
    pub struct_size: u32,
    /// Says which of the handles are used.
    pub system: WindowSystem,
    /// An X11 window's id.
    pub x11_window: u32,
    /// The number of its screen.
    pub x11_screen: i32,
    /// The display's refresh rate, which a clock keeps where nothing else gives vsync. Zero is 60 Hz.
    pub refresh_millihertz: u32,
    /// Zero.
    pub reserved: u32,
    /// See `system`.
    pub display: *mut c_void,
    /// See `system`.
    pub window: *mut c_void,
}

plain_data!(WindowDesc);

/// Handles that the game has promised to keep valid while they are attached.
#[derive(Debug)]
struct Handles(rwh::RawDisplayHandle, rwh::RawWindowHandle);

// SAFETY: they are only addresses. The header says which threads may use a renderer with a window.
unsafe impl Send for Handles {}
// SAFETY: the same.
unsafe impl Sync for Handles {}

impl rwh::HasDisplayHandle for Handles {
    fn display_handle(&self) -> std::result::Result<rwh::DisplayHandle<'_>, rwh::HandleError> {
        // SAFETY: the game's promise, and no backend keeps them once they are detached.
        Ok(unsafe { rwh::DisplayHandle::borrow_raw(self.0) })
    }
}

impl rwh::HasWindowHandle for Handles {
    fn window_handle(&self) -> std::result::Result<rwh::WindowHandle<'_>, rwh::HandleError> {
        // SAFETY: the game's promise, and no backend keeps them once they are detached.
        Ok(unsafe { rwh::WindowHandle::borrow_raw(self.1) })
    }
}

impl WindowDesc {
    /// The pointers must be what `system` says.
    unsafe fn handles(&self) -> Result<Handles> {
        const HAS_X11: bool = cfg!(not(any(windows, target_os = "macos")));
        unused(self.reserved)?;
        let display = || required(NonNull::new(self.display), "display");
        let window = || required(NonNull::new(self.window), "window");
        let id = || match NonZeroU32::new(self.x11_window) {
            Some(id) => Ok(id),
            None => fail!(InvalidArgument, "x11_window is 0"),
        };
        let (system, screen) = (self.system, self.x11_screen);
        require!(screen >= 0, "x11_screen is {screen}");
        Ok(match system {
            WINDOW_XLIB if HAS_X11 => Handles(
                rwh::XlibDisplayHandle::new(Some(display()?), screen).into(),
                rwh::XlibWindowHandle::new(id()?.get() as _).into(),
            ),
            WINDOW_XCB if HAS_X11 => Handles(
                rwh::XcbDisplayHandle::new(Some(display()?), screen).into(),
                rwh::XcbWindowHandle::new(id()?).into(),
            ),
            WINDOW_WAYLAND if HAS_X11 => Handles(
                rwh::WaylandDisplayHandle::new(display()?).into(),
                rwh::WaylandWindowHandle::new(window()?).into(),
            ),
            #[cfg(windows)]
            WINDOW_WIN32 => {
                Handles(rwh::WindowsDisplayHandle::new().into(), win32(self.display, window()?))
            }
            #[cfg(target_os = "macos")]
            WINDOW_APPKIT => {
                // SAFETY: the caller's promise.
                Handles(rwh::AppKitDisplayHandle::new().into(), unsafe { appkit(window()?)? })
            }
            WINDOW_XLIB..=WINDOW_APPKIT => {
                fail!(Unavailable, "system is {system}, which this platform does not have")
            }
            _ => fail!(InvalidArgument, "system is {system}, not an RST_WINDOW_* value"),
        })
    }
}

#[cfg(windows)]
fn win32(instance: *mut c_void, window: NonNull<c_void>) -> rwh::RawWindowHandle {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetModuleHandleW(name: *const u16) -> *mut c_void;
    }
    // SAFETY: with no name, it only gives the program's own handle.
    let own = || unsafe { GetModuleHandleW(std::ptr::null()) };
    let mut handle = rwh::Win32WindowHandle::new(window.addr().cast_signed());
    // Vulkan makes no surface without one.
    handle.hinstance =
        std::num::NonZero::new(if instance.is_null() { own() } else { instance } as isize);
    handle.into()
}

/// The object must be an `NSView` or an `NSWindow`.
#[cfg(target_os = "macos")]
unsafe fn appkit(object: NonNull<c_void>) -> Result<rwh::RawWindowHandle> {
    use objc2::runtime::AnyObject;
    use objc2::{class, msg_send};
    require!(objc2::MainThreadMarker::new().is_some(), "AppKit needs the main thread");
    // SAFETY: every object answers the first message, and a window the second, on the main thread.
    let view: *mut AnyObject = unsafe {
        let object = object.cast::<AnyObject>();
        let is_window: bool = msg_send![object.as_ref(), isKindOfClass: class!(NSWindow)];
        if is_window { msg_send![object.as_ref(), contentView] } else { object.as_ptr() }
    };
    Ok(rwh::AppKitWindowHandle::new(required(NonNull::new(view.cast()), "the content view")?)
        .into())
}

/// Takes the window that frames are presented to, on this backend and on any later one. A renderer
/// has one at a time, and nothing else may draw in it.
///
/// The handles are kept: detach the window, or destroy the renderer, before either is destroyed.
/// Meanwhile use the renderer only on a thread that may use the window: with AppKit, the main one.
///
/// If the adapter in use cannot reach the window, another that meets the game's choice of backend
/// takes over. Gives `RST_ERROR_UNAVAILABLE`, with the reason, if none can.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_renderer_attach_window(
    renderer: Option<&Renderer>,
    desc: *const WindowDesc,
) -> Status {
    call("rst_renderer_attach_window", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let desc = unsafe { descriptor(desc, "desc")? };
        // SAFETY: the same rule, and the promise above.
        state.core.attach_window(Arc::new(unsafe { desc.handles()? }), desc.refresh_millihertz)
    })
}

/// Lets go of the window and its display, if there is one. All else is kept.
#[unsafe(no_mangle)]
pub extern "C" fn rst_renderer_detach_window(renderer: Option<&Renderer>) -> Status {
    call("rst_renderer_detach_window", renderer, |state| state.core.detach_window())
}

/// Says whether frames wait for the display, from the next one on. At first they do.
#[unsafe(no_mangle)]
pub extern "C" fn rst_renderer_set_vsync(renderer: Option<&Renderer>, is_on: u32) -> Status {
    call("rst_renderer_set_vsync", renderer, |state| {
        state.core.set_vsync(is_on != 0);
        Ok(())
    })
}

/// Bounds the frames that a GPU may still be working on when one has been presented, that one
/// included, and asks for no more swapchain images than that needs. Zero is 2; 1 has the least lag.
#[unsafe(no_mangle)]
pub extern "C" fn rst_renderer_set_queue_length(
    renderer: Option<&Renderer>,
    frames: u32,
) -> Status {
    call("rst_renderer_set_queue_length", renderer, |state| state.core.set_queue_length(frames))
}

/// Shows in the window the pixels that `rst_renderer_compose` would give, and ends the frame.
///
/// `output` has the window's size in pixels as it is now; its format and pitch are not used. The
/// frame is skipped, with `RST_OK`, if a side is zero or the window is hidden, which is waited for
/// a second at most. `rst_renderer_get_frame_stats` says whether it was.
///
/// A lost surface is made again, on software if need be. If the window itself is gone, it is
/// detached and the call gives `RST_ERROR_UNAVAILABLE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_renderer_present(
    renderer: Option<&Renderer>,
    output: *const Output,
    layers: *const Layer,
    count: usize,
    layer_size: usize,
) -> Status {
    call("rst_renderer_present", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let (output, layers) =
            unsafe { (descriptor(output, "output")?, array(layers, count, layer_size, "layers")?) };
        state.core.present(&output, &layers)
    })
}

/// Gives the output pixel at a position in a window that measures `window_size` in the same units,
/// which on a HiDPI display are not pixels. `rst_layer_get_texel` takes it on to the game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_output_get_pixel(
    output: *const Output,
    window_size: Point,
    x: f64,
    y: f64,
    out: Option<&mut MaybeUninit<Point>>,
) -> Status {
    boundary("rst_output_get_pixel", || {
        // SAFETY: the header's pointer rule.
        let Output { width, height, .. } = unsafe { descriptor(output, "output")? };
        Ok(arguments::output(out, || {
            let Point { x: across, y: down } = window_size;
            require!(
                across > 0 && down > 0,
                "window_size is {across}x{down}, must be at least 1x1"
            );
            require!(x.is_finite() && y.is_finite(), "the position is {x}, {y}");
            let pixel =
                |at: f64, pixels, units| (at * f64::from(pixels) / f64::from(units)).floor() as i32;
            Ok(Point { x: pixel(x, width, across), y: pixel(y, height, down) })
        })?)
    })
}
