//! Circles and spheres.

use super::formula::{Areas, Dot, Span, dot, minor, polynomial, sign};
use super::line::unit_along;
use super::location::Location;
use super::overlap::Overlap;
use super::proximity::{Proximity, constructed, ensure_point};
use super::ray::Ray;
use crate::algebra::scalar::{abs, ensure_finite, ensure_fits, ensure_positive, min, two};
use crate::algebra::{Point, Point2, Quotients, Ring, Scalar, Sign, Space, Vector2, World};
use crate::error::{Error, Result, ensure};

/// The points at most a positive radius from a centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sphere<const D: usize, S: Space = World, T: Scalar = f64> {
    center: Point<D, S, T>,
    radius: T,
}

/// A circle in the plane, with its inside.
pub type Circle<S = World, T = f64> = Sphere<2, S, T>;

/// A sphere in space, with its inside.
pub type Sphere3<S = World, T = f64> = Sphere<3, S, T>;

impl<const D: usize, S: Space, T: Scalar> Sphere<D, S, T> {
    /// The sphere around `center`. Fails if the radius is not positive, or anything is not finite.
    pub fn new(center: Point<D, S, T>, radius: T) -> Result<Self> {
        ensure_finite(&center.to_array(), "centre")?;
        ensure_positive(radius, "radius")?;
        Ok(Self { center, radius })
    }

    /// The middle.
    pub fn center(self) -> Point<D, S, T> {
        self.center
    }

    /// The distance from the centre to the boundary.
    pub fn radius(self) -> T {
        self.radius
    }

    /// The distance from the boundary to `point`, rounded; negative inside.
    pub fn signed_distance(self, point: Point<D, S, T>) -> T {
        self.center.distance_to(point) - self.radius
    }

    /// Exactly where `point` is. Fails if it is not finite.
    pub fn locate(self, point: Point<D, S, T>) -> Result<Location> {
        ensure_point(point)?;
        Ok(Location::among([sign(Depth(Span::between(self.center, point), self.radius))]))
    }
}

impl<S: Space, T: Scalar> Circle<S, T> {
    /// The circle through three points. Its centre is correctly rounded.
    /// Fails if they are exactly collinear, one is not finite, or the circle is too large for `T`.
    pub fn through(points: [Point2<S, T>; 3]) -> Result<Self> {
        Point2::ensure_all_finite(&points)?;
        ensure(T::orient2d(points.map(Point2::to_array)) != Sign::Zero, Error::Collinear)?;
        let center = constructed(T::quotients(&ToCenter(points, [T::zero(); 2])).into())?;
        // From the least corner, so that the order of the points does not matter.
        let first = points.map(Point2::to_array).into_iter().fold(points[0].to_array(), min);
        let radius = Vector2::<S, T>::from(T::quotients(&ToCenter(points, first))).length();
        ensure_fits(&[radius], "radius")?;
        Self::new(center, radius)
    }
}

impl<const D: usize, S: Space, T: Scalar> Proximity<D, S, T> for Sphere<D, S, T> {
    fn closest_point(&self, point: Point<D, S, T>) -> Result<Point<D, S, T>> {
        match self.locate(point)? {
            Location::Outside => {
                constructed(self.center + unit_along(point - self.center) * self.radius)
            }
            _ => Ok(point),
        }
    }
}

impl<const D: usize, S: Space, T: Scalar> Ray<D, S, T> {
    /// Where the ray is within the solid sphere. Fails if a parameter is too large for `T`.
    pub fn intersect_sphere(self, sphere: Sphere<D, S, T>) -> Result<Overlap<T>> {
        let (line, radius) = (self.line(), sphere.radius);
        let to_center = line.reach(sphere.center);
        let (start, middle) = (sphere.locate(line.origin)?, line.foot(sphere.center));
        let approaches = sign(Dot(to_center, line.step)) == Sign::Positive;
        let discriminant = Discriminant(to_center, line.step, radius);
        match (start, approaches, sign(discriminant)) {
            (Location::Outside, false, _) | (.., Sign::Negative) => return Ok(Overlap::Apart),
            (Location::Boundary, false, _) => return Ok(Overlap::At(T::zero())),
            (.., Sign::Zero) => return middle.finite().map(Overlap::At),
            _ => {}
        }
        // As a share of the diameter, the chord is from zero to one at any scale.
        let through_center = Discriminant(Span::of([T::zero(); D]), line.step, radius);
        let share = T::quotient(&discriminant, &through_center).sqrt();
        let outer = abs(middle.rounded()) + share * radius / self.direction().length();
        ensure_fits(&[outer], "parameter")?;
        // The root nearer zero comes from the product of the two, since a difference would cancel.
        let inner = match outer > T::zero() {
            true => abs(T::quotient(&Depth(to_center, radius), &Stretched(line.step, outer))),
            false => outer,
        };
        let enter = if start == Location::Outside { min(inner, outer) } else { T::zero() };
        Ok(Overlap::Between { enter, exit: if approaches { outer } else { inner } })
    }
}

polynomial! {
    /// Positive if the offset is shorter than the radius.
    Depth<D>(offset: Span<T, D>, radius: T) = |lift| {
        let offset = offset.lifted(lift);
        lift(*radius) * lift(*radius) - dot(&offset, &offset)
    }
}

polynomial! {
    /// Positive if the line along `step` passes closer than the radius to the centre.
    Discriminant<D>(to_center: Span<T, D>, step: Span<T, D>, radius: T) = |lift| {
        let (across, step) = (Areas([*to_center, *step], [*to_center, *step]), step.lifted(lift));
        lift(*radius) * lift(*radius) * dot(&step, &step) - across.evaluate(lift)
    }
}

polynomial! {
    /// The square of a step's length, times a factor.
    Stretched<D>(step: Span<T, D>, factor: T) = |lift| lift(*factor) * Dot(*step, *step).evaluate(lift)
}

/// The way from a point to the centre of the circle through three others.
struct ToCenter<S: Space, T: Scalar>([Point2<S, T>; 3], [T; 2]);

impl<S: Space, T: Scalar> Quotients<T, 2> for ToCenter<S, T> {
    fn evaluate<R: Ring>(&self, lift: impl Fn(T) -> R) -> ([R; 2], R) {
        let Self([a, b, c], from) = *self;
        let [a, b, c] = [Span::between(from, a), Span::between(a, b), Span::between(a, c)]
            .map(|span| span.lifted(&lift));
        let whole = lift(two()) * minor(&b, &c, 0, 1);
        let coordinate = |axis: usize| {
            let [b, c] = [&b, &c].map(|side| [dot(side, side), side[1 - axis].clone()]);
            a[axis].clone() * whole.clone() + minor(&b, &c, axis, 1 - axis)
        };
        ([0, 1].map(coordinate), whole)
    }
}
