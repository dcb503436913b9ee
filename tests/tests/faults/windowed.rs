//! Faults and odd surfaces in a real window. `tests/window/run` gives these their display.

use crate::game::{GPUS, Game, OUTPUT, at_each_point};
use crate::xcb::XcbWindow;
use rastrum_backends::faults::{self, Fault};
use rastrum_backends::{Kind, Options};
use rastrum_core::abi::*;
use rastrum_core::{Choice, ErrorKind};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// How long a busy machine may take to show a frame.
const PATIENCE: Duration = Duration::from_secs(20);

struct Shown {
    game: Game,
    window: Arc<XcbWindow>,
}

impl Shown {
    fn new(kind: Kind, options: Options) -> Self {
        let (mut game, window) =
            (Game::new(kind, options), XcbWindow::open(OUTPUT.width, OUTPUT.height));
        game.renderer.attach_window(window.clone(), 0).unwrap();
        let mut shown = Self { game, window };
        shown.game.draw_frame();
        shown.present(&OUTPUT);
        shown
    }

    fn running(kind: Kind) -> Self {
        Self::new(kind, Options::default())
    }

    fn present(&mut self, output: &Output) {
        self.game.renderer.present(output, &self.game.layers()).unwrap();
    }

    /// At a new width, so that a swapchain is made too. The drawing before it is swept with no
    /// window.
    fn present_wider(&mut self) {
        self.window.resize(OUTPUT.width as u32 + 1, OUTPUT.height as u32);
        self.present(&Output { width: OUTPUT.width + 1, ..OUTPUT });
        self.window.resize(OUTPUT.width as u32, OUTPUT.height as u32);
    }

    fn comes_to_have(&self, expected: &[u8], width: i32, height: i32) -> bool {
        let start = Instant::now();
        std::iter::repeat_with(|| self.window.screenshot(width, height) == expected)
            .take_while(|_| start.elapsed() < PATIENCE)
            .any(|is_equal| is_equal)
    }

    /// Checks that the images are right, and that one more frame brings the window a new picture.
    fn check(&mut self, case: &str) {
        self.game.check(case);
        self.game.draw_frame();
        self.present(&OUTPUT);
        let expected = self.game.compose().unwrap();
        assert!(self.comes_to_have(&expected, OUTPUT.width, OUTPUT.height), "{case}: the window");
    }
}

fn survives_at_each_point(fault: Fault, kinds: &[Kind]) {
    for &kind in kinds {
        let points = at_each_point(
            (fault, 1),
            || Shown::running(kind),
            Shown::present_wider,
            |shown, case| {
                shown.check(&format!("{kind}: {case}"));
                assert_eq!(
                    shown.game.kind(),
                    kind,
                    "{case}: one failure gets the same backend again"
                );
            },
        );
        assert!(points >= 1, "{kind} has only {points} points");
    }
}

#[test]
#[ignore = "needs a display: run tests/window/run"]
fn a_device_lost_at_any_point_of_a_frame_is_recovered() {
    survives_at_each_point(Fault::Device, &GPUS);
}

#[test]
#[ignore = "needs a display: run tests/window/run"]
fn an_allocation_that_fails_at_any_point_of_a_frame_is_recovered() {
    survives_at_each_point(Fault::Memory, &GPUS);
}

#[test]
#[ignore = "needs a display: run tests/window/run"]
fn a_surface_lost_at_any_point_of_a_frame_is_recovered() {
    survives_at_each_point(Fault::Surface, &Kind::ALL);
}

#[test]
#[ignore = "needs a display: run tests/window/run"]
fn software_with_no_memory_for_the_window_refuses_only_that_frame() {
    let mut shown = Shown::running(Kind::Software);
    faults::inject(Fault::Memory, 0, 1);
    let refusal = shown.game.renderer.present(&Output { width: 50, ..OUTPUT }, &[]).unwrap_err();
    assert_eq!((refusal.kind(), faults::withdraw()), (ErrorKind::OutOfMemory, 0));
    shown.check("software");
}

#[test]
#[ignore = "needs a display: run tests/window/run"]
fn a_surface_that_cannot_be_made_again_goes_on_in_software_with_its_targets() {
    for kind in GPUS {
        let mut shown = Shown::running(kind);
        faults::inject(Fault::Surface, 0, 2);
        shown.present(&OUTPUT);
        assert_eq!((shown.game.kind(), faults::withdraw()), (Kind::Software, 0));
        assert!(shown.game.repaint().is_empty());
        shown.check(&kind.to_string());
    }
}

