//! Operations that choose which of a sprite's texels are drawn, and as what index.

use super::*;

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
