//! Positions.

use core::marker::PhantomData;
use core::ops::{Add, AddAssign, Sub, SubAssign};

use bytemuck::{Pod, TransparentWrapper, Zeroable};
use nalgebra::SVector;

use super::scalar::Scalar;
use super::space::{Space, World};
use super::vector::Vector;

/// A position in `D` dimensions of the space `S`.
///
/// The coordinates are the fields `x`, `y` and `z`, or `point[i]`.
///
/// Points cannot be added or scaled, since the result would depend on where the origin is. Subtract
/// two for a [`Vector`], or blend them with [`lerp`](super::Lerp::lerp),
/// [`centroid`](Self::centroid) or [`affine_combination`](Self::affine_combination).
#[derive(Clone, Copy, PartialEq, Pod, TransparentWrapper, Zeroable)]
#[repr(transparent)]
#[transparent(SVector<T, D>)]
pub struct Point<T, const D: usize, S>(pub(crate) SVector<T, D>, PhantomData<S>)
where
    T: Scalar,
    S: Space;

/// A point in the plane.
pub type Point2<S = World, T = f64> = Point<T, 2, S>;

/// A point in space.
pub type Point3<S = World, T = f64> = Point<T, 3, S>;

/// An `f64` point in the [`World`] plane.
pub const fn point2(x: f64, y: f64) -> Point2 {
    Point2::new(x, y)
}

/// An `f64` point in [`World`] space.
pub const fn point3(x: f64, y: f64, z: f64) -> Point3 {
    Point3::new(x, y, z)
}

impl<T: Scalar, const D: usize, S: Space> Point<T, D, S> {
    pub(crate) const fn wrap(coordinates: SVector<T, D>) -> Self {
        Self(coordinates, PhantomData)
    }

    /// The point whose coordinates are all zero.
    pub fn origin() -> Self {
        Self::wrap(SVector::zeros())
    }

    /// The displacement from the origin to here.
    pub fn to_vector(self) -> Vector<T, D, S> {
        Vector::wrap(self.0)
    }

    /// The Euclidean distance to `other`.
    pub fn distance_to(self, other: Self) -> T {
        (other - self).length()
    }
}

impl<T: Scalar, S: Space> Point2<S, T> {
    /// The point with these coordinates.
    pub const fn new(x: T, y: T) -> Self {
        Self::wrap(nalgebra::Vector2::new(x, y))
    }
}

impl<T: Scalar, S: Space> Point3<S, T> {
    /// The point with these coordinates.
    pub const fn new(x: T, y: T, z: T) -> Self {
        Self::wrap(nalgebra::Vector3::new(x, y, z))
    }
}

impl<T: Scalar, const D: usize, S: Space> Sub for Point<T, D, S> {
    type Output = Vector<T, D, S>;
    fn sub(self, other: Self) -> Self::Output {
        Vector::wrap(self.0 - other.0)
    }
}

impl<T: Scalar, const D: usize, S: Space> Add<Vector<T, D, S>> for Point<T, D, S> {
    type Output = Self;
    fn add(self, step: Vector<T, D, S>) -> Self {
        Self::wrap(self.0 + step.0)
    }
}

impl<T: Scalar, const D: usize, S: Space> Sub<Vector<T, D, S>> for Point<T, D, S> {
    type Output = Self;
    fn sub(self, step: Vector<T, D, S>) -> Self {
        Self::wrap(self.0 - step.0)
    }
}

impl<T: Scalar, const D: usize, S: Space> AddAssign<Vector<T, D, S>> for Point<T, D, S> {
    fn add_assign(&mut self, step: Vector<T, D, S>) {
        self.0 += step.0;
    }
}

impl<T: Scalar, const D: usize, S: Space> SubAssign<Vector<T, D, S>> for Point<T, D, S> {
    fn sub_assign(&mut self, step: Vector<T, D, S>) {
        self.0 -= step.0;
    }
}
