//! Division of polynomials, accurate however much their terms cancel.

use core::ops::{Add, Mul, Sub};

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use num_traits::float::FloatCore;

use crate::algebra::{Float, Polynomial, Scalar};

/// A scalar that can construct the point where two things meet.
///
/// The provided method is right for a type that does not round. For floats, a quotient has a
/// relative error below 2⁻⁴⁰ before its last rounding, even for lines that are all but parallel,
/// and nothing overflows or underflows on the way. Ordinary input loses only a few last places.
pub trait Quotient: Scalar {
    /// One polynomial over another that is not zero.
    fn quotient(numerator: &impl Polynomial<Self>, denominator: &impl Polynomial<Self>) -> Self {
        numerator.evaluate(|input| input) / denominator.evaluate(|input| input)
    }
}

impl<T: Float> Quotient for T {
    #[inline]
    fn quotient(numerator: &impl Polynomial<T>, denominator: &impl Polynomial<T>) -> T {
        let lift = |input: T| Rounded { value: input.into(), drift: 0.0 };
        let (above, below) = (numerator.evaluate(lift), denominator.evaluate(lift));
        T::from_f64(match above.is_accurate() && below.is_accurate() {
            true => above.value / below.value,
            false => {
                let ((above, up), (below, down)) = (exactly(numerator), exactly(denominator));
                libm::scalbn(above / below, up - down)
            }
        })
    }
}

/// A float whose error is, to first order, at most `drift` half-epsilons.
#[derive(Clone, Copy)]
struct Rounded {
    value: f64,
    drift: f64,
}

impl Rounded {
    #[inline]
    fn new(value: f64, inherited: f64) -> Self {
        Self { value, drift: inherited + value.abs() }
    }

    /// Whether the relative error is below 2⁻⁴². After an overflow it is not.
    #[inline]
    fn is_accurate(self) -> bool {
        self.drift / 2048.0 < self.value.abs()
    }
}

impl Add for Rounded {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.value + other.value, self.drift + other.drift)
    }
}

impl Sub for Rounded {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.value - other.value, self.drift + other.drift)
    }
}

impl Mul for Rounded {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        let most = self.value.abs() + self.drift * f64::EPSILON;
        let inherited = most * other.drift + other.value.abs() * self.drift;
        // A product that underflows is off by up to half the least float.
        Self::new(self.value * other.value, inherited + f64::MIN_POSITIVE)
    }
}

/// A polynomial's value as a float and a power of two.
#[cold]
fn exactly<T: Float>(polynomial: &impl Polynomial<T>) -> (f64, i32) {
    let Binary(whole, exponent) = polynomial.evaluate(|input| {
        let (mantissa, exponent, sign) = input.into().integer_decode();
        Binary(BigInt::from(mantissa) * sign, if mantissa == 0 { 0 } else { exponent.into() })
    });
    let excess = whole.bits().saturating_sub(120);
    ((whole >> excess).to_f64().unwrap_or(f64::NAN), exponent + excess as i32)
}

/// A whole number times a power of two.
#[derive(Clone)]
struct Binary(BigInt, i32);

impl Add for Binary {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        let (fine, coarse) = if self.1 < other.1 { (self, other) } else { (other, self) };
        Self(fine.0 + (coarse.0 << (coarse.1 - fine.1)), fine.1)
    }
}

impl Sub for Binary {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + Self(-other.0, other.1)
    }
}

impl Mul for Binary {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0, self.1 + other.1)
    }
}
