//! Stacked blocks: layers of isometric cubes, with bodies that move among them.
//!
//! Blocks are listed row by row from the back, each stack from the bottom, which is a right order
//! for boxes that stay over their cells. Bodies are then sorted in by their boxes.

mod fill;
mod geometry;

use crate::abi::*;
use crate::area::Area;
use crate::error::{known_flags, unused};
use crate::images::Images;
use crate::scene::{check_point, for_each_named};
use crate::{Budget, Claim, Result, limit, require};
use bytemuck::Zeroable;
pub use fill::Cast;
use geometry::{Layout, Rotation, Shape};

/// A checked kind of block.
#[derive(Clone, Copy, Default)]
struct Kind {
    is_defined: bool,
    is_solid: bool,
    turned: u16,
    /// By rotation, from the turned cell's least corner.
    bounds: [Bounds; 4],
    /// Sized, and placed from the top-left corner of a block's picture.
    quad: Quad,
}

/// What lets the walk skip most of a stack.
#[derive(Clone, Copy, Default, Zeroable)]
struct Stack {
    /// The layers from the bottom that are all solid.
    solid: u16,
    /// The layers up to the highest block.
    height: u16,
}

/// A world of blocks and their pictures.
pub struct World {
    layout: Layout,
    shape: Shape,
    /// The kind in each cell, one stack after another.
    cells: Vec<u16>,
    stacks: Vec<Stack>,
    /// No stack is higher.
    height: i32,
    /// By number. Kind 0 is air, and is never defined.
    kinds: Vec<Kind>,
    /// From the top-left corner of a block's picture, the pixels that any kind can draw on.
    reach: Area,
    /// Kept between frames for its memory.
    staging: fill::Staging,
    /// Of the cells, the stacks and the kinds.
    claim: Claim,
}

impl World {
    /// A world of empty cells.
    pub fn new(budget: &Budget, desc: &BlocksDesc) -> Result<Self> {
        known_flags(desc.flags, BLOCKS_STAGGERED)?;
        let (layout, shape) = (Layout::new(desc)?, Shape::new(desc)?);
        let stacks = (desc.width * desc.height) as usize;
        let mut claim = budget.claim(size_of::<Kind>())?;
        Ok(Self {
            layout,
            shape,
            cells: claim.zeroed(stacks * layout.layers as usize)?,
            stacks: claim.zeroed(stacks)?,
            height: 0,
            kinds: vec![Kind::default()],
            reach: Area::default(),
            staging: fill::Staging::default(),
            claim,
        })
    }

    /// Defines or replaces the kinds numbered from `first` on.
    pub fn set_kinds(&mut self, images: &Images, first: u32, kinds: &[BlockKind]) -> Result<()> {
        require!(first > 0, "first is 0, which is the number of an empty cell");
        let numbers = first as usize..(first as usize).saturating_add(kinds.len());
        require!(
            numbers.end <= 1 << 16,
            "{} kinds from {first} on run past number 65535",
            kinds.len()
        );
        let mut checked = Vec::with_capacity(kinds.len());
        for_each_named(kinds, "kinds", |_, kind| {
            if !numbers.contains(&kind.turned.into()) {
                self.check_defined(kind.turned)?;
            }
            self.check_kind(images, kind).map(|kind| checked.push(kind))
        })?;

        self.claim.make_room(&mut self.kinds, numbers.end)?;
        let mut solids_changed = false;
        self.kinds.resize(self.kinds.len().max(numbers.end), Kind::default());
        for (old, new) in self.kinds[numbers].iter_mut().zip(checked) {
            solids_changed |= old.is_defined && old.is_solid != new.is_solid;
            self.reach = self.reach.union(new.quad.reach());
            *old = new;
        }
        if solids_changed {
            (0..self.stacks.len()).for_each(|stack| self.survey(stack));
        }
        Ok(())
    }

    /// Replaces a box of cells, given layer by layer and row by row. All-zero is the whole world.
    pub fn set_cells(&mut self, part: Bounds, cells: &[u16]) -> Result<()> {
        let part = self.part_of(part, cells.len())?;
        cells.iter().enumerate().try_for_each(|(index, &kind)| {
            self.check_defined(kind).map_err(|error| error.within(format_args!("cells[{index}]")))
        })?;
        self.indices(part).zip(cells).for_each(|(at, &kind)| self.cells[at] = kind);
        self.stacks_of(part).for_each(|stack| self.survey(stack));
        Ok(())
    }

    /// A box of `count` cells, layer by layer and row by row.
    pub fn cells(&self, part: Bounds, count: usize) -> Result<impl Iterator<Item = u16>> {
        Ok(self.indices(self.part_of(part, count)?).map(|at| self.cells[at]))
    }

    /// The least corner of a cell, given as column, row and layer. It need not be on the map.
    pub fn cell_to_position(&self, Point3 { x, y, z }: Point3) -> Result<Point3> {
        let furthest = x.unsigned_abs().max(y.unsigned_abs()).max(z.unsigned_abs());
        limit!("the cell's position", furthest, MAX_MAP_SIDE);
        let Point { x, y } = self.layout.ground(Point { x, y });
        Ok(Bounds::default().in_cell(Point3 { x, y, z }).min)
    }

