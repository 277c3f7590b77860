//! What a cast follows: a ray or a segment, and a range of its parameter.

use core::ops::{Bound, RangeBounds};

use crate::algebra::{Float, Point3, Space, Vector3, World};
use crate::error::{Error, Result, ensure};
use crate::primitives::{Contact, Line3, Parameter, Ray3, Segment3, Span, Triangle3, Volume};

/// A ray, a segment, or a part of one. Each cast takes anything that converts to this.
///
/// A segment's parameter runs from 0 at its start to 1 at its end. It is followed exactly, although
/// the difference of its ends may not be a float.
///
/// ```
/// use uvn_kernel::bvh::RayQuery;
/// use uvn_kernel::prelude::*;
///
/// let cube = Bvh::new(&uvn_kernel::shapes::cuboid([2.0; 3])?);
/// let to_a_corner = Segment::new(point3(1.7, 2.9, 3.3), point3(1.0, 1.0, 1.0))?;
/// assert_eq!(cube.closest_hit(to_a_corner).map(|hit| hit.t), Some(1.0));
/// // Nothing comes before the corner, so it can be seen.
/// assert_eq!(cube.closest_hit(RayQuery::within(to_a_corner, 0.0..1.0)?), None);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayQuery<S: Space = World> {
    pub(super) origin: Point3<S>,
    /// Rounded, for a segment.
    pub(super) direction: Vector3<S>,
    /// A segment's end.
    target: Option<Point3<S>>,
    pub(super) start: End,
    pub(super) end: End,
}

/// An end of a range of parameters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct End {
    pub(super) t: f64,
    is_included: bool,
}

impl End {
    #[inline(always)]
    const fn at(t: f64) -> Self {
        Self { t, is_included: true }
    }
}

/// An exact parameter.
pub(super) type Exact = Parameter<f64, Volume<f64>>;

impl<S: Space, T: Float> From<Ray3<S, T>> for RayQuery<S> {
    #[inline(always)]
    fn from(ray: Ray3<S, T>) -> Self {
        Self::along(ray.origin().cast(), ray.direction().cast())
    }
}

impl<S: Space, T: Float> From<Segment3<S, T>> for RayQuery<S> {
    #[inline(always)]
    fn from(segment: Segment3<S, T>) -> Self {
        let (origin, target) = (segment.start().cast(), segment.end().cast());
        Self { target: Some(target), end: End::at(1.0), ..Self::along(origin, target - origin) }
    }
}

impl<S: Space> RayQuery<S> {
    /// The part of a ray or a segment whose parameters lie in a range, such as `2.0..`, `..=5.0`
    /// or `(Bound::Excluded(0.0), Bound::Unbounded)`. It may be empty. Fails if an end is NaN.
    pub fn within(whole: impl Into<Self>, range: impl RangeBounds<f64>) -> Result<Self> {
        let end_of = |bound: Bound<&f64>, otherwise: f64| match bound {
            Bound::Included(&t) => End::at(t),
            Bound::Excluded(&t) => End { t, is_included: false },
            Bound::Unbounded => End::at(otherwise),
        };
        let (start, end) =
            (end_of(range.start_bound(), 0.0), end_of(range.end_bound(), f64::INFINITY));
        ensure(!start.t.is_nan() && !end.t.is_nan(), Error::NotFinite("range"))?;
        let mut query: Self = whole.into();
        if (start.t, !start.is_included) > (query.start.t, !query.start.is_included) {
            query.start = start;
        }
        if (end.t, end.is_included) < (query.end.t, query.end.is_included) {
            query.end = end;
        }
        Ok(query)
    }

    #[inline(always)]
    pub(super) fn along(origin: Point3<S>, direction: Vector3<S>) -> Self {
        Self { origin, direction, target: None, start: End::at(0.0), end: End::at(f64::INFINITY) }
    }

    /// The part up to a parameter. With a NaN it is empty.
    #[inline(always)]
    pub(super) fn up_to(self, reach: f64) -> Self {
        Self { end: if reach >= self.end.t { self.end } else { End::at(reach) }, ..self }
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        let is_point = self.start == self.end && self.start.is_included && self.end.t.is_finite();
        !(self.start.t < self.end.t || is_point)
    }

    /// The exact direction.
    pub(super) fn step(&self) -> Span<f64, 3> {
        self.target.map_or(Span::of(self.direction), |target| Span::between(self.origin, target))
    }

    /// The first parameter in the range at which a triangle is met, and how.
    pub(super) fn contact(&self, triangle: Triangle3<S>) -> Option<(Exact, Contact<f64>)> {
        let contact = Line3 { origin: self.origin, step: self.step() }.contact(triangle)?;
        let precedes = |a: &Exact, b: &Exact, end: End| {
            let order = a.compare(b);
            order.is_lt() || (order.is_eq() && end.is_included)
        };
        let (start, end) = (Parameter::Given(self.start.t), Parameter::Given(self.end.t));
        let is_whole = self.start == End::at(0.0);
        let in_range = (is_whole || precedes(&start, &contact.exit(), self.start))
            && (self.end.t.is_infinite() || precedes(&contact.t, &end, self.end));
        let first = if is_whole || start.compare(&contact.t).is_le() { contact.t } else { start };
        in_range.then_some((first, contact))
    }
}
