//! Shapes under a transform, or in another scalar type. Either may overflow or collapse a shape,
//! so the result goes through its constructor again.

use core::ops::Mul;

use super::aabb::Aabb;
use super::convex::ConvexPolygon;
use super::line::Line;
use super::multipolygon::MultiPolygon;
use super::plane::Plane;
use super::polygon::Polygon;
use super::ray::Ray;
use super::segment::Segment;
use super::sphere::Sphere;
use super::triangle::Triangle;
use crate::algebra::{Float, Point, Point2, Point3, Scalar, Space, Vector};
use crate::error::Result;
use crate::transform::{Affine, Affine2, Affine3, Rotation};

/// The ray with the same parameter. Fails if it is not finite, or its direction becomes zero.
impl<const D: usize, A: Space, B: Space, T: Scalar> Mul<Ray<D, A, T>> for Affine<D, A, B, T> {
    type Output = Result<Ray<D, B, T>>;
    fn mul(self, ray: Ray<D, A, T>) -> Self::Output {
        Ray::new(self * ray.origin(), self * ray.direction())
    }
}

/// Fails if the ends are not finite, or become equal.
impl<const D: usize, A: Space, B: Space, T: Scalar> Mul<Segment<D, A, T>> for Affine<D, A, B, T> {
    type Output = Result<Segment<D, B, T>>;
    fn mul(self, segment: Segment<D, A, T>) -> Self::Output {
        Segment::new(self * segment.start(), self * segment.end())
    }
}

/// Fails if the corners are not finite, or become collinear.
impl<const D: usize, A: Space, B: Space, T: Scalar> Mul<Triangle<D, A, T>> for Affine<D, A, B, T> {
    type Output = Result<Triangle<D, B, T>>;
    fn mul(self, triangle: Triangle<D, A, T>) -> Self::Output {
        Triangle::new(triangle.corners().map(|corner| self * corner))
    }
}

/// The smallest box that holds the image of each point of this one. Fails if it is not finite.
impl<const D: usize, A: Space, B: Space, T: Scalar> Mul<Aabb<D, A, T>> for Affine<D, A, B, T> {
    type Output = Result<Aabb<D, B, T>>;
    fn mul(self, bounds: Aabb<D, A, T>) -> Self::Output {
        Aabb::around(bounds.each_corner().map(|corner| self * corner))
    }
}

/// What was in front stays in front, in a mirror too. Fails if the transform has no inverse.
impl<A: Space, B: Space, T: Scalar> Mul<Plane<A, T>> for Affine3<A, B, T> {
    type Output = Result<Plane<B, T>>;
    fn mul(self, plane: Plane<A, T>) -> Self::Output {
        match plane.three_points() {
            Some([a, b, c]) => {
                let points = if self.flips_winding()? { [a, c, b] } else { [a, b, c] };
                Plane::through(points.map(|point| self * point))
            }
            None => {
                let normal = plane.perpendicular.as_direction("plane's normal")?;
                Plane::new(
                    self * plane.point,
                    self.normal_transform()?.apply_to_lanes(normal.into()),
                )
            }
        }
    }
}

/// Fails if a corner is not finite.
impl<A: Space, B: Space, T: Scalar> Mul<&Polygon<A, T>> for Affine2<A, B, T> {
    type Output = Result<Polygon<B, T>>;
    fn mul(self, polygon: &Polygon<A, T>) -> Self::Output {
        Polygon::from_rings(polygon.rings().map(|ring| ring.iter().map(|&corner| self * corner)))
    }
}

macro_rules! rotate_as_affine {
    ($($shape:ty),+) => {$(
        /// As the rotation's [`Affine3`] does.
        impl<S: Space, T: Scalar> Mul<$shape> for Rotation<S, T> {
            type Output = Result<$shape>;
            fn mul(self, shape: $shape) -> Self::Output {
                Affine3::from(self) * shape
            }
        }
    )+};
}

rotate_as_affine!(Ray<3, S, T>, Segment<3, S, T>, Triangle<3, S, T>, Aabb<3, S, T>, Plane<S, T>);

