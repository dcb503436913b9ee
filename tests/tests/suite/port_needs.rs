//! The operations that ports of 8-bit games use, each checked against the port's own formula and
//! not through the reference. `s` is a source index and `d` the index that was on the screen.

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

#[test]
fn opaque_copy_of_a_sub_rectangle() {
    on_a_port(|port, s, _| {
        let quad = Quad { source: rect(3, 5, 20, 10), ..port.sprite(None) };
        port.check(&[quad], |x, y, d| if x < 20 && y < 10 { s.index(x + 3, y + 5) } else { d });
    });
}

#[test]
fn color_key() {
    on_a_port(|port, s, _| {
        for key in [0, 255] {
            let quad = port.sprite(Some(key));
            port.check(&[quad], |x, y, d| unless(key, s.index(x, y), d));
            port.check(&[block(key ^ 1)], |_, _, _| key ^ 1);
            port.check(&[Quad { flags: QUAD_KEY, key: 77, ..quad }], |x, y, d| {
                unless(77, s.index(x, y), d)
            });
            port.check(&[block(1)], |_, _, _| 1);
        }
    });
}

#[test]
fn a_magenta_palette_entry_as_a_second_key() {
    on_a_port(|port, s, _| {
        let remap =
            port.rig.table(&Rows::from_fn(|_, s| if s % 50 == 3 { 255 } else { s }).0[..256]);
        let quad = Quad { remap, flags: QUAD_KEY_REMAPPED, key: 255, ..port.sprite(None) };
        port.check(&[quad], |x, y, d| {
            if s.index(x, y) % 50 == 3 { d } else { unless(255, s.index(x, y), d) }
        });
    });
}

#[test]
fn the_remapped_key_applies_with_no_remap_too() {
    on_a_port(|port, s, _| {
        let quad = Quad { flags: QUAD_KEY_REMAPPED, key: 9, ..port.sprite(None) };
        port.check(&[quad], |x, y, d| unless(9, s.index(x, y), d));
    });
}

#[test]
fn coverage_apart_from_color() {
    on_a_port(|port, s, _| {
        // Between them, the two draws show all 256 indices.
        for inside in [true, false] {
            let quad = port.covered(|x, y| in_disc(x, y) == inside);
            port.check(&[quad], |x, y, d| if in_disc(x, y) == inside { s.index(x, y) } else { d });
        }
    });
}

#[test]
fn run_length_sprites_decode_to_index_and_coverage() {
    on_a_port(|port, _, _| {
        let runs = [(40, None), (3, Some(0)), (100, Some(255)), (1, None), (624, Some(7))];
        let pixels: Vec<Option<u8>> =
            runs.iter().flat_map(|&(count, run)| vec![run; count]).collect();
        let bytes =
            pixels.iter().flat_map(|run| [run.unwrap_or(0), run.is_some().into()]).collect();
        let decoded =
            Bitmap { width: AT.width, height: AT.height, texels: Texels::IndexCoverage, bytes };
        let quad = sprite(port.rig.image(&decoded), AT.x, AT.y);
        port.check(&[quad], |x, y, d| pixels[(y * AT.width + x) as usize].unwrap_or(d));
    });
}

#[test]
fn remap() {
    on_a_port(|port, s, r| {
        let quad = Quad { remap: port.table, remap_row: 3, ..port.sprite(None) };
        port.check(&[Quad { flags: QUAD_KEY_REMAPPED, ..quad }], |x, y, d| {
            unless(0, r.at(3, s.index(x, y)), d)
        });
        port.check(&[quad], |x, y, _| r.at(3, s.index(x, y)));
    });
}

#[test]
fn several_remaps_at_once_built_for_each_draw() {
    on_a_port(|port, s, ramps| {
        let recolored = |choice: u8, s: u8| {
            let ramp =
                [243, 202, 46].into_iter().zip(0..).find(|&(first, _)| s.wrapping_sub(first) < 12);
            ramp.map_or(s, |(first, number)| ramps.at(3 * choice + number, s - first))
        };
        let remap = port.rig.table(&[0; 256]);
        let quad = Quad { remap, flags: QUAD_CLIP, ..port.sprite(None) };
        for choice in 0..4 {
            port.rig.update_table(remap, 0, &Rows::from_fn(|_, s| recolored(choice, s)).0[..256]);
            let clip = Rect { x: AT.x + 8 * i32::from(choice), width: 8, ..AT };
            port.rig.draw(port.screen, &[Quad { clip, ..quad }]);
        }
        port.check_area(AT, |x, y, _| recolored(x as u8 / 8, s.index(x, y)));
    });
}

