//! Pixels in memory that the window system can map too.

use crate::faults::{self, Fault};
use memmap2::{MmapMut, MmapOptions};
use rastrum_core::{Result, fail};
use rustix::fs::{MemfdFlags, memfd_create};
use std::fs::File;

pub(super) struct SharedPixels {
    pub file: File,
    pub size: [u32; 2],
    map: MmapMut,
}

impl SharedPixels {
    pub fn new(size: [u32; 2]) -> Result<Self> {
        faults::point(Fault::Memory)?;
        let [width, height] = size;
        let bytes = 4 * u64::from(width) * u64::from(height);
        // Both protocols count a buffer's bytes in 32 bits.
        if bytes > i32::MAX as u64 {
            fail!(Limit, "a window of {width}x{height} needs 2 GiB or more");
        }
        let share = || {
            let file = File::from(memfd_create("rastrum", MemfdFlags::CLOEXEC)?);
            file.set_len(bytes)?;
            // SAFETY: the file has no name, and the one other process that gets it only reads.
            let map = unsafe { MmapOptions::new().populate().map_mut(&file) }?;
            std::io::Result::Ok(Self { file, size, map })
        };
        share().or_else(|error| fail!(OutOfMemory, "no {bytes} bytes for the window: {error}"))
    }

    pub fn pixels(&mut self) -> &mut [u32] {
        bytemuck::cast_slice_mut(&mut self.map)
    }
}
