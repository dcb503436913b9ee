//! Layers composed into the game's memory, and the way back for the pointer.

use fastrand::Rng;
use rastrum_core::abi::*;
use rastrum_tests::random::{self, one_in, pick};
use rastrum_tests::reference::{COLOR_FORMATS, pixel_size};
use rastrum_tests::*;

fn output((width, height): (i32, i32)) -> Output {
    Output { width, height, ..Output::default() }
}

#[test]
fn each_fit_gives_its_rectangle() {
    let rig = &mut any_rig();
    let square = Layer { image: rig.blank(Texels::Rgba, (320, 200)).image, ..Layer::default() };
    let four_by_three = Layer { aspect_width: 4, aspect_height: 3, ..square };
    let boxed = Layer { area: rect(100, 50, 660, 400), offset: point(3, -2), ..square };
    for (layer, fit, size, expected) in [
        (square, FIT_ASPECT, (1920, 1080), rect(96, 0, 1728, 1080)),
        (square, FIT_ASPECT, (641, 480), rect(0, 39, 641, 401)),
        (square, FIT_ASPECT, (1, 1), rect(0, 0, 1, 1)),
        (four_by_three, FIT_ASPECT, (1920, 1080), rect(240, 0, 1440, 1080)),
        (square, FIT_INTEGER, (1921, 1081), rect(160, 40, 1600, 1000)),
        (square, FIT_INTEGER, (160, 200), rect(0, 50, 160, 100)),
        (four_by_three, FIT_INTEGER, (1920, 1200), rect(160, 0, 1600, 1200)),
        (four_by_three, FIT_INTEGER, (1920, 1080), rect(320, 40, 1280, 1000)),
        (four_by_three, FIT_STRETCH, (777, 55), rect(0, 0, 777, 55)),
        (square, FIT_SCALE, (50, 50), rect(0, 0, 320, 200)),
        (
            Layer { scale: 1.5, source: rect(9, 9, 11, 20), ..square },
            FIT_SCALE,
            (50, 50),
            rect(0, 0, 17, 30),
        ),
        (boxed, FIT_INTEGER, (1920, 1080), rect(113, 48, 640, 400)),
        (Layer { scale: 2.0, ..boxed }, FIT_SCALE, (1920, 1080), rect(103, 48, 640, 400)),
    ] {
        let placed =
            rig.call(|renderer| renderer.place_layer(&output(size), &Layer { fit, ..layer }));
        assert_eq!(placed, expected, "fit {fit} in {size:?}");
    }
}

fn random_layer(rig: &mut Rig, rng: &mut Rng, whole: Rect) -> Layer {
    let format = pick(
        rng,
        &[FORMAT_INDEX8, FORMAT_INDEX8, FORMAT_INDEX8_COVERAGE, FORMAT_RGBA8, FORMAT_RGB565],
    );
    let size = (rng.i32(1..=whole.width / 2 + 9), rng.i32(1..=whole.height / 2 + 9));
    let (aspect_width, aspect_height) = pick(rng, &[(0, 0), (0, 0), (4, 3), (5, 9)]);
    let shake = pick(rng, &[0, 0, 9]);
    Layer {
        image: random::image(rig, rng, format, size),
        palette: rig.palette(&random::colors(rng)),
        scale: random::zoom(rng),
        source: if one_in(rng, 3) {
            random::part(rng, rect(0, 0, size.0, size.1))
        } else {
            Rect::default()
        },
        area: if one_in(rng, 3) {
            random::around(rng, whole, (whole.width, whole.height))
        } else {
            Rect::default()
        },
        offset: point(rng.i32(-shake..=shake), rng.i32(-shake..=shake)),
        aspect_width,
        aspect_height,
        fit: rng.u8(..=FIT_SCALE),
        filter: rng.u8(..=FILTER_SHARP),
        transparency: if one_in(rng, 4) { random::byte(rng) } else { 0 },
        reserved: 0,
    }
}

/// The reference's picture: each layer as the quad that the manual gives for it.
fn expected_picture(rig: &mut Rig, output: &Output, layers: &[Layer]) -> Image {
    let target = rig.target(&Bitmap::solid((output.width, output.height), output.background));
    for layer in layers {
        let Layer { image, palette, source, transparency, .. } = *layer;
        let placed = rig.call(|renderer| renderer.place_layer(output, layer));
        let texels = rig.reference.bitmap(image).part(source);
        let is_whole = placed.width % texels.width == 0 && placed.height % texels.height == 0;
        let filter =
            if layer.filter == FILTER_SHARP && is_whole { FILTER_NEAREST } else { layer.filter };
        let clip = rig.reference.bitmap(target.image).part(layer.area);
        let quad = Quad {
            image,
            palette,
            source,
            transparency,
            filter,
            clip,
            flags: QUAD_CLIP,
            ..fill(placed, Color::default())
        };
        rig.expect(target, &[quad]);
    }
    target.image
}