#[test]
fn light_level() {
    on_a_port(|port, s, l| {
        let quad = Quad { remap: port.table, ..port.sprite(None) };
        for level in [0, 15] {
            port.check(&[Quad { remap_row: level.into(), ..quad }], |x, y, _| {
                l.at(level, s.index(x, y))
            });
        }
        // Chained after a remap (here row 200), with the brightest indices exempt.
        let lit = |level, s| if s >= 240 { s } else { l.at(level, l.at(200, s)) };
        let remap = port.rig.table(&Rows::from_fn(lit).0);
        port.check(&[Quad { remap, remap_row: 6, ..quad }], |x, y, _| lit(6, s.index(x, y)));
    });
}

#[test]
fn solid_silhouette() {
    on_a_port(|port, _, _| {
        let quad = Quad { flags: QUAD_SILHOUETTE, index: 0, ..port.covered(in_disc) };
        port.check(&[quad], |x, y, d| if in_disc(x, y) { 0 } else { d });
    });
}

#[test]
fn outline() {
    const NEIGHBOURS: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
    on_a_port(|port, s, _| {
        let (quad, shadow) = (port.covered(in_disc), s.index(15, 2));
        for (flags, index) in [(QUAD_SILHOUETTE | QUAD_KEY, 5), (QUAD_SILHOUETTE, 6)] {
            let counts = |x, y| in_disc(x, y) && (flags & QUAD_KEY == 0 || s.index(x, y) != shadow);
            let quads = NEIGHBOURS.map(|(x, y)| Quad {
                x: AT.x + x,
                y: AT.y + y,
                flags,
                index,
                key: shadow,
                ..quad
            });
            port.check(&quads, |x, y, d| {
                if NEIGHBOURS.iter().any(|(dx, dy)| counts(x + dx, y + dy)) { index } else { d }
            });
        }
    });
}

#[test]
fn shadow_or_glass_sprite() {
    on_a_port(|port, _, r| {
        let quad =
            Quad { flags: QUAD_SILHOUETTE, index: 9, table: port.table, ..port.covered(in_disc) };
        port.check(&[quad], |x, y, d| if in_disc(x, y) { r.at(9, d) } else { d });
        let skipping = Quad { flags: QUAD_SILHOUETTE | QUAD_KEY_RESULT, ..quad };
        port.check(&[skipping], |x, y, d| if in_disc(x, y) { unless(0, r.at(9, d), d) } else { d });
    });
}

#[test]
fn filter_rectangles_stack_in_order() {
    on_a_port(|port, _, r| {
        let quads = [1, 2, 2].map(|row| Quad { table: port.table, ..block(row) });
        port.check(&quads, |_, _, d| r.at(2, r.at(2, r.at(1, d))));
    });
}

#[test]
fn blend_table_in_both_orientations() {
    on_a_port(|port, s, t| {
        let quad = Quad { table: port.table, ..port.sprite(None) };
        port.check(&[quad], |x, y, d| t.at(s.index(x, y), d));
        let table = port.rig.table(&Rows::from_fn(|s, d| t.at(d, s)).0);
        port.check(&[Quad { table, ..quad }], |x, y, d| t.at(d, s.index(x, y)));
        let remapped = Quad { remap: port.table, remap_row: 4, ..quad };
        port.check(&[remapped], |x, y, d| t.at(t.at(4, s.index(x, y)), d));
    });
}

#[test]
fn few_row_blend_table() {
    on_a_port(|port, s, t| {
        let water = Bitmap::indices(s.size(), |x, y| s.index(x, y) % 6);
        let (image, table) =
            (port.rig.keyed_image(&water, Some(0)), port.rig.table(&t.0[..5 * 256]));
        let quad =
            Quad { table, table_row: -1, flags: QUAD_KEY_RESULT, ..sprite(image, AT.x, AT.y) };
        port.check(&[quad], |x, y, d| match water.index(x, y) {
            0 => d,
            s => unless(0, t.at(s - 1, d), d),
        });
    });
}