    /// The column, row and layer that hold a position. They need not be on the map.
    pub fn position_to_cell(&self, position: Point3) -> Point3 {
        let [x, y, z] = [position.x, position.y, position.z].map(|n| n.div_euclid(CELL_UNITS));
        let Point { x, y } = self.layout.cell(Point { x, y });
        Point3 { x, y, z }
    }

    /// The world pixel at which a turned view shows a position.
    pub fn position_to_world(&self, rotation: u32, position: Point3) -> Result<Point> {
        let point = Bounds { min: position, max: position };
        point.check()?;
        Ok(self.base_middle(&Rotation::new(rotation)?.bounds(&point)))
    }

    /// The position at height `z` that a turned view shows at a world pixel.
    pub fn world_to_position(&self, rotation: u32, pixel: Point, z: i32) -> Result<Point3> {
        check_point(pixel, "the pixel's position")?;
        let [x, y] = self.shape.unproject(pixel, z);
        limit!("the position", x.abs().max(y.abs()).max(i64::from(z).abs()), MAX_BOX_COORDINATE);
        Ok(Rotation::new(rotation)?.inverse().point(Point3 { x: x as i32, y: y as i32, z }))
    }

    /// The world pixel of the middle of a turned box's base.
    #[inline]
    fn base_middle(&self, Bounds { min, max }: &Bounds) -> Point {
        self.shape.project_halves(Point3 { x: min.x + max.x, y: min.y + max.y, z: 2 * min.z })
    }

    fn check_defined(&self, kind: u16) -> Result<()> {
        let is_defined = self.kinds.get(usize::from(kind)).is_some_and(|kind| kind.is_defined);
        require!(kind == 0 || is_defined, "kind {kind} is not defined: set kinds first");
        Ok(())
    }

    fn check_kind(&self, images: &Images, kind: &BlockKind) -> Result<Kind> {
        known_flags(kind.flags, KIND_SOLID)?;
        unused(kind.reserved)?;
        let mut quad = kind.quad.sized(images)?;
        quad.shift(Point { x: 0, y: self.shape.height - quad.height });
        let is_solid = kind.flags & KIND_SOLID != 0;
        require!(!is_solid || quad.transparency == 0, "RST_KIND_SOLID is set, with a transparency");

        let mut bounds = kind.bounds;
        if bounds == Bounds::default() {
            let rise = i64::from((-quad.y).max(0)) * i64::from(CELL_UNITS);
            let extra =
                (rise / i64::from(self.shape.lift.max(1))).min((MAX_BOX_COORDINATE / 2).into());
            bounds.max = Point3 { x: CELL_UNITS, y: CELL_UNITS, z: CELL_UNITS + extra as i32 };
        }
        bounds.check()?;
        let Bounds { min, max } = bounds;
        require!(
            min.x.min(min.y).min(min.z) >= 0 && max.x.max(max.y) <= CELL_UNITS,
            "bounds leaves the cell: x and y run from 0 to {CELL_UNITS}, and z from 0"
        );
        let mut turned = [bounds; 4];
        for (turns, turned) in (0..).zip(&mut turned) {
            *turned = Rotation::new(turns)?.within_cell(&bounds);
        }
        Ok(Kind { is_defined: true, is_solid, turned: kind.turned, bounds: turned, quad })
    }

    fn part_of(&self, part: Bounds, count: usize) -> Result<Bounds> {
        let all =
            Point3 { x: self.layout.size.right, y: self.layout.size.bottom, z: self.layout.layers };
        let part = if part == Bounds::default() { Bounds { max: all, ..part } } else { part };
        part.check()?;
        let Bounds { min, max } = part;
        require!(
            min.x.min(min.y).min(min.z) >= 0 && max.x <= all.x && max.y <= all.y && max.z <= all.z,
            "bounds is outside the {}x{}x{} cells",
            all.x,
            all.y,
            all.z
        );
        let needed = ((max.x - min.x) * (max.y - min.y) * (max.z - min.z)) as usize;
        require!(count == needed, "count is {count}, and bounds has {needed} cells");
        Ok(part)
    }

    fn stacks_of(
        &self,
        Bounds { min, max }: Bounds,
    ) -> impl Iterator<Item = usize> + Clone + use<> {
        let width = self.layout.size.right;
        (min.y..max.y).flat_map(move |y| (min.x..max.x).map(move |x| (y * width + x) as usize))
    }

    fn indices(&self, part: Bounds) -> impl Iterator<Item = usize> + use<> {
        let (stacks, layers) = (self.stacks_of(part), self.layout.layers as usize);
        (part.min.z as usize..part.max.z as usize)
            .flat_map(move |z| stacks.clone().map(move |stack| stack * layers + z))
    }

    #[inline]
    fn cells_of(&self, stack: usize) -> &[u16] {
        let layers = self.layout.layers as usize;
        &self.cells[stack * layers..][..layers]
    }

    #[inline]
    fn is_solid(&self, kind: u16) -> bool {
        self.kinds[usize::from(kind)].is_solid
    }

    fn survey(&mut self, stack: usize) {
        let cells = self.cells_of(stack);
        let solid = cells.iter().take_while(|&&kind| self.is_solid(kind)).count() as u16;
        let height = cells.iter().rposition(|&kind| kind != 0).map_or(0, |top| top as u16 + 1);
        self.stacks[stack] = Stack { solid, height };
        self.height = self.height.max(height.into());
    }
}