impl<const D: usize, S: Space, T: Float> Line<D, S, T> {
    /// The line, rounded to another scalar type. Fails as its constructor would.
    pub fn cast<U: Scalar>(self) -> Result<Line<D, S, U>> {
        let [from, to] = self.step.ends().map(Point::<D, S, T>::from);
        if from == self.origin {
            Line::through(from.cast(), to.cast())
        } else {
            Line::new(self.origin.cast(), self.direction().cast())
        }
    }
}

impl<const D: usize, S: Space, T: Float> Ray<D, S, T> {
    /// The ray, rounded to another scalar type. Fails as [`new`](Self::new) would.
    pub fn cast<U: Scalar>(self) -> Result<Ray<D, S, U>> {
        Ray::new(self.origin().cast(), self.direction().cast())
    }
}

impl<const D: usize, S: Space, T: Float> Segment<D, S, T> {
    /// The segment, rounded to another scalar type. Fails as [`new`](Self::new) would.
    pub fn cast<U: Scalar>(self) -> Result<Segment<D, S, U>> {
        Segment::new(self.start().cast(), self.end().cast())
    }
}

impl<const D: usize, S: Space, T: Float> Triangle<D, S, T> {
    /// The triangle, rounded to another scalar type. Fails as [`new`](Self::new) would.
    pub fn cast<U: Scalar>(self) -> Result<Triangle<D, S, U>> {
        Triangle::new(self.corners().map(Point::cast))
    }
}

impl<const D: usize, S: Space, T: Float> Sphere<D, S, T> {
    /// The sphere, rounded to another scalar type. Fails as [`new`](Self::new) would.
    pub fn cast<U: Scalar>(self) -> Result<Sphere<D, S, U>> {
        Sphere::new(self.center().cast(), U::from_f64(self.radius().into()))
    }
}

impl<const D: usize, S: Space, T: Float> Aabb<D, S, T> {
    /// The box, rounded to another scalar type. It holds the cast of each point that this one
    /// holds. Fails if it is too large for that type.
    pub fn cast<U: Scalar>(self) -> Result<Aabb<D, S, U>> {
        Aabb::around([self.min().cast(), self.max().cast()])
    }
}

impl<S: Space, T: Float> Plane<S, T> {
    /// The plane, rounded to another scalar type. Fails as its constructor would.
    pub fn cast<U: Scalar>(self) -> Result<Plane<S, U>> {
        match (self.three_points(), self.axes) {
            (Some(points), _) => Plane::through(points.map(Point::cast)),
            (None, Some(_)) => {
                let [u, v] = self.axes().map(Vector::cast);
                Plane::spanned_by(self.point.cast(), u, v)
            }
            (None, None) => Plane::new(self.point.cast(), self.perpendicular.cast()),
        }
    }
}

impl<S: Space, T: Scalar> Plane<S, T> {
    /// The points that the plane was put through, if it was.
    fn three_points(self) -> Option<[Point3<S, T>; 3]> {
        let [[a, b], [_, c]] = self.axes?.map(|axis| axis.ends().map(Point3::from));
        (a == self.point).then_some([a, b, c])
    }
}

impl<S: Space, T: Float> Polygon<S, T> {
    /// The polygon, rounded to another scalar type. Fails if a corner is too large for that.
    pub fn cast<U: Scalar>(&self) -> Result<Polygon<S, U>> {
        Polygon::from_rings(self.rings().map(|ring| ring.iter().map(|corner| corner.cast::<U>())))
    }
}

impl<S: Space, T: Float> MultiPolygon<S, T> {
    /// The polygons, rounded to another scalar type. Fails if a corner is too large for that.
    pub fn cast<U: Scalar>(&self) -> Result<MultiPolygon<S, U>> {
        let polygons = self.polygons().iter().map(Polygon::cast);
        polygons.collect::<Result<alloc::vec::Vec<_>>>().map(MultiPolygon::new)
    }
}

impl<S: Space, T: Float> ConvexPolygon<S, T> {
    /// The polygon, rounded to another scalar type. Fails unless it stays finite and convex.
    pub fn cast<U: Scalar>(&self) -> Result<ConvexPolygon<S, U>> {
        let corners = self.corners().iter().copied().map(Point2::cast::<U>);
        Ok(ConvexPolygon::new(&Polygon::new(corners)?)?)
    }
}
