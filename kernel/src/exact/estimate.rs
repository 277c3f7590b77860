//! Floats that carry a bound on their error: Wilkinson's running error analysis.

use core::ops::{Add, Mul, Sub};

use super::sign::Sign;

/// The most that one rounding changes a result by, as a share of it.
pub(super) const ROUNDING: f64 = f64::EPSILON / 2.0;

/// Far more than the underflow of a product loses, so that its square is no slow subnormal number.
pub(super) const UNDERFLOW: f64 = 1e-150;

/// A float, and a bound on its distance from the true value.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    value: f64,
    error: f64,
}

impl Estimate {
    #[inline]
    pub(super) fn new(value: f64) -> Self {
        // Adding −0 changes nothing, so the compiler leaves those sums out.
        Self { value, error: -0.0 }
    }

    #[inline]
    fn rounded(value: f64, inherited_error: f64) -> Self {
        Self { value, error: inherited_error + value.abs() * ROUNDING }
    }

    /// The sign if it is certain, which zero never is.
    #[inline]
    pub(super) fn sign(self) -> Option<Sign> {
        // Doubling covers the rounding of the bound itself. After an overflow the test is false.
        (self.value.abs() > 2.0 * self.error).then(|| Sign::of(self.value))
    }
}

impl Add for Estimate {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::rounded(self.value + other.value, self.error + other.error)
    }
}

impl Sub for Estimate {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self + Self { value: -other.value, ..other }
    }
}

impl Mul for Estimate {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        let inherited =
            (self.value.abs() + self.error) * other.error + other.value.abs() * self.error;
        Self::rounded(self.value * other.value, inherited + UNDERFLOW)
    }
}
