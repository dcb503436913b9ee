//! Frames that are mostly as the last one was, of which only the changed cells are drawn.

use super::dense::Crowd;
use super::{draw_and_check, noisy_target, picture};
use fastrand::Rng;
use rastrum_backends::Simd;
use rastrum_core::abi::*;
use rastrum_tests::random::{self, Feature, Opacity, Session, one_in, pick};
use rastrum_tests::*;

const SIZE: (i32, i32) = (333, 250);
const PIXELS: u64 = (SIZE.0 * SIZE.1) as u64;

/// The pixels that the renderer left alone in a frame, whose picture is checked.
#[track_caller]
fn kept_in(rig: &mut Rig, target: Target, frame: impl FnOnce(&mut Rig)) -> u64 {
    let before = rig.renderer.stats().kept_pixels;
    frame(rig);
    rig.check(target.image);
    rig.renderer.stats().kept_pixels - before
}

/// Makes one of the changes that can come between two frames.
fn change(session: &mut Session<'_>, quads: &mut Vec<Quad>) {
    let fresh = session.quads(0, 1, &Feature::ALL, 6)[0];
    let (target, [one, other]) =
        (session.target(0), [(); 2].map(|()| session.rng.usize(..quads.len())));
    match session.rng.u8(..23) {
        0..4 => quads[one].x += session.rng.i32(-3..=3),
        4..6 => quads[one].flags ^= pick(session.rng, &[QUAD_FLIP_X, QUAD_FLIP_Y]),
        6..8 => quads[one].color = random::color(session.rng),
        8 => quads[one].table_row += i32::from(quads[one].table.id != 0),
        9..11 => quads.insert(one, fresh),
        11..13 => drop(quads.remove(one)),
        13 => quads.swap(one, other),
        14 => quads.push(quads[one]),
        15..17 => session.rig.draw(target, &[fresh]),
        17..21 => session.change_resource(),
        21 => session.change_view(0),
        _ => {
            let area = random::part(session.rng, rect(0, 0, 40, 40));
            let at = point(session.rng.i32(0..SIZE.0), session.rng.i32(0..SIZE.1));
            session.rig.copy_image(target.image, area, target.image, at);
        }
    }
}

fn check_sequence(rig: &mut Rig, rng: &mut Rng, texels: Texels) {
    let mut session = Session::new(rig, rng, &[(texels, SIZE)]);
    let (target, color) = (session.target(0), random::color(session.rng));
    session.draw_only_sprites();
    let mut quads = session.quads(0, 25, &Feature::ALL, 8);
    for _ in 0..25 {
        let is_cleared = !one_in(session.rng, 10);
        kept_in(session.rig, target, |rig| {
            if is_cleared {
                rig.clear(target, color, 7);
            }
            rig.draw(target, &quads);
        });
        change(&mut session, &mut quads);
        session.rig.call(|renderer| renderer.flush());
    }
}

#[test]
fn seeded_sequences_of_frames_match_the_reference() {
    on_every_config(|rig| {
        let seeds = if rig.config() == Config::Software(Simd::Best, 1) { 60 } else { 4 };
        let before = rig.renderer.stats().kept_pixels;
        rig.for_seeds(0..seeds, |rig, rng| {
            let texels = pick(rng, &[Texels::Rgba, Texels::Index]);
            check_sequence(rig, rng, texels);
        });
        let frames_kept = (rig.renderer.stats().kept_pixels - before) / PIXELS;
        // A GPU's renderer has served other tests, and may follow their targets for a while yet.
        let least = if matches!(rig.config(), Config::Software(..)) { 4 * seeds } else { 1 };
        assert!(frames_kept >= least, "only {frames_kept} frames' worth was kept");
    });
}