#[test]
#[ignore = "needs a display: run tests/window/run"]
fn a_device_that_keeps_failing_leaves_the_window_to_software() {
    for kind in GPUS {
        let mut shown = Shown::running(kind);
        faults::inject(Fault::Device, 0, u32::MAX);
        shown.present_wider();
        shown.game.repaint();
        shown.present_wider();
        faults::withdraw();
        assert_eq!(shown.game.kind(), Kind::Software);
        shown.check(&kind.to_string());
    }
}

#[test]
#[ignore = "needs a display: run tests/window/run"]
fn a_backend_that_cannot_have_the_window_gives_it_back_to_the_old_one() {
    for (old, new) in Kind::ALL.into_iter().flat_map(|old| Kind::ALL.map(|new| (old, new))) {
        let swap = |shown: &mut Shown| {
            let swapped =
                shown.game.renderer.choose_backend(Choice { kind: Some(new), adapter: 1 });
            assert!(swapped.is_ok() || shown.game.kind() == old);
        };
        let points = at_each_point(
            (Fault::Surface, 1),
            || Shown::running(old),
            swap,
            |shown, case| {
                assert!(shown.game.kind() == old && shown.game.repaint().is_empty());
                shown.check(&format!("{old} to {new}: {case}"));
                assert!(
                    shown.game.warnings.lock().unwrap().is_empty(),
                    "the old one was attached again"
                );
            },
        );
        assert!(points >= 1);
    }
}

#[test]
#[ignore = "needs a display: run tests/window/run"]
fn a_window_that_is_destroyed_is_detached_and_another_can_be_had() {
    for kind in Kind::ALL {
        let mut shown = Shown::running(kind);
        shown.window.destroy();
        let mut frames =
            (0..10).map(|n| shown.game.renderer.present(&Output { width: 60 + n, ..OUTPUT }, &[]));
        let error = frames.find_map(Result::err).expect("the loss is found");
        assert!(
            error.kind() == ErrorKind::Unavailable && error.to_string().contains("detached"),
            "{error}"
        );
        shown.window = XcbWindow::open(OUTPUT.width, OUTPUT.height);
        shown.game.renderer.attach_window(shown.window.clone(), 0).unwrap();
        shown.check(&kind.to_string());
    }
}

#[test]
#[ignore = "needs a display: run tests/window/run"]
fn a_ramp_keeps_its_bytes_on_an_srgb_surface_and_on_a_plain_one() {
    let ramp: Vec<_> = (0..=255).flat_map(|level| [level, 255 - level, level ^ 0x55]).collect();
    let as_bgr: Vec<_> = ramp.chunks(3).flat_map(|color| color.iter().rev()).copied().collect();
    let desc = ImageDesc { width: 256, height: 1, format: FORMAT_RGB24, ..ImageDesc::default() };
    let adapters = rastrum_backends::adapters();
    for (adapter, prefers_srgb) in adapters.iter().flat_map(|it| [(it, false), (it, true)]) {
        let mut shown = Shown::new(Kind::Software, Options { prefers_srgb, ..Options::default() });
        let renderer = &mut shown.game.renderer;
        renderer
            .choose_backend(Choice { kind: Some(adapter.kind), adapter: adapter.number })
            .unwrap();
        let layer =
            Layer { image: renderer.create_image(&desc, Some(&ramp)).unwrap(), ..Layer::default() };
        shown.window.resize(256, 1);
        renderer.present(&Output { width: 256, height: 1, ..OUTPUT }, &[layer]).unwrap();
        assert!(shown.comes_to_have(&as_bgr, 256, 1), "{}, sRGB {prefers_srgb}", adapter.name);
        assert!(shown.game.warnings.lock().unwrap().is_empty());
    }
}

/// News of a new size reaches the game and the driver at different times.
#[test]
#[ignore = "needs a display: run tests/window/run"]
fn a_frame_of_another_size_than_the_window_goes_in_its_corner() {
    for kind in Kind::ALL {
        for (width, height) in
            [(OUTPUT.width + 30, OUTPUT.height + 20), (OUTPUT.width, OUTPUT.height - 20)]
        {
            let mut shown = Shown::running(kind);
            shown.window.resize(width as u32, height as u32);
            shown.game.renderer.set_queue_length(1).unwrap();
            shown.game.draw_frame();
            shown.present(&OUTPUT);
            let (expected, rows) = (shown.game.compose().unwrap(), height.min(OUTPUT.height));
            assert!(shown.comes_to_have(
                &expected[..(3 * OUTPUT.width * rows) as usize],
                OUTPUT.width,
                rows
            ));
        }
    }
}
