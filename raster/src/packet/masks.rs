//! Acting on some lanes only.

use fearless_simd::{i32x16, mask32x16, prelude::*};

use super::records::LANES;

/// Stores the lanes of `value` where `mask` holds. Neither it nor `place` may be below −1.
///
/// A selection compiles to a masked store, which is very slow on some processors without AVX-512.
#[inline(always)]
pub(crate) fn store_where<S: Simd>(mask: mask32x16<S>, value: i32x16<S>, place: &mut [i32; LANES]) {
    let (simd, old) = (value.simd, i32x16::load_array_ref(value.simd, place));
    let new = if S::i32s::LEN == LANES {
        mask.select(value, old)
    } else {
        simd.max_i32x16(old | mask.to_vector(), value | !mask.to_vector())
    };
    new.store_array(place);
}

/// The indices of the bits that are set, lowest first.
#[inline(always)]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    (0..bits.count_ones()).map(move |_| {
        let lowest = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        lowest
    })
}

/// The same for a bit a lane, with indices that need no bounds check.
#[inline(always)]
pub(crate) fn set_lanes(bits: u64) -> impl Iterator<Item = usize> {
    set_bits(bits).map(|lane| lane % LANES)
}
