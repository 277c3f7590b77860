//! The numbers that the kernel computes with.

use core::ops::Neg;

use libm::Libm;
use nalgebra::{ClosedAddAssign, ClosedDivAssign, ClosedMulAssign, ClosedSubAssign};
use num_traits::{One, Zero};

use crate::error::{Error, Result, ensure};
use crate::exact::{self, Over, Polynomial, Quotients, Sign};

/// An ordered field with square roots: `f32`, `f64`, or the symbolic reals of the proofs.
///
/// The provided methods are right for a type that does not round. Floats override them.
pub trait Scalar:
    nalgebra::Scalar
    + Copy
    + PartialOrd
    + Zero
    + One
    + Neg<Output = Self>
    + ClosedAddAssign
    + ClosedSubAssign
    + ClosedMulAssign
    + ClosedDivAssign
{
    /// The nearest number to `value`.
    fn from_f64(value: f64) -> Self;

    /// The square root of a number that is not negative.
    fn sqrt(self) -> Self;

    /// Whether this is neither NaN nor infinite.
    fn is_finite(self) -> bool;

    /// The gap between one and the next number.
    fn epsilon() -> Self {
        Self::zero()
    }

    /// A positive factor that scales `values` without rounding, to where products of a few of them
    /// neither overflow nor underflow.
    fn safe_scale(_values: &[Self]) -> Self {
        Self::one()
    }

    /// `a·b − c·d`, to two units in the last place however much cancels.
    fn product_difference(a: Self, b: Self, c: Self, d: Self) -> Self {
        a * b - c * d
    }

    /// The exact sign of the determinant with rows `a − c` and `b − c`, for finite input.
    fn orient2d([a, b, c]: [[Self; 2]; 3]) -> Sign {
        Sign::of((a[0] - c[0]) * (b[1] - c[1]) - (a[1] - c[1]) * (b[0] - c[0]))
    }

    /// The exact sign of the determinant with rows `a − d`, `b − d` and `c − d`, for finite input.
    fn orient3d(points: [[Self; 3]; 4]) -> Sign {
        let [a, b, c, d] = points.map(nalgebra::Vector3::from);
        Sign::of((a - d).dot(&(b - d).cross(&(c - d))))
    }

    /// The exact sign of any polynomial in finite numbers.
    fn exact_sign(polynomial: &impl Polynomial<Self>) -> Sign {
        Sign::of(polynomial.evaluate(|input| input))
    }

    /// Polynomials over one that is not zero, each correctly rounded: the nearest number to the true
    /// quotient, however much its terms cancel, and with no overflow or underflow on the way.
    fn quotients<const N: usize>(quotients: &impl Quotients<Self, N>) -> [Self; N] {
        let (numerators, denominator) = quotients.evaluate(|input| input);
        numerators.map(|numerator| numerator / denominator)
    }

    /// One of those [`quotients`](Self::quotients).
    #[inline]
    fn quotient(numerator: &impl Polynomial<Self>, denominator: &impl Polynomial<Self>) -> Self {
        Self::quotients(&Over([numerator], denominator))[0]
    }
}

/// A scalar with trigonometry, in radians. Floats give the same bits on every platform.
pub trait Trig: Scalar {
    /// Half a turn.
    fn pi() -> Self;

    /// The sine and the cosine. Multiples of `pi() / 2` give exactly 0 and ±1.
    fn sin_cos(self) -> (Self, Self);

    /// The angle from the x axis to the point (`x`, `self`), within ±π.
    fn atan2(self, x: Self) -> Self;
}

/// `f32` or `f64`, for code that depends on the binary format.
pub trait Float: Trig + Into<f64> + bytemuck::Pod + Send + Sync + sealed::Sealed {}

mod sealed {
    pub trait Sealed {}
}

