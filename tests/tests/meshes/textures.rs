//! Keys and mip levels.

use crate::stage::*;
use rastrum_core::abi::*;
use rastrum_core::mesh::Pass;
use rastrum_tests::*;

fn keyed() -> TextureDesc {
    TextureDesc {
        flags: TEXTURE_KEY,
        filter: FILTER_LINEAR,
        alpha_threshold: 100,
        ..TextureDesc::default()
    }
}

/// A texture over all of a picture of this side, so many times each way.
fn shown(rig: &mut Rig, texture: Texture, side: i32, repeats: f32, ground: Color) -> Bitmap {
    let target = rig.blank(Texels::Rgba, (side, side));
    let vertices = &panel([0.0, 0.0, side as f32, side as f32], 0.0, Color::WHITE, repeats);
    let draws = &[with(Material { texture, ..Material::default() })];
    draw(
        rig,
        target,
        Pass {
            flags: CLEAR,
            clear_color: ground,
            draws,
            vertices,
            camera: screen(),
            ..Pass::default()
        },
    );
    rig.read(target.image)
}

#[test]
fn at_its_own_size_a_texture_is_exact() {
    on_every_config(|rig| {
        let rng = &mut fastrand::Rng::with_seed(5);
        let texels = Bitmap::colors((32, 32), |_, _| [rng.u8(..), rng.u8(..), rng.u8(..), 255]);
        for filter in [FILTER_NEAREST, FILTER_LINEAR] {
            let texture = texture(rig, &texels, TextureDesc { filter, ..TextureDesc::default() });
            let drawn = shown(rig, texture, 32, 1.0, BLACK);
            rig.assert_same(&texels, &drawn);
        }
    });
}

#[test]
fn a_keyed_edge_has_no_dark_fringe() {
    on_each_backend(|rig| {
        let disc = Bitmap::colors((64, 64), |x, y| {
            if (x - 32).pow(2) + (y - 32).pow(2) < 500 { [255; 4] } else { [0, 0, 0, 255] }
        });
        let texture = texture(rig, &disc, keyed());
        for side in [223, 64, 23, 9] {
            let drawn = shown(rig, texture, side, 1.0, rgb(255, 255, 0));
            assert!(
                drawn.bytes.chunks(4).all(|pixel| pixel[0] >= 254 && pixel[1] >= 254),
                "a fringe at {side}"
            );
            assert_eq!(
                [drawn.get(side / 2, side / 2)[2] >= 254, drawn.get(0, 0)[2] == 0],
                [true; 2]
            );
        }
    });
}

#[test]
fn a_grille_keeps_its_coverage_with_distance() {
    on_each_backend(|rig| {
        // Plain averages would take the first away, and fill the second in.
        for (bars, filter) in
            [1, 3].into_iter().flat_map(|bars| [(bars, FILTER_NEAREST), (bars, FILTER_LINEAR)])
        {
            let grille =
                Bitmap::colors(
                    (128, 128),
                    |x, _| if x % 4 < bars { [255; 4] } else { [0, 0, 0, 255] },
                );
            let texture = texture(rig, &grille, TextureDesc { filter, ..keyed() });
            // As in any view of a world, pixels fall between texels. The first is of the image itself.
            let shares = [1.1, 2.1, 4.3, 7.7, 15.1].map(|repeats| {
                let drawn = shown(rig, texture, 128, repeats, BLACK);
                drawn.bytes.chunks(4).filter(|pixel| pixel[0] > 0).count() as f64 / 128.0 / 128.0
            });
            assert!((shares[0] - f64::from(bars) / 4.0).abs() < 0.1, "{shares:?} of {bars}/4");
            assert!(shares.iter().all(|share| (share - shares[0]).abs() < 0.1), "{shares:?}");
        }
    });
}

#[test]
fn mip_levels_average_and_can_be_turned_off() {
    on_each_backend(|rig| {
        let checks = Bitmap::colors((64, 64), |x, y| {
            if (x / 2 + y / 2) % 2 == 0 { [200, 200, 200, 255] } else { [0, 0, 0, 255] }
        });
        for (levels, repeats, is_grey) in
            [(0, 2.7, false), (0, 3.0, true), (0, 300.0, true), (2, 9.0, false), (1, 9.0, false)]
        {
            let texture = texture(rig, &checks, TextureDesc { levels, ..TextureDesc::default() });
            let drawn = shown(rig, texture, 64, repeats, BLACK);
            assert!(
                drawn.bytes.chunks(4).all(|pixel| (pixel[0] == 100) == is_grey),
                "{levels} levels at 1/{repeats}"
            );
        }
    });
}

#[test]
fn anisotropy_draws_the_same_colours() {
    on_each_backend(|rig| {
        let color = rgb(10, 200, 90);
        let texture = texture(
            rig,
            &Bitmap::solid((50, 7), color),
            TextureDesc { filter: FILTER_LINEAR, anisotropy: 16, ..TextureDesc::default() },
        );
        let drawn = shown(rig, texture, 16, 3.0, BLACK);
        assert!(
            drawn
                .bytes
                .chunks(4)
                .all(|pixel| (0..3).all(|at| pixel[at].abs_diff([10, 200, 90][at]) <= 1))
        );
    });
}

#[test]
fn an_indexed_image_brings_its_key() {
    on_each_backend(|rig| {
        let image = rig.keyed_image(&Bitmap::indices((2, 2), |x, _| x as u8), Some(0));
        let palette = rig.palette(&[rgb(0, 0, 200); 256]);
        let texture = rig.call(|renderer| {
            renderer.create_texture(&TextureDesc { image, palette, ..TextureDesc::default() })
        });
        let drawn = shown(rig, texture, 4, 1.0, rgb(9, 0, 0));
        rig.assert_same(
            &Bitmap::colors((4, 4), |x, _| if x < 2 { [9, 0, 0, 255] } else { [0, 0, 200, 255] }),
            &drawn,
        );
    });
}
