//! The instruction sets that every kernel is compiled for: the architecture's baseline, and AVX2.
//!
//! Each one is another copy of them all, so AVX-512 has only the few that gain much by it.

pub use fearless_simd::{Level, Simd};

/// Starts to bring so many cache lines in, from an address on. Any address will do.
#[inline(always)]
pub fn prefetch_lines<T>(_start: *const T, _lines: usize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = Level::baseline().as_sse2() {
        fearless_simd::kernel!(
            #[inline(always)]
            fn prefetch(_sse2: Sse2, address: *const i8) {
                std::arch::x86_64::_mm_prefetch(address, std::arch::x86_64::_MM_HINT_T0);
            }
        );
        (0.._lines).for_each(|line| prefetch(sse2, _start.wrapping_byte_add(64 * line).cast()));
    }
}

/// The same for an item that a loop over a long array will reach a little after this one.
#[inline(always)]
pub fn prefetch_ahead<T>(item: *const T) {
    const ITEMS_AHEAD: usize = 10;
    prefetch_lines(item.wrapping_add(ITEMS_AHEAD), size_of::<T>().div_ceil(64));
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
