//! What the scenes share: checking the game's arrays, placing quads, and the order of boxes.

mod box_graph;
mod box_order;
mod components;
mod neighbors;
mod picture;
mod projection;

pub(crate) use box_order::BoxOrder;
pub(crate) use picture::Picture;
pub use projection::{Diagonals, Projection};

use crate::abi::*;
use crate::area::Area;
use crate::error::known_flags;
use crate::images::Images;
use crate::quad::Frame;
use crate::{Result, fail, limit, require};

/// Runs `visit` on each element of an array with its index, naming the one that fails.
#[inline]
pub(crate) fn for_each_named<'a, T>(
    all: &'a [T],
    name: &str,
    mut visit: impl FnMut(usize, &'a T) -> Result<()>,
) -> Result<()> {
    limit!(format_args!("the length of {name}"), all.len(), MAX_COUNT);
    all.iter().enumerate().try_for_each(|(index, one)| {
        visit(index, one).map_err(|error| error.within(format_args!("{name}[{index}]")))
    })
}

/// The run of a shared array that something names.
#[inline(always)]
pub(crate) fn slice<'a, T>(all: &'a [T], first: u32, count: u32, name: &str) -> Result<&'a [T]> {
    match all.get(first as usize..).and_then(|rest| rest.get(..count as usize)) {
        Some(part) => Ok(part),
        None if count == 0 => Ok(&[]),
        None => fail!(
            InvalidArgument,
            "{count} {name} from {first} on run past the {} given",
            all.len()
        ),
    }
}

/// A size that the game may leave at zero for its default.
pub(crate) fn size_or(default: i32, size: i32, name: &str) -> Result<i32> {
    require!(size >= 0, "{name} is {size}: a size cannot be negative");
    Ok(if size == 0 { default } else { size })
}

/// Checks the size of a grid of cells.
pub(crate) fn map_area(width: i32, height: i32) -> Result<Area> {
    require!(width > 0 && height > 0, "the map is {width}x{height}, must be at least 1x1");
    limit!("the map's longer side", width.max(height), MAX_MAP_SIDE);
    limit!("the number of tiles", width * height, MAX_COUNT);
    Ok(Area::new(0, 0, width, height))
}

/// Refuses a position or an offset that could overflow once it is added to another.
#[inline]
pub fn check_point(Point { x, y }: Point, name: &str) -> Result<()> {
    limit!(name, x.unsigned_abs().max(y.unsigned_abs()), MAX_COORDINATE);
    Ok(())
}

/// Checks the flags of a body or an object.
#[inline]
pub(crate) fn check_figure_flags(flags: u32) -> Result<()> {
    known_flags(flags, ENTITY_FLIP_X | ENTITY_HIDDEN | ENTITY_UNPICKABLE)
}

/// Refuses a list that grows past the limit, or past the budget of the renderer with these images.
#[inline]
pub fn check_length(images: &Images, length: usize) -> Result<()> {
    limit!("the length of the list", length, MAX_COUNT);
    images.budget().check_growing::<Quad>(length)
}

/// Replaces a list's quads with those that `write` adds.
pub fn refill(
    images: &Images,
    list: &mut Vec<Quad>,
    write: impl FnOnce(&mut Vec<Quad>) -> Result<()>,
) -> Result<()> {
    list.clear();
    write(list).and_then(|()| check_length(images, list.len()))
}

/// What a scene writes into each quad of one thing.
#[derive(Clone, Copy)]
pub struct Label {
    /// For the quads that have none of their own.
    pub tag: u64,
    /// Which part of the scene it is.
    pub role: Role,
    /// Whether a pick can find it.
    pub pickable: bool,
}

impl Label {
    /// For a body or an object with these `ENTITY_*` flags.
    #[inline]
    pub fn figure(tag: u64, flags: u32) -> Self {
        Self { tag, role: ROLE_ENTITY, pickable: flags & ENTITY_UNPICKABLE == 0 }
    }

    /// For what is only there to be seen.
    #[inline]
    pub fn decoration(role: Role) -> Self {
        Self { tag: 0, role, pickable: false }
    }

    /// Adds a sized quad that is measured from `origin`.
    #[inline(always)]
    pub fn add<'a>(self, list: &'a mut Vec<Quad>, quad: &Quad, origin: Point) -> &'a mut Quad {
        let mut frame = quad.own_frame();
        frame.shift(origin);
        self.push(list, quad, frame)
    }

    /// Adds a quad in a place.
    #[inline(always)]
    pub(crate) fn push<'a>(
        self,
        list: &'a mut Vec<Quad>,
        quad: &Quad,
        mut frame: Frame,
    ) -> &'a mut Quad {
        frame.flags |= if self.pickable { 0 } else { QUAD_UNPICKABLE };
        let added = frame.push(quad, list);
        added.role = self.role;
        added.tag = if quad.tag == 0 { self.tag } else { quad.tag };
        added
    }
}

/// The place of a quad that covers `area` from a figure's origin, facing as its `ENTITY_*` flags say.
#[inline(always)]
pub(crate) fn posed(quad: &Quad, area: Area, flags: u32, origin: Point) -> Frame {
    let mut frame = quad.frame(area);
    if flags & ENTITY_FLIP_X != 0 {
        frame.mirror();
    }
    frame.shift(origin);
    frame
}

impl Quad {
    /// A quad that fills an area with a colour.
    #[inline]
    pub(crate) fn fill(area: Area, color: Color) -> Self {
        let Rect { x, y, width, height } = area.into();
        Self { x, y, width, height, color, ..Self::default() }
    }
}

impl Bounds {
    /// Refuses a box that is inside out or too far away.
    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        let Self { min, max } = *self;
        for (axis, min, max) in [('x', min.x, max.x), ('y', min.y, max.y), ('z', min.z, max.z)] {
            require!(min <= max, "bounds runs from {min} back to {max} on {axis}");
            limit!(
                "a side of bounds",
                min.unsigned_abs().max(max.unsigned_abs()),
                MAX_BOX_COORDINATE
            );
        }
        Ok(())
    }

    /// The same box, measured from the world's origin and not from a cell's least corner.
    #[inline]
    pub(crate) fn in_cell(&self, cell: Point3) -> Self {
        let moved = |Point3 { x, y, z }| Point3 {
            x: x + cell.x * CELL_UNITS,
            y: y + cell.y * CELL_UNITS,
            z: z + cell.z * CELL_UNITS,
        };
        Self { min: moved(self.min), max: moved(self.max) }
    }
}