#[test]
fn per_pixel_operation_plane() {
    on_a_port(|port, s, t| {
        let plane = Bitmap::indices(s.size(), |_, _| port.rng.u8(..16));
        let colors = port.covered(|x, y| plane.index(x, y) == 0);
        let rows = Bitmap::indices(s.size(), |x, y| plane.index(x, y).max(1));
        let effects =
            Quad { table: port.table, ..sprite(port.rig.keyed_image(&rows, Some(1)), AT.x, AT.y) };
        port.check(&[colors, effects], |x, y, d| match plane.index(x, y) {
            0 => s.index(x, y),
            1 => d,
            row => t.at(row, d),
        });
    });
}

#[test]
fn part_translucent_wall_tile() {
    on_a_port(|port, s, t| {
        let quad = port.sprite(None);
        let solid = Quad { mask: port.mask(|x, y| x < 2 * y), ..quad };
        let glass = Quad { mask: port.mask(|x, y| x >= 2 * y), table: port.table, ..quad };
        port.check(
            &[solid, glass],
            |x, y, d| if x < 2 * y { s.index(x, y) } else { t.at(s.index(x, y), d) },
        );
    });
}

#[test]
fn alpha_in_indexed_space() {
    on_a_port(|port, s, _| {
        let (palette, cube) =
            (random::bytes(&mut port.rng, 3 * 256), random::bytes(&mut port.rng, 1 << 18));
        let mixed = |a: usize, s: u8, d: u8| {
            let channel =
                |index: u8, c: usize| usize::from(palette[3 * usize::from(index) + c] / 4);
            cube[(0..3)
                .fold(0, |at, c| at * 64 + (channel(s, c) * a + channel(d, c) * (255 - a)) / 255)]
        };
        let table =
            port.rig.table(&[60, 200].map(|a| Rows::from_fn(|s, d| mixed(a, s, d)).0).concat());
        for (table_row, a) in [(0, 60), (256, 200)] {
            let quad = Quad { table, table_row, ..port.sprite(None) };
            port.check(&[quad], |x, y, d| mixed(a, s.index(x, y), d));
        }
    });
}

#[test]
fn mask_sprite() {
    on_a_port(|port, s, _| {
        let quad = Quad { mask: port.mask(in_disc), ..port.sprite(Some(0)) };
        port.check(&[quad], |x, y, d| {
            unless(0, s.index(x, y) & if in_disc(x, y) { 255 } else { 0 }, d)
        });
        // Any other mask is applied on the CPU, or is a remap if it is the same all over.
        let remap = port.rig.table(&Rows::from_fn(|mask, s| s & mask).0);
        let quad = Quad { remap, remap_row: 0x1c, flags: QUAD_KEY_REMAPPED, ..port.sprite(None) };
        port.check(&[quad], |x, y, d| unless(0, s.index(x, y) & 0x1c, d));
    });
}

#[test]
fn fill_and_checker_fill() {
    on_a_port(|port, _, _| {
        let canvas = port.screen.canvas;
        port.rig.call(|renderer| renderer.fill_rect(canvas, &Paint::default(), AT));
        port.check_area(AT, |_, _, _| 0);
        port.rig.push_clip(port.screen, rect(AT.x + 3, AT.y + 2, 99, 99));
        port.rig.call(|renderer| {
            renderer.fill_checker(canvas, &Paint { index: 4, ..Paint::default() }, AT)
        });
        port.check_area(AT, |x, y, d| if x >= 3 && y >= 2 && (x + y) % 2 == 0 { 4 } else { d });
    });
}

#[test]
fn line() {
    on_a_port(|port, _, _| {
        let line = Line { x0: AT.x, y0: AT.y, x1: AT.x + 10, y1: AT.y + 3, ..Line::default() };
        port.rig
            .call(|renderer| renderer.draw_lines(port.screen.canvas, &Paint::default(), &[line]));
        // The error starts at 5 and loses 3 for each pixel.
        let rows = [0, 0, 1, 1, 1, 1, 2, 2, 2, 3];
        port.check_area(AT, |x, y, d| if rows.get(x as usize) == Some(&y) { 0 } else { d });
    });
}