/// Composes random layers in each format, into buffers that are padded or start at any address.
fn check_composition(rig: &mut Rig, rng: &mut Rng, size: (i32, i32)) {
    let whole = rect(0, 0, size.0, size.1);
    let layers: Vec<_> = (0..rng.usize(..4)).map(|_| random_layer(rig, rng, whole)).collect();
    let output = Output { background: random::color(rng), ..output(size) };
    let picture = expected_picture(rig, &output, &layers);
    for format in COLOR_FORMATS {
        let row = size.0 as usize * pixel_size(format);
        let (pitch, start) = (row + pick(rng, &[0, 0, 4, 64, 3]), pick(rng, &[0, 0, 4, 8, 1, 2]));
        let used = start..start + pitch * (size.1 as usize - 1) + row;
        let mut expected = Bitmap::indices((pitch as i32, size.1 + 9), |x, _| x as u8);
        let mut actual = expected.clone();
        let pitch = pitch as u32;
        let transfer = Transfer { format, pitch, ..Transfer::default() };
        rig.reference.read_image(picture, &transfer, &mut expected.bytes[used.clone()]);
        rig.call(|renderer| {
            renderer.compose(&Output { format, pitch, ..output }, &layers, &mut actual.bytes[used])
        });
        assert_same(
            &format!("{} {}, bytes of format {format}", rig.config(), rig.case),
            &expected,
            &actual,
        );
    }
}

#[test]
fn every_fit_filter_and_format() {
    on_every_config(|rig| {
        rig.for_seeds(0..30, |rig, rng| {
            let size = (rng.i32(1..130), rng.i32(1..90));
            check_composition(rig, rng, size);
        });
    });
}

#[test]
fn outputs_large_enough_for_threads() {
    on_every_config(|rig| rig.for_seeds(0..3, |rig, rng| check_composition(rig, rng, (703, 401))));
}

#[test]
fn a_layer_shows_what_was_just_drawn_on_it() {
    on_each_backend(|rig| {
        let target = rig.blank(Texels::Index, (4, 3));
        let palette = rig.palette(&std::array::from_fn(|index| rgb(index as u8, 0, 0)));
        for index in 1..4 {
            rig.clear(target, Color::default(), index);
            let shown = rig.compose(
                (8, 6),
                Color::WHITE,
                &[Layer { image: target.image, palette, ..Layer::default() }],
            );
            rig.assert_same(&Bitmap::solid((8, 6), rgb(index, 0, 0)), &shown);
        }
    });
}

#[test]
fn the_pointer_maps_to_the_texel_that_is_shown() {
    any_rig().for_seeds(0..100, |rig, rng| {
        let whole = rect(0, 0, rng.i32(1..90), rng.i32(1..70));
        let (size, layer) = ((whole.width, whole.height), random_layer(rig, rng, whole));
        let places = Bitmap::colors(rig.reference.bitmap(layer.image).size(), |x, y| {
            [x as u8, y as u8, 1, 255]
        });
        let layer =
            Layer { image: rig.image(&places), filter: FILTER_NEAREST, transparency: 0, ..layer };
        let shown = rig.compose(size, Color::default(), &[layer]);
        let texel_at = |x, y| rig.renderer.layer_texel(&output(size), &layer, point(x, y)).unwrap();
        let placed = rig.renderer.place_layer(&output(size), &layer).unwrap();
        for (x, y) in points(whole) {
            let ((texel, is_shown), [column, row, drawn, _]) = (texel_at(x, y), shown.get(x, y));
            assert_eq!(is_shown, drawn == 1, "{} at ({x}, {y})", rig.case);
            let closest = texel_at(
                x.clamp(placed.x, placed.x + placed.width - 1),
                y.clamp(placed.y, placed.y + placed.height - 1),
            );
            let expected = if is_shown { point(column.into(), row.into()) } else { closest.0 };
            assert_eq!(texel, expected, "{} at ({x}, {y})", rig.case);
        }
    });
}

#[test]
fn the_corners_of_a_game_map_back_at_each_display_scale() {
    let rig = &mut any_rig();
    let layer = Layer { image: rig.blank(Texels::Rgba, (640, 480)).image, ..Layer::default() };
    for (width, height) in [(640, 480), (960, 720), (1280, 960)] {
        let texel_at =
            |x, y| rig.renderer.layer_texel(&output((width, height)), &layer, point(x, y)).unwrap();
        assert_eq!(texel_at(0, 0), (point(0, 0), true));
        assert_eq!(texel_at(width - 1, height - 1), (point(639, 479), true));
        assert_eq!(texel_at(width, -1), (point(639, 0), false));
    }
}
