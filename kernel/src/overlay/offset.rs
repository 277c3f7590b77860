//! Growing and shrinking regions.
//!
//! Each edge is moved, the gaps are joined, and what the new rings wind around is kept, as in Chen
//! and McMains, "Polygon offsetting by computing winding numbers" (2005).

use alloc::vec::Vec;

use super::boolean::{FillRule, fill};
use super::drawing::MAX_CORNERS;
use crate::algebra::scalar::{ensure_finite, ensure_positive, max, min};
use crate::algebra::{Float, Point2, Sign, Space, Vector2};
use crate::error::{Error, Result, ensure};
use crate::exact::orient2d;
use crate::primitives::{MultiPolygon, Polygon, edges};

/// What fills the gap that opens between two edges at a corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Join {
    /// The edges go on until they meet.
    Mitre {
        /// If they would meet more than this many times the distance from the corner, it is bevelled.
        limit: f64,
    },
    /// An arc about the corner.
    Round {
        /// How far the chords that stand for it may be from it.
        tolerance: f64,
    },
    /// One straight edge.
    Bevel,
}

impl<S: Space, T: Float> MultiPolygon<S, T> {
    /// The region with its boundary moved outward by `distance`, or inward if that is negative.
    ///
    /// The moved corners are rounded, and the rest is exact, as in [`overlay`](super::overlay). Parts
    /// may merge, split or vanish. Fails unless the distance is finite and the join's number positive,
    /// if a corner is too large for `T`, and beyond the limits of an overlay.
    pub fn offset(&self, distance: T, join: Join) -> Result<Self> {
        ensure_finite(&[distance], "distance")?;
        match join {
            Join::Mitre { limit } => ensure(limit > 0.0, Error::NotPositive("mitre limit"))?,
            Join::Round { tolerance } => ensure_positive(tolerance, "tolerance")?,
            Join::Bevel => {}
        }
        let region = fill(self.oriented_rings(), FillRule::Positive)?;
        let mut offsetter = Offsetter { distance: distance.into(), join, room: MAX_ARC_CORNERS };
        let rings =
            region.polygons().iter().flat_map(Polygon::rings).map(|ring| offsetter.ring(ring));
        fill(rings.collect::<Result<Vec<_>>>()?, FillRule::Positive)
    }
}

/// The most corners that the arcs of one offset may have.
const MAX_ARC_CORNERS: usize = MAX_CORNERS >> 5;

struct Offsetter {
    distance: f64,
    join: Join,
    /// How many more corners the arcs may have.
    room: usize,
}

impl Offsetter {
    fn ring<S: Space, T: Float>(&mut self, ring: &[Point2<S, T>]) -> Result<Vec<Point2<S, T>>> {
        let outward = |ends: [Point2<S, T>; 2]| -> Result<([Point2<S>; 2], Vector2<S>)> {
            let [from, to] = ends.map(|end| end.cast::<f64>());
            let along = (to - from).normalize().or(Err(Error::Overflow("offset")))?;
            Ok(([from, to], -along.to_vector().perp()))
        };
        let sides = edges(ring).map(outward).collect::<Result<Vec<_>>>()?;
        let (distance, mut moved) = (self.distance, Vec::with_capacity(2 * ring.len()));
        for [([before, corner], first), ([_, after], second)] in edges(&sides) {
            let turn = orient2d([before, corner, after].map(Point2::to_array));
            let size = max(corner.x.abs(), corner.y.abs()) + self.distance.abs();
            let mut add = |way: Vector2<S>| moved.push((corner + way * distance).cast());
            if (second - first).length() * self.distance.abs() <= 16.0 * T::epsilon().into() * size
            {
                // Rounding could put two corners as near as these in either order.
                add(first);
            } else if turn == Sign::of(self.distance) {
                self.join([first, second], add)?;
            } else {
                [first, Vector2::zero(), second].into_iter().for_each(add);
            }
        }
        Point2::ensure_all_finite(&moved).or(Err(Error::Overflow("offset")))?;
        Ok(moved)
    }

    /// Adds the corners between the ends of two normals.
    fn join<S: Space>(
        &mut self,
        [first, second]: [Vector2<S>; 2],
        mut add: impl FnMut(Vector2<S>),
    ) -> Result<()> {
        let (middle, gap) = (first + second, second - first);
        match self.join {
            Join::Mitre { limit } if middle.length() * limit >= 2.0 => {
                add(middle * (2.0 / middle.dot(middle)));
                return Ok(());
            }
            Join::Round { tolerance } => {
                let angle = 2.0 * libm::atan2(gap.length(), middle.length());
                let sagitta = min(1.0, tolerance / self.distance.abs());
                let steps = libm::ceil(angle / (4.0 * libm::asin(libm::sqrt(sagitta / 2.0))));
                let too_many = Error::TooMany { what: "corners of arcs", limit: MAX_ARC_CORNERS };
                self.room = self.room.checked_sub(steps as usize).ok_or(too_many)?;
                for step in 0..steps as usize {
                    let (sine, cosine) =
                        libm::sincos((angle * step as f64 / steps).copysign(self.distance));
                    add(first * cosine + first.perp() * sine);
                }
            }
            _ => add(first),
        }
        add(second);
        Ok(())
    }
}
