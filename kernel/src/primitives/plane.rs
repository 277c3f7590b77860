//! Oriented planes.

use super::aabb::Aabb3;
use super::formula::{Dot, Span, Volume, dot, parallel, sign};
use super::line::unit_along;
use super::parameter::Parameter;
use super::proximity::{Proximity, constructed, ensure_point};
use super::ray::Ray3;
use crate::algebra::scalar::{abs, ensure_finite, ensure_fits};
use crate::algebra::{
    Normal, Normal3, Point3, Polynomial, Quotients, Ring, Scalar, Sign, Space, Vector3, World,
};
use crate::error::{Error, Result, ensure};

/// A plane with a front, which is the side that its normal points to.
///
/// It keeps the numbers that it was made from, so a plane through three points holds them exactly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane<S: Space = World, T: Scalar = f64> {
    pub(super) point: Point3<S, T>,
    /// Exact unless there are `axes`. Normalizing would round it, and so tilt the plane.
    pub(super) perpendicular: Vector3<S, T>,
    pub(super) axes: Option<[Span<T, 3>; 2]>,
}

/// How a ray meets a plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlaneMeeting<T = f64> {
    /// The ray is parallel to the plane and off it, or points away.
    Apart,
    /// At this parameter only.
    At(T),
    /// The whole ray lies in the plane.
    Within,
}

impl<S: Space, T: Scalar> Plane<S, T> {
    /// The plane through `point` that faces along `normal`, of any length.
    /// Fails if the normal is zero or either is not finite.
    pub fn new(point: Point3<S, T>, normal: impl Into<Vector3<S, T>>) -> Result<Self> {
        let perpendicular = normal.into();
        ensure_finite(&point.to_array(), "plane's point")?;
        perpendicular.as_direction("plane's normal")?;
        Ok(Self { point, perpendicular, axes: None })
    }

    /// The point that the plane was given by, or the first of three.
    pub fn point(self) -> Point3<S, T> {
        self.point
    }

    /// The direction that the plane faces.
    pub fn normal(self) -> Normal3<S, T> {
        Normal(unit_along(self.perpendicular))
    }

    /// Two vectors along the plane, counter-clockwise from the front: those that it was given by,
    /// or else a perpendicular pair of length one.
    pub fn axes(self) -> [Vector3<S, T>; 2] {
        if let Some(axes) = self.axes {
            return axes.map(Span::rounded);
        }
        let [x, y, z] = self.perpendicular.to_array();
        let across = if abs(x) > abs(z) { [-y, x, T::zero()] } else { [T::zero(), -z, y] };
        let first = unit_along(across.into());
        [first, self.normal().cross(first)]
    }

    /// The point `s` times the first of the [`axes`](Self::axes) and `t` times the second from
    /// [`point`](Self::point). The parameters (0, 0), (1, 0) and (0, 1) give the three-point form.
    pub fn at(self, s: T, t: T) -> Point3<S, T> {
        let [u, v] = self.axes();
        self.point + (u * s + v * t)
    }

    /// `[a, b, c, d]`, such that `a·x + b·y + c·z + d` is zero on the plane and positive in front.
    /// Rounded. The first three are the normal as given, or else one whose largest coordinate is ±1.
    pub fn coefficients(self) -> [T; 4] {
        let [a, b, c] = self.perpendicular.to_array();
        [a, b, c, -self.perpendicular.dot(self.point.to_vector())]
    }

    /// The distance to `point`, rounded; negative behind the plane.
    pub fn signed_distance(self, point: Point3<S, T>) -> T {
        self.normal().dot(point - self.point)
    }

    /// Exactly which side `point` is on: positive in front. Fails if it is not finite.
    pub fn side(self, point: Point3<S, T>) -> Result<Sign> {
        ensure_point(point).map(|()| sign(Rise(self, Span::between(self.point, point))))
    }

    /// Exactly whether a finite point is more than `distance` behind the plane.
    pub(crate) fn is_behind_by(self, point: Point3<S, T>, distance: T) -> bool {
        self.side(point) == Ok(Sign::Negative)
            && distance.is_finite()
            && sign(Clearance(self, point, distance)) == Sign::Positive
    }

    /// Exactly whether all of a box is behind the plane.
    pub(crate) fn has_behind(self, bounds: Aabb3<S, T>) -> bool {
        let faces_down = |axis| match self.axes {
            Some(axes) => sign(Volume(axes, Span::axis(axis))) == Sign::Negative,
            None => self.perpendicular[axis] < T::zero(),
        };
        let foremost =
            |axis| if faces_down(axis) { bounds.min()[axis] } else { bounds.max()[axis] };
        self.side(core::array::from_fn(foremost).into()) == Ok(Sign::Negative)
    }

    /// The exact perpendicular, and its dot product with the way from the plane to `point`.
    fn perpendicular_and_rise<R: Ring>(
        self,
        point: Point3<S, T>,
        lift: &impl Fn(T) -> R,
    ) -> ([R; 3], R) {
        let perpendicular = [0, 1, 2].map(|axis| Rise(self, Span::axis(axis)).evaluate(lift));
        let rise = dot(&perpendicular, &Span::between(self.point, point).lifted(lift));
        (perpendicular, rise)
    }

    /// The plane through three points, which run counter-clockwise as seen from its front.
    /// Fails if they are collinear, one is not finite, or they are too far apart for `T`.
    pub fn through([a, b, c]: [Point3<S, T>; 3]) -> Result<Self> {
        Point3::ensure_all_finite(&[a, b, c])?;
        ensure_fits([(b - a).to_array(), (c - a).to_array()].as_flattened(), "plane's axis")?;
        Self::along(a, [Span::between(a, b), Span::between(a, c)])
    }

