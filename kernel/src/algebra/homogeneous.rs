//! Points with a weight.

use super::point::Point;
use super::scalar::{Float, Scalar, ensure_finite, ensure_fits};
use super::space::{Clip, DepthRange, Ndc, Space, World};
use super::vector::Vector;
use crate::error::{Error, Result, ensure};

/// Homogeneous coordinates: the point `scaled / w`, or with w = 0 the direction `scaled`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Homogeneous<const D: usize, S: Space = World, T: Scalar = f64> {
    /// The coordinates of the point, times `w`.
    pub scaled: Vector<D, S, T>,
    /// The weight: one for a plain point, zero for a vector.
    pub w: T,
}

/// (x, y, w).
pub type Homogeneous2<S = World, T = f64> = Homogeneous<2, S, T>;

/// (x, y, z, w).
pub type Homogeneous3<S = World, T = f64> = Homogeneous<3, S, T>;

impl<const D: usize, S: Space, T: Scalar> Homogeneous<D, S, T> {
    /// Divides by w. Fails if w is zero, or the input or the quotient is not finite.
    pub fn to_point(self) -> Result<Point<D, S, T>> {
        self.ensure_finite()?;
        ensure(self.w != T::zero(), Error::AtInfinity)?;
        let point = Point::origin() + self.scaled / self.w;
        ensure_fits(point.0.as_slice(), "point")?;
        Ok(point)
    }

    pub(crate) fn ensure_finite(self) -> Result<()> {
        ensure_finite(self.scaled.0.as_slice(), "point")?;
        ensure_finite(&[self.w], "point")
    }
}

impl<const D: usize, S: Space, T: Float> Homogeneous<D, S, T> {
    /// The coordinates, rounded to another scalar type.
    pub fn cast<U: Scalar>(self) -> Homogeneous<D, S, U> {
        Homogeneous { scaled: self.scaled.cast(), w: U::from_f64(self.w.into()) }
    }
}

impl<S: Space, T: Scalar> Homogeneous2<S, T> {
    /// The point with these coordinates.
    pub const fn new(x: T, y: T, w: T) -> Self {
        Self { scaled: Vector::<2, S, T>::new(x, y), w }
    }

    /// `[x, y, w]`.
    pub fn to_array(self) -> [T; 3] {
        [self.scaled.x, self.scaled.y, self.w]
    }
}

impl<S: Space, T: Scalar> Homogeneous3<S, T> {
    /// The point with these coordinates.
    pub const fn new(x: T, y: T, z: T, w: T) -> Self {
        Self { scaled: Vector::<3, S, T>::new(x, y, z), w }
    }

    /// `[x, y, z, w]`.
    pub fn to_array(self) -> [T; 4] {
        [self.scaled.x, self.scaled.y, self.scaled.z, self.w]
    }
}

impl<T: Scalar, R: DepthRange> Homogeneous3<Clip<R>, T> {
    /// The perspective division. Fails unless w > 0, where [`to_point`](Self::to_point) would
    /// mirror what is behind the eye into view.
    pub fn to_ndc(self) -> Result<Point<3, Ndc<R>, T>> {
        self.ensure_finite()?;
        ensure(self.w > T::zero(), Error::BehindEye)?;
        Ok(self.to_point()?.in_space())
    }
}

impl<const D: usize, S: Space, T: Scalar> From<Point<D, S, T>> for Homogeneous<D, S, T> {
    fn from(point: Point<D, S, T>) -> Self {
        Self { scaled: point.to_vector(), w: T::one() }
    }
}

impl<const D: usize, S: Space, T: Scalar> From<Vector<D, S, T>> for Homogeneous<D, S, T> {
    fn from(scaled: Vector<D, S, T>) -> Self {
        Self { scaled, w: T::zero() }
    }
}

impl<S: Space, T: Scalar> From<[T; 3]> for Homogeneous2<S, T> {
    fn from([x, y, w]: [T; 3]) -> Self {
        Self::new(x, y, w)
    }
}

impl<S: Space, T: Scalar> From<[T; 4]> for Homogeneous3<S, T> {
    fn from([x, y, z, w]: [T; 4]) -> Self {
        Self::new(x, y, z, w)
    }
}
