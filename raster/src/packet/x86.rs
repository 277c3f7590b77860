//! The instructions that the portable operations do not reach.

use std::arch::x86_64::*;

use fearless_simd::{f32x8, f32x16, kernel, prelude::*};

kernel!(
    #[inline(always)]
    pub(super) fn prefetch(sse2: Sse2, place: *const i8) {
        _mm_prefetch::<_MM_HINT_T0>(place);
    }
);

kernel!(
    #[inline(always)]
    pub(super) fn interleave_256(avx2: Avx2, a: [f32; 8], b: [f32; 8]) -> ([f32; 8], [f32; 8]) {
        let (a, b) = (f32x8::load_array(avx2, a).into(), f32x8::load_array(avx2, b).into());
        let (low, high) = (_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b));
        (*f32x8::simd_from(avx2, low), *f32x8::simd_from(avx2, high))
    }
);

kernel!(
    #[inline(always)]
    pub(super) fn interleave_512(
        avx512: Avx512,
        a: [f32; 16],
        b: [f32; 16],
    ) -> ([f32; 16], [f32; 16]) {
        let (a, b) = (f32x16::load_array(avx512, a).into(), f32x16::load_array(avx512, b).into());
        let (low, high) = (_mm512_unpacklo_ps(a, b), _mm512_unpackhi_ps(a, b));
        (*f32x16::simd_from(avx512, low), *f32x16::simd_from(avx512, high))
    }
);
