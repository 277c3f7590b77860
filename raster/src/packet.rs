//! Moving between records in memory and sixteen lanes in registers.

use std::hint::black_box;
use std::num::Wrapping;

use fearless_simd::{Level, f32x4, f32x16, i16x8, i16x32, i32x16, mask32x16, prelude::*, u8x64};
use uvn_kernel::simd::{IntLanes, Lanes};

/// How many vertices, primitives or pixels are worked on at once.
pub(crate) const LANES: usize = 16;

/// Four numbers that belong together, sized to be a single load.
pub(crate) type Record = [f32; 4];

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

/// Lanes that can each reach their own place in memory.
pub(crate) trait Gather: Lanes {
    /// The four numbers from each lane's index on. An index out of range reads the last four.
    fn gather(table: &[f32], index: Self::Int) -> [Self; 4];

    /// The same, where the lanes mostly agree.
    fn gather_alike(table: &[f32], index: Self::Int) -> [Self; 4];

    /// For each channel, the sum of these texels times their weights.
    fn weighted_sum(texels: &[Texel], pairs: &[TexelPair<Self::Int>]) -> [Self::Int; 4];

    /// Asks the processor to bring most of these texels into its cache.
    fn prefetch(_texels: &[Texel], _index: &Self::Int) {}

    /// Whether `mask` holds in any lane.
    fn any(mask: Self::Mask) -> bool;

    /// The instructions of sixteen lanes; `None` for one.
    fn width(self) -> Option<Level>;

    /// The lanes as an array, which one lane fills.
    fn to_column(self) -> [f32; LANES];

    /// Four arrays as lanes like `self`.
    fn of_columns(self, columns: &[[f32; LANES]; 4]) -> [Self; 4];
}

/// The `N` items from `start` on, or the last `N`. A branch for each lane would cost more than the
/// loads do.
#[inline(always)]
fn window<T, const N: usize>(table: &[T], start: u32) -> &[T; N] {
    let (start, last) = (start as usize, table.len().checked_sub(N).expect("a table is not empty"));
    table[std::hint::select_unpredictable(start <= last, start, last)..]
        .first_chunk()
        .expect("the start is checked")
}

/// The item at `index`, or the last.
#[inline(always)]
pub(crate) fn item<T>(table: &[T], index: u32) -> &T {
    &window::<T, 1>(table, index)[0]
}

/// Asks the processor to bring an item into its cache.
#[inline(always)]
pub(crate) fn prefetch<S: Simd, T>(simd: S, table: &[T], index: u32) {
    let place = table.as_ptr().wrapping_add(index as usize);
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = simd.level().as_sse2() {
        x86::prefetch(sse2, place.cast());
    }
    let _ = (simd, place);
}

/// The lanes, to be read one by one. That is quicker from memory than out of a register, where the
/// compiler would otherwise keep them.
#[inline(always)]
pub(crate) fn by_lane<T>(lanes: &impl std::ops::Deref<Target = [T; LANES]>) -> &[T; LANES] {
    black_box(&**lanes)
}

impl Gather for f32 {
    fn gather(table: &[f32], index: Wrapping<i32>) -> Record {
        *window(table, index.0.cast_unsigned())
    }

    fn gather_alike(table: &[f32], index: Wrapping<i32>) -> Record {
        Self::gather(table, index)
    }

    fn weighted_sum(texels: &[Texel], pairs: &[TexelPair<Self::Int>]) -> [Self::Int; 4] {
        let term = |channel, TexelPair { index, weights }: TexelPair<Self::Int>| {
            let [first, second] = window(texels, index.0.cast_unsigned())
                .map(|texel: Texel| i32::from(texel[channel]));
            Wrapping(first * i32::from(weights.0 as i16) + second * (weights.0 >> 16))
        };
        [0, 1, 2, 3].map(|channel| pairs.iter().map(|&pair| term(channel, pair)).sum())
    }

    fn any(mask: bool) -> bool {
        mask
    }

    fn width(self) -> Option<Level> {
        None
    }

    fn to_column(self) -> [f32; LANES] {
        [self; LANES]
    }

    fn of_columns(self, columns: &[[f32; LANES]; 4]) -> Record {
        columns.map(|column| column[0])
    }
}

impl<S: Simd> Gather for f32x16<S> {
    #[inline(always)]
    fn gather(table: &[f32], index: i32x16<S>) -> [Self; 4] {
        let lanes = by_lane(&index);
        load(index.simd, |lane| window(table, lanes[lane].cast_unsigned()))
    }

    #[inline(always)]
    fn gather_alike(table: &[f32], index: i32x16<S>) -> [Self; 4] {
        if index.simd_eq(index[0]).all_true() {
            broadcast(index.simd, f32::gather(table, Wrapping(index[0])))
        } else {
            Self::gather(table, index)
        }
    }

