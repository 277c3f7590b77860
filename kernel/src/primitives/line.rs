//! Endless lines.

use super::formula::{Areas, Cross, Dot, Span, parallel, sign};
use super::parameter::Parameter;
use super::proximity::{Proximity, constructed, ensure_point};
use crate::algebra::scalar::{ensure_finite, ensure_fits};
use crate::algebra::{
    Normal, Normal2, Point, Point2, Polynomial, Quotients, Ring, Scalar, Sign, Space, Vector,
    Vector2, World,
};
use crate::error::{Error, Result, ensure};

/// The points `origin + t · direction` for every t. A line through two points holds both exactly.
///
/// In the plane, a line's front is its left side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line<const D: usize, S: Space = World, T: Scalar = f64> {
    pub(crate) origin: Point<D, S, T>,
    pub(crate) step: Span<T, D>,
}

/// A line in the plane.
pub type Line2<S = World, T = f64> = Line<2, S, T>;

/// A line in space.
pub type Line3<S = World, T = f64> = Line<3, S, T>;

/// How two lines in the plane meet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LineMeeting<S: Space = World, T: Scalar = f64> {
    /// Nowhere.
    Parallel,
    /// At one point, which is correctly rounded.
    Crossing(Point2<S, T>),
    /// Everywhere, though they may run opposite ways.
    Coincident,
}

impl<const D: usize, S: Space, T: Scalar> Line<D, S, T> {
    /// The line through `origin` along `direction`, which keeps its length.
    /// Fails if the direction is zero or either is not finite.
    pub fn new(origin: Point<D, S, T>, direction: impl Into<Vector<D, S, T>>) -> Result<Self> {
        let direction = direction.into();
        ensure_finite(&origin.to_array(), "line's origin")?;
        direction.as_direction("line's direction")?;
        Ok(Self { origin, step: Span::of(direction) })
    }

    /// The line that is at `a` for t = 0 and at `b` for t = 1.
    /// Fails if they are equal, one is not finite, or their difference is too large for `T`.
    pub fn through(a: Point<D, S, T>, b: Point<D, S, T>) -> Result<Self> {
        Point::ensure_all_finite(&[a, b])?;
        ensure(a != b, Error::ZeroLength("step between the points"))?;
        ensure_fits(&(b - a).to_array(), "step between the points")?;
        Ok(Self { origin: a, step: Span::between(a, b) })
    }

    /// The point at t = 0.
    pub fn origin(self) -> Point<D, S, T> {
        self.origin
    }

    /// The step from t = 0 to t = 1, rounded if the line was given by two points.
    pub fn direction(self) -> Vector<D, S, T> {
        self.step.rounded()
    }

    /// The point at the parameter `t`.
    pub fn at(self, t: T) -> Point<D, S, T> {
        self.origin + self.direction() * t
    }

    /// Whether `point` is exactly on the line. A NaN is not.
    pub fn contains(self, point: Point<D, S, T>) -> bool {
        point.is_finite() && parallel([self.step, self.reach(point)])
    }

    /// The point at an exact parameter, correctly rounded. So it does not depend on how the line
    /// and the parameter were given.
    pub(crate) fn rounded_at(self, t: Parameter<T, impl Polynomial<T> + Copy>) -> Point<D, S, T> {
        T::quotients(&PointAt(self, t)).into()
    }

    pub(super) fn reach(self, point: Point<D, S, T>) -> Span<T, D> {
        Span::between(self.origin, point)
    }

    /// Where the perpendicular from `point` comes down.
    pub(super) fn foot(self, point: Point<D, S, T>) -> Parameter<T, Dot<T, D>> {
        let [numerator, denominator] = [self.reach(point), self.step].map(|v| Dot(v, self.step));
        Parameter::Ratio { numerator, denominator, denominator_sign: Sign::Positive }
    }

    /// Where this line is closest to `other`, unless they are parallel.
    pub(super) fn approach(self, other: Self) -> Option<Parameter<T, Areas<T, D>>> {
        let steps = [self.step, other.step];
        Parameter::ratio(Areas([self.reach(other.origin), other.step], steps), Areas(steps, steps))
    }

