//! Axis-aligned boxes.

use core::fmt;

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
pub struct Aabb<const D: usize, S: Space = World, T: Scalar = f64> {
    min: Point<D, S, T>,
    max: Point<D, S, T>,
}

/// An axis-aligned rectangle.
pub type Aabb2<S = World, T = f64> = Aabb<2, S, T>;

/// An axis-aligned box in space.
pub type Aabb3<S = World, T = f64> = Aabb<3, S, T>;

impl<const D: usize, S: Space, T: Scalar> Aabb<D, S, T> {
    /// The smallest box that holds the points. Fails if there are none or one is not finite.
    pub fn around(points: impl IntoIterator<Item = Point<D, S, T>>) -> Result<Self> {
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
    pub fn min(self) -> Point<D, S, T> {
        self.min
    }

    /// The corner with the greatest coordinates.
    pub fn max(self) -> Point<D, S, T> {
        self.max
    }

    /// The middle.
    pub fn center(self) -> Point<D, S, T> {
        Point::origin() + self.min.to_vector() * half() + self.max.to_vector() * half()
    }

    /// The diagonal, from `min` to `max`.
    pub fn size(self) -> Vector<D, S, T> {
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
    pub fn contains(self, point: Point<D, S, T>) -> bool {
        (0..D).all(|i| self.min[i] <= point[i] && point[i] <= self.max[i])
    }

    /// Exactly where `point` is. A flat box is all boundary. Fails if the point is not finite.
    pub fn locate(self, point: Point<D, S, T>) -> Result<Location> {
        ensure_point(point)?;
        let margins = (0..D).flat_map(|i| [point[i] - self.min[i], self.max[i] - point[i]]);
        Ok(Location::among(margins.map(Sign::of)))
    }

    /// Whether the two have a point in common. Touching counts.
    pub fn meets(self, other: Self) -> bool {
        (0..D).all(|i| self.min[i] <= other.max[i] && other.min[i] <= self.max[i])
    }

    /// The box with two finite points as opposite corners.
    pub(crate) fn between(a: Point<D, S, T>, b: Point<D, S, T>) -> Self {
        Self { min: a, max: a }.union(Self { min: b, max: b })
    }

    pub(super) fn each_corner(self) -> impl Iterator<Item = Point<D, S, T>> {
        (0..1 << D).map(move |index| self.corner(index))
    }

    fn corner(self, index: usize) -> Point<D, S, T> {
        let ends = [self.min, self.max];
        core::array::from_fn(|i| ends[index >> i & 1][i]).into()
    }

    pub(crate) fn clamp(self, point: Point<D, S, T>) -> Point<D, S, T> {
        core::array::from_fn(|i| min(self.max[i], max(self.min[i], point[i]))).into()
    }
}

impl<S: Space, T: Scalar> Aabb3<S, T> {
    /// The eight corners. Bit `i` of the index says whether coordinate `i` is the greatest.
    pub fn corners(self) -> [Point3<S, T>; 8] {
        core::array::from_fn(|index| self.corner(index))
    }
}

/// `(x, y) to (x, y)`.
impl<const D: usize, S: Space, T: Scalar + fmt::Display> fmt::Display for Aabb<D, S, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.min.fmt(f)?;
        f.write_str(" to ")?;
        self.max.fmt(f)
    }
}

impl<const D: usize, S: Space, T: Scalar> Proximity<D, S, T> for Aabb<D, S, T> {
    fn closest_point(&self, point: Point<D, S, T>) -> Result<Point<D, S, T>> {
        ensure_point(point).map(|()| self.clamp(point))
    }
}

impl<const D: usize, S: Space, T: Scalar> Ray<D, S, T> {
    /// Where the ray is within the box. One that runs in a face is within it.
    /// Fails if a parameter is too large for `T`.
    pub fn intersect_box(self, bounds: Aabb<D, S, T>) -> Result<Overlap<T>> {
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
