//! Convex polygons, and clipping by them.

use alloc::vec::Vec;

use super::formula::{Cross, sign};
use super::location::Location;
use super::multipolygon::MultiPolygon;
use super::overlap::{Interval, Overlap};
use super::polygon::Polygon;
use super::proximity::ensure_point;
use super::ring::edges;
use super::segment::{Segment, Segment2};
use crate::algebra::{Point2, Scalar, Sign, Space, World};
use crate::error::{Error, Result};

/// At least three corners that turn strictly left, once around.
#[derive(Clone, Debug, PartialEq)]
pub struct ConvexPolygon<S: Space = World, T: Scalar = f64> {
    corners: Vec<Point2<S, T>>,
}

/// Why a polygon is not convex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotConvex {
    /// It has a hole.
    #[error("the polygon has a hole")]
    Hole,
    /// Its outline encloses no area.
    #[error("the polygon has no area")]
    Flat,
    /// The outline turns the wrong way, or straight back, at the corner with this index.
    #[error("the polygon turns the wrong way at corner {0}")]
    Dent(usize),
    /// The outline always turns one way, but goes around more than once, as a star does.
    #[error("the polygon winds around more than once")]
    Star,
}

impl From<NotConvex> for Error {
    fn from(cause: NotConvex) -> Self {
        Self::other(cause)
    }
}

/// How the area within a ring meets a convex polygon.
#[derive(Clone, Debug, PartialEq)]
pub enum PolygonMeeting<S: Space = World, T: Scalar = f64> {
    /// Nowhere.
    Apart,
    /// Only in points and segments.
    Touching,
    /// In these pieces, as an [overlay](crate::overlay::overlay) gives them. One that is thinner than
    /// the spacing of floats may be lost in rounding.
    Overlapping(MultiPolygon<S, T>),
}

impl<S: Space, T: Scalar> Polygon<S, T> {
    /// Whether [`ConvexPolygon::new`] accepts this.
    pub fn is_convex(&self) -> bool {
        ConvexPolygon::new(self).is_ok()
    }
}

impl<S: Space, T: Scalar> ConvexPolygon<S, T> {
    /// The same area, counter-clockwise and without repeated or straight corners.
    /// Fails, by an exact test, unless it is convex.
    pub fn new(polygon: &Polygon<S, T>) -> Result<Self, NotConvex> {
        let (ring, orientation) = (polygon.outline(), polygon.orientation());
        if polygon.rings().len() > 1 {
            return Err(NotConvex::Hole);
        }
        let steps = edges(ring).enumerate().filter(|(_, [from, to])| from != to);
        let (mut corners, mut reversals) = (Vec::new(), 0);
        for [(_, [a, b]), (index, [_, c])] in edges(&steps.collect::<Vec<_>>()) {
            let [p, q, r] = [a, b, c].map(Point2::to_array);
            let reverses = (p < q) != (q < r);
            reversals += usize::from(reverses);
            match T::orient2d([p, q, r]) {
                Sign::Zero if !reverses || orientation == Sign::Zero => {}
                turn if turn == orientation => corners.push(b),
                _ => return Err(NotConvex::Dent(index)),
            }
        }
        match orientation {
            Sign::Zero => return Err(NotConvex::Flat),
            Sign::Negative => corners.reverse(),
            Sign::Positive => {}
        }
        if reversals == 2 { Ok(Self { corners }) } else { Err(NotConvex::Star) }
    }

    /// The corners, counter-clockwise.
    pub fn corners(&self) -> &[Point2<S, T>] {
        &self.corners
    }

    /// Exactly where `point` is. Fails if it is not finite.
    pub fn locate(&self, point: Point2<S, T>) -> Result<Location> {
        ensure_point(point)?;
        Ok(Location::among(self.edges().map(|edge| sign(edge.line().height(point)))))
    }

    fn edges(&self) -> impl Iterator<Item = Segment2<S, T>> {
        edges(&self.corners).map(Segment::spanning)
    }

    fn interval_of(&self, segment: Segment2<S, T>) -> Option<Interval<T, Cross<T>>> {
        let limits = self.edges().map(|edge| segment.line().descent(edge.line()));
        Interval::within(limits, Some(T::one()))
    }

    /// The segment's parameters within the polygon, by the method of Cyrus and Beck. Two polygons
    /// that share an edge give the same bits for the crossing of it.
    pub fn clip_segment(&self, segment: Segment2<S, T>) -> Overlap<T> {
        self.interval_of(segment).map_or(Overlap::Apart, |interval| interval.rounded())
    }

    /// Whether an edge of a finite ring has a point in the polygon.
    pub(crate) fn meets_edge_of(&self, ring: &[Point2<S, T>]) -> bool {
        edges(ring).any(|edge| self.interval_of(Segment::spanning(edge)).is_some())
    }
}
