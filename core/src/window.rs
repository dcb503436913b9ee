//! The game's window, as a backend sees it.

use crate::batch::Batch;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use std::fmt::Debug;
use std::sync::Arc;

/// Native handles that stay valid for as long as this value lives.
pub trait NativeWindow: HasWindowHandle + HasDisplayHandle + Debug + Send + Sync {}

impl<T: HasWindowHandle + HasDisplayHandle + Debug + Send + Sync> NativeWindow for T {}

/// A window that belongs to the game.
pub type Window = Arc<dyn NativeWindow>;

/// How frames are to be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Presentation {
    /// In pixels. None until the first frame.
    pub size: Option<[u32; 2]>,
    /// Whether frames wait for the display.
    pub vsync: bool,
    /// The most frames that may be unfinished at once.
    pub queue_length: u32,
}

/// The rows of a [`Picture::Image`] are a multiple of this many pixels, which every GPU can copy.
pub const ROW_PIXELS: u32 = 64;

/// A composition for the window.
#[derive(Clone, Copy)]
pub enum Picture<'a> {
    /// For a backend that draws in memory: commands of which the first overwrites every pixel.
    Batch(&'a Batch),
    /// For any other: the slot of an RGBA bitmap that it has drawn, which may be wider.
    Image(u32),
}

/// What became of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shown {
    /// The window could not take it.
    No,
    /// It is on its way, but nothing holds frames to the display's rate.
    Unpaced,
    /// It is on its way, and with vsync the display sets the rate.
    Paced,
}
