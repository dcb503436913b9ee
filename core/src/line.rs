//! Lines as runs of pixels: one rectangle per step of the minor axis, and none twice.
//!
//! The pixels are Bresenham's, from the end with the smaller major coordinate, with an error that
//! starts at half the major length. So a line has the same pixels in both directions, but for the
//! end that is left out.

use crate::abi::*;
use crate::area::Area;
use crate::{Result, limit, require};

/// Gives the rectangles of the part of a line that can reach `visible`.
pub(crate) fn for_each_run(
    line: &Line,
    visible: Area,
    mut run: impl FnMut(Area) -> Result<()>,
) -> Result<()> {
    let Line { x0, y0, x1, y1, width, dash } = *line;
    require!(width | dash >= 0, "width is {width} and dash is {dash}: neither can be negative");
    for value in [x0, y0, x1, y1] {
        limit!("a coordinate", value, MAX_COORDINATE);
    }
    limit!("width", width, MAX_IMAGE_SIDE);

    // From here on the first of each pair is along the major axis.
    let steep = (y1 - y0).abs() > (x1 - x0).abs();
    let pair = |x: i32, y: i32| if steep { [y, x] } else { [x, y] }.map(i64::from);
    let (from, to) = (pair(x0, y0), pair(x1, y1));
    let backward = from[0] > to[0];
    let (start, end) = if backward { (to, from) } else { (from, to) };
    let (major, minor) = (end[0] - start[0], (end[1] - start[1]).abs());
    if major == 0 {
        return Ok(());
    }
    let thickness = match width {
        0 | 1 => 1,
        _ => (f64::from(width) * ((major * major + minor * minor) as f64).sqrt() / major as f64)
            .round() as i64,
    };

    let mut step = i64::from(backward).max(pair(visible.left, visible.top)[0] - start[0]);
    let last = (major + i64::from(backward)).min(pair(visible.right, visible.bottom)[0] - start[0]);
    while step < last {
        // How far the minor coordinate has moved after this many steps.
        let rise = (step * minor + major - 1 - major / 2) / major;
        let mut next =
            if minor == 0 { last } else { last.min((rise * major + major / 2) / minor + 1) };
        let mut drawn = true;
        if dash > 0 {
            let (dash, walked) = (i64::from(dash), if backward { major - step } else { step });
            next = next.min(step + if backward { walked % dash + 1 } else { dash - walked % dash });
            drawn = walked / dash % 2 == 0;
        }
        if drawn {
            let along = [start[0] + step, next - step].map(|n| n as i32);
            let edge = start[1] + rise * (end[1] - start[1]).signum() - thickness / 2;
            let across = [edge, thickness].map(|n| n as i32);
            let (x, y) = if steep { (across, along) } else { (along, across) };
            run(Area::new(x[0], y[0], x[1], y[1]))?;
        }
        step = next;
    }
    Ok(())
}
