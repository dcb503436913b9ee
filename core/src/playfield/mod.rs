//! Playfields: a background, scenery that can be dug away, and sprites over a fixed bar.
//!
//! The scenery is one ordinary image. Edits and queries work on the host's copy of it, which is
//! what the software backend draws from and what a GPU is sent the changed parts of.

mod edit;
mod fill;
mod terrain;

use crate::abi::*;
use crate::area::Area;
use crate::color::alpha;
use crate::error::known_flags;
use crate::images::Bitmap;
use crate::scene::{Picture, check_point};
use crate::{Renderer, Result, limit, require};
pub use fill::Cast;
use std::ops::Range;

/// A pixel whose alpha is above this is solid.
const SOLID_ABOVE: u8 = 128;

/// One direction of a level.
#[derive(Clone, Copy)]
struct Axis {
    length: i32,
    wraps: bool,
}

impl Axis {
    /// Where each repeat of the level starts in which `own`, measured from there, overlaps `seen`.
    #[inline]
    fn repeats(self, own: Range<i32>, seen: Range<i32>) -> impl Iterator<Item = i32> + Clone {
        let numbers = match self.wraps {
            _ if own.is_empty() || seen.is_empty() => 0..0,
            true => {
                let after = |distance: i32| distance.div_euclid(self.length) + 1;
                after(seen.start - own.end)..after(seen.end - 1 - own.start)
            }
            false => 0..i32::from(own.start < seen.end && seen.start < own.end),
        };
        numbers.map(move |number| number * self.length)
    }

    /// How many pixels of `span` fall on pixel `at` of the level, which is in it if it does not wrap.
    #[inline]
    fn times_covered(self, at: i32, span: Range<i32>) -> u64 {
        if self.wraps { self.repeats(at..at + 1, span).size_hint().0 as u64 } else { 1 }
    }
}

/// A level's scenery.
pub struct Field {
    image: Image,
    across: Axis,
    down: Axis,
    /// The last stamp's pixels, kept for their memory.
    stamp: Picture,
}

impl Field {
    /// A level that is all air, or a copy of an image.
    pub fn new(renderer: &mut Renderer, desc: &PlayfieldDesc) -> Result<Self> {
        known_flags(desc.flags, PLAYFIELD_WRAP_X | PLAYFIELD_WRAP_Y)?;
        let PlayfieldDesc { mut width, mut height, image, palette, flags, .. } = *desc;
        if image.id != 0 && (width, height) == (0, 0) {
            ImageDesc { width, height, .. } = renderer.describe_image(image)?;
        }
        let format = FORMAT_RGBA8_PREMULTIPLIED;
        let mut field = Self {
            image: renderer.create_scene_image(
                &ImageDesc { width, height, format, ..Default::default() },
                None,
            )?,
            across: Axis { length: width, wraps: false },
            down: Axis { length: height, wraps: false },
            stamp: Picture::default(),
        };
        if image.id != 0
            && let Err(error) = field.stamp(renderer, &Stamp { image, palette, ..Stamp::default() })
        {
            return field.destroy(renderer).and(Err(error));
        }
        field.across.wraps = flags & PLAYFIELD_WRAP_X != 0;
        field.down.wraps = flags & PLAYFIELD_WRAP_Y != 0;
        Ok(Self { stamp: Picture::default(), ..field })
    }

    /// Destroys the scenery's image.
    pub fn destroy(self, renderer: &mut Renderer) -> Result<()> {
        renderer.destroy_scene_image(self.image)
    }

    /// The image that holds the scenery.
    pub fn image(&self) -> Image {
        self.image
    }

