//! "Colours" and the blends of "On an RGBA target".

use rastrum_core::abi::*;

/// `a * b / 255`, to the nearest.
#[inline]
pub fn mul(a: u8, b: u8) -> u8 {
    let t = u32::from(a) * u32::from(b) + 128;
    ((t + (t >> 8)) >> 8) as u8
}

/// A colour as it is stored.
#[inline]
pub fn premultiply(Color { r, g, b, a }: Color) -> [u8; 4] {
    [mul(r, a), mul(g, a), mul(b, a), a]
}

/// Source `s` on destination `d`, under mask `m`.
#[inline]
pub(super) fn blend(blend: Blend, s: [u8; 4], d: [u8; 4], m: u8) -> [u8; 4] {
    std::array::from_fn(|c| match blend {
        BLEND_OVER => s[c].saturating_add(mul(d[c], 255 - s[3])),
        BLEND_REPLACE => s[c].saturating_add(mul(d[c], 255 - m)),
        BLEND_ADD => s[c].saturating_add(d[c]),
        BLEND_MULTIPLY => mul(d[c], s[c].saturating_add(255 - s[3])),
        _ => panic!("no blend {blend}"),
    })
}
