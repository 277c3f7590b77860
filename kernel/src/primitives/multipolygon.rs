//! Several polygons as one shape.

use alloc::vec::Vec;

use super::aabb::Aabb2;
use super::location::Location;
use super::polygon::Polygon;
use super::proximity::{Proximity, ensure_point};
use super::ring::edges;
use super::segment::nearest_on_edges;
use crate::algebra::{Point2, Scalar, Space, World};
use crate::error::{Error, Result};

/// Any number of polygons, such as the islands of a country. One may lie in a hole of another.
///
/// They may touch, but not overlap. Nothing checks that until the [`area`](Self::area) or a
/// [triangulation](crate::triangulate::triangulate_multipolygon) is asked for.
///
/// ```
/// use uvn_kernel::prelude::*;
///
/// let square = |x: f64| Polygon::new([[x, 0.0], [x + 2.0, 0.0], [x + 2.0, 2.0], [x, 2.0]]);
/// let islands: MultiPolygon = MultiPolygon::new([square(0.0)?, square(4.0)?]);
/// assert_eq!((islands.area()?, islands.centroid()?), (8.0, point2(3.0, 1.0)));
/// assert_eq!(islands.locate(point2(3.0, 1.0))?, Location::Outside);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct MultiPolygon<S: Space = World, T: Scalar = f64>(Vec<Polygon<S, T>>);

impl<S: Space, T: Scalar> MultiPolygon<S, T> {
    /// The shape that these make up.
    pub fn new(polygons: impl IntoIterator<Item = Polygon<S, T>>) -> Self {
        Self(polygons.into_iter().collect())
    }

    /// The polygons, as given.
    pub fn polygons(&self) -> &[Polygon<S, T>] {
        &self.0
    }

    /// The corners of each polygon in turn. Triangulations index this list.
    pub fn corners(&self) -> impl Iterator<Item = Point2<S, T>> {
        self.0.iter().flat_map(Polygon::corners).copied()
    }

    /// The smallest box that holds them all. Fails if there are none.
    pub fn bounds(&self) -> Result<Aabb2<S, T>> {
        self.0.iter().map(Polygon::bounds).reduce(Aabb2::union).ok_or(Error::NoPoints)
    }

    /// Exactly where `point` is, in linear time. An edge that two polygons share is boundary.
    /// Fails if the point is not finite.
    pub fn locate(&self, point: Point2<S, T>) -> Result<Location> {
        ensure_point(point)?;
        for polygon in &self.0 {
            let location = polygon.locate(point)?;
            if location != Location::Outside {
                return Ok(location);
            }
        }
        Ok(Location::Outside)
    }
}

impl<S: Space, T: Scalar> From<Polygon<S, T>> for MultiPolygon<S, T> {
    fn from(polygon: Polygon<S, T>) -> Self {
        Self::new([polygon])
    }
}

impl<S: Space, T: Scalar> From<&Polygon<S, T>> for MultiPolygon<S, T> {
    fn from(polygon: &Polygon<S, T>) -> Self {
        polygon.clone().into()
    }
}

impl<S: Space, T: Scalar> Proximity<2, S, T> for MultiPolygon<S, T> {
    fn closest_point(&self, point: Point2<S, T>) -> Result<Point2<S, T>> {
        if self.locate(point)? != Location::Outside {
            return Ok(point);
        }
        nearest_on_edges(self.0.iter().flat_map(Polygon::rings).flat_map(edges), point)
    }
}
