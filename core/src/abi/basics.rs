//! Handles, colours and geometry.

use bytemuck::{Pod, Zeroable};

/// Pixels owned by a renderer: a sprite, a sheet, a mask or a target. Zero is null.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Image {
    /// Opaque.
    pub id: u64,
}

/// 256 colours. Zero is null.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Palette {
    /// Opaque.
    pub id: u64,
}

/// Rows of 256 indices: a remap is one row, light levels are several, a blend table is 256.
/// Zero is null.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Table {
    /// Opaque.
    pub id: u64,
}

/// A way of drawing on one target: a view, a clip stack and a default palette. Zero is null.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Canvas {
    /// Opaque.
    pub id: u64,
}

/// Quads in drawing order. Zero is null.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct List {
    /// Opaque.
    pub id: u64,
}

/// A bitmap font. Zero is the built-in 8x8 ASCII font.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Font {
    /// Opaque.
    pub id: u64,
}

/// A colour with straight (not premultiplied) alpha.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha: 255 is opaque.
    pub a: u8,
}

/// A pixel or a tile.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Point {
    /// Grows to the right.
    pub x: i32,
    /// Grows downward.
    pub y: i32,
}

/// A rectangle of pixels or tiles.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Rect {
    /// The first column.
    pub x: i32,
    /// The first row.
    pub y: i32,
    /// The number of columns.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
}

/// Which world pixel each pixel of a target shows.
///
/// Column `viewport.x + p` shows world column `floor(x + (p + 0.5) / zoom + 1 / 65536)`, and rows
/// likewise. All-zero makes world pixels the target's own.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct View {
    /// The world position of the viewport's left edge.
    pub x: f64,
    /// The world position of the viewport's top edge.
    pub y: f64,
    /// Target pixels per world pixel, from `1 / RST_MAX_ZOOM` to `RST_MAX_ZOOM`. Zero is 1.
    pub zoom: f64,
    /// The part of the target that is drawn on. On a canvas, all-zero is the whole target; a scene
    /// needs it spelled out.
    pub viewport: Rect,
}

/// How much a message matters: one of `RST_LOG_*`.
pub type LogLevel = u32;
/// The backend that was taken, or why another was not.
pub const LOG_INFO: LogLevel = 1;
/// A device or a surface failed, and the renderer went on.
pub const LOG_WARNING: LogLevel = 2;
/// A call on the renderer failed.
pub const LOG_ERROR: LogLevel = 3;

/// The most frames that `rst_renderer_set_queue_length` allows.
pub const MAX_QUEUE_LENGTH: u32 = 3;

/// Totals since the renderer was created, or of one frame. A frame ends with
/// `rst_renderer_present`, or with `rst_renderer_compose` while no window is attached.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Stats {
    /// `sizeof(rst_stats)`, set by the caller.
    pub struct_size: u32,
    /// Zero.
    pub reserved: u32,
    /// Quads given to canvases, those that text and shapes are made of included; and draws of meshes.
    pub quads: u64,
    /// Of those, the ones that reached no pixel.
    pub culled: u64,
    /// Batches handed to a backend.
    pub batches: u64,
    /// Bytes of images and tables copied to a GPU.
    pub uploaded_bytes: u64,
    /// Bytes of targets read back from a GPU.
    pub downloaded_bytes: u64,
    /// Frames that went to the window, or to memory.
    pub frames_shown: u64,
    /// Frames that did not: the window was empty or hidden, or the picture was lost.
    pub frames_skipped: u64,
    /// Wall time from the end of one frame to the end of the next, the game's own included.
    pub frame_nanoseconds: u64,
    /// Of that, the time in which software drew, or a GPU was given its work.
    pub draw_nanoseconds: u64,
    /// Of that, the time spent waiting for a GPU or the display.
    pub wait_nanoseconds: u64,
    /// Pixels of targets that were not drawn again, since they would have come out the same.
    pub kept_pixels: u64,
}
