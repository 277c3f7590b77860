//! Keeping edges apart after their crossings have been rounded.
//!
//! Rounding can move an edge across a vertex that was within a float's spacing of it. Such an edge
//! is then led through that vertex, as in Milenkovic's shortest path rounding ("Shortest path
//! geometric rounding", 2000). That adds no point and moves none, so nothing rounds again.

use alloc::vec::Vec;

use super::arrangement::{Arrangement, Position};
use super::drawing::{Drawing, Windings};
use super::sweep::Sweep;
use crate::algebra::Float;
use crate::algebra::scalar::max;
use crate::error::{Error, Result};

impl Drawing {
    /// Whether every vertex is so far from all else that rounding to `T` changes no decision.
    ///
    /// If no two vertices are close in x, the edges nearest a vertex are those just above and below.
    pub(super) fn survives_rounding<T: Float>(&self, arrangement: &Arrangement<Windings>) -> bool {
        let coordinates = self.positions.as_flattened().iter();
        let largest = coordinates.fold(f64::from(f32::MIN_POSITIVE), |most, x| max(most, x.abs()));
        let margin = 8.0 * T::epsilon().into() * largest;
        let is_clear = |[x, y]: Position, edge: u32| {
            arrangement.edges.get(edge as usize).is_none_or(|edge| {
                let [start, end] = self.ends(edge.segment);
                let along = [end[0] - start[0], end[1] - start[1]];
                let area = (along[0] * (y - start[1]) - along[1] * (x - start[0])).abs();
                area.is_finite() && area > margin * (along[0].abs() + along[1].abs())
            })
        };
        let vertices = &arrangement.vertices;
        vertices.windows(2).all(|pair| pair[1].position[0] - pair[0].position[0] > margin)
            && vertices
                .iter()
                .all(|at| is_clear(at.position, at.below) && is_clear(at.position, at.above))
    }

    /// Arranges segments that cross only because their ends were rounded, so that none do.
    pub(super) fn untangle(&mut self, sweep: &mut Sweep<Windings>) -> Result<()> {
        const MOST_ROUNDS: usize = 64;
        for _ in 0..MOST_ROUNDS {
            self.arrange(sweep)?;
            if self.crossings.is_empty() {
                return Ok(());
            }
            self.reroute();
        }
        Err(Error::TooMany { what: "rounds of rounding", limit: MOST_ROUNDS })
    }

    /// Of two segments that cross, leads one through the end of the other that is nearest to it.
    fn reroute(&mut self) {
        let mut detours: Vec<_> =
            self.crossings.iter().map(|at| self.detour(at.segments)).collect();
        detours.sort_by(|a, b| a.segment.cmp(&b.segment).then(a.along.total_cmp(&b.along)));
        self.positions.truncate(self.given());
        self.crossings.clear();
        for stops in detours.chunk_by(|a, b| a.segment == b.segment) {
            let segment = stops[0].segment as usize;
            let [mut from, end] = self.segments[segment];
            for stop in stops {
                self.add_segment([from, stop.point], self.weights[segment]);
                from = stop.point;
            }
            self.segments[segment] = [from, end];
        }
    }

    fn detour(&self, [a, b]: [u32; 2]) -> Detour {
        let [[a0, a1], [b0, b1]] = [a, b].map(|segment| self.segments[segment as usize]);
        let others = [(a, b1), (b, a0), (b, a1)].map(|(at, point)| self.detour_by(at, point));
        let shorter = |best: Detour, next: Detour| if next.gap < best.gap { next } else { best };
        others.into_iter().fold(self.detour_by(a, b0), shorter)
    }

    fn detour_by(&self, segment: u32, point: u32) -> Detour {
        let [start, end] = self.ends(segment);
        // Halves cannot overflow.
        let step = |to: Position| [0, 1].map(|i| to[i] * 0.5 - start[i] * 0.5);
        let (whole, offset) = (step(end), step(self.positions[point as usize]));
        let length = max(libm::hypot(whole[0], whole[1]), f64::MIN_POSITIVE);
        let [x, y] = whole.map(|part| part / length);
        let along = x * offset[0] + y * offset[1];
        let overshoot = max(0.0, max(-along, along - length));
        Detour { segment, point, along, gap: overshoot + (x * offset[1] - y * offset[0]).abs() }
    }
}

/// A point for a segment to pass through.
struct Detour {
    segment: u32,
    point: u32,
    along: f64,
    gap: f64,
}
