//! docs/arithmetic.md, one pixel at a time. It shares no code with the library and is never tuned.

mod color;
mod formats;
mod quad;
mod view;

pub use color::{mul, premultiply};
pub use formats::{COLOR_FORMATS, pack, pixel_size, unpack};
pub use view::world_pixel;

use crate::{Bitmap, Texels, holds, points, rect};
use rastrum_core::abi::*;
use std::collections::BTreeMap;
use view::Window;

/// The resources of a renderer, under that renderer's handles.
#[derive(Default)]
pub struct Reference {
    pub(crate) images: BTreeMap<u64, Picture>,
    pub(crate) palettes: BTreeMap<u64, [Color; 256]>,
    pub(crate) tables: BTreeMap<u64, Vec<u8>>,
    pub(crate) canvases: BTreeMap<u64, (CanvasDesc, Window)>,
}

pub(crate) struct Picture {
    pub desc: ImageDesc,
    pub bitmap: Bitmap,
}

impl Picture {
    fn key_index(&self) -> Option<u8> {
        let is_keyed = self.desc.flags & IMAGE_KEY != 0 && self.bitmap.texels == Texels::Index;
        is_keyed.then_some(self.desc.key_index as u8)
    }

    /// The index of a texel that is neither absent nor `key`.
    fn index(&self, x: i32, y: i32, key: Option<u8>) -> Option<u8> {
        let [index, coverage, ..] = self.bitmap.get(x, y);
        let is_absent = self.bitmap.texels == Texels::IndexCoverage && coverage == 0;
        (!is_absent && Some(index) != key).then_some(index)
    }

    fn coverage(&self, x: i32, y: i32) -> u8 {
        match self.bitmap.texels {
            _ if !holds(self.bitmap.area(), x, y) => 0,
            Texels::Rgba => self.bitmap.get(x, y)[3],
            Texels::Alpha => self.bitmap.get(x, y)[0],
            _ => self.index(x, y, self.key_index()).map_or(0, |_| 255),
        }
    }

    /// The format of a transfer, and the column, row and byte offset of each of its pixels.
    fn layout(
        &self,
        transfer: &Transfer,
    ) -> (Format, impl Iterator<Item = (i32, i32, usize)> + use<>) {
        let named = [transfer.format, self.desc.format].into_iter().find(|&format| format != 0);
        let format = named.unwrap_or(FORMAT_RGBA8);
        let (area, size) = (self.bitmap.part(transfer.area), pixel_size(format));
        let pitch = (transfer.pitch as usize).max(area.width as usize * size);
        let place =
            move |(x, y)| (x, y, (y - area.y) as usize * pitch + (x - area.x) as usize * size);
        (format, points(area).map(place))
    }
}

impl Reference {
    /// What an image holds now.
    pub fn bitmap(&self, image: Image) -> &Bitmap {
        &self.images[&image.id].bitmap
    }

    /// How much of a texel is there.
    pub fn coverage(&self, image: Image, at: Point) -> u8 {
        self.images[&image.id].coverage(at.x, at.y)
    }

    pub(crate) fn create_image(&mut self, image: Image, desc: &ImageDesc, pixels: Option<&[u8]>) {
        let bitmap = Bitmap::new(Texels::of(desc.format), desc.width, desc.height);
        self.images.insert(image.id, Picture { desc: *desc, bitmap });
        if let Some(pixels) = pixels {
            self.update_image(image, &Transfer { pitch: desc.pitch, ..Default::default() }, pixels);
        }
    }

    pub(crate) fn update_image(&mut self, image: Image, transfer: &Transfer, pixels: &[u8]) {
        let picture = self.picture_mut(image);
        let key = (picture.desc.flags & IMAGE_KEY != 0).then_some(picture.desc.key_color);
        let (format, places) = picture.layout(transfer);
        for (x, y, at) in places {
            picture.bitmap.set(x, y, unpack(format, &pixels[at..], key));
        }
    }

    /// Writes what a read should give.
    pub fn read_image(&self, image: Image, transfer: &Transfer, pixels: &mut [u8]) {
        let picture = &self.images[&image.id];
        let (format, places) = picture.layout(transfer);
        for (x, y, at) in places {
            let texel = if Texels::of(format) == picture.bitmap.texels {
                picture.bitmap.get(x, y)
            } else {
                let color = |index| self.palettes[&transfer.palette.id][usize::from(index)];
                picture.index(x, y, picture.key_index()).map(color).map_or([0; 4], premultiply)
            };
            pack(format, texel, &mut pixels[at..]);
        }
    }

    pub(crate) fn copy_image(&mut self, source: Image, part: Rect, destination: Image, at: Point) {
        let copied = self.bitmap(source).crop(self.bitmap(source).part(part));
        let bitmap = &mut self.picture_mut(destination).bitmap;
        for (x, y) in points(copied.area()) {
            if holds(bitmap.area(), at.x + x, at.y + y) {
                bitmap.set(at.x + x, at.y + y, copied.get(x, y));
            }
        }
    }

    pub(crate) fn create_canvas(&mut self, canvas: Canvas, desc: &CanvasDesc) {
        self.canvases.insert(canvas.id, (*desc, Window::new(self.bitmap(desc.target).area())));
    }

    pub(crate) fn canvas_mut(&mut self, canvas: Canvas) -> &mut (CanvasDesc, Window) {
        self.canvases.get_mut(&canvas.id).expect("a canvas that the rig made")
    }

    pub(crate) fn clear(&mut self, canvas: Canvas, color: Color, index: u8) {
        let (x, size) = (-MAX_COORDINATE, 2 * MAX_COORDINATE);
        let Rect { x, y, width, height } = rect(x, x, size, size);
        let blend = BLEND_REPLACE;
        self.draw(canvas, &[Quad { x, y, width, height, color, index, blend, ..Quad::default() }]);
    }

    pub(crate) fn draw(&mut self, canvas: Canvas, quads: &[Quad]) {
        let target = self.canvases[&canvas.id].0.target;
        let mut picture = self.images.remove(&target.id).expect("a live target");
        let (desc, window) = &self.canvases[&canvas.id];
        let (columns, rows) = window.axes();
        for quad in quads.iter().filter(|quad| quad.flags & QUAD_MARKER == 0) {
            quad::Stroke::new(self, desc, quad).draw(&mut picture.bitmap, &columns, &rows);
        }
        self.images.insert(target.id, picture);
    }

    fn picture_mut(&mut self, image: Image) -> &mut Picture {
        self.images.get_mut(&image.id).expect("an image that the rig made")
    }
}
