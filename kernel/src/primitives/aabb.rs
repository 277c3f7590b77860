//! Axis-aligned boxes.

use super::formula::Difference;
use super::location::Location;
use super::overlap::{Interval, Overlap};
use super::proximity::{Proximity, ensure_point};
use super::ray::Ray;
use crate::algebra::scalar::{half, max, min};
use crate::algebra::{Point, Point3, Scalar, Sign, Space, Vector, World};
use crate::error::{Error, Result, ensure};

/// A closed, finite, axis-aligned box. It may be flat or a single point, but is never empty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb<T: Scalar, const D: usize, S: Space> {
    min: Point<T, D, S>,
    max: Point<T, D, S>,
}

/// An axis-aligned rectangle.
pub type Aabb2<S = World, T = f64> = Aabb<T, 2, S>;

/// An axis-aligned box in space.
pub type Aabb3<S = World, T = f64> = Aabb<T, 3, S>;

impl<T: Scalar, const D: usize, S: Space> Aabb<T, D, S> {
    /// The smallest box that holds the points. Fails if there are none or one is not finite.
    pub fn around(points: impl IntoIterator<Item = Point<T, D, S>>) -> Result<Self> {
        let mut points = points.into_iter();
        let first = points.next().ok_or(Error::NoPoints)?;
        ensure(first.is_finite(), Error::NotFiniteAt(0))?;
        let mut bounds = Self { min: first, max: first };
        for (before, point) in points.enumerate() {
            if !point.is_finite() {
                return Err(Error::NotFiniteAt(before + 1));
            }
            bounds = bounds.union(Self { min: point, max: point });
        }
        Ok(bounds)
    }

    /// The corner with the least coordinates.
    pub fn min(self) -> Point<T, D, S> {
        self.min
    }

    /// The corner with the greatest coordinates.
    pub fn max(self) -> Point<T, D, S> {
        self.max
    }

    /// The middle.
    pub fn center(self) -> Point<T, D, S> {
        Point::origin() + self.min.to_vector() * half() + self.max.to_vector() * half()
    }

    /// The diagonal, from `min` to `max`.
    pub fn size(self) -> Vector<T, D, S> {
        self.max - self.min
    }

    /// The smallest box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            min: core::array::from_fn(|i| min(self.min[i], other.min[i])).into(),
            max: core::array::from_fn(|i| max(self.max[i], other.max[i])).into(),
        }
    }

    /// Whether `point` is inside or on the boundary. A NaN is not.
    pub fn contains(self, point: Point<T, D, S>) -> bool {
        (0..D).all(|i| self.min[i] <= point[i] && point[i] <= self.max[i])
    }

    /// Exactly where `point` is. A flat box is all boundary. Fails if the point is not finite.
    pub fn locate(self, point: Point<T, D, S>) -> Result<Location> {
        ensure_point(point)?;
        let margins = (0..D).flat_map(|i| [point[i] - self.min[i], self.max[i] - point[i]]);
        Ok(Location::among(margins.map(Sign::of)))
    }

    /// Whether the two have a point in common. Touching counts.
    pub fn meets(self, other: Self) -> bool {
        (0..D).all(|i| self.min[i] <= other.max[i] && other.min[i] <= self.max[i])
    }

    /// The box with two finite points as opposite corners.
    pub(super) fn between(a: Point<T, D, S>, b: Point<T, D, S>) -> Self {
        Self { min: a, max: a }.union(Self { min: b, max: b })
    }

    pub(crate) fn clamp(self, point: Point<T, D, S>) -> Point<T, D, S> {
        core::array::from_fn(|i| min(self.max[i], max(self.min[i], point[i]))).into()
    }
}

impl<T: Scalar, S: Space> Aabb3<S, T> {
    /// The eight corners. Bit `i` of the index says whether coordinate `i` is the greatest.
    pub fn corners(self) -> [Point3<S, T>; 8] {
        let ends = [self.min, self.max];
        core::array::from_fn(|corner| core::array::from_fn(|i| ends[corner >> i & 1][i]).into())
    }
}

impl<T: Scalar, const D: usize, S: Space> Proximity<T, D, S> for Aabb<T, D, S> {
    fn closest_point(&self, point: Point<T, D, S>) -> Result<Point<T, D, S>> {
        ensure_point(point).map(|()| self.clamp(point))
    }
}

impl<T: Scalar, const D: usize, S: Space> Ray<T, D, S> {
    /// Where the ray is within the box. One that runs in a face is within it.
    /// Fails if a parameter is too large for `T`.
    pub fn intersect_box(self, bounds: Aabb<T, D, S>) -> Result<Overlap<T>> {
        let limits = (0..D).flat_map(|i| {
            let (start, rate) = (self.origin()[i], self.direction()[i]);
            [
                [Difference(bounds.max[i], start), Difference(rate, T::zero())],
                [Difference(start, bounds.min[i]), Difference(T::zero(), rate)],
            ]
        });
        Interval::within(limits, None).map_or(Ok(Overlap::Apart), |interval| interval.finite())
    }
}
