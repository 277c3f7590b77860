//! What one lane and sixteen can both do with memory, so that shading is written once.

use std::num::Wrapping;

use fearless_simd::{Level, f32x16, i32x16, mask32x16, prelude::*};
use uvn_kernel::simd::Lanes;

use super::records::{LANES, Record, broadcast, by_lane, load};
use super::tables::{item, prefetch, window};
use super::texels::{Texel, TexelPair, sum_one, sum_sixteen};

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

    /// Runs `work` on these lanes' instructions. A function that is not inlined needs this.
    fn vectorize<R>(self, work: impl FnOnce() -> R) -> R;

    /// The lanes as an array, which one lane fills.
    fn to_column(self) -> [f32; LANES];

    /// Four arrays as lanes like `self`.
    fn of_columns(self, columns: &[[f32; LANES]; 4]) -> [Self; 4];
}

impl Gather for f32 {
    fn gather(table: &[f32], index: Wrapping<i32>) -> Record {
        *window(table, index.0.cast_unsigned())
    }

    fn gather_alike(table: &[f32], index: Wrapping<i32>) -> Record {
        Self::gather(table, index)
    }

    fn weighted_sum(texels: &[Texel], pairs: &[TexelPair<Self::Int>]) -> [Self::Int; 4] {
        sum_one(texels, pairs)
    }

    fn any(mask: bool) -> bool {
        mask
    }

    fn width(self) -> Option<Level> {
        None
    }

    fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
        work()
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

    #[inline(always)]
    fn weighted_sum(texels: &[Texel], pairs: &[TexelPair<Self::Int>]) -> [Self::Int; 4] {
        sum_sixteen(texels, pairs)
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
    fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
        self.simd.vectorize(work)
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

/// Loads `table[index(lane)]` into each lane.
#[inline(always)]
pub(crate) fn gather<S: Simd>(
    simd: S,
    table: &[Record],
    index: impl Fn(usize) -> u32,
) -> [f32x16<S>; 4] {
    load(simd, |lane| item(table, index(lane)))
}
