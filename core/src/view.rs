//! Views: one mapping per axis takes each target pixel to one world pixel.
//!
//! Quads, clips and masks are all evaluated at that world pixel, so a zoomed view equals nearest
//! scaling of the 1:1 picture and cannot have seams.

use crate::abi::*;
use crate::area::Area;
use crate::batch::Direct;
use crate::{Result, fail, limit, require};

/// Sends a pixel centre that lies on the edge between two world pixels to the later one, whatever
/// the rounding of the scroll, so that a view and a crop of it agree.
const TIE_BREAK: f64 = 1.0 / 65536.0;

impl View {
    /// The view with its zoom spelled out, if it is within the limits.
    fn checked(&self) -> Result<Self> {
        let zoom = if self.zoom == 0.0 { 1.0 } else { self.zoom };
        for (name, value) in [("view.x", self.x), ("view.y", self.y), ("view.zoom", zoom)] {
            require!(value.is_finite(), "{name} is {value}, must be a finite number");
            limit!(name, value, MAX_COORDINATE);
        }
        require!(zoom > 0.0, "view.zoom is {zoom}, must be positive");
        if zoom.max(zoom.recip()) > f64::from(MAX_ZOOM) {
            fail!(Limit, "view.zoom is {zoom}, past RST_MAX_ZOOM ({MAX_ZOOM}) or its inverse");
        }
        let Rect { x, y, width, height } = self.viewport;
        self.viewport.checked("view.viewport")?;
        limit!("the viewport's position", x.unsigned_abs().max(y.unsigned_abs()), MAX_IMAGE_SIDE);
        limit!("the viewport's size", width.max(height), MAX_IMAGE_SIDE);
        Ok(Self { zoom, ..*self })
    }

    fn world_column(&self, x: i32) -> i32 {
        world_pixel(self.x, self.zoom, f64::from(x) - f64::from(self.viewport.x))
    }

    fn world_row(&self, y: i32) -> i32 {
        world_pixel(self.y, self.zoom, f64::from(y) - f64::from(self.viewport.y))
    }

    /// The world pixel that a pixel of the target shows, or would if the viewport reached it.
    pub fn to_world(&self, pixel: Point) -> Result<Point> {
        let view = self.checked()?;
        Ok(Point { x: view.world_column(pixel.x), y: view.world_row(pixel.y) })
    }

    /// The world pixels from the first that the viewport shows to the last.
    pub fn world_area(&self) -> Result<Area> {
        let view = self.checked()?;
        let viewport = Area::from(view.viewport);
        require!(viewport != Area::default(), "view.viewport is all zero: a scene needs its size");
        if viewport.is_empty() {
            return Ok(Area::default());
        }
        Ok(Area {
            left: view.world_column(viewport.left),
            top: view.world_row(viewport.top),
            right: view.world_column(viewport.right - 1) + 1,
            bottom: view.world_row(viewport.bottom - 1) + 1,
        })
    }
}

fn world_pixel(scroll: f64, zoom: f64, pixel: f64) -> i32 {
    (scroll + (pixel + 0.5) / zoom + TIE_BREAK).floor() as i32
}

/// A mapping in which target pixel p shows world pixel `origin + (p << shift)`, on both axes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lattice {
    pub origin: Point,
    pub shift: u8,
}

impl Lattice {
    /// The source, but for its image and lookup, of a quad with these flips whose pixels lie on the
    /// centres of the texels in `rect`.
    #[inline(always)]
    pub fn lay(self, flags: u32, area: Area, rect: Area) -> Option<Direct> {
        let Self { origin, shift } = self;
        if area.right - area.left != rect.right - rect.left
            || area.bottom - area.top != rect.bottom - rect.top
        {
            return None;
        }
        // Along one axis: the first target pixel, their number, and the lowest texel that they show.
        let along = |start: i32, end: i32, origin: i32, flipped: bool| {
            let (first, last) = (-((origin - start) >> shift), (end - 1 - origin) >> shift);
            let skipped = if flipped {
                end - 1 - origin - (last << shift)
            } else {
                origin + (first << shift) - start
            };
            (first, (last + 1 - first) as u16, skipped)
        };
        let (flip_x, flip_y) = (flags & QUAD_FLIP_X != 0, flags & QUAD_FLIP_Y != 0);
        let (x, width, left) = along(area.left, area.right, origin.x, flip_x);
        let (y, height, top) = along(area.top, area.bottom, origin.y, flip_y);
        let rect = [(rect.left + left) as u16, (rect.top + top) as u16, width, height];
        Some(Direct { image: 0, lookup: 0, corner: Point { x, y }, rect, shift, flip_x, flip_y })
    }

    /// The target pixels that show some part of a world area whose edges are within 2^30.
    #[inline(always)]
    pub fn to_target(self, world: Area) -> Area {
        let Self { origin, shift } = self;
        let first_from = |edge: i32, origin: i32| -((origin - edge) >> shift);
        Area {
            left: first_from(world.left, origin.x),
            top: first_from(world.top, origin.y),
            right: first_from(world.right, origin.x),
            bottom: first_from(world.bottom, origin.y),
        }
    }
}

