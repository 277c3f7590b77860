//! What the sweep asks about points that it knows only by number.

use core::cmp::Ordering;

use super::arrangement::{Arrangement, Position};
use crate::algebra::Sign;
use crate::algebra::scalar::max;

/// Numbered points and segments in a plane. The sweep decides what it can from rounded positions,
/// and asks for the rest.
pub(crate) trait Geometry {
    /// What changes across a segment.
    type Weight: Copy;

    /// Correctly rounded, so equal points have equal positions, and unequal ones order exactly.
    fn position(&self, point: u32) -> Position;

    /// The exact order, by x and then by y, of two points whose rounded x is the same.
    fn compare(&self, a: u32, b: u32) -> Ordering;

    /// Exactly which side of a segment's line a point is on: positive to the left.
    fn side(&self, segment: u32, point: u32) -> Sign;

    /// The point where two segments cross.
    fn crossing(&mut self, segments: [u32; 2]) -> u32;

    /// The weight of a segment that runs the other way.
    fn reversed(&mut self, weight: Self::Weight) -> Self::Weight;

    fn sum(&mut self, a: Self::Weight, b: Self::Weight) -> Self::Weight;

    fn difference(&mut self, a: Self::Weight, b: Self::Weight) -> Self::Weight;
}

/// The order in which the sweep meets two points, each with its position.
#[inline(always)]
pub(super) fn order(geometry: &impl Geometry, a: (Position, u32), b: (Position, u32)) -> Ordering {
    if a.0[0] < b.0[0] {
        Ordering::Less
    } else if a.0[0] > b.0[0] {
        Ordering::Greater
    } else {
        geometry.compare(a.1, b.1)
    }
}

impl<W> Arrangement<W> {
    /// Whether an edge goes straight on from the one that ends where it starts.
    #[inline]
    pub(crate) fn is_straight(&self, geometry: &impl Geometry, edges: [u32; 2]) -> bool {
        let [first, second] = [&self.edges[edges[0] as usize], &self.edges[edges[1] as usize]];
        let vertex = |end: u32| &self.vertices[end as usize];
        let [start, bend, end] =
            [vertex(first.ends[0]), vertex(first.ends[1]), vertex(second.ends[1])];
        first.segment == second.segment
            || (Chord::new(start.position, bend.position).side(end.position).is_none()
                && geometry.side(first.segment, end.point) == Sign::Zero)
    }
}

/// The line through two rounded positions.
#[derive(Clone, Copy, Default)]
pub(super) struct Chord {
    start: Position,
    pub(super) end: Position,
    /// At least four times any of their coordinates.
    scale: f64,
}

impl Chord {
    #[inline(always)]
    pub(super) fn new(start: Position, end: Position) -> Self {
        // The least size keeps the bound above what underflow loses.
        const LEAST: f64 = 1e-130;
        let size = |[x, y]: Position| max(x.abs(), y.abs());
        Self { start, end, scale: 4.0 * max(size(start), size(end)) + LEAST }
    }

    /// The side that a point is on, if no rounding of the three positions can have changed it.
    ///
    /// With u = 2⁻⁵³, M the largest coordinate of the ends, and L the sum of the four differences'
    /// sizes, rounding the positions moves the determinant by less than 4uML + 16u²M², and
    /// computing it by less than 8uML. If a product overflows, so does the bound.
    #[inline(always)]
    pub(super) fn side(&self, [x, y]: Position) -> Option<Sign> {
        let along = [self.end[0] - self.start[0], self.end[1] - self.start[1]];
        let offset = [x - self.start[0], y - self.start[1]];
        let area = along[0] * offset[1] - along[1] * offset[0];
        let length = (along[0].abs() + along[1].abs()) + (offset[0].abs() + offset[1].abs());
        let error = self.scale * (length + self.scale * f64::EPSILON) * (2.0 * f64::EPSILON);
        (area.abs() > error).then_some(if area > 0.0 { Sign::Positive } else { Sign::Negative })
    }
}
