//! Line segments.

use super::aabb::Aabb;
use super::formula::{Span, opposite};
use super::line::Line;
use super::proximity::{Proximity, ensure_point};
use crate::algebra::scalar::{max, min};
use crate::algebra::{Lerp, Point, Point2, Scalar, Sign, Space, World};
use crate::error::{Error, Result};

/// The points from a start (t = 0) to a different end (t = 1), both included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment<const D: usize, S: Space = World, T: Scalar = f64> {
    start: Point<D, S, T>,
    end: Point<D, S, T>,
}

/// A segment in the plane.
pub type Segment2<S = World, T = f64> = Segment<2, S, T>;

/// A segment in space.
pub type Segment3<S = World, T = f64> = Segment<3, S, T>;

/// How two segments in the plane meet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SegmentMeeting<S: Space = World, T: Scalar = f64> {
    /// Nowhere.
    Apart,
    /// Only at this point, which is exactly an end of one or both.
    Touching(Point2<S, T>),
    /// At one point that is an end of neither. It is rounded, but stays within the bounds of both.
    Crossing(Point2<S, T>),
    /// Along exactly this segment, which runs the way that the first does.
    Overlapping(Segment2<S, T>),
}

impl<const D: usize, S: Space, T: Scalar> Segment<D, S, T> {
    /// The segment between two points.
    /// Fails if they are equal, one is not finite, or their difference is too large for `T`.
    pub fn new(start: Point<D, S, T>, end: Point<D, S, T>) -> Result<Self> {
        Line::through(start, end).map(|_| Self { start, end })
    }

    /// An edge of a shape. If its ends are equal, it still finds and contains that point.
    pub(crate) fn spanning([start, end]: [Point<D, S, T>; 2]) -> Self {
        Self { start, end }
    }

    /// The point at t = 0.
    pub fn start(self) -> Point<D, S, T> {
        self.start
    }

    /// The point at t = 1.
    pub fn end(self) -> Point<D, S, T> {
        self.end
    }

    /// The point at the parameter `t`: exactly the ends at 0 and 1. Beyond those it extrapolates.
    pub fn at(self, t: T) -> Point<D, S, T> {
        self.start.lerp(self.end, t)
    }

    /// The point at `t`, held within the bounds. Unlike a checked segment, an edge of a shape may
    /// be too long for `T`.
    pub(super) fn within(self, t: T) -> Point<D, S, T> {
        let t = min(max(t, T::zero()), T::one());
        let point = match (self.end - self.start).is_finite() {
            true => self.at(t),
            false => {
                Point::origin() + self.start.to_vector() * (T::one() - t) + self.end.to_vector() * t
            }
        };
        self.bounds().clamp(point)
    }

    /// The distance between the ends.
    pub fn length(self) -> T {
        self.start.distance_to(self.end)
    }

    /// The whole line, with the same parameter. It holds both ends exactly.
    pub fn line(self) -> Line<D, S, T> {
        Line { origin: self.start, step: Span::between(self.start, self.end) }
    }

    /// The smallest box that holds the segment.
    pub fn bounds(self) -> Aabb<D, S, T> {
        Aabb::between(self.start, self.end)
    }

    /// Whether `point` is exactly on the segment. A NaN is not.
    pub fn contains(self, point: Point<D, S, T>) -> bool {
        self.bounds().contains(point) && self.line().contains(point)
    }

    /// A point of this segment and one of `other` that are as close as any.
    pub fn closest_points(self, other: Self) -> [Point<D, S, T>; 2] {
        let (ours, theirs) = (self.line(), other.line());
        if let (Some(s), Some(t)) = (ours.approach(theirs), theirs.approach(ours))
            && s.is_fraction()
            && t.is_fraction()
        {
            return [self.within(s.rounded()), other.within(t.rounded())];
        }
        let from_ours = [self.start, self.end].map(|end| [end, other.nearest_to(end)]);
        let from_theirs = [other.start, other.end].map(|end| [self.nearest_to(end), end]);
        let pairs = from_ours.into_iter().chain(from_theirs);
        least_by(pairs, |[a, b]| a.distance_to(*b)).unwrap_or(from_ours[0])
    }

    /// The closest point to a finite one.
    fn nearest_to(self, point: Point<D, S, T>) -> Point<D, S, T> {
        if self.start == self.end {
            self.start
        } else {
            self.within(self.line().foot(point).rounded())
        }
    }
}

/// The point of some edges that is closest to a finite one.
pub(super) fn nearest_on_edges<const D: usize, S: Space, T: Scalar>(
    edges: impl Iterator<Item = [Point<D, S, T>; 2]>,
    point: Point<D, S, T>,
) -> Result<Point<D, S, T>> {
    let feet = edges.map(|edge| Segment::spanning(edge).nearest_to(point));
    least_by(feet, |foot| foot.distance_to(point)).ok_or(Error::NoPoints)
}

/// The first of the items with the least distance.
fn least_by<A, T: Scalar>(items: impl Iterator<Item = A>, distance: impl Fn(&A) -> T) -> Option<A> {
    let measured = items.map(|item| (distance(&item), item));
    measured.reduce(|best, next| if next.0 < best.0 { next } else { best }).map(|(_, item)| item)
}

impl<S: Space, T: Scalar> Segment2<S, T> {
    /// How the two meet.
    pub fn intersect(self, other: Self) -> SegmentMeeting<S, T> {
        if !self.bounds().meets(other.bounds()) {
            return SegmentMeeting::Apart;
        }
        let side = |of: Self, point| T::orient2d([of.start, of.end, point].map(Point2::to_array));
        let ends = [(other, self.start), (other, self.end), (self, other.start), (self, other.end)];
        let sides = ends.map(|(of, point)| side(of, point));
        if sides == [Sign::Zero; 4] {
            return self.intersect_in_line(other);
        }
        if opposite(sides[0], sides[1]) && opposite(sides[2], sides[3]) {
            return SegmentMeeting::Crossing(self.crossing_point(other));
        }
        let on_line = ends.into_iter().zip(sides).filter(|&(_, side)| side == Sign::Zero);
        let touch = on_line.map(|(end, _)| end).find(|(of, point)| of.bounds().contains(*point));
        touch.map_or(SegmentMeeting::Apart, |(_, point)| SegmentMeeting::Touching(point))
    }

    /// The point of two segments that are known to cross, kept within the bounds of both.
    pub(super) fn crossing_point(self, other: Self) -> Point2<S, T> {
        let t = self.line().crossing(other.line()).map_or(T::zero(), |t| t.rounded());
        other.bounds().clamp(self.within(t))
    }

    /// For collinear segments whose bounds meet. Arrays compare in the order of any line.
    fn intersect_in_line(self, other: Self) -> SegmentMeeting<S, T> {
        let [a, b, c, d] = [self.start, self.end, other.start, other.end].map(Point2::to_array);
        let (low, high) = (max(min(a, b), min(c, d)).into(), min(max(a, b), max(c, d)).into());
        if low == high {
            return SegmentMeeting::Touching(low);
        }
        SegmentMeeting::Overlapping(Self::spanning(if a < b { [low, high] } else { [high, low] }))
    }
}

impl<const D: usize, S: Space, T: Scalar> Proximity<D, S, T> for Segment<D, S, T> {
    fn closest_point(&self, point: Point<D, S, T>) -> Result<Point<D, S, T>> {
        ensure_point(point).map(|()| self.nearest_to(point))
    }
}
