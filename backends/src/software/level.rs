//! The instruction set that kernels run with.

use crate::Simd;
pub(super) use rastrum_core::simd::Level;

/// The best level that the CPU has, under a ceiling.
pub(super) fn under(ceiling: Simd) -> Level {
    match ceiling {
        #[cfg(feature = "scalar")]
        Simd::Scalar => Level::fallback(),
        Simd::Baseline => Level::baseline(),
        Simd::Avx2 | Simd::Best => rastrum_core::simd::best(),
    }
}

/// Runs a kernel with the token of a level.
macro_rules! dispatch {
    ($level:ident, $simd:ident => $kernel:expr) => {
        match $level {
            #[cfg(feature = "scalar")]
            Level::Fallback($simd) => $kernel,
            _ => rastrum_core::simd::dispatch!($level, $simd => $kernel),
        }
    };
}
pub(super) use dispatch;
