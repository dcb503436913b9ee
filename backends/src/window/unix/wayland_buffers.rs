//! The software backend's pixels on Wayland.

use super::shared_pixels::SharedPixels;
use super::wayland::{Link, Signal};
use crate::window::{Framebuffer, PATIENCE};
use rastrum_core::Result;
use std::os::fd::AsFd;
use std::time::Duration;
use wayland_client::protocol::wl_buffer::WlBuffer;
use wayland_client::protocol::wl_shm::{Format, WlShm};

/// One on screen, one that is about to be, and one to draw in.
const MAX_BUFFERS: usize = 3;

struct Buffer {
    raw: WlBuffer,
    /// Raised while the compositor is not reading it.
    released: Signal,
    memory: SharedPixels,
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.raw.destroy();
    }
}

pub(super) struct Buffers {
    buffers: Vec<Buffer>,
    shm: WlShm,
    link: Link,
}

impl Buffers {
    pub fn new(mut link: Link) -> Result<Self> {
        Ok(Self { buffers: Vec::new(), shm: link.shared_memory()?, link })
    }

    fn add_buffer(&mut self, size: [u32; 2]) -> Result<()> {
        let (memory, [width, height]) = (SharedPixels::new(size)?, size.map(|side| side as i32));
        let (handle, released) = (&self.link.handle, Signal::default());
        released.set(true);
        let pool = self.shm.create_pool(
            memory.file.as_fd(),
            4 * width * height,
            handle,
            Signal::default(),
        );
        let raw = pool.create_buffer(
            0,
            width,
            height,
            4 * width,
            Format::Xrgb8888,
            handle,
            released.clone(),
        );
        pool.destroy();
        self.buffers.push(Buffer { raw, released, memory });
        Ok(())
    }
}

impl Framebuffer for Buffers {
    fn show(&mut self, size: [u32; 2], draw: &mut dyn FnMut(&mut [u32])) -> Result<bool> {
        // Those of another size are destroyed once the new picture has taken their place.
        let _old: Vec<_> =
            self.buffers.extract_if(.., |buffer| buffer.memory.size != size).collect();
        let is_free = |buffer: &Buffer| buffer.released.is_raised();
        let may_add = self.buffers.len() < MAX_BUFFERS;
        let patience = if may_add { Duration::ZERO } else { PATIENCE };
        if !self.link.wait_until(patience, || self.buffers.iter().any(is_free))? && may_add {
            self.add_buffer(size)?;
        }
        let Some(buffer) = self.buffers.iter_mut().find(|buffer| is_free(buffer)) else {
            return Ok(false);
        };
        draw(buffer.memory.pixels());
        buffer.released.set(false);
        self.link.surface.attach(Some(&buffer.raw), 0, 0);
        self.link.surface.damage(0, 0, i32::MAX, i32::MAX);
        self.link.surface.commit();
        self.link.flush().map(|()| true)
    }
}
