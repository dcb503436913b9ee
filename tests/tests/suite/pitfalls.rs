//! Faults that other renderers and ports have had, each as the scenario that shows it.

use crate::scanline::scene::Scene;
use fastrand::Rng;
use rastrum_core::abi::*;
use rastrum_tests::*;

const BLACK: Color = rgb(0, 0, 0);
const WHITE: Color = Color::WHITE;
const RED: Color = rgb(255, 0, 0);
const BLUE: Color = rgb(0, 0, 255);
const MAGENTA: Color = rgb(255, 0, 255);

fn bytes(color: Color) -> [u8; 4] {
    bytemuck::cast(color)
}

fn uploaded(rig: &Rig) -> u64 {
    rig.renderer.stats().uploaded_bytes
}

fn chequerboard(size: (i32, i32)) -> Bitmap {
    Bitmap::colors(size, |x, y| bytes(if (x + y) % 2 == 0 { WHITE } else { RED }))
}

#[test]
fn a_zoomed_floor_has_no_seams() {
    on_each_backend(|rig| {
        let diamond = Bitmap::colors((64, 32), |x, y| {
            let is_inside =
                [2 * y + x - 32, 2 * y - x + 32].iter().all(|side| (0..64).contains(side));
            if is_inside { bytes(BLUE) } else { [0; 4] }
        });
        let mut scene = Scene::new(32, 32);
        let floor = scene.sprite(sprite(rig.image(&diamond), 0, 0), 0);
        scene.tiles.iter_mut().for_each(|tile| tile.floor = floor);
        let (mut world, target) = (scene.world(rig), rig.blank(Texels::Rgba, (320, 200)));
        for step in (0..=50).map(f64::from) {
            let (zoom, viewport) = (0.5 + 0.07 * step, rect(0, 0, 320, 200));
            let view = View { x: -320.0 + 0.37 * step, y: 312.0 + 0.61 * step, zoom, viewport };
            rig.case = format!("zoom {zoom}");
            rig.set_view(target, &view);
            rig.clear(target, MAGENTA, 0);
            let list = scene.list_of(rig, &mut world, view);
            rig.call(|renderer| renderer.draw_quads(target.canvas, &list));
            rig.check_is(target.image, &Bitmap::solid((320, 200), BLUE));
        }
    });
}

/// Draws a quad smoothed and enlarged, upright and turned, and gives each picture to `check`.
fn smoothed(
    rig: &mut Rig,
    quad: Quad,
    scale: f64,
    background: Color,
    check: impl Fn(&Rig, &Bitmap),
) {
    for (filter, angle) in [(FILTER_LINEAR, 0.0), (FILTER_SHARP, 0.0), (FILTER_LINEAR, 20.0)] {
        let target = rig.target(&Bitmap::solid((120, 120), background));
        let place = Transform {
            x: 30.3,
            y: 5.6,
            scale_x: scale,
            scale_y: scale,
            angle,
            ..Transform::default()
        };
        let quad = rig.call(|renderer| renderer.transform(&place, &Quad { filter, ..quad }));
        rig.draw(target, &[quad]);
        let picture = rig.read(target.image);
        check(rig, &picture);
    }
}

#[test]
fn smoothing_does_not_bleed_across_a_sheet() {
    on_each_backend(|rig| {
        let image =
            rig.image(&Bitmap::colors((16, 8), |x, _| bytes(if x < 8 { RED } else { BLUE })));
        let red_half = Quad { image, source: rect(0, 0, 8, 8), ..Quad::default() };
        smoothed(rig, red_half, 7.3, BLACK, |_, picture| {
            let count =
                |color| picture.bytes.chunks(4).filter(|&pixel| pixel == bytes(color)).count();
            assert!(count(RED).abs_diff(58 * 58) < 130, "{} pixels are red", count(RED));
            assert_eq!(count(RED) + count(BLACK), 120 * 120);
        });
    });
}

