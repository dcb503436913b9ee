//! Pixels on their way in and out.

use rastrum_core::abi::*;
use rastrum_tests::random::Opacity;
use rastrum_tests::reference::{COLOR_FORMATS, mul, pixel_size};
use rastrum_tests::*;

fn desc(format: Format, width: i32, height: i32) -> ImageDesc {
    ImageDesc { format, width, height, ..ImageDesc::default() }
}

#[test]
fn known_pixels_are_stored_as_the_manual_says() {
    let rig = &mut any_rig();
    let cases: [(Format, &[u8], [u8; 4]); 11] = [
        (FORMAT_DEFAULT, &[200, 100, 50, 128], [100, 50, 25, 128]),
        (FORMAT_RGBA8, &[200, 100, 50, 0], [0; 4]),
        (FORMAT_RGBA8_PREMULTIPLIED, &[200, 100, 50, 128], [200, 100, 50, 128]),
        (FORMAT_BGRA8, &[200, 100, 50, 128], [25, 50, 100, 128]),
        (FORMAT_BGRA8_PREMULTIPLIED, &[1, 2, 3, 4], [3, 2, 1, 4]),
        (FORMAT_BGRX8, &[1, 2, 3, 0], [3, 2, 1, 255]),
        (FORMAT_RGB24, &[1, 2, 3], [1, 2, 3, 255]),
        (FORMAT_RGB565, &0xfc01_u16.to_le_bytes(), [255, 130, 8, 255]),
        (FORMAT_RGB555, &0xc0ff_u16.to_le_bytes(), [132, 57, 255, 255]),
        (FORMAT_INDEX8_COVERAGE, &[7, 1], [7, 255, 0, 0]),
        (FORMAT_ALPHA8, &[9], [9, 0, 0, 0]),
    ];
    for (format, pixel, stored) in cases {
        let image = rig.create_image(&desc(format, 1, 1), Some(pixel));
        assert_eq!(rig.read(image).get(0, 0), stored, "format {format}");
        rig.check(image);
    }
}

#[test]
fn mul_is_the_nearest_quotient() {
    for (a, b) in points(rect(0, 0, 256, 256)) {
        assert_eq!(f64::from(mul(a as u8, b as u8)), (f64::from(a * b) / 255.0).round());
    }
}

#[test]
fn every_16_bit_pixel_and_every_pair_of_color_and_alpha() {
    let rig = &mut any_rig();
    for format in COLOR_FORMATS {
        let pixel = |n: u16| n.to_le_bytes().repeat(2)[..pixel_size(format)].to_vec();
        let pixels: Vec<u8> = (0..=u16::MAX).flat_map(pixel).collect();
        let image = rig.create_image(&desc(format, 256, 256), Some(&pixels));
        for format in COLOR_FORMATS {
            rig.check_read(
                image,
                &Transfer { format, area: rect(0, 0, 256, 256), ..Transfer::default() },
            );
        }
    }
}

#[test]
fn every_format_in_and_out_of_a_drawn_target_at_odd_pitches() {
    on_each_backend(|rig| {
        rig.for_seeds(0..2, |rig, rng| {
            let palette = rig.palette(&random::colors(rng));
            let formats = COLOR_FORMATS.into_iter().chain([FORMAT_INDEX8]);
            for written in formats.clone() {
                let size = (rng.i32(1..70), rng.i32(1..9));
                let image = random::image(rig, rng, written, size);
                let target = rig.canvas(&CanvasDesc { target: image, ..CanvasDesc::default() });
                let whole = rect(0, 0, size.0, size.1);
                rig.draw(
                    target,
                    &[Quad { index: 9, ..fill(random::part(rng, whole), random::color(rng)) }],
                );

                let mut odd = |format| {
                    let area = random::part(rng, whole);
                    let pitch = (area.width as u32 * pixel_size(format) as u32 + rng.u32(..9)) | 1;
                    Transfer { format, area, pitch, palette, ..Transfer::default() }
                };
                let update = odd(written);
                let reads: Vec<_> = COLOR_FORMATS.into_iter().chain([written]).map(odd).collect();
                let part = ImageDesc {
                    pitch: update.pitch,
                    ..desc(written, update.area.width, update.area.height)
                };
                rig.update_image(image, &update, &random::rows(rng, &part, Opacity::Noise));
                reads.iter().for_each(|read| rig.check_read(image, read));
                rig.check(image);
            }
        });
    });
}

#[test]
fn a_color_key_holds_in_every_format_and_every_update() {
    let rig = &mut any_rig();
    let keyed = ImageDesc {
        flags: IMAGE_KEY,
        key_color: Color::new(255, 0, 255, 3),
        ..desc(FORMAT_RGB24, 2, 1)
    };
    let image = rig.create_image(&keyed, Some(&[255, 0, 255, 255, 0, 254]));
    assert_eq!(rig.read(image).bytes, [0, 0, 0, 0, 255, 0, 254, 255]);
    let as_565 = Transfer { format: FORMAT_RGB565, ..Transfer::default() };
    rig.update_image(image, &as_565, bytemuck::cast_slice(&[0xf81e_u16, 0xf81f]));
    assert_eq!(rig.read(image).bytes, [255, 0, 247, 255, 0, 0, 0, 0]);
}

#[test]
fn coverage_is_what_a_texel_would_draw() {
    any_rig().for_seeds(0..4, |rig, rng| {
        for format in FORMAT_RGBA8..=FORMAT_ALPHA8 {
            let image = random::image(rig, rng, format, (13, 7));
            for at in points(rect(-1, -1, 15, 9)).map(|(x, y)| point(x, y)) {
                let coverage = rig.call(|renderer| renderer.coverage(image, at));
                assert_eq!(coverage, rig.reference.coverage(image, at), "format {format} {at:?}");
            }
        }
    });
}
