//! Directions and surface normals, both of length one.

use core::fmt;
use core::ops::{Deref, Mul, Neg};

use super::scalar::{Float, Scalar, two};
use super::space::{Space, World};
use super::vector::{Vector, Vector3};
use crate::error::{Error, Result};

/// A finite vector of length one, up to rounding. It has the methods of a [`Vector`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(transparent)]
pub struct Unit<const D: usize, S: Space = World, T: Scalar = f64>(pub(crate) Vector<D, S, T>);

/// A direction in the plane.
pub type Unit2<S = World, T = f64> = Unit<2, S, T>;

/// A direction in space.
pub type Unit3<S = World, T = f64> = Unit<3, S, T>;

/// The direction that a surface faces: finite, and of length one up to rounding.
///
/// A normal does not move as a vector does, so `affine * normal` does not compile. Use
/// [`Affine::normal_transform`](crate::transform::Affine::normal_transform).
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(transparent)]
pub struct Normal<const D: usize, S: Space = World, T: Scalar = f64>(pub(crate) Vector<D, S, T>);

/// The normal of a curve in the plane.
pub type Normal2<S = World, T = f64> = Normal<2, S, T>;

/// The normal of a surface in space.
pub type Normal3<S = World, T = f64> = Normal<3, S, T>;

impl<const D: usize, S: Space, T: Scalar> Vector<D, S, T> {
    /// The direction of this vector, however long or short. Fails if it is zero or not finite.
    pub fn normalize(self) -> Result<Unit<D, S, T>> {
        self.unit_length("vector").map(Unit)
    }

    /// This vector as it bounces off a mirror with the given normal. That is v − 2(v·n)n, so either
    /// side of the mirror gives the same result.
    pub fn reflect(self, normal: Normal<D, S, T>) -> Self {
        self - normal * (self.dot(normal) * two())
    }
}

impl<const D: usize, S: Space, T: Scalar> Normal<D, S, T> {
    /// The normal that points along `direction`. Fails if that is zero or not finite.
    pub fn new(direction: Vector<D, S, T>) -> Result<Self> {
        direction.unit_length("normal").map(Self)
    }

    /// For a SIMD loop that has given the vector length one itself.
    #[doc(hidden)]
    #[inline(always)]
    pub fn from_unit_length(direction: Vector<D, S, T>) -> Self {
        Self(direction)
    }
}

impl<S: Space, T: Scalar> Normal3<S, T> {
    /// The normal of the plane that two vectors span, along `first × second`.
    /// Fails if they are parallel, or one is zero or not finite.
    pub fn spanned_by(first: Vector3<S, T>, second: Vector3<S, T>) -> Result<Self> {
        let (first, second) = (first.as_direction("vector")?, second.as_direction("vector")?);
        Self::new(first.accurate_cross(second)).or(Err(Error::Collinear))
    }
}

macro_rules! impl_direction {
    ($direction:ident, $sibling:ident) => {
        impl<const D: usize, S: Space, T: Scalar> $direction<D, S, T> {
            /// The positive x axis.
            pub fn x() -> Self {
                Self::axis::<0>()
            }

            /// The positive y axis.
            pub fn y() -> Self {
                Self::axis::<1>()
            }

            /// The plain vector.
            pub fn to_vector(self) -> Vector<D, S, T> {
                self.0
            }

            fn axis<const AXIS: usize>() -> Self {
                const { assert!(AXIS < D) };
                Self(core::array::from_fn(|i| if i == AXIS { T::one() } else { T::zero() }).into())
            }
        }

        impl<S: Space, T: Scalar> $direction<3, S, T> {
            /// The positive z axis.
            pub fn z() -> Self {
                Self::axis::<2>()
            }
        }

        impl<const D: usize, S: Space, T: Float> $direction<D, S, T> {
            /// The same direction, rounded to another scalar type.
            pub fn cast<U: Scalar>(self) -> $direction<D, S, U> {
                $direction(self.0.cast())
            }
        }

        impl<const D: usize, S: Space, T: Scalar + fmt::Display> fmt::Display
            for $direction<D, S, T>
        {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl<const D: usize, S: Space, T: Scalar> Deref for $direction<D, S, T> {
            type Target = Vector<D, S, T>;
            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        impl<const D: usize, S: Space, T: Scalar> From<$direction<D, S, T>> for Vector<D, S, T> {
            fn from(direction: $direction<D, S, T>) -> Self {
                direction.0
            }
        }

        impl<const D: usize, S: Space, T: Scalar> From<$sibling<D, S, T>> for $direction<D, S, T> {
            fn from(direction: $sibling<D, S, T>) -> Self {
                Self(direction.0)
            }
        }

        impl<const D: usize, S: Space, T: Scalar> Neg for $direction<D, S, T> {
            type Output = Self;
            fn neg(self) -> Self {
                Self(-self.0)
            }
        }

        impl<const D: usize, S: Space, T: Scalar> Mul<T> for $direction<D, S, T> {
            type Output = Vector<D, S, T>;
            fn mul(self, length: T) -> Self::Output {
                self.0 * length
            }
        }
    };
}

impl_direction!(Unit, Normal);
impl_direction!(Normal, Unit);
