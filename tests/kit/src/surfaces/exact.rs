//! Floats as integers of one common unit, in which sums and products are exact.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::float::FloatCore;
use num_traits::{Signed, ToPrimitive};

/// A point or vector in whole units.
pub type Whole<const D: usize> = [BigInt; D];

/// The largest power of two that divides every one of some floats.
#[derive(Clone, Copy, Debug)]
pub struct Unit(i32);

impl Unit {
    /// The unit of these finite values.
    pub fn of<'a>(values: impl IntoIterator<Item = &'a f64>) -> Self {
        let lowest_bit = |value: &f64| {
            let (mantissa, exponent, _) = value.integer_decode();
            (mantissa != 0).then(|| i32::from(exponent) + mantissa.trailing_zeros() as i32)
        };
        Self(values.into_iter().filter_map(lowest_bit).min().unwrap_or(0))
    }

    /// How many units each coordinate is.
    pub fn count<const D: usize>(self, point: [f64; D]) -> Whole<D> {
        point.map(|value| {
            let (mantissa, exponent, sign) = value.integer_decode();
            let (whole, shift) = (BigInt::from(mantissa) * sign, i32::from(exponent) - self.0);
            if shift < 0 { whole >> -shift } else { whole << shift }
        })
    }

    /// The float nearest to `count` units to the power `degree`.
    pub fn measure(self, count: BigRational, degree: i32) -> f64 {
        let ((above, below), shift) = (count.into_raw(), self.0 * degree);
        ratio(above << shift.max(0), below << (-shift).max(0)).to_f64().unwrap()
    }
}

/// `a − b`.
pub fn minus<const D: usize>(a: &Whole<D>, b: &Whole<D>) -> Whole<D> {
    std::array::from_fn(|i| &a[i] - &b[i])
}

/// The dot product.
pub fn dot<const D: usize>(a: &Whole<D>, b: &Whole<D>) -> BigInt {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The cross product.
pub fn cross(a: &Whole<3>, b: &Whole<3>) -> Whole<3> {
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| &a[i] * &b[j] - &a[j] * &b[i])
}

/// Twice the signed area of a triangle.
pub fn twice_area(a: &Whole<2>, b: &Whole<2>, c: &Whole<2>) -> BigInt {
    (&b[0] - &a[0]) * (&c[1] - &a[1]) - (&b[1] - &a[1]) * (&c[0] - &a[0])
}

/// −1, 0 or 1.
pub fn sign(value: &BigInt) -> i32 {
    i32::from(value.is_positive()) - i32::from(value.is_negative())
}

/// `Ok` if the condition holds, and otherwise the complaint.
pub fn require(condition: bool, complaint: &str) -> Result<(), String> {
    if condition { Ok(()) } else { Err(complaint.into()) }
}

/// `above / below`, not reduced, since that is slow and comparing does not need it.
pub fn ratio(above: BigInt, below: BigInt) -> BigRational {
    BigRational::new_raw(above * sign(&below), below.abs())
}
