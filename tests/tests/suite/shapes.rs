//! Lines, outlines, checkers and gradients, each against a list of its pixels.

use fastrand::Rng;
use rastrum_core::abi::*;
use rastrum_core::{Renderer, Result};
use rastrum_tests::random::{self, one_in, pick};
use rastrum_tests::*;

const SIZE: (i32, i32) = (67, 53);
const NEAR: Rect = rect(-20, -20, 100, 90);

/// A random target, whose paint shows a pixel that is drawn twice.
struct Page {
    target: Target,
    paint: Paint,
}

impl Page {
    fn new(rig: &mut Rig, rng: &mut Rng) -> Self {
        let texels = pick(rng, &[Texels::Rgba, Texels::Index]);
        let target = rig.target(&random::bitmap(rng, texels, SIZE));
        let table = if texels == Texels::Index {
            rig.table(&random::bytes(rng, 512))
        } else {
            Table::default()
        };
        if one_in(rng, 3) {
            let (x, y) = (random::real(rng, -9.0, 9.0), random::real(rng, -9.0, 9.0));
            rig.set_view(target, &View { x, y, zoom: random::zoom(rng), ..View::default() });
        }
        if one_in(rng, 3) {
            rig.push_clip(target, random::around(rng, rect(20, 20, 20, 20), (40, 30)));
        }
        let paint = Paint {
            table,
            index: 1,
            color: rgb(250, 130, 9),
            transparency: 100,
            ..Paint::default()
        };
        Self { target, paint }
    }

    #[track_caller]
    fn check(
        &self,
        rig: &mut Rig,
        draw: impl FnOnce(&mut Renderer, Canvas, &Paint) -> Result<()>,
        pixels: impl IntoIterator<Item = (i32, i32)>,
    ) {
        let Paint { table, index, color, transparency, .. } = self.paint;
        let dot = |(x, y)| Quad { table, index, transparency, ..fill(rect(x, y, 1, 1), color) };
        rig.call(|renderer| draw(renderer, self.target.canvas, &self.paint));
        rig.expect(self.target, &pixels.into_iter().map(dot).collect::<Vec<_>>());
        rig.check(self.target.image);
    }

    #[track_caller]
    fn check_lines(&self, rig: &mut Rig, lines: &[Line]) {
        self.check(
            rig,
            |renderer, canvas, paint| renderer.draw_lines(canvas, paint, lines),
            lines.iter().flat_map(line_pixels),
        );
    }
}

fn line_pixels(line: &Line) -> Vec<(i32, i32)> {
    let is_steep = (line.y1 - line.y0).abs() > (line.x1 - line.x0).abs();
    let major_first = |(x, y)| if is_steep { (y, x) } else { (x, y) };
    let (first, second) = (major_first((line.x0, line.y0)), major_first((line.x1, line.y1)));
    let (low, high) = (first.min(second), first.max(second));
    let (major, minor) = (high.0 - low.0, (high.1 - low.1).abs());
    let across = f64::from(line.width) * f64::from(major).hypot(minor.into()) / f64::from(major);
    let run = if line.width > 1 { across.round() as i32 } else { 1 };
    let (mut pixels, mut error, mut at) = (Vec::new(), major / 2, low.1);
    for along in low.0..=high.0 {
        let is_gap = line.dash > 0 && (along - first.0).abs() / line.dash % 2 == 1;
        if along != second.0 && !is_gap {
            pixels.extend((0..run).map(|n| major_first((along, at - run / 2 + n))));
        }
        error -= minor;
        if error < 0 {
            (error, at) = (error + major, at + (high.1 - low.1).signum());
        }
    }
    pixels
}

fn any_rect(rng: &mut Rng) -> Rect {
    let size = [(); 2].map(|()| pick(rng, &[0, 1, 2, 3, 9, 30, 31, 90]));
    random::around(rng, rect(10, 10, 40, 30), size.into())
}

#[test]
fn lines_in_all_eight_octants_and_of_no_length() {
    on_every_config(|rig| {
        rig.for_seeds(0..4, |rig, rng| {
            let spoke = |(x, y): (i32, i32)| Line {
                x0: 30,
                y0: 26,
                x1: 30 + 11 * x,
                y1: 26 + 11 * y,
                ..Line::default()
            };
            Page::new(rig, rng)
                .check_lines(rig, &points(rect(-2, -2, 5, 5)).map(spoke).collect::<Vec<_>>());
        });
    });
}

#[test]
fn a_line_draws_its_first_end_and_not_its_second() {
    let rig = &mut any_rig();
    for (x1, y1) in points(rect(0, 0, 9, 9)) {
        let (target, paint) =
            (rig.blank(Texels::Index, (9, 9)), Paint { index: 1, ..Paint::default() });
        let line = Line { x0: 4, y0: 4, x1, y1, ..Line::default() };
        rig.call(|renderer| renderer.draw_lines(target.canvas, &paint, &[line]));
        let (drawn, length) = (rig.read(target.image), (x1 - 4).abs().max((y1 - 4).abs()));
        assert_eq!((drawn.index(4, 4), drawn.index(x1, y1)), ((length > 0).into(), 0), "{line:?}");
        assert_eq!(i32::from(drawn.bytes.iter().sum::<u8>()), length, "{line:?}");
    }
}

#[test]
fn wide_dashed_and_clipped_lines() {
    on_each_backend(|rig| {
        rig.for_seeds(0..120, |rig, rng| {
            let page = Page::new(rig, rng);
            let line = |_| {
                let reach = pick(rng, &[3, 60, 60, 2000]);
                let Rect { x, y, .. } = random::around(rng, NEAR, (0, 0));
                let (dx, dy, back) =
                    (rng.i32(-reach..=reach), rng.i32(-reach..=reach), rng.i32(0..2));
                let (width, dash) = (pick(rng, &[0, 1, 2, 3, 8]), pick(rng, &[0, 0, 1, 4]));
                Line { x0: x - back * dx, y0: y - back * dy, x1: x + dx, y1: y + dy, width, dash }
            };
            page.check_lines(rig, &(0..8).map(line).collect::<Vec<_>>());
        });
    });
}

