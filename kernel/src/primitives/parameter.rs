//! A place along a line, exact until its value is asked for.

use core::cmp::Ordering;

use super::formula::sign;
use crate::algebra::scalar::ensure_fits;
use crate::algebra::{Polynomial, Ring, Scalar, Sign};
use crate::error::Result;

/// A number, or the ratio of two polynomials.
#[derive(Clone, Copy)]
pub(crate) enum Parameter<T, P> {
    Given(T),
    Ratio { numerator: P, denominator: P, denominator_sign: Sign },
}

impl<T: Scalar, P: Polynomial<T> + Copy> Parameter<T, P> {
    /// `None` if the denominator is zero.
    pub(super) fn ratio(numerator: P, denominator: P) -> Option<Self> {
        let denominator_sign = sign(denominator);
        let ratio = Self::Ratio { numerator, denominator, denominator_sign };
        (denominator_sign != Sign::Zero).then_some(ratio)
    }

    pub(crate) fn compare(&self, other: &Self) -> Ordering {
        sign(Lead(self, other)).cmp(&Sign::Zero)
    }

    pub(super) fn is_negative(&self) -> bool {
        self.compare(&Self::Given(T::zero())).is_lt()
    }

    /// Whether this is from zero to one.
    pub(super) fn is_fraction(&self) -> bool {
        !self.is_negative() && self.compare(&Self::Given(T::one())).is_le()
    }

    /// A numerator and a positive denominator.
    pub(super) fn parts<R: Ring>(&self, lift: &impl Fn(T) -> R) -> [R; 2] {
        match self {
            Self::Given(value) => [lift(*value), lift(T::one())],
            Self::Ratio { numerator, denominator, denominator_sign } => {
                let parts = [numerator.evaluate(lift), denominator.evaluate(lift)];
                match denominator_sign {
                    Sign::Negative => parts.map(|part| lift(T::zero()) - part),
                    _ => parts,
                }
            }
        }
    }

    /// Correctly rounded, and so infinite if it is too large for `T`.
    pub(crate) fn rounded(&self) -> T {
        match self {
            Self::Given(value) => *value,
            Self::Ratio { numerator, denominator, .. } => T::quotient(numerator, denominator),
        }
    }

    pub(super) fn finite(&self) -> Result<T> {
        let value = self.rounded();
        ensure_fits(&[value], "parameter").map(|()| value)
    }
}

/// A positive multiple of the first less the second.
struct Lead<'a, T, P>(&'a Parameter<T, P>, &'a Parameter<T, P>);

impl<T: Scalar, P: Polynomial<T> + Copy> Polynomial<T> for Lead<'_, T, P> {
    fn evaluate<R: Ring>(&self, lift: impl Fn(T) -> R) -> R {
        let ([a, b], [c, d]) = (self.0.parts(&lift), self.1.parts(&lift));
        a * d - c * b
    }
}