    /// The sums are formed with each lane's channels side by side, and transposed only once.
    #[inline(always)]
    fn weighted_sum(texels: &[Texel], pairs: &[TexelPair<i32x16<S>>]) -> [i32x16<S>; 4] {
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

    #[inline(always)]
    fn prefetch(texels: &[Texel], index: &i32x16<S>) {
        // One pixel of each row and column of a block, however the texture lies across it.
        let lanes = by_lane(index);
        for lane in [1, 7, 8, 14] {
            prefetch(index.simd, texels, lanes[lane].cast_unsigned());
        }
    }

    #[inline(always)]
    fn any(mask: mask32x16<S>) -> bool {
        mask.any_true()
    }

    #[inline(always)]
    fn width(self) -> Option<Level> {
        Some(self.simd.level())
    }

    #[inline(always)]
    fn to_column(self) -> [f32; LANES] {
        *self
    }

    #[inline(always)]
    fn of_columns(self, [x, y, z, w]: &[[f32; LANES]; 4]) -> [Self; 4] {
        let simd = self.simd;
        [(*x).simd_into(simd), (*y).simd_into(simd), (*z).simd_into(simd), (*w).simd_into(simd)]
    }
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

/// Stores the lanes of `value` where `mask` holds. Neither it nor `place` may be below −1.
///
/// A plain selection would compile to a masked store, which is very slow on some processors.
#[inline(always)]
pub(crate) fn store_where<S: Simd>(mask: mask32x16<S>, value: i32x16<S>, place: &mut [i32; LANES]) {
    let (simd, mask) = (value.simd, mask.to_vector());
    simd.max_i32x16(i32x16::load_array_ref(simd, place) | mask, value | !mask).store_array(place);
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

/// One record in all lanes.
#[inline(always)]
pub(crate) fn broadcast<S: Simd>(simd: S, [x, y, z, w]: Record) -> [f32x16<S>; 4] {
    [x.simd_into(simd), y.simd_into(simd), z.simd_into(simd), w.simd_into(simd)]
}

/// Loads `table[index(lane)]` into each lane.
#[inline(always)]
pub(crate) fn gather<S: Simd>(
    simd: S,
    table: &[Record],
    index: impl Fn(usize) -> u32,
) -> [f32x16<S>; 4] {
    load(simd, |lane| item(table, index(lane)))
}

/// Loads `record(lane)` into each lane. This is faster than the processors' gather instructions.
#[inline(always)]
pub(crate) fn load<'a, S: Simd>(simd: S, record: impl Fn(usize) -> &'a Record) -> [f32x16<S>; 4] {
    let mut rows = [f32x16::simd_from(simd, 0.0); 4];
    for (i, row) in rows.iter_mut().enumerate() {
        let low = f32x4::load_array_ref(simd, record(i)).combine(*record(i + 4));
        let high = f32x4::load_array_ref(simd, record(i + 8)).combine(*record(i + 12));
        *row = low.combine(high);
    }
    transpose(rows)
}

/// Passes on each lane as a record.
#[inline(always)]
pub(crate) fn scatter<S: Simd>(fields: [f32x16<S>; 4], mut store: impl FnMut(usize, Record)) {
    for (i, row) in transpose(fields).into_iter().enumerate() {
        for (quarter, record) in quarters(row).into_iter().enumerate() {
            store(4 * quarter + i, record);
        }
    }
}

/// The four groups of four lanes.
#[inline(always)]
pub(crate) fn quarters<S: Simd>(lanes: f32x16<S>) -> [[f32; 4]; 4] {
    let ((a, b), (c, d)) = (lanes.split().0.split(), lanes.split().1.split());
    [*a, *b, *c, *d]
}

/// Transposes the 4×4 matrix that each quarter of the four vectors forms.
#[inline(always)]
fn transpose<S: Simd>([a, b, c, d]: [f32x16<S>; 4]) -> [f32x16<S>; 4] {
    let ((ac_low, ac_high), (bd_low, bd_high)) =
        (interleave_quarters(a, c), interleave_quarters(b, d));
    let ((x, y), (z, w)) =
        (interleave_quarters(ac_low, bd_low), interleave_quarters(ac_high, bd_high));
    [x, y, z, w]
}

/// Interleaves two vectors within each quarter. x86 does that in one instruction at any width, which
/// the portable operations do not reach.
#[inline(always)]
fn interleave_quarters<S: Simd>(a: f32x16<S>, b: f32x16<S>) -> (f32x16<S>, f32x16<S>) {
    let simd = a.simd;
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = simd.level().as_avx512() {
        let (low, high) = x86::interleave_512(avx512, *a, *b);
        return (low.simd_into(simd), high.simd_into(simd));
    } else if let Some(avx2) = simd.level().as_avx2() {
        let ((a0, a1), (b0, b1)) = (a.split(), b.split());
        let (low0, high0) = x86::interleave_256(avx2, *a0, *b0);
        let (low1, high1) = x86::interleave_256(avx2, *a1, *b1);
        let (low, high) = (
            fearless_simd::f32x8::load_array(simd, low0),
            fearless_simd::f32x8::load_array(simd, high0),
        );
        return (low.combine(low1), high.combine(high1));
    }
    let (mut low, mut high) = ([f32x4::splat(simd, 0.0); 4], [f32x4::splat(simd, 0.0); 4]);
    for (i, (a, b)) in quarters(a).into_iter().zip(quarters(b)).enumerate() {
        (low[i], high[i]) = f32x4::load_array(simd, a).interleave(b);
    }
    (join_quarters(low), join_quarters(high))
}

#[inline(always)]
pub(crate) fn join_quarters<S: Simd>([a, b, c, d]: [f32x4<S>; 4]) -> f32x16<S> {
    a.combine(b).combine(c.combine(d))
}

#[cfg(target_arch = "x86_64")]
mod x86 {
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
            let (a, b) =
                (f32x16::load_array(avx512, a).into(), f32x16::load_array(avx512, b).into());
            let (low, high) = (_mm512_unpacklo_ps(a, b), _mm512_unpackhi_ps(a, b));
            (*f32x16::simd_from(avx512, low), *f32x16::simd_from(avx512, high))
        }
    );
}