#[test]
fn smoothing_leaves_no_fringe_at_a_keyed_or_transparent_edge() {
    on_each_backend(|rig| {
        let disc = |around| {
            Bitmap::colors((16, 16), |x, y| {
                if (x - 8).pow(2) + (y - 8).pow(2) < 40 { [255; 4] } else { around }
            })
        };
        let keyed = ImageDesc {
            flags: IMAGE_KEY,
            key_color: MAGENTA,
            width: 16,
            height: 16,
            ..ImageDesc::default()
        };
        let indices = Bitmap::indices((16, 16), |x, y| disc([0; 4]).index(x, y));
        let palette =
            rig.palette(&std::array::from_fn(|index| if index == 0 { MAGENTA } else { WHITE }));
        for image in [
            rig.create_image(&keyed, Some(&disc(bytes(MAGENTA)).bytes)),
            rig.image(&disc([0; 4])),
            rig.keyed_image(&indices, Some(0)),
        ] {
            let quad = Quad { image, palette, ..Quad::default() };
            smoothed(rig, quad, 3.5, WHITE, |rig, picture| {
                rig.assert_same(&Bitmap::solid((120, 120), WHITE), picture)
            });
            smoothed(rig, quad, 3.5, BLACK, |_, picture| {
                assert!(picture.bytes.chunks(4).any(|pixel| pixel == [255; 4]))
            });
        }
    });
}

#[test]
fn a_fence_is_the_same_everywhere_when_zoomed_out() {
    on_every_config(|rig| {
        let image =
            rig.keyed_image(&Bitmap::indices((64, 64), |x, y| (x % 2 * (y + 1)) as u8), Some(0));
        for shrink in [2, 4, 8] {
            let target = rig.blank(Texels::Index, (170, 90));
            let small = |n: i32| Quad {
                width: 64 / shrink,
                height: 64 / shrink,
                ..sprite(image, 41 * n, 50 + n)
            };
            rig.draw(target, &[0, 1, 2, 3].map(small));
            rig.set_view(target, &View { zoom: 1.0 / f64::from(shrink), ..View::default() });
            rig.draw(target, &[0, 1, 2, 3].map(|n| sprite(image, 71 * n, n)));
            rig.check(target.image);
        }
    });
}

#[test]
fn cycling_changes_only_its_indices_and_uploads_no_sprite() {
    const SPRITE_BYTES: u64 = 2000 * 32 * 32;
    on_each_backend(|rig| {
        let rng = &mut Rng::with_seed(1);
        let target = rig.blank(Texels::Rgba, (100, 80));
        let mut colors = random::opaque_colors(rng);
        let palette = rig.palette(&colors);
        let mut quads = Vec::new();
        for (x, y) in points(rect(0, 0, 50, 40)) {
            let image = rig.image(&random::bitmap(rng, Texels::Index, (32, 32)));
            quads.push(Quad {
                palette,
                source: rect(x % 30, y % 30, 2, 2),
                ..sprite(image, 2 * x, 2 * y)
            });
        }
        let indexed = rig.blank(Texels::Index, (100, 80));
        rig.draw(indexed, &quads);
        let indices = rig.read(indexed.image);
        let before = uploaded(rig);
        for frame in 0..600 {
            rig.rotate_palette(palette, 100, 16, 1);
            colors[100..116].rotate_right(1);
            let expected =
                Bitmap::colors((100, 80), |x, y| bytes(colors[usize::from(indices.index(x, y))]));
            // Most frames show the indexed picture again; some draw every sprite through the palette.
            if frame % 25 == 0 {
                rig.call(|renderer| renderer.draw_quads(target.canvas, &quads));
                rig.check_is(target.image, &expected);
            }
            let shown = rig.compose(
                (100, 80),
                BLACK,
                &[Layer { image: indexed.image, palette, ..Layer::default() }],
            );
            rig.assert_same(&expected, &shown);
        }
        let again = uploaded(rig) - before;
        assert!(again < SPRITE_BYTES / 20, "{again} bytes were uploaded");
    });
}

