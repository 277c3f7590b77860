//! The three signs.

use core::ops::{Mul, Neg};

/// The sign of a real number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sign {
    /// Below zero.
    Negative = -1,
    /// Exactly zero.
    Zero = 0,
    /// Above zero.
    Positive = 1,
}

impl Sign {
    /// The sign of `value`. NaN has the sign [`Sign::Zero`].
    #[inline]
    pub fn of<T: PartialOrd + num_traits::Zero>(value: T) -> Self {
        if value > T::zero() {
            Self::Positive
        } else if value < T::zero() {
            Self::Negative
        } else {
            Self::Zero
        }
    }
}

impl Neg for Sign {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::of(-(self as i8))
    }
}

impl Mul for Sign {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::of(self as i8 * other as i8)
    }
}
