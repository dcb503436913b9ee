//! Combines samples with an RGBA band.

use super::band::{Band, Job};
use super::fetch::Samples;
use super::lanes::{self, Colors, LANES, Wide, add, load_at, mul, over, spread_alpha};
use fearless_simd::prelude::*;
use fearless_simd::u8x16;
use fearless_simd_macros::simd;
use rastrum_core::area::Area;
use rastrum_core::batch::{Combine, Command, Direct, Source};
use rastrum_core::color::{self, ALPHA, WHITE, alpha};
use rastrum_core::images::{Bitmap, Storage};

/// What happens to each sample. Where the fields are constants, the compiler drops the rest.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Operation {
    combine: Combine,
    silhouette: bool,
    tinted: bool,
    masked: bool,
    /// An all-zero sample is not written.
    keyed: bool,
    /// The target is BGRA.
    swapped: bool,
}

const OVER: Operation = Operation {
    combine: Combine::Over,
    silhouette: false,
    tinted: false,
    masked: false,
    keyed: false,
    swapped: false,
};
const TINTED: Operation = Operation { tinted: true, ..OVER };
const COPY: Operation = Operation { combine: Combine::Replace, ..OVER };
const SWAPPED_COPY: Operation = Operation { swapped: true, ..COPY };

impl Operation {
    /// For a command whose samples are ready but for its tint.
    #[inline(always)]
    pub fn unmasked(command: &Command) -> Self {
        Self { combine: command.combine, tinted: command.color != WHITE, ..OVER }
    }

    /// The new value of a vector of pixels. Only the alpha of `mask` counts.
    #[inline(always)]
    pub fn apply<S: Simd, V: Colors<S>>(
        self,
        samples: V,
        tint: Wide<S, V>,
        mask: V,
        below: V,
    ) -> V {
        let mut source = if self.silhouette { spread_alpha(samples) } else { samples };
        if self.tinted {
            source = mul(source, tint);
        }
        if self.masked {
            source = mul(source, Wide::alpha(mask));
        }
        if self.swapped {
            source = lanes::swap_red_blue(source);
        }
        let combined = match self.combine {
            Combine::Over => over(source, below),
            Combine::Add => add(source, below),
            Combine::Multiply => mul(below, Wide::of(add(source, spread_alpha(!source)))),
            _ if self.masked => add(source, mul(below, Wide::alpha(!mask))),
            _ => source,
        };
        if self.keyed { samples.simd_eq(0).select(below, combined) } else { combined }
    }
}

/// Draws a constant with no mask.
#[simd]
#[inline(never)]
pub(super) fn fill<S: Simd, V: Colors<S>>(
    simd: S,
    command: &Command,
    area: Area,
    band: &mut Band<'_, u32>,
) {
    let color =
        if band.swap_red_blue { color::swap_red_blue(command.color) } else { command.color };
    let (color, width) = (V::splat(simd, color), area.columns().len());
    let operation = Operation { combine: command.combine, ..OVER };
    for y in area.top..area.bottom {
        let row = band.from(area.left, y);
        match command.combine {
            Combine::Replace => lanes::update(
                simd,
                row,
                width,
                #[inline(always)]
                |_, _| color,
            ),
            _ => lanes::update(
                simd,
                row,
                width,
                #[inline(always)]
                |_, below| operation.apply(color, Wide::of(color), color, below),
            ),
        }
    }
}

/// Draws an unscaled, unmirrored image with no mask from its own rows, if it is RGBA that is laid
/// over as it is or copied to BGRA, or alpha that is laid over, as lines of text are. Returns
/// whether it did.
#[simd]
#[inline(never)]
pub(super) fn draw_unscaled<S: Simd, V: Colors<S>>(
    simd: S,
    job: &Job<'_>,
    command: &Command,
    area: Area,
    band: &mut Band<'_, u32>,
) -> bool {
    let (Source::Direct(direct @ Direct { shift: 0, flip_x: false, .. }), None) =
        (&command.source, command.mask)
    else {
        return false;
    };
    let (bitmap, color) = (&job.images[direct.image], V::splat(simd, command.color));
    let as_it_is = command.color == WHITE && !command.silhouette;
    match (bitmap.storage, command.combine) {
        (Storage::Rgba, Combine::Replace) if as_it_is && band.swap_red_blue => {
            with_colors(
                simd,
                bitmap,
                direct,
                area,
                band,
                #[inline(always)]
                |_, colors: V, _| lanes::swap_red_blue(colors),
            );
        }
        _ if band.swap_red_blue => return false,
        (Storage::Rgba, Combine::Over) if as_it_is => with_colors(
            simd,
            bitmap,
            direct,
            area,
            band,
            #[inline(always)]
            |_, colors: V, below| over_large(colors, below),
        ),
        (Storage::Alpha, Combine::Over) if alpha(command.color) == 255 => {
            with_alphas(
                simd,
                bitmap,
                direct,
                area,
                band,
                #[inline(always)]
                |alphas, below| lanes::cover(color, alphas, below),
            );
        }
        (Storage::Alpha, Combine::Over) => with_alphas(
            simd,
            bitmap,
            direct,
            area,
            band,
            #[inline(always)]
            |alphas, below| over(mul(alphas, Wide::of(color)), below),
        ),
        _ => return false,
    }
    true
}

