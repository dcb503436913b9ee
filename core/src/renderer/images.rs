//! Images: creation, updates, copies and read-back.

use super::{Renderer, Scratch};
use crate::abi::*;
use crate::area::Area;
use crate::color::{ALPHA, alpha};
use crate::convert::{Rows, describe};
use crate::error::{known_flags, unused};
use crate::images::{Bitmap, Storage, check_size};
use crate::lookup::Chain;
use crate::window::ROW_PIXELS;
use crate::{Result, fail, require};

impl Renderer {
    /// A new image. With no pixels it is all zero: transparent, or index 0.
    pub fn create_image(&mut self, desc: &ImageDesc, pixels: Option<&[u8]>) -> Result<Image> {
        let image = self.create_scene_image(desc, pixels)?;
        self.images.pool.get_mut(image.id, "image")?.is_the_games = true;
        Ok(image)
    }

    /// The same for a scene. The game may come by the handle, but cannot destroy it.
    pub fn create_scene_image(&mut self, desc: &ImageDesc, pixels: Option<&[u8]>) -> Result<Image> {
        known_flags(desc.flags, IMAGE_KEY)?;
        check_size(desc.width, desc.height)?;
        let format = if desc.format == FORMAT_DEFAULT { FORMAT_RGBA8 } else { desc.format };
        let storage = describe(format)?.0;
        let key = match storage {
            _ if desc.flags & IMAGE_KEY == 0 => None,
            Storage::Rgba => Some(desc.key_color.straight() & !ALPHA),
            Storage::Index if desc.key_index <= 255 => Some(desc.key_index),
            Storage::Index => fail!(InvalidArgument, "key_index is {}, past 255", desc.key_index),
            _ => {
                fail!(InvalidArgument, "RST_IMAGE_KEY is set, but this format has its own coverage")
            }
        };
        let area = Area::new(0, 0, desc.width, desc.height);
        let rows =
            pixels.map(|pixels| Rows::new(format, area, desc.pitch, pixels.len())).transpose()?;

        // A GPU copies what may be a target of meshes faster with such rows.
        let is_target =
            rows.is_none() && storage == Storage::Rgba && desc.height <= MAX_TEXTURE_SIDE;
        let alignment = if is_target && desc.width >= 256 { ROW_PIXELS as usize } else { 4 };
        let mut bitmap =
            Bitmap::aligned(self.budget(), desc.width, desc.height, storage, alignment)?;
        (bitmap.key, bitmap.format) = (key, format);
        if let Some((rows, pixels)) = rows.zip(pixels) {
            rows.store(pixels, &mut bitmap, area);
        }
        Ok(Image { id: self.images.insert(bitmap)? })
    }

    /// Destroys an image. Draws already made keep their pixels.
    pub fn destroy_image(&mut self, image: Image) -> Result<()> {
        let is_the_games = self.images[self.images.image(image, "image")?].is_the_games;
        require!(is_the_games, "image belongs to a scene, and is destroyed with it");
        self.destroy_scene_image(image)
    }

    /// The same for a scene.
    pub fn destroy_scene_image(&mut self, image: Image) -> Result<()> {
        self.release(self.images.image(image, "image")?, image.id)
    }

    /// An image's size, format and key.
    pub fn describe_image(&self, image: Image) -> Result<ImageDesc> {
        let bitmap = &self.images[self.images.image(image, "image")?];
        let key_color =
            bitmap.key.filter(|_| bitmap.storage == Storage::Rgba).map(|key| key | ALPHA);
        Ok(ImageDesc {
            flags: if bitmap.key.is_some() { IMAGE_KEY } else { 0 },
            width: bitmap.width,
            height: bitmap.height,
            format: bitmap.format,
            key_index: bitmap.key_index().map_or(0, u32::from),
            key_color: bytemuck::cast(key_color.unwrap_or(0)),
            ..ImageDesc::default()
        })
    }

    /// Replaces part of an image. Draws already made keep the old pixels.
    pub fn update_image(&mut self, image: Image, transfer: &Transfer, pixels: &[u8]) -> Result<()> {
        let (slot, area, rows) = self.transfer(image, transfer, pixels.len())?;
        let Bitmap { storage, key, .. } = self.images[slot];
        require!(
            rows.storage == storage,
            "format {} does not suit an image of {storage:?}",
            rows.format
        );
        if area.is_empty() {
            return Ok(());
        }
        self.before_write(slot)?;
        if self.is_writable_on_host(slot, area) {
            return self.store(slot, area, rows, pixels);
        }
        let (staged, staged_slot) = self.scratch(Scratch::Upload, area, storage)?;
        self.images[staged_slot].key = key;
        self.store(staged_slot, self.images[staged_slot].area(), rows, pixels)?;
        self.copy_by_drawing(staged, self.images[staged_slot].area(), slot, area)
    }

    /// Reads part of an image, with every draw so far in it.
    pub fn read_image(
        &mut self,
        image: Image,
        transfer: &Transfer,
        pixels: &mut [u8],
    ) -> Result<()> {
        let (slot, area, rows) = self.transfer(image, transfer, pixels.len())?;
        let storage = self.images[slot].storage;
        let mut colors = None;
        if rows.storage == Storage::Rgba && storage.is_indexed() {
            let found = self.palettes.get(transfer.palette.id, "palette");
            let entries = colors.insert(found?.premultiplied);
            if let Some(key) = self.images[slot].key_index() {
                entries[usize::from(key)] = 0;
            }
        } else {
            require!(
                rows.storage == storage,
                "format {} does not suit an image of {storage:?}",
                rows.format
            );
        }
        if area.is_empty() {
            return Ok(());
        }
        self.settle(slot, area)?;
        match colors {
            Some(colors) => rows.load_colors(&self.images[slot], area, &colors, pixels),
            None => rows.load(&self.images[slot], area, pixels),
        }
        Ok(())
    }

