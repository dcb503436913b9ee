//! Playfields: edits, queries, the three layers, wrapping and zoom.

use crate::stage::*;
use rastrum_core::abi::*;
use rastrum_core::playfield::{Cast, Field, fit, shake};
use rastrum_tests::{Bitmap, Config, Rig, holds, on_each_backend, point, points, random, rect};

const BOTH_WAYS: u32 = PLAYFIELD_WRAP_X | PLAYFIELD_WRAP_Y;

pub fn field(rig: &mut Rig, flags: u32, width: i32, height: i32) -> Field {
    Field::new(&mut rig.renderer, &PlayfieldDesc { flags, width, height, ..Default::default() })
        .unwrap()
}

/// The host's buffer, as it lies.
pub fn scenery(rig: &mut Rig, field: &Field) -> Bitmap {
    let texels = rig.renderer.texels(field.image()).unwrap();
    Bitmap::colors((texels.width, texels.height), |x, y| texels.texel(point(x, y)).to_le_bytes())
}

fn list(rig: &Rig, field: &Field, frame: &PlayfieldFrame, cast: Cast<'_>) -> Vec<Quad> {
    let mut list = Vec::new();
    field.fill(rig.renderer.images(), frame, cast, &mut list).unwrap();
    list
}

fn shown(rig: &mut Rig, field: &Field, frame: &PlayfieldFrame, cast: Cast<'_>) -> Bitmap {
    let list = list(rig, field, frame, cast);
    picture(rig, &frame.view, &list)
}

fn frame_of(area: Rect) -> PlayfieldFrame {
    PlayfieldFrame { view: view_of(area), ..PlayfieldFrame::default() }
}

#[test]
fn a_disc_of_radius_3_has_29_pixels_and_one_of_10_has_317() {
    let mut rig = any_rig();
    let (mut field, all) = (field(&mut rig, 0, 40, 40), rect(0, 0, 40, 40));
    for (center, radius, cleared) in
        [(20, 0, 1), (20, 3, 29), (20, 10, 317), (0, 3, 11), (-99, 3, 0)]
    {
        field.build(&mut rig.renderer, all, color_of(1)).unwrap();
        field.dig(&mut rig.renderer, point(center, center), radius).unwrap();
        assert_eq!(field.count_solid(&mut rig.renderer, all).unwrap(), 1600 - cleared);
    }
}

#[test]
fn solid_is_alpha_above_128_and_all_that_is_below_the_level() {
    let mut rig = any_rig();
    let mut field = field(&mut rig, 0, 10, 10);
    for (x, a) in [(8, 128), (9, 129)] {
        field.build(&mut rig.renderer, rect(x, 0, 1, 10), Color::new(9, 9, 9, a)).unwrap();
    }
    let pixels = [(8, 5), (9, 5), (10, 5), (-1, 5), (9, -1), (0, 9), (0, 10), (9, 500), (10, 10)];
    let solid =
        pixels.map(|(x, y)| field.count_solid(&mut rig.renderer, rect(x, y, 1, 1)).unwrap());
    assert_eq!(solid, [0, 1, 0, 0, 0, 0, 1, 1, 0]);
}

#[test]
fn stairs_are_clipped_to_the_level() {
    let mut rig = any_rig();
    let mut field = field(&mut rig, 0, 8, 2);
    let (x, y, stairs) = (2, 1, Color::new(136, 95, 17, 255));
    for part in [rect(x - 3, y, 7, 1), rect(x + 4, y - 1, 1, 2), rect(x + 5, y - 1, 2, 1)] {
        field.build(&mut rig.renderer, part, stairs).unwrap();
    }
    let is_step = |x: i32, y: i32| [b"      ##", b"####### "][y as usize][x as usize] == b'#';
    let expected =
        Bitmap::colors((8, 2), |x, y| if is_step(x, y) { bytemuck::cast(stairs) } else { [0; 4] });
    assert!(scenery(&mut rig, &field) == expected);
}

#[test]
fn stamps_go_over_behind_erase_and_stain() {
    let mut rig = any_rig();
    let (red, half_blue) = ([200, 0, 0, 255], [0, 0, 100, 128]);
    let image =
        rig.image(&Bitmap::colors((3, 2), |x, y| if x > 0 && y == 1 { half_blue } else { [0; 4] }));
    let level = rig.image(&Bitmap::colors((3, 1), |x, _| if x == 1 { [0; 4] } else { red }));
    for (mode, expected) in [
        (STAMP_OVER, [[100, 0, 100, 255], half_blue, red]),
        (STAMP_BEHIND, [red, half_blue, red]),
        (STAMP_ERASE, [[100, 0, 0, 127], [0; 4], red]),
        (STAMP_STAIN, [[100, 0, 100, 255], [0; 4], red]),
    ] {
        let mut field =
            Field::new(&mut rig.renderer, &PlayfieldDesc { image: level, ..Default::default() })
                .unwrap();
        let stamp = Stamp { image, mode, flags: QUAD_FLIP_X | QUAD_FLIP_Y, ..Stamp::default() };
        field.stamp(&mut rig.renderer, &stamp).unwrap();
        assert_eq!(scenery(&mut rig, &field).bytes, expected.concat(), "mode {mode}");
    }
}

