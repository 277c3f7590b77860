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
pub struct Point<const D: usize, S, T>(pub(crate) SVector<T, D>, PhantomData<S>)
where
    T: Scalar,
    S: Space;

/// A point in the plane.
pub type Point2<S = World, T = f64> = Point<2, S, T>;

/// A point in space.
pub type Point3<S = World, T = f64> = Point<3, S, T>;

/// An `f64` point in the [`World`] plane.
pub const fn point2(x: f64, y: f64) -> Point2 {
    Point2::new(x, y)
}

/// An `f64` point in [`World`] space.
pub const fn point3(x: f64, y: f64, z: f64) -> Point3 {
    Point3::new(x, y, z)
}

impl<const D: usize, S: Space, T: Scalar> Point<D, S, T> {
    pub(crate) const fn wrap(coordinates: SVector<T, D>) -> Self {
        Self(coordinates, PhantomData)
    }

    /// The point whose coordinates are all zero.
    pub fn origin() -> Self {
        Self::wrap(SVector::zeros())
    }

    /// The displacement from the origin to here.
    pub fn to_vector(self) -> Vector<D, S, T> {
        Vector::wrap(self.0)
    }

    /// The Euclidean distance to `other`.
    pub fn distance_to(self, other: Self) -> T {
        (other - self).length()
    }
}

impl<S: Space, T: Scalar> Point2<S, T> {
    /// The point with these coordinates.
    pub const fn new(x: T, y: T) -> Self {
        Self::wrap(nalgebra::Vector2::new(x, y))
    }
}

impl<S: Space, T: Scalar> Point3<S, T> {
    /// The point with these coordinates.
    pub const fn new(x: T, y: T, z: T) -> Self {
        Self::wrap(nalgebra::Vector3::new(x, y, z))
    }
}

impl<const D: usize, S: Space, T: Scalar> Sub for Point<D, S, T> {
    type Output = Vector<D, S, T>;
    fn sub(self, other: Self) -> Self::Output {
        Vector::wrap(self.0 - other.0)
    }
}

impl<const D: usize, S: Space, T: Scalar> Add<Vector<D, S, T>> for Point<D, S, T> {
    type Output = Self;
    fn add(self, step: Vector<D, S, T>) -> Self {
        Self::wrap(self.0 + step.0)
    }
}

impl<const D: usize, S: Space, T: Scalar> Sub<Vector<D, S, T>> for Point<D, S, T> {
    type Output = Self;
    fn sub(self, step: Vector<D, S, T>) -> Self {
        Self::wrap(self.0 - step.0)
    }
}

impl<const D: usize, S: Space, T: Scalar> AddAssign<Vector<D, S, T>> for Point<D, S, T> {
    fn add_assign(&mut self, step: Vector<D, S, T>) {
        self.0 += step.0;
    }
}

impl<const D: usize, S: Space, T: Scalar> SubAssign<Vector<D, S, T>> for Point<D, S, T> {
    fn sub_assign(&mut self, step: Vector<D, S, T>) {
        self.0 -= step.0;
    }
}
