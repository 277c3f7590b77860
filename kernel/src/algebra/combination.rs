//! Weighted sums of points and vectors.

use alloc::vec::Vec;

use super::homogeneous::Homogeneous;
use super::point::Point;
use super::scalar::{Scalar, abs, ensure_finite, ensure_fits, half};
use super::space::Space;
use super::vector::Vector;
use crate::error::{Error, Result, ensure, ensure_length};

/// Something that can be blended linearly: a number, point or vector, or an array or pair of them.
pub trait Lerp<T>: Copy {
    /// The value a fraction `t` of the way to `other`: exactly `self` at 0 and `other` at 1.
    /// Beyond those it extrapolates.
    fn lerp(self, other: Self, t: T) -> Self;
}

impl<T: Scalar> Lerp<T> for T {
    fn lerp(self, other: Self, t: T) -> Self {
        // Starting from the nearer end makes both ends, and equal values, come out exactly.
        let step = other - self;
        if t <= half() { self + step * t } else { other - step * (T::one() - t) }
    }
}

impl<T> Lerp<T> for () {
    fn lerp(self, (): Self, _: T) {}
}

impl<T: Scalar, A: Lerp<T>, B: Lerp<T>> Lerp<T> for (A, B) {
    fn lerp(self, other: Self, t: T) -> Self {
        (self.0.lerp(other.0, t), self.1.lerp(other.1, t))
    }
}

impl<T: Scalar, A: Lerp<T>, const N: usize> Lerp<T> for [A; N] {
    fn lerp(self, other: Self, t: T) -> Self {
        core::array::from_fn(|i| self[i].lerp(other[i], t))
    }
}

impl<const D: usize, S: Space, T: Scalar> Lerp<T> for Vector<D, S, T> {
    fn lerp(self, other: Self, t: T) -> Self {
        self.to_array().lerp(other.to_array(), t).into()
    }
}

impl<const D: usize, S: Space, T: Scalar> Lerp<T> for Point<D, S, T> {
    fn lerp(self, other: Self, t: T) -> Self {
        self.to_array().lerp(other.to_array(), t).into()
    }
}

impl<const D: usize, S: Space, T: Scalar> Lerp<T> for Homogeneous<D, S, T> {
    fn lerp(self, other: Self, t: T) -> Self {
        Self { scaled: self.scaled.lerp(other.scaled, t), w: self.w.lerp(other.w, t) }
    }
}

/// The list a fraction `t` of the way from one list to another.
/// Fails if their lengths differ or `t` is not finite.
pub fn tween<T: Scalar, A: Lerp<T>>(from: &[A], to: &[A], t: T) -> Result<Vec<A>> {
    ensure_length("points", from.len(), to.len())?;
    ensure_finite(&[t], "fraction")?;
    Ok(from.iter().zip(to).map(|(from, to)| from.lerp(*to, t)).collect())
}

impl<const D: usize, S: Space, T: Scalar> Vector<D, S, T> {
    /// The sum of each vector times its weight; zero for no terms.
    pub fn linear_combination(terms: &[(T, Self)]) -> Self {
        terms.iter().map(|&(weight, vector)| vector * weight).sum()
    }
}

impl<const D: usize, S: Space, T: Scalar> Point<D, S, T> {
    /// The sum of each point times its weight.
    ///
    /// Fails if anything is not finite, or the weights' sum is further from one than their own
    /// rounding explains: n·ε·Σ|w| for n weights.
    pub fn affine_combination(terms: &[(T, Self)]) -> Result<Self> {
        let (mut sum, mut size) = (T::zero(), T::zero());
        for &(weight, _) in terms {
            ensure_finite(&[weight], "weight")?;
            sum += weight;
            size += abs(weight);
        }
        ensure_fits(&[size], "sum of the weights")?;
        let rounding = T::from_f64(terms.len() as f64) * T::epsilon() * size;
        ensure(abs(sum - T::one()) <= rounding, Error::WeightSum)?;
        Self::weighted_sum(terms.iter().copied())
    }

    /// An [affine combination](Self::affine_combination) that also refuses a negative weight, and
    /// so lies in the points' convex hull.
    pub fn convex_combination(terms: &[(T, Self)]) -> Result<Self> {
        match terms.iter().position(|&(weight, _)| weight < T::zero()) {
            Some(index) => Err(Error::NegativeWeight(index)),
            None => Self::affine_combination(terms),
        }
    }

    /// The mean of the points. Fails if there are none or one is not finite.
    pub fn centroid(points: &[Self]) -> Result<Self> {
        ensure(!points.is_empty(), Error::NoPoints)?;
        let weight = T::one() / T::from_f64(points.len() as f64);
        Self::weighted_sum(points.iter().map(|&point| (weight, point)))
    }

    /// Fails with the index of the first point that is not finite.
    pub(crate) fn ensure_all_finite(points: &[Self]) -> Result<()> {
        points.iter().position(|p| !p.is_finite()).map_or(Ok(()), |i| Err(Error::NotFiniteAt(i)))
    }

    /// Sums offsets from the first point, which keeps the precision far from the origin.
    fn weighted_sum(terms: impl Iterator<Item = (T, Self)>) -> Result<Self> {
        let (mut first, mut offset) = (None, Vector::zero());
        for (index, (weight, point)) in terms.enumerate() {
            ensure(point.is_finite(), Error::NotFiniteAt(index))?;
            offset += (point - *first.get_or_insert(point)) * weight;
        }
        let sum = first.ok_or(Error::NoPoints)? + offset;
        ensure_fits(sum.0.as_slice(), "combination")?;
        Ok(sum)
    }
}