#[test]
fn only_the_cells_around_a_change_are_drawn() {
    on_each_backend(|rig| {
        let rng = &mut Rng::with_seed(1);
        let (target, palette) = noisy_target(rig, rng, Texels::Rgba, SIZE);
        let image = picture(rig, rng, Texels::Index, (16, 16), Opacity::Binary);
        let frame = |rig: &mut Rig, x: i32| {
            kept_in(rig, target, |rig| {
                // What a clear hides has no bearing.
                rig.draw(
                    target,
                    &[200, 9, 5].map(|width| fill(rect(0, 0, width, 240), rgb(1, 2, 3))),
                );
                rig.clear(target, Color::WHITE, 0);
                rig.draw(target, &[Quad { transparency: 99, ..sprite(image, x, 32) }]);
            })
        };
        // A renderer that other tests have used may take a while to follow a new target.
        let frames = (0..100).position(|_| frame(rig, 16) == PIXELS);
        assert!(frames.is_some(), "an unchanged frame is still drawn");
        assert_eq!(frame(rig, 160), PIXELS - 2 * 256);
        rig.rotate_palette(palette, 0, 256, 1);
        assert_eq!(frame(rig, 160), PIXELS - 256);
        // A later batch of the same frame is undone by the next.
        draw_and_check(rig, target, &[fill(rect(0, 0, 17, 1), rgb(1, 2, 3))]);
        assert_eq!(frame(rig, 160), PIXELS - 2 * 256);
        // A view that scrolls for long is followed again soon after it stops.
        (0..40).for_each(|step| {
            rig.clear(target, rgb(step, 0, 0), 0);
            rig.check(target.image);
        });
        assert!((0..20).any(|_| frame(rig, 16) == PIXELS));
    });
}

#[test]
fn opaque_tiles_serve_as_a_clear_and_a_gap_between_them_is_always_drawn() {
    let (rig, rng) = (&mut any_rig(), &mut Rng::with_seed(2));
    let (target, _) = noisy_target(rig, rng, Texels::Rgba, SIZE);
    let tile = picture(rig, rng, Texels::Rgba, (21, 21), Opacity::Solid);
    for gap in [None, Some((5, 5))] {
        let cells = points(rect(0, 0, 17, 13)).filter(|&cell| Some(cell) != gap);
        let mut quads: Vec<_> = cells.map(|(x, y)| sprite(tile, 21 * x - 4, 21 * y - 9)).collect();
        quads.push(fill(rect(50, 50, 200, 150), Color::new(9, 99, 199, 40)));
        let kept = [(); 3].map(|()| kept_in(rig, target, |rig| rig.draw(target, &quads)))[2];
        assert!(kept > PIXELS / 2 && (kept == PIXELS) == gap.is_none(), "{kept} with {gap:?}");
    }
}

#[test]
fn a_still_crowd_of_indexed_sprites_is_drawn_in_pieces() {
    on_every_config(|rig| {
        let rng = &mut Rng::with_seed(3);
        let crowd = Crowd::new(rig, rng, (500, 400));
        let mut quads = [(); 2].map(|()| crowd.run(rig, rng)).concat();
        for _ in 0..3 {
            (0..8).for_each(|_| quads[rng.usize(..100)].y += 2);
            rig.clear(crowd.target, Color::WHITE, 0);
            draw_and_check(rig, crowd.target, &quads);
        }
    });
}

#[test]
fn a_zoomed_view_that_scrolls_by_part_of_a_pixel_is_drawn_again() {
    let (rig, rng) = (&mut any_rig(), &mut Rng::with_seed(4));
    let (target, _) = noisy_target(rig, rng, Texels::Rgba, SIZE);
    let image = picture(rig, rng, Texels::Rgba, (99, 99), Opacity::Noise);
    for x in [0.0, 0.1, 0.2, 0.3, 0.4] {
        rig.set_view(target, &View::default());
        rig.clear(target, Color::WHITE, 0);
        rig.set_view(target, &View { x, y: 0.0, zoom: 1.7, viewport: rect(0, 0, 60, 60) });
        draw_and_check(rig, target, &[sprite(image, -9, -9)]);
    }
    assert!(rig.renderer.stats().kept_pixels > 3 * PIXELS);
}
