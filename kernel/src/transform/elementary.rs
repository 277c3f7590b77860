//! Translation, scale, shear, rotation and reflection.

use nalgebra::{Matrix2, SMatrix, SVector};

use super::affine::{Affine, Affine2, Affine3};
use crate::algebra::{Angle, Normal, Point, Scalar, Space, Trig, Unit2, Unit3, Vector};

impl<const D: usize, S: Space, T: Scalar> Affine<D, S, S, T> {
    /// The transform that changes nothing.
    pub fn identity() -> Self {
        Self::from_linear(SMatrix::identity())
    }

    /// Moves every point by `offset`, and leaves vectors alone.
    pub fn translation(offset: Vector<D, S, T>) -> Self {
        Self::from_parts(SMatrix::identity(), offset.0)
    }

    /// Scales about the origin, by one factor in all directions. Zero makes it singular.
    pub fn scale(factor: T) -> Self {
        Self::scale_axes([factor; D])
    }

    /// Scales about the origin, by a factor for each axis. A negative one mirrors. Zero flattens.
    pub fn scale_axes(factors: [T; D]) -> Self {
        Self::from_linear(SMatrix::from_diagonal(&factors.into()))
    }

    /// Mirrors in the plane (in 2D, the line) through the origin that has this normal.
    pub fn reflection(normal: Normal<D, S, T>) -> Self {
        Self::from_axes(Point::origin(), Self::identity().axes().map(|axis| axis.reflect(normal)))
    }

    /// The same transform, with `pivot` in the role of the origin.
    pub fn about(self, pivot: Point<D, S, T>) -> Self {
        Self::translation(pivot.to_vector()) * self * Self::translation(-pivot.to_vector())
    }

    pub(super) fn from_linear(linear: SMatrix<T, D, D>) -> Self {
        Self::from_parts(linear, SVector::zeros())
    }

    /// The identity with one row replaced.
    fn from_row(row: usize, entries: [T; D]) -> Self {
        let mut linear = SMatrix::<T, D, D>::identity();
        linear.set_row(row, &SVector::from(entries).transpose());
        Self::from_linear(linear)
    }
}

impl<const D: usize, S: Space, T: Scalar> Default for Affine<D, S, S, T> {
    fn default() -> Self {
        Self::identity()
    }
}

impl<S: Space, T: Scalar> Affine2<S, S, T> {
    /// Adds `by_y · y` to x.
    pub fn shear_x(by_y: T) -> Self {
        Self::from_row(0, [T::one(), by_y])
    }

    /// Adds `by_x · x` to y.
    pub fn shear_y(by_x: T) -> Self {
        Self::from_row(1, [by_x, T::one()])
    }

    /// Mirrors in the line through the origin that runs along `direction`.
    pub fn reflection_in_line(direction: Unit2<S, T>) -> Self {
        Self::reflection(Normal(direction.perp()))
    }
}

impl<S: Space, T: Trig> Affine2<S, S, T> {
    /// Turns counter-clockwise about the origin.
    pub fn rotation(angle: Angle<T>) -> Self {
        let (sin, cos) = angle.sin_cos();
        Self::from_linear(Matrix2::new(cos, -sin, sin, cos))
    }
}

impl<S: Space, T: Scalar> Affine3<S, S, T> {
    /// Adds `by_y · y + by_z · z` to x.
    pub fn shear_x(by_y: T, by_z: T) -> Self {
        Self::from_row(0, [T::one(), by_y, by_z])
    }

    /// Adds `by_x · x + by_z · z` to y.
    pub fn shear_y(by_x: T, by_z: T) -> Self {
        Self::from_row(1, [by_x, T::one(), by_z])
    }

    /// Adds `by_x · x + by_y · y` to z.
    pub fn shear_z(by_x: T, by_y: T) -> Self {
        Self::from_row(2, [by_x, by_y, T::one()])
    }
}

impl<S: Space, T: Trig> Affine3<S, S, T> {
    /// Turns about an axis through the origin, counter-clockwise as seen from its tip.
    pub fn rotation(axis: Unit3<S, T>, angle: Angle<T>) -> Self {
        let (sin, cos) = angle.sin_cos();
        let turn = |vector: Vector<3, S, T>| {
            let along = axis * axis.dot(vector);
            along + (vector - along) * cos + axis.cross(vector) * sin
        };
        Self::from_axes(Point::origin(), Self::identity().axes().map(turn))
    }

    /// Turns about the x axis, from y towards z.
    pub fn rotation_x(angle: Angle<T>) -> Self {
        Self::rotation(Unit3::x(), angle)
    }

    /// Turns about the y axis, from z towards x.
    pub fn rotation_y(angle: Angle<T>) -> Self {
        Self::rotation(Unit3::y(), angle)
    }

    /// Turns about the z axis, from x towards y.
    pub fn rotation_z(angle: Angle<T>) -> Self {
        Self::rotation(Unit3::z(), angle)
    }
}
