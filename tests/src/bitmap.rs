//! Texels in plain rows, as the manual says that an image stores them.

use crate::{points, rect};
use rastrum_core::abi::*;

/// What an image stores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Texels {
    /// Premultiplied.
    Rgba,
    /// An index.
    Index,
    /// An index, then 0 or 255.
    IndexCoverage,
    /// Coverage alone.
    Alpha,
}

impl Texels {
    /// What an image that is created in `format` stores.
    pub fn of(format: Format) -> Self {
        match format {
            FORMAT_INDEX8 => Self::Index,
            FORMAT_INDEX8_COVERAGE => Self::IndexCoverage,
            FORMAT_ALPHA8 => Self::Alpha,
            _ => Self::Rgba,
        }
    }

    /// The format that reads and writes these texels unchanged.
    pub fn exact_format(self) -> Format {
        match self {
            Self::Rgba => FORMAT_RGBA8_PREMULTIPLIED,
            Self::Index => FORMAT_INDEX8,
            Self::IndexCoverage => FORMAT_INDEX8_COVERAGE,
            Self::Alpha => FORMAT_ALPHA8,
        }
    }

    /// Bytes per texel.
    pub fn size(self) -> usize {
        crate::reference::pixel_size(self.exact_format())
    }

    /// Whether the first byte is an index.
    pub fn is_indexed(self) -> bool {
        matches!(self, Self::Index | Self::IndexCoverage)
    }
}

/// A picture. Texels come and go as four bytes, of which the unused ones are zero.
#[derive(Clone, PartialEq, Eq)]
pub struct Bitmap {
    /// In texels.
    pub width: i32,
    /// In texels.
    pub height: i32,
    /// What it stores.
    pub texels: Texels,
    /// Tightly packed, top row first.
    pub bytes: Vec<u8>,
}

impl Bitmap {
    /// All zero.
    pub fn new(texels: Texels, width: i32, height: i32) -> Self {
        let bytes = vec![0; width as usize * height as usize * texels.size()];
        Self { width, height, texels, bytes }
    }

    /// A picture of what `texel` gives for each column and row.
    pub fn from_fn(
        texels: Texels,
        (width, height): (i32, i32),
        mut texel: impl FnMut(i32, i32) -> [u8; 4],
    ) -> Self {
        let mut bitmap = Self::new(texels, width, height);
        points(bitmap.area()).for_each(|(x, y)| bitmap.set(x, y, texel(x, y)));
        bitmap
    }

    /// A picture of indices.
    pub fn indices(size: (i32, i32), mut index: impl FnMut(i32, i32) -> u8) -> Self {
        Self::from_fn(Texels::Index, size, |x, y| [index(x, y), 0, 0, 0])
    }

    /// A picture of premultiplied colours.
    pub fn colors(size: (i32, i32), color: impl FnMut(i32, i32) -> [u8; 4]) -> Self {
        Self::from_fn(Texels::Rgba, size, color)
    }

    /// A picture of one opaque colour.
    pub fn solid(size: (i32, i32), Color { r, g, b, .. }: Color) -> Self {
        Self::colors(size, |_, _| [r, g, b, 255])
    }

    /// All of it.
    pub fn area(&self) -> Rect {
        rect(0, 0, self.width, self.height)
    }

    /// Width and height.
    pub fn size(&self) -> (i32, i32) {
        (self.width, self.height)
    }

    /// `part`, or all of the picture if that is all-zero.
    pub fn part(&self, part: Rect) -> Rect {
        if part == Rect::default() { self.area() } else { part }
    }

    /// One texel.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> [u8; 4] {
        let bytes = &self.bytes[self.offset(x, y)..];
        match self.texels {
            Texels::Rgba => [bytes[0], bytes[1], bytes[2], bytes[3]],
            Texels::IndexCoverage => [bytes[0], bytes[1], 0, 0],
            Texels::Index | Texels::Alpha => [bytes[0], 0, 0, 0],
        }
    }

    /// One texel's index.
    pub fn index(&self, x: i32, y: i32) -> u8 {
        self.get(x, y)[0]
    }

    /// Replaces one texel.
    #[inline]
    pub fn set(&mut self, x: i32, y: i32, texel: [u8; 4]) {
        let at = self.offset(x, y);
        match self.texels {
            Texels::Rgba => self.bytes[at..at + 4].copy_from_slice(&texel),
            Texels::IndexCoverage => self.bytes[at..at + 2].copy_from_slice(&texel[..2]),
            Texels::Index | Texels::Alpha => self.bytes[at] = texel[0],
        }
    }

    /// A copy of a part.
    pub fn crop(&self, area: Rect) -> Self {
        Self::from_fn(self.texels, (area.width, area.height), |x, y| {
            self.get(area.x + x, area.y + y)
        })
    }

    #[inline]
    fn offset(&self, x: i32, y: i32) -> usize {
        assert!((0..self.width).contains(&x) && (0..self.height).contains(&y), "no texel {x},{y}");
        (y as usize * self.width as usize + x as usize) * self.texels.size()
    }
}
