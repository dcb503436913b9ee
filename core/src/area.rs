//! Half-open rectangles, the form in which clipping is cheap.

use crate::abi::{Point, Rect};
use crate::{Result, require};
use std::fmt;
use std::ops::Range;

/// The pixels with `left <= x < right` and `top <= y < bottom`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the four edges")]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    /// What any area is [`Self::around`].
    pub const INSIDE_OUT: Self =
        Self { left: i32::MAX, top: i32::MAX, right: i32::MIN, bottom: i32::MIN };

    /// The area of that size at that corner. Far edges saturate.
    #[inline]
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { left: x, top: y, right: x.saturating_add(width), bottom: y.saturating_add(height) }
    }

    /// The number of columns.
    #[inline]
    pub const fn width(self) -> i32 {
        self.right.saturating_sub(self.left)
    }

    /// The number of rows.
    #[inline]
    pub const fn height(self) -> i32 {
        self.bottom.saturating_sub(self.top)
    }

    /// Whether it holds no pixel.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    /// The columns of an area that lies in an image.
    #[inline]
    pub fn columns(self) -> Range<usize> {
        self.left as usize..self.right as usize
    }

    /// The rows of an area that lies in an image.
    #[inline]
    pub fn rows(self) -> Range<usize> {
        self.top as usize..self.bottom as usize
    }

    /// The pixels in both.
    #[inline]
    pub fn intersect(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// The least area that holds both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => self.around(other),
        }
    }

    /// The outermost edges of the two, which is their union if neither is empty.
    #[inline]
    pub fn around(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The number of pixels of an area that lies in an image.
    #[inline]
    pub fn pixels(self) -> u64 {
        ((self.right - self.left) * (self.bottom - self.top)) as u64
    }

    /// Whether the two share a pixel.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        !self.intersect(other).is_empty()
    }

    /// Whether all of `other` lies inside.
    #[inline]
    pub fn contains(self, other: Self) -> bool {
        self.intersect(other) == other
    }

    /// The same area, moved. Edges saturate.
    #[inline]
    pub fn shifted(self, by: Point) -> Self {
        Self {
            left: self.left.saturating_add(by.x),
            top: self.top.saturating_add(by.y),
            right: self.right.saturating_add(by.x),
            bottom: self.bottom.saturating_add(by.y),
        }
    }

    /// The same area, mirrored about the line x = 0.
    #[inline]
    pub fn mirrored(self) -> Self {
        Self { left: self.right.saturating_neg(), right: self.left.saturating_neg(), ..self }
    }

    /// Cuts an area of several pixels in two across its longer side.
    pub fn halves(self) -> [Self; 2] {
        let (x, y) = (self.left + self.width() / 2, self.top + self.height() / 2);
        if self.width() > self.height() {
            [Self { right: x, ..self }, Self { left: x, ..self }]
        } else {
            [Self { bottom: y, ..self }, Self { top: y, ..self }]
        }
    }

    /// The part of this area that the caller names: all-zero is the whole.
    #[inline(always)]
    pub(crate) fn part(self, rect: Rect, name: &str) -> Result<Self> {
        if rect == Rect::default() {
            return Ok(self);
        }
        let part = rect.checked(name)?;
        require!(self.contains(part), "{name} is {rect}, outside {}x{}", self.right, self.bottom);
        Ok(part)
    }
}

impl Rect {
    /// The rectangle of that size at that corner.
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// The caller's rectangle as an area, unless its size is negative.
    #[inline]
    pub fn checked(self, name: &str) -> Result<Area> {
        require!(self.width | self.height >= 0, "{name} is {self}: a size cannot be negative");
        Ok(self.into())
    }
}

impl From<Rect> for Area {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self::new(rect.x, rect.y, rect.width, rect.height)
    }
}

impl From<Area> for Rect {
    #[inline]
    fn from(area: Area) -> Self {
        Self::new(area.left, area.top, area.width().max(0), area.height().max(0))
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}x{} at ({}, {})", self.width, self.height, self.x, self.y)
    }
}
