//! Sums of two floats, which have twice the precision, with a bound on their error.
//!
//! The steps are Knuth's exact sum and Dekker's exact product. The bound stays zero while nothing
//! is lost, so most ties on grids and along axes are settled here, as well as near ties.

use core::ops::{Add, Mul, Sub};

use super::estimate::{ROUNDING, UNDERFLOW};
use super::sign::Sign;

/// `high + low`, within `error` of the true value. `low` is within a rounding of `high`.
/// An overflow leaves a part that is not finite, and then nothing is certain.
#[derive(Clone, Copy)]
pub(super) struct Twofold {
    high: f64,
    low: f64,
    error: f64,
}

impl Twofold {
    #[inline]
    pub(super) fn new(value: f64) -> Self {
        Self { high: value, low: 0.0, error: 0.0 }
    }

    /// The sign, if it is certain.
    #[inline]
    pub(super) fn sign(self) -> Option<Sign> {
        // Doubling covers the rounding of the bound itself.
        (self.high.abs() > 2.0 * self.spread() || self.is_zero()).then(|| Sign::of(self.high))
    }

    /// The nearest float to the quotient, if that is certain.
    #[inline]
    pub(super) fn over(self, denominator: Self) -> Option<f64> {
        let doubt = denominator.spread() / denominator.high.abs();
        let guess = self.high / denominator.high;
        if self.is_zero() {
            return (doubt < 0.25).then_some(guess);
        }
        let remainder = self - Self::new(guess) * denominator;
        let correction = remainder.high / denominator.high;
        // While the doubt is below a quarter, this is more than twice the correction's error.
        let error = 4.0 * remainder.spread() / denominator.high.abs()
            + 4.0 * correction.abs() * (doubt + 2.0 * ROUNDING);
        let (least, most) = (guess + (correction - error), guess + (correction + error));
        (least == most && least.is_finite() && doubt < 0.25 && guess.abs() > UNDERFLOW)
            .then_some(least)
    }

    /// A bound on the distance from `high` to the true value.
    #[inline(always)]
    fn spread(self) -> f64 {
        self.low.abs() + self.error
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.high.abs() + self.spread() == 0.0
    }
}

/// The rounded sum, and what the rounding lost.
#[inline(always)]
pub(super) fn exact_sum(a: f64, b: f64) -> (f64, f64) {
    let sum = a + b;
    let b_part = sum - a;
    (sum, (a - (sum - b_part)) + (b - b_part))
}

/// The rounded product, and what the rounding lost, unless the product is below [`UNDERFLOW`].
#[inline(always)]
pub(super) fn exact_product(a: f64, b: f64) -> (f64, f64) {
    let halves = |value: f64| {
        let scaled = value * ((1 << 27) + 1) as f64;
        let high = scaled - (scaled - value);
        (high, value - high)
    };
    let (product, (a_high, a_low), (b_high, b_low)) = (a * b, halves(a), halves(b));
    (product, a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low)
}

impl Add for Twofold {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        let (high, low) = exact_sum(self.high, other.high);
        let error = self.error + other.error;
        if self.low == 0.0 && other.low == 0.0 {
            return Self { high, low, error };
        }
        let (lows, first_loss) = exact_sum(self.low, other.low);
        let (low, second_loss) = exact_sum(low, lows);
        let (high, low) = exact_sum(high, low);
        Self { high, low, error: error + (first_loss.abs() + second_loss.abs()) }
    }
}

impl Sub for Twofold {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self + Self { high: -other.high, low: -other.low, ..other }
    }
}

impl Mul for Twofold {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        if self.is_zero() || other.is_zero() {
            return Self::new(0.0);
        }
        let (product, loss) = exact_product(self.high, other.high);
        if self.spread() + other.spread() == 0.0 && product.abs() > UNDERFLOW {
            return Self { high: product, low: loss, error: 0.0 };
        }
        let rest = loss + (self.high * other.low + self.low * other.high);
        let high = product + rest;
        // Each of three terms is within a rounding of the product. They take four roundings, of
        // sizes 1, 1, 2 and 3, and the product of the low parts is left out.
        let rounding = product.abs() * (8.0 * ROUNDING * ROUNDING) + UNDERFLOW;
        let inherited =
            (self.high.abs() + self.error) * other.error + other.high.abs() * self.error;
        Self { high, low: rest - (high - product), error: inherited + rounding }
    }
}