    /// A point of this line and one of `other` that are as close as any; for parallel lines, this
    /// one's origin and its foot. Fails if they are too far away for `T`.
    pub fn closest_points(self, other: Self) -> Result<[Point<D, S, T>; 2]> {
        match self.approach(other).zip(other.approach(self)) {
            Some((s, t)) => {
                Ok([constructed(self.rounded_at(s))?, constructed(other.rounded_at(t))?])
            }
            None => Ok([self.origin, other.closest_point(self.origin)?]),
        }
    }
}

impl<S: Space, T: Scalar> Line2<S, T> {
    /// The line through `point` whose front is where `normal`, of any length, points.
    /// Fails if the normal is zero or either is not finite.
    pub fn from_normal(point: Point2<S, T>, normal: impl Into<Vector2<S, T>>) -> Result<Self> {
        let normal = normal.into();
        normal.as_direction("line's normal")?;
        Self::new(point, -normal.perp())
    }

    /// The direction that the front faces.
    pub fn normal(self) -> Normal2<S, T> {
        Normal(unit_along(self.direction().perp()))
    }

    /// `[a, b, c]`, such that `a·x + b·y + c` is zero on the line and positive in front. Rounded.
    pub fn coefficients(self) -> [T; 3] {
        let across = self.direction().perp();
        [across.x, across.y, -across.dot(self.origin.to_vector())]
    }

    /// The distance to `point`, rounded; negative behind the line.
    pub fn signed_distance(self, point: Point2<S, T>) -> T {
        self.normal().dot(point - self.origin)
    }

    /// Exactly which side `point` is on: positive for the left. Fails if it is not finite.
    pub fn side(self, point: Point2<S, T>) -> Result<Sign> {
        ensure_point(point).map(|()| sign(self.height(point)))
    }

    /// A positive multiple of the signed distance.
    pub(super) fn height(self, point: Point2<S, T>) -> Cross<T> {
        Cross(self.step, self.reach(point))
    }

    /// `[room, rate]`: this line is in front of `other` while `t · rate < room`.
    pub(super) fn descent(self, other: Self) -> [Cross<T>; 2] {
        [other.height(self.origin), Cross(self.step, other.step)]
    }

    /// Where this line crosses `other`, unless they are parallel.
    pub(super) fn crossing(self, other: Self) -> Option<Parameter<T, Cross<T>>> {
        let [room, rate] = self.descent(other);
        Parameter::ratio(room, rate)
    }

    /// How the two meet. Fails if they cross too far away for `T`.
    pub fn intersect(self, other: Self) -> Result<LineMeeting<S, T>> {
        Ok(match self.crossing(other) {
            Some(t) => LineMeeting::Crossing(constructed(self.rounded_at(t))?),
            None if self.contains(other.origin) => LineMeeting::Coincident,
            None => LineMeeting::Parallel,
        })
    }
}

impl<const D: usize, S: Space, T: Scalar> Proximity<D, S, T> for Line<D, S, T> {
    fn closest_point(&self, point: Point<D, S, T>) -> Result<Point<D, S, T>> {
        ensure_point(point)?;
        constructed(self.rounded_at(self.foot(point)))
    }
}

/// The coordinates of a line's point at a parameter.
struct PointAt<const D: usize, S: Space, T: Scalar, P>(Line<D, S, T>, Parameter<T, P>);

impl<const D: usize, S: Space, T: Scalar, P> Quotients<T, D> for PointAt<D, S, T, P>
where
    P: Polynomial<T> + Copy,
{
    #[inline]
    fn evaluate<R: Ring>(&self, lift: impl Fn(T) -> R) -> ([R; D], R) {
        let Self(Line { origin, step }, t) = self;
        let (step, [above, below]) = (step.lifted(&lift), t.parts(&lift));
        let coordinate = |i| lift(origin[i]) * below.clone() + step[i].clone() * above.clone();
        (core::array::from_fn(coordinate), below)
    }
}

/// The direction of a vector that is known to be finite and not zero.
pub(super) fn unit_along<const D: usize, S: Space, T: Scalar>(
    vector: Vector<D, S, T>,
) -> Vector<D, S, T> {
    let scaled = vector * T::safe_scale(&vector.to_array());
    scaled / scaled.length()
}
