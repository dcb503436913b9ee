//! Combines a compiled sprite with an RGBA band.

use super::blend::Operation;
use super::chunks::{KEYED, OPAQUE, Part, SOFT};
use super::lanes::{self, Pixels, Wide, add, mul, over};
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use rastrum_core::batch::{Combine, Command};
use rastrum_core::color::{WHITE, alpha};

/// Draws a compiled sprite, in the layout that was chosen for the command.
#[inline(always)]
pub(super) fn draw<S: Simd>(simd: S, command: &Command, part: &Part<'_>, pixels: &mut [u32]) {
    match command.combine {
        Combine::Over | Combine::Replace if command.color == WHITE => lay_over(simd, part, pixels),
        Combine::Over | Combine::Replace => lay_tinted(simd, command, part, pixels),
        _ => add_or_multiply(simd, command, part, pixels),
    }
}

#[simd]
#[inline(never)]
fn lay_over<S: Simd>(simd: S, part: &Part<'_>, pixels: &mut [u32]) {
    part.draw(
        simd,
        OPAQUE,
        pixels,
        #[inline(always)]
        |chunk, _| chunk,
    );
    part.draw(
        simd,
        KEYED,
        pixels,
        #[inline(always)]
        |chunk, below| chunk.simd_eq(0).select(below, chunk),
    );
    part.draw(
        simd,
        SOFT,
        pixels,
        #[inline(always)]
        |chunk, below| over(chunk, below),
    );
}

#[simd]
#[inline(never)]
fn lay_tinted<S: Simd>(simd: S, command: &Command, part: &Part<'_>, pixels: &mut [u32]) {
    let color = Pixels::splat(simd, command.color);
    // What the tint leaves of the target under an opaque pixel.
    let (tint, kept) = (Wide::of(color), Wide::alpha(!color));
    if command.silhouette && alpha(command.color) == 255 {
        part.draw(
            simd,
            OPAQUE,
            pixels,
            #[inline(always)]
            |_, _| color,
        );
        part.draw(
            simd,
            KEYED,
            pixels,
            #[inline(always)]
            |chunk, below| chunk.simd_eq(0).select(below, color),
        );
        return part.draw(
            simd,
            SOFT,
            pixels,
            #[inline(always)]
            |chunk, below| lanes::cover(color, chunk, below),
        );
    }
    part.draw(
        simd,
        OPAQUE,
        pixels,
        #[inline(always)]
        |chunk, below| add(mul(chunk, tint), mul(below, kept)),
    );
    part.draw(
        simd,
        KEYED,
        pixels,
        #[inline(always)]
        |chunk, below| over(mul(chunk, tint), below),
    );
    part.draw(
        simd,
        SOFT,
        pixels,
        #[inline(always)]
        |chunk, below| over(mul(chunk, tint), below),
    );
}

#[simd]
#[inline(never)]
fn add_or_multiply<S: Simd>(simd: S, command: &Command, part: &Part<'_>, pixels: &mut [u32]) {
    let tint = Wide::of(Pixels::splat(simd, command.color));
    let operation = Operation::unmasked(command);
    for list in [OPAQUE, KEYED, SOFT] {
        part.draw(
            simd,
            list,
            pixels,
            #[inline(always)]
            |chunk, below| operation.apply(chunk, tint, below, below),
        );
    }
}
