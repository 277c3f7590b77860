//! Triangles.

use super::aabb::Aabb;
use super::formula::{Areas, Constant, Span, Volume, dot, parallel, sign};
use super::line::unit_along;
use super::location::Location;
use super::parameter::Parameter;
use super::plane::scaled_cross;
use super::proximity::{Proximity, ensure_point};
use super::ring::edges;
use super::segment::{Segment, nearest_on_edges};
use crate::algebra::scalar::{ensure_fits, half};
use crate::algebra::{
    Normal, Normal3, Point, Point2, Point3, Polynomial, Quotients, Ring, Scalar, Sign, Space,
    Vector, Vector3, World,
};
use crate::error::{Error, Result, ensure};

/// Three finite corners that are not collinear, and the area between them. Its front is where
/// they run counter-clockwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangle<const D: usize, S: Space = World, T: Scalar = f64>(
    /// A mesh's triangles skip the check. A flat one has a closest point, and meets no ray.
    pub(crate) [Point<D, S, T>; 3],
);

/// A triangle in the plane.
pub type Triangle2<S = World, T = f64> = Triangle<2, S, T>;

/// A triangle in space.
pub type Triangle3<S = World, T = f64> = Triangle<3, S, T>;

impl<const D: usize, S: Space, T: Scalar> Triangle<D, S, T> {
    /// The triangle with these corners. Fails if they are exactly collinear, or one is not finite.
    pub fn new(corners: [Point<D, S, T>; 3]) -> Result<Self> {
        Point::ensure_all_finite(&corners)?;
        ensure(!parallel(Self(corners).sides()), Error::Collinear)?;
        Ok(Self(corners))
    }

    /// The corners, as given.
    pub fn corners(self) -> [Point<D, S, T>; 3] {
        self.0
    }

    /// The smallest box that holds the triangle.
    pub fn bounds(self) -> Aabb<D, S, T> {
        let [a, b, c] = self.0;
        Aabb::between(a, b).union(Aabb::between(c, c))
    }

    /// The vectors from the first corner to the others.
    pub(crate) fn sides(self) -> [Span<T, D>; 2] {
        [1, 2].map(|corner| Span::between(self.0[0], self.0[corner]))
    }

    /// For each corner, the vectors from `point` to the other two.
    pub(crate) fn opposite_from(self, point: Point<D, S, T>) -> [[Span<T, D>; 2]; 3] {
        [[1, 2], [2, 0], [0, 1]].map(|ends| ends.map(|end| Span::between(point, self.0[end])))
    }

    /// The barycentric weights of the foot of `point`, each times the square of twice the area.
    pub(crate) fn shares(self, point: Point<D, S, T>) -> [Areas<T, D>; 3] {
        self.opposite_from(point).map(|part| Areas(part, self.sides()))
    }

    /// The area, which is never negative. Fails if it is too large for `T`.
    pub fn area(self) -> Result<T> {
        // Its shadow on a coordinate plane has the size of the area itself, unlike its square.
        let shadow = |i, j| {
            let areas = Areas(self.sides(), [Span::axis(i), Span::axis(j)]);
            if i < j { T::quotient(&areas, &Constant(T::one())) } else { T::zero() }
        };
        let row = |i| Vector::<D, S, T>::from(core::array::from_fn(|j| shadow(i, j))).length();
        let area = Vector::<D, S, T>::from(core::array::from_fn(row)).length() * half();
        ensure_fits(&[area], "area").map(|()| area)
    }
}

impl<S: Space, T: Scalar> Triangle2<S, T> {
    /// Exactly where `point` is. Fails if it is not finite.
    pub fn locate(self, point: Point2<S, T>) -> Result<Location> {
        ensure_point(point).map(|()| Location::among(self.shares(point).map(sign)))
    }
}

impl<S: Space, T: Scalar> Triangle3<S, T> {
    /// Whether `point` is exactly in the triangle's plane and within its edges. A NaN is not.
    pub fn contains(self, point: Point3<S, T>) -> bool {
        let [a, b, c] = self.0;
        self.bounds().contains(point)
            && T::orient3d([a, b, c, point].map(Point3::to_array)) == Sign::Zero
            && match Location::among(self.shares(point).map(sign)) {
                Location::Inside => true,
                Location::Boundary => edges(&self.0).any(|e| Segment::spanning(e).contains(point)),
                Location::Outside => false,
            }
    }

    /// Whether the front is what one sees when looking along `view`.
    pub(crate) fn faces_against(self, view: Vector3<S, T>) -> bool {
        sign(Volume(self.sides(), Span::of(view))) == Sign::Negative
    }

    /// The direction that the front faces, accurate however thin the triangle is.
    pub fn normal(self) -> Normal3<S, T> {
        Normal(unit_along(scaled_cross(self.sides())))
    }

    /// Where the triangle's plane cuts an edge whose ends are on opposite sides of it.
    pub(crate) fn plane_crossing(self, [from, to]: [Point3<S, T>; 2]) -> Point3<S, T> {
        let rise = |to| Volume(self.sides(), Span::between(from, to));
        let line = Segment::spanning([from, to]).line();
        Parameter::ratio(rise(self.0[0]), rise(to)).map_or(from, |t| line.rounded_at(t))
    }
}

impl<const D: usize, S: Space, T: Scalar> Proximity<D, S, T> for Triangle<D, S, T> {
    fn closest_point(&self, point: Point<D, S, T>) -> Result<Point<D, S, T>> {
        ensure_point(point)?;
        let shares = self.shares(point);
        if shares.into_iter().any(|share| sign(share) != Sign::Positive) {
            return nearest_on_edges(edges(&self.0), point);
        }
        if D == 2 {
            return Ok(point);
        }
        Ok(T::quotients(&Blend(*self, shares)).into())
    }
}

/// The mean of a triangle's corners, with these weights.
struct Blend<const D: usize, S: Space, T: Scalar>(Triangle<D, S, T>, [Areas<T, D>; 3]);

impl<const D: usize, S: Space, T: Scalar> Quotients<T, D> for Blend<D, S, T> {
    fn evaluate<R: Ring>(&self, lift: impl Fn(T) -> R) -> ([R; D], R) {
        let shares = self.1.map(|share| share.evaluate(&lift));
        let coordinate = |i| dot(&shares, &self.0.0.map(|corner| lift(corner[i])));
        let coordinates = core::array::from_fn(coordinate);
        let [a, b, c] = shares;
        (coordinates, a + b + c)
    }
}
