//! Whether directed edges bound a region that covers no point twice.

use super::arrangement::{Arrangement, Edge, Position};
use super::drawing::{Drawing, Windings};
use super::sweep::Sweep;

/// Edges to be tested, with the inside on their left.
#[derive(Default)]
pub(crate) struct RimTest {
    drawing: Drawing,
    sweep: Sweep<Windings>,
}

impl RimTest {
    /// Adds a point, and returns its number.
    #[inline]
    pub(crate) fn add_point(&mut self, position: Position) -> u32 {
        self.drawing.add_point(position)
    }

    #[inline]
    pub(crate) fn add_edge(&mut self, ends: [u32; 2]) {
        self.drawing.add_segment(ends, [1, 0]);
    }

    /// Whether the points differ, the edges meet only at their ends, and they wind at most once and
    /// never clockwise. The next test starts empty.
    pub(crate) fn winds_once(&mut self) -> bool {
        self.sweep.most_crossings = 0;
        if self.drawing.arrange(&mut self.sweep).is_err() {
            *self = Self::default();
            return false;
        }
        let (Drawing { positions, segments, weights, .. }, arrangement) =
            (&mut self.drawing, &self.sweep.arrangement);
        let is_sound = |(number, edge): (u32, &Edge<Windings>)| {
            let below = arrangement.edges.get(edge.beneath as usize);
            let ([from, to], given) =
                (arrangement.points_of(number), segments[edge.segment as usize]);
            edge.is_reversed == below.is_some_and(|below| !below.is_reversed)
                && (given == [from, to] || given == [to, from])
        };
        let winds_once = arrangement.vertices.len() == positions.len()
            && arrangement.edges.len() == segments.len()
            && (0..).zip(&arrangement.edges).all(is_sound);
        positions.clear();
        segments.clear();
        weights.clear();
        winds_once
    }

    /// The edges of the last test, if it passed. The inside is above those that are not reversed.
    pub(crate) fn arrangement(&self) -> &Arrangement<Windings> {
        &self.sweep.arrangement
    }
}
