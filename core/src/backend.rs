//! What the renderer asks of a backend.

use crate::Result;
use crate::area::Area;
use crate::batch::Batch;
use crate::images::Images;
use crate::mesh::Assets;
use crate::mesh::batch::MeshBatch;
use crate::window::{Picture, Presentation, Shown, Window};
use std::fmt;

/// A backend that can be asked for by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The CPU.
    Software,
    /// Vulkan, through ash.
    Vulkan,
    /// wgpu.
    Wgpu,
}

impl Kind {
    /// Every one.
    pub const ALL: [Self; 3] = [Self::Software, Self::Vulkan, Self::Wgpu];
}

impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Software => "software",
            Self::Vulkan => "Vulkan",
            Self::Wgpu => "wgpu",
        })
    }
}

/// What a game asks to draw with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Choice {
    /// Without one, a hardware GPU if there is one and else software.
    pub kind: Option<Kind>,
    /// Counted from 1 among those of its kind. Zero is the best.
    pub adapter: u32,
}

impl Choice {
    /// What always works.
    pub const SOFTWARE: Self = Self { kind: Some(Kind::Software), adapter: 0 };
}

/// The backends that meet a choice, best first, each opened when it is asked for; or in its place,
/// why it cannot be. There is at least one.
pub type Candidates = Box<dyn Iterator<Item = Result<Box<dyn Backend>>>>;

/// Finds candidates, given the window that they are to be attached to if there is one.
pub type Opener = Box<dyn Fn(Choice, Option<Window>) -> Candidates + Send>;

/// Rows of 32-bit pixels in the game's own memory.
pub struct Memory<'a> {
    /// From the first pixel to the last.
    pub pixels: &'a mut [u32],
    /// Pixels from one row to the next.
    pub stride: usize,
    /// All of it.
    pub area: Area,
    /// Whether the finished pixels are BGRA.
    pub swap_red_blue: bool,
}

/// Replays finished batches, in call order. It trusts its input, and fails only for a lost device,
/// a lack of memory, or a lost surface, which is [`crate::ErrorKind::Unavailable`]. The defaults
/// suit a backend that works on the host's bitmaps.
///
/// A draw that fails for lack of memory has drawn nothing.
pub trait Backend: Send {
    /// Its kind, and the number of its adapter.
    fn adapter(&self) -> (Kind, u32);

    /// The device or the instruction set in use, for people to read.
    fn description(&self) -> &str;

    /// Draws on the bitmap in slot `target`, which no command reads.
    fn draw(&mut self, images: &mut Images, target: u32, batch: &Batch) -> Result<()>;

    /// Draws on the RGBA bitmap in slot `target`, whose depths the backend keeps until it is released.
    fn draw_meshes(
        &mut self,
        images: &mut Images,
        assets: &Assets,
        target: u32,
        batch: &MeshBatch,
    ) -> Result<()>;

    /// Learns that part of a mesh's row has changed.
    fn invalidate_mesh(&mut self, _slot: u32, _area: Area) {}

    /// Forgets a mesh. Its slot may be used again.
    fn release_mesh(&mut self, _slot: u32) {}

    /// Forgets a texture. Its slot may be used again.
    fn release_texture(&mut self, _slot: u32) {}

    /// Whether [`Self::draw_in_memory`] does anything.
    fn draws_in_memory(&self) -> bool {
        false
    }

    /// Draws a batch whose first command overwrites every pixel, straight into the game's memory.
    fn draw_in_memory(&mut self, _images: &Images, _batch: &Batch, _memory: Memory<'_>) {}

    /// Learns that part of a bitmap has changed on the host, which holds its newest texels.
    fn invalidate(&mut self, _slot: u32, _area: Area) {}

    /// Forgets a bitmap. Its slot may be used again.
    fn release(&mut self, _slot: u32) {}

    /// Brings at least `area` of a bitmap that is newer on the device back to the host.
    fn download(&mut self, _images: &mut Images, _slot: u32, _area: Area) -> Result<()> {
        Ok(())
    }

    /// Starts all the work given so far.
    fn submit(&mut self) -> Result<()> {
        Ok(())
    }

    /// Returns once all submitted work is done.
    fn wait(&mut self) -> Result<()> {
        Ok(())
    }

    /// Takes a window that no other backend has. If the size is known, all that is needed to show
    /// a frame is made now.
    fn attach(&mut self, window: &Window, presentation: &Presentation) -> Result<()>;

    /// Lets go of the window, if it has one.
    fn detach(&mut self);

    /// Whether it was opened on the window's display, and so must not outlive that.
    fn is_tied_to_display(&self) -> bool {
        false
    }

    /// Waits, for a bounded time, until the window wants a frame. Gives whether it does.
    fn wait_for_window(&mut self, presentation: &Presentation) -> Result<bool>;

    /// Sends a frame to the window. Its size is known.
    fn present(
        &mut self,
        images: &Images,
        picture: Picture<'_>,
        presentation: &Presentation,
    ) -> Result<Shown>;

    /// The bytes of bitmaps copied to the device so far.
    fn uploaded_bytes(&self) -> u64 {
        0
    }
}