#[test]
fn random_edits_and_queries_match_a_pixel_by_pixel_model() {
    on_each_backend(|rig| {
        rig.for_seeds(0..8, |rig, rng| {
            let (flags, width, height) = (rng.u32(..4), rng.i32(5..60), rng.i32(5..60));
            let (mut field, mut model) =
                (field(rig, flags, width, height), Bitmap::colors((width, height), |_, _| [0; 4]));
            let wrapped = |(x, y): (i32, i32)| {
                let x = if flags & PLAYFIELD_WRAP_X != 0 { x.rem_euclid(width) } else { x };
                (x, if flags & PLAYFIELD_WRAP_Y != 0 { y.rem_euclid(height) } else { y })
            };
            let (level, around) = (model.area(), rect(-70, -70, 200, 200));
            for step in 1..20 {
                let size = (rng.i32(0..70), rng.i32(0..70));
                let (area, radius) = (random::around(rng, level, size), rng.i32(0..14));
                let (changed, color): (Vec<_>, _) = if rng.bool() {
                    field.build(&mut rig.renderer, area, color_of(step)).unwrap();
                    (points(area).collect(), color_of(step))
                } else {
                    field.dig(&mut rig.renderer, point(area.x, area.y), radius).unwrap();
                    let disc = points(rect(-14, -14, 29, 29))
                        .filter(|(x, y)| x * x + y * y <= radius * radius);
                    (disc.map(|(x, y)| (area.x + x, area.y + y)).collect(), Color::default())
                };
                for (x, y) in changed.into_iter().map(wrapped).filter(|&(x, y)| holds(level, x, y))
                {
                    model.set(x, y, bytemuck::cast(color));
                }
                let asked = random::part(rng, around);
                let is_solid = |&(x, y): &(i32, i32)| {
                    (0..width).contains(&x) && (y >= height || y >= 0 && model.get(x, y)[3] > 128)
                };
                let solid = points(asked).map(wrapped).filter(is_solid).count() as u64;
                assert_eq!(
                    field.count_solid(&mut rig.renderer, asked).unwrap(),
                    solid,
                    "{}",
                    rig.case
                );

                let expected = Bitmap::colors((asked.width, asked.height), |x, y| {
                    let (x, y) = wrapped((asked.x + x, asked.y + y));
                    if holds(level, x, y) { model.get(x, y).max(BLACK) } else { BLACK }
                });
                let actual = shown(rig, &field, &frame_of(asked), Cast::default());
                rig.assert_same(&expected, &actual);
            }
            field.destroy(&mut rig.renderer).unwrap();
        });
    });
}

#[test]
fn craters_show_at_once_and_only_their_rectangles_are_uploaded() {
    on_each_backend(|rig| {
        let (mut field, mut rng) = (field(rig, 0, 4096, 2048), fastrand::Rng::with_seed(1));
        field.build(&mut rig.renderer, rect(0, 0, 4096, 2048), color_of(255)).unwrap();
        let address = rig.renderer.texels(field.image()).unwrap().words.as_ptr();
        let (window, mut centers) = (rect(2000, 1000, 64, 64), Vec::new());
        shown(rig, &field, &frame_of(window), Cast::default());
        let before = rig.renderer.stats().uploaded_bytes;
        for _ in 0..100 {
            centers.push(point(rng.i32(0..64), rng.i32(0..64)));
            let seen = centers.last().map(|at| point(window.x + at.x, window.y + at.y));
            for center in (0..49).map(|_| point(rng.i32(0..1990), rng.i32(0..2048))).chain(seen) {
                field.dig(&mut rig.renderer, center, 3).unwrap();
            }
            let picture = shown(rig, &field, &frame_of(window), Cast::default());
            let is_dug = |x: i32, y: i32| {
                centers.iter().any(|at| (at.x - x).pow(2) + (at.y - y).pow(2) <= 9)
            };
            assert!(
                points(picture.area())
                    .all(|(x, y)| (number_at(&picture, x, y) == 0) == is_dug(x, y))
            );
        }
        let (uploaded, dug) = (rig.renderer.stats().uploaded_bytes - before, 100 * 50 * 7 * 7 * 4);
        let expected =
            if matches!(rig.config(), Config::Software(..)) { 0..1 } else { dug / 2..dug * 5 / 4 };
        assert!(expected.contains(&uploaded), "{uploaded} bytes were uploaded for {dug}");
        assert_eq!(rig.renderer.texels(field.image()).unwrap().words.as_ptr(), address);
        field.destroy(&mut rig.renderer).unwrap();
    });
}

