//! Conversion between the game's pixel formats and what images store.

use crate::abi::*;
use crate::area::Area;
use crate::color::{ALPHA, premultiply, swap_red_blue, unpremultiply};
use crate::images::{Bitmap, Storage};
use crate::simd::{Level, dispatch};
use crate::{Result, fail, require};
use std::ops::Range;

/// What an image made from this format stores, and the format's bytes per pixel.
pub(crate) fn describe(format: Format) -> Result<(Storage, usize)> {
    Ok(match format {
        FORMAT_RGBA8..=FORMAT_BGRX8 => (Storage::Rgba, 4),
        FORMAT_RGB24 => (Storage::Rgba, 3),
        FORMAT_RGB565 | FORMAT_RGB555 => (Storage::Rgba, 2),
        FORMAT_INDEX8 => (Storage::Index, 1),
        FORMAT_INDEX8_COVERAGE => (Storage::IndexCoverage, 2),
        FORMAT_ALPHA8 => (Storage::Alpha, 1),
        _ => fail!(InvalidArgument, "format is {format}, not an RST_FORMAT_* value"),
    })
}

/// Rows of pixels in the game's memory, known to fit in it.
#[derive(Clone, Copy)]
pub(crate) struct Rows {
    pub format: Format,
    pub storage: Storage,
    pub pitch: usize,
    row_bytes: usize,
}

impl Rows {
    /// Checks that `size` bytes hold rows of `area`'s size. The last row needs no padding.
    pub fn new(format: Format, area: Area, pitch: u32, size: usize) -> Result<Self> {
        let (storage, pixel_bytes) = describe(format)?;
        let row_bytes = area.width() as usize * pixel_bytes;
        let pitch = if pitch == 0 { row_bytes } else { pitch as usize };
        require!(pitch >= row_bytes, "pitch is {pitch}, needs at least {row_bytes}");
        if !area.is_empty() {
            let needed = pitch as u64 * (area.height() - 1) as u64 + row_bytes as u64;
            require!(size as u64 >= needed, "pixels_size is {size}, needs {needed}");
        }
        Ok(Self { format, storage, pitch, row_bytes })
    }

    fn row(self, row: usize) -> Range<usize> {
        row * self.pitch..row * self.pitch + self.row_bytes
    }

    /// Stores the game's pixels in `area` of a bitmap of the same storage.
    pub fn store(self, pixels: &[u8], bitmap: &mut Bitmap, area: Area) {
        let (key, level, mut all_alpha) = (bitmap.key, Level::new(), ALPHA);
        for (row, y) in area.rows().enumerate() {
            let (from, range) = (&pixels[self.row(row)], bitmap.row_range(area, y));
            let to = &mut bitmap.bytes_mut()[range];
            match self.storage {
                Storage::Rgba => {
                    let to = bytemuck::cast_slice_mut(to);
                    all_alpha &= dispatch!(level, _simd => decode(self.format, from, key, to));
                }
                Storage::IndexCoverage => {
                    for (to, &[index, present]) in
                        to.as_chunks_mut().0.iter_mut().zip(from.as_chunks().0)
                    {
                        *to = [index, if present == 0 { 0 } else { 255 }];
                    }
                }
                _ => to.copy_from_slice(from),
            }
        }
        bitmap.opaque = self.storage == Storage::Rgba
            && all_alpha == ALPHA
            && (bitmap.opaque || area == bitmap.area());
    }

    /// Reads `area` of a bitmap of the same storage into the game's pixels.
    pub fn load(self, bitmap: &Bitmap, area: Area, pixels: &mut [u8]) {
        for (row, y) in area.rows().enumerate() {
            let (from, to) =
                (&bitmap.bytes()[bitmap.row_range(area, y)], &mut pixels[self.row(row)]);
            match self.storage {
                Storage::Rgba => encode(self.format, bytemuck::cast_slice(from), to),
                _ => to.copy_from_slice(from),
            }
        }
    }

    /// Reads `area` of an indexed bitmap into the game's colour pixels.
    pub fn load_colors(self, bitmap: &Bitmap, area: Area, colors: &[u32; 256], pixels: &mut [u8]) {
        let mut line = vec![0; area.width() as usize];
        for (row, y) in area.rows().enumerate() {
            let from = &bitmap.bytes()[bitmap.row_range(area, y)];
            if bitmap.storage == Storage::Index {
                map(from, &mut line, |[index]| colors[usize::from(index)]);
            } else {
                let color = |[index, present]: [u8; 2]| {
                    if present == 0 { 0 } else { colors[usize::from(index)] }
                };
                map(from, &mut line, color);
            }
            encode(self.format, &line, &mut pixels[self.row(row)]);
        }
    }
}

