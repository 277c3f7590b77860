//! Unions, intersections and differences of rings.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use super::drawing::{Drawing, Windings};
use super::rings::{Rings, classify};
use super::sweep::Sweep;
use crate::algebra::{Float, Point2, Space};
use crate::error::Result;
use crate::primitives::{MultiPolygon, Polygon, edges};

/// Which points are inside, by how often the rings wind counter-clockwise around them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FillRule {
    /// An odd number of times. The rings' directions do not matter.
    EvenOdd,
    /// Any number but zero. A hole must run against its outline.
    NonZero,
    /// More often than clockwise.
    Positive,
    /// Less often than clockwise.
    Negative,
}

impl FillRule {
    /// Whether a point with this winding number is inside.
    #[inline]
    pub fn fills(self, winding: i32) -> bool {
        match self {
            Self::EvenOdd => winding % 2 != 0,
            Self::NonZero => winding != 0,
            Self::Positive => winding > 0,
            Self::Negative => winding < 0,
        }
    }
}

/// A way to combine regions or solids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// What is in any.
    Union,
    /// What is in all.
    Intersection,
    /// What is in the first, and in no other.
    Difference,
    /// What is in an odd number.
    Xor,
}

impl Operation {
    /// Whether the result holds a point, given which of two operands do.
    #[inline]
    pub fn holds(self, first: bool, second: bool) -> bool {
        match self {
            Self::Union => first || second,
            Self::Intersection => first && second,
            Self::Difference => first && !second,
            Self::Xor => first != second,
        }
    }
}

/// Combines what `rule` fills of two sets of rings, which may cross, touch and overlap in any way.
///
/// Outlines run counter-clockwise and holes clockwise. Each ring is simple, and meets others only
/// at corners of both. Given corners keep their bits, but go where the boundary runs straight on.
/// A crossing is rounded to the nearest point. If that would move an edge across a corner, the
/// edge is led through the corner.
///
/// Takes O((n + k) log n) time for n corners and k crossings. Fails if a corner is not finite, and
/// beyond [`MAX_CORNERS`](super::MAX_CORNERS) or [`MAX_CROSSINGS`](super::MAX_CROSSINGS).
pub fn overlay<S: Space, T: Float>(
    subject: impl IntoIterator<Item: AsRef<[Point2<S, T>]>>,
    operation: Operation,
    clip: impl IntoIterator<Item: AsRef<[Point2<S, T>]>>,
    rule: FillRule,
) -> Result<MultiPolygon<S, T>> {
    let mut drawing = Drawing::with_capacity(256);
    drawing.add_rings(subject, [1, 0])?;
    drawing.add_rings(clip, [0, 1])?;
    Ok(drawing.polygons(&mut Sweep::default(), operation, rule)?.unwrap_or(MultiPolygon::new([])))
}

/// What `rule` fills of any rings, as [`overlay`] gives it. With [`FillRule::NonZero`], this is the
/// union of any number of outlines that run the same way.
pub fn fill<S: Space, T: Float>(
    rings: impl IntoIterator<Item: AsRef<[Point2<S, T>]>>,
    rule: FillRule,
) -> Result<MultiPolygon<S, T>> {
    overlay(rings, Operation::Union, [[]; 0], rule)
}

impl Drawing {
    /// The result of an operation on the two operands, whose given points must be values of `T`.
    /// `None` if it is exactly empty, and not just too thin to outlast rounding.
    pub(crate) fn polygons<S: Space, T: Float>(
        mut self,
        sweep: &mut Sweep<Windings>,
        operation: Operation,
        rule: FillRule,
    ) -> Result<Option<MultiPolygon<S, T>>> {
        self.arrange(sweep)?;
        let holds =
            |[first, second]: Windings| operation.holds(rule.fills(first), rule.fills(second));
        let inside = classify(&sweep.arrangement, holds);
        let mut rings = Rings::new(&self, &sweep.arrangement, &inside);
        if rings.rings.is_empty() {
            return Ok(None);
        }

        let is_rounded = rings.points.iter().any(|&point| self.recipe(point).is_some());
        if is_rounded && !self.survives_rounding::<T>(&sweep.arrangement) {
            self = self.redrawn::<T>(&rings);
            self.untangle(sweep)?;
            let inside = classify(&sweep.arrangement, |[winding, _]| winding > 0);
            rings = Rings::new(&self, &sweep.arrangement, &inside);
        }

        let corner = |&point: &u32| self.rounded::<T>(point);
        let polygons = rings.rings.chunk_by(|a, b| a.polygon == b.polygon).map(|own| {
            let corners = own.iter().map(|ring| &rings.points[ring.corners.clone()]);
            Polygon::from_rings(corners.map(|points| points.iter().map(corner)))
        });
        polygons.collect::<Result<Vec<_>>>().map(|polygons| Some(MultiPolygon::new(polygons)))
    }

    /// Rings with their corners rounded, as the first operand of a new drawing.
    fn redrawn<T: Float>(&self, rings: &Rings) -> Self {
        let rounded = rings.points.iter().map(|&point| self.rounded::<T>(point).map(Into::into));
        let mut redrawn = Self { positions: rounded.collect(), ..Self::default() };
        let numbers: Vec<_> = (0..rings.points.len() as u32).collect();
        for ends in rings.rings.iter().flat_map(|ring| edges(&numbers[ring.corners.clone()])) {
            redrawn.add_segment(ends, [1, 0]);
        }
        redrawn
    }
}

impl<S: Space, T: Float> MultiPolygon<S, T> {
    /// The result of an operation on this region and another, as [`overlay`] gives it. Rings may run
    /// either way, and the polygons of one region may overlap.
    pub fn combined(&self, operation: Operation, other: &Self) -> Result<Self> {
        overlay(self.oriented_rings(), operation, other.oriented_rings(), FillRule::Positive)
    }

    /// Each ring, with the inside on its left.
    pub(super) fn oriented_rings(&self) -> impl Iterator<Item = Cow<'_, [Point2<S, T>]>> {
        let rings = self.polygons().iter().flat_map(Polygon::directed_rings);
        rings.map(|ring| match ring.is_reversed {
            true => ring.corners.iter().rev().copied().collect(),
            false => Cow::Borrowed(ring.corners),
        })
    }
}
