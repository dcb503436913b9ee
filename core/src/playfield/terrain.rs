//! The three styles of terrain. All is integer arithmetic but the mountain's bell, which comes from
//! a software `exp`, so a seed gives the same bytes everywhere.

use crate::abi::*;
use crate::area::Area;

/// Heights are in 1/65536 pixels.
const ONE: i64 = 1 << 16;

const fn opaque(r: u8, g: u8, b: u8) -> u32 {
    Color::new(r, g, b, 255).premultiplied()
}

const LIGHT_GRASS: u32 = opaque(119, 153, 0);
const DARK_GRASS: u32 = opaque(34, 102, 34);
const ROCK: [u32; 4] =
    [opaque(102, 0, 0), opaque(136, 34, 17), opaque(170, 85, 17), opaque(204, 119, 0)];

/// The size of a cell of the rock's noise, in pixels.
const ROCK_CELL: Point = Point { x: 10, y: 5 };
/// Distances in the rock are in this many parts of a cell.
const ROCK_STEPS: i32 = 40;
/// `(1 - distance)^8` by squared distance, up to one cell. The least is 1, for beyond that.
static ROCK_WEIGHTS: [u64; (ROCK_STEPS * ROCK_STEPS) as usize] = {
    let mut weights = [0; _];
    let mut square = 0;
    while square < weights.len() {
        let nearness = 256 - ((square as u64) << 16).isqrt() / ROCK_STEPS as u64;
        weights[square] = (nearness.pow(4) >> 12).pow(2) + 1;
        square += 1;
    }
    weights
};

/// Bits that look random, and depend on the two numbers alone.
fn hash(a: u32, b: u32) -> u64 {
    let mut bits = (u64::from(a) << 32 | u64::from(b)).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// The rows at which each band of one column of grass starts.
struct Column {
    surface: i32,
    lower_grass: i32,
    rock: i32,
}

/// Paints one rectangle.
pub(super) struct Painter {
    area: Area,
    /// Empty for ice.
    columns: Vec<Column>,
}

impl Painter {
    pub fn new(&Terrain { area, style, seed }: &Terrain) -> Self {
        let mut wander = 0;
        let column = |i: i32| {
            let bits = hash(seed, i as u32);
            let [a, b, c] = [0, 16, 32].map(|shift| i64::from((bits >> shift) as u16));
            wander += 2 * a - ONE;
            let from_peak = f64::from(i) - 0.7 * f64::from(area.width);
            let bell = match style {
                TERRAIN_MOUNTAIN => 100.0 * libm::exp(-from_peak * from_peak / 4000.0),
                _ => 0.0,
            };
            let surface = area.y + (wander - (bell * ONE as f64) as i64).div_euclid(ONE) as i32;
            let below = |depth: i64| surface + ((depth + ONE - 1) / ONE) as i32;
            let light = ONE + 4 * b;
            Column { surface, lower_grass: below(light), rock: below(light + ONE + 3 * c) }
        };
        let count = if style == TERRAIN_ICE { 0 } else { area.width };
        Self { area: area.into(), columns: (0..count).map(column).collect() }
    }

    /// The pixels that it can paint: a surface may rise above its rectangle.
    pub fn reach(&self) -> Area {
        let highest = self.columns.iter().map(|column| column.surface).min();
        Area { top: highest.unwrap_or(self.area.top), ..self.area }
    }

    /// Paints a run of pixels that lies within its reach.
    pub fn paint_row(&self, from: Point, row: &mut [u32]) {
        let (y, mut rock) = (from.y, Rock::default());
        for (x, pixel) in (from.x..).zip(row) {
            *pixel = match self.columns.get((x - self.area.left) as usize) {
                None => ice(x - self.area.left, y - self.area.top),
                Some(column) if y < column.surface => *pixel,
                Some(column) if y >= column.rock => rock.color(Point { x, y }),
                Some(column) if y > column.surface && y < column.lower_grass => LIGHT_GRASS,
                Some(_) => DARK_GRASS,
            };
        }
    }
}

fn ice(i: i32, j: i32) -> u32 {
    match (i % 32, j % 16) {
        (0, _) | (_, 0) => opaque(204, 255, 255),
        (31, _) | (_, 15) => opaque(0, 32, 128),
        _ if (i + j) & 20 == 20 => opaque(150, 224, 255),
        _ => opaque(64, 160, 224),
    }
}

/// Voronoi-like noise, with the points around the last cell that was asked about.
#[derive(Default)]
struct Rock {
    cell: Option<Point>,
    /// From that cell's corner, each with its value. Points further off have no weight.
    points: [(Point, u64); 9],
}

impl Rock {
    fn color(&mut self, pixel: Point) -> u32 {
        let cell = Point { x: pixel.x.div_euclid(ROCK_CELL.x), y: pixel.y.div_euclid(ROCK_CELL.y) };
        if self.cell.replace(cell) != Some(cell) {
            self.points = std::array::from_fn(|index| {
                let (dx, dy) = (index as i32 % 3 - 1, index as i32 / 3 - 1);
                let bits = hash((cell.x + dx) as u32, (cell.y + dy) as u32);
                let along = |cells: i32, bits: u64| {
                    cells * ROCK_STEPS + i32::from(bits as u16) % ROCK_STEPS
                };
                (Point { x: along(dx, bits), y: along(dy, bits >> 16) }, bits >> 56)
            });
        }
        let x = (pixel.x - cell.x * ROCK_CELL.x) * (ROCK_STEPS / ROCK_CELL.x);
        let y = (pixel.y - cell.y * ROCK_CELL.y) * (ROCK_STEPS / ROCK_CELL.y);
        let (mut sum, mut total) = (0, 0);
        for (point, value) in self.points {
            let square = (point.x - x).pow(2) + (point.y - y).pow(2);
            let weight = ROCK_WEIGHTS[(square as usize).min(ROCK_WEIGHTS.len() - 1)];
            (sum, total) = (sum + weight * value, total + weight);
        }
        ROCK[[64, 128, 192].iter().filter(|&&band| sum >= band * total).count()]
    }
}
