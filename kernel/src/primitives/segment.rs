//! Line segments.

use super::aabb::Aabb;
use super::formula::{Areas, Dot, Span, opposite, sign};
use super::line::Line;
use super::proximity::{Proximity, ensure_point};
use crate::algebra::scalar::{max, min};
use crate::algebra::{Lerp, Point, Point2, Polynomial, Ring, Scalar, Sign, Space, World};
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
    /// At one point that is an end of neither. It is correctly rounded, so the order of the
    /// segments and of their ends does not matter.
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
            return [ours.rounded_at(s), theirs.rounded_at(t)];
        }
        let nearest_end = |of: Self, to: Self| Foot::of(of.start, to).nearer(Foot::of(of.end, to));
        let (from_ours, from_theirs) = (nearest_end(self, other), nearest_end(other, self));
        if from_theirs.is_nearer_than(from_ours) {
            [from_theirs.rounded(), from_theirs.point]
        } else {
            [from_ours.point, from_ours.rounded()]
        }
    }
}

/// The point of some edges that is closest to a finite one.
pub(super) fn nearest_on_edges<const D: usize, S: Space, T: Scalar>(
    edges: impl Iterator<Item = [Point<D, S, T>; 2]>,
    point: Point<D, S, T>,
) -> Result<Point<D, S, T>> {
    let feet = edges.map(|edge| Foot::of(point, Segment::spanning(edge)));
    feet.reduce(Foot::nearer).map(Foot::rounded).ok_or(Error::NoPoints)
}

/// The place on a segment that is closest to a point, exact until it is rounded.
#[derive(Clone, Copy, PartialEq)]
struct Foot<const D: usize, S: Space, T: Scalar> {
    point: Point<D, S, T>,
    /// The whole segment, or else the nearest end twice.
    on: Segment<D, S, T>,
}

impl<const D: usize, S: Space, T: Scalar> Foot<D, S, T> {
    fn of(point: Point<D, S, T>, segment: Segment<D, S, T>) -> Self {
        let is_beyond = |end, other_end| {
            sign(Dot(Span::between(end, point), Span::between(end, other_end))) != Sign::Positive
        };
        let Segment { start, end } = segment;
        let ends = if is_beyond(start, end) {
            [start; 2]
        } else if is_beyond(end, start) {
            [end; 2]
        } else {
            [start, end]
        };
        Self { point, on: Segment::spanning(ends) }
    }

    fn is_at_end(self) -> bool {
        self.on.start == self.on.end
    }

    fn is_nearer_than(self, other: Self) -> bool {
        self != other && sign(Further(self, other)) == Sign::Negative
    }

    /// This one in a tie.
    fn nearer(self, other: Self) -> Self {
        if other.is_nearer_than(self) { other } else { self }
    }

    /// A numerator and a positive denominator.
    fn squared_distance<R: Ring>(self, lift: &impl Fn(T) -> R) -> [R; 2] {
        let (offset, step) = (self.on.line().reach(self.point), self.on.line().step);
        if self.is_at_end() {
            return [Dot(offset, offset).evaluate(lift), lift(T::one())];
        }
        [Areas([offset, step], [offset, step]).evaluate(lift), Dot(step, step).evaluate(lift)]
    }

    fn rounded(self) -> Point<D, S, T> {
        let line = self.on.line();
        if self.is_at_end() { self.on.start } else { line.rounded_at(line.foot(self.point)) }
    }
}

/// Positive if the first foot is further from its point than the second.
struct Further<const D: usize, S: Space, T: Scalar>(Foot<D, S, T>, Foot<D, S, T>);

impl<const D: usize, S: Space, T: Scalar> Polynomial<T> for Further<D, S, T> {
    fn evaluate<R: Ring>(&self, lift: impl Fn(T) -> R) -> R {
        let ([a, b], [c, d]) = (self.0.squared_distance(&lift), self.1.squared_distance(&lift));
        a * d - c * b
    }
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

    /// The point where the lines of two segments are known to cross.
    pub(super) fn crossing_point(self, other: Self) -> Point2<S, T> {
        self.line().crossing(other.line()).map_or(self.start, |t| self.line().rounded_at(t))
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
        ensure_point(point).map(|()| Foot::of(point, *self).rounded())
    }
}
