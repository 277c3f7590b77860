//! Weighted sums of texels, in integers.

use std::num::Wrapping;

use fearless_simd::{i16x8, i16x32, i32x16, prelude::*, u8x64};
use uvn_kernel::simd::IntLanes;

use super::records::{LANES, by_lane, transpose};
use super::tables::window;

/// Four channels of a texture.
pub(crate) type Texel = [i16; 4];

/// Two neighbouring texels, which are a single load, and how much each counts.
#[derive(Clone, Copy)]
pub(crate) struct TexelPair<I> {
    pub(crate) index: I,
    /// The first's in the low half, and the second's in the high.
    pub(crate) weights: I,
}

impl<I: IntLanes> TexelPair<I> {
    #[inline(always)]
    pub(crate) fn new(index: I, first: I, second: I) -> Self {
        Self { index, weights: (first & first.splat(0xffff)) | second.shift_left(16) }
    }
}

pub(super) fn sum_one(texels: &[Texel], pairs: &[TexelPair<Wrapping<i32>>]) -> [Wrapping<i32>; 4] {
    let term = |channel, TexelPair { index, weights }: TexelPair<Wrapping<i32>>| {
        let [first, second] =
            window(texels, index.0.cast_unsigned()).map(|texel: Texel| i32::from(texel[channel]));
        Wrapping(first * i32::from(weights.0 as i16) + second * (weights.0 >> 16))
    };
    [0, 1, 2, 3].map(|channel| pairs.iter().map(|&pair| term(channel, pair)).sum())
}

/// The sums are formed with each lane's channels side by side, and transposed only once.
#[inline(always)]
pub(super) fn sum_sixteen<S: Simd>(
    texels: &[Texel],
    pairs: &[TexelPair<i32x16<S>>],
) -> [i32x16<S>; 4] {
    let mut sums = [i32x16::simd_from(pairs[0].index.simd, 0); 4];
    for pair in pairs {
        let index = by_lane(&pair.index);
        sums[0] += weigh_row::<S, 0>(texels, index, pair.weights);
        sums[1] += weigh_row::<S, 1>(texels, index, pair.weights);
        sums[2] += weigh_row::<S, 2>(texels, index, pair.weights);
        sums[3] += weigh_row::<S, 3>(texels, index, pair.weights);
    }
    let [r, g, b, a] =
        transpose([sums[0].bitcast(), sums[1].bitcast(), sums[2].bitcast(), sums[3].bitcast()]);
    [r.bitcast(), g.bitcast(), b.bitcast(), a.bitcast()]
}

/// In each quarter, the four channels of the weighted pair of its lane `ROW`.
#[inline(always)]
fn weigh_row<S: Simd, const ROW: usize>(
    texels: &[Texel],
    index: &[i32; LANES],
    weights: i32x16<S>,
) -> i32x16<S> {
    const BY_CHANNEL: [u8; 16] = [0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15];
    let simd = weights.simd;
    let mut pairs = [i16x8::splat(simd, 0); 4];
    for (quarter, pair) in pairs.iter_mut().enumerate() {
        let both: &[Texel; 2] = window(texels, index[4 * quarter + ROW].cast_unsigned());
        *pair = i16x8::from_slice(simd, both.as_flattened());
    }
    let pairs = pairs[0].combine(pairs[1]).combine(pairs[2].combine(pairs[3]));
    let by_channel = u8x64::load_array(simd, bytemuck::cast([BY_CHANNEL; 4]));
    let own = u8x64::load_array(
        simd,
        bytemuck::cast([[0, 1, 2, 3].map(|byte| byte + 4 * ROW as u8); LANES]),
    );
    simd.pairwise_dot_product_i16x32(
        simd.swizzle_dyn_within_blocks_i16x32(pairs, by_channel),
        simd.swizzle_dyn_within_blocks_i16x32(weights.bitcast::<i16x32<S>>(), own),
    )
}