#[test]
fn flip_and_scale() {
    on_a_port(|port, s, _| {
        let quad = port.sprite(None);
        port.check(&[Quad { flags: QUAD_FLIP_X, ..quad }], |x, y, _| s.index(AT.width - 1 - x, y));
        let doubled = Quad { source: rect(0, 0, 16, 12), width: 32, height: 24, ..quad };
        port.check(&[doubled], |x, y, _| s.index(x / 2, y / 2));
        for (step, phase) in [(2, 0), (2, 1), (4, 0), (4, 3), (8, 5)] {
            let (width, height, u) =
                (AT.width / step, AT.height / step, i64::from(phase - step / 2) << 16);
            port.rig.draw(port.screen, &[Quad { width, height, u, v: u, ..quad }]);
            port.check_area(Rect { width, height, ..AT }, |x, y, _| {
                s.index(x * step + phase, y * step + phase)
            });
        }
    });
}

#[test]
fn scaled_column_and_span() {
    on_a_port(|port, _, l| {
        let flat = random::bitmap(&mut port.rng, Texels::Index, (64, 64));
        let texel = |u: i32, v: i32| l.at(7, flat.index(u >> 16 & 63, v >> 16 & 63));
        let (image, flags) = (port.rig.image(&flat), QUAD_STEPPED | QUAD_REPEAT);
        let lit = Quad { image, flags, remap: port.table, remap_row: 7, ..block(0) };
        let steps: Vec<[i32; 4]> = (0..32)
            .map(|_| [24, 24, 19, 19].map(|bits| port.rng.i32(-1 << bits..1 << bits)))
            .collect();

        let column = |(x, &[_, v, _, dv_dy]): (i32, &[i32; 4])| Quad {
            x: AT.x + x,
            width: 1,
            u: (x << 16).into(),
            v: v.into(),
            dv_dy,
            ..lit
        };
        port.check(&(0..).zip(&steps).map(column).collect::<Vec<_>>(), |x, y, _| {
            let [_, frac, _, step] = steps[x as usize];
            texel(x << 16, frac + y * step)
        });
        let span = |(y, &[u, v, du_dx, dv_dx]): (i32, &[i32; 4])| Quad {
            y: AT.y + y,
            height: 1,
            u: u.into(),
            v: v.into(),
            du_dx,
            dv_dx,
            ..lit
        };
        port.check(&(0..AT.height).zip(&steps).map(span).collect::<Vec<_>>(), |x, y, _| {
            let [u, v, du, dv] = steps[y as usize];
            texel(u + x * du, v + x * dv)
        });
    });
}

#[test]
fn bitmap_font() {
    on_a_port(|port, s, r| {
        let atlas = port.sprite(Some(0)).image;
        let desc = FontDesc {
            atlas,
            cell_width: 16,
            cell_height: 24,
            first_code: 65,
            ..FontDesc::default()
        };
        let font = port.rig.call(|renderer| renderer.create_font(&desc, &[]));
        let paint = Paint { remap: port.table, remap_row: 2, ..Paint::default() };
        let layout = TextLayout { font, x: AT.x, y: AT.y, ..TextLayout::default() };
        port.rig.call(|renderer| renderer.draw_text(port.screen.canvas, &paint, &layout, b"BA"));
        port.check_area(AT, |x, y, d| match s.index(x ^ 16, y) {
            0 => d,
            s => r.at(2, s),
        });
    });
}

#[test]
fn outline_font() {
    on_a_port(|port, coverage, t| {
        let mut between = |low: u8, high: u8| {
            let mask = port.mask(|x, y| coverage.index(x, y) > low && coverage.index(x, y) <= high);
            Quad { mask, ..block(12) }
        };
        let (solid, edge, unhinted) = (between(180, 255), between(60, 180), between(0, 255));
        port.check(&[solid, Quad { table: port.table, ..edge }], |x, y, d| {
            match coverage.index(x, y) {
                181.. => 12,
                61.. => t.at(12, d),
                _ => d,
            }
        });
        port.check(&[unhinted], |x, y, d| if coverage.index(x, y) > 0 { 12 } else { d });
    });
}
