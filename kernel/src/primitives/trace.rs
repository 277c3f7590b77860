//! A ring being clipped, whose new corners stay exact as the crossings of two input lines.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::formula::{Cross, opposite, polynomial, sign};
use super::ring::edges;
use super::segment::{Segment, Segment2};
use crate::algebra::{Point2, Scalar, Sign, Space};

#[derive(Clone, Copy)]
enum Corner<S: Space, T: Scalar> {
    Given(Point2<S, T>),
    /// Where the lines of two segments cross.
    Cut(Segment2<S, T>, Segment2<S, T>),
}

/// A corner, and a segment whose line the ring follows from there.
#[derive(Clone, Copy)]
struct Leg<S: Space, T: Scalar> {
    start: Corner<S, T>,
    track: Segment2<S, T>,
}

pub(super) struct Trace<S: Space, T: Scalar>(Vec<Leg<S, T>>);

impl<S: Space, T: Scalar> Corner<S, T> {
    /// Positive to the left of the segment's line.
    fn side(self, of: Segment2<S, T>) -> Sign {
        match self {
            Self::Given(point) => sign(of.line().height(point)),
            Self::Cut(track, cutter) => {
                sign(Margin(track.line().descent(of.line()), track.line().descent(cutter.line())))
            }
        }
    }
}

impl<S: Space, T: Scalar> Trace<S, T> {
    pub(super) fn of(ring: &[Point2<S, T>]) -> Self {
        let steps = edges(ring).filter(|[from, to]| from != to);
        let leg =
            |ends: [_; 2]| Leg { start: Corner::Given(ends[0]), track: Segment::spanning(ends) };
        Self(steps.map(leg).collect())
    }

    /// What lies on the segment's line or to its left.
    pub(super) fn left_of(self, cutter: Segment2<S, T>) -> Self {
        let sided: Vec<_> = self.0.iter().map(|leg| (leg, leg.start.side(cutter))).collect();
        let mut legs = Vec::with_capacity(sided.len() + 1);
        for [(&leg, side), (_, next_side)] in edges(&sided) {
            let onward = if next_side == Sign::Negative { cutter } else { leg.track };
            match side {
                Sign::Positive => legs.push(leg),
                Sign::Zero => legs.push(Leg { track: onward, ..leg }),
                Sign::Negative => {}
            }
            if opposite(side, next_side) {
                legs.push(Leg { start: Corner::Cut(leg.track, cutter), track: onward });
            }
        }
        Self(legs)
    }

    /// The corners where the ring really turns, rounded, or `None` if it encloses nothing.
    pub(super) fn into_corners(self) -> Option<Vec<Point2<S, T>>> {
        let mut legs = VecDeque::new();
        self.0.into_iter().for_each(|leg| push_merging(&mut legs, leg));
        // The first legs may merge into the last, which may in turn merge with those before.
        let mut unchanged = 0;
        while unchanged < legs.len() {
            let before = legs.len();
            if let Some(leg) = legs.pop_front() {
                push_merging(&mut legs, leg);
            }
            unchanged = if legs.len() == before { unchanged + 1 } else { 0 };
        }
        let rounded = legs.iter().map(|leg| match leg.start {
            Corner::Given(point) => point,
            Corner::Cut(track, cutter) => track.crossing_point(cutter),
        });
        (legs.len() >= 3).then(|| rounded.collect())
    }
}

/// Adds a leg, which takes over each one before it that starts on its line.
fn push_merging<S: Space, T: Scalar>(legs: &mut VecDeque<Leg<S, T>>, mut leg: Leg<S, T>) {
    while let Some(last) = legs.pop_back_if(|last| last.start.side(leg.track) == Sign::Zero) {
        leg.start = last.start;
    }
    legs.push_back(leg);
}

polynomial! {
    /// A positive multiple of the room that one descent has left where another has none.
    Margin(descent: [Cross<T>; 2], ended: [Cross<T>; 2]) = |lift| {
        let [[room, rate], [length, speed]] =
            [descent, ended].map(|pair| pair.map(|part| part.evaluate(lift)));
        (room * speed.clone() - rate * length) * speed
    }
}
