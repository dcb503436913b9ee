//! Byte arithmetic on colours. A pixel is a `u32` of premultiplied RGBA, red in the low byte.

use crate::abi::Color;

#[cfg(target_endian = "big")]
compile_error!("pixels are little-endian words");

/// Opaque white, which changes nothing as a multiplier.
pub const WHITE: u32 = u32::MAX;
/// The alpha bits of a pixel.
pub const ALPHA: u32 = 0xff00_0000;

/// `a * b / 255`, rounded to the nearest.
#[inline]
pub const fn mul(a: u8, b: u8) -> u8 {
    let product = a as u32 * b as u32 + 128;
    ((product + (product >> 8)) >> 8) as u8
}

/// [`mul`] on all four channels, two at a time.
#[inline]
pub const fn scale(pixel: u32, factor: u8) -> u32 {
    const EVEN: u32 = 0x00ff_00ff;
    let red_blue = (pixel & EVEN) * factor as u32 + 0x0080_0080;
    let green_alpha = (pixel >> 8 & EVEN) * factor as u32 + 0x0080_0080;
    (red_blue + (red_blue >> 8 & EVEN)) >> 8 & EVEN
        | (green_alpha + (green_alpha >> 8 & EVEN)) & !EVEN
}

/// Source-over.
#[inline]
pub(crate) fn over(source: u32, destination: u32) -> u32 {
    let [source, rest] = [source, scale(destination, !alpha(source))].map(u32::to_le_bytes);
    u32::from_le_bytes(std::array::from_fn(|channel| source[channel].saturating_add(rest[channel])))
}

/// A pixel's alpha.
#[inline]
pub const fn alpha(pixel: u32) -> u8 {
    (pixel >> 24) as u8
}

/// The stored form of a straight-alpha pixel.
#[inline]
pub const fn premultiply(straight: u32) -> u32 {
    scale(straight | ALPHA, alpha(straight))
}

/// The nearest straight-alpha form of a stored pixel.
#[inline]
pub fn unpremultiply(pixel: u32) -> u32 {
    let [r, g, b, a] = pixel.to_le_bytes();
    if a == 0 {
        return 0;
    }
    let divide = |c: u8| ((u32::from(c) * 255 + u32::from(a) / 2) / u32::from(a)).min(255) as u8;
    u32::from_le_bytes([divide(r), divide(g), divide(b), a])
}

/// Turns RGBA into BGRA, and back.
#[inline]
pub const fn swap_red_blue(pixel: u32) -> u32 {
    (pixel & 0x00ff_00ff).rotate_left(16) | pixel & 0xff00_ff00
}

/// The transparency of something seen through two of them.
#[inline]
pub const fn stack_transparency(a: u8, b: u8) -> u8 {
    !mul(!a, !b)
}

impl Color {
    /// Opaque white.
    pub const WHITE: Self = Self::new(255, 255, 255, 255);

    /// The colour of these channels.
    pub const fn new(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// The colour `amount / 255` of the way to another.
    pub(crate) fn mix(self, other: Self, amount: u8) -> Self {
        let [from, to] = [self, other].map(|end| end.straight().to_le_bytes().map(u32::from));
        let amount = u32::from(amount);
        bytemuck::cast::<[u8; 4], _>(std::array::from_fn(|channel| {
            ((from[channel] * (255 - amount) + to[channel] * amount + 127) / 255) as u8
        }))
    }

    /// [`mul`] of each channel by the other's.
    #[inline]
    pub(crate) fn times(self, other: Self) -> Self {
        Self::new(
            mul(self.r, other.r),
            mul(self.g, other.g),
            mul(self.b, other.b),
            mul(self.a, other.a),
        )
    }

    /// The four bytes as they are.
    #[inline]
    pub(crate) const fn straight(self) -> u32 {
        u32::from_le_bytes([self.r, self.g, self.b, self.a])
    }

    /// The colour as it is stored.
    #[inline]
    pub const fn premultiplied(self) -> u32 {
        premultiply(self.straight())
    }
}
