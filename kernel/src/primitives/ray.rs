//! Half-lines.

use super::formula::Span;
use super::line::Line;
use super::proximity::{Proximity, ensure_point};
use crate::algebra::scalar::ensure_finite;
use crate::algebra::{Float, Point, Scalar, Space, Vector, World};
use crate::error::Result;

/// The points `origin + t · direction` for t ≥ 0. Both are finite, and the direction is not zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray<T: Scalar, const D: usize, S: Space> {
    origin: Point<T, D, S>,
    direction: Vector<T, D, S>,
}

/// A ray in the plane.
pub type Ray2<S = World, T = f64> = Ray<T, 2, S>;

/// A ray in space.
pub type Ray3<S = World, T = f64> = Ray<T, 3, S>;

impl<T: Scalar, const D: usize, S: Space> Ray<T, D, S> {
    /// The ray from `origin` along `direction`, which keeps its length.
    /// Fails if the direction is zero or either is not finite.
    pub fn new(origin: Point<T, D, S>, direction: impl Into<Vector<T, D, S>>) -> Result<Self> {
        let direction = direction.into();
        ensure_finite(&origin.to_array(), "ray's origin")?;
        direction.as_direction("ray's direction")?;
        Ok(Self { origin, direction })
    }

    /// Where the ray starts.
    pub fn origin(self) -> Point<T, D, S> {
        self.origin
    }

    /// The step from t = 0 to t = 1.
    pub fn direction(self) -> Vector<T, D, S> {
        self.direction
    }

    /// The point at the parameter `t`. A negative one lies behind the origin, off the ray.
    pub fn at(self, t: T) -> Point<T, D, S> {
        self.origin + self.direction * t
    }

    /// The whole line, with the same parameter.
    pub fn line(self) -> Line<T, D, S> {
        Line { origin: self.origin, step: Span::of(self.direction) }
    }

    /// Whether `point` is exactly on the ray. A NaN is not.
    pub fn contains(self, point: Point<T, D, S>) -> bool {
        self.line().contains(point) && !self.line().foot(point).is_negative()
    }
}

impl<T: Float, const D: usize, S: Space> Ray<T, D, S> {
    /// The same ray in `f64`, which holds it exactly.
    #[inline(always)]
    pub(crate) fn widened(self) -> Ray<f64, D, S> {
        Ray { origin: self.origin.cast(), direction: self.direction.cast() }
    }
}

impl<T: Scalar, const D: usize, S: Space> Proximity<T, D, S> for Ray<T, D, S> {
    fn closest_point(&self, point: Point<T, D, S>) -> Result<Point<T, D, S>> {
        ensure_point(point)?;
        let behind = self.line().foot(point).is_negative();
        if behind { Ok(self.origin) } else { self.line().closest_point(point) }
    }
}