#[inline(always)]
fn map<const N: usize>(from: &[u8], to: &mut [u32], convert: impl Fn([u8; N]) -> u32) {
    for (to, from) in to.iter_mut().zip(from.as_chunks().0) {
        *to = convert(*from);
    }
}

#[inline]
fn unmap<const N: usize>(from: &[u32], to: &mut [u8], convert: impl Fn(u32) -> [u8; N]) {
    for (to, from) in to.as_chunks_mut().0.iter_mut().zip(from) {
        *to = convert(*from);
    }
}

/// The bits that all pixels have set.
#[inline(always)]
fn common_bits(pixels: &[u32]) -> u32 {
    pixels.iter().fold(u32::MAX, |all, pixel| all & pixel)
}

/// Expands a 16-bit pixel by repeating each channel's top bits.
#[inline]
fn expand<const GREEN_BITS: u32>(bytes: [u8; 2]) -> u32 {
    let packed = u32::from(u16::from_ne_bytes(bytes));
    let channel = |shift: u32, bits: u32| {
        let value = packed >> shift & ((1 << bits) - 1);
        value << (8 - bits) | value >> (2 * bits - 8)
    };
    channel(5 + GREEN_BITS, 5) | channel(5, GREEN_BITS) << 8 | channel(0, 5) << 16 | ALPHA
}

#[inline]
fn truncate<const GREEN_BITS: u32>(pixel: u32) -> [u8; 2] {
    let [r, g, b, _] = pixel.to_le_bytes().map(u16::from);
    (r >> 3 << (5 + GREEN_BITS) | g >> (8 - GREEN_BITS) << 5 | b >> 3).to_ne_bytes()
}

/// Converts one row to stored RGBA, and returns the bits that all its pixels have set.
#[inline(always)]
fn decode(format: Format, from: &[u8], key: Option<u32>, to: &mut [u32]) -> u32 {
    match format {
        FORMAT_RGBA8 | FORMAT_RGBA8_PREMULTIPLIED => map(from, to, u32::from_le_bytes),
        FORMAT_BGRX8 => map(from, to, |bytes| swap_red_blue(u32::from_le_bytes(bytes)) | ALPHA),
        FORMAT_RGB24 => map(from, to, |[r, g, b]| u32::from_le_bytes([r, g, b, 255])),
        FORMAT_RGB565 => map(from, to, expand::<6>),
        FORMAT_RGB555 => map(from, to, expand::<5>),
        _ => map(from, to, |bytes| swap_red_blue(u32::from_le_bytes(bytes))),
    }
    if let Some(key) = key {
        to.iter_mut().for_each(|pixel| *pixel = if *pixel & !ALPHA == key { 0 } else { *pixel });
    }
    let has_alpha = key.is_some() || format < FORMAT_BGRX8;
    let common = if has_alpha { common_bits(to) } else { ALPHA };
    if common < ALPHA && matches!(format, FORMAT_RGBA8 | FORMAT_BGRA8) {
        to.iter_mut().for_each(|pixel| *pixel = premultiply(*pixel));
    }
    common
}

/// Converts one row from stored RGBA. Formats without alpha show it over black.
fn encode(format: Format, from: &[u32], to: &mut [u8]) {
    let divide = matches!(format, FORMAT_RGBA8 | FORMAT_BGRA8) && common_bits(from) < ALPHA;
    match format {
        FORMAT_RGBA8 if divide => unmap(from, to, |pixel| unpremultiply(pixel).to_le_bytes()),
        FORMAT_BGRA8 if divide => {
            unmap(from, to, |pixel| swap_red_blue(unpremultiply(pixel)).to_le_bytes());
        }
        FORMAT_RGBA8 | FORMAT_RGBA8_PREMULTIPLIED => to.copy_from_slice(bytemuck::cast_slice(from)),
        FORMAT_BGRX8 => unmap(from, to, |pixel| (swap_red_blue(pixel) | ALPHA).to_le_bytes()),
        FORMAT_RGB24 => unmap(from, to, |pixel| [0, 8, 16].map(|shift| (pixel >> shift) as u8)),
        FORMAT_RGB565 => unmap(from, to, truncate::<6>),
        FORMAT_RGB555 => unmap(from, to, truncate::<5>),
        _ => unmap(from, to, |pixel| swap_red_blue(pixel).to_le_bytes()),
    }
}
