//! Operations that read the screen.

use super::*;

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
