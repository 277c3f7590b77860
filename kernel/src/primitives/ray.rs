//! Half-lines.

use super::formula::Span;
use super::line::Line;
use super::proximity::{Proximity, ensure_point};
use crate::algebra::scalar::ensure_finite;
use crate::algebra::{Point, Scalar, Space, Vector, World};
use crate::error::Result;

/// The points `origin + t · direction` for t ≥ 0. Both are finite, and the direction is not zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray<const D: usize, S: Space = World, T: Scalar = f64> {
    origin: Point<D, S, T>,
    direction: Vector<D, S, T>,
}

/// A ray in the plane.
pub type Ray2<S = World, T = f64> = Ray<2, S, T>;

/// A ray in space.
pub type Ray3<S = World, T = f64> = Ray<3, S, T>;

impl<const D: usize, S: Space, T: Scalar> Ray<D, S, T> {
    /// The ray from `origin` along `direction`, which keeps its length.
    /// Fails if the direction is zero or either is not finite.
    pub fn new(origin: Point<D, S, T>, direction: impl Into<Vector<D, S, T>>) -> Result<Self> {
        let direction = direction.into();
        ensure_finite(&origin.to_array(), "ray's origin")?;
        direction.as_direction("ray's direction")?;
        Ok(Self { origin, direction })
    }

    /// Where the ray starts.
    pub fn origin(self) -> Point<D, S, T> {
        self.origin
    }

    /// The step from t = 0 to t = 1.
    pub fn direction(self) -> Vector<D, S, T> {
        self.direction
    }

    /// The point at the parameter `t`. A negative one lies behind the origin, off the ray.
    pub fn at(self, t: T) -> Point<D, S, T> {
        self.origin + self.direction * t
    }

    /// The whole line, with the same parameter.
    pub fn line(self) -> Line<D, S, T> {
        Line { origin: self.origin, step: Span::of(self.direction) }
    }

    /// Whether `point` is exactly on the ray. A NaN is not.
    pub fn contains(self, point: Point<D, S, T>) -> bool {
        self.line().contains(point) && !self.line().foot(point).is_negative()
    }
}

impl<const D: usize, S: Space, T: Scalar> Proximity<D, S, T> for Ray<D, S, T> {
    fn closest_point(&self, point: Point<D, S, T>) -> Result<Point<D, S, T>> {
        ensure_point(point)?;
        let behind = self.line().foot(point).is_negative();
        if behind { Ok(self.origin) } else { self.line().closest_point(point) }
    }
}