/// Source-over for images too large to compile, which are mostly wide spans of all or nothing. On a
/// broad vector, the arithmetic costs less than a branch.
#[inline(always)]
fn over_large<S: Simd, V: Colors<S>>(source: V, below: V) -> V {
    let absent = source.simd_eq(0);
    if V::LEN == LANES && (absent | (source | !ALPHA).simd_eq(WHITE)).all_true() {
        absent.select(below, source)
    } else {
        over(source, below)
    }
}

/// Replaces the pixels in `area` by `combine(offset in the row, texels, pixels)`.
#[inline(always)]
fn with_colors<S: Simd, V: Colors<S>>(
    simd: S,
    bitmap: &Bitmap,
    direct: &Direct,
    area: Area,
    band: &mut Band<'_, u32>,
    combine: impl Fn(usize, V, V) -> V + Copy,
) {
    let (mut from, step) = direct.rows(area, bitmap.stride);
    let (width, stride) = ((area.right - area.left) as usize, band.stride);
    let (pixels, mut to) = (band.from(area.left, area.top), 0);
    for _ in area.top..area.bottom {
        lanes::update_from(simd, &mut pixels[to..], &bitmap.words[from..], width, combine);
        (from, to) = (from.wrapping_add(step), to + stride);
    }
}

/// Replaces the pixels in `area` by `combine(alphas, pixels)`, with each alpha in all four bytes.
#[inline(always)]
fn with_alphas<S: Simd, V: Colors<S>>(
    simd: S,
    bitmap: &Bitmap,
    direct: &Direct,
    area: Area,
    band: &mut Band<'_, u32>,
    combine: impl Fn(V, V) -> V,
) {
    let spread = V::ByteVector::from_fn(simd, |byte| byte as u8 / 4);
    for y in area.top..area.bottom {
        let (texel, row) = (direct.texel(area.left, y), band.from(area.left, y));
        let texels = &bitmap.bytes()[texel.y as usize * bitmap.stride + texel.x as usize..];
        lanes::update(
            simd,
            row,
            area.columns().len(),
            #[inline(always)]
            |at, below| {
                let alphas =
                    V::ByteVector::block_splat(load_at::<S, u8x16<S>>(simd, texels, at as isize));
                combine(V::from_bytes(alphas.swizzle_dyn_within_blocks(spread)), below)
            },
        );
    }
}

/// Draws the samples of a tile.
#[simd]
pub(super) fn combine<S: Simd, V: Colors<S>>(
    simd: S,
    command: &Command,
    source: &Samples<'_>,
    mask: Option<&Samples<'_>>,
    band: &mut Band<'_, u32>,
) {
    let tint = Wide::of(V::splat(simd, command.color));
    let operation = Operation {
        combine: command.combine,
        silhouette: command.silhouette,
        tinted: command.color != WHITE,
        masked: mask.is_some(),
        keyed: command.combine == Combine::Replace && source.looked_up && !command.overwrites,
        swapped: band.swap_red_blue,
    };
    match operation {
        COPY => combine_rows(simd, COPY, tint, source, None, band),
        SWAPPED_COPY => combine_rows(simd, SWAPPED_COPY, tint, source, None, band),
        OVER => combine_rows(simd, OVER, tint, source, None, band),
        TINTED => combine_rows(simd, TINTED, tint, source, None, band),
        _ => combine_rows(simd, operation, tint, source, mask, band),
    }
}

#[inline(always)]
fn combine_rows<S: Simd, V: Colors<S>>(
    simd: S,
    operation: Operation,
    tint: Wide<S, V>,
    source: &Samples<'_>,
    mask: Option<&Samples<'_>>,
    band: &mut Band<'_, u32>,
) {
    source.for_each_row(
        mask,
        #[inline(always)]
        |start, length, samples, mask| {
            lanes::update_from(
                simd,
                band.from(start.x, start.y),
                samples,
                length,
                #[inline(always)]
                |at, samples, below| {
                    let mask =
                        if operation.masked { load_at(simd, mask, at as isize) } else { samples };
                    operation.apply(samples, tint, mask, below)
                },
            );
        },
    );
}