#[test]
fn a_sprite_and_a_line_across_the_corner_show_once_in_each_repeat() {
    on_each_backend(|rig| {
        for (width, height) in [(100, 80), (30, 22)] {
            let field = field(rig, BOTH_WAYS, width, height);
            // Translucent, so that a second draw would show.
            let sprite = fill(rect(width - 4, height - 3, 8, 6), Color::new(200, 0, 0, 128));
            let line = Line { x0: -5, y0: 4, x1: 5, y1: -6, ..Line::default() };
            let stroke = Stroke { line, color: Color::new(0, 200, 0, 128), ..Stroke::default() };
            let cast = Cast { sprites: &[sprite], strokes: &[stroke], bar: &[] };
            for area in [rect(0, 0, 100, 80), rect(-1037, 513, 100, 80)] {
                let expected = Bitmap::colors((100, 80), |x, y| {
                    let near = |at: i32, side: i32| (at + side / 2).rem_euclid(side) - side / 2;
                    let (x, y) = (near(area.x + x, width), near(area.y + y, height));
                    let red = if holds(rect(-4, -3, 8, 6), x, y) { 100 } else { 0 };
                    if x + y == -1 && (-5..5).contains(&x) {
                        [red / 2, 100, 0, 255]
                    } else {
                        [red, 0, 0, 255]
                    }
                });
                let actual = shown(rig, &field, &frame_of(area), cast);
                rig.assert_same(&expected, &actual);
            }
        }
    });
}

#[test]
fn the_background_and_the_bar_stay_while_the_rest_scrolls_and_shakes() {
    on_each_backend(|rig| {
        let mut field = field(rig, 0, 1000, 256);
        field.build(&mut rig.renderer, rect(100, 200, 50, 56), color_of(1)).unwrap();
        let (sprite, icon) =
            (fill(rect(120, 190, 9, 90), color_of(2)), fill(rect(-3, -3, 12, 12), color_of(3)));
        let cast = Cast { sprites: &[sprite], strokes: &[], bar: &[icon] };
        let (top_color, bottom_color) = (color_of(0x80_2010), color_of(0x20_f0ff));
        for (x, shake, height) in [(0, 0, 320), (77, 13, 320), (90, -9, 700), (5, 0, 65)] {
            let frame = PlayfieldFrame {
                top_color,
                bottom_color,
                bar_height: 64,
                shake,
                ..frame_of(rect(x, 0, 160, height))
            };
            let area = rect(0, 0, 160, height - 64);
            let expected = picture_by(rig, &view_of(rect(0, 0, 160, height)), |rig, canvas| {
                let sky = Gradient {
                    area,
                    from_color: top_color,
                    to_color: bottom_color,
                    ..Default::default()
                };
                let moved = |quad: Quad| Quad {
                    x: quad.x - x,
                    y: quad.y + shake,
                    clip: area,
                    flags: QUAD_CLIP,
                    ..quad
                };
                let ground = fill(rect(100, 200, 50, 56), color_of(1));
                let quads =
                    [moved(ground), moved(sprite), fill(rect(0, area.height, 9, 9), color_of(3))];
                rig.call(|renderer| {
                    renderer.fill_gradient(canvas, &sky).and(renderer.draw_quads(canvas, &quads))
                });
            });
            let actual = shown(rig, &field, &frame, cast);
            rig.assert_same(&expected, &actual);
        }
    });
}

#[test]
fn the_shake_dies_away_and_the_scroll_is_clamped() {
    assert_eq!([0, 1, 2, 3, 4, 6, 14, 15, u32::MAX].map(shake), [20, 8, -6, -10, -6, 5, 0, 0, 0]);
    let mut rig = any_rig();
    for (flags, x, y, expected) in [
        (0, -5.0, 9.0, (0, 0)),
        (0, 33.7, 0.0, (33, 0)),
        (0, 900.0, -3.0, (520, 0)),
        (BOTH_WAYS, 900.5, -3.0, (900, -3)),
    ] {
        let view = View { x, y, zoom: 2.0, viewport: rect(0, 0, 960, 640) };
        let frame = PlayfieldFrame { view, bar_height: 64, ..PlayfieldFrame::default() };
        assert_eq!(
            field(&mut rig, flags, 1000, 256).clamp_scroll(&frame).unwrap(),
            point(expected.0, expected.1)
        );
    }
}