macro_rules! impl_float {
    ($float:ident, $bits:ident, $nearest:ident) => {
        impl sealed::Sealed for $float {}

        impl Float for $float {}

        impl Scalar for $float {
            #[inline]
            fn from_f64(value: f64) -> Self {
                value as Self
            }

            #[inline]
            fn sqrt(self) -> Self {
                num_traits::Float::sqrt(self)
            }

            #[inline]
            fn is_finite(self) -> bool {
                self.is_finite()
            }

            #[inline]
            fn epsilon() -> Self {
                Self::EPSILON
            }

            #[inline]
            fn safe_scale(values: &[Self]) -> Self {
                const EXPONENT: $bits = $float::INFINITY.to_bits();
                const STEP: $bits = $float::MIN_POSITIVE.to_bits();
                let largest = values.iter().fold(0, |most, v| most.max(v.to_bits() & EXPONENT));
                Self::from_bits((EXPONENT - STEP).saturating_sub(largest).max(STEP))
            }

            #[inline]
            fn product_difference(a: Self, b: Self, c: Self, d: Self) -> Self {
                // Kahan's method: the second term is the rounding error of c·d.
                let rounded = c * d;
                Libm::<Self>::fma(a, b, -rounded) + Libm::<Self>::fma(-c, d, rounded)
            }

            #[inline]
            fn orient2d(points: [[Self; 2]; 3]) -> Sign {
                exact::orient2d(points)
            }

            #[inline]
            fn orient3d(points: [[Self; 3]; 4]) -> Sign {
                exact::orient3d(points)
            }

            #[inline]
            fn exact_sign(polynomial: &impl Polynomial<Self>) -> Sign {
                exact::exact_sign(polynomial)
            }

            #[inline]
            fn quotients<const N: usize>(quotients: &impl Quotients<Self, N>) -> [Self; N] {
                exact::$nearest(quotients)
            }
        }

        impl Trig for $float {
            #[inline]
            fn pi() -> Self {
                core::$float::consts::PI
            }

            fn sin_cos(self) -> (Self, Self) {
                let quarter = core::$float::consts::FRAC_PI_2;
                let quarters = Libm::<Self>::round(self / quarter);
                let (sin, cos) = Libm::<Self>::sincos(self - quarters * quarter);
                match quarters as i64 & 3 {
                    0 => (sin, cos),
                    1 => (cos, 0.0 - sin),
                    2 => (0.0 - sin, -cos),
                    _ => (-cos, sin),
                }
            }

            fn atan2(self, x: Self) -> Self {
                Libm::<Self>::atan2(self, x)
            }
        }
    };
}

impl_float!(f32, u32, nearest_f32);
impl_float!(f64, u64, nearest_f64);

#[inline]
pub(crate) fn half<T: Scalar>() -> T {
    T::from_f64(0.5)
}

#[inline]
pub(crate) fn two<T: Scalar>() -> T {
    T::from_f64(2.0)
}

#[inline]
pub(crate) fn abs<T: Scalar>(value: T) -> T {
    if value < T::zero() { -value } else { value }
}

/// `b` if it is less than `a`, else `a`.
#[inline]
pub(crate) fn min<T: PartialOrd>(a: T, b: T) -> T {
    if b < a { b } else { a }
}

/// `b` if it is greater than `a`, else `a`.
#[inline]
pub(crate) fn max<T: PartialOrd>(a: T, b: T) -> T {
    if b > a { b } else { a }
}

#[inline]
pub(crate) fn all_finite<T: Scalar>(values: &[T]) -> bool {
    values.iter().all(|value| value.is_finite())
}

pub(crate) fn ensure_finite<T: Scalar>(values: &[T], what: &'static str) -> Result<()> {
    ensure(all_finite(values), Error::NotFinite(what))
}

/// For results: the input was finite, so anything else is an overflow.
pub(crate) fn ensure_fits<T: Scalar>(values: &[T], what: &'static str) -> Result<()> {
    ensure(all_finite(values), Error::Overflow(what))
}

pub(crate) fn ensure_positive<T: Scalar>(value: T, what: &'static str) -> Result<()> {
    ensure_finite(&[value], what)?;
    ensure(value > T::zero(), Error::NotPositive(what))
}