#[test]
fn a_grey_ramp_is_shown_as_its_own_bytes() {
    on_each_backend(|rig| {
        let ramp = Bitmap::colors((256, 1), |x, _| [x as u8, x as u8, x as u8, 255]);
        let palette =
            rig.palette(&std::array::from_fn(|grey| rgb(grey as u8, grey as u8, grey as u8)));
        for image in [rig.image(&ramp), rig.image(&Bitmap::indices((256, 1), |x, _| x as u8))] {
            let shown = rig.compose((256, 1), RED, &[Layer { image, palette, ..Layer::default() }]);
            rig.assert_same(&ramp, &shown);
        }
    });
}

#[test]
fn a_region_of_a_tall_sheet_crosses_any_limit() {
    on_every_config(|rig| {
        let sheet = Bitmap::colors((1024, 4096), |x, y| [x as u8, y as u8, (y >> 8) as u8, 255]);
        let (image, source) = (rig.image(&sheet), rect(900, 1748, 100, 600));
        let target = rig.blank(Texels::Rgba, (100, 600));
        rig.draw(target, &[Quad { image, source, ..Quad::default() }]);
        rig.check_is(target.image, &sheet.crop(source));
    });
}

#[test]
fn craters_show_at_once_stay_and_upload_only_their_own_area() {
    const SIDE: i32 = 12;
    on_each_backend(|rig| {
        let rng = &mut Rng::with_seed(2);
        let field = rig.image(&Bitmap::indices((4096, 2048), |_, _| 255));
        let screen = rig.blank(Texels::Index, (50 * SIDE, SIDE));
        rig.draw(screen, &[Quad { width: 50 * SIDE, height: SIDE, ..sprite(field, 0, 0) }]);
        rig.check(screen.image);
        let before = uploaded(rig);
        for frame in 0..100 {
            let carve = |n: i32| {
                let area = rect(rng.i32(0..4096 - SIDE), rng.i32(0..2048 - SIDE), SIDE, SIDE);
                rig.update_image(
                    field,
                    &Transfer { area, ..Transfer::default() },
                    &[frame; (SIDE * SIDE) as usize],
                );
                Quad { source: area, ..sprite(field, n * SIDE, 0) }
            };
            let quads: Vec<_> = (0..50).map(carve).collect();
            rig.draw(screen, &quads);
            rig.check(screen.image);
        }
        let (sent, carved) = (uploaded(rig) - before, (100 * 50 * SIDE * SIDE) as u64);
        assert!(sent <= 4 * carved, "{sent} bytes were uploaded for {carved} that changed");
        let whole = rig.blank(Texels::Index, (4096, 2048));
        rig.call(|renderer| renderer.draw_quads(whole.canvas, &[sprite(field, 0, 0)]));
        let drawn = rig.read(whole.image);
        rig.assert_same(rig.reference.bitmap(field), &drawn);
    });
}

#[test]
fn an_image_that_changes_in_mid_frame_is_drawn_as_it_was_each_time() {
    on_every_config(|rig| {
        for by_drawing in [false, true] {
            let (scratch, screen) =
                (rig.blank(Texels::Rgba, (8, 8)), rig.blank(Texels::Rgba, (16, 8)));
            for (x, color) in [(0, RED), (8, BLUE)] {
                match by_drawing {
                    true => rig.clear(scratch, color, 0),
                    false => rig.update_image(
                        scratch.image,
                        &Transfer::default(),
                        &Bitmap::solid((8, 8), color).bytes,
                    ),
                }
                rig.draw(screen, &[sprite(scratch.image, x, 0)]);
            }
            rig.check_is(
                screen.image,
                &Bitmap::colors((16, 8), |x, _| bytes(if x < 8 { RED } else { BLUE })),
            );
        }
    });
}

