//! The instruction sets that kernels are compiled for: the architecture's baseline, and AVX2.
//!
//! Each one is another copy of every kernel. Vectors have 256 bits, so AVX-512 would add little.

pub use fearless_simd::{Level, Simd};

/// The best of them that the CPU has.
#[inline]
pub fn best() -> Level {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return Level::new().as_avx2().map_or(Level::baseline(), Level::Avx2);
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    Level::new()
}

/// Runs a kernel with the token of one of those levels.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
#[doc(hidden)]
#[macro_export]
macro_rules! dispatch_on_x86 {
    ($level:expr, $simd:pat => $kernel:expr) => {{
        match ($level.as_avx2(), $level.as_sse2()) {
            (Some(token @ $simd), _) => $crate::simd::Simd::vectorize(
                token,
                #[inline(always)]
                || $kernel,
            ),
            (_, Some(token @ $simd)) => $crate::simd::Simd::vectorize(
                token,
                #[inline(always)]
                || $kernel,
            ),
            _ => unreachable!("every x86 target of Rust has SSE2"),
        }
    }};
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
pub use dispatch_on_x86 as dispatch;
#[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
pub use fearless_simd::dispatch;
