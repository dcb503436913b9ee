//! Reading and changing an RGBA image where the host keeps it, with no copy.

use super::Renderer;
use crate::abi::*;
use crate::area::Area;
use crate::images::{Bitmap, Storage};
use crate::{Result, require};

impl Renderer {
    /// An RGBA image's own texels, with every draw so far in them. They stay at one address for as
    /// long as the image lives.
    pub fn texels(&mut self, image: Image) -> Result<&Bitmap> {
        let slot = self.settled_rgba(image)?;
        Ok(&self.images[slot])
    }

    /// Lets `edit` change each row of a part of an RGBA image, given the row's number and its
    /// premultiplied texels. Draws already made keep the old ones, and a GPU is sent only this part.
    pub fn edit_texels(
        &mut self,
        image: Image,
        area: Area,
        mut edit: impl FnMut(i32, &mut [u32]),
    ) -> Result<()> {
        let slot = self.settled_rgba(image)?;
        if area.is_empty() {
            return Ok(());
        }
        self.images[slot].area().part(area.into(), "area")?;
        self.before_write(slot)?;
        let bitmap = &mut self.images[slot];
        for y in area.rows() {
            edit(y as i32, &mut bitmap.words[y * bitmap.stride..][area.columns()]);
        }
        bitmap.opaque = false;
        self.after_write(slot, area);
        Ok(())
    }

    fn settled_rgba(&mut self, image: Image) -> Result<u32> {
        let slot = self.images.image(image, "image")?;
        let storage = self.images[slot].storage;
        require!(storage == Storage::Rgba, "image stores {storage:?}, and not RGBA");
        self.settle(slot, self.images[slot].area()).map(|()| slot)
    }
}