#[test]
fn an_odd_sized_picture_reads_back_top_row_first() {
    on_every_config(|rig| {
        let target = rig.blank(Texels::Rgba, (333, 77));
        let color = |x: i32, y: i32| rgb(x as u8, y as u8, (x >> 8) as u8);
        let pixels = || points(rect(0, 0, 333, 77));
        rig.draw(
            target,
            &pixels().map(|(x, y)| fill(rect(x, y, 1, 1), color(x, y))).collect::<Vec<_>>(),
        );
        assert!(
            rig.read(target.image)
                .bytes
                .into_iter()
                .eq(pixels().flat_map(|(x, y)| bytes(color(x, y))))
        );
    });
}

#[test]
fn integer_scaling_gives_exact_blocks_and_clean_bars() {
    on_each_backend(|rig| {
        let game = chequerboard((640, 480));
        let layer = Layer { image: rig.image(&game), fit: FIT_INTEGER, ..Layer::default() };
        let expected =
            Bitmap::colors((1920, 1080), |x, y| match holds(rect(320, 60, 1280, 960), x, y) {
                true => game.get((x - 320) / 2, (y - 60) / 2),
                false => bytes(BLUE),
            });
        let shown = rig.compose((1920, 1080), BLUE, &[layer]);
        rig.assert_same(&expected, &shown);
    });
}

#[test]
fn the_interface_keeps_its_scale_when_the_worlds_zoom_changes() {
    on_each_backend(|rig| {
        let (terrain, panel) = (
            random::bitmap(&mut Rng::with_seed(3), Texels::Rgba, (99, 99)),
            chequerboard((20, 10)),
        );
        let (terrain, world) = (rig.image(&terrain), rig.blank(Texels::Rgba, (140, 90)));
        let interface = Layer {
            image: rig.image(&panel),
            fit: FIT_SCALE,
            scale: 3.0,
            offset: point(7, 50),
            ..Layer::default()
        };
        for zoom in [1.5, 2.3] {
            rig.set_view(world, &View { zoom, ..View::default() });
            rig.clear(world, BLACK, 0);
            rig.draw(world, &[sprite(terrain, 0, 0)]);
            let shown = rig.compose(
                (140, 90),
                BLUE,
                &[Layer { image: world.image, ..Layer::default() }, interface],
            );
            let expected =
                Bitmap::colors((140, 90), |x, y| match holds(rect(7, 50, 60, 30), x, y) {
                    true => panel.get((x - 7) / 3, (y - 50) / 3),
                    false => rig.reference.bitmap(world.image).get(x, y),
                });
            rig.assert_same(&expected, &shown);
        }
    });
}

#[test]
fn each_output_filter_applies_at_once_and_nearest_is_exact_again() {
    on_each_backend(|rig| {
        let game = chequerboard((32, 20));
        let layer = Layer { image: rig.image(&game), ..Layer::default() };
        let show =
            |rig: &mut Rig, filter| rig.compose((104, 65), BLUE, &[Layer { filter, ..layer }]);
        let blurred =
            |picture: &Bitmap| picture.bytes.iter().filter(|byte| (1..255).contains(*byte)).count();
        let nearest = show(rig, FILTER_NEAREST);
        let before = uploaded(rig);
        let [linear, sharp, again] =
            [FILTER_LINEAR, FILTER_SHARP, FILTER_NEAREST].map(|filter| show(rig, filter));
        assert!(
            blurred(&linear) > blurred(&sharp) && blurred(&sharp) > 0 && blurred(&nearest) == 0
        );
        rig.assert_same(&nearest, &again);
        assert_eq!(uploaded(rig), before);
    });
}

#[test]
fn clips_images_palettes_and_blends_do_not_break_a_batch() {
    on_each_backend(|rig| {
        let rng = &mut Rng::with_seed(4);
        let mut session = random::Session::new(rig, rng, &[(Texels::Rgba, (90, 70))]);
        let (target, before) = (session.target(0), session.rig.renderer.stats().batches);
        for step in 0..20 {
            let quads = session.quads(0, 10, &random::Feature::ALL, 4);
            session.rig.push_clip(target, rect(step, step, 60, 50));
            session.rig.draw(target, &quads);
            session.rig.pop_clip(target);
        }
        session.check();
        assert_eq!(rig.renderer.stats().batches - before, 1);
    });
}
