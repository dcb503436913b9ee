//! Faults with no window.

use crate::game::{GPUS, Game, at_each_point, unless_lost};
use rastrum_backends::faults::{self, Fault};
use rastrum_backends::{Kind, Options};
use rastrum_core::abi::*;
use rastrum_core::{Choice, ErrorKind};
use rastrum_tests::{point, sprite};

/// A game with targets on the device.
fn running(kind: Kind) -> Game {
    let mut game = Game::new(kind, Options::default());
    game.draw_frame();
    game
}

fn whole_frame(game: &mut Game) {
    game.draw_frame();
    if let Some(picture) = unless_lost(game.compose()) {
        assert!(picture == Game::reference(2).compose().unwrap(), "a wrong picture was given out");
    }
}

fn survives_at_each_point(fault: Fault, least_points: u32) {
    for kind in GPUS {
        let points = at_each_point(
            (fault, 1),
            || running(kind),
            whole_frame,
            |game, case| {
                let case = format!("{kind}: {case}");
                game.check(&case);
                assert_eq!(game.kind(), kind, "{case}: one failure gets the same device again");
                assert_eq!(game.warnings.lock().unwrap().len(), 1, "{case}");
            },
        );
        assert!(points >= least_points, "{kind} has only {points} points");
    }
}

#[test]
fn a_device_lost_at_any_point_of_a_frame_loses_no_upload() {
    survives_at_each_point(Fault::Device, 12);
}

#[test]
fn an_allocation_that_fails_at_any_point_of_a_frame_loses_no_upload() {
    survives_at_each_point(Fault::Memory, 3);
}

#[test]
fn a_device_that_keeps_failing_is_given_up_for_software() {
    for (kind, fault) in
        GPUS.into_iter().flat_map(|kind| [(kind, Fault::Device), (kind, Fault::Memory)])
    {
        let mut game = running(kind);
        faults::inject(fault, 0, u32::MAX);
        whole_frame(&mut game);
        game.check(&format!("{kind} {fault:?}"));
        faults::withdraw();
        assert_eq!(game.kind(), Kind::Software);
        assert!(game.warnings.lock().unwrap().last().unwrap().contains("given up for software"));
    }
}

#[test]
fn a_fault_during_a_swap_leaves_one_backend_or_the_other_drawing() {
    for (kind, fault) in
        GPUS.into_iter().flat_map(|kind| [(kind, Fault::Device), (kind, Fault::Memory)])
    {
        let swap = |game: &mut Game| {
            let swapped = game.renderer.choose_backend(Choice::SOFTWARE);
            assert_eq!(game.kind(), if swapped.is_ok() { Kind::Software } else { kind });
        };
        at_each_point((fault, 1), || running(kind), swap, Game::check);
    }
}

#[test]
fn a_lost_target_is_listed_once_with_all_that_was_made_from_it() {
    for kind in GPUS {
        let mut game = running(kind);
        let (trail, sprite) = (game.trail.image, game.sprite());
        faults::inject(Fault::Device, 0, 1);
        game.renderer.finish().unwrap();
        assert_eq!(faults::withdraw(), 0);
        assert_eq!(game.read(trail).unwrap_err().kind(), ErrorKind::DeviceLost);
        assert_eq!(game.compose().unwrap_err().kind(), ErrorKind::DeviceLost);

        // An image that is written all over is whole again, and one that is copied to is not.
        game.renderer.copy_image(sprite, Rect::default(), game.echo, point(0, 0)).unwrap();
        game.renderer.copy_image(trail, Rect::default(), sprite, point(5, 5)).unwrap();
        let mut lost = game.renderer.take_lost_images(1).unwrap();
        assert_eq!(lost.len(), 1);
        lost.extend(game.renderer.take_lost_images(8).unwrap());
        assert_eq!(lost.len(), 3, "the trail, the screen and the sprite");
        assert!(lost.contains(&trail) && lost.contains(&sprite) && !lost.contains(&game.echo));
        assert!(game.renderer.take_lost_images(8).unwrap().is_empty());
    }
}

#[test]
fn a_lack_of_memory_before_anything_is_drawn_loses_no_target() {
    for kind in GPUS {
        let mut game = running(kind);
        let desc = ImageDesc { width: 900, height: 900, ..ImageDesc::default() };
        let image = game.renderer.create_image(&desc, None).unwrap();
        game.renderer.draw_quads(game.trail.canvas, &[Quad { image, ..Quad::default() }]).unwrap();
        faults::inject(Fault::Memory, 0, 1);
        game.renderer.finish().unwrap();
        assert_eq!(faults::withdraw(), 0);
        assert!(game.repaint().is_empty());
        game.check(&kind.to_string());
    }
}

#[test]
fn a_device_that_compiles_no_shader_is_refused_with_the_reason() {
    for kind in GPUS {
        faults::inject(Fault::Shader, 0, u32::MAX);
        let refusal = rastrum_backends::open(kind, &Options::default()).err().expect("a refusal");
        faults::withdraw();
        assert_eq!(refusal.kind(), ErrorKind::Unavailable);
        assert!(refusal.to_string().contains("a shader did not compile"), "{refusal}");
    }
}

#[test]
fn a_shader_that_does_not_compile_loses_no_pixel() {
    for kind in GPUS {
        let start = || Game::new(kind, Options::default());
        let points =
            at_each_point((Fault::Shader, u32::MAX), start, Game::draw_frame, |game, case| {
                assert_eq!(game.kind(), Kind::Software, "{kind}: {case}");
                assert!(game.repaint().is_empty(), "{kind}: {case}");
                game.check(&format!("{kind}: {case}"));
            });
        assert!(points >= 2, "{kind} has only {points} points");
    }
}

#[test]
fn a_shader_that_fails_halfway_through_a_batch_has_its_target_listed() {
    for kind in GPUS {
        // Each image then has a binding of its own, and so a dispatch.
        let options = Options { max_binding_bytes: Some(1 << 20), ..Options::default() };
        let Game { mut renderer, trail, .. } = Game::new(kind, options);
        let desc = ImageDesc { width: 300, height: 300, ..ImageDesc::default() };
        let pixels = vec![99; 4 * 300 * 300];
        let [plain, tinted] =
            [(); 2].map(|()| sprite(renderer.create_image(&desc, Some(&pixels)).unwrap(), 0, 0));
        let tinted = Quad { flags: QUAD_TINT, color: Color::new(9, 9, 9, 99), ..tinted };
        renderer.draw_quads(trail.canvas, &[plain, tinted]).unwrap();
        faults::inject(Fault::Shader, 0, 1);
        renderer.finish().unwrap();
        assert_eq!(faults::withdraw(), 0);
        assert_eq!(renderer.take_lost_images(8).unwrap(), [trail.image], "{kind}");
    }
}

#[test]
fn a_still_frame_is_drawn_whole_after_a_lost_device() {
    for kind in GPUS {
        let mut game = running(kind);
        let trail = game.trail;
        let paint = |game: &mut Game| {
            game.renderer.clear(trail.canvas, Color::WHITE, 0).unwrap();
            game.renderer.flush().unwrap();
        };
        (0..2).for_each(|_| paint(&mut game));
        assert!(game.renderer.stats().kept_pixels > 0);
        faults::inject(Fault::Device, 0, 1);
        game.renderer.finish().unwrap();
        assert_eq!(faults::withdraw(), 0);
        assert!(game.renderer.take_lost_images(9).unwrap().contains(&trail.image));
        paint(&mut game);
        assert_eq!(game.renderer.coverage(trail.image, point(0, 0)).unwrap(), 255);
    }
}