    /// How many pixels of a rectangle are solid. Beside and above a level is air, and below it is
    /// solid, except where it wraps.
    pub fn count_solid(&self, renderer: &mut Renderer, rect: Rect) -> Result<u64> {
        let area = checked(rect)?;
        let Bitmap { words, stride, .. } = renderer.texels(self.image)?;
        // Each pixel is looked at once, however many times the rectangle goes round.
        let first_lap = self.one_lap(area, Point { x: area.left, y: area.top });
        let mut count = 0;
        for (part, _) in self.parts(first_lap) {
            for y in part.top..part.bottom {
                let row = (part.left..).zip(&words[y as usize * stride..][part.columns()]);
                let solid = row.filter(|(_, pixel)| alpha(**pixel) > SOLID_ABOVE);
                let in_row: u64 = match first_lap.right == area.right {
                    true => solid.count() as u64,
                    false => solid
                        .map(|(x, _)| self.across.times_covered(x, area.left..area.right))
                        .sum(),
                };
                count += in_row * self.down.times_covered(y, area.top..area.bottom);
            }
        }
        let (left, right) = match self.across.wraps {
            true => (area.left, area.right),
            false => (0, self.across.length),
        };
        let below = area.intersect(Area { left, right, top: self.down.length, ..area });
        let is_floor = !self.down.wraps && !below.is_empty();
        Ok(count + if is_floor { below.width() as u64 * below.height() as u64 } else { 0 })
    }

    /// The nearest scroll to a frame's that is whole, and shows nothing past an edge that does not
    /// wrap. A level that is smaller than the view stays at its top-left corner.
    pub fn clamp_scroll(&self, frame: &PlayfieldFrame) -> Result<Point> {
        let whole = View { x: frame.view.x.floor(), y: frame.view.y.floor(), ..frame.view };
        let (play, _) = fill::split_view(&PlayfieldFrame { view: whole, ..*frame })?;
        let clamp = |axis: Axis, scroll: f64, seen: i32| match axis.wraps {
            true => scroll as i32,
            false => (scroll as i32).min(axis.length - seen).max(0),
        };
        Ok(Point {
            x: clamp(self.across, whole.x, play.width()),
            y: clamp(self.down, whole.y, play.height()),
        })
    }

    fn area(&self) -> Area {
        Area::new(0, 0, self.across.length, self.down.length)
    }

    /// The part of an area that, on each axis that wraps, is within the level's length of `from`.
    fn one_lap(&self, area: Area, from: Point) -> Area {
        let lap = self.area().shifted(from);
        let Area { left, right, .. } = if self.across.wraps { lap } else { area };
        let Area { top, bottom, .. } = if self.down.wraps { lap } else { area };
        area.intersect(Area { left, top, right, bottom })
    }

    /// The top-left corner of each repeat of the level in which `own` overlaps `seen`.
    #[inline]
    fn repeats(&self, own: Area, seen: Area) -> impl Iterator<Item = Point> + use<> {
        let columns = self.across.repeats(own.left..own.right, seen.left..seen.right);
        let rows = self.down.repeats(own.top..own.bottom, seen.top..seen.bottom);
        rows.flat_map(move |y| columns.clone().map(move |x| Point { x, y }))
    }

    /// The parts of the level that an area falls on, each with the corner of its repeat.
    #[inline]
    fn parts(&self, area: Area) -> impl Iterator<Item = (Area, Point)> + use<> {
        let level = self.area();
        self.repeats(level, area).map(move |corner| {
            (level.intersect(area.shifted(Point { x: -corner.x, y: -corner.y })), corner)
        })
    }
}

fn checked(rect: Rect) -> Result<Area> {
    check_point(Point { x: rect.x, y: rect.y }, "the position")?;
    limit!("the size", rect.width.max(rect.height), MAX_COORDINATE);
    rect.checked("area")
}

/// The greatest whole zoom at which a game of `design_height` rows (zero is 320) fits a window.
pub fn fit(width: i32, height: i32, design_height: i32) -> Result<PlayfieldFit> {
    require!(width | height >= 0, "the window is {width}x{height}: a size cannot be negative");
    let design_height = crate::scene::size_or(320, design_height, "design_height")?;
    limit!("the window's longer side", width.max(height), MAX_IMAGE_SIDE);
    let zoom = (height / design_height).clamp(1, MAX_ZOOM);
    Ok(PlayfieldFit {
        zoom,
        width: (width + zoom - 1) / zoom,
        rows_used: height.min(zoom * design_height),
    })
}

/// How far down the scenery is thrown, so many ticks after an explosion.
pub fn shake(ticks: u32) -> i32 {
    let time = f64::from(ticks);
    ((20.0 * libm::exp(-0.2 * time)).floor() * libm::cos(time)).floor() as i32
}
