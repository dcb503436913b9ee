//! Fills, lines, flips and scaling.

use super::*;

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
