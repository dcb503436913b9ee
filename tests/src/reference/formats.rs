//! The table of formats: one pixel on the way in, and on the way out.

use super::premultiply;
use rastrum_core::abi::*;

/// The formats that make an RGBA image.
pub const COLOR_FORMATS: [Format; 8] = [
    FORMAT_RGBA8,
    FORMAT_RGBA8_PREMULTIPLIED,
    FORMAT_BGRA8,
    FORMAT_BGRA8_PREMULTIPLIED,
    FORMAT_BGRX8,
    FORMAT_RGB24,
    FORMAT_RGB565,
    FORMAT_RGB555,
];

/// Bytes per pixel in the game's memory.
#[inline]
pub fn pixel_size(format: Format) -> usize {
    match format {
        FORMAT_INDEX8 | FORMAT_ALPHA8 => 1,
        FORMAT_INDEX8_COVERAGE | FORMAT_RGB565 | FORMAT_RGB555 => 2,
        FORMAT_RGB24 => 3,
        _ => 4,
    }
}

/// The texel that is stored for the pixel at the start of `bytes`.
#[inline]
pub fn unpack(format: Format, bytes: &[u8], key: Option<Color>) -> [u8; 4] {
    let bits = |shift: u32, count: u32| {
        let v = (u16::from_le_bytes([bytes[0], bytes[1]]) >> shift) as u8 & ((1 << count) - 1);
        if count == 5 { 8 * v + v / 4 } else { 4 * v + v / 16 }
    };
    let [r, g, b, a] = match format {
        FORMAT_INDEX8 | FORMAT_ALPHA8 => return [bytes[0], 0, 0, 0],
        FORMAT_INDEX8_COVERAGE => return [bytes[0], if bytes[1] == 0 { 0 } else { 255 }, 0, 0],
        FORMAT_RGBA8 | FORMAT_RGBA8_PREMULTIPLIED => [bytes[0], bytes[1], bytes[2], bytes[3]],
        FORMAT_BGRA8 | FORMAT_BGRA8_PREMULTIPLIED => [bytes[2], bytes[1], bytes[0], bytes[3]],
        FORMAT_BGRX8 => [bytes[2], bytes[1], bytes[0], 255],
        FORMAT_RGB24 => [bytes[0], bytes[1], bytes[2], 255],
        FORMAT_RGB565 => [bits(11, 5), bits(5, 6), bits(0, 5), 255],
        FORMAT_RGB555 => [bits(10, 5), bits(5, 5), bits(0, 5), 255],
        _ => panic!("no format {format}"),
    };
    match format {
        _ if key.is_some_and(|key| [key.r, key.g, key.b] == [r, g, b]) => [0; 4],
        FORMAT_RGBA8 | FORMAT_BGRA8 => premultiply(Color { r, g, b, a }),
        _ => [r, g, b, a],
    }
}

/// Writes a stored texel at the start of `bytes`.
#[inline]
pub fn pack(format: Format, texel: [u8; 4], bytes: &mut [u8]) {
    let [r, g, b, a] = texel;
    let straight = |c: u8| {
        (u32::from(c) * 255 + u32::from(a) / 2).checked_div(a.into()).unwrap_or(0).min(255) as u8
    };
    let top = |c: u8, count: u32| u32::from(c) >> (8 - count);
    let pixel = match format {
        FORMAT_RGBA8 => [straight(r), straight(g), straight(b), a],
        FORMAT_BGRA8 => [straight(b), straight(g), straight(r), a],
        FORMAT_BGRA8_PREMULTIPLIED => [b, g, r, a],
        FORMAT_BGRX8 => [b, g, r, 255],
        FORMAT_RGB565 => (top(r, 5) << 11 | top(g, 6) << 5 | top(b, 5)).to_le_bytes(),
        FORMAT_RGB555 => (top(r, 5) << 10 | top(g, 5) << 5 | top(b, 5)).to_le_bytes(),
        _ => texel,
    };
    let size = pixel_size(format);
    bytes[..size].copy_from_slice(&pixel[..size]);
}
