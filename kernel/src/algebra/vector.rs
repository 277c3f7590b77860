//! Displacements.

use core::iter::Sum;
use core::marker::PhantomData;
use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use bytemuck::{Pod, Zeroable};
use nalgebra::SVector;

use super::angle::Angle;
use super::scalar::{Scalar, Trig, ensure_finite, two};
use super::space::{Space, World};
use crate::error::{Error, Result, ensure};

/// A displacement in `D` dimensions of the space `S`: it has length and direction, but no place.
///
/// The coordinates are the fields `x`, `y` and `z`, or `vector[i]`.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Vector<const D: usize, S, T>(pub(crate) SVector<T, D>, PhantomData<S>)
where
    T: Scalar,
    S: Space;

/// A vector in the plane.
pub type Vector2<S = World, T = f64> = Vector<2, S, T>;

/// A vector in space.
pub type Vector3<S = World, T = f64> = Vector<3, S, T>;

/// An `f64` vector in the [`World`] plane.
pub const fn vector2(x: f64, y: f64) -> Vector2 {
    Vector2::new(x, y)
}

/// An `f64` vector in [`World`] space.
pub const fn vector3(x: f64, y: f64, z: f64) -> Vector3 {
    Vector3::new(x, y, z)
}

impl<const D: usize, S: Space, T: Scalar> Vector<D, S, T> {
    pub(crate) const fn wrap(coordinates: SVector<T, D>) -> Self {
        Self(coordinates, PhantomData)
    }

    /// The vector of no length.
    pub fn zero() -> Self {
        Self::wrap(SVector::zeros())
    }

    /// The sum of the products of the coordinates.
    pub fn dot(self, other: impl Into<Self>) -> T {
        self.0.dot(&other.into().0)
    }

    /// The product of each coordinate with that of `other`.
    pub fn component_mul(self, other: impl Into<Self>) -> Self {
        Self::wrap(self.0.component_mul(&other.into().0))
    }

    /// Each coordinate over that of `other`. As with `/`, a zero gives an infinity or a NaN.
    pub fn component_div(self, other: impl Into<Self>) -> Self {
        Self::wrap(self.0.component_div(&other.into().0))
    }

    /// The square of the length. Unlike [`length`](Self::length), it can overflow or underflow.
    pub fn length_squared(self) -> T {
        self.dot(self)
    }

    /// The Euclidean length, free of overflow and underflow on the way.
    pub fn length(self) -> T {
        let scale = T::safe_scale(self.0.as_slice());
        (self * scale).length_squared().sqrt() / scale
    }

    /// The part of this vector along `other`. Fails if `other` is zero or either is not finite.
    pub fn project_onto(self, other: impl Into<Self>) -> Result<Self> {
        let direction = other.into().as_direction("vector to project onto")?;
        ensure_finite(self.0.as_slice(), "vector")?;
        Ok(direction * (self.dot(direction) / direction.length_squared()))
    }

    /// The part of this vector across `other`. Fails as [`project_onto`](Self::project_onto) does.
    pub fn reject_from(self, other: impl Into<Self>) -> Result<Self> {
        Ok(self - self.project_onto(other)?)
    }

    /// The same direction at a length that is safe to square, or an error that names it `what`.
    pub(crate) fn as_direction(self, what: &'static str) -> Result<Self> {
        ensure_finite(self.0.as_slice(), what)?;
        let scaled = self * T::safe_scale(self.0.as_slice());
        ensure(scaled.length_squared() > T::zero(), Error::ZeroLength(what))?;
        Ok(scaled)
    }

    /// The same direction at length one, or an error that names it `what`.
    pub(crate) fn unit_length(self, what: &'static str) -> Result<Self> {
        let direction = self.as_direction(what)?;
        Ok(direction / direction.length_squared().sqrt())
    }
}

impl<const D: usize, S: Space, T: Trig> Vector<D, S, T> {
    /// The angle between two vectors, from 0° to 180°. Fails if one is zero or not finite.
    pub fn angle_to(self, other: impl Into<Self>) -> Result<Angle<T>> {
        let (a, b) = (self.unit_length("vector")?, other.into().unit_length("other vector")?);
        // Unlike acos(a·b), this keeps its precision near 0° and 180°.
        Ok(Angle::from_radians((a - b).length().atan2((a + b).length()) * two()))
    }
}

impl<S: Space, T: Scalar> Vector2<S, T> {
    /// The vector with these coordinates.
    pub const fn new(x: T, y: T) -> Self {
        Self::wrap(nalgebra::Vector2::new(x, y))
    }

    /// This vector turned a quarter counter-clockwise: (−y, x).
    pub fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The signed area of the parallelogram, positive if `other` is counter-clockwise from here.
    pub fn cross(self, other: impl Into<Self>) -> T {
        self.perp().dot(other)
    }
}

impl<S: Space, T: Scalar> Vector3<S, T> {
    /// The vector with these coordinates.
    pub const fn new(x: T, y: T, z: T) -> Self {
        Self::wrap(nalgebra::Vector3::new(x, y, z))
    }

    /// The right-handed cross product. It is zero, up to rounding, for parallel vectors.
    pub fn cross(self, other: impl Into<Self>) -> Self {
        Self::wrap(self.0.cross(&other.into().0))
    }

    /// The cross product, perpendicular to both even if they are nearly parallel.
    pub(crate) fn accurate_cross(self, other: Self) -> Self {
        let term = |i: usize, j: usize| T::product_difference(self[i], other[j], self[j], other[i]);
        Self::new(term(1, 2), term(2, 0), term(0, 1))
    }
}

impl<const D: usize, S: Space, T: Scalar> Add for Vector<D, S, T> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::wrap(self.0 + other.0)
    }
}

impl<const D: usize, S: Space, T: Scalar> Sub for Vector<D, S, T> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::wrap(self.0 - other.0)
    }
}

impl<const D: usize, S: Space, T: Scalar> AddAssign for Vector<D, S, T> {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl<const D: usize, S: Space, T: Scalar> SubAssign for Vector<D, S, T> {
    fn sub_assign(&mut self, other: Self) {
        self.0 -= other.0;
    }
}

impl<const D: usize, S: Space, T: Scalar> Neg for Vector<D, S, T> {
    type Output = Self;
    fn neg(self) -> Self {
        Self::wrap(-self.0)
    }
}

impl<const D: usize, S: Space, T: Scalar> Mul<T> for Vector<D, S, T> {
    type Output = Self;
    fn mul(self, factor: T) -> Self {
        Self::wrap(self.0 * factor)
    }
}

impl<const D: usize, S: Space> Mul<Vector<D, S, Self>> for f32 {
    type Output = Vector<D, S, Self>;
    fn mul(self, vector: Self::Output) -> Self::Output {
        vector * self
    }
}

impl<const D: usize, S: Space> Mul<Vector<D, S, Self>> for f64 {
    type Output = Vector<D, S, Self>;
    fn mul(self, vector: Self::Output) -> Self::Output {
        vector * self
    }
}

impl<const D: usize, S: Space, T: Scalar> Div<T> for Vector<D, S, T> {
    type Output = Self;
    fn div(self, divisor: T) -> Self {
        Self::wrap(self.0 / divisor)
    }
}

impl<const D: usize, S: Space, T: Scalar> Sum for Vector<D, S, T> {
    fn sum<I: Iterator<Item = Self>>(vectors: I) -> Self {
        vectors.fold(Self::zero(), Add::add)
    }
}
