//! The map's own attributes, and the size of its picture.

use crate::grid::{Grid, Layout};
use crate::map::{Content, Map};
use crate::model::Description;
use crate::syntax::Node;
use rastrum_core::abi::*;
use rastrum_core::area::Area;
use rastrum_core::scene::Projection;
use rastrum_core::{Result, limit, require};

const ORIENTATIONS: [(&str, TiledOrientation); 4] = [
    ("orthogonal", TILED_ORTHOGONAL),
    ("isometric", TILED_ISOMETRIC),
    ("staggered", TILED_STAGGERED),
    ("hexagonal", TILED_HEXAGONAL),
];

const RENDER_ORDERS: [(&str, Layout); 4] = [
    ("right-down", Layout::Orthogonal { leftward: false, upward: false }),
    ("right-up", Layout::Orthogonal { leftward: false, upward: true }),
    ("left-down", Layout::Orthogonal { leftward: true, upward: false }),
    ("left-up", Layout::Orthogonal { leftward: true, upward: true }),
];

/// All of the description that needs no layer, and the grid.
pub(super) fn read(root: &Node) -> Result<(Description, Grid)> {
    let orientation = root.choice("orientation", &ORIENTATIONS)?;
    let is_infinite = root.flag("infinite")?.unwrap_or(false);
    let (columns, rows): (i32, i32) = (root.required("width")?, root.required("height")?);
    let least = i32::from(!is_infinite);
    require!(columns.min(rows) >= least, "the map is {columns}x{rows}, must be at least 1x1");
    limit!("the map's longer side", columns.max(rows), MAX_MAP_SIDE);

    let (width, height): (i32, i32) = (root.required("tilewidth")?, root.required("tileheight")?);
    let is_staggered = matches!(orientation, TILED_STAGGERED | TILED_HEXAGONAL);
    let unit = if is_staggered { 2 } else { 1 };
    require!(
        width.min(height) >= unit,
        "the tile is {width}x{height}, must be at least {unit}x{unit}"
    );
    let projection = Projection::new(width, height)?;
    let layout = match orientation {
        TILED_ORTHOGONAL => root.choice("renderorder", &RENDER_ORDERS)?,
        TILED_ISOMETRIC => Layout::Isometric { projection, rows },
        _ => {
            let side = root.whole("hexsidelength")?.filter(|_| orientation == TILED_HEXAGONAL);
            let side: i32 = side.unwrap_or(0);
            require!(side >= 0, "hexsidelength is {side}: a size cannot be negative");
            limit!("hexsidelength", side, MAX_TILE_SIDE);
            Layout::Staggered {
                columns: root.choice("staggeraxis", &[("y", false), ("x", true)])?,
                parity: root.choice("staggerindex", &[("odd", 1), ("even", 0)])?,
                side,
            }
        }
    };
    let description = Description {
        orientation,
        is_infinite,
        cells: Rect::new(0, 0, columns, rows),
        tile_width: width,
        tile_height: height,
        background: root.color("backgroundcolor")?.unwrap_or_default(),
        parallax_origin: root.pair(["parallaxoriginx", "parallaxoriginy"], 0.0)?,
        ..Description::default()
    };
    Ok((description, Grid { layout, width: width / unit * unit, height: height / unit * unit }))
}

/// Finds an infinite map's cells, and any map's picture. Hidden layers count.
pub(super) fn measure(map: &mut Map) {
    if map.description.is_infinite {
        let used = map.contents.iter().fold(Area::default(), |all, content| match content {
            Content::Tiles { cells, .. } => all.union(cells.bounds),
            _ => all,
        });
        map.description.cells = if used.is_empty() { Rect::new(0, 0, 1, 1) } else { used.into() };
    }
    let unmoved = map.grid.picture(map.description.cells.into());
    let mut bounds = unmoved;
    for layer in map.layers.iter().filter(|layer| layer.kind != TILED_LAYER_GROUP) {
        for round in [f64::floor, f64::ceil] {
            let [x, y] = layer.look.offset.map(|offset| round(offset) as i32);
            bounds = bounds.around(unmoved.shifted(Point { x, y }));
        }
    }
    map.description.bounds = bounds.into();
}
