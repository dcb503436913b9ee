//! Random pixels in every format, with the runs and holes that real sprites have.

use super::{byte, one_in, pick};
use crate::reference::{mul, pack, pixel_size, unpack};
use crate::{Bitmap, Rig, Texels};
use fastrand::Rng;
use rastrum_core::abi::*;

/// Survives the packings of five and six bits.
const KEY_COLOR: Color = Color::new(255, 0, 255, 255);

/// Which alphas a picture has. Backends take different paths for each.
#[derive(Clone, Copy, PartialEq)]
pub enum Opacity {
    /// No holes.
    Solid,
    /// Runs of holes and of opaque pixels.
    Binary,
    /// Those, and runs of translucent pixels.
    Soft,
    /// Any bytes, even colours that are brighter than their premultiplied alpha.
    Noise,
}

/// Uniform bytes.
pub fn bytes(rng: &mut Rng, count: usize) -> Vec<u8> {
    let mut bytes = vec![0; count];
    rng.fill(&mut bytes);
    bytes
}

/// A picture of uniform texels.
pub fn bitmap(rng: &mut Rng, texels: Texels, size: (i32, i32)) -> Bitmap {
    Bitmap::from_fn(texels, size, |_, _| match texels {
        Texels::Rgba => unpack(FORMAT_RGBA8, &rng.u32(..).to_le_bytes(), None),
        _ => unpack(texels.exact_format(), &[rng.u8(..), rng.u8(..2)], None),
    })
}

/// Rows for an image like `desc`, with no padding after the last. Holes take its key.
pub fn rows(rng: &mut Rng, desc: &ImageDesc, opacity: Opacity) -> Vec<u8> {
    let (size, width) = (pixel_size(desc.format), desc.width as usize);
    let pitch = (desc.pitch as usize).max(width * size);
    let mut rows = bytes(rng, pitch * (desc.height as usize - 1) + width * size);
    if opacity == Opacity::Noise {
        return rows;
    }
    let longest_run = pick(rng, &[2, 12, 90, 4 * width]);
    let (mut left, mut run) = (0, 0);
    for pixel in rows.chunks_mut(pitch).flat_map(|row| row[..width * size].chunks_mut(size)) {
        if left == 0 {
            (left, run) = (rng.usize(1..=longest_run), rng.u8(..=opacity as u8));
        }
        left -= 1;
        let alpha = if run == 2 { byte(rng) } else { [255, 0][usize::from(run)] };
        let is_key = alpha == 0 && desc.flags & IMAGE_KEY != 0;
        match desc.format {
            FORMAT_INDEX8 if is_key => pixel[0] = desc.key_index as u8,
            FORMAT_INDEX8 if u32::from(pixel[0]) == desc.key_index => pixel[0] ^= 1,
            FORMAT_INDEX8 => {}
            FORMAT_INDEX8_COVERAGE | FORMAT_ALPHA8 => pixel[size - 1] = alpha,
            _ if is_key => pack(desc.format, bytemuck::cast(desc.key_color), pixel),
            FORMAT_RGBA8 | FORMAT_BGRA8 => pixel[3] = alpha,
            FORMAT_RGBA8_PREMULTIPLIED | FORMAT_BGRA8_PREMULTIPLIED => {
                pixel[3] = 255;
                pixel.iter_mut().for_each(|channel| *channel = mul(*channel, alpha));
            }
            _ => {}
        }
    }
    rows
}

impl Opacity {
    /// Any one.
    pub fn any(rng: &mut Rng) -> Self {
        pick(rng, &[Self::Solid, Self::Binary, Self::Binary, Self::Soft, Self::Soft, Self::Noise])
    }
}

/// A pitch that is tight, or that leaves rows unaligned.
pub fn pitch(rng: &mut Rng, format: Format, width: i32) -> u32 {
    if rng.bool() { 0 } else { width as u32 * pixel_size(format) as u32 + rng.u32(..8) }
}

/// A new image of random pixels, which has a key more often than not if its format allows one.
pub fn image(rig: &mut Rig, rng: &mut Rng, format: Format, (width, height): (i32, i32)) -> Image {
    let is_keyed = matches!(Texels::of(format), Texels::Index | Texels::Rgba) && !one_in(rng, 3);
    let desc = ImageDesc {
        flags: if is_keyed { IMAGE_KEY } else { 0 },
        width,
        height,
        format,
        pitch: pitch(rng, format, width),
        key_index: byte(rng).into(),
        key_color: KEY_COLOR,
        ..ImageDesc::default()
    };
    let opacity = Opacity::any(rng);
    rig.create_image(&desc, Some(&rows(rng, &desc, opacity)))
}
