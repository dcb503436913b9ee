//! Combines samples with an RGBA band.

use super::band::Band;
use super::fetch::Samples;
use super::lanes::{self, Pixels, Wide, add, load, mul, over, spread_alpha};
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use rastrum_core::area::Area;
use rastrum_core::batch::{Combine, Command};
use rastrum_core::color::WHITE;

/// What happens to each sample. Where the fields are constants, the compiler drops the rest.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Operation {
    pub combine: Combine,
    pub silhouette: bool,
    pub tinted: bool,
    pub masked: bool,
    /// An all-zero sample is not written.
    pub keyed: bool,
}

impl Operation {
    pub const OVER: Self = Self {
        combine: Combine::Over,
        silhouette: false,
        tinted: false,
        masked: false,
        keyed: false,
    };
    const COPY: Self = Self { combine: Combine::Replace, ..Self::OVER };

    /// The new value of eight pixels. Only the alpha of `mask` counts.
    #[inline(always)]
    pub fn apply<S: Simd>(
        self,
        samples: Pixels<S>,
        tint: Wide<S>,
        mask: Pixels<S>,
        below: Pixels<S>,
    ) -> Pixels<S> {
        let mut source = if self.silhouette { spread_alpha(samples) } else { samples };
        if self.tinted {
            source = mul(source, tint);
        }
        if self.masked {
            source = mul(source, Wide::alpha(mask));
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
pub(super) fn fill<S: Simd>(simd: S, command: &Command, area: Area, band: &mut Band<'_, u32>) {
    let (color, width) = (Pixels::splat(simd, command.color), area.columns().len());
    let operation = Operation { combine: command.combine, ..Operation::OVER };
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

/// Draws the samples of a tile.
#[simd]
pub(super) fn combine<S: Simd>(
    simd: S,
    command: &Command,
    source: &Samples<'_>,
    mask: Option<&Samples<'_>>,
    band: &mut Band<'_, u32>,
) {
    const TINTED: Operation = Operation { tinted: true, ..Operation::OVER };
    let tint = Wide::of(Pixels::splat(simd, command.color));
    let operation = Operation {
        combine: command.combine,
        silhouette: command.silhouette,
        tinted: command.color != WHITE,
        masked: mask.is_some(),
        keyed: command.combine == Combine::Replace && source.looked_up && !command.overwrites,
    };
    match operation {
        Operation::COPY => combine_rows(simd, Operation::COPY, tint, source, None, band),
        Operation::OVER => combine_rows(simd, Operation::OVER, tint, source, None, band),
        TINTED => combine_rows(simd, TINTED, tint, source, None, band),
        _ => combine_rows(simd, operation, tint, source, mask, band),
    }
}

#[inline(always)]
fn combine_rows<S: Simd>(
    simd: S,
    operation: Operation,
    tint: Wide<S>,
    source: &Samples<'_>,
    mask: Option<&Samples<'_>>,
    band: &mut Band<'_, u32>,
) {
    for (start, length, samples, mask) in source.rows(mask) {
        lanes::update(
            simd,
            band.from(start.x, start.y),
            length,
            #[inline(always)]
            |at, below| {
                operation.apply(load(simd, &samples[at..]), tint, load(simd, &mask[at..]), below)
            },
        );
    }
}
