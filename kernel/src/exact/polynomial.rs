//! Signs and quotients of any polynomials: in floats where their error allows, else in big integers.

use core::ops::{Add, Mul, Sub};

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use num_traits::float::FloatCore;

use super::sign::Sign;

/// Numbers that add, subtract and multiply.
pub trait Ring: Clone + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {}

impl<R: Clone + Add<Output = R> + Sub<Output = R> + Mul<Output = R>> Ring for R {}

/// A formula in numbers of type `T`, written once for any arithmetic.
pub trait Polynomial<T> {
    /// The formula's value, with each of its inputs passed through `lift`.
    fn evaluate<R: Ring>(&self, lift: impl Fn(T) -> R) -> R;
}

/// The sign that the polynomial has over the reals, for finite input.
#[inline]
pub(crate) fn exact_sign<T: Into<f64>>(polynomial: &impl Polynomial<T>) -> Sign {
    let estimate = polynomial.evaluate(|input| Estimate { value: input.into(), error: 0.0 });
    // Doubling covers the rounding of the bound itself. After an overflow the test is false.
    if estimate.value.abs() > 2.0 * estimate.error {
        Sign::of(estimate.value)
    } else {
        polynomial.evaluate(|input| Dyadic::new(input.into())).sign()
    }
}

/// One polynomial over another, each to a relative error below 2⁻⁴².
#[inline]
pub(crate) fn quotient<T: Into<f64>>(
    numerator: &impl Polynomial<T>,
    denominator: &impl Polynomial<T>,
) -> f64 {
    let lift = |input: T| Estimate { value: input.into(), error: 0.0 };
    let (above, below) = (numerator.evaluate(lift), denominator.evaluate(lift));
    let is_accurate = |part: Estimate| part.error * ((1u64 << 42) as f64) < part.value.abs();
    if is_accurate(above) && is_accurate(below) {
        return above.value / below.value;
    }
    let lift = |input: T| Dyadic::new(input.into());
    let ((above, up), (below, down)) =
        (numerator.evaluate(lift).rounded(), denominator.evaluate(lift).rounded());
    libm::scalbn(above / below, up - down)
}

/// A float, and a bound on its distance from the true value.
#[derive(Clone, Copy)]
struct Estimate {
    value: f64,
    error: f64,
}

impl Estimate {
    #[inline]
    fn rounded(value: f64, inherited_error: f64) -> Self {
        Self { value, error: inherited_error + value.abs() * (f64::EPSILON / 2.0) }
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
        const UNDERFLOW: f64 = f64::MIN_POSITIVE;
        let inherited =
            (self.value.abs() + self.error) * other.error + other.value.abs() * self.error;
        Self::rounded(self.value * other.value, inherited + UNDERFLOW)
    }
}

/// `mantissa × 2^exponent`, which holds any sum or product of floats.
#[derive(Clone)]
pub(super) struct Dyadic {
    mantissa: BigInt,
    exponent: i32,
}

impl Dyadic {
    pub(super) fn new(value: f64) -> Self {
        let (mantissa, exponent, sign) = value.integer_decode();
        // Zero decodes with the least exponent, which would make every sum a thousand bits long.
        let exponent = if mantissa == 0 { 0 } else { exponent.into() };
        Self { mantissa: BigInt::from(mantissa as i64 * i64::from(sign)), exponent }
    }

    pub(super) fn sign(self) -> Sign {
        Sign::of(self.mantissa)
    }

    /// The value as a float and a power of two.
    fn rounded(self) -> (f64, i32) {
        let excess = self.mantissa.bits().saturating_sub(120);
        ((self.mantissa >> excess).to_f64().unwrap_or(f64::NAN), self.exponent + excess as i32)
    }

    fn in_units_of(self, exponent: i32) -> BigInt {
        self.mantissa << (self.exponent - exponent)
    }
}

impl Add for Dyadic {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        let exponent = self.exponent.min(other.exponent);
        Self { mantissa: self.in_units_of(exponent) + other.in_units_of(exponent), exponent }
    }
}

impl Sub for Dyadic {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + Self { mantissa: -other.mantissa, ..other }
    }
}

impl Mul for Dyadic {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self { mantissa: self.mantissa * other.mantissa, exponent: self.exponent + other.exponent }
    }
}