    /// Copies texels as they are stored, as if through a temporary. The rectangle is clipped to
    /// the destination.
    pub fn copy_image(
        &mut self,
        source: Image,
        rect: Rect,
        destination: Image,
        at: Point,
    ) -> Result<()> {
        let from_slot = self.images.image(source, "source")?;
        let to_slot = self.images.image(destination, "destination")?;
        let (storage, other) = (self.images[from_slot].storage, self.images[to_slot].storage);
        require!(storage == other, "source stores {storage:?} and destination stores {other:?}");
        let from = self.images[from_slot].area().part(rect, "the source rectangle")?;
        let to = Area::new(at.x, at.y, from.width(), from.height())
            .intersect(self.images[to_slot].area());
        if to.is_empty() {
            return Ok(());
        }
        let from = to.shifted(Point { x: from.left - at.x, y: from.top - at.y });

        self.before_write(to_slot)?;
        if self.pending_target == Some(from_slot) {
            self.draw_pending()?;
        }
        if !self.images[from_slot].newer_on_device && self.is_writable_on_host(to_slot, to) {
            self.copy_on_host(from_slot, from, to_slot, to);
            Ok(())
        } else if from_slot == to_slot {
            let (middle, middle_slot) = self.scratch(Scratch::Copy, from, storage)?;
            let whole = self.images[middle_slot].area();
            self.copy_by_drawing(source, from, middle_slot, whole)?;
            self.copy_by_drawing(middle, whole, to_slot, to)
        } else {
            self.copy_by_drawing(source, from, to_slot, to)
        }
    }

    /// How much of a texel is there, from 0 to 255: its alpha, its coverage, or whether it is the
    /// key. A point outside the image has none.
    pub fn coverage(&mut self, image: Image, at: Point) -> Result<u8> {
        let slot = self.images.image(image, "image")?;
        let bitmap = &self.images[slot];
        if !bitmap.area().overlaps(Area::new(at.x, at.y, 1, 1)) {
            return Ok(0);
        }
        let chain = Chain::of_coverage(bitmap);
        let texel = self.settled_texel(slot, at)?;
        let look_up = |texel| chain.sample(texel, &self.images, &self.palettes);
        Ok(alpha(self.images[slot].storage.sample(texel, look_up)))
    }

    /// The quad placed by a transform.
    pub fn transform(&self, transform: &Transform, quad: &Quad) -> Result<Quad> {
        crate::transform::apply(transform, quad, &self.images)
    }

    /// What scenes look at to learn the sizes of images.
    pub fn images(&self) -> &crate::images::Images {
        &self.images
    }

    fn settled_texel(&mut self, slot: u32, at: Point) -> Result<u32> {
        // All of it, so that further queries need no more trips to the device.
        self.settle(slot, self.images[slot].area())?;
        Ok(self.images[slot].texel(at))
    }

    fn transfer(
        &self,
        image: Image,
        transfer: &Transfer,
        size: usize,
    ) -> Result<(u32, Area, Rows)> {
        unused(transfer.reserved)?;
        let slot = self.images.image(image, "image")?;
        let bitmap = &self.images[slot];
        let area = bitmap.area().part(transfer.area, "area")?;
        let format =
            if transfer.format == FORMAT_DEFAULT { bitmap.format } else { transfer.format };
        Ok((slot, area, Rows::new(format, area, transfer.pitch, size)?))
    }

    /// Whether the host's copy of a bitmap will be the newest all over once `area` is written.
    fn is_writable_on_host(&self, slot: u32, area: Area) -> bool {
        !self.images[slot].newer_on_device || area == self.images[slot].area()
    }

    fn store(&mut self, slot: u32, area: Area, rows: Rows, pixels: &[u8]) -> Result<()> {
        self.before_write(slot)?;
        rows.store(pixels, &mut self.images[slot], area);
        self.images[slot].newer_on_device = false;
        self.after_write(slot, area);
        Ok(())
    }

    fn copy_by_drawing(&mut self, image: Image, from: Area, target: u32, to: Area) -> Result<()> {
        let (source, blend, flags) = (from.into(), BLEND_REPLACE, QUAD_NO_KEY);
        let quad = Quad { image, source, x: to.left, y: to.top, blend, flags, ..Quad::default() };
        self.draw_on_image(target, &quad)
    }

    fn copy_on_host(&mut self, from_slot: u32, from: Area, to_slot: u32, to: Area) {
        let mut words = std::mem::take(&mut self.images[to_slot].words);
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut words);
        let (source, destination) = (&self.images[from_slot], &self.images[to_slot]);
        for step in 0..to.height() {
            // Within one image, start from the end that the rows move toward.
            let row = if to.top > from.top { to.height() - 1 - step } else { step };
            let read = source.row_range(from, (from.top + row) as usize);
            let written = destination.row_range(to, (to.top + row) as usize);
            if from_slot == to_slot {
                bytes.copy_within(read, written.start);
            } else {
                bytes[written].copy_from_slice(&source.bytes()[read]);
            }
        }
        let opaque = source.opaque && (destination.opaque || to == destination.area());
        let destination = &mut self.images[to_slot];
        (destination.words, destination.opaque, destination.newer_on_device) =
            (words, opaque, false);
        let is_lost = self.lost.has(from_slot);
        self.after_write(to_slot, to);
        if is_lost {
            self.lost.set(to_slot, true);
        }
    }
}
