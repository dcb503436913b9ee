//! The operations that ports of 8-bit games use, each checked against the port's own formula and
//! not through the reference. `s` is a source index and `d` the index that was on the screen.

mod blends;
mod geometry;
mod sprites;

use fastrand::Rng;
use rastrum_core::abi::*;
use rastrum_tests::*;

const SIZE: (i32, i32) = (64, 40);
/// Where sprites are drawn.
const AT: Rect = rect(9, 7, 32, 24);

/// A screen of random indices, a sprite that uses every index, and 256 random rows.
struct Port<'a> {
    rig: &'a mut Rig,
    rng: Rng,
    screen: Target,
    before: Bitmap,
    texels: Bitmap,
    rows: Rows,
    table: Table,
}

#[derive(Clone)]
struct Rows(Vec<u8>);

impl Rows {
    fn at(&self, row: u8, column: u8) -> u8 {
        self.0[usize::from(row) * 256 + usize::from(column)]
    }

    fn from_fn(entry: impl Fn(u8, u8) -> u8) -> Self {
        Self((0..=u16::MAX).map(|at| entry((at >> 8) as u8, at as u8)).collect())
    }
}

fn on_a_port(test: impl Fn(&mut Port, &Bitmap, &Rows)) {
    on_each_backend(|rig| {
        let mut rng = Rng::with_seed(8);
        let before = random::bitmap(&mut rng, Texels::Index, SIZE);
        let mut texels = Bitmap::indices((AT.width, AT.height), |x, y| (x + y * AT.width) as u8);
        rng.shuffle(&mut texels.bytes);
        // Zeros are common, since several games skip them.
        let rows = Rows((0..1 << 16).map(|_| rng.u8(..).saturating_sub(20)).collect());
        let (screen, table) = (rig.target(&before), rig.table(&rows.0));
        let mut port = Port { rig, rng, screen, before, texels, rows, table };
        let (texels, rows) = (port.texels.clone(), port.rows.clone());
        test(&mut port, &texels, &rows);
    });
}

impl Port<'_> {
    fn sprite(&mut self, key: Option<u8>) -> Quad {
        sprite(self.rig.keyed_image(&self.texels, key), AT.x, AT.y)
    }

    /// The sprite, with only the texels that `is_covered`.
    fn covered(&mut self, is_covered: impl Fn(i32, i32) -> bool) -> Quad {
        let texel = |x, y| [self.texels.index(x, y), is_covered(x, y).into(), 0, 0];
        let bitmap = Bitmap::from_fn(Texels::IndexCoverage, self.texels.size(), texel);
        sprite(self.rig.image(&bitmap), AT.x, AT.y)
    }

    /// A mask of the sprite's size.
    fn mask(&mut self, is_set: impl Fn(i32, i32) -> bool) -> Image {
        let texel = |x, y| [if is_set(x, y) { 255 } else { 0 }; 4];
        self.rig.image(&Bitmap::from_fn(Texels::Alpha, self.texels.size(), texel))
    }

    #[track_caller]
    fn check(&mut self, quads: &[Quad], formula: impl Fn(i32, i32, u8) -> u8) {
        self.rig.call(|renderer| renderer.draw_quads(self.screen.canvas, quads));
        self.check_area(AT, formula);
    }

    /// Fails unless `area` has become `formula` of its own column, row and `d`, and no more has changed.
    #[track_caller]
    fn check_area(&mut self, area: Rect, formula: impl Fn(i32, i32, u8) -> u8) {
        let expected = Bitmap::indices(SIZE, |x, y| {
            let d = self.before.index(x, y);
            if holds(area, x, y) { formula(x - area.x, y - area.y, d) } else { d }
        });
        self.rig.check_is(self.screen.image, &expected);
        self.before = expected;
    }
}

/// `value`, or `d` if that is `key`.
fn unless(key: u8, value: u8, d: u8) -> u8 {
    if value == key { d } else { value }
}

fn in_disc(x: i32, y: i32) -> bool {
    (x - 15).pow(2) + (y - 11).pow(2) < 90
}

fn block(index: u8) -> Quad {
    Quad { index, ..fill(AT, Color::default()) }
}
