//! From records in memory to a field in each register, and back.

use std::hint::black_box;
use std::ops::Deref;

use bytemuck::Zeroable;
use fearless_simd::{f32x4, f32x16, prelude::*};

#[cfg(target_arch = "x86_64")]
use super::x86;

/// How many vertices, primitives or pixels are worked on at once.
pub(crate) const LANES: usize = 16;

/// Four numbers that belong together, sized to be a single load.
pub(crate) type Record = [f32; 4];

/// A value that starts a cache line, so that no load of sixteen lanes straddles two.
#[derive(Clone, Copy, Default, Zeroable)]
#[repr(align(64))]
pub(crate) struct Aligned<T>(pub(crate) T);

/// The lanes, to be read one by one. That is quicker from memory than out of a register, where the
/// compiler would otherwise keep them.
#[inline(always)]
pub(crate) fn by_lane<T>(lanes: &impl Deref<Target = [T; LANES]>) -> &[T; LANES] {
    black_box(&**lanes)
}

/// One record in all lanes.
#[inline(always)]
pub(crate) fn broadcast<S: Simd>(simd: S, [x, y, z, w]: Record) -> [f32x16<S>; 4] {
    [x.simd_into(simd), y.simd_into(simd), z.simd_into(simd), w.simd_into(simd)]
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
fn quarters<S: Simd>(lanes: f32x16<S>) -> [[f32; 4]; 4] {
    let ((a, b), (c, d)) = (lanes.split().0.split(), lanes.split().1.split());
    [*a, *b, *c, *d]
}

/// Transposes the 4×4 matrix that each quarter of the four vectors forms.
#[inline(always)]
pub(super) fn transpose<S: Simd>([a, b, c, d]: [f32x16<S>; 4]) -> [f32x16<S>; 4] {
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
