//! Closest points and distances.

use crate::algebra::scalar::{ensure_finite, ensure_fits};
use crate::algebra::{Point, Scalar, Space};
use crate::error::Result;

/// A shape that has a point closest to any other.
///
/// Spheres, boxes, triangles and polygons are solid: a point within one is its own closest point.
/// The closest point is correctly rounded, but for a sphere's, which takes a square root. To learn
/// whether a point is exactly on a shape, ask the shape's `contains`, `locate` or `side`.
pub trait Proximity<const D: usize, S: Space, T: Scalar> {
    /// The point of the shape that is nearest to `point`.
    /// Fails if that is not finite, or a step towards the answer is too large for `T`.
    fn closest_point(&self, point: Point<D, S, T>) -> Result<Point<D, S, T>>;

    /// The distance to the [closest point](Self::closest_point). Fails as that does.
    fn distance_to(&self, point: Point<D, S, T>) -> Result<T> {
        let distance = point.distance_to(self.closest_point(point)?);
        ensure_fits(&[distance], "distance").map(|()| distance)
    }
}

/// Fails unless the point that a query is about is finite.
pub(super) fn ensure_point<const D: usize, S: Space, T: Scalar>(
    point: Point<D, S, T>,
) -> Result<()> {
    ensure_finite(&point.to_array(), "point")
}

/// Fails unless a constructed point is finite.
pub(super) fn constructed<const D: usize, S: Space, T: Scalar>(
    point: Point<D, S, T>,
) -> Result<Point<D, S, T>> {
    ensure_fits(&point.to_array(), "constructed point").map(|()| point)
}
