//! Rastrum's backends. Each replays the core's batches, and all give the same pixels.

#[cfg(any(feature = "vulkan", feature = "wgpu"))]
mod gpu;
mod software;
#[cfg(feature = "vulkan")]
mod vulkan;
#[cfg(feature = "wgpu")]
mod wgpu;

use rastrum_core::{Backend, Result};

/// A backend that can be asked for by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The CPU.
    Software,
    /// Vulkan, through ash.
    Vulkan,
    /// wgpu.
    Wgpu,
}

/// A ceiling on the software backend's instruction set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Simd {
    /// None at all.
    #[cfg(feature = "scalar")]
    Scalar,
    /// What every CPU of this architecture has.
    Baseline,
    /// At most SSE4.2, on x86.
    Sse4_2,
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
    pub max_binding_bytes: Option<u32>,
}

impl Options {
    /// Whether a device gets [`Shape::Deep`].
    #[cfg(any(feature = "vulkan", feature = "wgpu"))]
    fn is_deep(&self, runs_on_cpu: bool) -> bool {
        self.shape.map_or(runs_on_cpu, |shape| shape == Shape::Deep)
    }
}

/// Opens the backend of that kind; or with none, a hardware GPU if there is one and else software.
pub fn open(kind: Option<Kind>, options: &Options) -> Result<(Kind, Box<dyn Backend>)> {
    if let Some(kind) = kind {
        return Ok((kind, open_kind(kind, options, false)?));
    }
    let open = |kind| Ok((kind, open_kind(kind, options, true)?));
    open(Kind::Vulkan).or_else(|_| open(Kind::Wgpu)).or_else(|_| open(Kind::Software))
}

#[cfg_attr(
    not(any(feature = "vulkan", feature = "wgpu")),
    allow(unused_variables, reason = "no GPU")
)]
fn open_kind(kind: Kind, options: &Options, hardware_only: bool) -> Result<Box<dyn Backend>> {
    Ok(match kind {
        Kind::Software => Box::new(software::Software::new(options)?),
        #[cfg(feature = "vulkan")]
        Kind::Vulkan => Box::new(gpu::Gpu::new(
            Box::new(vulkan::Vulkan::open(hardware_only, options)?),
            options,
        )),
        #[cfg(feature = "wgpu")]
        Kind::Wgpu => {
            Box::new(gpu::Gpu::new(Box::new(wgpu::Wgpu::open(hardware_only, options)?), options))
        }
        #[cfg(not(all(feature = "vulkan", feature = "wgpu")))]
        _ => rastrum_core::fail!(Unavailable, "the {kind:?} backend is not built in"),
    })
}
