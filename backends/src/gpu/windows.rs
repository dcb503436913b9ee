//! Chooses what each binding shows. A buffer that is larger than a binding is seen through
//! windows that start every half binding, so any span of up to half a binding lies in one.

use super::plan::Window;
use super::records::Context;
use rastrum_core::area::Area;
use rastrum_core::batch::{Combine, Command, Edge, Sampler, Source};
use std::ops::Range;

/// A window on a bitmap's own buffer that shows these rows: `current` if it does, else a new one,
/// or none if they span too much.
pub(super) fn showing(
    whole: Window,
    rows: Range<i32>,
    pitch: usize,
    current: Option<Window>,
    binding_bytes: u64,
) -> Option<Window> {
    let [start, end] =
        [rows.start, rows.end].map(|row| (row as u64 * pitch as u64).min(whole.size));
    let offset = start / (binding_bytes / 2) * (binding_bytes / 2);
    let new = Window { offset, size: binding_bytes.min(whole.size - offset), ..whole };
    let shows = |window: &Window| {
        window.buffer == whole.buffer
            && window.offset <= start
            && end <= window.offset + window.size
    };
    current.filter(shows).or(Some(new).filter(shows))
}

/// The rows that a command can touch in the bitmap of one binding.
pub(super) fn rows_used(context: Context<'_>, command: &Command, binding: usize) -> Range<i32> {
    let Context { images, batch, .. } = context;
    let Area { top, bottom, .. } = command.bounds;
    let sampled = |sampler: &Sampler| sampled_rows(sampler, &batch.axes, command.bounds);
    match (binding, command.source, command.mask, command.combine) {
        (0, Source::Direct(direct), ..) => sampled(&direct.sampler()),
        (0, Source::Sampled(sampler), ..) | (1, _, Some(sampler), _) => {
            sampled(&batch.samplers[sampler as usize])
        }
        (2, .., Combine::Table(blend)) => {
            let blend = batch.tables[blend as usize];
            let rows = images[blend.table].height;
            blend.row.clamp(0, rows - 1)..(blend.row + 256).clamp(1, rows)
        }
        _ => top..bottom,
    }
}

fn sampled_rows(sampler: &Sampler, axes: &[i32], bounds: Area) -> Range<i32> {
    let Area { top, bottom, .. } = sampler.rect;
    if sampler.edge == Edge::Repeat {
        return top..bottom;
    }
    let (mut least, mut most) = (i32::MAX, i32::MIN);
    for x in [bounds.left, bounds.right - 1] {
        for y in [bounds.top, bounds.bottom - 1] {
            let row = top + (sampler.v.at(sampler.place(axes, x, y)) >> 16);
            (least, most) = (least.min(row), most.max(row));
        }
    }
    // Bilinear sampling reaches one row further each way.
    (least - 1).clamp(top, bottom - 1)..(most + 2).clamp(top + 1, bottom)
}
