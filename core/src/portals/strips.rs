//! Outlines as spans, one to a row.

use super::outline::{Corner, Outline, Side};
use crate::abi::Span;
use crate::area::Area;

/// A span for each of some rows, in the list's array of them.
#[derive(Clone, Copy, Default)]
pub(super) struct Strip {
    pub top: u32,
    pub first: u32,
    pub count: u32,
}

impl Strip {
    /// Its span in a row, which is empty past its ends.
    #[inline]
    fn at(&self, spans: &[Span], row: u32) -> Span {
        let place = row.wrapping_sub(self.top);
        if place < self.count { spans[(self.first + place) as usize] } else { Span::default() }
    }
}

/// Adds the strip of the pixels whose centres are in an outline whose sides are each moved out by
/// their `margin`.
///
/// A centre on a left or a top edge is inside, and one on a right or a bottom edge is not.
pub(super) fn add(
    outline: &Outline,
    corners: &[Corner],
    margin: impl Fn(&Side) -> f64,
    spans: &mut Vec<Span>,
) -> Strip {
    let Area { left, top, right, bottom } = outline.bounds;
    let first = spans.len();
    spans.resize(first + (bottom - top) as usize, Span { left: left as u16, right: right as u16 });
    let rows = &mut spans[first..];
    for (place, corner) in corners.iter().enumerate() {
        let [a, b, c] = (corner.side.line + glam::DVec3::Z * margin(&corner.side)).to_array();
        // An edge only matters in its own rows, and in one more each way for the margin.
        let ends = [corner.at.y, corners[(place + 1) % corners.len()].at.y];
        let row_at = |y: f64| ((y as i32).clamp(top, bottom) - top) as usize;
        let (start, end) = (row_at(ends[0].min(ends[1]) - 1.0), row_at(ends[0].max(ends[1]) + 2.0));
        let own = (top + start as i32..).map(|y| f64::from(y) + 0.5).zip(&mut rows[start..end]);
        // The first column whose centre is not left of the line: a ceiling, by truncation from the far side.
        let (slope, start) = (b / a, c / a + 65536.5);
        let column = |y: f64| (65536 - (slope * y + start).clamp(1.0, 65536.0) as i32) as u16;
        if a > 0.0 {
            own.for_each(|(y, span)| span.left = span.left.max(column(y)));
        } else if a < 0.0 {
            own.for_each(|(y, span)| span.right = span.right.min(column(y)));
        } else {
            let is_outside = |y: f64| if b > 0.0 { b * y + c < 0.0 } else { b * y + c <= 0.0 };
            own.filter(|&(y, _)| is_outside(y)).for_each(|(_, span)| span.right = 0);
        }
    }
    Strip { top: top as u32, first: first as u32, count: (bottom - top) as u32 }
}

/// Adds to `gaps` strips that hold what is left of `whole` without `holes`.
/// `row` is working memory.
pub(super) fn add_gaps(
    whole: Strip,
    holes: &[Strip],
    spans: &mut Vec<Span>,
    row: &mut Vec<Span>,
    gaps: &mut Vec<Strip>,
) {
    let known = gaps.len();
    for (place, y) in (whole.top..whole.top + whole.count).enumerate() {
        let Span { mut left, right } = whole.at(spans, y);
        row.clear();
        row.extend(
            holes.iter().map(|hole| hole.at(spans, y)).filter(|hole| hole.left < hole.right),
        );
        row.sort_unstable_by_key(|hole| hole.left);
        row.push(Span { left: right, right });
        // The nth gap of every row goes to the nth strip.
        for (number, hole) in row.iter().enumerate() {
            if known + number == gaps.len() {
                gaps.push(Strip { first: spans.len() as u32, ..whole });
                spans.resize(spans.len() + whole.count as usize, Span::default());
            }
            spans[gaps[known + number].first as usize + place] =
                Span { left, right: hole.left.min(right) };
            left = left.max(hole.right);
        }
    }
}
