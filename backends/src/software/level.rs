//! The instruction set that kernels run with.

use crate::Simd;
pub(super) use rastrum_core::simd::Level;

/// The best level that the CPU has, under a ceiling.
pub(super) fn under(ceiling: Simd) -> Level {
    match ceiling {
        #[cfg(feature = "scalar")]
        Simd::Scalar => Level::fallback(),
        Simd::Baseline => Level::baseline(),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Simd::Avx2 => Level::new().as_avx2().map_or(Level::baseline(), Level::Avx2),
        _ => Level::new(),
    }
}

/// Runs a kernel with the token of a level.
macro_rules! dispatch {
    ($level:ident, $simd:ident => $kernel:expr) => {
        match $level {
            #[cfg(feature = "scalar")]
            $crate::software::level::Level::Fallback($simd) => $kernel,
            _ => rastrum_core::simd::dispatch!($level, $simd => $kernel),
        }
    };
}
pub(super) use dispatch;

/// Whether vectors of 512 bits are native.
pub(super) fn is_broad(_level: Level) -> bool {
    #[cfg(target_arch = "x86_64")]
    return _level.as_avx512().is_some();
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// Runs a kernel with the token of a level that [`is_broad`].
macro_rules! dispatch_broad {
    ($level:expr, $simd:ident => $kernel:expr) => {{
        let level = $level;
        #[cfg(target_arch = "x86_64")]
        let outcome = level.as_avx512().map(|$simd| $kernel).expect("the level is broad");
        #[cfg(not(target_arch = "x86_64"))]
        let outcome = $crate::software::level::dispatch!(level, $simd => $kernel);
        outcome
    }};
}
pub(super) use dispatch_broad;

/// Calls a kernel that takes a token and is generic over its vector of pixels: with a broad one if
/// the level is, and else with the caller's token.
macro_rules! at_widest {
    ($level:expr, $simd:ident, $($kernel:ident)::+($($argument:expr),*)) => {{
        match $level {
            #[cfg(target_arch = "x86_64")]
            $crate::software::level::Level::Avx512(broad) => $($kernel)::+::<_, $crate::software::lanes::Broad<_>>(broad, $($argument),*),
            _ => $($kernel)::+::<_, $crate::software::lanes::Pixels<_>>($simd, $($argument),*),
        }
    }};
}
pub(super) use at_widest;
