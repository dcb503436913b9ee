//! Rastrum's backends. Each replays the core's batches, and all give the same pixels.

mod adapters;
#[cfg(feature = "faults")]
pub mod faults;
#[cfg(not(feature = "faults"))]
mod faults;
#[cfg(any(feature = "vulkan", feature = "wgpu"))]
mod gpu;
mod software;
mod thread;
#[cfg(feature = "vulkan")]
mod vulkan;
#[cfg(feature = "wgpu")]
mod wgpu;
mod window;

pub use adapters::{Adapter, Class};
pub use rastrum_core::Kind;

use adapters::{Wish, overriding_choice};
use rastrum_core::window::Window;
use rastrum_core::{Backend, Candidates, Choice, Opener, Result};
use std::iter::once;

#[cfg(not(all(feature = "vulkan", feature = "wgpu")))]
const NOT_BUILT_IN: &str = "it is not built in";

/// A ceiling on the software backend's instruction set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Simd {
    /// None at all.
    #[cfg(feature = "scalar")]
    Scalar,
    /// What every CPU of this architecture has.
    Baseline,
    /// At most AVX2, on x86.
    Avx2,
    /// The best that the CPU has.
    #[default]
    Best,
}

/// How a GPU's work is cut up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Many invocations of few pixels, for hardware.
    Wide,
    /// Few invocations of many pixels, for drivers that run on the CPU.
    Deep,
}

/// How backends are set up. No option changes a pixel.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// For software. Zero is one per core, up to 8.
    pub threads: usize,
    /// For software.
    pub simd: Simd,
    /// For GPUs. Without one, the shape that suits the device.
    pub shape: Option<Shape>,
    /// For GPUs: binds no more bytes of a buffer at once, even if the device can. At least 1 MiB.
    /// It also makes meshes do without clip distances, as a lesser device would.
    pub max_binding_bytes: Option<u32>,
    /// For GPUs: gives a window an sRGB format if it offers one, as some offer no other.
    pub prefers_srgb: bool,
}

impl Options {
    /// Whether a device gets [`Shape::Deep`].
    #[cfg(any(feature = "vulkan", feature = "wgpu"))]
    fn is_deep(&self, class: Class) -> bool {
        self.shape.map_or(class == Class::Cpu, |shape| shape == Shape::Deep)
    }
}

/// What a renderer opens its backends with.
pub fn opener(options: Options) -> Opener {
    Box::new(move |choice, window| candidates(choice, window, options))
}

/// Opens the best adapter of one backend.
pub fn open(kind: Kind, options: &Options) -> Result<Box<dyn Backend>> {
    let mut candidates = candidates(Choice { kind: Some(kind), adapter: 0 }, None, *options);
    let first = candidates.next().expect("there is at least one candidate");
    first.or_else(|reason| candidates.flatten().next().ok_or(reason))
}

/// Every backend's adapters. One that has none is listed with the reason.
pub fn adapters() -> Vec<Adapter> {
    let of_kind = |kind| match kind {
        Kind::Software => vec![software::adapter(&Options::default())],
        #[cfg(feature = "vulkan")]
        Kind::Vulkan => vulkan::adapters(),
        #[cfg(feature = "wgpu")]
        Kind::Wgpu => wgpu::adapters(),
        #[cfg(not(all(feature = "vulkan", feature = "wgpu")))]
        _ => vec![Adapter::none(kind, NOT_BUILT_IN)],
    };
    Kind::ALL.into_iter().flat_map(of_kind).collect()
}

fn candidates(choice: Choice, window: Option<Window>, options: Options) -> Candidates {
    let wish = Wish { adapter: choice.adapter, hardware_only: false, window, options };
    if let Some(kind) = choice.kind {
        return candidates_of(kind, wish);
    }
    match overriding_choice() {
        Ok(Some((choice, words))) => {
            let found = candidates(choice, wish.window, options);
            Box::new(found.map(move |found| found.map_err(|error| error.within(&words))))
        }
        Ok(None) => {
            Box::new([Kind::Vulkan, Kind::Wgpu, Kind::Software].into_iter().flat_map(move |kind| {
                candidates_of(kind, Wish { hardware_only: kind != Kind::Software, ..wish.clone() })
            }))
        }
        Err(error) => Box::new(once(Err(error))),
    }
}

fn candidates_of(kind: Kind, wish: Wish) -> Candidates {
    match kind {
        Kind::Software => software::candidates(wish),
        #[cfg(feature = "vulkan")]
        Kind::Vulkan => vulkan::candidates(wish),
        #[cfg(feature = "wgpu")]
        Kind::Wgpu => wgpu::candidates(wish),
        #[cfg(not(all(feature = "vulkan", feature = "wgpu")))]
        _ => Box::new(once(Err(adapters::unavailable(kind, NOT_BUILT_IN)))),
    }
}
