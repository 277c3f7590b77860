//! Reading tables at indices that lanes hold.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

/// The `N` items from `start` on, or the last `N`. A branch for each lane would cost more than the
/// loads do.
#[inline(always)]
pub(super) fn window<T, const N: usize>(table: &[T], start: u32) -> &[T; N] {
    let (start, last) = (start as usize, table.len().checked_sub(N).expect("a table is not empty"));
    table[select_unpredictable(start <= last, start, last)..]
        .first_chunk()
        .expect("the start is clamped")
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
        super::x86::prefetch(sse2, place.cast());
    }
    let _ = (simd, place);
}