#[test]
fn fills_checkers_and_outlines_draw_each_pixel_once() {
    on_each_backend(|rig| {
        rig.for_seeds(0..80, |rig, rng| {
            let (page, area, thickness) =
                (Page::new(rig, rng), any_rect(rng), pick(rng, &[0, 1, 2, 5, 99]));
            page.check(
                rig,
                |renderer, canvas, paint| renderer.fill_rect(canvas, paint, area),
                points(area),
            );
            let even = points(area).filter(|(x, y)| (x - area.x + y - area.y) % 2 == 0);
            page.check(
                rig,
                |renderer, canvas, paint| renderer.fill_checker(canvas, paint, area),
                even,
            );
            let edge = thickness.max(1);
            let inner =
                rect(area.x + edge, area.y + edge, area.width - 2 * edge, area.height - 2 * edge);
            let border = points(area).filter(|&(x, y)| !holds(inner, x, y));
            page.check(
                rig,
                |renderer, canvas, paint| renderer.draw_outline(canvas, paint, area, thickness),
                border,
            );
        });
    });
}

#[test]
fn a_tiled_fill_repeats_its_source_from_its_own_corner() {
    on_each_backend(|rig| {
        let sheet = random::bitmap(&mut Rng::with_seed(1), Texels::Index, (20, 20));
        let (image, target) = (rig.image(&sheet), rig.blank(Texels::Index, SIZE));
        let tiled = Quad {
            source: rect(2, 3, 7, 5),
            width: 99,
            height: 99,
            flags: QUAD_REPEAT,
            ..sprite(image, -4, -1)
        };
        rig.draw(target, &[tiled]);
        rig.check_is(
            target.image,
            &Bitmap::indices(SIZE, |x, y| sheet.index(2 + (x + 4) % 7, 3 + (y + 1) % 5)),
        );
    });
}

/// Pixel `i` of `n` from `a` to `b`.
fn ramp(a: u8, b: u8, i: i32, n: i32) -> u8 {
    let step = (i32::from(b) - i32::from(a)) * 65536 / (n - 1).max(1);
    ((i32::from(a) * 65536 + 32768 + i * step) >> 16) as u8
}

#[test]
fn gradients_follow_the_manual() {
    on_each_backend(|rig| {
        rig.for_seeds(0..60, |rig, rng| {
            let Page { target, .. } = Page::new(rig, rng);
            let is_indexed = rig.reference.bitmap(target.image).texels.is_indexed();
            // Two in a row, since the second must not recolour the first.
            for flags in [0, GRADIENT_HORIZONTAL] {
                let (area, from_index, to_index) =
                    (any_rect(rng), random::byte(rng), random::byte(rng));
                let (from_color, to_color) = (random::color(rng), random::color(rng));
                let blend = if is_indexed { BLEND_OVER } else { rng.u8(..=BLEND_MULTIPLY) };
                let gradient = Gradient {
                    flags,
                    area,
                    from_color,
                    to_color,
                    from_index,
                    to_index,
                    blend,
                    ..Gradient::default()
                };
                rig.call(|renderer| renderer.fill_gradient(target.canvas, &gradient));
                let dot = |(x, y)| {
                    let (i, n) = if flags == 0 {
                        (y - area.y, area.height)
                    } else {
                        (x - area.x, area.width)
                    };
                    let k = u32::from(ramp(0, 255, i, n));
                    let [from, to] = [from_color, to_color]
                        .map(|end| bytemuck::cast::<_, [u8; 4]>(end).map(u32::from));
                    let color: [u8; 4] = std::array::from_fn(|c| {
                        ((from[c] * (255 - k) + to[c] * k + 127) / 255) as u8
                    });
                    Quad {
                        index: ramp(from_index, to_index, i, n),
                        blend,
                        ..fill(rect(x, y, 1, 1), bytemuck::cast(color))
                    }
                };
                rig.expect(target, &points(area).map(dot).collect::<Vec<_>>());
            }
            rig.check(target.image);
        });
    });
}

#[test]
fn a_replacing_gradient_writes_its_transparent_end() {
    on_each_backend(|rig| {
        let target = rig.target(&Bitmap::solid((1, 2), Color::WHITE));
        let gradient = Gradient {
            area: rect(0, 0, 1, 2),
            to_color: rgb(1, 2, 3),
            blend: BLEND_REPLACE,
            ..Gradient::default()
        };
        rig.call(|renderer| renderer.fill_gradient(target.canvas, &gradient));
        assert_eq!(rig.read(target.image).bytes, [0, 0, 0, 0, 1, 2, 3, 255]);
    });
}

#[test]
fn both_ends_of_the_longest_gradient_are_exact() {
    on_each_backend(|rig| {
        let target = rig.blank(Texels::Index, (MAX_IMAGE_SIDE, 1));
        for (from_index, to_index) in [(0, 255), (255, 0), (7, 8)] {
            let (flags, area) = (GRADIENT_HORIZONTAL, rect(0, 0, MAX_IMAGE_SIDE, 1));
            let gradient = Gradient { flags, area, from_index, to_index, ..Gradient::default() };
            rig.call(|renderer| renderer.fill_gradient(target.canvas, &gradient));
            let drawn = rig.read(target.image);
            assert_eq!(
                (drawn.index(0, 0), drawn.index(MAX_IMAGE_SIDE - 1, 0)),
                (from_index, to_index)
            );
        }
    });
}
