//! "View": which world pixel each pixel of a target shows, and the clip stack.

use crate::{overlap, rect};
use rastrum_core::abi::*;

/// The world column or row that pixel `p` of a viewport shows.
pub fn world_pixel(scroll: f64, zoom: f64, p: i32) -> i32 {
    let zoom = if zoom == 0.0 { 1.0 } else { zoom };
    (scroll + (f64::from(p) + 0.5) / zoom + 1.0 / 65536.0).floor() as i32
}

/// The columns or the rows that can be drawn on, each with the world's that it shows.
pub(super) type Axis = Vec<(i32, i32)>;

/// The part of an axis that shows `length` world pixels from `first` on.
pub(super) fn showing(axis: &[(i32, i32)], first: i32, length: i32) -> &[(i32, i32)] {
    let before = |limit: i32| axis.partition_point(|&(_, world)| world < limit);
    &axis[before(first)..before(first + length)]
}

pub(crate) struct Window {
    target: Rect,
    pub view: View,
    /// In target pixels.
    pub clips: Vec<Rect>,
}

impl Window {
    pub fn new(target: Rect) -> Self {
        Self { target, view: View::default(), clips: Vec::new() }
    }

    pub(super) fn axes(&self) -> (Axis, Axis) {
        let View { x, y, zoom, viewport } = self.view;
        let viewport = if viewport == Rect::default() { self.target } else { viewport };
        let open = self.clips.iter().copied().fold(overlap(viewport, self.target), overlap);
        let axis = |first: i32, length: i32, origin: i32, scroll: f64| {
            (first..first + length).map(|p| (p, world_pixel(scroll, zoom, p - origin))).collect()
        };
        (axis(open.x, open.width, viewport.x, x), axis(open.y, open.height, viewport.y, y))
    }

    pub fn push_clip(&mut self, clip: Rect) {
        let (columns, rows) = self.axes();
        let columns = showing(&columns, clip.x, clip.width);
        let rows = showing(&rows, clip.y, clip.height);
        let first = |axis: &[(i32, i32)]| axis.first().map_or(0, |&(pixel, _)| pixel);
        self.clips.push(rect(first(columns), first(rows), columns.len() as i32, rows.len() as i32));
    }
}
