//! Points with a weight.

use super::point::Point;
use super::scalar::{Scalar, ensure_finite, ensure_fits};
use super::space::{Clip, DepthRange, Ndc, Space, World};
use super::vector::Vector;
use crate::error::{Error, Result, ensure};

/// Homogeneous coordinates: the point `scaled / w`, or with w = 0 the direction `scaled`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Homogeneous<T: Scalar, const D: usize, S: Space> {
    /// The coordinates of the point, times `w`.
    pub scaled: Vector<T, D, S>,
    /// The weight: one for a plain point, zero for a vector.
    pub w: T,
}

/// (x, y, w).
pub type Homogeneous2<S = World, T = f64> = Homogeneous<T, 2, S>;

/// (x, y, z, w).
pub type Homogeneous3<S = World, T = f64> = Homogeneous<T, 3, S>;

impl<T: Scalar, const D: usize, S: Space> Homogeneous<T, D, S> {
    /// Divides by w. Fails if w is zero, or the input or the quotient is not finite.
    pub fn to_point(self) -> Result<Point<T, D, S>> {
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

impl<T: Scalar, S: Space> Homogeneous2<S, T> {
    /// The point with these coordinates.
    pub const fn new(x: T, y: T, w: T) -> Self {
        Self { scaled: Vector::<T, 2, S>::new(x, y), w }
    }

    /// `[x, y, w]`.
    pub fn to_array(self) -> [T; 3] {
        [self.scaled.x, self.scaled.y, self.w]
    }
}

impl<T: Scalar, S: Space> Homogeneous3<S, T> {
    /// The point with these coordinates.
    pub const fn new(x: T, y: T, z: T, w: T) -> Self {
        Self { scaled: Vector::<T, 3, S>::new(x, y, z), w }
    }

    /// `[x, y, z, w]`.
    pub fn to_array(self) -> [T; 4] {
        [self.scaled.x, self.scaled.y, self.scaled.z, self.w]
    }
}

impl<T: Scalar, R: DepthRange> Homogeneous3<Clip<R>, T> {
    /// The perspective division. Fails unless w > 0, where [`to_point`](Self::to_point) would
    /// mirror what is behind the eye into view.
    pub fn to_ndc(self) -> Result<Point<T, 3, Ndc<R>>> {
        self.ensure_finite()?;
        ensure(self.w > T::zero(), Error::BehindEye)?;
        Ok(self.to_point()?.in_space())
    }
}

impl<T: Scalar, const D: usize, S: Space> From<Point<T, D, S>> for Homogeneous<T, D, S> {
    fn from(point: Point<T, D, S>) -> Self {
        Self { scaled: point.to_vector(), w: T::one() }
    }
}

impl<T: Scalar, const D: usize, S: Space> From<Vector<T, D, S>> for Homogeneous<T, D, S> {
    fn from(scaled: Vector<T, D, S>) -> Self {
        Self { scaled, w: T::zero() }
    }
}

impl<T: Scalar, S: Space> From<[T; 3]> for Homogeneous2<S, T> {
    fn from([x, y, w]: [T; 3]) -> Self {
        Self::new(x, y, w)
    }
}

impl<T: Scalar, S: Space> From<[T; 4]> for Homogeneous3<S, T> {
    fn from([x, y, z, w]: [T; 4]) -> Self {
        Self::new(x, y, z, w)
    }
}
