//! What the renderer asks of a backend.

use crate::Result;
use crate::area::Area;
use crate::batch::Batch;
use crate::images::Images;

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

/// Replays finished batches, in call order. It trusts its input, and fails only for a lost device
/// or a lack of memory. The defaults suit a backend that works on the host's bitmaps.
pub trait Backend: Send {
    /// The device or the instruction set in use, for people to read.
    fn description(&self) -> &str;

    /// Draws on the bitmap in slot `target`, which no command reads.
    fn draw(&mut self, images: &mut Images, target: u32, batch: &Batch) -> Result<()>;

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

    /// The bytes of bitmaps copied to the device so far.
    fn uploaded_bytes(&self) -> u64 {
        0
    }
}
