//! A plain sprite may take over an earlier one's command, but only if nothing can tell.

use super::{draw_and_check, noisy_target, picture};
use fastrand::Rng;
use rastrum_core::ErrorKind;
use rastrum_core::abi::*;
use rastrum_tests::random::{self, Opacity, Stock, pick};
use rastrum_tests::*;

#[test]
fn sprites_that_differ_in_one_way_on_canvases_that_do() {
    on_each_backend(|rig| {
        rig.for_seeds(0..6, |rig, rng| {
            let stock = Stock::new(rig, rng, Vec::new());
            let other = Stock::new(rig, rng, Vec::new());
            let indices = Bitmap::indices((6, 5), |x, y| (x * y % 4) as u8);
            let mut images =
                [None, Some(0), Some(1)].map(|key| rig.keyed_image(&indices, key)).to_vec();
            images.push(picture(rig, rng, Texels::IndexCoverage, (6, 5), Opacity::Binary));
            for texels in [Texels::Index, Texels::Rgba] {
                let (plain, _) = noisy_target(rig, rng, texels, (150, 100));
                let canvases = [&stock, &other, &stock].map(|stock| stock.canvas(rig, plain.image));
                rig.set_view(canvases[2], &View { x: 3.0, zoom: 0.5, ..View::default() });
                let none = Table::default();
                let tables = if texels == Texels::Index {
                    [none, stock.tables[0], stock.tables[1]]
                } else {
                    [none; 3]
                };
                for call in 0..1500 {
                    let quad = Quad {
                        palette: pick(rng, &[Palette::default(), stock.palettes[1]]),
                        remap: pick(rng, &[none, none, stock.remap]),
                        remap_row: rng.u16(..2),
                        table: pick(rng, &tables),
                        table_row: rng.i32(-1..=0),
                        transparency: pick(rng, &[0, 0, 200]),
                        ..sprite(pick(rng, &images), rng.i32(-3..150), rng.i32(-3..100))
                    };
                    rig.draw(pick(rng, &canvases), &[quad]);
                    if call == 1000 {
                        rig.rotate_palette(stock.palettes[0], 0, 4, 1);
                        rig.update_table(stock.remap, 0, &random::bytes(rng, 256));
                    }
                }
                rig.check(plain.image);
            }
        });
    });
}

#[test]
fn an_opaque_image_is_no_precedent_for_a_translucent_one() {
    on_each_backend(|rig| {
        let rng = &mut Rng::with_seed(1);
        let (target, _) = noisy_target(rig, rng, Texels::Rgba, (40, 20));
        let [solid, soft] = [Opacity::Solid, Opacity::Noise]
            .map(|opacity| picture(rig, rng, Texels::Rgba, (20, 20), opacity));
        draw_and_check(rig, target, &[sprite(solid, 0, 0), sprite(soft, 15, 0)]);
    });
}

#[test]
fn a_precedent_excuses_no_fault() {
    let (rig, rng) = (&mut any_rig(), &mut Rng::with_seed(2));
    let image = picture(rig, rng, Texels::Index, (6, 5), Opacity::Solid);
    let good = sprite(image, 1, 1);
    let (indexed, _) = noisy_target(rig, rng, Texels::Index, (20, 20));
    let (colored, palette) = noisy_target(rig, rng, Texels::Rgba, (20, 20));
    let bare = rig.canvas(&CanvasDesc { target: colored.image, ..CanvasDesc::default() });
    let table = rig.table(&random::bytes(rng, 256));
    let refused = |rig: &mut Rig, target: Target, quads: &[Quad]| {
        rig.renderer.draw_quads(target.canvas, quads).map_err(|error| error.kind())
    };

    let looked_up = Quad { table, ..good };
    for (first, second, kind) in [
        (good, Quad { table: Table { id: u64::MAX }, ..good }, ErrorKind::StaleHandle),
        (good, Quad { transparency: 9, ..good }, ErrorKind::InvalidArgument),
        (good, sprite(indexed.image, 0, 0), ErrorKind::InvalidArgument),
        (good, Quad { source: rect(1, 1, 6, 5), ..good }, ErrorKind::InvalidArgument),
        (good, Quad { width: -6, height: -5, ..good }, ErrorKind::InvalidArgument),
        (
            good,
            Quad { flags: QUAD_CLIP, clip: rect(0, 0, -1, 9), ..good },
            ErrorKind::InvalidArgument,
        ),
        (good, Quad { x: MAX_COORDINATE + 1, ..good }, ErrorKind::Limit),
        (good, Quad { y: -MAX_COORDINATE - 1, ..good }, ErrorKind::Limit),
        (good, Quad { image: Image { id: table.id }, ..good }, ErrorKind::StaleHandle),
        (good, Quad { image: Image { id: image.id ^ 1 << 40 }, ..good }, ErrorKind::StaleHandle),
        (looked_up, Quad { table_row: 1 << 27, ..looked_up }, ErrorKind::Limit),
    ] {
        assert_eq!(refused(rig, indexed, &[first, second]), Err(kind));
    }
    // The precedents of calls that failed still serve, and an empty source draws nothing.
    rig.draw(indexed, &[good, looked_up, Quad { source: rect(1, 1, 0, 3), ..good }]);
    rig.destroy_table(table);
    assert_eq!(refused(rig, indexed, &[looked_up]), Err(ErrorKind::StaleHandle));
    rig.check(indexed.image);

    rig.draw(colored, &[good]);
    assert_eq!(refused(rig, bare, &[good]), Err(ErrorKind::InvalidArgument));
    rig.destroy_palette(palette);
    assert_eq!(refused(rig, colored, &[good]), Err(ErrorKind::StaleHandle));
    rig.check(colored.image);
}
