//! Seeded random calls give the reference's bytes on every configuration.

use fastrand::Rng;
use rastrum_core::abi::*;
use rastrum_tests::random::{self, Feature, Session, one_in, pick};
use rastrum_tests::{Bitmap, Config, Rig, Texels, on_every_config, points, rect, sprite};

const TARGET_KINDS: [Texels; 2] = [Texels::Rgba, Texels::Index];
/// Large enough to be drawn on several threads, and to span more than a small binding.
const LARGE: (i32, i32) = (701, 403);

fn small_size(rng: &mut Rng) -> (i32, i32) {
    let most = pick(rng, &[5, 70, 140, 140, 140]);
    (rng.i32(1..=most), rng.i32(1..=most))
}

fn small_session<'a>(rig: &'a mut Rig, rng: &'a mut Rng) -> Session<'a> {
    let kinds = [Texels::Rgba, Texels::Index, pick(rng, &TARGET_KINDS)];
    let targets = kinds.map(|texels| (texels, small_size(rng)));
    Session::new(rig, rng, &targets)
}

/// Draws a few quads at a time, each with all of `features`, and checks after each draw.
fn check_features(rig: &mut Rig, seed: u64, features: &[Feature]) {
    rig.for_seeds(seed..seed + 1, |rig, rng| {
        rig.case += &format!(" with {features:?}");
        let mut session = Session::new(rig, rng, &TARGET_KINDS.map(|texels| (texels, (83, 61))));
        for surface in [0, 1, 0, 1] {
            let (target, quads) = (session.target(surface), session.quads(surface, 8, features, 1));
            session.rig.draw(target, &quads);
            session.rig.check(target.image);
        }
    });
}

#[test]
fn each_feature_alone() {
    on_every_config(|rig| {
        for seed in 0..3 {
            check_features(rig, seed, &[]);
            for feature in Feature::ALL {
                check_features(rig, 100 * seed + feature as u64, &[feature]);
            }
        }
    });
}

#[test]
fn each_pair_of_features() {
    on_every_config(|rig| {
        for (index, &first) in Feature::ALL.iter().enumerate() {
            for &second in &Feature::ALL[..index] {
                check_features(rig, 100 * first as u64 + second as u64, &[first, second]);
            }
        }
    });
}

#[test]
fn every_call_mixed() {
    on_every_config(|rig| {
        rig.for_seeds(0..60, |rig, rng| {
            let mut session = small_session(rig, rng);
            for _ in 0..3 {
                (0..15).for_each(|_| session.step());
                session.check();
            }
        });
    });
}

#[test]
fn every_call_mixed_on_large_images() {
    on_every_config(|rig| {
        rig.for_seeds(0..3, |rig, rng| {
            let mut session =
                Session::new(rig, rng, &[(Texels::Rgba, LARGE), (Texels::Index, LARGE)]);
            session.add_sprite(FORMAT_RGBA8, (610, 520));
            session.add_sprite(FORMAT_INDEX8, (1300, 900));
            (0..30).for_each(|_| session.step());
            session.check();
        });
    });
}

/// Draws the same plain sprites frame after frame, as they move and as their resources change.
fn check_recurring_sprites(rig: &mut Rig, rng: &mut Rng, size: (i32, i32), count: usize) {
    let mut session = Session::new(rig, rng, &TARGET_KINDS.map(|texels| (texels, size)));
    session.draw_only_sprites();
    let mut lists = [0, 1].map(|surface| {
        if one_in(session.rng, 5) {
            session.change_view(surface);
        }
        let mut quads = session.quads(surface, count, &Feature::PLAIN, 5);
        for odd_one in session.quads(surface, count / 40, &Feature::ALL, 5) {
            quads.insert(session.rng.usize(..quads.len()), odd_one);
        }
        quads
    });
    for frame in 0..6 {
        for (surface, quads) in lists.iter_mut().enumerate() {
            let target = session.target(surface);
            if !one_in(session.rng, 3) {
                session.rig.clear(target, random::color(session.rng), frame);
            }
            session.rig.draw(target, quads);
            session.rig.check(target.image);
            for quad in quads {
                quad.x += session.rng.i32(-3..=3);
                quad.y += session.rng.i32(-3..=3);
            }
        }
        (0..frame % 3 * 3).for_each(|_| session.change_resource());
    }
}

#[test]
fn plain_sprites_over_several_frames() {
    on_every_config(|rig| {
        rig.for_seeds(0..20, |rig, rng| {
            let size = small_size(rng);
            check_recurring_sprites(rig, rng, size, 40);
        });
    });
}

#[test]
fn plain_sprites_over_several_large_frames() {
    on_every_config(|rig| {
        rig.for_seeds(0..2, |rig, rng| check_recurring_sprites(rig, rng, LARGE, 400))
    });
}

#[test]
fn every_ordered_pair_of_backends_is_swapped_in_mid_sequence() {
    let mut rig = Rig::new(Config::BACKENDS[0]);
    rig.for_seeds(0..1, |rig, rng| {
        let mut session = small_session(rig, rng);
        // Each of the nine ordered pairs occurs once in this walk from backend 0.
        for next in [0, 1, 1, 2, 2, 0, 2, 1, 0] {
            (0..25).for_each(|_| session.step());
            let from = session.rig.config();
            session.rig.case = format!("after {from}");
            session.rig.swap_to(Config::BACKENDS[next]);
            session.check();
        }
        (0..25).for_each(|_| session.step());
        session.check();
    });
    rig.retire();
}

#[test]
fn rows_of_opaque_tiles() {
    on_every_config(|rig| {
        rig.for_seeds(0..12, |rig, rng| {
            let (target, side) =
                (rig.blank(Texels::Rgba, (701, 70)), pick(rng, &[3, 16, 16, 21, 32, 32]));
            let tiles = [(); 5].map(|()| {
                let texel = |_, _| [rng.u8(..), rng.u8(..), rng.u8(..), 255];
                rig.image(&Bitmap::colors((side, side), texel))
            });
            let quads: Vec<Quad> = points(rect(0, 0, 720 / side, 5))
                .map(|(column, row)| {
                    // Some overlap the tile before, and some break the run.
                    let x = column * side - 5 - i32::from(one_in(rng, 9));
                    let flags = random::flags(rng, 200, &[QUAD_FLIP_X])
                        | random::flags(rng, 4, &[QUAD_FLIP_Y]);
                    Quad { flags, ..sprite(pick(rng, &tiles), x, row * side - 2) }
                })
                .collect();
            rig.draw(target, &quads);
            rig.check(target.image);
        });
    });
}
