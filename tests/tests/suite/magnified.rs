//! A zoomed-in list that follows a clear, which the renderer draws at 1:1 and enlarges.

use rastrum_core::abi::*;
use rastrum_tests::random::{self, Feature, Session, one_in};
use rastrum_tests::{Bitmap, Rig, Target, Texels, fill, on_every_config, rect, sprite};

const RED: Color = Color { r: 255, g: 0, b: 0, a: 255 };
const BLUE: Color = Color { r: 0, g: 0, b: 255, a: 255 };

fn draw_as_list(rig: &mut Rig, target: Target, quads: &[Quad]) -> Result<(), String> {
    let list = rig.call(|renderer| renderer.create_list());
    rig.call(|renderer| renderer.insert_quads(list, 0, quads));
    rig.renderer.draw_list(target.canvas, list).map_err(|error| error.to_string())?;
    rig.expect(target, quads);
    Ok(())
}

#[test]
fn random_lists_match_the_reference() {
    on_every_config(|rig| {
        rig.for_seeds(0..20, |rig, rng| {
            let targets = [(Texels::Rgba, (96, 50)), (Texels::Index, (77, 61))];
            let mut session = Session::new(rig, rng, &targets);
            for _ in 0..8 {
                let surface = session.rng.usize(..2);
                let target = session.target(surface);
                session.change_view(surface);
                (0..2).for_each(|_| session.step());
                let color = if session.rng.bool() { BLUE } else { random::color(session.rng) };
                session.rig.clear(target, color, random::byte(session.rng));
                if one_in(session.rng, 3) {
                    session.change_view(surface);
                }
                let quads = session.quads(surface, 12, &Feature::ALL, 6);
                draw_as_list(session.rig, target, &quads).unwrap();
                session.step();
                session.rig.check(target.image);
            }
        });
    });
}

#[test]
fn a_faulty_list_leaves_the_clear() {
    on_every_config(|rig| {
        let target = rig.target(&Bitmap::solid((32, 32), RED));
        rig.set_view(target, &View { zoom: 2.0, ..View::default() });
        let good = fill(rect(0, 0, 4, 4), RED);
        for (fault, cause) in [
            (Quad { width: -1, ..good }, "list[1]"),
            (sprite(target.image, 0, 0), "own target"),
            (Quad { mask: target.image, ..good }, "own target"),
        ] {
            rig.clear(target, BLUE, 0);
            let error = draw_as_list(rig, target, &[good, fault]).unwrap_err();
            assert!(error.contains(cause), "{error}");
            rig.check_is(target.image, &Bitmap::solid((32, 32), BLUE));
            rig.clear(target, RED, 0);
        }
    });
}

#[test]
fn a_view_may_reach_past_the_greatest_coordinate() {
    on_every_config(|rig| {
        let target = rig.blank(Texels::Rgba, (32, 32));
        rig.clear(target, BLUE, 0);
        let viewport = rect(-8, 0, 40, 32);
        rig.set_view(target, &View { x: MAX_COORDINATE.into(), y: 0.0, zoom: 2.0, viewport });
        draw_as_list(rig, target, &[fill(rect(MAX_COORDINATE, 2, 9, 4), RED)]).unwrap();
        rig.check(target.image);
    });
}

#[test]
fn a_view_from_far_out_is_drawn_plainly() {
    on_every_config(|rig| {
        let target = rig.blank(Texels::Rgba, (640, 480));
        rig.set_view(target, &View { zoom: 1.0 / 128.0, ..View::default() });
        rig.clear(target, BLUE, 0);
        draw_as_list(rig, target, &[fill(rect(100, 200, 9000, 4000), RED)]).unwrap();
        rig.check(target.image);
    });
}
