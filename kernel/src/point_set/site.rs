//! Input points, widened to `f64` and numbered.

use alloc::vec::Vec;
use core::array::from_fn;
use core::cmp::Ordering;

use crate::algebra::scalar::{all_finite, max, min};
use crate::algebra::{Float, Point, Space};
use crate::error::{Error, Result, ensure};

/// The most points that a hull or a Delaunay triangulation takes: 2²⁸, so that 32 bits can number
/// the edges.
pub const MAX_POINTS: usize = 1 << 28;

/// A point, and its index in the input.
#[derive(Clone, Copy)]
pub(crate) struct Site<const D: usize> {
    pub(crate) at: [f64; D],
    pub(crate) index: u32,
}

impl<const D: usize> Site<D> {
    /// By x, then y, then z, then index. For finite sites.
    #[inline]
    pub(crate) fn order(&self, other: &Self) -> Ordering {
        (self.at, self.index).partial_cmp(&(other.at, other.index)).unwrap_or(Ordering::Equal)
    }

    #[inline]
    pub(crate) fn ensure_finite(&self) -> Result<()> {
        ensure(all_finite(&self.at), Error::NotFiniteAt(self.index as usize))
    }

    /// A random-looking number that equal points share.
    #[inline]
    pub(crate) fn hash(&self) -> u64 {
        // Adding zero turns −0 into 0.
        self.at.iter().fold(0, |hash, value| scramble(hash ^ (value + 0.0).to_bits()))
    }
}

pub(crate) fn ensure_count(count: usize) -> Result<()> {
    ensure(count <= MAX_POINTS, Error::TooMany { what: "points", limit: MAX_POINTS })
}

/// Every `step`th point, unchecked.
#[inline]
pub(crate) fn sites<const D: usize, S: Space, T: Float>(
    points: &[Point<D, S, T>],
    step: usize,
) -> impl Iterator<Item = Site<D>> + Clone {
    let site =
        |index: usize| Site { at: points[index].to_array().map(Into::into), index: index as u32 };
    (0..points.len()).step_by(step).map(site)
}

/// Every point, if they are finite and not too many.
pub(crate) fn checked_sites<const D: usize, S: Space, T: Float>(
    points: &[Point<D, S, T>],
) -> Result<Vec<Site<D>>> {
    ensure_count(points.len())?;
    let sites: Vec<_> = sites(points, 1).collect();
    sites.iter().try_for_each(Site::ensure_finite)?;
    Ok(sites)
}

/// The least and the greatest coordinates.
#[derive(Clone, Copy)]
pub(crate) struct Bounds<const D: usize> {
    pub(crate) low: [f64; D],
    pub(crate) high: [f64; D],
}

impl<const D: usize> Bounds<D> {
    #[inline]
    pub(crate) fn of(points: impl Iterator<Item = [f64; D]>) -> Self {
        let empty = Self { low: [f64::INFINITY; D], high: [f64::NEG_INFINITY; D] };
        points.fold(empty, |Self { low, high }, at| Self {
            low: from_fn(|axis| min(low[axis], at[axis])),
            high: from_fn(|axis| max(high[axis], at[axis])),
        })
    }

    pub(crate) fn extent(&self) -> [f64; D] {
        from_fn(|axis| self.high[axis] - self.low[axis])
    }
}

/// The SplitMix64 mixing function: chance that is the same on every run.
#[inline]
pub(crate) fn scramble(seed: u64) -> u64 {
    let bits = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
