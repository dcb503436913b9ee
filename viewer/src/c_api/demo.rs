//! The demos of `examples/demo.h`.

use super::{Renderer, text_of};
use crate::options::{DemoName, DemoOptions, Size};
use crate::png_file;
use anyhow::{Result, anyhow, ensure};
use rastrum::{Layer, Point};
use std::ffi::{CStr, CString, c_char, c_void};
use std::marker::PhantomData;
use std::path::Path;
use std::ptr::{self, NonNull};

/// `DEMO_FRAMES_PER_SECOND`.
pub const FRAMES_PER_SECOND: u32 = 60;

/// `demo_error`.
#[repr(C)]
struct DemoError([c_char; 512]);

/// `demo_bitmap`.
#[repr(C)]
struct Bitmap {
    pixels: *mut u8,
    width: i32,
    height: i32,
    has_alpha: bool,
}

/// `demo_pose`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Pose {
    pub group: u32,
    pub position: [f32; 3],
    pub direction: [f32; 3],
}

/// `demo_desc`.
#[repr(C)]
struct DemoDesc<'a> {
    renderer: *mut c_void,
    width: i32,
    height: i32,
    level: *const c_char,
    load_png: unsafe extern "C" fn(*const c_char, *mut Bitmap, &mut DemoError) -> bool,
    pose: Option<&'a Pose>,
    group_ids: bool,
}

/// `demo_controls`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Controls {
    pub pan: [f64; 2],
    pub zoom: f64,
    pub pointer: Point,
    pub has_pointer: bool,
    /// Right, up and forward.
    pub movement: [f32; 3],
    /// Yaw and pitch.
    pub turn: [f32; 2],
}

/// `demo_picture`.
#[repr(C)]
#[derive(Default)]
struct Picture {
    layer_count: usize,
    layers: [Layer; 4],
    has_pose: bool,
    pose: Pose,
}

/// `demo`.
#[repr(C)]
struct DemoCalls {
    create: unsafe extern "C" fn(&DemoDesc<'_>, &mut DemoError) -> Option<NonNull<c_void>>,
    draw:
        unsafe extern "C" fn(NonNull<c_void>, u32, &Controls, &mut Picture, &mut DemoError) -> bool,
    destroy: unsafe extern "C" fn(NonNull<c_void>),
}

// SAFETY: demo.h declares these, with the layouts above.
unsafe extern "C" {
    safe static demo_scanline: DemoCalls;
    safe static demo_canvas: DemoCalls;
    safe static demo_blocks: DemoCalls;
    safe static demo_elevation: DemoCalls;
    safe static demo_playfield: DemoCalls;
    safe static demo_portal: DemoCalls;
    safe fn demo_allocate(error: &mut DemoError, count: usize, size: usize) -> *mut c_void;
    fn demo_fail(error: &mut DemoError, format: *const c_char, ...) -> bool;
}

/// `demo_desc.load_png`.
unsafe extern "C" fn load_png(
    path: *const c_char,
    out: *mut Bitmap,
    error: &mut DemoError,
) -> bool {
    // SAFETY: a demo passes a string.
    let path = unsafe { CStr::from_ptr(path) }.to_string_lossy();
    let png_file::Decoded { size, pixels, has_alpha } = match png_file::read(Path::new(&*path)) {
        Ok(decoded) => decoded,
        Err(cause) => {
            let cause = CString::new(format!("{cause:#}")).unwrap_or_default();
            // SAFETY: the format takes one string.
            return unsafe { demo_fail(error, c"%s".as_ptr(), cause.as_ptr()) };
        }
    };
    let copy = demo_allocate(error, pixels.len(), 1).cast::<u8>();
    if !copy.is_null() {
        let (width, height) = (size.width as i32, size.height as i32);
        // SAFETY: `copy` is new and as long as the pixels, and a demo passes room for a bitmap.
        unsafe {
            copy.copy_from_nonoverlapping(pixels.as_ptr(), pixels.len());
            out.write(Bitmap { pixels: copy, width, height, has_alpha });
        }
    }
    !copy.is_null()
}

/// Owns the state of a running demo.
pub struct Demo<'a> {
    renderer: PhantomData<&'a Renderer>,
    calls: &'static DemoCalls,
    state: NonNull<c_void>,
    size: Size,
    pose: Option<Pose>,
}

impl<'a> Demo<'a> {
    pub fn start(renderer: &'a Renderer, name: DemoName, options: &DemoOptions) -> Result<Self> {
        let calls = match name {
            DemoName::Scanline => &demo_scanline,
            DemoName::Canvas => &demo_canvas,
            DemoName::Blocks => &demo_blocks,
            DemoName::Elevation => &demo_elevation,
            DemoName::Playfield => &demo_playfield,
            DemoName::Portal => &demo_portal,
        };
        let is_for_3d = options.pose.is_some() || options.group_ids;
        ensure!(
            name == DemoName::Portal || !is_for_3d,
            "--pose and --group-ids are for the portal demo"
        );
        let level = options.level.as_ref().map(|path| path.as_os_str().as_encoded_bytes());
        let (level, size) = (level.map(CString::new).transpose()?, options.size);
        let desc = DemoDesc {
            renderer: renderer.0.cast(),
            width: size.width.try_into()?,
            height: size.height.try_into()?,
            level: level.as_ref().map_or(ptr::null(), |level| level.as_ptr()),
            load_png,
            pose: options.pose.as_ref(),
            group_ids: options.group_ids,
        };
        let mut error = DemoError([0; _]);
        // SAFETY: `level` outlives the call, and the demo borrows the renderer until it is dropped.
        let state = unsafe { (calls.create)(&desc, &mut error) };
        let state = state.ok_or_else(|| anyhow!(text_of(&error.0)))?;
        Ok(Self { renderer: PhantomData, calls, state, size, pose: None })
    }

    /// The size of the output that it was started for.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Where a 3D demo's camera was in the last frame, if it has left its own path.
    pub fn pose(&self) -> Option<Pose> {
        self.pose
    }

    /// Draws a frame, and gives its layers.
    pub fn draw(&mut self, frame: u32, controls: &Controls) -> Result<Vec<Layer>> {
        let (mut picture, mut error) = (Picture::default(), DemoError([0; _]));
        // SAFETY: the state came from this demo's `create`, and has not been destroyed.
        let drawn =
            unsafe { (self.calls.draw)(self.state, frame, controls, &mut picture, &mut error) };
        ensure!(drawn, text_of(&error.0));
        self.pose = picture.has_pose.then_some(picture.pose);
        Ok(picture.layers[..picture.layer_count].to_vec())
    }
}

impl Drop for Demo<'_> {
    fn drop(&mut self) {
        // SAFETY: the state came from this demo's `create`, and the renderer is still alive.
        unsafe { (self.calls.destroy)(self.state) };
    }
}
