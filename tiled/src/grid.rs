//! The four orientations: where a cell goes, and the order of the cells that a view shows.

use rastrum_core::abi::Point;
use rastrum_core::area::Area;
use rastrum_core::scene::Projection;
use std::ops::Range;

#[derive(Clone, Copy)]
pub(crate) enum Layout {
    Orthogonal {
        leftward: bool,
        upward: bool,
    },
    Isometric {
        projection: Projection,
        /// The height that the file states, in cells, which places the top vertex.
        rows: i32,
    },
    /// Diamonds too, as hexagons whose straight sides have no length.
    Staggered {
        /// Whether columns are shifted, and not rows.
        columns: bool,
        /// 1 if the odd ones are, and 0 if the even ones are.
        parity: i32,
        side: i32,
    },
}

#[derive(Clone, Copy)]
pub(crate) struct Grid {
    pub layout: Layout,
    /// Of a cell's box, in pixels. Even, if the layout is staggered.
    pub width: i32,
    pub height: i32,
}

impl Grid {
    /// From one column and one row to the next, in any layout but the isometric.
    #[inline]
    fn pitch(&self) -> Point {
        let Self { width, height, layout } = *self;
        match layout {
            Layout::Staggered { columns: true, side, .. } => {
                Point { x: (width - side) / 2 + side, y: height }
            }
            Layout::Staggered { side, .. } => Point { x: width, y: (height - side) / 2 + side },
            _ => Point { x: width, y: height },
        }
    }

    /// The bottom-left corner of a cell's box, on which its tile stands.
    #[inline]
    pub fn foot(&self, cell: Point) -> Point {
        let pitch = self.pitch();
        let (mut x, mut y) = (cell.x * pitch.x, cell.y * pitch.y);
        match self.layout {
            Layout::Isometric { projection, rows } => {
                let vertex = projection.vertex(cell);
                x = vertex.x + projection.half_widths(rows) + projection.box_corner().x;
                // Tiled's pictures have diamonds of an odd height one pixel lower.
                y = vertex.y + (self.height & 1);
            }
            Layout::Staggered { columns: true, parity, .. } if cell.x & 1 == parity => {
                y += self.height / 2;
            }
            Layout::Staggered { columns: false, parity, .. } if cell.y & 1 == parity => {
                x += self.width / 2;
            }
            _ => {}
        }
        Point { x, y: y + self.height }
    }

    /// The world position of an object's stored one.
    pub fn anchor(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let Layout::Isometric { projection, rows } = self.layout else { return [x, y] };
        let across = (x - y) / f64::from(self.height) * f64::from(self.width) / 2.0;
        [across + f64::from(projection.half_widths(rows)), (x + y) / 2.0]
    }

    /// The pixels that Tiled's picture of these cells has, before layers' offsets enlarge it.
    pub fn picture(&self, cells: Area) -> Area {
        let (pitch, columns, rows) = (self.pitch(), cells.width(), cells.height());
        let (mut width, mut height) = (columns * pitch.x, rows * pitch.y);
        match self.layout {
            Layout::Orthogonal { .. } => {}
            Layout::Isometric { .. } => {
                let half = |count: i32| (count * self.width / 2, count * self.height / 2);
                let ((x, y), (width, height)) =
                    (half(cells.left + cells.top), half(columns + rows));
                return Area::new(x, y, width, height);
            }
            Layout::Staggered { columns: true, side, .. } => {
                width += pitch.x - side;
                height += if columns > 1 { self.height / 2 } else { 0 };
            }
            Layout::Staggered { side, .. } => {
                height += pitch.y - side;
                width += if rows > 1 { self.width / 2 } else { 0 };
            }
        }
        Area::new(cells.left * pitch.x, cells.top * pitch.y, width, height)
    }

    /// Visits in drawing order those of `cells` from whose foot `reach` may overlap `view`.
    #[inline]
    pub fn walk(&self, cells: Area, reach: Area, view: Area, mut visit: impl FnMut(Point)) {
        match self.layout {
            Layout::Orthogonal { leftward, upward } => {
                let near = self.rows_and_columns(cells, reach, view);
                for y in either_way(near.top..near.bottom, upward) {
                    either_way(near.left..near.right, leftward).for_each(|x| visit(Point { x, y }));
                }
            }
            Layout::Isometric { projection, .. } => {
                // The projection counts from the first cell, and may round a pixel the other way.
                let first = Point { x: cells.left, y: cells.top };
                let map = Area::new(0, 0, cells.width(), cells.height());
                let reach = reach.shifted(self.foot(first));
                let slack = [-1, 1].map(|by| reach.shifted(Point { x: by, y: by }));
                let near = projection.tiles_reaching(map, slack[0].around(slack[1]), view);
                near.all()
                    .for_each(|Point { x, y }| visit(Point { x: x + first.x, y: y + first.y }));
            }
            Layout::Staggered { columns, parity, .. } => {
                let shifted = reach.shifted(Point { x: self.width / 2, y: self.height / 2 });
                let near = self.rows_and_columns(cells, reach.around(shifted), view);
                let unshifted_first = [1 - parity, parity].map(|bit| (near.left ^ bit) & 1);
                let starts: &[i32] = if columns { &unshifted_first } else { &[0] };
                for y in near.top..near.bottom {
                    for start in starts {
                        let row = (near.left + start..near.right).step_by(starts.len());
                        row.for_each(|x| visit(Point { x, y }));
                    }
                }
            }
        }
    }

    fn rows_and_columns(&self, cells: Area, reach: Area, view: Area) -> Area {
        let (pitch, reach) = (self.pitch(), reach.shifted(Point { x: 0, y: self.height }));
        let after = |edge: i32, reach: i32, pitch: i32| {
            edge.saturating_sub(reach).div_euclid(pitch).saturating_add(1)
        };
        cells.intersect(Area {
            left: after(view.left, reach.right, pitch.x),
            top: after(view.top, reach.bottom, pitch.y),
            right: after(view.right, reach.left, pitch.x),
            bottom: after(view.bottom, reach.top, pitch.y),
        })
    }
}

#[inline]
fn either_way(range: Range<i32>, backward: bool) -> impl Iterator<Item = i32> {
    let Range { start, end } = range;
    range.map(move |at| if backward { start + end - 1 - at } else { at })
}
