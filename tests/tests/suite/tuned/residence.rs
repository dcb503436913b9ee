//! Sources that change, arrive and leave between the dispatches of one GPU submission.

use super::{noisy_target, picture};
use rastrum_core::abi::*;
use rastrum_tests::random::{self, Opacity, pick};
use rastrum_tests::*;

#[test]
fn sources_change_and_grow_between_draws_that_are_not_waited_for() {
    on_each_backend(|rig| {
        // The mirror never shrinks, so only a new backend is sure to grow it.
        rig.swap_to(rig.config());
        rig.for_seeds(0..2, |rig, rng| {
            let targets = [(); 2].map(|()| noisy_target(rig, rng, Texels::Index, (90, 70)).0);
            let mut images = Vec::new();
            // The last is too much to copy to the mirror for a few quads.
            for side in [40, 300, 700, 50, 2300] {
                images.push(picture(rig, rng, Texels::Index, (side, side), Opacity::Noise));
                for turn in 0..6 {
                    let (target, other) = (targets[turn % 2], targets[1 - turn % 2]);
                    let image =
                        if turn == 0 { images[images.len() - 1] } else { pick(rng, &images) };
                    let last = rig.reference.bitmap(image).width - 20;
                    let source = rect(rng.i32(0..last), rng.i32(0..last), 20, 20);
                    let transfer = Transfer { area: source, ..Transfer::default() };
                    rig.update_image(image, &transfer, &random::bytes(rng, 400));
                    let shown = Quad { source, ..sprite(image, rng.i32(0..70), rng.i32(0..50)) };
                    let echo = Quad {
                        source: rect(30, 20, 25, 25),
                        ..sprite(other.image, rng.i32(0..70), 0)
                    };
                    // A target that is read moves among the sources. Until then, only rows change.
                    rig.draw(target, &[shown, echo][..if turn < 4 { 1 } else { 2 }]);
                }
                if side != 40 {
                    targets.iter().for_each(|target| rig.check(target.image));
                }
            }
        });
    });
}
