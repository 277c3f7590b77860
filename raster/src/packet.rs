//! Moving between records in memory and sixteen lanes in registers.

use std::num::Wrapping;

use fearless_simd::{Level, f32x4, f32x16, i32x16, mask32x16, prelude::*};
use uvn_kernel::simd::Lanes;

/// How many vertices, primitives or pixels are worked on at once.
pub(crate) const LANES: usize = 16;

/// Four numbers that belong together, sized to be a single load.
pub(crate) type Record = [f32; 4];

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

    /// Whether `mask` holds in any lane.
    fn any(mask: Self::Mask) -> bool;

    /// The instructions of sixteen lanes; `None` for one.
    fn width(self) -> Option<Level>;

    /// The lanes as an array, which one lane fills.
    fn to_column(self) -> [f32; LANES];

    /// Four arrays as lanes like `self`.
    fn of_columns(self, columns: &[[f32; LANES]; 4]) -> [Self; 4];
}

#[inline(always)]
fn window(table: &[f32], index: i32) -> &Record {
    let last = table.len().checked_sub(4).expect("a table has a record");
    let start = (index.cast_unsigned() as usize).min(last);
    table[start..].first_chunk().expect("the start is clamped")
}

impl Gather for f32 {
    fn gather(table: &[f32], index: Wrapping<i32>) -> Record {
        *window(table, index.0)
    }

    fn gather_alike(table: &[f32], index: Wrapping<i32>) -> Record {
        Self::gather(table, index)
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
        load(index.simd, |lane| window(table, index[lane]))
    }

    #[inline(always)]
    fn gather_alike(table: &[f32], index: i32x16<S>) -> [Self; 4] {
        if index.simd_eq(index[0]).all_true() {
            broadcast(index.simd, *window(table, index[0]))
        } else {
            Self::gather(table, index)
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

/// Loads `table[index(lane)]` into each lane. The indices are in range, so clamping changes none;
/// it spares sixteen branches.
#[inline(always)]
pub(crate) fn gather<S: Simd>(
    simd: S,
    table: &[Record],
    index: impl Fn(usize) -> u32,
) -> [f32x16<S>; 4] {
    assert!(!table.is_empty());
    load(simd, |lane| &table[(index(lane) as usize).min(table.len() - 1)])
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
