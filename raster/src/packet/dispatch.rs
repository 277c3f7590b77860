//! Running code on the chosen instructions.

/// As `fearless_simd::dispatch!`, but with no code of its own for SSE4.2, which would be a third of
/// the build and serve few processors.
macro_rules! dispatch {
    ($level:expr, $simd:pat => $work:expr) => {{
        #[cfg(target_arch = "x86_64")]
        match ($level.as_avx512(), $level.as_avx2(), $level.as_sse2()) {
            (Some(simd), ..) => $crate::packet::dispatch!(@on simd, $simd => $work),
            (_, Some(simd), _) => $crate::packet::dispatch!(@on simd, $simd => $work),
            (.., Some(simd)) => $crate::packet::dispatch!(@on simd, $simd => $work),
            _ => unreachable!("every x86-64 processor has SSE2"),
        }
        #[cfg(not(target_arch = "x86_64"))]
        fearless_simd::dispatch!($level, $simd => $work)
    }};
    (@on $token:ident, $simd:pat => $work:expr) => {{
        let $simd = $token;
        fearless_simd::Simd::vectorize($token, #[inline(always)] || $work)
    }};
}
pub(crate) use dispatch;
