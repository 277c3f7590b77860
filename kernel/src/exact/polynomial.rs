//! Exact signs and correctly rounded quotients of any polynomials.
//!
//! A formula is written once, and runs in up to three kinds of number until the answer is certain:
//! floats, sums of two floats, and integers of any length.

use core::ops::{Add, Mul, Sub};

use super::dyadic::Dyadic;
use super::estimate::Estimate;
use super::sign::Sign;
use super::twofold::Twofold;

/// Numbers that add, subtract and multiply.
pub trait Ring: Clone + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {}

impl<R: Clone + Add<Output = R> + Sub<Output = R> + Mul<Output = R>> Ring for R {}

/// A formula in numbers of type `T`, written once for any arithmetic.
pub trait Polynomial<T> {
    /// The formula's value, with each of its inputs passed through `lift`.
    fn evaluate<R: Ring>(&self, lift: impl Fn(T) -> R) -> R;
}

/// `N` polynomials over one denominator, such as the coordinates of a constructed point.
pub trait Quotients<T, const N: usize> {
    /// The numerators and the denominator, with each input passed through `lift`.
    fn evaluate<R: Ring>(&self, lift: impl Fn(T) -> R) -> ([R; N], R);
}

/// Numerators, and their denominator.
pub(crate) struct Over<'a, P, Q, const N: usize>(pub(crate) [&'a P; N], pub(crate) &'a Q);

impl<T, P: Polynomial<T>, Q: Polynomial<T>, const N: usize> Quotients<T, N> for Over<'_, P, Q, N> {
    #[inline]
    fn evaluate<R: Ring>(&self, lift: impl Fn(T) -> R) -> ([R; N], R) {
        (self.0.map(|numerator| numerator.evaluate(&lift)), self.1.evaluate(&lift))
    }
}

/// The sign that the polynomial has over the reals, for finite input.
#[inline]
pub(crate) fn exact_sign<T: Into<f64>>(polynomial: &impl Polynomial<T>) -> Sign {
    let estimate = polynomial.evaluate(|input| Estimate::new(input.into()));
    estimate.sign().unwrap_or_else(|| close_sign(polynomial))
}

#[inline(never)]
fn close_sign<T: Into<f64>>(polynomial: &impl Polynomial<T>) -> Sign {
    let estimate = polynomial.evaluate(|input| Twofold::new(input.into()));
    estimate.sign().unwrap_or_else(|| exact_value(polynomial).sign())
}

#[cold]
#[inline(never)]
fn exact_value<T: Into<f64>>(polynomial: &impl Polynomial<T>) -> Dyadic {
    polynomial.evaluate(|input| Dyadic::new(input.into()))
}

/// The nearest `f64` to each quotient, or the even one of two. Zero is never negative.
#[inline]
pub(crate) fn nearest_f64<T: Into<f64>, const N: usize>(
    quotients: &impl Quotients<T, N>,
) -> [f64; N] {
    let (numerators, denominator) = quotients.evaluate(|input| Twofold::new(input.into()));
    let mut nearest = [0.0; N];
    for (place, numerator) in numerators.into_iter().enumerate() {
        let exactly = || {
            let (numerator, denominator) = exact_parts(quotients, place);
            numerator.over(denominator)
        };
        nearest[place] = numerator.over(denominator).unwrap_or_else(exactly) + 0.0;
    }
    nearest
}

/// The same for `f32`.
#[inline]
pub(crate) fn nearest_f32<const N: usize>(quotients: &impl Quotients<f32, N>) -> [f32; N] {
    let nearest = nearest_f64(quotients);
    core::array::from_fn(|place| {
        let wide = nearest[place];
        let (below, above) = (wide.next_down() as f32, wide.next_up() as f32);
        if below == above || wide.to_bits() & 1 == 1 || !wide.is_finite() {
            return wide as f32 + 0.0;
        }
        // It has been rounded to the midpoint of two, so rounding again might go the wrong way.
        let (numerator, denominator) = exact_parts(quotients, place);
        let excess = (numerator - Dyadic::new(wide) * denominator.clone()) * denominator;
        let narrow = match excess.sign() {
            Sign::Negative => below,
            Sign::Zero => wide as f32,
            Sign::Positive => above,
        };
        narrow + 0.0
    })
}

#[cold]
#[inline(never)]
fn exact_parts<T: Into<f64>, const N: usize>(
    quotients: &impl Quotients<T, N>,
    place: usize,
) -> (Dyadic, Dyadic) {
    let (numerators, denominator) = quotients.evaluate(|input| Dyadic::new(input.into()));
    (numerators[place].clone(), denominator)
}
