//! Directions and surface normals, both of length one.

use core::ops::{Deref, Mul, Neg};

use super::scalar::{Float, Scalar, two};
use super::space::{Space, World};
use super::vector::{Vector, Vector3};
use crate::error::{Error, Result};

/// A finite vector of length one, up to rounding. It has the methods of a [`Vector`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(transparent)]
pub struct Unit<T: Scalar, const D: usize, S: Space>(pub(crate) Vector<T, D, S>);

/// A direction in the plane.
pub type Unit2<S = World, T = f64> = Unit<T, 2, S>;

/// A direction in space.
pub type Unit3<S = World, T = f64> = Unit<T, 3, S>;

/// The direction that a surface faces: finite, and of length one up to rounding.
///
/// A normal does not move as a vector does, so `affine * normal` does not compile. Use
/// [`Affine::normal_transform`](crate::transform::Affine::normal_transform).
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(transparent)]
pub struct Normal<T: Scalar, const D: usize, S: Space>(pub(crate) Vector<T, D, S>);

/// The normal of a curve in the plane.
pub type Normal2<S = World, T = f64> = Normal<T, 2, S>;

/// The normal of a surface in space.
pub type Normal3<S = World, T = f64> = Normal<T, 3, S>;

impl<T: Scalar, const D: usize, S: Space> Vector<T, D, S> {
    /// The direction of this vector, however long or short. Fails if it is zero or not finite.
    pub fn normalize(self) -> Result<Unit<T, D, S>> {
        self.unit_length("vector").map(Unit)
    }

    /// This vector as it bounces off a mirror with the given normal. That is v − 2(v·n)n, so either
    /// side of the mirror gives the same result.
    pub fn reflect(self, normal: Normal<T, D, S>) -> Self {
        self - normal * (self.dot(normal) * two())
    }
}

impl<T: Scalar, const D: usize, S: Space> Normal<T, D, S> {
    /// The normal that points along `direction`. Fails if that is zero or not finite.
    pub fn new(direction: Vector<T, D, S>) -> Result<Self> {
        direction.unit_length("normal").map(Self)
    }
}

impl<T: Scalar, S: Space> Normal3<S, T> {
    /// The normal of the plane that two vectors span, along `first × second`.
    /// Fails if they are parallel, or one is zero or not finite.
    pub fn spanned_by(first: Vector3<S, T>, second: Vector3<S, T>) -> Result<Self> {
        let (first, second) = (first.as_direction("vector")?, second.as_direction("vector")?);
        Self::new(first.accurate_cross(second)).or(Err(Error::Collinear))
    }
}

macro_rules! impl_direction {
    ($direction:ident, $sibling:ident) => {
        impl<T: Scalar, const D: usize, S: Space> $direction<T, D, S> {
            /// The positive x axis.
            pub fn x() -> Self {
                Self::axis::<0>()
            }

            /// The positive y axis.
            pub fn y() -> Self {
                Self::axis::<1>()
            }

            /// The plain vector.
            pub fn to_vector(self) -> Vector<T, D, S> {
                self.0
            }

            fn axis<const AXIS: usize>() -> Self {
                const { assert!(AXIS < D) };
                Self(core::array::from_fn(|i| if i == AXIS { T::one() } else { T::zero() }).into())
            }
        }

        impl<T: Scalar, S: Space> $direction<T, 3, S> {
            /// The positive z axis.
            pub fn z() -> Self {
                Self::axis::<2>()
            }
        }

        impl<T: Float, const D: usize, S: Space> $direction<T, D, S> {
            /// The same direction, rounded to another scalar type.
            pub fn cast<U: Scalar>(self) -> $direction<U, D, S> {
                $direction(self.0.cast())
            }
        }

        impl<T: Scalar, const D: usize, S: Space> Deref for $direction<T, D, S> {
            type Target = Vector<T, D, S>;
            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        impl<T: Scalar, const D: usize, S: Space> From<$direction<T, D, S>> for Vector<T, D, S> {
            fn from(direction: $direction<T, D, S>) -> Self {
                direction.0
            }
        }

        impl<T: Scalar, const D: usize, S: Space> From<$sibling<T, D, S>> for $direction<T, D, S> {
            fn from(direction: $sibling<T, D, S>) -> Self {
                Self(direction.0)
            }
        }

        impl<T: Scalar, const D: usize, S: Space> Neg for $direction<T, D, S> {
            type Output = Self;
            fn neg(self) -> Self {
                Self(-self.0)
            }
        }

        impl<T: Scalar, const D: usize, S: Space> Mul<T> for $direction<T, D, S> {
            type Output = Vector<T, D, S>;
            fn mul(self, length: T) -> Self::Output {
                self.0 * length
            }
        }
    };
}

impl_direction!(Unit, Normal);
impl_direction!(Normal, Unit);
