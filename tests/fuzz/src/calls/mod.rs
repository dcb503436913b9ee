//! The fuzzers of sequences of calls through the C API. Each gives the functions whose calls worked.

mod arguments;
mod catalog;
mod header;
mod session;
mod settings;
mod shape;

use crate::renderer::Owned;
use rastrum::*;
use session::{Outcome, Session};
use std::cell::OnceCell;
use std::mem::ManuallyDrop;

#[cfg(test)]
pub(crate) fn function_names() -> impl Iterator<Item = &'static str> {
    catalog::CATALOG.functions.iter().map(|function| function.name)
}

fn draws_meshes(function: &str) -> bool {
    function.starts_with("rst_canvas_draw_mesh")
}

fn worked(outcomes: &[Option<Outcome>]) -> Vec<&'static str> {
    let fine = outcomes.iter().flatten().filter(|outcome| outcome.status == OK);
    fine.map(|outcome| outcome.name).collect()
}

/// Makes the calls, and then again without those that were refused, which must make no difference.
pub fn calls(input: &[u8]) -> Vec<&'static str> {
    let first = Session::run(&Owned::new(BACKEND_SOFTWARE, 1, SIMD_BEST), input, &|_, _| false);
    let was_refused = |place: usize, _: &str| first[place].is_some_and(|it| it.status != OK);
    // Only 2D pixels are the same at every level.
    let level =
        if worked(&first).into_iter().any(draws_meshes) { SIMD_BEST } else { SIMD_BASELINE };
    let second = Session::run(&Owned::new(BACKEND_SOFTWARE, 1, level), input, &was_refused);
    for (place, (first, second)) in first.iter().zip(&second).enumerate() {
        // A refused call may have taken or freed some working memory.
        if second.is_some_and(|it| it.status == ERROR_OUT_OF_MEMORY) {
            break;
        }
        assert!(
            second.is_none() || first == second,
            "call {place}: {first:?}, and then {second:?}"
        );
    }
    worked(&first)
}

/// Makes the calls on each backend. Statuses must agree; and so must all outputs and pixels, until a
/// mesh is drawn, which only inputs that start with a high byte do.
pub fn backends(input: &[u8]) -> Vec<&'static str> {
    thread_local! {
        /// A GPU takes too long to open for each input. Drivers do not outlive a thread's end.
        static GPUS: OnceCell<ManuallyDrop<[Owned; 2]>> = const { OnceCell::new() };
    }
    let skips = |_: usize, name: &str| {
        ["_set_backend", "_set_adapter", "_set_memory_budget"].iter().any(|end| name.ends_with(end))
            || draws_meshes(name) && input.first().is_none_or(|&first| first < 224)
    };
    let software = Session::run(&Owned::new(BACKEND_SOFTWARE, 2, SIMD_BEST), input, &skips);
    let compare = |gpu: &Owned| {
        gpu.renew_budget();
        let mut is_exact = true;
        for (place, pair) in software.iter().zip(Session::run(gpu, input, &skips)).enumerate() {
            let (Some(expected), Some(actual)) = pair else { continue };
            // The backends need different scratch images.
            if [expected.status, actual.status].contains(&ERROR_OUT_OF_MEMORY)
                && *expected != actual
            {
                break;
            }
            is_exact &= !(draws_meshes(actual.name) && actual.status == OK);
            let digest = if is_exact { actual.digest } else { expected.digest };
            assert_eq!(
                *expected,
                Outcome { digest, ..actual },
                "call {place}, in software and on a GPU"
            );
        }
        assert!(gpu.backend() != BACKEND_SOFTWARE, "a GPU has failed");
    };
    let open = || {
        ManuallyDrop::new([BACKEND_VULKAN, BACKEND_WGPU].map(|gpu| Owned::new(gpu, 1, SIMD_BEST)))
    };
    GPUS.with(|gpus| gpus.get_or_init(open).iter().for_each(compare));
    worked(&software)
}