    /// The plane of the points `point + s·u + t·v`, which faces along `u × v`.
    /// Fails if the vectors are parallel or zero, or anything is not finite.
    pub fn spanned_by(point: Point3<S, T>, u: Vector3<S, T>, v: Vector3<S, T>) -> Result<Self> {
        ensure_finite(&point.to_array(), "plane's point")?;
        ensure_finite([u.to_array(), v.to_array()].as_flattened(), "plane's axis")?;
        Self::along(point, [Span::of(u), Span::of(v)])
    }

    fn along(point: Point3<S, T>, axes: [Span<T, 3>; 2]) -> Result<Self> {
        ensure(!parallel(axes), Error::Collinear)?;
        Ok(Self { point, perpendicular: scaled_cross(axes), axes: Some(axes) })
    }
}

/// The cross product of vectors that are not parallel, over the size of its largest coordinate.
pub(super) fn scaled_cross<S: Space, T: Scalar>(axes: [Span<T, 3>; 2]) -> Vector3<S, T> {
    let parts = [0, 1, 2].map(|axis| Volume(axes, Span::axis(axis)));
    let largest = parts.into_iter().fold(parts[0], |most, part| {
        let exceeds = sign(most) == Sign::Zero || abs(T::quotient(&part, &most)) > T::one();
        if exceeds { part } else { most }
    });
    let size =
        if sign(largest) == Sign::Negative { Volume(axes, largest.1.reversed()) } else { largest };
    parts.map(|part| T::quotient(&part, &size)).into()
}

impl<S: Space, T: Scalar> Proximity<3, S, T> for Plane<S, T> {
    fn closest_point(&self, point: Point3<S, T>) -> Result<Point3<S, T>> {
        ensure_point(point)?;
        constructed(T::quotients(&Projection(*self, point)).into())
    }
}

impl<S: Space, T: Scalar> Ray3<S, T> {
    /// How the ray meets the plane, from either side. Fails if the parameter is too large for `T`.
    pub fn intersect_plane(self, plane: Plane<S, T>) -> Result<PlaneMeeting<T>> {
        let room = Rise(plane, self.line().reach(plane.point));
        Ok(match Parameter::ratio(room, Rise(plane, self.line().step)) {
            Some(t) if !t.is_negative() => PlaneMeeting::At(t.finite()?),
            None if sign(room) == Sign::Zero => PlaneMeeting::Within,
            _ => PlaneMeeting::Apart,
        })
    }
}

/// The dot product of a vector with a plane's exact perpendicular.
#[derive(Clone, Copy)]
struct Rise<S: Space, T: Scalar>(Plane<S, T>, Span<T, 3>);

impl<S: Space, T: Scalar> Polynomial<T> for Rise<S, T> {
    fn evaluate<R: Ring>(&self, lift: impl Fn(T) -> R) -> R {
        match self.0.axes {
            Some(axes) => Volume(axes, self.1).evaluate(lift),
            None => Dot(Span::of(self.0.perpendicular), self.1).evaluate(lift),
        }
    }
}

impl<S: Space, T: Scalar> Plane<S, T> {
    /// The point nearest to where the plane parts two points, whichever is given first.
    #[inline]
    pub(crate) fn cut(self, ends: [Point3<S, T>; 2]) -> Point3<S, T> {
        T::quotients(&Cut(self, ends)).into()
    }

    /// The axis that the plane was given as perpendicular to, and which way it faces along it.
    pub(crate) fn level(&self) -> Option<(usize, Sign)> {
        let signs = self.perpendicular.to_array().map(Sign::of);
        let mut axes = (0..3).filter(|&axis| signs[axis] != Sign::Zero);
        let axis = axes.next().filter(|_| axes.next().is_none() && self.axes.is_none())?;
        Some((axis, signs[axis]))
    }
}

/// Where the line through two points meets a plane.
struct Cut<S: Space, T: Scalar>(Plane<S, T>, [Point3<S, T>; 2]);

impl<S: Space, T: Scalar> Quotients<T, 3> for Cut<S, T> {
    #[inline]
    fn evaluate<R: Ring>(&self, lift: impl Fn(T) -> R) -> ([R; 3], R) {
        let Self(plane, [from, to]) = *self;
        let rise = |point| Rise(plane, Span::between(plane.point, point)).evaluate(&lift);
        let (start, end) = (rise(from), rise(to));
        let coordinate = |i: usize| lift(from[i]) * end.clone() - lift(to[i]) * start.clone();
        ([coordinate(0), coordinate(1), coordinate(2)], end - start)
    }
}

/// The foot of a point on a plane.
struct Projection<S: Space, T: Scalar>(Plane<S, T>, Point3<S, T>);

impl<S: Space, T: Scalar> Quotients<T, 3> for Projection<S, T> {
    fn evaluate<R: Ring>(&self, lift: impl Fn(T) -> R) -> ([R; 3], R) {
        let (normal, rise) = self.0.perpendicular_and_rise(self.1, &lift);
        let whole = dot(&normal, &normal);
        let coordinate = |i| lift(self.1[i]) * whole.clone() - normal[i].clone() * rise.clone();
        ([0, 1, 2].map(coordinate), whole)
    }
}

/// Positive if a point is further from a plane than this distance.
struct Clearance<S: Space, T: Scalar>(Plane<S, T>, Point3<S, T>, T);

impl<S: Space, T: Scalar> Polynomial<T> for Clearance<S, T> {
    fn evaluate<R: Ring>(&self, lift: impl Fn(T) -> R) -> R {
        let (normal, rise) = self.0.perpendicular_and_rise(self.1, &lift);
        rise.clone() * rise - lift(self.2) * lift(self.2) * dot(&normal, &normal)
    }
}