/// A view laid on a target.
#[derive(Default)]
pub(crate) struct Mapping {
    /// The target pixels that can be drawn on.
    pub bounds: Area,
    /// At zoom 1, what a target pixel's position gains to become a world position.
    pub scroll: Point,
    /// At any other zoom, the world column of each column in `bounds`; otherwise empty.
    pub columns: Vec<i32>,
    /// The same for rows.
    pub rows: Vec<i32>,
    /// The same, at zoom 1, 1/2, 1/4 and so on.
    pub lattice: Option<Lattice>,
    /// Differs between any two mappings of a renderer.
    pub revision: u64,
    zoom: f32,
}

impl Mapping {
    /// The mapping in which world pixels are the target's own.
    pub fn identity(target: Area) -> Self {
        Self { bounds: target, lattice: Some(Lattice::default()), ..Self::default() }
    }

    /// The mapping at zoom 1 in which the target's origin shows the world pixel `scroll`.
    pub fn scrolled(bounds: Area, scroll: Point) -> Self {
        Self {
            scroll,
            lattice: Some(Lattice { origin: scroll, shift: 0 }),
            ..Self::identity(bounds)
        }
    }

    pub fn set(&mut self, view: &View, target: Area, revision: u64) -> Result<()> {
        let mut view = view.checked()?;
        if view.viewport == Rect::default() {
            view.viewport = target.into();
        }
        self.bounds = target.intersect(view.viewport.into());
        (self.revision, self.zoom) = (revision, view.zoom as f32);
        self.columns.clear();
        self.rows.clear();
        if view.zoom == 1.0 || self.bounds.is_empty() {
            let Rect { x, y, .. } = view.viewport;
            self.scroll = Point { x: view.world_column(x) - x, y: view.world_row(y) - y };
            self.lattice = Some(Lattice { origin: self.scroll, shift: 0 });
        } else {
            self.scroll = Point::default();
            self.columns
                .extend((self.bounds.left..self.bounds.right).map(|x| view.world_column(x)));
            self.rows.extend((self.bounds.top..self.bounds.bottom).map(|y| view.world_row(y)));
            self.lattice = self.find_lattice(view.zoom);
        }
        Ok(())
    }

    fn find_lattice(&self, zoom: f64) -> Option<Lattice> {
        let shift =
            (1..=MAX_ZOOM.ilog2() as u8).find(|&shift| zoom * f64::from(1 << shift) == 1.0)?;
        // Checked, since a scroll that is nearly a tie can round differently along the axis.
        let even = |axis: &[i32]| axis.windows(2).all(|pair| pair[1] - pair[0] == 1 << shift);
        let origin = Point {
            x: self.columns[0] - (self.bounds.left << shift),
            y: self.rows[0] - (self.bounds.top << shift),
        };
        (even(&self.columns) && even(&self.rows)).then_some(Lattice { origin, shift })
    }

    #[inline]
    pub fn is_zoomed(&self) -> bool {
        !self.columns.is_empty()
    }

    /// The target pixels that show some part of a world area. They may reach outside `bounds`.
    #[inline(always)]
    pub fn to_target(&self, world: Area) -> Area {
        let Some(lattice) = self.lattice else { return self.search(world) };
        // This makes room for the subtractions, and moves no edge that can be seen.
        let Area { left, top, right, bottom } = world;
        let near = |edge: i32| edge.clamp(-1 << 30, 1 << 30);
        lattice.to_target(Area {
            left: near(left),
            top: near(top),
            right: near(right),
            bottom: near(bottom),
        })
    }

    fn search(&self, world: Area) -> Area {
        Area {
            left: self.bounds.left + self.count_before(&self.columns, world.left),
            top: self.bounds.top + self.count_before(&self.rows, world.top),
            right: self.bounds.left + self.count_before(&self.columns, world.right),
            bottom: self.bounds.top + self.count_before(&self.rows, world.bottom),
        }
    }

    /// The world pixel that a pixel inside `bounds` shows.
    #[inline]
    pub fn to_world(&self, x: i32, y: i32) -> Point {
        if !self.is_zoomed() {
            return Point { x: x + self.scroll.x, y: y + self.scroll.y };
        }
        let (column, row) = (x - self.bounds.left, y - self.bounds.top);
        Point { x: self.columns[column as usize], y: self.rows[row as usize] }
    }

    /// How many entries of an axis lie before `world`: an estimate, then exact steps.
    fn count_before(&self, axis: &[i32], world: i32) -> i32 {
        let estimate = world.saturating_sub(axis[0]) as f32 * self.zoom;
        let mut count = (estimate as usize).min(axis.len());
        while count > 0 && axis[count - 1] >= world {
            count -= 1;
        }
        while count < axis.len() && axis[count] < world {
            count += 1;
        }
        count as i32
    }
}
