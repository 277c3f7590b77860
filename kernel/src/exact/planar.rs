//! The float stages of `orient2d`, which is so short that its ties deserve stages of their own.

use super::determinant::{Determinant, Orient2d};
use super::estimate::{ROUNDING, UNDERFLOW};
use super::sign::Sign;

/// The [filter](super::filter), which here also knows the zero of a line along an axis.
#[inline(always)]
pub(super) fn filter([a, b, c]: &[[f64; 2]; 3]) -> Option<Sign> {
    let ([ax, ay], [bx, by]) = ([a[0] - c[0], a[1] - c[1]], [b[0] - c[0], b[1] - c[1]]);
    let (left, right) = (ax * by, ay * bx);
    let (value, magnitude) = (left - right, left.abs() + right.abs());
    if magnitude <= UNDERFLOW {
        let is_zero = |factor: f64| factor.to_bits() << 1 == 0;
        if (is_zero(ax) || is_zero(by)) && (is_zero(ay) || is_zero(bx)) {
            return Some(Sign::Zero);
        }
    } else if value.abs() > f64::from(Orient2d::ROUNDINGS + 1) * ROUNDING * magnitude {
        return Some(if value > 0.0 { Sign::Positive } else { Sign::Negative });
    }
    None
}

/// The sign, if some 75 bits can tell it.
///
/// Each difference is cut into its leading 26 bits and the rest. The leading parts multiply exactly,
/// and the other terms go through six roundings at most.
#[cold]
#[inline(never)]
pub(super) fn sign_by_halves([a, b, c]: &[[f64; 2]; 3]) -> Option<Sign> {
    let cut = |from: f64, to: f64| {
        let (whole, loss) = exact_difference(to, from);
        let high = f64::from_bits(whole.to_bits() >> 27 << 27);
        (whole, high, (whole - high) + loss)
    };
    let product = |i: usize, j: usize| {
        let ((_, a_high, a_low), (b_whole, b_high, b_low)) = (cut(c[i], a[i]), cut(c[j], b[j]));
        let (first, second) = (a_high * b_low, a_low * b_whole);
        [a_high * b_high, first + second, first.abs() + second.abs()]
    };
    let (left, right) = (product(0, 1), product(1, 0));
    let value = (left[0] - right[0]) + (left[1] - right[1]);
    let error = (left[2] + right[2]) * (8.0 * ROUNDING) + UNDERFLOW;
    // Unlike the filter's magnitude, this bound can stay finite when the value overflows.
    (value.abs() > error && value.abs() < f64::INFINITY).then_some(if value > 0.0 {
        Sign::Positive
    } else {
        Sign::Negative
    })
}

/// The rounded difference, and what the rounding lost.
#[inline(always)]
fn exact_difference(a: f64, b: f64) -> (f64, f64) {
    let difference = a - b;
    let b_part = a - difference;
    (difference, (a - (difference + b_part)) + (b_part - b))
}
