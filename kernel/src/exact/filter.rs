//! Signs from plain floats, where the rounding error is provably too small to matter.
//!
//! # The error bound
//!
//! Let u = 2⁻⁵³, and expand a determinant into its terms, each a product of differences.
//!
//! 1. A rounding multiplies a result by some 1 + δ with |δ| ≤ u. No term goes through more than
//!    k = [`Determinant::ROUNDINGS`] of them (4, 8, 11 and 17), so the computed value is within
//!    ((1 + u)ᵏ − 1)·P of the true one, where P is the sum of the terms' absolute values.
//! 2. The `magnitude` M is the same formula on absolute values. Nothing cancels in it, and it has
//!    fewer than 2k roundings a term, so M ≥ (1 − u)²ᵏ·P.
//! 3. The error is therefore at most (ku + 4k²u²)·M. The bound used is (k + 1)·u·M. Of the spare
//!    u·M, the second-order term and the rounding of the bound itself take less than half.
//! 4. A sum never underflows inexactly. A product that does is off by at most 2⁻¹⁰⁷⁵, and later
//!    factors multiply that. Every step adds [`UNDERFLOW`] to its magnitude, where the same
//!    factors multiply it, so the other half of the spare u·M covers these errors.
//! 5. Rounding is monotonic, so |value| ≤ M at every step. After an overflow, or with input that
//!    is not finite, M is infinite or NaN, and no value exceeds the bound.
//!
//! `incircle` first tries M = S² + [`UNDERFLOW`], where S is the sum of the rows' squared lengths.
//! That is at least 3P, which leaves room for its own rounding. No factor exceeds S, so underflow
//! costs at most 2⁻¹⁰⁷⁰·(S + 1), which is less than u·M/2.

use super::determinant::{Determinant, Entry, table};
use super::sign::Sign;

/// Far more than underflow needs, so that its own products are not slow subnormal numbers.
const UNDERFLOW: f64 = 1e-120;

/// The sign of the determinant if floats can tell it, which they never do for zero.
#[inline(always)]
pub(super) fn sign<F: Determinant<D, N, L>, const D: usize, const N: usize, const L: usize>(
    points: &[[f64; D]; N],
) -> Option<Sign> {
    let rows = rows(points);
    let estimate = F::evaluate(&rows);
    let sign = if estimate.value > 0.0 { Sign::Positive } else { Sign::Negative };
    let is_certain = |estimate: Rounded| estimate.value.abs() > estimate.error_after(F::ROUNDINGS);
    let [squared_lengths] = table(|_, row| Difference::squared_length(&rows[row]).value);
    let rough =
        F::rough_magnitude(squared_lengths).map(|bound| Rounded::new(estimate.value, bound));
    (rough.is_some_and(is_certain) || is_certain(estimate)).then_some(sign)
}

#[inline(always)]
pub(super) fn rows<const D: usize, const N: usize>(points: &[[f64; D]; N]) -> [[Difference; D]; N] {
    table(|row, axis| Difference(points[row][axis] - points[N - 1][axis]))
}

/// A rounded difference of two coordinates.
#[derive(Clone, Copy)]
pub(super) struct Difference(pub(super) f64);

/// A rounded value, and the sum of the absolute values of its terms.
#[derive(Clone, Copy)]
pub(super) struct Rounded {
    pub(super) value: f64,
    pub(super) magnitude: f64,
}

impl Rounded {
    #[inline(always)]
    fn new(value: f64, magnitude: f64) -> Self {
        Self { value, magnitude: magnitude + UNDERFLOW }
    }

    #[inline(always)]
    pub(super) fn error_after(self, roundings: u8) -> f64 {
        f64::from(roundings + 1) * (f64::EPSILON / 2.0) * self.magnitude
    }
}

impl Entry for Difference {
    type Quadratic = Rounded;
    type Value = Rounded;

    #[inline(always)]
    fn minor(a: [&Self; 2], b: [&Self; 2]) -> Rounded {
        let (left, right) = (a[0].0 * b[1].0, a[1].0 * b[0].0);
        Rounded::new(left - right, left.abs() + right.abs())
    }

    #[inline(always)]
    fn squared_length<const D: usize>(row: &[Self; D]) -> Rounded {
        let value = row.iter().map(|entry| entry.0 * entry.0).sum();
        Rounded::new(value, value)
    }

    #[inline(always)]
    fn dot<const N: usize>(a: [Rounded; N], b: [Rounded; N]) -> Rounded {
        Rounded::new(
            (0..N).map(|i| a[i].value * b[i].value).sum(),
            (0..N).map(|i| a[i].magnitude * b[i].magnitude).sum(),
        )
    }

    #[inline(always)]
    fn dot_entries(a: [Rounded; 3], b: [&Self; 3]) -> Rounded {
        let entry = |i: usize| Rounded { value: b[i].0, magnitude: b[i].0.abs() };
        Self::dot(a, [entry(0), entry(1), entry(2)])
    }

    #[inline(always)]
    fn widen(value: Rounded) -> Rounded {
        value
    }
}
