//! Boxes in the form that is quickest to merge.

use core::array::from_fn;

use crate::algebra::scalar::min;

/// The least coordinates, then the greatest ones negated, each padded to four lanes.
#[derive(Clone, Copy)]
pub(super) struct Bounds([f32; 8]);

impl Bounds {
    pub(super) const EMPTY: Self = Self([f32::INFINITY; 8]);

    #[inline]
    pub(super) fn new([x, y, z]: [f32; 3], high: [f32; 3]) -> Self {
        Self([x, y, z, 0.0, -high[0], -high[1], -high[2], 0.0])
    }

    #[inline]
    pub(super) fn union(self, other: Self) -> Self {
        Self(from_fn(|lane| min(self.0[lane], other.0[lane])))
    }

    #[inline]
    pub(super) fn low(&self, axis: usize) -> f32 {
        self.0[axis]
    }

    #[inline]
    pub(super) fn high(&self, axis: usize) -> f32 {
        -self.0[4 + axis]
    }

    #[inline]
    pub(super) fn size(&self, axis: usize) -> f32 {
        self.high(axis) - self.low(axis)
    }

    /// Twice the middle.
    #[inline]
    pub(super) fn place(&self, axis: usize) -> f32 {
        self.high(axis) + self.low(axis)
    }

    /// The box of the one point that is twice the middle.
    #[inline]
    pub(super) fn places(&self) -> Self {
        Self(from_fn(|lane| self.0[lane] - self.0[lane ^ 4]))
    }

    /// Half the surface, which is in proportion to the chance that a ray meets the box.
    #[inline]
    pub(super) fn exposure(&self) -> f32 {
        let [x, y, z] = from_fn(|axis| self.size(axis));
        x * y + z * (x + y)
    }
}