#[test]
fn the_zoom_is_the_tables() {
    let fits = [320, 480, 540, 640, 720, 768, 900, 1024, 1080, 1200, 1536]
        .map(|height| fit(1001, height, 0).unwrap());
    assert_eq!(fits.map(|fit| fit.zoom), [1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4]);
    assert_eq!(
        fits.map(|fit| fit.rows_used),
        [320, 320, 320, 640, 640, 640, 640, 960, 960, 960, 1280]
    );
    assert_eq!([fits[0].width, fits[3].width, fits[7].width], [1001, 501, 334]);
    assert_eq!(fit(100, 200, 0).unwrap(), PlayfieldFit { zoom: 1, width: 100, rows_used: 200 });
    assert_eq!(fit(100, 1080, 384).unwrap().zoom, 2);
}

fn hills(rig: &mut Rig, flags: u32) -> Field {
    let mut field = field(rig, flags, 200, 256);
    let hill = Terrain { area: rect(0, 150, 200, 106), style: TERRAIN_MOUNTAIN, seed: 3 };
    field.set_terrain(&mut rig.renderer, &[hill]).unwrap();
    field
}

#[test]
fn at_a_whole_zoom_text_is_as_pixelated_as_the_rest() {
    on_each_backend(|rig| {
        let field = hills(rig, 0);
        let mut at = |window_height| {
            let PlayfieldFit { zoom, width, rows_used } =
                fit(120 * (window_height / 320), window_height, 0).unwrap();
            let view = View {
                x: 31.0,
                y: 0.0,
                zoom: zoom.into(),
                viewport: rect(0, 0, width * zoom, rows_used),
            };
            let frame = PlayfieldFrame {
                view,
                bar_height: 64,
                top_color: color_of(0xff_0000),
                ..Default::default()
            };
            let list = list(rig, &field, &frame, Cast::default());
            picture_by(rig, &view, |rig, canvas| {
                let (paint, layout) = (
                    Paint { color: Color::WHITE, ..Default::default() },
                    TextLayout { x: 40, y: 270, ..Default::default() },
                );
                rig.call(|all| {
                    all.draw_quads(canvas, &list)
                        .and(all.draw_text(canvas, &paint, &layout, b"Out 12"))
                });
            })
        };
        let plain = at(320);
        assert!(plain.crop(rect(0, 256, 120, 64)).bytes.as_chunks().0.contains(&[255; 4]));
        for (height, zoom) in [(720, 2), (1080, 3)] {
            assert!(
                at(height)
                    == Bitmap::colors((120 * zoom, 320 * zoom), |x, y| plain
                        .get(x / zoom, y / zoom))
            );
        }
        assert_eq!(scenery(rig, &field).size(), (200, 256));
    });
}

#[test]
fn any_view_is_a_crop_or_a_scaling_of_a_larger_one() {
    any_rig().for_seeds(0..8, |rig, rng| {
        let (field, area) = (hills(rig, rng.u32(..4)), rect(-150, -90, 500, 400));
        let sprites: Vec<_> = (1..30)
            .map(|tag| fill(random::around(rng, area, (40, 25)), color_of(8 * tag)))
            .collect();
        let line = Line { x0: -20, y0: 30, x1: 260, y1: 170, width: 3, dash: 5 };
        let cast = Cast {
            sprites: &sprites,
            strokes: &[Stroke { line, color: Color::WHITE, ..Default::default() }],
            bar: &[],
        };
        check_crops_and_zooms(rig, rng, area, |rig, view| {
            list(rig, &field, &PlayfieldFrame { view, ..Default::default() }, cast)
        });
    });
}

#[test]
fn picks_agree_with_the_picture() {
    let mut rig = any_rig();
    let mut field = field(&mut rig, PLAYFIELD_WRAP_X, 70, 60);
    field.build(&mut rig.renderer, rect(0, 30, 70, 30), color_of(1)).unwrap();
    field.dig(&mut rig.renderer, point(0, 35), 12).unwrap();
    let tagged = |tag, area| Quad { tag, ..fill(area, color_of(tag)) };
    let cast = Cast {
        sprites: &[tagged(2, rect(60, 20, 20, 50))],
        strokes: &[],
        bar: &[tagged(3, rect(4, 4, 30, 9))],
    };
    let view = View { zoom: 2.0, ..view_of(rect(-30, 0, 300, 160)) };
    let frame =
        PlayfieldFrame { view, flags: FRAME_PICK_SCENERY, bar_height: 20, ..Default::default() };
    let list = list(&rig, &field, &frame, cast);
    check_picks(&mut rig, &view, &list, |hit| {
        assert_eq!(hit.role as u8, [ROLE_SCENERY, 0, ROLE_ENTITY, ROLE_BAR][hit.tag as usize]);
        color_of(hit.tag.max(1))
    });
}
